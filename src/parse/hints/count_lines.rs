//! Identifies count lines: lines of integers next to a maze that are not rows of it.

use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::auto::line_kind::LineKind;
use crate::parse::grid::rows::count_symbols;

/// The number of lines on each side of a line that are searched for a wider row.
const SEARCH_RADIUS: usize = 2;

/// Returns `text` with each count line replaced by an empty line.
pub fn clear_count_lines(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let mut cleared_text = String::with_capacity(text.len());
    for (line_index, line) in lines.iter().enumerate() {
        if !is_count_line(&lines, line_index) {
            cleared_text.push_str(line);
        }
        cleared_text.push('\n');
    }
    cleared_text
}

/// Returns whether `lines[line_index]` has only integers, is not a `ROWS COLS` line, is narrower
/// than a nearby line, and is not adjacent to a line of equal width that contains a digit.
fn is_count_line(lines: &[&str], line_index: usize) -> bool {
    let line = lines[line_index];
    let has_only_integers = split_tokens(line).next().is_some()
        && split_tokens(line).all(|token| parse_number(token).is_some());
    if !has_only_integers || matches!(LineKind::from_text(line), LineKind::Size { .. }) {
        return false;
    }
    let get_neighbors = |radius: usize| {
        let preceding_lines = lines[..line_index].iter().rev().take(radius);
        preceding_lines
            .chain(lines[line_index + 1..].iter().take(radius))
            .map(|neighbor| neighbor.trim())
    };
    let line_width = count_symbols(line.trim());
    let is_similar = |neighbor: &str| {
        count_symbols(neighbor) == line_width
            && neighbor.contains(|symbol: char| symbol.is_ascii_digit())
    };
    get_neighbors(SEARCH_RADIUS).any(|neighbor| count_symbols(neighbor) > line_width)
        && !get_neighbors(1).any(is_similar)
}
