//! Finds test inputs and their answer files in the common directory layouts.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{Error, Result, escape_invisible, quote_path};

/// The name of each input directory, with the name of its sibling directory of answer files.
const DIRECTORY_PAIRS: [(&str, &str); 2] = [("in", "out"), ("input", "output")];
/// The directories of a Kattis package that test its validators, not a solution.
const VALIDATOR_TEST_DIRECTORIES: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];
/// The width to which numbers are zero-padded for sorting: the digit count of `u64::MAX`.
const SORT_KEY_DIGIT_COUNT: usize = 20;

/// The paths of one test.
pub struct TestFile {
    /// The path of the input file.
    pub input_path: PathBuf,
    /// The path of the answer file, which may not exist.
    pub answer_path: PathBuf,
    /// `input_path`, formatted for display.
    pub name: String,
}

/// Returns the tests in natural sort order. Each of `paths` is an input file, or a directory that
/// is searched recursively. Fails if there is no test.
pub fn find_tests<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<Vec<TestFile>> {
    let mut input_paths = Vec::new();
    for path in paths {
        collect_input_paths(path, &mut input_paths).map_err(|error| {
            Error::new_usage(format!(
                "cannot read {}: {error}; specify directories or input files, and put -- before \
                 a program",
                quote_path(path)
            ))
        })?;
    }
    input_paths
        .sort_by_cached_key(|path| (to_natural_sort_key(&path.to_string_lossy()), path.clone()));
    input_paths.dedup();
    if input_paths.is_empty() {
        return Err(Error::new_usage(
            "no NAME.in file was found; specify a directory that contains test inputs",
        ));
    }
    let create_test = |input_path: PathBuf| TestFile {
        answer_path: find_answer_path(&input_path),
        name: format_path(&input_path),
        input_path,
    };
    Ok(input_paths.into_iter().map(create_test).collect())
}

/// Formats `path` for display, without a leading `./` and with invisible characters escaped.
pub fn format_path(path: &Path) -> String {
    escape_invisible(path.strip_prefix(".").unwrap_or(path).to_string_lossy().chars())
}

/// Appends `path` to `input_paths` if it is a file, and otherwise the input files under it.
fn collect_input_paths(path: &Path, input_paths: &mut Vec<PathBuf>) -> io::Result<()> {
    if fs::metadata(path)?.is_dir() {
        let file_paths = list_visible_files(path, &VALIDATOR_TEST_DIRECTORIES)?;
        input_paths.extend(file_paths.into_iter().filter(|path| is_input_file(path)));
    } else {
        input_paths.push(path.into());
    }
    Ok(())
}

/// Returns the files under `directory`, recursively and in no particular order. Skips hidden
/// entries, and the directories whose name is one of `excluded_names`.
pub fn list_visible_files(directory: &Path, excluded_names: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut file_paths = Vec::new();
    if excluded_names.iter().any(|name| directory.ends_with(name)) {
        return Ok(file_paths);
    }
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        // `file_type` does not follow symbolic links, so a cycle cannot cause infinite recursion.
        if entry.file_type()?.is_dir() {
            file_paths.extend(list_visible_files(&entry.path(), excluded_names)?);
        } else {
            file_paths.push(entry.path());
        }
    }
    Ok(file_paths)
}

/// Returns whether `path` is an input file in one of the supported layouts.
fn is_input_file(path: &Path) -> bool {
    match path.extension().map(|extension| extension.to_str().unwrap_or("")) {
        Some("in") => true,
        Some("txt") => find_answer_directory(path).is_some(),
        None => {
            let has_sibling = |extension| path.with_extension(extension).exists();
            // If `NAME.in` exists, `NAME.out` is its answer, and `NAME` may be a program.
            find_answer_directory(path).is_some()
                || has_sibling("a")
                || has_sibling("out") && !has_sibling("in") && path.is_file()
        }
        _ => false,
    }
}

/// Returns the existing sibling directory that [`DIRECTORY_PAIRS`] assigns to the parent of
/// `input_path`, such as `out/` for `in/1.txt`.
fn find_answer_directory(input_path: &Path) -> Option<PathBuf> {
    let input_directory = input_path.parent()?;
    let (_, answer_name) =
        DIRECTORY_PAIRS.iter().find(|(input_name, _)| input_directory.ends_with(input_name))?;
    Some(input_directory.with_file_name(answer_name)).filter(|path| path.is_dir())
}

/// Returns the first candidate answer file of `input_path` that exists, or the first candidate if
/// none does.
fn find_answer_path(input_path: &Path) -> PathBuf {
    let candidates = list_answer_candidates(input_path);
    let answer_path = candidates.iter().find(|path| path.exists()).unwrap_or(&candidates[0]);
    // If both exist, `.ans` is the expected output and `.out` is some program's actual output.
    let ans_path = answer_path.with_extension("ans");
    if has_extension(answer_path, "out") && ans_path != input_path && ans_path.exists() {
        return ans_path;
    }
    answer_path.clone()
}

/// Returns the possible paths of the answer file of `input_path`, in order of precedence.
fn list_answer_candidates(input_path: &Path) -> Vec<PathBuf> {
    let mut candidates = Vec::new();
    if let Some(directory) = find_answer_directory(input_path)
        && let Some(file_name) = input_path.file_name()
    {
        let base_path = directory.join(file_name.to_string_lossy().replacen("input", "output", 1));
        candidates.extend(["out", "ans"].map(|extension| base_path.with_extension(extension)));
        // An answer file usually has its input's extension, unless that extension is `.in`.
        let index = if has_extension(input_path, "in") { candidates.len() } else { 0 };
        candidates.insert(index, base_path);
    }
    candidates.extend(["out", "ans", "a"].map(|extension| input_path.with_extension(extension)));
    candidates.retain(|candidate| candidate != input_path);
    candidates
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension() == Some(extension.as_ref())
}

/// Returns `name` with each number zero-padded to a fixed width, so that 2 sorts before 10.
fn to_natural_sort_key(name: &str) -> String {
    let is_non_digit = |symbol: char| !symbol.is_ascii_digit();
    let pad_number = |segment: &str| {
        let padding_length = match segment.trim_end_matches(is_non_digit).len() {
            0 => 0,
            digit_count => SORT_KEY_DIGIT_COUNT.saturating_sub(digit_count),
        };
        "0".repeat(padding_length) + segment
    };
    name.split_inclusive(is_non_digit).map(pad_number).collect()
}
