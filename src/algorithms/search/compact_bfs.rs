//! Breadth-first search (BFS) that stores child counts instead of parent pointers.
//!
//! The nodes of the BFS tree are numbered in order of discovery, so the children of each node are
//! consecutive. The child counts therefore determine every node's parent.
//!
//! # Constraints
//! A state has at most 255 moves.
//!
//! # Complexity
//! O(states x moves) time. Memory is one byte and one move per state, one bit per state index, and
//! the frontier.

use crate::algorithms::search::problem::{SearchProblem, StateIndexer, StateLimitExceeded};

/// Returns the plan with the fewest moves, or `None` if no goal is reachable.
pub fn find_shortest_plan_compact<Problem: SearchProblem>(
    problem: &Problem,
    mut indexer: impl StateIndexer<Problem::State>,
) -> Result<Option<Vec<Problem::Move>>, StateLimitExceeded> {
    let (mut frontier, mut next_frontier) = (vec![problem.start_state()], Vec::new());
    let mut visited = BitSet { words: vec![0; indexer.index_count() / 64 + 1] };
    visited.insert(indexer.get_index(&frontier[0]));
    // Node 0 is the start, and `moves[i]` leads to node `i + 1` from its parent.
    let (mut moves, mut child_counts) = (Vec::new(), Vec::new());
    while !frontier.is_empty() {
        if let Some(goal_offset) = frontier.iter().position(|state| problem.is_goal(state)) {
            let first_node = moves.len() + 1 - frontier.len();
            return Ok(Some(trace_plan(&moves, &child_counts, first_node + goal_offset)));
        } else if moves.len() > indexer.state_limit() {
            return Err(StateLimitExceeded);
        }
        for state in frontier.drain(..) {
            let old_move_count = moves.len();
            problem.for_each_successor(
                &state,
                #[inline(always)]
                |next_move, successor, _| {
                    if visited.insert(indexer.get_index(&successor)) {
                        moves.push(next_move);
                        next_frontier.push(successor);
                    }
                },
            );
            debug_assert!(moves.len() - old_move_count <= 255);
            child_counts.push((moves.len() - old_move_count) as u8);
            // The next iteration finds a goal in the partial frontier, or returns the error.
            if moves.len() > indexer.state_limit() {
                break;
            }
        }
        std::mem::swap(&mut frontier, &mut next_frontier);
    }
    Ok(None)
}

/// Returns the moves from the start to `node`.
fn trace_plan<Move: Clone>(moves: &[Move], child_counts: &[u8], mut node: usize) -> Vec<Move> {
    let (mut plan, mut first_child) = (Vec::new(), moves.len() + 1);
    for (parent, &child_count) in child_counts.iter().enumerate().rev() {
        first_child -= usize::from(child_count);
        // The parent of `node` is the last node whose first child is at most `node`.
        if node >= first_child {
            plan.push(moves[node - 1].clone());
            node = parent;
        }
    }
    plan.reverse();
    plan
}

/// A set of indexes with one bit each, so that millions fit in the CPU cache.
struct BitSet {
    words: Vec<u64>,
}

impl BitSet {
    /// Inserts `index`, and returns whether it was absent.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        let (word, mask) = (&mut self.words[index / 64], 1 << (index % 64));
        let is_new = *word & mask == 0;
        if is_new {
            *word |= mask;
        }
        is_new
    }
}
