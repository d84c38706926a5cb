//! The cheapest route through a maze, by Dial's algorithm: Dijkstra's with a bucket queue.
//!
//! Cell costs are small, so the queue is a circular array with one bucket per total cost. A cell
//! costs the same to enter from every side, so its first visit is optimal.
//!
//! The search runs backward from the exits, and applies each move to a whole bucket before the next
//! move. So each cell records its first optimal move, and following those from the start gives the
//! lexicographically first cheapest route.
//!
//! # Complexity
//! O(cells x moves + route cost) time and O(cells) memory.

use std::mem::take;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the move indexes of the cheapest route from `start` to any of `exits`.
pub fn find_cheapest_route_dial(mut grid: Grid, start: Point, exits: &[Point]) -> Option<Vec<u8>> {
    // For each cell, its optimal move index plus 1, or 0 for an exit.
    let mut next_moves = vec![0; grid.costs.len()];
    search_backward(&mut grid, start, exits, |cell, move_index| next_moves[cell] = move_index + 1)?;
    let (mut cell, mut route) = (grid.to_index(start), Vec::new());
    while let Some(move_index) = next_moves[cell].checked_sub(1) {
        route.push(move_index);
        cell = cell.wrapping_add(grid.index_deltas[usize::from(move_index)]);
    }
    Some(route)
}

/// Returns only the cost of the cheapest route, which is faster since no moves are recorded.
pub fn compute_least_cost_dial(mut grid: Grid, start: Point, exits: &[Point]) -> Option<u64> {
    search_backward(&mut grid, start, exits, |_, _| ())
}

/// Calls `record_move(cell, move_index)` with each cell's optimal move until `start` is visited,
/// and returns the cost from `start`. A visited cell is overwritten with `WALL`, which is 0.
fn search_backward(
    grid: &mut Grid,
    start: Point,
    exits: &[Point],
    mut record_move: impl FnMut(usize, u8),
) -> Option<u64> {
    let exits: Vec<_> = exits.iter().map(|&exit| grid.to_index(exit)).collect();
    let (start, costs, deltas) = (grid.to_index(start), &mut grid.costs[..], &grid.index_deltas);
    // A power of two above every cell cost, so that the modulo is a mask.
    let max_cost = u64::from(costs.iter().copied().fold(1, u8::max));
    let bucket_count = (max_cost + 1).next_power_of_two();
    let to_slot = |cost: u64| (cost & (bucket_count - 1)) as usize;
    // A cell is queued by the cost of entering it and continuing to an exit.
    let mut buckets = vec![Vec::new(); bucket_count as usize];
    let is_start_on_wall = costs[start] == WALL;
    for exit in exits {
        if costs[exit] != WALL {
            buckets[usize::from(take(&mut costs[exit]))].push(exit);
        }
    }
    // A route may begin on a wall.
    costs[start] += u8::from(is_start_on_wall);

    let mut total_cost = 0;
    while costs[start] != WALL {
        total_cost = (total_cost + 1..total_cost + bucket_count)
            .find(|&cost| !buckets[to_slot(cost)].is_empty())?;
        let mut bucket = take(&mut buckets[to_slot(total_cost)]);
        for (move_index, &delta) in deltas.iter().enumerate() {
            for chunk in bucket.chunks(64) {
                let mut mask = find_unvisited_predecessors(chunk, delta, costs);
                while mask != 0 {
                    let cell = chunk[mask.trailing_zeros() as usize].wrapping_sub(delta);
                    buckets[to_slot(total_cost + u64::from(take(&mut costs[cell])))].push(cell);
                    record_move(cell, move_index as u8);
                    mask &= mask - 1;
                }
            }
        }
        bucket.clear();
        buckets[to_slot(total_cost)] = bucket;
    }
    Some(total_cost)
}

/// Returns a mask whose bit k is set if `chunk[k] - delta` is unvisited floor. A loop over the set
/// bits is mispredicted once, whereas a branch per cell is unpredictable.
fn find_unvisited_predecessors(chunk: &[usize], delta: usize, costs: &[u8]) -> u64 {
    let is_unvisited = |cell: &usize| costs[cell.wrapping_sub(delta)] != WALL;
    chunk.iter().rev().fold(0, |mask, cell| 2 * mask + u64::from(is_unvisited(cell)))
}
