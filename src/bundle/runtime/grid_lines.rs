//! A grid that is read line by line, because its size is not given or a space is a cell.

use crate::bundle::runtime::input::{Input, check_input, reject_input};
use crate::bundle::runtime::row_tokens::{parse_cell, split_symbols};

/// How the cells of a row are arranged on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// `#..#`, with optional whitespace around the row.
    Packed,
    /// `# . . #`.
    Spaced,
    /// One cell per given number of characters. A space is a cell, and short rows are padded.
    Aligned(usize),
}

/// What is known about a grid before it is read.
pub struct GridLayout {
    /// The arrangement of each row.
    pub spacing: Spacing,
    /// The height. If `None`, the grid ends at a blank line, or as `row_symbols` specifies.
    pub row_count: Option<usize>,
    /// The width, or `None` to use the length of the longest row above any blank line.
    pub column_count: Option<usize>,
    /// The valid symbols, or `None` if no field follows the grid. A line with another symbol or a
    /// different length ends a grid of unknown height.
    pub row_symbols: Option<&'static str>,
    /// The floor symbols whose presence makes a short row an error, even if a space is a cell.
    pub visible_floors: &'static str,
}

impl GridLayout {
    /// Reads the grid, and returns each row as packed text.
    pub fn read_rows(&self, input: &mut Input) -> Vec<String> {
        let is_at_line_start = input.offset == 0 || input.text[..input.offset].ends_with('\n');
        if !is_at_line_start && peek_line(input).is_some_and(is_blank) {
            skip_line(input);
        }
        let mut rows = Vec::new();
        while Some(rows.len()) != self.row_count {
            let row = peek_line(input).and_then(|line| self.parse_row(line));
            match row {
                Some(row) if self.row_count.is_some() || self.is_next_row(&row, &rows) => {
                    rows.push(row);
                }
                _ if self.row_count.is_some() || rows.is_empty() => reject_input("expected a row"),
                None if self.row_symbols.is_none() && peek_line(input).is_some() => {
                    reject_input("expected a row");
                }
                _ => break,
            }
            skip_line(input);
        }
        if let Spacing::Aligned(pitch) = self.spacing {
            let is_padded = |row: &String| row.starts_with(' ') || row.ends_with(' ');
            let is_irregular =
                |row: &String| pitch > 1 || is_padded(row) || !has_equal_length(row, &rows[0]);
            let has_floor = rows.concat().contains(|symbol| self.visible_floors.contains(symbol));
            check_input(!has_floor || !rows.iter().any(is_irregular), "a row has the wrong length");
            self.pad_rows(&mut rows);
        }
        rows
    }

    /// Returns the cells of `line` as packed text, or `None` if it does not match `self.spacing`.
    fn parse_row(&self, line: &str) -> Option<String> {
        match self.spacing {
            Spacing::Packed => Some(split_symbols(trim_blanks(line)).iter().collect()),
            Spacing::Spaced => line.split_ascii_whitespace().map(parse_cell).collect(),
            Spacing::Aligned(pitch) => {
                let symbols = split_symbols(line);
                let is_gap_empty = |cell: &[char]| cell[1..].iter().all(|&symbol| symbol == ' ');
                symbols.chunks(pitch).map(|cell| is_gap_empty(cell).then_some(cell[0])).collect()
            }
        }
    }

    /// Whether `row` continues a grid of unknown height that has `rows` so far.
    fn is_next_row(&self, row: &str, rows: &[String]) -> bool {
        let (Some(symbols), Some(first_row)) = (self.row_symbols, rows.first()) else {
            return !is_blank(row);
        };
        let has_valid_length =
            matches!(self.spacing, Spacing::Aligned(_)) || has_equal_length(row, first_row);
        !is_blank(row) && has_valid_length && row.chars().all(|symbol| symbols.contains(symbol))
    }

    /// Adds or removes trailing spaces, so that each row has the width of the grid if it fits.
    fn pad_rows(&self, rows: &mut [String]) {
        let lengths = rows.iter().take_while(|row| !is_blank(row)).map(|row| row.chars().count());
        let width = self.column_count.unwrap_or_else(|| lengths.fold(0, usize::max));
        for row in rows {
            row.truncate(row.trim_end_matches(' ').len());
            *row += &" ".repeat(width.saturating_sub(row.chars().count()));
        }
    }
}

/// Consumes the lines that contain only whitespace, starting with the rest of the current line.
pub fn skip_blank_lines(input: &mut Input) {
    while peek_line(input).is_some_and(is_blank) {
        skip_line(input);
    }
}

/// Returns the rest of the current line without its line ending, or `None` at the end of `input`.
fn peek_line(input: &Input) -> Option<&str> {
    Some(input.text[input.offset..].lines().next()?.trim_end_matches('\r'))
}

fn skip_line(input: &mut Input) {
    input.read_while(|byte| byte != b'\n');
    input.offset = input.text.len().min(input.offset + 1);
}

fn trim_blanks(line: &str) -> &str {
    line.trim_matches(|symbol| symbol == ' ' || symbol == '\t')
}

fn is_blank(line: &str) -> bool {
    trim_blanks(line).is_empty()
}

fn has_equal_length(row: &str, other_row: &str) -> bool {
    row.chars().count() == other_row.chars().count()
}
