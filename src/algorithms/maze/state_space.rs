//! A maze as a problem for the general searches, which know it only through its rules.

use crate::algorithms::maze::point::{Point, to_row_major_index};
use crate::algorithms::maze::rules::{MazeRules, State};
use crate::algorithms::maze::terrain::Terrain;
use crate::algorithms::search::problem::{Cost, SearchProblem, StateIndexer};

/// The largest state space that is searched.
pub const MAX_STATE_COUNT: usize = 250_000_000;

/// The task of getting from the start to any exit.
pub struct MazeProblem<'a, Cells> {
    rules: &'a MazeRules<'a, Cells>,
    start: Point,
    /// Floor cells, in ascending order.
    exits: Vec<Point>,
    /// The number of low bits of a search cost that count moves. If a move can be free, they keep
    /// every search cost positive, and make fewer moves break a tie.
    pub step_bit_count: u32,
}

impl<'a, Cells: Terrain> MazeProblem<'a, Cells> {
    /// Creates the problem. It ignores each of `exits` that is a wall.
    pub fn new(rules: &'a MazeRules<'a, Cells>, start: Point, exits: &[Point]) -> Self {
        let mut exits = exits.to_vec();
        exits.retain(|&exit| rules.terrain.get_cost(exit).is_some());
        exits.sort_unstable();
        let step_bit_count = if rules.options.has_free_moves { 32 } else { 0 };
        Self { rules, start, exits, step_bit_count }
    }

    /// Returns an indexer for every state, or `None` if there are more than [`MAX_STATE_COUNT`].
    pub fn create_indexer(&self) -> Option<MazeStateIndexer> {
        let ((row_count, column_count), options) =
            (self.rules.terrain.dimensions(), self.rules.options);
        let heading_count = if options.turn_cost > 0 { self.rules.moves.len() } else { 1 };
        let cell_state_count = row_count * column_count * heading_count;
        let layer_size = cell_state_count << options.key_count;
        // A best route enters a cell at most once per key, so a larger limit never applies.
        let max_entry_count = row_count * column_count * (usize::from(options.key_count) + 1);
        let max_break_count = options.max_break_count as usize;
        let break_stride = if max_break_count < max_entry_count { layer_size } else { 0 };
        let state_count = max_break_count.saturating_mul(break_stride).saturating_add(layer_size);
        let indexer = MazeStateIndexer {
            column_count,
            heading_count,
            key_stride: cell_state_count,
            break_stride,
            state_count,
        };
        (state_count <= MAX_STATE_COUNT).then_some(indexer)
    }
}

impl<Cells: Terrain> SearchProblem for MazeProblem<'_, Cells> {
    type State = State;
    type Move = u8;

    fn start_state(&self) -> State {
        self.rules.get_start_state(self.start)
    }

    #[inline(always)]
    fn for_each_successor(&self, state: &State, mut visit: impl FnMut(u8, State, Cost)) {
        let step_cost = Cost::from(self.step_bit_count > 0);
        for move_index in 0..self.rules.moves.len() {
            if let Some((successor, cost)) = self.rules.apply_move(*state, move_index) {
                visit(
                    move_index as u8,
                    successor,
                    Cost::from(cost) << self.step_bit_count | step_cost,
                );
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        self.exits.binary_search(&state.point).is_ok()
    }
}

/// Numbers the states of a maze. A state that is only a cell has the cell's row-major index.
pub struct MazeStateIndexer {
    column_count: usize,
    heading_count: usize,
    key_stride: usize,
    break_stride: usize,
    state_count: usize,
}

impl StateIndexer<State> for MazeStateIndexer {
    #[inline(always)]
    fn get_index(&mut self, state: &State) -> usize {
        let heading = match state.heading {
            Some(heading) => usize::from(heading),
            // Only the start state can lack a heading, so it gets the one extra index.
            None if self.heading_count > 1 => return self.state_count,
            None => 0,
        };
        let cell = to_row_major_index(state.point, self.column_count);
        state.break_count as usize * self.break_stride
            + usize::from(state.key_mask) * self.key_stride
            + cell * self.heading_count
            + heading
    }

    fn index_count(&self) -> usize {
        self.state_count + 1
    }

    fn state_limit(&self) -> usize {
        usize::MAX
    }
}
