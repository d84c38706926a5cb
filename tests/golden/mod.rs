//! Golden tests: inputs with recorded outputs, in `testdata/` and in the README.
//!
//! | Module | Cases | Example case name |
//! |---|---|---|
//! | [`cases`] | an input, its options and the solver's answer | `mazes/classic` |
//! | [`commands`] | a command line, its stdout, stderr and exit code | `commands/help/jugs` |
//! | [`tables`] | one row of a `.tsv` table, identified by line number | `errors.tsv:12` |
//! | [`readme`] | the examples in the README | `readme` |
//!
//! Each test reports all of its mismatches.
//!
//! # Environment variables
//!
//! `GOLDEN_CASE` selects one case, directory or table. The run fails if no case matches.
//!
//! ```sh
//! GOLDEN_CASE=mazes/classic cargo test golden
//! GOLDEN_CASE=errors.tsv cargo test golden
//! ```
//!
//! `GOLDEN_UPDATE=1` replaces the expected output of the selected cases with the actual output,
//! and prints each change to stderr. Review the result with `git diff`.
//!
//! ```sh
//! GOLDEN_UPDATE=1 GOLDEN_CASE=commands/help cargo test golden
//! ```
//!
//! An update rewrites `.out` files, the expected files in `testdata/commands/`, and the `message`
//! column of a table row whose exit code and stdout still match. It never modifies the judges'
//! samples (`testdata/judges/`), the version 1 cases (`testdata/formats/` and
//! `testdata/judge-formats-v1/`), the answer tables or the README: a mismatch there still fails.

pub mod cases;
mod commands;
mod format_compatibility;
mod readme;
mod selection;
mod tables;
mod update;

#[test]
fn case_filter_matches_existing_case() {
    let Some(case_filter) = selection::get_case_filter() else { return };
    let mut case_names = (cases::list_case_names().into_iter())
        .chain(commands::list_case_names())
        .chain(tables::list_case_names())
        .chain([readme::CASE_NAME.into()]);
    assert!(
        case_names.any(|case_name| selection::is_selected(&case_name)),
        "GOLDEN_CASE={case_filter} matches no case; expected a name such as mazes/classic"
    );
}
