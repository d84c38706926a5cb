//! Resolving the start and the exits: by option, by marker, or from the shape of the border.

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex};
use crate::algorithms::maze::endpoints::{Endpoints, OnWall};
use crate::algorithms::maze::point::{Point, resolve_point};
use crate::allocation::try_push;
use crate::error::{Error, Result, quote_symbol};
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit, ParsedGrid};

/// What the options and the fields of a case say about the endpoints.
#[derive(Clone, Copy)]
pub struct EndpointConfig {
    /// How the start is found.
    pub start: EndpointSpec,
    /// How the exit is found.
    pub exit: EndpointSpec,
    /// How an endpoint on a wall is handled (`--on-wall`).
    pub on_wall: OnWall,
    /// The coordinate of the first row and column (`--base`): 0 or 1.
    pub base: usize,
}

/// How messages refer to an endpoint.
#[derive(Clone, Copy)]
struct EndpointLabel {
    name: &'static str,
    option: &'static str,
    default_marker: char,
}

const START: EndpointLabel = EndpointLabel { name: "start", option: "--from", default_marker: 'S' };
const EXIT: EndpointLabel = EndpointLabel { name: "exit", option: "--to", default_marker: 'E' };

impl EndpointConfig {
    /// Whether the start can be a wall that no route leaves.
    pub fn can_block_start(&self) -> bool {
        self.on_wall == OnWall::NoRoute && self.start.marker().is_none()
    }

    /// Resolves the start and the exits of `parsed` and returns the maze. The grid is not modified.
    #[inline]
    pub fn resolve_endpoints(
        &self,
        parsed: ParsedGrid,
        move_unit: MoveUnit,
    ) -> Result<MazeInstance> {
        let ParsedGrid { grid, start, mut exits, features } = parsed;
        let resolve_spec = |spec, label: EndpointLabel, marked_cell: Option<CellIndex>| match spec {
            EndpointSpec::Marker(symbol) if marked_cell.is_none() => {
                Err(Error::new_input(format!(
                    "the {} marker {} is missing; add one, or correct {}",
                    label.name,
                    quote_symbol(symbol),
                    label.option
                )))
            }
            EndpointSpec::Coordinates(row, column) => {
                self.resolve_cell(row, column, label.name, &grid, move_unit).map(Some)
            }
            _ => Ok(marked_cell),
        };
        let start = resolve_spec(self.start, START, start)?;
        let exit = resolve_spec(self.exit, EXIT, exits.first().copied())?;
        let (start, exit) = match (start, exit) {
            _ if self.start == EndpointSpec::Unused => {
                let endpoints = Endpoints { start: 0, is_start_blocked: false, exits };
                return Ok(MazeInstance { grid, endpoints, features, move_unit });
            }
            (Some(start), _) if exit.is_some() || self.exit != EndpointSpec::Inferred => {
                (start, exit)
            }
            _ => self.infer_endpoints(&grid, move_unit, [start, exit], &exits)?,
        };
        match self.exit {
            EndpointSpec::Border => exits = list_border_exits(&grid, move_unit, usize::MAX)?,
            EndpointSpec::OtherBorder => {
                exits = list_border_exits(&grid, move_unit, usize::MAX)?;
                exits.retain(|&exit| exit != start);
            }
            EndpointSpec::Unused => {}
            _ if exits.is_empty() => exits.extend(exit),
            _ => {}
        }
        match Endpoints::new(start, exits, self.on_wall, |cell| grid.floor.get(cell)) {
            Ok(endpoints) => Ok(MazeInstance { grid, endpoints, features, move_unit }),
            Err(cell) => {
                let label = if cell == start { START } else { EXIT };
                Err(self.create_wall_error(grid.to_point(cell), label))
            }
        }
    }

    /// Converts the coordinates `row` and `column` to a cell index of `grid`. Fails if they are
    /// outside `grid`, with a message that refers to the cell as `name`.
    pub fn resolve_cell(
        &self,
        row: i64,
        column: i64,
        name: &str,
        grid: &BitGrid,
        move_unit: MoveUnit,
    ) -> Result<CellIndex> {
        let (base, scale) = (self.base, move_unit.cells_per_move());
        let dimensions = [grid.row_count / scale, grid.column_count / scale];
        let Some(point) = resolve_point([row, column], base, dimensions) else {
            let [last_row, last_column] = dimensions.map(|count| count - 1 + base);
            let is_valid_if_one_based = resolve_point([row, column], 1, dimensions).is_some();
            return Err(Error::new_input(format!(
                "the {name} at {row},{column} is outside the grid; expected a cell from \
                 {base},{base} to {last_row},{last_column}{}",
                if is_valid_if_one_based { "; add --base 1 if you count from 1" } else { "" }
            )));
        };
        let [row, column] = [point.row, point.column].map(|index| index * scale + scale / 2);
        Ok(grid.to_index(Point { row, column }))
    }

    fn create_wall_error(&self, point: Point, label: EndpointLabel) -> Error {
        Error::new_input(format!(
            "the {} at {},{} is on a wall; check whether the row and the column are swapped, or \
             choose a floor cell with {} ROW,COL",
            label.name,
            point.row + self.base,
            point.column + self.base,
            label.option
        ))
    }

    /// Infers whichever of `start` and `exit` is `None` from the border openings and the corners of
    /// `grid`.
    fn infer_endpoints(
        &self,
        grid: &BitGrid,
        move_unit: MoveUnit,
        [start, exit]: [Option<CellIndex>; 2],
        marked_exits: &[CellIndex],
    ) -> Result<(CellIndex, Option<CellIndex>)> {
        // Five border cells distinguish two openings from more, even where a corner room has two
        // gaps in the outer wall.
        let openings = list_border_exits(grid, move_unit, 5)?;
        let get_corners = |inset: usize| {
            let last =
                Point { row: grid.row_count - 1 - inset, column: grid.column_count - 1 - inset };
            [grid.to_index(Point { row: inset, column: inset }), grid.to_index(last)]
        };
        let corners = if get_corners(0).iter().all(|&corner| grid.floor.get(corner)) {
            Some(get_corners(0))
        } else {
            (openings.is_empty() && grid.row_count.min(grid.column_count) > 2)
                .then(|| get_corners(1))
        };
        let infer_endpoint = |known_cell: CellIndex, corner_index: usize, label: EndpointLabel| {
            let is_available =
                |cell: &CellIndex| *cell != known_cell && !marked_exits.contains(cell);
            let mut candidates = openings.iter().copied().filter(is_available);
            if let (Some(opening), None) = (candidates.next(), candidates.next()) {
                return Ok(opening);
            }
            // One corner serves as both endpoints only if the two corners are the same cell.
            let corners = corners
                .filter(|corners| is_available(&corners[corner_index]) || corners[0] == corners[1]);
            corners
                .map(|corners| corners[corner_index])
                .ok_or_else(|| create_inference_error(label))
        };
        match (start, exit, corners, &openings[..]) {
            (Some(start), ..) => Ok((start, Some(infer_endpoint(start, 1, EXIT)?))),
            (_, Some(known_exit), ..) => Ok((infer_endpoint(known_exit, 0, START)?, exit)),
            _ if self.exit.is_border() => Err(create_inference_error(START)),
            (_, _, Some([start, exit]), _) | (_, _, _, &[start, exit]) => Ok((start, Some(exit))),
            _ => Err(Error::new_input(
                "cannot infer the maze's start and exit; mark the two cells S and E, or give \
                 --from ROW,COL and --to ROW,COL",
            )),
        }
    }
}

fn create_inference_error(EndpointLabel { name, option, default_marker }: EndpointLabel) -> Error {
    Error::new_input(format!(
        "cannot infer the maze's {name}; choose a floor cell with {option} ROW,COL, or mark it \
         {default_marker}"
    ))
}

/// Returns, in ascending order, the exits at the first `max_count` floor cells of the border: the
/// border cells themselves, or the adjacent rooms if `move_unit` is `Room`.
fn list_border_exits(
    grid: &BitGrid,
    move_unit: MoveUnit,
    max_count: usize,
) -> Result<Vec<CellIndex>> {
    let mut exits = Vec::new();
    for cell in grid.list_border_floor().take(max_count) {
        try_push(
            &mut exits,
            if move_unit == MoveUnit::Room { get_inner_cell(grid, cell) } else { cell },
        )?;
    }
    exits.sort_unstable();
    exits.dedup();
    Ok(exits)
}

/// Returns the nearest cell to `border_cell` that is not on the border. `grid` must have at least 3
/// rows and 3 columns.
pub fn get_inner_cell(grid: &BitGrid, border_cell: CellIndex) -> CellIndex {
    let Point { row, column } = grid.to_point(border_cell);
    grid.to_index(Point {
        row: row.clamp(1, grid.row_count - 2),
        column: column.clamp(1, grid.column_count - 2),
    })
}
