//! The number of routes under moves that cannot form a cycle, by dynamic programming.
//!
//! The count of a cell is the sum of the counts of its predecessors. The cells are visited in
//! topological order, so that each count is complete before it is used. That is the order of their
//! indexes if every move increases the index, and otherwise Kahn's algorithm finds it.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

/// Returns the number of routes from `start` that end at the first of `exits` that they enter,
/// modulo `modulus` if there is one. Returns `None` if the count overflows.
pub fn count_acyclic_routes(
    grid: &Grid,
    start: Point,
    exits: &[Point],
    modulus: Option<u64>,
) -> Option<u128> {
    let reduce_count = |count: u128| match modulus.map(u128::from) {
        Some(modulus) if count >= modulus => count - modulus,
        _ => count,
    };
    let mut is_exit = vec![false; grid.costs.len()];
    for cell in exits.iter().map(|&exit| grid.to_index(exit)) {
        is_exit[cell] = grid.costs[cell] != WALL;
    }
    let list_successors = |cell: usize| {
        let may_leave = !is_exit[cell];
        grid.list_neighbors(cell).filter(move |&neighbor| may_leave && grid.costs[neighbor] != WALL)
    };

    // A count saturates, because an overflow matters only if it reaches an exit.
    let (mut counts, mut total_count) = (vec![0_u128; grid.costs.len()], 0_u128);
    let start = grid.to_index(start);
    counts[start] = reduce_count(1);
    let propagate_count = |cell: usize| {
        if is_exit[cell] {
            total_count = reduce_count(total_count.saturating_add(counts[cell]));
        }
        for successor in list_successors(cell) {
            counts[successor] = reduce_count(counts[successor].saturating_add(counts[cell]));
        }
    };
    if grid.index_deltas.iter().all(|&delta| delta as isize > 0) {
        let cells = start..grid.costs.len();
        cells.filter(|&cell| cell == start || grid.costs[cell] != WALL).for_each(propagate_count);
    } else {
        visit_topologically(grid.costs.len(), start, list_successors, propagate_count);
    }
    (total_count < u128::MAX).then_some(total_count)
}

/// Calls `visit` for each cell that is reachable from `start`, after all of its predecessors.
fn visit_topologically<Successors: Iterator<Item = usize>>(
    cell_count: usize,
    start: usize,
    list_successors: impl Fn(usize) -> Successors,
    mut visit: impl FnMut(usize),
) {
    // The in-degree counts only the predecessors that are reachable from the start.
    let (mut in_degrees, mut stack) = (vec![0_u8; cell_count], vec![start]);
    while let Some(cell) = stack.pop() {
        for successor in list_successors(cell) {
            in_degrees[successor] += 1;
            stack.extend((in_degrees[successor] == 1).then_some(successor));
        }
    }
    stack.push(start);
    while let Some(cell) = stack.pop() {
        visit(cell);
        for successor in list_successors(cell) {
            in_degrees[successor] -= 1;
            stack.extend((in_degrees[successor] == 0).then_some(successor));
        }
    }
}
