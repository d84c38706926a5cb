//! The typed values of the options that all puzzles share.

use crate::error::Result;
use crate::io::tokens::parse_number;
use crate::options::settings::{create_value_error, find_choice};
use crate::template::fields::Bounds;

/// How an input gives its number of cases.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CaseCount {
    /// There is exactly one case.
    One,
    /// The first number of the input is the number of cases.
    Prefixed,
    /// The cases continue to the end of the input, or to a final line of zeros.
    #[default]
    Many,
}

/// How long a plan may be for the checker to accept it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LengthLimit {
    /// The plan must be optimal.
    Optimal,
    /// Any length is accepted.
    Unlimited,
    /// The plan may have at most the given number of moves.
    MaxMoves(u64),
    /// At most one move per cell of the maze.
    CellCount,
}

/// Parses the value of `--cases`. The bounds on the case count are `None` if `value` has no range.
pub fn parse_case_count(value: &str) -> Result<(CaseCount, Option<Bounds>)> {
    let choices =
        [("many", CaseCount::Many), ("one", CaseCount::One), ("counted", CaseCount::Prefixed)];
    let parsed = match value.split_once(' ') {
        Some((name, range)) => {
            let case_count = find_choice(name, &choices).filter(|&count| count != CaseCount::One);
            case_count.zip(Bounds::parse(range).filter(|bounds| bounds.max > 0).map(Some))
        }
        None => find_choice(value, &choices).map(|case_count| (case_count, None)),
    };
    let expected = "one, counted or many, the last two with optional bounds such as 1..100";
    parsed.ok_or_else(|| create_value_error(expected, value))
}

/// Parses the value of `--most-moves`.
pub fn parse_length_limit(value: &str) -> Result<LengthLimit> {
    parse_number(value)
        .map(LengthLimit::MaxMoves)
        .or_else(|| find_choice(value, &[("cells", LengthLimit::CellCount)]))
        .ok_or_else(|| create_value_error("a number or cells", value))
}

/// Parses the value of `--sentinel`, which must be one line that is not blank.
pub fn parse_sentinel(value: &str) -> Result<String> {
    if value.trim().is_empty() || value.contains(['\n', '\r']) {
        return Err(create_value_error("one line of text, such as 0 0", value));
    }
    Ok(value.trim().into())
}
