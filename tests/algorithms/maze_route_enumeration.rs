//! Depth-first enumeration of routes: its order, its blocking of dead cells, and dead-end pruning.

use solver::algorithms::maze::dfs::RouteEnumerator;
use solver::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use solver::algorithms::maze::grid::{Grid, WALL};
use solver::algorithms::maze::moves::ORTHOGONAL_MOVES;
use solver::algorithms::maze::point::Point;
use solver::algorithms::maze::pruning::prune_dead_ends;
use solver::algorithms::maze::rules::MazeRules;
use solver::random::Random;

use crate::reference::maze::{RuleMaze, generate_moves, list_points};
use crate::support::harness::solve_input;

/// Parses `rows`, in which `#` is a wall, into a grid with orthogonal moves.
fn parse_grid(rows: &[impl AsRef<[u8]>]) -> Grid {
    let mut grid = Grid::new(rows.len(), rows[0].as_ref().len(), &ORTHOGONAL_MOVES);
    for (row, symbols) in rows.iter().enumerate() {
        grid.set_row(row, symbols.as_ref(), |symbol| u8::from(symbol != b'#'));
    }
    grid
}

#[test]
fn enumerator_matches_reference_on_random_grids() {
    let mut random = Random(2);
    let mut route_count = 0;
    for _ in 0..1000 {
        let moves = generate_moves(&mut random);
        let mut maze = RuleMaze::generate_random(3, 4, &moves, &[WALL, 1, 1, 7], &mut random);
        maze.exits = maze.generate_floor_points(2, &mut random);
        let mut enumerator = RouteEnumerator::new(maze.to_grid(), maze.start, &maze.exits);
        for expected in maze.list_routes() {
            assert_eq!(enumerator.next_route(), Some(&expected.move_indexes[..]), "{maze:?}");
            route_count += 1;
        }
        assert_eq!(enumerator.next_route(), None, "{maze:?}");
    }
    assert!(route_count > 1000, "expected more than 1000 routes, found {route_count}");
}

#[test]
fn pruning_removes_exactly_reachable_cells_on_no_route() {
    let mut random = Random(1);
    let (start, exit) = (Point { row: 0, column: 0 }, Point { row: 2, column: 3 });
    for _ in 0..300 {
        let mut rows = [(); 4].map(|()| [(); 5].map(|()| random.choose_from(b"...#")));
        rows[start.row][start.column] = b'.';
        // A route ends at the exit, so the exit is a wall for the reachability computation.
        rows[exit.row][exit.column] = b'#';
        let distances = compute_distances(&parse_grid(&rows), &[start]);
        rows[exit.row][exit.column] = b'E';

        let mut grid = parse_grid(&rows);
        let mut enumerator = RouteEnumerator::new(grid.clone(), start, &[exit]);
        let mut route_points = vec![start];
        while let Some(route) = enumerator.next_route() {
            let rules = MazeRules::new(&grid, &ORTHOGONAL_MOVES);
            route_points.extend(rules.replay_route(start, route).map(|(state, _)| state.point));
        }

        prune_dead_ends(&mut grid, start, &[exit]);
        for point in list_points(4, 5).filter(|point| rows[point.row][point.column] == b'.') {
            let cell_index = grid.to_index(point);
            let is_retained = route_points.contains(&point) || distances[cell_index] == UNREACHABLE;
            assert_eq!(grid.costs[cell_index] != WALL, is_retained, "{point:?} of {rows:?}");
        }
    }
}

/// Without the blocking of dead cells, this enumerates every simple path in a 9 x 9 open area.
#[test]
fn dfs_blocks_dead_cells_after_backtracking() {
    let mut rows = vec![".".repeat(100), format!(".{}", "#".repeat(99))];
    rows.resize(11, ".".repeat(9) + &"#".repeat(91));
    let (start, exit) = (Point { row: 0, column: 0 }, Point { row: 0, column: 99 });
    assert_eq!(RouteEnumerator::new(parse_grid(&rows), start, &[exit]).count_routes(), 1);
}

/// Plain backtracking enumerates every simple path in the open area before it tries to move left.
#[test]
fn dfs_terminates_quickly_in_open_area_without_exit() {
    let open_area = format!("##{}\n", ".".repeat(30)).repeat(30);
    let input = format!("ES{}\n{open_area}", ".".repeat(30));
    for route_mode in ["dfs", "all"] {
        assert_eq!(solve_input(&["--route", route_mode], &input), "left\nsuccess\n");
    }
}

/// The expected values count the self-avoiding paths between opposite corners of a square grid.
#[test]
fn route_count_matches_known_values_on_open_grids() {
    for (side, expected) in [(1, 1), (2, 2), (3, 12), (4, 184), (5, 8512), (6, 1_262_816)] {
        let input = format!("{side} {side} 0\n1 1 {side} {side}\n");
        assert_eq!(solve_input(&["--judge", "luogu-p1605"], &input), format!("{expected}\n"));
    }
}
