//! The names of the moves and of the state fields of crossings.

use crate::algorithms::crossing::missionaries::{CANNIBAL, MISSIONARY};
use crate::algorithms::crossing::rules::TravellerId;
use crate::options::puzzle_kind::PuzzleKind;
use crate::puzzles::plan::{MoveVocabulary, VocabularyId, build_single_move_codes};

/// The index of the bank on which every traveller starts.
pub const NEAR_BANK: usize = 0;
/// The index of the bank that every traveller must reach.
pub const FAR_BANK: usize = 1;

/// The name of each move, indexed by its departure bank.
pub const MOVE_NAMES: [&str; 2] = ["cross", "back"];

/// The property of one bank that a state field prints. Each `usize` is the bank index.
#[derive(Clone, Copy)]
pub enum StateField {
    /// The names of the travellers.
    Names(usize),
    /// 1 if the boat is at the bank, and otherwise 0.
    Boat(usize),
    /// The number of travellers on the bank that have the given `TravellerId`.
    Count(usize, TravellerId),
}

/// Each state field with its name. Every variant has the first [`COMMON_FIELD_COUNT`] fields, and
/// only missionaries have the rest.
pub const STATE_FIELDS: [(&str, StateField); 8] = [
    ("near", StateField::Names(NEAR_BANK)),
    ("far", StateField::Names(FAR_BANK)),
    ("boat", StateField::Boat(NEAR_BANK)),
    ("far_boat", StateField::Boat(FAR_BANK)),
    ("missionaries", StateField::Count(NEAR_BANK, MISSIONARY)),
    ("cannibals", StateField::Count(NEAR_BANK, CANNIBAL)),
    ("far_missionaries", StateField::Count(FAR_BANK, MISSIONARY)),
    ("far_cannibals", StateField::Count(FAR_BANK, CANNIBAL)),
];
const COMMON_FIELD_COUNT: usize = 4;

/// Builds the vocabulary of missionaries, which shows a bank as two counts.
pub fn build_count_vocabulary() -> MoveVocabulary {
    build_vocabulary(STATE_FIELDS.len(), "({missionaries},{cannibals},{boat})")
}

/// Builds the vocabulary of every variant but missionaries, which shows a bank as a list of names.
pub fn build_name_vocabulary() -> MoveVocabulary {
    build_vocabulary(COMMON_FIELD_COUNT, "[{near}] [{far}]")
}

fn build_vocabulary(field_count: usize, state_template: &str) -> MoveVocabulary {
    MoveVocabulary {
        id: VocabularyId { puzzle: PuzzleKind::Crossing, variant: field_count },
        move_names: MOVE_NAMES.map(String::from).into(),
        move_summary: "cross and back",
        moves_by_code: build_single_move_codes(MOVE_NAMES.len()),
        state_fields: STATE_FIELDS[..field_count].iter().map(|&(name, _)| name).collect(),
        name_fields: &["near", "far"],
        default_state_template: state_template.into(),
    }
}
