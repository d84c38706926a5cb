//! Golden cases for solving. `NAME.in` is the input, `NAME.out` is the expected stdout, and the
//! optional `NAME.args` contains whitespace-separated options.

use std::path::PathBuf;

use crate::golden::selection::{get_case_name, is_selected};
use crate::golden::update::{compare_or_update, is_update_enabled, read_optional_file};
use crate::support::harness::{
    ProcessOutput, assert_no_failures, assert_same_text, build_format, find_files,
    get_testdata_path, get_verdict, run_solver,
};

/// An input file with its options and expected output.
pub struct GoldenCase {
    /// The path of the `.in` file.
    pub path: PathBuf,
    /// The options from the `.args` file, with format file paths made absolute.
    pub args: Vec<String>,
}

impl GoldenCase {
    fn from_input_path(path: PathBuf) -> Self {
        // The path of a format file is relative to the directory of the case.
        let resolve_format_path = |argument: &str| match path.with_file_name(argument) {
            format_path if argument.ends_with(".format") => format_path.display().to_string(),
            _ => argument.into(),
        };
        let args = read_optional_file(&path.with_extension("args"))
            .split_whitespace()
            .flat_map(|argument| argument.split('='))
            .map(resolve_format_path)
            .collect();
        Self { path, args }
    }

    /// Returns the command-line options.
    pub fn args(&self) -> Vec<&str> {
        self.args.iter().map(String::as_str).collect()
    }

    /// Returns the contents of the case's file with `extension`, or an empty string if it is
    /// missing.
    pub fn read_file(&self, extension: &str) -> String {
        read_optional_file(&self.path.with_extension(extension))
    }

    /// Asserts that `output` has the expected stdout, stderr and exit code.
    #[track_caller]
    pub fn assert_output_matches(&self, output: &ProcessOutput) {
        assert_same_text(&self.name(), &output.stdout, &self.read_file("out"));
        assert_no_failures(self.describe_process_failure(output).as_slice());
    }

    fn name(&self) -> String {
        get_case_name(&self.path)
    }

    /// Describes a nonzero exit code or unexpected stderr. Only `--draw` may write to stderr.
    fn describe_process_failure(&self, output: &ProcessOutput) -> Option<String> {
        let ProcessOutput { exit_code, stderr, .. } = output;
        let is_stderr_valid = stderr.is_empty() || self.args().contains(&"--draw");
        (*exit_code != Some(0) || !is_stderr_valid).then(|| {
            let name = self.name();
            format!("{name}: expected success, found exit code {exit_code:?}, stderr {stderr:?}")
        })
    }
}

/// Returns the cases in `testdata/{directory}` and its subdirectories, sorted by path.
///
/// The result does not depend on `GOLDEN_CASE`. Panics if there are no cases.
pub fn load_golden_cases(directory: &str) -> Vec<GoldenCase> {
    let input_paths = find_files(&get_testdata_path(directory), "in");
    assert!(!input_paths.is_empty(), "testdata/{directory} contains no .in files");
    input_paths.into_iter().map(GoldenCase::from_input_path).collect()
}

/// Returns the names of all cases.
pub fn list_case_names() -> Vec<String> {
    load_golden_cases("").iter().map(GoldenCase::name).collect()
}

fn load_selected_cases() -> impl Iterator<Item = GoldenCase> {
    load_golden_cases("").into_iter().filter(|case| is_selected(&case.name()))
}

#[test]
fn solver_output_matches_expected_files() {
    let mut failures = Vec::new();
    for case in load_selected_cases() {
        let output = run_solver(&case.args(), case.read_file("in"));
        failures.extend(
            case.describe_process_failure(&output)
                .or_else(|| compare_or_update(&case.path.with_extension("out"), &output.stdout)),
        );
    }
    assert_no_failures(&failures);
}

#[test]
fn checker_accepts_expected_output_and_rejects_corruptions() {
    // During an update, the `.out` files may be stale.
    if is_update_enabled() {
        return;
    }
    let mut failures = Vec::new();
    for case in load_selected_cases() {
        let expected_output = case.read_file("out");
        let Some((last_character_offset, _)) = expected_output.trim_end().char_indices().last()
        else {
            continue;
        };
        let format = build_format(&case.args());
        let input = case.read_file("in");
        for (variant, output, expected_prefix) in [
            ("unmodified", &*expected_output, "ok "),
            ("truncated", &expected_output[..last_character_offset], "wrong "),
            ("duplicated", &expected_output.repeat(2), "wrong "),
            ("empty", "", "wrong "),
        ] {
            let verdict = get_verdict(&format, &input, output);
            if !verdict.starts_with(expected_prefix) {
                failures.push(format!(
                    "{}: {variant} output: expected prefix {expected_prefix:?}, found {verdict:?}",
                    case.name()
                ));
            }
        }
    }
    assert_no_failures(&failures);
}
