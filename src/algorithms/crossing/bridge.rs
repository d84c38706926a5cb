//! The bridge and torch problem, by a greedy algorithm.
//!
//! At most two people cross at a time, with the only torch, and a pair takes the time of its slower
//! member. The goal is to move everyone across in the minimum total time.
//!
//! While more than three people remain, let a <= b be the two smallest crossing times and y <= z
//! the two largest. One of two sequences moves y and z across and brings the torch back:
//!
//! ```text
//! escort   a and z cross, a returns, a and y cross, a returns    time 2a + y + z
//! pair     a and b cross, a returns, y and z cross, b returns    time a + 2b + z
//! ```
//!
//! The faster sequence is always part of an optimal plan (Rote, "Crossing the Bridge at Night",
//! 2002), so escort is chosen if a + y <= 2b.
//!
//! # Constraints
//! There is at least one person, and the sum of two times fits in `u64`.
//!
//! # Complexity
//! O(n log n) time for the sort and O(n) memory, for n people.

use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};

/// An instance of the problem. People with equal crossing times share a traveller id.
pub struct Bridge {
    /// The distinct crossing times in increasing order, indexed by traveller id.
    times: Vec<u64>,
    /// The traveller id of each person, fastest first.
    people: Vec<TravellerId>,
}

impl Bridge {
    /// Creates an instance from each person's crossing time in minutes.
    pub fn new(mut times: Vec<u64>) -> Self {
        times.sort_unstable();
        let (mut people, mut traveller) = (vec![0], 0);
        for pair in times.windows(2) {
            traveller += usize::from(pair[0] != pair[1]);
            people.push(traveller);
        }
        times.dedup();
        Self { times, people }
    }
}

impl CrossingRules for Bridge {
    fn traveller_counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.times.len()];
        self.people.iter().for_each(|&traveller| counts[traveller] += 1);
        counts
    }

    fn seat_count(&self) -> usize {
        2
    }

    /// A person's name is their crossing time.
    fn get_name(&self, traveller: TravellerId) -> String {
        self.times[traveller].to_string()
    }

    fn get_crossing_time(&self, traveller: TravellerId) -> u64 {
        self.times[traveller]
    }

    fn for_each_crew(&self, visit: &mut dyn FnMut(&[TravellerId])) -> bool {
        let mut visit_crews = |crews: &[&[TravellerId]]| crews.iter().for_each(|crew| visit(crew));
        let mut near_bank = &self.people[..];
        while let [fastest, second_fastest, .., second_slowest, slowest] = *near_bank {
            if self.times[fastest] + self.times[second_slowest] <= 2 * self.times[second_fastest] {
                // Escort sequence.
                visit_crews(&[&[fastest, slowest], &[fastest]]);
                visit_crews(&[&[fastest, second_slowest], &[fastest]]);
            } else {
                // Pair sequence.
                visit_crews(&[&[fastest, second_fastest], &[fastest]]);
                visit_crews(&[&[second_slowest, slowest], &[second_fastest]]);
            }
            near_bank = &near_bank[..near_bank.len() - 2];
        }
        // The fastest of three people escorts the others. One or two people cross at once.
        match *near_bank {
            [fastest, middle, slowest] => {
                visit_crews(&[&[fastest, slowest], &[fastest], &[fastest, middle]]);
            }
            _ => visit_crews(&[near_bank]),
        }
        true
    }
}
