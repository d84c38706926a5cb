//! The shortest route that stays ahead of a spreading fire, by multi-source breadth-first search.
//!
//! The fire spreads by the same moves as the route and wins a tie. One queue holds both, with the
//! burning cells first, so each cell is claimed by whichever reaches it first.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use std::collections::VecDeque;

use crate::algorithms::maze::bfs::{UNVISITED, create_parent_array, trace_route};
use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// The entry of the parent array for a cell that the fire reaches first.
const BURNING: u8 = UNVISITED - 1;

/// Returns the move indexes of the shortest route to one of `exits` that enters every cell before
/// the fire from `fires` does.
pub fn find_escape_route(
    grid: &Grid,
    start: Point,
    exits: &[Point],
    fires: &[Point],
) -> Option<Vec<u8>> {
    let mut is_exit = vec![false; grid.costs.len()];
    for cell in exits.iter().map(|&exit| grid.to_index(exit)) {
        is_exit[cell] = grid.costs[cell] != WALL;
    }
    let start = grid.to_index(start);
    let mut parent_moves = create_parent_array(grid);
    parent_moves[start] = 0;
    let mut queue: VecDeque<_> = fires.iter().map(|&fire| grid.to_index(fire)).collect();
    for &cell in &queue {
        parent_moves[cell] = BURNING;
    }
    queue.push_back(start);

    while let Some(cell) = queue.pop_front() {
        let is_burning = parent_moves[cell] == BURNING;
        if is_exit[cell] && !is_burning {
            return Some(trace_route(grid, &parent_moves, start, cell));
        }
        for (move_index, neighbor) in grid.list_neighbors(cell).enumerate() {
            if parent_moves[neighbor] == UNVISITED {
                parent_moves[neighbor] = if is_burning { BURNING } else { move_index as u8 };
                queue.push_back(neighbor);
            }
        }
    }
    None
}
