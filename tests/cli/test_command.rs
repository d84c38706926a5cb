//! `solver test`: comparing and updating answer files, and running a program on the inputs.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::harness::{
    get_temp_path, get_testdata_path, read_temp_file, run_in_temp_directory, run_shell_script,
    write_temp_file,
};

/// Runs `solver test` with `arguments` in the temporary directory, asserts its exit code, and
/// returns the lines of stdout without their timings.
#[track_caller]
fn run_test_command(arguments: &str, expected_exit_code: i32) -> Vec<String> {
    let output = run_in_temp_directory(&format!("test {arguments}"));
    assert_eq!(output.exit_code, Some(expected_exit_code), "{arguments}: {output:?}");
    output.stdout.lines().map(|line| line.split("  (").next().unwrap().into()).collect()
}

/// Asserts that `line` starts with `prefix` and contains `substrings` in order.
#[track_caller]
fn assert_line_matches(line: &str, prefix: &str, substrings: &[&str]) {
    let remainder = substrings.iter().fold(line.strip_prefix(prefix), |remainder, substring| {
        remainder?.split_once(substring).map(|(_, suffix)| suffix)
    });
    assert!(remainder.is_some(), "expected {prefix:?} and then {substrings:?}, found {line:?}");
}

#[test]
fn answer_files_are_compared_and_updated() {
    write_temp_file("a.in", "3 5 5\n");
    write_temp_file("a.out", "\u{feff}fill B \r\nsuccess");
    write_temp_file("more/b.in", "3 5 0\n");
    let lines = run_test_command(".", 1);
    assert_eq!(lines[0], "a.in       ok");
    assert_line_matches(&lines[1], "more/b.in  FAIL ", &["b.out", "--update"]);
    assert_eq!(lines[2], "1 of 2 passed");

    assert_eq!(run_test_command("--update more", 0)[1], "1 written, 0 unchanged, 0 failed");
    assert_eq!(read_temp_file("more/b.out"), "success\n");

    let lines = run_test_command("--steps a.in", 1);
    assert_line_matches(&lines[0], "a.in  ", &["line 1", "'1'"]);
    assert_line_matches(&lines[0], "a.in  ", &["line 1", "'fill B'"]);

    write_temp_file("a.args", "unexpected-operand");
    assert_line_matches(&run_test_command("a.in", 1)[0], "a.in  FAIL ", &[]);
}

#[test]
fn update_uses_args_file_and_preserves_answers_on_failure() {
    for (stem, input, old_answer) in
        [("a", "3 5 4", "old"), ("b", "3 5 0", "success\r\n"), ("c", "", "preserved")]
    {
        write_temp_file(&format!("{stem}.in"), input);
        write_temp_file(&format!("{stem}.out"), old_answer);
    }
    write_temp_file("a.args", "--output '{steps} steps'\n");
    assert_eq!(run_test_command("--update --states a.in", 0)[0], "a.in  changed");
    assert_eq!(run_test_command("--update .", 1)[3], "0 written, 2 unchanged, 1 failed");

    // The new answer exceeds the file size limit.
    write_temp_file("a.args", "");
    write_temp_file("a.in", "10007 10009 5000");
    let output = run_shell_script("trap '' XFSZ; ulimit -f 8; $0 test --update a.in");
    assert_line_matches(&output.stdout, "a.in  FAIL ", &["cannot write"]);
    assert_eq!(
        ["a.out", "b.out", "c.out"].map(read_temp_file),
        ["6 steps\n", "success\r\n", "preserved"]
    );
    let file_count = fs::read_dir(get_temp_path("")).unwrap().count();
    assert_eq!(file_count, 8, "expected the seven test files and the harness's stdin file");
}

#[test]
fn testdata_directory_passes() {
    run_test_command(&format!("'{}'", get_testdata_path("").display()), 0);
}

#[test]
fn spawn_error_reports_cause() {
    write_temp_file("a.in", "3 5 5\n");
    for (script, expected_text) in [
        ("$0 test . -- ./a.in", "chmod +x"),
        ("$0 test . -- ./missing", "'./missing'"),
        ("TMPDIR=missing $0 test . -- cat", "'missing'"),
    ] {
        let output = run_shell_script(script);
        assert!(output.exit_code == Some(2) && output.stderr.contains(expected_text), "{output:?}");
    }
    assert_eq!(run_test_command(". -- ./missing", 2), [""; 0]);
}

#[test]
fn wrong_answer_crash_timeout_and_output_limit_fail() {
    write_temp_file("a.in", "3 5 5\n");
    let run_program = |script: &str, timeout_seconds: f64, expected_exit_code| {
        let arguments = format!("--time-limit {timeout_seconds} . -- sh -c '{script}'");
        run_test_command(&arguments, expected_exit_code).remove(0)
    };
    assert_line_matches(&run_program("echo fill B success", 60.0, 0), "a.in  ok 1 case", &[]);
    assert_line_matches(&run_program("echo success", 60.0, 1), "a.in  wrong answer case 1", &[]);
    for (script, timeout_seconds, expected_substrings) in [
        ("echo fill B success; echo diagnostic >&2; exit 3", 60.0, &[": 3", "'diagnostic'"][..]),
        ("echo fill B success; kill -s SEGV $$", 60.0, &["signal: 11"]),
        ("sleep 60", 0.2, &["time limit", "0.2 s"]),
        ("yes", 60.0, &["output", "256 MiB"]),
    ] {
        let line = run_program(script, timeout_seconds, 1);
        assert_line_matches(&line, "a.in  ", expected_substrings);
        assert!(!line.starts_with("a.in  wrong "), "{script}: {line}");
    }
}

#[test]
fn multiple_executables_are_rejected_but_file_arguments_are_accepted() {
    write_temp_file("a.in", "3 5 5\n");
    let script = "#!/bin/sh\necho fill B success; echo diagnostic >&2\n";
    let [first_path, second_path, third_path] =
        ["first", "second", "third"].map(|file_name| write_temp_file(file_name, script));
    let make_executable = |path| fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    let command_line =
        format!("test --time-limit 60 a.in -- '{first_path}' '{second_path}' '{third_path}'");

    make_executable(&first_path);
    let output = run_in_temp_directory(&command_line);
    assert_eq!((output.exit_code, &*output.stderr), (Some(0), ""));

    make_executable(&second_path);
    make_executable(&third_path);
    assert!(run_in_temp_directory(&command_line).stderr.contains("solver grade"));
}

/// A surviving descendant would hold file descriptor 3 open, so `cat` would block.
#[test]
fn descendant_processes_and_temp_files_are_cleaned_up() {
    write_temp_file("a.in", "3 5 5\n");
    fs::create_dir(get_temp_path("tmp")).unwrap();
    for script in [
        "sleep 600 & echo fill B success",
        "sleep 600 & sleep 600",
        "timeout 600 sleep 600; echo",
        "timeout 600 sleep 600 & sleep 0.1",
    ] {
        let output = run_shell_script(&format!(
            "TMPDIR=tmp $0 test --time-limit 0.2 . -- sh -c '{script}' 3>&1 | cat"
        ));
        assert!(output.stdout.ends_with(" of 1 passed\n"), "{output:?}");
    }
    assert_eq!(fs::read_dir(get_temp_path("tmp")).unwrap().count(), 0);
}
