//! Runs the tests of `solver test` and `solver grade`, with users' programs or the built-in solver.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::thread;
use std::time::Instant;

use crate::check::checker::check_output;
use crate::check::protocol::open_answer;
use crate::check::verdict::Verdict;
use crate::cli::arguments::Arguments;
use crate::cli::excerpts::{
    CAPTURED_BYTES, format_excerpt, format_output_excerpts, format_solution_excerpt,
};
use crate::cli::test_result::{TestResult, TestStatus};
use crate::error::{Error, Result};
use crate::format::Format;
use crate::options::flags;
use crate::runner::answer_files::{
    AnswerFileStatus, LineMismatch, find_mismatch, read_answer_file,
};
use crate::runner::program::Program;
use crate::runner::resource_usage::ResourceUsage;
use crate::runner::run_result::{MAX_OUTPUT_BYTES, RunOutcome, RunResult, read_range};
use crate::runner::scheduler::run_in_parallel;
use crate::runner::test_discovery::{TestFile, format_path};
use crate::runner::verdict_code::VerdictCode;

/// The maximum line count of an excerpt, which is low because many tests can fail.
const EXCERPT_LINE_COUNT: usize = 10;

/// The options with which tests are run.
pub struct TestRunner<'a> {
    arguments: &'a Arguments,
    /// The maximum number of parallel tasks.
    pub job_count: NonZeroUsize,
    /// Whether a program's output is compared with the answer file instead of being checked.
    is_exact: bool,
}

/// The files and the format of a test.
struct OpenTest {
    input: File,
    format: Format,
    /// The text of the answer file, under `--exact` only.
    exact_answer: Option<String>,
}

impl<'a> TestRunner<'a> {
    /// Validates the options in `arguments`, so that an error is reported once and not per test.
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        arguments.build_format()?;
        let job_count = match arguments.parse_integer(flags::JOBS, 1)? {
            Some(count) => NonZeroUsize::new(count.try_into().unwrap_or(usize::MAX)),
            None => thread::available_parallelism().ok(),
        };
        let job_count = job_count.unwrap_or(NonZeroUsize::MIN);
        Ok(Self { arguments, job_count, is_exact: arguments.options.contains(flags::EXACT) })
    }

    /// Runs each of `programs`, or its build error, on each of `tests`. Calls
    /// `handle_result(program_index, test, result)` in the order of `programs` and then of `tests`.
    pub fn run_programs(
        &self,
        programs: &[Result<Program>],
        tests: &[TestFile],
        mut handle_result: impl FnMut(usize, &TestFile, TestResult) -> Result<()>,
    ) -> Result<()> {
        let runs: Vec<_> = (0..programs.len())
            .flat_map(|program_index| tests.iter().map(move |test| (program_index, test)))
            .collect();
        run_in_parallel(
            &runs,
            self.job_count,
            |&(program_index, test)| match &programs[program_index] {
                Ok(program) => self.run_program_test(program, test),
                Err(error) => TestResult::from_program_error(error),
            },
            |&(program_index, test), result| handle_result(program_index, test, result),
        )
    }

    /// Runs `program` on `test`, under the limits of the test's format, and judges its output.
    fn run_program_test(&self, program: &Program, test: &TestFile) -> TestResult {
        let OpenTest { input, format, exact_answer } = match self.open_program_test(test) {
            Ok(open_test) => open_test,
            Err(error) => return TestResult::from_test_error(&error),
        };
        let mut run = match program.run(&input, format.resource_limits.into()) {
            Ok(run) => run,
            Err(error) => return TestResult::from_program_error(&error),
        };
        let mut diff = String::new();
        match (&run.outcome, exact_answer) {
            (RunOutcome::Exited, Some(answer)) => {
                let output = read_range(&run.stdout, 0, MAX_OUTPUT_BYTES);
                run.outcome = RunOutcome::Checked(match find_mismatch(&answer, &output) {
                    Some(mismatch) => {
                        diff = format_diff(test, &mismatch);
                        Verdict::WrongAnswer(mismatch.to_string())
                    }
                    None => Verdict::Accepted("matches the answer file".into()),
                });
            }
            (RunOutcome::Exited, None) => {
                run.check_output(&format, &input, File::open(&test.answer_path).ok());
            }
            // A program is not responsible for failing on an invalid test.
            _ if let Some(result) = self.find_test_error(test) => {
                return TestResult { usage: run.usage, ..result };
            }
            _ => {}
        }
        let mut result = TestResult::from_run(&run);
        if result.verdict_code().is_some() && !result.is_accepted() {
            result.details = format_excerpts(test, &format, &run) + &diff;
        }
        result
    }

    /// Runs the built-in solver on `test` by calling `process_answer_file(format, input)`, which
    /// compares or updates the answer file.
    pub fn run_solver_test(
        &self,
        test: &TestFile,
        process_answer_file: impl FnOnce(&Format, &mut File) -> Result<AnswerFileStatus>,
    ) -> TestResult {
        let OpenTest { mut input, format, .. } = match self.open_test(test) {
            Ok(open_test) => open_test,
            Err(error) => return TestResult::from_test_error(&error),
        };
        let start_time = Instant::now();
        let result = process_answer_file(&format, &mut input);
        let usage = ResourceUsage::from_elapsed_time(start_time.elapsed());
        let file_status = match result {
            Ok(file_status) => file_status,
            Err(error) => return TestResult { usage, ..TestResult::from_test_error(&error) },
        };
        let (status, details) = match &file_status {
            AnswerFileStatus::Matches | AnswerFileStatus::Unchanged => {
                (TestStatus::Judged(VerdictCode::Accepted), String::new())
            }
            AnswerFileStatus::Changed | AnswerFileStatus::Created => {
                (TestStatus::Written, String::new())
            }
            AnswerFileStatus::Differs(mismatch) => {
                (TestStatus::Judged(VerdictCode::WrongAnswer), format_diff(test, mismatch))
            }
        };
        TestResult { status, message: file_status.to_string(), usage, details }
    }

    /// Returns the `FAIL` result of `test` if its input, options or answer file are invalid. Under
    /// `--exact`, the input is not parsed.
    pub fn find_test_error(&self, test: &TestFile) -> Option<TestResult> {
        let OpenTest { mut input, format, .. } = match self.open_program_test(test) {
            Ok(_) if self.is_exact => return None,
            Ok(open_test) => open_test,
            Err(error) => return Some(TestResult::from_test_error(&error)),
        };
        // The checker validates the input and the answer file even if the output is empty.
        let mut answer_file = File::open(&test.answer_path).ok();
        let answer = answer_file.as_mut().map(|file| file as &mut dyn Read);
        let verdict = check_output(&format, &mut input, &mut io::empty(), answer);
        matches!(verdict, Verdict::Fail(_))
            .then(|| TestResult::new(TestStatus::InvalidTest, verdict.to_string()))
    }

    /// Opens the input file of `test`, and builds its format.
    fn open_test(&self, test: &TestFile) -> Result<OpenTest> {
        let input = File::open(&test.input_path).map_err(Error::from_read)?;
        let format = self.arguments.build_test_format(&test.input_path)?;
        Ok(OpenTest { input, format, exact_answer: None })
    }

    /// Like [`Self::open_test`], but fails if the answer file cannot be read as text. The file may
    /// be missing, except under `--exact`.
    fn open_program_test(&self, test: &TestFile) -> Result<OpenTest> {
        if test.answer_path.exists()
            && let Err(error) = open_answer(&test.answer_path)
        {
            return Err(Error::new_usage(format!("answer file: {error}")));
        }
        let exact_answer =
            self.is_exact.then(|| read_answer_file(&test.answer_path)).transpose()?;
        Ok(OpenTest { exact_answer, ..self.open_test(test)? })
    }
}

/// Formats the input of `test`, its expected output, and the output and stderr of `run`.
fn format_excerpts(test: &TestFile, format: &Format, run: &RunResult) -> String {
    let read_prefix =
        |path| File::open(path).map_or(Vec::new(), |file| read_range(&file, 0, CAPTURED_BYTES));
    let answer = read_prefix(&test.answer_path);
    let expected_excerpt = match File::open(&test.input_path) {
        Ok(mut input) if !test.answer_path.exists() => {
            format_solution_excerpt(format, &mut input, EXCERPT_LINE_COUNT)
        }
        _ => format_excerpt("expected output", &answer, EXCERPT_LINE_COUNT),
    };
    format_excerpt("input", &read_prefix(&test.input_path), EXCERPT_LINE_COUNT)
        + &expected_excerpt
        + &format_output_excerpts(run, EXCERPT_LINE_COUNT)
}

/// Formats `mismatch` as a unified diff from the answer file of `test` to the actual output.
fn format_diff(test: &TestFile, mismatch: &LineMismatch) -> String {
    format!("--- {}\n+++ actual output\n{}", format_path(&test.answer_path), mismatch.diff_hunks)
}
