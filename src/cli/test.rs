//! `solver test`: runs a program or the built-in solver on test files, and prints one line per
//! test and a summary.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::cli::arguments::Arguments;
use crate::cli::output::print_line;
use crate::cli::program::{build_program, list_program_paths, parse_languages};
use crate::cli::reports::Reports;
use crate::cli::test_result::{TestResult, TestStatus};
use crate::cli::test_runner::TestRunner;
use crate::error::{Error, Result, print_to_stderr};
use crate::io::output_file::ProtectedFiles;
use crate::options::flags;
use crate::runner::answer_files::{compare_answer_file, update_answer_file};
use crate::runner::languages::LanguageTable;
use crate::runner::process::ProcessRunner;
use crate::runner::scheduler::run_in_parallel;
use crate::runner::test_discovery::{TestFile, find_tests, format_path};

/// Prints and counts the results.
struct ResultPrinter {
    reports: Reports,
    /// The name of the PROGRAM, or `None` for the built-in solver.
    program_name: Option<String>,
    /// Whether the lines for each test and the summary are printed.
    is_text_enabled: bool,
    name_width: usize,
    passed_count: usize,
    written_count: usize,
}

/// Runs every test under the paths in the operands, or updates their answer files for `--update`.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let test_runner = TestRunner::new(arguments)?;
    let languages = parse_languages(&arguments.options)?;
    let command = arguments.program_command.as_deref();
    let is_update = arguments.options.contains(flags::UPDATE);
    if is_update && command.is_some() {
        return Err(Error::new_usage(
            "--update writes the built-in solver's answers; remove the program",
        ));
    }
    for flag in [flags::EXACT, flags::JSON, flags::JUNIT] {
        arguments.options.reject_conflict(flags::UPDATE, flag)?;
    }
    let tests = find_tests(arguments.operands.iter().map(Path::new))?;
    let program = command.and_then(<[_]>::first);
    let reports = Reports::new(arguments, &tests, list_program_paths(program, &languages))?;
    let mut printer = ResultPrinter {
        is_text_enabled: !reports.is_json,
        reports,
        program_name: program.map(|path| format_path(Path::new(path))),
        name_width: tests.iter().map(|test| test.name.chars().count()).max().unwrap_or(0),
        passed_count: 0,
        written_count: 0,
    };
    let run_status = if let Some(command) = command {
        test_program(&test_runner, &tests, command, &languages, &mut printer)
    } else {
        let protected_files = is_update.then(|| prepare_update(arguments, &tests)).transpose()?;
        test_solver(&test_runner, &tests, protected_files.as_ref(), &mut printer)
    };
    let ResultPrinter { reports, is_text_enabled, passed_count, written_count, .. } = printer;
    reports.finish()?;
    run_status?;
    let failed_count = tests.len() - passed_count - written_count;
    if is_update {
        print_line(&format!(
            "{written_count} written, {passed_count} unchanged, {failed_count} failed"
        ));
    } else if is_text_enabled {
        print_line(&format!("{passed_count} of {} passed", tests.len()));
    }
    Ok(if failed_count == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Builds the program of `command`, and runs it on `tests`. Fails if it cannot be started.
fn test_program(
    test_runner: &TestRunner,
    tests: &[TestFile],
    command: &[OsString],
    languages: &LanguageTable,
    printer: &mut ResultPrinter,
) -> Result<()> {
    let process_runner = ProcessRunner::new()?;
    let program = build_program(&process_runner, command, languages);
    // A build error is printed once, not for each test.
    printer.is_text_enabled &= program.is_ok();
    test_runner.run_programs(&[program], tests, |_, test, result| printer.add_result(test, result))
}

/// Runs the built-in solver on `tests`. Updates their answer files if `protected_files` is given,
/// and otherwise compares them.
fn test_solver(
    test_runner: &TestRunner,
    tests: &[TestFile],
    protected_files: Option<&ProtectedFiles>,
    printer: &mut ResultPrinter,
) -> Result<()> {
    let run_test = |test: &TestFile| {
        test_runner.run_solver_test(test, |format, input| match protected_files {
            Some(files) => update_answer_file(format, input, &test.answer_path, files),
            None => compare_answer_file(format, input, &test.answer_path),
        })
    };
    run_in_parallel(tests, test_runner.job_count, run_test, |test, result| {
        printer.add_result(test, result)
    })
}

impl ResultPrinter {
    /// Reports the `result` of `test`. Fails if the program could not be started.
    fn add_result(&mut self, test: &TestFile, result: TestResult) -> Result<()> {
        let start_error =
            (result.status == TestStatus::NotStarted).then(|| Error::new_usage(&result.message));
        if self.is_text_enabled && start_error.is_none() {
            self.print_result(test, &result);
        }
        self.passed_count += usize::from(result.is_accepted());
        self.written_count += usize::from(result.status == TestStatus::Written);
        self.reports.add_result(self.program_name.as_deref(), test, result);
        start_error.map_or(Ok(()), Err)
    }

    /// Prints one line for `result` to stdout, and its details to stderr.
    fn print_result(&self, test: &TestFile, result: &TestResult) {
        let TestResult { message, usage, details, .. } = result;
        let code = result.verdict_code().filter(|_| self.program_name.is_some());
        let fields = [
            code.map(|code| code.to_string()),
            Some(format!("{} ms", usage.time.as_millis())),
            usage.memory_kib.map(|kibibytes| format!("{} MiB", kibibytes.div_ceil(1024))),
        ];
        let fields = fields.into_iter().flatten().collect::<Vec<_>>().join(", ");
        print_line(&format!(
            "{:width$}  {message}  ({fields})",
            test.name,
            width = self.name_width
        ));
        if let Some(details) = details.strip_suffix('\n') {
            print_to_stderr(details);
        }
    }
}

/// Returns the files that `--update` must not overwrite. Fails if two of `tests` have the same
/// answer file, since it would be written twice.
fn prepare_update(arguments: &Arguments, tests: &[TestFile]) -> Result<ProtectedFiles> {
    let mut answer_paths = HashSet::new();
    if let Some(test) = tests.iter().find(|test| !answer_paths.insert(&test.answer_path)) {
        return Err(Error::new_usage(format!(
            "two inputs have the same answer file {}; rename {}",
            format_path(&test.answer_path),
            test.name
        )));
    }
    let input_paths: Vec<_> = tests.iter().map(|test| test.input_path.as_path()).collect();
    Ok(arguments.list_protected_files(&input_paths))
}
