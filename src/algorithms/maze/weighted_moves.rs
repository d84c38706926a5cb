//! The minimum cost of a route whose moves have weights, by Dijkstra's algorithm.
//!
//! A move costs its weight, which may be 0, times the cost of the cell that it enters.
//!
//! # Complexity
//! O(cells x moves x log(cells)) time and O(cells x moves) memory at worst.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the minimum cost from `start` to any of `exits` that is a floor cell. `move_weights`
/// has one entry per move of `grid`.
pub fn compute_weighted_cost(
    grid: &Grid,
    move_weights: &[u8],
    start: Point,
    exits: &[Point],
) -> Option<u64> {
    let (start, mut costs) = (grid.to_index(start), vec![u64::MAX; grid.costs.len()]);
    costs[start] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, cell))) = heap.pop() {
        // Skip a stale heap entry.
        if cost > costs[cell] {
            continue;
        }
        for (&delta, &weight) in grid.index_deltas.iter().zip(move_weights) {
            let neighbor = cell.wrapping_add(delta);
            let neighbor_cost = cost + u64::from(weight) * u64::from(grid.costs[neighbor]);
            if grid.costs[neighbor] != WALL && neighbor_cost < costs[neighbor] {
                costs[neighbor] = neighbor_cost;
                heap.push(Reverse((neighbor_cost, neighbor)));
            }
        }
    }
    let cells = exits.iter().map(|&exit| grid.to_index(exit));
    let exit_costs = cells.filter(|&cell| grid.costs[cell] != WALL).map(|cell| costs[cell]);
    exit_costs.min().filter(|&cost| cost != u64::MAX)
}
