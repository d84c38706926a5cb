//! End-to-end tests that run the subcommands as subprocesses.

mod arguments;
mod diff;
mod file_safety;
mod generate;
mod grade;
mod help;
mod isolation;
mod languages;
mod package;
mod program_fixtures;
mod reports;
mod resource_limits;
mod run_limits;
mod sample_programs;
mod streams;
mod stress;
mod test_command;
mod test_discovery;
mod validate;
mod wildcards;
