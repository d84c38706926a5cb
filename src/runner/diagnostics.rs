//! Selects the error to report from a compiler's diagnostics.

use std::path::Path;

use crate::error::escape_invisible;

const MAX_ERROR_LENGTH: usize = 200;
/// Substrings that identify a compiler or linker error.
const ERROR_MARKERS: [&str; 4] = ["error:", "error[", "undefined reference", "Undefined symbols"];

/// Returns the most relevant error, truncated to `MAX_ERROR_LENGTH` characters and with
/// `source_path` replaced by the name of the user's `file`.
///
/// `failures` holds the diagnostics of each attempt, newest Rust edition first. An error that
/// only results from trying the wrong edition is irrelevant, so one that every attempt reports is
/// preferred. Otherwise the last attempt is used, unless it requires the newer edition.
pub fn select_compiler_error(failures: &[String], source_path: &Path, file: &Path) -> String {
    let is_common =
        |line: &&str| failures.iter().all(|text| find_errors(text).any(|error| error == *line));
    let requires_newer_edition = |text: &&String| {
        find_errors(text).any(|line| line.contains("Rust 2024") || line.contains("edition 2024"))
    };
    let diagnostics = failures.last().filter(|text| !requires_newer_edition(text));
    let diagnostics = diagnostics.or(failures.first()).map_or("", String::as_str);
    let error = find_errors(diagnostics)
        .find(is_common)
        .or_else(|| find_errors(diagnostics).next())
        .or_else(|| diagnostics.trim().lines().next())
        .unwrap_or_default();
    let file_name = file.file_name().unwrap_or_default().to_string_lossy();
    let error = error.replace(&*source_path.to_string_lossy(), &file_name);
    escape_invisible(error.chars().take(MAX_ERROR_LENGTH))
}

/// Returns the lines of `diagnostics` that report an error, without the summary of `rustc`.
fn find_errors(diagnostics: &str) -> impl Iterator<Item = &str> {
    diagnostics.lines().filter(|line| {
        ERROR_MARKERS.iter().any(|marker| line.contains(marker))
            && !line.starts_with("error: aborting due to")
            && !is_source_excerpt(line)
    })
}

/// Returns whether `line` is source code that a C compiler quotes, as in `  12 | puts("error:");`.
fn is_source_excerpt(line: &str) -> bool {
    line.trim_start_matches(|symbol: char| symbol == ' ' || symbol.is_ascii_digit())
        .starts_with('|')
}
