//! Printing a maze with its route marked.

use crate::algorithms::maze::point::Point;

/// Returns the rows of `cell_texts`, with `separator` between cells. Each cell of `route` is
/// written as `route_text`, unless its text is one of `marker_texts`.
pub fn format_route_grid(
    cell_texts: &[Vec<&str>],
    route: &[Point],
    marker_texts: &[&str],
    route_text: &str,
    separator: &str,
) -> String {
    let mut rows = cell_texts.to_vec();
    for point in route {
        let cell = &mut rows[point.row][point.column];
        if !marker_texts.contains(cell) {
            *cell = route_text;
        }
    }
    rows.iter().map(|row| row.join(separator)).collect::<Vec<_>>().join("\n")
}
