//! The cheapest route through a maze with cell costs, by Dijkstra's algorithm.
//!
//! The search runs backward from the exits. The route then takes, from each cell, the first move
//! that lies on a cheapest route, so ties go to the earlier moves.
//!
//! # Complexity
//! O(cells x moves x log(cells)) time and O(cells) memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

const UNREACHABLE: u64 = u64::MAX;

/// Returns the move indexes of the cheapest route from `start` to any of `exits`.
pub fn find_cheapest_route(grid: &Grid, start: Point, exits: &[Point]) -> Option<Vec<u8>> {
    let entry_costs = compute_entry_costs(grid, exits);
    let is_exit = |cell: usize| entry_costs[cell] == u64::from(grid.costs[cell]);
    let (mut route, mut cell) = (Vec::new(), grid.to_index(start));
    while !is_exit(cell) {
        let neighbors = grid.index_deltas.iter().map(|&delta| cell.wrapping_add(delta));
        let (move_index, neighbor) = neighbors
            .enumerate()
            .filter(|&(_, neighbor)| entry_costs[neighbor] != UNREACHABLE)
            .min_by_key(|&(_, neighbor)| entry_costs[neighbor])?;
        route.push(move_index as u8);
        cell = neighbor;
    }
    Some(route)
}

/// Returns, for each cell index, the minimum cost of entering the cell and going on to an exit.
fn compute_entry_costs(grid: &Grid, exits: &[Point]) -> Vec<u64> {
    let mut entry_costs = vec![UNREACHABLE; grid.costs.len()];
    // Each item is a cell with the cost of a route from it, which excludes the cell itself.
    let mut heap: BinaryHeap<_> =
        exits.iter().map(|&exit| Reverse((0, grid.to_index(exit)))).collect();
    while let Some(Reverse((route_cost, cell))) = heap.pop() {
        if grid.costs[cell] == WALL || entry_costs[cell] != UNREACHABLE {
            continue;
        }
        entry_costs[cell] = route_cost + u64::from(grid.costs[cell]);
        for predecessor in grid.index_deltas.iter().map(|&delta| cell.wrapping_sub(delta)) {
            if entry_costs[predecessor] == UNREACHABLE {
                heap.push(Reverse((entry_costs[cell], predecessor)));
            }
        }
    }
    entry_costs
}
