//! Reads a grid of numbers or aliases line by line, where its size is not fully known.

use crate::error::Result;
use crate::io::lines::{CURRENT_LINE, is_blank_line, trim_blanks};
use crate::io::scanner::{Scanner, is_blank};
use crate::parse::grid::builder::GridBuilder;
use crate::parse::grid::measure::create_truncated_grid_error;
use crate::parse::grid::rows::{RowParser, Spacing, split_cells, strip_row_comment};
use crate::puzzles::maze::config::MazeConfig;

/// Reads one row per line into `builder`. A `row_count` of 0 means up to a blank line or the end
/// of the input, and a `column_count` of 0 means as many cells as the first row has.
pub fn read_token_rows(
    config: &MazeConfig,
    [row_count, column_count]: [usize; 2],
    builder: &mut GridBuilder<'_>,
    input: &mut Scanner<'_>,
) -> Result<()> {
    let mut row_parser = RowParser::new(Spacing::Separated, column_count);
    input.skip_while(is_blank)?;
    while row_count == 0 || builder.parsed.grid.row_count < row_count {
        let next_line =
            input.peek_line(CURRENT_LINE)?.filter(|(line, _)| !is_blank_line(line.text));
        let Some((line, next_offset)) = next_line else { break };
        let row = strip_row_comment(line, &config.symbol_options);
        if row_parser.column_count == 0 {
            row_parser.column_count = split_cells(trim_blanks(row.text)).count();
        }
        row_parser.parse_row(row, builder)?;
        input.advance_to_line(next_offset);
    }
    if builder.parsed.grid.row_count < row_count.max(1) {
        return Err(create_truncated_grid_error(input));
    }
    Ok(())
}
