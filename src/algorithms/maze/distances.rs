//! The distance of every cell, by multi-source breadth-first search.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use std::collections::VecDeque;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// The distance of a cell that no source reaches.
pub const UNREACHABLE: u32 = u32::MAX;

/// Returns, for each cell index, the number of moves from the nearest of `sources`.
pub fn compute_distances(grid: &Grid, sources: &[Point]) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; grid.costs.len()];
    let mut queue: VecDeque<_> = sources.iter().map(|&source| grid.to_index(source)).collect();
    for &source in &queue {
        distances[source] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        for neighbor in grid.list_neighbors(cell) {
            if grid.costs[neighbor] != WALL && distances[neighbor] == UNREACHABLE {
                distances[neighbor] = distances[cell] + 1;
                queue.push_back(neighbor);
            }
        }
    }
    distances
}

/// Returns the number of moves from `start` to the nearest of `exits` that is a floor cell.
pub fn find_shortest_distance(grid: &Grid, start: Point, exits: &[Point]) -> Option<u32> {
    let distances = compute_distances(grid, &[start]);
    let cells = exits.iter().map(|&exit| grid.to_index(exit));
    let exit_distances = cells.filter(|&cell| grid.costs[cell] != WALL).map(|cell| distances[cell]);
    exit_distances.min().filter(|&distance| distance != UNREACHABLE)
}

/// Returns the entry of `distances` for `cell`, or `None` if the cell is unreachable.
pub fn get_distance(distances: &[u32], cell: usize) -> Option<u64> {
    (distances[cell] != UNREACHABLE).then_some(distances[cell].into())
}
