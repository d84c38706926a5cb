//! Parses input text into puzzle cases.
//!
//! [`cases`] is the entry point. It parses the input with an input [`template`] if the format has
//! one, and otherwise detects the syntax of each case with [`auto`]. Both use [`grid`] to parse the
//! rows of a maze. [`hints`] suggests options when parsing fails.

pub(crate) mod auto;
pub(crate) mod cases;
pub(crate) mod grid;
pub(crate) mod hints;
pub(crate) mod template;
