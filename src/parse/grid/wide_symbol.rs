//! Encodes rows in which the only non-ASCII symbol has three bytes, as `█` does.
//!
//! UTF-8 validation and decoding branch on each cell, which is unpredictable in a maze. Comparing
//! adjacent bytes with those of the one expected symbol is vectorized instead.

use crate::io::symbols::VARIATION_SELECTOR;
use crate::parse::grid::builder::GridBuilder;

/// A visible symbol of three bytes.
#[derive(Clone, Copy)]
pub struct WideSymbol {
    bytes: [u8; 3],
    code: u8,
}

impl WideSymbol {
    /// Returns the first non-ASCII symbol of `text`, if it is a valid cell of three bytes.
    pub fn find_first(text: &str, builder: &mut GridBuilder<'_>) -> Option<Self> {
        let symbol = text.chars().find(|symbol| !symbol.is_ascii())?;
        if symbol == VARIATION_SELECTOR || symbol.is_whitespace() {
            return None;
        }
        let bytes = symbol.encode_utf8(&mut [0; 4]).as_bytes().try_into().ok()?;
        Some(Self { bytes, code: builder.encode_symbol(symbol).ok()? })
    }

    /// Replaces `codes` with the code of each symbol of `row`. Returns false, and leaves `codes`
    /// unchanged, unless every symbol is ASCII or this one.
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "short-circuiting would prevent vectorization"
    )]
    pub fn try_encode_row(self, row: &[u8], codes: &mut Vec<u8>) -> bool {
        let [first_byte, second_byte, third_byte] = self.bytes;
        // The row is valid if the occurrences of the symbol account for every non-ASCII byte.
        let is_symbol = |((&first, &second), &third): ((&u8, &u8), &u8)| {
            u32::from((first == first_byte) & (second == second_byte) & (third == third_byte))
        };
        let (Some(second_bytes), Some(third_bytes)) = (row.get(1..), row.get(2..)) else {
            return false;
        };
        let symbol_count: u32 = row.iter().zip(second_bytes).zip(third_bytes).map(is_symbol).sum();
        if row.iter().map(|&byte| u32::from(byte >> 7)).sum::<u32>() != 3 * symbol_count {
            return false;
        }
        // Every byte is stored, but the next one overwrites a continuation byte.
        codes.resize(row.len() + 1, 0);
        let (destination, mut cell_count) = (&mut codes[..], 0);
        for &byte in row {
            destination[cell_count] = byte;
            cell_count += usize::from(byte & 0xc0 != 0x80);
        }
        codes.truncate(cell_count);
        for byte in codes {
            *byte = if byte.is_ascii() { *byte } else { self.code };
        }
        true
    }
}
