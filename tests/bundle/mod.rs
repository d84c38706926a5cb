//! Tests of the programs that `solver bundle` generates.

mod agreement;
mod formats;
mod maze_rules;
pub mod programs;
