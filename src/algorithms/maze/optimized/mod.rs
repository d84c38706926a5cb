//! Faster versions of the maze searches, which return exactly the same results.
//!
//! [`dispatch`] selects a search for a bit grid with the four orthogonal moves. [`branchless_bfs`]
//! and [`branchless_fill`] work on a byte grid with any moves. [`run_components`] finds the
//! connected components of a bit grid, and [`layered_bfs`] handles keys and wall breaks.

mod adjacency_masks;
pub mod bitboard_bfs;
pub mod branchless_bfs;
pub mod branchless_fill;
pub mod corridor_bfs;
pub mod dispatch;
pub mod layered_bfs;
mod ring_buffer;
pub mod run_components;
pub mod tile_bfs;
pub mod tile_fire_bfs;
mod tile_route;
mod tiles;
