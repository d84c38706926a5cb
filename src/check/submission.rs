//! The state of one output under test while it is checked case by case.
//!
//! The end of an answer can be ambiguous: for example, a route may pass its exit and return to it.
//! So each case has a set of possible start offsets: the possible end offsets of the previous one.

use std::io::{self, Read, Write};
use std::mem;

use crate::check::matcher::MAX_LIST_END_COUNT;
use crate::check::output_reader::{
    AnswerError, CheckResult, Offset, OutputReader, collect_ok_or_first_error,
};
use crate::check::verdict::Verdict;

/// The maximum number of possible start offsets of one case.
const MAX_START_OFFSET_COUNT: usize = 2 * MAX_LIST_END_COUNT;

/// An output, and the result of checking it so far.
pub struct Submission<'a> {
    reader: OutputReader<'a>,
    /// Whether the output contains only whitespace.
    pub is_empty: bool,
    /// The offsets at which the current answer may start. It is empty after a rejection.
    start_offsets: Vec<Offset>,
    /// The offsets at which the current answer may end, the most likely first, or its error.
    end_offsets: CheckResult<Vec<Offset>>,
    /// The verdict for the first incorrect answer.
    rejection: Option<Verdict>,
}

impl<'a> Submission<'a> {
    /// Creates a submission that is positioned at the first token of `source`.
    pub fn new(source: &'a mut dyn Read, ignores_letter_case: bool) -> Self {
        let mut reader = OutputReader::new(source, ignores_letter_case);
        let offset = reader.find_first_token();
        let is_empty = reader.is_end(offset) && reader.read_error.is_none();
        let (start_offsets, end_offsets) = (vec![offset], Ok(vec![offset]));
        Self { reader, is_empty, start_offsets, end_offsets, rejection: None }
    }

    /// Whether the current answer is known to be correct, or an earlier one was rejected.
    pub fn is_case_decided(&self) -> bool {
        self.rejection.is_some() || self.end_offsets.is_ok()
    }

    /// Discards the result of the comparison with the solver's answer. A call to
    /// [`verify_case`](Self::verify_case) must follow.
    pub fn discard_comparison(&mut self) {
        self.end_offsets = Err(AnswerError::Wrong(0, String::new()));
    }

    /// Calls `verify_answer` at each start offset, and adds the end offsets that it returns. Its
    /// error replaces that of the comparison, which is less specific.
    pub fn verify_case(
        &mut self,
        mut verify_answer: impl FnMut(&mut OutputReader<'a>, Offset) -> CheckResult<Vec<Offset>>,
    ) {
        let results =
            self.start_offsets.iter().map(|&offset| verify_answer(&mut self.reader, offset));
        let verified_offsets = collect_ok_or_first_error(results).map(|offsets| offsets.concat());
        match &mut self.end_offsets {
            Ok(end_offsets) => end_offsets.extend(verified_offsets.unwrap_or_default()),
            Err(_) => self.end_offsets = verified_offsets,
        }
    }

    /// Records any error in the answer to case `case_number`, and advances to the next answer.
    pub fn finish_case(&mut self, case_number: u64) {
        self.start_offsets.clear();
        match mem::replace(&mut self.end_offsets, Ok(Vec::new())) {
            Ok(end_offsets) => {
                for offset in end_offsets {
                    if self.start_offsets.len() < MAX_START_OFFSET_COUNT
                        && !self.start_offsets.contains(&offset)
                    {
                        self.start_offsets.push(offset);
                    }
                }
            }
            Err(error) => self.record_rejection(case_number, &error),
        }
        if let Some(&min_offset) = self.start_offsets.iter().min() {
            self.reader.discard_before(min_offset);
        }
        self.end_offsets = Ok(self.start_offsets.clone());
    }

    /// Checks that the output ends after `case_count` answers. Returns the verdict if the
    /// submission is rejected, and `None` if it is correct.
    pub fn finish(mut self, case_count: u64) -> Option<Verdict> {
        let is_at_end = self.start_offsets.iter().any(|&offset| self.reader.is_end(offset))
            && self.reader.read_error.is_none();
        if !is_at_end && let Some(&offset) = self.start_offsets.first() {
            let error = self.reader.create_format_error(offset, "the end of the output");
            self.record_rejection(case_count, &error);
        }
        self.rejection
    }

    fn record_rejection(&mut self, case_number: u64, error: &AnswerError) {
        let message = format!("case {case_number}, {}", self.reader.format_error(error));
        self.rejection = Some(match error {
            AnswerError::Wrong(..) if self.reader.read_error.is_none() => {
                Verdict::WrongAnswer(message)
            }
            AnswerError::Undecidable(..) => Verdict::Fail(message),
            _ => Verdict::WrongFormat(message),
        });
    }

    /// Advances each end offset over `expected_text`, the next part of the solver's answer, and
    /// drops those at which it does not match.
    fn compare_text(&mut self, expected_text: &[u8]) {
        let (reader, Ok(end_offsets)) = (&mut self.reader, &self.end_offsets) else { return };
        self.end_offsets = collect_ok_or_first_error(end_offsets.iter().map(|&offset| {
            reader.match_text(offset, expected_text).map_err(|mismatch| {
                let (token_offset, expected) = mismatch.describe_expected_token(expected_text);
                match reader.create_format_error(token_offset, &expected) {
                    // A different token is a wrong answer; only truncation is a format error.
                    AnswerError::Malformed(offset, message) if !reader.is_end(offset) => {
                        AnswerError::Wrong(offset + 1, message)
                    }
                    error => error,
                }
            })
        }));
    }

    /// Whether the current answer matches the part of the solver's answer compared so far.
    fn is_matching(&self) -> bool {
        self.end_offsets.as_ref().is_ok_and(|offsets| !offsets.is_empty())
    }
}

/// A writer that compares the solver's answer with each submission incrementally, so that the
/// answer is never buffered in full. Writes fail once no submission matches.
pub struct ComparingWriter<'a, 'source> {
    submissions: &'a mut [Submission<'source>],
}

impl<'a, 'source> ComparingWriter<'a, 'source> {
    /// Creates a writer that compares with the current answer of each of `submissions`.
    pub fn new(submissions: &'a mut [Submission<'source>]) -> Self {
        Self { submissions }
    }
}

impl Write for ComparingWriter<'_, '_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.submissions.iter_mut().for_each(|submission| submission.compare_text(text));
        Ok(if self.submissions.iter().any(Submission::is_matching) { text.len() } else { 0 })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
