//! The four orthogonal directions, and run-length encoded routes.

use crate::algorithms::maze::moves::ORTHOGONAL_MOVES;
use crate::algorithms::maze::point::Offset;

/// An orthogonal direction. The values are clockwise table indexes, so opposites differ by 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the next column.
    Right = 0,
    /// To the next row.
    Down = 1,
    /// To the previous column.
    Left = 2,
    /// To the previous row.
    Up = 3,
}

/// The four directions in tie-break order.
pub type DirectionOrder = [Direction; 4];

impl Direction {
    /// The directions by value, which is also the default tie-break order.
    pub const ALL: DirectionOrder = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// Returns the direction whose value is `index` modulo 4.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        // Unlike a lookup in `ALL`, this compiles to a mask.
        match index % 4 {
            0 => Self::Right,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Up,
        }
    }

    /// Returns the reverse direction.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_index(self as usize ^ 2)
    }

    /// Returns the row and column deltas of one move.
    #[inline]
    pub fn offset(self) -> Offset {
        ORTHOGONAL_MOVES[self as usize]
    }
}

/// Consecutive moves in one direction, packed as `move_count << 2 | direction`.
#[derive(Clone, Copy)]
pub struct MoveRun(pub u8);

impl MoveRun {
    /// The maximum number of moves in a run.
    pub const MAX_LENGTH: u8 = 32;

    /// Creates a run of `move_count` moves in `direction`.
    #[inline]
    pub fn new(direction: Direction, move_count: u8) -> Self {
        debug_assert!(move_count <= Self::MAX_LENGTH);
        Self(move_count << 2 | direction as u8)
    }

    /// Returns the direction of the moves.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::from_index(self.0.into())
    }

    /// Returns the number of moves, which can be 0.
    #[inline]
    pub fn move_count(self) -> u8 {
        self.0 >> 2
    }
}

/// The moves from the start to an exit, as runs, so that long corridors are compact.
pub type Route = Vec<MoveRun>;

/// Returns the number of moves in `route`.
pub fn count_moves(route: &[MoveRun]) -> u64 {
    // A `u16` sum vectorizes better, and cannot overflow in 1024 runs.
    let sum_lengths =
        |runs: &[MoveRun]| runs.iter().map(|run| u16::from(run.move_count())).sum::<u16>();
    route.chunks(1024).map(|runs| u64::from(sum_lengths(runs))).sum()
}

/// Returns `moves` as directions, if they are the four orthogonal moves in some order.
pub fn to_direction_order(moves: &[Offset]) -> Option<DirectionOrder> {
    let to_direction = |offset| ORTHOGONAL_MOVES.iter().position(|other| other == offset);
    let indexes: Vec<_> = moves.iter().map(to_direction).collect::<Option<_>>()?;
    (indexes.len() == 4).then(|| [0, 1, 2, 3].map(|rank| Direction::from_index(indexes[rank])))
}
