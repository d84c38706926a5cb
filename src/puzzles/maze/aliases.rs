//! The value of `--alias`: tokens that are read as grid symbols.

use crate::error::{Error, Result, quote_text};
use crate::io::scanner::is_separator;
use crate::io::symbols::parse_single_symbol;
use crate::options::settings::create_value_error;

/// A token of a spaced, CSV or array grid, with the symbol that it denotes.
#[derive(Clone)]
pub struct Alias {
    /// The text in the input, such as `-1` or `true`.
    pub token: String,
    /// The symbol that the other options refer to.
    pub symbol: char,
}

/// Parses the value of `--alias`.
pub fn parse_aliases(value: &str) -> Result<Vec<Alias>> {
    let is_reserved = |symbol| is_separator(symbol) || "[]{}\"'".contains(symbol);
    let mut aliases: Vec<Alias> = Vec::new();
    for pair in value.split_whitespace() {
        let (token, symbol) = pair
            .split_once('=')
            .and_then(|(token, symbol_text)| Some((token, parse_single_symbol(symbol_text)?)))
            .filter(|(token, _)| !token.is_empty() && !token.contains(is_reserved))
            .ok_or_else(|| create_value_error("a token and one symbol, such as -1=#", pair))?;
        if aliases.iter().any(|earlier| earlier.token == token) {
            return Err(Error::new_usage(format!(
                "{} has two aliases; remove one",
                quote_text(token)
            )));
        }
        aliases.push(Alias { token: token.into(), symbol });
    }
    if aliases.is_empty() {
        return Err(create_value_error("pairs such as -1=#", value));
    }
    Ok(aliases)
}
