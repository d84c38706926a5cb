//! The command-line interface: parses the arguments, runs a subcommand and returns its exit code.

mod arguments;
mod bundle;
mod check;
mod excerpts;
mod generate;
mod grade;
mod help;
mod json;
mod judges;
mod junit;
mod option_files;
mod output;
mod package;
mod program;
mod progress;
mod reports;
mod solve;
mod stress;
mod test;
mod test_result;
mod test_runner;
mod validate;
pub mod wildcards;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use crate::check::protocol::print_fail_verdict;
use crate::cli::arguments::{Arguments, InfoRequest};
use crate::cli::output::{USAGE_EXIT_CODE, write_to_stdout};
use crate::error::{Result, print_to_stderr};
use crate::options::command::{COMMANDS, Command};

/// Runs the command line `args`, which excludes the program name, on the standard streams.
pub fn run(args: impl Iterator<Item = OsString>) -> ExitCode {
    let mut args = args.peekable();
    let subcommand = args.peek().and_then(|name| find_subcommand(name));
    let command = subcommand.unwrap_or(Command::Solve);
    let result = Arguments::parse(command, args.skip(usize::from(subcommand.is_some())).collect())
        .and_then(|arguments| run_command(command, arguments));
    result.unwrap_or_else(|error| {
        if command == Command::Check {
            return print_fail_verdict(error.to_string()).into();
        }
        print_to_stderr(format_args!("solver: {error}"));
        USAGE_EXIT_CODE.into()
    })
}

/// Returns the subcommand called `name`, which is case-sensitive.
fn find_subcommand(name: &OsStr) -> Option<Command> {
    COMMANDS
        .into_iter()
        .find_map(|(command_name, command)| (name == command_name).then_some(command))
}

/// Runs `command`, or prints the help or the version if `arguments` request it.
fn run_command(command: Command, arguments: Arguments) -> Result<ExitCode> {
    if let Some(request) = arguments.info_request {
        let text = match request {
            InfoRequest::Help => help::get_command_page(command),
            InfoRequest::Version => concat!("solver ", env!("CARGO_PKG_VERSION"), "\n"),
        };
        return Ok(write_to_stdout(|writer| writer.write_str(text)));
    }
    match command {
        Command::Solve => solve::run(&arguments),
        Command::Check => check::run(&arguments),
        Command::Test => test::run(&arguments),
        Command::Grade => grade::run(&arguments),
        Command::Validate => validate::run(&arguments),
        Command::Gen => generate::run(&arguments),
        Command::Stress => stress::run(&arguments),
        Command::Bundle => bundle::run(arguments),
        Command::Package => package::run(&arguments),
        Command::Judges => judges::run(&arguments),
        Command::Help => help::run(&arguments),
    }
}
