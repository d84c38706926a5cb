//! The arguments, exit codes and report files of the testlib and Kattis checker protocols.

use std::fs;
use std::path::Path;

use crate::check::verdict_assertions::assert_verdict;
use crate::support::harness::{get_temp_path, run_solver, write_temp_file};

const INPUT: &str = "3 5 5\n";
const CORRECT_OUTPUT: &str = "fill B\nsuccess\n";
const MALFORMED_OUTPUT: &str = "<success>\n";

fn read_file(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn answer_file_is_verified_before_output() {
    let input_path = write_temp_file("input", INPUT);
    let correct_path = write_temp_file("correct", CORRECT_OUTPUT);
    let incorrect_path = write_temp_file("incorrect", "success\n");
    let result = run_solver(&["check", &input_path, &correct_path, &correct_path], "");
    assert_eq!((result.exit_code, &*result.stderr), (Some(0), "ok 1 case\n"));

    for (output_path, answer_path, expected_exit_code, expected_prefix) in [
        (&incorrect_path, &correct_path, 1, "wrong answer case 1, line 1: "),
        (&correct_path, &incorrect_path, 3, "FAIL ANSWER: case 1, line 1: "),
        (&incorrect_path, &incorrect_path, 3, "FAIL ANSWER: case 1, line 1: "),
    ] {
        let result = run_solver(&["check", &input_path, output_path, answer_path], "");
        assert_eq!(result.exit_code, Some(expected_exit_code), "{result:?}");
        // The message names the final levels and the target amount.
        assert_verdict(&result.stderr, expected_prefix, &[0, 0, 5]);
    }
}

#[test]
fn invalid_arguments_return_testlib_exit_codes() {
    let path = &*write_temp_file("input", "3 5 0");
    for (args, expected_exit_code, expected_fragments) in [
        (&[path, "missing"][..], 2, &["OUTPUT", "'missing'"][..]),
        (&[path, "."], 2, &[]),
        (&["missing", path], 3, &["INPUT", "'missing'"]),
        (&[path, path, "missing"], 3, &["ANSWER", "'missing'"]),
        (&[path], 3, &["INPUT OUTPUT [ANSWER"]),
        (&["-", path], 3, &["INPUT OUTPUT [ANSWER"]),
        (&[path, path, "-"], 3, &["INPUT OUTPUT [ANSWER"]),
        (&[path, path, path, path, path], 3, &["INPUT OUTPUT [ANSWER"]),
        (&[path, path, path, path], 3, &["REPORT", "overwrit"]),
        (&[path, path, path, "missing/report"], 3, &["'missing/report'"]),
        (&["--runs=3", path, path], 3, &["--runs"]),
    ] {
        let result = run_solver(&[&["check"], args].concat(), "");
        assert_eq!(result.exit_code, Some(expected_exit_code), "{args:?}: {result:?}");
        let prefix = if expected_exit_code == 2 { "wrong output format " } else { "FAIL " };
        assert_verdict(&result.stderr, prefix, &[]);
        for fragment in expected_fragments {
            assert!(result.stderr.contains(fragment), "expected {fragment:?} in {result:?}");
        }
    }
}

#[test]
fn testlib_report_is_plain_text_or_xml() {
    let input_path = write_temp_file("input", INPUT);
    let answer_path = write_temp_file("answer", "\n");
    let report_path = write_temp_file("report", "");
    let paths = [&input_path, "-", &answer_path, &report_path];
    let mut args = [&["check", "--testset", "tests", "--group", "1"][..], &paths].concat();
    assert_eq!(run_solver(&args, CORRECT_OUTPUT).exit_code, Some(0));
    assert_eq!(read_file(&report_path), "1 case\n");

    args.push("-appes");
    assert_eq!(run_solver(&args, MALFORMED_OUTPUT).exit_code, Some(2));
    let report = read_file(&report_path);
    assert!(
        report.contains("<result outcome = \"presentation-error\">case 1, line 1: "),
        "{report}"
    );
    assert!(report.contains("'&lt;success&gt;'") && report.ends_with("</result>\n"), "{report}");
}

#[test]
fn kattis_protocol_writes_judge_message() {
    let input_path = write_temp_file("input", INPUT);
    let empty_path = write_temp_file("empty", "\n");
    let feedback_directory = get_temp_path("");
    let directory_argument = feedback_directory.to_str().unwrap();
    for (input_path, output, expected_exit_code, expected_prefix) in [
        (&input_path, CORRECT_OUTPUT, 42, "ok "),
        (&input_path, MALFORMED_OUTPUT, 43, "wrong "),
        (&empty_path, "", 3, "FAIL "),
    ] {
        let args =
            ["check", input_path, &empty_path, directory_argument, "case_sensitive", "--foo"];
        assert_eq!(run_solver(&args, output).exit_code, Some(expected_exit_code));
        let judge_message = read_file(feedback_directory.join("judgemessage.txt"));
        assert_verdict(&judge_message, expected_prefix, &[]);
    }
}

#[test]
fn report_does_not_overwrite_unrelated_files() {
    let input_path = write_temp_file("a.in", INPUT);
    let output_path = write_temp_file("a.out", CORRECT_OUTPUT);
    let run_checker = |answer_path: &str, report_path: &str| {
        run_solver(&["check", &input_path, &output_path, answer_path, report_path], "").exit_code
    };
    for (answer_path, report_name) in [
        (&output_path, "b.in"),
        (&output_path, "b.OUT"),
        (&output_path, "b.ans"),
        (&output_path, "01.a"),
        (&input_path, "notes"),
    ] {
        let report_path = write_temp_file(report_name, "original");
        assert_eq!(run_checker(answer_path, &report_path), Some(3), "{report_name}");
        assert_eq!(read_file(report_path), "original");
    }
    #[cfg(unix)]
    {
        let link_path = get_temp_path("link");
        std::os::unix::fs::symlink(get_temp_path("b.in"), &link_path).unwrap();
        assert_eq!(run_checker(&output_path, link_path.to_str().unwrap()), Some(3));
    }
    // An empty file is overwritten, even by the message of a FAIL verdict.
    let report_path = write_temp_file("empty", "");
    assert_eq!(run_checker(&input_path, &report_path), Some(3));
    assert!(read_file(report_path).starts_with("ANSWER: "));
}
