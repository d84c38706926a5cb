//! The standard verdict codes of online judges.

use std::fmt::{self, Display, Formatter};

/// The verdict on a program for one test. It displays as its abbreviation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerdictCode {
    /// `AC`: the output is correct.
    Accepted,
    /// `WA`: the output is incorrect or malformed.
    WrongAnswer,
    /// `TLE`: the CPU time or the wall time exceeded its limit.
    TimeLimitExceeded,
    /// `MLE`: the resident memory exceeded its limit.
    MemoryLimitExceeded,
    /// `RE`: the program exited with a nonzero code, or was terminated by a signal.
    RuntimeError,
    /// `OLE`: stdout or stderr exceeded its limit.
    OutputLimitExceeded,
    /// `CE`: the program does not compile.
    CompileError,
}

impl Display for VerdictCode {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimitExceeded => "TLE",
            Self::MemoryLimitExceeded => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimitExceeded => "OLE",
            Self::CompileError => "CE",
        })
    }
}
