//! The input and output routines of a bundle, which are pasted like the algorithms.
//!
//! A bundle agrees with the binary or fails: these routines accept a subset of what the binary
//! accepts, and exit on anything else. [`input`] also compiles with Rust 1.31.

pub mod end_of_input;
pub mod grid_lines;
#[expect(clippy::uninlined_format_args, reason = "Rust 1.31 has no inline arguments")]
pub mod input;
pub mod literals;
#[expect(clippy::needless_bitwise_bool, reason = "a loop without branches is vectorized")]
pub mod maze_input;
pub mod number_list;
pub mod phrases;
pub mod plain_number;
pub mod route_grid;
pub mod row_lines;
pub mod row_tokens;
pub mod token_grid;
