//! Coordinates on a rectangular grid.

/// The largest number of cells in a maze.
pub const MAX_CELL_COUNT: usize = 1_000_000_000;

/// The coordinates of a cell, counted from 0. Points are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// The row index, from the top.
    pub row: usize,
    /// The column index, from the left.
    pub column: usize,
}

/// A move, as the change in the row and in the column.
pub type Offset = (isize, isize);

/// Converts row and column `numbers` to a point of a grid with `dimensions`, or to `None` if it is
/// outside. The first row and column are numbered `base`, and the last ones also -1.
pub fn resolve_point(numbers: [i64; 2], base: usize, dimensions: [usize; 2]) -> Option<Point> {
    let resolve = |axis: usize| {
        let (number, count) = (numbers[axis], dimensions[axis] as i64);
        let index = if number < 0 { number + count } else { number - base as i64 };
        (0..count).contains(&index).then_some(index as usize)
    };
    Some(Point { row: resolve(0)?, column: resolve(1)? })
}

/// Returns the index of `point` when rows of `column_count` cells are concatenated.
pub fn to_row_major_index(point: Point, column_count: usize) -> usize {
    point.row * column_count + point.column
}
