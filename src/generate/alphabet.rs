//! The set of symbols that `validate` accepts in a grid.

/// A set of symbols, with a constant-time membership test for ASCII.
pub struct Alphabet {
    /// The distinct symbols in ascending order.
    symbols: Vec<char>,
    /// Whether each byte is a space, an LF or an ASCII member of `symbols`.
    is_valid_ascii: [bool; 256],
}

impl Alphabet {
    /// Creates the set of `symbols`, which may have duplicates.
    pub fn new(mut symbols: Vec<char>) -> Self {
        symbols.sort_unstable();
        symbols.dedup();
        let mut is_valid_ascii = [false; 256];
        for &symbol in symbols.iter().chain(&[' ', '\n']).filter(|symbol| symbol.is_ascii()) {
            is_valid_ascii[symbol as usize] = true;
        }
        Self { symbols, is_valid_ascii }
    }

    /// Iterates over the symbols in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = char> {
        self.symbols.iter().copied()
    }

    /// Returns the first character of `text` that is neither whitespace nor in the set, with its
    /// byte offset.
    pub fn find_invalid_symbol(&self, text: &str) -> Option<(usize, char)> {
        let prefix_bytes = text.bytes().position(|byte| !self.is_valid_ascii[usize::from(byte)])?;
        let mut symbols = text[prefix_bytes..].char_indices();
        let (offset, symbol) = symbols
            .find(|(_, symbol)| !self.symbols.contains(symbol) && !symbol.is_whitespace())?;
        Some((prefix_bytes + offset, symbol))
    }
}
