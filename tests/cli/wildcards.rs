//! The expansion of wildcards, which the command line applies on Windows.

use std::path::Path;

use solver::cli::wildcards::expand_wildcards;

use crate::support::harness::{format_relative_path, get_temp_path, write_temp_file};

#[test]
fn patterns_expand_to_sorted_paths() {
    for path in ["b.py", "a.PY", "ab.py", ".hidden.py", "a.pyc", "x/main.c", "y/main.c", "z/a.c"] {
        write_temp_file(path, "");
    }
    let directory = get_temp_path("");
    for (pattern, expected_paths) in [
        ("*.py", &["a.PY", "ab.py", "b.py"][..]),
        ("?.py", &["a.PY", "b.py"]),
        ("*b*.p*y", &["ab.py", "b.py"]),
        (".*.py", &[".hidden.py"]),
        ("*/main.c", &["x/main.c", "y/main.c"]),
        ("*/", &["x", "y", "z"]),
        ("*.java", &["*.java"]),
        ("missing.py", &["missing.py"]),
    ] {
        let paths = expand_wildcards([directory.join(pattern).into()]);
        let paths: Vec<_> =
            paths.iter().map(|path| format_relative_path(Path::new(path), &directory)).collect();
        assert_eq!(paths, expected_paths, "{pattern}");
    }
}
