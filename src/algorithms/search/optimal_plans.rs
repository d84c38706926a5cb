//! Decides whether some optimal plan has a given secondary total.
//!
//! A plan has a step count and a cost. The [`Objective`] minimizes one, and the other is the
//! *secondary total*. Optimal plans can differ in it, so a checker cannot compare a reported total
//! with that of one reference plan.
//!
//! A plan is optimal exactly when it ends at a nearest goal and each move is *tight*: it increases
//! the minimum distance from the start by its weight. Tight moves form a directed acyclic graph.
//! The question is whether the secondary weights of some path in it have the given sum.
//!
//! 1. Dijkstra's algorithm computes the distances, up to that of the nearest goals.
//! 2. A pass in decreasing distance order summarizes the secondary sums from each state to a goal
//!    by their minimum, maximum and common difference. The summary may include impossible sums.
//! 3. A depth-first search follows the tight moves. It prunes each state whose summary excludes the
//!    remaining sum, so it rarely backtracks.
//!
//! # Constraints
//! Every move has a positive cost.
//!
//! # Complexity
//! Dijkstra's algorithm, and then at most [`MAX_VISIT_COUNT`] visits: the question is subset sum in
//! the worst case.

use std::collections::{HashMap, HashSet};

use crate::algorithms::gcd::gcd;
use crate::algorithms::search::dijkstra::dijkstra;
use crate::algorithms::search::problem::{Cost, SearchProblem, StateIndexer, StateLimitExceeded};

/// The maximum number of states that each pass may visit.
pub const MAX_VISIT_COUNT: usize = 4_000_000;

/// What an optimal plan minimizes. The other quantity is the secondary total.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objective {
    /// The number of moves.
    StepCount,
    /// The sum of the moves' costs.
    Cost,
}

/// An adapter for `problem` in which the cost of a move is its weight under `objective`, and its
/// label is its secondary weight.
pub struct ReweightedProblem<'a, Problem> {
    /// The problem that has the original costs.
    pub problem: &'a Problem,
    /// The total that a search of the adapter minimizes.
    pub objective: Objective,
}

impl<Problem: SearchProblem> SearchProblem for ReweightedProblem<'_, Problem> {
    type State = Problem::State;
    type Move = Cost;

    fn start_state(&self) -> Self::State {
        self.problem.start_state()
    }

    fn for_each_successor(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Cost, Self::State, Cost),
    ) {
        self.problem.for_each_successor(state, |_, successor, cost| match self.objective {
            Objective::StepCount => visit(cost, successor, 1),
            Objective::Cost => visit(1, successor, cost),
        });
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.problem.is_goal(state)
    }
}

/// An arithmetic progression that contains every secondary sum from one state to a goal.
#[derive(Clone, Copy)]
struct SumRange {
    min: Cost,
    max: Cost,
    /// The common difference, or 0 if `min` equals `max`.
    difference: u64,
}

impl SumRange {
    const ZERO: Self = Self { min: 0, max: 0, difference: 0 };

    /// Returns the progression with `weight` added to every term.
    fn add_weight(self, weight: Cost) -> Self {
        Self { min: self.min + weight, max: self.max + weight, ..self }
    }

    /// Returns a progression that contains both `self` and `other`.
    fn merge_with(self, other: Self) -> Self {
        // On overflow, use a difference of 1, which excludes no sum.
        let offset = u64::try_from(self.min.abs_diff(other.min)).unwrap_or(1);
        let difference = gcd(gcd(self.difference, other.difference), offset);
        Self { min: self.min.min(other.min), max: self.max.max(other.max), difference }
    }

    fn contains(self, sum: Cost) -> bool {
        (self.min..=self.max).contains(&sum)
            && (sum - self.min) % Cost::from(self.difference.max(1)) == 0
    }
}

/// Whether a plan that is optimal for `objective` has the secondary total `total`.
///
/// # Errors
/// Fails if the indexer's limit or [`MAX_VISIT_COUNT`] is exceeded.
pub fn has_optimal_plan<Problem: SearchProblem>(
    problem: &Problem,
    mut indexer: impl StateIndexer<Problem::State>,
    objective: Objective,
    total: Cost,
) -> Result<bool, StateLimitExceeded> {
    let problem = ReweightedProblem { problem, objective };
    let (mut settled_states, mut goal_distance) = (Vec::new(), Cost::MAX);
    let distances = dijkstra(&problem, &mut indexer, |state, distance| {
        if distance > goal_distance {
            return true;
        }
        if problem.is_goal(state) {
            goal_distance = distance;
        }
        settled_states.push(state.clone());
        settled_states.len() > MAX_VISIT_COUNT
    })?;
    if settled_states.len() > MAX_VISIT_COUNT {
        return Err(StateLimitExceeded);
    }

    // Only the states on some optimal plan get an entry. Successors precede their predecessors.
    let mut sum_ranges: HashMap<usize, SumRange> = HashMap::new();
    for state in settled_states.iter().rev() {
        let index = indexer.get_index(state);
        let mut sum_range = problem.is_goal(state).then_some(SumRange::ZERO);
        problem.for_each_successor(state, |secondary_weight, successor, weight| {
            let successor_index = indexer.get_index(&successor);
            if distances[index] + weight == distances[successor_index] {
                if let Some(range) = sum_ranges.get(&successor_index) {
                    let range = range.add_weight(secondary_weight);
                    sum_range = Some(sum_range.map_or(range, |other| other.merge_with(range)));
                }
            }
        });
        sum_ranges.extend(sum_range.map(|range| (index, range)));
    }

    let (mut stack, mut visited) = (vec![(problem.start_state(), total)], HashSet::new());
    while let Some((state, remaining_sum)) = stack.pop() {
        let index = indexer.get_index(&state);
        let is_possible = sum_ranges.get(&index).is_some_and(|range| range.contains(remaining_sum));
        if !is_possible || !visited.insert((index, remaining_sum)) {
            continue;
        }
        if problem.is_goal(&state) {
            return Ok(true);
        }
        if visited.len() > MAX_VISIT_COUNT {
            return Err(StateLimitExceeded);
        }
        problem.for_each_successor(&state, |secondary_weight, successor, weight| {
            let is_tight = distances[index] + weight == distances[indexer.get_index(&successor)];
            if is_tight && secondary_weight <= remaining_sum {
                stack.push((successor, remaining_sum - secondary_weight));
            }
        });
    }
    Ok(false)
}
