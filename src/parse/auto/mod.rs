//! Parses input that has no input template, by detecting the syntax of each case.
//!
//! [`detector`] dispatches on the [`line_kind`] of each line. [`jug_line`], [`crossing_line`] and
//! [`river_rules`] parse the cases that start with a keyword or three numbers, and [`jug_triples`]
//! parses input that the options restrict to jugs. [`prose`] recognizes comments and titles.
//!
//! [`headings`] interprets the lines above a maze, and [`maze_reader`] reads the maze. It first
//! searches for a thin-wall drawing, as the template parser does. Any other maze takes three steps:
//!
//! 1. [`segmenter`] finds its lines.
//! 2. [`spacing`] and [`margins`] detect the positions of the cells on a line.
//! 3. [`maze_reader`] parses the rows strictly with that layout.
//!
//! [`ambiguity`] and [`binary_grid`] reject input that has two plausible interpretations.
//! [`numeric_grid`] and [`restriction`] create specific errors for common mistakes.
//! [`repeated_layout`] is the fast path for a sequence of mazes with the same layout.

mod ambiguity;
mod binary_grid;
mod crossing_line;
pub(crate) mod detector;
mod headings;
mod jug_line;
mod jug_triples;
pub(crate) mod line_kind;
mod margins;
mod maze_reader;
pub(crate) mod numeric_grid;
mod prose;
mod repeated_layout;
mod restriction;
mod river_rules;
mod segmenter;
mod spacing;
pub(crate) mod token_mazes;
