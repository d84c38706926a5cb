//! Checks that the README's examples, code excerpt and judge list match the program.

use solver::format::judges::JUDGES;

use crate::golden::selection::is_selected;
use crate::support::harness::get_stdout;

/// The `GOLDEN_CASE` value that selects the tests of this module.
pub const CASE_NAME: &str = "readme";

const README: &str = include_str!("../../README.md");

/// Returns the contents of the README's fenced code blocks that are tagged `language`.
fn extract_code_blocks(language: &str) -> Vec<&'static str> {
    let opening_fence = format!("```{language}");
    README.split(&opening_fence).skip(1).filter_map(|text| text.split("\n```").next()).collect()
}

/// Removes the `N ms` column from each line of `text`, and normalizes trailing whitespace.
#[cfg(unix)]
fn strip_timings(text: &str) -> String {
    let strip_line = |line: &str| match line.split_once(" ms ").or_else(|| line.split_once(" ms\n"))
    {
        Some((prefix, suffix)) => {
            let (leading_columns, _milliseconds) = prefix.rsplit_once("  ").unwrap();
            format!("{} {suffix}", leading_columns.trim())
        }
        None => line.into(),
    };
    format!("{}\n", text.trim_end()).split_inclusive('\n').map(strip_line).collect()
}

/// In a `console` block, a line that starts with `$` is a command, and the following lines are its
/// expected stdout and stderr. `cat FILE` creates `FILE` from those lines if it does not exist.
#[cfg(unix)]
#[test]
fn console_examples_match_actual_output() {
    use std::{env, fs, path::Path, process::Command};

    use crate::support::harness::{
        SOLVER_PATH, assert_no_failures, describe_difference, get_temp_path, get_testdata_path,
        run_command, write_temp_file,
    };

    if !is_selected(CASE_NAME) {
        return;
    }
    let solver_directory = Path::new(SOLVER_PATH).parent().unwrap().display();
    let search_path = format!("{solver_directory}:{}", env::var("PATH").unwrap());
    let blocks = extract_code_blocks("console");
    let examples: Vec<_> = blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 15, "expected at least 15 examples, found {}", examples.len());
    let program_source = fs::read(get_testdata_path("programs/labyrinth.rs")).unwrap();
    write_temp_file("testdata/programs/labyrinth.rs", program_source);

    let mut failures = Vec::new();
    for example in examples {
        let (script, expected_output) = example.split_once('\n').unwrap_or((example, ""));
        if let Some(file_name) = script.strip_prefix("cat ")
            && !file_name.contains('|')
            && !get_temp_path(file_name).exists()
        {
            write_temp_file(file_name, format!("{expected_output}\n"));
        }
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {script}")])
            .env("PATH", &search_path)
            .current_dir(get_temp_path(""));
        let actual_output = strip_timings(&run_command(&mut shell, "").stdout);
        let difference = describe_difference(&actual_output, &strip_timings(expected_output));
        failures.extend(difference.map(|difference| format!("$ {script}\n  {difference}")));
    }
    assert_no_failures(&failures);
}

#[test]
fn code_excerpt_matches_bundle() {
    if is_selected(CASE_NAME) {
        let excerpt = extract_code_blocks("rust")[0];
        let bundle_source = get_stdout(&["bundle", "cses-1193"]);
        assert!(bundle_source.contains(excerpt), "the cses-1193 bundle does not contain:{excerpt}");
    }
}

#[test]
fn judge_list_is_complete() {
    if is_selected(CASE_NAME) {
        for judge in JUDGES {
            assert!(README.contains(judge.name), "the README does not mention {}", judge.name);
        }
    }
}
