//! Parses a one-line jug case: `CAPACITY... AMOUNT` or `CAPACITY... to LEVEL...`.
//!
//! An optional `from LEVEL...` clause, before or after the `to` clause, sets the initial levels.

use crate::error::{Error, Result, format_count, quote_text};
use crate::io::lines::Line;
use crate::io::tokens::{reject_thousands_separator, split_tokens};
use crate::puzzles::jugs::case::JugCase;
use crate::puzzles::jugs::config::JugConfig;
use crate::puzzles::jugs::fields::{AMOUNT, CAPACITIES, START_LEVELS, TARGET_LEVELS};
use crate::puzzles::jugs::vocabulary::MAX_JUG_COUNT;
use crate::template::fields::FieldValues;

/// The maximum number of tokens that are read from a line. A valid line has far fewer.
const MAX_TOKEN_COUNT: usize = 100;

/// Parses `line`, the text after `keyword`.
pub fn parse_jug_line<'a>(
    config: &'a JugConfig,
    keyword: &str,
    line: Line<'_>,
) -> Result<JugCase<'a>> {
    let full_jug_index = config.full_jug.or((keyword == "decant").then_some(0));
    JugCase::new(config, &parse_field_values(line)?, full_jug_index)
}

fn parse_field_values(line: Line<'_>) -> Result<FieldValues> {
    reject_thousands_separator(line)?;
    let tokens: Vec<_> = split_tokens(line.text).take(MAX_TOKEN_COUNT).collect();
    let is_keyword =
        |token: &&str| ["from", "to"].iter().any(|keyword| keyword.eq_ignore_ascii_case(token));
    let mut clauses = tokens.split(is_keyword);
    let mut capacities = clauses.next().unwrap_or(&[]);
    let (mut from_clause, mut to_clause) = (None, None);
    for (keyword, levels) in tokens.iter().copied().filter(is_keyword).zip(clauses) {
        let clause =
            if keyword.eq_ignore_ascii_case("from") { &mut from_clause } else { &mut to_clause };
        if clause.replace((keyword, levels)).is_some() {
            let message = format!("duplicate {} clause; remove one", quote_text(keyword));
            return Err(line.locate_slice(keyword).to_error(message));
        }
    }
    let amount = if to_clause.is_none() { capacities.split_off_last() } else { None };
    let jug_count = capacities.len();
    if !(2..=MAX_JUG_COUNT).contains(&jug_count) {
        let cause = if jug_count < 2 {
            "too few numbers".to_owned()
        } else {
            format!("more than the limit of {MAX_JUG_COUNT} jugs")
        };
        return Err(Error::new_input(format!(
            "the line has {cause}; write 2 to {MAX_JUG_COUNT} capacities and then the amount, as \
             in jugs 3 5 4"
        )));
    }

    let mut field_tokens: Vec<_> = CAPACITIES.iter().zip(capacities).collect();
    field_tokens.extend(amount.map(|token| (&AMOUNT, token)));
    // A target level of `*` leaves that jug unconstrained.
    for (clause, fields, wildcard) in
        [(to_clause, &TARGET_LEVELS, Some("*")), (from_clause, &START_LEVELS, None)]
    {
        let Some((keyword, levels)) = clause else { continue };
        if levels.len() != jug_count {
            return Err(line.locate_slice(keyword).to_error(format!(
                "{}: expected {}, found {}; write one level for each jug",
                quote_text(keyword),
                format_count(jug_count, "level"),
                levels.len()
            )));
        }
        field_tokens
            .extend(fields.iter().zip(levels).filter(|&(_, &level)| Some(level) != wildcard));
    }
    let mut values = FieldValues::default();
    for (&field, token) in field_tokens {
        values.set(field, field.spec.parse(line, token)?);
    }
    Ok(values)
}
