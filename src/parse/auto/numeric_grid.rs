//! Diagnoses a grid of numbers whose cells are not single digits, such as a CSV of decimals.

use crate::error::{Error, quote_text};
use crate::io::lines::Line;
use crate::io::tokens::split_tokens;
use crate::parse::auto::line_kind::{JUG_TOKEN_COUNT, LineKind};
use crate::parse::grid::block::Block;
use crate::puzzles::maze::config::MazeConfig;

/// Parses an integer or a decimal, with an optional sign and exponent.
pub fn parse_decimal(token: &str) -> Option<f64> {
    // The digit test excludes `inf` and `NaN`.
    token.parse().ok().filter(|_| token.contains(|symbol: char| symbol.is_ascii_digit()))
}

/// Returns the grid error for `line`, which is not a valid jug case, if it and `next_line` are more
/// likely rows of a numeric grid than mistyped jug cases.
pub fn diagnose_first_row(line: Line<'_>, next_line: &str) -> Option<Error> {
    let token_count = split_tokens(line.text).count();
    if token_count > JUG_TOKEN_COUNT && line.text.contains('.') {
        return diagnose_rows(&[line]);
    }
    if token_count == JUG_TOKEN_COUNT && are_likely_jug_cases(line.text, next_line) {
        return None;
    }
    diagnose_rows(&[line, Line { text: next_line, number: line.number + 1, column: 0 }])
}

/// Returns the grid error for a `block` that failed to parse, if it is a numeric grid.
pub fn diagnose_block(block: &Block, config: &MazeConfig) -> Option<Error> {
    let rows: Vec<_> = block.non_blank_rows().collect();
    let has_expected_row_count =
        block.declared_size().map_or(rows.len() > 1, |size| size.row_count == rows.len());
    // In `11 111`, the digits may be walls and the space may be floor.
    let may_be_packed = |row: &Line<'_>| {
        !row.text.contains([',', ';', '\t', '.', '-']) && config.symbol_table.accepts_text(row.text)
    };
    if !has_expected_row_count
        || config.symbol_options.has_digit_costs
        || rows.iter().all(may_be_packed)
    {
        return None;
    }
    diagnose_rows(&rows)
}

/// Returns whether two lines of three numbers have at least two of the three features of jug cases.
fn are_likely_jug_cases(line: &str, next_line: &str) -> bool {
    let has_positive_capacities = |text| {
        split_tokens(text)
            .take(2)
            .all(|token| parse_decimal(token).is_some_and(|value| value > 0.0))
    };
    let features = [
        !line.contains([',', ';']),
        LineKind::from_text(next_line) == LineKind::Jugs,
        has_positive_capacities(line) && has_positive_capacities(next_line),
    ];
    features.into_iter().filter(|&is_present| is_present).count() >= 2
}

/// Returns an error at the first multi-character cell, if all `rows` have the same number of cells,
/// at least 2, and every cell is a number.
fn diagnose_rows(rows: &[Line<'_>]) -> Option<Error> {
    let column_count = split_tokens(rows.first()?.text).count();
    let is_numeric_row = |row: &Line<'_>| {
        split_tokens(row.text).count() == column_count
            && split_tokens(row.text).all(|token| parse_decimal(token).is_some())
    };
    if column_count < 2 || !rows.iter().all(is_numeric_row) {
        return None;
    }
    rows.iter().find_map(|row| {
        let cell = split_tokens(row.text).find(|token| token.len() > 1)?;
        Some(row.locate_slice(cell).to_error(format!(
            "grid cell {} is not a single symbol; write each cell as one character, such as 0 for \
             floor and 1 for wall, or add --cost numbers if the cells are costs",
            quote_text(cell)
        )))
    })
}
