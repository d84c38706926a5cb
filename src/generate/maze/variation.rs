//! The random choices in a generated maze: its pattern, endpoints, fires, costs and wall count.

use crate::algorithms::maze::border::list_border_points;
use crate::algorithms::maze::moves::ORTHOGONAL_MOVES;
use crate::generate::config::GeneratorConfig;
use crate::generate::maze::editable_grid::{EditableGrid, Pattern};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::fields::WALL_COUNT;
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;
use crate::template::fields::Bounds;

const PATTERNS: [Pattern; 10] = [
    Pattern::Perfect,
    Pattern::Braided,
    Pattern::Scatter(0),
    Pattern::Scatter(10),
    Pattern::Scatter(20),
    Pattern::Scatter(30),
    Pattern::Scatter(45),
    Pattern::Serpentine(1),
    Pattern::Serpentine(2),
    Pattern::Spiral,
];

/// Generates a grid with a random pattern, orientation and endpoints. Every eighth attempt is a
/// perfect maze, which is the most likely to satisfy the promises about routes.
pub fn generate_varied_grid(
    maze_config: &MazeConfig,
    [row_count, column_count]: [usize; 2],
    attempt_number: usize,
    random: &mut Random,
) -> EditableGrid {
    let pattern = if attempt_number.is_multiple_of(8) {
        Pattern::Perfect
    } else {
        random.choose_from(&PATTERNS)
    };
    let grid = if random.next_bool(50) {
        EditableGrid::new(pattern, column_count, row_count, random).to_transposed()
    } else {
        EditableGrid::new(pattern, row_count, column_count, random)
    };
    let mut grid = randomize_endpoints(grid, random);
    if maze_config.endpoints.exit.is_border() && random.next_bool(70) {
        close_border(&mut grid, random);
    }
    grid
}

/// Keeps the endpoints, swaps them, makes them adjacent or moves them to random cells. Then
/// encloses the exit in walls with a probability of 10%.
fn randomize_endpoints(mut grid: EditableGrid, random: &mut Random) -> EditableGrid {
    let (random_start, random_exit) = (grid.sample_point(random), grid.sample_point(random));
    let (start, exit) = match random.next_index(10) {
        0 | 1 => (grid.start, grid.exit),
        2 => (grid.exit, grid.start),
        3 => {
            let neighbor = grid.get_neighbor(random_start, random.choose_from(&ORTHOGONAL_MOVES));
            (random_start, neighbor.unwrap_or(random_exit))
        }
        _ => (random_start, random_exit),
    };
    grid = grid.with_endpoints(start, exit);
    if random.next_bool(10) {
        for neighbor in grid.list_neighbors(exit).into_iter().filter(|&point| point != start) {
            grid.set(neighbor, CellKind::Wall);
        }
    }
    grid
}

/// Turns all but a few border cells into walls. Otherwise a route to the border is usually short.
fn close_border(grid: &mut EditableGrid, random: &mut Random) {
    let mean_opening_count = random.next_index(4);
    let perimeter = 2 * (grid.row_count + grid.column_count);
    for point in list_border_points(grid.row_count, grid.column_count) {
        if random.next_index(perimeter) >= mean_opening_count && point != grid.exit {
            grid.set(point, CellKind::Wall);
        }
    }
}

/// Places fire on at most 3 random cells, or on at most an eighth of all cells.
pub fn add_fires(grid: &mut EditableGrid, random: &mut Random) {
    let fire_count = random.choose_from(&[0, 1, 1, 2, 3, grid.cells.len() / 8]);
    for _ in 0..fire_count {
        grid.set(grid.sample_point(random), CellKind::Fire);
    }
}

/// Assigns random kinds from `--cost` to some floor cells, or to all under digits or numbers.
pub fn add_weighted_cells(maze_config: &MazeConfig, grid: &mut EditableGrid, random: &mut Random) {
    let symbols = &maze_config.symbol_options;
    if let Some(Bounds { min, max }) = symbols.number_cost_bounds {
        for cell in grid.cells.iter_mut().filter(|cell| cell.is_floor()) {
            let cost = u32::try_from(random.next_in_range(min, max)).unwrap_or(u32::MAX);
            *cell = CellKind::Number(cost.to_le_bytes());
        }
    }
    let weighted_kinds: Vec<_> = symbols.weighted_kinds().collect();
    if weighted_kinds.is_empty() {
        return;
    }
    let weighted_percent =
        if symbols.has_digit_costs { 100 } else { random.choose_from(&[10, 30, 60]) };
    for cell in grid.cells.iter_mut().filter(|cell| cell.is_floor()) {
        if random.next_bool(weighted_percent) {
            *cell = random.choose_from(&weighted_kinds);
        }
    }
}

/// Adds or removes random walls to bring their count within the bounds of `{walls}`. It samples 8
/// points per cell, so the result may still be outside the bounds.
pub fn fit_wall_count(config: &GeneratorConfig, grid: &mut EditableGrid, random: &mut Random) {
    let Some(bounds) = config.template.get_bounds(WALL_COUNT) else { return };
    let mut wall_count = grid.count_walls() as u64;
    for _ in 0..8 * grid.cells.len() {
        let point = grid.sample_point(random);
        if wall_count > bounds.max && grid.is_wall(point) {
            grid.set(point, CellKind::Floor);
            wall_count -= 1;
        } else if wall_count < bounds.min && grid.is_plain_floor(point) {
            grid.set(point, CellKind::Wall);
            wall_count += 1;
        }
    }
}
