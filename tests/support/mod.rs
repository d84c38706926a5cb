//! Utilities that several test modules share.

pub mod harness;
pub mod imports;
pub mod table;
