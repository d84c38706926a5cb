//! Breadth-first search (BFS) over the states of a problem.
//!
//! States leave the queue in order of their distance from the start, and successors enter it in
//! move order, so the first goal dequeued has the lexicographically first shortest plan.
//!
//! # Complexity
//! O(states x moves) time and O(states) memory.

use std::collections::VecDeque;

use crate::algorithms::search::problem::{SearchProblem, StateIndexer, StateLimitExceeded};

/// Returns the plan with the fewest moves, or `None` if no goal is reachable.
pub fn find_shortest_plan<Problem: SearchProblem>(
    problem: &Problem,
    mut indexer: impl StateIndexer<Problem::State>,
) -> Result<Option<Vec<Problem::Move>>, StateLimitExceeded> {
    let mut is_visited = vec![false; indexer.index_count()];
    is_visited[indexer.get_index(&problem.start_state())] = true;
    // Nodes are numbered in order of discovery. Each entry is a parent node and the move from it.
    let mut parents: Vec<Option<(usize, Problem::Move)>> = vec![None];
    let mut queue = VecDeque::from([(problem.start_state(), 0)]);

    while let Some((state, mut node)) = queue.pop_front() {
        if problem.is_goal(&state) {
            let mut plan = Vec::new();
            while let Some((parent, last_move)) = parents[node].take() {
                plan.push(last_move);
                node = parent;
            }
            plan.reverse();
            return Ok(Some(plan));
        }
        if parents.len() > indexer.state_limit() {
            return Err(StateLimitExceeded);
        }
        problem.for_each_successor(&state, |next_move, successor, _| {
            let index = indexer.get_index(&successor);
            if !is_visited[index] {
                is_visited[index] = true;
                queue.push_back((successor, parents.len()));
                parents.push(Some((node, next_move)));
            }
        });
    }
    Ok(None)
}
