//! The fields of an input template for mazes.

use crate::algorithms::maze::point::MAX_CELL_COUNT;
use crate::error::{Error, Result};
use crate::io::tokens::saturate_to_usize;
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

const MAX_VALUE: u64 = MAX_CELL_COUNT as u64;
/// The input field for the number of rows.
pub const ROWS: Field = Field::new_number(0, "rows", "the number of rows", MAX_VALUE);
/// The input field for the number of columns.
pub const COLUMNS: Field = Field::new_number(1, "cols", "the number of columns", MAX_VALUE);
/// The input field for the side length of a square grid.
pub const SIDE: Field = Field::new_number(2, "side", "the number of rows", MAX_VALUE);
/// The input fields for the start's row and column.
pub const START_COORDINATES: [Field; 2] = [
    Field::new_number(3, "from_row", "a cell's row", MAX_VALUE),
    Field::new_number(4, "from_col", "a cell's column", MAX_VALUE),
];
/// The input fields for the exit's row and column.
pub const EXIT_COORDINATES: [Field; 2] = [
    Field::new_number(5, "to_row", "a cell's row", MAX_VALUE),
    Field::new_number(6, "to_col", "a cell's column", MAX_VALUE),
];
/// The input field for the number of walls in [`WALL_CELLS`].
pub const WALL_COUNT: Field = Field::new_number(7, "walls", "the number of walls", MAX_VALUE);
/// The maximum number of wall breaks in one case.
pub const BREAKS: Field = Field::new_number(8, "breaks", "the number of wall breaks", MAX_VALUE);
/// A JSON array of rows.
pub const ARRAY_GRID: Field = Field::new_body("array_grid", "a side", MAX_VALUE);
/// The input field for a grid with no separators between cells.
pub const GRID: Field = Field::new_body("grid", "a side", MAX_VALUE);
/// The input field for a grid with whitespace between cells.
pub const SPACED_GRID: Field = Field::new_body("spaced_grid", "a side", MAX_VALUE);
/// The input field for the list of wall coordinates.
pub const WALL_CELLS: Field = Field::new_body("wall_cells", "", 0);

/// Every field that an input template for mazes can contain, in groups.
pub const INPUT_FIELDS: [&[Field]; 3] = [
    &[ROWS, COLUMNS, SIDE, WALL_COUNT, BREAKS, GRID, SPACED_GRID, ARRAY_GRID, WALL_CELLS],
    &START_COORDINATES,
    &EXIT_COORDINATES,
];

/// How a template writes the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridSyntax {
    /// Each row is a token.
    Packed,
    /// Each cell is a token.
    Spaced,
    /// A space may be a cell, so each row is a line. The `usize` is the number of characters per
    /// cell.
    Lines(usize),
    /// An array of rows, each of which is an array of cells.
    Array,
    /// The cells are a list of wall coordinates, or are all floor if the template has no list.
    WallCells,
}

/// Whether the number fields of `template` give both dimensions.
pub fn is_sized(template: &InputTemplate) -> bool {
    template.has_field(SIDE) || template.has_field(ROWS) && template.has_field(COLUMNS)
}

/// Returns the side length that the bounds of the grid field fix, or `None` if the field is absent,
/// is unbounded or allows several lengths.
pub fn get_fixed_side(template: &InputTemplate) -> Option<usize> {
    let bounds = template.get_bounds(GRID).or(template.get_bounds(SPACED_GRID))?;
    (bounds.min == bounds.max).then(|| saturate_to_usize(bounds.min))
}

/// Whether a field or the bounds of `template` give the number of rows.
pub fn has_row_count(template: &InputTemplate) -> bool {
    template.has_field(ROWS) || template.has_field(SIDE) || get_fixed_side(template).is_some()
}

/// Fails unless the fields of `template` are consistent, and include a grid if `requires_grid`.
pub fn check_fields(template: &InputTemplate, requires_grid: bool) -> Result<()> {
    template.check_fields_in_head(&[ROWS, COLUMNS, SIDE, WALL_COUNT])?;
    for [row, column] in [START_COORDINATES, EXIT_COORDINATES] {
        template.check_field_dependency(row, column)?;
        template.check_field_dependency(column, row)?;
    }
    let has_field = |field| template.has_field(field);
    let body_count = [GRID, SPACED_GRID, ARRAY_GRID, WALL_CELLS]
        .into_iter()
        .filter(|&body| has_field(body))
        .count();
    let message = if has_field(SIDE) && (has_field(ROWS) || has_field(COLUMNS)) {
        "{side} conflicts with {rows} and {cols}; remove one or the others"
    } else if body_count > 1 || body_count == 0 && !is_sized(template) {
        "expected a size, or exactly one of {grid}, {spaced_grid}, {array_grid} and {wall_cells}"
    } else if has_field(WALL_CELLS) && !(is_sized(template) && has_field(WALL_COUNT)) {
        "{wall_cells} requires a size and {walls} before it; add them"
    } else if requires_grid && ![GRID, SPACED_GRID, ARRAY_GRID].into_iter().any(has_field) {
        "the symbol options require a grid; add one, or give the endpoints as ROW,COL or as fields"
    } else if has_field(WALL_COUNT) && !has_field(WALL_CELLS) {
        "{walls} requires {wall_cells}; replace it with {skip}"
    } else {
        return Ok(());
    };
    Err(Error::new_usage(message))
}

/// Fails unless `template` can read a grid whose cells are longer than one symbol: aliases, or
/// numbers if `has_number_costs`. `has_sentinel` is whether a line that resembles a row may follow.
pub fn check_token_grid(
    template: &InputTemplate,
    has_number_costs: bool,
    has_sentinel: bool,
) -> Result<()> {
    let message = if template.has_field(GRID) && has_number_costs {
        "--cost numbers requires separated cells; replace {grid} with {spaced_grid}"
    } else if template.has_field(SPACED_GRID)
        && (template.has_tail() || has_sentinel)
        && !has_row_count(template)
    {
        "the end of a grid of numbers or aliases is ambiguous; add {rows} before it"
    } else {
        return Ok(());
    };
    Err(Error::new_usage(message))
}
