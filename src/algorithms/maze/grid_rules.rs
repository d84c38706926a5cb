//! The movement rules on a [`Grid`].

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::{Offset, Point};
use crate::algorithms::maze::rules::MazeRules;
use crate::algorithms::maze::terrain::Terrain;

/// Creates the rules for `moves` on `grid`, with no optional rule.
pub fn create_grid_rules<'a>(grid: &'a Grid, moves: &'a [Offset]) -> MazeRules<'a, Grid> {
    MazeRules::new(grid, moves)
}

impl Terrain for Grid {
    fn dimensions(&self) -> (usize, usize) {
        (self.row_count, self.column_count)
    }

    fn get_cost(&self, point: Point) -> Option<u32> {
        let cost = self.is_inside(point).then(|| self.costs[self.to_index(point)]);
        cost.filter(|&cost| cost != WALL).map(u32::from)
    }
}
