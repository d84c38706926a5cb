//! The moves of a maze: the values of `--directions` and `--order`, and the default names.

use crate::algorithms::maze::moves::ORTHOGONAL_MOVES;
use crate::algorithms::maze::optimized::run_components::Connectivity;
use crate::algorithms::maze::point::Offset;
use crate::error::{Error, Result, quote_text};
use crate::options::settings::create_value_error;

/// The largest number of moves that `--directions` can list.
pub const MAX_MOVE_COUNT: u8 = 32;
/// The largest change of the row or the column in one move.
const MAX_MOVE_OFFSET: usize = 8;

const KING_MOVES: [(Offset, &str); 8] = [
    (ORTHOGONAL_MOVES[0], "right"),
    (ORTHOGONAL_MOVES[1], "down"),
    (ORTHOGONAL_MOVES[2], "left"),
    (ORTHOGONAL_MOVES[3], "up"),
    ((1, 1), "down-right"),
    ((1, -1), "down-left"),
    ((-1, -1), "up-left"),
    ((-1, 1), "up-right"),
];
const KNIGHT_MOVES: [Offset; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Returns the default name of the move by `offset`.
pub fn get_move_name(offset: Offset) -> String {
    let (row_delta, column_delta) = offset;
    let king_move = KING_MOVES.iter().find(|&&(king_offset, _)| king_offset == offset);
    king_move.map_or_else(|| format!("{row_delta},{column_delta}"), |&(_, name)| name.into())
}

/// Whether `moves` contains the opposite of each of its offsets.
pub fn are_reversible(moves: &[Offset]) -> bool {
    moves.iter().all(|&(row_delta, column_delta)| moves.contains(&(-row_delta, -column_delta)))
}

/// Returns the connectivity of `moves`, if they are exactly the orthogonal or the king's moves.
pub fn find_connectivity(moves: &[Offset]) -> Option<Connectivity> {
    let king_moves = KING_MOVES.get(..moves.len())?;
    let has_all_moves = king_moves.iter().all(|(offset, _)| moves.contains(offset));
    match moves.len() {
        4 if has_all_moves => Some(Connectivity::Four),
        8 if has_all_moves => Some(Connectivity::Eight),
        _ => None,
    }
}

/// Returns the larger of the absolute values of `row_delta` and `column_delta`.
pub fn get_reach((row_delta, column_delta): Offset) -> usize {
    row_delta.unsigned_abs().max(column_delta.unsigned_abs())
}

/// Whether no sequence of `moves` returns to its start. That holds exactly if all of them advance
/// along some axis, and the components of such an axis are at most twice the longest move.
pub fn are_acyclic(moves: &[Offset]) -> bool {
    let max_component = 2 * MAX_MOVE_OFFSET.cast_signed();
    let components = || -max_component..=max_component;
    let mut axes = components().flat_map(|row| components().map(move |column| (row, column)));
    axes.any(|(row, column)| {
        moves.iter().all(|(row_delta, column_delta)| row * row_delta + column * column_delta > 0)
    })
}

/// The value of `--directions`.
pub struct Directions {
    /// The offset of each move.
    pub moves: Vec<Offset>,
    /// The weight of each move, or an empty list if none can have one.
    pub weights: Vec<u8>,
}

impl Directions {
    /// Creates directions whose weights are all 1.
    pub fn from_moves(moves: &[Offset]) -> Self {
        Self { moves: moves.into(), weights: Vec::new() }
    }
}

/// Parses the value of `--directions`.
pub fn parse_directions(value: &str) -> Result<Directions> {
    match &*value.to_lowercase() {
        "king" => return Ok(Directions::from_moves(&KING_MOVES.map(|(offset, _)| offset))),
        "knight" => return Ok(Directions::from_moves(&KNIGHT_MOVES)),
        _ => {}
    }
    let syntax_error = || create_value_error("king, knight, or offsets such as '0,1 1,0'", value);
    let (mut moves, mut weights) = (Vec::new(), Vec::new());
    for token in value.split_whitespace() {
        let (offset_text, weight_text) = token.split_once('=').unwrap_or((token, "1"));
        let weight = weight_text.parse();
        weights.push(weight.map_err(|_| create_value_error("a weight from 0 to 255", token))?);
        let (row_text, column_text) = offset_text.split_once(',').ok_or_else(syntax_error)?;
        let offset =
            row_text.parse().ok().zip(column_text.parse().ok()).ok_or_else(syntax_error)?;
        let error_reason = if offset == (0, 0) {
            "is not a move; remove it"
        } else if moves.contains(&offset) {
            "is listed twice; remove one"
        } else if get_reach(offset) > MAX_MOVE_OFFSET {
            "exceeds the limit of 8 rows or columns; use a shorter move"
        } else if moves.len() == usize::from(MAX_MOVE_COUNT) {
            "exceeds the limit of 32 moves; use fewer"
        } else {
            moves.push(offset);
            continue;
        };
        return Err(Error::new_usage(format!("{} {error_reason}", quote_text(token))));
    }
    if moves.is_empty() { Err(syntax_error()) } else { Ok(Directions { moves, weights }) }
}

/// Parses the value of `--order` into a permutation of the indexes of [`ORTHOGONAL_MOVES`].
pub fn parse_order(value: &str) -> Result<Vec<u8>> {
    let to_index = |letter: u8| (0..4).find(|&index| b"RDLU"[usize::from(index)] == letter);
    let indexes: Vec<u8> = value.to_ascii_uppercase().bytes().filter_map(to_index).collect();
    if value.len() != 4 || !(0..4).all(|index| indexes.contains(&index)) {
        return Err(create_value_error("each of R, D, L and U once", value));
    }
    Ok(indexes)
}
