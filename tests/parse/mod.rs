//! Input parsing: maze layouts, error hints and mutation fuzzing.

mod format_options;
mod hints;
mod maze_representations;
mod mutations;
