//! Brute-force reference solvers, and random instances on which to compare the product with them.
//!
//! They favor obvious correctness over speed, and share no search code with the product.

pub mod crossing;
pub mod jugs;
pub mod maze;
pub mod simple_paths;
pub mod state_maze;
