//! Flood fill from several sources, by breadth-first search with a branchless inner loop.
//!
//! A visited cell is overwritten with wall, so the remaining floor is unreachable. Whether a
//! neighbor is floor is unpredictable, so each is written to the next frontier, whose length grows
//! only if it was.
//!
//! # Constraints
//! The grid has no illegal moves.
//!
//! # Complexity
//! O(cells x moves) time.

use std::mem;

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// The extent of a flood fill.
struct FilledArea {
    cell_count: usize,
    /// The greatest number of moves from the sources to a filled cell.
    max_distance: u32,
}

/// Returns the number of cells that are reachable from `start`, including `start`.
pub fn count_reachable_branchless(mut grid: Grid, start: Point) -> usize {
    fill_grid(&mut grid, &[start]).cell_count
}

/// Returns the greatest distance from `sources` to a floor cell, or `None` if one is unreachable.
pub fn compute_spread_time_branchless(mut grid: Grid, sources: &[Point]) -> Option<u32> {
    let area = fill_grid(&mut grid, sources);
    (grid.costs.iter().copied().fold(WALL, u8::max) == WALL).then_some(area.max_distance)
}

/// Overwrites with `WALL` each cell that is reachable from the distinct `sources`.
fn fill_grid(grid: &mut Grid, sources: &[Point]) -> FilledArea {
    let frontier = sources.iter().map(|&source| grid.to_index(source)).collect();
    match grid.index_deltas[..] {
        // A constant length lets the compiler unroll the inner loop.
        [a, b, c, d] => fill_levels(&[a, b, c, d], &mut grid.costs, frontier),
        _ => fill_levels(&grid.index_deltas, &mut grid.costs, frontier),
    }
}

/// The body of [`fill_grid`], inlined so that it is specialized for the length of `deltas`.
#[inline(always)]
fn fill_levels(deltas: &[usize], costs: &mut [u8], mut frontier: Vec<usize>) -> FilledArea {
    for &source in &frontier {
        costs[source] = WALL;
    }
    let (mut next_frontier, mut frontier_len) = (Vec::new(), frontier.len());
    let mut area = FilledArea { cell_count: 0, max_distance: 0 };
    while frontier_len > 0 {
        area.cell_count += frontier_len;
        if next_frontier.len() < frontier_len * deltas.len() {
            next_frontier.resize(frontier_len * deltas.len(), 0);
        }
        let slots = &mut next_frontier[..];
        for &cell in &frontier[..mem::take(&mut frontier_len)] {
            for &delta in deltas {
                let neighbor = cell.wrapping_add(delta);
                slots[frontier_len] = neighbor;
                frontier_len += usize::from(mem::replace(&mut costs[neighbor], WALL) != WALL);
            }
        }
        area.max_distance += u32::from(frontier_len > 0);
        mem::swap(&mut frontier, &mut next_frontier);
    }
    area
}
