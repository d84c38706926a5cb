//! A format: how the cases and the answers of one problem are written.
//!
//! [`compile`] turns options into a [`Format`], and the [`printer`] writes each answer by its
//! templates, in the [`notation`] of that case. [`judges`] has the built-in formats.

pub mod compile;
pub mod judges;
pub mod limits;
pub(crate) mod notation;
pub(crate) mod printer;
pub mod promise;
pub(crate) mod values;

pub use self::compile::{Format, OutputStyle};
