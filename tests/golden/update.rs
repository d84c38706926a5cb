//! Compares output with expected files, and rewrites them if `GOLDEN_UPDATE=1` is set.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::{env, fs};

use crate::support::harness::{describe_difference, format_relative_path, get_testdata_path};

/// The directories of `testdata/` whose expected output is a contract with a judge or with users'
/// stored format files. An update never modifies them.
const READ_ONLY_DIRECTORIES: [&str; 3] = ["judges", "formats", "judge-formats-v1"];

/// Returns whether `GOLDEN_UPDATE` is `1`.
pub fn is_update_enabled() -> bool {
    env::var_os("GOLDEN_UPDATE").is_some_and(|value| value == "1")
}

fn is_read_only(path: &Path) -> bool {
    READ_ONLY_DIRECTORIES.iter().any(|directory| path.starts_with(get_testdata_path(directory)))
}

/// Returns the contents of the file at `path`, or an empty string if it does not exist.
pub fn read_optional_file(path: &Path) -> String {
    match fs::read_to_string(path) {
        Ok(contents) => contents,
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        Err(error) => panic!("cannot read {}: {error}", path.display()),
    }
}

/// Replaces the file at `path` atomically, because other test threads may be reading it.
pub fn replace_file(path: &Path, contents: &str) {
    let temp_path = path.with_added_extension("tmp");
    fs::write(&temp_path, contents).unwrap();
    fs::rename(temp_path, path).unwrap();
}

/// Prints `description` of a change to stderr, bypassing the test runner's output capture.
pub fn log_update(description: &str) {
    writeln!(io::stderr(), "updated {description}").unwrap();
}

/// Compares `actual` with the file at `expected_path`, and returns a description of any mismatch.
///
/// A missing file is equivalent to an empty file. In update mode, a mismatching file outside the
/// read-only directories is rewritten (or deleted, if `actual` is empty) and the result is `None`.
pub fn compare_or_update(expected_path: &Path, actual: &str) -> Option<String> {
    let difference = describe_difference(actual, &read_optional_file(expected_path))?;
    let relative_path = format_relative_path(expected_path, &get_testdata_path(""));
    let mismatch = format!("{relative_path}: {difference}");
    if !is_update_enabled() {
        return Some(mismatch);
    }
    if is_read_only(expected_path) {
        return Some(format!("{mismatch} (read-only case, not updated)"));
    }
    // `solver test` requires an `.out` file for every input, even if it is empty.
    if actual.is_empty() && expected_path.extension() != Some("out".as_ref()) {
        fs::remove_file(expected_path).unwrap();
    } else {
        replace_file(expected_path, actual);
    }
    log_update(&mismatch);
    None
}

#[test]
fn judge_samples_and_version_1_cases_are_read_only() {
    for path in
        ["judges/cses-1193/route.out", "formats/compass.out", "judge-formats-v1/uva-571.out"]
    {
        let path = get_testdata_path(path);
        assert!(path.exists() && is_read_only(&path), "{}", path.display());
    }
    assert!(!is_read_only(&get_testdata_path("mazes/classic.out")));
}
