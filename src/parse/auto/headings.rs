//! The methods of [`CaseDetector`] that interpret the line at the start of a maze: a title, the
//! keyword `maze`, a size line, a single number or the first row.
//!
//! In each method, `line` is the line at the cursor, and `next_offset` is the offset after it.

use crate::error::{Error, ErrorKind, Result, quote_text};
use crate::io::lines::{Line, Lookahead, is_blank_line, trim_blanks};
use crate::io::scanner::is_separator;
use crate::io::tokens::{reject_thousands_separator, saturate_to_usize, split_tokens};
use crate::parse::auto::detector::{BoxedCase, CaseDetector, PrecedingElement};
use crate::parse::auto::line_kind::{JUG_SYNTAX_HINT, JUG_TOKEN_COUNT, LineKind};
use crate::parse::auto::maze_reader::{DetectedMaze, SpaceLines, read_maze};
use crate::parse::auto::numeric_grid::diagnose_first_row;
use crate::parse::auto::prose::{is_prose, reject_ambiguous_prose};
use crate::parse::auto::repeated_layout::RepeatedLayout;
use crate::parse::auto::restriction::PuzzleRestriction;
use crate::parse::grid::array::BRACKETS;
use crate::parse::grid::block::{DeclaredSize, MazeHeader};
use crate::parse::grid::rows::{count_symbols, is_spaced, split_cells};
use crate::puzzles::maze::case::MazeCase;
use crate::puzzles::maze::instance::check_size;
use crate::puzzles::maze::symbol_options::SymbolOptions;

/// A malformed jug case has at most one extra number.
const MAX_MALFORMED_JUG_TOKEN_COUNT: usize = JUG_TOKEN_COUNT + 1;

impl<'a> CaseDetector<'a, '_, '_> {
    /// Skips a title or a note. Unless it follows a maze, it is an error if no maze follows it.
    pub(super) fn skip_prose_line(&mut self, line: Line<'_>, next_offset: Lookahead) -> Result<()> {
        reject_ambiguous_prose(line)?;
        if !self.is_previous_case_maze && self.pending_title_error.is_none() {
            self.pending_title_error = Some(self.case_location.to_error(format!(
                "expected a case or the title of a maze, found {}; remove it, or put // before it",
                quote_text(trim_blanks(line.text))
            )));
        }
        self.preceding_element = PrecedingElement::Title;
        self.input.advance_to_line(next_offset);
        Ok(())
    }

    /// Reads a line that starts with the keyword `maze`. Its `remainder` is empty, a size or a
    /// title. Returns the maze only if it is a size.
    pub(super) fn read_maze_keyword_line(
        &mut self,
        line: Line<'_>,
        remainder: &str,
        next_offset: Lookahead,
    ) -> Result<Option<BoxedCase<'a>>> {
        if let LineKind::Size { row_count, column_count } = LineKind::from_text(remainder) {
            return self.read_sized_maze(row_count, column_count, next_offset).map(Some);
        }
        let token_count = split_tokens(remainder).count();
        if token_count > 0 {
            self.skip_prose_line(line, next_offset)?;
        } else {
            self.input.advance_to_line(next_offset);
        }
        if token_count < 2 {
            self.preceding_element = PrecedingElement::MazeKeyword(self.case_location);
        }
        Ok(None)
    }

    /// Reads a line that has only `number`: the case count, the side length of a square maze, or a
    /// row of digits. Returns `None` if it is the case count.
    pub(super) fn read_single_number_line(
        &mut self,
        number: u64,
        line: Line<'_>,
        next_offset: Lookahead,
    ) -> Result<Option<BoxedCase<'a>>> {
        let config = &self.format.puzzles.maze;
        let accepts_case_count = self.accepts_case_count();
        let adjacent_text = self.input.copy_line(next_offset)?.unwrap_or_default();
        let has_adjacent_text = !is_blank_line(&adjacent_text);
        // Blank lines and comments may separate a case count from the first case.
        let (next_text, _) = if accepts_case_count {
            self.peek_content_line(next_offset)?
        } else {
            (adjacent_text, next_offset)
        };
        let next_kind = LineKind::from_text(&next_text);
        let precedes_jugs = next_kind == LineKind::Jugs && self.format.only_puzzle.is_none();
        let precedes_heading = matches!(next_kind, LineKind::Keyword(..) | LineKind::Size { .. })
            || is_prose(&next_text, "", &config.symbol_options)
                && !config.symbol_table.has_implicit_floor;
        let is_side_length = self.is_row_of_width(&next_text, saturate_to_usize(number));
        // One or two digits are a row only if the next row has the same length.
        let digits = line.text.trim_matches(is_separator);
        let has_row_length = digits.len() > 2 || digits.len() == trim_blanks(&next_text).len();
        let may_be_row = has_row_length && self.has_only_known_symbols(digits) && has_adjacent_text;

        if accepts_case_count
            && precedes_jugs
            && number == 3
            && self.is_binary_3x3_grid(next_offset)?
        {
            self.read_sized_maze(3, 3, next_offset).map(Some).map_err(|error| {
                error.with_location(self.case_location).with_hint("if these are jugs, add --jugs")
            })
        } else if accepts_case_count && (precedes_jugs || precedes_heading && !is_side_length) {
            self.consume_case_count_line(number, next_offset);
            Ok(None)
        } else if !is_side_length && may_be_row {
            self.read_unsized_maze(line, next_offset).map(Some)
        } else if !is_side_length && (precedes_heading || precedes_jugs) {
            Err(Error::new_input(
                "the number of cases is allowed only on the first line; remove this line",
            ))
        } else {
            // If the rows do not have this size, the maze reader reports the mismatch.
            self.read_sized_maze(number, number, next_offset).map(Some)
        }
    }

    /// Returns whether `text` has only separators, default symbols and symbols from the options.
    fn has_only_known_symbols(&self, text: &str) -> bool {
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        text.chars().all(|symbol| {
            is_separator(symbol)
                || symbol_options.has_symbol(symbol)
                || SymbolOptions::is_default_symbol(symbol)
        })
    }

    /// Returns whether `text` can be a spaced or packed row of `column_count` cells.
    fn is_row_of_width(&self, text: &str, column_count: usize) -> bool {
        let trimmed_text = trim_blanks(text);
        let has_spaced_cells = is_spaced(trimmed_text);
        let is_number_list = has_spaced_cells
            && split_tokens(text).count() > 1
            && LineKind::from_text(text) != LineKind::Other;
        let fits_spaced = has_spaced_cells && split_cells(trimmed_text).count() == column_count;
        let fits_packed = !is_number_list
            && (count_symbols(trimmed_text)..=count_symbols(text)).contains(&column_count);
        self.has_only_known_symbols(text) && (fits_spaced || fits_packed)
    }

    /// Returns whether each of the three content lines from `offset` has three tokens, all 0 or 1.
    fn is_binary_3x3_grid(&mut self, mut offset: Lookahead) -> Result<bool> {
        for _ in 0..3 {
            let (text, next_offset) = self.peek_content_line(offset)?;
            if split_tokens(&text).count() != 3
                || !split_tokens(&text).all(|token| matches!(token, "0" | "1"))
            {
                return Ok(false);
            }
            offset = next_offset;
        }
        Ok(true)
    }

    /// Consumes the size line at the cursor, and reads the maze below it.
    pub(super) fn read_sized_maze(
        &mut self,
        row_count: u64,
        column_count: u64,
        next_offset: Lookahead,
    ) -> Result<BoxedCase<'a>> {
        let size = DeclaredSize {
            row_count: saturate_to_usize(row_count),
            column_count: saturate_to_usize(column_count),
            location: self.case_location,
        };
        check_size(size.row_count, size.column_count).map_err(|error| {
            error.with_hint(&format!("if this is not a maze's size, {JUG_SYNTAX_HINT}"))
        })?;
        self.input.advance_to_line(next_offset);
        self.read_maze_case(MazeHeader::DeclaredSize(size), SpaceLines::default())
    }

    /// Reads the maze whose first row is `line`. Fails if `line` is more likely a malformed jug
    /// case, or if it directly follows another case.
    pub(super) fn read_unsized_maze(
        &mut self,
        line: Line<'_>,
        next_offset: Lookahead,
    ) -> Result<BoxedCase<'a>> {
        let next_row = self.peek_row(next_offset)?;
        let quote_line = || quote_text(trim_blanks(line.text));
        let has_second_row = !is_blank_line(&next_row)
            && LineKind::from_text(&next_row) == LineKind::Other
            && !resembles_jug_case(&next_row);
        if !self.is_maze_required() && resembles_jug_case(line.text) && !has_second_row {
            reject_thousands_separator(line)?;
            if !self.is_directly_below_maze()
                && let Some(error) = diagnose_first_row(line, &next_row)
            {
                return Err(error);
            }
            return Err(self.create_unexpected_line_error(
                &format!("{} is not a valid jug case", quote_line()),
                &format!("{JUG_SYNTAX_HINT}, or for a grid add --maze"),
            ));
        }
        let header = if self.is_maze_required() { MazeHeader::Named } else { MazeHeader::Absent };
        match self.preceding_element {
            PrecedingElement::Case if self.is_previous_case_maze => Err(self
                .create_unexpected_line_error(
                    &format!("unexpected {} after the last row of a maze", quote_line()),
                    "put a blank line above it if it starts another maze",
                )),
            PrecedingElement::Case => Err(Error::new(
                ErrorKind::UnknownLayout,
                format!(
                    "{} is not a valid jug case, and a maze requires a blank line above it; add \
                     one, or add --maze if the numbers above are rows",
                    quote_line()
                ),
            )),
            PrecedingElement::Separator(space_lines) => self.read_maze_case(header, space_lines),
            PrecedingElement::MazeKeyword(_) | PrecedingElement::Title => {
                self.read_maze_case(header, SpaceLines::default())
            }
        }
    }

    /// Creates the error for a line that starts no case. Directly below a maze, the line may hold
    /// its endpoints, so the error's kind requests an `--input` hint.
    pub(super) fn create_unexpected_line_error(&self, cause: &str, hint: &str) -> Error {
        let kind =
            if self.is_directly_below_maze() { ErrorKind::UnknownLayout } else { ErrorKind::Input };
        Error::new(kind, format!("{cause}; {hint}"))
    }

    fn is_directly_below_maze(&self) -> bool {
        self.is_previous_case_maze && matches!(self.preceding_element, PrecedingElement::Case)
    }

    /// Reads the maze at the cursor, and stores its layout for the fast path.
    fn read_maze_case(
        &mut self,
        header: MazeHeader,
        space_lines: SpaceLines,
    ) -> Result<BoxedCase<'a>> {
        let config = &self.format.puzzles.maze;
        // After the keyword `maze`, the rows would be parsed as a maze without any option too.
        let restriction = PuzzleRestriction::from_format(self.format, self.case_count)
            .filter(|_| !self.follows_maze_keyword());
        let DetectedMaze { maze, reusable_layout } =
            read_maze(header, space_lines, restriction, config, self.input)?;
        // The fast path is set up from the second case, so a single case does not incur its cost.
        self.repeated_layout = reusable_layout
            .filter(|_| self.case_count > 0)
            .and_then(|layout| RepeatedLayout::new(&layout.block, layout.spacing, config));
        Ok(Box::new(MazeCase::new(config, maze)))
    }
}

/// Returns whether `text` has two to four numbers that are not all cells, or has several tokens and
/// starts with a number that does not consist of cell symbols.
fn resembles_jug_case(text: &str) -> bool {
    let has_only_default_symbols =
        |token: &str| token.chars().all(SymbolOptions::is_default_symbol);
    let is_numeric =
        |token: &str| token.trim_start_matches(['-', '+']).starts_with(char::is_numeric);
    let tokens: Vec<_> = split_tokens(text).take(MAX_MALFORMED_JUG_TOKEN_COUNT + 1).collect();
    if tokens.len() < 2 || text.contains(BRACKETS) {
        return false;
    }
    let are_all_cells =
        tokens.iter().all(|token| token.len() == 1 && has_only_default_symbols(token));
    let is_short_number_list = tokens.len() <= MAX_MALFORMED_JUG_TOKEN_COUNT
        && tokens.iter().all(|token| is_numeric(token));
    let starts_with_non_cell = is_numeric(tokens[0]) && !has_only_default_symbols(tokens[0]);
    is_short_number_list && !are_all_cells || starts_with_non_cell
}
