//! The time that a fire takes to cover the floor.

use crate::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the greatest distance from `sources` to a floor cell, or `None` if one is unreachable.
pub fn compute_spread_time(grid: &Grid, sources: &[Point]) -> Option<u32> {
    let cells = compute_distances(grid, sources).into_iter().zip(&grid.costs);
    let floor_distances = cells.filter(|&(_, &cost)| cost != WALL).map(|(distance, _)| distance);
    Some(floor_distances.fold(0, u32::max)).filter(|&distance| distance != UNREACHABLE)
}
