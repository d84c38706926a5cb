//! The interfaces between a puzzle and the graph searches.
//!
//! Among optimal plans, a search returns the lexicographically first in move order.

/// The cost of a move or a plan, such as a volume or a time.
pub type Cost = u128;

/// A puzzle as an implicit directed graph.
pub trait SearchProblem {
    /// A vertex of the graph.
    type State: Clone;
    /// The label of an edge.
    type Move: Clone;

    /// Returns the initial state.
    fn start_state(&self) -> Self::State;

    /// Calls `visit(move, successor, cost)` for each legal move, in move order. Costs are positive.
    fn for_each_successor(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Move, Self::State, Cost),
    );

    /// Whether a plan may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;
}

/// Maps states to indexes, so that a search can store per-state data in arrays.
pub trait StateIndexer<State> {
    /// Returns the unique index of `state`, which is below [`index_count`](Self::index_count).
    fn get_index(&mut self, state: &State) -> usize;

    /// Returns the required length of such an array.
    fn index_count(&self) -> usize;

    /// Returns the maximum number of states that a search may discover.
    fn state_limit(&self) -> usize;
}

/// The error of a search that exceeds its state limit.
#[derive(Debug)]
pub struct StateLimitExceeded;
