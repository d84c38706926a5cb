//! Constructed mazes that exceed a fixed-size queue or a narrow integer type.
//!
//! Random sampling does not find these, because they need one arrangement of a full-size grid.

use crate::algorithms::maze::point::Point;
use crate::generate::maze::editable_grid::{EditableGrid, Pattern};
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;

/// The minimum side length of a worst case, excluding any border.
pub const MIN_SIDE_LENGTH: usize = 3;

/// Creates a grid without walls that has its start in the center and its exit in the farthest
/// corner. The BFS frontier grows in four directions, to twice its size from a corner.
pub fn create_large_frontier(row_count: usize, column_count: usize) -> EditableGrid {
    EditableGrid {
        start: Point { row: (row_count - 1) / 2, column: (column_count - 1) / 2 },
        ..EditableGrid::from_fn(row_count, column_count, |_, _| CellKind::Floor)
    }
}

/// Creates two serpentines, with their test names, in which the fire's exact distance to the exit
/// decides the answer. That distance is about a half and a quarter of the cell count. Each exit is
/// in the first or the last column.
pub fn create_long_fire_routes(
    row_count: usize,
    column_count: usize,
    random: &mut Random,
) -> [(&'static str, EditableGrid); 2] {
    let serpentine = EditableGrid::new(Pattern::Serpentine(1), row_count, column_count, random);
    let corridor = list_corridor_points(&serpentine);
    let create_grid = |start_index: usize, exit_index: usize, fire_index: usize| {
        let (start, exit) = (corridor[start_index], corridor[exit_index]);
        let mut grid = EditableGrid { start, exit, ..serpentine.clone() };
        grid.set(corridor[fire_index], CellKind::Fire);
        grid
    };
    let last_index = corridor.len() - 1;
    let is_in_side_column = |point: &Point| [0, column_count - 1].contains(&point.column);
    let tie_index = corridor[..=last_index / 2].iter().rposition(is_in_side_column).unwrap_or(0);
    [
        // The fire follows one move behind, along the whole corridor.
        ("large-ahead-of-fire", create_grid(1, last_index, 0)),
        // The fire comes from the opposite direction, and reaches the exit in the same move.
        ("large-tie-with-fire", create_grid(0, tie_index, 2 * tie_index)),
    ]
}

/// Returns the floor of `serpentine` in route order, up to the end of its last open row.
fn list_corridor_points(serpentine: &EditableGrid) -> Vec<Point> {
    let EditableGrid { row_count, column_count, .. } = *serpentine;
    let last_open_row = (row_count - 1) / 2 * 2;
    let points = serpentine.iter_points().take_while(|point| point.row <= last_open_row);
    // Every second open row runs from right to left.
    let to_route_order = |Point { row, column }| Point {
        row,
        column: if row % 4 == 2 { column_count - 1 - column } else { column },
    };
    points.map(to_route_order).filter(|&point| !serpentine.is_wall(point)).collect()
}

/// Removes the border wall that is adjacent to the exit of `grid`. The exit must be in the first or
/// the last column inside the border.
pub fn open_border_at_exit(grid: &mut EditableGrid) {
    let column = if grid.exit.column == 1 { 0 } else { grid.column_count - 1 };
    grid.set(Point { column, ..grid.exit }, CellKind::Floor);
}
