//! Parses and verifies a `{route_grid}` in the output under test.

use crate::algorithms::maze::marked_route::RouteMark;
use crate::algorithms::search::problem::Cost;
use crate::check::context::{AcceptanceCriterion, CaseContext, Score};
use crate::check::output_reader::{
    AnswerError, CheckResult, Offset, OutputReader, collect_ok_or_first_error,
};
use crate::puzzles::case::{GridCase, MarkedCost, MarkedTotals, RouteGridMismatch};

/// A parsed `{route_grid}`.
pub struct MarkedGrid {
    /// The mark of each cell, in row-major order.
    marks: Vec<RouteMark>,
    /// The offset in the output after the last cell.
    pub end_offset: Offset,
}

fn get_grid<'a>(context: &CaseContext<'a>, offset: Offset) -> CheckResult<&'a dyn GridCase> {
    let grid = context.case.as_grid("route_grid");
    grid.map_err(|error| AnswerError::Undecidable(offset, error.to_string()))
}

/// Returns each parse of the grid at `offset`.
pub fn parse_route_grid(
    context: &CaseContext<'_>,
    reader: &mut OutputReader<'_>,
    offset: Offset,
) -> CheckResult<Vec<MarkedGrid>> {
    let grid = get_grid(context, offset)?;
    // The reader has skipped the whitespace before `offset`, which may be cells.
    let start_offsets =
        if grid.has_space_cells() { reader.list_grid_starts(offset) } else { vec![offset] };
    let (max_bytes, ignores_letter_case) =
        (grid.get_max_route_grid_bytes(), reader.ignores_letter_case);
    collect_ok_or_first_error(start_offsets.into_iter().map(|start_offset| {
        match grid.parse_route_grid(reader.peek_bytes(start_offset, max_bytes), ignores_letter_case)
        {
            Ok((marks, length)) => {
                Ok(MarkedGrid { marks, end_offset: offset.max(start_offset + length) })
            }
            Err(RouteGridMismatch { offset, expected }) => {
                Err(reader.create_format_error(start_offset + offset, &expected))
            }
        }
    }))
}

impl MarkedGrid {
    /// Fails unless the grid shows the listed route, whose moves are `move_indexes`.
    pub fn verify_listed_route(
        &self,
        context: &CaseContext<'_>,
        move_indexes: &[u8],
    ) -> CheckResult<()> {
        if get_grid(context, self.end_offset)?.is_route_marked(&self.marks, move_indexes) {
            return Ok(());
        }
        Err(self.create_error("the listed route"))
    }

    /// Fails unless the grid shows an acceptable route. Returns the score of that route, with the
    /// totals that are nearest to `claimed_score`.
    pub fn verify_unlisted_route(
        &self,
        context: &CaseContext<'_>,
        claimed_score: Score,
    ) -> CheckResult<Score> {
        let grid = get_grid(context, self.end_offset)?;
        let must_be_optimal = !matches!(context.criterion, AcceptanceCriterion::StepLimit(_));
        let totals = grid.find_marked_totals(&self.marks, must_be_optimal).map_err(|error| {
            AnswerError::Undecidable(
                self.end_offset,
                format!("cannot verify {{route_grid}}: {error}"),
            )
        })?;
        let MarkedTotals { step_counts, cost } = totals.ok_or_else(|| {
            self.create_error(if must_be_optimal { "an optimal route" } else { "a route" })
        })?;
        let step_count = claimed_score.step_count.clamp(*step_counts.start(), *step_counts.end());
        let cost = match cost {
            _ if must_be_optimal => claimed_score.cost,
            MarkedCost::Excess(excess) => Cost::from(step_count).saturating_add_signed(excess),
            MarkedCost::AtLeast(min_cost) => claimed_score.cost.max(min_cost),
        };
        Ok(Score { step_count, cost })
    }

    fn create_error(&self, route_description: &str) -> AnswerError {
        let message =
            format!("{{route_grid}}: the marked cells are not those of {route_description}");
        AnswerError::Wrong(self.end_offset, message)
    }
}
