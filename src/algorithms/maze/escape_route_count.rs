//! Counts the simple routes through a maze that stay ahead of a spreading fire, saturating at 2.
//!
//! A route is safe exactly if it reaches its exit before the fire, which could otherwise follow it.
//! Let P be a shortest safe route. If another safe route exists, so does one that leaves P once and
//! then either ends at another exit or rejoins P further on and follows it: replacing any other
//! part by the corresponding part of P does not make it longer. So a BFS over the cells outside P
//! runs from each cell of P in order, and revisits a cell only if it arrives earlier than before.
//!
//! # Constraints
//! - Every move takes one time step; cell costs are ignored. Moves need not be reversible.
//! - `start` may be on a wall. Every exit is a floor cell.
//! - A route ends at the first exit that it enters.
//!
//! # Complexity
//! O(cells x moves) time for each cell of P that improves an arrival time, so O(length of P x cells
//! x moves) at worst. O(cells) memory.

use std::collections::VecDeque;

use crate::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use crate::algorithms::maze::fire_bfs::find_escape_route;
use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the number of simple routes from `start` that reach one of `exits` before any of `fires`
/// does: 0, 1, or 2 for at least 2.
pub fn count_escape_routes(grid: &Grid, start: Point, exits: &[Point], fires: &[Point]) -> u8 {
    let Some(route) = find_escape_route(grid, start, exits, fires) else { return 0 };
    let mut route_cells = vec![grid.to_index(start)];
    for &move_index in &route {
        let delta = grid.index_deltas[usize::from(move_index)];
        route_cells.push(route_cells[route_cells.len() - 1].wrapping_add(delta));
    }
    let mut arrival_times = vec![UNREACHABLE; grid.costs.len()];
    let mut is_on_route = vec![false; grid.costs.len()];
    for (time, &cell) in (0..).zip(&route_cells) {
        (arrival_times[cell], is_on_route[cell]) = (time, true);
    }
    let mut is_exit = vec![false; grid.costs.len()];
    for &exit in exits {
        is_exit[grid.to_index(exit)] = true;
    }
    let fire_times = compute_distances(grid, fires);
    // The number of moves that a detour may add to the route.
    let max_delay = fire_times[route_cells[route.len()]] - route.len() as u32 - 1;

    let mut queue = VecDeque::new();
    for edge in route_cells.windows(2) {
        let departure_time = arrival_times[edge[0]];
        queue.push_back(edge[0]);
        while let Some(cell) = queue.pop_front() {
            let time = arrival_times[cell] + 1;
            for neighbor in grid.list_neighbors(cell) {
                if grid.costs[neighbor] == WALL || time >= fire_times[neighbor] {
                    continue;
                }
                let previous_time = arrival_times[neighbor];
                if is_on_route[neighbor] {
                    let is_detour = previous_time > departure_time && [cell, neighbor] != edge;
                    if is_detour && time - previous_time <= max_delay {
                        return 2;
                    }
                } else if is_exit[neighbor] {
                    return 2;
                } else if time < previous_time {
                    arrival_times[neighbor] = time;
                    queue.push_back(neighbor);
                }
            }
        }
    }
    1
}
