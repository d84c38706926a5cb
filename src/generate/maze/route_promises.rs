//! Checks of the promises `one-route` and `one-shortest-route`, which require a unique answer.

use crate::algorithms::maze::distances::compute_distances;
use crate::algorithms::maze::escape_route_count::count_escape_routes;
use crate::algorithms::maze::point::Offset;
use crate::algorithms::maze::rules::RuleOptions;
use crate::algorithms::maze::shortest_route_count::count_shortest_routes;
use crate::error::Result;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::search_plan::{enumerate_routes, find_general_route};
use crate::puzzles::maze::symbols::CellKind;

/// The memory that counting may need per cell, besides the grid.
const BYTES_PER_CELL: usize = 24;

/// Whether exactly one route that visits no cell twice reaches an exit, before any fire does.
pub fn has_one_route(config: &MazeConfig, maze: &MazeInstance) -> Result<bool> {
    let fires = maze.list_marker_points(CellKind::Fire)?;
    if fires.is_empty() {
        let mut routes = enumerate_routes(config, maze)?;
        return Ok(routes.next_route().is_some() && routes.next_route().is_none());
    }
    let grid = config.create_byte_grid(maze, BYTES_PER_CELL)?;
    Ok(count_escape_routes(&grid, maze.start_point(), &maze.list_exit_points()?, &fires) == 1)
}

/// Whether exactly one route has the least cost among those that reach an exit before any fire.
pub fn has_one_shortest_route(config: &MazeConfig, maze: &MazeInstance) -> Result<bool> {
    let fires = maze.list_marker_points(CellKind::Fire)?;
    if config.needs_general_search && fires.is_empty() {
        return has_one_general_route(config, maze);
    }
    let grid = config.create_byte_grid(maze, BYTES_PER_CELL)?;
    let (start, mut exits) = (maze.start_point(), maze.list_exit_points()?);
    if !fires.is_empty() {
        // A fire that crosses a shortest route can follow it, so it only decides which exits count.
        let [route_times, fire_times] =
            [&[start], &fires[..]].map(|sources| compute_distances(&grid, sources));
        exits.retain(|&exit| route_times[grid.to_index(exit)] < fire_times[grid.to_index(exit)]);
    }
    Ok(count_shortest_routes(&grid, start, &exits) == 1)
}

/// Whether the first optimal route in move order is also the last, under the general rules.
fn has_one_general_route(config: &MazeConfig, maze: &MazeInstance) -> Result<bool> {
    let options = config.rules.as_options();
    let reversed_moves: Vec<_> = config.moves.iter().rev().copied().collect();
    let reversed_weights: Vec<_> = options.move_weights.iter().rev().copied().collect();
    let reversed_options = RuleOptions { move_weights: &reversed_weights, ..options };
    let find_offsets = |moves: &[Offset], options| -> Result<Option<Vec<Offset>>> {
        let route = find_general_route(&maze.get_rules(moves, options), config.has_costs)?;
        Ok(route.map(|route| route.iter().map(|&index| moves[usize::from(index)]).collect()))
    };
    let first_route = find_offsets(&config.moves, options)?;
    Ok(first_route.is_some() && first_route == find_offsets(&reversed_moves, reversed_options)?)
}
