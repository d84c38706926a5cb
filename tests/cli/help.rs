//! The aliases, line width and completeness of the help pages.

use solver::format::promise::PROMISES;
use solver::generate::kinds::list_kinds;
use solver::options::flags;
use solver::options::puzzle_kind::PuzzleKind;

use crate::support::harness::{assert_no_failures, build_format, get_stdout};

const HELP_TOPICS: [&str; 12] = [
    "help",
    "jugs",
    "mazes",
    "crossings",
    "input",
    "formats",
    "judges",
    "check",
    "setting",
    "testing",
    "limits",
    "changelog",
];

fn concatenate_help_pages() -> String {
    HELP_TOPICS.iter().map(|topic| get_stdout(&["help", topic])).collect()
}

#[test]
fn help_aliases_print_same_page() {
    assert!(get_stdout(&["--help"]).contains("Usage:"));
    assert_eq!(get_stdout(&["help"]), get_stdout(&["-h"]));
    assert_eq!(get_stdout(&["check", "-h"]), get_stdout(&["help", "check"]));
    assert_eq!(get_stdout(&["help", "stress"]), get_stdout(&["help", "testing"]));
    assert_eq!(get_stdout(&["help", "maze"]), get_stdout(&["help", "mazes"]));
}

#[test]
fn help_fits_80_column_terminal() {
    assert_eq!(concatenate_help_pages().lines().find(|line| line.chars().count() > 79), None);
}

#[test]
fn help_mentions_every_option_field_kind_query_and_promise() {
    let option_names = flags::ALL.iter().map(|flag| flag.label());
    // The help abbreviates the short per-jug fields as a range, such as `{a} ... {h}`.
    let field_names = PuzzleKind::ALL
        .into_iter()
        .flat_map(PuzzleKind::input_fields)
        .map(|field| field.to_string())
        .filter(|field_name| field_name.len() > 8);
    let kind_names =
        list_kinds(&build_format(&[]), &PuzzleKind::ALL).into_iter().map(|(name, _)| name);
    let query_names =
        PuzzleKind::ALL.into_iter().flat_map(PuzzleKind::queries).map(|query| query.name);
    let promise_names = PROMISES.iter().map(|promise| promise.name);

    let help_text = concatenate_help_pages();
    let failures: Vec<_> = option_names
        .chain(field_names)
        .chain(kind_names.chain(query_names).chain(promise_names).map(String::from))
        .filter(|name| !help_text.contains(name))
        .map(|name| format!("no help page mentions {name}"))
        .collect();
    assert_no_failures(&failures);
}
