//! A table of the directions in which each cell of a maze has a floor neighbor, read in one load.
//!
//! A `u32` word covers the eight cells of one grid byte: bit k of its byte d is set if cell k has a
//! floor neighbor in direction d (right, down, left, up). The words are built lazily in blocks, so
//! a search pays only for the blocks that it enters.
//!
//! Short dead ends are first filled with wall. No route uses one, and each would cost the search
//! two mispredicted branches, whereas filling is vectorized.
//!
//! # Complexity
//! O(cells) time and half a byte per cell.

use std::mem;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex, get_row_bytes};

/// A set of directions: bit d is the direction whose value is d.
pub type DirectionMask = u8;

/// A block has at least this many words, and at least four rows.
const MIN_BLOCK_WORD_COUNT: usize = 16 << 10;
/// Each pass shortens a dead end by one cell. Longer dead ends are too rare to justify more.
const FILL_PASS_COUNT: usize = 6;
/// The four bits of a word that belong to its first cell.
const FIRST_CELL_BITS: u32 = 0x0101_0101;
/// The word of eight cells that have only left and right neighbors.
const HORIZONTAL_CORRIDOR: u32 = 0x00ff_00ff;

/// The [`DirectionMask`] of every cell of a grid.
pub struct AdjacencyMasks<'a> {
    grid: &'a BitGrid,
    endpoints: [CellIndex; 2],
    words: Vec<u32>,
    block_word_count: usize,
    is_block_built: Vec<bool>,
}

impl<'a> AdjacencyMasks<'a> {
    /// Creates a table with no block built. The `endpoints` are never filled as dead ends.
    pub fn new(grid: &'a BitGrid, endpoints: [CellIndex; 2]) -> Self {
        let words = vec![0; grid.floor.bytes.len()];
        let block_word_count = MIN_BLOCK_WORD_COUNT.max(4 * get_row_bytes(grid.column_count));
        let is_block_built = vec![false; words.len() / block_word_count + 1];
        Self { grid, endpoints, words, block_word_count, is_block_built }
    }

    /// Returns the mask of `cell`, which is 0 until its block is built.
    #[inline]
    pub fn get_mask(&self, cell: CellIndex) -> DirectionMask {
        // The multiplication gathers bit 0 of each byte into the top four bits.
        let bits = self.words[cell / 8] >> (cell % 8) & FIRST_CELL_BITS;
        (bits.wrapping_mul(0x1020_4080) >> 28) as DirectionMask
    }

    /// Removes `directions` from the mask of `cell`.
    #[inline]
    pub fn clear_directions(&mut self, cell: CellIndex, directions: DirectionMask) {
        // The multiplication copies the mask at 7-bit intervals, which puts bit d in byte d.
        let bits = (u32::from(directions) * 0x0020_4081) & FIRST_CELL_BITS;
        self.words[cell / 8] &= !(bits << (cell % 8));
    }

    /// Whether the words that cover the cells `first..=last` are all horizontal corridor.
    #[inline]
    pub fn is_horizontal_corridor(&self, first: CellIndex, last: CellIndex) -> bool {
        let words = self.words.get(first / 8..=last / 8);
        words.is_some_and(|words| words.iter().all(|&word| word == HORIZONTAL_CORRIDOR))
    }

    /// Builds the block that contains `cell`, unless it is already built.
    #[cold]
    pub fn build_block(&mut self, cell: CellIndex) {
        let block_index = cell / 8 / self.block_word_count;
        if mem::replace(&mut self.is_block_built[block_index], true) {
            return;
        }
        let grid = self.grid;
        let (start, stride) =
            (block_index * self.block_word_count, get_row_bytes(grid.column_count));
        let end = self.words.len().min(start + self.block_word_count);
        // Copy the block with a margin of one row above and below.
        let mut floor = vec![0; end - start + 2 * stride];
        let source =
            &grid.floor.bytes[start.saturating_sub(stride)..self.words.len().min(end + stride)];
        floor[stride.saturating_sub(start)..][..source.len()].copy_from_slice(source);
        // On a single block, filling takes longer than searching.
        if self.is_block_built.len() > 1 {
            let endpoints = self.endpoints.map(|cell| (cell + 8 * stride).wrapping_sub(8 * start));
            fill_dead_ends(&mut floor, stride, endpoints);
        }
        let words = &mut self.words[start..end];
        map_neighbors(&floor, stride, words, |_, neighbors| u32::from_le_bytes(neighbors));
    }
}

/// Clears the cells of `floor` that have fewer than two neighbors, except for `endpoints` and the
/// margin rows. A row is `stride` bytes.
fn fill_dead_ends(floor: &mut Vec<u8>, stride: usize, endpoints: [CellIndex; 2]) {
    let mut filled = floor.clone();
    for _ in 0..FILL_PASS_COUNT {
        map_neighbors(floor, stride, &mut filled[stride..], |center, [right, down, left, up]| {
            center & (left & right | up & down | (left | right) & (up | down))
        });
        for endpoint in endpoints {
            if let Some(cells) = filled.get_mut(endpoint / 8) {
                *cells |= 1 << (endpoint % 8);
            }
        }
        if filled == *floor {
            return;
        }
        mem::swap(floor, &mut filled);
    }
}

/// Writes `combine(byte, neighbors)` to `output` for each byte of `floor` between the margin rows.
/// Bit k of `neighbors[d]` is the neighbor of bit k of `byte` in direction d.
fn map_neighbors<T>(
    floor: &[u8],
    stride: usize,
    output: &mut [T],
    combine: impl Fn(u8, [u8; 4]) -> T,
) {
    // Even old compilers vectorize an indexed loop over slices of equal length.
    let len = floor.len() - 2 * stride;
    let slice_from = |offset: usize| &floor[offset..][..len];
    let (up, center, down) = (slice_from(0), slice_from(stride), slice_from(2 * stride));
    let (previous, next) = (slice_from(stride - 1), slice_from(stride + 1));
    let output = &mut output[..len];
    for index in 0..len {
        let left = center[index] << 1 | previous[index] >> 7;
        let right = center[index] >> 1 | next[index] << 7;
        output[index] = combine(center[index], [right, down[index], left, up[index]]);
    }
}
