//! The shortest route through a maze of corridors, by table-driven breadth-first search (BFS).
//!
//! A queue entry is a *cursor*: a cell and the direction of the move into it. Each cell has a
//! *mask* of the directions to its floor neighbors. A corridor cell has two, so a table gives the
//! next cursor with no unpredictable branch and no visited flag; cursors do not interact there.
//! At a junction, the first cursor clears the mask except for the direction back to its parent:
//!
//! ```text
//!    #^#     a cursor arrives     #.#     A later cursor finds its own back direction cleared,
//!    <+>     from the left        <+.     and is dropped. The remaining direction is the parent
//!    #v#                          #.#     pointer from which the route is traced.
//! ```
//!
//! The queue is first-in first-out and junctions expand in `order`, so the first cursor in a cell
//! has the lexicographically first shortest route to it. While all cursors are in long straight
//! corridors, they *jump* the same distance at once, which preserves their order.
//!
//! In an open area every cell is a junction, so the search aborts and the caller falls back to a
//! search by tiles. The masks are built lazily, one *block* of nearby cells at a time; until then a
//! mask is 0, which is handled like a junction.
//!
//! # Complexity
//! O(cells) time, since each corridor is traversed at most once in each direction.

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex, IndexDelta};
use crate::algorithms::maze::direction::{Direction, DirectionOrder, MoveRun, Route};
use crate::algorithms::maze::optimized::adjacency_masks::{AdjacencyMasks, DirectionMask};
use crate::algorithms::maze::optimized::ring_buffer::{RING_CAPACITY, RingBuffer};

/// The number of cursors processed between two checks of the whole queue.
const BATCH_SIZE: usize = 32;
/// The number of moves in a jump.
const JUMP_LENGTH: usize = MoveRun::MAX_LENGTH as usize;
/// The maximum queue length before a batch, in which each cursor can increase it by 2.
const MAX_QUEUE_LEN: usize = RING_CAPACITY - 2 * BATCH_SIZE - 1;
/// Above this queue length, a search by 8 x 8 tiles is usually faster.
const DENSE_QUEUE_LEN: usize = 192;

/// The outcome of [`find_route_corridor`].
pub enum CorridorResult {
    /// The shortest route, or `None` if the exit is unreachable.
    Done(Option<Route>),
    /// The search was aborted, because the maze has too much open area.
    FrontierTooLarge,
}

fn to_mask(direction: Direction) -> DirectionMask {
    1 << direction as usize
}

/// A cell and a heading, packed as `cell << 2 | heading`.
#[derive(Clone, Copy, Default)]
struct Cursor(usize);

impl Cursor {
    fn new(cell: CellIndex, heading: Direction) -> Self {
        Self(cell << 2 | heading as usize)
    }

    fn cell(self) -> CellIndex {
        self.0 >> 2
    }

    fn heading(self) -> Direction {
        Direction::from_index(self.0)
    }

    /// Returns the mask of the opposite heading. Using `Direction` would add two table lookups.
    fn back_mask(self) -> DirectionMask {
        1 << ((self.0 % 4) ^ 2)
    }
}

/// The tables of one search.
struct CorridorSearch<'a> {
    masks: AdjacencyMasks<'a>,
    /// The tie-break order of the directions.
    order: DirectionOrder,
    index_deltas: [IndexDelta; 4],
    /// By heading and mask, the addend that advances a cursor along a corridor, or else 0.
    transitions: [[usize; 16]; 4],
}

/// Searches for the shortest route from `start` to `exit`, which must be floor cells.
pub fn find_route_corridor(
    grid: &BitGrid,
    start: CellIndex,
    exit: CellIndex,
    order: DirectionOrder,
) -> CorridorResult {
    if start == exit {
        return CorridorResult::Done(Some(Route::new()));
    }
    let mut search = CorridorSearch::new(grid, start, exit, order);
    let mut queue = RingBuffer::new();
    search.masks.build_block(start);
    search.expand_cell(start, search.masks.get_mask(start), &mut queue);
    // Clear the mask of `exit`, so that the corridor case needs no goal test.
    search.masks.build_block(exit);
    search.masks.clear_directions(exit, 0b1111);
    // The caller's fallback has O(cells) setup, so tolerate a proportional amount of open area.
    let mut dense_batch_budget = grid.floor.len() / 128 / BATCH_SIZE;
    // Jump attempts use exponential backoff, counted in batches.
    let (mut jump_backoff, mut batches_since_attempt) = (0, 0);
    loop {
        let mut junction_count = 0;
        for _ in 0..BATCH_SIZE {
            let Some(cursor) = queue.pop() else { return CorridorResult::Done(None) };
            let mask = search.masks.get_mask(cursor.cell());
            let transition = search.transitions[cursor.heading() as usize][usize::from(mask)];
            if transition != 0 {
                queue.push_if(true, Cursor(cursor.0.wrapping_add(transition)));
            } else if cursor.cell() == exit {
                return CorridorResult::Done(Some(search.trace_route(cursor, start)));
            } else {
                search.visit_junction(cursor, &mut queue);
                junction_count += 1;
            }
        }
        // Junctions, which include dead ends, stay this frequent only in open areas.
        if junction_count > BATCH_SIZE / 3 || queue.len() > DENSE_QUEUE_LEN {
            if dense_batch_budget == 0 || queue.len() > MAX_QUEUE_LEN {
                return CorridorResult::FrontierTooLarge;
            }
            dense_batch_budget -= 1;
        }
        batches_since_attempt += 1;
        if junction_count == 0 && batches_since_attempt > jump_backoff {
            jump_backoff = (2 * jump_backoff + 1).min(16 * queue.len());
            batches_since_attempt = 0;
            while queue.len() > 0 && queue.iter().all(|cursor| search.can_jump(cursor)) {
                queue.map_in_place(|cursor| search.advance_cursor(cursor, JUMP_LENGTH));
                jump_backoff = 0;
            }
        }
    }
}

impl<'a> CorridorSearch<'a> {
    fn new(grid: &'a BitGrid, start: CellIndex, exit: CellIndex, order: DirectionOrder) -> Self {
        let index_deltas = Direction::ALL.map(|direction| grid.get_index_delta(direction));
        let mut transitions = [[0; 16]; 4];
        for heading in Direction::ALL {
            for next in Direction::ALL.iter().copied().filter(|&next| next != heading.opposite()) {
                let Cursor(delta) = Cursor::new(index_deltas[next as usize], next);
                let mask = usize::from(to_mask(heading.opposite()) | to_mask(next));
                transitions[heading as usize][mask] = delta.wrapping_sub(heading as usize);
            }
        }
        Self { masks: AdjacencyMasks::new(grid, [start, exit]), order, index_deltas, transitions }
    }

    /// Processes a `cursor` at a junction, at a dead end or in a block whose masks are not built.
    #[inline]
    fn visit_junction(&mut self, cursor: Cursor, queue: &mut RingBuffer<Cursor>) {
        let cell = cursor.cell();
        if self.masks.get_mask(cell) == 0 {
            self.masks.build_block(cell);
        }
        let (mask, back_mask) = (self.masks.get_mask(cell), cursor.back_mask());
        let is_first_visit = mask & back_mask != 0;
        self.expand_cell(cell, if is_first_visit { mask ^ back_mask } else { 0 }, queue);
    }

    /// Enqueues the neighbor of `cell` in each direction of `mask`, and clears those directions.
    #[inline]
    fn expand_cell(
        &mut self,
        cell: CellIndex,
        mask: DirectionMask,
        queue: &mut RingBuffer<Cursor>,
    ) {
        self.masks.clear_directions(cell, mask);
        for heading in self.order {
            let is_open = mask & to_mask(heading) != 0;
            queue.push_if(is_open, self.advance_cursor(Cursor::new(cell, heading), 1));
        }
    }

    /// Returns `cursor` moved `move_count` cells along its heading.
    #[inline]
    fn advance_cursor(&self, cursor: Cursor, move_count: usize) -> Cursor {
        let delta = self.index_deltas[cursor.heading() as usize];
        Cursor(cursor.0.wrapping_add(delta.wrapping_mul(move_count) << 2))
    }

    /// Whether `cursor` is at the start of `JUMP_LENGTH` cells of straight corridor.
    #[inline]
    fn can_jump(&self, cursor: Cursor) -> bool {
        let (cell, heading) = (cursor.cell(), cursor.heading());
        match heading {
            Direction::Right => self.masks.is_horizontal_corridor(cell, cell + JUMP_LENGTH),
            Direction::Left => self.masks.is_horizontal_corridor(cell - JUMP_LENGTH, cell),
            Direction::Up | Direction::Down => {
                (0..JUMP_LENGTH).all(|offset| self.is_straight(self.advance_cursor(cursor, offset)))
            }
        }
    }

    /// Whether the mask at `cursor` has exactly its heading and the opposite direction.
    #[inline]
    fn is_straight(&self, cursor: Cursor) -> bool {
        self.masks.get_mask(cursor.cell()) == to_mask(cursor.heading()) | cursor.back_mask()
    }

    /// Returns the route from `start` to `end`, by following the masks backward.
    #[inline(never)]
    fn trace_route(&self, end: Cursor, start: CellIndex) -> Route {
        let mut route = Route::with_capacity(64);
        let mut cursor = Cursor::new(end.cell(), end.heading().opposite());
        loop {
            let mut run_length = 1;
            cursor = self.advance_cursor(cursor, 1);
            while run_length < MoveRun::MAX_LENGTH && self.is_straight(cursor) {
                cursor = self.advance_cursor(cursor, 1);
                run_length += 1;
            }
            let run = MoveRun::new(cursor.heading().opposite(), run_length);
            route.push(run);
            while run_length == MoveRun::MAX_LENGTH && self.can_jump(cursor) {
                cursor = self.advance_cursor(cursor, JUMP_LENGTH);
                route.push(run);
            }
            if cursor.cell() == start {
                route.reverse();
                return route;
            }
            let parent_mask = self.masks.get_mask(cursor.cell()) & !cursor.back_mask();
            debug_assert!(parent_mask.is_power_of_two(), "expected one parent direction");
            let heading = Direction::from_index(parent_mask.trailing_zeros() as usize);
            cursor = Cursor::new(cursor.cell(), heading);
        }
    }
}
