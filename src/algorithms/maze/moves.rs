//! Moving a point.

use crate::algorithms::maze::point::{Offset, Point};

/// Right, down, left and up.
pub const ORTHOGONAL_MOVES: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Returns `point` moved by `offset`. A negative coordinate wraps, and so is outside any grid.
#[inline]
pub fn add_offset(point: Point, offset: Offset) -> Point {
    let (row_delta, column_delta) = offset;
    Point {
        row: point.row.wrapping_add_signed(row_delta),
        column: point.column.wrapping_add_signed(column_delta),
    }
}

/// Returns `start`, and the point after each move of `route`, which has indexes into `moves`.
pub fn list_route_points(start: Point, route: &[u8], moves: &[Offset]) -> Vec<Point> {
    let mut points = vec![start];
    for (step, &move_index) in route.iter().enumerate() {
        points.push(add_offset(points[step], moves[usize::from(move_index)]));
    }
    points
}
