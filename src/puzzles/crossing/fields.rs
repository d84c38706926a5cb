//! The fields of an input template for crossings.

use crate::error::{Error, Result};
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

/// The largest number of families, missionaries or cannibals.
pub const MAX_GROUP_SIZE: u64 = 1000;

/// The input field for the number of missionaries.
pub const MISSIONARIES: Field =
    Field::new_number(0, "missionaries", "the number of missionaries", MAX_GROUP_SIZE);
/// The input field for the number of cannibals.
pub const CANNIBALS: Field =
    Field::new_number(1, "cannibals", "the number of cannibals", MAX_GROUP_SIZE);
/// The input field for the number of tiger families.
pub const FAMILIES: Field =
    Field::new_number(2, "families", "the number of families", MAX_GROUP_SIZE);
/// The input field for the number of seats in the boat.
pub const SEATS: Field = Field::new_number(3, "seats", "the number of seats", u64::MAX);
/// The input field for the number of cubs that can row.
pub const ROWING_CUBS: Field =
    Field::new_number(4, "rowing_cubs", "the number of rowing cubs", MAX_GROUP_SIZE);
/// The input field for the number of people at a bridge.
pub const PEOPLE: Field = Field::new_number(5, "people", "the number of people", 1_000_000);
/// The input field for the list of bridge crossing times, one per person.
pub const TIMES: Field = Field::new_body("times", "a crossing time", 1_000_000_000_000);

/// Every field that an input template for crossings can contain.
pub const INPUT_FIELDS: [Field; 7] =
    [MISSIONARIES, CANNIBALS, FAMILIES, SEATS, ROWING_CUBS, PEOPLE, TIMES];

/// The default number of families, missionaries or cannibals.
pub const DEFAULT_GROUP_SIZE: usize = 3;
/// The number of seats if the input omits [`SEATS`].
pub const DEFAULT_SEAT_COUNT: usize = 2;
/// The number of rowing cubs if the input omits [`ROWING_CUBS`].
pub const DEFAULT_ROWING_CUB_COUNT: usize = 1;

/// The variant of the puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CrossingKind {
    Missionaries,
    Tigers,
    Bridge,
    /// Travellers and rules that the input names.
    Named,
}

impl CrossingKind {
    /// Returns the variant that the fields of `template` belong to.
    pub fn from_template(template: &InputTemplate) -> Self {
        template.fields.iter().find_map(|&field| Self::from_field(field)).unwrap_or(Self::Named)
    }

    /// Returns the only variant that has `field`, or `None` if several variants share `field`.
    fn from_field(field: Field) -> Option<Self> {
        match field {
            MISSIONARIES | CANNIBALS => Some(Self::Missionaries),
            FAMILIES | ROWING_CUBS => Some(Self::Tigers),
            PEOPLE | TIMES => Some(Self::Bridge),
            _ => None,
        }
    }
}

/// Fails unless the fields of `template` describe one variant completely.
pub fn check_fields(template: &InputTemplate) -> Result<()> {
    let (kind, first_field) = (CrossingKind::from_template(template), template.fields[0]);
    let belongs_to_kind = |field: &&Field| {
        CrossingKind::from_field(**field)
            .map_or(kind != CrossingKind::Bridge, |other| other == kind)
    };
    if let Some(other_field) = template.fields.iter().find(|field| !belongs_to_kind(field)) {
        let field = template.fields.iter().find(belongs_to_kind).unwrap_or(&first_field);
        return Err(Error::new_usage(format!(
            "{field} and {other_field} belong to different puzzles; use the fields of one"
        )));
    }
    let required_fields: &[Field] = match kind {
        CrossingKind::Missionaries | CrossingKind::Named => &[MISSIONARIES, CANNIBALS],
        CrossingKind::Tigers => &[FAMILIES],
        CrossingKind::Bridge => &[TIMES],
    };
    required_fields
        .iter()
        .try_for_each(|&field| template.check_field_dependency(first_field, field))?;
    template.check_fields_in_head(&[PEOPLE])
}
