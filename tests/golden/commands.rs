//! Golden cases for subcommands, in `testdata/commands/`. Each runs in `testdata/`.
//!
//! | File | Contents | Default if missing |
//! |---|---|---|
//! | `NAME.args` | the arguments; single quotes group one argument | required |
//! | `NAME.stdin` | the standard input | empty |
//! | `NAME.stdout`, `NAME.stderr` | the expected output streams | empty |
//! | `NAME.exit-code` | the expected exit code | 0 |
//!
//! To add a case, write its `.args` and `.stdin` files and run with `GOLDEN_UPDATE=1`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::golden::selection::{get_case_name, is_selected};
use crate::golden::update::{compare_or_update, read_optional_file};
use crate::support::harness::{
    SOLVER_PATH, assert_no_failures, find_files, get_testdata_path, run_command, split_arguments,
};

fn find_args_files() -> Vec<PathBuf> {
    find_files(&get_testdata_path("commands"), "args")
}

/// Returns the names of all cases.
pub fn list_case_names() -> Vec<String> {
    find_args_files().iter().map(|args_path| get_case_name(args_path)).collect()
}

/// Runs the case whose arguments are in `args_path`, and returns one message per mismatch.
fn run_case(args_path: &Path) -> Vec<String> {
    let mut command = Command::new(SOLVER_PATH);
    command
        .args(split_arguments(&read_optional_file(args_path)))
        .current_dir(get_testdata_path(""));
    let output = run_command(&mut command, read_optional_file(&args_path.with_extension("stdin")));
    let exit_code_text = match output.exit_code {
        Some(0) => String::new(),
        Some(exit_code) => format!("{exit_code}\n"),
        None => return vec![format!("{}: terminated by a signal", get_case_name(args_path))],
    };
    [("stdout", output.stdout), ("stderr", output.stderr), ("exit-code", exit_code_text)]
        .iter()
        .filter_map(|(extension, actual)| {
            compare_or_update(&args_path.with_extension(extension), actual)
        })
        .collect()
}

#[test]
fn command_output_matches_expected_files() {
    let failures: Vec<_> = find_args_files()
        .iter()
        .filter(|args_path| is_selected(&get_case_name(args_path)))
        .flat_map(|args_path| run_case(args_path))
        .collect();
    assert_no_failures(&failures);
}

#[test]
fn every_help_page_has_golden_case() {
    let help_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli/help");
    let page_paths = find_files(&help_directory, "txt");
    assert!(!page_paths.is_empty(), "{} contains no .txt files", help_directory.display());
    let failures: Vec<_> = page_paths
        .iter()
        .map(|page_path| format!("commands/help/{}.args", page_path.file_stem().unwrap().display()))
        .filter(|args_path| !get_testdata_path(args_path).exists())
        .map(|args_path| format!("testdata/{args_path} is missing"))
        .collect();
    assert_no_failures(&failures);
}
