//! The table of supported languages and their command templates.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, quote_text};
use crate::runner::executables::{find_executable_file, is_bare_name, resolve_command};

/// The placeholder for the path of the source file.
const FILE_PLACEHOLDER: &str = "{file}";
/// The placeholder for the path of the compiler's output.
const EXECUTABLE_PLACEHOLDER: &str = "{executable}";

/// On Windows, `python3` is usually a stub that opens the Microsoft Store, so it is tried last.
const PYTHON_COMMANDS: &[&str] =
    if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "py", "python"] };

const BUILT_IN_LANGUAGES: [BuiltInLanguage; 5] = [
    BuiltInLanguage {
        extensions: &["c"],
        commands: &["cc", "gcc"],
        argument_templates: &["-O2 -DONLINE_JUDGE -o {executable} {file} -lm"],
        toolchain: Toolchain::Generic,
        needs_every_file: true,
    },
    BuiltInLanguage {
        extensions: &["cc", "cpp", "cxx", "c++", "C"],
        commands: &["c++", "g++"],
        argument_templates: &["-O2 -DONLINE_JUDGE -o {executable} {file}"],
        toolchain: Toolchain::Cpp,
        needs_every_file: true,
    },
    BuiltInLanguage {
        extensions: &["rs"],
        commands: &["rustc"],
        argument_templates: &[
            "-O --edition 2024 --error-format short --crate-name main -o {executable} {file}",
            "-O --edition 2021 --error-format short --crate-name main -o {executable} {file}",
        ],
        toolchain: Toolchain::Generic,
        needs_every_file: false,
    },
    BuiltInLanguage {
        extensions: &["py"],
        commands: PYTHON_COMMANDS,
        argument_templates: &["-B {file}"],
        toolchain: Toolchain::Generic,
        needs_every_file: false,
    },
    BuiltInLanguage {
        extensions: &["java"],
        commands: &["javac"],
        // The diagnostics are parsed, so they must be in English.
        argument_templates: &[
            "-J-Duser.language=en -J-XX:-UsePerfData -encoding UTF-8 -d {executable} {file}",
        ],
        toolchain: Toolchain::Java,
        needs_every_file: true,
    },
];

/// The default definition of a language.
struct BuiltInLanguage {
    extensions: &'static [&'static str],
    /// The alternative names of the compiler or interpreter. The first that is installed is used.
    commands: &'static [&'static str],
    /// The arguments of each of [`Language::templates`].
    argument_templates: &'static [&'static str],
    toolchain: Toolchain,
    /// Whether the compiler must be given all source files of a program, not only the entry point.
    needs_every_file: bool,
}

/// The build steps that a command template cannot express.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Toolchain {
    /// The templates are used unchanged.
    Generic,
    /// The newest `-std` option that the compiler accepts is appended.
    Cpp,
    /// `{executable}` is a directory of class files, which `java` runs.
    Java,
}

/// A command and its arguments, which may contain placeholders.
type CommandTemplate = Vec<String>;

/// The built-in languages, with the additions and replacements of `--language`.
#[derive(Default)]
pub struct LanguageTable {
    custom_templates: HashMap<String, CommandTemplate>,
}

/// How to compile or interpret a source file.
pub struct Language {
    /// Either one interpreter command, or compiler commands that are tried in order until one
    /// succeeds. A compiler command is one that contains `{executable}`.
    templates: Vec<CommandTemplate>,
    /// The additional build steps.
    pub toolchain: Toolchain,
    /// The extensions of the files of a directory that are compiled with its entry point.
    pub linked_extensions: &'static [&'static str],
}

impl LanguageTable {
    /// Sets the command for `extension` to `template`. Fails if `template` has no `{file}`, or if
    /// `extension` already has another custom command.
    pub fn add_language(&mut self, extension: &str, template: CommandTemplate) -> Result<()> {
        if !contains_placeholder(&template, FILE_PLACEHOLDER) {
            return Err(Error::new_usage(format!(
                "the command for {} has no {FILE_PLACEHOLDER}; add it for the source file's path",
                quote_text(extension)
            )));
        }
        if self.custom_templates.get(extension).is_some_and(|previous| *previous != template) {
            let extension = quote_text(extension);
            return Err(Error::new_usage(format!(
                "extension {extension} has two commands; remove one"
            )));
        }
        self.custom_templates.insert(extension.into(), template);
        Ok(())
    }

    /// Returns the commands and arguments of the custom languages, any of which may be a path.
    pub fn list_custom_arguments(&self) -> impl Iterator<Item = &Path> {
        self.custom_templates.values().flatten().map(Path::new)
    }

    /// Returns whether the extension of `file` belongs to a language.
    pub fn is_source_file(&self, file: &Path) -> bool {
        file.extension().and_then(|extension| extension.to_str()).is_some_and(|extension| {
            self.custom_templates.contains_key(extension) || find_built_in(extension).is_some()
        })
    }

    /// Returns the language for the extension of `file`, which is case-sensitive.
    pub fn find_language(&self, file: &Path) -> Option<Language> {
        let extension = file.extension()?.to_str()?;
        let built_in = find_built_in(extension);
        let Some(template) = self.custom_templates.get(extension) else {
            return built_in.map(BuiltInLanguage::to_language);
        };
        // A replacement for a compiler gets the same files, and `javac` the same class directory.
        let replaced_compiler =
            built_in.filter(|_| contains_placeholder(template, EXECUTABLE_PLACEHOLDER));
        let is_java =
            replaced_compiler.is_some_and(|language| language.toolchain == Toolchain::Java);
        Some(Language {
            templates: vec![template.clone()],
            toolchain: if is_java { Toolchain::Java } else { Toolchain::Generic },
            linked_extensions: replaced_compiler.map_or(&[], BuiltInLanguage::linked_extensions),
        })
    }
}

impl BuiltInLanguage {
    fn to_language(&self) -> Language {
        let command = self.commands.iter().find(|name| resolve_command(Path::new(name)).is_some());
        let command = *command.unwrap_or(&self.commands[0]);
        let create_template = |arguments: &&str| {
            [command].into_iter().chain(arguments.split(' ')).map(String::from).collect()
        };
        Language {
            templates: self.argument_templates.iter().map(create_template).collect(),
            toolchain: self.toolchain,
            linked_extensions: self.linked_extensions(),
        }
    }

    fn linked_extensions(&self) -> &'static [&'static str] {
        if self.needs_every_file { self.extensions } else { &[] }
    }
}

impl Language {
    /// Returns whether the templates are compiler commands.
    pub fn is_compiled(&self) -> bool {
        contains_placeholder(&self.templates[0], EXECUTABLE_PLACEHOLDER)
    }

    /// Returns the command of each template, with the placeholders substituted. An argument that
    /// contains `{file}` is repeated for each of `files`.
    pub fn expand_templates(&self, files: &[PathBuf], executable: &Path) -> Vec<Vec<OsString>> {
        let expand_argument = |argument: &String| {
            let file_count = if argument.contains(FILE_PLACEHOLDER) { files.len() } else { 1 };
            let substitute = |file: &PathBuf| substitute_placeholders(argument, file, executable);
            files[..file_count].iter().map(substitute).collect::<Vec<_>>()
        };
        let expand_template = |template: &CommandTemplate| {
            let mut command: Vec<_> = template.iter().flat_map(expand_argument).collect();
            // The command runs in another working directory.
            let path = Path::new(&command[0]);
            if !is_bare_name(path)
                && let Some(absolute_path) = find_executable_file(path)
            {
                command[0] = absolute_path.into();
            }
            command
        };
        self.templates.iter().map(expand_template).collect()
    }
}

fn find_built_in(extension: &str) -> Option<&'static BuiltInLanguage> {
    BUILT_IN_LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
}

fn contains_placeholder(template: &[String], placeholder: &str) -> bool {
    template.iter().any(|argument| argument.contains(placeholder))
}

/// Replaces the placeholders in `argument`. A path that contains a placeholder stays unchanged.
fn substitute_placeholders(argument: &str, file: &Path, executable: &Path) -> OsString {
    let substitute_executable = |text: &str| {
        let segments: Vec<_> = text.split(EXECUTABLE_PLACEHOLDER).map(OsString::from).collect();
        segments.join(executable.as_os_str())
    };
    let segments: Vec<_> = argument.split(FILE_PLACEHOLDER).map(substitute_executable).collect();
    segments.join(file.as_os_str())
}
