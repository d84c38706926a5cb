//! Counts the least-cost routes of a maze, saturating at 2, by Dijkstra's algorithm.
//!
//! A cell's count is the sum of the counts of its predecessors on least-cost routes. Every move
//! costs at least 1, so the count is final when the cell leaves the heap.
//!
//! # Constraints
//! - Every floor cell costs at least 1 to enter. Moves need not be reversible.
//! - `start` may be on a wall. An exit on a wall is unreachable.
//! - With fire, pass only the exits that a route reaches before the fire does.
//!
//! # Complexity
//! O(cells x (moves + log cells)) time and O(cells) memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the number of least-cost routes from `start` to any of `exits`, saturating at 2.
pub fn count_shortest_routes(grid: &Grid, start: Point, exits: &[Point]) -> u8 {
    let mut is_exit = vec![false; grid.costs.len()];
    for exit in exits.iter().map(|&exit| grid.to_index(exit)) {
        is_exit[exit] = grid.costs[exit] != WALL;
    }
    let start = grid.to_index(start);
    let mut costs = vec![u64::MAX; grid.costs.len()];
    let mut route_counts = vec![0_u8; grid.costs.len()];
    (costs[start], route_counts[start]) = (0, 1);
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    let (mut exit_cost, mut total_count) = (u64::MAX, 0);
    while let Some(Reverse((cost, cell))) = heap.pop() {
        if cost > exit_cost {
            break;
        }
        if is_exit[cell] {
            exit_cost = cost;
            total_count = 2.min(total_count + route_counts[cell]);
            continue;
        }
        let neighbors = grid.list_neighbors(cell);
        for neighbor in neighbors.filter(|&neighbor| grid.costs[neighbor] != WALL) {
            // The cost of entering a cell is the same from every side, so the first one is minimal.
            let neighbor_cost = cost + u64::from(grid.costs[neighbor]);
            if costs[neighbor] == u64::MAX {
                costs[neighbor] = neighbor_cost;
                heap.push(Reverse((neighbor_cost, neighbor)));
            }
            if costs[neighbor] == neighbor_cost {
                route_counts[neighbor] = 2.min(route_counts[neighbor] + route_counts[cell]);
            }
        }
    }
    total_count
}
