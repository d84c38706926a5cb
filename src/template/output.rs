//! Output templates, which describe an answer, one move or one state as a list of tokens.

use crate::error::{Error, Result};
use crate::template::fields::Field;
use crate::template::lexer::{Segment, resolve_field, split_segments};

/// The name of the field [`OutputToken::Plural`], which is valid in every output template.
const PLURAL_FIELD_NAME: &str = "s";

/// A literal or a field of an output template.
#[derive(Clone, PartialEq, Eq)]
pub enum OutputToken {
    /// Text that is printed unchanged.
    Literal(String),
    /// `{case}`: the 1-based number of the case.
    CaseNumber,
    /// `{steps}`: the number of moves in the plan.
    StepCount,
    /// `{cells}`: the number of cells on the route, which is `{steps}` + 1.
    CellCount,
    /// `{cost}` in an answer: the total cost of the plan.
    Cost,
    /// `{cell_sum}`: `{cost}` plus the cost of a maze's start cell.
    CellSum,
    /// `{route_grid}`: the maze with the route marked.
    RouteGrid,
    /// The value of a numeric field of the input template.
    InputField(Field),
    /// `{skip}`: a token that the checker ignores.
    Skip,
    /// The result of the query that has this name.
    Query(&'static str),
    /// `{moves}`: the list of moves.
    Moves {
        /// The whitespace before the list, which is omitted if the list is empty.
        leading_whitespace: String,
        /// The whitespace after a list that starts the answer, which is omitted likewise.
        trailing_whitespace: String,
    },
    /// `{states}`: the list of states, including the start state.
    States,
    /// `{start}`: the start state.
    Start,
    /// `{s}`: the suffix `s`, unless the value of the enclosed numeric token is 1.
    Plural(Box<OutputToken>),
    /// `{word}`: the name of a move.
    MoveName,
    /// `{crew}`: the names of the travellers who cross in a move.
    Crew,
    /// `{step}`: the number of a move or a state in its list.
    StepNumber,
    /// `{cost}` in a move or a state: the cost of one move.
    MoveCost,
    /// A numeric field of a state, by its index in the vocabulary's `state_fields`.
    StateNumber(usize),
    /// A field of a state that lists traveller names, indexed likewise.
    StateNames(usize),
}

impl OutputToken {
    /// Returns the text of a literal, or `""` for a field.
    pub fn as_literal(&self) -> &str {
        if let Self::Literal(text) = self { text } else { "" }
    }

    /// Whether the token is `{moves}` or `{states}`.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Moves { .. } | Self::States)
    }

    fn is_number(&self) -> bool {
        matches!(
            self,
            Self::CaseNumber
                | Self::StepCount
                | Self::CellCount
                | Self::Cost
                | Self::CellSum
                | Self::InputField(_)
                | Self::Query(_)
                | Self::StepNumber
                | Self::MoveCost
                | Self::StateNumber(_)
        )
    }

    /// Whether the token's value depends on a plan.
    pub fn needs_plan(&self) -> bool {
        !matches!(
            self,
            Self::Literal(_)
                | Self::CaseNumber
                | Self::Query(_)
                | Self::Plural(_)
                | Self::Start
                | Self::InputField(_)
                | Self::Skip
        )
    }

    /// The noun phrase that messages use for a numeric token.
    pub fn description(&self) -> &'static str {
        match self {
            Self::StepCount => "the operation count",
            Self::CellCount => "the cell count",
            Self::Cost | Self::CellSum => "the cost",
            Self::CaseNumber => "the case number",
            Self::StepNumber => "the step number",
            Self::MoveCost => "the operation cost",
            _ => "a number",
        }
    }
}

/// Parses `template`, which may use `{s}` and the names in `fields`.
pub fn parse_template(template: &str, fields: &[(&str, OutputToken)]) -> Result<Vec<OutputToken>> {
    // `{s}` has no fixed token, since it refers to the preceding number.
    let valid_fields: Vec<_> = fields
        .iter()
        .map(|(name, token)| (*name, Some(token)))
        .chain([(PLURAL_FIELD_NAME, None)])
        .collect();
    let mut tokens = Vec::new();
    for segment in split_segments(template)? {
        tokens.push(match segment {
            Segment::Text(text) => OutputToken::Literal(text),
            Segment::Field(name) => match resolve_field(&name, &valid_fields)? {
                Some(token) => token.clone(),
                None => create_plural_token(&tokens)?,
            },
        });
    }
    Ok(tokens)
}

/// Creates the token for `{s}`, which refers to the last number in `preceding_tokens`.
fn create_plural_token(preceding_tokens: &[OutputToken]) -> Result<OutputToken> {
    let number_token =
        preceding_tokens.iter().rfind(|token| token.is_number()).ok_or_else(|| {
            Error::new_usage(
                "{s} requires a preceding numeric field; add one, or write a literal s",
            )
        })?;
    Ok(OutputToken::Plural(Box::new(number_token.clone())))
}

/// Parses the `template` of an answer, which may also use `extra_fields`, and appends a
/// newline.
pub fn parse_answer_template(
    template: &str,
    extra_fields: &[(&str, OutputToken)],
) -> Result<Vec<OutputToken>> {
    let mut fields = vec![
        ("steps", OutputToken::StepCount),
        ("cells", OutputToken::CellCount),
        ("cost", OutputToken::Cost),
        ("case", OutputToken::CaseNumber),
        (
            "moves",
            OutputToken::Moves {
                leading_whitespace: String::new(),
                trailing_whitespace: String::new(),
            },
        ),
        ("states", OutputToken::States),
        ("start", OutputToken::Start),
    ];
    fields.extend_from_slice(extra_fields);
    fields.push(("skip", OutputToken::Skip));
    let mut tokens = parse_template(template, &fields)?;
    attach_whitespace_to_moves(&mut tokens);
    match tokens.last_mut() {
        Some(OutputToken::Literal(text)) => text.push('\n'),
        _ => tokens.push(OutputToken::Literal("\n".into())),
    }
    Ok(tokens)
}

/// Transfers the whitespace next to each `{moves}` from the adjacent literal to the `Moves` token.
fn attach_whitespace_to_moves(tokens: &mut Vec<OutputToken>) {
    if let [OutputToken::Moves { trailing_whitespace, .. }, OutputToken::Literal(text), ..] =
        &mut tokens[..]
    {
        *trailing_whitespace = text.drain(..text.len() - text.trim_start().len()).collect();
    }
    for token_index in 0..tokens.len() {
        if let [OutputToken::Literal(text), OutputToken::Moves { leading_whitespace, .. }, ..] =
            &mut tokens[token_index..]
        {
            *leading_whitespace = text.split_off(text.trim_end().len());
        }
    }
    tokens.retain(|token| *token != OutputToken::Literal(String::new()));
}
