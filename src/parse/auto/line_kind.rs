//! Classifies a line by its first tokens, to determine which kind of case it may start.

use crate::io::tokens::{parse_number, split_first_token, split_tokens};
use crate::options::puzzle_kind::PuzzleKind;
use crate::parse::grid::array::BRACKETS;

/// The hint for a line that may be a malformed jug case.
pub const JUG_SYNTAX_HINT: &str =
    "write a jug case as two positive capacities and the amount, as in 3 5 4";

/// The number of tokens in a line of two jug capacities and an amount.
pub const JUG_TOKEN_COUNT: usize = 3;

/// Returns the lowercase keywords that start a case, for all puzzles.
pub fn list_keywords() -> impl Iterator<Item = &'static str> {
    PuzzleKind::ALL.into_iter().flat_map(PuzzleKind::keywords).copied()
}

/// The syntactic category of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// A keyword in any letter case, and the length in bytes of the remainder of the line.
    Keyword(&'static str, usize),
    /// Three integers, of which the first two are positive.
    Jugs,
    /// Two positive integers: the size of a maze.
    Size { row_count: u64, column_count: u64 },
    /// One integer with no leading zero: a case count, the side of a square maze, or a row.
    Number(u64),
    /// One to three `0` tokens: the end-of-input sentinel, or a row.
    Zeros,
    /// Any other line: a row, a comment or prose.
    Other,
}

impl LineKind {
    /// Classifies the line `text`.
    pub fn from_text(text: &str) -> Self {
        let Some((first_token, remainder)) = split_first_token(text) else { return Self::Other };
        let Some(first_number) = parse_number(first_token) else {
            let name = first_token.trim_end_matches(':');
            return match list_keywords().find(|keyword| keyword.eq_ignore_ascii_case(name)) {
                // In `maze = [[0, 1], ...`, `maze` is a variable name and not the keyword.
                Some(keyword) if !remainder.contains(BRACKETS) && !remainder.contains('=') => {
                    Self::Keyword(keyword, remainder.len())
                }
                _ => Self::Other,
            };
        };
        let mut numbers = split_tokens(remainder).map(parse_number);
        match (first_number, numbers.next(), numbers.next(), numbers.next()) {
            (1.., Some(Some(1..)), Some(Some(_)), None) => Self::Jugs,
            (row_count @ 1.., Some(Some(column_count @ 1..)), None, _) => {
                Self::Size { row_count, column_count }
            }
            (_, None, ..) if !first_token.starts_with('0') => Self::Number(first_number),
            (0, .., None) if split_tokens(text).all(|token| token == "0") => Self::Zeros,
            _ => Self::Other,
        }
    }
}
