//! Distances, connected components and route counts, compared with reference computations that see
//! the maze only through `MazeRules::apply_move`.

use std::collections::BTreeSet;

use solver::algorithms::maze::components::{
    count_components, count_reachable, list_component_sizes,
};
use solver::algorithms::maze::distances::{UNREACHABLE, compute_distances};
use solver::algorithms::maze::escape_route_count::count_escape_routes;
use solver::algorithms::maze::grid::WALL;
use solver::algorithms::maze::moves::ORTHOGONAL_MOVES;
use solver::algorithms::maze::optimized::branchless_fill::{
    compute_spread_time_branchless, count_reachable_branchless,
};
use solver::algorithms::maze::optimized::run_components::{
    Connectivity, count_run_components, list_run_component_sizes,
};
use solver::algorithms::maze::point::Offset;
use solver::algorithms::maze::shortest_route_count::count_shortest_routes;
use solver::algorithms::maze::spread::compute_spread_time;
use solver::random::Random;

use crate::reference::maze::{RuleMaze, generate_moves};
use crate::support::harness::solve_input;

/// Generates a maze of up to 20 x 20 cells, with costs that these queries must ignore.
fn generate_query_maze(random: &mut Random) -> RuleMaze {
    let [row_count, column_count] = [(); 2].map(|()| 1 + random.next_index(20));
    let moves = generate_moves(random);
    let costs = random.choose_from(&[&[1][..], &[WALL, 1, 1, 9], &[WALL, 1], &[WALL, WALL, 255]]);
    RuleMaze::generate_random(row_count, column_count, &moves, costs, random)
}

/// Generates a maze with 1 or 2 exits that is small enough to enumerate every route.
fn generate_enumerable_maze(max_cost: u8, random: &mut Random) -> RuleMaze {
    let move_sets: [&[Offset]; 4] = [
        &ORTHOGONAL_MOVES,
        &ORTHOGONAL_MOVES,
        &[(0, 1), (1, 0), (-1, -1)],
        &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (0, 2)],
    ];
    let (row_count, column_count) = (1 + random.next_index(4), 1 + random.next_index(5));
    let (moves, costs) = (random.choose_from(&move_sets), &[WALL, 1, 1, max_cost]);
    let mut maze = RuleMaze::generate_random(row_count, column_count, moves, costs, random);
    maze.exits = maze.generate_points(1 + random.next_index(2), random);
    maze
}

#[test]
fn distances_match_reference_on_random_grids() {
    let mut random = Random(1);
    for _ in 0..1000 {
        let maze = generate_query_maze(&mut random);
        let sources = maze.generate_points(random.next_index(4), &mut random);
        let grid = maze.to_grid();
        let mut expected = vec![UNREACHABLE; grid.costs.len()];
        for (point, distance) in maze.compute_distances(&sources) {
            expected[grid.to_index(point)] = u32::try_from(distance).unwrap();
        }
        assert_eq!(compute_distances(&grid, &sources), expected, "{sources:?} in {maze:?}");
    }
}

#[test]
fn spread_time_matches_reference_on_random_grids() {
    let mut random = Random(2);
    let mut finite_count = 0;
    for _ in 0..1000 {
        let maze = generate_query_maze(&mut random);
        let sources = maze.generate_floor_points(random.next_index(4), &mut random);
        let distances = maze.compute_distances(&sources);
        let expected = maze.list_floor_points().iter().try_fold(0, |max_distance, point| {
            Some(u32::try_from(*distances.get(point)?).unwrap().max(max_distance))
        });
        let actual = compute_spread_time(&maze.to_grid(), &sources);
        assert_eq!(actual, expected, "{sources:?} in {maze:?}");
        let sources = Vec::from_iter(BTreeSet::from_iter(sources));
        let actual = compute_spread_time_branchless(maze.to_grid(), &sources);
        assert_eq!(actual, expected, "{sources:?} in {maze:?}");
        finite_count += usize::from(expected.is_some());
    }
    assert!((100..900).contains(&finite_count), "{finite_count} of 1000 times are finite");
}

#[test]
fn reachable_count_matches_reference_on_random_grids() {
    let mut random = Random(3);
    for _ in 0..1000 {
        let maze = generate_query_maze(&mut random);
        let expected = maze.compute_distances(&[maze.start]).len();
        assert_eq!(count_reachable(&maze.to_grid(), maze.start), expected, "{maze:?}");
        assert_eq!(count_reachable_branchless(maze.to_grid(), maze.start), expected, "{maze:?}");
    }
}

#[test]
fn component_count_matches_reference_on_random_grids() {
    let mut random = Random(4);
    for _ in 0..500 {
        let mut maze = generate_query_maze(&mut random);
        // Components are defined only if every move has an opposite. 16 pairs are the limit.
        maze.moves.truncate(16);
        for (row_delta, column_delta) in maze.moves.clone() {
            if !maze.moves.contains(&(-row_delta, -column_delta)) {
                maze.moves.push((-row_delta, -column_delta));
            }
        }
        let (mut unvisited, mut expected) = (maze.list_floor_points(), 0);
        while let Some(point) = unvisited.pop() {
            let component = maze.compute_distances(&[point]);
            unvisited.retain(|point| !component.contains_key(point));
            expected += 1;
        }
        assert_eq!(count_components(&maze.to_grid()), expected, "{maze:?}");
    }
}

/// The widths put runs and their contacts on both sides of a 64-bit boundary.
#[test]
fn run_components_match_flood_fill() {
    let mut random = Random(5);
    let king_moves = [ORTHOGONAL_MOVES, [(1, 1), (1, -1), (-1, -1), (-1, 1)]].concat();
    for _ in 0..1000 {
        let (moves, connectivity) = random.choose_from(&[
            (&ORTHOGONAL_MOVES[..], Connectivity::Four),
            (&king_moves, Connectivity::Eight),
        ]);
        let column_count = random.choose_from(&[1, 2, 7, 8, 9, 55, 63, 64, 65, 130]);
        let costs = random.choose_from(&[
            &[1][..],
            &[WALL],
            &[WALL, 1],
            &[WALL, WALL, 1],
            &[WALL, 1, 1, 1],
        ]);
        let maze = RuleMaze::generate_random(
            1 + random.next_index(12),
            column_count,
            moves,
            costs,
            &mut random,
        );
        let (expected, grid) = (list_component_sizes(&maze.to_grid()), maze.to_bit_grid());
        assert_eq!(list_run_component_sizes(&grid, connectivity), expected, "{maze:?}");
        assert_eq!(count_run_components(&grid, connectivity), expected.len(), "{maze:?}");
    }
}

#[test]
fn open_grid_is_one_component() {
    let args = ["--input", "{side}", "--from", "300,300", "--output", "{regions} {reached}"];
    assert_eq!(solve_input(&args, "601"), format!("1 {}\n", 601 * 601));
}

#[test]
fn shortest_route_count_matches_reference() {
    let (mut random, mut histogram) = (Random(1), [0; 3]);
    for _ in 0..20_000 {
        let maze = generate_enumerable_maze(random.choose_from(&[1, 2, 255]), &mut random);
        let routes = maze.list_routes();
        let min_cost = routes.iter().map(|route| route.cost).min();
        let expected = routes.iter().filter(|route| Some(route.cost) == min_cost).count().min(2);
        let actual = count_shortest_routes(&maze.to_grid(), maze.start, &maze.exits);
        assert_eq!(usize::from(actual), expected, "{maze:?}");
        histogram[expected] += 1;
    }
    assert!(histogram.iter().all(|&count| count > 500), "{histogram:?}");
}

#[test]
fn escape_route_count_matches_reference() {
    let (mut random, mut histogram) = (Random(2), [0; 3]);
    for iteration in 0..40_000 {
        let mut maze = generate_enumerable_maze(1, &mut random);
        maze.fires = maze.generate_floor_points(1 + iteration % 2, &mut random);
        // `count_escape_routes` requires every exit to be a floor cell.
        maze.exits = maze.exits.iter().copied().filter(|&exit| maze.is_floor(exit)).collect();
        let expected = maze.list_routes().len().min(2);
        let actual = count_escape_routes(&maze.to_grid(), maze.start, &maze.exits, &maze.fires);
        assert_eq!(usize::from(actual), expected, "{maze:?}");
        histogram[expected] += 1;
    }
    assert!(histogram.iter().all(|&count| count > 500), "{histogram:?}");
}
