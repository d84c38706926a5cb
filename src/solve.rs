//! The default command: read, solve and write each case in turn.

use crate::error::Result;
use crate::format::Format;
use crate::format::printer::Printer;
use crate::io::scanner::Scanner;
use crate::io::writer::Writer;
use crate::parse::cases::for_each_case;
use crate::parse::hints::run_with_hints;

/// Writes the answer to every case of `input`, up to the first error.
pub fn solve_all(format: &Format, input: &mut Scanner<'_>, writer: &mut Writer<'_>) -> Result<()> {
    let (mut printer, mut case_number) = (Printer::new(format), 0);
    for_each_case(format, input, |case, input_values| {
        case_number += 1;
        printer.write_answer(case, input_values, case_number, writer).map(drop)
    })
}

/// Like [`solve_all`], but an error may suggest options with which the input parses.
pub fn solve_with_hints(
    format: &Format,
    input: &mut Scanner<'_>,
    writer: &mut Writer<'_>,
) -> Result<()> {
    run_with_hints(format, input, |input| solve_all(format, input, writer))
}
