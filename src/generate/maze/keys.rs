//! The placement of keys and doors in a generated maze.

use std::iter;

use crate::algorithms::maze::bfs::find_shortest_route;
use crate::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use crate::algorithms::maze::grid::{Grid, WALL};
use crate::algorithms::maze::point::Offset;
use crate::algorithms::maze::rules::MazeRules;
use crate::algorithms::maze::terrain::Item;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;

/// Places most of the `key_count` keys and their doors on random floor cells other than the
/// endpoints. The maze often becomes unsolvable.
pub fn add_random_keys(key_count: u8, grid: &mut EditableGrid, random: &mut Random) {
    for key in 0..key_count {
        let door_count = random.choose_from(&[0, 1, 1, 2, 1 + grid.cells.len() / 40]);
        let key_cell_count = random.choose_from(&[0, 1, 1, 1, 2]);
        let doors = iter::repeat_n(Item::Door(key), door_count);
        for item in doors.chain(iter::repeat_n(Item::Key(key), key_cell_count)) {
            // About half of a maze is floor, so a few samples usually find a floor cell.
            let mut points = iter::repeat_with(|| grid.sample_point(random)).take(4);
            if let Some(point) = points.find(|&point| grid.is_plain_floor(point)) {
                grid.set(point, CellKind::Item(item));
            }
        }
    }
}

/// Places up to `key_count` doors on the last cells of a shortest route under `moves`, and each key
/// on a random cell that is reachable without opening a door. Under reversible moves, the maze
/// stays solvable.
///
/// Where the doors cannot be avoided, a route must hold every key at once, and must usually revisit
/// cells. That detects a program that omits the key set from its state.
pub fn add_reachable_keys(
    key_count: u8,
    moves: &[Offset],
    grid: &mut EditableGrid,
    random: &mut Random,
) {
    let mut byte_grid = Grid::new(grid.row_count, grid.column_count, moves);
    for (row, cells) in grid.cells.chunks(grid.column_count).enumerate() {
        byte_grid.set_row(row, cells, |kind| u8::from(kind != CellKind::Wall));
    }
    let route = find_shortest_route(&byte_grid, grid.start, &[grid.exit]).unwrap_or_default();
    let mut doors: Vec<_> = MazeRules::new(&*grid, moves)
        .replay_route(grid.start, &route)
        .map(|(state, _)| state.point)
        .filter(|&point| grid.is_plain_floor(point))
        .collect();
    // At least half of the route remains for the keys.
    doors.drain(..doors.len() - usize::from(key_count).min(doors.len() / 2));
    for &door in &doors {
        let index = byte_grid.to_index(door);
        byte_grid.costs[index] = WALL;
    }
    let distances = compute_distances(&byte_grid, &[grid.start]);
    let is_reachable = |&point: &_| distances[byte_grid.to_index(point)] != UNREACHABLE;
    let mut key_points: Vec<_> = grid
        .iter_points()
        .filter(is_reachable)
        .filter(|&point| grid.is_plain_floor(point))
        .collect();
    for (key, door) in (0..).zip(doors) {
        let key_point = key_points.swap_remove(random.next_index(key_points.len()));
        grid.set(key_point, CellKind::Item(Item::Key(key)));
        grid.set(door, CellKind::Item(Item::Door(key)));
    }
}
