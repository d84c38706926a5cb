//! Selects the fastest shortest-route search for a maze with the four orthogonal moves.
//!
//! - A tiny grid uses [`find_route_bitboard`], which has no setup cost.
//! - A single exit uses [`find_route_corridor`], which is fastest while the frontier is small. It
//!   aborts once open areas have cost about as much as the setup of the next search.
//! - Otherwise [`find_route_tiled`] processes 64 cells at a time.
//!
//! Each returns the same route as a plain breadth-first search: the shortest route that is
//! lexicographically first in `order`. Fire only restricts the set of exits.
//!
//! # Complexity
//! O(cells) time, and half a byte per cell in addition to the grid, the frontier and the route.

use std::borrow::Cow;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex};
use crate::algorithms::maze::direction::{
    DirectionOrder, MoveRun, Route, count_moves, to_direction_order,
};
use crate::algorithms::maze::optimized::bitboard_bfs::{find_route_bitboard, fits_bitboard};
use crate::algorithms::maze::optimized::corridor_bfs::{CorridorResult, find_route_corridor};
use crate::algorithms::maze::optimized::tile_bfs::find_route_tiled;
use crate::algorithms::maze::optimized::tile_fire_bfs::find_nearest_safe_exits;
use crate::algorithms::maze::point::{Offset, Point};

/// Returns the shortest route from `start` to one of `exits` that stays ahead of the fire spreading
/// from `fires`. Only `start` may be a wall.
#[inline]
pub fn find_route_runs(
    grid: &BitGrid,
    start: CellIndex,
    exits: &[CellIndex],
    fires: &[CellIndex],
    order: DirectionOrder,
) -> Option<Route> {
    // The searches need a floor cell at the start. No shortest route returns to it, and a fire that
    // passes through it is behind the route, so opening it in a copy changes no result.
    let mut grid = Cow::Borrowed(grid);
    if !grid.floor.get(start) {
        grid.to_mut().floor.set(start);
    }
    let grid = &*grid;
    let safe_exits;
    let exits = if fires.is_empty() {
        exits
    } else {
        safe_exits = find_nearest_safe_exits(grid, start, exits, fires);
        &safe_exits
    };
    if fits_bitboard(grid) {
        return find_route_bitboard(grid, start, exits, order);
    }
    if let [exit] = *exits {
        if let CorridorResult::Done(route) = find_route_corridor(grid, start, exit, order) {
            return route;
        }
    }
    find_route_tiled(grid, start, exits, order)
}

/// Returns the route of [`find_route_runs`] as indexes into `moves`, which must be the four
/// orthogonal moves. `exits` and `fires` are floor cells.
pub fn find_route_optimized(
    grid: &BitGrid,
    start: Point,
    exits: &[Point],
    fires: &[Point],
    moves: &[Offset],
) -> Option<Vec<u8>> {
    let order = to_direction_order(moves)?;
    let mut move_indexes = [0; 4];
    for (move_index, &direction) in order.iter().enumerate() {
        move_indexes[direction as usize] = move_index as u8;
    }
    let to_indexes = |points: &[Point]| -> Vec<CellIndex> {
        points.iter().map(|&point| grid.to_index(point)).collect()
    };
    let (exits, fires) = (to_indexes(exits), to_indexes(fires));
    let runs = find_route_runs(grid, grid.to_index(start), &exits, &fires, order)?;
    // A fixed-length write needs no loop. The next run overwrites the excess.
    let max_run_length = usize::from(MoveRun::MAX_LENGTH);
    let mut route = vec![0; count_moves(&runs) as usize + max_run_length];
    let mut length = 0;
    for run in runs {
        route[length..length + max_run_length].fill(move_indexes[run.direction() as usize]);
        length += usize::from(run.move_count());
    }
    route.truncate(length);
    Some(route)
}
