//! The value of `--keys`.

use crate::error::{Error, Result};
use crate::io::symbols::parse_single_symbol;
use crate::options::settings::create_value_error;

/// The maximum number of pairs in `--keys`.
const MAX_KEY_COUNT: usize = 10;

/// The symbols of a key and of its door.
#[derive(Clone, Copy)]
pub struct KeyPair {
    /// The symbol of the cells that hold the key.
    pub key: char,
    /// The symbol of the cells that require the key.
    pub door: char,
}

/// Parses the value of `--keys`.
pub fn parse_keys(value: &str) -> Result<Vec<KeyPair>> {
    let parse_pair = |pair: &str| {
        let parsed_pair = pair.split_once('=').and_then(|(key, door)| {
            Some(KeyPair { key: parse_single_symbol(key)?, door: parse_single_symbol(door)? })
        });
        parsed_pair.ok_or_else(|| create_value_error("a key and its door, such as a=A", pair))
    };
    let key_pairs = value.split_whitespace().map(parse_pair).collect::<Result<Vec<_>>>()?;
    if !(1..=MAX_KEY_COUNT).contains(&key_pairs.len()) {
        let pair_count = key_pairs.len();
        return Err(Error::new_usage(format!(
            "expected 1 to {MAX_KEY_COUNT} pairs, found {pair_count}"
        )));
    }
    Ok(key_pairs)
}
