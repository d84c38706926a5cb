//! A problem package in the Kattis legacy format, which `DOMjudge` also imports.
//!
//! This module computes the files of a package. It does not access the file system.

mod layout;
mod metadata;
mod statement;
mod validators;

pub use self::layout::{MAX_SAMPLE_BYTES, Package, is_readable_sample};
