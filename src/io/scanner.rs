//! A buffered input reader with a cursor. It reads in blocks, and exposes complete lines as slices
//! of its buffer without copying them.

use std::io::{ErrorKind, Read};
use std::{mem, str};

use crate::error::{Error, Result, SourceLocation};

/// The maximum length of an input line.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The error message for a line that exceeds [`MAX_LINE_BYTES`].
pub const LINE_TOO_LONG_MESSAGE: &str =
    "the line length exceeds the limit of 16 MiB; put each row or case on a separate line";
/// The default size of one read.
const BLOCK_BYTES: usize = 64 << 10;
/// The input size above which [`Scanner::retains_input`] is cleared.
const MAX_RETAINED_BYTES: usize = 1 << 20;

/// The input buffer and the read position.
///
/// The buffer offsets satisfy `line_start <= cursor <= lines_end <= data_end`.
pub struct Scanner<'a> {
    /// `None` after the end of the input.
    source: Option<&'a mut dyn Read>,
    buffer: Vec<u8>,
    /// The maximum size of one read, which is at most [`BLOCK_BYTES`].
    block_bytes: usize,
    /// The end of the bytes that have been read from `source`.
    data_end: usize,
    /// The end of the last complete line.
    lines_end: usize,
    cursor: usize,
    /// The start of the cursor's line.
    line_start: usize,
    /// The cursor's line number, starting at 1.
    pub line_number: u64,
    /// Whether the input is a terminal, so that a complete case must not block on the next line.
    pub is_interactive: bool,
    /// Whether consumed input is kept in the buffer. It is cleared above [`MAX_RETAINED_BYTES`].
    pub retains_input: bool,
}

impl<'a> Scanner<'a> {
    /// Creates a scanner at the start of `source`.
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self::with_block_size(source, BLOCK_BYTES)
    }

    /// Creates a scanner at the start of `bytes`, whose buffer is proportional to a short input.
    pub fn from_slice(bytes: &'a mut &[u8]) -> Self {
        // Half a block must remain free after the input, or `fill_buffer` grows the buffer.
        let block_bytes = (2 * (bytes.len() + 1)).min(BLOCK_BYTES);
        Self::with_block_size(bytes, block_bytes)
    }

    fn with_block_size(source: &'a mut dyn Read, block_bytes: usize) -> Self {
        Self {
            source: Some(source),
            buffer: vec![0; block_bytes],
            block_bytes,
            data_end: 0,
            lines_end: 0,
            cursor: 0,
            line_start: 0,
            line_number: 1,
            is_interactive: false,
            retains_input: false,
        }
    }

    /// Reads to the end and returns the entire input, if it is retained and is valid UTF-8.
    pub fn read_retained_input(&mut self) -> Option<&str> {
        while self.retains_input && self.fill_buffer().ok()? {}
        str::from_utf8(&self.buffer[..self.lines_end]).ok().filter(|_| self.retains_input)
    }

    /// Returns the bytes of the current line before the cursor.
    #[inline]
    pub fn consumed_line(&self) -> &[u8] {
        &self.buffer[self.line_start..self.cursor]
    }

    /// Returns the number of characters in the current line before the cursor.
    #[inline]
    pub fn column(&self) -> usize {
        String::from_utf8_lossy(self.consumed_line()).chars().count()
    }

    /// Returns the buffered lines, starting at the cursor. Each ends in LF.
    #[inline]
    pub fn buffered_bytes(&self) -> &[u8] {
        &self.buffer[self.cursor..self.lines_end]
    }

    /// Advances the cursor by `byte_count` bytes within the current line.
    #[inline]
    pub fn advance_bytes(&mut self, byte_count: usize) {
        self.cursor += byte_count;
    }

    /// Advances the cursor by `byte_count` bytes, which contain `line_count` LFs and end in one.
    #[inline]
    pub fn advance_lines(&mut self, line_count: usize, byte_count: usize) {
        self.cursor += byte_count;
        self.line_start = self.cursor;
        self.line_number += line_count as u64;
    }

    /// Skips LFs and characters that satisfy `predicate`. Returns false at the end of the input.
    #[inline]
    pub fn skip_while(&mut self, predicate: impl Fn(char) -> bool) -> Result<bool> {
        loop {
            let character = match self.buffered_bytes().first().copied() {
                None if self.fill_buffer()? => continue,
                None => return Ok(false),
                Some(b'\n') => {
                    self.advance_lines(1, 1);
                    continue;
                }
                Some(byte) if byte.is_ascii() => byte.into(),
                Some(_) => decode_first_char(self.buffered_bytes()),
            };
            if !predicate(character) {
                return Ok(true);
            }
            self.advance_bytes(character.len_utf8());
        }
    }

    /// Returns the bytes from the cursor to the next separator.
    pub fn peek_token(&self) -> &[u8] {
        let (bytes, mut length) = (self.buffered_bytes(), 0);
        while length < bytes.len() && !is_separator(decode_first_char(&bytes[length..])) {
            length += 1;
        }
        &bytes[..length]
    }

    /// Returns the line number of the last consumed byte, or 1 if there is none.
    #[inline]
    pub fn last_line_number(&self) -> u64 {
        1.max(self.line_number - u64::from(self.is_at_line_start()))
    }

    /// Whether the cursor is at the start of a line.
    #[inline]
    pub fn is_at_line_start(&self) -> bool {
        self.cursor == self.line_start
    }

    /// Creates an error with `message` at the cursor, or an encoding error if the token at the
    /// cursor contains NUL or invalid UTF-8.
    #[cold]
    pub fn create_error_at_cursor(&self, message: String) -> Error {
        if self.buffered_bytes().is_empty() {
            return SourceLocation::from_line(self.last_line_number()).to_error(message);
        }
        let token = self.peek_token();
        if token.contains(&0) || str::from_utf8(token).is_err() {
            return self.create_encoding_error();
        }
        SourceLocation { line: self.line_number, column: Some(self.column() + 1) }.to_error(message)
    }

    /// Creates the error for invalid UTF-8 at the cursor.
    #[cold]
    pub fn create_encoding_error(&self) -> Error {
        SourceLocation::from_line(self.line_number)
            .to_error(format!("the input {}", describe_encoding_error(self.buffered_bytes())))
    }

    /// Reads until at least one more line is buffered. Returns false at the end of the input.
    #[cold]
    pub fn fill_buffer(&mut self) -> Result<bool> {
        self.retains_input &= self.data_end <= MAX_RETAINED_BYTES;
        if !self.retains_input {
            self.discard_consumed_lines();
        }
        while let Some(source) = &mut self.source {
            if self.data_end - self.lines_end > MAX_LINE_BYTES + 1 {
                return Err(Error::new_input(LINE_TOO_LONG_MESSAGE));
            }
            if self.buffer.len() < self.data_end + self.block_bytes / 2 {
                self.buffer.try_reserve(self.block_bytes)?;
                self.buffer.resize(self.data_end + self.block_bytes, 0);
            }
            // Limiting a read to one block keeps it in the CPU cache, even in a large buffer.
            let block_end = self.buffer.len().min(self.data_end + self.block_bytes);
            let block = &mut self.buffer[self.data_end..block_end];
            let byte_count = match source.read(block) {
                // Append an LF if the last line is unterminated.
                Ok(0) => {
                    (self.source, block[0]) = (None, b'\n');
                    usize::from(self.data_end > self.lines_end)
                }
                Ok(byte_count) => byte_count,
                Err(error) if error.kind() == ErrorKind::Interrupted => 0,
                Err(error) => return Err(Error::from_read(error)),
            };
            self.data_end += byte_count;
            let mut reversed_bytes = block[..byte_count].iter().rev();
            if let Some(partial_line_length) = reversed_bytes.position(|&byte| byte == b'\n') {
                self.lines_end = self.data_end - partial_line_length;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves the cursor's line and all later data to the start of the buffer.
    fn discard_consumed_lines(&mut self) {
        let byte_count = mem::take(&mut self.line_start);
        self.buffer.copy_within(byte_count..self.data_end, 0);
        self.cursor -= byte_count;
        self.lines_end -= byte_count;
        self.data_end -= byte_count;
    }
}

/// Whether `character` is whitespace, a byte-order mark or a Ctrl-Z (the DOS end-of-file marker).
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\x1a')
}

/// Whether `character` can separate two numbers or cells.
#[inline]
pub fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';')
}

/// Returns the first character of `bytes`: U+FFFD for invalid UTF-8, and LF if `bytes` is empty.
#[inline]
pub fn decode_first_char(bytes: &[u8]) -> char {
    match bytes {
        [byte, ..] if byte.is_ascii() => char::from(*byte),
        [] => '\n',
        _ => {
            let first_chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
            first_chunk
                .and_then(|chunk| chunk.valid().chars().next())
                .unwrap_or(char::REPLACEMENT_CHARACTER)
        }
    }
}

/// Returns the error message for `bytes` that are not UTF-8. The caller prepends the subject.
#[cold]
pub fn describe_encoding_error(bytes: &[u8]) -> &'static str {
    if is_utf16(bytes) {
        "is UTF-16, the encoding of Windows PowerShell's > operator; save it as UTF-8"
    } else {
        "is not UTF-8 text; save it as plain text in UTF-8"
    }
}

/// Whether `bytes` begins with a UTF-16 byte-order mark, or with an ASCII character in UTF-16.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, ..] | [0, 1..=127, ..])
}
