//! The guarantees that a problem statement makes about its inputs.

use crate::error::Result;
use crate::io::tokens::split_tokens;
use crate::options::puzzle_kind::PuzzleKind::{self, Jugs, Maze};
use crate::options::settings::parse_choice;

/// A constraint that `gen` satisfies and `validate` checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Promise {
    /// The promise's name in the value of `--promise`.
    pub name: &'static str,
    /// The only puzzle that the promise applies to, or `None` if it applies to every puzzle.
    pub puzzle: Option<PuzzleKind>,
}

/// The case has a solution.
pub const SOLVABLE: Promise = Promise { name: "solvable", puzzle: None };
/// The capacities are in non-decreasing order.
pub const RISING: Promise = Promise { name: "rising", puzzle: Some(Jugs) };
/// The greatest common divisor of the capacities is 1.
pub const COPRIME: Promise = Promise { name: "coprime", puzzle: Some(Jugs) };
/// The amount is at most the largest capacity.
pub const FITS: Promise = Promise { name: "fits", puzzle: Some(Jugs) };
/// Exactly one legal route visits no cell twice.
pub const ONE_ROUTE: Promise = Promise { name: "one-route", puzzle: Some(Maze) };
/// Exactly one legal route has the least cost.
pub const ONE_SHORTEST_ROUTE: Promise = Promise { name: "one-shortest-route", puzzle: Some(Maze) };
/// Every border cell is a wall.
pub const WALLED: Promise = Promise { name: "walled", puzzle: Some(Maze) };
/// The exit marker occurs once.
pub const ONE_EXIT: Promise = Promise { name: "one-exit", puzzle: Some(Maze) };
/// The start is not on a wall.
pub const OPEN_START: Promise = Promise { name: "open-start", puzzle: Some(Maze) };
/// The exit is not on a wall.
pub const OPEN_EXIT: Promise = Promise { name: "open-exit", puzzle: Some(Maze) };

/// All input constraints that `--promise` accepts.
pub const PROMISES: [Promise; 10] = [
    SOLVABLE,
    RISING,
    COPRIME,
    FITS,
    ONE_ROUTE,
    ONE_SHORTEST_ROUTE,
    WALLED,
    ONE_EXIT,
    OPEN_START,
    OPEN_EXIT,
];

/// Parses the value of `--promise`. Each promise must apply to one of `puzzles`.
pub fn parse_promises(value: &str, puzzles: &[PuzzleKind]) -> Result<Vec<Promise>> {
    let is_applicable =
        |promise: &Promise| promise.puzzle.is_none_or(|kind| puzzles.contains(&kind));
    let promises = PROMISES.into_iter().filter(is_applicable);
    let choices: Vec<_> = promises.map(|promise| (promise.name, promise)).collect();
    split_tokens(value).map(|name| parse_choice(name, &choices)).collect()
}
