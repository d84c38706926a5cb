//! Whether a comma separates two numbers or groups the thousands of one.

/// Whether the number between `before` and `after` is followed by a thousands separator: a comma
/// and three digits that start with 0, or that are next to a space-separated number (`3 1,500`).
pub fn has_thousands_separator(before: &[u8], after: &[u8]) -> bool {
    let is_digit = |text: &[u8], index: usize| index < text.len() && text[index].is_ascii_digit();
    after.starts_with(b",")
        && (1..5).find(|&index| !is_digit(after, index)) == Some(4)
        && (after[1] == b'0'
            || after[4..].starts_with(b" ") && is_digit(after, 5)
            || before.ends_with(b" ") && is_digit(before, before.len().wrapping_sub(2)))
}
