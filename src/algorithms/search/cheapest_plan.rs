//! The lexicographically first plan of minimum cost.
//!
//! Dijkstra's algorithm gives each state's minimum cost. A cheapest plan reaches each of its states
//! at exactly that cost, so a depth-first search over such moves finds the first one.
//!
//! # Complexity
//! That of Dijkstra's algorithm.

use crate::algorithms::search::dijkstra::dijkstra;
use crate::algorithms::search::problem::{SearchProblem, StateIndexer, StateLimitExceeded};

/// Returns the plan of minimum cost, or `None` if no goal is reachable.
pub fn find_cheapest_plan<Problem: SearchProblem>(
    problem: &Problem,
    mut indexer: impl StateIndexer<Problem::State>,
) -> Result<Option<Vec<Problem::Move>>, StateLimitExceeded> {
    let mut goal_cost = None;
    let mut costs = dijkstra(problem, &mut indexer, |state, cost| {
        goal_cost = problem.is_goal(state).then_some(cost);
        goal_cost.is_some()
    })?;
    let Some(goal_cost) = goal_cost else { return Ok(None) };
    let (mut plan, mut stack) = (Vec::new(), vec![(0, None, problem.start_state(), 0)]);
    while let Some((depth, last_move, state, cost)) = stack.pop() {
        // An entry is the minimum cost plus 1. Clearing it marks the state as visited.
        let entry = &mut costs[indexer.get_index(&state)];
        if *entry != cost + 1 {
            continue;
        }
        *entry = 0;
        plan.truncate(depth);
        plan.extend(last_move);
        if problem.is_goal(&state) {
            break;
        }
        let old_length = stack.len();
        problem.for_each_successor(&state, |next_move, successor, move_cost| {
            if cost + move_cost <= goal_cost {
                stack.push((plan.len(), Some(next_move), successor, cost + move_cost));
            }
        });
        stack[old_length..].reverse();
    }
    Ok(Some(plan))
}
