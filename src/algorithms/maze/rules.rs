//! The movement rules of a maze.
//!
//! [`MazeRules::apply_move`] is their single implementation. The searches that work on a grid
//! directly are special cases of it, and are tested against it.

use crate::algorithms::maze::moves::add_offset;
use crate::algorithms::maze::point::{Offset, Point};
use crate::algorithms::maze::terrain::{Item, Terrain};

/// Everything that determines which moves are legal and what they cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    /// The current cell.
    pub point: Point,
    /// Bit `i` is set if key `i` has been collected.
    pub key_mask: u16,
    /// The number of moves into a wall.
    pub break_count: u32,
    /// The index of the previous move, if turns have a cost.
    pub heading: Option<u8>,
}

/// The optional rules. The default disables each one.
#[derive(Clone, Copy, Default)]
pub struct RuleOptions<'a> {
    /// The factor on the cell cost for each move, or an empty list if every factor is 1.
    pub move_weights: &'a [u8],
    /// Whether a diagonal move is illegal if either cell that it passes is a wall.
    pub forbids_corner_cutting: bool,
    /// The number of kinds of key.
    pub key_count: u8,
    /// The maximum number of moves into a wall, each of which costs 1.
    pub max_break_count: u32,
    /// The cost of a quarter turn between two moves.
    pub turn_cost: u32,
    /// The move that the first move turns from.
    pub start_heading: Option<Offset>,
    /// Whether a move can cost 0, in which case fewer moves break a tie.
    pub has_free_moves: bool,
}

/// The terrain, the move offsets and the rule options of a maze.
pub struct MazeRules<'a, Cells> {
    /// The walls, the cell costs and the items.
    pub terrain: &'a Cells,
    /// The offset of each move.
    pub moves: &'a [Offset],
    /// The optional rules.
    pub options: RuleOptions<'a>,
}

impl<'a, Cells: Terrain> MazeRules<'a, Cells> {
    /// Creates rules in which no optional rule applies.
    pub fn new(terrain: &'a Cells, moves: &'a [Offset]) -> Self {
        Self { terrain, moves, options: RuleOptions::default() }
    }

    /// Returns the state of a route that begins at `start`.
    pub fn get_start_state(&self, start: Point) -> State {
        let heading =
            self.moves.iter().position(|&offset| Some(offset) == self.options.start_heading);
        State {
            point: start,
            key_mask: 0,
            break_count: 0,
            heading: heading.map(|index| index as u8),
        }
    }

    /// Applies the move `move_index` to `state`. Returns the next state and the cost of the move,
    /// or `None` if the move is illegal.
    #[inline(always)]
    pub fn apply_move(&self, mut state: State, move_index: usize) -> Option<(State, u64)> {
        let (offset, options) = (self.moves[move_index], &self.options);
        if options.forbids_corner_cutting && self.cuts_corner(state.point, offset) {
            return None;
        }
        state.point = add_offset(state.point, offset);
        let mut cost = u64::from(self.enter_cell(&mut state)?);
        cost *= u64::from(options.move_weights.get(move_index).copied().unwrap_or(1));
        if options.turn_cost > 0 {
            let heading = state.heading.map_or(offset, |index| self.moves[usize::from(index)]);
            // The dot product of two orthogonal moves is 1, 0 or -1 for 0, 1 or 2 quarter turns.
            let quarter_turn_count = 1 - heading.0 * offset.0 - heading.1 * offset.1;
            cost += u64::from(options.turn_cost) * quarter_turn_count as u64;
            state.heading = Some(move_index as u8);
        }
        Some((state, cost))
    }

    /// Whether `offset` is a diagonal step from `point` that passes a wall.
    pub fn cuts_corner(&self, point: Point, (row_delta, column_delta): Offset) -> bool {
        let is_wall = |offset| self.terrain.get_cost(add_offset(point, offset)).is_none();
        (row_delta.abs(), column_delta.abs()) == (1, 1)
            && (is_wall((row_delta, 0)) || is_wall((0, column_delta)))
    }

    /// Applies the cell at `state.point` to `state`. Returns its cost, or `None` if it is closed.
    #[inline(always)]
    pub fn enter_cell(&self, state: &mut State) -> Option<u32> {
        let Some(cost) = self.terrain.get_cost(state.point) else {
            state.break_count += 1;
            let may_break = state.break_count <= self.options.max_break_count;
            return (may_break && self.terrain.is_inside(state.point)).then_some(1);
        };
        match self.terrain.get_item(state.point) {
            Some(Item::Key(key)) => state.key_mask |= 1 << key,
            Some(Item::Door(key)) if state.key_mask & 1 << key == 0 => return None,
            _ => {}
        }
        Some(cost)
    }

    /// Applies the move indexes of `route` from `start`, and yields the state after each move with
    /// the cost of the move. It stops at an illegal move.
    pub fn replay_route(
        &'a self,
        start: Point,
        route: &'a [u8],
    ) -> impl Iterator<Item = (State, u64)> + 'a {
        route.iter().scan(self.get_start_state(start), move |state, &move_index| {
            let (next_state, cost) = self.apply_move(*state, move_index.into())?;
            *state = next_state;
            Some((next_state, cost))
        })
    }

    /// Returns the total cost of following `route` from `start`.
    pub fn compute_route_cost(&self, start: Point, route: &[u8]) -> u64 {
        self.replay_route(start, route).map(|(_, cost)| cost).sum()
    }

    /// Returns the start state, and the state after each move of `route`.
    pub fn list_states(&self, start: Point, route: &[u8]) -> Vec<State> {
        let mut states = vec![self.get_start_state(start)];
        states.extend(self.replay_route(start, route).map(|(state, _)| state));
        states
    }
}
