//! The puzzles, between the parsers and the algorithms.
//!
//! Each puzzle has a directory with its configuration, its implementation of [`case::Case`], its
//! [`query`] table and its picture. [`registry`] dispatches on the kind of puzzle.

pub(crate) mod case;
pub(crate) mod crossing;
pub(crate) mod jugs;
pub mod maze;
pub(crate) mod plan;
pub mod query;
pub(crate) mod registry;
pub(crate) mod request;
