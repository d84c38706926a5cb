//! The output checker.

mod long_outputs;
mod optimal_totals;
mod plan_replay;
mod protocols;
mod verdict_assertions;
