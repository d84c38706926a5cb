//! `solver stress`: runs a program on random inputs until it fails, and then shrinks the failing
//! input to a minimal one.

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::check::verdict::Verdict;
use crate::cli::arguments::Arguments;
use crate::cli::excerpts::{format_output_excerpts, format_solution_excerpt};
use crate::cli::generate::create_unsolved_case_error;
use crate::cli::output::Destination;
use crate::cli::program::{build_program, list_program_paths, parse_languages};
use crate::cli::progress::{clear_progress, print_progress};
use crate::cli::test_result::TestResult;
use crate::error::{ErrorKind, Result, format_count, print_to_stderr};
use crate::format::Format;
use crate::generate::Generator;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::shrink::{TrialResult, shrink_input};
use crate::generate::test_set::MAX_INPUT_BYTES;
use crate::options::flags;
use crate::random::Random;
use crate::runner::process::ProcessRunner;
use crate::runner::program::Program;
use crate::runner::resource_usage::RunLimits;
use crate::runner::run_result::{RunOutcome, RunResult};
use crate::runner::temp_files::{TempDirectory, create_temp_file_error};
use crate::runner::verdict_code::VerdictCode;

const DEFAULT_RUN_COUNT: u64 = 1000;
/// The time limit for one shrinking pass. It is reached only if the minimal input is large.
const SHRINK_TIMEOUT: Duration = Duration::from_secs(10);
const EXCERPT_LINE_COUNT: usize = 30;

/// A program under test, with the generator of its inputs.
struct StressTester<'a> {
    format: &'a Format,
    generator: Generator<'a>,
    program: Program<'a>,
    temp_directory: &'a TempDirectory,
    limits: RunLimits,
    run_count: u64,
}

/// An input that the program fails on, with the result of that run.
struct Counterexample {
    input: String,
    run_result: RunResult,
}

/// Runs the program on `--runs` random inputs. At the first failure, writes the shrunk input to the
/// destination and a report to stderr.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = &arguments.build_format()?;
    let generator = Generator::new(format, arguments.get_single_operand()?.as_deref())?
        .with_size(arguments.parse_integer(flags::SIZE, 1)?)?;
    let max_size = generator.get_full_size();
    let run_count = arguments.parse_integer(flags::RUNS, 1)?.unwrap_or(DEFAULT_RUN_COUNT);
    let limits = format.resource_limits.into();
    let languages = parse_languages(&arguments.options)?;
    let command = arguments.program_command.as_deref().unwrap_or(&[]);
    let protected_files =
        arguments.list_protected_files_with(&[], list_program_paths(command.first(), &languages));
    let destination = Destination::new(arguments.options.get(flags::OUTPUT_FILE), protected_files)?;
    let runner = ProcessRunner::new()?;
    let program = match build_program(&runner, command, &languages) {
        Err(error) if error.kind() == ErrorKind::Compile => return Ok(ExitCode::FAILURE),
        result => result?,
    };
    let temp_directory = &runner.temp_directory;
    let tester = StressTester { format, generator, program, temp_directory, limits, run_count };
    let mut random = arguments.create_random()?;
    let mut max_passing_time = Duration::ZERO;
    for run_index in 0..run_count {
        let run_number = run_index + 1;
        print_progress(&format!("run {run_number} of {run_count}"));
        let cases = tester.generate_cases(run_index, max_size, &mut random)?;
        let run_result = tester.run_program(&tester.generator.format_input(&cases), limits)?;
        if !run_result.is_accepted() {
            let counterexample = tester.shrink_failure(&cases, run_result, max_passing_time)?;
            tester.print_failure_report(run_number, &counterexample);
            // The exit code reports the failed run, whether or not the input can be written.
            let _ = destination.write(|writer| writer.write_str(&counterexample.input));
            return Ok(ExitCode::FAILURE);
        }
        max_passing_time =
            max_passing_time.max(run_result.usage.time).max(run_result.usage.wall_time);
    }
    clear_progress();
    print_to_stderr(format_args!("{} passed", format_count(run_count, "run")));
    Ok(ExitCode::SUCCESS)
}

impl StressTester<'_> {
    /// Generates the cases of the run `run_index`.
    ///
    /// The size bound grows to `max_size` with an exponent that is quadratic in `run_index`,
    /// because most bugs appear on small inputs. After the first fifth of the runs, every tenth run
    /// uses `max_size`, for the bugs that need a large input.
    fn generate_cases(
        &self,
        run_index: u64,
        max_size: u64,
        random: &mut Random,
    ) -> Result<Vec<GeneratedCase>> {
        let run_count = self.run_count;
        let size_exponent = u128::from(max_size.ilog2() + 1) * u128::from(run_index).pow(2)
            / u128::from(run_count).pow(2);
        let is_last_run = run_index + 1 == run_count && run_count > 1;
        let uses_max_size = is_last_run || run_index >= run_count / 5 && run_index % 10 == 9;
        let size_bound = if uses_max_size {
            max_size
        } else {
            max_size.min((2 + run_index.min(60) / 20) << size_exponent.min(60))
        };
        let (min_case_count, max_case_count) = self.generator.get_case_count_range().into_inner();
        let case_count = match random.choose_from(&[1, 1, 2, 3, 5]) {
            _ if run_index < run_count.min(400) / 20 => 1,
            _ if is_last_run || uses_max_size && run_index % 50 == 49 => max_case_count,
            random_count => random_count,
        };
        let (mut cases, mut byte_count) = (Vec::new(), 0);
        for case_index in 0..case_count.clamp(min_case_count, max_case_count) {
            if case_index >= min_case_count && byte_count > MAX_INPUT_BYTES {
                break;
            }
            cases.push(self.generator.generate_case(Scale::UpTo(size_bound), random)?);
            byte_count += self.generator.format_input(&cases[cases.len() - 1..]).len();
        }
        Ok(cases)
    }

    /// Runs the program on `input` under `limits`, and checks its output.
    fn run_program(&self, input: &str, limits: RunLimits) -> Result<RunResult> {
        let mut input_file = self.temp_directory.create_file()?;
        input_file.write_all(input.as_bytes()).map_err(create_temp_file_error)?;
        let mut run_result = self.program.run(&input_file, limits)?;
        run_result.check_output(self.format, &input_file, None);
        // A `FAIL` verdict is a failure of the built-in solver, not of the program.
        if let RunOutcome::Checked(Verdict::Fail(cause)) = &run_result.outcome {
            return Err(create_unsolved_case_error(cause));
        }
        Ok(run_result)
    }

    /// Shrinks `cases`, on which the program failed with `run_result`.
    ///
    /// After a timeout, waiting for the full time limit in every trial would be slow, so the first
    /// pass uses a shorter limit that is derived from `max_passing_time`. Its result is used only
    /// if it also fails under the full limit.
    fn shrink_failure(
        &self,
        cases: &[GeneratedCase],
        run_result: RunResult,
        max_passing_time: Duration,
    ) -> Result<Counterexample> {
        let short_time_limit = 4 * max_passing_time + Duration::from_millis(100);
        let is_timeout = run_result.verdict_code() == Some(VerdictCode::TimeLimitExceeded);
        let short_limits = is_timeout.then_some(RunLimits {
            cpu_time: short_time_limit.min(self.limits.cpu_time),
            wall_time: short_time_limit.min(self.limits.wall_time),
            ..self.limits
        });
        for limits in short_limits.into_iter().chain([self.limits]) {
            let shrunk_cases = self.shrink_cases(cases, limits);
            if shrunk_cases == cases {
                break;
            }
            let input = self.generator.format_input(&shrunk_cases);
            let rerun_result = self.run_program(&input, self.limits)?;
            if !rerun_result.is_accepted() {
                return Ok(Counterexample { input, run_result: rerun_result });
            }
        }
        Ok(Counterexample { input: self.generator.format_input(cases), run_result })
    }

    /// Returns the smallest variant of `cases`, found within [`SHRINK_TIMEOUT`], on which the
    /// program fails under `limits`.
    fn shrink_cases(&self, cases: &[GeneratedCase], limits: RunLimits) -> Vec<GeneratedCase> {
        let start_time = Instant::now();
        let shrunk_cases = shrink_input(&self.generator, cases.to_vec(), |input| {
            print_progress(&format!("shrinking, at {} bytes", input.len()));
            match self.run_program(input, limits) {
                _ if start_time.elapsed() > SHRINK_TIMEOUT => TrialResult::Stop,
                Ok(run_result) if !run_result.is_accepted() => TrialResult::Fails,
                _ => TrialResult::Passes,
            }
        });
        if start_time.elapsed() > SHRINK_TIMEOUT {
            clear_progress();
            print_to_stderr("shrinking timed out, so a smaller input may also fail");
        }
        shrunk_cases
    }

    /// Prints the verdict, the program's output and the expected output to stderr.
    fn print_failure_report(&self, run_number: u64, counterexample: &Counterexample) {
        let Counterexample { input, run_result } = counterexample;
        let excerpts = format_output_excerpts(run_result, EXCERPT_LINE_COUNT)
            + &format_solution_excerpt(self.format, &mut input.as_bytes(), EXCERPT_LINE_COUNT);
        clear_progress();
        print_to_stderr(format_args!(
            "run {run_number} failed; verdict on the shrunk input: {}\n{}",
            TestResult::from_run(run_result).format_summary(),
            excerpts.trim_end_matches('\n')
        ));
    }
}
