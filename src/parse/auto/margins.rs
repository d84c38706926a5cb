//! Distinguishes floor from margin in a maze whose floor symbol is the space.
//!
//! Editors indent, pad and trim lines, so the spaces around such a maze may or may not be cells.
//! A size line determines which are. Without one, spaces outside a border of walls are margin, and
//! all others are floor.

use crate::error::{Error, Result};
use crate::io::lines::{Line, is_blank_line};
use crate::io::scanner::is_blank;
use crate::parse::grid::array::Quoting;
use crate::parse::grid::block::Block;
use crate::parse::grid::rows::{Spacing, split_symbols};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::symbols::CellKind;

/// The maximum number of floor columns that a size line can add after the end of the longest line.
const MAX_TRIMMED_COLUMN_COUNT: usize = 64;

/// The positions of the cells in the lines of a block.
pub struct CellLayout {
    /// The positions of the cells within a line.
    pub spacing: Spacing,
    /// The number of cells in a row.
    pub column_count: usize,
    /// The number of the block's rows that belong to the maze. Any later ones are margin.
    pub buffered_row_count: usize,
    /// The number of blank lines above the block that are rows of floor.
    pub leading_blank_row_count: usize,
    /// The number of spaces to prepend to the first row, whose indent was trimmed.
    pub missing_indent: usize,
}

/// Returns the layout of `block`, whose floor is spaces. Fails if the layout is ambiguous.
pub fn detect_aligned_layout(block: &Block, config: &MazeConfig) -> Result<CellLayout> {
    let (symbol_table, declared_size) = (&config.symbol_table, block.declared_size());
    let are_all_spaces_cells =
        block.quoting == Quoting::Quoted || symbol_table.get_kind(' ') == Some(CellKind::Wall);
    let tab_indent = measure_tab_indent(block)?;
    let candidate_indent = if are_all_spaces_cells { 0 } else { block.detect_stripped_indent() };
    let has_separator_columns = !are_all_spaces_cells
        && !block.has_visible_floor(symbol_table)
        && is_every_second_column_blank(block, candidate_indent)
        && declared_size.is_none_or(|size| {
            size.column_count < block.compute_column_bounds(candidate_indent).len()
        });
    // The number of text columns per cell.
    let pitch = if has_separator_columns { 2 } else { 1 };
    let has_border =
        !are_all_spaces_cells && block.has_wall_border(symbol_table, candidate_indent, pitch);
    let missing_indent = match declared_size {
        Some(size) if size.column_count >= block.compute_column_bounds(0).end => 0,
        None if candidate_indent > 0 && !has_border => {
            return Err(Error::new_input(
                "the first row may be missing the indent of the other rows; indent it equally, or \
                 add a size line ROWS COLS above the maze",
            ));
        }
        _ => candidate_indent,
    };

    let bounds = block.compute_column_bounds(missing_indent);
    let inner_width = bounds.len().div_ceil(pitch);
    let has_no_blank_cell = |row: Line<'_>| row.text.split_whitespace().count() == inner_width;
    if has_separator_columns && declared_size.is_none() && block.rows().all(has_no_blank_cell) {
        return Err(Error::new_input(
            "the spaces may be cell separators or floor; add a size line ROWS COLS above the maze",
        ));
    }

    // The widths are in cells.
    let max_line_length = block
        .iter_row_extents(missing_indent)
        .map(|(_, extent)| extent.padded_end)
        .max()
        .unwrap_or(0);
    let left_width = bounds.start.saturating_sub(tab_indent) / pitch;
    let right_width = (max_line_length - bounds.end) / pitch;
    let full_width = left_width + inner_width + right_width;
    let plausible_widths = left_width + inner_width..=full_width + MAX_TRIMMED_COLUMN_COUNT;
    let (left_floor_width, column_count) = match declared_size {
        Some(size) if plausible_widths.contains(&size.column_count) => {
            (left_width, size.column_count)
        }
        None if !has_border => (left_width, full_width),
        _ => (0, inner_width),
    };

    let mut buffered_row_count = block.rows().len();
    let mut leading_blank_row_count = block.leading_blank_line_count;
    if let Some(size) = declared_size {
        let missing_row_count =
            if block.is_complete { size.row_count.saturating_sub(buffered_row_count) } else { 0 };
        if missing_row_count < leading_blank_row_count
            && block.rows().any(|row| is_blank_line(row.text))
        {
            return Err(size.location.to_error(
                "cannot determine which blank lines in this maze are rows of floor; remove the \
                 others",
            ));
        }
        leading_blank_row_count = leading_blank_row_count.min(missing_row_count);
    } else if has_border {
        let is_margin = |row: &Line<'_>| block.is_complete && is_blank_line(row.text);
        buffered_row_count -= block.rows().rev().take_while(is_margin).count();
        leading_blank_row_count = 0;
    }
    let indent = bounds.start - left_floor_width * pitch;
    Ok(CellLayout {
        spacing: Spacing::Aligned { indent, pitch },
        column_count: column_count.max(1),
        buffered_row_count,
        leading_blank_row_count,
        missing_indent,
    })
}

/// Returns the length of the rows' indent up to its last tab. Fails if that differs between rows.
fn measure_tab_indent(block: &Block) -> Result<usize> {
    let measure_row = |row: Line<'_>| {
        let indent = row.text.chars().take_while(|&symbol| is_blank(symbol));
        let tabs = indent.zip(1..).filter(|&(symbol, _)| symbol == '\t');
        tabs.last().map_or(0, |(_, column)| column)
    };
    let mut rows = block.non_blank_rows().skip(usize::from(block.detect_stripped_indent() > 0));
    let expected_indent = rows.next().map_or(0, measure_row);
    match rows.find(|&row| measure_row(row) != expected_indent) {
        Some(row) => Err(row
            .location()
            .to_error("the tab indent of this row differs from that of the first row; use spaces")),
        None => Ok(expected_indent),
    }
}

/// Returns whether every second text column of `block` is blank, after its first row is indented by
/// `missing_indent`.
fn is_every_second_column_blank(block: &Block, missing_indent: usize) -> bool {
    let bounds = block.compute_column_bounds(missing_indent);
    bounds.len() > 2
        && block.iter_row_extents(missing_indent).all(|(row, extent)| {
            let mut separators = split_symbols(row.text.trim_matches(is_blank)).skip(1).step_by(2);
            (extent.indent - bounds.start).is_multiple_of(2) && separators.all(is_blank_line)
        })
}
