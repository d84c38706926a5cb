//! Parses grid symbols. A symbol is one character, ignoring any emoji variation selector after it.

/// U+FE0F, which requests the emoji style of the preceding character.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// Returns the only symbol of `text`, or `None` if it has none or several.
pub fn parse_single_symbol(text: &str) -> Option<char> {
    text.trim_end_matches(VARIATION_SELECTOR).parse().ok()
}
