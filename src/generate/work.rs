//! Deterministic estimates of the work that a generated case needs, and budgets of that work.
//!
//! A seed must give the same bytes on every machine, so no limit may depend on the clock. One unit
//! of work is on the order of a nanosecond.

use crate::format::Format;
use crate::generate::case::GeneratedCase;
use crate::puzzles::crossing::fields::SEATS;
use crate::puzzles::jugs::fields::CAPACITIES;
use crate::template::input::InputTemplate;

/// The work of a jug search that runs to its state limit.
const MAX_SEARCH_WORK: u64 = 4_000_000_000;
const WORK_PER_CELL: u64 = 50;
const WORK_PER_LIST_ITEM: u64 = 150;
/// A case is charged at most this multiple of the work of the smallest case. A budget is therefore
/// exhausted only if the lower bounds are large, regardless of the upper bounds.
const MAX_CHARGE_RATIO: u64 = 16;

/// The work that one stage of a test set may still do.
pub(super) struct WorkBudget {
    remaining_work: u64,
    max_charge: u64,
}

impl WorkBudget {
    /// Creates a budget of `total_work`, for a format whose smallest case needs `min_case_work`.
    pub(super) fn new(total_work: u64, min_case_work: u64) -> Self {
        let max_charge = min_case_work.saturating_mul(MAX_CHARGE_RATIO);
        Self { remaining_work: total_work, max_charge }
    }

    /// Deducts the `work` of one case, capped at `max_charge`.
    pub(super) fn charge_work(&mut self, work: u64) {
        self.remaining_work = self.remaining_work.saturating_sub(work.min(self.max_charge));
    }

    /// Whether the remaining work is 0.
    pub(super) fn is_exhausted(&self) -> bool {
        self.remaining_work == 0
    }
}

/// Estimates the work to generate, parse and solve `case`, which has the fields of `template`.
pub(super) fn estimate_work(
    format: &Format,
    template: &InputTemplate,
    case: &GeneratedCase,
) -> u64 {
    if let Some(grid) = &case.grid {
        let maze_config = &format.puzzles.maze;
        // A general search applies every move to every state, and a state is at least a cell.
        let search_factor =
            if maze_config.needs_general_search { maze_config.moves.len() } else { 1 };
        return WORK_PER_CELL * (grid.cells.len() * search_factor) as u64;
    }
    let capacity_fields = CAPACITIES.iter().filter(|field| template.fields.contains(field));
    let capacities: Vec<_> = capacity_fields.filter_map(|&field| case.values.get(field)).collect();
    if !capacities.is_empty() {
        return estimate_jug_work(format, template, &capacities);
    }
    // A crossing's search is at most quadratic in the largest group size.
    let group_fields = template.fields.iter().filter(|&&field| field != SEATS);
    let max_group_size = group_fields.filter_map(|&field| case.values.get(field)).fold(0, u64::max);
    let search_work = max_group_size.saturating_mul(max_group_size).saturating_mul(8);
    search_work.saturating_add(WORK_PER_LIST_ITEM * case.times.len() as u64)
}

/// Estimates the work of a search over the states in which some jug is empty or full.
fn estimate_jug_work(format: &Format, template: &InputTemplate, capacities: &[u64]) -> u64 {
    let jug_config = &format.puzzles.jugs;
    let has_tap = jug_config.full_jug.is_none();
    let has_queries = !format.request.queries.is_empty();
    if jug_config.is_closed_form(template) && !has_queries {
        return 0;
    }
    // One level is 0 or the capacity. Without a tap, the constant total determines another.
    let mut level_counts: Vec<_> = capacities.iter().map(|capacity| capacity + 1).collect();
    level_counts.sort_unstable();
    let free_level_counts = &level_counts[1..level_counts.len() - usize::from(!has_tap)];
    let jug_count = capacities.len() as u64;
    let state_count = free_level_counts.iter().copied().fold(2 * jug_count, u64::saturating_mul);
    let work_per_state = jug_count * (jug_count + 1) * if has_queries { 4 } else { 1 };
    state_count.saturating_mul(work_per_state).min(MAX_SEARCH_WORK)
}
