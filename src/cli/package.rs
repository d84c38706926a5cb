//! `solver package`: writes a problem package in the Kattis legacy format.

use std::path::{self, Path};
use std::process::ExitCode;
use std::{env, fs};

use crate::bundle::{add_default_options, create_bundle};
use crate::cli::arguments::Arguments;
use crate::cli::generate::{create_directory_error, solve_tests};
use crate::cli::output::print_line;
use crate::cli::progress::create_progress_reporter;
use crate::error::{Error, Result, format_count, print_to_stderr, quote_text};
use crate::format::Format;
use crate::generate::Generator;
use crate::generate::test_set::{generate_samples, generate_test_set};
use crate::io::output_file::{check_empty_directory, write_directory};
use crate::options::flags;
use crate::options::format_file::{parse_format_file, to_exact_format_file};
use crate::package::{MAX_SAMPLE_BYTES, Package, is_readable_sample};
use crate::puzzles::request::Tuning;
use crate::random::Random;

/// Writes the package to the directory in the operand, which must be new or empty.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    // Every usage error is detected before the tests are generated, which is slow.
    arguments.get_single_operand()?;
    let Some(output_directory) = arguments.operands.first().map(Path::new) else {
        return Err(Error::new_usage(
            "expected a DIRECTORY, as in solver package --judge cses-1193 labyrinth",
        ));
    };
    let format = add_default_options(arguments.build_format()?, None)?;
    let submission = create_bundle(&format, arguments.judge, Tuning::Optimized)?;
    let format_text = to_exact_format_file(&format.options)?;
    // The validators parse this text. It is invalid if a line break was inside a `{field}`.
    Format::new(parse_format_file("problem.format", &format_text)?)?;
    let generator =
        Generator::new(&format, None)?.with_size(arguments.parse_integer(flags::SIZE, 1)?)?;
    let Random(seed) = arguments.create_random()?;
    check_empty_directory(output_directory).map_err(create_directory_error)?;
    let executable = env::current_exe()
        .and_then(fs::read)
        .map_err(|error| Error::new_usage(format!("cannot read the solver binary: {error}")))?;

    let secret_tests =
        generate_test_set(&generator, Random(seed), &mut create_progress_reporter())?;
    let samples = generate_samples(&generator, Random(!seed), &mut create_progress_reporter())?;
    let mut samples = solve_tests(&format, samples)?;
    samples.retain(is_readable_sample);
    let short_name = get_short_name(output_directory);
    let package = Package {
        title: arguments.judge.map_or(&*short_name, |judge| judge.title).into(),
        format: &format,
        format_text,
        samples,
        secret_tests: solve_tests(&format, secret_tests)?,
        submission,
        executable,
    };
    let warnings = list_warnings(&package, &short_name);
    let files = package.into_files();
    write_directory(output_directory, &files).map_err(create_directory_error)?;
    for warning in warnings {
        print_to_stderr(format_args!("solver: {warning}"));
    }
    let input_files = files.iter().filter(|file| file.path.extension() == Some("in".as_ref()));
    print_line(&format!(
        "package with {} written; complete problem_statement/problem.en.tex",
        format_count(input_files.count(), "test")
    ));
    Ok(ExitCode::SUCCESS)
}

/// Returns the last component of `directory` as one line of text, or `problem` if that is blank.
fn get_short_name(directory: &Path) -> String {
    let absolute_path = path::absolute(directory).unwrap_or_default();
    let name = absolute_path.file_name().unwrap_or_default().to_string_lossy();
    let is_separator = |symbol: char| symbol.is_whitespace() || symbol.is_control();
    let tokens: Vec<_> = name.split(is_separator).filter(|token| !token.is_empty()).collect();
    if tokens.is_empty() { "problem".into() } else { tokens.join(" ") }
}

/// Returns a message for each defect of `package` that the user can correct. `short_name` is the
/// name of its directory.
fn list_warnings(package: &Package<'_>, short_name: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    if !short_name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        warnings.push(format!(
            "problemtools requires a directory name of only a-z and 0-9, found {}; rename it",
            quote_text(short_name)
        ));
    }
    if package.samples.is_empty() {
        warnings.push(format!(
            "the package has no samples, since each exceeds {MAX_SAMPLE_BYTES} bytes; reduce the \
             lower bounds"
        ));
    }
    let time_limit = package.format.resource_limits.cpu_time;
    if let Some(test) = package.secret_tests.iter().max_by_key(|test| test.solve_time)
        && test.solve_time > time_limit
    {
        warnings.push(format!(
            "solving the test {} took {:.3} s, so the accepted submission may exceed the time \
             limit; raise --time-limit, or lower the bounds",
            test.name,
            test.solve_time.as_secs_f64()
        ));
    }
    warnings
}
