//! Splits text into tokens and parses unsigned decimal integers.
//!
//! Tokens are separated by whitespace, commas and semicolons.

use std::iter;

use crate::algorithms::number_syntax::has_thousands_separator;
use crate::error::{Result, quote_text};
use crate::io::lines::{Line, strip_line_ending};
use crate::io::scanner::{Scanner, decode_first_char, is_separator};

/// The specification of an unsigned integer in the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NumberSpec {
    /// The noun phrase for the number in error messages.
    pub description: &'static str,
    /// The inclusive upper bound.
    pub max_value: u64,
}

#[expect(clippy::inline_always, reason = "a call would take as long as reading a short number")]
impl NumberSpec {
    /// Skips separators and line endings, and reads the number. It must be followed by a separator
    /// or by `next_literal`, if that is not empty.
    #[inline(always)]
    pub fn read(self, scanner: &mut Scanner<'_>, next_literal: &str) -> Result<u64> {
        self.try_read_plain(scanner).map_or_else(|| self.read_general(scanner, next_literal), Ok)
    }

    /// The fast path of [`Self::read`], for a valid number after at most one space or LF and before
    /// another. Otherwise returns `None`, and consumes at most that first byte.
    #[inline(always)]
    fn try_read_plain(&self, scanner: &mut Scanner<'_>) -> Option<u64> {
        match scanner.buffered_bytes().first()? {
            b' ' => scanner.advance_bytes(1),
            b'\n' => scanner.advance_lines(1, 1),
            _ => {}
        }
        let bytes = scanner.buffered_bytes();
        let (value, remainder) = parse_leading_number(bytes);
        let digit_count = bytes.len() - remainder.len();
        let is_valid =
            digit_count > 0 && matches!(remainder, [b' ' | b'\n', ..]) && value <= self.max_value;
        is_valid.then(|| scanner.advance_bytes(digit_count)).map(|()| value)
    }

    #[inline(never)]
    fn read_general(self, scanner: &mut Scanner<'_>, next_literal: &str) -> Result<u64> {
        if !scanner.skip_while(is_separator)? {
            return Err(scanner.create_error_at_cursor(format!(
                "the input ends before {}; add the missing value",
                self.description
            )));
        }
        let (value, remainder) = parse_leading_number(scanner.buffered_bytes());
        let digit_count = scanner.buffered_bytes().len() - remainder.len();
        let has_separator = || {
            is_separator(decode_first_char(remainder))
                && !has_thousands_separator(scanner.consumed_line(), remainder)
        };
        let has_literal =
            || !next_literal.is_empty() && remainder.starts_with(next_literal.as_bytes());

        let is_number = digit_count > 0 && (has_separator() || has_literal());
        if !is_number || value > self.max_value {
            let message = if is_number {
                self.describe_range_error(scanner.peek_token())
            } else {
                self.describe_syntax_error(take_until_whitespace(scanner.buffered_bytes()))
            };
            return Err(scanner.create_error_at_cursor(message));
        }
        scanner.advance_bytes(digit_count);
        Ok(value)
    }

    /// Parses `token`, which must be a subslice of `line`.
    #[inline]
    pub fn parse(self, line: Line<'_>, token: &str) -> Result<u64> {
        let message = match parse_number(token) {
            Some(value) if value <= self.max_value => return Ok(value),
            Some(_) => self.describe_range_error(token.as_bytes()),
            None => self.describe_syntax_error(token.as_bytes()),
        };
        Err(line.locate_slice(token).to_error(message))
    }

    #[cold]
    fn describe_range_error(self, token: &[u8]) -> String {
        let Self { description, max_value } = self;
        let token = quote_text(token);
        format!("{description} is {token}, expected at most {max_value}; use a smaller value")
    }

    #[cold]
    fn describe_syntax_error(self, token: &[u8]) -> String {
        let (description, token) = (self.description, quote_text(token));
        format!("{description} is {token}, expected a non-negative integer of digits only")
    }
}

/// Parses the leading digits of `bytes`, and returns their value and the remaining bytes. The value
/// is 0 if there are no digits, and saturates to `u64::MAX` if it is near or above that.
#[inline]
pub fn parse_leading_number(bytes: &[u8]) -> (u64, &[u8]) {
    // Most numbers of a long input are short, and the first digit cannot overflow.
    let [first_digit @ b'0'..=b'9', ..] = bytes else { return (0, bytes) };
    let (mut value, mut digit_count) = (u64::from(first_digit - b'0'), 1);
    while let Some(digit @ b'0'..=b'9') = bytes.get(digit_count) {
        value = if value > u64::MAX / 11 { u64::MAX } else { value * 10 + u64::from(digit - b'0') };
        digit_count += 1;
    }
    (value, &bytes[digit_count..])
}

/// Returns the value of `token` if it consists of one or more digits.
#[inline]
pub fn parse_number(token: &str) -> Option<u64> {
    let (value, remainder) = parse_leading_number(token.as_bytes());
    (remainder.is_empty() && !token.is_empty()).then_some(value)
}

/// Parses a first line of exactly `N` positive numbers with identical separators. Returns the
/// numbers and the line's length in bytes, including the line ending.
#[inline]
pub fn parse_number_line<const N: usize>(bytes: &[u8]) -> Option<([u64; N], usize)> {
    /// The id of the separator `", "`. A one-byte separator is identified by its byte.
    const COMMA_SPACE: u8 = 0;

    let (mut numbers, mut remainder, mut first_separator) = ([0; N], bytes, None);
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            let (separator, tail) = match remainder {
                [b',', b' ', tail @ ..] => (COMMA_SPACE, tail),
                [separator @ (b' ' | b',' | b'\t' | b';'), tail @ ..] => (*separator, tail),
                _ => return None,
            };
            remainder = (*first_separator.get_or_insert(separator) == separator).then_some(tail)?;
        }
        (*number, remainder) =
            matches!(remainder, [b'1'..=b'9', ..]).then(|| parse_leading_number(remainder))?;
    }
    Some((numbers, bytes.len() - strip_line_ending(remainder)?.len()))
}

fn take_until_whitespace(bytes: &[u8]) -> &[u8] {
    bytes.split(u8::is_ascii_whitespace).next().unwrap_or(bytes)
}

/// Returns the first token of `text` and the text after it, or `None` if there is no token.
#[inline]
pub fn split_first_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    (!text.is_empty()).then(|| text.split_at(text.find(is_separator).unwrap_or(text.len())))
}

/// Iterates over the tokens of `text`.
pub fn split_tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let (token, remainder) = split_first_token(text)?;
        text = remainder;
        Some(token)
    })
}

/// Converts `value` to `usize`, saturating at `usize::MAX`.
#[inline]
pub fn saturate_to_usize(value: u64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// Fails if a comma in `line` may be a thousands separator: always in `1,000`, and in `1,500` if
/// the line separates other numbers with spaces.
pub fn reject_thousands_separator(line: Line<'_>) -> Result<()> {
    let text = line.text;
    let is_digit = |character: char| character.is_ascii_digit();
    let mut candidate_commas = text.match_indices(',').filter(|&(offset, _)| {
        let digit_count = text[offset + 1..].bytes().take_while(u8::is_ascii_digit).count();
        text[..offset].ends_with(is_digit) && digit_count == 3
    });
    let count_words_starting_with = |predicate: fn(char) -> bool| {
        text.split_whitespace().filter(|word| word.starts_with(predicate)).count()
    };
    // In `jugs 3,500,4 to 2,100,0`, spaces separate lists from keywords, not numbers from numbers.
    let has_mixed_separators = text.contains(',')
        && count_words_starting_with(is_digit) > count_words_starting_with(char::is_alphabetic) + 1;
    let ambiguous_comma = candidate_commas
        .find(|&(offset, _)| has_mixed_separators || text[offset..].starts_with(",0"));
    let Some((_, comma)) = ambiguous_comma else { return Ok(()) };
    Err(line.locate_slice(comma).to_error(
        "this comma may be a thousands separator; remove it, or add a space after it if it \
         separates two numbers",
    ))
}

/// Whether `byte` is valid in a name. Every non-ASCII byte is assumed to be part of a letter.
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'\'' | 128..)
}
