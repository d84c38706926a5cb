//! The parts of an input that carry no data.

use crate::bundle::runtime::input::{Input, check_input, read_token, reject_input};

/// Consumes whitespace and then `literal`, which must be present.
pub fn expect_literal(input: &mut Input, literal: &str) {
    input.read_while(|byte| byte.is_ascii_whitespace());
    if !input.text[input.offset..].starts_with(literal) {
        reject_input(&format!("expected {literal:?}"));
    }
    input.offset += literal.len();
}

/// Consumes one token, which ends at whitespace or at a non-empty `terminator`.
pub fn skip_token(input: &mut Input, terminator: &str) {
    let token = read_token(input);
    let is_visible = |symbol: char| !symbol.is_whitespace() && !"\u{feff}\x1a".contains(symbol);
    check_input(token.starts_with(is_visible), "expected a token");
    let length = token.find(terminator).filter(|_| !terminator.is_empty()).unwrap_or(token.len());
    let unused_length = token.len() - length;
    input.offset -= unused_length;
}
