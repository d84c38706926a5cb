//! Puzzle-independent text input and output.
//!
//! [`scanner`] buffers the input, which [`lines`] and [`tokens`] split and parse. [`comments`],
//! [`symbols`] and [`suggestions`] are string utilities. [`writer`] buffers the output, and
//! [`output_file`] replaces files atomically.

pub(crate) mod comments;
pub(crate) mod lines;
pub(crate) mod output_file;
pub mod scanner;
pub(crate) mod suggestions;
pub(crate) mod symbols;
pub(crate) mod tokens;
pub mod writer;
