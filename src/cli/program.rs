//! Builds the PROGRAM that follows `--` in `solver test` and `solver stress`, and parses the
//! options that define how programs are built.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::option_files::split_shell_arguments;
use crate::cli::test_result::TestResult;
use crate::error::{Error, ErrorKind, Result, print_to_stderr};
use crate::options::flags;
use crate::options::settings::{Options, create_value_error};
use crate::runner::build::Isolation;
use crate::runner::executables::resolve_command;
use crate::runner::languages::LanguageTable;
use crate::runner::process::ProcessRunner;
use crate::runner::program::Program;
use crate::runner::source_directory::{SourceDirectory, list_source_files};
use crate::runner::test_discovery::format_path;

/// Builds the program that `command` runs. A compile error is also printed to stderr.
pub fn build_program<'a>(
    runner: &'a ProcessRunner,
    command: &[OsString],
    languages: &LanguageTable,
) -> Result<Program<'a>> {
    if is_program_list(command, languages) {
        return Err(Error::new_usage(
            "expected one program after --, found several; to run each of them, use: solver grade \
             DIRECTORY PROGRAM...",
        ));
    }
    Program::new(runner, command, languages, Isolation::Shared).inspect_err(|error| {
        if error.kind() == ErrorKind::Compile {
            let summary = TestResult::from_program_error(error).format_summary();
            print_to_stderr(format_args!("{} {summary}", format_path(Path::new(&command[0]))));
        }
    })
}

/// Returns the built-in languages, modified by each `--language` in `options`.
pub fn parse_languages(options: &Options) -> Result<LanguageTable> {
    let mut languages = LanguageTable::default();
    for definition in options.get_all(flags::LANGUAGE) {
        add_language(&mut languages, definition)
            .map_err(|error| options.add_label(flags::LANGUAGE, error))?;
    }
    Ok(languages)
}

/// Parses `definition`, of the form `EXTENSION=COMMAND`, and adds it to `languages`.
fn add_language(languages: &mut LanguageTable, definition: &str) -> Result<()> {
    let (extension, command) = definition.split_once('=').unwrap_or_default();
    let extension = extension.trim().trim_start_matches('.');
    if extension.is_empty() || extension.contains(['.', ',', ' ', '/', '\\', '*']) {
        return Err(create_value_error("EXTENSION=COMMAND, such as 'js=node {file}'", definition));
    }
    let arguments = split_shell_arguments(command)?;
    let template = arguments.iter().map(|argument| argument.to_string_lossy().into()).collect();
    languages.add_language(extension, template)
}

/// Returns the files that running `programs` reads although no argument names them: the sources in
/// a directory, a command in `PATH`, and the files in the commands of `--language`.
pub fn list_program_paths<'a>(
    programs: impl IntoIterator<Item = &'a OsString>,
    languages: &'a LanguageTable,
) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in programs.into_iter().map(Path::new) {
        paths.extend(list_source_files(path, languages).unwrap_or_default());
        paths.extend(resolve_command(path));
    }
    paths.extend(languages.list_custom_arguments().filter_map(resolve_command));
    paths
}

/// Returns whether `command` is a list of programs in one directory, such as the expansion of
/// `bin/*`, rather than one program with its arguments.
fn is_program_list(command: &[OsString], languages: &LanguageTable) -> bool {
    let directory = command.first().and_then(|path| Path::new(path).parent());
    let is_source_file = |path: &Path| languages.is_source_file(path);
    let is_source_directory =
        |path: &Path| path.is_dir() && SourceDirectory::from_path(path, languages).is_ok();
    let is_sibling_program = |path: &Path| {
        let is_program_file = path.is_file() && (is_source_file(path) || is_executable(path));
        path.parent() == directory && (is_program_file || is_source_directory(path))
    };
    let mut paths = command.iter().map(Path::new);
    // An executable is a plausible argument of another one, but source code is not.
    let is_source_code = |path: &Path| is_source_file(path) || path.is_dir();
    let min_program_count = if paths.clone().all(is_source_code) { 2 } else { 3 };
    command.len() >= min_program_count && paths.all(is_sibling_program)
}

/// Returns whether `path` has an execute permission bit on Unix, or elsewhere the extension of an
/// executable.
fn is_executable(path: &Path) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            path.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
        }
        _ => {
            path.extension().is_some_and(|extension| extension == std::env::consts::EXE_EXTENSION)
        }
    }
}
