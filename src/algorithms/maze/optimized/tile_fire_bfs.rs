//! The nearest exits that are reachable before a spreading fire, by multi-source breadth-first
//! search (BFS) on tiles of 8 x 8 cells, each a `u64`.
//!
//! If the fire intercepts a shortest route, it can follow that route and reach the exit no later.
//! So the fire only determines which exits are safe, and any search can then find the route.
//!
//! The frontiers of the fire and of the route advance alternately by one move, into cells that
//! neither has visited. The fire moves first, so it wins a tie.
//!
//! # Complexity
//! O(cells) time at worst, and four bits per cell.

use std::mem;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex};
use crate::algorithms::maze::optimized::tiles::{TileCells, TileGrid, TileSubset, list_neighbors};

/// The most recently visited cells, grouped by tile.
type Frontier = Vec<TileSubset>;

struct FireSearch {
    grid: TileGrid,
    /// By tile index, the cells of the frontier under construction.
    staged_cells: Vec<TileCells>,
    /// The indexes of the tiles that have staged cells, followed by unused slots.
    staged_tiles: Vec<usize>,
}

/// Returns the `exits` nearest to `start` among those that it reaches before the fire, which
/// spreads from `fires`. The result is empty if no exit is safe.
pub fn find_nearest_safe_exits(
    bit_grid: &BitGrid,
    start: CellIndex,
    exits: &[CellIndex],
    fires: &[CellIndex],
) -> Vec<CellIndex> {
    let grid = TileGrid::new(bit_grid, bit_grid.to_point(start), bit_grid.to_point(start));
    let locate = |grid: &TileGrid, cell| grid.locate_cell(grid.map_point(bit_grid.to_point(cell)));
    let mut exit_cells = vec![0; grid.tiles.len()];
    for (index, cell) in exits.iter().map(|&exit| locate(&grid, exit)) {
        exit_cells[index] |= cell;
    }
    let mut search =
        FireSearch { staged_cells: vec![0; grid.tiles.len()], grid, staged_tiles: Vec::new() };
    let (mut fire_frontier, mut route_frontier) = (Frontier::new(), Frontier::new());
    for (frontier, sources) in [(&mut fire_frontier, fires), (&mut route_frontier, &[start])] {
        let mut tile_count = 0;
        search.reserve_slots(sources.len());
        for &source in sources {
            search.stage_cells(locate(&search.grid, source), &mut tile_count);
        }
        search.commit_frontier(tile_count, frontier);
    }
    while !route_frontier.is_empty()
        && route_frontier.iter().all(|&(index, cells)| cells & exit_cells[index] == 0)
    {
        search.advance_frontier(&mut fire_frontier);
        search.advance_frontier(&mut route_frontier);
    }
    for (index, cells) in route_frontier {
        search.staged_cells[index] = cells;
    }
    let is_reached = |&exit: &CellIndex| {
        let (index, cell) = locate(&search.grid, exit);
        search.staged_cells[index] & cell != 0
    };
    exits.iter().copied().filter(is_reached).collect()
}

impl FireSearch {
    /// Replaces `frontier` with its unvisited neighbors.
    fn advance_frontier(&mut self, frontier: &mut Frontier) {
        let (mut tile_count, stride) = (0, self.grid.stride());
        self.reserve_slots(5 * frontier.len());
        for &(index, cells) in frontier.iter() {
            for neighbors in list_neighbors(index, cells, stride) {
                self.stage_cells(neighbors, &mut tile_count);
            }
        }
        self.commit_frontier(tile_count, frontier);
    }

    /// Grows `staged_tiles` to hold `tile_count` indexes and one discarded write.
    fn reserve_slots(&mut self, tile_count: usize) {
        if self.staged_tiles.len() <= tile_count {
            self.staged_tiles.resize(tile_count + 1, 0);
        }
    }

    /// Stages the unvisited `cells` of the tile at `index`. To avoid a branch, `index` is always
    /// written, and `tile_count` is incremented only if these are the tile's first staged cells.
    #[inline]
    fn stage_cells(&mut self, (index, cells): TileSubset, tile_count: &mut usize) {
        let cells = cells & self.grid.tiles[index].unvisited();
        self.staged_tiles[*tile_count] = index;
        *tile_count += usize::from(cells != 0) & usize::from(self.staged_cells[index] == 0);
        self.staged_cells[index] |= cells;
    }

    /// Replaces `frontier` with the staged cells, and marks them as visited.
    fn commit_frontier(&mut self, tile_count: usize, frontier: &mut Frontier) {
        frontier.clear();
        for &index in &self.staged_tiles[..tile_count] {
            let cells = mem::take(&mut self.staged_cells[index]);
            self.grid.tiles[index].mark_visited(cells, 0);
            frontier.push((index, cells));
        }
    }
}
