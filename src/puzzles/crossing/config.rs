//! The configuration of crossings, which have no options, and the validation of their cases.

use crate::algorithms::crossing::bridge::Bridge;
use crate::algorithms::crossing::missionaries::Missionaries;
use crate::algorithms::crossing::rules::CrossingRules;
use crate::algorithms::crossing::tigers::Tigers;
use crate::allocation::check_allocation;
use crate::error::{Error, Result};
use crate::options::flags;
use crate::options::settings::Options;
use crate::puzzles::crossing::case::CrossingCase;
use crate::puzzles::crossing::fields::{
    CANNIBALS, CrossingKind, DEFAULT_GROUP_SIZE, DEFAULT_ROWING_CUB_COUNT, DEFAULT_SEAT_COUNT,
    FAMILIES, MISSIONARIES, PEOPLE, ROWING_CUBS, SEATS, check_fields,
};
use crate::puzzles::crossing::vocabulary::{build_count_vocabulary, build_name_vocabulary};
use crate::puzzles::plan::MoveVocabulary;
use crate::template::fields::FieldValues;
use crate::template::input::InputTemplate;

/// The bytes allocated per person in a bridge case, including their crossings and their name.
const BYTES_PER_PERSON: usize = 128;

/// The configuration of crossings.
pub struct CrossingConfig {
    /// The variant that the input template describes, or `None` without a crossing template.
    pub kind: Option<CrossingKind>,
    count_vocabulary: MoveVocabulary,
    name_vocabulary: MoveVocabulary,
}

impl CrossingConfig {
    /// Validates the input `template`, which is `None` if the input has no crossing template.
    pub fn new(options: &Options, template: Option<&InputTemplate>) -> Result<Self> {
        template
            .map_or(Ok(()), check_fields)
            .map_err(|error| options.add_label(flags::INPUT, error))?;
        Ok(Self {
            kind: template.map(CrossingKind::from_template),
            count_vocabulary: build_count_vocabulary(),
            name_vocabulary: build_name_vocabulary(),
        })
    }

    /// Returns the vocabularies that a case can have, the most common first.
    pub fn list_vocabularies(&self) -> Vec<&MoveVocabulary> {
        match self.kind {
            Some(kind) => vec![self.get_vocabulary(kind)],
            None => vec![&self.count_vocabulary, &self.name_vocabulary],
        }
    }

    /// Creates a case of missionaries, with defaults for the fields that `values` lacks.
    pub fn create_missionary_case(&self, values: &FieldValues) -> Result<CrossingCase<'_>> {
        let rules = Missionaries::new(
            values.get_usize_or(MISSIONARIES, DEFAULT_GROUP_SIZE),
            values.get_usize_or(CANNIBALS, DEFAULT_GROUP_SIZE),
            values.get_usize_or(SEATS, DEFAULT_SEAT_COUNT),
        );
        self.create_case(CrossingKind::Missionaries, rules)
    }

    /// Creates a case of tigers, with defaults for the fields that `values` lacks.
    pub fn create_tiger_case(&self, values: &FieldValues) -> Result<CrossingCase<'_>> {
        let family_count = values.get_usize_or(FAMILIES, DEFAULT_GROUP_SIZE);
        let rowing_cub_count = values.get_usize_or(ROWING_CUBS, DEFAULT_ROWING_CUB_COUNT);
        if (1..rowing_cub_count).contains(&family_count) {
            return Err(Error::new_input(format!(
                "the number of rowing cubs is {rowing_cub_count}, expected at most the number of \
                 families, {family_count}"
            )));
        }
        let seat_count = values.get_usize_or(SEATS, DEFAULT_SEAT_COUNT);
        self.create_case(
            CrossingKind::Tigers,
            Tigers::new(family_count, seat_count, rowing_cub_count),
        )
    }

    /// Creates a case of the bridge from each person's crossing time.
    pub fn create_bridge_case(&self, times: Vec<u64>) -> Result<CrossingCase<'_>> {
        let message = if times.is_empty() {
            "expected each person's crossing time, as in: bridge 1 2 5 10"
        } else if times.contains(&0) {
            "a crossing time is 0, expected 1 or more"
        } else if times.len() as u64 > PEOPLE.spec.max_value {
            "the bridge exceeds the limit of 1000000 people; use fewer"
        } else {
            check_allocation(times.len() * BYTES_PER_PERSON)?;
            return self.create_case(CrossingKind::Bridge, Bridge::new(times));
        };
        Err(Error::new_input(message))
    }

    /// Creates a case of the variant `kind`. Fails if `rules` has no travellers or no seats.
    pub fn create_case(
        &self,
        kind: CrossingKind,
        rules: impl CrossingRules + 'static,
    ) -> Result<CrossingCase<'_>> {
        if rules.traveller_counts().iter().all(|&count| count == 0) {
            return Err(Error::new_input("the number of travellers is 0, expected 1 or more"));
        } else if rules.seat_count() == 0 {
            return Err(Error::new_input("the number of seats is 0, expected 1 or more"));
        }
        Ok(CrossingCase { kind, rules: Box::new(rules), vocabulary: self.get_vocabulary(kind) })
    }

    fn get_vocabulary(&self, kind: CrossingKind) -> &MoveVocabulary {
        if kind == CrossingKind::Missionaries {
            &self.count_vocabulary
        } else {
            &self.name_vocabulary
        }
    }
}
