//! Reading numbers from standard input. Invalid input ends the program.

use std::io::{self, Read};

use crate::algorithms::number_syntax::has_thousands_separator;

/// Prints `message` to stderr and exits with status 1.
pub fn reject_input(message: &str) -> ! {
    eprintln!("invalid input: {}", message);
    std::process::exit(1)
}

/// Fails with `message` unless `condition` holds.
pub fn check_input(condition: bool, message: &str) {
    if !condition {
        reject_input(message);
    }
}

/// Whether `byte` can separate two numbers.
pub fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b',' || byte == b';'
}

/// The whole input, with a cursor.
pub struct Input {
    /// The text, without a byte-order mark or a final Ctrl-Z. It is leaked for tokens to borrow.
    pub text: &'static str,
    /// The number of bytes consumed.
    pub offset: usize,
}

impl Input {
    /// Reads all of standard input.
    pub fn from_stdin() -> Self {
        let mut text = String::new();
        check_input(io::stdin().read_to_string(&mut text).is_ok(), "expected UTF-8 text");
        let ends_line = |after_cr: &str| after_cr.is_empty() || after_cr.starts_with('\n');
        check_input(text.split('\r').skip(1).all(ends_line), "expected LF or CRLF line endings");
        let text = Box::leak(text.into_boxed_str());
        Self { text: text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'), offset: 0 }
    }

    /// Consumes and returns the bytes that satisfy `predicate`, which must not split a character.
    pub fn read_while(&mut self, predicate: impl Fn(u8) -> bool) -> &'static str {
        let start = self.offset;
        self.offset += self.text[start..].bytes().take_while(|&byte| predicate(byte)).count();
        &self.text[start..self.offset]
    }

    /// Reads an integer from 0 to `max_value`, which any text may follow.
    pub fn read_digits(&mut self, max_value: u64) -> u64 {
        self.read_while(is_separator);
        match self.read_while(|byte| byte.is_ascii_digit()).parse() {
            Ok(value) if value <= max_value => value,
            _ => reject_input(&format!("expected an integer from 0 to {}", max_value)),
        }
    }

    /// Reads an integer from 0 to `max_value`, which a separator or the end must follow.
    pub fn read_number(&mut self, max_value: u64) -> u64 {
        self.read_while(is_separator);
        let start = self.offset;
        let value = self.read_digits(max_value);
        let bytes = self.text.as_bytes();
        let (before, after) = (&bytes[..start], &bytes[self.offset..]);
        let is_delimited = after.is_empty() || is_separator(after[0]);
        check_input(is_delimited && !has_thousands_separator(before, after), "malformed number");
        value
    }
}

/// Returns the next whitespace-delimited token, which is empty at the end of the input.
pub fn read_token(input: &mut Input) -> &'static str {
    input.read_while(|byte| byte.is_ascii_whitespace());
    input.read_while(|byte| !byte.is_ascii_whitespace())
}
