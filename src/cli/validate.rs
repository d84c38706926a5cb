//! `solver validate`: checks that input files match the format's layout, bounds and promises.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::ExitCode;

use crate::check::protocol::open_input;
use crate::cli::arguments::Arguments;
use crate::error::{Error, Result, SourceLocation, format_count, print_to_stderr};
use crate::format::Format;
use crate::generate::validate::validate_input;
use crate::io::scanner::{LINE_TOO_LONG_MESSAGE, MAX_LINE_BYTES};
use crate::options::flags;
use crate::runner::test_discovery::find_tests;

/// The exit code of a Kattis input validator for a valid input.
const KATTIS_VALID_EXIT_CODE: u8 = 42;
/// The exit code of a Kattis input validator for an invalid input.
const KATTIS_INVALID_EXIT_CODE: u8 = 43;

/// Validates the test inputs under the paths in the operands, or stdin if there is no path.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = arguments.build_format()?;
    let is_kattis = arguments.options.contains(flags::KATTIS);
    let mut paths: Vec<_> = arguments.operands.iter().map(Path::new).collect();
    // Kattis appends a problem's validator flags, so an operand is a path only if it exists.
    paths.retain(|path| !is_kattis || path.exists());
    let (mut file_count, mut are_all_valid) = (1, true);
    if paths.iter().all(|path| path.as_os_str() == "-") {
        if let Err(error) = validate_file(&format, Path::new("-")) {
            print_to_stderr(error);
            are_all_valid = false;
        }
    } else {
        let tests = find_tests(paths)?;
        file_count = tests.len();
        for test in tests {
            let test_format = arguments.build_test_format(&test.input_path)?;
            if let Err(error) = validate_file(&test_format, &test.input_path) {
                print_to_stderr(format_args!("{}: {error}", test.name));
                are_all_valid = false;
            }
        }
    }
    if are_all_valid {
        print_to_stderr(format_args!("{} valid", format_count(file_count, "file")));
        return Ok(if is_kattis { KATTIS_VALID_EXIT_CODE.into() } else { ExitCode::SUCCESS });
    }
    Ok(if is_kattis { KATTIS_INVALID_EXIT_CODE.into() } else { ExitCode::FAILURE })
}

/// Validates the file at `path` against `format`. The path `-` means stdin.
fn validate_file(format: &Format, path: &Path) -> Result<()> {
    validate_input(format, &read_input(path)?)
}

/// Reads the file at `path`, and fails as soon as a line exceeds [`MAX_LINE_BYTES`] bytes.
fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut reader = BufReader::new(open_input(path).map_err(Error::from_read)?);
    let (mut contents, mut line) = (Vec::new(), Vec::new());
    for line_number in 1.. {
        line.clear();
        let mut limited_reader = reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if limited_reader.read_until(b'\n', &mut line).map_err(Error::from_read)? == 0 {
            break;
        }
        if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            return Err(SourceLocation::from_line(line_number).to_error(LINE_TOO_LONG_MESSAGE));
        }
        contents.try_reserve(line.len())?;
        contents.extend_from_slice(&line);
    }
    Ok(contents)
}
