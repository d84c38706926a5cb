//! A bit vector, and conversions between bits and bytes.

/// A sequence of bits. An index past the end reads as 0.
#[derive(Clone)]
pub struct BitVec {
    /// The bits, least significant first in each byte.
    pub bytes: Vec<u8>,
}

impl BitVec {
    /// Returns the number of bits, which is a multiple of 8.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        8 * self.bytes.len()
    }

    /// Whether the bit at `index` is 1.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.bytes.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 1)
    }

    /// Sets the bit at `index` to 1.
    #[inline]
    pub fn set(&mut self, index: usize) {
        self.bytes[index / 8] |= 1 << (index % 8);
    }

    /// Sets the bit at `index` to 0.
    #[inline]
    pub fn clear(&mut self, index: usize) {
        self.bytes[index / 8] &= !(1 << (index % 8));
    }
}

/// Packs `flags`, each 0 or 1, into one bit each.
#[inline]
pub fn pack_bits(flags: &[u8; 64]) -> [u8; 8] {
    // The multiplication gathers bit 0 of each of eight bytes into the top byte.
    std::array::from_fn(|byte_index| {
        let flags = u64::from_le_bytes(std::array::from_fn(|bit| flags[8 * byte_index + bit]));
        flags.wrapping_mul(0x0102_0408_1020_4080).to_be_bytes()[0]
    })
}

/// Returns the word whose byte k equals bit k of `bits`.
#[inline]
pub fn unpack_bits(bits: u8) -> u64 {
    static TABLE: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits / 2] << 8 | (bits % 2) as u64;
            bits += 1;
        }
        table
    };
    TABLE[usize::from(bits)]
}
