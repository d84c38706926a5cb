//! The checker on outputs that exceed its read buffer or never end.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::check::verdict_assertions::assert_verdict;
use crate::support::harness::{
    SOLVER_PATH, build_format, get_verdict, run_solver, solve_input, write_temp_file,
};

/// Runs `check` with `args` on `input`, with `output` on stdin, and returns the verdict line.
fn run_checker(args: &[&str], input: &str, output: &str) -> String {
    let input_path = write_temp_file("input", input);
    run_solver(&[&["check"], args, &[&input_path, "-"]].concat(), output).stderr
}

/// Pipes `fragment` to `check --any-length` repeatedly until it exits, and returns the verdict.
fn check_infinite_output(input: &str, fragment: &str) -> String {
    let mut command = Command::new(SOLVER_PATH);
    command.args(["check", "--any-length", &write_temp_file("input", input), "-"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, repeated_fragment) = (child.stdin.take().unwrap(), fragment.repeat(10_000));
    while stdin.write_all(repeated_fragment.as_bytes()).is_ok() {}
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn long_output_is_read_across_buffer_boundaries() {
    let open_grid = format!("4 5\n{}1 1\n4 5\n", "1 1 1 1 1\n".repeat(4));
    let corridor = format!("1 200000\nA{}B\n", ".".repeat(199_998));
    for (judge, input) in
        [("luogu-p1238", &*open_grid), ("cses-1193", &corridor), ("uva-571", "1 300000 150000\n")]
    {
        let args = ["--judge", judge];
        assert_eq!(run_checker(&args, input, &solve_input(&args, input)), "ok 1 case\n");
    }
}

#[test]
fn late_error_reports_case_and_line_number() {
    let input = "3 5 5\n".repeat(20_001);
    let output = "fill B\nsuccess\n".repeat(20_000) + "fill A\nsuccess\n";
    let verdict = get_verdict(&build_format(&[]), &input, output);
    // The message names the final levels and the target amount.
    assert_verdict(&verdict, "wrong answer case 20001, line 40001: ", &[3, 0, 5]);
}

#[test]
fn excess_whitespace_takes_precedence_over_wrong_answer() {
    let output = "fill A".to_owned() + &" ".repeat(17 << 20);
    let verdict = get_verdict(&build_format(&["--output", "{moves}"]), "3 5 5\n", output);
    assert!(verdict.starts_with("wrong output format ") && verdict.contains("space"), "{verdict}");
}

#[test]
fn any_length_accepts_long_suboptimal_plans() {
    let output = "fill A\npour A B\n".repeat(199_999) + "success\n";
    assert_eq!(run_checker(&["--any-length"], "1 200000 199999\n", &output), "ok 1 case\n");

    let input = format!("S{0}.\nE{0}.\n", ".".repeat(100_000));
    let output = solve_input(&["--route", "dfs"], &input);
    assert_eq!(run_checker(&["--any-length"], &input, &output), "ok 1 case\n");
}

#[test]
fn infinite_plan_is_rejected_at_operation_limit() {
    for (input, fragment, expected_prefix, expected_numbers) in [
        ("3 5 4\n", "fill A\n", "wrong answer case 1, line 100016: ", &[100_016, 6][..]),
        ("tigers\n", "cross 3 back 3 ", "wrong answer case 1, line 1: ", &[100_013]),
        ("S.#E\n", "right left ", "wrong answer case 1, line 1: ", &[]),
    ] {
        assert_verdict(&check_infinite_output(input, fragment), expected_prefix, expected_numbers);
    }
}

#[test]
fn infinite_whitespace_or_token_is_format_error() {
    for (fragment, expected_keyword) in [(" ", "space"), ("9", "operation")] {
        let verdict = check_infinite_output("3 5 4\n", fragment);
        assert_verdict(&verdict, "wrong output format case 1, line 1: ", &[]);
        assert!(verdict.contains(expected_keyword), "{verdict}");
    }
}
