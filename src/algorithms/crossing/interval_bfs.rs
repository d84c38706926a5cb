//! Breadth-first search (BFS) for river crossings, over intervals of states.
//!
//! A state is the contents of the bank that has the boat. A puzzle arranges its states in a table
//! so that a crossing from one row to another can decrease the column by any amount in a range.
//! The successors of an interval of columns are then one interval per row, so the search stores
//! each BFS level, and the unvisited states, as intervals.
//!
//! For 3 missionaries, 3 cannibals and 2 seats, one crossing takes the departure bank from `@` to
//! an `o`, and `.` marks the other safe states:
//!
//! ```text
//!                cannibals 0 1 2 3
//!   missionaries 0         . . . .
//!                1           .
//!                2             o
//!                3         . o o @
//! ```
//!
//! The next state is the *complement* of the remainder, since the boat is then on the other bank.
//! Crossings are reversible, so the levels are built from the goal. The plan then descends one
//! level per crossing from the start.
//!
//! # Complexity
//! O(intervals x reachable rows) time and O(intervals) memory. A row typically has few intervals.

use std::cmp::Reverse;
use std::ops::Range;

/// The contents of one bank, as coordinates in a [`StateTable`].
#[derive(Clone, Copy)]
pub struct BankState {
    /// The row index.
    pub row: usize,
    /// The column index.
    pub column: usize,
}

/// The number of travellers of each kind on one bank.
#[derive(Clone, Copy)]
pub struct BankCounts {
    /// Missionaries, or mother tigers.
    pub primary_count: usize,
    /// Cannibals, or cubs.
    pub secondary_count: usize,
}

/// A puzzle's table of states. A 180-degree rotation must map each state to its complement, every
/// crossing must be reversible, and `secondary_count` must not decrease along a row.
pub trait StateTable {
    /// Returns the bank with all travellers, which is the last row and column.
    fn full_bank(&self) -> BankState;

    /// Returns the columns of `row` in which both banks are safe.
    fn get_safe_columns(&self, row: usize) -> Range<usize>;

    /// Returns a range that contains every possible row of a bank after a crossing from `row`.
    fn get_reachable_rows(&self, row: usize) -> Range<usize>;

    /// Returns the column decrements, possibly none, of a crossing between the two rows.
    fn get_column_decrements(&self, row_before: usize, row_after: usize) -> Range<usize>;

    /// Returns the traveller counts of `state`.
    fn count_travellers(&self, state: BankState) -> BankCounts;
}

/// One crossing.
pub struct Crossing {
    /// The departure bank, including the crew.
    pub before: BankState,
    /// The same bank without the crew.
    pub after: BankState,
}

struct Interval {
    row: usize,
    columns: Range<usize>,
}

/// Returns a shortest plan, if any. Ties prefer the crew with the most secondary travellers, then
/// the largest column decrement, then the fewest primary travellers.
pub fn find_crossings(table: &impl StateTable) -> Option<Vec<Crossing>> {
    let full = table.full_bank();
    let (mut plan, mut before) = (Vec::new(), full);
    for level in build_levels(table)?.iter().rev() {
        let current = Interval { row: before.row, columns: before.column..before.column + 1 };
        let candidates = level.iter().filter_map(|interval| {
            let required = get_complement(table, interval);
            let reachable = subtract_crews(table, &current, required.row);
            let column = intersect_ranges(&required.columns, &reachable.columns).next()?;
            Some(BankState { row: required.row, column })
        });
        let after = candidates.min_by_key(|&after| {
            let counts = table.count_travellers(after);
            (counts.secondary_count, after.column, Reverse(counts.primary_count))
        })?;
        plan.push(Crossing { before, after });
        before = BankState { row: full.row - after.row, column: full.column - after.column };
    }
    Some(plan)
}

/// Returns the states at each distance from the goal, up to but excluding the start's distance.
fn build_levels(table: &impl StateTable) -> Option<Vec<Vec<Interval>>> {
    let BankState { row: last_row, column: last_column } = table.full_bank();
    let safe_columns: Vec<_> =
        (0..=last_row).map(|row| vec![table.get_safe_columns(row)]).collect();
    // Indexed by the distance's parity (0 if the boat is on the far bank), then by row.
    let mut unvisited = [safe_columns.clone(), safe_columns];
    let (mut levels, mut level) = (Vec::new(), Vec::new());
    let goal = Interval { row: last_row, columns: last_column..last_column + 1 };
    visit_interval(&goal, &mut unvisited[0][last_row], &mut level);
    while !level.is_empty() {
        let unvisited = &mut unvisited[(levels.len() + 1) % 2];
        let mut next_level = Vec::new();
        for interval in &level {
            for row in table.get_reachable_rows(interval.row) {
                if !unvisited[last_row - row].is_empty() {
                    let successors = get_complement(table, &subtract_crews(table, interval, row));
                    visit_interval(&successors, &mut unvisited[successors.row], &mut next_level);
                }
            }
        }
        levels.push(level);
        // The start is the full bank at an odd distance.
        let has_full_bank = |interval: &Interval| {
            interval.row == last_row && interval.columns.contains(&last_column)
        };
        if levels.len() % 2 == 1 && next_level.iter().any(has_full_bank) {
            return Some(levels);
        }
        level = merge_intervals(next_level);
    }
    None
}

/// Returns the states in `row`, safe or not, that result from removing a crew from `interval`.
fn subtract_crews(table: &impl StateTable, interval: &Interval, row: usize) -> Interval {
    let decrements = table.get_column_decrements(interval.row, row);
    if decrements.is_empty() {
        return Interval { row, columns: 0..0 };
    }
    let start = interval.columns.start.saturating_sub(decrements.end - 1);
    Interval { row, columns: start..interval.columns.end.saturating_sub(decrements.start) }
}

/// Returns the contents of the other bank for each state of `interval`.
fn get_complement(table: &impl StateTable, interval: &Interval) -> Interval {
    let BankState { row, column } = table.full_bank();
    Interval {
        row: row - interval.row,
        columns: column + 1 - interval.columns.end..column + 1 - interval.columns.start,
    }
}

fn intersect_ranges(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Moves the columns of `interval` from `unvisited`, the ranges of its row, to `level`.
fn visit_interval(
    interval: &Interval,
    unvisited: &mut Vec<Range<usize>>,
    level: &mut Vec<Interval>,
) {
    let has_overlap = |range: &Range<usize>| !intersect_ranges(range, &interval.columns).is_empty();
    while let Some(index) = unvisited.iter().position(has_overlap) {
        let range = unvisited.swap_remove(index);
        let columns = intersect_ranges(&range, &interval.columns);
        let remainders = [range.start..columns.start, columns.end..range.end];
        unvisited.extend(remainders.iter().filter(|range| !range.is_empty()).cloned());
        level.push(Interval { row: interval.row, columns });
    }
}

/// Merges adjacent intervals, so that the next level has fewer to expand.
fn merge_intervals(mut intervals: Vec<Interval>) -> Vec<Interval> {
    intervals.sort_unstable_by_key(|interval| (interval.row, interval.columns.start));
    intervals.dedup_by(|next, previous| {
        let is_adjacent = (previous.row, previous.columns.end) == (next.row, next.columns.start);
        if is_adjacent {
            previous.columns.end = next.columns.end;
        }
        is_adjacent
    });
    intervals.shrink_to_fit();
    intervals
}
