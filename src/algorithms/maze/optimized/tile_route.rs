//! Route reconstruction for Hadlock's minimum-detour search on tiles of 8 x 8 cells.
//!
//! A cell's *level* is the minimum number of moves left or up on a path from an exit to it, and the
//! tiles store its parity. A move right or down reverses such a move, so it approaches the exit if
//! the parity changes. A move left or up does if the parity is unchanged. Always taking the first
//! such move in `order` gives the lexicographically first shortest route, in O(route length) time.

use crate::algorithms::maze::direction::{DirectionOrder, MoveRun, Route};
use crate::algorithms::maze::optimized::tiles::{
    BOTTOM_EDGE, LEFT_EDGE, RIGHT_EDGE, TOP_EDGE, Tile, TileCells, TileGrid, TileSubset,
    cross_bottom_edge, cross_left_edge, cross_right_edge, cross_top_edge,
};

/// For a move right, down, left and up: the edge at which it leaves a tile, and the left rotation
/// of a cell's bit within a tile and across that edge.
const MOVE_ROTATIONS: [(TileCells, u32, u32); 4] =
    [(RIGHT_EDGE, 1, 57), (BOTTOM_EDGE, 8, 8), (LEFT_EDGE, 63, 7), (TOP_EDGE, 56, 56)];

/// Returns the route to an exit from the visited `cell` of the tile at `index`.
pub fn trace_tile_route(
    grid: &TileGrid,
    (mut index, mut cell): TileSubset,
    order: DirectionOrder,
) -> Route {
    let stride = grid.stride();
    let directions = order.map(|direction| grid.map_direction(direction) as usize);
    // A rank is an index into `order`.
    let (mut route, mut run_rank, mut run_length) = (Route::with_capacity(64), 0, 0);
    let mut optimal = find_optimal_moves(&grid.tiles[index - stride..=index + stride], stride);
    while let Some(rank) = directions.iter().position(|&value| optimal[value % 4] & cell != 0) {
        if rank != run_rank || run_length == MoveRun::MAX_LENGTH {
            route.push(MoveRun::new(order[run_rank], run_length));
            (run_rank, run_length) = (rank, 0);
        }
        run_length += 1;
        let (edge, inner_rotation, edge_rotation) = MOVE_ROTATIONS[directions[rank] % 4];
        if cell & edge == 0 {
            cell = cell.rotate_left(inner_rotation);
        } else {
            cell = cell.rotate_left(edge_rotation);
            index = [index + 1, index + stride, index - 1, index - stride][directions[rank] % 4];
            optimal = find_optimal_moves(&grid.tiles[index - stride..=index + stride], stride);
        }
    }
    route.push(MoveRun::new(order[run_rank], run_length));
    route
}

/// Returns, for each direction, the cells of the tile `window[stride]` from which that move reduces
/// the distance to an exit. `window` spans from the tile above it to the tile below it.
#[inline]
fn find_optimal_moves(window: &[Tile], stride: usize) -> [TileCells; 4] {
    let [mut right, mut down, mut left, mut up] = [0; 4];
    for parity in [0, 1] {
        let get_same = |index: usize| window[index].get_visited(parity);
        let get_other = |index: usize| window[index].get_visited(parity ^ 1);
        let (cells, other) = (get_same(stride), get_other(stride));
        right |= cells & ((other & !LEFT_EDGE) >> 1 | cross_left_edge(get_other(stride + 1)));
        down |= cells & (other >> 8 | cross_top_edge(get_other(2 * stride)));
        left |= cells & ((cells & !RIGHT_EDGE) << 1 | cross_right_edge(get_same(stride - 1)));
        up |= cells & (cells << 8 | cross_bottom_edge(get_same(0)));
    }
    [right, down, left, up]
}
