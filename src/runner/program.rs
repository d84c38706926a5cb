//! A user's program: a command, a source file or a source directory, ready to run.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use crate::error::{Error, Result};
use crate::runner::build::{Isolation, MISSING_TOOL_HINT, ProgramBuilder};
use crate::runner::executables::{find_executable_file, is_bare_name, resolve_command};
use crate::runner::languages::LanguageTable;
use crate::runner::process::{ProcessRunner, RunConfig};
use crate::runner::resource_usage::RunLimits;
use crate::runner::run_result::{RunOutcome, RunResult, STDERR_EXCERPT_BYTES};
use crate::runner::source_directory::SourceDirectory;
use crate::runner::stack_limit;
use crate::runner::temp_files::TempDirectory;

const MISSING_PROGRAM_HINT: &str =
    "check the name, and prefix ./ to a file in the current directory";

/// A user's program, compiled if its language requires it. Threads can run it concurrently.
pub struct Program<'a> {
    runner: &'a ProcessRunner,
    /// The executable and its arguments.
    command: Vec<OsString>,
    isolation: Isolation,
    /// The directory that holds the build products; `None` unless the program is source code.
    build_directory: Option<TempDirectory>,
}

impl<'a> Program<'a> {
    /// Prepares `command` for running, and builds its first element if that is a source file or a
    /// directory.
    pub fn new(
        runner: &'a ProcessRunner,
        command: &[OsString],
        languages: &LanguageTable,
        isolation: Isolation,
    ) -> Result<Self> {
        let [path, arguments @ ..] = command else {
            return Err(Error::new_usage("missing PROGRAM; put it last, as in -- ./my-program"));
        };
        let path = Path::new(path);
        let is_isolated = isolation == Isolation::Isolated;
        // In `-- java -cp java Main`, the first `java` is a command and not the directory.
        let is_installed_command =
            !is_isolated && is_bare_name(path) && resolve_command(path).is_some();
        let directory = runner.temp_directory.create_subdirectory()?;
        let create_builder =
            |language| ProgramBuilder { runner, language, build_directory: directory.path() };
        let (source_directory, language);
        let (mut command, build_directory) = if path.is_dir() && !is_installed_command {
            source_directory = SourceDirectory::from_path(path, languages)?;
            let builder = create_builder(&source_directory.language);
            (builder.build_directory(&source_directory)?, Some(directory))
        } else if let Some(file_language) = languages.find_language(path) {
            language = file_language;
            (create_builder(&language).build_file(path, isolation)?, Some(directory))
        } else {
            // A submission runs in another directory, and takes precedence over a command in PATH.
            let absolute_path = find_executable_file(path).filter(|_| is_isolated);
            (vec![absolute_path.unwrap_or_else(|| path.into()).into()], None)
        };
        command.extend_from_slice(arguments);
        Ok(Self { runner, command, isolation, build_directory })
    }

    /// Runs the program on `input`, with the stack limit raised. Fails only if it cannot be run.
    pub fn run(&self, input: &File, limits: RunLimits) -> Result<RunResult> {
        let is_source_code = self.build_directory.is_some();
        let working_directory = (is_source_code || self.isolation == Isolation::Isolated)
            .then(|| self.runner.temp_directory.create_subdirectory())
            .transpose()?;
        let config = RunConfig {
            input,
            working_directory: working_directory.as_ref().map(TempDirectory::path),
            limits,
            not_found_hint: if is_source_code { MISSING_TOOL_HINT } else { MISSING_PROGRAM_HINT },
        };
        if let Some(wrapped_command) = stack_limit::wrap_command(&self.command) {
            let result = self.runner.run_command(&wrapped_command, config)?;
            if !is_exec_failure(&result) {
                return Ok(result);
            }
        }
        // If the shell cannot execute the command, this yields the operating system's error.
        self.runner.run_command(&self.command, config)
    }
}

/// Returns whether `result` is that of a wrapper shell that could not execute its command.
fn is_exec_failure(result: &RunResult) -> bool {
    matches!(result.outcome, RunOutcome::Crashed(status)
        if stack_limit::is_exec_failure(status, &result.read_stderr(0, STDERR_EXCERPT_BYTES)))
}
