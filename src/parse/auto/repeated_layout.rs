//! The fast path for a long sequence of small mazes: parses each maze with the layout of the
//! previous one, and skips segmentation and layout detection.

use crate::io::lines::strip_line_ending;
use crate::io::scanner::Scanner;
use crate::io::tokens::{parse_number_line, saturate_to_usize};
use crate::parse::auto::binary_grid::build_maze;
use crate::parse::grid::block::Block;
use crate::parse::grid::builder::GridBuilder;
use crate::parse::grid::rows::{RowParser, Spacing};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};

/// A parser for mazes that have a size line, and the spacing and symbols of a previous maze.
pub struct RepeatedLayout<'a> {
    row_parser: RowParser,
    grid: GridBuilder<'a>,
}

impl<'a> RepeatedLayout<'a> {
    /// Creates a parser for `spacing` and the ASCII symbols of `block`. Returns `None` if the grid
    /// builder rejects that set of symbols.
    pub fn new(block: &Block, spacing: Spacing, config: &'a MazeConfig) -> Option<Self> {
        let mut grid = GridBuilder::new(&config.symbol_table);
        let symbols = (b'!'..=b'~').filter(|&byte| {
            block.contains_bytes([byte]) && config.symbol_table.find_group(byte.into()).is_some()
        });
        grid.restrict_symbols(symbols).ok()?;
        Some(Self { row_parser: RowParser::new(spacing, 0), grid })
    }

    /// Reads the next maze, if it has this layout and is followed by an empty line or a size line.
    ///
    /// Otherwise returns `None` without moving the cursor. The caller must then drop `self`,
    /// because its grid may contain rows of the rejected maze.
    #[inline(never)]
    pub fn try_read_maze(
        &mut self,
        config: &MazeConfig,
        input: &mut Scanner<'_>,
    ) -> Option<MazeInstance> {
        let buffer = input.buffered_bytes();
        let (empty_line_count, maze_bytes) =
            strip_line_ending(buffer).map_or((0, buffer), |remainder| (1, remainder));
        let (size, size_line_length) = parse_number_line(maze_bytes)?;
        let [row_count, column_count] = size.map(saturate_to_usize);
        self.row_parser.column_count = column_count;
        let (batch, remainder) =
            self.row_parser.parse_regular_rows(&maze_bytes[size_line_length..], row_count)?;
        self.grid.push_rows(batch).ok()?;
        if strip_line_ending(remainder).is_none() && parse_number_line::<2>(remainder).is_none() {
            return None;
        }
        let maze = build_maze(&mut self.grid, MoveUnit::Cell, config).ok()?;
        input.advance_lines(empty_line_count + 1 + row_count, buffer.len() - remainder.len());
        Some(maze)
    }
}
