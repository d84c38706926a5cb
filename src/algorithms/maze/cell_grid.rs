//! A maze whose cells can have any cost, a key or a door.

use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::terrain::{Item, Terrain};

/// One cell of a [`CellGrid`].
#[derive(Clone, Copy)]
pub enum Cell {
    /// A wall.
    Wall,
    /// Floor, with the cost of entering it.
    Floor(u32),
    /// Floor that has an item, and costs 1.
    Item(Item),
}

/// The cells of a maze, indexed by row and then by column.
pub struct CellGrid(pub Vec<Vec<Cell>>);

impl Terrain for CellGrid {
    fn dimensions(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    fn get_cost(&self, point: Point) -> Option<u32> {
        match *self.0.get(point.row)?.get(point.column)? {
            Cell::Wall => None,
            Cell::Floor(cost) => Some(cost),
            Cell::Item(_) => Some(1),
        }
    }

    fn get_item(&self, point: Point) -> Option<Item> {
        if let Cell::Item(item) = self.0[point.row][point.column] { Some(item) } else { None }
    }
}
