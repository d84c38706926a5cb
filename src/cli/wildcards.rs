//! Expands `*` and `?` in paths, for Windows, whose shells pass them to the program.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Replaces each of `patterns` with the sorted paths that it matches, ignoring letter case. As in a
/// POSIX shell, a pattern that matches nothing is kept, and a wildcard matches no leading dot.
pub fn expand_wildcards(patterns: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let expand_pattern = |pattern: OsString| match find_matching_paths(Path::new(&pattern)) {
        paths if paths.is_empty() => vec![pattern],
        paths => paths.into_iter().map(OsString::from).collect(),
    };
    patterns.into_iter().flat_map(expand_pattern).collect()
}

/// Returns the existing paths that match `pattern`, or an empty list if it has no wildcard.
fn find_matching_paths(pattern: &Path) -> Vec<PathBuf> {
    if !pattern.components().any(has_wildcard) {
        return Vec::new();
    }
    let mut paths = vec![PathBuf::new()];
    for component in pattern.components() {
        if has_wildcard(component) {
            let name_pattern = component.as_os_str().to_string_lossy();
            paths =
                paths.iter().flat_map(|path| list_matching_entries(path, &name_pattern)).collect();
        } else {
            for path in &mut paths {
                path.push(component);
            }
        }
    }
    // `components` drops a trailing separator, which selects directories.
    let requires_directory = pattern.to_string_lossy().ends_with(std::path::is_separator);
    paths.retain(|path| if requires_directory { path.is_dir() } else { path.exists() });
    paths.sort();
    paths
}

/// Returns whether `component` is a name with a wildcard. The `?` of the prefix `\\?\` is not one.
fn has_wildcard(component: Component) -> bool {
    matches!(component, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

fn list_matching_entries(directory: &Path, name_pattern: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(directory)).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name())
        .filter(|name| is_match(name_pattern, &name.to_string_lossy()))
        .map(|name| directory.join(name))
        .collect()
}

/// Returns whether the file `name` matches `pattern`, in O(pattern x name) time.
fn is_match(pattern: &str, name: &str) -> bool {
    if name.starts_with('.') && !pattern.starts_with('.') {
        return false;
    }
    let name: Vec<_> = name.to_lowercase().chars().collect();
    // The lengths of the prefixes of `name` that match the pattern so far, in ascending order.
    let mut prefix_lengths = vec![0];
    for symbol in pattern.to_lowercase().chars() {
        let Some(&min_length) = prefix_lengths.first() else { return false };
        let is_next_symbol = |&length: &usize| {
            name.get(length).is_some_and(|&next_symbol| symbol == '?' || symbol == next_symbol)
        };
        prefix_lengths = if symbol == '*' {
            (min_length..=name.len()).collect()
        } else {
            prefix_lengths.into_iter().filter(is_next_symbol).map(|length| length + 1).collect()
        };
    }
    prefix_lengths.last() == Some(&name.len())
}
