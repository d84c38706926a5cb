//! The options of the command line and of format files: the [`flags`] table, the [`settings`] that
//! a user gives, and the syntax of a [`format_file`].

pub mod command;
pub mod flags;
pub mod format_file;
pub mod puzzle_kind;
pub mod settings;
