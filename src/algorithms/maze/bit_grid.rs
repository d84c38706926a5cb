//! A maze stored as one bit per cell.
//!
//! The rows are concatenated, each padded to whole bytes with at least one wall bit. Every index
//! outside the grid reads as wall, so a move is one addition and needs no edge test.

use crate::algorithms::maze::bit_vec::{BitVec, pack_bits};
use crate::algorithms::maze::border::list_border_points;
use crate::algorithms::maze::direction::Direction;
use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::terrain::Terrain;

/// The index of a cell's bit in [`BitGrid::floor`].
pub type CellIndex = usize;

/// The wrapping difference between the indexes of two cells.
pub type IndexDelta = usize;

/// The bytes of wall before the first row, so that a search can read 64 cells left of any cell.
pub const PADDING_BYTES: usize = 8;

/// Returns the size of a row of `column_count` cells, including its padding.
#[inline]
pub fn get_row_bytes(column_count: usize) -> usize {
    column_count / 8 + 1
}

/// The walls and floor cells of a maze.
#[derive(Clone)]
pub struct BitGrid {
    /// The height.
    pub row_count: usize,
    /// The width.
    pub column_count: usize,
    /// [`PADDING_BYTES`], then the rows: 1 for floor and 0 for wall.
    pub floor: BitVec,
}

impl BitGrid {
    /// Creates a grid in which every cell is a wall.
    pub fn new(row_count: usize, column_count: usize) -> Self {
        let bytes = vec![0; PADDING_BYTES + row_count * get_row_bytes(column_count)];
        Self { row_count, column_count, floor: BitVec { bytes } }
    }

    /// Sets `row` from its `symbols`. `get_cost` must return 0 for a wall and 1 for floor.
    pub fn set_row<T: Copy>(&mut self, row: usize, symbols: &[T], get_cost: impl Fn(T) -> u8) {
        let pack_symbols = |symbols: &[T]| {
            let mut flags = [0; 64];
            flags.iter_mut().zip(symbols).for_each(|(flag, &symbol)| *flag = get_cost(symbol));
            pack_bits(&flags)
        };
        let offset = self.to_index(Point { row, column: 0 }) / 8;
        let bytes = &mut self.floor.bytes[offset..offset + get_row_bytes(self.column_count)];
        let (blocks, tail) = bytes.split_at_mut(symbols.len() / 64 * 8);
        for (block, symbols) in blocks.chunks_exact_mut(8).zip(symbols.chunks_exact(64)) {
            block.copy_from_slice(&pack_symbols(symbols));
        }
        tail.copy_from_slice(&pack_symbols(&symbols[8 * blocks.len()..])[..tail.len()]);
    }

    /// Returns the grid with walls and floor cells swapped.
    pub fn into_inverted(mut self) -> Self {
        for row in self.floor.bytes[PADDING_BYTES..].chunks_mut(get_row_bytes(self.column_count)) {
            for cells in &mut *row {
                *cells = !*cells;
            }
            row[self.column_count / 8] &= (1 << (self.column_count % 8)) - 1;
        }
        self
    }

    /// Returns the index of `point`.
    #[inline]
    pub fn to_index(&self, point: Point) -> CellIndex {
        8 * (PADDING_BYTES + point.row * get_row_bytes(self.column_count)) + point.column
    }

    /// Returns the coordinates of `cell`.
    #[inline]
    pub fn to_point(&self, cell: CellIndex) -> Point {
        let (offset, stride) = (cell - 8 * PADDING_BYTES, 8 * get_row_bytes(self.column_count));
        Point { row: offset / stride, column: offset % stride }
    }

    /// Returns the index delta of one move in `direction`.
    #[inline]
    pub fn get_index_delta(&self, direction: Direction) -> IndexDelta {
        let (down, right) = direction.offset();
        let stride = 8 * get_row_bytes(self.column_count);
        stride.wrapping_mul(0_usize.wrapping_add_signed(down)).wrapping_add_signed(right)
    }

    /// Returns the floor cells on the border, in row-major order.
    pub fn list_border_floor(&self) -> impl Iterator<Item = CellIndex> + '_ {
        let border = list_border_points(self.row_count, self.column_count)
            .map(move |point| self.to_index(point));
        border.filter(move |&cell| self.floor.get(cell))
    }
}

impl Terrain for BitGrid {
    fn dimensions(&self) -> (usize, usize) {
        (self.row_count, self.column_count)
    }

    #[inline]
    fn get_cost(&self, point: Point) -> Option<u32> {
        (self.is_inside(point) && self.floor.get(self.to_index(point))).then_some(1)
    }
}
