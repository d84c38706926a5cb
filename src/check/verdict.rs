//! The checker's verdicts, with the exit codes and the names that testlib uses.

use std::fmt::{self, Display, Formatter};

/// The result of checking an output, with a message. It displays as one line.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer is correct. The message is the case count.
    Accepted(String),
    /// The output matches the format, but is incorrect.
    WrongAnswer(String),
    /// The output is malformed or truncated, or has trailing text.
    WrongFormat(String),
    /// The arguments, the input or the jury's answer is invalid, or the checker cannot decide.
    Fail(String),
}

/// The representation of a verdict in testlib's protocol.
pub struct VerdictReport<'a> {
    /// The checker's exit code.
    pub exit_code: u8,
    /// The start of the line on stderr.
    pub prefix: &'static str,
    /// The `outcome` attribute in the XML report.
    pub xml_outcome: &'static str,
    /// The text after the prefix.
    pub message: &'a str,
}

impl Verdict {
    /// Returns testlib's representation of the verdict.
    pub fn to_report(&self) -> VerdictReport<'_> {
        let (exit_code, prefix, xml_outcome, message) = match self {
            Self::Accepted(message) => (0, "ok", "accepted", message),
            Self::WrongAnswer(message) => (1, "wrong answer", "wrong-answer", message),
            Self::WrongFormat(message) => (2, "wrong output format", "presentation-error", message),
            Self::Fail(message) => (3, "FAIL", "fail", message),
        };
        VerdictReport { exit_code, prefix, xml_outcome, message }
    }
}

impl Display for Verdict {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let VerdictReport { prefix, message, .. } = self.to_report();
        write!(formatter, "{prefix} {message}")
    }
}
