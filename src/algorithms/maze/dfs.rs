//! Enumerates the simple routes through a maze in lexicographic order, by depth-first search (DFS).
//!
//! Plain backtracking can take exponential time per route, so this uses the blocking of Johnson's
//! cycle enumeration. A cell from which no route was found stays *blocked*: the current path
//! separates it from every exit. That changes only when the search backtracks from a cell that did
//! reach an exit, and then the blocked cells that lead to that cell are unblocked.
//!
//! # Constraints
//! At most 32 moves, which need not be reversible.
//!
//! # Complexity
//! O(cells x moves) time per route: the first unblocked cell that the search enters leads to a
//! route, so between two routes each cell is blocked and unblocked at most once.

use std::mem;

use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::point::Point;

// The states of a cell. It can be entered if bit 0 is set.
const WALL_OR_ON_PATH: u8 = 0;
const FREE: u8 = 1;
const BLOCKED: u8 = 2;
const EXIT: u8 = 3;

/// The state of the search between two routes.
pub struct RouteEnumerator {
    states: Vec<u8>,
    index_deltas: Vec<usize>,
    illegal_moves: Vec<u32>,
    current_cell: usize,
    /// The move indexes of the current path, which is also the DFS stack.
    route: Vec<u8>,
    blocked_count: usize,
    has_started: bool,
}

impl RouteEnumerator {
    /// Creates an enumerator of the routes from `start`. Each ends on entering any of `exits`.
    pub fn new(mut grid: Grid, start: Point, exits: &[Point]) -> Self {
        for cost in &mut grid.costs {
            *cost = FREE.min(*cost);
        }
        for &exit in exits {
            let exit = grid.to_index(exit);
            if grid.costs[exit] == FREE {
                grid.costs[exit] = EXIT;
            }
        }
        Self {
            current_cell: grid.to_index(start),
            states: grid.costs,
            index_deltas: grid.index_deltas,
            illegal_moves: grid.illegal_moves,
            route: Vec::new(),
            blocked_count: 0,
            has_started: false,
        }
    }

    /// Returns the number of remaining routes, by enumerating them.
    pub fn count_routes(mut self) -> u64 {
        let mut route_count = 0;
        while self.next_route().is_some() {
            route_count += 1;
        }
        route_count
    }

    /// Returns the move indexes of the next route. The result borrows `self`, which
    /// [`Iterator`] does not allow.
    pub fn next_route(&mut self) -> Option<&[u8]> {
        // The length of the prefix of the path that is known to lead to an exit.
        let mut viable_len = self.route.len();
        let (mut cell, mut untried_moves) = (self.current_cell, 0);
        if !mem::replace(&mut self.has_started, true) {
            if self.states[cell] == EXIT {
                return Some(&self.route);
            }
            self.states[cell] = WALL_OR_ON_PATH;
            untried_moves = self.get_open_moves(cell);
        }
        loop {
            while untried_moves == 0 {
                let move_index = self.route.pop()?;
                if self.route.len() >= viable_len {
                    self.states[cell] = BLOCKED;
                    self.blocked_count += 1;
                } else {
                    viable_len -= 1;
                    self.unblock_cell(cell);
                }
                cell = cell.wrapping_sub(self.index_deltas[usize::from(move_index)]);
                // Keep only the moves after `move_index`.
                untried_moves = self.get_open_moves(cell) & (u32::MAX - 1) << move_index;
            }
            let move_index = untried_moves.trailing_zeros() as u8;
            self.route.push(move_index);
            cell = cell.wrapping_add(self.index_deltas[usize::from(move_index)]);
            if self.states[cell] == EXIT {
                self.current_cell = cell;
                return Some(&self.route);
            }
            self.states[cell] = WALL_OR_ON_PATH;
            untried_moves = self.get_open_moves(cell);
        }
    }

    /// Returns a mask whose bit k is set if move k from `cell` legally enters a free cell or exit.
    #[inline]
    fn get_open_moves(&self, cell: usize) -> u32 {
        let get_bit = |delta: &usize| u32::from(self.states[cell.wrapping_add(*delta)] & FREE);
        let open_moves = match &self.index_deltas[..] {
            // The common case is unrolled.
            [a, b, c, d] => get_bit(a) | get_bit(b) << 1 | get_bit(c) << 2 | get_bit(d) << 3,
            deltas => deltas.iter().rev().fold(0, |mask, delta| mask << 1 | get_bit(delta)),
        };
        open_moves & !self.illegal_moves.get(cell).unwrap_or(&0)
    }

    /// Frees `cell` and, transitively, every blocked cell that leads to it.
    #[inline]
    fn unblock_cell(&mut self, cell: usize) {
        if self.states[cell] == EXIT {
            return;
        }
        self.states[cell] = FREE;
        let (mut stack, mut next_cell) = (Vec::new(), Some(cell));
        while let Some(cell) = next_cell.filter(|_| self.blocked_count > 0) {
            for predecessor in self.index_deltas.iter().map(|&delta| cell.wrapping_sub(delta)) {
                if self.states[predecessor] == BLOCKED {
                    self.states[predecessor] = FREE;
                    self.blocked_count -= 1;
                    stack.push(predecessor);
                }
            }
            next_cell = stack.pop();
        }
    }
}
