//! Verifies the answer to one case: its lists must describe one acceptable plan, and its numbers
//! must agree with that plan.

use crate::algorithms::search::problem::Cost;
use crate::check::context::{AcceptanceCriterion, CaseContext, Score};
use crate::check::matcher::{Matcher, ParseCandidate, ParsedValue};
use crate::check::move_history::MoveHistory;
use crate::check::output_reader::{
    AnswerError, CheckResult, Offset, OutputReader, collect_ok_or_first_error,
};
use crate::check::replay::replay_list;
use crate::error::{format_count, quote_text};
use crate::puzzles::case::GridCase;
use crate::puzzles::query::QueryValue;
use crate::template::output::OutputToken;

/// Returns the end offset of each correct parse of the answer at `start_offset`.
/// `no_solution_template` is the answer to a case that has no solution.
pub fn verify_answer(
    context: &CaseContext<'_>,
    no_solution_template: &[OutputToken],
    reader: &mut OutputReader<'_>,
    start_offset: Offset,
) -> CheckResult<Vec<Offset>> {
    let start_offset = reader.expect_text(start_offset, context.leading_separator)?;
    let mut matcher = Matcher::new(context, reader, replay_list);
    let candidates = matcher.match_template(context.answer_template, start_offset).into_iter();
    let history = matcher.history.unwrap_or_default();
    let mut results: Vec<_> =
        candidates.map(|candidate| verify_candidate(context, &candidate?, &history)).collect();
    // If one candidate may be correct, the error of another must not become the verdict.
    results.sort_by_key(|result| !matches!(result, Err(AnswerError::Undecidable(..))));
    collect_ok_or_first_error(results).map_err(|error| {
        detect_false_no_solution(context, no_solution_template, reader, start_offset)
            .unwrap_or(error)
    })
}

/// Returns an error if the answer at `start_offset` matches `no_solution_template`, although the
/// case has a solution.
fn detect_false_no_solution(
    context: &CaseContext<'_>,
    no_solution_template: &[OutputToken],
    reader: &mut OutputReader<'_>,
    start_offset: Offset,
) -> Option<AnswerError> {
    let format_token = |token: &OutputToken| match token {
        OutputToken::CaseNumber => context.case_number.to_string(),
        _ => token.as_literal().into(),
    };
    let text: String = no_solution_template.iter().map(format_token).collect();
    let end_offset =
        reader.match_text(start_offset, text.as_bytes()).ok().filter(|&end| end > start_offset)?;
    let message = format!(
        "expected a solution, found {}; the reference plan has {}",
        quote_text(text.trim()),
        format_count(context.reference_score?.step_count, "operation")
    );
    Some(AnswerError::Wrong(end_offset, message))
}

/// Returns the score of the plan that `candidate` shows as a list or on a grid, or `None` if it
/// shows none. Fails if its lists and grids disagree, or if a grid alone shows no acceptable route.
fn find_shown_score(
    context: &CaseContext<'_>,
    candidate: &ParseCandidate<'_>,
    history: &MoveHistory,
) -> CheckResult<Option<Score>> {
    let mut plans = candidate.fields.iter().filter_map(|(_, value)| match *value {
        ParsedValue::Plan { score, state_hash, last_node } => Some((score, state_hash, last_node)),
        _ => None,
    });
    let mut grids = candidate.fields.iter().filter_map(|(_, value)| match value {
        ParsedValue::RouteGrid(grid) => Some(grid),
        _ => None,
    });
    let Some((score, first_hash, last_node)) = plans.next() else {
        return grids.try_fold(None, |_, grid| {
            grid.verify_unlisted_route(context, find_claimed_score(context, candidate)?).map(Some)
        });
    };
    if plans.any(|(_, state_hash, _)| state_hash != first_hash) {
        let message = "the two lists describe different plans".into();
        return Err(AnswerError::Wrong(candidate.end_offset, message));
    }
    grids.try_for_each(|grid| grid.verify_listed_route(context, &history.list_moves(last_node)))?;
    Ok(Some(score))
}

/// Returns the amount by which `{cell_sum}` exceeds `{cost}`.
fn get_start_cost(context: &CaseContext<'_>) -> Cost {
    context.case.as_grid("cell_sum").map_or(0, GridCase::get_start_cost)
}

fn create_unsolvable_error(candidate: &ParseCandidate<'_>) -> AnswerError {
    AnswerError::Wrong(candidate.end_offset, "expected no solution, found an answer".into())
}

/// Returns the end offset of `candidate` if it is a correct answer.
fn verify_candidate(
    context: &CaseContext<'_>,
    candidate: &ParseCandidate<'_>,
    history: &MoveHistory,
) -> CheckResult<Offset> {
    let create_error = |message: String| AnswerError::Wrong(candidate.end_offset, message);
    let shown_score = find_shown_score(context, candidate, history)?;
    let score = shown_score.map_or_else(|| find_claimed_score(context, candidate), Ok)?;
    let total_source = match shown_score {
        Some(_) if context.answer_template.iter().any(OutputToken::is_list) => " to match the list",
        Some(_) => " to match the grid",
        None => "",
    };
    for (token, found) in candidate.iter_numbers() {
        let (field_name, expected, source) = match token {
            OutputToken::StepCount => ("steps", score.step_count.into(), total_source),
            OutputToken::CellCount => ("cells", Cost::from(score.step_count) + 1, total_source),
            OutputToken::Cost => ("cost", score.cost, total_source),
            OutputToken::CellSum => {
                ("cell_sum", score.cost + get_start_cost(context), total_source)
            }
            OutputToken::InputField(field) => {
                (field.name, context.input_values.get(*field).unwrap_or(0).into(), "")
            }
            OutputToken::Query(query_name) => {
                let result = context.case.compute_query(query_name);
                let value = result.map_err(|error| create_error(error.to_string()))?;
                let Some(QueryValue::Number(number)) = value else {
                    return Err(create_unsolvable_error(candidate));
                };
                (*query_name, number, "")
            }
            _ => ("case", context.case_number.into(), ""),
        };
        if found != expected {
            let message = format!("{{{field_name}}}: expected {expected}{source}, found {found}");
            return Err(create_error(message));
        }
    }
    // Without a list or a grid, `score` is that of an optimal plan, which meets the criterion.
    let violation = shown_score.and_then(|score| context.find_criterion_violation(score));
    violation.map_or(Ok(candidate.end_offset), |message| Err(create_error(message)))
}

/// Returns the score of an optimal plan that has the secondary total claimed in `candidate`, or
/// else that of the solver's plan. That total is the cost if the step count is minimized, and vice
/// versa. A grid whose route need not be optimal can have any claimed totals.
fn find_claimed_score(
    context: &CaseContext<'_>,
    candidate: &ParseCandidate<'_>,
) -> CheckResult<Score> {
    let reference = context.reference_score.ok_or_else(|| create_unsolvable_error(candidate))?;
    if matches!(context.criterion, AcceptanceCriterion::StepLimit(_))
        && context.answer_template.contains(&OutputToken::RouteGrid)
    {
        let step_count = candidate.find_step_count().unwrap_or(0);
        let cost = candidate.iter_numbers().find_map(|field| match field {
            (OutputToken::Cost, cost) => Some(cost),
            (OutputToken::CellSum, sum) => Some(sum.saturating_sub(get_start_cost(context))),
            _ => None,
        });
        let step_count = step_count.try_into().unwrap_or(u64::MAX);
        return Ok(Score { step_count, cost: cost.unwrap_or(0) });
    }
    let score = candidate
        .iter_numbers()
        .find_map(|(token, number)| context.find_optimal_score(token, number).transpose())
        .transpose()
        .map_err(|error| AnswerError::Undecidable(candidate.end_offset, error.to_string()))?;
    Ok(score.unwrap_or(reference))
}
