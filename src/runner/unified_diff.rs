//! Formats the first differences between two texts as the hunks of a unified diff.
//!
//! # Complexity
//! Linear time, to skip the common prefix and suffix. Only a window of the remaining lines is
//! stored and searched, and the result has a bounded size.

use std::ops::Range;

use crate::error::escape_invisible;
use crate::runner::line_changes::{LineChange, find_line_changes};

const CONTEXT_LINE_COUNT: usize = 3;
/// The maximum number of lines of each text that are searched for changes.
const MAX_WINDOW_LINE_COUNT: usize = 10_000;
const MAX_CHANGE_COUNT: usize = 5;
/// The maximum number of deleted lines in one change, and that of inserted lines.
const MAX_CHANGE_LINE_COUNT: usize = 10;
/// The maximum number of characters that are shown of one line.
const MAX_LINE_LENGTH: usize = 120;
/// The number of characters that are shown before the first difference in a long line.
const CONTEXT_CHARACTER_COUNT: usize = 20;

/// The differing lines of both texts, with the context before and after them.
struct DiffWindow<'a> {
    /// The number of lines before the window, which is the same in both texts.
    skipped_count: usize,
    expected: Vec<&'a str>,
    actual: Vec<&'a str>,
}

/// Returns the hunks that transform the lines `expected` into `actual`, each line terminated by a
/// newline. If differences are omitted, the last line says so.
pub fn format_hunks<'a, Lines>(expected: Lines, actual: Lines) -> String
where
    Lines: DoubleEndedIterator<Item = &'a str> + Clone,
{
    let is_equal = |(expected_line, actual_line): &(&str, &str)| expected_line == actual_line;
    let prefix_count = expected.clone().zip(actual.clone()).take_while(is_equal).count();
    let line_counts = [expected.clone().count(), actual.clone().count()];
    let reversed_pairs = expected.clone().rev().zip(actual.clone().rev());
    let max_suffix_count = line_counts[0].min(line_counts[1]) - prefix_count;
    let suffix_count = reversed_pairs.take(max_suffix_count).take_while(is_equal).count();

    let context_count = prefix_count.min(CONTEXT_LINE_COUNT);
    let skipped_count = prefix_count - context_count;
    let [expected, actual] = [expected, actual].map(|lines| {
        lines.skip(skipped_count).take(MAX_WINDOW_LINE_COUNT + 2 * CONTEXT_LINE_COUNT).collect()
    });
    let window = DiffWindow { skipped_count, expected, actual };
    let differing_counts = line_counts.map(|count| count - prefix_count - suffix_count);
    let (changes, is_truncated) = window.select_changes(context_count, differing_counts);

    let is_same_hunk = |change: &LineChange, next_change: &LineChange| {
        next_change.expected.start - change.expected.end <= 2 * CONTEXT_LINE_COUNT
    };
    let mut text: String =
        changes.chunk_by(is_same_hunk).map(|hunk| window.format_hunk(hunk)).collect();
    if is_truncated {
        text += "... (further differences are omitted)\n";
    }
    text
}

impl DiffWindow<'_> {
    /// Returns the changes to show, and whether any difference is omitted. The texts differ from
    /// the index `start`, for `differing_counts` lines.
    fn select_changes(
        &self,
        start: usize,
        differing_counts: [usize; 2],
    ) -> (Vec<LineChange>, bool) {
        let [expected_count, actual_count] =
            differing_counts.map(|count| count.min(MAX_WINDOW_LINE_COUNT));
        let mut changes = find_line_changes(
            &self.expected[start..][..expected_count],
            &self.actual[start..][..actual_count],
        );
        let mut is_truncated = [expected_count, actual_count] != differing_counts;
        if is_truncated && changes.len() > 1 {
            // The last change may only result from where the window ends.
            changes.pop();
        }
        let is_too_long = |change: &LineChange| {
            change.expected.len().max(change.actual.len()) > MAX_CHANGE_LINE_COUNT
        };
        let long_change_index = changes.iter().take(MAX_CHANGE_COUNT).position(is_too_long);
        is_truncated |= long_change_index.is_some() || changes.len() > MAX_CHANGE_COUNT;
        changes.truncate(long_change_index.map_or(MAX_CHANGE_COUNT, |index| index + 1));
        for change in &mut changes {
            for range in [&mut change.expected, &mut change.actual] {
                let line_count = range.len().min(MAX_CHANGE_LINE_COUNT);
                *range = start + range.start..start + range.start + line_count;
            }
        }
        (changes, is_truncated)
    }

    /// Formats the non-empty list `changes` as one hunk.
    fn format_hunk(&self, changes: &[LineChange]) -> String {
        let (first, last) = (&changes[0], &changes[changes.len() - 1]);
        let leading_count = first.expected.start.min(CONTEXT_LINE_COUNT);
        // The context ends early if an omitted difference follows.
        let trailing_count = (self.expected[last.expected.end..].iter())
            .zip(&self.actual[last.actual.end..])
            .take(CONTEXT_LINE_COUNT)
            .take_while(|(expected_line, actual_line)| expected_line == actual_line)
            .count();
        let format_range = |start: usize, end: usize| {
            let line_count = leading_count + (end - start) + trailing_count;
            // An empty range is identified by the line before it.
            let line_number =
                self.skipped_count + start - leading_count + usize::from(line_count > 0);
            format!("{line_number},{line_count}")
        };
        let mut text = format!(
            "@@ -{} +{} @@\n",
            format_range(first.expected.start, last.expected.end),
            format_range(first.actual.start, last.actual.end)
        );
        let format_context = |range: Range<usize>| format_lines(' ', &self.expected[range], &[]);
        let mut context_start = first.expected.start - leading_count;
        for change in changes {
            let deleted_lines = &self.expected[change.expected.clone()];
            let inserted_lines = &self.actual[change.actual.clone()];
            text += &format_context(context_start..change.expected.start);
            text += &format_lines('-', deleted_lines, inserted_lines);
            text += &format_lines('+', inserted_lines, deleted_lines);
            context_start = change.expected.end;
        }
        text + &format_context(context_start..context_start + trailing_count)
    }
}

/// Formats each of `lines` after `marker`. A long line is truncated to the part in which it first
/// differs from the element of `opposite_lines` at the same index.
fn format_lines(marker: char, lines: &[&str], opposite_lines: &[&str]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        let symbol_pairs = line.chars().zip(opposite_lines.get(index).unwrap_or(&"").chars());
        let common_count = symbol_pairs.take_while(|(left, right)| left == right).count();
        let mut symbols = line.chars();
        text.push(marker);
        if common_count >= MAX_LINE_LENGTH {
            symbols.nth(common_count - CONTEXT_CHARACTER_COUNT - 1);
            text += "...";
        }
        text += &escape_invisible(symbols.by_ref().take(MAX_LINE_LENGTH));
        text += if symbols.next().is_some() { "...\n" } else { "\n" };
    }
    text
}
