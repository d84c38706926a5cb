//! The result of one run of a user's program: its outcome, resource usage, stdout and stderr.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::process::ExitStatus;

use crate::check::checker::check_output;
use crate::check::verdict::Verdict;
use crate::error::escape_invisible;
use crate::format::Format;
use crate::runner::resource_usage::{ExceededLimit, ResourceUsage};
use crate::runner::verdict_code::VerdictCode;

/// The limit on the size of stdout, and on that of stderr, in one run.
pub const MAX_OUTPUT_BYTES: u64 = 256 << 20;
/// The maximum size of the start of stderr in a report, and that of its end.
pub const STDERR_EXCERPT_BYTES: u64 = 1000;
/// The maximum line count of the start of stderr in a report, and that of its end.
const STDERR_EXCERPT_LINE_COUNT: usize = 5;
/// The maximum number of stderr characters in a one-line description.
const MAX_STDERR_LINE_LENGTH: usize = 120;

/// How a run terminated.
pub enum RunOutcome {
    /// The exit code is 0, and the output has not been checked.
    Exited,
    /// The exit code is 0, and the output has this verdict.
    Checked(Verdict),
    /// The process exited with a nonzero code, or was terminated by a signal.
    Crashed(ExitStatus),
    /// The run exceeded a time limit or the memory limit.
    LimitExceeded(ExceededLimit),
    /// Stdout or stderr exceeded [`MAX_OUTPUT_BYTES`].
    OutputLimitExceeded,
}

/// The result of one run.
pub struct RunResult {
    /// How the run terminated.
    pub outcome: RunOutcome,
    /// The time and the memory that the run used.
    pub usage: ResourceUsage,
    /// The temporary file that captured stdout.
    pub stdout: File,
    /// The temporary file that captured stderr.
    pub stderr: File,
}

impl RunResult {
    /// If the exit code is 0, calls the checker on the output for `input`, and also on `answer` if
    /// there is one.
    pub fn check_output(&mut self, format: &Format, mut input: &File, mut answer: Option<File>) {
        if let RunOutcome::Exited = self.outcome {
            let mut output = (&self.stdout).take(MAX_OUTPUT_BYTES);
            let answer = answer.as_mut().map(|file| file as &mut dyn Read);
            self.outcome =
                RunOutcome::Checked(check_output(format, &mut input, &mut output, answer));
        }
    }

    /// Returns the verdict on the program, or `None` if the output is unchecked or the checker
    /// could not judge it.
    pub fn verdict_code(&self) -> Option<VerdictCode> {
        Some(match self.outcome {
            RunOutcome::Exited | RunOutcome::Checked(Verdict::Fail(_)) => return None,
            RunOutcome::Checked(Verdict::Accepted(_)) => VerdictCode::Accepted,
            RunOutcome::Checked(_) => VerdictCode::WrongAnswer,
            RunOutcome::Crashed(_) => VerdictCode::RuntimeError,
            RunOutcome::LimitExceeded(ExceededLimit::Memory(_)) => VerdictCode::MemoryLimitExceeded,
            RunOutcome::LimitExceeded(_) => VerdictCode::TimeLimitExceeded,
            RunOutcome::OutputLimitExceeded => VerdictCode::OutputLimitExceeded,
        })
    }

    /// Returns whether the output was accepted.
    pub fn is_accepted(&self) -> bool {
        self.verdict_code() == Some(VerdictCode::Accepted)
    }

    /// Returns a one-line description of the outcome.
    pub fn describe_outcome(&self) -> String {
        match &self.outcome {
            RunOutcome::Exited => "exited".into(),
            RunOutcome::Checked(verdict) => verdict.to_string(),
            RunOutcome::Crashed(status) => match self.read_stderr_excerpt().last() {
                Some(line) => {
                    let line = escape_invisible(line.trim().chars().take(MAX_STDERR_LINE_LENGTH));
                    format!("crashed with {status}; last line of stderr: '{line}'")
                }
                None => format!("crashed with {status}"),
            },
            RunOutcome::LimitExceeded(limit) => limit.to_string(),
            RunOutcome::OutputLimitExceeded => {
                format!("output limit of {} MiB exceeded", MAX_OUTPUT_BYTES >> 20)
            }
        }
    }

    /// Returns the lines of stderr. If it is long, returns its start, the line `...` and its end.
    pub fn read_stderr_excerpt(&self) -> Vec<String> {
        let read_lines = |offset, max_byte_count| -> Vec<String> {
            self.read_stderr(offset, max_byte_count).trim_end().lines().map(String::from).collect()
        };
        let byte_count = self.stderr.metadata().map_or(0, |metadata| metadata.len());
        let (mut head, mut tail) = if byte_count <= 2 * STDERR_EXCERPT_BYTES {
            let lines = read_lines(0, byte_count);
            if lines.len() <= 2 * STDERR_EXCERPT_LINE_COUNT {
                return lines;
            }
            (lines.clone(), lines)
        } else {
            let tail = read_lines(byte_count - STDERR_EXCERPT_BYTES, STDERR_EXCERPT_BYTES);
            (read_lines(0, STDERR_EXCERPT_BYTES), tail)
        };
        head.truncate(STDERR_EXCERPT_LINE_COUNT);
        tail.drain(..tail.len().saturating_sub(STDERR_EXCERPT_LINE_COUNT));
        [head, vec!["...".into()], tail].concat()
    }

    /// Returns up to `max_byte_count` bytes of stderr from `offset`, decoded as lossy UTF-8.
    pub fn read_stderr(&self, offset: u64, max_byte_count: u64) -> String {
        String::from_utf8_lossy(&read_range(&self.stderr, offset, max_byte_count)).into()
    }
}

/// Reads up to `max_byte_count` bytes of `file` from `offset`. I/O errors are ignored, because the
/// bytes only add detail to a failure report.
pub fn read_range(mut file: &File, offset: u64, max_byte_count: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if file.seek(SeekFrom::Start(offset)).is_ok() {
        let _ = file.take(max_byte_count).read_to_end(&mut bytes);
    }
    bytes
}
