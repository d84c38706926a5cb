//! `solver judges`: lists the built-in formats, or prints one.

use std::process::ExitCode;

use crate::cli::arguments::Arguments;
use crate::error::Result;
use crate::format::Format;
use crate::format::judges::{JUDGES, Judge};
use crate::options::format_file::parse_format_file;

/// Prints the format file of the judge in the operand, or the table of judges without an operand.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let text: String = match arguments.get_single_operand()? {
        Some(name) => Judge::from_name(&name)?.format_text.into(),
        None => JUDGES.iter().map(format_table_row).collect::<Result<_>>()?,
    };
    Ok(arguments.create_destination()?.write(|writer| writer.write_str(&text)))
}

/// Returns a line with the name, puzzle, Rust support and title of `judge`.
fn format_table_row(judge: &Judge) -> Result<String> {
    let Judge { name, title, rust_support, format_text } = judge;
    let format = Format::new(parse_format_file(name, format_text)?)?;
    let puzzle_name = format.only_puzzle.unwrap_or_default().name();
    Ok(format!("{name:20}{puzzle_name:7}{:14}{title}\n", rust_support.to_label()))
}
