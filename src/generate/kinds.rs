//! Selection of the puzzle and the kind of case to generate, from the KIND argument or the format.

use std::cmp::Reverse;

use crate::error::{Error, Result, format_choices, quote_text};
use crate::format::Format;
use crate::generate::puzzle_generator::PuzzleGenerator;
use crate::options::puzzle_kind::PuzzleKind;

/// Returns the generator of `puzzle`, as `format` configures it.
pub fn get_puzzle_generator(format: &Format, puzzle: PuzzleKind) -> &dyn PuzzleGenerator {
    match puzzle {
        PuzzleKind::Jugs => &format.puzzles.jugs,
        PuzzleKind::Maze => &format.puzzles.maze,
        PuzzleKind::Crossing => &format.puzzles.crossing,
    }
}

/// Returns each KIND of `gen` that belongs to one of `puzzles`, with that puzzle.
pub fn list_kinds(format: &Format, puzzles: &[PuzzleKind]) -> Vec<(&'static str, PuzzleKind)> {
    let list_puzzle_kinds = |&puzzle: &PuzzleKind| {
        get_puzzle_generator(format, puzzle).kinds().iter().map(move |&kind| (kind, puzzle))
    };
    puzzles.iter().flat_map(list_puzzle_kinds).collect()
}

/// Returns the kind called `name` and its puzzle. If `name` is `None`, returns the default kind of
/// the puzzle that `format` implies.
pub fn select_kind(format: &Format, name: Option<&str>) -> Result<(&'static str, PuzzleKind)> {
    let Some(name) = name else {
        let puzzle = infer_puzzle(format);
        return Ok((get_puzzle_generator(format, puzzle).kinds()[0], puzzle));
    };
    let kinds = list_kinds(format, &PuzzleKind::ALL);
    let Some(&(kind, puzzle)) = kinds.iter().find(|(kind, _)| kind.eq_ignore_ascii_case(name))
    else {
        let choices = format_choices(kinds.iter().map(|&(kind, _)| kind));
        return Err(Error::new_usage(format!(
            "unknown kind {}; expected {choices}",
            quote_text(name)
        )));
    };
    let matches_template =
        |template| get_puzzle_generator(format, puzzle).matches_template(kind, template);
    if !format.possible_puzzles().contains(&puzzle)
        || !format.input_template.as_ref().is_none_or(matches_template)
    {
        return Err(Error::new_usage(format!(
            "the kind {kind} conflicts with the options, which are for another puzzle; remove it"
        )));
    }
    Ok((kind, puzzle))
}

/// Returns the puzzle that `format` most likely describes. The criteria, in order of priority: the
/// notation options are valid for one of its move vocabularies; an option, a promise or a query is
/// specific to it; the notation options are valid for its first vocabulary, the most common one.
fn infer_puzzle(format: &Format) -> PuzzleKind {
    let is_referenced = |puzzle: PuzzleKind| {
        let is_requested = |name| format.request.queries.iter().any(|query| query.name == name);
        format.options.settings.iter().any(|setting| setting.flag.puzzle == Some(puzzle))
            || format.promises.iter().any(|promise| promise.puzzle == Some(puzzle))
            || puzzle.queries().iter().any(|query| is_requested(query.name))
    };
    let get_rank = |&puzzle: &PuzzleKind| {
        let vocabularies = format.puzzles.list_vocabularies(puzzle).into_iter();
        let is_notation_valid: Vec<_> =
            vocabularies.map(|vocabulary| format.build_notation(vocabulary).is_ok()).collect();
        Reverse((is_notation_valid.contains(&true), is_referenced(puzzle), is_notation_valid[0]))
    };
    format.possible_puzzles().into_iter().min_by_key(get_rank).unwrap_or_default()
}
