//! Golden cases in the `.tsv` tables of `testdata/`, one per row.
//!
//! Input and output columns use backslash escapes. A `message` column is literal text. A mismatch
//! is reported as `FILE:LINE`, which is also the row's name for `GOLDEN_CASE`.

use std::fs;

use crate::golden::selection::is_selected;
use crate::golden::update::{is_update_enabled, log_update, replace_file};
use crate::support::harness::{
    ProcessOutput, assert_no_failures, find_files, get_testdata_path, run_solver, split_arguments,
    write_temp_file,
};
use crate::support::table::{TableRow, decode_escapes, load_table};

/// The tables with the columns `name`, `options`, `input` and `expected`.
///
/// `expected` is either the tokens of stdout, or `!` followed by substrings of the lowercased
/// error message.
const ANSWER_TABLES: [&str; 4] =
    ["input-detection.tsv", "puzzles.tsv", "edge-cases.tsv", "rules.tsv"];

/// The prefix of each verdict, indexed by the checker's exit code.
const VERDICT_PREFIXES: [&str; 4] = ["ok ", "wrong answer ", "wrong output format ", "FAIL "];

/// The prefix of a message on stderr, except under `check` and `validate`.
const MESSAGE_PREFIX: &str = "solver: ";

fn format_case_name(file_name: &str, line_number: usize) -> String {
    format!("{file_name}:{line_number}")
}

/// Returns the names of the rows of all tables.
pub fn list_case_names() -> Vec<String> {
    let mut case_names = Vec::new();
    for path in find_files(&get_testdata_path(""), "tsv") {
        let file_name = path.file_name().unwrap().to_str().unwrap();
        let line_count = fs::read_to_string(&path).unwrap().lines().count();
        case_names
            .extend((2..=line_count).map(|line_number| format_case_name(file_name, line_number)));
    }
    case_names
}

fn load_selected_rows<const COLUMN_COUNT: usize>(file_name: &str) -> Vec<TableRow<COLUMN_COUNT>> {
    let mut rows = load_table(file_name);
    rows.retain(|row| is_selected(&format_case_name(file_name, row.line_number)));
    rows
}

/// Formats a mismatch in `row`, whose last column is the expected text.
fn format_mismatch<const COLUMN_COUNT: usize>(
    file_name: &str,
    row: &TableRow<COLUMN_COUNT>,
    actual: &str,
) -> String {
    let case_name = format_case_name(file_name, row.line_number);
    let (label, expected) = (&row.columns[0], &row.columns[COLUMN_COUNT - 1]);
    format!("{case_name}: {label}\n  expected: {expected}\n  actual:   {actual}")
}

/// Returns the single line of `output.stderr` without `prefix`.
///
/// Fails if the exit code is not `expected_exit_code`, or stderr is not one line with `prefix`.
fn extract_message(
    output: &ProcessOutput,
    expected_exit_code: i32,
    prefix: &str,
) -> Result<String, String> {
    if output.exit_code != Some(expected_exit_code) {
        return Err(format!("expected exit code {expected_exit_code}, found {output:?}"));
    }
    match output.stderr.strip_circumfix(prefix, "\n") {
        Some(message) if !message.contains(['\n', '\t']) => Ok(message.into()),
        _ => Err(format!("expected one line on stderr with prefix {prefix:?}, found {output:?}")),
    }
}

/// Fails unless `output.stdout` equals `expected_stdout`.
fn check_stdout(output: &ProcessOutput, expected_stdout: &[u8]) -> Result<(), String> {
    if output.stdout.as_bytes() == expected_stdout {
        return Ok(());
    }
    Err(format!("expected stdout {:?}, found {output:?}", String::from_utf8_lossy(expected_stdout)))
}

/// Compares the last column of each selected row of `file_name` with the result of `run_row`.
///
/// `run_row` returns the actual message, or an error if anything other than the wording is wrong.
/// Update mode replaces a mismatching message, but an error always fails the test.
#[track_caller]
fn assert_messages_match<const COLUMN_COUNT: usize>(
    file_name: &str,
    run_row: impl Fn(&[String; COLUMN_COUNT]) -> Result<String, String>,
) {
    let path = get_testdata_path(file_name);
    let mut lines: Vec<_> = fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let mut is_modified = false;
    let mut failures = Vec::new();
    for mut row in load_selected_rows(file_name) {
        match run_row(&row.columns) {
            Ok(message) if message == row.columns[COLUMN_COUNT - 1] => {}
            Ok(message) if is_update_enabled() => {
                log_update(&format_mismatch(file_name, &row, &message));
                row.columns[COLUMN_COUNT - 1] = message;
                lines[row.line_number - 1] = row.columns.join("\t");
                is_modified = true;
            }
            Ok(actual) | Err(actual) => failures.push(format_mismatch(file_name, &row, &actual)),
        }
    }
    if is_modified {
        replace_file(&path, &(lines.join("\n") + "\n"));
    }
    assert_no_failures(&failures);
}

#[test]
fn answers_match_tables() {
    let mut failures = Vec::new();
    for file_name in ANSWER_TABLES {
        for row in load_selected_rows(file_name) {
            let [_, options, input, expected] = &row.columns;
            let output = run_solver(&split_arguments(options), decode_escapes(input));
            let is_match = if let Some(substrings) = expected.strip_prefix('!') {
                let message = output.stderr.to_lowercase();
                output.exit_code == Some(1)
                    && substrings.split_whitespace().all(|substring| message.contains(substring))
            } else {
                output.exit_code == Some(0)
                    && output.stdout.split_whitespace().eq(expected.split_whitespace())
            };
            if !is_match {
                failures.push(format_mismatch(file_name, &row, &format!("{output:?}")));
            }
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn input_errors_match_table() {
    assert_messages_match("errors.tsv", |[_, options, input, expected_stdout, _]| {
        let output = run_solver(&split_arguments(options), decode_escapes(input));
        check_stdout(&output, &decode_escapes(expected_stdout))?;
        extract_message(&output, 1, MESSAGE_PREFIX)
    });
}

/// `FILE` in the arguments and in the message is the path of a file with the second column's text.
#[test]
fn usage_errors_match_table() {
    assert_messages_match("usage.tsv", |[command_line, format_text, _]| {
        let format_path = write_temp_file("my.format", decode_escapes(format_text));
        let command_line = command_line.replace("FILE", &format!("'{format_path}'"));
        let output = run_solver(&split_arguments(&command_line), "");
        check_stdout(&output, b"")?;
        Ok(extract_message(&output, 2, MESSAGE_PREFIX)?.replace(&format_path, "FILE"))
    });
}

#[test]
fn verdicts_match_table() {
    assert_messages_match("verdicts.tsv", |[_, options, input, submitted_output, verdict]| {
        let (expected_exit_code, prefix) = (0..)
            .zip(VERDICT_PREFIXES)
            .find(|(_, prefix)| verdict.starts_with(prefix))
            .ok_or("the expected message has no verdict prefix")?;
        let input_path = write_temp_file("input", decode_escapes(input));
        let args = [&["check"], &split_arguments(options)[..], &[&input_path, "-"]].concat();
        let output = run_solver(&args, decode_escapes(submitted_output));
        Ok(format!("{prefix}{}", extract_message(&output, expected_exit_code, prefix)?))
    });
}

#[test]
fn validation_errors_match_table() {
    assert_messages_match("validation.tsv", |[_, judge_name, input, _]| {
        let output = run_solver(&["validate", "--judge", judge_name], decode_escapes(input));
        check_stdout(&output, b"")?;
        extract_message(&output, 1, "")
    });
}

/// The reason for `impossible` is printed to stderr with `--draw`, and only with `--draw`.
#[test]
fn infeasibility_reasons_match_table() {
    assert_messages_match("infeasibility.tsv", |[_, options, input, _]| {
        let (args, input) = (split_arguments(options), decode_escapes(input));
        let plain_output = run_solver(&args, &input);
        if !plain_output.stderr.is_empty() {
            return Err(format!("expected empty stderr without --draw, found {plain_output:?}"));
        }
        let output = run_solver(&[&["--draw"], &args[..]].concat(), &input);
        if !output.stdout.ends_with("impossible\n") {
            return Err(format!("expected stdout to end with 'impossible', found {output:?}"));
        }
        extract_message(&output, 0, MESSAGE_PREFIX)
    });
}
