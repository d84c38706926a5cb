//! The cells of a maze, independent of how they are stored.

use crate::algorithms::maze::point::Point;

/// An object on a floor cell. The number identifies a key and its door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Entering the cell collects the key.
    Key(u8),
    /// Entering the cell requires the key.
    Door(u8),
}

/// A rectangle of walls and floor cells.
pub trait Terrain {
    /// The row count and the column count.
    fn dimensions(&self) -> (usize, usize);

    /// Returns the cost of entering `point`, or `None` if it is a wall or outside the grid.
    fn get_cost(&self, point: Point) -> Option<u32>;

    /// Returns the item at `point`, which must be inside the grid.
    fn get_item(&self, _point: Point) -> Option<Item> {
        None
    }

    /// Whether `point` is inside the grid.
    fn is_inside(&self, point: Point) -> bool {
        let (row_count, column_count) = self.dimensions();
        point.row < row_count && point.column < column_count
    }
}
