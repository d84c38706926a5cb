//! Parses a crossing case that starts with a keyword, as in `tigers 4 3` or `bridge 1 2 5 10`.

use crate::allocation::try_push;
use crate::error::{Error, Result, quote_text};
use crate::io::lines::Line;
use crate::io::scanner::Scanner;
use crate::io::tokens::{reject_thousands_separator, split_tokens};
use crate::parse::auto::river_rules::read_travellers;
use crate::puzzles::crossing::case::CrossingCase;
use crate::puzzles::crossing::config::CrossingConfig;
use crate::puzzles::crossing::fields::{
    CANNIBALS, CrossingKind, DEFAULT_GROUP_SIZE, FAMILIES, MISSIONARIES, ROWING_CUBS, SEATS, TIMES,
};
use crate::template::fields::{Field, FieldValues};

/// Parses `line`, the text after `keyword`. The rules of a river may continue in `input`.
pub fn parse_crossing_line<'a>(
    config: &'a CrossingConfig,
    keyword: &str,
    line: Line<'_>,
    input: &mut Scanner<'_>,
) -> Result<CrossingCase<'a>> {
    if matches!(keyword, "river" | "wolf") {
        return config.create_case(CrossingKind::Named, read_travellers(keyword, line, input)?);
    }
    reject_thousands_separator(line)?;
    match keyword {
        "bridge" => {
            let mut times = Vec::new();
            for token in split_tokens(line.text) {
                try_push(&mut times, TIMES.spec.parse(line, token)?)?;
            }
            config.create_bridge_case(times)
        }
        "missionaries" => {
            let syntax = "missionaries MISSIONARIES CANNIBALS SEATS";
            let values = parse_counts(line, &[MISSIONARIES, CANNIBALS, SEATS], syntax)?;
            if split_tokens(line.text).count() == 1 {
                return Err(Error::new_input("the number of cannibals is missing; add it"));
            }
            config.create_missionary_case(&values)
        }
        "husbands" => {
            let mut values = parse_counts(line, &[FAMILIES, SEATS], "husbands COUPLES SEATS")?;
            values.set(ROWING_CUBS, values.get_usize_or(FAMILIES, DEFAULT_GROUP_SIZE) as u64);
            config.create_tiger_case(&values)
        }
        _ => {
            let syntax = "tigers FAMILIES SEATS ROWING_CUBS";
            config.create_tiger_case(&parse_counts(line, &[FAMILIES, SEATS, ROWING_CUBS], syntax)?)
        }
    }
}

/// Parses the tokens of `line` as a prefix of `fields`. The error for an extra token quotes
/// `syntax`.
fn parse_counts(line: Line<'_>, fields: &[Field], syntax: &str) -> Result<FieldValues> {
    let mut values = FieldValues::default();
    for (field_index, token) in split_tokens(line.text).enumerate() {
        let Some(&field) = fields.get(field_index) else {
            let message = format!("unexpected {}; the syntax is {syntax}", quote_text(token));
            return Err(line.locate_slice(token).to_error(message));
        };
        values.set(field, field.spec.parse(line, token)?);
    }
    Ok(values)
}
