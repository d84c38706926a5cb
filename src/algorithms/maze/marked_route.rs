//! Decides whether a set of marked cells is exactly the cells of some route.
//!
//! A depth-first search follows the moves that avoid the unmarked cells, and accepts a path that
//! has entered every marked cell. For an optimal route it follows only *tight* moves, which reach
//! each state at the minimum cost that Dijkstra's algorithm gives.
//!
//! If a path can repeat no cell, two paths to a state are equivalent if they have entered equally
//! many marked cells. Otherwise the sets must be equal, by their hashes.
//!
//! # Complexity
//! Dijkstra's algorithm, and then a number of visits that is limited to [`MAX_VISIT_COUNT`] plus a
//! multiple of the marked cells.

use std::collections::HashSet;

use crate::algorithms::maze::point::{Point, to_row_major_index};
use crate::algorithms::maze::rules::{MazeRules, State};
use crate::algorithms::maze::state_space::{MazeProblem, MazeStateIndexer};
use crate::algorithms::maze::terrain::Terrain;
use crate::algorithms::search::dijkstra::dijkstra;
use crate::algorithms::search::optimal_plans::{MAX_VISIT_COUNT, Objective, ReweightedProblem};
use crate::algorithms::search::problem::{Cost, SearchProblem, StateIndexer};

/// What a picture of a route says about one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RouteMark {
    /// The route does not enter the cell.
    Excluded,
    /// The route enters the cell.
    Included,
    /// The cell looks the same whether or not the route enters it.
    Unknown,
}

/// An item of the depth-first search's stack.
enum Visit {
    Enter(State),
    /// Backtracks from the cell that has this row-major index.
    Leave(usize),
}

/// Bounds on the totals of the routes that enter no excluded cell.
pub struct RouteBounds {
    /// The step count of the shortest route.
    pub min_step_count: u64,
    /// The cost of the cheapest route.
    pub min_cost: Cost,
    /// The number of cells that the routes can enter, including the start.
    pub reachable_cell_count: u64,
}

/// An adapter for `problem` that omits each move to a state that fails `is_allowed`.
struct RestrictedProblem<'a, Problem, Predicate> {
    problem: &'a Problem,
    is_allowed: Predicate,
}

impl<Problem: SearchProblem, Predicate: Fn(&Problem::State) -> bool> SearchProblem
    for RestrictedProblem<'_, Problem, Predicate>
{
    type State = Problem::State;
    type Move = Problem::Move;

    fn start_state(&self) -> Self::State {
        self.problem.start_state()
    }

    fn for_each_successor(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(Self::Move, Self::State, Cost),
    ) {
        self.problem.for_each_successor(state, |next_move, successor, cost| {
            if (self.is_allowed)(&successor) {
                visit(next_move, successor, cost);
            }
        });
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.problem.is_goal(state)
    }
}

/// A maze, and the marks that a route through it must match.
pub struct MarkedMaze<'a, Cells> {
    rules: &'a MazeRules<'a, Cells>,
    problem: MazeProblem<'a, Cells>,
    indexer: MazeStateIndexer,
    /// The mark of each cell, in row-major order.
    marks: &'a [RouteMark],
}

impl<'a, Cells: Terrain> MarkedMaze<'a, Cells> {
    /// Returns `None` if the maze exceeds the state limit.
    pub fn new(
        rules: &'a MazeRules<'a, Cells>,
        start: Point,
        exits: &[Point],
        marks: &'a [RouteMark],
    ) -> Option<Self> {
        let problem = MazeProblem::new(rules, start, exits);
        Some(Self { rules, indexer: problem.create_indexer()?, problem, marks })
    }

    /// Returns the bounds, or `None` if every route enters an excluded cell.
    pub fn compute_bounds(&mut self) -> Option<RouteBounds> {
        let (_, column_count) = self.rules.terrain.dimensions();
        let get_cell = |state: &State| to_row_major_index(state.point, column_count);
        let is_allowed = |state: &State| self.marks[get_cell(state)] != RouteMark::Excluded;
        let problem = &RestrictedProblem { problem: &self.problem, is_allowed };
        let mut is_reachable = vec![false; self.marks.len()];
        let mut find_minimum = |objective| {
            let mut minimum = None;
            dijkstra(
                &ReweightedProblem { problem, objective },
                &mut self.indexer,
                |state, total| {
                    is_reachable[get_cell(state)] = true;
                    minimum = minimum.or(problem.is_goal(state).then_some(total));
                    false
                },
            )
            .ok()?;
            minimum
        };
        Some(RouteBounds {
            min_step_count: find_minimum(Objective::StepCount)? as u64,
            min_cost: find_minimum(Objective::Cost)? >> self.problem.step_bit_count,
            reachable_cell_count: is_reachable.into_iter().map(u64::from).sum(),
        })
    }

    /// Whether some optimal route matches the marks. Returns `None` if the search exceeds its
    /// limit.
    pub fn has_optimal_route(mut self) -> Option<bool> {
        let mut goal_entry = None;
        // Each entry is the minimum cost plus 1.
        let entries = dijkstra(&self.problem, &mut self.indexer, |state, cost| {
            goal_entry = self.problem.is_goal(state).then_some(cost + 1);
            goal_entry.is_some()
        })
        .ok()?;
        let Some(goal_entry) = goal_entry else { return Some(false) };
        let options = self.rules.options;
        let may_repeat_cells = options.key_count > 0 || options.max_break_count > 0;
        self.search_paths(may_repeat_cells, |source, destination, cost| {
            entries[source] + cost == entries[destination] && entries[destination] <= goal_entry
        })
    }

    /// Whether a route of any length, which may repeat cells, matches the marks. `can_backtrack` is
    /// whether the opposite of every move is legal after it. Returns `None` if the search exceeds
    /// its limit.
    pub fn has_any_route(mut self, can_backtrack: bool) -> Option<bool> {
        let (mut stack, mut has_goal) = (vec![self.problem.start_state()], false);
        let mut is_visited = vec![false; self.indexer.index_count()];
        let mut unreached_marks = self.marks.to_vec();
        while let Some(state) = stack.pop() {
            let (cell, state_index) = (self.get_cell(&state), self.indexer.get_index(&state));
            if self.marks[cell] != RouteMark::Excluded && !is_visited[state_index] {
                (is_visited[state_index], unreached_marks[cell]) = (true, RouteMark::Unknown);
                has_goal |= self.problem.is_goal(&state);
                self.problem.for_each_successor(&state, |_, successor, _| stack.push(successor));
            }
        }
        // A route that can backtrack can enter every reachable cell before it goes to the exit.
        let is_connected = has_goal && !unreached_marks.contains(&RouteMark::Included);
        if !is_connected || can_backtrack {
            return Some(is_connected);
        }
        self.search_paths(true, |_, _, _| true)
    }

    fn get_cell(&self, state: &State) -> usize {
        let (_, column_count) = self.rules.terrain.dimensions();
        to_row_major_index(state.point, column_count)
    }

    /// Searches the paths whose moves satisfy `is_allowed(source, destination, cost)`, which takes
    /// state indexes.
    fn search_paths(
        &mut self,
        may_repeat_cells: bool,
        is_allowed: impl Fn(usize, usize, Cost) -> bool,
    ) -> Option<bool> {
        let marks = self.marks;
        let included_count = marks.iter().filter(|&&mark| mark == RouteMark::Included).count();
        let get_hash = |cell: usize| if may_repeat_cells { hash_index(cell) } else { 1 };
        let mut entry_counts = vec![0_u32; marks.len()];
        let (mut covered_count, mut covered_hash) = (0, 0_u64);
        let (mut stack, mut visited) =
            (vec![Visit::Enter(self.problem.start_state())], HashSet::new());
        while let Some(visit) = stack.pop() {
            let state = match visit {
                Visit::Enter(state) => state,
                Visit::Leave(cell) => {
                    entry_counts[cell] -= 1;
                    if entry_counts[cell] == 0 {
                        covered_count -= 1;
                        covered_hash = covered_hash.wrapping_sub(get_hash(cell));
                    }
                    continue;
                }
            };
            let (cell, state_index) = (self.get_cell(&state), self.indexer.get_index(&state));
            if marks[cell] == RouteMark::Excluded || !visited.insert((state_index, covered_hash)) {
                continue;
            }
            if visited.len() > MAX_VISIT_COUNT + 16 * included_count {
                return None;
            }
            if marks[cell] == RouteMark::Included {
                entry_counts[cell] += 1;
                stack.push(Visit::Leave(cell));
                if entry_counts[cell] == 1 {
                    covered_count += 1;
                    covered_hash = covered_hash.wrapping_add(get_hash(cell));
                }
            }
            if self.problem.is_goal(&state) && covered_count == included_count {
                return Some(true);
            }
            self.problem.for_each_successor(&state, |_, successor, cost| {
                if is_allowed(state_index, self.indexer.get_index(&successor), cost) {
                    stack.push(Visit::Enter(successor));
                }
            });
        }
        Some(false)
    }
}

/// Returns a pseudorandom number for `index`, so that a sum of them identifies a set.
fn hash_index(index: usize) -> u64 {
    let product = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
