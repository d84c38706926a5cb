//! Graph searches over the states of any puzzle that implements [`problem::SearchProblem`].
//!
//! [`bfs`] and [`compact_bfs`] minimize the number of moves. [`cheapest_plan`] minimizes the cost
//! with [`dijkstra`]. [`optimal_plans`] lets the checker validate the totals of a plan.

pub mod bfs;
pub mod cheapest_plan;
pub mod compact_bfs;
pub mod dijkstra;
pub mod optimal_plans;
pub mod problem;
