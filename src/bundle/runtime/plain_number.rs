//! The fast path of a tuned bundle for reading a number.

use crate::bundle::runtime::input::Input;

/// Like [`Input::read_number`], but faster for a number between spaces or line breaks.
#[inline]
pub fn read_plain_number(input: &mut Input, max_value: u64) -> u64 {
    /// Every number of at most this many digits fits in `u64`.
    const MAX_DIGIT_COUNT: usize = 19;
    let bytes = input.text.as_bytes();
    let start = input.offset + usize::from(matches!(bytes.get(input.offset), Some(b' ' | b'\n')));
    let (mut end, mut value) = (start, 0_u64);
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        end += 1;
    }
    let is_delimited = matches!(bytes.get(end), Some(b' ' | b'\n' | b'\r'));
    if is_delimited && (1..=MAX_DIGIT_COUNT).contains(&(end - start)) && value <= max_value {
        input.offset = end;
        return value;
    }
    input.read_number(max_value)
}
