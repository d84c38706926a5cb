//! The Rust source that a puzzle contributes to a bundle's `main`.
//!
//! Snippets refer to each other's variables by name. Each number field of the input has a variable,
//! named by [`variables`](super::variables). A plan is `plan`, its list of states is `states`, and
//! within the template of one move or state, `state` is the state after move number `step`.

use crate::bundle::codegen::syntax::Statement;
use crate::puzzles::query::QuerySpec;

/// The source fragments with which a generated `main` reads a case and solves it.
#[derive(Default)]
pub struct SolverSnippets {
    /// The directory, from `src/`, of the algorithms that the snippets call.
    pub algorithm_directory: &'static str,
    /// Whether `main` avoids the general routines for numbers and text, which would dominate the
    /// time of a tiny case.
    pub has_tuned_io: bool,
    /// The name and the definition of each constant. Unused constants are omitted.
    pub constants: Vec<(&'static str, String)>,
    /// The statements before the first case.
    pub prelude: Vec<Statement>,
    /// The statements that read the grid or the list of crossing times. They run at the template's
    /// body token, or after the last field if the template has no body token.
    pub body: Vec<Statement>,
    /// The statements that validate the fields and build the problem from them.
    pub setup: Vec<Statement>,
    /// Each requested query, with the expression for its value.
    pub queries: Vec<(&'static QuerySpec, String)>,
    /// The snippets that find a plan, unless the condition of `special_plan` holds.
    pub plan: PlanSnippets,
    /// A condition expression, and the snippets that replace `plan` when it is true. `None` if
    /// `plan` applies to every case.
    pub special_plan: Option<(String, PlanSnippets)>,
    /// The expression for the start state.
    pub start_state: String,
    /// For each state field of the vocabulary, the expression for its value in `state`.
    pub state_fields: Vec<String>,
    /// For each move index in a plan, the index of the move's name. `None` if every move index
    /// equals its name index.
    pub name_indexes: Option<Vec<u8>>,
}

/// The expression that searches for a plan, and the expressions for the plan's properties.
#[derive(Default)]
pub struct PlanSnippets {
    /// The expression that searches for a plan.
    pub search: Search,
    /// Whether a plan can have no moves.
    pub may_be_empty: bool,
    /// The expression for the plan's number of moves.
    pub step_count: String,
    /// The expression for the plan's total cost.
    pub cost: String,
    /// The expression for the plan's list of states.
    pub states: String,
    /// The expression for the list of move indexes, which is bound to `operations`. `None` if the
    /// moves are read directly from `plan`.
    pub move_indexes: Option<String>,
    /// An optimized expression for the whole text of `{moves}`, or `None` to format each move
    /// separately.
    pub move_list_text: Option<String>,
    /// The expression for the name index of move number `step`, or `None` if the plan has a list of
    /// move indexes.
    pub name_index: Option<String>,
    /// The expression for the crew's names in move number `step`.
    pub crew: String,
    /// The expression for the cost of move number `step`.
    pub move_cost: String,
    /// The cost of the start cell of a maze.
    pub start_cost: String,
    /// The text of `{route_grid}`.
    pub route_grid: String,
}

/// An expression that searches for plans.
pub enum Search {
    /// An expression that evaluates to the plan, or to `None` if there is no solution.
    Plan(String),
    /// An expression that evaluates to only the plan's step count or cost, or to `None` if there is
    /// no solution.
    Number {
        /// The variable to bind: `step_count` or `cost`.
        variable: &'static str,
        /// The expression that calls the search function.
        call: String,
    },
    /// An expression for an enumerator whose `next_route` method returns each plan in turn.
    AllPlans(String),
}

impl Search {
    /// The source of the expression.
    pub fn call(&self) -> &str {
        let (Self::Plan(call) | Self::Number { call, .. } | Self::AllPlans(call)) = self;
        call
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::Plan(String::new())
    }
}
