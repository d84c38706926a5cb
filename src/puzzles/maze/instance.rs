//! The cells and the endpoints of one maze.

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex, PADDING_BYTES, get_row_bytes};
use crate::algorithms::maze::bit_vec::{BitVec, unpack_bits};
use crate::algorithms::maze::endpoints::Endpoints;
use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::point::{MAX_CELL_COUNT, Offset, Point, to_row_major_index};
use crate::algorithms::maze::rules::{MazeRules, RuleOptions};
use crate::algorithms::maze::terrain::{Item, Terrain};
use crate::allocation::{allocate_zeroed, check_allocation, try_push};
use crate::error::{Error, Result};
use crate::puzzles::maze::directions::get_reach;
use crate::puzzles::maze::symbols::CellKind;

/// Fails unless `row_count * column_count` is from 1 to [`MAX_CELL_COUNT`].
#[inline]
pub fn check_size(row_count: usize, column_count: usize) -> Result<()> {
    let message = match row_count.saturating_mul(column_count) {
        1..=MAX_CELL_COUNT => return Ok(()),
        0 => "the maze has no cells; expected at least 1 row and 1 column",
        _ => "the maze exceeds the limit of 1000000000 cells; use a smaller one",
    };
    Err(Error::new_input(message))
}

/// Creates a grid of `row_count` by `column_count` cells that has no walls.
pub fn create_open_grid(row_count: usize, column_count: usize) -> Result<BitGrid> {
    check_size(row_count, column_count)?;
    let bytes = allocate_zeroed(PADDING_BYTES + row_count * get_row_bytes(column_count))?;
    Ok(BitGrid { row_count, column_count, floor: BitVec { bytes } }.into_inverted())
}

/// What one move advances by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveUnit {
    /// One cell, where each symbol is a cell.
    Cell,
    /// One room of a thin-wall drawing, where a cell for the wall lies between two rooms.
    Room,
}

impl MoveUnit {
    /// Returns the number of grid cells that one move advances by.
    #[inline]
    pub fn cells_per_move(self) -> usize {
        match self {
            Self::Cell => 1,
            Self::Room => 2,
        }
    }
}

/// The cell attributes other than wall, floor and endpoint: costs and markers.
#[derive(Clone, Default)]
pub struct CellFeatures {
    /// The cost of entering each cell, row by row. Empty if every floor cell costs 1.
    pub costs: Vec<u8>,
    /// Each cell whose kind is a marker other than an endpoint, in ascending order.
    pub markers: Vec<(CellIndex, CellKind)>,
    /// The cost of each cell under `--cost numbers`, row by row. Otherwise it is empty.
    pub number_costs: Vec<u32>,
    /// Whether `costs` can be 0 for a floor cell, and not only for a wall.
    pub has_free_cells: bool,
    /// The value of `{breaks}`, if the input has that field.
    pub max_break_count: Option<u32>,
    /// The text of the cells, if the output needs it.
    pub text: Option<Box<CellText>>,
}

/// The cells as the input writes them.
#[derive(Clone, Default)]
pub struct CellText {
    /// The symbol of each cell, row by row.
    pub symbols: Vec<char>,
    /// The token of each cell, if a cell can be longer than one symbol.
    pub tokens: Vec<String>,
    /// Whether the input has no separator between cells.
    pub is_packed: bool,
}

/// A grid as it is parsed, with the endpoints that its symbols mark.
pub struct ParsedGrid {
    /// The dimensions and the floor bitmap.
    pub grid: BitGrid,
    /// The cell with the start marker, or `None` if the grid has no start marker.
    pub start: Option<CellIndex>,
    /// The cells with an exit marker, in ascending order.
    pub exits: Vec<CellIndex>,
    /// The cell costs and the markers other than endpoints.
    pub features: CellFeatures,
}

impl ParsedGrid {
    /// Wraps a `grid` that has no markers.
    #[inline]
    pub fn new(grid: BitGrid) -> Self {
        Self { grid, start: None, exits: Vec::new(), features: CellFeatures::default() }
    }

    /// Records that `cell` has the marker `kind`. A start marker replaces any earlier start.
    #[inline]
    pub fn add_marker(&mut self, cell: CellIndex, kind: CellKind) -> Result<()> {
        match kind {
            CellKind::Start => self.start = Some(cell),
            CellKind::Exit => try_push(&mut self.exits, cell)?,
            _ => try_push(&mut self.features.markers, (cell, kind))?,
        }
        Ok(())
    }
}

/// A maze whose endpoints have been resolved.
#[derive(Clone)]
pub struct MazeInstance {
    /// The dimensions and the floor bitmap.
    pub grid: BitGrid,
    /// The start and the exits, as cell indexes of `grid`.
    pub endpoints: Endpoints<CellIndex>,
    /// The cell costs and the markers other than endpoints.
    pub features: CellFeatures,
    /// Whether a move advances by one cell or by one room.
    pub move_unit: MoveUnit,
}

impl MazeInstance {
    /// Returns the movement rules of this maze under `moves` and `options`.
    #[inline]
    pub fn get_rules<'a>(
        &'a self,
        moves: &'a [Offset],
        options: RuleOptions<'a>,
    ) -> MazeRules<'a, Self> {
        let max_break_count = self.features.max_break_count.unwrap_or(options.max_break_count);
        let options = RuleOptions { max_break_count, ..options };
        MazeRules { terrain: self, moves, options }
    }

    /// Returns the kind of the marker at `point`, other than a start or an exit.
    #[inline]
    pub fn get_marker(&self, point: Point) -> Option<CellKind> {
        let markers = Some(&self.features.markers).filter(|markers| !markers.is_empty())?;
        let cell = self.grid.to_index(point);
        let index = markers.binary_search_by_key(&cell, |&(marked_cell, _)| marked_cell).ok()?;
        Some(markers[index].1)
    }

    /// Returns the row and the column of the start.
    pub fn start_point(&self) -> Point {
        self.grid.to_point(self.endpoints.start)
    }

    /// Returns the exits as points.
    pub fn list_exit_points(&self) -> Result<Vec<Point>> {
        check_allocation(size_of::<Point>() * self.endpoints.exits.len())?;
        Ok(self.endpoints.exits.iter().map(|&cell| self.grid.to_point(cell)).collect())
    }

    /// Returns the cells that have the marker `kind`.
    pub fn find_markers(&self, kind: CellKind) -> impl Iterator<Item = CellIndex> {
        let markers = self.features.markers.iter();
        markers.filter(move |&&(_, marker)| marker == kind).map(|&(cell, _)| cell)
    }

    /// Returns [`find_markers`](Self::find_markers) as points.
    pub fn list_marker_points(&self, kind: CellKind) -> Result<Vec<Point>> {
        check_allocation(size_of::<Point>() * self.features.markers.len())?;
        Ok(self.find_markers(kind).map(|cell| self.grid.to_point(cell)).collect())
    }

    /// Converts the maze to a grid of one byte per cell, padded for `moves`. Fails unless there is
    /// memory for the grid plus `search_bytes_per_cell` bytes per cell.
    pub fn to_byte_grid(&self, moves: &[Offset], search_bytes_per_cell: usize) -> Result<Grid> {
        let BitGrid { row_count, column_count, floor: ref floor_bitmap } = self.grid;
        let padding = moves.iter().copied().map(get_reach).fold(0, usize::max);
        let padded_cell_count = (row_count + 2 * padding + 1) * (column_count + padding);
        check_allocation(padded_cell_count * (1 + search_bytes_per_cell))?;
        let mut byte_grid = Grid::new(row_count, column_count, moves);
        let bit_rows = floor_bitmap.bytes[PADDING_BYTES..].chunks(get_row_bytes(column_count));
        for (row, bit_row) in bit_rows.enumerate() {
            let first_index = byte_grid.to_index(Point { row, column: 0 });
            let byte_row = &mut byte_grid.costs[first_index..first_index + column_count];
            if let Some(costs) =
                self.features.costs.get(row * column_count..(row + 1) * column_count)
            {
                byte_row.copy_from_slice(costs);
                // A byte of 0 is a wall, so a free floor cell gets the cost 1.
                if self.features.has_free_cells {
                    for (column, cost) in byte_row.iter_mut().enumerate() {
                        let is_floor = floor_bitmap.get(self.grid.to_index(Point { row, column }));
                        *cost = u8::from(is_floor).max(*cost);
                    }
                }
                continue;
            }
            let (chunks, remainder) = byte_row.as_chunks_mut::<8>();
            for (chunk, &bits) in chunks.iter_mut().zip(bit_row) {
                *chunk = unpack_bits(bits).to_le_bytes();
            }
            let last_chunk = unpack_bits(bit_row[column_count / 8]).to_le_bytes();
            remainder.copy_from_slice(&last_chunk[..column_count % 8]);
        }
        Ok(byte_grid)
    }
}

impl Terrain for MazeInstance {
    fn dimensions(&self) -> (usize, usize) {
        self.grid.dimensions()
    }

    #[inline]
    fn get_cost(&self, point: Point) -> Option<u32> {
        let default_cost = self.grid.get_cost(point)?;
        let CellFeatures { costs, number_costs, .. } = &self.features;
        let index = to_row_major_index(point, self.grid.column_count);
        let listed_cost = costs.get(index).map(|&cost| cost.into());
        Some(listed_cost.or(number_costs.get(index).copied()).unwrap_or(default_cost))
    }

    #[inline]
    fn get_item(&self, point: Point) -> Option<Item> {
        if let CellKind::Item(item) = self.get_marker(point)? { Some(item) } else { None }
    }
}
