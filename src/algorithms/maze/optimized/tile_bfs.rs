//! The shortest route through an open maze, by Hadlock's minimum-detour algorithm on 8 x 8 tiles.
//!
//! The grid is mirrored so that the start is right of and below the exit, and the search runs from
//! the exit. A *detour* is a move left or up. (Hadlock counts any move away from the target; here
//! the two directions are fixed.) Each detour must be undone, so it adds 2 to the length of a path,
//! and the path with the fewest detours is the shortest. With several exits, each one joins the
//! search at the level that compensates for its diagonal, so that their lengths are comparable.
//!
//! *Level* k is the set of cells that need exactly k detours. Its *seeds* are the unvisited cells
//! one detour from level k - 1, and it is flood-filled right and down from them. A tile is a `u64`,
//! so a few instructions fill 64 cells, and a grid with no walls needs a single level. Bit
//! 8 x row + column of a tile is a cell, and tiles of walls pad the grid.
//!
//! ```text
//!   1 1 # 3 3 3       The level of each cell. E is the exit and S the start.
//!   E 0 # 2 2 2
//!   0 0 # 1 # 2
//!   0 0 0 0 # S
//! ```
//!
//! The levels of neighbors differ by at most 1, so a cell stores only the parity of its level. From
//! that, [`trace_tile_route`] recovers the lexicographically first shortest route under `order`.
//!
//! A *sparse* level covers few tiles, and each tile pushes seeds to its neighbors. A *dense* level
//! only lists its tiles, and each pulls its seeds, so that several fills can be interleaved.
//!
//! # Complexity
//! O(cells) time at worst, when each visit to a tile adds one cell. The tiles take two
//! bits per cell.

use std::mem;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex};
use crate::algorithms::maze::direction::{DirectionOrder, Route, count_moves};
use crate::algorithms::maze::optimized::tile_route::trace_tile_route;
use crate::algorithms::maze::optimized::tiles::{
    LEFT_EDGE, Parity, Tile, TileCells, TileGrid, TileSubset, cross_bottom_edge, cross_left_edge,
    cross_right_edge, cross_top_edge, shift_left_or_up,
};
use crate::algorithms::maze::point::Point;

/// The number of tiles that a dense level fills together, for instruction-level parallelism.
const LANE_COUNT: usize = 8;

/// The seeds of a sparse level.
type Seeds = Vec<TileSubset>;

/// The tiles of a dense level.
struct Worklist {
    /// The first `len` entries are valid.
    tile_indexes: Vec<usize>,
    len: usize,
    /// By tile index, whether the tile is listed and not yet processed.
    is_pending: Vec<bool>,
}

/// Returns the shortest route from `start` to the nearest of `exits`. All must be floor cells.
pub fn find_route_tiled(
    grid: &BitGrid,
    start: CellIndex,
    exits: &[CellIndex],
    order: DirectionOrder,
) -> Option<Route> {
    // Levels require all sources on one checkerboard color. Routes to different colors cannot tie.
    let mut routes = Vec::new();
    for color in [0, 1] {
        let mut sources = Vec::new();
        for point in exits.iter().map(|&exit| grid.to_point(exit)) {
            if (point.row + point.column) % 2 == color {
                sources.push(point);
            }
        }
        routes.extend(search_from_exits(grid, start, &sources, order));
    }
    routes.into_iter().reduce(|a, b| if count_moves(&a) < count_moves(&b) { a } else { b })
}

/// Returns the shortest route to one of `exits`, which all have the same checkerboard color.
fn search_from_exits(
    bit_grid: &BitGrid,
    start: CellIndex,
    exits: &[Point],
    order: DirectionOrder,
) -> Option<Route> {
    let (start, exit) = (bit_grid.to_point(start), *exits.first()?);
    let mut grid = TileGrid::new(bit_grid, start, exit);
    let (start_tile, start_cell) = grid.locate_cell(grid.map_point(start));
    // An exit two moves further left or up adds the same length as one detour. So the exits on the
    // last diagonal, (row + column) / 2, seed level 0, and those k diagonals earlier seed level k.
    let mut pending_exits = Vec::new();
    for &exit in exits {
        let point = grid.map_point(exit);
        pending_exits.push(((point.row + point.column) / 2, grid.locate_cell(point)));
    }
    pending_exits.sort_unstable();
    let &(mut diagonal, _) = pending_exits.last()?;

    let (mut seeds, mut next_seeds) = (&mut Seeds::new(), &mut Seeds::new());
    let mut worklist = &mut Worklist::new(grid.tiles.len());
    let mut next_worklist = &mut Worklist::new(grid.tiles.len());
    let mut parity = 1;
    while grid.tiles[start_tile].unvisited() & start_cell != 0 {
        parity ^= 1;
        // This is evaluated before the exits that seed this level are popped.
        let has_pending_exits = !pending_exits.is_empty();
        while let Some(&(_, seed)) = pending_exits.last().filter(|&&(key, _)| key == diagonal) {
            seeds.push(seed);
            pending_exits.pop();
        }
        diagonal = diagonal.wrapping_sub(1);
        // A dense level would miss an exit, since it pulls seeds only from visited cells.
        if seeds.len() > LANE_COUNT && !has_pending_exits {
            seeds.drain(..).for_each(|seed| worklist.add_tiles([seed]));
        }
        if worklist.len > 0 {
            fill_dense_level(&mut grid, parity, worklist, next_worklist);
            (worklist, next_worklist) = (next_worklist, worklist);
            if worklist.len < LANE_COUNT / 2 {
                worklist.drain_into(seeds, &grid, parity ^ 1);
            }
        } else if seeds.is_empty() && !has_pending_exits {
            return None;
        } else {
            fill_sparse_level(&mut grid, parity, seeds, next_seeds);
            (seeds, next_seeds) = (next_seeds, seeds);
        }
    }
    Some(trace_tile_route(&grid, (start_tile, start_cell), order))
}

/// Fills one level from `seeds`, and appends the seeds of the following level to `next`.
// Older compilers do not inline this function and `add_seeds` unless forced.
#[inline(always)]
fn fill_sparse_level(grid: &mut TileGrid, parity: Parity, seeds: &mut Seeds, next: &mut Seeds) {
    let (stride, tiles) = (grid.stride(), &mut grid.tiles[..]);
    let mut head = 0;
    while let Some(&(index, cells)) = seeds.get(head) {
        head += 1;
        let unvisited = tiles[index].unvisited();
        let mut filled = [cells & unvisited];
        if filled == [0] {
            continue;
        }
        fill_right_and_down(&mut filled, &[unvisited]);
        let [filled] = filled;
        tiles[index].mark_visited(filled, parity % 2);
        add_seeds(seeds, head, tiles, index + 1, cross_right_edge(filled));
        add_seeds(seeds, head, tiles, index + stride, cross_bottom_edge(filled));
        add_seeds(next, 0, tiles, index - stride, cross_top_edge(filled));
        add_seeds(next, 0, tiles, index - 1, cross_left_edge(filled));
        add_seeds(next, 0, tiles, index, shift_left_or_up(filled));
    }
    seeds.clear();
}

/// Adds `cells` of the tile at `index` to `seeds[head..]`, if any of them is unvisited.
#[inline(always)]
fn add_seeds(seeds: &mut Seeds, head: usize, tiles: &[Tile], index: usize, cells: TileCells) {
    if cells != 0 && cells & tiles[index].unvisited() != 0 {
        // A duplicate costs only an extra visit, so merge with the last two entries only.
        match seeds.iter_mut().skip(head).rev().take(2).find(|(other, _)| *other == index) {
            Some((_, seed_cells)) => *seed_cells |= cells,
            None => seeds.push((index, cells)),
        }
    }
}

/// Fills one level from the tiles in `current`, and adds those of the following level to `next`.
#[inline(never)]
fn fill_dense_level(
    grid: &mut TileGrid,
    parity: Parity,
    current: &mut Worklist,
    next: &mut Worklist,
) {
    // `parity % 2` lets the compiler omit a bounds check per tile.
    let (stride, tiles, parity) = (grid.stride(), &mut grid.tiles[..], parity % 2);
    let mut head = 0;
    while head < current.len {
        let batch = head..current.len.min(head + LANE_COUNT);
        head = batch.end;
        let (mut filled, mut unvisited) = ([0; LANE_COUNT], [0; LANE_COUNT]);
        let lanes = filled.iter_mut().zip(&mut unvisited);
        for ((filled, unvisited), &index) in lanes.zip(&current.tile_indexes[batch.clone()]) {
            current.is_pending[index] = false;
            *unvisited = tiles[index].unvisited();
            let window = &tiles[index - stride..=index + stride];
            *filled = pull_seeds(window, stride, parity) & *unvisited;
        }
        fill_right_and_down(&mut filled, &unvisited);
        for (&filled, entry_index) in filled.iter().zip(batch) {
            let index = current.tile_indexes[entry_index];
            tiles[index].mark_visited(filled, parity);
            let to_seed = |index: usize, cells| (index, cells & tiles[index].unvisited());
            current.add_tiles([
                to_seed(index + 1, cross_right_edge(filled)),
                to_seed(index + stride, cross_bottom_edge(filled)),
            ]);
            next.add_tiles([
                to_seed(index - stride, cross_top_edge(filled)),
                to_seed(index - 1, cross_left_edge(filled)),
                to_seed(index, shift_left_or_up(filled)),
            ]);
        }
    }
    current.len = 0;
}

/// Returns the cells of the tile `window[stride]` that the level with `parity` enters: by a detour
/// from the previous level, or by a move right or down from another tile. `window` spans from the
/// tile above it to the tile below it.
#[inline(always)]
fn pull_seeds(window: &[Tile], stride: usize, parity: Parity) -> TileCells {
    let previous = parity ^ 1;
    shift_left_or_up(window[stride].get_visited(previous))
        | cross_left_edge(window[stride + 1].get_visited(previous))
        | cross_top_edge(window[2 * stride].get_visited(previous))
        | cross_right_edge(window[stride - 1].get_visited(parity))
        | cross_bottom_edge(window[0].get_visited(parity))
}

/// Extends each lane of `filled` to the `unvisited` cells that it reaches by moves right and down.
#[inline]
fn fill_right_and_down<const N: usize>(filled: &mut [TileCells; N], unvisited: &[TileCells; N]) {
    loop {
        let mut changed = 0;
        for (filled, &unvisited) in filled.iter_mut().zip(unvisited) {
            let enterable = unvisited & !LEFT_EDGE;
            let mut added = 0;
            // Several lanes rarely all converge in one round, so test after two.
            let round_count = if N == 1 { 1 } else { 2 };
            for _ in 0..round_count {
                // A carry propagates right (to higher bits) along a run of floor: adding 0001_0000
                // to 0111_0110 gives 1000_0110, which clears the reachable cells 0111_0000.
                let entered = *filled << 1 & enterable;
                *filled |= entered | enterable & !enterable.wrapping_add(entered);
                added = *filled << 8 & unvisited & !*filled;
                *filled |= added;
                *filled |= *filled << 8 & unvisited;
            }
            changed |= added;
        }
        if changed == 0 {
            return;
        }
    }
}

impl Worklist {
    fn new(tile_count: usize) -> Self {
        Self { tile_indexes: Vec::new(), len: 0, is_pending: vec![false; tile_count] }
    }

    /// Converts this dense level, which has `parity`, to the `seeds` of a sparse level.
    fn drain_into(&mut self, seeds: &mut Seeds, grid: &TileGrid, parity: Parity) {
        let stride = grid.stride();
        for &index in &self.tile_indexes[..mem::take(&mut self.len)] {
            self.is_pending[index] = false;
            let window = &grid.tiles[index - stride..=index + stride];
            seeds.push((index, pull_seeds(window, stride, parity)));
        }
    }

    /// Adds the tile of each non-empty entry of `seeds`, unless it is pending. The writes are
    /// unconditional, to avoid an unpredictable branch.
    #[inline(always)]
    fn add_tiles<const N: usize>(&mut self, seeds: [TileSubset; N]) {
        if self.tile_indexes.len() < self.len + N {
            self.tile_indexes.resize(self.len + self.len / 8 + N, 0);
        }
        let (slots, mut added_count) = (&mut self.tile_indexes[self.len..self.len + N], 0);
        for (index, cells) in seeds {
            let is_pending = &mut self.is_pending[index];
            slots[added_count] = index;
            added_count += usize::from(cells != 0) & usize::from(!*is_pending);
            *is_pending |= cells != 0;
        }
        self.len += added_count;
    }
}
