//! Each search on a bit grid in isolation, compared with the searches on a byte grid, and the
//! fallback from the corridor search to the tile search.

use std::iter;

use solver::algorithms::maze::bit_grid::BitGrid;
use solver::algorithms::maze::direction::{Direction, DirectionOrder, Route};
use solver::algorithms::maze::fire_bfs::find_escape_route;
use solver::algorithms::maze::grid::Grid;
use solver::algorithms::maze::optimized::bitboard_bfs::{find_route_bitboard, fits_bitboard};
use solver::algorithms::maze::optimized::branchless_bfs::find_route_branchless;
use solver::algorithms::maze::optimized::corridor_bfs::{CorridorResult, find_route_corridor};
use solver::algorithms::maze::optimized::dispatch::find_route_optimized;
use solver::algorithms::maze::optimized::tile_bfs::find_route_tiled;
use solver::algorithms::maze::point::Point;
use solver::generate::maze::editable_grid::{EditableGrid, Pattern};
use solver::puzzles::maze::symbols::CellKind;
use solver::random::Random;

/// Whether the corridor search finished or left the maze to the tile search.
#[derive(Debug, PartialEq, Eq)]
enum CorridorOutcome {
    Completed,
    FellBack,
}

/// Converts `maze` to a byte grid with the moves in `order`, and to a bit grid.
fn convert_to_grids(maze: &EditableGrid, order: DirectionOrder) -> (Grid, BitGrid) {
    let mut byte_grid = Grid::new(maze.row_count, maze.column_count, &order.map(Direction::offset));
    let mut bit_grid = BitGrid::new(maze.row_count, maze.column_count);
    let get_cost = |kind| u8::from(kind != CellKind::Wall);
    for (row, cells) in maze.cells.chunks(maze.column_count).enumerate() {
        byte_grid.set_row(row, cells, get_cost);
        bit_grid.set_row(row, cells, get_cost);
    }
    (byte_grid, bit_grid)
}

/// Expands the runs of `route` to one direction per move.
fn expand_runs(route: Route) -> Vec<Direction> {
    let runs = route.into_iter();
    runs.flat_map(|run| iter::repeat_n(run.direction(), run.move_count().into())).collect()
}

/// Asserts that each bit-grid search that accepts `maze` returns the route of the byte-grid BFS.
fn compare_searches(maze: &EditableGrid, order: DirectionOrder) -> CorridorOutcome {
    let (byte_grid, bit_grid) = convert_to_grids(maze, order);
    let expected: Option<Vec<_>> = find_route_branchless(byte_grid, maze.start, &[maze.exit])
        .map(|route| route.into_iter().map(|move_index| order[usize::from(move_index)]).collect());
    let assert_route =
        |actual: Option<Route>| assert_eq!(actual.map(expand_runs), expected, "{maze:?}");

    let (start, exit) = (bit_grid.to_index(maze.start), bit_grid.to_index(maze.exit));
    assert_route(find_route_tiled(&bit_grid, start, &[exit], order));
    if fits_bitboard(&bit_grid) {
        assert_route(find_route_bitboard(&bit_grid, start, &[exit], order));
    }
    let CorridorResult::Done(route) = find_route_corridor(&bit_grid, start, exit, order) else {
        return CorridorOutcome::FellBack;
    };
    assert_route(route);
    CorridorOutcome::Completed
}

/// The start may be on a wall. Exits and fires are floor cells, as the dispatcher requires.
#[test]
fn dispatch_matches_fire_bfs_with_multiple_exits_and_fires() {
    let (mut random, mut order) = (Random(3), Direction::ALL);
    for _ in 0..3000 {
        let [row_count, column_count] = [(); 2].map(|()| random.choose_from(&[1, 5, 15, 17, 64]));
        let maze = EditableGrid::new(Pattern::Scatter(20), row_count, column_count, &mut random);
        let start = maze.sample_point(&mut random);
        let [exits, fires] = [3, 2].map(|max_count| {
            let points = (0..max_count).map(|_| maze.sample_point(&mut random));
            points.filter(|&point| maze.get(point) == CellKind::Floor).collect::<Vec<_>>()
        });
        order.swap(random.next_index(4), random.next_index(4));
        let (byte_grid, bit_grid) = convert_to_grids(&maze, order);
        let moves = order.map(Direction::offset);
        let actual = find_route_optimized(&bit_grid, start, &exits, &fires, &moves);
        assert_eq!(actual, find_escape_route(&byte_grid, start, &exits, &fires), "{maze:?}");
    }
}

#[test]
fn bit_grid_searches_match_byte_grid_bfs() {
    let (mut random, mut order, mut completed_count) = (Random(1), Direction::ALL, 0);
    let patterns =
        [Pattern::Perfect, Pattern::Braided, Pattern::Scatter(30), Pattern::Serpentine(1)];
    for _ in 0..3000 {
        let [row_count, column_count] =
            [(); 2].map(|()| random.choose_from(&[1, 2, 5, 7, 8, 11, 15, 16, 17, 70]));
        let pattern = random.choose_from(&patterns);
        let maze = EditableGrid::new(pattern, row_count, column_count, &mut random);
        let (start, exit) = (maze.sample_point(&mut random), maze.sample_point(&mut random));
        order.swap(random.next_index(4), random.next_index(4));
        let outcome = compare_searches(&maze.with_endpoints(start, exit), order);
        completed_count += usize::from(outcome == CorridorOutcome::Completed);
    }
    assert!(completed_count > 1500, "expected over 1500 completions, found {completed_count}");
}

#[test]
fn corridor_bfs_falls_back_only_on_large_frontiers() {
    use CorridorOutcome::{Completed, FellBack};

    let create_maze = |pattern| EditableGrid::new(pattern, 601, 601, &mut Random(2));
    let serpentine = create_maze(Pattern::Serpentine(1));
    let create_open_corner = |side: usize| {
        EditableGrid::from_fn(601, 601, |row, column| {
            let is_corridor = serpentine.get(Point { row, column }) == CellKind::Floor;
            CellKind::from_is_floor(row.max(column) < side || is_corridor)
        })
    };
    // Each corridor adds one cell to the frontier, although the maze has very few junctions.
    let create_parallel_corridors = |corridor_count: usize| {
        EditableGrid::from_fn(3001, 2 * corridor_count + 1, |row, column| {
            CellKind::from_is_floor(row == 0 || column.is_multiple_of(2))
        })
    };
    for (name, maze, expected) in [
        ("perfect", create_maze(Pattern::Perfect), Completed),
        ("vertical serpentine", serpentine.to_transposed(), Completed),
        ("spiral", create_maze(Pattern::Spiral).to_transposed(), Completed),
        ("small open area", create_open_corner(20), Completed),
        ("100 parallel corridors", create_parallel_corridors(100), Completed),
        ("large open area", create_open_corner(200), FellBack),
        ("400 parallel corridors", create_parallel_corridors(400), FellBack),
        ("wide corridors", create_maze(Pattern::Serpentine(3)), FellBack),
        ("scatter", create_maze(Pattern::Scatter(25)), FellBack),
    ] {
        assert_eq!(compare_searches(&maze, Direction::ALL), expected, "{name}");
    }
}
