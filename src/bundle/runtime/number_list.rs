//! A list of numbers whose length is not given.

use crate::bundle::runtime::input::Input;

/// Whether another number follows on the current line.
pub fn has_number_on_line(input: &Input) -> bool {
    let unread_text = input.text[input.offset..].trim_start_matches([' ', '\t', ',', ';']);
    unread_text.starts_with(|symbol: char| symbol.is_ascii_digit())
}
