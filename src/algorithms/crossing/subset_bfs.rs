//! Bit-parallel breadth-first search (BFS) for a river crossing of named travellers, with rules
//! that forbid some groups on a bank.
//!
//! A state is the set of travellers on the bank that has the boat, as a bitmask. A BFS level is a
//! bitset with one bit per state, so removing one traveller from every state of a level takes a
//! mask and a shift. With three travellers, removing traveller 1 shifts by 2^1 bits:
//!
//! ```text
//! state    111 110 101 100 011 010 001 000
//! level     1   0   1   0   0   1   0   0
//! mask      1   1   0   0   1   1   0   0       the states that contain traveller 1
//! result    0   0   1   0   0   0   0   1       (level & mask) >> 2
//! ```
//!
//! Removing a crew gives the remaining travellers. The next state is the complement of that set,
//! since the boat is then on the other bank, and reversing a bitset complements all its states.
//!
//! Crossings are reversible, so the levels are built from the goal. The plan then descends one
//! level per crossing from the start. Ties prefer the smallest crew, then the lowest ids.
//!
//! # Constraints
//! There are at most [`MAX_TRAVELLER_COUNT`] travellers, and at least one seat.
//!
//! # Complexity
//! O(seats x n x 2^n / 64) time per level and O(2^n) bits of memory, for n travellers.

use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};

/// The maximum number of travellers.
pub const MAX_TRAVELLER_COUNT: usize = 20;

/// A set of travellers, in which bit `i` represents the traveller with id `i`.
pub type TravellerSet = usize;

/// A set of states, in which bit `state % 64` of word `state / 64` represents `state`.
type StateBitset = Vec<u64>;

/// The number of low bits of a state that select a bit within a word.
const BIT_INDEX_WIDTH: usize = 6;

/// For each id below 6, the bits of any word whose states contain that traveller.
const MEMBERSHIP_MASKS: [u64; BIT_INDEX_WIDTH] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// A rule that forbids a bank with a predator, a different traveller who is prey, and no guard.
#[derive(Clone, Copy)]
pub struct ConflictRule {
    /// The travellers who attack.
    pub predators: TravellerSet,
    /// The travellers who are attacked.
    pub prey: TravellerSet,
    /// The travellers whose presence prevents the attack.
    pub guards: TravellerSet,
}

/// An instance of the puzzle.
pub struct NamedTravellers {
    /// The name of each traveller, indexed by id.
    pub names: Vec<String>,
    /// The maximum crew size.
    pub seat_count: usize,
    /// The travellers who can row. Every crew needs at least one.
    pub rowers: TravellerSet,
    /// The rules that both banks must satisfy.
    pub conflict_rules: Vec<ConflictRule>,
}

impl NamedTravellers {
    /// Returns the set of all travellers.
    fn full_set(&self) -> TravellerSet {
        (1 << self.names.len()) - 1
    }

    /// Returns the states in which both banks satisfy every rule.
    fn compute_safe_states(&self) -> StateBitset {
        let mut safe_states = vec![u64::MAX; self.full_set() / 64 + 1];
        for rule in &self.conflict_rules {
            let [predators, prey, participants, guards] =
                [rule.predators, rule.prey, rule.predators | rule.prey, rule.guards]
                    .map(|set| iter_members(set).collect::<Vec<_>>());
            for (word_index, word) in safe_states.iter_mut().enumerate() {
                let get_mask =
                    |&traveller: &TravellerId| get_membership_mask(traveller, word_index);
                let get_union_mask = |travellers: &[TravellerId]| {
                    travellers.iter().map(get_mask).fold(0, |union_mask, mask| union_mask | mask)
                };
                // The predator and the prey must differ, so a conflict needs two participants.
                let (mut at_least_one, mut at_least_two) = (0, 0);
                for mask in participants.iter().map(get_mask) {
                    at_least_two |= at_least_one & mask;
                    at_least_one |= mask;
                }
                let conflicts = get_union_mask(&predators) & get_union_mask(&prey) & at_least_two;
                *word &= !(conflicts & !get_union_mask(&guards));
            }
        }
        let complements = self.complement_states(&safe_states);
        complements.iter().zip(&safe_states).map(|(complement, word)| complement & word).collect()
    }

    /// Returns the contents of the other bank for each of `states`.
    fn complement_states(&self, states: &[u64]) -> StateBitset {
        let unused_bit_count = 63_usize.saturating_sub(self.full_set());
        states.iter().rev().map(|word| word.reverse_bits() >> unused_bit_count).collect()
    }

    /// Returns every set, safe or not, that remains when a crew leaves one of `states`. A crew is
    /// one rower and up to `seat_count - 1` other travellers.
    fn subtract_crews(&self, states: &[u64]) -> StateBitset {
        let mut remainders = vec![0; states.len()];
        remove_one_traveller(states, self.rowers, &mut remainders);
        for _ in 1..self.seat_count {
            remove_one_traveller(&remainders.clone(), self.full_set(), &mut remainders);
        }
        remainders
    }
}

impl CrossingRules for NamedTravellers {
    fn traveller_counts(&self) -> Vec<u64> {
        vec![1; self.names.len()]
    }

    fn seat_count(&self) -> usize {
        self.seat_count
    }

    fn can_row(&self, traveller: TravellerId) -> bool {
        self.rowers >> traveller & 1 == 1
    }

    fn get_name(&self, traveller: TravellerId) -> String {
        self.names[traveller].clone()
    }

    fn find_conflict(&self, counts: &[u64]) -> Option<(TravellerId, TravellerId)> {
        let group = counts.iter().rev().fold(0, |set, &count| set << 1 | count as TravellerSet);
        self.conflict_rules.iter().filter(|rule| rule.guards & group == 0).find_map(|rule| {
            iter_members(rule.predators & group).find_map(|predator| {
                let prey = iter_members(rule.prey & group).find(|&prey| prey != predator)?;
                Some((prey, predator))
            })
        })
    }

    fn for_each_crew(&self, visit: &mut dyn FnMut(&[TravellerId])) -> bool {
        let (full_set, safe_states) = (self.full_set(), self.compute_safe_states());
        if !contains_state(&safe_states, full_set) {
            return false;
        }

        // `visited[i]` is the union of the levels whose distance from the goal is `i` modulo 4.
        // The parity gives the boat's bank. The neighbors of a state at distance d are at d - 1 or
        // d + 1, which differ modulo 4, so four bitsets suffice to reconstruct the plan.
        let mut visited = vec![vec![0; safe_states.len()]; 4];
        visited[0][full_set / 64] = 1 << (full_set % 64);
        let (mut level, mut distance) = (visited[0].clone(), 0);
        // The goal is the full set at distance 0, and the start is the full set at an odd distance.
        while distance % 2 == 0 || !contains_state(&level, full_set) {
            distance += 1;
            level = self.complement_states(&self.subtract_crews(&level));
            for (word_index, word) in level.iter_mut().enumerate() {
                *word &= safe_states[word_index] & !visited[distance % 4][word_index];
                *word &= !visited[(distance + 2) % 4][word_index];
                visited[distance % 4][word_index] |= *word;
            }
            if level.iter().all(|&word| word == 0) {
                return false;
            }
        }

        let mut state = full_set;
        for next_distance in (0..distance).rev() {
            let next_states = &visited[next_distance % 4];
            // The next state is the other bank, `full_set ^ state`, with the crew added.
            let is_optimal = |crew: TravellerSet| {
                crew & self.rowers != 0 && contains_state(next_states, full_set ^ state ^ crew)
            };
            let max_crew_size = self.seat_count.min(state.count_ones() as usize);
            let crew = (1..=max_crew_size).find_map(|size| find_crew(0, state, size, &is_optimal));
            debug_assert!(crew.is_some(), "every state has a neighbor in the previous level");
            let crew = crew.unwrap_or(0);
            state ^= full_set ^ crew;
            visit(&iter_members(crew).collect::<Vec<_>>());
        }
        true
    }
}

/// Iterates over the ids in `set`, in increasing order.
fn iter_members(set: TravellerSet) -> impl Iterator<Item = TravellerId> + Clone {
    (0..MAX_TRAVELLER_COUNT).filter(move |traveller| set >> traveller & 1 == 1)
}

/// Returns the bits of the word at `word_index` of a bitset whose states contain `traveller`.
fn get_membership_mask(traveller: TravellerId, word_index: usize) -> u64 {
    MEMBERSHIP_MASKS.get(traveller).copied().unwrap_or_else(|| {
        // A higher id is a bit of the word index, so the mask is all ones or all zeros.
        0_u64.wrapping_sub((word_index >> (traveller - BIT_INDEX_WIDTH) & 1) as u64)
    })
}

fn contains_state(states: &[u64], state: TravellerSet) -> bool {
    states[state / 64] >> (state % 64) & 1 == 1
}

/// Adds to `output` every set that results from removing one of `candidates` from one of `states`.
fn remove_one_traveller(states: &[u64], candidates: TravellerSet, output: &mut [u64]) {
    for traveller in iter_members(candidates) {
        if let Some(mask) = MEMBERSHIP_MASKS.get(traveller) {
            for (output_word, word) in output.iter_mut().zip(states) {
                *output_word |= (word & mask) >> (1 << traveller);
            }
            continue;
        }
        // The shift is a whole number of words: the upper half of each chunk moves to the lower.
        let word_shift = 1 << (traveller - BIT_INDEX_WIDTH);
        let chunk_size = 2 * word_shift;
        for (output_chunk, chunk) in output.chunks_mut(chunk_size).zip(states.chunks(chunk_size)) {
            for (output_word, word) in output_chunk.iter_mut().zip(&chunk[word_shift..]) {
                *output_word |= word;
            }
        }
    }
}

/// Returns the lexicographically first crew that satisfies `predicate` and consists of
/// `partial_crew` and `missing_count` of the `candidates`.
fn find_crew(
    partial_crew: TravellerSet,
    candidates: TravellerSet,
    missing_count: usize,
    predicate: &impl Fn(TravellerSet) -> bool,
) -> Option<TravellerSet> {
    if missing_count == 0 {
        return predicate(partial_crew).then_some(partial_crew);
    }
    let mut remaining_candidates = candidates;
    iter_members(candidates).find_map(|traveller| {
        remaining_candidates ^= 1 << traveller;
        find_crew(partial_crew | 1 << traveller, remaining_candidates, missing_count - 1, predicate)
    })
}
