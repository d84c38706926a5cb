//! One case of any puzzle, as the printer, the checker and the generator use it.

use std::ops::{Range, RangeInclusive};

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::maze::marked_route::RouteMark;
use crate::algorithms::search::problem::Cost;
use crate::error::Result;
use crate::io::writer::Writer;
use crate::puzzles::plan::{FieldValue, Move, MoveVocabulary, Plan, State};
use crate::puzzles::query::{QueryValue, create_mismatch_error};
use crate::puzzles::request::OutputRequest;

/// Receives each plan that a solver finds.
pub type PlanHandler<'a> = dyn FnMut(&Plan<'_>) -> Result<()> + 'a;

/// Which plans are correct answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Optimality {
    /// Any plan with the fewest moves.
    FewestSteps,
    /// Any plan with the least cost. The string is the name of the cost in messages.
    LeastCost(&'static str),
    /// Only the first plan that the configured search finds.
    FirstFound,
    /// Every plan, in the order of the configured search.
    AllPlans,
}

/// The parameters of a case that the checker needs.
pub struct CheckerLimits {
    /// Which plans the checker accepts as correct.
    pub optimality: Optimality,
    /// An upper bound on the length of a reasonable plan that need not be optimal.
    pub max_step_count: u64,
    /// The number of cells of a maze, or `None` for other puzzles.
    pub cell_count: Option<u64>,
    /// The maximum crew size of a crossing, or 0 for other puzzles.
    pub seat_count: usize,
}

/// The first difference between the text of a `{route_grid}` and the grid of its case.
pub struct RouteGridMismatch {
    /// The byte offset in the text.
    pub offset: usize,
    /// A description of the expected text.
    pub expected: String,
}

/// What the marks of a `{route_grid}` imply about its route.
pub struct MarkedTotals {
    /// The possible step counts. A marker looks the same whether or not the route enters it.
    pub step_counts: RangeInclusive<u64>,
    /// The possible costs.
    pub cost: MarkedCost,
}

/// What the marks of a `{route_grid}` imply about the cost of its route.
pub enum MarkedCost {
    /// The cost exceeds the step count by this amount.
    Excess(i128),
    /// The cost also depends on the order of the cells, and this is its minimum.
    AtLeast(Cost),
}

/// The operations on a case that is a grid of cells.
pub trait GridCase {
    /// Returns the cost of the start cell, which is 0 for a wall.
    fn get_start_cost(&self) -> Cost;

    /// Returns the grid in the input's symbols, with the route of `plan` marked.
    fn format_route_grid(&self, plan: &Plan<'_>) -> Result<String>;

    /// Returns an upper bound on the length of a correct `{route_grid}`, in bytes.
    fn get_max_route_grid_bytes(&self) -> usize;

    /// Whether a space is a cell of `{route_grid}`, so that runs of spaces are not equivalent.
    fn has_space_cells(&self) -> bool;

    /// Parses the `{route_grid}` at the start of `text`. Returns the mark of each cell in row-major
    /// order, and the length of the grid in bytes.
    fn parse_route_grid(
        &self,
        text: &[u8],
        ignores_letter_case: bool,
    ) -> Result<(Vec<RouteMark>, usize), RouteGridMismatch>;

    /// Whether `marks` show the route whose moves have the name indexes `move_indexes`.
    fn is_route_marked(&self, marks: &[RouteMark], move_indexes: &[u8]) -> bool;

    /// Returns the totals of a route that `marks` show, or `None` if they show none. The route must
    /// be optimal if `must_be_optimal`. [`Case::get_checker_limits`] must have been called.
    fn find_marked_totals(
        &self,
        marks: &[RouteMark],
        must_be_optimal: bool,
    ) -> Result<Option<MarkedTotals>>;
}

/// One case of a puzzle.
pub trait Case {
    /// Returns the names of the case's moves and state fields.
    fn vocabulary(&self) -> &MoveVocabulary;

    /// Calls `handle_plan` for each requested plan: at most one, except under `--route all`.
    fn solve(&self, request: &OutputRequest, handle_plan: &mut PlanHandler<'_>) -> Result<()>;

    /// Returns the value of the query `name`, or `None` if the query has no value for this case.
    fn compute_query(&self, name: &str) -> Result<Option<QueryValue>> {
        Err(create_mismatch_error(name))
    }

    /// Returns this case as a grid, or fails because the field `field_name` requires one.
    fn as_grid(&self, field_name: &str) -> Result<&dyn GridCase> {
        Err(create_mismatch_error(field_name))
    }

    /// Returns the reason why the case has no plan, or `None` if no simple reason is known.
    fn explain_infeasibility(&self) -> Result<Option<String>>;

    /// Draws the case and `plan` to `writer`. `plan` is `None` if there is no plan to draw.
    fn draw_plan(&self, plan: Option<&Plan<'_>>, writer: &mut Writer<'_>) -> Result<()>;

    /// Prepares the case for replaying plans, and returns the checker's parameters.
    fn get_checker_limits(&self) -> Result<CheckerLimits>;

    /// Whether some optimal plan has `total` as its secondary total: the step count where the cost
    /// is minimized, and the cost otherwise. Called only if `total` differs from the secondary
    /// total of the plan from [`solve`](Self::solve). Fails if the search exceeds its state or
    /// memory limit.
    fn has_optimal_plan(&self, _total: Cost) -> Result<bool> {
        Ok(false)
    }

    /// Returns the name of each traveller of a crossing, by id.
    fn list_traveller_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Returns the state before the first move.
    fn start_state(&self) -> State;

    /// Returns the range that contains the index of every legal move from `state`.
    fn get_move_indexes(&self, _state: &State) -> Range<usize> {
        0..self.vocabulary().move_names.len()
    }

    /// Returns the crew that leads from `state` to the state that `fields` describes. Each element
    /// of `fields` is a state field's index and value.
    fn infer_crew(&self, _state: &State, _fields: &[(usize, FieldValue)]) -> Vec<TravellerId> {
        Vec::new()
    }

    /// Applies `next_move` to `state` and returns the move's cost. The error names the violated
    /// rule.
    fn apply_move(&self, state: &mut State, next_move: Move<'_>) -> Result<Cost, String>;

    /// Describes why `state` is unsafe, or returns `None` if `state` is safe.
    fn find_safety_violation(&self, _state: &State) -> Option<String> {
        None
    }

    /// Whether a plan may end in `state`.
    fn is_goal(&self, state: &State) -> bool;

    /// Describes how `state` differs from the goal.
    fn describe_goal_mismatch(&self, state: &State) -> String;

    /// Returns the value in `state` of the vocabulary's state field at `field_index`.
    fn get_field_value(&self, state: &State, field_index: usize) -> FieldValue;
}
