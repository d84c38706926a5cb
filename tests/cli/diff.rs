//! The unified diff of `solver test`, and `--exact`.

#![cfg(unix)]

use solver::random::Random;

use crate::support::harness::{run_in_temp_directory, write_temp_file};

const OMISSION_LINE: &str = "... (further differences are omitted)\n";

/// Returns the hunks that `--exact` prints for the answer `expected` and the output `actual`.
fn compute_hunks(expected: &str, actual: &str) -> String {
    write_temp_file("1.in", actual);
    write_temp_file("1.out", expected);
    let output = run_in_temp_directory("test --exact --time-limit 60 1.in -- cat");
    assert!(output.stdout.starts_with("1.in  wrong answer differs at line "), "{output:?}");
    output.stderr.split_once("--- 1.out\n+++ actual output\n").unwrap().1.into()
}

fn join_lines(numbers: impl IntoIterator<Item = u64>) -> String {
    numbers.into_iter().map(|number| number.to_string() + "\n").collect()
}

/// Applies `hunks` to `text`, and asserts that their headers, context and deleted lines match it.
fn apply_hunks(text: &str, hunks: &str) -> String {
    let (lines, mut result, mut next_index) = (text.lines().collect::<Vec<_>>(), Vec::new(), 0);
    for hunk in hunks.split("@@ -").skip(1) {
        let (header, body) = hunk.split_once(" @@\n").unwrap();
        let (old_range, new_range) = header.split_once(" +").unwrap();
        let [old_range, new_range] = [old_range, new_range].map(|range| {
            let (line_number, count) = range.split_once(',').unwrap();
            let [line_number, count] = [line_number, count].map(|n| n.parse::<usize>().unwrap());
            let start = line_number - usize::from(count > 0);
            start..start + count
        });
        let select_lines = |excluded_marker| {
            let body_lines = body.lines().filter(|line| !line.starts_with(excluded_marker));
            body_lines.map(|line| &line[1..]).collect::<Vec<_>>()
        };
        result.extend(&lines[next_index..old_range.start]);
        result.extend(select_lines('-'));
        assert_eq!(result[new_range], select_lines('-'), "{hunks}");
        next_index = old_range.end;
        assert_eq!(lines[old_range], select_lines('+'), "{hunks}");
    }
    result.iter().chain(&lines[next_index..]).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn answer_file_mismatch_is_unified_diff() {
    write_temp_file("1.in", "3 5 2\n");
    write_temp_file("1.out", "fill B\npour A B\nsuccess\n");
    let output = run_in_temp_directory("test .");
    assert_eq!(output.exit_code, Some(1));
    assert_eq!(
        output.stderr,
        "--- 1.out\n+++ actual output\n@@ -1,3 +1,3 @@\n fill B\n-pour A B\n+pour B A\n success\n"
    );
}

#[test]
fn distant_changes_have_separate_hunks() {
    let actual = join_lines((1..=4).chain(6..=20).chain([0, 21]));
    assert_eq!(
        compute_hunks(&join_lines(1..=21), &actual),
        "@@ -2,7 +2,6 @@\n 2\n 3\n 4\n-5\n 6\n 7\n 8\n@@ -18,4 +17,5 @@\n 18\n 19\n 20\n+0\n 21\n"
    );
    assert_eq!(compute_hunks("1\n", ""), "@@ -1,1 +0,0 @@\n-1\n");
}

#[test]
fn random_diffs_apply_to_answer_file() {
    let mut random = Random(1);
    for _ in 0..40 {
        let [expected, actual] = [(); 2].map(|()| {
            let line_count = random.choose_from(&[0, 1, 4, 7, 9]);
            join_lines((0..line_count).map(|_| random.choose_from(&[1, 2, 3])))
        });
        if expected != actual {
            assert_eq!(apply_hunks(&expected, &compute_hunks(&expected, &actual)), actual);
        }
    }
}

#[test]
fn large_mismatch_is_truncated() {
    let expected = join_lines(0..100_000);
    for (actual, expected_line_count) in [
        (join_lines(100_000..200_000), 21),
        (join_lines((0..100_000).map(|number| number / 2 * 2)), 17),
        (join_lines(1..99_999), 5),
    ] {
        let hunks = compute_hunks(&expected, &actual);
        let hunks = hunks.strip_suffix(OMISSION_LINE).expect(&hunks);
        assert_eq!(hunks.lines().count(), expected_line_count, "{hunks}");
        assert_eq!(apply_hunks(&expected, hunks)[..20], actual[..20]);
    }
}

#[test]
fn long_line_is_truncated_around_difference() {
    let padding = "\u{e9}".repeat(5000);
    let [expected, actual] = ["L", "\x1b"].map(|symbol| format!("{padding}{symbol}{padding}\n"));
    let (prefix, suffix) = ("\u{e9}".repeat(20), "\u{e9}".repeat(99));
    assert_eq!(
        compute_hunks(&expected, &actual),
        format!("@@ -1,1 +1,1 @@\n-...{prefix}L{suffix}...\n+...{prefix}\\u{{1b}}{suffix}...\n")
    );
}

#[test]
fn exact_comparison_ignores_trailing_whitespace_and_requires_answer_file() {
    write_temp_file("t/1.in", "not a puzzle \r\n\n");
    let output = run_in_temp_directory("test --exact t -- cat");
    assert!(output.stdout.starts_with("t/1.in  FAIL answer file: 't/1.out'"), "{output:?}");
    write_temp_file("t/1.out", "not a puzzle");
    assert_eq!(run_in_temp_directory("test --exact t -- cat").exit_code, Some(0));
    assert_eq!(run_in_temp_directory("grade --exact t cat").exit_code, Some(0));
}
