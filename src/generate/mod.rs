//! Generation, validation and shrinking of test inputs for any format.
//!
//! A [`Generator`] uses rejection sampling. It requests random cases from a
//! [`PuzzleGenerator`](puzzle_generator::PuzzleGenerator), and accepts the first one that is within
//! the format's bounds, satisfies its promises (`--promise`) and parses after being formatted.
//! [`shrink`] applies the same checks to each reduced case, and [`validate`] to each case of a
//! user's file. [`test_set`] combines generated cases into a set of tests.
//!
//! The output for a seed is the same on every machine. It depends on the order of all random draws.

pub mod alphabet;
pub mod case;
pub mod config;
mod crossing;
mod example_rank;
mod generator;
mod jugs;
pub mod kinds;
pub mod maze;
pub mod puzzle_generator;
pub mod shrink;
pub mod solved_test;
pub mod test_set;
pub mod validate;
mod work;

pub use self::generator::Generator;
