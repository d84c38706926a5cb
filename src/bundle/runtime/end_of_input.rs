//! The end of an input that does not give its number of cases.

use crate::bundle::runtime::input::{Input, is_separator};

/// Whether another case follows. After the first case, a final line of zeros is not a case.
pub fn has_next_case(input: &Input) -> bool {
    let unread = input.text[input.offset..].bytes().skip_while(|&byte| is_separator(byte));
    let is_in_zero_line = |byte: u8| byte == b'0' || byte != b'\n' && is_separator(byte);
    let mut unread = unread.skip_while(|&byte| input.offset > 0 && is_in_zero_line(byte));
    !unread.all(is_separator)
}

/// Whether the next non-blank line has the same tokens as `sentinel`.
pub fn is_at_sentinel(input: &Input, sentinel: &str) -> bool {
    let line = input.text[input.offset..].trim_start().lines().next().unwrap_or("");
    line.split_whitespace().eq(sentinel.split_whitespace())
}
