//! `solver grade`: runs several programs on a test directory, and prints one row per program.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;
use std::{mem, slice};

use crate::cli::arguments::Arguments;
use crate::cli::output::{FAILURE_EXIT_CODE, USAGE_EXIT_CODE, print_line};
use crate::cli::program::{list_program_paths, parse_languages};
use crate::cli::progress::{clear_progress, print_progress};
use crate::cli::reports::Reports;
use crate::cli::test_result::{TestResult, TestStatus};
use crate::cli::test_runner::TestRunner;
use crate::error::{Error, Result, print_to_stderr};
use crate::options::flags;
use crate::runner::build::Isolation;
use crate::runner::languages::LanguageTable;
use crate::runner::process::ProcessRunner;
use crate::runner::program::Program;
use crate::runner::scheduler::run_in_parallel;
use crate::runner::test_discovery::{TestFile, find_tests, format_path};
use crate::runner::verdict_code::VerdictCode;

/// The results of one program over the tests so far.
#[derive(Default)]
struct ProgramSummary {
    result_count: usize,
    passed_count: usize,
    max_time: Duration,
    /// The first failed test and its verdict, or the reason that the program cannot run.
    failure: Option<String>,
}

/// The tests and the programs of one `grade` command.
struct Grader<'a> {
    test_runner: TestRunner<'a>,
    tests: &'a [TestFile],
    program_paths: &'a [OsString],
    languages: &'a LanguageTable,
    is_csv: bool,
}

/// Grades each program in the operands on the test directory, which is the first operand.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let test_runner = TestRunner::new(arguments)?;
    let languages = &parse_languages(&arguments.options)?;
    arguments.options.reject_conflict(flags::CSV, flags::JSON)?;
    let Some((test_directory, program_paths)) = (arguments.operands.split_first())
        .filter(|(directory, paths)| !paths.is_empty() && Path::new(directory).is_dir())
    else {
        return Err(Error::new_usage(
            "expected a test directory and at least one program, as in: solver grade tests \
             ann.cpp bo.py",
        ));
    };
    let tests = &find_tests([Path::new(test_directory)])?;
    let mut reports = Reports::new(arguments, tests, list_program_paths(program_paths, languages))?;
    let is_csv = arguments.options.contains(flags::CSV);
    let grader = Grader { test_runner, tests, program_paths, languages, is_csv };
    let exit_code = if grader.validate_tests(&mut reports)? {
        grader.grade_programs(&mut reports)?
    } else {
        FAILURE_EXIT_CODE
    };
    reports.finish()?;
    Ok(exit_code.into())
}

impl Grader<'_> {
    /// Returns whether every test is valid. Adds each invalid test to `reports`, and prints the
    /// first one.
    fn validate_tests(&self, reports: &mut Reports) -> Result<bool> {
        let mut is_valid = true;
        let find_error = |test: &TestFile| self.test_runner.find_test_error(test);
        run_in_parallel(self.tests, self.test_runner.job_count, find_error, |test, result| {
            let Some(result) = result else { return Ok(()) };
            if mem::take(&mut is_valid) {
                print_to_stderr(format_args!(
                    "{}: {}\nsolver: no program was graded; correct the test, or check --format \
                     or --judge",
                    test.name, result.message
                ));
            }
            reports.add_result(None, test, result);
            Ok(())
        })?;
        Ok(is_valid)
    }

    /// Builds the programs in parallel, and returns each program or its build error.
    fn build_programs<'a>(&self, runner: &'a ProcessRunner) -> Result<Vec<Result<Program<'a>>>> {
        let mut programs = Vec::new();
        let build_program = |path: &OsString| {
            Program::new(runner, slice::from_ref(path), self.languages, Isolation::Isolated)
        };
        let program_count = self.program_paths.len();
        print_progress(&format!("built 0 of {program_count}"));
        run_in_parallel(
            self.program_paths,
            self.test_runner.job_count,
            build_program,
            |_, program| {
                programs.push(program);
                print_progress(&format!("built {} of {program_count}", programs.len()));
                Ok(())
            },
        )?;
        clear_progress();
        Ok(programs)
    }

    /// Runs each program on each test, prints a row per program, and returns the exit code.
    fn grade_programs(&self, reports: &mut Reports) -> Result<u8> {
        let process_runner = ProcessRunner::new()?;
        let programs = self.build_programs(&process_runner)?;
        let names: Vec<_> = self.program_paths.iter().map(Path::new).map(format_path).collect();
        let name_width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        if self.is_csv {
            print_line("program,passed,total,slowest_ms,failure");
        }
        let (mut summary, mut exit_code) = (ProgramSummary::default(), 0);
        self.test_runner.run_programs(&programs, self.tests, |program_index, test, result| {
            let name = &names[program_index];
            exit_code = exit_code.max(match result.status {
                TestStatus::NotStarted => USAGE_EXIT_CODE,
                _ if result.is_accepted() => 0,
                _ => FAILURE_EXIT_CODE,
            });
            summary.add_result(test, &result);
            clear_progress();
            reports.add_result(Some(name), test, result);
            if summary.result_count < self.tests.len() {
                print_progress(&format!(
                    "{} of {}, {name}",
                    summary.result_count,
                    self.tests.len()
                ));
                return Ok(());
            }
            let summary = mem::take(&mut summary);
            if self.is_csv {
                print_line(&summary.format_csv_row(name));
            } else if !reports.is_json {
                print_line(&summary.format_table_row(name, name_width));
            }
            Ok(())
        })?;
        Ok(exit_code)
    }
}

impl ProgramSummary {
    fn add_result(&mut self, test: &TestFile, result: &TestResult) {
        self.result_count += 1;
        self.max_time = self.max_time.max(result.usage.time);
        match result.status {
            TestStatus::Judged(VerdictCode::Accepted) => self.passed_count += 1,
            // These failures are not specific to `test`.
            TestStatus::Judged(VerdictCode::CompileError) | TestStatus::NotStarted => {
                self.failure = Some(result.format_summary());
            }
            _ => {
                let describe_failure = || format!("{}: {}", test.name, result.format_summary());
                self.failure.get_or_insert_with(describe_failure);
            }
        }
    }

    /// Formats the CSV record of the program `name`.
    fn format_csv_row(&self, name: &str) -> String {
        format!(
            "{},{},{},{},{}",
            escape_csv_field(name),
            self.passed_count,
            self.result_count,
            self.max_time.as_millis(),
            escape_csv_field(self.failure.as_deref().unwrap_or_default())
        )
    }

    /// Formats the table row of the program `name`, which is padded to `name_width` characters.
    fn format_table_row(&self, name: &str, name_width: usize) -> String {
        let test_count = self.result_count;
        let count_width = test_count.to_string().len();
        let row = format!(
            "{name:name_width$}  {:count_width$} of {test_count}  {:4} ms  {}",
            self.passed_count,
            self.max_time.as_millis(),
            self.failure.as_deref().unwrap_or_default()
        );
        row.trim_end().into()
    }
}

/// Escapes `text` as a CSV field. An apostrophe is prepended if a spreadsheet would otherwise
/// evaluate it as a formula.
fn escape_csv_field(text: &str) -> String {
    let prefix = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', '"', ';']) {
        return format!("\"{prefix}{}\"", text.replace('"', "\"\""));
    }
    format!("{prefix}{text}")
}
