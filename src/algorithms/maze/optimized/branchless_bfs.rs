//! The shortest route through a maze, by breadth-first search (BFS) with a branchless inner loop.
//!
//! Whether a neighbor is unvisited is unpredictable, so each is written to the next frontier, whose
//! length grows only if it was. Cells are expanded in order of discovery and moves in index order,
//! so the result is the lexicographically first shortest route.
//!
//! # Complexity
//! O(cells x moves) time. The cost array is reused for the labels.

use std::mem;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

// A cell's label holds these flags, and in its low bits the index of the move from its parent.
const UNVISITED: u8 = 128;
const EXIT: u8 = 64;

/// Returns the move indexes of the shortest route from `start` to the nearest of `exits`.
pub fn find_route_branchless(mut grid: Grid, start: Point, exits: &[Point]) -> Option<Vec<u8>> {
    let (start, mut labels) = (grid.to_index(start), mem::take(&mut grid.costs));
    for label in &mut labels {
        *label = if *label == WALL { 0 } else { UNVISITED };
    }
    for exit in exits.iter().map(|&exit| grid.to_index(exit)) {
        labels[exit] |= if labels[exit] > 0 { EXIT } else { 0 };
    }
    labels[start] &= EXIT;

    let mut cell = match grid.index_deltas.len() {
        // A constant length lets the compiler unroll the inner loop.
        4 => find_nearest_exit(&mut labels, &grid.index_deltas[..4], start)?,
        8 => find_nearest_exit(&mut labels, &grid.index_deltas[..8], start)?,
        _ => find_nearest_exit(&mut labels, &grid.index_deltas, start)?,
    };
    let mut route = Vec::new();
    while cell != start {
        let move_index = labels[cell] & !EXIT;
        route.push(move_index);
        cell = cell.wrapping_sub(grid.index_deltas[usize::from(move_index)]);
    }
    route.reverse();
    Some(route)
}

/// Returns the exit nearest to `start`, and labels each visited cell with the move into it.
#[inline(always)]
fn find_nearest_exit(labels: &mut [u8], deltas: &[usize], start: usize) -> Option<usize> {
    let (mut frontier, mut next_frontier, mut frontier_len) = (vec![start], Vec::new(), 1);
    while frontier_len > 0 {
        if next_frontier.len() < frontier_len * deltas.len() {
            next_frontier.resize(frontier_len * deltas.len(), 0);
        }
        for &cell in &frontier[..mem::take(&mut frontier_len)] {
            if labels[cell] & EXIT != 0 {
                return Some(cell);
            }
            for (move_index, &delta) in deltas.iter().enumerate() {
                let neighbor = cell.wrapping_add(delta);
                // If `is_new` is 1, the XOR replaces `UNVISITED` with `move_index`.
                let is_new = labels[neighbor] / UNVISITED;
                labels[neighbor] ^= is_new * (UNVISITED | move_index as u8);
                next_frontier[frontier_len] = neighbor;
                frontier_len += usize::from(is_new);
            }
        }
        mem::swap(&mut frontier, &mut next_frontier);
    }
    None
}
