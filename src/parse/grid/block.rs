//! A buffer for the leading rows of a maze, with the measurements that format detection needs:
//! which symbols occur, how the rows are indented, and whether walls enclose them.

use std::mem;
use std::ops::Range;

use crate::allocation::try_push;
use crate::error::{Error, Result, SourceLocation};
use crate::io::lines::{Line, is_blank_line};
use crate::io::scanner::is_blank;
use crate::parse::grid::array::Quoting;
use crate::parse::grid::rows::{count_symbols, split_symbols};
use crate::puzzles::maze::symbol_options::BOX_DRAWING_SYMBOLS;
use crate::puzzles::maze::symbols::{CellKind, SymbolTable};

/// The maximum number of distinct non-ASCII symbols that a block records.
const MAX_NON_ASCII_SYMBOL_COUNT: usize = 32;
/// A grid may have this many cells, plus `MAX_CELLS_PER_BYTE` for each byte of its text.
const BASE_CELL_LIMIT: usize = 1 << 24;
const MAX_CELLS_PER_BYTE: usize = 64;

/// The grid size that the input declares.
#[derive(Clone, Copy)]
pub struct DeclaredSize {
    /// The number of rows, or 0 if the template omits it.
    pub row_count: usize,
    /// The number of columns, or 0 if the template omits it.
    pub column_count: usize,
    /// The location of the declaration.
    pub location: SourceLocation,
}

/// The header that precedes the first row of a maze.
#[derive(Clone, Copy)]
pub enum MazeHeader {
    /// A declared size.
    DeclaredSize(DeclaredSize),
    /// No size, but the keyword `maze`, a title or an option identifies the rows as a maze.
    Named,
    /// No header.
    Absent,
}

/// The buffered rows of a maze: all of them, or a prefix.
pub struct Block {
    /// The header above the first row.
    pub header: MazeHeader,
    /// Whether the rows come from an array literal.
    pub is_array: bool,
    /// Whether each row has its own brackets in that array.
    pub is_nested: bool,
    /// Whether the rows are string literals.
    pub quoting: Quoting,
    /// Whether the block contains every row of the maze.
    pub is_complete: bool,
    /// The number of blank lines above the first row, which may be rows of floor.
    pub leading_blank_line_count: usize,
    /// The concatenated rows.
    text: String,
    row_spans: Vec<RowSpan>,
    /// For each byte value, whether it occurs in a non-blank row.
    has_byte: [bool; 256],
    /// The first `MAX_NON_ASCII_SYMBOL_COUNT` distinct non-ASCII symbols.
    non_ascii_symbols: Vec<char>,
}

/// The position of one row in [`Block::text`] and in the input.
struct RowSpan {
    byte_range: Range<usize>,
    line_number: u64,
    start_column: usize,
}

/// The horizontal extent of a row, in symbols from the start of its text.
#[derive(Clone, Copy)]
pub struct RowExtent {
    /// The column of the first non-blank symbol.
    pub indent: usize,
    /// The column after the last non-blank symbol.
    pub end: usize,
    /// The column after the trailing spaces.
    pub padded_end: usize,
}

/// Fails if `cell_count` exceeds `MAX_CELLS_PER_BYTE * byte_count + BASE_CELL_LIMIT`. Short rows
/// are padded, so memory use would otherwise not be proportional to the input size.
pub fn check_padding_limit(cell_count: usize, byte_count: usize) -> Result<()> {
    if cell_count > byte_count.saturating_mul(MAX_CELLS_PER_BYTE).saturating_add(BASE_CELL_LIMIT) {
        return Err(Error::new_input(format!(
            "padding the rows to {cell_count} cells exceeds the limit of {MAX_CELLS_PER_BYTE} \
             cells per input byte; make all rows the same length"
        )));
    }
    Ok(())
}

impl RowExtent {
    /// Measures the row `text`.
    pub fn from_text(text: &str) -> Self {
        let indent = count_symbols(&text[..text.len() - text.trim_start_matches(is_blank).len()]);
        let padded_end = count_symbols(
            text.trim_end_matches(|symbol| is_blank(symbol) && !matches!(symbol, ' ' | '\u{a0}')),
        );
        Self { indent, end: count_symbols(text.trim_end_matches(is_blank)), padded_end }
    }

    fn shift_right(self, shift: usize) -> Self {
        Self {
            indent: self.indent + shift,
            end: self.end + shift,
            padded_end: self.padded_end + shift,
        }
    }
}

impl Block {
    /// Creates a block with no rows.
    pub fn new(header: MazeHeader) -> Self {
        Self {
            header,
            is_array: false,
            is_nested: false,
            quoting: Quoting::Bare,
            is_complete: true,
            leading_blank_line_count: 0,
            text: String::new(),
            row_spans: Vec::new(),
            has_byte: [false; 256],
            non_ascii_symbols: Vec::new(),
        }
    }

    /// Appends a copy of `row`. Fails if the allocation does.
    pub fn push(&mut self, row: Line<'_>) -> Result<()> {
        self.text.try_reserve(row.text.len())?;
        let byte_range = self.text.len()..self.text.len() + row.text.len();
        let span = RowSpan { byte_range, line_number: row.number, start_column: row.column };
        try_push(&mut self.row_spans, span)?;
        self.text.push_str(row.text);
        if is_blank_line(row.text) {
            return Ok(());
        }
        row.text.bytes().for_each(|byte| self.has_byte[usize::from(byte)] = true);
        if !row.text.is_ascii() {
            let symbols = &mut self.non_ascii_symbols;
            for symbol in row.text.chars().filter(|symbol| !symbol.is_ascii()) {
                if symbols.len() < MAX_NON_ASCII_SYMBOL_COUNT && !symbols.contains(&symbol) {
                    symbols.push(symbol);
                }
            }
        }
        Ok(())
    }

    /// Iterates over the rows, including blank ones.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + ExactSizeIterator + Clone {
        self.row_spans.iter().map(move |span| Line {
            text: &self.text[span.byte_range.clone()],
            number: span.line_number,
            column: span.start_column,
        })
    }

    /// Iterates over the non-blank rows.
    pub fn non_blank_rows(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
        self.rows().filter(|row| !is_blank_line(row.text))
    }

    /// The rows, concatenated without separators.
    pub fn concatenated_text(&self) -> &str {
        &self.text
    }

    /// The size that the header declares, if any.
    pub fn declared_size(&self) -> Option<DeclaredSize> {
        if let MazeHeader::DeclaredSize(size) = self.header { Some(size) } else { None }
    }

    /// Whether every byte of `bytes` occurs in some non-blank row.
    #[inline]
    pub fn contains_bytes(&self, bytes: impl AsRef<[u8]>) -> bool {
        bytes.as_ref().iter().all(|&byte| self.has_byte[usize::from(byte)])
    }

    /// Whether some recorded symbol satisfies `predicate`.
    pub fn has_symbol_matching(&self, predicate: impl Fn(char) -> bool) -> bool {
        let ascii_symbols =
            (0..128_u8).filter(|&byte| self.has_byte[usize::from(byte)]).map(char::from);
        ascii_symbols.chain(self.non_ascii_symbols.iter().copied()).any(predicate)
    }

    /// Whether some row contains an ASCII digit.
    pub fn has_digits(&self) -> bool {
        self.has_byte[usize::from(b'0')..=usize::from(b'9')].contains(&true)
    }

    /// Whether some row contains `-`, `_` or a box-drawing symbol, as every thin-wall drawing does.
    pub fn has_strokes(&self) -> bool {
        self.contains_bytes("-")
            || self.contains_bytes("_")
            || self.non_ascii_symbols.iter().any(|&symbol| BOX_DRAWING_SYMBOLS.contains(symbol))
    }

    /// Whether the block is a Pac-Man layout, in which `.` is the goal pellet and not floor. That
    /// requires `%` walls, no exit marker, and either a single `.` or spaces as floor.
    pub fn has_pellet(&self, symbol_table: &SymbolTable) -> bool {
        let has_inner_space = |row: Line<'_>| row.text.trim().contains(' ');
        let is_packed = |row: Line<'_>| {
            row.text.split_whitespace().any(|token| count_symbols(token) > 1)
                && !row.text.contains(',')
        };
        let has_default_kinds = || {
            let is_wall = |symbol| symbol_table.get_kind(symbol) == Some(CellKind::Wall);
            is_wall('%') && is_wall('#') && symbol_table.is_primary_floor('.')
        };
        let has_exit = || {
            self.has_symbol_matching(|symbol| symbol_table.get_kind(symbol) == Some(CellKind::Exit))
        };
        if !self.contains_bytes("%") || !has_default_kinds() || has_exit() {
            return false;
        }
        let has_single_dot = self.is_complete && self.text.matches('.').take(2).count() == 1;
        has_single_dot || self.rows().any(has_inner_space) && self.rows().any(is_packed)
    }

    /// Whether the block contains a floor symbol other than a space.
    pub fn has_visible_floor(&self, symbol_table: &SymbolTable) -> bool {
        self.has_symbol_matching(|symbol| {
            symbol_table.is_visible_floor(symbol)
                && !(symbol == '.' && self.has_pellet(symbol_table))
        })
    }

    /// Returns the smallest column range that contains every non-blank symbol, with the first row
    /// shifted right by `first_row_shift` columns.
    pub fn compute_column_bounds(&self, first_row_shift: usize) -> Range<usize> {
        self.iter_row_extents(first_row_shift)
            .map(|(_, extent)| extent.indent..extent.end)
            .reduce(|bounds, columns| bounds.start.min(columns.start)..bounds.end.max(columns.end))
            .unwrap_or(0..0)
    }

    /// Iterates over the non-blank rows and their extents, with the first one shifted right by
    /// `first_row_shift` columns.
    pub fn iter_row_extents(
        &self,
        mut first_row_shift: usize,
    ) -> impl Iterator<Item = (Line<'_>, RowExtent)> {
        self.non_blank_rows().map(move |row| {
            (row, RowExtent::from_text(row.text).shift_right(mem::take(&mut first_row_shift)))
        })
    }

    /// Returns the indent that was stripped from the first row, as happens in copying text, or 0.
    /// It is the common indent of the other rows, if the first is shorter by exactly that amount.
    pub fn detect_stripped_indent(&self) -> usize {
        let mut extents = self.iter_row_extents(0).map(|(_, extent)| extent);
        let Some(first_extent @ RowExtent { indent: 0, .. }) = extents.next() else { return 0 };
        let (mut min_indent, mut max_end, mut has_equal_lengths) = (usize::MAX, 0, true);
        for extent in extents {
            min_indent = min_indent.min(extent.indent);
            max_end = max_end.max(extent.end);
            has_equal_lengths &= extent.padded_end == first_extent.padded_end;
        }
        // Rows of equal padded length are intentional, unless they are indented with tabs.
        let is_intentional = has_equal_lengths && !self.contains_bytes("\t");
        let is_first_row_short = max_end > 0 && first_extent.end + min_indent == max_end;
        if is_first_row_short && !is_intentional { min_indent } else { 0 }
    }

    /// Whether the bounding box of the symbols is at least 3 x 3 cells, and at least 3/4 of its
    /// border cells are walls or markers. Cells are `pitch` columns apart, and the first row is
    /// shifted right by `first_row_shift` columns.
    pub fn has_wall_border(
        &self,
        symbol_table: &SymbolTable,
        first_row_shift: usize,
        pitch: usize,
    ) -> bool {
        let bounds = self.compute_column_bounds(first_row_shift);
        let is_non_blank = |row: Line<'_>| !is_blank_line(row.text);
        let top_index = self.rows().position(is_non_blank).unwrap_or(0);
        let bottom_index = self.rows().rposition(is_non_blank);
        let row_count = bottom_index.map_or(0, |bottom_index| bottom_index + 1 - top_index);
        let column_count = bounds.len().div_ceil(pitch);
        if row_count < 3 || column_count < 3 {
            return false;
        }

        let last_row_index = self.non_blank_rows().count().saturating_sub(1);
        let is_floor = |symbol| is_blank(symbol) || symbol_table.is_visible_floor(symbol);
        let is_border_symbol = |symbol: &str| !symbol.starts_with(is_floor);
        let count_frame_cells = |(row_index, (row, extent)): (usize, (Line<'_>, RowExtent))| {
            let symbols = || split_symbols(row.text.trim_matches(is_blank));
            if row_index == 0 || row_index == last_row_index && self.is_complete {
                return symbols().filter(|symbol| is_border_symbol(symbol)).count();
            }
            let has_left_side =
                extent.indent == bounds.start && symbols().next().is_some_and(is_border_symbol);
            let has_right_side =
                extent.end == bounds.end && symbols().next_back().is_some_and(is_border_symbol);
            usize::from(has_left_side) + usize::from(has_right_side)
        };
        let frame_cell_count: usize =
            self.iter_row_extents(first_row_shift).enumerate().map(count_frame_cells).sum();
        // The bottom side is unknown if the block is only a prefix of the maze.
        let horizontal_side_count = if self.is_complete { 2 } else { 1 };
        let border_cell_count = 2 * row_count + horizontal_side_count * (column_count - 2);
        4 * frame_cell_count >= 3 * border_cell_count
    }
}
