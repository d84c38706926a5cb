//! Appends `try: OPTIONS` to a parse error, where those options make the input parse as mazes.
//!
//! [`symbols`] infers `--wall`, `--from` and `--to` from a [`histogram`] of the maze's symbols, and
//! [`layouts`] infers `--input`. A hint is shown only if a [`trial`] run with its options succeeds.
//! That requires a copy of the input, so interactive input and input above 1 MiB get no hint.

mod count_lines;
mod histogram;
mod layouts;
mod suggested_options;
mod symbols;
mod trial;

use crate::error::{Error, ErrorKind, Result, SourceLocation};
use crate::format::Format;
use crate::io::scanner::Scanner;
use crate::options::puzzle_kind::PuzzleKind;
use crate::parse::hints::histogram::SymbolHistogram;
use crate::parse::hints::layouts::infer_layout_options;
use crate::parse::hints::symbols::{describe_duplicate_marker, infer_symbol_options};
use crate::parse::hints::trial::is_valid_symbol_hint;

const DIRECTION_WARNING: &str = "the direction is a guess, so you may have to swap --from and --to";

/// Calls `process_input(input)`, and adds a hint to its error if one can be inferred.
pub fn run_with_hints<'a>(
    format: &Format,
    input: &mut Scanner<'a>,
    process_input: impl FnOnce(&mut Scanner<'a>) -> Result<()>,
) -> Result<()> {
    let may_be_maze = format.only_puzzle.is_none_or(|puzzle| puzzle == PuzzleKind::Maze);
    let is_fully_specified =
        format.input_template.is_some() && format.puzzles.maze.symbol_options.is_strict();
    input.retains_input = may_be_maze && !is_fully_specified && !input.is_interactive;
    process_input(input).map_err(|error| add_hint(error, format, input))
}

/// Returns `error` with suggested options or symbol counts, or unchanged if neither applies.
fn add_hint(error: Error, format: &Format, input: &mut Scanner<'_>) -> Error {
    let Some((location, text)) = error.location().zip(input.read_retained_input()) else {
        return error;
    };
    let config = &format.puzzles.maze;
    let histogram = SymbolHistogram::from_grid_at_line(location.line, text);
    if (histogram.has_multiple_rows() || error.kind() == ErrorKind::UnknownSymbols)
        && let Some(hint) = infer_symbol_options(&histogram, config)
        && is_valid_symbol_hint(&hint.options, format, text)
    {
        let mut message = format!("unrecognized maze symbols ({histogram})");
        if hint.is_direction_guessed {
            message = format!("{message}; {DIRECTION_WARNING}");
        }
        return SourceLocation::from_line(location.line)
            .to_error(format!("{message}; try: {}", hint.options));
    }
    let cause = error.message();
    match error.kind() {
        ErrorKind::UnknownSymbols if histogram.has_multiple_rows() => {
            let mut message = format!("{cause} ({histogram})");
            if let Some(description) = describe_duplicate_marker(&histogram, config) {
                message = format!("{message}; {description}");
            }
            Error::new(ErrorKind::UnknownSymbols, message).with_location(location)
        }
        ErrorKind::UnknownLayout
            if !histogram.is_short_number_column()
                && let Some(options) =
                    infer_layout_options(format, text, histogram.estimate_column_count()) =>
        {
            location.to_error(format!("{cause}; try: {options}"))
        }
        _ => error,
    }
}
