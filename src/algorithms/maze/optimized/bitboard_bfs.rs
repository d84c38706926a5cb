//! The shortest route in a tiny maze, by bit-parallel breadth-first search (BFS) from the exits.
//!
//! A set of cells fits in four registers, as a *bitboard* of 16-bit rows:
//!
//! ```text
//! word 0   row 12 | row 8 | row 4 | row 0      The *bit index* of a cell is 16 * row + column.
//! word 1   row 13 | row 9 | row 5 | row 1      Words 2 and 3 continue the pattern.
//! ```
//!
//! A shift by 1 moves all cells horizontally and the next word holds the rows below, so expanding
//! the frontier needs no branch or memory access. The distances of neighbors differ by at most 1,
//! so three bitboards, one per distance modulo 3, identify the nearer one. From the start, the
//! route takes the first direction in the tie-break `order` that reduces the distance, so it is the
//! lexicographically first shortest route.
//!
//! # Constraints
//! At most 16 rows and 15 columns: column 15 is wall, so that a shift cannot cross rows.
//!
//! # Complexity
//! O(1) time per BFS level.

use std::array;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex, PADDING_BYTES, get_row_bytes};
use crate::algorithms::maze::bit_vec::unpack_bits;
use crate::algorithms::maze::direction::{Direction, DirectionOrder, MoveRun, Route};

type Bitboard = [u64; 4];

/// Whether `grid` is small enough for [`find_route_bitboard`].
#[inline]
pub fn fits_bitboard(grid: &BitGrid) -> bool {
    grid.row_count <= 16 && grid.column_count < 16
}

/// Returns the bitboard whose word `i` is `get_word(i)`.
#[inline]
fn build_board(get_word: impl FnMut(usize) -> u64) -> Bitboard {
    array::from_fn(get_word)
}

/// Returns the bitboard that has the 16 bits of `cells` in `row`, and no other cells.
#[inline]
fn build_row_board(row: usize, cells: u64) -> Bitboard {
    build_board(|i| if i == row % 4 { cells << (row / 4 * 16) } else { 0 })
}

/// Returns the cells from which a move right, down, left and up, respectively, enters `board`.
#[inline]
fn get_predecessors(board: Bitboard) -> [Bitboard; 4] {
    [
        board.map(|cells| cells >> 1),
        [board[1], board[2], board[3], board[0] >> 16],
        board.map(|cells| cells << 1),
        [board[3] << 16, board[0], board[1], board[2]],
    ]
}

/// Returns the shortest route from `start` to the nearest of `exits`. All must be floor cells.
pub fn find_route_bitboard(
    grid: &BitGrid,
    start: CellIndex,
    exits: &[CellIndex],
    order: DirectionOrder,
) -> Option<Route> {
    debug_assert!(fits_bitboard(grid));
    let mut rows = [0; 16];
    let floor = grid.floor.bytes[PADDING_BYTES..].chunks_exact(get_row_bytes(grid.column_count));
    for (row, bytes) in rows.iter_mut().zip(floor) {
        *row = u64::from(bytes[0]) | bytes.get(1).map_or(0, |&high| u64::from(high) << 8);
    }
    // A row of `grid` is one or two bytes.
    let to_bit_index = |cell: CellIndex| {
        (cell / 8 - PADDING_BYTES) * [16, 8][grid.column_count / 8 % 2] + cell % 8
    };
    let to_board = |cell| build_row_board(to_bit_index(cell) / 16, 1 << (to_bit_index(cell) % 16));
    let start_board = to_board(start);
    let has_start =
        |board: &Bitboard| (0..4).fold(0, |bits, i| bits | board[i] & start_board[i]) != 0;
    let union = |a: Bitboard, b: Bitboard| build_board(|i| a[i] | b[i]);
    let mut frontier = exits.iter().map(|&exit| to_board(exit)).fold([0; 4], union);
    let mut unvisited =
        build_board(|i| (0..4).fold(0, |word, lane| word | rows[4 * lane + i] << (16 * lane)));
    // `levels[k]` holds the visited cells whose distance is k modulo 3.
    let (mut levels, mut level_count) = ([[0; 4]; 3], 0);
    while has_start(&unvisited) {
        if frontier.iter().fold(0, |bits, word| bits | word) == 0 {
            return None;
        }
        for level in &mut levels {
            *level = build_board(|i| level[i] | frontier[i]);
            unvisited = build_board(|i| unvisited[i] ^ frontier[i]);
            let [right, down, left, up] = get_predecessors(frontier);
            frontier = build_board(|i| (right[i] | down[i] | left[i] | up[i]) & unvisited[i]);
        }
        level_count += 3;
    }
    // `start` is on one of the last three levels.
    let remainder = usize::from(has_start(&levels[1])) + 2 * usize::from(has_start(&levels[2]));
    let directions = build_direction_table(levels, order, grid.row_count);
    Some(trace_route(&directions, to_bit_index(start) as u8, level_count - 3 + remainder))
}

/// Returns, by bit index, the first direction in `order` that reduces each cell's distance.
#[inline]
fn build_direction_table(
    levels: [Bitboard; 3],
    order: DirectionOrder,
    row_count: usize,
) -> [u8; 256] {
    // A move reduces the distance if it enters the previous level, modulo 3.
    let predecessors =
        [get_predecessors(levels[2]), get_predecessors(levels[0]), get_predecessors(levels[1])];
    let mut cells_by_direction: [Bitboard; 4] = array::from_fn(|direction| {
        build_board(|word_index| {
            (0..3).fold(0, |bits, level| {
                bits | levels[level][word_index] & predecessors[level][direction][word_index]
            })
        })
    });
    // Assign each cell to the first of its directions in `order`.
    let mut assigned = [0; 4];
    for direction in order {
        let cells = &mut cells_by_direction[direction as usize];
        *cells = build_board(|i| cells[i] & !assigned[i]);
        assigned = build_board(|i| assigned[i] | cells[i]);
    }
    // The two bit planes of the direction values: right 0, down 1, left 2, up 3.
    let [_, down, left, up] = cells_by_direction;
    let (low, high) = (build_board(|i| down[i] | up[i]), build_board(|i| left[i] | up[i]));
    let mut table = [0; 256];
    for (lane, four_rows) in table.chunks_exact_mut(64).take((row_count + 3) / 4).enumerate() {
        for (half_row, entries) in four_rows.chunks_exact_mut(8).enumerate() {
            let (word_index, byte_index) = (half_row / 2, half_row % 2);
            let unpack = |plane: Bitboard| {
                unpack_bits((plane[word_index] >> (16 * lane)).to_le_bytes()[byte_index])
            };
            entries.copy_from_slice(&(unpack(low) + 2 * unpack(high)).to_le_bytes());
        }
    }
    table
}

/// Follows `directions` for `move_count` moves from the cell at `bit_index`.
#[inline]
fn trace_route(directions: &[u8; 256], mut bit_index: u8, move_count: usize) -> Route {
    // The index delta of each direction, modulo 256, packed to avoid a load.
    let deltas = u32::from_le_bytes([1, 16, 255, 240]);
    let apply_move = |_| {
        let direction = directions[usize::from(bit_index)];
        bit_index = bit_index.wrapping_add((deltas >> (8 * direction)) as u8);
        MoveRun::new(Direction::from_index(direction.into()), 1)
    };
    (0..move_count).map(apply_move).collect()
}
