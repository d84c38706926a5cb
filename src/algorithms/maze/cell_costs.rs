//! The minimum cost of reaching each cell, by Dijkstra's algorithm.
//!
//! # Constraints
//! A state of the rules is only a cell: there are no keys, wall breaks or turn costs.
//!
//! # Complexity
//! O(cells x moves x log(cells)) time and O(cells) memory.

use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::rules::MazeRules;
use crate::algorithms::maze::state_space::MazeProblem;
use crate::algorithms::maze::terrain::Terrain;
use crate::algorithms::search::dijkstra::dijkstra;
use crate::algorithms::search::problem::Cost;

/// Returns, in row-major order, the cost from `start` to each cell, if it is reachable. Returns
/// `None` if the maze exceeds the state limit.
pub fn compute_cell_costs(
    rules: &MazeRules<'_, impl Terrain>,
    start: Point,
) -> Option<Vec<Option<u64>>> {
    let problem = MazeProblem::new(rules, start, &[]);
    let entries = dijkstra(&problem, &mut problem.create_indexer()?, |_, _| false).ok()?;
    let to_cost = |&entry: &Cost| Some((entry.checked_sub(1)? >> problem.step_bit_count) as u64);
    Some(entries.iter().map(to_cost).collect())
}
