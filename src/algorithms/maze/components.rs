//! The connected components of the floor, by flood fill.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the number of connected components. Every move must have an opposite move.
pub fn count_components(grid: &Grid) -> usize {
    list_component_sizes(grid).len()
}

/// Returns the cell count of each connected component, in ascending order.
pub fn list_component_sizes(grid: &Grid) -> Vec<usize> {
    let (mut is_visited, mut sizes) = (vec![false; grid.costs.len()], Vec::new());
    for cell in 0..grid.costs.len() {
        if grid.costs[cell] != WALL && !is_visited[cell] {
            sizes.push(flood_fill(grid, cell, &mut is_visited));
        }
    }
    sizes.sort_unstable();
    sizes
}

/// Returns the number of cells that are reachable from `start`, including `start`.
pub fn count_reachable(grid: &Grid, start: Point) -> usize {
    flood_fill(grid, grid.to_index(start), &mut vec![false; grid.costs.len()])
}

/// Marks every unvisited cell that is reachable from the cell `start`, and returns their count.
fn flood_fill(grid: &Grid, start: usize, is_visited: &mut [bool]) -> usize {
    is_visited[start] = true;
    let (mut stack, mut cell_count) = (vec![start], 0);
    while let Some(cell) = stack.pop() {
        cell_count += 1;
        for neighbor in grid.list_neighbors(cell) {
            if grid.costs[neighbor] != WALL && !is_visited[neighbor] {
                is_visited[neighbor] = true;
                stack.push(neighbor);
            }
        }
    }
    cell_count
}
