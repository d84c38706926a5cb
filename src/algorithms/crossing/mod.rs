//! River and bridge crossings.
//!
//! [`rules`] defines the trait that every variant implements, and [`banks`] replays a plan.
//! [`missionaries`] and [`tigers`] are solved by [`interval_bfs`], named travellers by
//! [`subset_bfs`], and the [`bridge`] by a greedy algorithm.

pub mod banks;
pub mod bridge;
pub mod interval_bfs;
pub mod missionaries;
pub mod rules;
pub mod subset_bfs;
pub mod tigers;
