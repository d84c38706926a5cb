//! A buffered reader that matches the output under test against expected text.
//!
//! It operates on bytes, since the output need not be valid UTF-8. All runs of whitespace are
//! equivalent, but whitespace must occur exactly where the expected text has some. The answer to
//! the current case stays in the buffer, so that it can be parsed repeatedly from any offset.

use std::io::Read;

use crate::error::quote_text;
use crate::io::scanner::describe_encoding_error;

/// The number of bytes that one read requests.
const CHUNK_BYTES: usize = 64 << 10;
/// The length of consecutive whitespace at which reading aborts with `read_error`.
const MAX_WHITESPACE_BYTES: usize = 16 << 20;
/// A longer token is truncated to this length.
const MAX_TOKEN_BYTES: usize = 200;
/// The maximum number of bytes before a mismatch that a message quotes.
const MAX_CONTEXT_BYTES: usize = 20;

/// In an expected text, matches any one token. It is a byte that UTF-8 never uses.
pub const WILDCARD_BYTE: u8 = 0xff;

/// A byte offset from the start of the output, excluding any byte-order mark.
pub type Offset = usize;

/// The reason for rejecting an answer: the offset of the error, and a message.
#[derive(Clone)]
pub enum AnswerError {
    /// The text before the offset matches the format, but is incorrect.
    Wrong(Offset, String),
    /// The text at the offset does not match the format.
    Malformed(Offset, String),
    /// The checker cannot determine whether the text before the offset is correct.
    Undecidable(Offset, String),
}

/// The result of parsing or checking part of an answer.
pub type CheckResult<T> = Result<T, AnswerError>;

/// Returns the `Ok` values of `results`, or the first error if there are only errors.
pub fn collect_ok_or_first_error<T>(
    results: impl IntoIterator<Item = CheckResult<T>>,
) -> CheckResult<Vec<T>> {
    let (mut values, mut first_error) = (Vec::new(), None);
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => drop(first_error.get_or_insert(error)),
        }
    }
    first_error.filter(|_| values.is_empty()).map_or(Ok(values), Err)
}

/// The position of the first difference between the output and an expected text.
pub struct Mismatch {
    text_offset: usize,
    output_offset: Offset,
}

impl Mismatch {
    /// Returns the output offset at which the mismatched token of `expected_text` should start, and
    /// a description of that token.
    pub fn describe_expected_token(&self, expected_text: &[u8]) -> (Offset, String) {
        let (matched, unmatched) = expected_text.split_at(self.text_offset);
        let is_token_byte = |byte: &&u8| !is_whitespace(**byte);
        // A quotation is truncated, so it must start near the mismatch.
        let prefix_length =
            matched.iter().rev().take(MAX_CONTEXT_BYTES).take_while(is_token_byte).count();
        let suffix_length = unmatched.iter().take_while(is_token_byte).count();
        let token = &expected_text[matched.len() - prefix_length..matched.len() + suffix_length];
        let description = match unmatched.first() {
            _ if token.is_empty() => "whitespace".into(),
            Some(&WILDCARD_BYTE) => "a token".into(),
            Some(&byte) if is_whitespace(byte) => {
                format!("{} followed by whitespace", quote_text(token))
            }
            _ => quote_text(token),
        };
        (self.output_offset - prefix_length, description)
    }
}

/// The output under test, which is read on demand.
pub struct OutputReader<'a> {
    /// `None` after the end of the output or a read error.
    source: Option<&'a mut dyn Read>,
    /// The bytes from the offset `discarded_byte_count` on.
    buffer: Vec<u8>,
    discarded_byte_count: usize,
    discarded_line_count: usize,
    /// Whether ASCII letters match in either case.
    pub ignores_letter_case: bool,
    /// The reason why reading stopped before the end of the output, if it did.
    pub read_error: Option<String>,
}

impl<'a> OutputReader<'a> {
    /// Creates a reader at the start of `source`.
    pub fn new(source: &'a mut dyn Read, ignores_letter_case: bool) -> Self {
        Self {
            source: Some(source),
            buffer: Vec::new(),
            discarded_byte_count: 0,
            discarded_line_count: 0,
            ignores_letter_case,
            read_error: None,
        }
    }

    /// Removes any byte-order mark, and returns the offset of the first token.
    pub fn find_first_token(&mut self) -> Offset {
        let byte_order_mark = "\u{feff}".as_bytes();
        if self.peek_bytes(0, byte_order_mark.len()) == byte_order_mark {
            self.buffer.drain(..byte_order_mark.len());
        }
        self.skip_whitespace(0)
    }

    /// Matches `text` at `offset`, and returns the offset after it.
    pub fn match_text(&mut self, mut offset: Offset, text: &[u8]) -> Result<Offset, Mismatch> {
        // Fast path: usually the bytes are identical, and only trailing whitespace needs the loop.
        let trimmed_length =
            text.iter().rposition(|&byte| !is_whitespace(byte)).map_or(0, |index| index + 1);
        let is_identical = self.peek_bytes(offset, trimmed_length) == &text[..trimmed_length];
        let matched_length = if is_identical { trimmed_length } else { 0 };
        offset += matched_length;
        for (text_offset, &expected_byte) in text.iter().enumerate().skip(matched_length) {
            let actual_byte = self.peek_bytes(offset, 1).first().copied();
            let ignores_letter_case = self.ignores_letter_case;
            let is_equal = |byte: u8| {
                byte == expected_byte
                    || ignores_letter_case && byte.eq_ignore_ascii_case(&expected_byte)
            };
            if expected_byte == WILDCARD_BYTE
                && actual_byte.is_some_and(|byte| !is_whitespace(byte))
            {
                offset = self.skip_token(offset, text.get(text_offset + 1).copied());
            } else if is_whitespace(expected_byte)
                && (actual_byte.is_none_or(is_whitespace) || self.is_after_whitespace(offset))
            {
                offset = self.skip_whitespace(offset);
            } else if actual_byte.is_some_and(is_equal) {
                offset += 1;
            } else {
                return Err(Mismatch { text_offset, output_offset: offset });
            }
        }
        Ok(offset)
    }

    /// Returns the offset after the token at `offset`, which has at least one byte and ends at
    /// whitespace or at `terminator`.
    pub fn skip_token(&mut self, offset: Offset, terminator: Option<u8>) -> Offset {
        let mut end_offset = offset + 1;
        while let [byte] = *self.peek_bytes(end_offset, 1)
            && !is_whitespace(byte)
            && Some(byte) != terminator
            && end_offset - offset < MAX_WHITESPACE_BYTES
        {
            end_offset += 1;
        }
        end_offset
    }

    /// Returns `offset`, and then the offsets in the whitespace before it at which a grid may
    /// start, nearest first: each start of a line, and the first few bytes of the whitespace.
    pub fn list_grid_starts(&self, offset: Offset) -> Vec<Offset> {
        let preceding_bytes = &self.buffer[..offset - self.discarded_byte_count];
        let whitespace_length =
            preceding_bytes.iter().rev().take_while(|&&byte| is_whitespace(byte)).count();
        let may_start_grid = |&start: &Offset| {
            start + whitespace_length < offset + MAX_CONTEXT_BYTES
                || preceding_bytes[..start - self.discarded_byte_count].ends_with(b"\n")
        };
        let earlier_offsets = (offset - whitespace_length..offset).rev().filter(may_start_grid);
        [offset].into_iter().chain(earlier_offsets).collect()
    }

    /// Whether `text` matches at `offset`.
    pub fn has_text_at(&mut self, offset: Offset, text: &str) -> bool {
        self.match_text(offset, text.as_bytes()).is_ok()
    }

    /// Like [`match_text`](Self::match_text), but a mismatch is an [`AnswerError::Malformed`].
    pub fn expect_text(&mut self, offset: Offset, text: &str) -> CheckResult<Offset> {
        self.match_text(offset, text.as_bytes()).map_err(|mismatch| {
            let (token_offset, expected) = mismatch.describe_expected_token(text.as_bytes());
            self.create_format_error(token_offset, &expected)
        })
    }

    /// Creates the error "expected `expected`, found ..." for the token at `offset`.
    pub fn create_format_error(&mut self, offset: Offset, expected: &str) -> AnswerError {
        let token = self.peek_token(offset);
        let found = if !token.is_empty() {
            quote_text(token)
        } else if self.is_end(offset) {
            "the end of the output".into()
        } else {
            "whitespace".into()
        };
        AnswerError::Malformed(offset, format!("expected {expected}, found {found}"))
    }

    /// Returns the bytes from `offset` to the next whitespace, at most `MAX_TOKEN_BYTES` of them.
    pub fn peek_token(&mut self, offset: Offset) -> &[u8] {
        let bytes = self.peek_bytes(offset, MAX_TOKEN_BYTES);
        &bytes[..bytes.iter().take_while(|&&byte| !is_whitespace(byte)).count()]
    }

    /// Returns the offset after any whitespace at `offset`.
    pub fn skip_whitespace(&mut self, offset: Offset) -> Offset {
        for end_offset in offset..offset + MAX_WHITESPACE_BYTES {
            if !self.peek_bytes(end_offset, 1).first().is_some_and(|&byte| is_whitespace(byte)) {
                return end_offset;
            }
        }
        self.abort_reading("consecutive whitespace exceeds the limit of 16 MiB".into());
        self.discarded_byte_count + self.buffer.len()
    }

    /// Whether only whitespace follows `offset`.
    pub fn is_end(&mut self, offset: Offset) -> bool {
        let token_offset = self.skip_whitespace(offset);
        self.peek_bytes(token_offset, 1).is_empty()
    }

    /// Whether only whitespace follows `offset` on its line.
    pub fn is_line_end(&mut self, offset: Offset) -> bool {
        let token_offset = self.skip_whitespace(offset);
        self.peek_bytes(offset, token_offset - offset).contains(&b'\n') || self.is_end(token_offset)
    }

    /// Formats `error` as `line N: message`. A read error replaces the message.
    pub fn format_error(&mut self, error: &AnswerError) -> String {
        let (offset, message, is_at_token) = match error {
            AnswerError::Wrong(offset, message) | AnswerError::Undecidable(offset, message) => {
                (*offset, message, false)
            }
            AnswerError::Malformed(offset, message) => {
                (*offset, message, !self.peek_token(*offset).is_empty())
            }
        };
        // An error that is not about the token at `offset` is on the line of the preceding token.
        let mut preceding_bytes = &self.buffer[..offset - self.discarded_byte_count];
        while !is_at_token && preceding_bytes.last().is_some_and(|&byte| is_whitespace(byte)) {
            preceding_bytes = &preceding_bytes[..preceding_bytes.len() - 1];
        }
        let line_number = 1 + self.discarded_line_count + count_newlines(preceding_bytes);
        let message = self.read_error.as_ref().unwrap_or(message);
        let first_bytes = &self.buffer[..self.buffer.len().min(MAX_TOKEN_BYTES)];
        if self.discarded_byte_count == 0 && has_encoding_error(first_bytes) {
            let encoding_error = describe_encoding_error(first_bytes);
            return format!("line {line_number}: {message}; the output {encoding_error}");
        }
        format!("line {line_number}: {message}")
    }

    /// Allows the bytes before `offset` to be dropped. They are dropped only once they exceed
    /// half of the buffer, so that the total time is linear.
    pub fn discard_before(&mut self, offset: Offset) {
        let consumed = &self.buffer[..offset - self.discarded_byte_count];
        if consumed.len() > CHUNK_BYTES.max(self.buffer.len() / 2) {
            // Keep the last visible byte, which `format_error` may need for the line number.
            let byte_count = consumed.iter().rposition(|&byte| !is_whitespace(byte)).unwrap_or(0);
            self.discarded_byte_count += byte_count;
            self.discarded_line_count += count_newlines(&consumed[..byte_count]);
            self.buffer.drain(..byte_count);
        }
    }

    fn is_after_whitespace(&self, offset: Offset) -> bool {
        offset == 0 || is_whitespace(self.buffer[offset - self.discarded_byte_count - 1])
    }

    /// Returns the `byte_count` bytes at `offset`, or fewer at the end of the output.
    #[inline]
    pub fn peek_bytes(&mut self, offset: Offset, byte_count: usize) -> &[u8] {
        let start_index = offset - self.discarded_byte_count;
        while self.buffer.len() < start_index + byte_count && self.source.is_some() {
            self.read_chunk();
        }
        &self.buffer[start_index..self.buffer.len().min(start_index + byte_count)]
    }

    /// Appends up to `CHUNK_BYTES` bytes from the source to the buffer.
    #[cold]
    fn read_chunk(&mut self) {
        let Some(source) = &mut self.source else { return };
        if self.buffer.try_reserve(2 * CHUNK_BYTES).is_err() {
            let byte_count = self.buffer.len() + 2 * CHUNK_BYTES;
            return self.abort_reading(format!(
                "cannot allocate {byte_count} bytes of memory for the answer"
            ));
        }
        match source.take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(CHUNK_BYTES) => {}
            Ok(_) => self.source = None,
            Err(error) => self.abort_reading(format!("cannot read the output: {error}")),
        }
    }

    fn abort_reading(&mut self, message: String) {
        self.source = None;
        self.read_error = Some(message);
    }
}

/// Whether `bytes` contains NUL or invalid UTF-8. A truncated last character is not an error.
fn has_encoding_error(bytes: &[u8]) -> bool {
    bytes.contains(&0) || str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some())
}

fn count_newlines(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte == b'\n')).sum()
}

/// Whether `byte` is whitespace as in C's `isspace`, which includes the vertical tab.
fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
