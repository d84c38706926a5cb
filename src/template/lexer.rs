//! The syntax that all templates share: text with backslash escapes, and `{field}` placeholders.

use crate::error::{Error, Result, quote_text};
use crate::io::suggestions::format_suggestion;

/// A lexical unit of a template.
pub enum Segment {
    /// Literal text, with its escape sequences decoded.
    Text(String),
    /// The text between a pair of braces, trimmed.
    Field(String),
}

/// Splits `template` into text and placeholders. No two `Text` segments are adjacent.
pub fn split_segments(template: &str) -> Result<Vec<Segment>> {
    let (mut segments, mut symbols) = (Vec::new(), template.chars());
    while let Some(mut symbol) = symbols.next() {
        if symbol == '{' {
            let (placeholder, remainder) = symbols.as_str().split_once('}').ok_or_else(|| {
                Error::new_usage("unclosed '{'; add '}', or write \\{ for a literal brace")
            })?;
            segments.push(Segment::Field(placeholder.trim().into()));
            symbols = remainder.chars();
            continue;
        }
        if symbol == '\\' {
            symbol = decode_escape(symbols.next())?;
        }
        match segments.last_mut() {
            Some(Segment::Text(text)) => text.push(symbol),
            _ => segments.push(Segment::Text(symbol.into())),
        }
    }
    Ok(segments)
}

/// Returns `text` with its escape sequences decoded.
pub fn unescape_text(text: &str) -> Result<String> {
    let (mut unescaped, mut symbols) = (String::new(), text.chars());
    while let Some(symbol) = symbols.next() {
        unescaped.push(if symbol == '\\' { decode_escape(symbols.next())? } else { symbol });
    }
    Ok(unescaped)
}

/// Decodes the `symbol` after a backslash, which is `None` at the end of the text.
fn decode_escape(symbol: Option<char>) -> Result<char> {
    match symbol {
        Some('n') => Ok('\n'),
        Some('t') => Ok('\t'),
        Some(symbol @ ('\\' | '{' | '}')) => Ok(symbol),
        _ => {
            let sequence: String = ['\\'].into_iter().chain(symbol).collect();
            Err(Error::new_usage(format!(
                "unknown escape sequence {}; use \\n, \\t, \\{{ or \\\\",
                quote_text(sequence)
            )))
        }
    }
}

/// Returns the entry of `fields` with the key `name`. The error lists the valid names.
pub fn resolve_field<T: Clone>(name: &str, fields: &[(&str, T)]) -> Result<T> {
    let valid_names = || fields.iter().map(|&(field_name, _)| field_name);
    let entry = fields.iter().find(|(field_name, _)| *field_name == name);
    entry.map(|(_, field)| field.clone()).ok_or_else(|| {
        let valid_fields: Vec<_> = valid_names().map(|name| format!("{{{name}}}")).collect();
        Error::new_usage(format!(
            "unknown field {}{}; valid fields: {}",
            quote_text(format!("{{{name}}}")),
            format_suggestion(name, valid_names()),
            valid_fields.join(" ")
        ))
    })
}
