//! The shortest route under keys and wall breaks, by table-driven breadth-first search (BFS).
//!
//! A state is a cell and a *layer*: the collected keys and the number of wall breaks. The layer
//! after a move depends only on the previous layer and on the *class* of the cell entered: wall,
//! floor, or a certain key or door. So the rules are applied once per layer and class, and the
//! search only reads the results from a table, without a branch per neighbor. The classes
//! are stored as the costs of a [`Grid`]. A state does not store its parent's layer: at most one
//! other layer leads to a given layer through a given class.
//!
//! States are expanded in order of discovery and moves in index order, so the result is the
//! lexicographically first shortest route.
//!
//! # Constraints
//! Every legal move costs 1, and corner cutting is allowed.
//!
//! # Complexity
//! O(states x moves) time, and one byte per state.

use std::mem;

use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::rules::{MazeRules, State};
use crate::algorithms::maze::terrain::{Item, Terrain};

/// An upper bound on the number of classes. Class 0 is the padding around the grid.
const CLASS_COUNT: usize = 32;
/// The flag of an exit, in addition to its class.
const EXIT: u8 = 128;
/// Layers are numbered from 1. An illegal move leads to this layer, in which every cell is visited.
const ILLEGAL_LAYER: u32 = 0;
const START_LAYER: u32 = 1;

// The label of a visited state has these flags, and in its low bits the move from its parent.
const VISITED: u8 = 128;
const LAYER_CHANGED: u8 = 64;

/// The state of one search.
struct LayeredSearch<'a, Cells> {
    rules: &'a MazeRules<'a, Cells>,
    /// One cell of each class that occurs.
    samples: [Option<Point>; CLASS_COUNT],
    /// By layer and class, the next layer. A row is `None` until the search reaches its layer.
    transitions: Vec<Option<Box<[u32; CLASS_COUNT]>>>,
    /// By layer and cell index, 0 or the label of a visited state.
    labels: Vec<u8>,
}

/// Returns the move indexes of the shortest route from `start` to the nearest of `exits` that is a
/// floor cell. `state_count` is the index count of the maze's state indexer.
pub fn find_route_layered(
    rules: &MazeRules<'_, impl Terrain>,
    start: Point,
    exits: &[Point],
    state_count: usize,
) -> Option<Vec<u8>> {
    let (row_count, column_count) = rules.terrain.dimensions();
    let (mut grid, mut samples) =
        (Grid::new(row_count, column_count, rules.moves), [None; CLASS_COUNT]);
    for row in 0..row_count {
        let first_index = grid.to_index(Point { row, column: 0 });
        for (column, class) in grid.costs[first_index..][..column_count].iter_mut().enumerate() {
            *class = classify_cell(rules.terrain, Point { row, column });
            samples[usize::from(*class) % CLASS_COUNT] = Some(Point { row, column });
        }
    }
    for &exit in exits.iter().filter(|&&exit| rules.terrain.get_cost(exit).is_some()) {
        let cell = grid.to_index(exit);
        grid.costs[cell] |= EXIT;
    }
    let layer_count = 1 + (state_count - 1) / (row_count * column_count);
    let mut labels = vec![0; layer_count * grid.costs.len()];
    labels[..grid.costs.len()].fill(VISITED);
    let mut search = LayeredSearch { rules, samples, transitions: vec![None; layer_count], labels };
    let start = grid.to_index(start);
    let end = match grid.index_deltas.len() {
        // A constant length lets the compiler unroll the inner loop.
        4 => search.find_nearest_exit(&grid.costs, &grid.index_deltas[..4], start)?,
        _ => search.find_nearest_exit(&grid.costs, &grid.index_deltas, start)?,
    };
    Some(search.trace_route(&grid, start, end))
}

#[inline]
fn classify_cell(terrain: &impl Terrain, point: Point) -> u8 {
    match terrain.get_item(point) {
        None => 1 + u8::from(terrain.get_cost(point).is_some()),
        Some(Item::Key(key)) => 3 + 2 * key,
        Some(Item::Door(key)) => 4 + 2 * key,
    }
}

impl<Cells: Terrain> LayeredSearch<'_, Cells> {
    /// Returns the cell and the layer of the exit nearest to `start`, and labels each visited
    /// state.
    #[inline(always)]
    fn find_nearest_exit(
        &mut self,
        classes: &[u8],
        deltas: &[usize],
        start: usize,
    ) -> Option<(usize, u32)> {
        self.labels[classes.len() + start] = VISITED;
        let (mut frontier, mut next_frontier) = (vec![(start, START_LAYER)], Vec::new());
        let mut frontier_len = 1;
        while frontier_len > 0 {
            if next_frontier.len() < frontier_len * deltas.len() {
                next_frontier.resize(frontier_len * deltas.len(), (0, 0));
            }
            let slots = &mut next_frontier[..];
            for &(cell, layer) in &frontier[..mem::take(&mut frontier_len)] {
                if classes[cell] & EXIT != 0 {
                    return Some((cell, layer));
                }
                if self.transitions[layer as usize].is_none() {
                    self.transitions[layer as usize] =
                        Some(Box::new(self.build_transitions(layer)));
                }
                let next_layers = self.transitions[layer as usize].as_deref()?;
                let labels = &mut self.labels[..];
                for (move_index, &delta) in deltas.iter().enumerate() {
                    let neighbor = cell.wrapping_add(delta);
                    let next_layer = next_layers[usize::from(classes[neighbor]) % CLASS_COUNT];
                    let label = &mut labels[next_layer as usize * classes.len() + neighbor];
                    let is_new = !*label / VISITED;
                    let flags = VISITED | (u8::from(next_layer != layer) * LAYER_CHANGED);
                    *label |= is_new * (flags | move_index as u8);
                    slots[frontier_len] = (neighbor, next_layer);
                    frontier_len += usize::from(is_new);
                }
            }
            mem::swap(&mut frontier, &mut next_frontier);
        }
        None
    }

    /// Returns, for each class, the layer after entering one of its cells from `layer`.
    #[cold]
    fn build_transitions(&self, layer: u32) -> [u32; CLASS_COUNT] {
        let (key_count, inventory) = (self.rules.options.key_count, layer - START_LAYER);
        let (key_mask, break_count) =
            ((inventory % (1 << key_count)) as u16, inventory >> key_count);
        let get_next_layer = |sample: Option<Point>| {
            let mut state = State { point: sample?, key_mask, break_count, heading: None };
            self.rules.enter_cell(&mut state)?;
            let inventory = (state.break_count as usize) << key_count | usize::from(state.key_mask);
            // If the limit on breaks never applies, there are layers only for the keys.
            Some(START_LAYER + (inventory % (self.transitions.len() - 1)) as u32)
        };
        self.samples.map(|sample| get_next_layer(sample).unwrap_or(ILLEGAL_LAYER))
    }

    /// Follows the labels back from `cell` in `layer` to `start`, and returns the moves in order.
    fn trace_route(
        &self,
        grid: &Grid,
        start: usize,
        (mut cell, mut layer): (usize, u32),
    ) -> Vec<u8> {
        let mut route = Vec::new();
        while (cell, layer) != (start, START_LAYER) {
            let label = self.labels[layer as usize * grid.costs.len() + cell];
            if label & LAYER_CHANGED != 0 {
                let class = usize::from(grid.costs[cell]) % CLASS_COUNT;
                let leads_here = |row: &Option<Box<[u32; CLASS_COUNT]>>| {
                    row.as_ref().is_some_and(|row| row[class] == layer)
                };
                let parent_layer = self.transitions[..layer as usize].iter().rposition(leads_here);
                layer = parent_layer.map_or(START_LAYER, |index| index as u32);
            }
            let move_index = label & !(VISITED | LAYER_CHANGED);
            route.push(move_index);
            cell = cell.wrapping_sub(grid.index_deltas[usize::from(move_index)]);
        }
        route.reverse();
        route
    }
}
