//! The connected components of a bit grid, by union-find over its runs.
//!
//! A *run* is a maximal sequence of floor cells in one row. Every row ends in a wall bit, so the
//! grid can be scanned as one bit string, 64 cells at a time. The same string, one row later, has
//! the cells below. A few bit operations on the two find each pair of runs that touch, and a
//! population count gives the number of each run.
//!
//! # Complexity
//! O(cells / 64 + runs x log(runs)) time and O(runs) memory.

use crate::algorithms::maze::bit_grid::{BitGrid, PADDING_BYTES, get_row_bytes};

/// Which cells are neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    /// Cells that share an edge.
    Four,
    /// Cells that share an edge or a corner.
    Eight,
}

/// 64 consecutive cells, one per bit.
struct Block {
    floor: u64,
    /// The cells whose left neighbor is floor.
    after_floor: u64,
    /// The number of runs that start before the block.
    earlier_run_count: u32,
}

impl Block {
    /// The first cell of each run.
    fn run_starts(&self) -> u64 {
        self.floor & !self.after_floor
    }

    /// Returns the number, counted from 1, of the last run that starts at or before `bit`.
    fn find_run(&self, bit: u32) -> u32 {
        self.earlier_run_count + (self.run_starts() << (63 - bit)).count_ones()
    }
}

/// Returns the number of connected components of `grid`.
pub fn count_run_components(grid: &BitGrid, connectivity: Connectivity) -> usize {
    let parents = join_runs(grid, connectivity);
    (1..).zip(&parents[1..]).filter(|&(run, &parent)| run == parent).count()
}

/// Returns the cell count of each connected component of `grid`, in ascending order.
pub fn list_run_component_sizes(grid: &BitGrid, connectivity: Connectivity) -> Vec<usize> {
    let mut parents = join_runs(grid, connectivity);
    let mut sizes = vec![0; parents.len()];
    for block in scan_blocks(&grid.floor.bytes, 0) {
        for bit in list_bits(block.floor & !(block.floor << 1)) {
            let root = find_root(&mut parents, block.find_run(bit));
            sizes[root as usize] += (block.floor >> bit).trailing_ones() as usize;
        }
    }
    sizes.retain(|&size| size > 0);
    sizes.sort_unstable();
    sizes
}

/// Returns the union-find forest of the runs, as the parent of each run. Entry 0 is unused.
fn join_runs(grid: &BitGrid, connectivity: Connectivity) -> Vec<u32> {
    let rows = &grid.floor.bytes[PADDING_BYTES..];
    let (first_row, lower_rows) = rows.split_at(get_row_bytes(grid.column_count));
    let mut parents: Vec<u32> = (0..=count_runs(rows)).collect();
    for (upper, lower) in scan_blocks(rows, 0).zip(scan_blocks(lower_rows, count_runs(first_row))) {
        // Two runs first touch in the column where the later one starts.
        let get_contacts = |block: &Block, other: &Block| match connectivity {
            Connectivity::Four => block.run_starts() & other.floor,
            Connectivity::Eight => block.run_starts() & (other.floor | other.after_floor),
        };
        for bit in list_bits(get_contacts(&upper, &lower) | get_contacts(&lower, &upper)) {
            let upper_root = find_root(&mut parents, upper.find_run(bit));
            let lower_root = find_root(&mut parents, lower.find_run(bit));
            parents[upper_root.max(lower_root) as usize] = upper_root.min(lower_root);
        }
    }
    parents
}

/// Returns the root of `run`, and halves the path to it.
#[inline]
fn find_root(parents: &mut [u32], mut run: u32) -> u32 {
    // Most paths are short, so two unconditional steps avoid a mispredicted branch.
    loop {
        let grandparent = parents[parents[run as usize] as usize];
        parents[run as usize] = grandparent;
        run = grandparent;
        if parents[run as usize] == run {
            return run;
        }
    }
}

fn count_runs(bytes: &[u8]) -> u32 {
    scan_blocks(bytes, 0).last().map_or(0, |block| block.find_run(63))
}

/// Yields the blocks of `bytes`, before which `run_count` runs have started.
fn scan_blocks(bytes: &[u8], mut run_count: u32) -> impl Iterator<Item = Block> + '_ {
    let mut carry = 0;
    bytes.chunks(8).map(move |chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        let floor = u64::from_le_bytes(word);
        let block = Block { floor, after_floor: floor << 1 | carry, earlier_run_count: run_count };
        (carry, run_count) = (floor >> 63, block.find_run(63));
        block
    })
}

/// Yields the index of each set bit of `mask`.
fn list_bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}
