//! The names of jugs, of their operations and of their state fields.

use crate::algorithms::jugs::operation_codes::{CODE_COUNT, decode_operations};
use crate::algorithms::jugs::rules::{JugIndex, Operation, for_each_operation};
use crate::options::puzzle_kind::PuzzleKind;
use crate::puzzles::plan::{MoveVocabulary, VocabularyId, build_single_move_codes};

/// The maximum number of jugs in a case.
pub const MAX_JUG_COUNT: usize = 8;
/// The name of the state field for each jug's level.
const LEVEL_FIELDS: [&str; MAX_JUG_COUNT] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// The operations and the vocabulary shared by all cases with the same `jug_count` and `has_tap`.
#[derive(Default)]
pub struct JugSet {
    /// The number of jugs.
    pub jug_count: usize,
    /// Whether fills and empties are allowed.
    pub has_tap: bool,
    /// The operations by move index, which is the tie-break order.
    pub operations: Vec<Operation>,
    /// The names of the operations and of the state fields.
    pub vocabulary: MoveVocabulary,
}

impl JugSet {
    /// Builds the operations and the vocabulary for `jug_count` jugs.
    pub fn new(jug_count: usize, has_tap: bool) -> Self {
        let mut operations = Vec::new();
        for_each_operation(jug_count, has_tap, |operation| operations.push(operation));
        let moves_by_code = if jug_count == 2 && has_tap {
            (0..CODE_COUNT).map(decode_operations).collect()
        } else {
            build_single_move_codes(operations.len())
        };
        let level_fields = &LEVEL_FIELDS[..jug_count];
        let vocabulary = MoveVocabulary {
            id: VocabularyId {
                puzzle: PuzzleKind::Jugs,
                variant: 2 * jug_count + usize::from(has_tap),
            },
            move_names: operations.iter().copied().map(format_operation).collect(),
            move_summary: if has_tap {
                "fill A, empty A, fill B, ... then the pours"
            } else {
                "the pours from A, then from B, ..."
            },
            moves_by_code,
            state_fields: level_fields.into(),
            name_fields: &[],
            default_state_template: format!("({{{}}})", level_fields.join("},{")),
        };
        Self { jug_count, has_tap, operations, vocabulary }
    }
}

/// Returns the uppercase letter that names `jug`.
pub fn get_jug_letter(jug: JugIndex) -> &'static str {
    &"ABCDEFGH"[jug..=jug]
}

/// Returns the default name of `operation`, such as `pour A B`.
fn format_operation(operation: Operation) -> String {
    match operation {
        Operation::Fill(jug) => ["fill ", get_jug_letter(jug)].concat(),
        Operation::Empty(jug) => ["empty ", get_jug_letter(jug)].concat(),
        Operation::Pour(source, destination) => {
            ["pour ", get_jug_letter(source), " ", get_jug_letter(destination)].concat()
        }
    }
}
