//! Parses a command line into options and operands, and converts option values to their types.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::path::{Path, PathBuf};

use crate::cli::option_files::{read_format_file, split_shell_arguments};
use crate::cli::output::Destination;
use crate::cli::wildcards::expand_wildcards;
use crate::error::{Error, Result, format_choices, print_to_stderr, quote_path, quote_text};
use crate::format::Format;
use crate::format::judges::Judge;
use crate::io::output_file::ProtectedFiles;
use crate::io::tokens::parse_number;
use crate::options::command::{COMMANDS, Command};
use crate::options::flags::{self, Flag, suggest_flags};
use crate::options::format_file::parse_format_file;
use crate::options::settings::{Options, Setting, create_missing_value_error};
use crate::random::Random;

/// The exclusive upper bound on the seed of `--seed random`, which keeps it short to type.
const RANDOM_SEED_BOUND: u64 = 1_000_000_000;
/// The index of the feedback directory among the operands of a Kattis output validator.
const FEEDBACK_DIRECTORY_INDEX: usize = 2;

/// An option that prints information instead of running the command.
#[derive(Clone, Copy)]
pub enum InfoRequest {
    /// `-h` or `--help`.
    Help,
    /// `-V` or `--version`.
    Version,
}

/// The parsed arguments of a subcommand.
#[derive(Default)]
pub struct Arguments {
    /// The directory against which a relative `--format` path is resolved.
    base_directory: PathBuf,
    /// Whether the arguments are those of a test's `NAME.args` file, which may set its limits.
    is_args_file: bool,
    /// The format options and the subcommand's options.
    pub options: Options,
    /// The built-in judge whose format has been loaded.
    pub judge: Option<&'static Judge>,
    /// The format files that have been read.
    format_paths: Vec<PathBuf>,
    /// `--help` or `--version`, which replaces the command.
    pub info_request: Option<InfoRequest>,
    /// The positional arguments.
    pub operands: Vec<OsString>,
    /// The arguments after `--` for `test` and `stress`: a program and its arguments.
    pub program_command: Option<Vec<OsString>>,
}

impl Arguments {
    /// Parses `args`. Fails on an option that `command` does not accept.
    pub fn parse(command: Command, args: Vec<OsString>) -> Result<Self> {
        let mut parsed = Self::parse_into(Self::default(), command, args)?;
        // An operand of `help` is a search term. The values of options and the arguments of a
        // program are not expanded either, since `*` is a common maze symbol.
        if cfg!(windows) && command != Command::Help {
            parsed.operands = expand_wildcards(parsed.operands);
            if let Some(program_command) = &mut parsed.program_command {
                let arguments = program_command.split_off(program_command.len().min(1));
                *program_command =
                    [expand_wildcards(program_command.drain(..)), arguments].concat();
            }
        }
        Ok(parsed)
    }

    /// Parses `args` for `command`, and adds them to `parsed`.
    fn parse_into(mut parsed: Self, command: Command, args: Vec<OsString>) -> Result<Self> {
        let mut args = args.into_iter();
        let mut first_error = None;
        while let Some(arg) = args.next() {
            match &*arg.to_string_lossy() {
                "--" if matches!(command, Command::Test | Command::Stress) => {
                    parsed.program_command = Some(args.by_ref().collect());
                }
                "--" => parsed.operands.extend(&mut args),
                "-h" | "--help" => parsed.info_request = Some(InfoRequest::Help),
                "-V" | "--version" => _ = parsed.info_request.get_or_insert(InfoRequest::Version),
                text if parsed.is_kattis_validator_flag(command, text, args.as_slice()) => {}
                // For `help`, an option is a search term, as in `solver help --wall`.
                text if is_option(text) && command != Command::Help => {
                    // Parsing continues after an error, because a later `--help` overrides it.
                    if let Err(error) = parsed.parse_option(command, text, &mut args) {
                        first_error.get_or_insert(error);
                    }
                }
                _ => parsed.operands.push(arg),
            }
        }
        match first_error {
            Some(error) if parsed.info_request.is_none() => Err(error),
            _ => Ok(parsed),
        }
    }

    /// Returns whether `text` is a validator flag from Kattis, which is ignored. For `check`, that
    /// is any argument after the feedback directory except a format option. For `validate`, it is
    /// any unsupported option, if `--kattis` has been parsed or is among `remaining_args`.
    fn is_kattis_validator_flag(
        &self,
        command: Command,
        text: &str,
        remaining_args: &[OsString],
    ) -> bool {
        let (label, _) = split_option(text);
        match command {
            Command::Check => {
                let is_format_option = find_flag(command, label).is_ok_and(|flag| {
                    flag.is_in_format || [flags::JUDGE, flags::FORMAT].contains(&flag)
                });
                let feedback_path = self.operands.get(FEEDBACK_DIRECTORY_INDEX);
                !is_format_option && feedback_path.is_some_and(|path| Path::new(path).is_dir())
            }
            Command::Validate => {
                let is_kattis = self.options.contains(flags::KATTIS)
                    || remaining_args.contains(&flags::KATTIS.label().into());
                is_kattis && is_option(text) && find_flag(command, label).is_err()
            }
            _ => false,
        }
    }

    /// Parses the option `text` and adds it to `self.options`. If it requires a value and has no
    /// `=VALUE` suffix, the value is the next of `remaining_args`.
    fn parse_option(
        &mut self,
        command: Command,
        text: &str,
        remaining_args: &mut impl Iterator<Item = OsString>,
    ) -> Result<()> {
        let (label, inline_value) = split_option(text);
        let flag = match find_flag(Command::Test, label) {
            Ok(flag) if self.is_args_file && flag.is_in_format => flag,
            _ => find_flag(command, label)?,
        };
        let value = match (flag.example(), inline_value) {
            (None, None) => String::new(),
            (None, Some(_)) => {
                return Err(Error::new_usage(format!("{label} takes no value; remove the '='")));
            }
            (Some(_), Some(value)) => value.into(),
            (Some(example), None) => remaining_args
                .next()
                .ok_or_else(|| create_missing_value_error(label, flag, example))?
                .to_string_lossy()
                .into_owned(),
        };
        if flag == flags::OUTPUT && is_file_name(&value) {
            let value = quote_text(value);
            return Err(Error::new_usage(format!(
                "--output expects a template, found the file name {value}; to write a file, use -o"
            )));
        }
        if flag == flags::FORMAT {
            return self.load_format_file(&value);
        }
        if flag == flags::JUDGE {
            self.load_judge(&value)?;
        }
        self.options.add(Setting { flag, value, source: None })
    }

    /// Loads the format file `file_name`, whose options override the preceding ones.
    fn load_format_file(&mut self, file_name: &str) -> Result<()> {
        let path = self.base_directory.join(file_name);
        let file_options = parse_format_file(file_name, &read_format_file(&path)?)?;
        self.format_paths.push(path);
        self.options = self.options.with_overrides(&file_options);
        Ok(())
    }

    /// Loads the format of the judge called `name`, which all other options override.
    pub fn load_judge(&mut self, name: &str) -> Result<()> {
        let judge = Judge::from_name(name)?;
        if let Some(previous_judge) = self.judge.replace(judge)
            && previous_judge.name != judge.name
        {
            return Err(Error::new_usage(format!(
                "judge {} conflicts with judge {}; remove one",
                previous_judge.name, judge.name
            )));
        }
        self.options =
            parse_format_file(judge.name, judge.format_text)?.with_overrides(&self.options);
        Ok(())
    }

    /// Validates the options and builds the format that they define.
    pub fn build_format(&self) -> Result<Format> {
        Format::new(self.options.clone())
    }

    /// Builds the format for the test at `input_path`: these options, overridden by any in the
    /// test's `NAME.args` file.
    pub fn build_test_format(&self, input_path: &Path) -> Result<Format> {
        let args_path = input_path.with_extension("args");
        let Some(overrides) = Self::from_args_file(&args_path)? else { return self.build_format() };
        Format::new(self.options.with_overrides(&overrides.options))
            .map_err(|error| error.with_context(quote_path(&args_path)))
    }

    /// Parses the `NAME.args` file at `path`, or returns `None` if it does not exist.
    fn from_args_file(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let text = fs::read_to_string(path).map_err(|error| {
            Error::new_usage(format!("cannot read {}: {error}", quote_path(path)))
        })?;
        Self::parse_args_text(path.parent().unwrap_or(path), &text)
            .map(Some)
            .map_err(|error| error.with_context(quote_path(path)))
    }

    /// Parses the `text` of a `NAME.args` file in `directory`, which may contain only options.
    fn parse_args_text(directory: &Path, text: &str) -> Result<Self> {
        let args = split_shell_arguments(text)?;
        let empty =
            Self { base_directory: directory.into(), is_args_file: true, ..Self::default() };
        let arguments = Self::parse_into(empty, Command::Solve, args)?;
        if let Some(operand) = arguments.operands.first() {
            let operand = quote_text(&*operand.to_string_lossy());
            return Err(Error::new_usage(format!("expected an option, found {operand}")));
        }
        if arguments.info_request.is_some() {
            return Err(Error::new_usage("--help and --version apply only to the command line"));
        }
        Ok(arguments)
    }

    /// Returns the paths of the `--format` files.
    pub fn format_paths(&self) -> impl Iterator<Item = &Path> {
        self.format_paths.iter().map(PathBuf::as_path)
    }

    /// Returns every file that the command reads: those on the command line, and each of
    /// `input_paths` with its `NAME.args` file and the format files that it references.
    pub fn list_protected_files(&self, input_paths: &[&Path]) -> ProtectedFiles {
        self.list_protected_files_with(input_paths, [])
    }

    /// Like [`Self::list_protected_files`], but also protects `other_paths`.
    pub fn list_protected_files_with(
        &self,
        input_paths: &[&Path],
        other_paths: impl IntoIterator<Item = PathBuf>,
    ) -> ProtectedFiles {
        let mut paths = self.format_paths.clone();
        paths.extend(other_paths);
        let program_args = self.program_command.iter().flatten();
        paths.extend(self.operands.iter().chain(program_args).map(PathBuf::from));
        for &input_path in input_paths {
            let args_path = input_path.with_extension("args");
            if let Ok(Some(overrides)) = Self::from_args_file(&args_path) {
                paths.extend(overrides.format_paths);
            }
            paths.extend([input_path.into(), args_path]);
        }
        ProtectedFiles::new(paths.iter().map(PathBuf::as_path))
    }

    /// Parses the value of `flag` as an integer of at least `min_value`. Returns `None` if `flag`
    /// is absent.
    pub fn parse_integer(&self, flag: Flag, min_value: u64) -> Result<Option<u64>> {
        let Some(text) = self.options.get(flag) else { return Ok(None) };
        // `parse_number` checks the syntax, and `parse` rejects a value that overflows `u64`.
        match parse_number(text).and(text.parse().ok()) {
            Some(value) if value >= min_value => Ok(Some(value)),
            _ => Err(Error::new_usage(format!(
                "{}: expected an integer of at least {min_value}, found {}",
                flag.label(),
                quote_text(text)
            ))),
        }
    }

    /// Returns the destination that `-o` selects. Fails if it is a file that the command reads.
    pub fn create_destination(&self) -> Result<Destination> {
        Destination::new(self.options.get(flags::OUTPUT_FILE), self.list_protected_files(&[]))
    }

    /// Creates the random number generator for `--seed`. For `--seed random`, the chosen seed is
    /// printed to stderr so that the run can be reproduced.
    pub fn create_random(&self) -> Result<Random> {
        if self.options.get(flags::SEED) != Some("random") {
            return Ok(Random(self.parse_integer(flags::SEED, 0)?.unwrap_or(0)));
        }
        let seed = RandomState::new().build_hasher().finish() % RANDOM_SEED_BOUND;
        print_to_stderr(format_args!("solver: to reproduce this run, use --seed {seed}"));
        Ok(Random(seed))
    }

    /// Returns the operand, or `None` if there is none. Fails if there are several.
    pub fn get_single_operand(&self) -> Result<Option<String>> {
        if let Some(extra_operand) = self.operands.get(1) {
            return Err(Error::new_usage(format!(
                "unexpected argument {}; see solver help",
                quote_text(&*extra_operand.to_string_lossy())
            )));
        }
        Ok(self.operands.first().map(|operand| operand.to_string_lossy().into_owned()))
    }
}

/// Returns whether the argument `text` is an option. `-` (stdin) and testlib's `-appes` are
/// operands.
fn is_option(text: &str) -> bool {
    text.len() > 1 && text.starts_with('-') && !text.eq_ignore_ascii_case("-appes")
}

/// Splits `text` at the first `=` into the option's label and its inline value.
fn split_option(text: &str) -> (&str, Option<&str>) {
    text.split_once('=').map_or((text, None), |(label, value)| (label, Some(value)))
}

/// Returns whether the output `template` has no field, and is a path or has a file extension.
fn is_file_name(template: &str) -> bool {
    const PATH_PREFIXES: [&str; 4] = ["/", "./", "../", "~/"];
    let has_extension = template.rsplit_once('.').is_some_and(|(stem, extension)| {
        stem.ends_with(char::is_alphanumeric)
            && extension.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
            && extension.chars().all(|symbol| symbol.is_ascii_alphanumeric())
    });
    let is_path = PATH_PREFIXES.iter().any(|prefix| {
        template.strip_prefix(prefix).is_some_and(|suffix| suffix.contains(char::is_alphanumeric))
    });
    !template.contains('{') && (has_extension || is_path)
}

/// Returns the flag whose label is `label`. Fails if it is unknown or does not apply to `command`.
fn find_flag(command: Command, label: &str) -> Result<Flag> {
    let Some(&flag) = flags::ALL.iter().find(|flag| flag.label() == label) else {
        let suggestions = suggest_flags(label.trim_start_matches('-'));
        let labels: Vec<_> = suggestions.into_iter().map(Flag::label).collect();
        let hint = match &*format_choices(labels.iter().map(String::as_str)) {
            "" => String::new(),
            choices => format!("try {choices}, or "),
        };
        return Err(Error::new_usage(format!(
            "unknown option {}; {hint}see solver help",
            quote_text(label)
        )));
    };
    if !flag.commands.contains(&command) {
        let hint = COMMANDS
            .iter()
            .find(|&&(_, subcommand)| subcommand == flag.commands[0])
            .map_or(String::new(), |(name, _)| format!(", or put {name} first"));
        return Err(Error::new_usage(format!(
            "{label} does not apply to this command; remove it{hint}"
        )));
    }
    Ok(flag)
}
