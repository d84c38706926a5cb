//! Line-based access to a [`Scanner`], with lookahead and UTF-8 validation.

use std::str;

use crate::error::{Error, Result, SourceLocation};
use crate::io::scanner::{
    LINE_TOO_LONG_MESSAGE, MAX_LINE_BYTES, Scanner, describe_encoding_error, is_blank,
};

/// An input line or a slice of one, without the line ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The content.
    pub text: &'a str,
    /// The line number, starting at 1.
    pub number: u64,
    /// The number of characters in the line before `text`.
    pub column: usize,
}

impl<'a> Line<'a> {
    /// Returns this line narrowed to `slice`, which must be a subslice of `self.text`.
    pub fn with_slice(self, slice: &'a str) -> Self {
        let offset = slice.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text: slice, column: self.column + self.text[..offset].chars().count(), ..self }
    }

    /// Returns the location of the whole line.
    pub fn location(self) -> SourceLocation {
        SourceLocation::from_line(self.number)
    }

    /// Returns the location of the start of `slice`, which must be a subslice of `self.text`.
    pub fn locate_slice(self, slice: &str) -> SourceLocation {
        SourceLocation { line: self.number, column: Some(self.with_slice(slice).column + 1) }
    }
}

/// The offset of a line from the scanner's cursor.
#[derive(Clone, Copy, Default)]
pub struct Lookahead {
    /// The offset in lines.
    pub line_count: usize,
    /// The offset in bytes.
    pub byte_count: usize,
}

/// The offset of the line at the cursor.
pub const CURRENT_LINE: Lookahead = Lookahead { line_count: 0, byte_count: 0 };

impl Scanner<'_> {
    /// Returns the line at `offset` and the offset of the next line, or `None` at the end of the
    /// input. Does not move the cursor.
    #[inline]
    pub fn peek_line(&mut self, offset: Lookahead) -> Result<Option<(Line<'_>, Lookahead)>> {
        let line_number = self.line_number + offset.line_count as u64;
        let location = SourceLocation::from_line(line_number);
        if self.buffered_bytes().len() == offset.byte_count
            && !self.fill_buffer().map_err(|error| error.with_location(location))?
        {
            return Ok(None);
        }
        let bytes = &self.buffered_bytes()[offset.byte_count..];
        let length = find_line_break(bytes);
        let lf_index = length + bytes[length..].iter().take_while(|&&byte| byte == b'\r').count();
        // UTF-16 without a byte-order mark can be valid UTF-8, but it contains NUL bytes.
        let is_utf16 = line_number == 1 && bytes[..length].contains(&0);
        let text = str::from_utf8(&bytes[..length]).ok().filter(|_| !is_utf16);
        let text = text.ok_or_else(|| {
            location.to_error(format!("the input {}", describe_encoding_error(bytes)))
        })?;
        if bytes[lf_index] != b'\n' || length > MAX_LINE_BYTES {
            return Err(create_line_error(location, length));
        }
        // Concatenated files can have a byte-order mark or a Ctrl-Z on any line.
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = text.strip_suffix('\x1a').unwrap_or(text);
        let next_offset = Lookahead {
            line_count: offset.line_count + 1,
            byte_count: offset.byte_count + lf_index + 1,
        };
        Ok(Some((Line { text, number: line_number, column: 0 }, next_offset)))
    }

    /// Moves the cursor to the line at `offset`.
    #[inline]
    pub fn advance_to_line(&mut self, offset: Lookahead) {
        if offset.line_count > 0 {
            self.advance_lines(offset.line_count, offset.byte_count);
        }
    }

    /// Returns the offset of the first line at or after `offset` for which `should_skip` is false,
    /// or else the offset of the end of the input.
    pub fn peek_past_lines(
        &mut self,
        mut offset: Lookahead,
        should_skip: impl Fn(&str) -> bool,
    ) -> Result<Lookahead> {
        while let Some((line, next_offset)) = self.peek_line(offset)?
            && should_skip(line.text)
        {
            offset = next_offset;
        }
        Ok(offset)
    }

    /// Returns an owned copy of the line at `offset`, or `None` at the end of the input.
    pub fn copy_line(&mut self, offset: Lookahead) -> Result<Option<String>> {
        Ok(self.peek_line(offset)?.map(|(line, _)| line.text.into()))
    }
}

/// Whether every character of `text` satisfies [`is_blank`].
#[inline]
pub fn is_blank_line(text: &str) -> bool {
    text.chars().all(is_blank)
}

/// Returns `bytes` without its leading LF or CRLF, or `None` if it starts with neither.
#[inline]
pub fn strip_line_ending(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\n', remainder @ ..] | [b'\r', b'\n', remainder @ ..] => Some(remainder),
        _ => None,
    }
}

/// Removes the leading and trailing characters that satisfy [`is_blank`].
#[inline]
pub fn trim_blanks(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// Creates the error for a line of `length` bytes that is too long or ends in a bare CR.
#[cold]
fn create_line_error(location: SourceLocation, length: usize) -> Error {
    location.to_error(if length > MAX_LINE_BYTES {
        LINE_TOO_LONG_MESSAGE
    } else {
        "the line ends in a bare CR; save the file with LF or CRLF line endings"
    })
}

/// Returns the offset of the first LF or CR in `bytes`, or its length if it has none.
#[inline]
pub fn find_line_break(bytes: &[u8]) -> usize {
    find_byte(bytes, |byte| matches!(byte, b'\n' | b'\r'))
}

/// Returns the offset of the first of `bytes` that satisfies `predicate`, or else their length.
#[inline]
pub fn find_byte(bytes: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    const CHUNK_SIZE: usize = 32;
    // Unlike `any`, a fold does not short-circuit, so the compiler can vectorize it.
    let has_no_match = |chunk: &&[u8; CHUNK_SIZE]| {
        !chunk.iter().fold(false, |has_match, &byte| has_match | predicate(byte))
    };
    let (chunks, _) = bytes.as_chunks();
    let offset = CHUNK_SIZE * chunks.iter().take_while(has_no_match).count();
    offset + bytes[offset..].iter().take_while(|&&byte| !predicate(byte)).count()
}
