//! Finds the lines of one maze in an input that has no input template.
//!
//! The caller must inspect some rows to detect the cell layout (packed, separated or aligned)
//! before it can parse any, but a maze can be too large to copy. So [`GridSegmenter`] works in two
//! phases:
//!
//! 1. [`GridSegmenter::buffer_rows`] copies the first rows into a [`Block`], a row buffer that also
//!    records which symbols occur. It copies the whole maze if that is small, is interactive input,
//!    or may be a thin-wall drawing (rooms enclosed by strokes, as in `+-+-+`).
//! 2. [`GridSegmenter::stream_remaining_rows`] passes any further rows to a callback.
//!    [`GridSegmenter::stream_regular_rows`] is an optional fast path to call before it.
//!
//! Both phases use the same rules, in [`LineClassifier`], to find the end of the maze:
//!
//! - An array literal, such as `[[0, 1], [0, 0]]`, ends at its closing bracket.
//! - A maze with a size line (`ROWS COLS`) continues across blank lines and comments until it has
//!   `ROWS` rows. After that, a line that resembles a row is still included, so that the caller
//!   reports a size mismatch instead of parsing that line as another case.
//! - A maze with no size line ends at a blank line, a comment or prose. A line of spaces can be a
//!   row if spaces are the floor. A jug case or a line of zeros ends a maze that has no digits.
//! - A keyword, such as `tigers`, ends any maze except inside an array.
//!
//! The segmenter does not validate cells or row lengths. The caller does that when it parses them.

use crate::error::{Result, SourceLocation, quote_text};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line, trim_blanks};
use crate::io::scanner::{Scanner, is_separator};
use crate::io::tokens::split_tokens;
use crate::parse::auto::line_kind::{JUG_TOKEN_COUNT, LineKind};
use crate::parse::auto::prose::{is_comment, is_prose, reject_labeled_row, strip_comment};
use crate::parse::grid::array::{
    ArrayParser, BRACKETS, Quoting, RowSink, split_leading_string, strip_array_comment,
};
use crate::parse::grid::block::{Block, DeclaredSize, MazeHeader};
use crate::parse::grid::builder::{CellError, GridBuilder};
use crate::parse::grid::extent::{GridLine, LineRole, RowRules, peek_grid_line};
use crate::parse::grid::rows::{RowParser, count_symbols, strip_row_comment};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::puzzles::maze::symbols::CellKind;

/// Buffering stops above this many bytes, which exceeds the size of any manually typed maze.
const MAX_BUFFERED_BYTES: usize = 1 << 20;
/// The byte limit for a maze in which spaces are not cells: later rows cannot change its layout.
const MAX_BUFFERED_BYTES_WITH_VISIBLE_FLOOR: usize = 64 << 10;
/// The byte limits apply only after this many rows.
const MIN_BUFFERED_ROW_COUNT: usize = 4;
/// Buffering stops at this many rows, regardless of their length.
const MAX_BUFFERED_ROW_COUNT: usize = 1 << 16;
/// To classify a line of more bytes than this, only its length and a prefix are examined at first.
const LONG_LINE_BYTES: usize = 200;
/// The length of that prefix.
const SAMPLE_BYTES: usize = 32;
/// Below this row count, `may_have_space_cells` rescans the block after every row.
const EAGER_RESCAN_ROW_COUNT: usize = 64;

/// Consumes the lines of one maze. Every method that takes a `block` requires the one that
/// [`Self::buffer_rows`] returned.
pub struct GridSegmenter<'a> {
    config: &'a MazeConfig,
    /// `Some` if the maze is an array literal or a list of quoted rows.
    array_parser: Option<ArrayParser>,
    /// The size line, unless it counts the rooms of a drawing and so does not bound the line count.
    declared_size: Option<DeclaredSize>,
    non_blank_row_count: usize,
    /// The number of blank lines consumed after the first non-blank row.
    blank_line_count: usize,
    /// The maximum width of the consumed lines, in symbols.
    max_line_width: usize,
    previous_line: String,
    /// The cached result of `may_have_space_cells`. Once false, it stays false.
    spaces_may_be_cells: bool,
    /// The buffered row count at which `spaces_may_be_cells` is next recomputed.
    next_rescan_row_count: usize,
}

impl<'a> GridSegmenter<'a> {
    /// Consumes the first rows of the maze at the cursor, and returns them in a block, with the
    /// segmenter that streams the remainder. `header` is the size line or keyword above the maze.
    /// `block.is_complete` is false if buffering stopped at a limit instead of at the end of the
    /// maze.
    pub fn buffer_rows(
        header: MazeHeader,
        config: &'a MazeConfig,
        input: &mut Scanner<'_>,
    ) -> Result<(Self, Block)> {
        let mut block = Block::new(header);
        let mut segmenter = Self {
            config,
            array_parser: None,
            declared_size: block.declared_size(),
            non_blank_row_count: 0,
            blank_line_count: 0,
            max_line_width: 0,
            previous_line: String::new(),
            spaces_may_be_cells: true,
            next_rescan_row_count: 1,
        };
        loop {
            match segmenter.peek_next_line(&block, input)? {
                GridLine::Row(line, next_offset) => {
                    segmenter.buffer_line(line, &mut block)?;
                    input.advance_to_line(next_offset);
                }
                GridLine::Comment(next_offset) => input.advance_to_line(next_offset),
                GridLine::End => break,
            }
            if !input.is_interactive && segmenter.is_buffer_full(&block) {
                block.is_complete = false;
                break;
            }
        }
        block.is_array = segmenter.array_parser.is_some();
        block.is_nested = segmenter.array_parser.as_ref().is_some_and(|parser| parser.is_nested);
        Ok((segmenter, block))
    }

    /// Parses the rows after `block` directly into `grid`, while they have exactly the layout of
    /// `row_parser` and start with symbols that occur in `block`. Stops at the declared row count.
    /// This bypasses line classification, which would dominate the time for a narrow maze.
    pub fn stream_regular_rows(
        &mut self,
        block: &Block,
        row_parser: &mut RowParser,
        grid: &mut GridBuilder<'_>,
        input: &mut Scanner<'_>,
    ) -> Result<()> {
        let max_row_count = self.declared_size.map_or(usize::MAX, |size| size.row_count);
        let resembles_rows = |line: &[u8]| {
            !line.trim_ascii_start().is_empty()
                && block.contains_bytes(line[..line.len().min(SAMPLE_BYTES)].trim_ascii_end())
        };
        while self.non_blank_row_count < max_row_count
            && (!input.buffered_bytes().is_empty() || input.fill_buffer()?)
            && let Some((batch, remainder)) =
                row_parser.parse_regular_rows(input.buffered_bytes(), 1)
            && let line_length = input.buffered_bytes().len() - remainder.len()
            && resembles_rows(&input.buffered_bytes()[..line_length])
        {
            grid.push_rows(batch).map_err(|CellError { error, .. }| {
                error.with_location(SourceLocation::from_line(input.line_number))
            })?;
            input.advance_lines(1, line_length);
            self.non_blank_row_count += 1;
        }
        Ok(())
    }

    /// Consumes the remaining rows of the maze, if any, and calls `sink` for each. Fails if the
    /// input ends inside an array.
    pub fn stream_remaining_rows(
        &mut self,
        block: &Block,
        input: &mut Scanner<'_>,
        sink: &mut RowSink<'_>,
    ) -> Result<()> {
        if !block.is_complete {
            loop {
                match self.peek_next_line(block, input)? {
                    GridLine::Row(line, next_offset) => {
                        self.emit_rows(line, sink)?;
                        input.advance_to_line(next_offset);
                    }
                    GridLine::Comment(next_offset) => input.advance_to_line(next_offset),
                    GridLine::End => break,
                }
            }
        }
        if self.is_inside_array() {
            return Err(ArrayParser::create_unclosed_error(input.last_line_number()));
        }
        Ok(())
    }

    /// Classifies the line at the cursor, without consuming it.
    #[inline]
    fn peek_next_line<'input>(
        &mut self,
        block: &Block,
        input: &'input mut Scanner<'_>,
    ) -> Result<GridLine<'input>> {
        if self.is_complete(block, input) {
            return Ok(GridLine::End);
        }
        peek_grid_line(input, CURRENT_LINE, &mut LineClassifier { segmenter: self, block })
    }

    /// Returns whether the maze has ended, regardless of the next line of `input`.
    #[inline]
    fn is_complete(&mut self, block: &Block, input: &Scanner<'_>) -> bool {
        match (&self.array_parser, self.declared_size) {
            (Some(parser), _) if parser.is_complete || parser.is_open() => parser.is_complete,
            // Reading another line of interactive input would block and delay the answer.
            (_, Some(size)) if input.is_interactive => self.count_rows(block, 0) >= size.row_count,
            // Extra rows are read only to detect that the row and column counts are swapped.
            (_, Some(size)) => self.count_rows(block, 0) > size.row_count.max(size.column_count),
            (_, None) => false,
        }
    }

    /// Returns whether `block` has enough rows for layout detection. A possible drawing never has,
    /// because its room size can be detected only from all of its lines.
    fn is_buffer_full(&mut self, block: &Block) -> bool {
        let (row_count, byte_count) = (block.rows().len(), block.concatenated_text().len());
        // With an implicit floor, every symbol that is not a wall is floor, including a space.
        let exceeds_visible_floor_limit = byte_count > MAX_BUFFERED_BYTES_WITH_VISIBLE_FLOOR
            && !self.config.symbol_table.has_implicit_floor
            && !self.may_have_space_cells(block);
        let exceeds_byte_limit = (byte_count > MAX_BUFFERED_BYTES || exceeds_visible_floor_limit)
            && row_count >= MIN_BUFFERED_ROW_COUNT;
        let may_be_drawing = || self.config.symbol_options.walls().is_none() && block.has_strokes();
        (exceeds_byte_limit || row_count >= MAX_BUFFERED_ROW_COUNT) && !may_be_drawing()
    }

    /// Appends the rows on `line` to `block`. Blank lines above the first row are only counted.
    fn buffer_line(&mut self, line: Line<'_>, block: &mut Block) -> Result<()> {
        let is_first_row = self.non_blank_row_count == 0;
        if is_first_row && self.array_parser.is_none() && is_blank_line(line.text) {
            block.leading_blank_line_count += 1;
            return Ok(());
        }
        self.emit_rows(line, &mut |row, quoting| {
            if quoting == Quoting::Quoted {
                block.quoting = quoting;
            }
            block.push(row)
        })?;
        // In a drawing with quoted lines, a declared width that is less than that of the top wall
        // counts rooms, so the size is discarded. With `--wall`, the maze is never a drawing.
        if is_first_row && block.quoting == Quoting::Quoted && block.has_strokes() {
            let has_wall_option = self.config.symbol_options.walls().is_some();
            self.declared_size = self.declared_size.filter(|size| {
                has_wall_option || size.column_count >= block.compute_column_bounds(0).len()
            });
        }
        Ok(())
    }

    /// Calls `sink` for each row on `line`, and updates the row counts. A line of an array has any
    /// number of rows, and any other line is one row.
    #[inline]
    fn emit_rows(&mut self, line: Line<'_>, sink: &mut RowSink<'_>) -> Result<()> {
        let symbol_options = &self.config.symbol_options;
        if self.non_blank_row_count == 0 && self.array_parser.is_none() {
            self.array_parser =
                is_array_start(line.text, symbol_options).then(ArrayParser::default);
        }
        if let Some(parser) = &mut self.array_parser {
            let line = strip_array_comment(line, symbol_options);
            let remainder = parser.push_line(line, &mut |row, quoting| {
                self.non_blank_row_count += 1;
                sink(row, quoting)
            })?;
            return reject_text_after_array(remainder);
        }
        if is_blank_line(line.text) {
            self.blank_line_count += 1;
        } else {
            self.non_blank_row_count += 1;
        }
        // The byte length is an upper bound on the symbol count, and is cheaper to compute.
        if line.text.len() > self.max_line_width {
            self.max_line_width = self.max_line_width.max(count_symbols(line.text));
        }
        self.previous_line.clear();
        self.previous_line.push_str(line.text);
        sink(line, Quoting::Bare)
    }

    /// Returns whether a space may be a cell: an option defines it as a symbol, or `block` has
    /// neither cell separators (`,` or `;`) nor another floor symbol.
    fn may_have_space_cells(&mut self, block: &Block) -> bool {
        let row_count = block.rows().len();
        if self.spaces_may_be_cells && row_count >= self.next_rescan_row_count {
            let has_separators = block.has_symbol_matching(|symbol| matches!(symbol, ',' | ';'));
            self.spaces_may_be_cells = self.config.symbol_options.has_symbol(' ')
                || !has_separators && !block.has_visible_floor(&self.config.symbol_table);
            // Back off exponentially: a rescan after every row would take quadratic time.
            self.next_rescan_row_count =
                if row_count < EAGER_RESCAN_ROW_COUNT { row_count + 1 } else { 2 * row_count };
        }
        self.spaces_may_be_cells
    }

    /// Returns the number of rows consumed. If spaces may be cells, that includes the blank lines
    /// after the first row, and `leading_blank_count` blank lines before it.
    #[inline]
    fn count_rows(&mut self, block: &Block, leading_blank_count: usize) -> usize {
        let blank_count = self.blank_line_count + leading_blank_count;
        let has_blank_rows = blank_count > 0 && self.may_have_space_cells(block);
        self.non_blank_row_count + if has_blank_rows { blank_count } else { 0 }
    }

    /// Returns whether the maze has a size line and fewer rows than that declares.
    #[inline]
    fn is_missing_rows(&mut self, block: &Block) -> bool {
        self.declared_size.is_some_and(|size| {
            self.non_blank_row_count == 0
                || self.count_rows(block, block.leading_blank_line_count) < size.row_count
        })
    }

    /// Returns whether an array has an unclosed bracket.
    fn is_inside_array(&self) -> bool {
        self.array_parser.as_ref().is_some_and(ArrayParser::is_open)
    }
}

/// Decides whether the next line is a row of the maze, a comment inside it, or the first line after
/// it (the terminator). [`peek_grid_line`] strips the line's comment, and then calls
/// `accepts_blank_line` or `classify_non_blank_line`.
struct LineClassifier<'a, 'config> {
    segmenter: &'a mut GridSegmenter<'config>,
    block: &'a Block,
}

impl RowRules for LineClassifier<'_, '_> {
    #[inline]
    fn strip_comment<'a>(&self, line: Line<'a>) -> Line<'a> {
        // An array has a different comment syntax, which `emit_rows` strips.
        if self.segmenter.array_parser.is_some() {
            return line;
        }
        strip_row_comment(line, &self.segmenter.config.symbol_options)
    }

    fn accepts_blank_line(&mut self, text: &str) -> bool {
        self.segmenter.is_missing_rows(self.block)
            || self.segmenter.is_inside_array()
            || self.segmenter.declared_size.is_none() && self.is_row_of_spaces(text)
    }

    #[inline]
    fn classify_non_blank_line(&mut self, line: Line<'_>) -> Result<LineRole> {
        let is_missing_rows = self.segmenter.is_missing_rows(self.block);
        let (segmenter, block, text) = (&*self.segmenter, self.block, line.text);
        let accepts_more_rows = is_missing_rows || segmenter.declared_size.is_none();

        // Fast path: a row usually has only symbols that occur in the buffered rows.
        let matches_previous_rows = if text.len() > LONG_LINE_BYTES {
            text.len() == segmenter.previous_line.len()
                && block.contains_bytes(&text.as_bytes()[..SAMPLE_BYTES])
        } else {
            block.contains_bytes(text) && accepts_more_rows
        };
        if matches_previous_rows {
            return Ok(LineRole::Row);
        }

        // A row with a label, such as `...E <- exit`, is an error: treating it as prose would drop
        // the row. Numbers may be such a row too, unless the maze already has its declared rows.
        let symbol_options = &segmenter.config.symbol_options;
        let line_kind = LineKind::from_text(strip_comment(text, symbol_options));
        let follows_row = segmenter.non_blank_row_count > 0 && segmenter.array_parser.is_none();
        if follows_row && (line_kind == LineKind::Other || block.has_digits() && accepts_more_rows)
        {
            reject_labeled_row(line, &segmenter.previous_line, symbol_options)?;
        }

        Ok(if is_comment(text, symbol_options) {
            let must_continue = is_missing_rows || segmenter.is_inside_array();
            if must_continue { LineRole::Comment } else { LineRole::Terminator }
        } else if segmenter.non_blank_row_count == 0 || segmenter.is_inside_array() {
            LineRole::Row
        } else if matches!(line_kind, LineKind::Keyword(..))
            || !is_missing_rows && is_prose(text, &segmenter.previous_line, symbol_options)
        {
            LineRole::Terminator
        } else {
            LineRole::from_is_row(match segmenter.declared_size {
                Some(size) if is_missing_rows => self.is_expected_row(text, line_kind, size),
                Some(size) => self.is_excess_row(text, line_kind, size),
                // `1 1 0` is a row below `0 0 1`, but a jug case below `#..`.
                None => {
                    block.has_digits() || !matches!(line_kind, LineKind::Jugs | LineKind::Zeros)
                }
            })
        })
    }
}

impl LineClassifier<'_, '_> {
    /// Returns whether `text` is a row of a maze that has fewer rows than `size` declares. Only a
    /// line of numbers can fail: `3 5 4` below `#..#` is a jug case, and the size is wrong.
    fn is_expected_row(&self, text: &str, line_kind: LineKind, size: DeclaredSize) -> bool {
        let fits_width = || {
            split_tokens(text).count() == size.column_count
                || count_symbols(text) <= size.column_count
        };
        line_kind == LineKind::Other
            || self.block.has_digits()
            || fits_width() && self.has_only_cell_symbols(text)
    }

    /// Returns whether `text` resembles a row of a maze that already has the rows that `size`
    /// declares, as `#..#`, `1 1 0` or `101` can. Such a line is too ambiguous to start a new case.
    fn is_excess_row(&self, text: &str, line_kind: LineKind, size: DeclaredSize) -> bool {
        match line_kind {
            LineKind::Other => self.has_only_cell_symbols(text),
            LineKind::Jugs => {
                size.column_count == JUG_TOKEN_COUNT
                    && split_tokens(text)
                        .all(|token| token.len() == 1 && self.block.contains_bytes(token))
            }
            // A number of one or two digits is more likely the side length of the next maze.
            LineKind::Number(_) => {
                self.block.has_digits()
                    && size.column_count > 2
                    && trim_blanks(text).len() == size.column_count
            }
            LineKind::Keyword(..) | LineKind::Size { .. } | LineKind::Zeros => false,
        }
    }

    fn has_only_cell_symbols(&self, text: &str) -> bool {
        self.segmenter.config.symbol_table.accepts_text(text)
    }

    /// Returns whether the blank line `text` is a row of floor cells. It must be exactly as wide as
    /// the widest row. The first such line ends the maze instead if the rows above it are enclosed
    /// by a border of walls and contain both or neither of the start and exit markers.
    fn is_row_of_spaces(&mut self, text: &str) -> bool {
        let (segmenter, block) = (&mut *self.segmenter, self.block);
        let has_row_width = !text.contains('\t') && count_symbols(text) == segmenter.max_line_width;
        if segmenter.array_parser.is_some()
            || !has_row_width
            || !segmenter.may_have_space_cells(block)
        {
            return false;
        }
        let symbol_table = &segmenter.config.symbol_table;
        let has_marker =
            |kind| block.has_symbol_matching(|symbol| symbol_table.get_kind(symbol) == Some(kind));
        segmenter.blank_line_count > 0
            || has_marker(CellKind::Start) != has_marker(CellKind::Exit)
            || !block.has_wall_border(symbol_table, block.detect_stripped_indent(), 1)
    }
}

/// Returns whether `text`, the first line of a maze, starts an array: it has a bracket, ends with
/// `=`, or starts with a quoted row. Characters that the options define as symbols do not count.
pub fn is_array_start(text: &str, symbol_options: &SymbolOptions) -> bool {
    let has_bracket =
        text.contains(|symbol| BRACKETS.contains(&symbol) && !symbol_options.has_symbol(symbol));
    let is_assignment = text.trim_end().ends_with('=') && !symbol_options.has_symbol('=');
    let is_string =
        split_leading_string(trim_blanks(text)).is_some() && !symbol_options.has_quote_symbol();
    has_bracket || is_assignment || is_string
}

/// Fails unless `remainder`, the text after an array's last bracket, has only separators and `)`.
fn reject_text_after_array(remainder: Line<'_>) -> Result<()> {
    let text = remainder.text.trim_matches(|symbol| is_separator(symbol) || symbol == ')');
    if text.is_empty() {
        return Ok(());
    }
    let message = format!("unexpected {} after the end of the array; remove it", quote_text(text));
    Err(remainder.locate_slice(text).to_error(message))
}
