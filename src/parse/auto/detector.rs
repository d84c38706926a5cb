//! Splits an input that has no input template into cases, and detects the puzzle of each.
//!
//! [`CaseDetector::for_each_case`] skips blank lines and comments, and dispatches on the
//! [`LineKind`] of the next line:
//!
//! | Line | Interpretation |
//! |---|---|
//! | `3 5 4` | a jug case: two capacities and an amount |
//! | `jugs 3 5 7 6`, `tigers 3 2`, ... | a case of the puzzle that the keyword names |
//! | `maze` | the header of a maze |
//! | `4 6` | the row count and column count of the maze below it |
//! | `5` | the case count, the side of a square maze, or a row, depending on the next lines |
//! | `0 0 0` | after a case, the end-of-input sentinel or a row, depending on the next lines |
//! | prose | a title or note, which is skipped but must be adjacent to a maze |
//! | any other | the first row of a maze that has no size line |
//!
//! An option can restrict the input to one puzzle. With a maze option such as `--wall`, `3 5 4` is
//! a row. With `--jugs`, the table does not apply, and numbers are read in groups of three.
//! If the input or `--cases one` declares a case count, the actual count must equal it.
//!
//! Two other files add methods to [`CaseDetector`]: `headings.rs` has those that read titles,
//! single numbers and mazes, and `jug_triples.rs` has those for `--jugs`.

use std::fmt::Display;

use crate::error::{Error, Result, SourceLocation};
use crate::format::Format;
use crate::format::values::CaseCount;
use crate::io::lines::{CURRENT_LINE, Line, Lookahead, is_blank_line};
use crate::io::scanner::{Scanner, is_separator};
use crate::io::tokens::parse_number_line;
use crate::options::puzzle_kind::PuzzleKind;
use crate::parse::auto::crossing_line::parse_crossing_line;
use crate::parse::auto::jug_line::parse_jug_line;
use crate::parse::auto::line_kind::{JUG_TOKEN_COUNT, LineKind};
use crate::parse::auto::maze_reader::SpaceLines;
use crate::parse::auto::prose::{is_comment, is_prose, reject_labeled_row, strip_comment};
use crate::parse::auto::repeated_layout::RepeatedLayout;
use crate::parse::auto::restriction::PuzzleRestriction;
use crate::parse::grid::array::strip_array_comment;
use crate::parse::grid::rows::strip_row_comment;
use crate::puzzles::case::Case;
use crate::puzzles::jugs::case::JugCase;
use crate::puzzles::jugs::fields::AMOUNT;
use crate::puzzles::maze::case::MazeCase;

/// A parsed case of any puzzle.
pub type BoxedCase<'a> = Box<dyn Case + 'a>;

/// The element of the input that precedes the cursor.
#[derive(Clone, Copy)]
pub(super) enum PrecedingElement {
    /// A case. A maze with no size line must not follow it directly.
    Case,
    /// The start of the input, the case count, a blank line or a comment. The payload counts the
    /// lines of spaces directly above the cursor, which may be rows of a maze's floor.
    Separator(SpaceLines),
    /// The keyword `maze` at this location. The next case must be a maze.
    MazeKeyword(SourceLocation),
    /// A line of prose.
    Title,
}

/// The number of cases that the input must contain.
#[derive(Clone, Copy)]
pub(super) struct DeclaredCaseCount {
    pub count: u64,
    /// The line that declares the count, or `None` if `--cases one` does.
    pub location: Option<SourceLocation>,
}

/// Reads the cases of an input that has no input template, one at a time.
pub struct CaseDetector<'a, 'input, 'source> {
    pub(super) format: &'a Format,
    pub(super) input: &'input mut Scanner<'source>,
    /// The number of cases that have been read.
    pub(super) case_count: u64,
    pub(super) declared_case_count: Option<DeclaredCaseCount>,
    /// The first line of the current case. Errors that have no other location are reported at it.
    pub(super) case_location: SourceLocation,
    pub(super) preceding_element: PrecedingElement,
    pub(super) is_previous_case_maze: bool,
    /// The error for a skipped title. It is discarded if a maze follows, and otherwise returned.
    pub(super) pending_title_error: Option<Error>,
    /// The layout of the previous maze, if the fast path can reuse it for the next one.
    pub(super) repeated_layout: Option<RepeatedLayout<'a>>,
}

impl<'a, 'input, 'source> CaseDetector<'a, 'input, 'source> {
    /// Creates a detector for `input`, whose cursor must be on the first line.
    pub fn new(format: &'a Format, input: &'input mut Scanner<'source>) -> Self {
        Self {
            format,
            input,
            case_count: 0,
            declared_case_count: (format.case_count == CaseCount::One)
                .then_some(DeclaredCaseCount { count: 1, location: None }),
            case_location: SourceLocation::from_line(1),
            preceding_element: PrecedingElement::Separator(SpaceLines::default()),
            is_previous_case_maze: false,
            pending_title_error: None,
            repeated_layout: None,
        }
    }

    /// Calls `visit_case` for each case as soon as it is read. Fails if a case is malformed, or if
    /// the number of cases differs from the declared count.
    #[inline]
    pub fn for_each_case(
        &mut self,
        mut visit_case: impl FnMut(&dyn Case) -> Result<()>,
    ) -> Result<()> {
        loop {
            match self.visit_next_case(&mut visit_case) {
                Ok(true) => {}
                Ok(false) => return self.check_end_of_input(),
                Err(error) => return Err(error.with_location(self.case_location)),
            }
        }
    }

    /// Reads the next case and calls `visit_case` with it. Returns false at the end of the input.
    ///
    /// After the first case, a maze with the layout of the previous one and a line of three
    /// positive integers need no detection.
    #[inline]
    fn visit_next_case(
        &mut self,
        mut visit_case: impl FnMut(&dyn Case) -> Result<()>,
    ) -> Result<bool> {
        let configs = &self.format.puzzles;
        self.case_location.line = self.input.line_number;
        if let Some(layout) = &mut self.repeated_layout {
            if let Some(maze) = layout.try_read_maze(&configs.maze, self.input) {
                self.count_case(PuzzleKind::Maze)?;
                return visit_case(&MazeCase::new(&configs.maze, maze)).map(|()| true);
            }
            self.repeated_layout = None;
        }
        if let Some(numbers) = self.try_read_jug_line() {
            // Borrowing the case avoids a copy.
            return match JugCase::from_triple(&configs.jugs, numbers) {
                Ok(ref case) => {
                    self.count_case(PuzzleKind::Jugs).and_then(|()| visit_case(case)).map(|()| true)
                }
                Err(error) => Err(error),
            };
        }
        let is_jug_input = self.format.only_puzzle == Some(PuzzleKind::Jugs);
        let case = if is_jug_input { self.read_jug_triple()? } else { self.detect_case()? };
        let Some(case) = case else { return Ok(false) };
        self.count_case(case.vocabulary().id.puzzle)?;
        visit_case(&*case).map(|()| true)
    }

    /// Records a case of `puzzle`. Fails if that exceeds the declared number of cases.
    #[inline]
    fn count_case(&mut self, puzzle: PuzzleKind) -> Result<()> {
        self.is_previous_case_maze = puzzle == PuzzleKind::Maze;
        self.case_count += 1;
        match self.declared_case_count {
            Some(declared) if self.case_count > declared.count => {
                Err(self.create_case_count_error(declared, "more"))
            }
            _ => Ok(()),
        }
    }

    /// Consumes the next line and returns its numbers, if it is a jug case of three positive
    /// integers and is not the first case.
    #[inline]
    fn try_read_jug_line(&mut self) -> Option<[u64; JUG_TOKEN_COUNT]> {
        if self.case_count == 0 || self.format.only_puzzle == Some(PuzzleKind::Maze) {
            return None;
        }
        let (numbers, byte_count) = parse_number_line(self.input.buffered_bytes())
            .filter(|(numbers, _)| numbers.iter().all(|&number| number <= AMOUNT.spec.max_value))?;
        self.input.advance_lines(1, byte_count);
        // The input is retained only to test `try:` hints after an error. Those suggest maze
        // options, with which this jug case would not parse.
        self.input.retains_input = false;
        Some(numbers)
    }

    /// Consumes lines up to and including the next case. Returns `None` at the end of the input.
    fn detect_case(&mut self) -> Result<Option<BoxedCase<'a>>> {
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        while let Some((raw_line, next_offset)) = self.input.peek_line(CURRENT_LINE)? {
            self.case_location = raw_line.location();
            // `row_text` is the line as a maze row: only a comment that may follow a row is
            // removed. `text` also lacks a comment that may follow a one-line case, such as `# x`.
            let row_text = if raw_line.text.trim_start().starts_with(['[', '{']) {
                strip_array_comment(raw_line, symbol_options).text.to_owned()
            } else {
                strip_row_comment(raw_line, symbol_options).text.to_owned()
            };
            let text = strip_comment(&row_text, symbol_options);
            let line = Line { text, number: self.case_location.line, column: 0 };
            // Commas count as blank, because spreadsheets export an empty row as commas.
            let is_blank = text.chars().all(is_separator);
            if !is_blank && LineKind::from_text(text) == LineKind::Other {
                // A row with a label, such as `S... <- start`, must not be skipped as prose.
                let next_row = self.peek_row(next_offset)?;
                reject_labeled_row(Line { text: &row_text, ..line }, &next_row, symbol_options)?;
            }
            if is_blank || is_comment(text, symbol_options) {
                self.record_separator_line(text);
                self.input.advance_to_line(next_offset);
            } else if let Some(case) = self.dispatch_line(line, next_offset)? {
                self.preceding_element = PrecedingElement::Case;
                self.pending_title_error = None;
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// Updates `preceding_element` for the blank or comment line `text`. A title or the keyword
    /// `maze` remains in effect across such lines.
    fn record_separator_line(&mut self, text: &str) {
        let width = if text.chars().all(|symbol| symbol == ' ') { text.len() } else { 0 };
        let line_count = match self.preceding_element {
            PrecedingElement::Separator(lines) if lines.width == width => lines.line_count + 1,
            PrecedingElement::Separator(_) | PrecedingElement::Case => 1,
            PrecedingElement::MazeKeyword(_) | PrecedingElement::Title => return,
        };
        self.preceding_element = PrecedingElement::Separator(SpaceLines { line_count, width });
    }

    /// Reads the case that starts with `line`, the line at the cursor. `next_offset` is the offset
    /// of the following line. Returns `None` after consuming a line that is not itself a case: a
    /// title, the keyword `maze`, the case count or the sentinel.
    fn dispatch_line(
        &mut self,
        line: Line<'_>,
        next_offset: Lookahead,
    ) -> Result<Option<BoxedCase<'a>>> {
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        let get_suffix = |byte_count: usize| &line.text[line.text.len() - byte_count..];
        match LineKind::from_text(line.text) {
            LineKind::Keyword("maze", remainder_length) => {
                self.read_maze_keyword_line(line, get_suffix(remainder_length), next_offset)
            }
            LineKind::Keyword(keyword, remainder_length) => {
                self.reject_excluded_keyword(keyword)?;
                let arguments = line.with_slice(get_suffix(remainder_length));
                self.read_jug_or_crossing_case(keyword, arguments, next_offset).map(Some)
            }
            LineKind::Jugs if !self.is_maze_required() => {
                self.read_jug_or_crossing_case("jugs", line, next_offset).map(Some)
            }
            LineKind::Size { row_count, column_count } => {
                self.read_sized_maze(row_count, column_count, next_offset).map(Some)
            }
            LineKind::Number(count)
                if self.accepts_case_count() && self.format.case_count == CaseCount::Prefixed =>
            {
                self.consume_case_count_line(count, next_offset);
                Ok(None)
            }
            LineKind::Number(number) => self.read_single_number_line(number, line, next_offset),
            LineKind::Zeros if self.case_count > 0 && !self.follows_maze_keyword() => {
                self.read_zeros_line(line, next_offset)
            }
            _ if is_prose(line.text, &self.peek_row(next_offset)?, symbol_options) => {
                self.skip_prose_line(line, next_offset).map(|()| None)
            }
            _ => self.read_unsized_maze(line, next_offset).map(Some),
        }
    }

    /// Reads a `line` of zeros. It is the sentinel if only blank lines and comments follow it, and
    /// the first row of a maze if it has a separator or title above it and text directly below it.
    /// Any other position is an error.
    fn read_zeros_line(
        &mut self,
        line: Line<'_>,
        next_offset: Lookahead,
    ) -> Result<Option<BoxedCase<'a>>> {
        let is_next_line_blank = self
            .input
            .peek_line(next_offset)?
            .is_none_or(|(next_line, _)| is_blank_line(next_line.text));
        let (following_text, _) = self.peek_content_line(next_offset)?;
        if following_text.is_empty() {
            self.input.advance_to_line(next_offset);
            return Ok(None);
        }
        if is_next_line_blank || matches!(self.preceding_element, PrecedingElement::Case) {
            return Err(self.create_unexpected_line_error(
                "expected the end of the input after a line of zeros, found more text",
                "remove this line, or add --jugs for empty jugs or --maze for a grid",
            ));
        }
        self.read_unsized_maze(line, next_offset).map(Some)
    }

    /// Consumes the line at the cursor, and parses its `arguments` as a case of the puzzle that
    /// `keyword` names. The rules of a `river` case may consume further lines.
    fn read_jug_or_crossing_case(
        &mut self,
        keyword: &str,
        arguments: Line<'_>,
        next_offset: Lookahead,
    ) -> Result<BoxedCase<'a>> {
        self.reject_heading_without_maze()?;
        self.input.advance_to_line(next_offset);
        let configs = &self.format.puzzles;
        Ok(if PuzzleKind::Jugs.keywords().contains(&keyword) {
            Box::new(parse_jug_line(&configs.jugs, keyword, arguments)?)
        } else {
            Box::new(parse_crossing_line(&configs.crossing, keyword, arguments, self.input)?)
        })
    }

    /// Consumes the line at the cursor, and records `count` as the declared number of cases.
    pub(super) fn consume_case_count_line(&mut self, count: u64, next_offset: Lookahead) {
        self.declared_case_count =
            Some(DeclaredCaseCount { count, location: Some(self.case_location) });
        self.preceding_element = PrecedingElement::Separator(SpaceLines::default());
        self.input.advance_to_line(next_offset);
    }

    /// Returns whether a single number at the cursor is allowed to be the case count.
    pub(super) fn accepts_case_count(&self) -> bool {
        self.case_count == 0 && self.declared_case_count.is_none() && !self.follows_maze_keyword()
    }

    /// Returns whether an option or the keyword `maze` requires the next case to be a maze.
    pub(super) fn is_maze_required(&self) -> bool {
        self.format.only_puzzle == Some(PuzzleKind::Maze) || self.follows_maze_keyword()
    }

    pub(super) fn follows_maze_keyword(&self) -> bool {
        matches!(self.preceding_element, PrecedingElement::MazeKeyword(_))
    }

    /// Returns the first line from `offset` that is neither blank nor a comment, without its
    /// trailing comment, and the offset after it. The text is empty at the end of the input.
    pub(super) fn peek_content_line(&mut self, offset: Lookahead) -> Result<(String, Lookahead)> {
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        let is_skipped = |text: &str| is_blank_line(text) || is_comment(text, symbol_options);
        let offset = self.input.peek_past_lines(offset, is_skipped)?;
        Ok(match self.input.peek_line(offset)? {
            Some((line, next_offset)) => {
                (strip_comment(line.text, symbol_options).into(), next_offset)
            }
            None => (String::new(), offset),
        })
    }

    /// Returns the line at `offset` without its trailing comment. Returns an empty string at the
    /// end of the input, and for interactive input, where lookahead would block.
    pub(super) fn peek_row(&mut self, offset: Lookahead) -> Result<String> {
        if self.input.is_interactive {
            return Ok(String::new());
        }
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        let peeked = self.input.peek_line(offset)?;
        Ok(peeked.map_or("", |(line, _)| strip_row_comment(line, symbol_options).text).into())
    }

    /// Fails if an option restricts the input to a puzzle other than the one that `keyword` names.
    pub(super) fn reject_excluded_keyword(&self, keyword: &str) -> Result<()> {
        PuzzleRestriction::from_format(self.format, self.case_count)
            .and_then(|restriction| restriction.diagnose_keyword(keyword))
            .map_or(Ok(()), Err)
    }

    /// Fails if the keyword `maze` or a title was consumed and no maze has followed it.
    fn reject_heading_without_maze(&mut self) -> Result<()> {
        if let PrecedingElement::MazeKeyword(location) = self.preceding_element {
            return Err(
                location.to_error("no maze follows the keyword maze; put its rows below it")
            );
        }
        self.pending_title_error.take().map_or(Ok(()), Err)
    }

    /// Fails if the input ends after a maze's header, or before the declared number of cases.
    fn check_end_of_input(&mut self) -> Result<()> {
        self.reject_heading_without_maze()?;
        match self.declared_case_count {
            Some(declared) if self.case_count < declared.count => {
                Err(self.create_case_count_error(declared, self.case_count))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn create_case_count_error(&self, declared: DeclaredCaseCount, actual: impl Display) -> Error {
        let message = format!("number of cases: expected {}, found {actual}", declared.count);
        match declared.location {
            Some(location) => location.to_error(format!("{message}; correct or remove this line")),
            None => self.case_location.to_error(format!("{message}; correct the input or --cases")),
        }
    }
}
