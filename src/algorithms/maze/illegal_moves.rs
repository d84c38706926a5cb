//! Applies a rule that makes some moves illegal, such as no corner cutting, to a [`Grid`].

use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::grid_rules::create_grid_rules;
use crate::algorithms::maze::point::{Offset, Point};
use crate::algorithms::maze::rules::{MazeRules, RuleOptions};

/// Returns the value of [`Grid::illegal_moves`] for `moves` under `options`, which must add no
/// state beyond the cell.
pub fn list_illegal_moves(grid: &Grid, moves: &[Offset], options: RuleOptions<'_>) -> Vec<u32> {
    let rules = MazeRules { options, ..create_grid_rules(grid, moves) };
    let mut masks = vec![0; grid.costs.len()];
    for row in 0..grid.row_count {
        for column in 0..grid.column_count {
            let state = rules.get_start_state(Point { row, column });
            let indexes =
                (0..moves.len()).filter(|&index| rules.apply_move(state, index).is_none());
            masks[grid.to_index(state.point)] = indexes.map(|index| 1 << index).sum();
        }
    }
    masks
}
