//! The order in which small cases are preferred as examples in a problem statement.

use std::cmp::Reverse;

use crate::generate::case::GeneratedCase;
use crate::generate::generator::Generator;
use crate::generate::maze::edge_cases::RULE_CASE_PREFIX;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::puzzles::request::MoveDetail;

/// The suitability of a case as an example. Greater is better; the fields are in priority order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ExampleRank {
    has_solution: bool,
    /// Whether the answer depends on an optional maze rule, such as keys.
    exercises_rule: bool,
    /// The difference between the solution's step count and the preferred one.
    step_count_error: Reverse<u64>,
    /// The wall count or the count of the other cells, whichever is less.
    minority_cell_count: usize,
}

impl ExampleRank {
    /// Ranks `case`, whose solution ideally has `preferred_step_count` moves.
    pub(super) fn new(
        generator: &Generator<'_>,
        case: &GeneratedCase,
        preferred_step_count: u64,
    ) -> Self {
        let Ok(Some(solution)) = generator.solve_case(case, MoveDetail::Counted) else {
            return Self::default();
        };
        let edge_case_names = generator.puzzle.classify_edge_cases(&generator.config, case);
        let wall_count = case.grid.as_ref().map_or(0, EditableGrid::count_walls);
        Self {
            has_solution: true,
            exercises_rule: edge_case_names.iter().any(|name| name.starts_with(RULE_CASE_PREFIX)),
            step_count_error: Reverse(solution.step_count.abs_diff(preferred_step_count)),
            minority_cell_count: wall_count.min(case.count_cells() - wall_count),
        }
    }
}
