//! Reads the files that contain options: a `--format` file, and the `NAME.args` file of a test.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result, quote_path};
use crate::io::scanner::is_blank;

/// The exclusive upper bound on the size of a format file.
const FORMAT_FILE_SIZE_LIMIT: u64 = 1 << 20;

/// Returns the contents of the format file at `path`. Fails if it is blank, too large or not UTF-8.
pub fn read_format_file(path: &Path) -> Result<String> {
    let name = quote_path(path);
    let contents =
        File::open(path).and_then(|file| io::read_to_string(file.take(FORMAT_FILE_SIZE_LIMIT)));
    let message = match contents {
        Ok(text) if text.len() as u64 == FORMAT_FILE_SIZE_LIMIT => {
            format!("format file {name} exceeds the limit of 1 MiB; check the path")
        }
        Ok(text) if text.trim().is_empty() => {
            format!("format file {name} is empty; add one option per line")
        }
        Ok(text) => return Ok(text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            format!("format file {name} is not UTF-8 text; save it as UTF-8")
        }
        Err(error) => format!(
            "cannot read format file {name}: {error}; check the path, or use --judge for a \
             built-in format"
        ),
    };
    Err(Error::new_usage(message))
}

/// Splits `text` into arguments at unquoted whitespace and removes the quotes, as a shell does.
pub fn split_shell_arguments(text: &str) -> Result<Vec<OsString>> {
    let mut arguments = Vec::new();
    let mut current_argument: Option<String> = None;
    let mut open_quote = None;
    for symbol in text.chars().chain([' ']) {
        if open_quote.is_none() && is_blank(symbol) {
            arguments.extend(current_argument.take().map(OsString::from));
            continue;
        }
        let argument = current_argument.get_or_insert_default();
        match open_quote {
            None if matches!(symbol, '\'' | '"') => open_quote = Some(symbol),
            Some(quote) if symbol == quote => open_quote = None,
            _ => argument.push(symbol),
        }
    }
    match open_quote {
        Some(quote) => {
            Err(Error::new_usage(format!("unterminated quote; add the closing {quote}")))
        }
        None => Ok(arguments),
    }
}
