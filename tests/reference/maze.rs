//! Reference solvers and random instances for mazes, on three independent models.
//!
//! - The free functions solve an [`EditableGrid`] with orthogonal moves, and format it as input.
//! - [`SymbolMaze`] has arbitrary moves and costs, and states the movement rules independently of
//!   the product. It is compared with the output of the command.
//! - [`RuleMaze`] is solved only through [`MazeRules::apply_move`]. It is compared with the
//!   searches that access a grid directly.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;

use solver::algorithms::maze::bit_grid::BitGrid;
use solver::algorithms::maze::grid::{Grid, WALL};
use solver::algorithms::maze::moves::ORTHOGONAL_MOVES;
use solver::algorithms::maze::point::{Offset, Point};
use solver::algorithms::maze::rules::{MazeRules, State};
use solver::algorithms::maze::terrain::Terrain;
use solver::generate::maze::editable_grid::{EditableGrid, Pattern};
use solver::generate::maze::text::write_rows;
use solver::puzzles::maze::symbols::{CellKind, SymbolSource, SymbolTable};
use solver::random::Random;

use crate::support::harness::format_operations;

/// The indexes of [`ORTHOGONAL_MOVES`] in tie-break order.
pub type MoveOrder = [usize; 4];

/// Right, down, left, up.
pub const DEFAULT_ORDER: MoveOrder = [0, 1, 2, 3];

const MOVE_NAMES: [&str; 4] = ["right", "down", "left", "up"];

const PATTERNS: [Pattern; 10] = [
    Pattern::Perfect,
    Pattern::Braided,
    Pattern::Scatter(0),
    Pattern::Scatter(10),
    Pattern::Scatter(25),
    Pattern::Scatter(38),
    Pattern::Serpentine(1),
    Pattern::Serpentine(2),
    Pattern::Serpentine(3),
    Pattern::Spiral,
];

/// Returns every point of a grid in row-major order.
pub fn list_points(row_count: usize, column_count: usize) -> impl Iterator<Item = Point> {
    (0..row_count).flat_map(move |row| (0..column_count).map(move |column| Point { row, column }))
}

/// Returns a uniformly distributed point of a grid.
pub fn generate_point(row_count: usize, column_count: usize, random: &mut Random) -> Point {
    Point { row: random.next_index(row_count), column: random.next_index(column_count) }
}

/// Generates a maze of a random pattern, whose start and exit are two distinct random cells.
pub fn generate_maze(row_count: usize, column_count: usize, random: &mut Random) -> EditableGrid {
    let pattern = random.choose_from(&PATTERNS);
    let maze = if random.next_bool(50) {
        EditableGrid::new(pattern, row_count, column_count, random)
    } else {
        EditableGrid::new(pattern, column_count, row_count, random).to_transposed()
    };
    let cell_count = row_count * column_count;
    let start_index = random.next_index(cell_count);
    let exit_index = (start_index + 1 + random.next_index(cell_count - 1)) % cell_count;
    let to_point = |index| Point { row: index / column_count, column: index % column_count };
    maze.with_endpoints(to_point(start_index), to_point(exit_index))
}

/// Returns the destination of an orthogonal move, or `None` if it is a wall or outside the grid.
pub fn apply_move(maze: &EditableGrid, point: Point, move_index: usize) -> Option<Point> {
    let neighbor = maze.get_neighbor(point, ORTHOGONAL_MOVES[move_index])?;
    (maze.get(neighbor) != CellKind::Wall).then_some(neighbor)
}

/// Whether `point` is in the first or last row or column.
pub fn is_on_border(maze: &EditableGrid, point: Point) -> bool {
    maze.list_neighbors(point).len() < 4
}

/// Returns, by row and column, the number of moves from the nearest of `sources`.
fn compute_distances(maze: &EditableGrid, sources: &[Point]) -> Vec<Vec<Option<usize>>> {
    let mut distances = vec![vec![None; maze.column_count]; maze.row_count];
    let mut queue: VecDeque<_> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((point, distance)) = queue.pop_front() {
        if distances[point.row][point.column].is_none() {
            distances[point.row][point.column] = Some(distance);
            let neighbors = (0..4).filter_map(|move_index| apply_move(maze, point, move_index));
            queue.extend(neighbors.map(|neighbor| (neighbor, distance + 1)));
        }
    }
    distances
}

/// Returns the move indexes of the shortest route that is lexicographically first under `order`.
pub fn find_shortest_route(maze: &EditableGrid, order: MoveOrder) -> Option<Vec<usize>> {
    let distances = compute_distances(maze, &[maze.exit]);
    let (mut point, mut route) = (maze.start, Vec::new());
    for remaining_distance in (0..distances[point.row][point.column]?).rev() {
        let (move_index, neighbor) = order
            .into_iter()
            .filter_map(|move_index| Some((move_index, apply_move(maze, point, move_index)?)))
            .find(|(_, next)| distances[next.row][next.column] == Some(remaining_distance))?;
        route.push(move_index);
        point = neighbor;
    }
    Some(route)
}

/// Returns the first shortest route to any of `exits` that enters every cell before the fire does.
/// Each queue entry of the breadth-first search holds its complete route.
pub fn find_escape_route(
    maze: &EditableGrid,
    exits: &[Point],
    order: MoveOrder,
) -> Option<Vec<usize>> {
    let fires: Vec<_> =
        maze.iter_points().filter(|&point| maze.get(point) == CellKind::Fire).collect();
    let fire_times = compute_distances(maze, &fires);
    // Visited cells become walls in this copy.
    let mut unvisited = maze.clone();
    let mut queue = VecDeque::from([(maze.start, Vec::new())]);
    loop {
        let (point, route) = queue.pop_front()?;
        let is_safe = fire_times[point.row][point.column].is_none_or(|time| route.len() < time);
        if is_safe && exits.contains(&point) {
            return Some(route);
        }
        if is_safe && unvisited.get(point) != CellKind::Wall {
            unvisited.set(point, CellKind::Wall);
            for move_index in order {
                if let Some(neighbor) = apply_move(&unvisited, point, move_index) {
                    queue.push_back((neighbor, [&route[..], &[move_index]].concat()));
                }
            }
        }
    }
}

/// Returns, in depth-first order, every simple route from the last point of `prefix` to one of
/// `exits` that avoids the other points of `prefix`.
pub fn list_routes(
    maze: &EditableGrid,
    exits: &[Point],
    order: MoveOrder,
    prefix: &mut Vec<Point>,
) -> Vec<Vec<usize>> {
    let point = *prefix.last().unwrap();
    if exits.contains(&point) {
        return vec![Vec::new()];
    }
    let mut routes = Vec::new();
    for move_index in order {
        if let Some(neighbor) = apply_move(maze, point, move_index)
            && !prefix.contains(&neighbor)
        {
            prefix.push(neighbor);
            let suffixes = list_routes(maze, exits, order, prefix);
            routes.extend(suffixes.iter().map(|suffix| [&[move_index], &suffix[..]].concat()));
            prefix.pop();
        }
    }
    routes
}

/// Returns the first route of [`list_routes`] in linear time, by turning visited cells into walls.
pub fn find_dfs_route(maze: &EditableGrid, order: MoveOrder) -> Option<Vec<usize>> {
    let mut unvisited = maze.clone();
    let (mut point, mut ancestors, mut route) = (maze.start, Vec::new(), Vec::new());
    while point != maze.exit {
        unvisited.set(point, CellKind::Wall);
        let try_move = |move_index| Some((move_index, apply_move(&unvisited, point, move_index)?));
        if let Some((move_index, neighbor)) = order.into_iter().find_map(try_move) {
            route.push(move_index);
            ancestors.push(point);
            point = neighbor;
        } else {
            point = ancestors.pop()?;
            route.pop();
        }
    }
    Some(route)
}

/// Formats the move indexes of `route` in the default output format.
pub fn format_route(route: Option<&[usize]>) -> String {
    format_operations(route.map(|route| route.iter().map(|&move_index| MOVE_NAMES[move_index])))
}

/// Formats each row of `maze`, with `separator` between cells. `symbols` holds the symbols for
/// wall, floor, start and exit, in that order. Fire is `M`.
pub fn format_rows(maze: &EditableGrid, symbols: &str, separator: &str) -> Vec<String> {
    let mut table = SymbolTable::default();
    let kinds = [CellKind::Wall, CellKind::Floor, CellKind::Start, CellKind::Exit];
    for (kind, symbol) in kinds.into_iter().zip(symbols.chars()) {
        table.add_group(kind, SymbolSource::Named, symbol);
    }
    table.add_group(CellKind::Fire, SymbolSource::Named, 'M');
    // A newline in `separator` is replaced by NUL until the text has been split into rows.
    let mut text = String::new();
    write_rows(maze, &table, &separator.replace('\n', "\0"), &mut text);
    text.split('\n').map(|row| row.replace('\0', "\n")).collect()
}

/// Formats `maze` as a size line and rows of the symbols `#.AB`.
pub fn format_maze(maze: &EditableGrid) -> String {
    format_maze_with_exits(maze, &[])
}

/// Formats `maze` as [`format_maze`] does, and also marks each of `exits` with `B`.
pub fn format_maze_with_exits(maze: &EditableGrid, exits: &[Point]) -> String {
    let mut rows = format_rows(maze, "#.AB", "");
    for exit in exits {
        rows[exit.row].replace_range(exit.column..=exit.column, "B");
    }
    format!("{} {}\n{}\n", maze.row_count, maze.column_count, rows.join("\n"))
}

/// A route and its cost. Routes are ordered by cost and then lexicographically.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CostedRoute {
    pub cost: u64,
    pub move_indexes: Vec<u8>,
}

impl CostedRoute {
    fn with_move(&self, move_index: usize, move_cost: u64) -> Self {
        let move_index = u8::try_from(move_index).unwrap();
        let move_indexes = [&self.move_indexes[..], &[move_index]].concat();
        Self { cost: self.cost + move_cost, move_indexes }
    }
}

/// A maze as rows of symbols, in which `#` is a wall, `S` the start and `E` an exit.
pub struct SymbolMaze {
    pub rows: Vec<Vec<char>>,
    pub moves: Vec<Offset>,
    /// Whether `~` costs 2 and `^` costs 255. All other floor costs 1.
    pub has_costs: bool,
    /// Whether a diagonal move is illegal if it passes a wall.
    pub forbids_corner_cutting: bool,
}

impl SymbolMaze {
    /// Generates a maze without markers or costs. `directions` is a value of `--directions`. The
    /// width is either small or within 1 of the 64 bits of a machine word.
    pub fn generate_random(directions: &str, random: &mut Random) -> Self {
        let row_count = 1 + random.next_index(7);
        let column_count = random.choose_from(&[3, 4, 7, 63, 64, 65]);
        let symbols: Vec<_> = random.choose_from(&["..~^", "...~^#", "..~##"]).chars().collect();
        let rows = (0..row_count)
            .map(|_| (0..column_count).map(|_| random.choose_from(&symbols)).collect())
            .collect();
        let parse_offset = |token: &str| {
            let (row_delta, column_delta) = token.split_once(',').unwrap();
            (row_delta.parse().unwrap(), column_delta.parse().unwrap())
        };
        Self {
            rows,
            moves: directions.split(' ').map(parse_offset).collect(),
            has_costs: false,
            forbids_corner_cutting: false,
        }
    }

    /// Writes each of `markers` to a random cell that is neither the start nor an exit.
    pub fn add_markers(&mut self, markers: &str, random: &mut Random) {
        for marker in markers.chars() {
            loop {
                let point = generate_point(self.rows.len(), self.rows[0].len(), random);
                let symbol = &mut self.rows[point.row][point.column];
                if !matches!(symbol, 'S' | 'E') {
                    *symbol = marker;
                    break;
                }
            }
        }
    }

    /// Formats the maze as a size line and its rows.
    pub fn format_input(&self) -> String {
        let rows: Vec<_> = self.rows.iter().map(String::from_iter).collect();
        format!("{} {}\n{}\n", self.rows.len(), self.rows[0].len(), rows.join("\n"))
    }

    /// Returns the points whose symbol satisfies `predicate`, in row-major order.
    pub fn find_points(&self, predicate: impl Fn(char) -> bool) -> Vec<Point> {
        list_points(self.rows.len(), self.rows[0].len())
            .filter(|point| predicate(self.rows[point.row][point.column]))
            .collect()
    }

    /// Returns the optimal route from any of `sources` to each reachable point, by relaxing every
    /// edge until nothing changes (Bellman-Ford).
    pub fn compute_optimal_routes(&self, sources: &[Point]) -> BTreeMap<Point, CostedRoute> {
        let mut routes: BTreeMap<_, _> =
            sources.iter().map(|&source| (source, CostedRoute::default())).collect();
        let mut has_changed = true;
        while mem::take(&mut has_changed) {
            for point in list_points(self.rows.len(), self.rows[0].len()) {
                let Some(route) = routes.get(&point).cloned() else { continue };
                for move_index in 0..self.moves.len() {
                    let Some((neighbor, cost)) = self.apply_move(point, move_index) else {
                        continue;
                    };
                    let candidate = route.with_move(move_index, cost);
                    if routes.get(&neighbor).is_none_or(|current| candidate < *current) {
                        routes.insert(neighbor, candidate);
                        has_changed = true;
                    }
                }
            }
        }
        routes
    }

    /// Returns every simple route from `point` to an exit, in depth-first order. Cells of the
    /// current route are `v` (visited) during the recursion, and are restored afterward.
    pub fn list_routes(&mut self, point: Point) -> Vec<Vec<usize>> {
        if self.rows[point.row][point.column] == 'E' {
            return vec![Vec::new()];
        }
        let symbol = mem::replace(&mut self.rows[point.row][point.column], 'v');
        let mut routes = Vec::new();
        for move_index in 0..self.moves.len() {
            if let Some((neighbor, _)) = self.apply_move(point, move_index) {
                let suffixes = self.list_routes(neighbor);
                routes.extend(suffixes.iter().map(|suffix| [&[move_index], &suffix[..]].concat()));
            }
        }
        self.rows[point.row][point.column] = symbol;
        routes
    }

    /// Returns the destination and the cost of a move, or `None` if it is illegal.
    fn apply_move(&self, point: Point, move_index: usize) -> Option<(Point, u64)> {
        let (row_delta, column_delta) = self.moves[move_index];
        let row = point.row.checked_add_signed(row_delta)?;
        let column = point.column.checked_add_signed(column_delta)?;
        let cost = match self.rows.get(row)?.get(column)? {
            '#' | 'v' => return None,
            '~' if self.has_costs => 2,
            '^' if self.has_costs => 255,
            _ => 1,
        };
        let cuts_corner = row_delta.abs() == 1
            && column_delta.abs() == 1
            && (self.rows[row][point.column] == '#' || self.rows[point.row][column] == '#');
        (!(self.forbids_corner_cutting && cuts_corner)).then_some((Point { row, column }, cost))
    }
}

/// A maze whose reference solvers access the cells only through [`MazeRules::apply_move`].
#[derive(Debug)]
pub struct RuleMaze {
    /// The cost of entering each cell, by row and column, or [`WALL`].
    pub costs: Vec<Vec<u8>>,
    pub moves: Vec<Offset>,
    /// The first cell of a route, which may be a wall.
    pub start: Point,
    /// An exit on a wall is unreachable.
    pub exits: Vec<Point>,
    /// The floor cells that are initially on fire. If there are any, every floor cell must cost 1.
    pub fires: Vec<Point>,
}

impl Terrain for RuleMaze {
    fn dimensions(&self) -> (usize, usize) {
        (self.costs.len(), self.costs[0].len())
    }

    fn get_cost(&self, point: Point) -> Option<u32> {
        self.costs
            .get(point.row)?
            .get(point.column)
            .copied()
            .filter(|&cost| cost != WALL)
            .map(u32::from)
    }
}

impl RuleMaze {
    /// Generates a maze with a random start and no exits or fires. The cost of each cell is drawn
    /// from `cost_choices`.
    pub fn generate_random(
        row_count: usize,
        column_count: usize,
        moves: &[Offset],
        cost_choices: &[u8],
        random: &mut Random,
    ) -> Self {
        let costs = (0..row_count)
            .map(|_| (0..column_count).map(|_| random.choose_from(cost_choices)).collect())
            .collect();
        let start = generate_point(row_count, column_count, random);
        Self { costs, moves: moves.to_vec(), start, exits: Vec::new(), fires: Vec::new() }
    }

    /// Returns `count` random points, which may repeat or be walls.
    pub fn generate_points(&self, count: usize, random: &mut Random) -> Vec<Point> {
        let (row_count, column_count) = self.dimensions();
        (0..count).map(|_| generate_point(row_count, column_count, random)).collect()
    }

    /// Returns the floor cells among `max_count` random points.
    pub fn generate_floor_points(&self, max_count: usize, random: &mut Random) -> Vec<Point> {
        let mut points = self.generate_points(max_count, random);
        points.retain(|&point| self.is_floor(point));
        points
    }

    /// Returns the floor cells in row-major order.
    pub fn list_floor_points(&self) -> Vec<Point> {
        let (row_count, column_count) = self.dimensions();
        list_points(row_count, column_count).filter(|&point| self.is_floor(point)).collect()
    }

    /// Whether `point` can be entered.
    pub fn is_floor(&self, point: Point) -> bool {
        self.get_cost(point).is_some()
    }

    /// Converts the cells to one byte each.
    pub fn to_grid(&self) -> Grid {
        let (row_count, column_count) = self.dimensions();
        let mut grid = Grid::new(row_count, column_count, &self.moves);
        for (row, costs) in self.costs.iter().enumerate() {
            grid.set_row(row, costs, |cost| cost);
        }
        grid
    }

    /// Converts the cells to one bit each, discarding the costs.
    pub fn to_bit_grid(&self) -> BitGrid {
        let (row_count, column_count) = self.dimensions();
        let mut grid = BitGrid::new(row_count, column_count);
        for (row, costs) in self.costs.iter().enumerate() {
            grid.set_row(row, costs, |cost| u8::from(cost != WALL));
        }
        grid
    }

    /// Returns the movement rules.
    pub fn get_rules(&self) -> MazeRules<'_, Self> {
        MazeRules::new(self, &self.moves)
    }

    /// Returns the number of moves from the nearest of `sources` to each reachable point.
    pub fn compute_distances(&self, sources: &[Point]) -> BTreeMap<Point, usize> {
        let rules = self.get_rules();
        let mut distances = BTreeMap::new();
        let mut queue: VecDeque<_> =
            sources.iter().map(|&source| (rules.get_start_state(source), 0)).collect();
        while let Some((state, distance)) = queue.pop_front() {
            if distances.contains_key(&state.point) {
                continue;
            }
            distances.insert(state.point, distance);
            let moves = (0..self.moves.len()).filter_map(|index| rules.apply_move(state, index));
            queue.extend(moves.map(|(successor, _)| (successor, distance + 1)));
        }
        distances
    }

    /// Returns the optimal route to an exit that enters every cell before the fire does, by
    /// Dijkstra's algorithm on complete routes.
    pub fn find_optimal_route(&self) -> Option<CostedRoute> {
        let fire_times = self.compute_distances(&self.fires);
        let start_state = self.get_rules().get_start_state(self.start);
        let mut queue = BTreeSet::from([(CostedRoute::default(), start_state)]);
        let mut visited = BTreeSet::new();
        loop {
            let (route, state) = queue.pop_first()?;
            if is_burning(&fire_times, state, &route) || !visited.insert(state) {
                continue;
            }
            if self.is_goal(state) {
                return Some(route);
            }
            queue.extend(self.list_extensions(&route, state));
        }
    }

    /// Returns every simple route to an exit that enters every cell before the fire does, in
    /// depth-first order. A route ends at the first exit that it enters.
    pub fn list_routes(&self) -> Vec<CostedRoute> {
        let fire_times = self.compute_distances(&self.fires);
        let start_state = self.get_rules().get_start_state(self.start);
        let mut stack = vec![(CostedRoute::default(), vec![start_state])];
        let mut routes = Vec::new();
        while let Some((route, states)) = stack.pop() {
            let state = *states.last().unwrap();
            if is_burning(&fire_times, state, &route) {
                continue;
            }
            if self.is_goal(state) {
                routes.push(route);
                continue;
            }
            for (extension, successor) in self.list_extensions(&route, state).rev() {
                if !states.contains(&successor) {
                    stack.push((extension, [&states[..], &[successor]].concat()));
                }
            }
        }
        routes
    }

    fn is_goal(&self, state: State) -> bool {
        self.exits.contains(&state.point) && self.is_floor(state.point)
    }

    /// Appends each legal move to `route`, which ends in `state`, and yields it with its end state.
    fn list_extensions(
        &self,
        route: &CostedRoute,
        state: State,
    ) -> impl DoubleEndedIterator<Item = (CostedRoute, State)> {
        (0..self.moves.len()).filter_map(move |move_index| {
            let (successor, cost) = self.get_rules().apply_move(state, move_index)?;
            Some((route.with_move(move_index, cost), successor))
        })
    }
}

/// Whether the fire reaches `state` no later than `route`, which ends there.
fn is_burning(fire_times: &BTreeMap<Point, usize>, state: State, route: &CostedRoute) -> bool {
    fire_times.get(&state.point).is_some_and(|&time| time <= route.move_indexes.len())
}

/// Returns the four orthogonal moves in a random order.
pub fn generate_orthogonal_moves(random: &mut Random) -> Vec<Offset> {
    let mut moves = ORTHOGONAL_MOVES.to_vec();
    for index in 1..moves.len() {
        moves.swap(index, random.next_index(index + 1));
    }
    moves
}

/// Returns 1 to 32 distinct nonzero offsets with components of magnitude at most 8, which are the
/// limits of `--directions`. The counts 4 and 8, for which the searches unroll loops, are frequent.
pub fn generate_moves(random: &mut Random) -> Vec<Offset> {
    let (move_count, max_delta) = match random.next_index(8) {
        0 | 1 => return generate_orthogonal_moves(random),
        2 => (4, 1),
        3 => (8, 1),
        4 => (8, 2),
        5 => (32, 8),
        _ => (1 + random.next_index(10), 2),
    };
    let deltas: Vec<isize> = (-max_delta..=max_delta).collect();
    let mut moves = Vec::new();
    while moves.len() < move_count {
        let offset = (random.choose_from(&deltas), random.choose_from(&deltas));
        if offset != (0, 0) && !moves.contains(&offset) {
            moves.push(offset);
        }
    }
    moves
}
