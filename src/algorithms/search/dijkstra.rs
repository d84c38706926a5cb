//! Dijkstra's algorithm with a bucket queue.
//!
//! Move costs are positive, so the cost of the cheapest queued state is final. Many states have
//! equal costs, so a sorted map from cost to states has far fewer entries than a heap would.
//!
//! # Complexity
//! O(E log C) time and O(E) memory, for E = states x moves and C distinct costs in the queue.

use std::collections::BTreeMap;

use crate::algorithms::search::problem::{Cost, SearchProblem, StateIndexer, StateLimitExceeded};

/// Calls `is_done(state, cost)` in increasing cost order until it returns true.
///
/// Returns each state's best known cost plus 1, by state index. 0 means undiscovered.
pub fn dijkstra<Problem: SearchProblem>(
    problem: &Problem,
    indexer: &mut impl StateIndexer<Problem::State>,
    mut is_done: impl FnMut(&Problem::State, Cost) -> bool,
) -> Result<Vec<Cost>, StateLimitExceeded> {
    let (mut costs, mut discovered_count) = (vec![0; indexer.index_count()], 0);
    costs[indexer.get_index(&problem.start_state())] = 1;
    let mut buckets = BTreeMap::from([(1, vec![problem.start_state()])]);
    while let Some((cost, states)) = buckets.pop_first() {
        for state in states {
            // Skip a state that was queued again at a lower cost.
            if costs[indexer.get_index(&state)] < cost {
                continue;
            }
            if is_done(&state, cost - 1) {
                return Ok(costs);
            }
            if discovered_count > indexer.state_limit() {
                return Err(StateLimitExceeded);
            }
            problem.for_each_successor(&state, |_, successor, move_cost| {
                let best_cost = &mut costs[indexer.get_index(&successor)];
                if *best_cost == 0 || cost + move_cost < *best_cost {
                    discovered_count += usize::from(*best_cost == 0);
                    *best_cost = cost + move_cost;
                    buckets.entry(*best_cost).or_default().push(successor);
                }
            });
        }
    }
    Ok(costs)
}
