//! Splits lines of text into rows of one-byte cell codes, given their [`Spacing`].
//!
//! A *regular* row has one ASCII symbol or [`WideSymbol`] per cell, and the same separator after
//! each. Such rows take a vectorized fast path, which either succeeds or declines. Only the general
//! path reports syntax errors, so that a message does not depend on the path.

#![expect(clippy::needless_bitwise_bool, reason = "short-circuiting would prevent vectorization")]

use std::iter;

use crate::allocation::try_push;
use crate::error::{Error, Result, format_count, quote_text};
use crate::io::lines::{Line, find_line_break, strip_line_ending, trim_blanks};
use crate::io::scanner::{is_blank, is_separator};
use crate::io::symbols::{VARIATION_SELECTOR, parse_single_symbol};
use crate::parse::grid::builder::{CellError, GridBuilder, RowBatch};
use crate::parse::grid::wide_symbol::WideSymbol;
use crate::puzzles::maze::costs::CELL_COST;
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::puzzles::maze::symbols::NUMBER_SYMBOL;

/// The delimiters of a quoted cell or row.
pub const QUOTES: [char; 2] = ['\'', '"'];

/// The layout of the cells on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// `#..#`: each symbol is a cell. Whitespace around the row is ignored.
    Packed,
    /// `1, 0, 0, 1`: each token is a cell.
    Separated,
    /// Spaces are cells, so the column determines the cell. A short row is padded with spaces.
    Aligned {
        /// The column of the first cell.
        indent: usize,
        /// The distance between consecutive cells in columns: 1 or 2.
        pitch: usize,
    },
}

/// A parser for rows that have the same spacing and length.
pub struct RowParser {
    spacing: Spacing,
    /// The expected number of cells in each row.
    pub column_count: usize,
    /// A reusable buffer for cell codes.
    codes: Vec<u8>,
    /// The first three-byte symbol of the rows so far, which later regular rows may contain.
    wide_symbol: Option<WideSymbol>,
}

impl RowParser {
    /// Creates a parser for rows of `column_count` cells.
    pub fn new(spacing: Spacing, column_count: usize) -> Self {
        Self { spacing, column_count, codes: Vec::new(), wide_symbol: None }
    }

    /// Returns the distance between the cells of a regular row, in symbols.
    pub fn get_pitch(&self) -> usize {
        1 + usize::from(self.spacing == Spacing::Separated)
    }

    /// Returns the cells of the first `row_count` lines of `text` and the text after them, or
    /// `None` unless each line is exactly one regular row. `column_count` must be positive.
    #[inline]
    pub fn parse_regular_rows<'a, 'text: 'a>(
        &'a mut self,
        text: &'text [u8],
        row_count: usize,
    ) -> Option<(RowBatch<'a>, &'text [u8])> {
        let column_count = self.column_count;
        let row_length = match self.spacing {
            Spacing::Separated => column_count.checked_mul(2)? - 1,
            Spacing::Packed | Spacing::Aligned { indent: 0, pitch: 1 } => column_count,
            Spacing::Aligned { .. } => return None,
        };
        if let Some(symbol) = self.wide_symbol {
            return self.parse_wide_row(text, symbol).filter(|_| row_count == 1);
        }
        let stride = text.len() - strip_line_ending(text.get(row_length..)?)?.len();
        let (batch_text, remainder) = text.split_at_checked(row_count.checked_mul(stride)?)?;
        // Each of these lines includes its line ending.
        let lines = RowBatch { text, row_count, column_count: stride, stride };
        if !lines.iter().all(|line| matches!(line[row_length..], [b'\n'] | [b'\r', b'\n'])) {
            return None;
        }
        if self.spacing != Spacing::Separated {
            let is_regular = count_cell_bytes(batch_text, self.spacing) == row_count * column_count;
            return is_regular.then_some((RowBatch { column_count, ..lines }, remainder));
        }
        self.codes.clear();
        // No line is long enough for an extra cell, so the total proves that none lacks a cell.
        let is_regular =
            lines.iter().all(|line| try_gather_cells(&line[..row_length], &mut self.codes))
                && self.codes.len() == row_count * column_count;
        let rows = RowBatch { text: &self.codes, row_count, column_count, stride: column_count };
        is_regular.then_some((rows, remainder))
    }

    /// Like [`Self::parse_regular_rows`], for one row that may contain `symbol`.
    fn parse_wide_row<'a, 'text>(
        &'a mut self,
        text: &'text [u8],
        symbol: WideSymbol,
    ) -> Option<(RowBatch<'a>, &'text [u8])> {
        let (row, line_ending) = text.split_at(find_line_break(text));
        let remainder = strip_line_ending(line_ending)?;
        let is_regular = symbol.try_encode_row(row, &mut self.codes)
            && self.codes.len() == self.column_count
            && count_cell_bytes(row, self.spacing) + (row.len() - self.column_count) / 2
                == self.column_count;
        is_regular.then_some((RowBatch::from_row(&self.codes), remainder))
    }

    /// Parses `line` as one row, regular or not, and appends it to `builder`.
    #[inline]
    pub fn parse_row(&mut self, line: Line<'_>, builder: &mut GridBuilder<'_>) -> Result<()> {
        let (buffer, column_count) = (&mut self.codes, self.column_count);
        if !line.text.is_ascii() && self.wide_symbol.is_none() && self.spacing != Spacing::Separated
        {
            self.wide_symbol = WideSymbol::find_first(line.text, builder);
        }
        buffer.clear();
        if let Some(text) = &mut builder.parsed.features.text {
            text.is_packed =
                matches!(self.spacing, Spacing::Packed | Spacing::Aligned { pitch: 1, .. });
        }
        let codes = match self.spacing {
            _ if builder.symbol_table.has_number_costs => parse_token_cells(line, builder, buffer)?,
            Spacing::Separated if builder.symbol_table.has_token_cells() => {
                parse_token_cells(line, builder, buffer)?
            }
            Spacing::Packed => parse_packed_cells(line, builder, buffer)?,
            Spacing::Separated => parse_separated_cells(line, builder, buffer)?,
            Spacing::Aligned { indent, pitch } => {
                parse_aligned_cells(line, indent, pitch, column_count, builder, buffer)?
            }
        };
        if codes.len() != column_count {
            return Err(diagnose_length_mismatch(line, codes, column_count, builder));
        }
        builder.push_rows(RowBatch::from_row(codes)).map_err(|CellError { point, error }| {
            let column_index = point.column;
            let cell = match self.spacing {
                Spacing::Packed => split_symbols(trim_blanks(line.text)).nth(column_index),
                Spacing::Separated => {
                    split_cells(trim_blanks(line.text)).nth(column_index).map(|(cell, _)| cell)
                }
                Spacing::Aligned { indent, pitch } => {
                    split_symbols(line.text).nth(indent + pitch * column_index)
                }
            };
            error.with_location(cell.map_or(line.location(), |cell| line.locate_slice(cell)))
        })
    }
}

/// Creates the error for a `line` whose `codes` do not number `expected_count`.
#[cold]
fn diagnose_length_mismatch(
    line: Line<'_>,
    codes: &[u8],
    expected_count: usize,
    builder: &GridBuilder<'_>,
) -> Error {
    // Only a packed row can have a separator among its cells, and that is the more likely cause.
    let has_separator = codes.iter().any(|&code| code.is_ascii() && is_separator(code.into()));
    if has_separator && let Some(separator) = trim_blanks(line.text).matches(is_separator).next() {
        return line.locate_slice(separator).to_error(format!(
            "unexpected separator {}, since the first row has none; use the same spacing in all \
             rows",
            quote_text(separator)
        ));
    }
    if builder.parsed.grid.row_count == 0 {
        return line.location().to_error(format!(
            "expected {}, found {} in {}; correct the row or the size",
            format_count(expected_count, "cell"),
            codes.len(),
            quote_text(line.text)
        ));
    }
    create_row_length_error(line, codes.len(), expected_count)
}

/// Creates the error for a `line` that has `cell_count` cells where the preceding rows have
/// `expected_count`.
#[cold]
pub fn create_row_length_error(line: Line<'_>, cell_count: usize, expected_count: usize) -> Error {
    line.location().to_error(format!(
        "expected {} in this row, found {cell_count}; make all rows the same length",
        format_count(expected_count, "cell")
    ))
}

/// Returns the codes of a packed row. Only a non-ASCII row is copied to the empty `buffer`.
#[inline]
fn parse_packed_cells<'a>(
    line: Line<'a>,
    builder: &mut GridBuilder<'_>,
    buffer: &'a mut Vec<u8>,
) -> Result<&'a [u8]> {
    let text = trim_blanks(line.text);
    if text.is_ascii() {
        return Ok(text.as_bytes());
    }
    encode_symbols(line, text, builder, buffer)?;
    Ok(buffer)
}

/// Returns the codes of a separated row, which it stores in the empty `buffer`.
fn parse_separated_cells<'a>(
    line: Line<'_>,
    builder: &mut GridBuilder<'_>,
    buffer: &'a mut Vec<u8>,
) -> Result<&'a [u8]> {
    let text = trim_blanks(line.text);
    if !try_gather_cells(text.as_bytes(), buffer) {
        buffer.clear();
        for (cell, separator) in split_cells(text) {
            let code = builder.encode_symbol(parse_cell_symbol(line, cell, separator)?);
            buffer.push(code.map_err(|error| error.with_location(line.locate_slice(cell)))?);
        }
    }
    Ok(buffer)
}

/// Returns the codes of a separated row whose cells may be aliases or numbers, which it stores in
/// the empty `buffer`. Appends the costs and the tokens to `builder`, if it needs them.
fn parse_token_cells<'a>(
    line: Line<'_>,
    builder: &mut GridBuilder<'_>,
    buffer: &'a mut Vec<u8>,
) -> Result<&'a [u8]> {
    let table = builder.symbol_table;
    for (cell, separator) in split_cells(trim_blanks(line.text)) {
        // A spreadsheet may quote every cell.
        let cell = cell.strip_circumfix('"', '"').unwrap_or(cell);
        reject_empty_cell(line, cell, separator)?;
        let (symbol, cost) = match table.resolve_alias(cell).or(parse_single_symbol(cell)) {
            Some(symbol) => table
                .get_digit_cost(symbol)
                .map_or((symbol, 1), |cost| (NUMBER_SYMBOL, cost.into())),
            None if table.has_number_costs => (NUMBER_SYMBOL, CELL_COST.parse(line, cell)?),
            None => (parse_cell_symbol(line, cell, separator)?, 1),
        };
        let code = builder.encode_symbol(symbol);
        buffer.push(code.map_err(|error| error.with_location(line.locate_slice(cell)))?);
        let features = &mut builder.parsed.features;
        if table.has_number_costs {
            try_push(&mut features.number_costs, u32::try_from(cost).unwrap_or(u32::MAX))?;
        }
        if let Some(text) = &mut features.text {
            try_push(&mut text.tokens, cell.into())?;
        }
    }
    Ok(buffer)
}

/// Returns the `column_count` codes of an aligned row, which it stores in the empty `buffer`.
/// Fails if a column that is not a cell has a visible symbol.
fn parse_aligned_cells<'a>(
    line: Line<'_>,
    indent: usize,
    pitch: usize,
    column_count: usize,
    builder: &mut GridBuilder<'_>,
    buffer: &'a mut Vec<u8>,
) -> Result<&'a [u8]> {
    if column_count == 0 {
        return Err(line
            .location()
            .to_error("expected at least 1 cell, found an empty row; add cells to it"));
    }
    encode_symbols(line, line.text.trim_end(), builder, buffer)?;
    let end_column = indent + pitch * (column_count - 1) + 1;
    let gap_columns = (indent + 1..buffer.len()).step_by(2).take_while(|_| pitch == 2);
    let mut non_cell_columns =
        (0..indent.min(buffer.len())).chain(gap_columns).chain(end_column..buffer.len());
    if let Some(column) = non_cell_columns.find(|&column| !matches!(buffer[column], b' ' | b'\t')) {
        let symbol = split_symbols(line.text).nth(column).unwrap_or(line.text);
        return Err(line.locate_slice(symbol).to_error(format!(
            "{} is outside the columns of the maze; correct the row, or specify the size",
            quote_text(symbol)
        )));
    }
    buffer.resize(end_column, b' ');
    if pitch == 2 {
        (0..column_count).for_each(|column| buffer[indent + column] = buffer[indent + 2 * column]);
    }
    Ok(&buffer[indent..indent + column_count])
}

/// Whether every byte of `row` is a visible ASCII character.
#[inline]
pub fn is_graphic(row: &[u8]) -> bool {
    // Unlike `all`, a fold does not short-circuit, so it is vectorized.
    row.iter().fold(true, |is_valid, byte| is_valid & byte.is_ascii_graphic())
}

/// Returns the number of bytes of `text` that can be ASCII cells of a regular row with `spacing`.
#[inline]
fn count_cell_bytes(text: &[u8], spacing: Spacing) -> usize {
    // In an aligned row a space is a cell, so a slash may begin a comment.
    let (min_byte, excluded_byte) =
        if spacing == Spacing::Packed { (b'!', b',') } else { (b' ', b'/') };
    let is_cell = |&byte: &u8| {
        u8::from((min_byte <= byte) & (byte <= b'~') & (byte != excluded_byte) & (byte != b';'))
    };
    // A `u8` sum is vectorized, and cannot overflow in one chunk.
    text.chunks(128).map(|chunk| usize::from(chunk.iter().map(is_cell).sum::<u8>())).sum()
}

/// Iterates over the symbols of `text` as slices, skipping variation selectors.
pub fn split_symbols(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.matches(|symbol| symbol != VARIATION_SELECTOR)
}

/// Returns the number of characters in `text`, excluding variation selectors.
#[inline]
pub fn count_symbols(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.chars().count() - text.matches(VARIATION_SELECTOR).count()
}

/// Stores the code of each symbol of `text`, a slice of `line`, in the empty vector `codes`.
fn encode_symbols(
    line: Line<'_>,
    text: &str,
    builder: &mut GridBuilder<'_>,
    codes: &mut Vec<u8>,
) -> Result<()> {
    if text.is_ascii() {
        codes.extend(text.bytes());
        return Ok(());
    }
    let wide_symbol = WideSymbol::find_first(text, builder);
    if wide_symbol.is_some_and(|symbol| symbol.try_encode_row(text.as_bytes(), codes)) {
        return Ok(());
    }
    // Text copied from a web page has no-break spaces instead of spaces.
    let mut encode_symbol = |symbol: char| {
        let is_unicode_space = symbol.is_whitespace() && !symbol.is_ascii();
        builder.encode_symbol(if is_unicode_space { ' ' } else { symbol })
    };
    for (offset, symbol) in text.char_indices().filter(|&(_, symbol)| symbol != VARIATION_SELECTOR)
    {
        let code = encode_symbol(symbol);
        codes.push(code.map_err(|error| error.with_location(line.locate_slice(&text[offset..])))?);
    }
    Ok(())
}

/// Fails if `cell` is empty, or if the `separator` after it implies an empty cell. Both are slices
/// of `line`.
#[inline]
fn reject_empty_cell(line: Line<'_>, cell: &str, separator: &str) -> Result<()> {
    let delimiter_count =
        separator.matches([',', ';']).count().max(separator.matches('\t').count());
    if cell.is_empty() || cell == "\"\"" || delimiter_count > 1 {
        let message = "empty cell; insert a floor symbol such as 0 or .";
        return Err(line.locate_slice(separator).to_error(message));
    }
    Ok(())
}

/// Returns the only symbol of `cell`, which `separator` follows. Both are slices of `line`.
fn parse_cell_symbol(line: Line<'_>, cell: &str, separator: &str) -> Result<char> {
    reject_empty_cell(line, cell, separator)?;
    parse_single_symbol(cell).ok_or_else(|| {
        line.locate_slice(cell).to_error(format!(
            "expected one symbol per cell, found {}; use the same spacing in all rows",
            quote_text(cell)
        ))
    })
}

/// Appends the cells of a regular separated `row`, quoted or not, to `codes`. Returns false if the
/// row is not regular, and then the appended bytes must be discarded.
fn try_gather_cells(row: &[u8], codes: &mut Vec<u8>) -> bool {
    match *row {
        // `"a","b"`
        [quote @ (b'"' | b'\''), _, closing, b',' | b';', opening, .., last_byte]
            if [closing, opening, last_byte] == [quote; 3] && row.len() % 4 == 3 =>
        {
            try_gather_strided::<4>(&row[1..row.len() - 1], codes)
        }
        // `"a", "b"`
        [quote @ (b'"' | b'\''), _, closing, b',', b' ', opening, .., last_byte]
            if [closing, opening, last_byte] == [quote; 3] && row.len() % 5 == 3 =>
        {
            try_gather_strided::<5>(&row[1..row.len() - 1], codes)
        }
        [_, b',' | b';' | b' ', b' ', ..] => try_gather_strided::<3>(row, codes),
        [_, b',' | b';' | b' ' | b'\t', ..] => try_gather_strided::<2>(row, codes),
        _ => false,
    }
}

/// Appends every `STRIDE`-th byte of `row` to `codes`. Returns true if each of those is a valid
/// cell and all the separators between them are equal.
fn try_gather_strided<const STRIDE: usize>(row: &[u8], codes: &mut Vec<u8>) -> bool {
    let (chunks, remainder) = row.as_chunks::<STRIDE>();
    let Some(separator) = row.get(1..STRIDE) else { return false };
    let start_index = codes.len();
    codes.extend(chunks.iter().map(|chunk| chunk[0]));
    codes.extend(remainder.first());
    let new_codes = &codes[start_index..];
    let has_equal_separators =
        chunks.iter().fold(true, |is_valid, chunk| is_valid & (chunk[1..] == *separator));
    let is_cell = |byte: u8| byte.is_ascii_graphic() & (byte != b',') & (byte != b';');
    has_equal_separators
        && remainder.len() < 2
        && new_codes.iter().fold(true, |is_valid, &byte| is_valid & is_cell(byte))
}

/// Iterates over the cells of a separated `row` as `(cell, following separator)`. A quoted symbol
/// is returned without its quotes.
pub fn split_cells(mut row: &str) -> impl Iterator<Item = (&str, &str)> {
    iter::from_fn(move || {
        if row.is_empty() {
            return None;
        }
        let (cell, remainder) = split_quoted_symbol(row)
            .unwrap_or_else(|| row.split_at(row.find(is_separator).unwrap_or(row.len())));
        row = remainder.trim_start_matches(is_separator);
        Some((cell, &remainder[..remainder.len() - row.len()]))
    })
}

/// If `text` starts with one symbol in quotes, returns it and the text after the closing quote.
#[inline]
fn split_quoted_symbol(text: &str) -> Option<(&str, &str)> {
    let content = text.strip_prefix(QUOTES)?;
    let (quote_offset, _) =
        content.char_indices().take(3).find(|&(_, symbol)| text.starts_with(symbol))?;
    let cell = &content[..quote_offset];
    parse_single_symbol(cell).map(|_| (cell, &content[quote_offset + 1..]))
}

/// Whether every token of `row` is a single symbol.
pub fn is_spaced(row: &str) -> bool {
    split_cells(row).all(|(cell, _)| parse_single_symbol(cell).is_some())
}

/// Returns the number of cells in `row`, as a separated row if possible and otherwise as a packed
/// one.
pub fn count_cells(row: &str) -> usize {
    let row = trim_blanks(row);
    if is_spaced(row) { split_cells(row).count() } else { count_symbols(row) }
}

/// Returns `line` without a `//` comment that follows its cells.
#[inline]
pub fn strip_row_comment<'a>(line: Line<'a>, symbol_options: &SymbolOptions) -> Line<'a> {
    let is_comment = |&(row, comment): &(&str, &str)| {
        let has_adjacent_blank = row.ends_with(is_blank) || comment.starts_with(is_blank);
        // Under `--wall` any other symbol may be floor, including slashes with no adjacent blank.
        let is_slash_cell = symbol_options.has_symbol('/')
            || symbol_options.walls().is_some() && !has_adjacent_blank;
        !is_slash_cell && !trim_blanks(row).is_empty()
    };
    // A search for one byte is much faster than a substring search.
    let row_and_comment = line.text.contains('/').then(|| line.text.split_once("//")).flatten();
    let row = row_and_comment.filter(is_comment).map_or(line.text, |(row, _)| row.trim_end());
    Line { text: row, ..line }
}
