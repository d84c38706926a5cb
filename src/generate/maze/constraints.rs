//! The conditions under which a maze is valid, and suitable as a test.

use crate::algorithms::maze::border::list_border_points;
use crate::error::{Error, Result};
use crate::format::promise::{
    ONE_EXIT, ONE_ROUTE, ONE_SHORTEST_ROUTE, OPEN_EXIT, OPEN_START, WALLED,
};
use crate::generate::case::GeneratedCase;
use crate::generate::config::GeneratorConfig;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::generate::maze::representation::{fit_endpoints, may_block_exit};
use crate::generate::maze::route_promises::{has_one_route, has_one_shortest_route};
use crate::generate::maze::text::{reparse_case, write_grid};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{
    ARRAY_GRID, EXIT_COORDINATES, GRID, SIDE, SPACED_GRID, START_COORDINATES, has_row_count,
};
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::symbols::CellKind;
use crate::template::fields::{Bounds, Field};

/// The fields whose bounds apply to both the row count and the column count.
pub const SHARED_SIDE_FIELDS: [Field; 4] = [SIDE, GRID, SPACED_GRID, ARRAY_GRID];
/// The number of independent cycles in an empty 5 x 5 grid. With more, a correct program that
/// enumerates routes would be too slow.
const MAX_CYCLE_COUNT: usize = 16;

/// Returns an error if `case` violates the bounds on its side lengths or costs, or a maze promise.
pub fn check_case(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    case: &GeneratedCase,
) -> Result<()> {
    let Some(grid) = &case.grid else { return Ok(()) };
    check_number_costs(maze_config, config, grid)?;
    for field in SHARED_SIDE_FIELDS {
        config.check_bounds(field, grid.row_count as u64)?;
        config.check_bounds(field, grid.column_count as u64)?;
    }
    let endpoints = &maze_config.endpoints;
    config.check_promise(WALLED, || {
        list_border_points(grid.row_count, grid.column_count).all(|point| grid.is_wall(point))
    })?;
    config.check_promise(ONE_EXIT, || !grid.cells.contains(&CellKind::Exit))?;
    config.check_promise(OPEN_EXIT, || {
        !matches!(endpoints.exit, EndpointSpec::Coordinates(..)) || !grid.is_wall(grid.exit)
    })?;
    config.check_promise(OPEN_START, || {
        endpoints.start == EndpointSpec::Unused || !grid.is_wall(grid.start)
    })?;
    let is_satisfied = |predicate: fn(&MazeConfig, &MazeInstance) -> Result<bool>| {
        reparse_case(maze_config, config, case)
            .and_then(|maze| predicate(maze_config, &maze))
            .unwrap_or(false)
    };
    config.check_promise(ONE_ROUTE, || is_satisfied(has_one_route))?;
    config.check_promise(ONE_SHORTEST_ROUTE, || is_satisfied(has_one_shortest_route))
}

/// Returns an error if a cell of `grid` is outside the bounds of `--cost numbers`.
fn check_number_costs(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    grid: &EditableGrid,
) -> Result<()> {
    let symbols = &maze_config.symbol_options;
    let Some(bounds @ Bounds { min, max }) = symbols.number_cost_bounds else { return Ok(()) };
    // A marker and a named floor symbol cost 1 regardless of the bounds.
    let table = maze_config.build_explicit_table(&config.template);
    let [has_start_marker, has_exit_marker] =
        [CellKind::Start, CellKind::Exit].map(|kind| table.get_symbol(kind).is_some());
    let is_symbol = |point| {
        point == grid.start && has_start_marker
            || point == grid.exit && has_exit_marker
            || grid.get(point).cost() == 1 && symbols.floors().is_some()
    };
    let number_points =
        grid.iter_points().filter(|&point| grid.get(point).is_floor() && !is_symbol(point));
    let mut costs = number_points.map(|point| grid.get(point).cost());
    costs.find(|&cost| !bounds.contains(cost.into())).map_or(Ok(()), |cost| {
        Err(Error::new_input(format!("--cost: expected a cell in {min}..{max}, found {cost}")))
    })
}

/// Whether the format can represent `grid`, and its answer is unambiguous and tractable.
pub fn is_suitable_grid(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    grid: &EditableGrid,
) -> bool {
    let EditableGrid { row_count, column_count, start, exit, .. } = *grid;
    let endpoints = &maze_config.endpoints;
    // Few problem statements define the answer for an exit at the start, so the endpoints may
    // coincide only if the format fixes both, or if the exit is the whole border.
    let is_fixed = |spec: EndpointSpec, field| {
        matches!(spec, EndpointSpec::Coordinates(..)) && !config.template.has_field(field)
    };
    let may_coincide = endpoints.exit.is_border()
        || (is_fixed(endpoints.start, START_COORDINATES[0])
            && is_fixed(endpoints.exit, EXIT_COORDINATES[0]));
    let is_exit_cell_valid =
        grid.get(exit).is_floor() || (grid.is_wall(exit) && may_block_exit(maze_config, config));
    let is_start_valid = endpoints.start == EndpointSpec::Unused || grid.get(start).is_floor();
    let is_exit_valid = endpoints.exit == EndpointSpec::Unused
        || ((start != exit || may_coincide) && is_exit_cell_valid);
    let has_valid_dimensions = row_count == column_count || !config.template.has_field(SIDE);
    let enumerates_routes = maze_config.enumerates_routes || config.has_promise(ONE_ROUTE);
    has_valid_dimensions
        && !has_invisible_row(maze_config, config, grid)
        && is_start_valid
        && is_exit_valid
        && fit_endpoints(maze_config, config, grid) == Some((start, exit))
        && (!enumerates_routes || grid.count_cycles(&maze_config.moves) <= MAX_CYCLE_COUNT)
}

/// Whether `grid` has a row of only spaces, which would end a grid whose row count is not given.
fn has_invisible_row(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    grid: &EditableGrid,
) -> bool {
    if has_row_count(&config.template) || !maze_config.symbol_options.has_symbol(' ') {
        return false;
    }
    let mut text = String::new();
    write_grid(maze_config, config, grid, &mut text);
    text.split('\n').any(|row| row.trim().is_empty())
}
