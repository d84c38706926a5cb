//! The representation of plans, moves and states that all puzzles share.
//!
//! A plan is a sequence of one-byte *codes*. Each code expands to a sequence of move indexes, which
//! keeps a long plan small, and its output text is a precomputed [`Phrase`].

use std::iter;

use crate::algorithms::crossing::rules::TravellerId;
use crate::algorithms::search::problem::Cost;
use crate::error::Result;
use crate::io::writer::{PaddedText, Writer};
use crate::options::puzzle_kind::PuzzleKind;

/// The maximum number of moves that are listed or drawn for one case.
pub const MAX_LISTED_MOVES: u64 = 1_000_000_000;

/// Identifies a [`MoveVocabulary`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct VocabularyId {
    /// The puzzle that the vocabulary belongs to.
    pub puzzle: PuzzleKind,
    /// Distinguishes the vocabularies of one puzzle.
    pub variant: usize,
}

/// The names of the moves and of the state fields of one puzzle variant.
#[derive(Default)]
pub struct MoveVocabulary {
    /// The key under which data derived from this vocabulary is cached.
    pub id: VocabularyId,
    /// The default name of each move, by move index.
    pub move_names: Vec<String>,
    /// A description of the move order, for error messages.
    pub move_summary: &'static str,
    /// The move indexes that each code of a [`Plan`] expands to.
    pub moves_by_code: Vec<Vec<u8>>,
    /// The names of the template fields of a state.
    pub state_fields: Vec<&'static str>,
    /// The state fields whose values are traveller names. If non-empty, each move has a crew.
    pub name_fields: &'static [&'static str],
    /// The default output template of a state.
    pub default_state_template: String,
}

/// Returns a table for [`MoveVocabulary::moves_by_code`] in which each code is one move index.
pub fn build_single_move_codes(move_count: usize) -> Vec<Vec<u8>> {
    (0..=u8::MAX).take(move_count).map(|move_index| vec![move_index]).collect()
}

/// One move of a plan.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    /// The index into [`MoveVocabulary::move_names`].
    pub index: usize,
    /// The travellers who cross in this move. Empty for puzzles other than crossings.
    pub crew: &'a [TravellerId],
}

/// The state of a case during the replay of a plan.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// The number of moves applied.
    pub step_count: u64,
    /// Puzzle-specific data: jug levels, maze coordinates, or the traveller counts of each bank.
    pub values: Vec<u64>,
}

/// The value of a state field.
#[derive(Clone, PartialEq, Eq)]
pub enum FieldValue {
    /// An integer, such as a level or a coordinate.
    Number(u128),
    /// A list of travellers, which is printed as their names.
    Names(Vec<TravellerId>),
}

/// The output text of one code. The padded prefix fits twelve jug operations with default names.
pub type Phrase = PaddedText<112>;

/// The codes of a plan, as indexes into [`MoveVocabulary::moves_by_code`].
///
/// Every cloneable iterator implements this trait, so a plan can be generated lazily.
pub trait MoveCodes {
    /// Iterates over the codes.
    fn iter(&self) -> Box<dyn Iterator<Item = u8> + '_>;

    /// Writes `phrases[code]` for each code, without the virtual call per code of
    /// [`iter`](Self::iter).
    fn write_phrases(&self, phrases: &[Phrase], writer: &mut Writer<'_>) -> Result<()>;
}

impl<Codes: Iterator<Item = u8> + Clone> MoveCodes for Codes {
    fn iter(&self) -> Box<dyn Iterator<Item = u8> + '_> {
        Box::new(self.clone())
    }

    fn write_phrases(&self, phrases: &[Phrase], writer: &mut Writer<'_>) -> Result<()> {
        writer.write_padded(self.clone().map(|code| &phrases[usize::from(code)]))
    }
}

/// A sequence of moves from the start to a goal. A field that the
/// [`OutputRequest`](crate::puzzles::request::OutputRequest) does not need may be empty or 0.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The number of moves.
    pub step_count: u64,
    /// The sum of the move costs.
    pub cost: Cost,
    /// The encoded moves.
    pub codes: &'a dyn MoveCodes,
    /// The concatenated crews of all moves.
    pub crews: &'a [TravellerId],
    /// The size of each move's crew.
    pub crew_sizes: &'a [u16],
}

impl<'a> Plan<'a> {
    /// The plan with no moves.
    pub const EMPTY: Self =
        Self { step_count: 0, cost: 0, codes: &iter::empty(), crews: &[], crew_sizes: &[] };

    /// Iterates over the moves, expanding each code with `vocabulary`.
    pub fn iter_moves(&self, vocabulary: &'a MoveVocabulary) -> impl Iterator<Item = Move<'a>> {
        let move_indexes =
            self.codes.iter().flat_map(move |code| &vocabulary.moves_by_code[usize::from(code)]);
        let crew_sizes = self.crew_sizes.iter().copied().chain(iter::repeat(0));
        move_indexes.zip(crew_sizes).scan(self.crews, |crews, (&move_index, crew_size)| {
            let (crew, remaining_crews) = crews.split_at(crew_size.into());
            *crews = remaining_crews;
            Some(Move { index: move_index.into(), crew })
        })
    }
}
