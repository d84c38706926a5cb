//! Grids whose cells are tokens: numbers, aliases, or the elements of a JSON array.

use crate::bundle::runtime::input::{Input, check_input, read_token, reject_input};

/// Reads a row of `column_count` tokens that whitespace separates, or of any number that commas
/// separate.
pub fn read_token_row(input: &mut Input, column_count: usize) -> Vec<&'static str> {
    let mut tokens: Vec<_> = read_token(input).split(',').collect();
    if tokens.len() == 1 {
        tokens.extend((1..column_count).map(|_| read_token(input)));
    }
    tokens
}

/// Returns the tokens of `line`, which commas or else spaces separate.
pub fn split_token_row(line: &str) -> Vec<&str> {
    if line.contains(',') {
        return line.split(',').map(|token| token.trim_matches(' ')).collect();
    }
    line.split(' ').filter(|token| !token.is_empty()).collect()
}

/// Reads a JSON array of rows. A string of one character is returned without its quotes.
pub fn read_array_rows(input: &mut Input) -> Vec<Vec<&'static str>> {
    read_list(input, |input| {
        read_list(input, |input| {
            input.read_while(|byte| byte.is_ascii_whitespace());
            let token =
                input.read_while(|byte| !byte.is_ascii_whitespace() && !b",[]".contains(&byte));
            let content = token.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            content.filter(|text| text.chars().count() == 1).unwrap_or(token)
        })
    })
}

/// Reads a bracketed, comma-separated list of at least one element.
fn read_list<T>(input: &mut Input, read_element: impl Fn(&mut Input) -> T) -> Vec<T> {
    check_input(consume_symbol(input, '['), "expected an array");
    let mut elements = vec![read_element(input)];
    while consume_symbol(input, ',') {
        elements.push(read_element(input));
    }
    check_input(consume_symbol(input, ']'), "expected a comma or the end of the array");
    elements
}

/// Skips whitespace, and then consumes the ASCII `symbol` if it is next.
fn consume_symbol(input: &mut Input, symbol: char) -> bool {
    input.read_while(|byte| byte.is_ascii_whitespace());
    let is_next = input.text[input.offset..].starts_with(symbol);
    input.offset += usize::from(is_next);
    is_next
}

/// Returns the cost that `token` denotes, which must be from 0 to 10^9.
pub fn parse_cost(token: &str) -> u32 {
    match token.parse() {
        Ok(cost @ 0..=1_000_000_000) if !token.starts_with('+') => cost,
        _ => reject_input("expected a cost from 0 to 1000000000"),
    }
}
