//! Parses a `{moves}` or `{states}` list in the output under test, and replays it from the start
//! state under the puzzle's rules.
//!
//! An *item* is the text of one move or one state. It may have several parses, and a state may
//! result from several moves, so several [`Replay`]s advance in lockstep, one item per iteration.
//! A replay is dropped when its next item is malformed or illegal.
//!
//! A list need not have a terminator, so it may end wherever a replay is in a goal state. A
//! bounded number of such ends is returned. The caller parses the remainder of the answer from
//! each, and checks whether the plan is optimal.
//!
//! The *primary* parse or replay is the first in its list, and the primary end is the first one
//! that a terminator, a declared length or a line break indicates. These determine the error
//! message if no alternative is correct.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::ops::Range;

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::search::problem::Cost;
use crate::check::context::{AcceptanceCriterion, CaseContext, Score};
use crate::check::matcher::{
    Candidates, FieldMatch, FieldMatches, MAX_CANDIDATE_COUNT, MAX_LIST_END_COUNT, Matcher,
    ParseCandidate, ParsedValue,
};
use crate::check::move_history::{HistoryNode, MoveHistory};
use crate::check::output_reader::{AnswerError, CheckResult, Offset, collect_ok_or_first_error};
use crate::error::format_count;
use crate::options::puzzle_kind::PuzzleKind;
use crate::puzzles::plan::{FieldValue, MAX_LISTED_MOVES, Move, State};
use crate::template::output::OutputToken;

/// The number of steps that are replayed beyond the longest reasonable plan. It bounds the time
/// spent on an infinite list.
const EXTRA_STEP_COUNT: u64 = 100_000;
/// The corresponding margin after the primary end of the list has been found.
const EXTRA_STEP_COUNT_AFTER_END: u64 = 1000;

/// One interpretation of a prefix of the list, and the result of applying its moves.
#[derive(Clone, PartialEq, Eq)]
struct Replay {
    /// The offset in the output after the last item.
    end_offset: Offset,
    /// The current state of the puzzle, which includes the step count.
    state: State,
    /// The total cost of the moves.
    cost: Cost,
    /// A hash of the visited states, if the answer has several lists, which must agree.
    state_hash: Option<u64>,
    /// The last move in the history of the matcher, if that is kept.
    last_node: HistoryNode,
}

/// What the items of a list are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ItemKind {
    Move,
    /// The first item is the start state, and each later one is the result of a move.
    State,
}

/// The syntax of one list, and the ends that have been found so far.
struct ListReplayer<'matcher, 'case, 'reader, 'source> {
    matcher: &'matcher mut Matcher<'case, 'reader, 'source>,
    context: &'case CaseContext<'case>,
    item_kind: ItemKind,
    item_template: &'case [OutputToken],
    /// The whitespace before a non-empty list.
    leading_whitespace: &'case str,
    /// The whitespace after a non-empty list.
    trailing_whitespace: &'case str,
    /// The trimmed literal after the list in the template, such as `success`. It may be empty.
    terminator: String,
    /// The list length that an earlier `{steps}` or `{cells}` field of the answer declares.
    declared_step_count: Option<Cost>,
    /// The first end in a goal state at which the text also indicates the end of the list.
    primary_end: Option<CheckResult<FieldMatch>>,
    /// The other ends in a goal state.
    alternative_ends: FieldMatches,
}

/// Parses the field `token`, which is `{moves}`, `{states}` or `{start}`, at the end of `prefix`.
/// `remaining_tokens` is the part of the answer template after `token`.
///
/// Returns one match for each offset at which the list can end in a goal state. The first entry is
/// the primary end, or if there is none, the error that stopped the replay. `{start}` is parsed
/// like the first item of `{states}`, and need not be a goal.
pub fn replay_list<'case>(
    matcher: &mut Matcher<'case, '_, '_>,
    token: &'case OutputToken,
    prefix: &ParseCandidate<'case>,
    remaining_tokens: &[OutputToken],
) -> FieldMatches {
    let context = matcher.context;
    let (item_kind, item_template, leading_whitespace, trailing_whitespace) = match token {
        OutputToken::Moves { leading_whitespace, trailing_whitespace } => (
            ItemKind::Move,
            &context.notation.move_template,
            leading_whitespace.as_str(),
            trailing_whitespace.as_str(),
        ),
        _ => (ItemKind::State, &context.notation.state_template, "", ""),
    };
    let mut replayer = ListReplayer {
        matcher,
        context,
        item_kind,
        item_template,
        leading_whitespace,
        trailing_whitespace,
        terminator: remaining_tokens.first().map_or("", OutputToken::as_literal).trim().into(),
        declared_step_count: prefix.find_step_count(),
        primary_end: None,
        alternative_ends: Vec::new(),
    };
    let stop_reason = match replayer.create_initial_replays(prefix.end_offset) {
        Ok(replays) if *token == OutputToken::Start => {
            let end_offsets = replays.iter().map(|replay| replay.end_offset);
            return end_offsets.map(FieldMatch::from_verified_end).map(Ok).collect();
        }
        Ok(replays) => replayer.replay_items(replays),
        Err(error) => error,
    };
    let mut ends = replayer.alternative_ends;
    ends.insert(0, replayer.primary_end.unwrap_or(Err(stop_reason)));
    ends
}

impl<'case> ListReplayer<'_, 'case, '_, '_> {
    /// Returns the replays of zero moves for a list at `offset`. In a list of states, that consumes
    /// the first item, which must be the start state.
    fn create_initial_replays(&mut self, offset: Offset) -> CheckResult<Vec<Replay>> {
        let context = self.context;
        let list_count = context.answer_template.iter().filter(|token| token.is_list()).count();
        let initial_replay = Replay {
            end_offset: offset,
            state: context.case.start_state(),
            cost: 0,
            state_hash: (list_count > 1).then_some(0),
            last_node: None,
        };
        if self.item_kind == ItemKind::Move {
            return Ok(vec![initial_replay]);
        }
        let items = self.matcher.match_template(self.item_template, offset);
        collect_ok_or_first_error(items.into_iter().map(|item| {
            let item = item?;
            if find_incorrect_number(&item, &OutputToken::StepNumber, 0).is_some()
                || find_field_mismatch(context, &item, &initial_replay.state, 0).is_some()
            {
                let message = "expected the start state first, found a different state";
                return Err(AnswerError::Wrong(item.end_offset, message.into()));
            }
            Ok(Replay { end_offset: item.end_offset, ..initial_replay.clone() })
        }))
    }

    /// Advances the non-empty `replays` one item at a time, recording each possible end, until none
    /// can continue or the step limit is reached.
    ///
    /// Returns the reason for stopping. Even a correct list has one, such as that no item follows,
    /// so it matters only if no primary end was recorded.
    fn replay_items(&mut self, mut replays: Vec<Replay>) -> AnswerError {
        let context = self.context;
        if let Some(violation) = context.case.find_safety_violation(&replays[0].state) {
            return AnswerError::Wrong(replays[0].end_offset, violation);
        }
        // A correct plan has at most this many steps, or as many as the solver's plan.
        let reasonable_step_count = match context.criterion {
            AcceptanceCriterion::MinStepCount => 0,
            _ => context.limits.max_step_count,
        };
        let mut step_limit =
            context.reference_step_count().max(reasonable_step_count).min(MAX_LISTED_MOVES)
                + EXTRA_STEP_COUNT;
        loop {
            // All replays have the same step count.
            let step_count = replays[0].state.step_count;
            let had_primary_end = self.primary_end.is_some();
            self.record_ends(&replays);
            if !had_primary_end && self.primary_end.is_some() {
                // A plan may leave the goal and return to it only if it need not be optimal.
                let max_detour_step_count = match context.criterion {
                    AcceptanceCriterion::StepLimit(_) => {
                        reasonable_step_count.saturating_add(EXTRA_STEP_COUNT_AFTER_END)
                    }
                    _ => 0,
                };
                step_limit = step_limit.min(step_count.saturating_add(max_detour_step_count));
            }
            if step_count == step_limit {
                let message = describe_step_limit_error(context, step_limit);
                return AnswerError::Wrong(replays[0].end_offset, message);
            }
            let items_by_replay: Vec<_> = replays
                .iter()
                .map(|replay| self.parse_viable_items(replay.end_offset, step_count))
                .collect();
            if let Err(primary_error) = &items_by_replay[0][0]
                && items_by_replay.iter().flatten().all(Result::is_err)
            {
                return self.handle_missing_item(&replays[0], primary_error.clone());
            }
            replays = match advance_replays(
                context,
                replays,
                &items_by_replay,
                self.matcher.history.as_mut(),
            ) {
                Ok(replays) => replays,
                Err(error) => return error,
            };
        }
    }

    /// Records an end for each of `replays` that is in a goal state.
    fn record_ends(&mut self, replays: &[Replay]) {
        let case = self.context.case;
        for replay in replays.iter().filter(|replay| case.is_goal(&replay.state)) {
            let end = self.match_list_end(replay);
            if self.primary_end.is_none()
                && self.is_end_indicated(replay.end_offset, replay.state.step_count)
            {
                self.primary_end = Some(end);
            } else {
                // Keep the first `MAX_LIST_END_COUNT` ends and the most recent one.
                self.alternative_ends.truncate(MAX_LIST_END_COUNT);
                self.alternative_ends.push(end);
            }
        }
    }

    /// Whether the text indicates that the list ends at `offset`, after `step_count` moves: by the
    /// terminator if the template has one, and otherwise by the declared length or a line break.
    fn is_end_indicated(&mut self, offset: Offset, step_count: u64) -> bool {
        let reader = &mut *self.matcher.reader;
        if !self.terminator.is_empty() {
            let token_offset = reader.skip_whitespace(offset);
            return reader.has_text_at(token_offset, &self.terminator);
        }
        match self.declared_step_count {
            Some(declared_step_count) if declared_step_count <= step_count.into() => true,
            // A line break only separates two items of a list that is still too short.
            Some(_) if self.context.notation.separator.contains('\n') => reader.is_end(offset),
            _ => reader.is_line_end(offset),
        }
    }

    /// Returns the match of the whole list if it ends with `replay`, including the whitespace after
    /// it.
    fn match_list_end(&mut self, replay: &Replay) -> CheckResult<FieldMatch> {
        let score = Score { step_count: replay.state.step_count, cost: replay.cost };
        let whitespace = if score.step_count > 0 { self.trailing_whitespace } else { "" };
        let end_offset = self.matcher.reader.expect_text(replay.end_offset, whitespace)?;
        let value =
            ParsedValue::Plan { score, state_hash: replay.state_hash, last_node: replay.last_node };
        Ok(FieldMatch { value, end_offset })
    }

    /// Handles the case that no item follows the primary `replay`, and returns the most specific
    /// error: a missing terminator, an unreached goal, or else the item's `parse_error`.
    ///
    /// If `replay` is in a goal state and needs no terminator, it becomes the primary end, unless
    /// there already is one.
    fn handle_missing_item(&mut self, replay: &Replay, parse_error: AnswerError) -> AnswerError {
        let (case, offset) = (self.context.case, replay.end_offset);
        let has_terminator = !self.terminator.is_empty();
        if case.is_goal(&replay.state) && !has_terminator && self.primary_end.is_none() {
            self.primary_end = Some(self.match_list_end(replay));
        }
        let is_end_of_output = self.matcher.reader.is_end(offset);
        let has_explicit_end = has_terminator || self.declared_step_count.is_some();
        if is_end_of_output && has_terminator {
            let token_offset = self.matcher.reader.skip_whitespace(offset);
            let result = self.matcher.reader.expect_text(token_offset, &self.terminator);
            result.err().unwrap_or(parse_error)
        } else if is_end_of_output
            || has_explicit_end && self.is_end_indicated(offset, replay.state.step_count)
        {
            AnswerError::Wrong(offset, case.describe_goal_mismatch(&replay.state))
        } else {
            parse_error
        }
    }

    /// Like [`parse_items`](Self::parse_items), but omits each alternative parse after which the
    /// list can neither end nor continue, since replaying a parse costs a copy of the state. For
    /// example, in `ann bob` the crew `ann` is omitted if no item starts at `bob`.
    fn parse_viable_items(&mut self, offset: Offset, step_count: u64) -> Candidates<'case> {
        let mut items = self.parse_items(offset, step_count);
        // No correct plan is shorter than the solver's.
        let may_reach_goal = step_count + 1 >= self.context.reference_step_count();
        for item in items.split_off(1).into_iter().flatten() {
            let is_first_valid_parse = items.iter().all(Result::is_err);
            let may_end_list = may_reach_goal
                && (self.terminator.is_empty()
                    || self.is_end_indicated(item.end_offset, step_count));
            if is_first_valid_parse
                || may_end_list
                || self.parse_items(item.end_offset, step_count + 1).iter().any(Result::is_ok)
            {
                items.push(Ok(item));
            }
        }
        items
    }

    /// Returns the parses of the separator and the item at `offset`, which follow `step_count`
    /// moves. The result is never empty, and only its first entry may be an error.
    fn parse_items(&mut self, offset: Offset, step_count: u64) -> Candidates<'case> {
        let (reader, notation) = (&mut *self.matcher.reader, self.context.notation);
        let separator = match self.item_kind {
            ItemKind::Move if step_count == 0 => self.leading_whitespace,
            // The reader treats all whitespace as equal, so a required line break is checked here.
            ItemKind::Move if notation.separates_crews_by_line() && !reader.is_line_end(offset) => {
                return vec![Err(reader.create_format_error(offset, "the end of the line"))];
            }
            _ => &notation.separator,
        };
        match reader.expect_text(offset, separator) {
            Ok(item_offset) => self.matcher.match_template(self.item_template, item_offset),
            Err(error) => vec![Err(error)],
        }
    }
}

/// Returns the message for a list that has not ended after `step_limit` moves.
fn describe_step_limit_error(context: &CaseContext<'_>, step_limit: u64) -> String {
    let reference = context.reference_score.map_or_else(
        || "the case has no solution".into(),
        |score| format!("the reference plan has {}", format_count(score.step_count, "operation")),
    );
    let limit = format_count(step_limit, "operation");
    format!("expected the list to end within {limit}, found more; {reference}")
}

/// Applies to each of `replays` every move that a parse of its next item can denote.
/// `items_by_replay[i]` has the parses for `replays[i]`. The moves are added to any `history`.
///
/// Returns the distinct valid results, at most `MAX_CANDIDATE_COUNT`, or an error if there is none.
fn advance_replays(
    context: &CaseContext<'_>,
    replays: Vec<Replay>,
    items_by_replay: &[Candidates<'_>],
    mut history: Option<&mut MoveHistory>,
) -> CheckResult<Vec<Replay>> {
    let mut results = Vec::new();
    for (replay, items) in replays.into_iter().zip(items_by_replay) {
        if let Err(parse_error) = &items[0] {
            results.push(Err(parse_error.clone()));
        }
        let mut attempts = Vec::new();
        for item in items.iter().flatten() {
            let (move_indexes, crew) = decode_moves(context, item, &replay.state);
            let is_only_move = move_indexes.len() == 1;
            attempts.extend(move_indexes.map(|move_index| MoveAttempt {
                item,
                move_index,
                crew: crew.clone(),
                is_only_move,
            }));
        }
        // `repeat_n` moves the last copy, so a single attempt does not clone the state.
        for (replay, attempt) in iter::repeat_n(replay, attempts.len()).zip(attempts) {
            results.push(attempt.apply_to(replay, context).map(|replay| {
                let last_node = history
                    .as_mut()
                    .map(|history| history.append_move(replay.last_node, attempt.move_index));
                Replay { last_node, ..replay }
            }));
        }
    }
    // A rule violation is more informative than a syntax error, so the latter sorts last.
    results.sort_by_key(|result| matches!(result, Err(AnswerError::Malformed(..))));
    let mut distinct_replays = Vec::new();
    for replay in collect_ok_or_first_error(results)? {
        if distinct_replays.len() < MAX_CANDIDATE_COUNT && !distinct_replays.contains(&replay) {
            distinct_replays.push(replay);
        }
    }
    Ok(distinct_replays)
}

/// Returns the indexes of the moves from `state` that `item` can denote, and their *crew*: the
/// travellers in the boat, for a river crossing. Without a move name, every move is possible.
fn decode_moves(
    context: &CaseContext<'_>,
    item: &ParseCandidate<'_>,
    state: &State,
) -> (Range<usize>, Vec<TravellerId>) {
    let (mut move_indexes, mut listed_crew) = (context.case.get_move_indexes(state), None);
    for field in &item.fields {
        match field {
            (_, ParsedValue::MoveIndex(move_index)) => move_indexes = *move_index..move_index + 1,
            (OutputToken::Crew, ParsedValue::Travellers(crew)) => listed_crew = Some(crew.clone()),
            _ => {}
        }
    }
    let crew = match listed_crew {
        Some(crew) => crew,
        None if context.traveller_names.is_empty() => Vec::new(),
        None => context.case.infer_crew(state, &collect_state_fields(item)),
    };
    (move_indexes, crew)
}

/// One move that a parsed item can denote.
struct MoveAttempt<'item, 'case> {
    item: &'item ParseCandidate<'case>,
    move_index: usize,
    crew: Vec<TravellerId>,
    /// Whether `item` can denote no other move.
    is_only_move: bool,
}

impl MoveAttempt<'_, '_> {
    /// Returns `replay` after this move. Fails if the move is illegal, or if a field of the item
    /// disagrees with the result.
    fn apply_to(&self, mut replay: Replay, context: &CaseContext<'_>) -> CheckResult<Replay> {
        let (item, case) = (self.item, context.case);
        let step_number = replay.state.step_count + 1;
        let is_move_explicit = item
            .fields
            .iter()
            .any(|(token, _)| matches!(token, OutputToken::MoveName | OutputToken::Crew));
        // If the item is only a state, the move is inferred, so errors refer to the transition.
        let describe_transition =
            || format!("no legal move leads from state {step_number} to state {}", step_number + 1);
        let create_error = |message: String| AnswerError::Wrong(item.end_offset, message);
        let create_rule_error = |violation: String| match (is_move_explicit, self.is_only_move) {
            (true, _) => create_error(violation),
            (false, true) => create_error(format!("{}: {violation}", describe_transition())),
            (false, false) => create_error(describe_transition()),
        };

        if let Some(found) =
            find_incorrect_number(item, &OutputToken::StepNumber, step_number.into())
        {
            return Err(create_error(format!("{{step}}: expected {step_number}, found {found}")));
        }
        let next_move = Move { index: self.move_index, crew: &self.crew };
        let move_cost = case.apply_move(&mut replay.state, next_move).map_err(create_rule_error)?;
        if let Some(violation) = case.find_safety_violation(&replay.state) {
            return Err(create_rule_error(violation));
        }
        if let Some(mismatch) = find_field_mismatch(context, item, &replay.state, move_cost) {
            let message = if is_move_explicit { mismatch } else { describe_transition() };
            return Err(create_error(message));
        }
        // A jug operation that costs 0 changes nothing, unlike a free move in a maze.
        if move_cost == 0
            && case.vocabulary().id.puzzle == PuzzleKind::Jugs
            && matches!(context.criterion, AcceptanceCriterion::MinCost(_))
        {
            return Err(create_rule_error("this operation moves no water".into()));
        }
        let state_hash = replay.state_hash.map(|previous_hash| {
            let mut hasher = DefaultHasher::new();
            (previous_hash, &replay.state).hash(&mut hasher);
            hasher.finish()
        });
        let cost = replay.cost + move_cost;
        Ok(Replay { end_offset: item.end_offset, cost, state_hash, ..replay })
    }
}

/// Describes the first field of `item` that disagrees with `state`, or with the `move_cost` of the
/// move that led to it. Returns `None` if all agree.
fn find_field_mismatch(
    context: &CaseContext<'_>,
    item: &ParseCandidate<'_>,
    state: &State,
    move_cost: Cost,
) -> Option<String> {
    if let Some(found) = find_incorrect_number(item, &OutputToken::MoveCost, move_cost) {
        return Some(format!("{{cost}} of the operation: expected {move_cost}, found {found}"));
    }
    collect_state_fields(item).into_iter().find_map(|(field_index, found)| {
        let field_name = context.case.vocabulary().state_fields[field_index];
        match (context.case.get_field_value(state, field_index), found) {
            (expected, found) if expected == found => None,
            (FieldValue::Number(expected), FieldValue::Number(found)) => {
                Some(format!("{{{field_name}}}: expected {expected}, found {found}"))
            }
            _ => Some(format!("{{{field_name}}}: the names do not match the replayed state")),
        }
    })
}

/// Returns the first value other than `expected` that `item` has for the field `token`, which may
/// occur several times in a template.
fn find_incorrect_number(
    item: &ParseCandidate<'_>,
    token: &OutputToken,
    expected: Cost,
) -> Option<Cost> {
    item.iter_numbers().find_map(|(field_token, number)| {
        (field_token == token && number != expected).then_some(number)
    })
}

/// Returns the index and the value of each state field in `item`. Travellers are sorted by id.
fn collect_state_fields(item: &ParseCandidate<'_>) -> Vec<(usize, FieldValue)> {
    let to_state_field = |field: &(&OutputToken, ParsedValue)| match field {
        (OutputToken::StateNumber(field_index), ParsedValue::Number(number)) => {
            Some((*field_index, FieldValue::Number(*number)))
        }
        (OutputToken::StateNames(field_index), ParsedValue::Travellers(travellers)) => {
            let mut travellers = travellers.clone();
            travellers.sort_unstable();
            Some((*field_index, FieldValue::Names(travellers)))
        }
        _ => None,
    };
    item.fields.iter().filter_map(to_state_field).collect()
}
