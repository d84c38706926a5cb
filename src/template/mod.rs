//! Templates: text with `{field}` placeholders that describes an input or an output.
//!
//! The [`lexer`] splits any template into text and placeholders. An [`input`] template parses and
//! prints a case, whose numbers are stored in [`fields`]. An [`output`] template describes an
//! answer, a move or a state.

pub(crate) mod fields;
pub(crate) mod input;
pub(crate) mod lexer;
pub(crate) mod output;
