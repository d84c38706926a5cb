//! Shortest solutions for water jugs, mazes and river crossings, in any input and output format.
//!
//! The product is the command line, whose entry point is [`cli::run`]. Data flows one way, from
//! text to a case to a plan to text, and a module imports only from those above it in this table.
//!
//! | Module | Responsibility |
//! |---|---|
//! | [`algorithms`] | the rules of each puzzle and every search, with no I/O; bundles paste these |
//! | [`error`], `allocation`, [`random`] | the error type; memory checks; seeded random numbers |
//! | [`io`] | reading tokens and lines, and buffered writing |
//! | [`options`] | the flag table, option values and format files |
//! | `template` | input and output templates |
//! | [`puzzles`] | each puzzle's configuration, cases, queries and rendering |
//! | [`mod@format`] | a complete format, its printer, and the built-in judges |
//! | `parse` | input by a template or with no format, and hints for input that fails to parse |
//! | [`solve`] | the main job |
//! | [`check`], [`generate`], [`bundle`] | the checker; generator and validator; submissions |
//! | `package` | the files of a Kattis problem package |
//! | `runner` | compiling and running other programs |
//! | [`cli`] | arguments, files and exit codes |
//!
//! To follow one case through the code, start at [`solve::solve_all`]:
//!
//! ```
//! use solver::format::Format;
//! use solver::io::{scanner::Scanner, writer::with_writer};
//! use solver::options::format_file::parse_format_file;
//! use solver::solve::solve_all;
//!
//! let format_text = "input {a} {b} {amount}\noutput {steps}: {states}\njoin \" \"";
//! let format = Format::new(parse_format_file("example", format_text)?)?;
//! let (mut input, mut answer) = (&b"3 5 2"[..], Vec::new());
//! with_writer(&mut answer, |writer| solve_all(&format, &mut Scanner::new(&mut input), writer))?;
//! assert_eq!(answer, b"2: (0,0) (0,5) (3,2)\n");
//! # Ok::<(), solver::error::Error>(())
//! ```

#[clippy::msrv = "1.70"]
pub mod algorithms;
mod allocation;
pub mod bundle;
pub mod check;
pub mod cli;
pub mod error;
pub mod format;
pub mod generate;
pub mod io;
pub mod options;
mod package;
mod parse;
pub mod puzzles;
pub mod random;
mod runner;
pub mod solve;
mod template;
