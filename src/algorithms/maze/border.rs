//! The outermost cells of a grid.

use crate::algorithms::maze::point::Point;

/// Returns the cells on the border of a grid, row by row.
pub fn list_border_points(row_count: usize, column_count: usize) -> impl Iterator<Item = Point> {
    (0..row_count).flat_map(move |row| {
        let is_outer_row = row == 0 || row == row_count - 1;
        let step = if is_outer_row { 1 } else { (column_count - 1).max(1) };
        (0..column_count).step_by(step).map(move |column| Point { row, column })
    })
}
