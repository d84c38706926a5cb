//! Water jug puzzles.
//!
//! [`config`] validates the options and the input [`fields`], and creates a [`case`]. [`search`]
//! runs the general searches, and [`queries`] is the query table. [`vocabulary`] names the
//! operations and the state fields, and [`render`] draws a plan.

pub mod case;
pub mod config;
pub mod fields;
pub mod queries;
mod render;
mod search;
pub mod vocabulary;
