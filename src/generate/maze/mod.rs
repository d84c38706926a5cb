//! Generation and validation of maze cases.

mod cell_encoder;
mod constraints;
pub(super) mod edge_cases;
pub mod editable_grid;
mod generator;
mod keys;
mod representation;
mod route_promises;
pub mod text;
mod variation;
mod worst_cases;
