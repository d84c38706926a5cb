//! Splits an array literal, as pasted from source code, into maze rows.
//!
//! ```text
//! int m[2][3] = {{0, 1, 0},        grid = ["S.#",
//!                {0, 0, 0}};               "..E"]
//! ```
//!
//! A bracket ends a row. A line break also does, except inside the brackets of a nested row.

use std::mem;

use crate::error::{Error, Result, SourceLocation, quote_text};
use crate::io::comments::is_comment;
use crate::io::lines::{Line, find_byte};
use crate::io::scanner::{MAX_LINE_BYTES, is_blank, is_separator};
use crate::io::symbols::parse_single_symbol;
use crate::parse::grid::rows::QUOTES;
use crate::puzzles::maze::symbol_options::SymbolOptions;

/// The opening and closing brackets of an array literal.
pub const BRACKETS: [char; 4] = ['[', '{', ']', '}'];

/// The maximum number of `//` sequences on a line that are tested as the start of a comment.
const MAX_COMMENT_CANDIDATE_COUNT: usize = 8;

/// Whether a row is a string literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// The row is not enclosed in quotes.
    Bare,
    /// The row is the content of a string literal.
    Quoted,
}

/// A callback that receives each row as soon as it is complete.
pub type RowSink<'a> = dyn FnMut(Line<'_>, Quoting) -> Result<()> + 'a;

/// An incremental parser for one array literal, which receives one line at a time.
#[derive(Default)]
pub struct ArrayParser {
    /// The number of unclosed brackets.
    depth: usize,
    /// Whether the depth has exceeded 1, so that each row has its own brackets.
    pub is_nested: bool,
    /// Whether the outermost bracket has closed. A flat array on one line does not count, since it
    /// may be one of several rows.
    pub is_complete: bool,
    /// Whether a bracket has been open at the end of some line.
    is_multiline: bool,
    /// The number of lines received.
    line_count: usize,
    /// The cells of a row that started on an earlier line, joined by commas.
    pending_row: String,
}

/// Whether a fragment of text is the last of its row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowStatus {
    Complete,
    ContinuesOnNextLine,
}

impl ArrayParser {
    /// Whether some bracket is unclosed.
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Passes the rows that end on `line` to `sink`, and returns the text after the array, if any.
    pub fn push_line<'a>(
        &mut self,
        mut line: Line<'a>,
        sink: &mut RowSink<'_>,
    ) -> Result<Line<'a>> {
        self.line_count += 1;
        let may_be_declaration =
            self.line_count == 1 && !line.text.trim_start().starts_with(BRACKETS);
        if may_be_declaration && let Some((_, initializer)) = line.text.split_once('=') {
            // Also skip a constructor, such as `np.array(` or `new int`.
            line = line.with_slice(&initializer[initializer.find(BRACKETS).unwrap_or(0)..]);
        }
        while !line.text.is_empty() && !self.is_complete {
            let bracket_offset = find_byte(line.text.as_bytes(), is_bracket);
            let (cells, remainder) = line.text.split_at(bracket_offset);
            let (bracket, remainder) = remainder.split_at(remainder.len().min(1));
            let row_status = if bracket.is_empty() && self.depth > 1 {
                RowStatus::ContinuesOnNextLine
            } else {
                RowStatus::Complete
            };
            self.push_fragment(line.with_slice(cells), row_status, sink)?;
            if matches!(bracket, "[" | "{") {
                self.depth += 1;
                self.is_nested |= self.depth > 1;
            } else if !bracket.is_empty() {
                self.depth = self.depth.checked_sub(1).ok_or_else(|| {
                    let message = format!("unmatched bracket {}; remove it", quote_text(bracket));
                    line.locate_slice(bracket).to_error(message)
                })?;
                self.is_complete = !self.is_open() && (self.is_nested || self.is_multiline);
            }
            line = line.with_slice(remainder);
        }
        self.is_multiline |= self.is_open();
        Ok(line)
    }

    /// Creates the error for an array that is still open when the input ends at `line_number`.
    pub fn create_unclosed_error(line_number: u64) -> Error {
        SourceLocation::from_line(line_number)
            .to_error("expected a closing bracket, found the end of the input; close the array")
    }

    /// Appends `fragment`, which contains no bracket, to the current row. Passes the row to `sink`
    /// if it is complete.
    fn push_fragment(
        &mut self,
        fragment: Line<'_>,
        row_status: RowStatus,
        sink: &mut RowSink<'_>,
    ) -> Result<()> {
        let cells = fragment.text.trim_matches(|symbol| is_separator(symbol) || symbol == ')');
        if row_status == RowStatus::Complete && self.pending_row.is_empty() {
            return emit_rows(fragment.with_slice(cells), sink);
        }
        if !cells.is_empty() {
            self.pending_row.extend([cells, ","]);
        }
        if self.pending_row.len() > MAX_LINE_BYTES {
            let message = "the row exceeds the limit of 16 MiB; close its bracket";
            return Err(fragment.location().to_error(message));
        }
        if row_status == RowStatus::ContinuesOnNextLine {
            return Ok(());
        }
        let row = mem::take(&mut self.pending_row);
        let text = row.trim_end_matches(',');
        emit_rows(Line { text, number: fragment.number, column: 0 }, sink)
    }
}

#[inline]
#[expect(clippy::needless_bitwise_bool, reason = "short-circuiting would prevent vectorization")]
fn is_bracket(byte: u8) -> bool {
    BRACKETS.iter().fold(false, |is_bracket, &bracket| is_bracket | (bracket as u8 == byte))
}

/// Returns `line` without a trailing `//` or `#` comment.
pub fn strip_array_comment<'a>(line: Line<'a>, symbol_options: &SymbolOptions) -> Line<'a> {
    let starts_comment = |text: &str| is_comment(text, &|symbol| symbol_options.has_symbol(symbol));
    let mut code = line.text;
    // A search for one byte is much faster than a substring search.
    if !code.contains('/') && !code.contains('#') {
        return line.with_slice(code.trim_end());
    }
    // `/` and `#` may also be cells, so test the first few `//` and only the last `#`.
    let slash_offset = find_unquoted_offsets(code, "//")
        .take(MAX_COMMENT_CANDIDATE_COUNT)
        .find(|&offset| starts_comment(&code[offset..]));
    if let Some(offset) = slash_offset {
        code = &code[..offset];
    }
    let find_last_offset = |pattern| find_unquoted_offsets(code, pattern).last();
    if let Some(offset) = find_last_offset("# ").max(find_last_offset("#\u{a0}"))
        && starts_comment(&code[offset..])
    {
        let prefix = code[..offset].trim_end_matches('#');
        if prefix.is_empty() || prefix.ends_with(is_blank) {
            code = prefix;
        }
    }
    line.with_slice(code.trim_end())
}

/// Iterates over the byte offsets of `pattern` in `text` that are outside string literals.
fn find_unquoted_offsets(text: &str, pattern: &str) -> impl Iterator<Item = usize> {
    let (mut open_quote, mut scanned_offset) = (None, 0);
    text.match_indices(pattern).map(|(offset, _)| offset).filter(move |&offset| {
        for quote in text[scanned_offset..offset].chars().filter(|symbol| QUOTES.contains(symbol)) {
            open_quote = if open_quote == Some(quote) { None } else { open_quote.or(Some(quote)) };
        }
        scanned_offset = offset;
        open_quote.is_none()
    })
}

/// Returns the content of the string literal that starts `text`, and the text after it. Returns
/// `None` for a literal of one symbol, which is a cell and not a row.
pub fn split_leading_string(text: &str) -> Option<(&str, &str)> {
    let (row, remainder) = text.strip_prefix(QUOTES)?.split_once(&text[..1])?;
    parse_single_symbol(row).is_none().then_some((row, remainder))
}

/// Passes each leading string literal of `fragment` to `sink` as a row, and then any remaining text
/// as one bare row.
fn emit_rows(mut fragment: Line<'_>, sink: &mut RowSink<'_>) -> Result<()> {
    while let Some((row, remainder)) = split_leading_string(fragment.text) {
        sink(fragment.with_slice(row), Quoting::Quoted)?;
        fragment = fragment.with_slice(remainder.trim_start_matches(is_separator));
    }
    if fragment.text.is_empty() {
        return Ok(());
    }
    sink(fragment, Quoting::Bare)
}
