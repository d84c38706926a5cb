//! Helpers for the tests that run a program on the input `3 5 5`, whose step count is 1.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::harness::{run_shell_script, write_temp_file};

/// Runs the shell `script` with one test in `inputs/`. Asserts its exit code, and that stdout or
/// stderr contains `expected_text`.
#[track_caller]
pub fn assert_script_result(script: &str, expected_exit_code: i32, expected_text: &str) {
    write_inputs(1);
    let output = run_shell_script(script);
    assert_eq!(output.exit_code, Some(expected_exit_code), "{script}: {output:?}");
    let combined_output = output.stdout + &output.stderr;
    assert!(combined_output.contains(expected_text), "{script}: {combined_output}");
}

/// Asserts that the shell `script` exits with 0 and reports that its one test passed.
#[track_caller]
pub fn assert_submission_passes(script: &str) {
    assert_script_result(script, 0, "1 of 1");
}

/// Returns whether `tool` is installed. Prints a skip message if it is not.
pub fn is_installed(tool: &str) -> bool {
    let is_found = run_shell_script(&format!("{tool} --version")).exit_code == Some(0);
    if !is_found {
        eprintln!("skipped: {tool} is not installed");
    }
    is_found
}

/// Writes an executable file in the temporary directory.
pub fn write_executable(relative_path: &str, contents: &str) {
    let path = write_temp_file(relative_path, contents);
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

/// Writes the inputs `inputs/1.in` to `inputs/N.in`, where N is `test_count`.
pub fn write_inputs(test_count: usize) {
    for test_number in 1..=test_count {
        write_temp_file(&format!("inputs/{test_number}.in"), "3 5 5\n");
    }
}

/// Returns the value of `field`, without quotes, in each of the JSON `records`. The field must not
/// be the last one, and its value must contain no comma.
pub fn extract_json_field<'a>(records: &'a str, field: &str) -> Vec<&'a str> {
    let key = format!("\"{field}\":");
    let extract_value = |record: &'a str| {
        let (_, suffix) = record.split_once(&key).expect(record);
        suffix.split_once(',').expect(record).0.trim_matches('"')
    };
    records.lines().map(extract_value).collect()
}
