//! Distinguishes comments, titles and notes from the rows of a maze.
//!
//! Cells can be letters, so these tests are heuristics. They compare a line with an adjacent row,
//! and never treat a symbol that an option defines as a letter or a comment marker.

use crate::error::{Result, quote_text};
use crate::io::comments::{self, split_letter_runs};
use crate::io::lines::{Line, trim_blanks};
use crate::io::scanner::{is_blank, is_separator};
use crate::io::suggestions::find_closest_name;
use crate::io::symbols::VARIATION_SELECTOR;
use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::auto::line_kind::list_keywords;
use crate::parse::grid::array::BRACKETS;
use crate::parse::grid::rows::{QUOTES, count_symbols};
use crate::puzzles::maze::symbol_options::SymbolOptions;

/// A line that has one of these words and a number may specify a parameter of the puzzle.
const PARAMETER_NAMES: &str = "start begin entrance entry source goal exit end finish target \
                               destination row col column width height size wall floor path open \
                               free blocked obstacle";
/// The maximum number of a line's symbols that are compared with the adjacent row.
const MAX_COMPARED_SYMBOL_COUNT: usize = 200;
/// A line with more non-numeric tokens than this is not tested for a misspelled keyword.
const MAX_KEYWORD_LINE_WORD_COUNT: usize = 3;

/// Returns whether the whole line `text` is a comment.
pub fn is_comment(text: &str, symbol_options: &SymbolOptions) -> bool {
    comments::is_comment(text, &|symbol| symbol_options.has_symbol(symbol))
}

/// Returns `text` without the comment that may follow a one-line case.
pub fn strip_comment<'a>(text: &'a str, symbol_options: &SymbolOptions) -> &'a str {
    comments::strip_comment(text, &|symbol| symbol_options.has_symbol(symbol))
}

/// Returns whether `text` contains a natural-language word.
fn has_prose(text: &str, symbol_options: &SymbolOptions) -> bool {
    comments::has_prose(text, &|symbol| symbol_options.has_symbol(symbol))
}

/// Fails if `line` is a row as wide as `adjacent_row` plus a label, such as `...E <- exit` or
/// `start: S...`. Skipping such a line as prose would silently drop the row.
pub fn reject_labeled_row(
    line: Line<'_>,
    adjacent_row: &str,
    symbol_options: &SymbolOptions,
) -> Result<()> {
    let (text, adjacent_row) = (trim_blanks(line.text), trim_blanks(adjacent_row));
    let (line_width, row_width) = (count_symbols(text), count_symbols(adjacent_row));
    if row_width == 0
        || line_width <= row_width
        || adjacent_row.contains(BRACKETS)
        || has_prose(adjacent_row, symbol_options)
    {
        return Ok(());
    }
    let is_cell = |symbol| {
        SymbolOptions::is_default_symbol(symbol)
            || symbol_options.has_symbol(symbol)
            || is_separator(symbol)
            || adjacent_row.contains(symbol)
    };

    let (row, suffix) = split_at_symbol(text, row_width);
    let is_separated = row.ends_with(is_blank) || suffix.starts_with(is_blank);
    let is_label =
        has_prose(suffix, symbol_options) || is_separated && !suffix.chars().all(is_cell);
    // With `--wall`, any symbol can be a cell.
    let has_only_cells = symbol_options.walls().is_some() || row.chars().all(is_cell);
    if is_label && has_only_cells && resembles_row(row, adjacent_row, symbol_options) {
        let label = trim_blanks(suffix);
        return Err(line.locate_slice(label).to_error(format!(
            "unexpected {} after a row; put // before it, or before the line if that is not a row",
            quote_text(label)
        )));
    }

    let (prefix, row) = split_at_symbol(text, line_width - row_width);
    let is_row = row_width > 2
        && row.chars().all(is_cell)
        && resembles_row(row, adjacent_row, symbol_options);
    let shares_symbol = row.contains(|symbol| !is_blank(symbol) && adjacent_row.contains(symbol));
    if is_row && shares_symbol && prefix.ends_with(is_blank) && has_prose(prefix, symbol_options) {
        return Err(line.location().to_error(format!(
            "unexpected {} before a row; move it to a // comment after the row, or put // before \
             the line if that is not a row",
            quote_text(trim_blanks(prefix))
        )));
    }
    Ok(())
}

/// Splits `text` after its first `symbol_count` symbols.
fn split_at_symbol(text: &str, symbol_count: usize) -> (&str, &str) {
    let mut symbols = text.char_indices().filter(|&(_, symbol)| symbol != VARIATION_SELECTOR);
    text.split_at(symbols.nth(symbol_count).map_or(text.len(), |(offset, _)| offset))
}

/// Returns whether `text` is more likely a row like `adjacent_row` than a part of a title.
fn resembles_row(text: &str, adjacent_row: &str, symbol_options: &SymbolOptions) -> bool {
    let is_comment_marker = text == "# ";
    let is_too_short = text.ends_with(' ') && adjacent_row.contains('.');
    let is_terrain = |symbol: char| !is_blank(symbol) && !SymbolOptions::is_default_marker(symbol);
    let has_terrain = text.contains(|symbol: char| {
        is_terrain(symbol) && (!symbol.is_alphabetic() || adjacent_row.contains(symbol))
    });
    let is_uniform = text.chars().all(|symbol| text.starts_with(symbol) && is_terrain(symbol));
    let is_marker_pair = ["SE", "ES", "AB", "BA"].contains(&text);
    (has_terrain || is_uniform || is_marker_pair)
        && !is_comment_marker
        && !is_too_short
        && !has_prose(text, symbol_options)
}

/// Returns whether `text` is a title or a note: it has words, does not start an array, and does not
/// resemble `adjacent_row`, which may be empty.
pub fn is_prose(text: &str, adjacent_row: &str, symbol_options: &SymbolOptions) -> bool {
    let (text, adjacent_row) = (trim_blanks(text), trim_blanks(adjacent_row));
    let is_array_declaration = text.contains(BRACKETS) && text.contains('=');
    let is_assignment = text.ends_with('=') && !text.starts_with('=');
    let is_string = text.starts_with(QUOTES) && !text.contains(' ');
    if is_array_declaration || is_assignment || is_string || !has_prose(text, symbol_options) {
        return false;
    }
    let symbols =
        text.chars().filter(|symbol| !symbol.is_whitespace()).take(MAX_COMPARED_SYMBOL_COUNT);
    let mut shared_symbols = symbols.clone().filter(|&symbol| adjacent_row.contains(symbol));
    let shares_half_of_symbols = 2 * shared_symbols.clone().count() >= symbols.count();
    let has_row_width = count_symbols(text) == count_symbols(adjacent_row);
    if text.contains(' ') {
        // Two lines of one note may have equal width by coincidence.
        return !has_row_width
            || !shares_half_of_symbols
            || has_prose(adjacent_row, symbol_options);
    }
    let walls = symbol_options.walls();
    let has_wall = walls.is_some_and(|walls| text.contains(|symbol| walls.contains(symbol)));
    let shares_non_letter = shared_symbols.any(|symbol| !symbol.is_alphabetic());
    // With `--wall`, letters can be floor, so only a row of walls separates a word from the maze.
    let may_be_floor =
        walls.is_some_and(|walls| adjacent_row.chars().any(|cell| !walls.contains(cell)));
    let is_row =
        has_wall || has_row_width && (shares_half_of_symbols || shares_non_letter || may_be_floor);
    !is_row
}

/// Fails if the prose `line` may be part of the puzzle: it starts with a misspelled keyword, has
/// several numbers, or has one number and one of [`PARAMETER_NAMES`].
pub fn reject_ambiguous_prose(line: Line<'_>) -> Result<()> {
    let text = trim_blanks(line.text);
    let word_count = split_tokens(text).filter(|token| parse_number(token).is_none()).count();
    let first_token = split_tokens(text)
        .next()
        .filter(|_| word_count <= MAX_KEYWORD_LINE_WORD_COUNT)
        .unwrap_or("");
    let keywords = list_keywords().filter(|&keyword| !matches!(keyword, "maze" | "--tigers"));
    if let Some(keyword) = find_closest_name(first_token, keywords) {
        return Err(line.location().to_error(format!(
            "expected a case, found {}; correct {} to {keyword}, or put // before the line",
            quote_text(text),
            quote_text(first_token)
        )));
    }
    let digit_runs = text.split(|symbol: char| !symbol.is_ascii_digit());
    let number_count = digit_runs.filter(|digits| !digits.is_empty()).count();
    let is_parameter_name = |word: &str| {
        split_tokens(PARAMETER_NAMES).any(|name| name == word.to_lowercase().trim_end_matches('s'))
    };
    if number_count > 1 || number_count == 1 && split_letter_runs(text).any(is_parameter_name) {
        return Err(line.location().to_error(format!(
            "{} has numbers that may be part of the puzzle; put // before it if it is a comment, \
             or describe the layout with --input (see solver help formats)",
            quote_text(text)
        )));
    }
    Ok(())
}
