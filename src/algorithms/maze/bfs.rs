//! The shortest route through a maze, by breadth-first search (BFS).
//!
//! Cells leave the queue in order of their distance from the start, and neighbors enter it in move
//! order, so the first exit to be reached has the lexicographically first shortest route.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use std::collections::VecDeque;
use std::mem;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// The entry of the parent array for a floor cell that has not been reached.
pub const UNVISITED: u8 = u8::MAX;
/// The entry for such a cell if it is an exit.
const UNVISITED_EXIT: u8 = UNVISITED - 1;

/// Returns the move indexes of the shortest route from `start` to the nearest of `exits`.
pub fn find_shortest_route(grid: &Grid, start: Point, exits: &[Point]) -> Option<Vec<u8>> {
    let start = grid.to_index(start);
    let mut parent_moves = create_parent_array(grid);
    for exit in exits.iter().map(|&exit| grid.to_index(exit)) {
        parent_moves[exit] = parent_moves[exit].min(UNVISITED_EXIT);
    }
    if mem::replace(&mut parent_moves[start], 0) == UNVISITED_EXIT {
        return Some(Vec::new());
    }
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for (move_index, &delta) in grid.index_deltas.iter().enumerate() {
            let neighbor = cell.wrapping_add(delta);
            if parent_moves[neighbor] >= UNVISITED_EXIT {
                if mem::replace(&mut parent_moves[neighbor], move_index as u8) == UNVISITED_EXIT {
                    return Some(trace_route(grid, &parent_moves, start, neighbor));
                }
                queue.push_back(neighbor);
            }
        }
    }
    None
}

/// Returns the array that records, for each cell, the move from its parent. Walls start as
/// visited, so that the search never enters them.
pub fn create_parent_array(grid: &Grid) -> Vec<u8> {
    grid.costs.iter().map(|&cost| if cost == WALL { 0 } else { UNVISITED }).collect()
}

/// Follows `parent_moves` back from the cell `end` to `start`, and returns the moves in order.
pub fn trace_route(grid: &Grid, parent_moves: &[u8], start: usize, end: usize) -> Vec<u8> {
    let (mut route, mut cell) = (Vec::new(), end);
    while cell != start {
        let move_index = parent_moves[cell];
        route.push(move_index);
        cell = cell.wrapping_sub(grid.index_deltas[usize::from(move_index)]);
    }
    route.reverse();
    route
}
