//! The choice of search algorithm, for the binary and for a bundle.

use crate::algorithms::maze::dfs::RouteEnumerator;
use crate::algorithms::maze::dial::{compute_least_cost_dial, find_cheapest_route_dial};
use crate::algorithms::maze::direction::{DirectionOrder, count_moves};
use crate::algorithms::maze::fire_bfs::find_escape_route;
use crate::algorithms::maze::optimized::branchless_bfs::find_route_branchless;
use crate::algorithms::maze::optimized::dispatch::find_route_runs;
use crate::algorithms::maze::optimized::layered_bfs::find_route_layered;
use crate::algorithms::maze::pruning::prune_dead_ends;
use crate::algorithms::maze::rules::MazeRules;
use crate::algorithms::maze::state_space::{MAX_STATE_COUNT, MazeProblem, MazeStateIndexer};
use crate::algorithms::maze::weighted_moves::compute_weighted_cost;
use crate::algorithms::search::cheapest_plan::find_cheapest_plan;
use crate::algorithms::search::compact_bfs::find_shortest_plan_compact;
use crate::algorithms::search::problem::StateIndexer;
use crate::allocation::check_allocation;
use crate::error::{Error, Result};
use crate::puzzles::case::PlanHandler;
use crate::puzzles::maze::config::{FIRST_RUN_CODE, MazeConfig, RouteMode};
use crate::puzzles::maze::directions::are_reversible;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};
use crate::puzzles::maze::symbols::CellKind;
use crate::puzzles::plan::Plan;
use crate::puzzles::request::{MoveDetail, Tuning};

// The bytes per cell that each search may need, besides the grid.
const BFS_BYTES_PER_CELL: usize = 10;
const DFS_BYTES_PER_CELL: usize = 2;
const PRUNING_BYTES_PER_CELL: usize = 40;
const BFS_BYTES_PER_STATE: usize = 5;
/// The memory that Dijkstra's algorithm needs per state of the general rules.
pub const DIJKSTRA_BYTES_PER_STATE: usize = 24;

/// An algorithm that finds the requested routes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchPlan {
    /// Textbook BFS.
    Bfs,
    /// Textbook BFS that computes the route's length, but not its moves.
    BfsDistanceOnly,
    /// BFS without a branch per neighbor, for any moves.
    BranchlessBfs,
    /// The searches on one bit per cell, for the four orthogonal moves in the given tie-break
    /// order.
    BitGridBfs(DirectionOrder),
    /// BFS that shares its queue with the fire.
    FireBfs,
    /// Textbook Dijkstra's algorithm.
    Dijkstra,
    /// Dial's algorithm.
    Dial,
    /// Dial's algorithm that computes the route's cost, but not its moves.
    DialCostOnly,
    /// Dijkstra's algorithm with move weights, without the route.
    WeightedCostOnly,
    /// BFS on the states of the general rules.
    StateBfs,
    /// BFS on a table of the rules for keys and wall breaks.
    LayeredBfs,
    /// Dijkstra's algorithm on the states of the general rules.
    StateDijkstra,
    /// The first route in depth-first order.
    Dfs,
    /// Every route in depth-first order.
    AllRoutes,
}

impl SearchPlan {
    /// Selects the algorithm for mazes of `config`.
    #[inline]
    pub fn from_config(
        config: &MazeConfig,
        detail: MoveDetail,
        move_unit: MoveUnit,
        tuning: Tuning,
    ) -> Self {
        match config.route_mode {
            RouteMode::Shortest => {
                Self::select_least_cost_search(config, detail, move_unit, tuning)
            }
            RouteMode::DepthFirst => Self::Dfs,
            RouteMode::All => Self::AllRoutes,
        }
    }

    /// Selects the algorithm for the route of least cost.
    #[inline]
    fn select_least_cost_search(
        config: &MazeConfig,
        detail: MoveDetail,
        move_unit: MoveUnit,
        tuning: Tuning,
    ) -> Self {
        let is_optimized = tuning == Tuning::Optimized;
        let has_only_move_weights = config.needs_general_search
            && config.rules.state_flag.is_none()
            && !config.has_illegal_moves()
            && config.symbol_options.fits_byte_grid();
        let has_fire = config.symbol_options.get_symbols(CellKind::Fire).is_some();
        match config.direction_order {
            _ if has_only_move_weights && detail == MoveDetail::Hidden => Self::WeightedCostOnly,
            _ if config.needs_general_search && config.has_costs => Self::StateDijkstra,
            _ if config.needs_general_search && has_fire => Self::FireBfs,
            _ if config.needs_general_search && is_optimized && !config.has_illegal_moves() => {
                Self::LayeredBfs
            }
            _ if config.needs_general_search => Self::StateBfs,
            _ if config.has_costs && !is_optimized => Self::Dijkstra,
            _ if config.has_costs && detail == MoveDetail::Hidden => Self::DialCostOnly,
            _ if config.has_costs => Self::Dial,
            Some(order) if is_optimized && move_unit == MoveUnit::Cell => Self::BitGridBfs(order),
            _ if has_fire => Self::FireBfs,
            _ if is_optimized => Self::BranchlessBfs,
            _ if detail == MoveDetail::Listed => Self::Bfs,
            _ => Self::BfsDistanceOnly,
        }
    }

    /// Whether the search itself ignores an exit that is a wall, as [`OnWall::Walk`] requires.
    ///
    /// [`OnWall::Walk`]: crate::algorithms::maze::endpoints::OnWall::Walk
    pub fn ignores_wall_exits(self) -> bool {
        !matches!(self, Self::BitGridBfs(_))
    }

    /// Runs the search on `maze`, and calls `handle_plan` for each route.
    #[inline]
    pub fn run(
        self,
        config: &MazeConfig,
        maze: &MazeInstance,
        handle_plan: &mut PlanHandler<'_>,
    ) -> Result<()> {
        let Self::BitGridBfs(order) = self else {
            return self.run_on_byte_grid(config, maze, handle_plan);
        };
        let (start, exits) = (maze.endpoints.start, &maze.endpoints.exits);
        // The search tables take half a byte per cell, and a route through every cell takes another
        // half.
        check_allocation(maze.grid.floor.len() + 64 * (exits.len() + maze.features.markers.len()))?;
        let fires: Vec<_> = maze.find_markers(CellKind::Fire).collect();
        let Some(runs) = find_route_runs(&maze.grid, start, exits, &fires, order) else {
            return Ok(());
        };
        let (step_count, codes) =
            (count_moves(&runs), &runs.iter().map(|run| FIRST_RUN_CODE + run.0));
        handle_plan(&Plan { step_count, cost: step_count.into(), codes, ..Plan::EMPTY })
    }

    fn run_on_byte_grid(
        self,
        config: &MazeConfig,
        maze: &MazeInstance,
        handle_plan: &mut PlanHandler<'_>,
    ) -> Result<()> {
        let (start, exits) = (maze.start_point(), &maze.list_exit_points()?);
        let create_grid = || config.create_byte_grid(maze, BFS_BYTES_PER_CELL);
        let route = match self {
            // Only bundles run the textbook searches. The optimized ones return the same route.
            Self::Bfs | Self::BfsDistanceOnly | Self::BranchlessBfs | Self::BitGridBfs(_) => {
                find_route_branchless(create_grid()?, start, exits)
            }
            Self::FireBfs => find_escape_route(
                &create_grid()?,
                start,
                exits,
                &maze.list_marker_points(CellKind::Fire)?,
            ),

            Self::LayeredBfs => {
                let rules = config.get_rules(maze);
                let problem = MazeProblem::new(&rules, start, exits);
                let indexer = create_state_indexer(&problem, BFS_BYTES_PER_STATE)?;
                find_route_layered(&rules, start, exits, indexer.index_count())
            }
            Self::StateBfs | Self::StateDijkstra => {
                find_general_route(&config.get_rules(maze), config.has_costs)?
            }
            Self::Dijkstra | Self::Dial => find_cheapest_route_dial(create_grid()?, start, exits),
            Self::DialCostOnly => {
                return emit_cost(
                    compute_least_cost_dial(create_grid()?, start, exits),
                    handle_plan,
                );
            }
            Self::WeightedCostOnly => {
                let grid = config.create_byte_grid(maze, DIJKSTRA_BYTES_PER_STATE)?;
                let move_weights = config.rules.as_options().move_weights;
                return emit_cost(
                    compute_weighted_cost(&grid, move_weights, start, exits),
                    handle_plan,
                );
            }
            Self::Dfs => {
                let grid = config.create_byte_grid(maze, DFS_BYTES_PER_CELL)?;
                let mut routes = RouteEnumerator::new(grid, start, exits);
                return routes
                    .next_route()
                    .map_or(Ok(()), |route| emit_route(config, maze, route, handle_plan));
            }
            Self::AllRoutes => {
                let mut routes = enumerate_routes(config, maze)?;
                while let Some(route) = routes.next_route() {
                    emit_route(config, maze, route, handle_plan)?;
                }
                return Ok(());
            }
        };
        route.map_or(Ok(()), |route| emit_route(config, maze, &route, handle_plan))
    }
}

/// Whether `maze` has a route under the rules of `config`.
pub fn has_route(config: &MazeConfig, maze: &MazeInstance) -> Result<bool> {
    let search_plan = SearchPlan::select_least_cost_search(
        config,
        MoveDetail::Hidden,
        maze.move_unit,
        Tuning::Optimized,
    );
    let mut is_found = false;
    search_plan.run(config, maze, &mut |_| {
        is_found = true;
        Ok(())
    })?;
    Ok(is_found)
}

/// Returns the move indexes of the best route under any `rules`: the cheapest if `has_costs`, and
/// otherwise the shortest.
pub fn find_general_route(
    rules: &MazeRules<'_, MazeInstance>,
    has_costs: bool,
) -> Result<Option<Vec<u8>>> {
    let problem =
        MazeProblem::new(rules, rules.terrain.start_point(), &rules.terrain.list_exit_points()?);
    let bytes_per_state = if has_costs { DIJKSTRA_BYTES_PER_STATE } else { BFS_BYTES_PER_STATE };
    let indexer = create_state_indexer(&problem, bytes_per_state)?;
    let route = if has_costs {
        find_cheapest_plan(&problem, indexer)
    } else {
        find_shortest_plan_compact(&problem, indexer)
    };
    // The indexer of a maze has no limit on the discovered states, so the search cannot fail.
    Ok(route.unwrap_or(None))
}

/// Returns the indexer of `problem`. Fails if the state space exceeds its limit, or if there is no
/// memory for a search that needs `bytes_per_state`.
pub fn create_state_indexer(
    problem: &MazeProblem<'_, MazeInstance>,
    bytes_per_state: usize,
) -> Result<MazeStateIndexer> {
    let indexer = problem.create_indexer().ok_or_else(|| {
        Error::new_input(format!(
            "the state space exceeds the limit of {MAX_STATE_COUNT} states; use a smaller maze, \
             or fewer keys or wall breaks"
        ))
    })?;
    check_allocation(indexer.index_count() * bytes_per_state).map(|()| indexer)
}

/// Creates the enumerator of every route of `maze`. If the moves are reversible, dead-end cells,
/// which are on no route, are removed first.
pub fn enumerate_routes(config: &MazeConfig, maze: &MazeInstance) -> Result<RouteEnumerator> {
    let mut grid = config.create_byte_grid(maze, PRUNING_BYTES_PER_CELL)?;
    let (start, exits) = (maze.start_point(), maze.list_exit_points()?);
    if are_reversible(&config.moves) {
        prune_dead_ends(&mut grid, start, &exits);
    }
    Ok(RouteEnumerator::new(grid, start, &exits))
}

/// Calls `handle_plan` for `route`, which has one move index per cell that it enters.
fn emit_route(
    config: &MazeConfig,
    maze: &MazeInstance,
    route: &[u8],
    handle_plan: &mut PlanHandler<'_>,
) -> Result<()> {
    let codes = &route.iter().copied().step_by(maze.move_unit.cells_per_move());
    let step_count = codes.len() as u64;
    let cost = if config.has_costs {
        config.get_rules(maze).compute_route_cost(maze.start_point(), route)
    } else {
        step_count
    };
    handle_plan(&Plan { step_count, cost: cost.into(), codes, ..Plan::EMPTY })
}

/// Calls `handle_plan` with a plan that has only its `cost`, if there is one.
fn emit_cost(cost: Option<u64>, handle_plan: &mut PlanHandler<'_>) -> Result<()> {
    cost.map_or(Ok(()), |cost| handle_plan(&Plan { cost: cost.into(), ..Plan::EMPTY }))
}
