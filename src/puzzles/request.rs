//! What an output needs from the solvers, so that nothing else is computed.

use crate::puzzles::query::QuerySpec;

/// The results that an output template uses.
#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "an output can need any subset of these")]
pub struct OutputRequest {
    /// Whether the output uses a plan, or at least reports whether a plan exists.
    pub needs_plan: bool,
    /// How much the output shows of the plan's moves.
    pub move_detail: MoveDetail,
    /// Whether the output uses the plan's cost.
    pub needs_cost: bool,
    /// Whether the output shows the start state.
    pub needs_start: bool,
    /// Whether the output shows the route on the grid.
    pub needs_route_grid: bool,
    /// The queries whose values the output uses.
    pub queries: Vec<&'static QuerySpec>,
}

/// How much an output shows of the moves of a plan.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MoveDetail {
    /// Neither the moves nor their count, so a plan may omit even its step count.
    Hidden,
    /// Only the number of moves.
    #[default]
    Counted,
    /// Each move or state.
    Listed,
}

/// Which algorithms to use where a puzzle has several with the same result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tuning {
    /// The simplest algorithms, which `bundle` emits without `--tuned`.
    Textbook,
    /// The fastest algorithms, which the solver binary runs and `bundle --tuned` emits.
    Optimized,
}
