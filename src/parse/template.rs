//! Parses the cases of an input according to an `--input` template.

use crate::allocation::try_push;
use crate::error::{Result, SourceLocation, quote_text};
use crate::format::Format;
use crate::format::values::CaseCount;
use crate::io::lines::{CURRENT_LINE, Lookahead, is_blank_line};
use crate::io::scanner::{Scanner, decode_first_char, is_separator};
use crate::io::tokens::NumberSpec;
use crate::options::puzzle_kind::PuzzleKind;
use crate::parse::grid::by_template::MazeReader;
use crate::puzzles::case::Case;
use crate::puzzles::crossing::case::CrossingCase;
use crate::puzzles::crossing::config::CrossingConfig;
use crate::puzzles::crossing::fields::{CrossingKind, PEOPLE, TIMES};
use crate::puzzles::jugs::case::JugCase;
use crate::puzzles::maze::case::MazeCase;
use crate::template::fields::FieldValues;
use crate::template::input::{InputTemplate, get_leading_literal};

/// The first number of an input under `--cases counted`.
pub const CASE_COUNT: NumberSpec =
    NumberSpec { description: "the number of cases", max_value: 1 << 60 };

/// Calls `visit` for each case of `input` as soon as it has been read.
pub fn read_cases(
    format: &Format,
    template: &InputTemplate,
    input: &mut Scanner<'_>,
    visit: impl FnMut(&dyn Case, &FieldValues) -> Result<()>,
) -> Result<()> {
    let puzzles = &format.puzzles;
    match format.only_puzzle.unwrap_or_default() {
        PuzzleKind::Jugs => repeat_cases(format, input, visit, |input, values| {
            template.read_head_into(values, input)?;
            JugCase::new(&puzzles.jugs, values, puzzles.jugs.full_jug)
        }),
        PuzzleKind::Maze => {
            let mut reader = MazeReader::new(&puzzles.maze, template);
            repeat_cases(format, input, visit, |input, values| {
                Ok(MazeCase::new(&puzzles.maze, reader.read_maze(input, values)?))
            })
        }
        PuzzleKind::Crossing => repeat_cases(format, input, visit, |input, values| {
            let times;
            (*values, times) = read_crossing_fields(template, input)?;
            create_crossing(&puzzles.crossing, values, times)
        }),
    }
}

/// Calls `read_case` and then `visit` as often as `format` requires. `read_case` stores the values
/// of the numeric fields in its second argument.
fn repeat_cases<T: Case>(
    format: &Format,
    input: &mut Scanner<'_>,
    mut visit: impl FnMut(&dyn Case, &FieldValues) -> Result<()>,
    mut read_case: impl FnMut(&mut Scanner<'_>, &mut FieldValues) -> Result<T>,
) -> Result<()> {
    let declared_count = match format.case_count {
        CaseCount::One => Some(1),
        CaseCount::Prefixed => Some(CASE_COUNT.read(input, "")?),
        CaseCount::Many => None,
    };
    let mut values = FieldValues::default();
    for finished_count in 0..declared_count.unwrap_or(u64::MAX) {
        let is_case_next = format.sentinel.is_none()
            && matches!(input.buffered_bytes(), [b'\n', b'1'..=b'9', ..] | [b'1'..=b'9', ..]);
        if declared_count.is_none() && !is_case_next {
            if find_sentinel_end(format, input)?.is_some() {
                break;
            } else if is_end_of_cases(input, finished_count)? {
                return Ok(());
            }
        }
        let case = read_case(input, &mut values);
        let location = SourceLocation::from_line(input.last_line_number());
        // Borrowing the case avoids a copy.
        let case = match case {
            Ok(ref case) => case,
            Err(error) => return Err(error.with_location(location)),
        };
        // Text after the only case means that it was misparsed, so it must not be answered.
        if format.case_count == CaseCount::One {
            expect_end_of_input(format, input)?;
        }
        visit(case, &values).map_err(|error| error.with_location(location))?;
    }
    expect_end_of_input(format, input)
}

/// Returns the offset after the next non-blank line, if that line is the sentinel of `format`.
#[inline]
pub fn find_sentinel_end(format: &Format, input: &mut Scanner<'_>) -> Result<Option<Lookahead>> {
    let Some(sentinel) = &format.sentinel else { return Ok(None) };
    let line_offset = input.peek_past_lines(CURRENT_LINE, is_blank_line)?;
    let is_sentinel = |text: &str| text.split_whitespace().eq(sentinel.split_whitespace());
    Ok(input.peek_line(line_offset)?.filter(|(line, _)| is_sentinel(line.text)).map(|(_, end)| end))
}

/// Creates the crossing of the kind that `config` selects, from its fields and its `times`.
fn create_crossing<'a>(
    config: &'a CrossingConfig,
    values: &FieldValues,
    times: Vec<u64>,
) -> Result<CrossingCase<'a>> {
    match config.kind {
        Some(CrossingKind::Tigers) => config.create_tiger_case(values),
        Some(CrossingKind::Bridge) => config.create_bridge_case(times),
        _ => config.create_missionary_case(values),
    }
}

/// Returns the numeric fields of a crossing and its `{times}` list. Without `{people}`, the list
/// extends to the end of its line.
pub fn read_crossing_fields(
    template: &InputTemplate,
    input: &mut Scanner<'_>,
) -> Result<(FieldValues, Vec<u64>)> {
    let (mut values, mut times) = (template.read_head(input)?, Vec::new());
    let person_count = if template.has_field(TIMES) { values.get(PEOPLE) } else { Some(0) };
    let has_next_time = |times: &[u64], input: &Scanner<'_>| {
        if let Some(person_count) = person_count {
            return (times.len() as u64) < person_count;
        }
        let next_byte = input.buffered_bytes().iter().find(|byte| !b" \t,;".contains(byte));
        times.is_empty() || next_byte.is_some_and(u8::is_ascii_digit)
    };
    while has_next_time(&times, input) {
        try_push(&mut times, TIMES.spec.read(input, get_leading_literal(template.tail()))?)?;
    }
    template.read_tail(&mut values, input)?;
    Ok((values, times))
}

/// Fails if a non-interactive `input` has anything left but separators and the sentinel.
fn expect_end_of_input(format: &Format, input: &mut Scanner<'_>) -> Result<()> {
    if input.is_interactive {
        return Ok(());
    }
    if let Some(sentinel_end) = find_sentinel_end(format, input)? {
        input.advance_to_line(sentinel_end);
    }
    if !input.skip_while(is_separator)? {
        return Ok(());
    }
    Err(input.create_error_at_cursor(format!(
        "expected the end of the input after the last case, found {}; remove it, or correct the \
         preceding size or count",
        quote_text(input.peek_token())
    )))
}

/// Whether the remaining input consists of separators and, if `finished_case_count` is positive,
/// at most one terminator line of zeros.
#[inline]
pub fn is_end_of_cases(input: &mut Scanner<'_>, finished_case_count: u64) -> Result<bool> {
    /// Ctrl-Z, the end-of-file marker of DOS.
    const DOS_END_OF_FILE: u8 = 0x1a;

    // Leading spaces may be floor cells of the next grid, so ASCII whitespace is not consumed.
    let (mut scanned_byte_count, mut has_zero, mut is_past_terminator) = (0, false, false);
    loop {
        for (offset, &byte) in input.buffered_bytes().iter().enumerate().skip(scanned_byte_count) {
            match byte {
                b'0' if finished_case_count > 0 && !is_past_terminator => has_zero = true,
                b'\n' => is_past_terminator = has_zero,
                b' ' | b'\t' | b'\r' | b',' | b';' | DOS_END_OF_FILE => {}
                128..
                    if !has_zero
                        && is_separator(decode_first_char(&input.buffered_bytes()[offset..])) =>
                {
                    return Ok(!input.skip_while(is_separator)?);
                }
                _ => return Ok(false),
            }
        }
        scanned_byte_count = input.buffered_bytes().len();
        if !input.fill_buffer()? {
            return Ok(true);
        }
    }
}
