//! Iterates over the cases of an input, using the input template or else syntax detection.

use crate::error::Result;
use crate::format::Format;
use crate::io::scanner::Scanner;
use crate::parse::auto::detector::CaseDetector;
use crate::parse::auto::token_mazes::for_each_token_maze;
use crate::parse::template::read_cases;
use crate::puzzles::case::Case;
use crate::template::fields::FieldValues;

/// Calls `visit_case` for each case of `input` as soon as it is parsed, with the values of its
/// template fields. Stops at the first error.
pub fn for_each_case(
    format: &Format,
    input: &mut Scanner<'_>,
    mut visit_case: impl FnMut(&dyn Case, &FieldValues) -> Result<()>,
) -> Result<()> {
    if let Some(template) = &format.input_template {
        return read_cases(format, template, input, visit_case);
    }
    let (config, no_values) = (&format.puzzles.maze, FieldValues::default());
    if config.symbol_table.has_token_cells() {
        return for_each_token_maze(config, input, |case| visit_case(case, &no_values));
    }
    CaseDetector::new(format, input).for_each_case(|case| visit_case(case, &no_values))
}
