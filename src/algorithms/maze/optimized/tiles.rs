//! A maze stored as tiles of 8 x 8 cells, so that one `u64` operation processes 64 cells.
//!
//! The tiles are in row-major order inside a border of wall tiles, so every floor tile has four
//! neighbors. Each axis is mirrored if necessary to put the start right of and below the exit.
//! A search assigns each cell that it visits a *level*, of which a tile stores only the parity.

use std::array;

use crate::algorithms::maze::bit_grid::BitGrid;
use crate::algorithms::maze::direction::Direction;
use crate::algorithms::maze::point::Point;

/// A set of cells in one tile: bit `8 * row + column`, counted from the top left.
pub type TileCells = u64;
/// A tile index and a set of cells in that tile.
pub type TileSubset = (usize, TileCells);
/// A level modulo 2.
pub type Parity = usize;

/// Column 0.
pub const LEFT_EDGE: TileCells = 0x0101_0101_0101_0101;
/// Column 7.
pub const RIGHT_EDGE: TileCells = LEFT_EDGE << 7;
/// Row 0.
pub const TOP_EDGE: TileCells = 0xff;
/// Row 7.
pub const BOTTOM_EDGE: TileCells = TOP_EDGE << 56;

/// The cells that can be on an even level, and those that can be on an odd level. Unvisited floor
/// is in both sets, a visited cell in one, and a wall in neither.
#[derive(Clone, Copy, Default)]
pub struct Tile([TileCells; 2]);

impl Tile {
    /// Returns the unvisited floor cells.
    #[inline]
    pub fn unvisited(self) -> TileCells {
        self.0[0] & self.0[1]
    }

    /// Returns the visited cells whose level has `parity`.
    #[inline]
    pub fn get_visited(&self, parity: Parity) -> TileCells {
        self.0[parity] & !self.0[parity ^ 1]
    }

    /// Marks `cells` as visited on a level that has `parity`.
    #[inline]
    pub fn mark_visited(&mut self, cells: TileCells, parity: Parity) {
        self.0[parity ^ 1] &= !cells;
    }
}

/// The padding and mirroring of the rows or of the columns.
#[derive(Clone, Copy)]
struct Axis {
    /// Includes the two border tiles.
    tile_count: usize,
    is_mirrored: bool,
}

impl Axis {
    fn new(cell_count: usize, is_mirrored: bool) -> Self {
        Self { tile_count: (cell_count + 7) / 8 + 2, is_mirrored }
    }

    /// Converts a row or column of the maze to a padded, mirrored coordinate.
    fn map_coordinate(self, coordinate: usize) -> usize {
        let padded = coordinate + 8;
        if self.is_mirrored { 8 * self.tile_count - 1 - padded } else { padded }
    }
}

/// The tiles of a whole maze.
pub struct TileGrid {
    /// In row-major order, including the border.
    pub tiles: Vec<Tile>,
    rows: Axis,
    columns: Axis,
}

impl TileGrid {
    /// Converts `grid`, with all floor unvisited. `start` and `exit` determine the mirroring.
    pub fn new(grid: &BitGrid, start: Point, exit: Point) -> Self {
        let rows = Axis::new(grid.row_count, start.row < exit.row);
        let columns = Axis::new(grid.column_count, start.column < exit.column);
        let mut tiles = vec![Tile::default(); rows.tile_count * columns.tile_count];
        let wall_row = vec![0; columns.tile_count - 2];
        for top_row in (0..grid.row_count).step_by(8) {
            let first_tile = rows.map_coordinate(top_row) / 8 * columns.tile_count + 1;
            let tile_row = &mut tiles[first_tile..][..wall_row.len()];
            let bit_rows: [&[u8]; 8] = array::from_fn(|row| {
                let row = top_row + rows.map_coordinate(row) % 8;
                let offset = grid.to_index(Point { row, column: 0 }) / 8;
                grid.floor.bytes.get(offset..offset + wall_row.len()).unwrap_or(&wall_row)
            });
            for (byte_index, tile) in tile_row.iter_mut().enumerate() {
                let append_row = |cells, row: &&[u8]| cells << 8 | TileCells::from(row[byte_index]);
                let cells: TileCells = bit_rows.iter().rev().fold(0, append_row);
                // Reverses the bits within each row.
                let mirrored = cells.reverse_bits().swap_bytes();
                let floor = if columns.is_mirrored { mirrored } else { cells };
                *tile = Tile([floor, floor]);
            }
            if columns.is_mirrored {
                tile_row.reverse();
            }
        }
        Self { tiles, rows, columns }
    }

    /// Returns the number of tiles per row.
    pub fn stride(&self) -> usize {
        self.columns.tile_count
    }

    /// Converts a point of the maze to padded, mirrored coordinates.
    pub fn map_point(&self, Point { row, column }: Point) -> Point {
        Point { row: self.rows.map_coordinate(row), column: self.columns.map_coordinate(column) }
    }

    /// Applies the mirroring to `direction`.
    pub fn map_direction(&self, direction: Direction) -> Direction {
        let axis = match direction {
            Direction::Left | Direction::Right => self.columns,
            Direction::Up | Direction::Down => self.rows,
        };
        if axis.is_mirrored { direction.opposite() } else { direction }
    }

    /// Returns the tile index and the bit of a result of [`Self::map_point`].
    #[inline]
    pub fn locate_cell(&self, Point { row, column }: Point) -> TileSubset {
        (row / 8 * self.stride() + column / 8, 1 << (row % 8 * 8 + column % 8))
    }
}

/// Returns the cells of the same tile that are one move left of or above `cells`.
#[inline]
pub fn shift_left_or_up(cells: TileCells) -> TileCells {
    (cells & !LEFT_EDGE) >> 1 | cells >> 8
}

/// Returns the neighbors of `cells` in the tile to the left.
#[inline]
pub fn cross_left_edge(cells: TileCells) -> TileCells {
    (cells & LEFT_EDGE) << 7
}

/// Returns the neighbors of `cells` in the tile to the right.
#[inline]
pub fn cross_right_edge(cells: TileCells) -> TileCells {
    (cells & RIGHT_EDGE) >> 7
}

/// Returns the neighbors of `cells` in the tile above.
#[inline]
pub fn cross_top_edge(cells: TileCells) -> TileCells {
    cells << 56
}

/// Returns the neighbors of `cells` in the tile below.
#[inline]
pub fn cross_bottom_edge(cells: TileCells) -> TileCells {
    cells >> 56
}

/// Returns all neighbors of `cells` of the tile at `index`, grouped by tile.
#[inline]
pub fn list_neighbors(index: usize, cells: TileCells, stride: usize) -> [TileSubset; 5] {
    [
        (index, shift_left_or_up(cells) | (cells & !RIGHT_EDGE) << 1 | cells << 8),
        (index + 1, cross_right_edge(cells)),
        (index + stride, cross_bottom_edge(cells)),
        (index - 1, cross_left_edge(cells)),
        (index - stride, cross_top_edge(cells)),
    ]
}
