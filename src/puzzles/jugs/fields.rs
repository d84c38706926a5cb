//! The fields of an input template for jugs.

use crate::error::{Error, Result};
use crate::puzzles::jugs::vocabulary::MAX_JUG_COUNT;
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

/// The largest capacity or amount.
const MAX_VOLUME: u64 = 1_000_000_000_000_000_000;

/// The input field for each jug's capacity.
pub const CAPACITIES: [Field; MAX_JUG_COUNT] =
    create_jug_fields(0, ["a", "b", "c", "d", "e", "f", "g", "h"], "a jug's capacity");
/// The input field for each jug's start level.
pub const START_LEVELS: [Field; MAX_JUG_COUNT] = create_jug_fields(
    MAX_JUG_COUNT,
    ["from_a", "from_b", "from_c", "from_d", "from_e", "from_f", "from_g", "from_h"],
    "a jug's level",
);
/// The input field for each jug's level in a goal state.
pub const TARGET_LEVELS: [Field; MAX_JUG_COUNT] = create_jug_fields(
    2 * MAX_JUG_COUNT,
    ["to_a", "to_b", "to_c", "to_d", "to_e", "to_f", "to_g", "to_h"],
    "a jug's level",
);
/// The input field for the amount to measure.
pub const AMOUNT: Field =
    Field::new_number(3 * MAX_JUG_COUNT, "amount", "the amount to measure in a jug", MAX_VOLUME);

/// Every field that an input template for jugs can contain, in groups.
pub const INPUT_FIELDS: [&[Field]; 4] = [&CAPACITIES, &START_LEVELS, &TARGET_LEVELS, &[AMOUNT]];

/// Creates one field per jug, in consecutive slots from `first_slot`.
const fn create_jug_fields(
    first_slot: usize,
    names: [&'static str; MAX_JUG_COUNT],
    description: &'static str,
) -> [Field; MAX_JUG_COUNT] {
    let (mut fields, mut jug) = ([AMOUNT; MAX_JUG_COUNT], 0);
    while jug < MAX_JUG_COUNT {
        fields[jug] = Field::new_number(first_slot + jug, names[jug], description, MAX_VOLUME);
        jug += 1;
    }
    fields
}

/// Whether `template` has any of `fields`.
pub fn has_any_field(template: &InputTemplate, fields: &[Field]) -> bool {
    fields.iter().any(|&field| template.has_field(field))
}

/// Returns the number of jugs in `template`.
pub fn count_jugs(template: &InputTemplate) -> usize {
    CAPACITIES.iter().filter(|&&field| template.has_field(field)).count()
}

/// Fails unless `template` has the capacity of every jug up to the last jug that it mentions, and
/// at most one goal: an amount or target levels. If `needs_goal`, a goal is required.
pub fn check_fields(template: &InputTemplate, needs_goal: bool) -> Result<()> {
    for &field in &template.fields {
        let owns_field = |&jug: &usize| {
            [CAPACITIES[jug], START_LEVELS[jug], TARGET_LEVELS[jug]].contains(&field)
        };
        let last_jug = (1..MAX_JUG_COUNT).find(owns_field).unwrap_or(1);
        for &capacity in &CAPACITIES[..=last_jug] {
            template.check_field_dependency(field, capacity)?;
        }
    }
    match (template.has_field(AMOUNT), has_any_field(template, &TARGET_LEVELS)) {
        (true, true) => Err(Error::new_usage(
            "{amount} conflicts with target levels such as {to_a}; remove one",
        )),
        (false, false) if needs_goal => {
            Err(Error::new_usage("expected {amount}, or target levels such as {to_a}; add one"))
        }
        _ => Ok(()),
    }
}
