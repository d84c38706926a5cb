//! `solver help`: prints a page of the reference manual, or lists the pages that mention a term.

use std::cmp::Reverse;
use std::process::ExitCode;

use crate::cli::arguments::Arguments;
use crate::cli::output::write_to_stdout;
use crate::error::{Error, Result, format_choices, quote_text};
use crate::options::command::{COMMANDS, Command};
use crate::options::settings::find_choice;

const MAIN_PAGE: &str = include_str!("help/main.txt");
const CHECK_PAGE: &str = include_str!("help/check.txt");
const TESTING_PAGE: &str = include_str!("help/testing.txt");
const SETTING_PAGE: &str = include_str!("help/setting.txt");
const JUDGES_PAGE: &str = include_str!("help/judges.txt");

/// The name and the page of each topic.
const TOPICS: [(&str, &str); 11] = [
    ("jugs", include_str!("help/jugs.txt")),
    ("mazes", include_str!("help/mazes.txt")),
    ("crossings", include_str!("help/crossings.txt")),
    ("input", include_str!("help/input.txt")),
    ("formats", include_str!("help/formats.txt")),
    ("judges", JUDGES_PAGE),
    ("check", CHECK_PAGE),
    ("setting", SETTING_PAGE),
    ("testing", TESTING_PAGE),
    ("limits", include_str!("help/limits.txt")),
    ("changelog", include_str!("help/changelog.txt")),
];

/// Prints the page of the topic in the operands, or the main page if there is no operand. Several
/// operands form one search term, as in `solver help shortest path`.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let page = if arguments.operands.is_empty() {
        MAIN_PAGE
    } else {
        let term = arguments.operands.join(" ".as_ref());
        let term = term.to_string_lossy();
        find_topic_page(&term).ok_or_else(|| create_unknown_topic_error(&term))?
    };
    Ok(write_to_stdout(|writer| writer.write_str(page)))
}

/// Returns the page that documents `command`.
pub fn get_command_page(command: Command) -> &'static str {
    match command {
        Command::Solve | Command::Help => MAIN_PAGE,
        Command::Check => CHECK_PAGE,
        Command::Test | Command::Grade | Command::Stress => TESTING_PAGE,
        Command::Gen | Command::Validate | Command::Package => SETTING_PAGE,
        Command::Bundle | Command::Judges => JUDGES_PAGE,
    }
}

/// Returns the page for `name`, which is a topic in the singular or the plural, or a subcommand.
fn find_topic_page(name: &str) -> Option<&'static str> {
    find_choice(name, &TOPICS)
        .or_else(|| find_choice(&format!("{name}s"), &TOPICS))
        .or_else(|| find_choice(name, &COMMANDS).map(get_command_page))
}

/// Returns the error for a `term` that is not a topic. Its hint lists the pages that mention `term`
/// in descending order of occurrence count, or every topic if no page does.
fn create_unknown_topic_error(term: &str) -> Error {
    let mut search_results: Vec<_> = TOPICS
        .into_iter()
        .map(|(topic, page)| (format!("solver help {topic}"), page))
        .chain([("solver help".into(), MAIN_PAGE)])
        .map(|(help_command, page)| (help_command, count_occurrences(page, term)))
        .filter(|&(_, occurrence_count)| occurrence_count > 0)
        .collect();
    search_results.sort_by_key(|&(_, occurrence_count)| Reverse(occurrence_count));
    let hint = if search_results.is_empty() {
        format!("expected {}", format_choices(TOPICS.map(|(topic, _)| topic)))
    } else {
        let help_commands: Vec<_> =
            search_results.into_iter().map(|(help_command, _)| help_command).collect();
        format!("it is mentioned in: {}", help_commands.join(", "))
    };
    Error::new_usage(format!("unknown help topic {}; {hint}", quote_text(term)))
}

/// Counts the whole-word occurrences of `term` or its plural in `page`, ignoring letter case and
/// line wrapping.
fn count_occurrences(page: &str, term: &str) -> usize {
    let [page, term] = [page, term]
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase());
    if term.is_empty() {
        return 0;
    }
    let is_whole_word = |&(offset, _): &(usize, &str)| {
        let (prefix, suffix) = (&page[..offset], &page[offset + term.len()..]);
        let suffix = suffix.strip_prefix('s').unwrap_or(suffix);
        !prefix.ends_with(char::is_alphanumeric) && !suffix.starts_with(char::is_alphanumeric)
    };
    page.match_indices(&term).filter(is_whole_word).count()
}
