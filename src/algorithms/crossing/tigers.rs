//! The river crossing of tiger families, each a mother and her cub.
//!
//! A cub is unsafe with another mother unless its mother is present. All mothers and some cubs can
//! row. If both banks have mothers, every cub must be with its mother, so a safe bank has no
//! mothers, only complete families, or all mothers. A crew between two safe states is also safe.
//!
//! Families differ only in whether the cub rows, so the BFS needs only counts. In the
//! [`StateTable`], the row is 3 x the cub count, plus 0, 1 or 2 for those three kinds of bank, and
//! the column is the count of rowing cubs. Ids are assigned afterwards, highest first.

use std::ops::Range;

use crate::algorithms::crossing::interval_bfs::{
    BankCounts, BankState, Crossing, StateTable, find_crossings,
};
use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};

/// An instance of the puzzle. Family `i` has mother id `i` and cub id `family_count + i`.
pub struct Tigers {
    family_count: usize,
    max_crew_size: usize,
    /// The number of cubs that row, which are the last ones.
    rowing_cub_count: usize,
}

/// The bank of each tiger, indexed by family: 0 is near and 1 is far.
struct TigerBanks {
    mothers: Vec<usize>,
    cubs: Vec<usize>,
}

impl Tigers {
    /// Creates an instance. `seat_count` is clamped to the number of tigers.
    pub fn new(family_count: usize, seat_count: usize, rowing_cub_count: usize) -> Self {
        Self { family_count, max_crew_size: seat_count.min(2 * family_count), rowing_cub_count }
    }

    fn nonrowing_cub_count(&self) -> usize {
        self.family_count - self.rowing_cub_count
    }

    fn decode_row(&self, row: usize) -> BankCounts {
        let cub_count = row / 3;
        let mother_count = [0, cub_count, self.family_count][row % 3];
        BankCounts { primary_count: mother_count, secondary_count: cub_count }
    }

    /// Returns the ids of a crew for `crossing` from the bank `source`, and updates `banks`.
    fn assign_crew(
        &self,
        crossing: &Crossing,
        source: usize,
        banks: &mut TigerBanks,
    ) -> Vec<TravellerId> {
        let destination = 1 - source;
        let before = self.decode_row(crossing.before.row);
        let after = self.decode_row(crossing.after.row);
        let rowing_count = crossing.before.column - crossing.after.column;
        let nonrowing_count = before.secondary_count - after.secondary_count - rowing_count;
        let first_rower = self.nonrowing_cub_count();
        let mut cubs = Vec::new();
        for (families, count) in
            [(0..first_rower, nonrowing_count), (first_rower..self.family_count, rowing_count)]
        {
            cubs.extend(families.rev().filter(|&cub| banks.cubs[cub] == source).take(count));
        }
        for &cub in &cubs {
            banks.cubs[cub] = destination;
        }
        let mut crew = Vec::new();
        if after.primary_count < before.primary_count {
            // Either all mothers cross, or those whose cubs are on the destination bank.
            for (family, bank) in banks.mothers.iter_mut().enumerate() {
                if *bank == source && (after.primary_count == 0 || banks.cubs[family] != source) {
                    *bank = destination;
                    crew.push(family);
                }
            }
        }
        // Reversing lists the rowing cubs first, and each group in increasing order.
        crew.extend(cubs.into_iter().rev().map(|cub| self.family_count + cub));
        crew
    }
}

impl StateTable for Tigers {
    fn full_bank(&self) -> BankState {
        BankState { row: 3 * self.family_count + 2, column: self.rowing_cub_count }
    }

    fn get_safe_columns(&self, row: usize) -> Range<usize> {
        let cub_count = row / 3;
        let min_column = cub_count.saturating_sub(self.nonrowing_cub_count());
        min_column..cub_count.min(self.rowing_cub_count) + 1
    }

    fn get_reachable_rows(&self, row: usize) -> Range<usize> {
        3 * (row / 3).saturating_sub(self.max_crew_size)..3 * (row / 3 + 1)
    }

    fn get_column_decrements(&self, row_before: usize, row_after: usize) -> Range<usize> {
        let (before, after) = (self.decode_row(row_before), self.decode_row(row_after));
        let mother_count = before.primary_count.checked_sub(after.primary_count);
        let cub_count = before.secondary_count.checked_sub(after.secondary_count);
        match (mother_count, cub_count) {
            (Some(mother_count), Some(cub_count))
                if mother_count + cub_count <= self.max_crew_size =>
            {
                // A crew with no mother needs a rowing cub.
                usize::from(mother_count == 0)..cub_count + 1
            }
            _ => 0..0,
        }
    }

    fn count_travellers(&self, state: BankState) -> BankCounts {
        self.decode_row(state.row)
    }
}

impl CrossingRules for Tigers {
    fn traveller_counts(&self) -> Vec<u64> {
        vec![1; 2 * self.family_count]
    }

    fn seat_count(&self) -> usize {
        self.max_crew_size
    }

    fn can_row(&self, id: TravellerId) -> bool {
        id < self.family_count || id - self.family_count >= self.nonrowing_cub_count()
    }

    fn find_conflict(&self, counts: &[u64]) -> Option<(TravellerId, TravellerId)> {
        let (mothers, cubs) = counts.split_at(self.family_count);
        let predator = mothers.iter().position(|&count| count > 0)?;
        let family = cubs.iter().zip(mothers).position(|(cub, mother)| cub > mother)?;
        Some((self.family_count + family, predator))
    }

    /// Cubs are named 1, 2, ..., and mothers A, ..., Z, AA, AB, ...
    fn get_name(&self, id: TravellerId) -> String {
        if id >= self.family_count {
            return (id - self.family_count + 1).to_string();
        }
        let prefix = if id < 26 { String::new() } else { self.get_name(id / 26 - 1) };
        format!("{prefix}{}", char::from(b'A' + (id % 26) as u8))
    }

    fn for_each_crew(&self, visit: &mut dyn FnMut(&[TravellerId])) -> bool {
        let Some(plan) = find_crossings(self) else { return false };
        let mut banks =
            TigerBanks { mothers: vec![0; self.family_count], cubs: vec![0; self.family_count] };
        for (step_index, crossing) in plan.iter().enumerate() {
            visit(&self.assign_crew(crossing, step_index % 2, &mut banks));
        }
        true
    }
}
