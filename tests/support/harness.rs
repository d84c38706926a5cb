//! Runs the solver, as a subprocess or in process, and compares its output with expected text.

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use solver::check::checker::check_output;
use solver::format::Format;
use solver::format::judges::Judge;
use solver::io::scanner::Scanner;
use solver::io::writer::with_writer;
use solver::options::flags::Flag;
use solver::options::format_file::parse_format_file;
use solver::options::settings::Options;
use solver::solve::solve_with_hints;

/// The path of the `solver` binary under test.
pub const SOLVER_PATH: &str = env!("CARGO_BIN_EXE_solver");

/// The exit code and captured output streams of a subprocess.
#[derive(Debug)]
pub struct ProcessOutput {
    /// The exit code, or `None` if a signal terminated the process.
    pub exit_code: Option<i32>,
    /// The standard output, decoded as UTF-8.
    pub stdout: String,
    /// The standard error, decoded as UTF-8.
    pub stderr: String,
}

thread_local! {
    /// Whether the current test's temporary directory may contain files from a previous run.
    static IS_TEMP_DIRECTORY_STALE: Cell<bool> = const { Cell::new(true) };
}

/// Returns `relative_path` joined to the current test's temporary directory.
///
/// The directory is named after the test's thread, and the first call in a test empties it.
pub fn get_temp_path(relative_path: &str) -> PathBuf {
    let test_name = thread::current().name().unwrap_or("main").replace("::", "-");
    let temp_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test_name);
    if IS_TEMP_DIRECTORY_STALE.replace(false) {
        let _ = fs::remove_dir_all(&temp_directory);
    }
    fs::create_dir_all(&temp_directory).unwrap();
    temp_directory.join(relative_path)
}

/// Writes `contents` to `relative_path` in the test's temporary directory, creating any parent
/// directories, and returns the absolute path.
pub fn write_temp_file(relative_path: &str, contents: impl AsRef<[u8]>) -> String {
    let path = get_temp_path(relative_path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().into()
}

/// Returns the contents of `relative_path` in the test's temporary directory.
pub fn read_temp_file(relative_path: &str) -> String {
    fs::read_to_string(get_temp_path(relative_path)).unwrap()
}

/// Returns `relative_path` joined to the `testdata` directory.
pub fn get_testdata_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata").join(relative_path)
}

/// Returns the sorted paths of the files with `extension` in `directory` and its subdirectories.
pub fn find_files(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let mut pending_paths = vec![directory.to_path_buf()];
    let mut file_paths = Vec::new();
    while let Some(path) = pending_paths.pop() {
        if path.is_dir() {
            pending_paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension() == Some(extension.as_ref()) {
            file_paths.push(path);
        }
    }
    file_paths.sort();
    file_paths
}

/// Returns `path` relative to `base_directory`, with `/` as the separator on every platform.
pub fn format_relative_path(path: &Path, base_directory: &Path) -> String {
    path.strip_prefix(base_directory).unwrap().to_str().unwrap().replace('\\', "/")
}

/// Runs `command` to completion with `input` on stdin.
///
/// The input is stored in the file `stdin` in the test's temporary directory.
pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> ProcessOutput {
    let stdin_file = File::open(write_temp_file("stdin", input)).unwrap();
    let output = command.stdin(stdin_file).output().unwrap();
    ProcessOutput {
        exit_code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs the solver binary with `args`, and with `input` on stdin.
pub fn run_solver(args: &[&str], input: impl AsRef<[u8]>) -> ProcessOutput {
    run_command(Command::new(SOLVER_PATH).args(args), input)
}

/// Runs the solver binary in the test's temporary directory, with empty stdin.
///
/// `command_line` is split by [`split_arguments`].
pub fn run_in_temp_directory(command_line: &str) -> ProcessOutput {
    let mut command = Command::new(SOLVER_PATH);
    run_command(command.args(split_arguments(command_line)).current_dir(get_temp_path("")), "")
}

/// Runs `script` with `sh` in the test's temporary directory. `$0` is the solver binary.
#[cfg(unix)]
pub fn run_shell_script(script: &str) -> ProcessOutput {
    let mut shell = Command::new("sh");
    run_command(shell.args(["-c", script, SOLVER_PATH]).current_dir(get_temp_path("")), "")
}

/// Runs the solver binary with `args`, asserts that it exits with 0, and returns its stdout.
#[track_caller]
pub fn get_stdout(args: &[&str]) -> String {
    let output = run_solver(args, "");
    assert_eq!(output.exit_code, Some(0), "{args:?}: {}", output.stderr);
    output.stdout
}

/// Builds the format that the command-line options in `args` specify.
///
/// Accepts `--judge NAME`, `--format FILE` and every option that is valid in a format file.
#[track_caller]
pub fn build_format(args: &[&str]) -> Format {
    let mut options = Options::default();
    let mut remaining_args = args.iter().copied();
    while let Some(option_name) = remaining_args.next() {
        let flag = Flag::from_name(&option_name[2..]).filter(|flag| flag.is_in_format);
        let has_value = flag.is_none_or(|flag| flag.example().is_some());
        let value = if has_value { remaining_args.next().expect(option_name) } else { "" };
        let overrides = match (flag, option_name) {
            (Some(flag), _) => Ok(Options::from_values([(flag, value.to_string())])),
            (None, "--judge") => {
                parse_format_file(value, Judge::from_name(value).unwrap().format_text)
            }
            (None, "--format") => parse_format_file(value, &fs::read_to_string(value).unwrap()),
            (None, _) => panic!("expected a format option, found {option_name}"),
        };
        options = options.with_overrides(&overrides.unwrap());
    }
    Format::new(options).unwrap()
}

/// Solves `input` in process, and returns the output or the error message.
pub fn try_solve(format: &Format, input: impl AsRef<[u8]>) -> Result<String, String> {
    let mut reader = input.as_ref();
    let mut output = Vec::new();
    with_writer(&mut output, |writer| {
        solve_with_hints(format, &mut Scanner::new(&mut reader), writer)
    })
    .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

/// Solves `input` in process with the options in `args`, and returns the output. Panics on error.
#[track_caller]
pub fn solve_input(args: &[&str], input: &str) -> String {
    try_solve(&build_format(args), input)
        .unwrap_or_else(|error| panic!("{error}\n{args:?} on\n{input:.2000}"))
}

/// Runs the checker in process on `input` and `output`, and returns the verdict line.
pub fn get_verdict(format: &Format, input: &str, output: impl AsRef<[u8]>) -> String {
    check_output(format, &mut input.as_bytes(), &mut output.as_ref(), None).to_string()
}

/// Splits `command_line` at whitespace. Text between single quotes is one argument.
pub fn split_arguments(command_line: &str) -> Vec<&str> {
    let mut args = Vec::new();
    for (segment_index, segment) in command_line.split('\'').enumerate() {
        if segment_index.is_multiple_of(2) {
            args.extend(segment.split_whitespace());
        } else {
            args.push(segment);
        }
    }
    args
}

/// Describes the first line at which `actual` and `expected` differ, or returns `None` if they
/// are equal.
pub fn describe_difference(actual: &str, expected: &str) -> Option<String> {
    if actual == expected {
        return None;
    }
    let line_pairs = actual.split_inclusive('\n').zip(expected.split_inclusive('\n'));
    let line_index = line_pairs.take_while(|(left, right)| left == right).count();
    let [actual_line, expected_line] = [actual, expected].map(|text| {
        let line = text.split_inclusive('\n').nth(line_index);
        line.map_or_else(|| "end of text".into(), |line| format!("{line:?}"))
    });
    Some(format!("line {}: expected {expected_line}, found {actual_line}", line_index + 1))
}

/// Asserts that `actual` equals `expected`. A failure prints `context` and the first differing
/// line.
#[track_caller]
pub fn assert_same_text(context: &str, actual: &str, expected: &str) {
    if let Some(difference) = describe_difference(actual, expected) {
        panic!("{context}\n{difference}");
    }
}

/// Asserts that `failures` is empty. Otherwise prints every failure message.
#[track_caller]
pub fn assert_no_failures(failures: &[String]) {
    assert!(failures.is_empty(), "failure count: {}\n{}", failures.len(), failures.join("\n"));
}

/// Solves the concatenated inputs of `cases` in one run, and compares each answer.
///
/// Each element of `cases` is `(input, expected_output)`.
#[track_caller]
pub fn assert_answers(args: &[&str], cases: &[(String, String)]) {
    let combined_input: String = cases.iter().map(|(input, _)| input.as_str()).collect();
    let output = solve_input(args, &combined_input);
    let mut output_lines = output.split_inclusive('\n');
    for (input, expected) in cases {
        let actual: String = output_lines.by_ref().take(expected.lines().count()).collect();
        assert_same_text(&format!("{args:?} on\n{input:.5000}"), &actual, expected);
    }
    assert_eq!(output_lines.next(), None);
}

/// Formats an answer in the default output format: one operation per line followed by `success`,
/// or `impossible` if `operations` is `None`.
pub fn format_operations<T: AsRef<str>>(operations: Option<impl IntoIterator<Item = T>>) -> String {
    let Some(operations) = operations else { return "impossible\n".into() };
    operations.into_iter().fold(String::new(), |text, line| text + line.as_ref() + "\n")
        + "success\n"
}

/// Converts the expected outputs of `cases` from the default format to that of `--steps`.
pub fn to_step_counts(cases: &[(String, String)]) -> Vec<(String, String)> {
    let format_step_count = |answer: &str| match answer {
        "impossible\n" => answer.into(),
        _ => format!("{}\n", answer.lines().count()),
    };
    cases
        .iter()
        .map(|(input, output)| {
            (input.clone(), output.split_terminator("success\n").map(format_step_count).collect())
        })
        .collect()
}
