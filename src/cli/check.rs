//! `solver check`: verifies a program's output, as a testlib or Kattis checker.

use std::process::ExitCode;

use crate::check::protocol::check_files;
use crate::cli::arguments::Arguments;
use crate::error::Result;

/// Checks the files in the operands, and returns the exit code of the verdict.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format_paths: Vec<_> = arguments.format_paths().collect();
    Ok(check_files(&arguments.build_format()?, arguments.operands.iter().cloned(), &format_paths))
}
