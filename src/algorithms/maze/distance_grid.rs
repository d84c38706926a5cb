//! The text of a matrix of distances.

use std::fmt::Write;

use crate::algorithms::maze::point::Point;

/// Returns the distance of each cell: -1 if it is unreachable, and `wall_text` for a wall.
pub fn format_distance_grid(
    [row_count, column_count]: [usize; 2],
    wall_text: &str,
    is_floor: impl Fn(Point) -> bool,
    get_distance: impl Fn(Point) -> Option<u64>,
) -> String {
    let mut text = String::new();
    for row in 0..row_count {
        for column in 0..column_count {
            let point = Point { row, column };
            match get_distance(point) {
                _ if !is_floor(point) => text += wall_text,
                Some(distance) => write!(text, "{distance}").unwrap_or(()),
                None => text += "-1",
            }
            text.push(if column + 1 < column_count { ' ' } else { '\n' });
        }
    }
    text.pop();
    text
}
