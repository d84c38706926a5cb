//! Measures a grid whose input template does not specify both dimensions.
//!
//! The rows are counted by lookahead, so that the caller can then parse them with a known size.

use crate::error::{Error, Result};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line, trim_blanks};
use crate::io::scanner::Scanner;
use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::grid::extent::{GridLine, LineRole, RowRules, peek_grid_line};
use crate::parse::grid::rows::{count_symbols, create_row_length_error, strip_row_comment};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::fields::{GridSyntax, get_fixed_side};
use crate::template::input::{InputTemplate, InputToken, get_leading_literal};

/// Distinguishes the rows of a grid from the template fields after it, and accumulates its size.
struct GridSizeScanner<'a> {
    config: &'a MazeConfig,
    syntax: GridSyntax,
    /// The row count that the input declares, or 0.
    declared_row_count: usize,
    /// The literal text that follows the grid in the template. May be empty.
    closing_literal: &'a str,
    /// Whether the template ends with the grid, so that no later line can be a field.
    is_last_token: bool,
    row_count: usize,
    /// The maximum cell count of the rows so far.
    column_count: usize,
    /// The cell count of the line that was classified last.
    line_cell_count: usize,
    /// False while the floor may be spaces, in which case rows may be trimmed to any width.
    has_visible_floor: bool,
    first_row_has_digits: bool,
}

/// Returns the row count and the column count of the next grid in `input`, and moves the cursor to
/// its first row. A dimension of 0 in `declared_size` is unknown.
pub fn measure_grid(
    config: &MazeConfig,
    template: &InputTemplate,
    declared_size: [usize; 2],
    input: &mut Scanner<'_>,
) -> Result<[usize; 2]> {
    skip_blank_line_remainder(input)?;
    let first_row_offset = input.peek_past_lines(CURRENT_LINE, is_blank_line)?;
    input.advance_to_line(first_row_offset);

    let [declared_row_count, declared_column_count] = declared_size;
    let is_significant = |token: &&InputToken| !matches!(token, InputToken::Whitespace(_));
    let trailing_tokens: Vec<_> = template.tail().iter().filter(is_significant).cloned().collect();
    let fixed_side = get_fixed_side(template);
    let syntax = config.get_grid_syntax(template);
    let mut size_scanner = GridSizeScanner {
        config,
        syntax,
        declared_row_count,
        closing_literal: get_leading_literal(&trailing_tokens),
        is_last_token: trailing_tokens.is_empty(),
        row_count: 0,
        column_count: 0,
        line_cell_count: 0,
        has_visible_floor: !matches!(syntax, GridSyntax::Lines(_)),
        first_row_has_digits: false,
    };

    let mut offset = CURRENT_LINE;
    while let GridLine::Row(line, next_offset) = peek_grid_line(input, offset, &mut size_scanner)? {
        let GridSizeScanner { row_count, column_count, line_cell_count, .. } = size_scanner;
        if syntax == GridSyntax::Spaced && line.text.contains(",,") {
            // An empty cell invalidates the count. Include this row, so the row parser reports it.
            return Ok([row_count + 1, column_count.max(line_cell_count)]);
        }
        let is_ragged = row_count > 0 && line_cell_count != column_count;
        if is_ragged && size_scanner.has_visible_floor && fixed_side.is_none() {
            return Err(create_row_length_error(line, line_cell_count, column_count));
        }
        size_scanner.row_count += 1;
        size_scanner.column_count = column_count.max(line_cell_count);
        offset = next_offset;
    }

    let GridSizeScanner { row_count, column_count, .. } = size_scanner;
    match fixed_side {
        // The template's bounds allow only one size. The row parser reports any mismatch with it.
        Some(side) if row_count != column_count || row_count < 2 => Ok([side; 2]),
        _ if row_count == 0 => Err(create_truncated_grid_error(input)),
        _ => Ok([
            row_count.max(declared_row_count),
            if declared_column_count > 0 { declared_column_count } else { column_count },
        ]),
    }
}

impl RowRules for GridSizeScanner<'_> {
    fn strip_comment<'a>(&self, line: Line<'a>) -> Line<'a> {
        strip_row_comment(line, &self.config.symbol_options)
    }

    fn classify_non_blank_line(&mut self, line: Line<'_>) -> Result<LineRole> {
        let text = trim_blanks(line.text);
        let has_all_rows = self.declared_row_count > 0 && self.row_count == self.declared_row_count;
        let is_closing = !self.closing_literal.is_empty() && text.starts_with(self.closing_literal);
        if has_all_rows || is_closing {
            return Ok(LineRole::Terminator);
        }
        self.record_symbols(line.text);
        self.line_cell_count = self.count_cells(line.text);
        Ok(LineRole::from_is_row(self.is_row(text, self.line_cell_count)))
    }
}

impl GridSizeScanner<'_> {
    /// Updates `has_visible_floor` and `first_row_has_digits` from the symbols of `text`.
    fn record_symbols(&mut self, text: &str) {
        let symbol_table = &self.config.symbol_table;
        self.has_visible_floor =
            self.has_visible_floor || text.contains(|symbol| symbol_table.is_visible_floor(symbol));
        self.first_row_has_digits |=
            self.row_count == 0 && text.contains(|symbol: char| symbol.is_ascii_digit());
    }

    fn count_cells(&self, text: &str) -> usize {
        match self.syntax {
            GridSyntax::Lines(stride) if !self.has_visible_floor => {
                count_symbols(text).div_ceil(stride)
            }
            GridSyntax::Spaced => split_tokens(text).count(),
            _ => count_symbols(trim_blanks(text)),
        }
    }

    /// Returns whether `text`, which has `cell_count` cells, is a row, possibly a malformed one.
    fn is_row(&self, text: &str, cell_count: usize) -> bool {
        // `1 1` below `#..` is a line of fields, and so is `0 0 1 1` below `0010100`.
        let is_numeric = !self.first_row_has_digits
            && split_tokens(text).all(|token| parse_number(token).is_some());
        let has_separators =
            self.has_visible_floor && cell_count == count_symbols(text) && text.contains(' ');
        let has_row_syntax =
            !is_numeric && !has_separators && self.config.symbol_table.accepts_text(text);
        if self.row_count == 0 {
            true
        } else if cell_count == self.column_count {
            has_row_syntax || self.is_last_token
        } else {
            has_row_syntax && (self.is_last_token || !self.has_visible_floor)
        }
    }
}

/// Moves the cursor to the next line if it is inside a line whose remainder is blank.
pub fn skip_blank_line_remainder(input: &mut Scanner<'_>) -> Result<()> {
    if !input.is_at_line_start()
        && let Some((remainder, next_offset)) = input.peek_line(CURRENT_LINE)?
        && is_blank_line(remainder.text)
    {
        input.advance_to_line(next_offset);
    }
    Ok(())
}

/// Creates the error for an input that ends before the last row of a grid.
pub fn create_truncated_grid_error(input: &Scanner<'_>) -> Error {
    input.create_error_at_cursor(
        "expected a maze row, found the end of the input; add rows, or correct the size".into(),
    )
}
