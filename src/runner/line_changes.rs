//! Finds the changes between two lists of lines, with the greedy algorithm of Myers.
//!
//! Diagonal `k` holds the positions at which `k` more lines of `expected` than of `actual` have
//! been consumed. Round `d` computes the furthest position on each diagonal that `d` insertions
//! and deletions can reach.
//!
//! # Complexity
//! O(lines x D) time and O(D^2) memory, where D is at most [`MAX_EDIT_DISTANCE`].

use std::ops::Range;

/// The number of insertions and deletions above which lines are paired by index instead.
const MAX_EDIT_DISTANCE: usize = 500;

/// A run of lines in `expected` that is replaced by a run of lines in `actual`. One may be empty.
#[derive(Clone)]
pub struct LineChange {
    /// The indices of the deleted lines.
    pub expected: Range<usize>,
    /// The indices of the inserted lines.
    pub actual: Range<usize>,
}

/// Returns the changes that transform `expected` into `actual`, in order. Equal lines separate any
/// two of them.
pub fn find_line_changes(expected: &[&str], actual: &[&str]) -> Vec<LineChange> {
    let edits = find_shortest_edits(expected, actual);
    let mut changes: Vec<LineChange> = Vec::new();
    for edit in edits.unwrap_or_else(|| pair_lines_by_index(expected, actual)) {
        match changes.last_mut() {
            Some(change) if change.expected.end == edit.expected.start => {
                change.expected.end = edit.expected.end;
                change.actual.end = edit.actual.end;
            }
            _ => changes.push(edit),
        }
    }
    changes
}

/// Returns a shortest list of one-line insertions and deletions, or `None` if it would be longer
/// than [`MAX_EDIT_DISTANCE`].
fn find_shortest_edits(expected: &[&str], actual: &[&str]) -> Option<Vec<LineChange>> {
    // `rounds[d][i]` is the furthest index into `expected` after `d` edits, `i` of them deletions.
    let mut rounds: Vec<Vec<usize>> = Vec::new();
    for edit_count in 0..=MAX_EDIT_DISTANCE {
        let mut round = Vec::with_capacity(edit_count + 1);
        for deletion_count in 0..=edit_count {
            let last_edit = rounds.last().map(|previous| select_edit(previous, deletion_count));
            let (mut expected_index, mut actual_index) =
                last_edit.map_or((0, 0), |edit| (edit.expected.end, edit.actual.end));
            while expected
                .get(expected_index)
                .is_some_and(|line| actual.get(actual_index) == Some(line))
            {
                expected_index += 1;
                actual_index += 1;
            }
            if expected_index >= expected.len() && actual_index >= actual.len() {
                return Some(trace_edits(&rounds, deletion_count));
            }
            round.push(expected_index);
        }
        rounds.push(round);
    }
    None
}

/// Returns the edit that extends a path of `previous_round` furthest, among the paths that then
/// have `deletion_count` deletions.
fn select_edit(previous_round: &[usize], deletion_count: usize) -> LineChange {
    let is_insertion = deletion_count == 0
        || previous_round.get(deletion_count) > Some(&previous_round[deletion_count - 1]);
    let previous_deletion_count = deletion_count - usize::from(!is_insertion);
    let previous_insertion_count = previous_round.len() - 1 - previous_deletion_count;
    let expected_index = previous_round[previous_deletion_count];
    let actual_index = expected_index - previous_deletion_count + previous_insertion_count;
    LineChange {
        expected: expected_index..expected_index + usize::from(!is_insertion),
        actual: actual_index..actual_index + usize::from(is_insertion),
    }
}

/// Returns the edits of the path that has `deletion_count` deletions in the round after `rounds`.
fn trace_edits(rounds: &[Vec<usize>], mut deletion_count: usize) -> Vec<LineChange> {
    let mut edits = Vec::new();
    for round in rounds.iter().rev() {
        let edit = select_edit(round, deletion_count);
        deletion_count -= edit.expected.len();
        edits.push(edit);
    }
    edits.reverse();
    edits
}

/// Returns one edit for each index at which `expected` and `actual` differ.
fn pair_lines_by_index(expected: &[&str], actual: &[&str]) -> Vec<LineChange> {
    let create_edit = |index: usize| {
        let [expected, actual] =
            [expected, actual].map(|lines| index.min(lines.len())..(index + 1).min(lines.len()));
        LineChange { expected, actual }
    };
    (0..expected.len().max(actual.len()))
        .filter(|&index| expected.get(index) != actual.get(index))
        .map(create_edit)
        .collect()
}
