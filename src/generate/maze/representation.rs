//! Which walls and endpoint positions an input format can represent.

use crate::algorithms::maze::endpoints::OnWall;
use crate::algorithms::maze::point::{Point, resolve_point};
use crate::algorithms::maze::terrain::Terrain;
use crate::format::promise::{ONE_ROUTE, ONE_SHORTEST_ROUTE, OPEN_EXIT, SOLVABLE, WALLED};
use crate::generate::config::GeneratorConfig;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::io::tokens::saturate_to_usize;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{EXIT_COORDINATES, GridSyntax, START_COORDINATES, WALL_COUNT};
use crate::puzzles::maze::symbols::CellKind;
use crate::template::fields::Field;

/// Whether the format has a wall symbol or a list of wall coordinates.
pub fn can_represent_walls(maze_config: &MazeConfig, config: &GeneratorConfig) -> bool {
    let has_no_body = maze_config.get_grid_syntax(&config.template) == GridSyntax::WallCells
        && !config.template.has_field(WALL_COUNT);
    let symbols = &maze_config.symbol_options;
    let has_wall_symbol =
        symbols.walls().map_or(!symbols.has_numeric_cells(), |walls| !walls.is_empty());
    !has_no_body && has_wall_symbol
}

/// Whether the exit may be a wall. It must be given by coordinates, since a marker implies floor,
/// and neither the format nor a promise may forbid it.
pub fn may_block_exit(maze_config: &MazeConfig, config: &GeneratorConfig) -> bool {
    let is_promised_open = [OPEN_EXIT, SOLVABLE, ONE_ROUTE, ONE_SHORTEST_ROUTE]
        .iter()
        .any(|&promise| config.has_promise(promise));
    maze_config.endpoints.on_wall != OnWall::Reject
        && can_represent_walls(maze_config, config)
        && matches!(maze_config.endpoints.exit, EndpointSpec::Coordinates(..))
        && !is_promised_open
}

/// Returns the start and the exit that the format can represent for `grid`, or `None` if either is
/// outside it.
///
/// An endpoint that has a marker symbol or coordinate fields keeps its position, clamped to the
/// fields' bounds. Any other is at the coordinates of `--from` or `--to`, or else in a corner.
/// Under `--to border`, the returned exit equals the start.
pub fn fit_endpoints(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    grid: &EditableGrid,
) -> Option<(Point, Point)> {
    let table = maze_config.build_explicit_table(&config.template);
    let (endpoints, dimensions) = (maze_config.endpoints, [grid.row_count, grid.column_count]);
    let clamp_index = |index: usize, field| match config.template.get_bounds(field) {
        Some(bounds) => {
            let coordinate = ((index + endpoints.base) as u64).clamp(bounds.min, bounds.max);
            saturate_to_usize(coordinate).checked_sub(endpoints.base)
        }
        None => Some(index),
    };
    let constrain_endpoint = |kind, spec, fields: [Field; 2], point: Point, corner: [usize; 2]| {
        let [row_field, column_field] = fields;
        let is_movable = table.get_symbol(kind).is_some() || config.template.has_field(row_field);
        let [row, column] = if is_movable {
            [clamp_index(point.row, row_field)?, clamp_index(point.column, column_field)?]
        } else if let EndpointSpec::Coordinates(row, column) = spec {
            return resolve_point([row, column], endpoints.base, dimensions);
        } else {
            corner
        };
        Some(Point { row, column }).filter(|&point| grid.is_inside(point))
    };
    let border_width = usize::from(config.has_promise(WALLED));
    let top_left = [border_width; 2];
    let bottom_right = dimensions.map(|length| length.saturating_sub(1 + border_width));
    let start = constrain_endpoint(
        CellKind::Start,
        endpoints.start,
        START_COORDINATES,
        grid.start,
        top_left,
    )?;
    let exit = match endpoints.exit {
        EndpointSpec::Border | EndpointSpec::OtherBorder => start,
        spec => {
            constrain_endpoint(CellKind::Exit, spec, EXIT_COORDINATES, grid.exit, bottom_right)?
        }
    };
    Some((start, exit))
}
