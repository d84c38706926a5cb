//! Solves a case and writes its answer, by expanding the output templates or by drawing the plan.

use std::cell::OnceCell;

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::search::problem::Cost;
use crate::error::{Error, Result};
use crate::format::compile::{Format, OutputStyle};
use crate::format::notation::Notation;
use crate::io::writer::Writer;
use crate::puzzles::case::Case;
use crate::puzzles::plan::{FieldValue, Move, MoveVocabulary, Plan, State, VocabularyId};
use crate::template::fields::FieldValues;
use crate::template::output::OutputToken;

/// Writes answers in one format.
pub struct Printer<'a> {
    /// The output format.
    pub format: &'a Format,
    /// The bytes that are written for `{skip}`.
    pub skip_bytes: &'static [u8],
    /// The cached notation of each vocabulary that has been used.
    notations: Vec<(VocabularyId, Notation)>,
}

impl<'a> Printer<'a> {
    /// Creates a printer with an empty notation cache.
    pub fn new(format: &'a Format) -> Self {
        Self { format, skip_bytes: b"?", notations: Vec::new() }
    }

    /// Returns the notation for `vocabulary`, building it on first use.
    #[inline]
    pub fn get_notation(&mut self, vocabulary: &MoveVocabulary) -> Result<&Notation> {
        let index = match self.notations.iter().position(|(id, _)| *id == vocabulary.id) {
            Some(index) => index,
            None => self.add_notation(vocabulary)?,
        };
        let (_, notation) = &self.notations[index];
        Ok(notation)
    }

    /// Builds and caches the notation for `vocabulary`, and returns its index.
    #[cold]
    fn add_notation(&mut self, vocabulary: &MoveVocabulary) -> Result<usize> {
        // The input selects the vocabulary, so a mismatch is reported as an input error.
        let notation = self
            .format
            .build_notation(vocabulary)
            .map_err(|error| Error::new_input(error.message()))?;
        self.notations.push((vocabulary.id, notation));
        Ok(self.notations.len() - 1)
    }

    /// Solves `case`, writes its answer, and returns whether it has a solution. `case_number`
    /// starts at 1.
    #[inline]
    pub fn write_answer(
        &mut self,
        case: &dyn Case,
        input_values: &FieldValues,
        case_number: u64,
        writer: &mut Writer<'_>,
    ) -> Result<bool> {
        let skip_bytes = self.skip_bytes;
        let (format, vocabulary) = (self.format, case.vocabulary());
        let notation = self.get_notation(vocabulary)?;
        let OutputStyle::Text { output: solved_template, none: unsolved_template } =
            &format.output_style
        else {
            return draw_answer(format, case, case_number, writer);
        };
        if case_number > 1 && !format.case_separator.is_empty() {
            writer.write_str(&format.case_separator)?;
        }
        let mut context = AnswerContext {
            case,
            vocabulary,
            input_values,
            skip_bytes,
            notation,
            case_number,
            query_results: Vec::new(),
            traveller_names: OnceCell::new(),
        };
        let mut is_solved = format.request.queries.is_empty() || context.compute_queries(format)?;
        if is_solved && format.request.needs_plan {
            is_solved = false;
            case.solve(&format.request, &mut |plan| {
                is_solved = true;
                context.write_template(solved_template, plan, writer)
            })?;
        } else if is_solved {
            context.write_template(solved_template, &Plan::EMPTY, writer)?;
        }
        if !is_solved {
            context.write_template(unsolved_template, &Plan::EMPTY, writer)?;
        }
        Ok(is_solved)
    }
}

/// Draws each plan of `case`, and returns whether `case` has a plan. A blank line separates
/// drawings, including the drawings of consecutive cases.
fn draw_answer(
    format: &Format,
    case: &dyn Case,
    case_number: u64,
    writer: &mut Writer<'_>,
) -> Result<bool> {
    let mut plan_count = 0;
    let get_separator = |plan_index: u64| if case_number + plan_index > 1 { "\n" } else { "" };
    if !format.request.needs_plan {
        writer.write_str(get_separator(0))?;
        return case.draw_plan(None, writer).map(|()| true);
    }
    case.solve(&format.request, &mut |plan| {
        writer.write_str(get_separator(plan_count))?;
        plan_count += 1;
        case.draw_plan(Some(plan), writer)
    })?;
    if plan_count == 0 {
        writer.write_str(get_separator(0))?;
        case.draw_plan(None, writer)?;
        writer.write_line("impossible")?;
    }
    Ok(plan_count > 0)
}

/// The data that the templates of one case refer to, except for the plan.
struct AnswerContext<'a> {
    case: &'a dyn Case,
    vocabulary: &'a MoveVocabulary,
    input_values: &'a FieldValues,
    skip_bytes: &'static [u8],
    notation: &'a Notation,
    case_number: u64,
    /// The name and the formatted value of each computed query.
    query_results: Vec<(&'static str, String)>,
    /// The traveller names, indexed by traveller id and computed on first use.
    traveller_names: OnceCell<Vec<String>>,
}

/// An applied move and its cost.
struct Step<'a> {
    applied_move: Move<'a>,
    cost: Cost,
}

/// The placeholder step for the start state, which no move precedes.
const START_STEP: Step<'_> = Step { applied_move: Move { index: 0, crew: &[] }, cost: 0 };

/// The items of a list in the output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ListKind {
    /// One item per move.
    Moves,
    /// The start state, and then the state after each move.
    States,
}

fn get_plural_suffix(is_singular: bool) -> &'static str {
    if is_singular { "" } else { "s" }
}

impl AnswerContext<'_> {
    /// Computes the queries of `format`. Returns false at the first query that has no value.
    #[inline(never)]
    fn compute_queries(&mut self, format: &Format) -> Result<bool> {
        for query in &format.request.queries {
            let Some(value) = self.case.compute_query(query.name)? else { return Ok(false) };
            let text = value.into_text(query.get_separator(&self.notation.separator));
            self.query_results.push((query.name, text));
        }
        Ok(true)
    }

    /// Expands `template`, the template of a whole answer, for `plan`. It handles the commonest
    /// tokens itself, which keeps its stack frame small.
    #[inline]
    fn write_template(
        &self,
        template: &[OutputToken],
        plan: &Plan<'_>,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        for token in template {
            match token {
                OutputToken::Literal(text) => writer.write_str(text)?,
                OutputToken::Moves { .. } if plan.step_count == 0 => {}
                OutputToken::Moves { leading_whitespace, trailing_whitespace } => {
                    writer.write_str(leading_whitespace)?;
                    self.write_moves(plan, writer)?;
                    writer.write_str(trailing_whitespace)?;
                }
                _ => self.write_field(token, plan, writer)?,
            }
        }
        Ok(())
    }

    /// Writes the field `token` of an answer, other than `{moves}`.
    #[inline(never)]
    fn write_field(
        &self,
        token: &OutputToken,
        plan: &Plan<'_>,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        match token {
            OutputToken::Query(name) => writer.write_str(self.get_query_result(name)),
            OutputToken::Plural(count_token) => {
                writer.write_str(get_plural_suffix(match **count_token {
                    OutputToken::Query(name) => self.get_query_result(name) == "1",
                    _ => self.get_number(count_token, plan)? == 1,
                }))
            }
            OutputToken::Start => {
                let state = self.case.start_state();
                self.write_item(&self.notation.state_template, &START_STEP, &state, writer)
            }
            OutputToken::States => self.write_list(ListKind::States, plan, writer),
            OutputToken::RouteGrid => {
                writer.write_str(&self.case.as_grid("route_grid")?.format_route_grid(plan)?)
            }
            OutputToken::Skip => writer.write_bytes(self.skip_bytes),
            _ => writer.write_u128(self.get_number(token, plan)?),
        }
    }

    /// Returns the value of `token`, which is a total of `plan`, an input field or the case number.
    #[inline]
    fn get_number(&self, token: &OutputToken, plan: &Plan<'_>) -> Result<u128> {
        Ok(match token {
            OutputToken::StepCount => plan.step_count.into(),
            OutputToken::CellCount => u128::from(plan.step_count) + 1,
            OutputToken::Cost => plan.cost,
            OutputToken::CellSum => plan.cost + self.case.as_grid("cell_sum")?.get_start_cost(),
            OutputToken::InputField(field) => self.input_values.get(*field).unwrap_or(0).into(),
            _ => self.case_number.into(),
        })
    }

    /// Returns the formatted value of the query `query_name`. If it was not computed, returns "0",
    /// which is the plan count of a case with no solution.
    fn get_query_result(&self, query_name: &str) -> &str {
        let result = self.query_results.iter().find(|(name, _)| *name == query_name);
        result.map_or("0", |(_, value)| value)
    }

    /// Writes the moves of a nonempty `plan`, from precomputed phrases if the notation has them.
    #[inline]
    fn write_moves(&self, plan: &Plan<'_>, writer: &mut Writer<'_>) -> Result<()> {
        let Some(phrases) = self.notation.get_phrases(self.vocabulary) else {
            return self.write_list(ListKind::Moves, plan, writer);
        };
        plan.codes.write_phrases(phrases, writer)?;
        // In a phrase, the separator follows every move, including the last.
        writer.remove_last_bytes(self.notation.separator.len());
        Ok(())
    }

    /// Replays `plan` and writes the list of its moves or states.
    #[inline(never)]
    fn write_list(&self, kind: ListKind, plan: &Plan<'_>, writer: &mut Writer<'_>) -> Result<()> {
        let template = match kind {
            ListKind::Moves => &self.notation.move_template,
            ListKind::States => &self.notation.state_template,
        };
        let mut state = self.case.start_state();
        if kind == ListKind::States {
            self.write_item(template, &START_STEP, &state, writer)?;
        }
        for next_move in plan.iter_moves(self.vocabulary) {
            if kind == ListKind::States || state.step_count > 0 {
                writer.write_str(&self.notation.separator)?;
            }
            let cost = self.case.apply_move(&mut state, next_move).map_err(Error::new_input)?;
            self.write_item(template, &Step { applied_move: next_move, cost }, &state, writer)?;
        }
        Ok(())
    }

    /// Expands `template`, the template of one list item, for `step` and its resulting `state`.
    #[inline]
    fn write_item(
        &self,
        template: &[OutputToken],
        step: &Step<'_>,
        state: &State,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        let get_value = |token: &OutputToken| match *token {
            OutputToken::StateNumber(field_index) | OutputToken::StateNames(field_index) => {
                self.case.get_field_value(state, field_index)
            }
            OutputToken::StepNumber => FieldValue::Number(state.step_count.into()),
            _ => FieldValue::Number(step.cost),
        };
        for token in template {
            match token {
                OutputToken::Literal(text) => writer.write_str(text)?,
                OutputToken::MoveName => {
                    writer.write_str(&self.notation.move_names[step.applied_move.index])?;
                }
                OutputToken::Crew => self.write_names(step.applied_move.crew, writer)?,
                OutputToken::Plural(count_token) => {
                    let is_singular = get_value(count_token) == FieldValue::Number(1);
                    writer.write_str(get_plural_suffix(is_singular))?;
                }
                _ => match get_value(token) {
                    FieldValue::Number(number) => writer.write_u128(number)?,
                    FieldValue::Names(travellers) => self.write_names(&travellers, writer)?,
                },
            }
        }
        Ok(())
    }

    /// Writes the names of `travellers`, separated by spaces.
    fn write_names(&self, travellers: &[TravellerId], writer: &mut Writer<'_>) -> Result<()> {
        for (index, &traveller) in travellers.iter().enumerate() {
            writer.write_str(if index > 0 { " " } else { "" })?;
            let names = self.traveller_names.get_or_init(|| self.case.list_traveller_names());
            writer.write_str(&names[traveller])?;
        }
        Ok(())
    }
}
