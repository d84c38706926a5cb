//! Reference solvers for river crossings, which try every crew in every reachable state.
//!
//! - [`TwoGroupCrossing`] models tigers and missionaries, with one bit per traveller.
//! - [`NamedCrossing`] models named travellers with `eats ... unless ...` rules.
//! - [`CrossingGraph`] exposes any [`CrossingRules`] to the product's generic searches.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use solver::algorithms::crossing::banks::{Banks, get_start_banks, move_crew};
use solver::algorithms::crossing::rules::{CrossingRules, TravellerId};
use solver::algorithms::search::problem::{Cost, SearchProblem, StateIndexer};
use solver::random::Random;

use crate::support::harness::format_operations;

/// The verb of a crossing, by the parity of its index in the plan.
const CROSSING_VERBS: [&str; 2] = ["cross", "back"];

/// A set of travellers. The low bits are the guardians and the high bits are the dependents.
pub type TravellerMask = u32;

/// A state of a [`TwoGroupCrossing`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CrossingState {
    near_bank: TravellerMask,
    is_boat_near: bool,
}

impl CrossingState {
    /// Every traveller and the boat are on the far bank.
    pub const GOAL: Self = Self { near_bank: 0, is_boat_near: false };
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CrossingKind {
    Missionaries,
    Tigers,
}

/// A crossing of guardians (mothers or missionaries) and dependents (cubs or cannibals).
#[derive(Clone, Copy)]
pub struct TwoGroupCrossing {
    kind: CrossingKind,
    guardian_count: u32,
    dependent_count: u32,
    /// The dependents that can row are the last ones.
    rowing_dependent_count: u32,
    seat_count: u32,
}

impl TwoGroupCrossing {
    /// Creates a puzzle of tiger families, each of one mother and one cub.
    pub fn new_tigers(family_count: u32, seat_count: u32, rowing_cub_count: u32) -> Self {
        Self {
            kind: CrossingKind::Tigers,
            guardian_count: family_count,
            dependent_count: family_count,
            rowing_dependent_count: rowing_cub_count,
            seat_count,
        }
    }

    /// Creates a puzzle of missionaries and cannibals, in which every traveller can row.
    pub fn new_missionaries(missionary_count: u32, cannibal_count: u32, seat_count: u32) -> Self {
        Self {
            kind: CrossingKind::Missionaries,
            guardian_count: missionary_count,
            dependent_count: cannibal_count,
            rowing_dependent_count: cannibal_count,
            seat_count,
        }
    }

    /// Formats the puzzle as one line of input.
    pub fn format_input(self) -> String {
        let Self { guardian_count, dependent_count, rowing_dependent_count, seat_count, .. } = self;
        match self.kind {
            CrossingKind::Tigers => {
                format!("tigers {guardian_count} {seat_count} {rowing_dependent_count}\n")
            }
            CrossingKind::Missionaries => {
                format!("missionaries {guardian_count} {dependent_count} {seat_count}\n")
            }
        }
    }

    /// Returns the set of all travellers.
    pub fn get_full_mask(self) -> TravellerMask {
        (1 << (self.guardian_count + self.dependent_count)) - 1
    }

    /// Returns the state in which every traveller and the boat are on the near bank.
    pub fn get_start_state(self) -> CrossingState {
        CrossingState { near_bank: self.get_full_mask(), is_boat_near: true }
    }

    /// Returns the state after `crew` crosses, or `None` if the crossing is illegal.
    pub fn apply_crossing(
        self,
        state: CrossingState,
        crew: TravellerMask,
    ) -> Option<CrossingState> {
        let CrossingState { near_bank, is_boat_near } = state;
        let far_bank = self.get_full_mask() ^ near_bank;
        let departure_bank = if is_boat_near { near_bank } else { far_bank };
        let groups = [departure_bank, crew, near_bank ^ crew, far_bank ^ crew];
        let is_legal = crew & !departure_bank == 0
            && crew.count_ones() <= self.seat_count
            && list_set_bits(crew).any(|bit_index| self.can_row(bit_index))
            && groups.into_iter().all(|group| self.is_safe(group));
        let successor = CrossingState { near_bank: near_bank ^ crew, is_boat_near: !is_boat_near };
        is_legal.then_some(successor)
    }

    /// Returns, for each solvable state, the crews that begin a shortest plan from it.
    ///
    /// Crossings are reversible, so the breadth-first search runs backward from the goal.
    pub fn compute_optimal_crews(self) -> HashMap<CrossingState, Vec<TravellerMask>> {
        let mut distances = HashMap::from([(CrossingState::GOAL, 0)]);
        let mut optimal_crews = HashMap::from([(CrossingState::GOAL, Vec::new())]);
        let mut queue = VecDeque::from([CrossingState::GOAL]);
        while let Some(state) = queue.pop_front() {
            let next_distance = distances[&state] + 1;
            for crew in 1..=self.get_full_mask() {
                let Some(predecessor) = self.apply_crossing(state, crew) else { continue };
                let distance = *distances.entry(predecessor).or_insert_with(|| {
                    queue.push_back(predecessor);
                    next_distance
                });
                if distance == next_distance {
                    optimal_crews.entry(predecessor).or_default().push(crew);
                }
            }
        }
        optimal_crews
    }

    /// Returns the crews of the shortest plan that the product's tie-break selects.
    pub fn find_shortest_plan(self) -> Option<Vec<TravellerMask>> {
        let get_priority = |crew: &TravellerMask| {
            let (guardians, dependents) = self.split_mask(*crew);
            let cubs = (self.kind == CrossingKind::Tigers).then_some(dependents);
            (dependents.count_ones(), cubs, Reverse(guardians.count_ones()), guardians)
        };
        let optimal_crews = self.compute_optimal_crews();
        let (mut state, mut plan) = (self.get_start_state(), Vec::new());
        while let Some(crew) = optimal_crews.get(&state)?.iter().copied().max_by_key(get_priority) {
            plan.push(crew);
            state = self.apply_crossing(state, crew).expect("an optimal crew must be legal");
        }
        Some(plan)
    }

    /// Formats `plan` in the default output format.
    pub fn format_plan(self, plan: Option<&[TravellerMask]>) -> String {
        format_operations(plan.map(|crews| {
            let verbs = CROSSING_VERBS.iter().cycle();
            verbs.zip(crews).map(|(verb, &crew)| self.format_crossing(verb, crew))
        }))
    }

    /// Formats `verb` and then the names of `crew`, with the rowers first.
    fn format_crossing(self, verb: &str, crew: TravellerMask) -> String {
        let mut bit_indexes: Vec<_> = list_set_bits(crew).collect();
        bit_indexes.sort_by_key(|&bit_index| !self.can_row(bit_index));
        let mut tokens = vec![verb.to_owned()];
        tokens.extend(bit_indexes.into_iter().map(|bit_index| self.get_name(bit_index)));
        tokens.join(" ")
    }

    fn get_name(self, bit_index: u32) -> String {
        match (self.kind, bit_index.checked_sub(self.guardian_count)) {
            (CrossingKind::Tigers, None) => {
                char::from_u32(u32::from('A') + bit_index).unwrap().into()
            }
            (CrossingKind::Tigers, Some(cub_index)) => (cub_index + 1).to_string(),
            (CrossingKind::Missionaries, None) => "M".into(),
            (CrossingKind::Missionaries, Some(_)) => "C".into(),
        }
    }

    /// Splits `group` into its guardians and its dependents, each starting at bit 0.
    fn split_mask(self, group: TravellerMask) -> (TravellerMask, TravellerMask) {
        (group % (1 << self.guardian_count), group >> self.guardian_count)
    }

    fn is_safe(self, group: TravellerMask) -> bool {
        let (guardians, dependents) = self.split_mask(group);
        let is_guarded = match self.kind {
            CrossingKind::Tigers => dependents & !guardians == 0,
            CrossingKind::Missionaries => dependents.count_ones() <= guardians.count_ones(),
        };
        guardians == 0 || is_guarded
    }

    fn can_row(self, bit_index: u32) -> bool {
        bit_index < self.guardian_count
            || bit_index + self.rowing_dependent_count >= self.guardian_count + self.dependent_count
    }
}

fn list_set_bits(mask: TravellerMask) -> impl Iterator<Item = u32> {
    (0..TravellerMask::BITS).filter(move |bit_index| mask >> bit_index & 1 == 1)
}

const TRAVELLER_NAMES: [&str; 9] = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy"];

/// The rule `PREDATORS eats PREY unless GUARDS`.
struct ConflictRule {
    predators: Vec<TravellerId>,
    prey: Vec<TravellerId>,
    guards: Vec<TravellerId>,
}

impl ConflictRule {
    fn is_violated_by(&self, bank: &[TravellerId]) -> bool {
        let has_prey = |predator: &TravellerId| {
            self.predators.contains(predator)
                && bank.iter().any(|other| other != predator && self.prey.contains(other))
        };
        bank.iter().any(has_prey) && !self.guards.iter().any(|guard| bank.contains(guard))
    }
}

/// A crossing of up to 9 named travellers.
pub struct NamedCrossing {
    traveller_count: usize,
    seat_count: usize,
    rowers: Vec<TravellerId>,
    rules: Vec<ConflictRule>,
}

impl NamedCrossing {
    /// Generates a puzzle with up to 3 rules. Its traveller lists may contain duplicates.
    pub fn generate_random(random: &mut Random) -> Self {
        let traveller_count = 1 + random.next_index(TRAVELLER_NAMES.len());
        let seat_count = random.choose_from(&[1, 2, 2, 2, 3, 4]);
        let sample_travellers = |max_count: usize, random: &mut Random| {
            (0..=random.next_index(max_count)).map(|_| random.next_index(traveller_count)).collect()
        };
        let rowers = sample_travellers(6, random);
        let rules = (0..random.next_index(4))
            .map(|_| ConflictRule {
                predators: sample_travellers(2, random),
                prey: sample_travellers(2, random),
                guards: sample_travellers(3, random),
            })
            .collect();
        Self { traveller_count, seat_count, rowers, rules }
    }

    /// Formats the puzzle as input, with `separator` between its clauses.
    pub fn format_input(&self, separator: &str) -> String {
        let mut clauses = vec![
            format!("river {}", TRAVELLER_NAMES[..self.traveller_count].join(" ")),
            format!("seats {}", self.seat_count),
            format!("rowers {}", join_names(&self.rowers)),
        ];
        for rule in &self.rules {
            let [predators, prey, guards] =
                [&rule.predators, &rule.prey, &rule.guards].map(|group| join_names(group));
            clauses.push(format!("{predators} eats {prey} unless {guards}"));
        }
        clauses.join(separator) + "\n"
    }

    /// Returns the output lines of the shortest plan that is first in tie-break order, by
    /// breadth-first search.
    pub fn find_shortest_plan(&self) -> Option<Vec<String>> {
        let is_safe =
            |bank: &[TravellerId]| !self.rules.iter().any(|rule| rule.is_violated_by(bank));
        let mut crews = list_crews(self.traveller_count, self.seat_count);
        crews.retain(|crew| {
            crew.is_sorted_by(|a, b| a < b) && crew.iter().any(|id| self.rowers.contains(id))
        });
        let travellers = 0..self.traveller_count;
        let mut queue = VecDeque::from([(travellers.clone().collect::<Vec<_>>(), Vec::new())]);
        let mut visited = HashSet::new();
        loop {
            let (boat_bank, plan) = queue.pop_front()?;
            let opposite_bank: Vec<_> =
                travellers.clone().filter(|id| !boat_bank.contains(id)).collect();
            let parity = plan.len() % 2;
            let is_legal = is_safe(&boat_bank) && is_safe(&opposite_bank);
            if !is_legal || !visited.insert((boat_bank.clone(), parity)) {
                continue;
            }
            if opposite_bank.is_empty() && parity == 1 {
                return Some(plan);
            }
            for crew in crews.iter().filter(|crew| crew.iter().all(|id| boat_bank.contains(id))) {
                let arrival_bank = travellers
                    .clone()
                    .filter(|id| opposite_bank.contains(id) || crew.contains(id))
                    .collect();
                let crossing = format!("{} {}", CROSSING_VERBS[parity], join_names(crew));
                queue.push_back((arrival_bank, [&plan[..], &[crossing]].concat()));
            }
        }
    }
}

fn join_names(travellers: &[TravellerId]) -> String {
    travellers.iter().map(|&id| TRAVELLER_NAMES[id]).collect::<Vec<_>>().join(" ")
}

/// Returns every multiset of 1 to `seat_count` IDs below `id_count`, ordered by size and then
/// lexicographically.
fn list_crews(id_count: usize, seat_count: usize) -> Vec<Vec<TravellerId>> {
    let mut crews = Vec::new();
    let mut prefixes: Vec<Vec<TravellerId>> = vec![Vec::new()];
    for _ in 0..seat_count {
        prefixes = prefixes
            .iter()
            .flat_map(|prefix| {
                let min_id = prefix.last().copied().unwrap_or(0);
                (min_id..id_count).map(move |id| [&prefix[..], &[id]].concat())
            })
            .collect();
        crews.extend_from_slice(&prefixes);
    }
    crews
}

/// A state of a [`CrossingGraph`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BankState {
    banks: Banks,
    is_boat_far: bool,
}

/// The state graph of `rules`, with one edge per legal crew.
pub struct CrossingGraph<'a> {
    pub rules: &'a dyn CrossingRules,
}

impl SearchProblem for CrossingGraph<'_> {
    type State = BankState;
    type Move = Vec<TravellerId>;

    fn start_state(&self) -> BankState {
        BankState { banks: get_start_banks(self.rules), is_boat_far: false }
    }

    fn for_each_successor(
        &self,
        state: &BankState,
        mut visit: impl FnMut(Vec<TravellerId>, BankState, Cost),
    ) {
        let [previous_near, _] = &state.banks;
        for crew in list_crews(previous_near.len(), self.rules.seat_count()) {
            let [mut near, mut far] = state.banks.clone();
            let (source, destination) =
                if state.is_boat_far { (&mut far, &mut near) } else { (&mut near, &mut far) };
            let Ok(cost) = move_crew(self.rules, &crew, source, destination) else { continue };
            let crew_counts = near.iter().zip(previous_near).map(|(a, b)| a.abs_diff(*b)).collect();
            let groups = [previous_near, &near, &far, &crew_counts];
            if groups.iter().all(|group| self.rules.find_conflict(group).is_none()) {
                let is_boat_far = !state.is_boat_far;
                visit(crew, BankState { banks: [near, far], is_boat_far }, cost);
            }
        }
    }

    fn is_goal(&self, state: &BankState) -> bool {
        let [near, _] = &state.banks;
        near.iter().all(|&count| count == 0)
    }
}

/// Assigns consecutive indexes to states in order of first occurrence.
#[derive(Default)]
pub struct SequentialIndexer {
    indexes: HashMap<BankState, usize>,
}

impl StateIndexer<BankState> for SequentialIndexer {
    fn get_index(&mut self, state: &BankState) -> usize {
        let next_index = self.indexes.len();
        *self.indexes.entry(state.clone()).or_insert(next_index)
    }

    fn index_count(&self) -> usize {
        2000
    }

    fn state_limit(&self) -> usize {
        1000
    }
}
