//! Each shortest-route search that `SearchPlan` can select, compared with a reference search that
//! sees the maze only through `MazeRules::apply_move`. The routes must be identical, ties included.

use solver::algorithms::maze::bfs::find_shortest_route;
use solver::algorithms::maze::dial::{compute_least_cost_dial, find_cheapest_route_dial};
use solver::algorithms::maze::dijkstra::find_cheapest_route;
use solver::algorithms::maze::distances::find_shortest_distance;
use solver::algorithms::maze::fire_bfs::find_escape_route;
use solver::algorithms::maze::grid::WALL;
use solver::algorithms::maze::moves::ORTHOGONAL_MOVES;
use solver::algorithms::maze::optimized::branchless_bfs::find_route_branchless;
use solver::algorithms::maze::optimized::dispatch::find_route_optimized;
use solver::algorithms::maze::point::{Offset, Point};
use solver::random::Random;

use crate::reference::maze::{RuleMaze, generate_moves, generate_orthogonal_moves};

const MAZE_COUNT: usize = 1000;

/// The lengths on both sides of the tile size, the bitboard size and the machine word size.
const SIDE_LENGTHS: [usize; 12] = [1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 33, 65];

/// Cost distributions with 0% to 40% walls.
const UNIT_COSTS: [&[u8]; 4] =
    [&[1], &[WALL, 1, 1, 1, 1, 1], &[WALL, 1, 1, 1], &[WALL, WALL, 1, 1, 1]];

/// Cost distributions with frequent ties, and with maxima on both sides of a power of two, which
/// determines the bucket count of Dial's algorithm.
const WEIGHTED_COSTS: [&[u8]; 6] = [
    &[WALL, 1, 1, 1],
    &[1, 2],
    &[WALL, 1, 1, 2, 3],
    &[WALL, 1, 2, 3, 4],
    &[WALL, 2, 2, 4, 128],
    &[WALL, 1, 1, 254, 255],
];

/// The parameters of a family of random mazes.
#[derive(Clone, Copy)]
struct MazeFamily {
    generate_moves: fn(&mut Random) -> Vec<Offset>,
    cost_distributions: &'static [&'static [u8]],
    max_fire_count: usize,
}

impl MazeFamily {
    const UNWEIGHTED: Self =
        Self { generate_moves, cost_distributions: &UNIT_COSTS, max_fire_count: 0 };
    const WEIGHTED: Self = Self { cost_distributions: &WEIGHTED_COSTS, ..Self::UNWEIGHTED };
    const ORTHOGONAL: Self = Self { generate_moves: generate_orthogonal_moves, ..Self::UNWEIGHTED };

    /// Generates a maze with 0 to 4 exits on floor cells. The start may be on a wall.
    fn generate_maze(self, random: &mut Random) -> RuleMaze {
        let [row_count, column_count] = [(); 2].map(|()| random.choose_from(&SIDE_LENGTHS));
        let moves = (self.generate_moves)(random);
        let costs = random.choose_from(self.cost_distributions);
        let mut maze = RuleMaze::generate_random(row_count, column_count, &moves, costs, random);
        maze.exits = maze.generate_floor_points(random.choose_from(&[1, 1, 2, 4]), random);
        maze.fires = maze.generate_floor_points(random.next_index(self.max_fire_count + 1), random);
        maze
    }
}

/// Asserts that `find_route` returns the reference route on random mazes of `family`, and that the
/// sample contains enough unsolvable mazes and nontrivial routes.
#[track_caller]
fn assert_routes_match_reference(
    seed: u64,
    family: MazeFamily,
    find_route: impl Fn(&RuleMaze) -> Option<Vec<u8>>,
) {
    let mut random = Random(seed);
    let (mut unsolvable_count, mut long_route_count) = (0, 0);
    for _ in 0..MAZE_COUNT {
        let maze = family.generate_maze(&mut random);
        let expected = maze.find_optimal_route().map(|route| route.move_indexes);
        assert_eq!(find_route(&maze), expected, "{maze:?}");
        unsolvable_count += usize::from(expected.is_none());
        long_route_count += usize::from(expected.is_some_and(|route| route.len() >= 4));
    }
    assert!(
        unsolvable_count.min(long_route_count) >= MAZE_COUNT / 10,
        "too few of {MAZE_COUNT} mazes: {unsolvable_count} unsolvable, {long_route_count} long"
    );
}

fn run_bit_grid_bfs(maze: &RuleMaze) -> Option<Vec<u8>> {
    find_route_optimized(&maze.to_bit_grid(), maze.start, &maze.exits, &maze.fires, &maze.moves)
}

#[test]
fn bfs_matches_reference_on_random_grids() {
    assert_routes_match_reference(1, MazeFamily::UNWEIGHTED, |maze| {
        find_shortest_route(&maze.to_grid(), maze.start, &maze.exits)
    });
}

#[test]
fn branchless_bfs_matches_reference_on_random_grids() {
    assert_routes_match_reference(2, MazeFamily::UNWEIGHTED, |maze| {
        find_route_branchless(maze.to_grid(), maze.start, &maze.exits)
    });
}

#[test]
fn fire_bfs_matches_reference_on_random_grids() {
    let family = MazeFamily { max_fire_count: 3, ..MazeFamily::UNWEIGHTED };
    assert_routes_match_reference(3, family, |maze| {
        find_escape_route(&maze.to_grid(), maze.start, &maze.exits, &maze.fires)
    });
}

/// The sizes and exit counts make the dispatcher select the bitboard, corridor and tile searches.
#[test]
fn bit_grid_bfs_matches_reference_on_random_grids() {
    assert_routes_match_reference(4, MazeFamily::ORTHOGONAL, run_bit_grid_bfs);
}

#[test]
fn bit_grid_bfs_matches_reference_with_fire() {
    let family = MazeFamily { max_fire_count: 3, ..MazeFamily::ORTHOGONAL };
    assert_routes_match_reference(5, family, run_bit_grid_bfs);
}

#[test]
fn dijkstra_matches_reference_on_weighted_grids() {
    assert_routes_match_reference(6, MazeFamily::WEIGHTED, |maze| {
        find_cheapest_route(&maze.to_grid(), maze.start, &maze.exits)
    });
}

#[test]
fn dial_matches_reference_on_weighted_grids() {
    assert_routes_match_reference(7, MazeFamily::WEIGHTED, |maze| {
        find_cheapest_route_dial(maze.to_grid(), maze.start, &maze.exits)
    });
}

#[test]
fn dial_cost_matches_reference_on_weighted_grids() {
    let mut random = Random(8);
    for _ in 0..MAZE_COUNT {
        let maze = MazeFamily::WEIGHTED.generate_maze(&mut random);
        let actual = compute_least_cost_dial(maze.to_grid(), maze.start, &maze.exits);
        assert_eq!(actual, maze.find_optimal_route().map(|route| route.cost), "{maze:?}");
    }
}

#[test]
fn shortest_distance_matches_reference_on_random_grids() {
    let mut random = Random(9);
    for _ in 0..MAZE_COUNT {
        let maze = MazeFamily::UNWEIGHTED.generate_maze(&mut random);
        let actual = find_shortest_distance(&maze.to_grid(), maze.start, &maze.exits);
        let expected = maze.find_optimal_route().map(|route| route.cost);
        assert_eq!(actual.map(u64::from), expected, "{maze:?}");
    }
}

#[test]
fn exit_on_wall_is_unreachable_in_long_corridor() {
    let [wall_exit, start, floor_exit] = [0, 1, 301].map(|column| Point { row: 0, column });
    let maze = RuleMaze {
        costs: vec![[&[WALL][..], &[1; 301]].concat()],
        moves: ORTHOGONAL_MOVES.into(),
        start,
        exits: vec![wall_exit, floor_exit],
        fires: Vec::new(),
    };
    for find_route in [find_route_branchless, find_cheapest_route_dial] {
        assert_eq!(find_route(maze.to_grid(), start, &maze.exits), Some(vec![0; 300]));
        assert_eq!(find_route(maze.to_grid(), start, &[wall_exit]), None);
    }
}
