//! The queries about which cells are connected. Each selects its algorithm by one test, which the
//! binary and the generated call share.

use crate::algorithms::maze::components::{count_reachable, list_component_sizes};
use crate::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::optimized::branchless_fill::{
    compute_spread_time_branchless, count_reachable_branchless,
};
use crate::algorithms::maze::optimized::run_components::{
    Connectivity, count_run_components, list_run_component_sizes,
};
use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::spread::compute_spread_time;
use crate::allocation::check_allocation;
use crate::error::Result;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::directions::find_connectivity;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};
use crate::puzzles::maze::symbols::CellKind;
use crate::puzzles::request::Tuning;

/// The bytes per cell that a flood fill may need, besides the grid.
const FILL_BYTES_PER_CELL: usize = 16;
/// The bytes per cell that the union-find may need for the parent and the size of each run.
const RUN_BYTES_PER_CELL: usize = 6;

/// Whether the optimized algorithms apply.
fn is_optimized(config: &MazeConfig, tuning: Tuning) -> bool {
    tuning == Tuning::Optimized && !config.has_illegal_moves()
}

/// Returns the connectivity for the union-find over runs, or `None` if a flood fill is needed.
fn select_connectivity(config: &MazeConfig, tuning: Tuning) -> Option<Connectivity> {
    find_connectivity(&config.moves).filter(|_| is_optimized(config, tuning))
}

/// Returns the value of `{regions}`.
pub fn count_regions(config: &MazeConfig, maze: &MazeInstance) -> Result<usize> {
    let Some(connectivity) = select_connectivity(config, Tuning::Optimized) else {
        return Ok(list_region_sizes(config, maze)?.len());
    };
    check_allocation(maze.grid.floor.len() * RUN_BYTES_PER_CELL)?;
    Ok(count_run_components(&maze.grid, connectivity))
}

/// Returns the expression for [`count_regions`] in a bundle.
pub fn format_region_count_call(config: &MazeConfig, tuning: Tuning) -> String {
    match select_connectivity(config, tuning) {
        Some(connectivity) => {
            format!("count_run_components(&bit_grid, Connectivity::{connectivity:?})")
        }
        None => "count_components(&grid)".into(),
    }
}

/// Returns the cell count of each connected component, in ascending order.
pub fn list_region_sizes(config: &MazeConfig, maze: &MazeInstance) -> Result<Vec<usize>> {
    let Some(connectivity) = select_connectivity(config, Tuning::Optimized) else {
        return Ok(list_component_sizes(&config.create_byte_grid(maze, FILL_BYTES_PER_CELL)?));
    };
    check_allocation(maze.grid.floor.len() * RUN_BYTES_PER_CELL)?;
    Ok(list_run_component_sizes(&maze.grid, connectivity))
}

/// Returns the expression for [`list_region_sizes`] in a bundle.
pub fn format_region_sizes_call(config: &MazeConfig, tuning: Tuning) -> String {
    match select_connectivity(config, tuning) {
        Some(connectivity) => {
            format!("list_run_component_sizes(&bit_grid, Connectivity::{connectivity:?})")
        }
        None => "list_component_sizes(&grid)".into(),
    }
}

/// Returns the value of `{reached}`.
pub fn count_reached_cells(config: &MazeConfig, maze: &MazeInstance) -> Result<usize> {
    let (grid, start) = (config.create_byte_grid(maze, FILL_BYTES_PER_CELL)?, maze.start_point());
    Ok(match maze.move_unit {
        _ if maze.endpoints.is_start_blocked => 0,
        MoveUnit::Room => compute_room_distances(&grid, &[start]).flatten().count(),
        _ if is_optimized(config, Tuning::Optimized) => count_reachable_branchless(grid, start),
        MoveUnit::Cell => count_reachable(&grid, start),
    })
}

/// Returns the expression for [`count_reached_cells`] in a bundle.
pub fn format_reached_call(config: &MazeConfig, tuning: Tuning) -> String {
    let call = if is_optimized(config, tuning) {
        "count_reachable_branchless(grid.clone(), start)"
    } else {
        "count_reachable(&grid, start)"
    };
    if config.endpoints.can_block_start() {
        return format!("if is_start_blocked {{ 0 }} else {{ {call} }}");
    }
    call.into()
}

/// Returns the value of `{spread}`, or `None` if the fire does not reach some floor cell.
pub fn find_spread_time(config: &MazeConfig, maze: &MazeInstance) -> Result<Option<u32>> {
    let grid = config.create_byte_grid(maze, FILL_BYTES_PER_CELL)?;
    let fires = maze.list_marker_points(CellKind::Fire)?;
    Ok(match maze.move_unit {
        MoveUnit::Room => compute_room_distances(&grid, &fires)
            .try_fold(0, |max_distance, distance| Some(distance?.max(max_distance))),
        _ if is_optimized(config, Tuning::Optimized) => {
            compute_spread_time_branchless(grid, &fires)
        }
        MoveUnit::Cell => compute_spread_time(&grid, &fires),
    })
}

/// Returns the expression for [`find_spread_time`] in a bundle.
pub fn format_spread_call(config: &MazeConfig, tuning: Tuning) -> String {
    if is_optimized(config, tuning) {
        return "compute_spread_time_branchless(grid.clone(), &fires)".into();
    }
    "compute_spread_time(&grid, &fires)".into()
}

/// Yields, for each room of the drawing `grid`, the number of moves from the nearest of `sources`,
/// or `None` if the room is unreachable.
fn compute_room_distances<'a>(
    grid: &'a Grid,
    sources: &[Point],
) -> impl Iterator<Item = Option<u32>> + use<'a> {
    let distances = compute_distances(grid, sources);
    let rooms = (1..grid.row_count).step_by(2).flat_map(move |row| {
        (1..grid.column_count).step_by(2).map(move |column| Point { row, column })
    });
    let cell_distances = rooms.map(move |room| distances[grid.to_index(room)]);
    cell_distances.map(|distance| (distance != UNREACHABLE).then_some(distance / 2))
}
