//! Selects golden cases by name, according to the `GOLDEN_CASE` environment variable.

use std::env;
use std::path::Path;

use crate::support::harness::{format_relative_path, get_testdata_path};

/// Returns the value of `GOLDEN_CASE`, or `None` if it is unset or empty.
pub fn get_case_filter() -> Option<String> {
    env::var("GOLDEN_CASE").ok().filter(|case_filter| !case_filter.is_empty())
}

/// Returns the case name for the file at `path`: its path under `testdata/`, without extension.
pub fn get_case_name(path: &Path) -> String {
    format_relative_path(&path.with_extension(""), &get_testdata_path(""))
}

/// Returns whether the case named `case_name` should run.
pub fn is_selected(case_name: &str) -> bool {
    get_case_filter().is_none_or(|case_filter| matches_filter(case_name, &case_filter))
}

/// Returns whether `case_filter` equals `case_name` or names its directory or table.
fn matches_filter(case_name: &str, case_filter: &str) -> bool {
    let suffix = case_name.strip_prefix(case_filter.trim_end_matches('/'));
    suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with(['/', ':']))
}

#[test]
fn filter_matches_whole_components() {
    for case_filter in ["mazes/classic", "mazes", "mazes/"] {
        assert!(matches_filter("mazes/classic", case_filter), "{case_filter}");
    }
    assert!(matches_filter("errors.tsv:12", "errors.tsv"));
    assert!(!matches_filter("errors.tsv:12", "errors.tsv:1"));
    assert!(!matches_filter("mazes/classic", "mazes/class"));
}
