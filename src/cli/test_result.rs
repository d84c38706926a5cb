//! The result of one program on one test, which every report formats.

use crate::error::{Error, ErrorKind};
use crate::runner::resource_usage::ResourceUsage;
use crate::runner::run_result::RunResult;
use crate::runner::verdict_code::VerdictCode;

/// What a test showed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestStatus {
    /// The program or the built-in solver received this verdict.
    Judged(VerdictCode),
    /// `--update` created or overwrote the answer file.
    Written,
    /// There is no verdict, because the input, its options or the answer file is invalid.
    InvalidTest,
    /// There is no verdict, because the program or its compiler cannot be started.
    NotStarted,
}

/// The result of one program, or of the built-in solver, on one test.
pub struct TestResult {
    /// What the test showed.
    pub status: TestStatus,
    /// The one-line description of the result.
    pub message: String,
    /// The resources that the run used; zero if there was no run.
    pub usage: ResourceUsage,
    /// The excerpts and the diff that explain a failure, as lines that end with a newline.
    pub details: String,
}

impl TestResult {
    /// Creates a result that has no usage and no details.
    pub fn new(status: TestStatus, message: String) -> Self {
        Self { status, message, usage: ResourceUsage::default(), details: String::new() }
    }

    /// Creates the result of a `run` whose output has been judged. It has no details.
    pub fn from_run(run: &RunResult) -> Self {
        let status = run.verdict_code().map_or(TestStatus::InvalidTest, TestStatus::Judged);
        Self { usage: run.usage, ..Self::new(status, run.describe_outcome()) }
    }

    /// Creates the result of a test that cannot be evaluated because of `error`.
    pub fn from_test_error(error: &Error) -> Self {
        Self::new(TestStatus::InvalidTest, format!("FAIL {error}"))
    }

    /// Creates the result of a program that cannot be built or started because of `error`.
    pub fn from_program_error(error: &Error) -> Self {
        if error.kind() == ErrorKind::Compile {
            let status = TestStatus::Judged(VerdictCode::CompileError);
            return Self::new(status, format!("does not compile: {error}"));
        }
        Self::new(TestStatus::NotStarted, error.to_string())
    }

    /// Returns the verdict, or `None` if nothing was judged.
    pub fn verdict_code(&self) -> Option<VerdictCode> {
        match self.status {
            TestStatus::Judged(code) => Some(code),
            _ => None,
        }
    }

    /// Returns the verdict code for a machine-readable report, or `FAIL` if there is none.
    pub fn format_verdict(&self) -> String {
        self.verdict_code().map_or("FAIL".into(), |code| code.to_string())
    }

    /// Returns the message, followed by the verdict code in parentheses if there is one.
    pub fn format_summary(&self) -> String {
        match self.verdict_code() {
            Some(code) => format!("{} ({code})", self.message),
            None => self.message.clone(),
        }
    }

    /// Returns whether the verdict is `AC`.
    pub fn is_accepted(&self) -> bool {
        self.verdict_code() == Some(VerdictCode::Accepted)
    }
}
