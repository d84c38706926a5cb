//! `solver gen`: prints random valid cases or writes a test set, deterministically for each seed.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use crate::cli::arguments::Arguments;
use crate::cli::output::print_line;
use crate::cli::progress::create_progress_reporter;
use crate::error::{Error, Result, format_count, print_to_stderr};
use crate::format::Format;
use crate::format::values::CaseCount;
use crate::generate::Generator;
use crate::generate::case::Scale;
use crate::generate::solved_test::{SolvedTest, into_test_files};
use crate::generate::test_set::{GeneratedTest, generate_test_set};
use crate::io::output_file::{check_empty_directory, write_directory};
use crate::options::flags;
use crate::runner::answer_files::solve_to_bytes;

/// Prints `--count` cases, or writes a test set to the directory of `--into`.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = arguments.build_format()?;
    let size = arguments.parse_integer(flags::SIZE, 1)?;
    let generator =
        Generator::new(&format, arguments.get_single_operand()?.as_deref())?.with_size(size)?;
    if let Some(output_directory) = arguments.options.get(flags::INTO) {
        return write_test_set(arguments, &generator, Path::new(output_directory));
    }
    let case_count_range = generator.get_case_count_range();
    let case_count = arguments.parse_integer(flags::COUNT, 1)?.unwrap_or(*case_count_range.start());
    if case_count > 1 && format.case_count == CaseCount::One {
        return Err(Error::new_usage(format!(
            "--count is {case_count}, but this format has one case per input; run gen once for \
             each --seed"
        )));
    }
    if format.case_count_bounds.is_some() && !case_count_range.contains(&case_count) {
        print_to_stderr("solver: --count is outside the format's bounds on the number of cases");
    }
    let scale = if size.is_none() && generator.get_max_bound().is_some() {
        Scale::UpTo(generator.get_full_size())
    } else {
        Scale::Exactly(generator.get_full_size())
    };
    let mut random = arguments.create_random()?;
    // The first case is generated before the destination is opened, so that unsatisfiable options
    // are reported as a usage error.
    let mut text = generator.format_header(case_count);
    generator.append_case(&generator.generate_case(scale, &mut random)?, true, &mut text);
    Ok(arguments.create_destination()?.write(|writer| {
        for _ in 1..case_count {
            writer.write_str(&text)?;
            text.clear();
            generator.append_case(&generator.generate_case(scale, &mut random)?, false, &mut text);
        }
        writer.write_str(&(text + &generator.format_footer()))
    }))
}

/// Returns the error for a generated case that the built-in solver fails on, with message `cause`.
pub fn create_unsolved_case_error(cause: &str) -> Error {
    Error::new_usage(format!(
        "cannot solve a generated case ({cause}); lower the bounds, or set --size"
    ))
}

/// Writes test inputs and their answer files to `output_directory`, which must be new or empty.
fn write_test_set(
    arguments: &Arguments,
    generator: &Generator<'_>,
    output_directory: &Path,
) -> Result<ExitCode> {
    for flag in [flags::COUNT, flags::OUTPUT_FILE] {
        if arguments.options.contains(flag) {
            let label = flag.label();
            return Err(Error::new_usage(format!("--into conflicts with {label}; remove one")));
        }
    }
    check_empty_directory(output_directory).map_err(create_directory_error)?;
    let tests =
        generate_test_set(generator, arguments.create_random()?, &mut create_progress_reporter())?;
    let test_count = tests.len();
    let files: Vec<_> = into_test_files(solve_tests(generator.format, tests)?, "", "out").collect();
    write_directory(output_directory, &files).map_err(create_directory_error)?;
    print_line(&format!("{} written", format_count(test_count, "test")));
    Ok(ExitCode::SUCCESS)
}

/// Computes the answer to each of `tests`, and fails if the built-in solver fails on one.
pub fn solve_tests(format: &Format, tests: Vec<GeneratedTest>) -> Result<Vec<SolvedTest>> {
    let solve_test = |GeneratedTest { name, text }| {
        let start_time = Instant::now();
        let answer = solve_to_bytes(format, &mut text.as_bytes())
            .map_err(|error| create_unsolved_case_error(&error.to_string()))?;
        Ok(SolvedTest { name, input: text, answer, solve_time: start_time.elapsed() })
    };
    tests.into_iter().map(solve_test).collect()
}

/// Converts an `error` about the output directory, whose message starts with a path.
pub fn create_directory_error(error: impl Display) -> Error {
    Error::new_usage(format!("cannot write {error}"))
}
