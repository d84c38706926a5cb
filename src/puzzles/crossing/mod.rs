//! Crossing puzzles: tigers, missionaries, named travellers, and the bridge and torch.
//!
//! [`config`] validates the input [`fields`] and creates a [`case`]. [`vocabulary`] names the moves
//! and the state fields, and [`render`] draws a plan.

pub mod case;
pub mod config;
pub mod fields;
mod render;
pub mod vocabulary;
