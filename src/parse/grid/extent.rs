//! Defines where a grid of cells ends.
//!
//! A grid ends at the end of the input, at a blank line, or at a line that is not a row. Each
//! caller implements [`RowRules`] to refine the last two conditions with what it knows about the
//! input, such as the template fields after the grid or the cases that may follow it.
//! Thin-wall drawings are delimited by their lattice instead, in [`super::drawing_extent`].

use crate::error::Result;
use crate::io::lines::{Line, Lookahead, is_blank_line};
use crate::io::scanner::Scanner;

/// The role of a line relative to the grid above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineRole {
    /// A row of the grid, possibly a malformed one.
    Row,
    /// A comment between two rows.
    Comment,
    /// The first line after the grid.
    Terminator,
}

impl LineRole {
    /// Returns `Row` if `is_row`, and otherwise `Terminator`.
    pub fn from_is_row(is_row: bool) -> Self {
        if is_row { Self::Row } else { Self::Terminator }
    }
}

/// The result of [`peek_grid_line`]. Each `Lookahead` is the offset of the following line.
pub enum GridLine<'a> {
    /// A row, without its trailing comment.
    Row(Line<'a>, Lookahead),
    /// A comment between two rows.
    Comment(Lookahead),
    /// The grid has no more lines.
    End,
}

/// The caller-specific rules for the lines of a grid. By default, every non-blank line is a row.
pub trait RowRules {
    /// Returns `line` without its trailing comment.
    fn strip_comment<'a>(&self, line: Line<'a>) -> Line<'a> {
        line
    }

    /// Returns whether the blank line `text` belongs to the grid instead of terminating it.
    fn accepts_blank_line(&mut self, _text: &str) -> bool {
        false
    }

    /// Returns the role of `line`, which is not blank.
    fn classify_non_blank_line(&mut self, _line: Line<'_>) -> Result<LineRole> {
        Ok(LineRole::Row)
    }
}

/// The rules for input whose syntax is unknown.
struct DefaultRules;

impl RowRules for DefaultRules {}

/// Classifies the line at `offset` from the cursor of `input`. Does not move the cursor.
#[inline]
pub fn peek_grid_line<'a>(
    input: &'a mut Scanner<'_>,
    offset: Lookahead,
    rules: &mut impl RowRules,
) -> Result<GridLine<'a>> {
    let Some((line, next_offset)) = input.peek_line(offset)? else { return Ok(GridLine::End) };
    let line = rules.strip_comment(line);
    Ok(match classify_line(line, rules)? {
        LineRole::Row => GridLine::Row(line, next_offset),
        LineRole::Comment => GridLine::Comment(next_offset),
        LineRole::Terminator => GridLine::End,
    })
}

/// Returns whether the line `text` terminates a grid under the default [`RowRules`].
pub fn is_default_terminator(text: &str) -> bool {
    let line = Line { text, number: 0, column: 0 };
    matches!(classify_line(line, &mut DefaultRules), Ok(LineRole::Terminator))
}

#[inline]
fn classify_line(line: Line<'_>, rules: &mut impl RowRules) -> Result<LineRole> {
    if is_blank_line(line.text) {
        Ok(LineRole::from_is_row(rules.accepts_blank_line(line.text)))
    } else {
        rules.classify_non_blank_line(line)
    }
}
