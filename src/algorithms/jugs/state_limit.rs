//! The state limit of a jug search, derived from a work budget.
//!
//! The limit depends only on the input, so the command and a bundle reject the same cases on every
//! machine.

use crate::algorithms::jugs::rules::JugProblem;
use crate::algorithms::jugs::state_index::JugStateIndexer;

/// The maximum number of states in any search.
pub const MAX_STATE_COUNT: usize = 35_000_000;
/// The maximum of states x operations per state x weight: about 2 s of CPU time.
const WORK_BUDGET: usize = 300_000_000;

/// The search algorithm, which determines the cost of a state in time and in memory.
#[derive(Clone, Copy)]
pub enum SearchAlgorithm {
    /// Stores one bit per table entry.
    Bfs,
    /// Stores one cost per table entry, and a heap.
    Dijkstra,
}

impl SearchAlgorithm {
    /// Returns the maximum number of table entries. A larger state space is hashed.
    pub const fn max_table_size(self) -> u64 {
        match self {
            Self::Bfs => 1 << 31,
            Self::Dijkstra => 1 << 25,
        }
    }
}

/// Creates the state indexer for `problem`, with a state limit that bounds the search time.
///
/// The maximum table size and state count are divided by `memory_divisor`, which is 1 unless
/// memory is insufficient.
pub fn create_state_indexer<const N: usize>(
    problem: &JugProblem<N>,
    algorithm: SearchAlgorithm,
    memory_divisor: usize,
) -> JugStateIndexer<N> {
    let max_state_count = MAX_STATE_COUNT / memory_divisor;
    let max_table_size = algorithm.max_table_size() / memory_divisor as u64;
    let operation_count = N * (N - 1) + if problem.has_tap { 2 * N } else { 0 };
    // The weights are measured costs of one operation, relative to the cheapest.
    let weight = match (JugStateIndexer::new(problem, 0, max_table_size).table_size, algorithm) {
        // The whole state space is within the limit, so the search cannot exceed it.
        (Some(table_size), _) if table_size <= max_state_count => 0,
        // More jugs make a state larger and its table index slower to compute.
        (Some(_), _) => N.clamp(3, 5) - 2,
        (None, SearchAlgorithm::Bfs) => 20,
        (None, SearchAlgorithm::Dijkstra) => 45,
    };
    let state_limit = WORK_BUDGET / (operation_count * weight).max(1);
    JugStateIndexer::new(problem, state_limit.min(max_state_count), max_table_size)
}
