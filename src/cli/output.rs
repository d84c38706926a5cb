//! Writes a command's output to stdout or to the file of `-o`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::error::{Error, ErrorKind, Result, print_to_stderr};
use crate::io::output_file::{OutputFile, ProtectedFiles};
use crate::io::writer::{Writer, with_writer};

/// The exit code for invalid input or a failed test.
pub const FAILURE_EXIT_CODE: u8 = 1;
/// The exit code for invalid arguments or an invalid format.
pub const USAGE_EXIT_CODE: u8 = 2;

/// The target of a command's output: stdout, or the file of `-o`.
pub struct Destination {
    /// The output file, or `None` for stdout.
    path: Option<PathBuf>,
    protected_files: ProtectedFiles,
}

impl Destination {
    /// Selects stdout if `path` is `None` or `-`. Fails if `path` is one of `protected_files`.
    pub fn new(path: Option<&str>, protected_files: ProtectedFiles) -> Result<Self> {
        let path = path.filter(|&path| path != "-").map(Path::new);
        if let Some(path) = path
            && let Err(error) = protected_files.check_target(path)
        {
            return Err(Error::new_usage(format!("-o cannot overwrite {error}")));
        }
        Ok(Self { path: path.map(PathBuf::from), protected_files })
    }

    /// Returns whether the output goes to a terminal.
    pub fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    /// Calls `write_output` with a writer to this destination, and returns the exit code. If
    /// `write_output` fails, its error is printed and an existing file is unchanged.
    pub fn write(&self, write_output: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> ExitCode {
        let Some(path) = &self.path else { return write_to_stdout(write_output) };
        let file = OutputFile::from_path(path, &self.protected_files).map_err(Error::from_write);
        report_result(file.and_then(|mut file| {
            with_writer(&mut file, write_output)?;
            file.commit().map_err(Error::from_write)
        }))
    }
}

/// Calls `write_output` with a writer to stdout, prints any error, and returns the exit code.
pub fn write_to_stdout(write_output: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> ExitCode {
    report_result(with_writer(&mut io::stdout().lock(), write_output))
}

/// Prints the error of `result`, and returns the exit code. A broken pipe is not a failure.
fn report_result(result: Result<()>) -> ExitCode {
    match result {
        Err(error) if error.kind() != ErrorKind::Write(io::ErrorKind::BrokenPipe) => {
            print_to_stderr(format_args!("solver: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Prints `line` to stdout and flushes it. A write error is ignored, so that the exit code still
/// reports the command's result.
pub fn print_line(line: &str) {
    let _ = with_writer(&mut io::stdout(), |writer| writer.write_line(line));
}
