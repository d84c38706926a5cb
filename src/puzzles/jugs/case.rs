//! One case of jugs. The values of a state are the levels.

use crate::algorithms::jugs::infeasibility::InfeasibilityReason;
use crate::algorithms::jugs::operation_codes::encode_operations;
use crate::algorithms::jugs::rules::{JugIndex, Target};
use crate::algorithms::jugs::two_jugs::{Cycle, find_best_cycle, find_cycles};
use crate::algorithms::search::optimal_plans::Objective;
use crate::algorithms::search::problem::Cost;
use crate::error::{Error, Result};
use crate::io::writer::Writer;
use crate::puzzles::case::{Case, CheckerLimits, Optimality, PlanHandler};
use crate::puzzles::jugs::config::{Goal, JugConfig, find_closed_form_goals};
use crate::puzzles::jugs::fields::{AMOUNT, CAPACITIES, START_LEVELS, TARGET_LEVELS};
use crate::puzzles::jugs::queries::QUERIES;
use crate::puzzles::jugs::render::draw_jugs;
use crate::puzzles::jugs::search::{JugSearch, create_search};
use crate::puzzles::jugs::vocabulary::{JugSet, MAX_JUG_COUNT, get_jug_letter};
use crate::puzzles::plan::{FieldValue, MAX_LISTED_MOVES, Move, MoveVocabulary, Plan, State};
use crate::puzzles::query::{QueryValue, find_query};
use crate::puzzles::request::{MoveDetail, OutputRequest};
use crate::template::fields::FieldValues;

/// One jug puzzle: the capacities, the start levels and the target.
pub struct JugCase<'a> {
    config: &'a JugConfig,
    /// The operations and the vocabulary for the case's jug count and tap setting.
    pub jug_set: &'a JugSet,
    /// The capacity of each jug. The entries after the last jug are 0.
    capacities: [u64; MAX_JUG_COUNT],
    start_levels: [u64; MAX_JUG_COUNT],
    target: Target,
}

/// A case of two jugs that needs no search.
pub struct ClosedForm {
    capacities: [u64; 2],
    amount: u64,
    /// The jugs that may hold `amount` in a goal state.
    goal_jugs: &'static [JugIndex],
}

#[expect(
    clippy::inline_always,
    reason = "most of a constructor is optimized away for known fields"
)]
impl<'a> JugCase<'a> {
    /// Creates the case that `values` describe. `full_jug` is `None` if there is a tap. Otherwise
    /// it is the jug that starts full, unless `values` has start levels.
    #[inline(always)]
    pub fn new(
        config: &'a JugConfig,
        values: &FieldValues,
        full_jug: Option<JugIndex>,
    ) -> Result<Self> {
        let (capacities, capacity_mask) = values.get_group(&CAPACITIES);
        let jug_count = capacity_mask.trailing_ones() as usize;
        let (mut start_levels, start_level_mask) = values.get_group(&START_LEVELS);
        if start_level_mask != 0 {
            check_start_levels(&start_levels[..jug_count], &capacities)?;
        }
        if let Some(jug) = full_jug {
            check_jug_exists("--full", jug, jug_count)?;
            if start_level_mask == 0 {
                start_levels[jug] = capacities[jug];
            }
        }
        let target = match (values.get(AMOUNT), config.get_goal(jug_count)) {
            (Some(amount), goal) => {
                if let Goal::InJug(jug) = goal {
                    check_jug_exists("--goal", jug, jug_count)?;
                }
                goal.to_target(amount)
            }
            (None, _) => Target::Levels(
                TARGET_LEVELS[..jug_count].iter().map(|&field| values.get(field)).collect(),
            ),
        };
        let jug_set = config.get_jug_set(jug_count, full_jug.is_none());
        Ok(Self { config, jug_set, capacities, start_levels, target })
    }

    /// Creates the case of measuring `amount` with two jugs of capacities `a` and `b`.
    #[inline(always)]
    pub fn from_triple(config: &'a JugConfig, [a, b, amount]: [u64; 3]) -> Result<Self> {
        let mut values = FieldValues::default();
        values.extend([(CAPACITIES[0], a), (CAPACITIES[1], b), (AMOUNT, amount)]);
        Self::new(config, &values, config.full_jug)
    }

    /// Returns the capacity of each jug.
    pub fn capacities(&self) -> &[u64] {
        &self.capacities[..self.jug_set.jug_count]
    }

    /// Returns the parameters of the closed form, or `None` if the case needs a search.
    #[inline]
    pub fn as_closed_form(&self) -> Option<ClosedForm> {
        let JugSet { jug_count, has_tap, .. } = *self.jug_set;
        let goal_jugs = find_closed_form_goals(jug_count, has_tap, &self.target)?;
        let (capacities, amount) =
            ([self.capacities[0], self.capacities[1]], self.target.amount()?);
        (self.start_levels[..2] == [0, 0]).then_some(ClosedForm { capacities, amount, goal_jugs })
    }

    /// Searches for the best plan, and calls `handle_plan` if there is one.
    #[inline(never)]
    fn solve_by_search(&self, handle_plan: &mut PlanHandler<'_>) -> Result<()> {
        let Some(indexes) = &self.create_search().find_plan(self.config.objective)? else {
            return Ok(());
        };
        let mut levels = self.start_levels;
        let apply_operation = |&index: &u8| {
            self.jug_set.operations[usize::from(index)].apply_to(&self.capacities, &mut levels)
        };
        let cost = indexes.iter().map(apply_operation).map(Cost::from).sum();
        let step_count = indexes.len() as u64;
        handle_plan(&Plan { step_count, cost, codes: &indexes.iter().copied(), ..Plan::EMPTY })
    }

    fn create_search(&self) -> Box<dyn JugSearch> {
        create_search(self.capacities(), &self.start_levels, &self.target, self.jug_set.has_tap)
    }

    /// Returns the target that the checker requires.
    fn get_accepted_target(&self) -> Target {
        match (self.config.accepted_goal, self.target.amount()) {
            (Some(goal), Some(amount)) => goal.to_target(amount),
            _ => self.target.clone(),
        }
    }
}

/// Fails if one of `start_levels` exceeds its jug's capacity.
fn check_start_levels(start_levels: &[u64], capacities: &[u64]) -> Result<()> {
    let Some(jug) = (0..start_levels.len()).find(|&jug| start_levels[jug] > capacities[jug]) else {
        return Ok(());
    };
    let (letter, level, capacity) = (get_jug_letter(jug), start_levels[jug], capacities[jug]);
    Err(Error::new_input(format!(
        "jug {letter} starts with {level}, expected at most its capacity, {capacity}"
    )))
}

/// Fails if `jug`, which is the value of `option`, is not one of the `jug_count` jugs.
#[inline]
fn check_jug_exists(option: &str, jug: JugIndex, jug_count: usize) -> Result<()> {
    if jug < jug_count {
        return Ok(());
    }
    let (letter, last_letter) = (get_jug_letter(jug), get_jug_letter(jug_count - 1));
    Err(Error::new_input(format!(
        "{option} is jug {letter}, but the last jug is {last_letter}; choose another"
    )))
}

#[cold]
fn create_list_length_error(step_count: u64) -> Error {
    Error::new_input(format!(
        "the answer has {step_count} operations, which exceeds the limit of {MAX_LISTED_MOVES} for \
         a list; use smaller jugs, or count them with --steps"
    ))
}

impl Case for JugCase<'_> {
    fn vocabulary(&self) -> &MoveVocabulary {
        &self.jug_set.vocabulary
    }

    fn solve(&self, request: &OutputRequest, handle_plan: &mut PlanHandler<'_>) -> Result<()> {
        if let Some(ClosedForm { capacities, amount, goal_jugs }) = self.as_closed_form() {
            let cycle = match self.config.objective {
                Objective::StepCount => {
                    find_best_cycle(capacities, amount, goal_jugs, |cycle| cycle.step_count)
                }
                Objective::Cost => {
                    find_best_cycle(capacities, amount, goal_jugs, Cycle::compute_volume)
                }
            };
            let Some(cycle) = cycle else { return Ok(()) };
            let cost = if request.needs_cost { cycle.compute_volume() } else { 0 };
            let plan = Plan { step_count: cycle.step_count, cost, ..Plan::EMPTY };
            if request.move_detail != MoveDetail::Listed {
                return handle_plan(&plan);
            } else if cycle.step_count > MAX_LISTED_MOVES {
                return Err(create_list_length_error(cycle.step_count));
            }
            return handle_plan(&Plan { codes: &encode_operations(&cycle), ..plan });
        }
        self.solve_by_search(handle_plan)
    }

    fn compute_query(&self, name: &str) -> Result<Option<QueryValue>> {
        let query = find_query(&QUERIES, name, |query| &query.spec)?;
        (query.compute)(&*self.create_search()).map(Some)
    }

    fn explain_infeasibility(&self) -> Result<Option<String>> {
        let total_capacity: u64 = self.capacities.iter().sum();
        Ok(self.create_search().find_infeasibility().map(|reason| match reason {
            InfeasibilityReason::ExceedsCapacity(None, amount) => {
                let hint = if amount > total_capacity { "" } else { "; try --goal total" };
                format!("{amount} does not fit in any jug{hint}")
            }
            InfeasibilityReason::ExceedsCapacity(Some(jug), amount) => {
                let larger_jug = self.capacities.iter().position(|&capacity| capacity >= amount);
                let hint = larger_jug
                    .filter(|_| self.target.amount().is_some())
                    .map_or(String::new(), |jug| format!("; try --goal {}", CAPACITIES[jug].name));
                let (letter, capacity) = (get_jug_letter(jug), self.capacities[jug]);
                format!("{amount} does not fit in {letter}, whose capacity is {capacity}{hint}")
            }
            InfeasibilityReason::ExceedsTotalCapacity(capacity) => {
                format!("the total capacity is only {capacity}")
            }
            InfeasibilityReason::FixedTotal(volume) => {
                format!("there is no tap, so the total volume is always {volume}")
            }
            InfeasibilityReason::NoJugEmptyOrFull => {
                "every operation leaves some jug empty or full".into()
            }
            InfeasibilityReason::NotMultipleOf(divisor) => {
                format!("every amount is a multiple of {divisor}")
            }
        }))
    }

    fn draw_plan(&self, plan: Option<&Plan<'_>>, writer: &mut Writer<'_>) -> Result<()> {
        plan.map_or(Ok(()), |plan| {
            draw_jugs(self.jug_set, self.capacities(), self.start_levels, plan, writer)
        })
    }

    fn get_checker_limits(&self) -> Result<CheckerLimits> {
        if let Target::InJug(jug, _) = self.get_accepted_target() {
            check_jug_exists("--accept-goal", jug, self.jug_set.jug_count)?;
        }
        // A plan of `max_step_count` operations can visit every state.
        let max_step_count = match self.capacities() {
            [a, b] => 2 * (a + b),
            capacities => capacities
                .iter()
                .fold(1, |state_count: u64, capacity| state_count.saturating_mul(capacity + 1)),
        };
        let optimality = match self.config.objective {
            Objective::StepCount => Optimality::FewestSteps,
            Objective::Cost => Optimality::LeastCost("water moved"),
        };
        Ok(CheckerLimits { optimality, max_step_count, cell_count: None, seat_count: 0 })
    }

    fn has_optimal_plan(&self, total: Cost) -> Result<bool> {
        let objective = self.config.objective;
        let Some(ClosedForm { capacities, amount, goal_jugs }) = self.as_closed_form() else {
            return self.create_search().has_optimal_plan(objective, total);
        };
        // Every optimal plan for two jugs is a cycle that `find_cycles` returns for a goal jug.
        let cycle_pairs = goal_jugs.iter().filter_map(|&jug| find_cycles(capacities, amount, jug));
        let get_totals = |cycle: Cycle| match objective {
            Objective::StepCount => (cycle.step_count.into(), cycle.compute_volume()),
            Objective::Cost => (cycle.compute_volume(), cycle.step_count.into()),
        };
        let totals: Vec<_> = cycle_pairs.flat_map(<[Cycle; 2]>::from).map(get_totals).collect();
        Ok(totals.iter().min().is_some_and(|&(optimum, _)| totals.contains(&(optimum, total))))
    }

    fn start_state(&self) -> State {
        State { step_count: 0, values: self.start_levels[..self.jug_set.jug_count].into() }
    }

    fn apply_move(&self, state: &mut State, next_move: Move<'_>) -> Result<Cost, String> {
        state.step_count += 1;
        Ok(self.jug_set.operations[next_move.index]
            .apply_to(&self.capacities, &mut state.values)
            .into())
    }

    fn is_goal(&self, state: &State) -> bool {
        self.get_accepted_target().is_met(&state.values)
    }

    fn describe_goal_mismatch(&self, state: &State) -> String {
        let expected = match self.get_accepted_target() {
            Target::InJug(jug, amount) => format!("{amount} in jug {}", get_jug_letter(jug)),
            Target::InAnyJug(amount) => format!("{amount} in some jug"),
            Target::Total(amount) => format!("a total of {amount}"),
            Target::Levels(levels) => {
                let format_level =
                    |level: &Option<u64>| level.map_or("*".into(), |level| level.to_string());
                levels.iter().map(format_level).collect::<Vec<_>>().join(" ")
            }
        };
        let levels: Vec<_> = state.values.iter().map(u64::to_string).collect();
        format!("the final levels are {}, expected {expected}", levels.join(" "))
    }

    fn get_field_value(&self, state: &State, field_index: usize) -> FieldValue {
        FieldValue::Number(state.values[field_index].into())
    }
}
