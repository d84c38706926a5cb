//! The test suite, as one binary with a module for each part of the product.

mod algorithms;
mod bundle;
mod check;
mod cli;
mod generate;
mod golden;
mod parse;
mod reference;
mod structure;
mod support;
