//! Heuristics that detect comments in input with no declared format.
//!
//! `#`, `/` and letters can also be maze cells, so a comment marker may need prose after it.

use crate::io::lines::trim_blanks;
use crate::io::tokens::split_tokens;

/// The letters that commonly represent grid cells.
const COMMON_GRID_LETTERS: &str = "OXxoSsAPEeBGgFT";
/// The number of letter runs in which [`has_prose`] searches for a word.
const MAX_LETTER_RUN_COUNT: usize = 50;
/// The number of `#` and `/` characters that [`strip_comment`] tests. Later ones are grid cells.
const MAX_COMMENT_MARKER_COUNT: usize = 8;

/// A predicate for the characters that an option defines as grid symbols. Those count neither as
/// prose nor as comment markers.
pub type IsGridSymbol<'a> = &'a dyn Fn(char) -> bool;

/// Iterates over the maximal runs of letters in `text`.
pub fn split_letter_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic()).filter(|run| !run.is_empty())
}

/// Whether `text` contains a natural-language word, as opposed to letters that are grid cells.
pub fn has_prose(text: &str, is_grid_symbol: IsGridSymbol<'_>) -> bool {
    split_letter_runs(text).take(MAX_LETTER_RUN_COUNT).any(|run| {
        let mut non_grid_letters = run
            .chars()
            .filter(|&letter| !COMMON_GRID_LETTERS.contains(letter) && !is_grid_symbol(letter));
        let Some(first_letter) = non_grid_letters.next() else { return false };
        let has_distinct_letters = non_grid_letters.any(|letter| letter != first_letter);
        let has_lowercase_tail = run.chars().skip(1).all(char::is_lowercase);
        // With only one non-grid letter, a line `Got` may be three cells, but `Test` is a word.
        let is_long_enough = run.len() > 3 || text.contains(' ');
        run.len() > 2 && (has_distinct_letters || has_lowercase_tail && is_long_enough)
    })
}

/// Whether `line` starts with `//`, with `#` and a space before prose, or with a Markdown fence.
pub fn is_comment(line: &str, is_grid_symbol: IsGridSymbol<'_>) -> bool {
    let line = trim_blanks(line);
    if let Some(body) = line.strip_prefix("//") {
        return !is_grid_symbol('/') || body.starts_with(' ') && has_prose(body, is_grid_symbol);
    }
    let body = line.trim_start_matches('#');
    let has_hash_marker = body.len() < line.len() && body.starts_with([' ', '\u{a0}']);
    let is_fence = line.starts_with("```") && !is_grid_symbol('`');
    is_fence || has_hash_marker && has_prose(body, is_grid_symbol)
}

/// Removes the trailing comment, if any, from a `line` that holds a one-line case.
pub fn strip_comment<'a>(line: &'a str, is_grid_symbol: IsGridSymbol<'_>) -> &'a str {
    if !trim_blanks(line).starts_with(|character: char| character.is_ascii_alphanumeric()) {
        return line;
    }
    let is_cell_token = |token: &str| matches!(token.as_bytes(), [byte] if !byte.is_ascii_digit());
    line.match_indices(['#', '/'])
        .take(MAX_COMMENT_MARKER_COUNT)
        .map(|(offset, _)| offset)
        .filter(|&offset| !split_tokens(&line[..offset]).take(4).all(is_cell_token))
        .find(|&offset| is_comment(&line[offset..], is_grid_symbol))
        .map_or(line, |offset| &line[..offset])
}
