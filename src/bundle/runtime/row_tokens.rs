//! Rows whose cells are separated by whitespace, or are not ASCII.

use crate::bundle::runtime::input::{Input, read_token, reject_input};

/// The invisible character that follows some emoji.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// Returns the symbol of each cell in the packed row `text`.
pub fn split_symbols(text: &str) -> Vec<char> {
    text.chars().filter(|&symbol| symbol != VARIATION_SELECTOR).collect()
}

/// Returns the symbol of the cell `token`, or `None` if it is not a single symbol.
pub fn parse_cell(token: &str) -> Option<char> {
    token.trim_end_matches(VARIATION_SELECTOR).parse().ok()
}

/// Reads `column_count` whitespace-separated cells, and returns them as a packed row.
pub fn read_spaced_row(input: &mut Input, column_count: usize) -> String {
    let read_cell =
        |_| parse_cell(read_token(input)).unwrap_or_else(|| reject_input("expected a cell"));
    (0..column_count).map(read_cell).collect()
}
