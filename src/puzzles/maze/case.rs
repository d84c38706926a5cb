//! One maze as a [`Case`]. The values of a state begin with the row and the column in its grid.

use std::cell::OnceCell;

use crate::algorithms::maze::distances::compute_distances;
use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::marked_route::{MarkedMaze, RouteMark};
use crate::algorithms::maze::moves::add_offset;
use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::rules::State as MazeState;
use crate::algorithms::maze::state_space::MazeProblem;
use crate::algorithms::maze::terrain::Terrain;
use crate::algorithms::search::optimal_plans::{MAX_VISIT_COUNT, Objective, has_optimal_plan};
use crate::algorithms::search::problem::Cost;
use crate::error::{Error, Result};
use crate::io::tokens::saturate_to_usize;
use crate::io::writer::Writer;
use crate::puzzles::case::{
    Case, CheckerLimits, GridCase, MarkedTotals, Optimality, PlanHandler, RouteGridMismatch,
};
use crate::puzzles::maze::config::{MazeConfig, RouteMode};
use crate::puzzles::maze::directions::are_reversible;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::queries::compute_query;
use crate::puzzles::maze::render::draw_maze;
use crate::puzzles::maze::route_grid::RouteGrid;
use crate::puzzles::maze::search_plan::{
    DIJKSTRA_BYTES_PER_STATE, SearchPlan, create_state_indexer, has_route,
};
use crate::puzzles::maze::symbols::CellKind;
use crate::puzzles::plan::{FieldValue, Move, MoveVocabulary, Plan, State};
use crate::puzzles::query::QueryValue;
use crate::puzzles::request::{OutputRequest, Tuning};

/// A maze under the rules of its configuration.
pub struct MazeCase<'a> {
    config: &'a MazeConfig,
    maze: MazeInstance,
    /// Set by `get_checker_limits` if the maze has a fire, and otherwise unset.
    fire_distances: OnceCell<Box<FireDistances>>,
}

/// The distance of each cell from the nearest fire.
struct FireDistances {
    /// The grid whose cell indexes `distances` uses.
    grid: Grid,
    distances: Vec<u32>,
}

impl<'a> MazeCase<'a> {
    /// Creates the case of solving `maze` under the rules of `config`.
    #[inline]
    pub fn new(config: &'a MazeConfig, maze: MazeInstance) -> Self {
        Self { config, maze, fire_distances: OnceCell::new() }
    }

    /// Converts a row or column `index` of the grid to the coordinate that the output shows.
    fn to_coordinate(&self, index: usize) -> usize {
        (index >> (self.maze.move_unit.cells_per_move() / 2)) + self.config.endpoints.base
    }

    fn format_point(&self, point: Point) -> String {
        format!("{},{}", self.to_coordinate(point.row), self.to_coordinate(point.column))
    }

    /// Describes why the move `move_index` from `state` is illegal.
    #[cold]
    fn describe_illegal_move(&self, state: MazeState, move_index: usize) -> String {
        let (rules, point) = (self.config.get_rules_by_name(&self.maze), state.point);
        let offset = rules.moves[move_index];
        // Only the outer wall of a drawing can be open and yet lead nowhere.
        let mut cells = (0..self.maze.move_unit.cells_per_move()).scan(point, |point, _| {
            *point = add_offset(*point, offset);
            Some(*point)
        });
        let hits_wall =
            cells.any(|cell| self.maze.is_inside(cell) && self.maze.get_cost(cell).is_none());
        let is_inside = self.maze.is_inside(add_offset(point, offset));
        let outcome = if is_inside
            && rules.options.forbids_corner_cutting
            && rules.cuts_corner(point, offset)
        {
            "cuts a corner"
        } else if hits_wall && state.break_count > 0 {
            "hits a wall, and no wall break remains"
        } else if hits_wall {
            "hits a wall"
        } else if is_inside && rules.options.key_count > 0 {
            "enters a door without its key"
        } else {
            "leaves the grid"
        };
        let name = &self.config.vocabulary.move_names[move_index];
        format!("the move {name} from {} {outcome}", self.format_point(point))
    }
}

fn create_visit_limit_error() -> Error {
    Error::new_input(format!("the search exceeds the limit of {MAX_VISIT_COUNT} states"))
}

/// Decodes the values that [`to_state_values`] has encoded.
fn to_maze_state(state: &State) -> MazeState {
    let [row, column] = [0, 1].map(|index| saturate_to_usize(state.values[index]));
    MazeState {
        point: Point { row, column },
        key_mask: state.values[2].try_into().unwrap_or(0),
        break_count: state.values[3].try_into().unwrap_or(0),
        heading: state.values[4].try_into().ok(),
    }
}

fn to_state_values(MazeState { point, key_mask, break_count, heading }: MazeState) -> [u64; 5] {
    let heading = heading.map_or(u64::MAX, u64::from);
    [point.row as u64, point.column as u64, key_mask.into(), break_count.into(), heading]
}

impl GridCase for MazeCase<'_> {
    fn get_start_cost(&self) -> Cost {
        self.maze.get_cost(self.maze.start_point()).map_or(0, Cost::from)
    }

    fn format_route_grid(&self, plan: &Plan<'_>) -> Result<String> {
        RouteGrid::new(self.config, &self.maze).format_plan(plan)
    }

    fn get_max_route_grid_bytes(&self) -> usize {
        RouteGrid::new(self.config, &self.maze).get_max_bytes()
    }

    fn has_space_cells(&self) -> bool {
        RouteGrid::new(self.config, &self.maze).has_space_cells()
    }

    fn parse_route_grid(
        &self,
        text: &[u8],
        ignores_letter_case: bool,
    ) -> Result<(Vec<RouteMark>, usize), RouteGridMismatch> {
        RouteGrid::new(self.config, &self.maze).parse_marks(text, ignores_letter_case)
    }

    fn is_route_marked(&self, marks: &[RouteMark], move_indexes: &[u8]) -> bool {
        RouteGrid::new(self.config, &self.maze).is_route_marked(marks, move_indexes)
    }

    fn find_marked_totals(
        &self,
        marks: &[RouteMark],
        must_be_optimal: bool,
    ) -> Result<Option<MarkedTotals>> {
        let route_grid = RouteGrid::new(self.config, &self.maze);
        let (rules, start) = (self.config.get_rules(&self.maze), self.maze.start_point());
        let mut exits = self.maze.list_exit_points()?;
        if let Some(FireDistances { grid, distances }) = self.fire_distances.get().map(Box::as_ref)
        {
            // A fire that crosses a route can follow it, so it only excludes exits.
            let route_lengths = compute_distances(grid, &[start]);
            let min_step_count = route_grid.count_marked_steps(marks);
            exits.retain(|&exit| {
                let cell = grid.to_index(exit);
                min_step_count.max(route_lengths[cell].into()) < distances[cell].into()
            });
        }
        create_state_indexer(&MazeProblem::new(&rules, start, &exits), DIJKSTRA_BYTES_PER_STATE)?;
        let can_backtrack = are_reversible(rules.moves)
            && rules.options.max_break_count == 0
            && self.maze.get_cost(start).is_some();
        let mut maze =
            MarkedMaze::new(&rules, start, &exits, marks).ok_or_else(create_visit_limit_error)?;
        let Some(bounds) = maze.compute_bounds() else { return Ok(None) };
        let has_route = if must_be_optimal {
            maze.has_optimal_route()
        } else {
            maze.has_any_route(can_backtrack)
        };
        let has_route = has_route.ok_or_else(create_visit_limit_error)?;
        Ok(has_route.then(|| route_grid.compute_marked_totals(marks, &bounds)))
    }
}

impl Case for MazeCase<'_> {
    fn vocabulary(&self) -> &MoveVocabulary {
        &self.config.vocabulary
    }

    fn solve(&self, request: &OutputRequest, handle_plan: &mut PlanHandler<'_>) -> Result<()> {
        SearchPlan::from_config(
            self.config,
            request.move_detail,
            self.maze.move_unit,
            Tuning::Optimized,
        )
        .run(self.config, &self.maze, handle_plan)
    }

    fn compute_query(&self, name: &str) -> Result<Option<QueryValue>> {
        compute_query(name, self.config, &self.maze)
    }

    fn as_grid(&self, _field_name: &str) -> Result<&dyn GridCase> {
        Ok(self)
    }

    fn explain_infeasibility(&self) -> Result<Option<String>> {
        let has_route_without_fire = || {
            let mut maze = self.maze.clone();
            maze.features.markers.retain(|&(_, kind)| kind != CellKind::Fire);
            has_route(self.config, &maze)
        };
        let reason = if self.config.endpoints.exit == EndpointSpec::Unused {
            "the fire cannot reach some floor cell"
        } else if self.maze.endpoints.is_start_blocked {
            "the start is on a wall"
        } else if self.maze.endpoints.exits.is_empty() {
            "the maze has no open exit"
        } else if self.maze.find_markers(CellKind::Fire).next().is_some()
            && has_route_without_fire()?
        {
            "the fire blocks every route"
        } else if self.config.direction_order.is_none() || self.config.needs_general_search {
            "no sequence of moves leads from the start to the exit"
        } else {
            "walls separate the start from the exit"
        };
        Ok(Some(reason.into()))
    }

    fn draw_plan(&self, plan: Option<&Plan<'_>>, writer: &mut Writer<'_>) -> Result<()> {
        draw_maze(self.config, &self.maze, plan, writer)
    }

    fn get_checker_limits(&self) -> Result<CheckerLimits> {
        const DISTANCE_BYTES_PER_CELL: usize = 12;
        let fires = self.maze.list_marker_points(CellKind::Fire)?;
        if !fires.is_empty() {
            let grid = self.config.create_byte_grid(&self.maze, DISTANCE_BYTES_PER_CELL)?;
            let distances = compute_distances(&grid, &fires);
            self.fire_distances.get_or_init(|| Box::new(FireDistances { grid, distances }));
        }
        let optimality = match self.config.route_mode {
            RouteMode::Shortest if self.config.has_costs => Optimality::LeastCost("cost"),
            RouteMode::Shortest => Optimality::FewestSteps,
            RouteMode::DepthFirst => Optimality::FirstFound,
            RouteMode::All => Optimality::AllPlans,
        };
        let cell_count = (self.maze.grid.row_count * self.maze.grid.column_count) as u64;
        // A route of this length can enter and leave every cell, before and after each key.
        let max_step_count =
            2 * cell_count * (1 + u64::from(self.config.rules.as_options().key_count));
        Ok(CheckerLimits {
            optimality,
            max_step_count,
            cell_count: Some(cell_count),
            seat_count: 0,
        })
    }

    fn has_optimal_plan(&self, step_count: Cost) -> Result<bool> {
        let rules = self.config.get_rules(&self.maze);
        // If a move can be free, only the fewest steps are optimal.
        if !self.config.has_costs || rules.options.has_free_moves {
            return Ok(false);
        }
        let problem =
            MazeProblem::new(&rules, self.maze.start_point(), &self.maze.list_exit_points()?);
        let indexer = create_state_indexer(&problem, 2 * size_of::<Cost>())?;
        has_optimal_plan(&problem, indexer, Objective::Cost, step_count)
            .map_err(|_| create_visit_limit_error())
    }

    fn start_state(&self) -> State {
        let rules = self.config.get_rules_by_name(&self.maze);
        let state = rules.get_start_state(self.maze.start_point());
        State { step_count: 0, values: to_state_values(state).into() }
    }

    fn apply_move(&self, state: &mut State, next_move: Move<'_>) -> Result<Cost, String> {
        let maze_state = to_maze_state(state);
        let rules = self.config.get_rules_by_name(&self.maze);
        // A move between two rooms first enters the passage between them.
        let (next_state, cost) = (0..self.maze.move_unit.cells_per_move())
            .try_fold((maze_state, 0), |(state, _), _| rules.apply_move(state, next_move.index))
            .ok_or_else(|| self.describe_illegal_move(maze_state, next_move.index))?;
        state.step_count += 1;
        state.values.copy_from_slice(&to_state_values(next_state));
        Ok(cost.into())
    }

    fn find_safety_violation(&self, state: &State) -> Option<String> {
        let FireDistances { grid, distances } = self.fire_distances.get()?.as_ref();
        let point = to_maze_state(state).point;
        let route_length = state.step_count * self.maze.move_unit.cells_per_move() as u64;
        let is_burning = u64::from(distances[grid.to_index(point)]) <= route_length;
        is_burning.then(|| format!("the route enters the fire at {}", self.format_point(point)))
    }

    fn is_goal(&self, state: &State) -> bool {
        let cell = self.maze.grid.to_index(to_maze_state(state).point);
        self.maze.endpoints.exits.binary_search(&cell).is_ok()
    }

    fn describe_goal_mismatch(&self, state: &State) -> String {
        let last_point = self.format_point(to_maze_state(state).point);
        match self.maze.endpoints.exits[..] {
            [exit] => {
                let exit = self.format_point(self.maze.grid.to_point(exit));
                format!("the route ends at {last_point}, expected the exit at {exit}")
            }
            _ => format!("the route ends at {last_point}, which is not an exit"),
        }
    }

    fn get_field_value(&self, state: &State, field_index: usize) -> FieldValue {
        FieldValue::Number(self.to_coordinate(saturate_to_usize(state.values[field_index])) as u128)
    }
}
