//! Generates the benchmark's inputs. A `side_length` is the row and column count of a square maze.

use std::fmt::{Display, Write};

use solver::algorithms::maze::point::Point;
use solver::generate::maze::editable_grid::{EditableGrid, Pattern};
use solver::generate::maze::text::write_rows;
use solver::puzzles::maze::symbols::{CellKind, SymbolSource, SymbolTable};
use solver::random::Random;

use crate::baseline::gcd;

/// Generates `case_count` solvable two-jug cases with capacities up to `max_capacity`.
pub fn generate_jug_cases(case_count: usize, max_capacity: usize, random: &mut Random) -> String {
    let cases = std::iter::repeat_with(|| [0; 3].map(|_| 1 + random.next_index(max_capacity)));
    let solvable_cases = cases.filter(|&[a, b, amount]| amount <= b && gcd(a, b) == 1);
    solvable_cases
        .take(case_count)
        .map(|[a, b, amount]| format!("{a} {b} {amount}\n"))
        .collect::<Vec<_>>()
        .concat()
}

/// Returns a three-jug case whose target BFS reaches after nearly all other states. Each capacity
/// is within 1 of `capacity`.
pub fn build_distant_target_case(capacity: usize) -> String {
    let (level_a, level_b) = (capacity / 3, 2 * capacity / 3);
    format!("jugs {} {capacity} {} to {level_a} {level_b} 0\n", capacity - 1, capacity + 1)
}

/// Returns a `river` case with one conflict rule, and seats for a third of `traveller_count`.
pub fn build_river_case(traveller_count: usize) -> String {
    let names: Vec<_> = (1..=traveller_count).map(|number| format!("p{number}")).collect();
    format!("river {}; seats {}; p1 eats p2 p3 unless p4\n", names.join(" "), traveller_count / 3)
}

/// Formats `maze` as a size line and rows of the symbols `#.MAB`, with `separator` between cells.
pub fn format_with_separator(maze: &EditableGrid, separator: &str) -> String {
    let mut table = SymbolTable::default();
    for (kind, symbol) in [
        (CellKind::Wall, '#'),
        (CellKind::Floor, '.'),
        (CellKind::Fire, 'M'),
        (CellKind::Start, 'A'),
        (CellKind::Exit, 'B'),
    ] {
        table.add_group(kind, SymbolSource::Named, symbol);
    }
    let mut maze_text = format!("{} {}\n", maze.row_count, maze.column_count);
    write_rows(maze, &table, separator, &mut maze_text);
    maze_text + "\n"
}

/// Formats `maze` as a size line and packed rows.
pub fn format_maze(maze: &EditableGrid) -> String {
    format_with_separator(maze, "")
}

/// Formats `maze` as CSV with every cell in double quotes, and no size line.
pub fn format_quoted_csv(maze: &EditableGrid) -> String {
    format_with_separator(maze, "\",\"")
        .lines()
        .skip(1)
        .flat_map(|row| ["\"", row, "\"\n"])
        .collect()
}

/// Generates a perfect maze as a thin-wall drawing with no markers.
pub fn generate_drawing(side_length: usize, random: &mut Random) -> String {
    let maze = generate_square_maze(Pattern::Perfect, side_length, random).with_wall_border();
    let get_symbol = |point: Point| match maze.get(point) {
        CellKind::Wall => [['+', '-'], ['|', '?']][point.row % 2][point.column % 2],
        _ => ' ',
    };
    let get_newline = |point: Point| (point.column + 1 == maze.column_count).then_some('\n');
    maze.iter_points()
        .flat_map(|point| Some(get_symbol(point)).into_iter().chain(get_newline(point)))
        .collect()
}

pub fn generate_square_maze(
    pattern: Pattern,
    side_length: usize,
    random: &mut Random,
) -> EditableGrid {
    EditableGrid::new(pattern, side_length, side_length, random)
}

/// Generates `maze_count` square mazes of random patterns, as consecutive cases.
pub fn generate_small_mazes(maze_count: usize, side_length: usize, random: &mut Random) -> String {
    let patterns = [Pattern::Perfect, Pattern::Braided, Pattern::Scatter(20)];
    (0..maze_count)
        .map(|_| {
            format_maze(&EditableGrid::new(
                random.choose_from(&patterns),
                side_length,
                side_length,
                random,
            ))
        })
        .collect()
}

/// Replaces each cell of `maze` for which `get_override(row, column)` returns a kind.
fn override_cells(
    mut maze: EditableGrid,
    get_override: impl Fn(usize, usize) -> Option<CellKind>,
) -> EditableGrid {
    for point in maze.iter_points() {
        maze.set(point, get_override(point.row, point.column).unwrap_or(maze.get(point)));
    }
    maze
}

/// Generates a maze in which each cell is a wall with a probability of 30%.
pub fn generate_scatter_maze(side_length: usize, random: &mut Random) -> EditableGrid {
    generate_square_maze(Pattern::Scatter(30), side_length, random)
}

/// Generates a random maze that a row of walls makes unsolvable.
pub fn generate_unsolvable_maze(side_length: usize, random: &mut Random) -> EditableGrid {
    override_cells(generate_scatter_maze(side_length, random), |row, _| {
        (row == side_length / 2).then_some(CellKind::Wall)
    })
}

/// Generates a serpentine maze with an open area at the start.
pub fn generate_room_and_serpentine(side_length: usize, random: &mut Random) -> EditableGrid {
    let get_override =
        |row: usize, column: usize| (row.max(column) < side_length / 4).then_some(CellKind::Floor);
    override_cells(generate_square_maze(Pattern::Serpentine(1), side_length, random), get_override)
}

/// Generates a random maze with a fire in the top left corner.
pub fn generate_fire_maze(side_length: usize, random: &mut Random) -> EditableGrid {
    let (mut maze, start_coordinate) =
        (generate_scatter_maze(side_length, random), side_length / 3);
    maze.set(maze.start, CellKind::Fire);
    let exit = maze.exit;
    set_clear_endpoints(maze, Point { row: start_coordinate, column: start_coordinate }, exit)
}

/// Builds a serpentine corridor that follows the antidiagonals.
pub fn build_diagonal_serpentine(side_length: usize) -> EditableGrid {
    EditableGrid::from_fn(side_length, side_length, |row, column| {
        let is_opening = if (row + column) % 8 == 3 {
            column == 0 || row == side_length - 1
        } else {
            row == 0 || column == side_length - 1
        };
        CellKind::from_is_floor((row + column) % 4 != 3 || is_opening)
    })
}

/// Builds a comb of straight vertical corridors and one zigzag corridor.
pub fn build_comb(side_length: usize) -> EditableGrid {
    let (corridor_count, column_count) = (side_length / 30, side_length / 30 * 2 + 2);
    let maze = EditableGrid::from_fn(
        side_length * side_length / column_count,
        column_count,
        |row, column| {
            let is_zigzag_floor = column
                .checked_sub(2 * corridor_count)
                .map(|offset| row % 2 == 0 || row / 2 % 2 == offset);
            CellKind::from_is_floor(
                row == 0
                    || is_zigzag_floor
                        .unwrap_or(column % 2 == 0 && column + 2 < 2 * corridor_count),
            )
        },
    );
    EditableGrid { exit: Point { row: maze.row_count - 1, column: 0 }, ..maze }
}

/// Builds an empty 5 x 5 maze with one opening into a large dead-end area.
pub fn build_dead_end_room(side_length: usize) -> EditableGrid {
    let maze = EditableGrid::from_fn(side_length, side_length + 6, |row, column| {
        CellKind::from_is_floor(column > 5 || row == 0 || row < 5 && column < 5)
    });
    EditableGrid { exit: Point { row: 4, column: 4 }, ..maze }
}

/// Generates a maze whose route leads from the center to the top left corner.
pub fn generate_from_center(
    pattern: Pattern,
    side_length: usize,
    random: &mut Random,
) -> EditableGrid {
    let center_coordinate = side_length / 2;
    generate_square_maze(pattern, side_length, random).with_endpoints(
        Point { row: center_coordinate, column: center_coordinate },
        Point { row: 0, column: 0 },
    )
}

/// Generates a maze whose route leads from the middle of the right side to that of the left side.
pub fn generate_right_to_left(
    pattern: Pattern,
    side_length: usize,
    random: &mut Random,
) -> EditableGrid {
    let (row, last_column) = (side_length / 2, side_length - 1);
    set_clear_endpoints(
        generate_square_maze(pattern, side_length, random),
        Point { row, column: last_column },
        Point { row, column: 0 },
    )
}

/// Sets the endpoints, and clears the area around each so that random walls do not enclose it.
fn set_clear_endpoints(maze: EditableGrid, start: Point, exit: Point) -> EditableGrid {
    let is_near = |endpoint: Point, row, column| {
        endpoint.row.abs_diff(row) + endpoint.column.abs_diff(column) < 12
    };
    let get_override = |row, column| {
        (is_near(start, row, column) || is_near(exit, row, column)).then_some(CellKind::Floor)
    };
    override_cells(maze, get_override).with_endpoints(start, exit)
}

/// Generates a braided maze whose whole floor is reachable from a fire in the center.
pub fn generate_spread_maze(side_length: usize, random: &mut Random) -> EditableGrid {
    let mut maze = generate_square_maze(Pattern::Braided, side_length, random);
    // A cell with two even coordinates is a vertex of the spanning tree.
    let center_coordinate = side_length / 4 * 2;
    maze.set(Point { row: center_coordinate, column: center_coordinate }, CellKind::Fire);
    maze
}

/// Formats `maze` as a JSON array, in which 1 is a wall and 0 is any other cell. Each row is on a
/// separate line, because the solver limits a line to 16 MiB.
pub fn format_array(maze: &EditableGrid) -> String {
    let rows = format_with_separator(maze, ",").replace('#', "1").replace(['.', 'A', 'B'], "0");
    format!("[[{}]]\n", rows.lines().skip(1).collect::<Vec<_>>().join("],\n["))
}

/// Formats a size line and a square grid, with `separator` between the cells of a row. Calls
/// `get_cell(row, column)` in row-major order.
pub fn format_square_grid<Cell: Display>(
    side_length: usize,
    separator: &str,
    mut get_cell: impl FnMut(usize, usize) -> Cell,
) -> String {
    let mut text = format!("{side_length} {side_length}\n");
    for row in 0..side_length {
        for column in 0..side_length {
            let terminator = if column + 1 == side_length { "\n" } else { separator };
            write!(text, "{}{terminator}", get_cell(row, column)).unwrap();
        }
    }
    text
}

/// Generates a random maze in which a row of doors `K` and a row of doors `Q` separate the start
/// from the exit. The key `k` is on the right border and `q` on the left. The border has no walls,
/// so a route exists.
pub fn generate_key_maze(side_length: usize, random: &mut Random) -> String {
    let last_index = side_length - 1;
    let is_border = |index| index == 0 || index == last_index;
    format_square_grid(side_length, "", |row, column| match (row, column) {
        (0, 0) => 'A',
        _ if (row, column) == (last_index, last_index) => 'B',
        _ if (row, column) == (0, last_index) => 'k',
        _ if (row, column) == (side_length / 2, 0) => 'q',
        _ if row == side_length / 3 => 'K',
        _ if row == 2 * side_length / 3 => 'Q',
        _ if !is_border(row) && !is_border(column) && random.next_bool(30) => '#',
        _ => '.',
    })
}
