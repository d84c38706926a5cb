//! Counts the symbols of a maze that failed to parse.
//!
//! The syntax of such a maze is unknown, so its rows are approximated: they are the non-blank lines
//! around the error, without separators, array syntax, a size line or a title.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use crate::error::quote_symbol;
use crate::io::scanner::is_separator;
use crate::io::symbols::VARIATION_SELECTOR;
use crate::io::tokens::{saturate_to_usize, split_tokens};
use crate::parse::auto::line_kind::LineKind;
use crate::parse::auto::numeric_grid::parse_decimal;
use crate::parse::grid::extent::is_default_terminator;

/// The maximum number of symbols that a message lists.
const MAX_DISPLAYED_SYMBOL_COUNT: usize = 8;
/// The number of final rows from which the column count is estimated.
const WIDTH_SAMPLE_ROW_COUNT: usize = 3;

/// A symbol and its number of occurrences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolCount {
    /// The symbol.
    pub symbol: char,
    /// The number of occurrences, at least 1.
    pub count: usize,
}

/// The approximate rows of a maze, and the frequency of each symbol in them.
pub struct SymbolHistogram {
    /// The symbols of each row, without spaces or other separators.
    rows: Vec<Vec<char>>,
    /// Sorted by decreasing count, and then by first occurrence.
    pub entries: Vec<SymbolCount>,
    /// Whether there are several rows, and every line after the first is a single number.
    has_one_number_per_line: bool,
}

impl SymbolHistogram {
    /// Counts the symbols of the maze at or after `line_number` of `text`, counted from 1.
    pub fn from_grid_at_line(line_number: u64, text: &str) -> Self {
        let all_lines: Vec<_> = text.lines().collect();
        let grid_lines = find_grid_lines(&all_lines, saturate_to_usize(line_number - 1));
        let mut rows: Vec<_> = grid_lines.iter().flat_map(|line| extract_rows(line)).collect();

        let is_size_line =
            |line| matches!(LineKind::from_text(line), LineKind::Size { .. } | LineKind::Number(_));
        if rows.len() > 1 && is_size_line(grid_lines[0]) && rows[0].len() != rows[1].len() {
            rows.remove(0);
        }
        // Remove titles, which differ from the rows in length and have few of the frequent symbols.
        let frequent_symbols: Vec<_> =
            count_occurrences(&rows).iter().take(2).map(|entry| entry.symbol).collect();
        let middle_row_length = rows.get(rows.len() / 2).map_or(0, Vec::len);
        rows.retain(|row| {
            let frequent_count = row.iter().filter(|cell| frequent_symbols.contains(cell)).count();
            row.len() == middle_row_length || 2 * frequent_count > row.len()
        });

        // The first line is skipped because it may be a header.
        let has_one_number_per_line = rows.len() > 1
            && grid_lines.iter().skip(1).all(|line| {
                split_tokens(line).count() <= 1
                    && split_tokens(line).all(|token| parse_decimal(token).is_some())
            });
        Self { entries: count_occurrences(&rows), rows, has_one_number_per_line }
    }

    /// Returns the maximum length of the last [`WIDTH_SAMPLE_ROW_COUNT`] rows.
    pub fn estimate_column_count(&self) -> usize {
        self.rows.iter().rev().take(WIDTH_SAMPLE_ROW_COUNT).map(Vec::len).max().unwrap_or(0)
    }

    /// Returns whether there are several rows. A single line may be a typo in another puzzle.
    pub fn has_multiple_rows(&self) -> bool {
        self.rows.len() > 1
    }

    /// Returns whether the lines are numbers of one or two digits, one per line, with no leading
    /// zero. Longer lines of digits may be the rows of a maze.
    pub fn is_short_number_column(&self) -> bool {
        self.has_one_number_per_line
            && self.rows.iter().all(|row| matches!(row[..], [_] | ['1'..='9', _]))
    }

    /// Returns whether the lines are a column of numbers: short, of unequal length, or with a sign
    /// or a decimal point.
    pub fn is_number_column(&self) -> bool {
        let has_non_digit = self.entries.iter().any(|entry| !entry.symbol.is_ascii_digit());
        self.is_short_number_column()
            || self.has_one_number_per_line && (has_non_digit || self.has_ragged_rows())
    }

    /// Returns whether the rows differ in length. Spaces are not stored, so this indicates that the
    /// floor is spaces.
    pub fn has_ragged_rows(&self) -> bool {
        self.rows.iter().any(|row| row.len() != self.rows[0].len())
    }

    /// Returns whether `symbol` is in all four corners, and none of the other `repeated_symbols` is
    /// on the border. A marker may be on the border.
    pub fn is_border_symbol(&self, symbol: char, repeated_symbols: &[char]) -> bool {
        let (Some(top_row), Some(bottom_row)) = (self.rows.first(), self.rows.last()) else {
            return false;
        };
        let corners = [top_row.first(), top_row.last(), bottom_row.first(), bottom_row.last()];
        let side_cells = self.rows.iter().flat_map(|row| row.first().into_iter().chain(row.last()));
        let mut border_cells = top_row.iter().chain(bottom_row).chain(side_cells);
        corners.iter().all(|&corner| corner == Some(&symbol))
            && border_cells.all(|cell| *cell == symbol || !repeated_symbols.contains(cell))
    }
}

/// Formats the histogram as `occurrences: '#' 16, '.' 7, 'o' 1`.
impl Display for SymbolHistogram {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("occurrences:")?;
        for (entry_index, entry) in self.entries.iter().enumerate() {
            if entry_index == MAX_DISPLAYED_SYMBOL_COUNT {
                return formatter.write_str(", ...");
            }
            let separator = if entry_index == 0 { "" } else { "," };
            write!(formatter, "{separator} {} {}", quote_symbol(entry.symbol), entry.count)?;
        }
        Ok(())
    }
}

/// Returns the first paragraph of several lines that contains or follows `lines[line_index]`. A
/// one-line paragraph is often a title or a size. If there is none, returns all remaining lines.
fn find_grid_lines<'a>(lines: &'a [&'a str], line_index: usize) -> &'a [&'a str] {
    let is_terminator = |line: &&str| is_default_terminator(line);
    let preceding_lines = &lines[..line_index.min(lines.len())];
    let remaining_lines = &lines[preceding_lines.iter().rposition(is_terminator).unwrap_or(0)..];
    let mut paragraphs = remaining_lines.split(is_terminator);
    paragraphs.find(|paragraph| paragraph.len() > 1).unwrap_or(remaining_lines)
}

/// Returns the symbols of each row on `line`. A line of an array literal can have several rows.
fn extract_rows(line: &str) -> Vec<Vec<char>> {
    let line = line.split_once(" // ").map_or(line, |(content, _)| content);
    let assigned_array = line
        .split_once(" = ")
        .map(|(_, value)| value)
        .filter(|value| value.starts_with(['[', '{']));
    let is_array = line.contains(',') || assigned_array.is_some();
    let is_cell = |&symbol: &char| {
        let is_array_syntax = is_array && "[{\"'".contains(symbol);
        !is_separator(symbol) && symbol != VARIATION_SELECTOR && !is_array_syntax
    };
    assigned_array
        .unwrap_or(line)
        .split(|symbol| is_array && "]}".contains(symbol))
        .map(|row| row.chars().filter(is_cell).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect()
}

/// Returns the count of each symbol in `rows`, by decreasing count and then by first occurrence.
fn count_occurrences(rows: &[Vec<char>]) -> Vec<SymbolCount> {
    let mut entries = Vec::new();
    let mut entry_indexes = HashMap::new();
    for &symbol in rows.iter().flatten() {
        let entry_index = *entry_indexes.entry(symbol).or_insert_with(|| {
            entries.push(SymbolCount { symbol, count: 0 });
            entries.len() - 1
        });
        entries[entry_index].count += 1;
    }
    entries.sort_by_key(|entry| Reverse(entry.count));
    entries
}
