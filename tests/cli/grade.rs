//! `solver grade`, and how it differs from `solver test`.

use crate::support::harness::{get_temp_path, run_in_temp_directory, write_temp_file};

/// Writes one test input and three submissions. The name `=correct.rs` needs escaping in CSV,
/// because a spreadsheet would evaluate it as a formula.
fn write_submissions() {
    write_temp_file("tests/a.in", "3 5 5\n");
    for (file_name, main_body) in [
        ("=correct.rs", r#"std::fs::write("artifact", "").unwrap(); println!("fill B\nsuccess");"#),
        ("invalid.rs", "let"),
        ("crash.rs", r#"eprintln!("diagnostic"); std::process::exit(3);"#),
    ] {
        write_temp_file(file_name, format!("fn main() {{ {main_body} }}"));
    }
}

#[test]
fn grading_continues_after_failures_and_leaves_no_files() {
    write_submissions();
    let output =
        run_in_temp_directory("grade --csv --time-limit 60 tests invalid.rs crash.rs =correct.rs");
    assert_eq!(output.exit_code, Some(1));
    let [header, invalid_row, crash_row, correct_row] =
        output.stdout.lines().collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(header, "program,passed,total,slowest_ms,failure");
    assert!(invalid_row.starts_with("invalid.rs,0,1,0,"), "{invalid_row}");
    assert!(invalid_row.contains("compil") && invalid_row.contains(": invalid.rs:1:"));
    assert!(crash_row.starts_with("crash.rs,0,1,") && crash_row.contains("diagnostic"));
    assert!(correct_row.starts_with("'=correct.rs,1,1,") && correct_row.ends_with(','));
    assert!(!get_temp_path("artifact").exists() && !get_temp_path("main").exists());
}

#[test]
fn test_command_rejects_multiple_source_files() {
    write_submissions();
    let output = run_in_temp_directory("test tests -- invalid.rs crash.rs =correct.rs");
    assert!(output.exit_code == Some(2) && output.stderr.contains("solver grade"), "{output:?}");
    assert_eq!(run_in_temp_directory("test tests -- crash.rs =correct.rs").exit_code, Some(2));
}

#[test]
fn test_command_prints_stderr_of_crashed_program() {
    write_submissions();
    let output = run_in_temp_directory("test tests --time-limit 60 -- crash.rs");
    assert!(output.stderr.contains(":\n  diagnostic\n"), "{output:?}");
}

#[test]
fn incorrect_answer_file_fails_test_and_aborts_grading() {
    write_submissions();
    write_temp_file("tests/a.out", "success\n");
    let output = run_in_temp_directory("test tests --time-limit 60 -- =correct.rs");
    assert!(output.stdout.contains("FAIL ANSWER"), "{output:?}");
    let output = run_in_temp_directory("grade tests =correct.rs");
    assert!(output.stdout.is_empty() && output.stderr.contains("FAIL ANSWER"), "{output:?}");
}

#[test]
fn missing_program_is_usage_error() {
    write_submissions();
    let output = run_in_temp_directory("grade tests");
    assert_eq!(output.exit_code, Some(2));
    assert!(output.stderr.to_lowercase().contains("program"), "{output:?}");
}
