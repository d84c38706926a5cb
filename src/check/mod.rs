//! The checker, which decides whether a program's output is a correct answer to an input.
//!
//! The [`checker`] first compares each [`submission`] with the solver's answer. If they differ, the
//! [`matcher`] parses the output according to the output template, [`replay`] applies the listed
//! moves under the puzzle's rules, and [`verification`] checks the numbers. The solver then only
//! supplies the optimal score. [`protocol`] implements the command lines of testlib and Kattis.

pub mod checker;
mod context;
mod matcher;
mod move_history;
mod output_reader;
pub(crate) mod protocol;
mod replay;
mod report;
mod route_grid;
mod submission;
pub mod verdict;
mod verification;
