//! One Rust source file that solves a format, to submit to a judge.
//!
//! A bundle is a `main` that [`codegen`] writes from the format's templates, followed by the files
//! of [`crate::algorithms`] and of the [`runtime`] that it uses. It compiles with Rust 1.70 in
//! every edition, since plain `rustc` means edition 2015.

mod codegen;
mod default_format;
mod paste;
mod program;
#[clippy::msrv = "1.70"]
pub mod runtime;
pub mod sources;

pub use self::default_format::add_default_options;
pub use self::program::create_bundle;
