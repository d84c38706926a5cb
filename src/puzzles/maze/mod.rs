//! Mazes: a route from the start to an exit.
//!
//! The parsers classify each cell by the [`symbols`] table, and resolve the [`endpoints`] into an
//! [`instance`]. A [`case`] solves that with the algorithm of its [`search_plan`], and replays a
//! route with [`MazeRules`](crate::algorithms::maze::rules::MazeRules).

pub(crate) mod aliases;
pub(crate) mod case;
pub(crate) mod config;
pub(crate) mod costs;
pub(crate) mod directions;
pub(crate) mod endpoint_spec;
pub(crate) mod endpoints;
pub(crate) mod fields;
pub(crate) mod instance;
mod keys;
pub(crate) mod queries;
mod reachability;
mod render;
pub(crate) mod route_grid;
pub(crate) mod rule_config;
pub(crate) mod search_plan;
pub(crate) mod symbol_options;
pub mod symbols;
