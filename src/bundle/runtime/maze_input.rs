//! Reading and validating the rows of a maze.

use crate::algorithms::maze::point::{MAX_CELL_COUNT, Point};
use crate::bundle::runtime::input::{Input, check_input};

/// Fails unless the grid has from 1 to [`MAX_CELL_COUNT`] cells.
pub fn check_grid_size(row_count: usize, column_count: usize) {
    let cell_count = row_count.saturating_mul(column_count);
    check_input((1..=MAX_CELL_COUNT).contains(&cell_count), "the grid size is out of range");
}

/// Reads a row of `column_count` bytes, which whitespace or the end must follow.
pub fn read_row(input: &mut Input, column_count: usize) -> &[u8] {
    input.read_while(|byte| byte.is_ascii_whitespace());
    let (bytes, end) = (input.text.as_bytes(), input.offset + column_count);
    let is_row_end = bytes.get(end).map_or(end == bytes.len(), u8::is_ascii_whitespace);
    check_input(is_row_end, "a row has the wrong length");
    input.offset = end;
    &bytes[end - column_count..end]
}

/// Reads a row of `column_count` one-byte cells, which whitespace separates.
pub fn read_spaced_bytes(input: &mut Input, column_count: usize) -> Vec<u8> {
    (0..column_count).map(|_| read_row(input, 1)[0]).collect()
}

/// Fails unless each of `symbols` is one of `valid_symbols`.
pub fn check_symbols<T: Copy + Eq, const N: usize>(symbols: &[T], valid_symbols: [T; N]) {
    // Unlike `all` and `any`, a fold has no early exit, so it is vectorized.
    let is_valid = |symbol| valid_symbols.iter().fold(false, |any, &valid| any | (valid == symbol));
    check_input(symbols.iter().fold(true, |all, &symbol| all & is_valid(symbol)), "unknown symbol");
}

/// Returns the cells of `row` whose symbol is `marker`.
pub fn find_markers<T: Copy + Eq>(row: usize, symbols: &[T], marker: T) -> Vec<Point> {
    // Most rows have none, and a vectorized fold is much faster than the filter.
    if !symbols.iter().fold(false, |any, &symbol| any | (symbol == marker)) {
        return Vec::new();
    }
    let columns = (0..symbols.len()).filter(|&column| symbols[column] == marker);
    columns.map(|column| Point { row, column }).collect()
}
