//! Rejects a maze whose extent is ambiguous, because adjacent lines may belong to it, and diagnoses
//! a header or footer that was parsed as a row.

use crate::error::{Error, ErrorKind, Result, SourceLocation, quote_text};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line, trim_blanks};
use crate::io::scanner::Scanner;
use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::auto::line_kind::{JUG_SYNTAX_HINT, LineKind};
use crate::parse::auto::prose::{is_comment, is_prose};
use crate::parse::grid::block::{Block, MazeHeader};
use crate::parse::grid::rows::{count_cells, count_symbols};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::instance::ParsedGrid;
use crate::puzzles::maze::symbols::CellKind;

const SEPARATE_MAZES_HINT: &str = "remove it, or put the keyword maze above each maze";

/// The maximum number of integers on a header or footer line: a size and two endpoints.
const MAX_HEADER_NUMBER_COUNT: usize = 6;
/// The maximum number of digits in each of those integers.
const MAX_HEADER_DIGIT_COUNT: usize = 5;
/// The number of coordinates of a start and an exit.
const ENDPOINT_COORDINATE_COUNT: usize = 4;
/// The number of rows from which the width of a malformed maze is estimated.
const WIDTH_SAMPLE_ROW_COUNT: usize = 8;
/// The maximum number of rows that a possible header or footer is compared with.
const MAX_COMPARED_ROW_COUNT: usize = 1000;
/// The maximum number of symbols of a possible header or footer that are compared.
const MAX_COMPARED_SYMBOL_COUNT: usize = 100;

/// Checks a parsed maze against the lines that follow it.
pub struct AmbiguityChecker<'a> {
    /// The buffered rows of the maze.
    pub block: &'a Block,
    /// The cells and markers of the maze.
    pub parsed_grid: &'a ParsedGrid,
    /// The maze options.
    pub config: &'a MazeConfig,
}

impl AmbiguityChecker<'_> {
    /// Fails if the maze may continue on later lines, or may be a malformed jug case. The cursor of
    /// `input` must be on the line after the maze, and is not moved.
    pub fn check(&self, input: &mut Scanner<'_>) -> Result<()> {
        let endpoint_specs = [self.config.endpoints.start, self.config.endpoints.exit];
        let has_start = self.parsed_grid.start.is_some();
        let has_exit = !self.parsed_grid.exits.is_empty();
        if !input.is_interactive {
            if !has_start && !has_exit && endpoint_specs == [EndpointSpec::Inferred; 2] {
                reject_trailing_coordinates(input)?;
            }
            if !(has_start && has_exit)
                && self.block.declared_size().is_none()
                && !self.block.is_array
            {
                let uses_markers = endpoint_specs
                    .iter()
                    .all(|spec| matches!(spec, EndpointSpec::Inferred | EndpointSpec::Marker(_)));
                if uses_markers && has_start != has_exit {
                    self.reject_separated_markers(input)?;
                }
                self.reject_separated_row(input)?;
            }
        }
        if self.is_single_row_without_heading() && self.block.has_digits() && !self.block.is_nested
        {
            return Err(Error::new_input(format!(
                "this line is not a valid jug case, and as a maze it has only one row; \
                 {JUG_SYNTAX_HINT}, or add --maze if it is a maze"
            )));
        }
        Ok(())
    }

    fn is_single_row_without_heading(&self) -> bool {
        self.parsed_grid.grid.row_count == 1 && matches!(self.block.header, MazeHeader::Absent)
    }

    fn is_blank_or_comment(&self, text: &str) -> bool {
        is_blank_line(text) || is_comment(text, &self.config.symbol_options)
    }

    fn has_row_width(&self, text: &str) -> bool {
        self.block.non_blank_rows().next_back().is_some_and(|last_row| {
            count_symbols(trim_blanks(last_row.text)) == count_symbols(trim_blanks(text))
        })
    }

    /// Returns whether `text` can be another row of the maze. If the floor is spaces, rows may be
    /// trimmed to any width.
    fn may_be_row(&self, text: &str) -> bool {
        let symbol_table = &self.config.symbol_table;
        let starts_case =
            LineKind::from_text(text) != LineKind::Other && !self.block.contains_bytes(text);
        !starts_case
            && symbol_table.accepts_text(text)
            && (self.has_row_width(text) || !self.block.has_visible_floor(symbol_table))
    }

    /// For a maze that has only one of the start and exit markers, fails if later rows have only
    /// the other marker. Those rows are then probably part of this maze.
    fn reject_separated_markers(&self, input: &mut Scanner<'_>) -> Result<()> {
        let (present_marker, missing_marker) = match self.parsed_grid.start {
            Some(_) => (CellKind::Start, CellKind::Exit),
            None => (CellKind::Exit, CellKind::Start),
        };
        let mut offset = CURRENT_LINE;
        let mut found_missing_marker = false;
        while let Some((Line { text, .. }, next_offset)) = input.peek_line(offset)? {
            let has_marker = |kind| {
                text.contains(|symbol| self.config.symbol_table.get_kind(symbol) == Some(kind))
            };
            let is_note = is_prose(text, "", &self.config.symbol_options)
                && LineKind::from_text(text) == LineKind::Other;
            if self.is_blank_or_comment(text) || is_note {
                if found_missing_marker {
                    break;
                }
            } else if !self.may_be_row(text) {
                break;
            } else if has_marker(present_marker) {
                return Ok(());
            } else {
                found_missing_marker |= has_marker(missing_marker);
            }
            offset = next_offset;
        }
        if found_missing_marker {
            return Err(SourceLocation::from_line(input.line_number).to_error(format!(
                "a blank line or a note separates the start from the exit; {SEPARATE_MAZES_HINT}"
            )));
        }
        Ok(())
    }

    /// Fails if the next content line can be a row of the same width, and either only comments
    /// precede it or the maze has a single row. Otherwise that line starts another maze.
    fn reject_separated_row(&self, input: &mut Scanner<'_>) -> Result<()> {
        let content_offset =
            input.peek_past_lines(CURRENT_LINE, |text| self.is_blank_or_comment(text))?;
        let comments_end = input
            .peek_past_lines(CURRENT_LINE, |text| is_comment(text, &self.config.symbol_options))?;
        let has_similar_row = input
            .peek_line(content_offset)?
            .is_some_and(|(line, _)| self.may_be_row(line.text) && self.has_row_width(line.text));
        if !has_similar_row {
            return Ok(());
        }
        let location = SourceLocation::from_line(input.line_number);
        if comments_end.line_count == content_offset.line_count {
            Err(location.to_error(format!(
                "this comment may be inside a maze or between two mazes; {SEPARATE_MAZES_HINT}"
            )))
        } else if self.is_single_row_without_heading() {
            Err(location.to_error(
                "a blank line separates two rows of equal width; remove it, or add --maze if each \
                 row is a maze",
            ))
        } else {
            Ok(())
        }
    }
}

/// Parses `text` as a header or footer line: 1 to [`MAX_HEADER_NUMBER_COUNT`] integers of at most
/// [`MAX_HEADER_DIGIT_COUNT`] digits, with no leading zeros.
fn parse_header_numbers(text: &str) -> Option<Vec<u64>> {
    let is_short_integer = |token: &str| {
        token.len() <= MAX_HEADER_DIGIT_COUNT && (token.len() == 1 || !token.starts_with('0'))
    };
    let numbers: Vec<_> = split_tokens(text)
        .take(MAX_HEADER_NUMBER_COUNT + 1)
        .map(|token| parse_number(token).filter(|_| is_short_integer(token)))
        .collect::<Option<_>>()?;
    (1..=MAX_HEADER_NUMBER_COUNT).contains(&numbers.len()).then_some(numbers)
}

/// Fails if the remainder of `input` is one to four pairs of numbers. After a maze that has no
/// markers, those are probably the coordinates of its endpoints.
fn reject_trailing_coordinates(input: &mut Scanner<'_>) -> Result<()> {
    let mut numbers = Vec::new();
    let mut offset = CURRENT_LINE;
    while let Some((line, next_offset)) = input.peek_line(offset)?
        && numbers.len() < ENDPOINT_COORDINATE_COUNT
        && let Some(line_numbers) = parse_header_numbers(line.text)
        && line_numbers.len().is_multiple_of(2)
    {
        numbers.extend(line_numbers);
        offset = next_offset;
    }
    // `0 0` is the end-of-input sentinel, and `1 2` with two binary cells is a 1 x 2 maze.
    if matches!(numbers[..], [] | [0, 0] | [1, 2, 0 | 1, 0 | 1]) {
        return Ok(());
    }
    let content_offset = input.peek_past_lines(offset, is_blank_line)?;
    if input.peek_line(content_offset)?.is_some() {
        return Ok(());
    }
    Err(Error::new(ErrorKind::UnknownLayout, "unexpected numbers after the maze")
        .with_location(SourceLocation::from_line(input.line_number)))
}

/// Returns an error for the first or last line of `block`, which failed to parse, if that line is
/// probably a header or footer instead of a row.
pub fn diagnose_header_or_footer(block: &Block, config: &MazeConfig) -> Option<Error> {
    if block.is_array || config.symbol_options.has_digit_costs {
        return None;
    }
    let lines: Vec<_> = block.non_blank_rows().collect();
    // A header or footer may have several lines, but those are shorter than the rows.
    let sample_rows = lines.iter().skip(lines.len() / 3).take(WIDTH_SAMPLE_ROW_COUNT);
    let column_count = sample_rows.map(|row| count_cells(row.text)).max()?;
    [lines.first()?, lines.last()?].into_iter().find_map(|&line| {
        diagnose_non_row(line, &lines, column_count, config)
            .map(|error| error.with_location(line.location()))
    })
}

/// Returns an error if `line` is unlike the other `lines`, whose rows have `column_count` cells.
fn diagnose_non_row(
    line: Line<'_>,
    lines: &[Line<'_>],
    column_count: usize,
    config: &MazeConfig,
) -> Option<Error> {
    let other_lines =
        lines.iter().filter(|other| other.number != line.number).take(MAX_COMPARED_ROW_COUNT);
    let is_unique_to_line = |symbol: char| {
        let is_marker =
            matches!(config.symbol_table.get_kind(symbol), Some(CellKind::Start | CellKind::Exit));
        !is_marker && !other_lines.clone().any(|other| other.text.contains(symbol))
    };
    let symbols: Vec<_> =
        split_tokens(line.text).flat_map(str::chars).take(MAX_COMPARED_SYMBOL_COUNT).collect();
    let unique_count = symbols.iter().filter(|&&symbol| is_unique_to_line(symbol)).count();
    let is_outlier = lines.len() > 2 && 2 * unique_count >= symbols.len();
    let has_row_width =
        other_lines.clone().any(|other| count_cells(other.text) == count_cells(line.text));
    // One number may be a packed row, and `column_count - 1` numbers a row with a missing cell.
    let may_be_row = |number_count| {
        number_count == 1
            || number_count == column_count
            || number_count + 1 == column_count && number_count > 2
    };
    let quoted_line = quote_text(trim_blanks(line.text));
    match parse_header_numbers(&line.text.replace(['(', ')'], " ")) {
        Some(numbers) if is_outlier || !may_be_row(numbers.len()) => Some(Error::new(
            ErrorKind::UnknownLayout,
            format!("{quoted_line} is neither a row nor the size"),
        )),
        None if is_outlier && (!has_row_width || symbols.iter().any(char::is_ascii_digit)) => {
            Some(Error::new_input(format!(
                "expected a maze row, found {quoted_line}; put // before it if it is a comment, or \
                 describe the layout with --input"
            )))
        }
        _ => None,
    }
}
