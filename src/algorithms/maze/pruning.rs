//! Removes the cells of a maze that lie on no simple route, by Hopcroft and Tarjan's depth-first
//! search for cut vertices.
//!
//! A cell's *low point* is the minimum preorder number adjacent to its subtree. If that is not
//! below its parent's number, a route could leave the subtree only by revisiting the parent, so the
//! subtree becomes wall. Exits have the lowest number, so a subtree adjacent to one is kept.
//!
//! # Constraints
//! Every move must have an opposite move.
//!
//! # Complexity
//! O(cells x moves) time and O(cells) memory.

use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Point;

// Reserved preorder numbers.
const UNVISITED: u32 = 0;
const EXIT: u32 = 1;

/// An entry of the explicit DFS stack.
struct Frame {
    cell: usize,
    low_point: u32,
    /// The next move to try.
    move_index: u8,
    /// The index in `kept_cells` at which the subtree of `cell` begins.
    subtree_start: usize,
}

/// Sets to `WALL` each cell that is reachable from `start` but on no simple route to `exits`.
pub fn prune_dead_ends(grid: &mut Grid, start: Point, exits: &[Point]) {
    let (mut preorder, mut last_number) = (vec![UNVISITED; grid.costs.len()], EXIT + 1);
    for &exit in exits {
        preorder[grid.to_index(exit)] = EXIT;
    }
    let start = grid.to_index(start);
    preorder[start] = last_number;
    let mut kept_cells = vec![start];
    let mut stack =
        vec![Frame { cell: start, low_point: last_number, move_index: 0, subtree_start: 0 }];
    while let Some(frame) = stack.last_mut() {
        if let Some(&delta) = grid.index_deltas.get(usize::from(frame.move_index)) {
            frame.move_index += 1;
            let cell = frame.cell.wrapping_add(delta);
            // `start` is a vertex even if it is on a wall.
            if (grid.costs[cell] != WALL || cell == start) && preorder[cell] != UNVISITED {
                frame.low_point = frame.low_point.min(preorder[cell]);
            } else if grid.costs[cell] != WALL {
                last_number += 1;
                preorder[cell] = last_number;
                let subtree_start = kept_cells.len();
                stack.push(Frame { cell, low_point: last_number, move_index: 0, subtree_start });
                kept_cells.push(cell);
            }
        } else if let (Some(child), Some(parent)) = (stack.pop(), stack.last_mut()) {
            if child.low_point >= preorder[parent.cell] {
                kept_cells.drain(child.subtree_start..).for_each(|cell| grid.costs[cell] = WALL);
            }
            parent.low_point = parent.low_point.min(child.low_point);
        }
    }
}
