//! Maps each state of a jug problem to an array index.
//!
//! After any operation some jug is empty or full, so the states lie on the faces of a box with one
//! axis per jug. Three jugs of capacity n have O(n^2) such states, or O(n) without a tap. An index
//! is a face's offset plus a dot product of levels and strides. If that table would be too large,
//! a hash map assigns indexes in order of discovery.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::algorithms::jugs::rules::JugProblem;
use crate::algorithms::search::problem::StateIndexer;

/// A search may index the successors of one more state after it reaches its limit.
const EXTRA_INDEX_COUNT: usize = 100;

/// The state indexer for `N` jugs.
pub struct JugStateIndexer<const N: usize> {
    capacities: [u64; N],
    /// The first index of each jug's two faces. The empty and the full face are interleaved, so
    /// that a fill and an empty access the same cache line.
    face_offsets: [u64; N],
    /// `strides[face_jug][jug]` multiplies the level of `jug` on the faces of `face_jug`.
    strides: [[u64; N]; N],
    /// The number of table entries, or `None` if states are hashed.
    pub table_size: Option<usize>,
    hashed_indexes: HashMap<[u64; N], usize, BuildHasherDefault<FibonacciHasher>>,
    state_limit: usize,
}

impl<const N: usize> JugStateIndexer<N> {
    /// Creates an indexer, which hashes if the table would exceed `max_table_size` entries.
    pub fn new(problem: &JugProblem<N>, state_limit: usize, max_table_size: u64) -> Self {
        let (mut face_offsets, mut strides, mut entry_count) = ([0; N], [[0; N]; N], 1_u64);
        // Without a tap the total is constant, so the other levels determine the last.
        let dimension_count = if problem.has_tap { N - 1 } else { N - 2 };
        for face_jug in 0..N {
            let mut stride = 2_u64;
            for jug in (0..N).filter(|&jug| jug != face_jug).take(dimension_count) {
                strides[face_jug][jug] = stride;
                stride = stride.saturating_mul(problem.capacities[jug] + 1);
            }
            face_offsets[face_jug] = entry_count;
            entry_count = entry_count.saturating_add(stride);
        }
        Self {
            capacities: problem.capacities,
            face_offsets,
            strides,
            table_size: (entry_count <= max_table_size).then_some(entry_count as usize),
            hashed_indexes: HashMap::default(),
            state_limit,
        }
    }

    #[cold]
    fn get_hashed_index(&mut self, levels: [u64; N]) -> usize {
        let next_index = self.hashed_indexes.len();
        *self.hashed_indexes.entry(levels).or_insert(next_index)
    }
}

impl<const N: usize> StateIndexer<[u64; N]> for JugStateIndexer<N> {
    /// A state on several faces uses the first. Only the start can be on none; it then has index 0.
    #[inline(always)]
    fn get_index(&mut self, levels: &[u64; N]) -> usize {
        if self.table_size.is_none() {
            return self.get_hashed_index(*levels);
        }
        for face_jug in 0..N {
            if levels[face_jug] == 0 || levels[face_jug] == self.capacities[face_jug] {
                let jugs = (0..N).filter(|&jug| jug != face_jug);
                let offset: u64 = jugs.map(|jug| levels[jug] * self.strides[face_jug][jug]).sum();
                return (self.face_offsets[face_jug] + offset + levels[face_jug].min(1)) as usize;
            }
        }
        0
    }

    fn index_count(&self) -> usize {
        self.table_size.unwrap_or(self.state_limit + EXTRA_INDEX_COUNT)
    }

    fn state_limit(&self) -> usize {
        self.state_limit
    }
}

/// Fibonacci hashing. The default hasher would dominate the search time.
#[derive(Default)]
struct FibonacciHasher {
    hash: u64,
}

impl Hasher for FibonacciHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = (self.hash ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.hash = mixed ^ mixed >> 32;
        }
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}
