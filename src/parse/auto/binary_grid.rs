//! Builds a maze from a parsed grid, and validates the default meaning of a grid of 0 and 1.
//!
//! By default 1 is a wall, but about one source in three uses 1 for the floor. If no option defines
//! the symbols, a binary grid that contradicts the default is rejected instead of solved.

use crate::algorithms::maze::bit_grid::BitGrid;
use crate::algorithms::maze::direction::Direction;
use crate::algorithms::maze::endpoints::Endpoints;
use crate::algorithms::maze::point::Point;
use crate::error::{Error, Result};
use crate::parse::grid::builder::GridBuilder;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::endpoints::get_inner_cell;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};
use crate::puzzles::maze::search_plan::has_route;
use crate::puzzles::maze::symbols::CellKind;

/// Takes the grid out of `builder` and resolves its endpoints. Fails if it is a binary grid in
/// which 1 is probably the floor.
#[inline]
pub fn build_maze(
    builder: &mut GridBuilder<'_>,
    move_unit: MoveUnit,
    config: &MazeConfig,
) -> Result<MazeInstance> {
    let is_default_binary_grid = config.symbol_options.walls().is_none()
        && config.symbol_options.floors().is_none()
        && builder.has_symbol(|byte, meaning| byte == b'1' && meaning.kind == CellKind::Wall)
        && !builder.has_symbol(|byte, meaning| byte != b'0' && meaning.is_primary_floor());
    let parsed_grid = builder.take_grid(&config.endpoints)?;
    if !is_default_binary_grid {
        return config.endpoints.resolve_endpoints(parsed_grid, move_unit);
    }
    let (has_start, has_exit) = (parsed_grid.start.is_some(), !parsed_grid.exits.is_empty());
    let infers_endpoints_from_walls = !has_start
        && !has_exit
        && [config.endpoints.start, config.endpoints.exit] == [EndpointSpec::Inferred; 2];
    let has_blocked_corners = infers_endpoints_from_walls && has_corner_walls(&parsed_grid.grid);
    let maze = config.endpoints.resolve_endpoints(parsed_grid, move_unit).map_err(|error| {
        error.with_hint(if has_blocked_corners {
            "also add --wall 1, or if 1 is floor, add only --wall 0"
        } else {
            "if 1 is floor, add --wall 0"
        })
    })?;
    let cause = if has_blocked_corners && !has_valid_border_openings(&maze) {
        "both corners are 1, and the border has no unambiguous start and exit"
    } else if has_start && has_exit && has_route_only_if_inverted(config, &maze)? {
        "there is a route only if 1 is floor"
    } else {
        return Ok(maze);
    };
    Err(Error::new_input(format!("{cause}; add --wall 0 if 1 is floor, or --wall 1 if 1 is wall")))
}

/// Returns whether the top-left and bottom-right cells of `grid` are both walls.
fn has_corner_walls(grid: &BitGrid) -> bool {
    let bottom_right = Point { row: grid.row_count - 1, column: grid.column_count - 1 };
    [Point { row: 0, column: 0 }, bottom_right]
        .into_iter()
        .all(|corner| !grid.floor.get(grid.to_index(corner)))
}

/// Returns whether the start differs from the exit, and every floor cell on the border is adjacent
/// to a floor cell inside the border.
fn has_valid_border_openings(maze: &MazeInstance) -> bool {
    let grid = &maze.grid;
    let leads_to_floor = |opening| {
        let inner_cell = get_inner_cell(grid, opening);
        let is_adjacent = Direction::ALL
            .iter()
            .any(|&direction| opening.wrapping_add(grid.get_index_delta(direction)) == inner_cell);
        is_adjacent && grid.floor.get(inner_cell)
    };
    maze.endpoints.exits != [maze.endpoints.start]
        && grid.row_count.min(grid.column_count) > 2
        && grid.list_border_floor().all(leads_to_floor)
}

/// Returns whether `maze` has no route, but would have one with its walls and floor swapped.
fn has_route_only_if_inverted(config: &MazeConfig, maze: &MazeInstance) -> Result<bool> {
    let Endpoints { start, ref exits, .. } = maze.endpoints;
    let is_endpoint = |cell| cell == start || exits.binary_search(&cell).is_ok();
    let has_default_rules = config.direction_order.is_some()
        && !config.has_costs
        && !config.needs_general_search
        && maze.features.markers.is_empty();
    if !has_default_rules || maze.grid.list_border_floor().all(is_endpoint) {
        return Ok(false);
    }
    let mut inverted_maze = maze.clone();
    inverted_maze.grid = inverted_maze.grid.into_inverted();
    for &cell in exits.iter().chain([&start]) {
        inverted_maze.grid.floor.set(cell);
    }
    Ok(has_route(config, &inverted_maze)? && !has_route(config, maze)?)
}
