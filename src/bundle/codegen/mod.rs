//! Generating the `main` of a bundle.
//!
//! [`jugs`], [`maze`] and [`crossing`] each supply the [`snippets`] of Rust that are specific to
//! their puzzle. [`main_function`] arranges the snippets by the input template, and [`answer`] by
//! the output templates.

mod answer;
pub mod crossing;
pub mod jugs;
pub mod main_function;
pub mod maze;
mod maze_input;
mod maze_symbols;
pub mod snippets;
pub mod syntax;
mod variables;
