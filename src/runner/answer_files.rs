//! Compares an output with a test's answer file line by line, or updates that file.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::check::protocol::open_answer;
use crate::error::{Error, Result, quote_text};
use crate::format::Format;
use crate::io::output_file::{OutputFile, ProtectedFiles};
use crate::io::scanner::{Scanner, is_blank};
use crate::io::writer::with_writer;
use crate::runner::unified_diff::format_hunks;
use crate::solve::solve_all;

/// The result of comparing or updating an answer file.
pub enum AnswerFileStatus {
    /// The comparison found no difference.
    Matches,
    /// The comparison found a difference.
    Differs(LineMismatch),
    /// The update left the file unmodified, because it was already correct.
    Unchanged,
    /// The update overwrote the file.
    Changed,
    /// The update created the file.
    Created,
}

impl Display for AnswerFileStatus {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matches => formatter.write_str("ok"),
            Self::Differs(mismatch) => mismatch.fmt(formatter),
            Self::Unchanged => formatter.write_str("unchanged"),
            Self::Changed => formatter.write_str("changed"),
            Self::Created => formatter.write_str("new"),
        }
    }
}

/// The difference between an output and an answer file. It displays as the first differing line.
pub struct LineMismatch {
    line_number: u64,
    /// The answer file's line, quoted for a message.
    expected: String,
    /// The output's line, quoted for a message.
    actual: String,
    /// The hunks of a unified diff from the answer file to the output.
    pub diff_hunks: String,
}

impl Display for LineMismatch {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Self { line_number, expected, actual, .. } = self;
        write!(
            formatter,
            "differs at line {line_number}: expected {expected} from the answer file, found \
             {actual}"
        )
    }
}

/// Returns the text of the answer file at `answer_path`.
pub fn read_answer_file(answer_path: &Path) -> Result<String> {
    open_answer(answer_path).and_then(io::read_to_string).map_err(|error| {
        Error::new_usage(format!("answer file: {error}, or write it with --update"))
    })
}

/// Solves `input` and compares the output with the file at `answer_path`.
pub fn compare_answer_file(
    format: &Format,
    input: &mut dyn Read,
    answer_path: &Path,
) -> Result<AnswerFileStatus> {
    let output = solve_to_bytes(format, input)?;
    Ok(find_mismatch(&read_answer_file(answer_path)?, &output)
        .map_or(AnswerFileStatus::Matches, AnswerFileStatus::Differs))
}

/// Solves `input` and writes the output to `answer_path`, unless that file already matches it.
/// Fails if `answer_path` is one of `protected_files`.
pub fn update_answer_file(
    format: &Format,
    input: &mut dyn Read,
    answer_path: &Path,
    protected_files: &ProtectedFiles,
) -> Result<AnswerFileStatus> {
    let output = solve_to_bytes(format, input)?;
    if let Ok(expected) = fs::read_to_string(answer_path)
        && find_mismatch(&expected, &output).is_none()
    {
        return Ok(AnswerFileStatus::Unchanged);
    }
    if output.is_empty() {
        return Err(Error::new_input(
            "the input contains no case; check the program that wrote it",
        ));
    }
    let status =
        if answer_path.exists() { AnswerFileStatus::Changed } else { AnswerFileStatus::Created };
    OutputFile::with_content(answer_path, &output, protected_files)
        .and_then(OutputFile::commit)
        .map_err(|error| Error::new_usage(format!("cannot write {error}")))?;
    Ok(status)
}

/// Solves every case of `input`, and returns the output.
pub fn solve_to_bytes(format: &Format, input: &mut dyn Read) -> Result<Vec<u8>> {
    let mut buffer = FallibleBuffer::default();
    with_writer(&mut buffer, |writer| solve_all(format, &mut Scanner::new(input), writer))?;
    Ok(buffer.bytes)
}

/// Returns how `actual` differs from `expected`, or `None` if it matches. Line endings, trailing
/// whitespace and a byte-order mark are ignored, because editors and version control change them.
pub fn find_mismatch(expected: &str, actual: &[u8]) -> Option<LineMismatch> {
    let actual = String::from_utf8_lossy(actual);
    let [all_expected_lines, all_actual_lines] = [expected, &actual].map(|text| {
        text.trim_start_matches('\u{feff}').trim_end_matches(is_blank).lines().map(str::trim_end)
    });
    let (mut expected_lines, mut actual_lines) =
        (all_expected_lines.clone(), all_actual_lines.clone());
    let describe_line = |line: Option<&str>| line.map_or("end of file".into(), quote_text);
    let mut line_number = 1;
    loop {
        match (expected_lines.next(), actual_lines.next()) {
            (None, None) => return None,
            (expected_line, actual_line) if expected_line != actual_line => {
                let [expected, actual] = [expected_line, actual_line].map(describe_line);
                let diff_hunks = format_hunks(all_expected_lines, all_actual_lines);
                return Some(LineMismatch { line_number, expected, actual, diff_hunks });
            }
            _ => line_number += 1,
        }
    }
}

/// An in-memory writer that returns an error instead of aborting when allocation fails.
#[derive(Default)]
struct FallibleBuffer {
    bytes: Vec<u8>,
}

impl Write for FallibleBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.try_reserve(bytes.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
