//! Reads mazes whose cells are numbers or aliases, from an input that has no input template.
//!
//! Any line of such an input could be a row, so nothing is detected: each maze is an array literal,
//! or lines up to a blank line. A first line of two numbers is a size if the rows match it.

use crate::algorithms::maze::bit_grid::BitGrid;
use crate::error::{Result, SourceLocation};
use crate::io::lines::{CURRENT_LINE, is_blank_line};
use crate::io::scanner::Scanner;
use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::auto::binary_grid::build_maze;
use crate::parse::auto::prose::is_comment;
use crate::parse::auto::segmenter::is_array_start;
use crate::parse::grid::builder::GridBuilder;
use crate::parse::grid::by_template::read_array;
use crate::parse::grid::rows::strip_row_comment;
use crate::parse::grid::token_rows::read_token_rows;
use crate::puzzles::case::Case;
use crate::puzzles::maze::case::MazeCase;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::instance::MoveUnit;

/// Calls `visit_case` for each maze of `input`. Stops at the first error.
pub fn for_each_token_maze(
    config: &MazeConfig,
    input: &mut Scanner<'_>,
    mut visit_case: impl FnMut(&dyn Case) -> Result<()>,
) -> Result<()> {
    let symbol_options = &config.symbol_options;
    let is_skipped = |text: &str| is_blank_line(text) || is_comment(text, symbol_options);
    loop {
        let first_line_offset = input.peek_past_lines(CURRENT_LINE, is_skipped)?;
        input.advance_to_line(first_line_offset);
        let Some((line, _)) = input.peek_line(CURRENT_LINE)? else { return Ok(()) };
        let (location, is_array) = (line.location(), is_array_start(line.text, symbol_options));
        let mut process_maze = || {
            let mut builder = GridBuilder::new(&config.symbol_table);
            if is_array {
                read_array(config, [0; 2], &mut builder, input)?;
                // An array in source code can end in a semicolon.
                input.skip_while(|symbol| matches!(symbol, ';' | ' ' | ')'))?;
            } else {
                let size = read_size_line(config, input)?;
                read_token_rows(config, size, &mut builder, input)?;
                if size == [0; 2] {
                    reject_split_grid(config, &builder.parsed.grid, input)?;
                }
            }
            visit_case(&MazeCase::new(config, build_maze(&mut builder, MoveUnit::Cell, config)?))
        };
        process_maze().map_err(|error| error.with_location(location))?;
    }
}

/// Fails if the blank line at the cursor may be inside `grid`: rows of the same width follow it,
/// and either side has only one row.
fn reject_split_grid(config: &MazeConfig, grid: &BitGrid, input: &mut Scanner<'_>) -> Result<()> {
    // Looking past the blank line would delay the answer to interactive input.
    if input.is_interactive {
        return Ok(());
    }
    let next_row_offset = input.peek_past_lines(CURRENT_LINE, is_blank_line)?;
    let is_row = |text: &str| {
        !is_comment(text, &config.symbol_options) && count_row_tokens(text) == grid.column_count
    };
    let next_row_count =
        input.peek_past_lines(next_row_offset, is_row)?.line_count - next_row_offset.line_count;
    if next_row_count.min(grid.row_count) == 1 {
        return Err(SourceLocation::from_line(input.line_number).to_error(
            "a blank line separates rows of equal width; remove it, or add --input '{spaced_grid}' \
             if it separates two mazes",
        ));
    }
    Ok(())
}

/// Returns the number of tokens in the line `text` before any comment.
fn count_row_tokens(text: &str) -> usize {
    split_tokens(text.split("//").next().unwrap_or(text)).count()
}

/// Consumes the line at the cursor and returns its two numbers, if they are the row count and the
/// column count of the lines below it. Otherwise returns zeros. Fails if it could also be a row.
fn read_size_line(config: &MazeConfig, input: &mut Scanner<'_>) -> Result<[usize; 2]> {
    let symbol_options = &config.symbol_options;
    let Some((line, first_row_offset)) = input.peek_line(CURRENT_LINE)? else { return Ok([0; 2]) };
    let tokens = split_tokens(strip_row_comment(line, symbol_options).text);
    let numbers: Vec<_> = tokens.map(|token| usize::try_from(parse_number(token)?).ok()).collect();
    let [Some(row_count @ 1..), Some(column_count @ 1..)] = numbers[..] else { return Ok([0; 2]) };
    let has_column_count = |text: &str| count_row_tokens(text) == column_count;
    let end = input.peek_past_lines(first_row_offset, has_column_count)?;
    let matching_row_count = end.line_count - first_row_offset.line_count;
    if column_count == 2 && matching_row_count == row_count {
        return Err(SourceLocation::from_line(input.line_number).to_error(
            "this line could be a size or a row; add --input '{rows} {cols} {spaced_grid}' for a \
             size, or --input '{spaced_grid}' for a row",
        ));
    }
    if column_count == 2 || matching_row_count < row_count {
        return Ok([0; 2]);
    }
    input.advance_to_line(first_row_offset);
    Ok([row_count, column_count])
}
