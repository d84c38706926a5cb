//! A seeded pseudorandom number generator whose output is the same on every platform.

/// The `SplitMix64` generator. The field is its state, which is initialized with the seed.
pub struct Random(pub u64);

impl Random {
    /// Returns a number in `min..=max`. `max` must be less than `u64::MAX`.
    pub fn next_in_range(&mut self, min: u64, max: u64) -> u64 {
        let Self(state) = self;
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        min + (mixed ^ mixed >> 31) % (max - min + 1)
    }

    /// Returns an index in `0..length`. `length` must be positive.
    pub fn next_index(&mut self, length: usize) -> usize {
        usize::try_from(self.next_in_range(0, length as u64 - 1)).unwrap_or_default()
    }

    /// Returns true with probability `percent` / 100.
    pub fn next_bool(&mut self, percent: usize) -> bool {
        self.next_index(100) < percent
    }

    /// Returns a random element of `choices`, which must not be empty.
    pub fn choose_from<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_index(choices.len())]
    }
}
