//! A maze stored as one byte per cell.
//!
//! The rows are concatenated, with a padding of walls around and between them, so a move adds a
//! constant to the index of a cell and needs no bounds test.

use crate::algorithms::maze::point::{Offset, Point};

/// The entry of [`Grid::costs`] for a cell that cannot be entered.
pub const WALL: u8 = 0;

/// The cells of a maze and the moves between them.
#[derive(Clone)]
pub struct Grid {
    /// The cost of entering each cell, by its index.
    pub costs: Vec<u8>,
    /// The change in the cell index for each move, with wrapping.
    pub index_deltas: Vec<usize>,
    /// The mask of the illegal moves from each cell, or an empty list.
    pub illegal_moves: Vec<u32>,
    /// The height, without the padding.
    pub row_count: usize,
    /// The width, without the padding.
    pub column_count: usize,
    /// The thickness of the padding, which is the largest offset of a move.
    padding: usize,
}

impl Grid {
    /// Creates a grid in which every cell is a wall.
    pub fn new(row_count: usize, column_count: usize, moves: &[Offset]) -> Self {
        let lengths = moves.iter().map(|&(down, right)| down.abs().max(right.abs()));
        let padding = lengths.max().unwrap_or(0) as usize;
        let stride = column_count + padding;
        let to_delta = |&(down, right): &Offset| (down * stride as isize + right) as usize;
        let index_deltas = moves.iter().map(to_delta).collect();
        let costs = vec![WALL; (row_count + 2 * padding + 1) * stride];
        Self { costs, index_deltas, illegal_moves: Vec::new(), row_count, column_count, padding }
    }

    /// Sets the cells of `row` from their `symbols`.
    pub fn set_row<T: Copy>(&mut self, row: usize, symbols: &[T], get_cost: impl Fn(T) -> u8) {
        let first_index = self.to_index(Point { row, column: 0 });
        for (cost, &symbol) in self.costs[first_index..].iter_mut().zip(symbols) {
            *cost = get_cost(symbol);
        }
    }

    /// Yields the index that each move from `cell` enters, or 0 (a wall) if the move is illegal.
    pub fn list_neighbors(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        let mask = self.illegal_moves.get(cell).unwrap_or(&0);
        let moves = self.index_deltas.iter().enumerate();
        moves.map(move |(k, &delta)| if mask >> k & 1 == 0 { cell.wrapping_add(delta) } else { 0 })
    }

    /// Returns the index of `point` in `costs`.
    pub fn to_index(&self, point: Point) -> usize {
        let stride = self.column_count + self.padding;
        (point.row + self.padding) * stride + self.padding + point.column
    }
}
