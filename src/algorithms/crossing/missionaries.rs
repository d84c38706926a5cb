//! The missionaries and cannibals problem.
//!
//! Cannibals must not outnumber the missionaries on a bank or in the boat, unless no missionary is
//! there. Everyone can row. People of one kind are interchangeable, so the row of a state in the
//! [`StateTable`] is its missionary count, and the column is its cannibal count.

use std::ops::Range;

use crate::algorithms::crossing::interval_bfs::{
    BankCounts, BankState, Crossing, StateTable, find_crossings,
};
use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};

/// The id of every missionary.
pub const MISSIONARY: TravellerId = 0;
/// The id of every cannibal.
pub const CANNIBAL: TravellerId = 1;

/// An instance of the problem.
pub struct Missionaries {
    full_bank: BankState,
    seat_count: usize,
}

impl Missionaries {
    /// Creates an instance. `seat_count` is clamped to the number of travellers.
    pub fn new(missionary_count: usize, cannibal_count: usize, seat_count: usize) -> Self {
        let full_bank = BankState { row: missionary_count, column: cannibal_count };
        Self { full_bank, seat_count: seat_count.min(missionary_count + cannibal_count) }
    }
}

impl StateTable for Missionaries {
    fn full_bank(&self) -> BankState {
        self.full_bank
    }

    fn get_safe_columns(&self, row: usize) -> Range<usize> {
        let BankState { row: last_row, column: last_column } = self.full_bank;
        let get_max_column = |row: usize| if row == 0 { last_column } else { row.min(last_column) };
        last_column - get_max_column(last_row - row)..get_max_column(row) + 1
    }

    fn get_reachable_rows(&self, row: usize) -> Range<usize> {
        row.saturating_sub(self.seat_count)..row + 1
    }

    fn get_column_decrements(&self, row_before: usize, row_after: usize) -> Range<usize> {
        match row_before.checked_sub(row_after) {
            Some(0) => 1..self.seat_count + 1,
            Some(missionary_count) if missionary_count <= self.seat_count => {
                0..missionary_count.min(self.seat_count - missionary_count) + 1
            }
            _ => 0..0,
        }
    }

    fn count_travellers(&self, state: BankState) -> BankCounts {
        BankCounts { primary_count: state.row, secondary_count: state.column }
    }
}

impl CrossingRules for Missionaries {
    fn traveller_counts(&self) -> Vec<u64> {
        vec![self.full_bank.row as u64, self.full_bank.column as u64]
    }

    fn seat_count(&self) -> usize {
        self.seat_count
    }

    fn get_name(&self, traveller: TravellerId) -> String {
        ["M", "C"][traveller].into()
    }

    fn find_conflict(&self, counts: &[u64]) -> Option<(TravellerId, TravellerId)> {
        (1..counts[CANNIBAL]).contains(&counts[MISSIONARY]).then_some((MISSIONARY, CANNIBAL))
    }

    fn for_each_crew(&self, visit: &mut dyn FnMut(&[TravellerId])) -> bool {
        let Some(plan) = find_crossings(self) else { return false };
        for Crossing { before, after } in plan {
            let cannibals = vec![CANNIBAL; before.column - after.column];
            visit(&[vec![MISSIONARY; before.row - after.row], cannibals].concat());
        }
        true
    }
}
