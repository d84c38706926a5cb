//! The edge cases of a maze: properties for which a common bug gives a different answer.

use crate::algorithms::maze::bfs::find_shortest_route;
use crate::algorithms::maze::components::count_components;
use crate::algorithms::maze::dfs::RouteEnumerator;
use crate::algorithms::maze::dial::find_cheapest_route_dial;
use crate::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::point::{Offset, Point};
use crate::algorithms::maze::rules::{MazeRules, RuleOptions};
use crate::algorithms::maze::terrain::Item;
use crate::error::Result;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::generate::puzzle_generator::select_edge_case_names;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::search_plan::find_general_route;
use crate::puzzles::maze::symbols::CellKind;

/// The start of the name of each edge case whose answer changes if an optional rule is disabled.
pub const RULE_CASE_PREFIX: &str = "rule-";

const DIAGONAL_MOVES: [Offset; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// Returns the names of the edge cases that a small `maze` has. It was parsed from `source_grid`.
pub fn classify_maze(
    config: &MazeConfig,
    source_grid: &EditableGrid,
    maze: &MazeInstance,
) -> Result<Vec<&'static str>> {
    let EditableGrid { row_count, column_count, .. } = *source_grid;
    let create_grid =
        |extra_moves: &[Offset]| maze.to_byte_grid(&[&config.moves, extra_moves].concat(), 0);
    // A program that concatenates the rows may wrap from the last column to the next row.
    let last_column = (column_count - 1).cast_signed();
    let wrapping_grid =
        create_grid(&[(1, -last_column), (-1, last_column), (0, last_column), (0, -last_column)])?;
    let (grid, diagonal_grid) = (create_grid(&[])?, create_grid(&DIAGONAL_MOVES)?);

    let wall_count = source_grid.count_walls();
    let mut edge_cases =
        vec![("no-wall", wall_count == 0), ("no-floor", wall_count == source_grid.cells.len())];
    if config.endpoints.exit == EndpointSpec::Unused {
        let changes_count = |other_grid| count_components(other_grid) != count_components(&grid);
        edge_cases.extend([
            ("corners-touch", changes_count(&diagonal_grid)),
            ("sides-touch", changes_count(&wrapping_grid)),
        ]);
    } else {
        let (start, exits) = (maze.start_point(), maze.list_exit_points()?);
        let has_route = |grid: &Grid| find_shortest_route(grid, start, &exits).is_some();
        let mut non_diagonal_moves = config.moves.clone();
        non_diagonal_moves.retain(|offset| !DIAGONAL_MOVES.contains(offset));
        let non_diagonal_grid = maze.to_byte_grid(&non_diagonal_moves, 0)?;
        let route = find_shortest_route(&grid, start, &exits);
        let step_count = route.as_ref().map(Vec::len);
        let dfs_step_count =
            RouteEnumerator::new(grid.clone(), start, &exits).next_route().map(<[u8]>::len);
        let cheapest_step_count =
            find_cheapest_route_dial(grid.clone(), start, &exits).map(|route| route.len());
        let uses_every_direction = |route: &Vec<u8>| {
            (0..).take(config.moves.len().min(4)).all(|index| route.contains(&index))
        };
        // A start beyond the shorter side is outside the grid if a program swaps rows and columns.
        let detects_swap =
            step_count > Some(2) && start.row.max(start.column) >= row_count.min(column_count);
        edge_cases.extend([
            ("blocked-exit", source_grid.is_wall(source_grid.exit)),
            ("corners-touch", route.is_none() && has_route(&diagonal_grid)),
            ("sides-touch", route.is_none() && has_route(&wrapping_grid)),
            ("between-corners", route.is_some() && !has_route(&non_diagonal_grid)),
            ("detours", dfs_step_count > step_count.map(|count| count + 4)),
            ("every-direction", route.as_ref().is_some_and(uses_every_direction)),
            ("wide", detects_swap && column_count > row_count),
            ("tall", detects_swap && row_count > column_count),
            ("long-way-is-cheaper", cheapest_step_count > step_count),
        ]);
        if config.needs_general_search {
            edge_cases.extend(classify_rules(config, maze)?);
        }
        if config.symbol_options.get_symbols(CellKind::Fire).is_some() {
            edge_cases.extend(classify_fire(
                &grid,
                start,
                &exits,
                &maze.list_marker_points(CellKind::Fire)?,
            ));
        }
    }
    Ok(select_edge_case_names(&edge_cases))
}

/// Returns the name of each edge case that involves fire, and whether the maze covers it.
fn classify_fire(
    grid: &Grid,
    start: Point,
    exits: &[Point],
    fires: &[Point],
) -> [(&'static str, bool); 5] {
    let route_times = compute_distances(grid, &[start]);
    // The largest number of moves by which a route reaches an exit before the fire from `sources`.
    let compute_time_difference = |sources: &[Point]| {
        let fire_times = compute_distances(grid, sources);
        let cells = exits.iter().map(|&exit| grid.to_index(exit));
        let reachable_cells = cells.filter(|&cell| route_times[cell] != UNREACHABLE);
        let time_differences =
            reachable_cells.map(|cell| i64::from(fire_times[cell]) - i64::from(route_times[cell]));
        time_differences.max().filter(|_| !exits.contains(&start))
    };
    let max_time_difference = compute_time_difference(fires);
    let escapes_from =
        |fire: Option<&Point>| fire.is_some_and(|&fire| compute_time_difference(&[fire]) > Some(0));
    [
        ("no-fire", fires.is_empty() && max_time_difference.is_some()),
        (
            "walled-in-fire",
            !fires.is_empty() && max_time_difference > Some(i64::from(UNREACHABLE / 2)),
        ),
        ("tie-with-fire", max_time_difference == Some(0)),
        ("just-ahead-of-fire", max_time_difference == Some(1)),
        (
            "each-fire-counts",
            max_time_difference <= Some(0)
                && escapes_from(fires.first())
                && escapes_from(fires.last()),
        ),
    ]
}

/// Returns two edge cases for each optional rule, and whether `maze` covers them: disabling the
/// rule changes both the length and the cost of the best route, or changes whether there is one.
fn classify_rules(config: &MazeConfig, maze: &MazeInstance) -> Result<Vec<(&'static str, bool)>> {
    let get_totals = |maze: &MazeInstance, options| -> Result<Option<(usize, u64)>> {
        let rules = MazeRules { options, ..config.get_rules(maze) };
        let route = find_general_route(&rules, config.has_costs)?;
        Ok(route.map(|route| (route.len(), rules.compute_route_cost(maze.start_point(), &route))))
    };
    let options = config.get_rules(maze).options;
    let mut maze_without_doors = maze.clone();
    maze_without_doors.features.markers.clear();
    let mut maze_without_keys = maze.clone();
    maze_without_keys
        .features
        .markers
        .retain(|&(_, kind)| !matches!(kind, CellKind::Item(Item::Key(_))));
    let variants = [
        (["rule-door-detour", "rule-door-blocks"], &maze_without_doors, options),
        (["rule-key-shortcut", "rule-key-needed"], &maze_without_keys, options),
        (
            ["rule-break-shortcut", "rule-break-needed"],
            maze,
            RuleOptions { max_break_count: 0, ..options },
        ),
        (["rule-turn-cost"; 2], maze, RuleOptions { turn_cost: 0, ..options }),
        (["rule-move-weights"; 2], maze, RuleOptions { move_weights: &[], ..options }),
        (
            ["rule-corner-detour", "rule-corner-blocks"],
            maze,
            RuleOptions { forbids_corner_cutting: false, ..options },
        ),
    ];
    let (totals, mut edge_cases) = (get_totals(maze, options)?, Vec::new());
    for ([totals_name, solvability_name], variant_maze, variant_options) in variants {
        edge_cases.push(match (totals, get_totals(variant_maze, variant_options)?) {
            (Some((length, cost)), Some((variant_length, variant_cost))) => {
                (totals_name, length != variant_length && cost != variant_cost)
            }
            (_, variant_totals) => (solvability_name, totals != variant_totals),
        });
    }
    Ok(edge_cases)
}
