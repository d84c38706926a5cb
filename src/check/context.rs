//! The data needed to check an answer to one case, and the criterion that its plan must meet.

use std::collections::HashMap;

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::search::problem::Cost;
use crate::error::{Error, Result, format_count};
use crate::format::Format;
use crate::format::notation::Notation;
use crate::format::values::LengthLimit;
use crate::puzzles::case::{Case, CheckerLimits, Optimality};
use crate::puzzles::request::OutputRequest;
use crate::template::fields::FieldValues;
use crate::template::output::OutputToken;

/// The totals of a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// The number of moves.
    pub step_count: u64,
    /// The sum of their costs.
    pub cost: Cost,
}

/// The requirement on the score of a plan that reaches the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AcceptanceCriterion {
    /// The step count must be minimal.
    MinStepCount,
    /// The cost must be minimal. The string is the name of the cost in messages.
    MinCost(&'static str),
    /// The step count must not exceed this limit, or that of the solver's plan if it is larger.
    StepLimit(u64),
}

/// One case, with everything needed to check an answer to it.
pub struct CaseContext<'a> {
    /// The case, which implements the puzzle's rules.
    pub case: &'a dyn Case,
    /// The values of the numeric fields of the input.
    pub input_values: &'a FieldValues,
    /// The text before the answer, which is empty for the first case.
    pub leading_separator: &'a str,
    /// The name and the expected text of each query whose value is not one number.
    pub query_texts: Vec<(&'static str, String)>,
    /// The 1-based position of the case in the input.
    pub case_number: u64,
    /// The template of the whole answer.
    pub answer_template: &'a [OutputToken],
    /// The templates of a move and a state, the move names and the list separator.
    pub notation: &'a Notation,
    /// The bounds that the case places on a plan.
    pub limits: CheckerLimits,
    /// The requirement on the score.
    pub criterion: AcceptanceCriterion,
    /// The score of the solver's plan, or `None` if the case has no solution.
    pub reference_score: Option<Score>,
    /// The name of each traveller by id. It is empty unless the case is a crossing.
    pub traveller_names: Vec<String>,
    /// The id of each traveller by lowercase name.
    pub traveller_ids: HashMap<String, TravellerId>,
}

impl<'a> CaseContext<'a> {
    /// Solves `case` and returns its context, or `None` if only the solver's answer is correct.
    pub fn new(
        format: &'a Format,
        answer_template: &'a [OutputToken],
        notation: &'a Notation,
        case: &'a dyn Case,
        input_values: &'a FieldValues,
        case_number: u64,
    ) -> Result<Option<Self>> {
        use AcceptanceCriterion::{MinCost, MinStepCount, StepLimit};

        if !format.request.needs_plan {
            return Ok(None);
        }
        let limits = case.get_checker_limits()?;
        let criterion = match (format.length_limit, limits.optimality) {
            (_, Optimality::AllPlans) | (LengthLimit::Optimal, Optimality::FirstFound) => {
                return Ok(None);
            }
            (LengthLimit::Optimal, Optimality::FewestSteps) => MinStepCount,
            (LengthLimit::Optimal, Optimality::LeastCost(cost_name)) => MinCost(cost_name),
            (LengthLimit::MaxMoves(max_step_count), _) => StepLimit(max_step_count),
            (LengthLimit::CellCount, _) => StepLimit(limits.cell_count.unwrap_or(u64::MAX)),
            (LengthLimit::Unlimited, _) => StepLimit(u64::MAX),
        };
        let mut reference_score = None;
        case.solve(&OutputRequest { needs_cost: true, ..OutputRequest::default() }, &mut |plan| {
            reference_score = Some(Score { step_count: plan.step_count, cost: plan.cost });
            Ok(())
        })?;
        let traveller_names = case.list_traveller_names();
        let traveller_ids =
            traveller_names.iter().map(|name| name.to_ascii_lowercase()).zip(0..).collect();
        let mut query_texts = Vec::new();
        for query in format.request.queries.iter().filter(|query| !query.is_number()) {
            let separator = query.get_separator(&notation.separator);
            query_texts.extend(
                case.compute_query(query.name)?
                    .map(|value| (query.name, value.into_text(separator))),
            );
        }
        Ok(Some(Self {
            case,
            input_values,
            leading_separator: if case_number > 1 { &format.case_separator } else { "" },
            query_texts,
            case_number,
            answer_template,
            notation,
            limits,
            criterion,
            reference_score,
            traveller_names,
            traveller_ids,
        }))
    }

    /// The step count of the solver's plan, or 0 if the case has no solution.
    pub fn reference_step_count(&self) -> u64 {
        self.reference_score.map_or(0, |score| score.step_count)
    }

    /// Returns the score of an optimal plan that has `value` in the field `token`, if `token` is a
    /// total that differs among optimal plans and some plan has that value.
    pub fn find_optimal_score(&self, token: &OutputToken, value: Cost) -> Result<Option<Score>> {
        let Some(reference) = self.reference_score else { return Ok(None) };
        let to_score =
            |step_count: Cost| Some(Score { step_count: step_count.try_into().ok()?, ..reference });
        let score = match (self.limits.optimality, token) {
            (Optimality::FewestSteps, OutputToken::Cost) => {
                Some(Score { cost: value, ..reference })
            }
            (Optimality::LeastCost(_), OutputToken::StepCount) => to_score(value),
            (Optimality::LeastCost(_), OutputToken::CellCount) => {
                value.checked_sub(1).and_then(to_score)
            }
            _ => None,
        };
        let Some(score) = score else { return Ok(None) };
        let total = if *token == OutputToken::Cost { score.cost } else { score.step_count.into() };
        let is_optimal = score == reference
            || self.case.has_optimal_plan(total).map_err(|error| {
                Error::new_input(format!(
                    "cannot decide whether {} of some optimal plan is {value}: {error}; \
                     add {{moves}} to the output, so that the plan can be replayed",
                    token.description()
                ))
            })?;
        Ok(is_optimal.then_some(score))
    }

    /// Describes how `score` violates the acceptance criterion, if it does.
    pub fn find_criterion_violation(&self, score: Score) -> Option<String> {
        // Where the solver has no plan, a valid one reaches another goal that the format accepts.
        let reference = self.reference_score.unwrap_or(score);
        let Score { step_count, cost } = score;
        match self.criterion {
            AcceptanceCriterion::MinStepCount if step_count > reference.step_count => {
                let expected = format_count(reference.step_count, "operation");
                Some(format!("expected {expected} (the minimum), found {step_count}"))
            }
            AcceptanceCriterion::MinCost(cost_name) if cost > reference.cost => {
                let expected = reference.cost;
                Some(format!("{cost_name}: expected {expected} (the minimum), found {cost}"))
            }
            AcceptanceCriterion::StepLimit(max_step_count)
                if step_count > max_step_count.max(self.reference_step_count()) =>
            {
                let expected = format_count(max_step_count, "operation");
                Some(format!("expected at most {expected}, found {step_count}"))
            }
            _ => None,
        }
    }
}
