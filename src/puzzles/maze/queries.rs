//! The query table of mazes.

use crate::algorithms::maze::acyclic_route_count::count_acyclic_routes;
use crate::algorithms::maze::cell_costs::compute_cell_costs;
use crate::algorithms::maze::distance_grid::format_distance_grid;
use crate::algorithms::maze::distances::{compute_distances, get_distance};
use crate::algorithms::maze::point::{Point, to_row_major_index};
use crate::algorithms::maze::state_space::MazeProblem;
use crate::algorithms::maze::terrain::Terrain;
use crate::error::{Error, Result};
use crate::options::flags;
use crate::options::settings::Options;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::directions::are_reversible;
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::reachability;
use crate::puzzles::maze::rule_config::create_rule_conflict_error;
use crate::puzzles::maze::search_plan::{
    DIJKSTRA_BYTES_PER_STATE, create_state_indexer, enumerate_routes,
};
use crate::puzzles::query::{QuerySpec, QueryValue, RequiredEndpoints, ResultKind, find_query};
use crate::puzzles::request::{OutputRequest, Tuning};

/// A maze query: one row of [`QUERIES`].
pub struct MazeQuery {
    /// The name, the required endpoints and the result type.
    pub spec: QuerySpec,
    /// Rejects options under which the query is undefined.
    check_options: fn(&MazeConfig, &Options) -> Result<()>,
    /// Returns the value, or `None` if the query has none for this maze.
    compute: fn(&MazeConfig, &MazeInstance) -> Result<Option<QueryValue>>,
    /// Returns the expression that computes the value in a bundle's `main`. It can use the
    /// variables `grid`, `bit_grid`, `rules`, `start`, `exits`, `fires`, `is_floor` and
    /// `is_start_blocked`.
    pub format_bundle_call: fn(&MazeConfig, Tuning) -> String,
}

const fn create_spec(
    name: &'static str,
    endpoints: RequiredEndpoints,
    result_kind: ResultKind,
) -> QuerySpec {
    QuerySpec { name, endpoints, result_kind, counts_plans: false, shows_cells: false }
}

const fn create_cell_spec(
    name: &'static str,
    endpoints: RequiredEndpoints,
    result_kind: ResultKind,
) -> QuerySpec {
    QuerySpec { shows_cells: true, ..create_spec(name, endpoints, result_kind) }
}

/// Every query.
pub static QUERIES: [MazeQuery; 7] = [
    MazeQuery {
        spec: QuerySpec {
            counts_plans: true,
            ..create_spec("routes", RequiredEndpoints::StartAndExit, ResultKind::Number)
        },
        check_options: |_, options| options.reject_conflict(flags::FIRE, flags::OUTPUT),
        compute: |config, maze| Ok(Some(QueryValue::Number(count_routes(config, maze)?))),
        format_bundle_call: |config, _| {
            let modulus = config.modulus;
            if config.has_acyclic_moves {
                return format!(
                    "count_acyclic_routes(&grid, start, &exits, {modulus:?})\n    \
                     .unwrap_or_else(|| reject_input(\"the route count overflows\"))"
                );
            }
            let remainder = modulus.map_or(String::new(), |modulus| format!(" % {modulus}"));
            format!("RouteEnumerator::new(grid.clone(), start, &exits).count_routes(){remainder}")
        },
    },
    MazeQuery {
        spec: create_spec("regions", RequiredEndpoints::None, ResultKind::Number),
        check_options: check_reversible_moves,
        compute: |config, maze| {
            Ok(Some(QueryValue::Number(reachability::count_regions(config, maze)? as u128)))
        },
        format_bundle_call: reachability::format_region_count_call,
    },
    MazeQuery {
        spec: create_cell_spec("region_sizes", RequiredEndpoints::None, ResultKind::JoinedList),
        check_options: check_reversible_moves,
        compute: |config, maze| {
            let sizes = reachability::list_region_sizes(config, maze)?;
            Ok(Some(QueryValue::List(sizes.into_iter().map(|size| size as u128).collect())))
        },
        format_bundle_call: reachability::format_region_sizes_call,
    },
    MazeQuery {
        spec: create_cell_spec("largest_region", RequiredEndpoints::None, ResultKind::Number),
        check_options: check_reversible_moves,
        compute: |config, maze| {
            let size = reachability::list_region_sizes(config, maze)?.pop().unwrap_or(0);
            Ok(Some(QueryValue::Number(size as u128)))
        },
        format_bundle_call: |config, tuning| {
            reachability::format_region_sizes_call(config, tuning) + ".pop().unwrap_or(0)"
        },
    },
    MazeQuery {
        spec: create_spec("reached", RequiredEndpoints::Start, ResultKind::Number),
        check_options: |_, _| Ok(()),
        compute: |config, maze| {
            Ok(Some(QueryValue::Number(reachability::count_reached_cells(config, maze)? as u128)))
        },
        format_bundle_call: reachability::format_reached_call,
    },
    MazeQuery {
        spec: create_spec("spread", RequiredEndpoints::None, ResultKind::OptionalNumber),
        check_options: |_, options| {
            if options.contains(flags::FIRE) {
                return Ok(());
            }
            Err(options.create_error(flags::OUTPUT, "{spread} requires --fire; add it"))
        },
        compute: |config, maze| {
            let time = reachability::find_spread_time(config, maze)?;
            Ok(time.map(|time| QueryValue::Number(time.into())))
        },
        format_bundle_call: reachability::format_spread_call,
    },
    MazeQuery {
        spec: create_cell_spec("distance_grid", RequiredEndpoints::Start, ResultKind::Grid),
        check_options: |_, options| {
            if options.contains(flags::FIRE) {
                return Err(
                    options.create_error(flags::FIRE, "conflicts with {distance_grid}; remove one")
                );
            }
            Ok(())
        },
        compute: |config, maze| Ok(Some(QueryValue::Grid(compute_distance_grid(config, maze)?))),
        format_bundle_call: format_distance_grid_call,
    },
];

/// Fails if `options` make one of the requested queries undefined.
pub fn check_query_options(
    config: &MazeConfig,
    options: &Options,
    request: &OutputRequest,
) -> Result<()> {
    let is_requested =
        |query: &&MazeQuery| request.queries.iter().any(|spec| spec.name == query.spec.name);
    for MazeQuery { spec, check_options, .. } in QUERIES.iter().filter(is_requested) {
        if let Some(flag) = config.rules.state_flag {
            let feature = format!("{{{}}} in --output", spec.name);
            return Err(create_rule_conflict_error(options, flag, &feature));
        }
        check_options(config, options)?;
    }
    Ok(())
}

/// Returns the value of the query `name` for `maze`, or `None` if the query has no value.
pub fn compute_query(
    name: &str,
    config: &MazeConfig,
    maze: &MazeInstance,
) -> Result<Option<QueryValue>> {
    (find_query(&QUERIES, name, |query| &query.spec)?.compute)(config, maze)
}

/// Fails unless every move has its opposite, without which connected components are undefined.
fn check_reversible_moves(config: &MazeConfig, options: &Options) -> Result<()> {
    if are_reversible(&config.moves) {
        return Ok(());
    }
    let message = "connected components require reversible moves; add the opposite of each";
    Err(options.create_error(flags::DIRECTIONS, message))
}

/// Returns the number of routes that repeat no cell, modulo any `--modulus`.
fn count_routes(config: &MazeConfig, maze: &MazeInstance) -> Result<u128> {
    const COUNT_BYTES_PER_CELL: usize = 26;
    if !config.has_acyclic_moves {
        let count = enumerate_routes(config, maze)?.count_routes();
        return Ok(config.modulus.map_or(count, |modulus| count % modulus).into());
    }
    let grid = config.create_byte_grid(maze, COUNT_BYTES_PER_CELL)?;
    count_acyclic_routes(&grid, maze.start_point(), &maze.list_exit_points()?, config.modulus)
        .ok_or_else(|| {
            Error::new_input("the route count exceeds 2^128 - 2; add --modulus, such as 1000000007")
        })
}

/// Returns the text of `{distance_grid}`.
fn compute_distance_grid(config: &MazeConfig, maze: &MazeInstance) -> Result<String> {
    /// An estimate of the memory for one distance and its text.
    const GRID_BYTES_PER_CELL: usize = 24;
    let (start, (row_count, column_count)) = (maze.start_point(), maze.dimensions());
    let format_grid = |get_distance: &dyn Fn(Point) -> Option<u64>| {
        format_distance_grid(
            [row_count, column_count],
            config.wall_text.as_deref().unwrap_or("-1"),
            |point| maze.get_cost(point).is_some(),
            |point| get_distance(point).filter(|_| !maze.endpoints.is_start_blocked),
        )
    };
    if config.has_costs {
        let rules = config.get_rules(maze);
        let bytes_per_state = DIJKSTRA_BYTES_PER_STATE + GRID_BYTES_PER_CELL;
        create_state_indexer(&MazeProblem::new(&rules, start, &[]), bytes_per_state)?;
        let costs = compute_cell_costs(&rules, start).unwrap_or_default();
        return Ok(format_grid(&|point| costs[to_row_major_index(point, column_count)]));
    }
    let grid = config.create_byte_grid(maze, GRID_BYTES_PER_CELL)?;
    let distances = compute_distances(&grid, &[start]);
    Ok(format_grid(&|point| get_distance(&distances, grid.to_index(point))))
}

/// Returns the expression for the text of `{distance_grid}` in a bundle.
fn format_distance_grid_call(config: &MazeConfig, _tuning: Tuning) -> String {
    let (distances, distance) = if config.has_costs {
        (
            "compute_cell_costs(&rules, start)\n        \
             .unwrap_or_else(|| reject_input(\"the state space is too large\"))",
            "distances[point.row * column_count + point.column]",
        )
    } else {
        ("compute_distances(&grid, &[start])", "get_distance(&distances, grid.to_index(point))")
    };
    let filter_call =
        if config.endpoints.can_block_start() { ".filter(|_| !is_start_blocked)" } else { "" };
    let wall_text = config.wall_text.as_deref().unwrap_or("-1");
    format!(
        "{{\n    let distances = {distances};\n    \
         let find_distance = |point: Point| {distance}{filter_call};\n    \
         format_distance_grid([row_count, column_count], {wall_text:?}, is_floor, \
         find_distance)\n}}"
    )
}
