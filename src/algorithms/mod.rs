//! The rules of each puzzle and the algorithms that solve it.
//!
//! The binary calls these files, and `solver bundle` pastes them whole into a submission. So they
//! use only the standard library and each other, perform no I/O, contain no user-facing messages,
//! and compile with Rust 1.70. A plan is a list of move indexes; ties go to the lower index.
//!
//! | Module | Contents |
//! |---|---|
//! | [`search`] | Breadth-first search and Dijkstra's algorithm over the states of any problem |
//! | [`jugs`] | Water jugs: rules, the two-jug closed form, state indexing, infeasibility tests |
//! | [`maze`] | Grid mazes: rules, shortest and cheapest routes, enumeration, components |
//! | [`crossing`] | River and bridge crossings: rules, and a solver for each variant |
//! | [`gcd`] | The greatest common divisor |
//! | [`number_syntax`] | Whether a comma in the input is a thousands separator |

// Each `#[inline(always)]` is justified by a benchmark.
#![allow(clippy::inline_always)]
// Callers enforce the documented constraints, so checked conversions would only obscure the code.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]

pub mod crossing;
pub mod gcd;
pub mod jugs;
pub mod maze;
pub mod number_syntax;
pub mod search;
