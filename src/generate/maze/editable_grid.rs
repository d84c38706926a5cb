//! A mutable maze grid, and the wall patterns from which one is generated.

use std::ops::Range;

use crate::algorithms::maze::moves::{ORTHOGONAL_MOVES, add_offset};
use crate::algorithms::maze::point::{Offset, Point, to_row_major_index};
use crate::algorithms::maze::rules::MazeRules;
use crate::algorithms::maze::terrain::Terrain;
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;

/// The layout of a maze's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A random spanning tree, with exactly one route between any two floor cells.
    Perfect,
    /// A perfect maze with about 10% of the walls between corridors removed, which adds cycles.
    Braided,
    /// Each cell is a wall with this probability, in percent.
    Scatter(usize),
    /// One horizontal corridor of this width, which reverses direction at each side.
    Serpentine(usize),
    /// One corridor that spirals from the top left corner to the center.
    Spiral,
}

/// A maze that stores a [`CellKind`] per cell, and its two endpoints separately.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditableGrid {
    /// The number of rows.
    pub row_count: usize,
    /// The number of columns.
    pub column_count: usize,
    /// The kind of each cell, in row-major order.
    pub cells: Vec<CellKind>,
    /// The first cell of a route.
    pub start: Point,
    /// The primary exit. Any additional exits are cells of kind [`CellKind::Exit`].
    pub exit: Point,
}

impl EditableGrid {
    /// Creates a grid by calling `get_kind(row, column)` in row-major order. The start is the top
    /// left cell and the exit the bottom right cell, even if they are walls.
    pub fn from_fn(
        row_count: usize,
        column_count: usize,
        mut get_kind: impl FnMut(usize, usize) -> CellKind,
    ) -> Self {
        let mut cells = Vec::with_capacity(row_count * column_count);
        (0..row_count)
            .for_each(|row| cells.extend((0..column_count).map(|column| get_kind(row, column))));
        Self {
            row_count,
            column_count,
            cells,
            start: Point { row: 0, column: 0 },
            exit: Point { row: row_count - 1, column: column_count - 1 },
        }
    }

    /// Generates a maze with `pattern`. The start is the top left cell. The exit is the bottom
    /// right cell, or the center of a spiral.
    pub fn new(
        pattern: Pattern,
        row_count: usize,
        column_count: usize,
        random: &mut Random,
    ) -> Self {
        let (last_row, last_column) = (row_count - 1, column_count - 1);
        let mut grid = match pattern {
            Pattern::Perfect | Pattern::Braided => {
                Self::from_fn(row_count, column_count, |_, _| CellKind::Wall)
            }
            Pattern::Scatter(wall_percent) => {
                // The area around each endpoint is floor, so that random walls rarely enclose it.
                let radius = 10.min(row_count.min(column_count) / 8);
                let random_diagonals = radius..=last_row + last_column - radius;
                Self::from_fn(row_count, column_count, |row, column| {
                    let is_random = random_diagonals.contains(&(row + column));
                    CellKind::from_is_floor(!(is_random && random.next_bool(wall_percent)))
                })
            }
            Pattern::Serpentine(corridor_width) => {
                let period = corridor_width + 1;
                Self::from_fn(row_count, column_count, |row, column| {
                    let gap_column = [last_column, 0][row / period % 2];
                    CellKind::from_is_floor(row % period < corridor_width || column == gap_column)
                })
            }
            Pattern::Spiral => Self::from_fn(row_count, column_count, |row, column| {
                // Concentric rings alternate between floor and wall. Inverting the cell below each
                // ring's top left corner connects the floor rings.
                let ring_index = row.min(column).min(last_row - row).min(last_column - column);
                let is_inverted = column == ring_index && row == ring_index + 1;
                CellKind::from_is_floor((ring_index % 2 == 0) != is_inverted)
            }),
        };
        if matches!(pattern, Pattern::Perfect | Pattern::Braided) {
            grid.carve_spanning_tree(random);
        }
        if pattern == Pattern::Braided {
            for point in grid.iter_points().filter(|point| (point.row + point.column) % 2 == 1) {
                if random.next_bool(10) {
                    grid.set(point, CellKind::Floor);
                }
            }
        }
        let exit = if pattern == Pattern::Spiral {
            Point { row: row_count / 2, column: column_count / 2 }
        } else {
            grid.exit
        };
        let start = grid.start;
        grid.with_endpoints(start, exit)
    }

    /// Sets the endpoints and makes them floor. If one was a wall with only walls as neighbors,
    /// one neighbor also becomes floor.
    pub fn with_endpoints(mut self, start: Point, exit: Point) -> Self {
        for endpoint in [start, exit] {
            let neighbors = self.list_neighbors(endpoint);
            if self.is_wall(endpoint)
                && neighbors.iter().all(|&neighbor| self.is_wall(neighbor))
                && let Some(&neighbor) = neighbors.last()
            {
                self.set(neighbor, CellKind::Floor);
            }
            self.set(endpoint, CellKind::Floor);
        }
        Self { start, exit, ..self }
    }

    /// Whether the cell at `point` is a wall.
    #[inline]
    pub fn is_wall(&self, point: Point) -> bool {
        self.get(point) == CellKind::Wall
    }

    /// Whether the cell at `point` is [`CellKind::Floor`], and is not an endpoint.
    pub fn is_plain_floor(&self, point: Point) -> bool {
        self.get(point) == CellKind::Floor && point != self.start && point != self.exit
    }

    /// Returns the kind of the cell at `point`.
    #[inline]
    pub fn get(&self, point: Point) -> CellKind {
        self.cells[to_row_major_index(point, self.column_count)]
    }

    /// Sets the kind of the cell at `point`.
    #[inline]
    pub fn set(&mut self, point: Point, kind: CellKind) {
        self.cells[to_row_major_index(point, self.column_count)] = kind;
    }

    /// Iterates over all points in row-major order, without borrowing the grid.
    pub fn iter_points(&self) -> impl Iterator<Item = Point> + 'static {
        let column_count = self.column_count;
        (0..self.row_count)
            .flat_map(move |row| (0..column_count).map(move |column| Point { row, column }))
    }

    /// Samples a point uniformly.
    pub fn sample_point(&self, random: &mut Random) -> Point {
        Point {
            row: random.next_index(self.row_count),
            column: random.next_index(self.column_count),
        }
    }

    /// Returns `point` moved by `offset`, or `None` if that is outside the grid.
    #[inline]
    pub fn get_neighbor(&self, point: Point, offset: Offset) -> Option<Point> {
        Some(add_offset(point, offset)).filter(|&neighbor| self.is_inside(neighbor))
    }

    /// Returns the orthogonal neighbors of `point` that are inside the grid.
    pub fn list_neighbors(&self, point: Point) -> Vec<Point> {
        ORTHOGONAL_MOVES.iter().filter_map(|&offset| self.get_neighbor(point, offset)).collect()
    }

    /// Returns the number of wall cells.
    pub fn count_walls(&self) -> usize {
        self.cells.iter().filter(|&&kind| kind == CellKind::Wall).count()
    }

    /// Returns a copy with rows and columns swapped.
    pub fn to_transposed(&self) -> Self {
        let transpose_point = |point: Point| Point { row: point.column, column: point.row };
        let transposed_grid = Self::from_fn(self.column_count, self.row_count, |row, column| {
            self.get(transpose_point(Point { row, column }))
        });
        Self {
            start: transpose_point(self.start),
            exit: transpose_point(self.exit),
            ..transposed_grid
        }
    }

    /// Returns a copy without `rows` and `columns`, or `None` if no cell would remain. An endpoint
    /// in a removed range moves to an adjacent remaining cell. The exit keeps its cell kind.
    pub fn without_ranges(&self, rows: &Range<usize>, columns: &Range<usize>) -> Option<Self> {
        let row_count = self.row_count - rows.len();
        let column_count = self.column_count - columns.len();
        if row_count == 0 || column_count == 0 {
            return None;
        }
        let to_old_index = |index: usize, removed: &Range<usize>| {
            if index < removed.start { index } else { index + removed.len() }
        };
        let to_new_index = |index: usize, removed: &Range<usize>, length: usize| {
            (index - index.saturating_sub(removed.start).min(removed.len())).min(length - 1)
        };
        let to_new_point = |point: Point| Point {
            row: to_new_index(point.row, rows, row_count),
            column: to_new_index(point.column, columns, column_count),
        };
        let mut grid = Self::from_fn(row_count, column_count, |row, column| {
            self.get(Point { row: to_old_index(row, rows), column: to_old_index(column, columns) })
        });
        (grid.start, grid.exit) = (to_new_point(self.start), to_new_point(self.exit));
        grid.set(grid.exit, self.get(self.exit));
        Some(grid)
    }

    /// Returns a copy surrounded by a wall border, which adds 2 rows and 2 columns.
    pub fn with_wall_border(&self) -> Self {
        let is_interior = |row: usize, column: usize| {
            (1..=self.row_count).contains(&row) && (1..=self.column_count).contains(&column)
        };
        let get_kind = |row, column| {
            if is_interior(row, column) {
                self.get(Point { row: row - 1, column: column - 1 })
            } else {
                CellKind::Wall
            }
        };
        let shift_point = |point: Point| Point { row: point.row + 1, column: point.column + 1 };
        Self {
            start: shift_point(self.start),
            exit: shift_point(self.exit),
            ..Self::from_fn(self.row_count + 2, self.column_count + 2, get_kind)
        }
    }

    /// Counts the independent cycles that are reachable from the start by `moves`. Each one can
    /// double the number of routes.
    pub fn count_cycles(&self, moves: &[Offset]) -> usize {
        // The DFS turns visited cells into walls. Popping a visited cell closes a cycle.
        let (mut unvisited, mut stack, mut cycle_count) = (self.clone(), vec![self.start], 0);
        while let Some(point) = stack.pop() {
            if unvisited.is_wall(point) {
                cycle_count += 1;
                continue;
            }
            unvisited.set(point, CellKind::Wall);
            let rules = MazeRules::new(&unvisited, moves);
            let state = rules.get_start_state(point);
            let successors = (0..moves.len()).filter_map(|index| rules.apply_move(state, index));
            stack.extend(successors.map(|(successor, _)| successor.point));
        }
        cycle_count
    }

    /// Carves a spanning tree of the cells with an even row and column, by randomized DFS.
    fn carve_spanning_tree(&mut self, random: &mut Random) {
        let mut stack = vec![self.start];
        self.set(self.start, CellKind::Floor);
        while let Some(&current) = stack.last() {
            let (mut choices, mut choice_count) = ([[current; 2]; 4], 0);
            for offset in ORTHOGONAL_MOVES {
                let Some(wall) = self.get_neighbor(current, offset) else { continue };
                if let Some(next) =
                    self.get_neighbor(wall, offset).filter(|&next| self.is_wall(next))
                {
                    choices[choice_count] = [wall, next];
                    choice_count += 1;
                }
            }
            if choice_count == 0 {
                stack.pop();
                continue;
            }
            let [wall, next] = random.choose_from(&choices[..choice_count]);
            self.set(wall, CellKind::Floor);
            self.set(next, CellKind::Floor);
            stack.push(next);
        }
    }
}

impl Terrain for EditableGrid {
    fn dimensions(&self) -> (usize, usize) {
        (self.row_count, self.column_count)
    }

    fn get_cost(&self, point: Point) -> Option<u32> {
        (self.is_inside(point) && !self.is_wall(point)).then(|| self.get(point).cost())
    }
}
