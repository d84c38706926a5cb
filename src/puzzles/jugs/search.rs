//! Searching any number of jugs, within the state limit and the available memory.

use std::array;

use crate::algorithms::jugs::infeasibility::{InfeasibilityReason, find_infeasibility};
use crate::algorithms::jugs::queries::{find_nearest_level, list_leftovers};
use crate::algorithms::jugs::rules::{JugProblem, Target};
use crate::algorithms::jugs::state_index::JugStateIndexer;
use crate::algorithms::jugs::state_limit::{
    MAX_STATE_COUNT, SearchAlgorithm, create_state_indexer,
};
use crate::algorithms::search::cheapest_plan::find_cheapest_plan;
use crate::algorithms::search::compact_bfs::find_shortest_plan_compact;
use crate::algorithms::search::optimal_plans::{Objective, has_optimal_plan};
use crate::algorithms::search::problem::{Cost, StateIndexer, StateLimitExceeded};
use crate::allocation::check_allocation;
use crate::error::{Error, Result};

/// The state limit of the trial search that precedes the full search, so that a short plan neither
/// allocates large tables nor fails for lack of memory.
const TRIAL_STATE_LIMIT: usize = 5_000;

/// A [`JugProblem`] whose jug count is known only at run time.
pub trait JugSearch {
    /// Returns a reason why the target is unreachable. `None` does not imply that a plan exists.
    fn find_infeasibility(&self) -> Option<InfeasibilityReason>;

    /// Returns the operation indexes of the first optimal plan, or `None` if there is no plan.
    fn find_plan(&self, objective: Objective) -> Result<Option<Vec<u8>>>;

    /// Whether some plan that is optimal for `objective` has `total` as its secondary total: the
    /// step count if `objective` is the cost, and the cost otherwise.
    fn has_optimal_plan(&self, objective: Objective, total: Cost) -> Result<bool>;

    /// See [`list_leftovers`].
    fn list_leftovers(&self) -> Result<Vec<u128>>;

    /// See [`find_nearest_level`].
    fn find_nearest_level(&self) -> Result<Vec<u128>>;
}

/// Creates a [`JugProblem`] whose array length is `capacities.len()`, which keeps a state small.
pub fn create_search(
    capacities: &[u64],
    start_levels: &[u64],
    target: &Target,
    has_tap: bool,
) -> Box<dyn JugSearch> {
    macro_rules! create_problem {
        ($jug_count:literal) => {
            Box::new(JugProblem::<$jug_count> {
                capacities: array::from_fn(|jug| capacities[jug]),
                start: array::from_fn(|jug| start_levels[jug]),
                target: target.clone(),
                has_tap,
            })
        };
    }
    match capacities.len() {
        2 => create_problem!(2),
        3 => create_problem!(3),
        4 => create_problem!(4),
        5 => create_problem!(5),
        6 => create_problem!(6),
        7 => create_problem!(7),
        _ => create_problem!(8),
    }
}

impl<const N: usize> JugSearch for JugProblem<N> {
    fn find_infeasibility(&self) -> Option<InfeasibilityReason> {
        find_infeasibility(self)
    }

    fn find_plan(&self, objective: Objective) -> Result<Option<Vec<u8>>> {
        match objective {
            _ if find_infeasibility(self).is_some() => Ok(None),
            Objective::StepCount => run_search(self, SearchAlgorithm::Bfs, |indexer| {
                find_shortest_plan_compact(self, indexer)
            }),
            Objective::Cost => run_search(self, SearchAlgorithm::Dijkstra, |indexer| {
                find_cheapest_plan(self, indexer)
            }),
        }
    }

    fn has_optimal_plan(&self, objective: Objective, total: Cost) -> Result<bool> {
        run_search(self, SearchAlgorithm::Dijkstra, |indexer| {
            has_optimal_plan(self, indexer, objective, total)
        })
    }

    fn list_leftovers(&self) -> Result<Vec<u128>> {
        run_search(self, SearchAlgorithm::Dijkstra, |indexer| list_leftovers(self, indexer))
    }

    fn find_nearest_level(&self) -> Result<Vec<u128>> {
        run_search(self, SearchAlgorithm::Dijkstra, |indexer| find_nearest_level(self, indexer))
    }
}

/// Runs `search` up to the state limit of `algorithm`, halving the limit until the search fits in
/// memory.
fn run_search<T, const N: usize>(
    problem: &JugProblem<N>,
    algorithm: SearchAlgorithm,
    search: impl Fn(JugStateIndexer<N>) -> Result<T, StateLimitExceeded>,
) -> Result<T> {
    let trial_table_size = 16 * TRIAL_STATE_LIMIT as u64;
    if let Ok(result) = search(JugStateIndexer::new(problem, TRIAL_STATE_LIMIT, trial_table_size)) {
        return Ok(result);
    }
    let (mut memory_divisor, mut allocation_error) = (1, None);
    let indexer = loop {
        let indexer = create_state_indexer(problem, algorithm, memory_divisor);
        match check_allocation(estimate_peak_bytes(&indexer, algorithm)) {
            Err(error) if MAX_STATE_COUNT / memory_divisor > TRIAL_STATE_LIMIT => {
                memory_divisor *= 2;
                allocation_error = Some(error);
            }
            _ => break indexer,
        }
    };
    let state_limit = indexer.state_limit();
    search(indexer).map_err(|StateLimitExceeded| {
        allocation_error.unwrap_or_else(|| {
            Error::new_input(format!(
                "the search exceeds the limit of {state_limit} states; use fewer or smaller jugs"
            ))
        })
    })
}

/// Estimates the peak memory of a search that reaches the state limit.
fn estimate_peak_bytes<const N: usize>(
    indexer: &JugStateIndexer<N>,
    algorithm: SearchAlgorithm,
) -> usize {
    let table_bytes = match algorithm {
        SearchAlgorithm::Bfs => indexer.index_count() / 8,
        SearchAlgorithm::Dijkstra => size_of::<Cost>() * indexer.index_count(),
    };
    // With more jugs a state is larger, and a larger share of the states is in the frontier at
    // once. Without a table, each state is also an entry of a growing hash map.
    let bytes_per_state = if indexer.table_size.is_none() { 32 * N + 64 } else { 16 * (N - 1) };
    table_bytes + indexer.state_limit().min(indexer.index_count()) * bytes_per_state
}
