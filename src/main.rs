//! The entry point of the `solver` binary, which delegates to [`solver::cli::run`].

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    solver::cli::run(env::args_os().skip(1))
}
