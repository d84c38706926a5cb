//! The value of `--cost`.

use crate::error::{Error, Result, quote_text};
use crate::io::symbols::parse_single_symbol;
use crate::io::tokens::NumberSpec;
use crate::options::settings::create_value_error;
use crate::template::fields::Bounds;

/// A cell under `--cost numbers`.
pub const CELL_COST: NumberSpec =
    NumberSpec { description: "a cell's cost", max_value: 1_000_000_000 };

/// A symbol with the cost of entering its cells.
#[derive(Clone, Copy)]
pub struct CellCost {
    /// The grid symbol whose cells have `cost`.
    pub symbol: char,
    /// From 0 to 255.
    pub cost: u8,
}

/// How the cells get their costs.
pub enum CostOption {
    /// Each digit from 1 to 9 is its own cost.
    Digits,
    /// Each number is its own cost. The bounds apply to generated cases.
    Numbers(Bounds),
    /// Each of these symbols has its cost, and other floor costs 1.
    Listed(Vec<CellCost>),
}

/// Parses the value of `--cost`.
pub fn parse_costs(value: &str) -> Result<CostOption> {
    if value.eq_ignore_ascii_case("digits") {
        return Ok(CostOption::Digits);
    }
    let (keyword, range) = value.trim().split_once(' ').unwrap_or((value.trim(), "1..99"));
    if keyword.eq_ignore_ascii_case("numbers") {
        let bounds = Bounds::parse(range).filter(|bounds| bounds.max <= CELL_COST.max_value);
        let expected = "bounds within 0..1000000000";
        return bounds.map(CostOption::Numbers).ok_or_else(|| create_value_error(expected, range));
    }
    let syntax_error =
        || create_value_error("digits, numbers, or symbol costs such as '~=5 ^=9'", value);
    let mut cell_costs: Vec<CellCost> = Vec::new();
    for token in value.split_whitespace() {
        let (symbol_text, cost_text) = token.rsplit_once('=').ok_or_else(syntax_error)?;
        let symbol = parse_single_symbol(symbol_text).ok_or_else(syntax_error)?;
        let cost =
            cost_text.parse().map_err(|_| create_value_error("a cost from 0 to 255", token))?;
        if cell_costs.iter().any(|earlier| earlier.symbol == symbol) {
            let token = quote_text(token);
            return Err(Error::new_usage(format!(
                "{token} gives a symbol a second cost; remove one"
            )));
        }
        cell_costs.push(CellCost { symbol, cost });
    }
    if cell_costs.is_empty() { Err(syntax_error()) } else { Ok(CostOption::Listed(cell_costs)) }
}
