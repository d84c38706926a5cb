//! The text, JSON and `JUnit` reports of `solver test` and `solver grade`.

#![cfg(unix)]

use crate::cli::program_fixtures::{
    assert_script_result, extract_json_field, write_executable, write_inputs,
};
use crate::support::harness::{read_temp_file, run_in_temp_directory, write_temp_file};

/// Returns the file `report.xml` without its `time` attributes.
fn read_junit_report() -> String {
    let report = read_temp_file("report.xml");
    let mut segments = report.split(" time=\"");
    let prefix = segments.next().unwrap().to_owned();
    segments.fold(prefix, |text, segment| text + segment.split_once('"').unwrap().1)
}

#[test]
fn failure_shows_input_outputs_and_both_ends_of_stderr() {
    write_inputs(1);
    write_executable("program", "#!/bin/sh\nseq 2 99; seq 5000 >&2\n");
    let output = run_in_temp_directory("test --steps inputs -- ./program");
    assert!(output.stdout.contains("  (WA, "), "{output:?}");
    assert_eq!(
        output.stderr.replace("\n  ", " "),
        "input: 3 5 5\nexpected output (one correct answer): 1\n\
         actual output: 2 3 4 5 6 7 8 9 10 11 ...\nstderr: 1 2 3 4 5 ... 4996 4997 4998 4999 5000\n"
    );
    write_temp_file("inputs/1.out", "1\n");
    assert_eq!(
        run_in_temp_directory("test --steps inputs -- false").stderr,
        "input:\n  3 5 5\nexpected output:\n  1\nactual output: (empty)\n"
    );
}

#[test]
fn stderr_is_complete_up_to_ten_lines_and_2000_bytes() {
    write_inputs(1);
    let long_line = "0".repeat(1500);
    for (command, expected) in [
        ("seq 10", "1 2 3 4 5 6 7 8 9 10"),
        ("seq 11", "1 2 3 4 5 ... 7 8 9 10 11"),
        (&format!("echo {long_line}; echo end"), "end"),
    ] {
        write_executable("program", &format!("#!/bin/sh\n({command}) >&2\n"));
        let report = run_in_temp_directory("test --steps inputs -- ./program").stderr;
        let (_, excerpt) = report.split_once("stderr:\n").unwrap();
        let short_lines: Vec<_> =
            excerpt.lines().map(str::trim).filter(|line| !line.starts_with("000")).collect();
        assert_eq!(short_lines.join(" "), expected, "{command}");
    }
}

#[test]
fn json_has_one_record_per_run() {
    write_inputs(2);
    write_executable("a\"b\\c", "#!/bin/sh\necho 1\n");
    write_executable("wrong", "#!/bin/sh\necho 7\n");
    write_temp_file("invalid.c", "int main( {");
    let output = run_in_temp_directory(
        "grade --steps --json inputs a\"b\\c wrong false invalid.c ./missing",
    );
    assert_eq!(output.exit_code, Some(2));
    assert_eq!(
        extract_json_field(&output.stdout, "verdict"),
        ["AC", "AC", "WA", "WA", "RE", "RE", "CE", "CE", "FAIL", "FAIL"]
    );
    let record = output.stdout.lines().nth(1).unwrap();
    let prefix = r#"{"program":"a\"b\\c","test":"inputs/2.in","verdict":"AC","time_ms":"#;
    assert!(
        record.starts_with(prefix) && record.ends_with(r#","message":"ok 1 case"}"#),
        "{record}"
    );

    let output = run_in_temp_directory("test --json inputs -- invalid.c");
    assert_eq!(extract_json_field(&output.stdout, "verdict"), ["CE", "CE"]);
}

#[test]
fn invalid_test_is_not_verdict_on_program() {
    write_temp_file("inputs/1.in", "3 x\n");
    for (arguments, expected_program) in
        [("test inputs", "null"), ("test inputs -- false", "false"), ("grade inputs false", "null")]
    {
        let arguments = arguments.replace("inputs", "--json --junit report.xml inputs");
        let output = run_in_temp_directory(&arguments);
        assert_eq!(output.exit_code, Some(1), "{output:?}");
        assert_eq!(extract_json_field(&output.stdout, "verdict"), ["FAIL"]);
        assert_eq!(extract_json_field(&output.stdout, "program"), [expected_program]);
        let report = read_junit_report();
        assert!(report.contains(r#"failures="0" errors="1""#), "{report}");
        assert!(report.contains(r#"<error type="FAIL""#), "{report}");
    }
}

#[test]
fn junit_has_suite_per_program_and_escapes_text() {
    write_inputs(1);
    write_executable("correct", "#!/bin/sh\necho 1\n");
    write_executable("<\"&\x01>", "#!/bin/sh\nprintf '<&\\001\\357\\277\\277'; exit 3\n");
    let output = run_in_temp_directory("grade --steps --junit report.xml inputs correct <\"&\x01>");
    assert!(
        output.stdout.ends_with("inputs/1.in: crashed with exit status: 3 (RE)\n"),
        "{output:?}"
    );
    assert_eq!(
        read_junit_report(),
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="1" errors="0">
  <testsuite name="correct" tests="1" failures="0" errors="0">
    <testcase classname="correct" name="inputs/1.in"/>
  </testsuite>
  <testsuite name="&lt;&quot;&amp;\u{1}&gt;" tests="1" failures="1" errors="0">
    <testcase classname="&lt;&quot;&amp;\u{1}&gt;" name="inputs/1.in">
      <failure type="RE" message="crashed with exit status: 3">crashed with exit status: 3
input:
  3 5 5
expected output (one correct answer):
  1
actual output:
  &lt;&amp;\u{1}\u{ffff}
</failure>
    </testcase>
  </testsuite>
</testsuites>
"#
    );
}

#[test]
fn invalid_report_options_are_usage_errors() {
    for (arguments, expected_text) in [
        ("grade --csv --json inputs cat", "--csv conflicts with --json"),
        ("test --update --json inputs", "--update conflicts with --json"),
        ("test --update --junit report.xml inputs", "--update conflicts with --junit"),
        ("test --update --exact inputs", "--update conflicts with --exact"),
        ("test --junit - inputs", "--junit: stdout"),
        ("test --junit missing/report.xml inputs", "--junit: cannot write 'missing/report.xml'"),
        ("test --jobs 0 inputs", "--jobs: expected an integer of at least 1"),
    ] {
        assert_script_result(&format!("\"$0\" {arguments}"), 2, expected_text);
    }
}
