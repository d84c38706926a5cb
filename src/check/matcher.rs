//! Parses the output under test according to an output template, keeping every ambiguous parse.
//!
//! A template is a sequence of tokens: literals, and fields such as `{steps}`. Most output has one
//! parse, but `{steps}{cost}` can split `123` as 1 and 23 or as 12 and 3, and a list of names may
//! end at several offsets. So the matcher works like a nondeterministic automaton: it keeps a list
//! of [`ParseCandidate`]s, and each token replaces each candidate with its possible extensions. The
//! caller accepts an answer if any complete candidate is correct.
//!
//! The first entry of every such list is the *primary* one: the parse that a human reader would
//! assume. If it fails, its error takes its position, and is reported if no other candidate is
//! correct. The errors of the other candidates are dropped.
//!
//! This module checks only syntax. The end of a list of moves depends on the puzzle's rules, so
//! lists are delegated to a [`ListParser`].

use std::cmp::Reverse;
use std::rc::Rc;
use std::{iter, mem};

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::search::problem::Cost;
use crate::check::context::{CaseContext, Score};
use crate::check::move_history::{HistoryNode, MoveHistory};
use crate::check::output_reader::{AnswerError, CheckResult, Offset, OutputReader};
use crate::check::route_grid::{MarkedGrid, parse_route_grid};
use crate::error::quote_text;
use crate::io::tokens::is_name_byte;
use crate::template::output::OutputToken;

/// The maximum number of simultaneous candidates. The limit cannot reject the solver's own answer,
/// which is accepted by direct comparison.
pub const MAX_CANDIDATE_COUNT: usize = 256;
/// The maximum number of alternative end offsets of one list of names or moves.
pub const MAX_LIST_END_COUNT: usize = 16;
/// Every number with at most this many digits fits in a [`Cost`].
const MAX_DIGIT_COUNT: usize = 38;
/// An upper bound on the number of travellers on one bank of a river crossing.
const MAX_BANK_NAME_COUNT: usize = 1 << 21;

/// The value that the output contains for one field.
#[derive(Clone)]
pub enum ParsedValue {
    /// The value of a numeric field.
    Number(Cost),
    /// A move name, as its index in the notation's `move_names`.
    MoveIndex(usize),
    /// A list of traveller names, as ids.
    Travellers(Vec<TravellerId>),
    /// A field that has already been verified, such as `{start}`, or that is ignored.
    Verified,
    /// A `{route_grid}`, whose marks have not been verified.
    RouteGrid(Rc<MarkedGrid>),
    /// A `{moves}` or `{states}` list that has been verified to reach the goal.
    Plan {
        /// The step count and the cost of the list.
        score: Score,
        /// A hash of the visited states, if the answer has several lists, which must agree.
        state_hash: Option<u64>,
        /// The last move in [`Matcher::history`].
        last_node: HistoryNode,
    },
}

/// One parse of a prefix of a template.
#[derive(Clone)]
pub struct ParseCandidate<'case> {
    /// The offset in the output after the parsed text.
    pub end_offset: Offset,
    /// Each parsed field with its value, in template order.
    pub fields: Vec<(&'case OutputToken, ParsedValue)>,
}

impl ParseCandidate<'_> {
    /// Returns the number of moves that the first `{steps}` or `{cells}` field declares.
    pub fn find_step_count(&self) -> Option<Cost> {
        self.iter_numbers().find_map(|field| match field {
            (OutputToken::StepCount, step_count) => Some(step_count),
            (OutputToken::CellCount, cell_count) => cell_count.checked_sub(1),
            _ => None,
        })
    }

    /// Iterates over the numeric fields and their values.
    pub fn iter_numbers(&self) -> impl DoubleEndedIterator<Item = (&OutputToken, Cost)> {
        self.fields.iter().filter_map(|(token, value)| match *value {
            ParsedValue::Number(number) => Some((*token, number)),
            _ => None,
        })
    }
}

/// The parses of a template, with the primary one first. Only that one may be an error.
pub type Candidates<'case> = Vec<CheckResult<ParseCandidate<'case>>>;

/// One parse of a single field.
pub struct FieldMatch {
    /// The value of the field.
    pub value: ParsedValue,
    /// The offset in the output after the field.
    pub end_offset: Offset,
}

impl FieldMatch {
    /// Creates the match of a field that ends at `end_offset` and needs no further check.
    pub fn from_verified_end(end_offset: Offset) -> Self {
        Self { value: ParsedValue::Verified, end_offset }
    }
}

/// The parses of a single field, with the primary one first.
pub type FieldMatches = Vec<CheckResult<FieldMatch>>;

/// Parses a `{moves}`, `{states}` or `{start}` token, given the candidate that ends before it and
/// the tokens after it. It is a parameter because its implementation uses the matcher in turn.
pub type ListParser<'case> = fn(
    matcher: &mut Matcher<'case, '_, '_>,
    token: &'case OutputToken,
    prefix: &ParseCandidate<'case>,
    remaining_tokens: &[OutputToken],
) -> FieldMatches;

/// A parser for the answer to one case.
pub struct Matcher<'case, 'reader, 'source> {
    /// The case, its templates and its traveller names.
    pub context: &'case CaseContext<'case>,
    /// The output under test.
    pub reader: &'reader mut OutputReader<'source>,
    /// The moves of the lists, if the answer has a `{route_grid}` that must agree with them.
    pub history: Option<MoveHistory>,
    parse_list: ListParser<'case>,
    /// The trimmed literals of all templates, the move names and the list separator. Text that
    /// starts with one of these is not reported as an unknown traveller.
    keywords: Vec<&'case str>,
    /// Whether a digit may directly follow a numeric field, so that a run of digits may be split.
    may_split_digits: bool,
}

impl<'case, 'reader, 'source> Matcher<'case, 'reader, 'source> {
    /// Creates a matcher for the templates of `context`.
    pub fn new(
        context: &'case CaseContext<'case>,
        reader: &'reader mut OutputReader<'source>,
        parse_list: ListParser<'case>,
    ) -> Self {
        let notation = context.notation;
        let templates =
            [context.answer_template, &notation.state_template, &notation.move_template];
        let keywords = templates
            .iter()
            .flat_map(|tokens| tokens.iter().map(OutputToken::as_literal))
            .chain(notation.move_names.iter().map(String::as_str))
            .chain([&*notation.separator])
            .map(str::trim)
            .filter(|keyword| !keyword.is_empty())
            .collect();
        let delimits_number =
            |text: &str| text.starts_with(|symbol: char| !symbol.is_ascii_digit());
        // `as_literal` is empty for a field.
        let is_undelimited_field = |[token, next_token]: &[OutputToken; 2]| {
            token.as_literal().is_empty() && !delimits_number(next_token.as_literal())
        };
        let may_split_digits = !delimits_number(&notation.separator)
            || templates.iter().any(|tokens| tokens.array_windows().any(is_undelimited_field));
        let history =
            context.answer_template.contains(&OutputToken::RouteGrid).then(MoveHistory::default);
        Self { context, reader, history, parse_list, keywords, may_split_digits }
    }

    /// Returns the parses of `template` that start at `start_offset`. The result is never empty.
    pub fn match_template(
        &mut self,
        template: &'case [OutputToken],
        start_offset: Offset,
    ) -> Candidates<'case> {
        let mut candidates =
            vec![Ok(ParseCandidate { end_offset: start_offset, fields: Vec::new() })];
        for (token_index, token) in template.iter().enumerate() {
            let remaining_tokens = &template[token_index + 1..];
            let mut extensions = Vec::new();
            for candidate in candidates {
                match candidate {
                    Ok(prefix) => {
                        self.extend_candidate(prefix, token, remaining_tokens, &mut extensions);
                    }
                    Err(error) => extensions.push(Err(error)),
                }
            }
            let mut is_primary = true;
            extensions.retain(|candidate| mem::take(&mut is_primary) || candidate.is_ok());
            extensions.truncate(MAX_CANDIDATE_COUNT);
            candidates = extensions;
        }
        candidates
    }

    /// Parses `token` at the end of `prefix`, and appends each resulting candidate or error to
    /// `extensions`. `remaining_tokens` is the part of the template after `token`.
    fn extend_candidate(
        &mut self,
        prefix: ParseCandidate<'case>,
        token: &'case OutputToken,
        remaining_tokens: &[OutputToken],
        extensions: &mut Candidates<'case>,
    ) {
        let offset = prefix.end_offset;
        let field_matches = match token {
            OutputToken::Literal(_) | OutputToken::Plural(_) => {
                let has_plural_suffix = matches!(token, OutputToken::Plural(_))
                    && !matches!(prefix.iter_numbers().next_back(), Some((_, 1)));
                let expected_text = if has_plural_suffix { "s" } else { token.as_literal() };
                let result = self.reader.expect_text(offset, expected_text);
                extensions.push(result.map(|end_offset| ParseCandidate { end_offset, ..prefix }));
                return;
            }
            OutputToken::Query(name)
                if let Some((_, text)) =
                    self.context.query_texts.iter().find(|(query_name, _)| query_name == name) =>
            {
                vec![self.reader.expect_text(offset, text).map(FieldMatch::from_verified_end)]
            }
            OutputToken::Skip if self.reader.peek_token(offset).is_empty() => {
                vec![Err(self.reader.create_format_error(offset, "a token"))]
            }
            OutputToken::Skip => {
                let terminator =
                    remaining_tokens.first().and_then(|token| token.as_literal().bytes().next());
                // The token may contain the terminator, as `0.5` does before a period.
                let token_end = self.reader.skip_token(offset, None);
                let find_next_end = |&end: &Offset| {
                    (end < token_end).then(|| self.reader.skip_token(end, terminator))
                };
                let end_offsets = iter::successors(Some(offset), find_next_end).skip(1);
                end_offsets
                    .take(MAX_LIST_END_COUNT)
                    .map(FieldMatch::from_verified_end)
                    .map(Ok)
                    .collect()
            }
            OutputToken::RouteGrid => self.match_route_grid(offset),
            OutputToken::MoveName => self.match_move_name(offset),
            OutputToken::Crew => {
                self.match_travellers(offset, self.context.limits.seat_count, remaining_tokens)
            }
            OutputToken::StateNames(_) => {
                self.match_travellers(offset, MAX_BANK_NAME_COUNT, remaining_tokens)
            }
            OutputToken::Moves { .. } | OutputToken::States | OutputToken::Start => {
                (self.parse_list)(self, token, &prefix, remaining_tokens)
            }
            _ => self.match_number(offset, token),
        };
        for field_match in field_matches {
            extensions.push(field_match.map(|FieldMatch { value, end_offset }| ParseCandidate {
                end_offset,
                fields: prefix.fields.iter().cloned().chain([(token, value)]).collect(),
            }));
        }
    }

    fn match_route_grid(&mut self, offset: Offset) -> FieldMatches {
        let to_match = |grid: MarkedGrid| {
            Ok(FieldMatch {
                end_offset: grid.end_offset,
                value: ParsedValue::RouteGrid(grid.into()),
            })
        };
        match parse_route_grid(self.context, self.reader, offset) {
            Ok(grids) => grids.into_iter().map(to_match).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    /// Returns the move names that match at `offset`, longest first, since one name may be a prefix
    /// of another.
    fn match_move_name(&mut self, offset: Offset) -> FieldMatches {
        let move_names = &self.context.notation.move_names;
        let mut matches: Vec<_> = move_names
            .iter()
            .enumerate()
            .filter_map(|(move_index, name)| {
                let end_offset = self.reader.match_text(offset, name.as_bytes()).ok()?;
                Some(FieldMatch { value: ParsedValue::MoveIndex(move_index), end_offset })
            })
            .collect();
        if matches.is_empty() {
            let expected = format!("an operation such as {}", quote_text(&move_names[0]));
            return vec![Err(self.reader.create_format_error(offset, &expected))];
        }
        matches.sort_by_key(|field_match| Reverse(field_match.end_offset));
        matches.into_iter().map(Ok).collect()
    }

    /// Returns the decimal numbers without leading zeros that match at `offset`: the whole run of
    /// digits, and if `may_split_digits`, its prefixes. `token` names the field in an error.
    fn match_number(&mut self, offset: Offset, token: &OutputToken) -> FieldMatches {
        let text = self.reader.peek_token(offset);
        let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let min_length = if self.may_split_digits { 1 } else { digits.len().max(1) };
        let max_length =
            if digits.starts_with(b"0") { 1 } else { digits.len().min(MAX_DIGIT_COUNT) };
        let is_whole_run_valid = max_length == digits.len() && max_length > 0;
        let match_prefix = |length: usize| {
            let append_digit = |number, digit: &u8| 10 * number + Cost::from(digit - b'0');
            let value = ParsedValue::Number(digits[..length].iter().fold(0, append_digit));
            Ok(FieldMatch { value, end_offset: offset + length })
        };
        let mut matches: FieldMatches = (min_length..=max_length).map(match_prefix).collect();
        // The primary parse is the whole run, which is an error for `007` or for no digits.
        if is_whole_run_valid {
            matches.rotate_right(1);
        } else {
            matches.insert(0, Err(self.reader.create_format_error(offset, token.description())));
        }
        matches
    }

    /// Returns the whitespace-separated list of traveller names that starts at `offset` and stays
    /// on one line, followed by its prefixes in decreasing length, and finally the empty list.
    ///
    /// It reads up to `max_name_count + 1` names, so that the rules can report an overloaded boat.
    fn match_travellers(
        &mut self,
        offset: Offset,
        max_name_count: usize,
        remaining_tokens: &[OutputToken],
    ) -> FieldMatches {
        let (mut travellers, mut matches) = (Vec::new(), FieldMatches::new());
        // `end_offsets[n]` is the offset after the first `n` names.
        let mut end_offsets = vec![offset];
        while travellers.len() <= max_name_count {
            let previous_end = end_offsets[travellers.len()];
            let name_offset = self.reader.skip_whitespace(previous_end);
            if !travellers.is_empty()
                && (name_offset == previous_end || self.reader.is_line_end(previous_end))
            {
                break;
            }
            let text = self.reader.peek_token(name_offset);
            let name_length = text.iter().take_while(|&&byte| is_name_byte(byte)).count();
            let name = String::from_utf8_lossy(&text[..name_length]).into_owned();
            let Some((traveller, end_offset)) = self.match_longest_name(name_offset, &name) else {
                let is_keyword = self
                    .keywords
                    .iter()
                    .any(|keyword| self.reader.has_text_at(name_offset, keyword));
                // Nothing else in the format explains this text, so the primary parse is an error.
                if remaining_tokens.is_empty() && !is_keyword && !name.is_empty() {
                    let message = format!("expected a traveller name, found {}", quote_text(name));
                    // The offset is inside the name, so that the error is on the name's line.
                    matches.push(Err(AnswerError::Wrong(name_offset + 1, message)));
                }
                break;
            };
            end_offsets.push(end_offset);
            travellers.push(traveller);
        }
        let name_counts = (1..=travellers.len()).rev().take(MAX_LIST_END_COUNT).chain([0]);
        matches.extend(name_counts.map(|name_count| {
            let value = ParsedValue::Travellers(travellers[..name_count].into());
            Ok(FieldMatch { value, end_offset: end_offsets[name_count] })
        }));
        matches
    }

    /// Returns the traveller whose name is the longest prefix of `text`, which is the output at
    /// `offset`, and the offset after that name.
    fn match_longest_name(&mut self, offset: Offset, text: &str) -> Option<(TravellerId, Offset)> {
        let (context, lowercase_text) = (self.context, text.to_ascii_lowercase());
        let prefixes = (1..=text.len()).rev().filter_map(|length| lowercase_text.get(..length));
        // The lookup ignores letter case, and `match_text` checks it if the format requires that.
        prefixes.filter_map(|prefix| context.traveller_ids.get(prefix)).find_map(|&traveller| {
            let name = context.traveller_names[traveller].as_bytes();
            Some((traveller, self.reader.match_text(offset, name).ok()?))
        })
    }
}
