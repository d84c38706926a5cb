//! The routes that the command prints for orthogonal moves, compared with the reference solvers.

use solver::algorithms::maze::point::Point;
use solver::generate::maze::editable_grid::EditableGrid;
use solver::puzzles::maze::symbols::CellKind;
use solver::random::Random;

use crate::reference::maze::{
    DEFAULT_ORDER, MoveOrder, apply_move, find_dfs_route, find_escape_route, find_shortest_route,
    format_maze, format_maze_with_exits, format_route, format_rows, generate_maze, is_on_border,
    list_routes,
};
use crate::support::harness::{assert_answers, solve_input, to_step_counts};

/// Returns all 24 move orders.
fn list_orders() -> impl Iterator<Item = MoveOrder> {
    (0..256)
        .map(|digits| [digits % 4, digits / 4 % 4, digits / 16 % 4, digits / 64])
        .filter(|order| (0..4).all(|move_index| order.contains(&move_index)))
}

/// Formats `order` as a value of `--order`.
fn format_order(order: MoveOrder) -> String {
    order.map(|move_index| &"RDLU"[move_index..=move_index]).concat()
}

/// Concatenates `rows`, with a newline after each.
fn join_rows(rows: &[Vec<char>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

/// Returns up to 9 random floor cells other than the start, followed by the exit of `maze`.
fn generate_exits(maze: &EditableGrid, random: &mut Random) -> Vec<Point> {
    (0..random.choose_from(&[0, 1, 2, 9]))
        .map(|_| maze.sample_point(random))
        .filter(|&point| point != maze.start && maze.get(point) == CellKind::Floor)
        .chain([maze.exit])
        .collect()
}

/// Returns `maze` inside a wall border, in which each cell is floor with a probability of 8%.
fn add_border_with_openings(maze: &EditableGrid, random: &mut Random) -> EditableGrid {
    let mut maze = maze.with_wall_border();
    for point in maze.iter_points() {
        if is_on_border(&maze, point) && random.next_bool(8) {
            maze.set(point, CellKind::Floor);
        }
    }
    maze
}

/// Asserts the shortest and the depth-first route of each of `mazes`, and their step counts.
fn assert_routes_match_reference(mazes: &[EditableGrid], order: MoveOrder) {
    type ReferenceSolver = fn(&EditableGrid, MoveOrder) -> Option<Vec<usize>>;
    let solvers: [(_, ReferenceSolver); 2] =
        [("shortest", find_shortest_route), ("dfs", find_dfs_route)];
    let order_option = format_order(order);
    for (route_mode, find_route) in solvers {
        let cases: Vec<_> = mazes
            .iter()
            .map(|maze| (format_maze(maze), format_route(find_route(maze, order).as_deref())))
            .collect();
        let args = ["--order", &order_option, "--route", route_mode];
        assert_answers(&args, &cases);
        assert_answers(&[&args[..], &["--steps"]].concat(), &to_step_counts(&cases));
    }
}

#[test]
fn small_and_narrow_mazes_match_reference_in_every_order() {
    let mut random = Random(1);
    for order in list_orders() {
        let mut mazes = Vec::new();
        for _ in 0..200 {
            let long_side = random.choose_from(&[
                2, 3, 7, 8, 9, 15, 16, 17, 40, 55, 56, 57, 63, 64, 65, 127, 128, 129,
            ]);
            let short_side = random.choose_from(&[1, 1, 2, 3, 5, 8, 9, 15, 16, 23]);
            let (row_count, column_count) =
                random.choose_from(&[(short_side, long_side), (long_side, short_side)]);
            mazes.push(generate_maze(row_count, column_count, &mut random));
        }
        assert_routes_match_reference(&mazes, order);
    }
}

/// The sizes span several blocks of adjacency masks, contain long straight corridors, and exceed
/// the parser's lookahead window.
#[test]
fn large_mazes_match_reference() {
    let mut random = Random(2);
    for order in list_orders().step_by(2) {
        let mazes = [(451, 603), (601, 448), (70_000, 3), (3, 50_001)]
            .map(|(row_count, column_count)| generate_maze(row_count, column_count, &mut random));
        assert_routes_match_reference(&mazes, order);
    }
}

#[test]
fn multiple_exits_fire_and_border_exit_match_reference() {
    let mut random = Random(5);
    for order in list_orders() {
        let solve_reference = |maze: &EditableGrid, exits: &[Point]| {
            format_route(find_escape_route(maze, exits, order).as_deref())
        };
        let (mut exit_cases, mut fire_cases, mut border_cases) = (vec![], vec![], vec![]);
        for _ in 0..40 {
            let row_count = random.choose_from(&[2, 5, 9, 20, 33]);
            let column_count = random.choose_from(&[3, 8, 17, 40]);
            let mut maze = generate_maze(row_count, column_count, &mut random);
            let exits = generate_exits(&maze, &mut random);
            exit_cases
                .push((format_maze_with_exits(&maze, &exits), solve_reference(&maze, &exits)));

            for _ in 0..random.next_index(4) {
                let fire = maze.sample_point(&mut random);
                if fire != maze.start && !exits.contains(&fire) {
                    maze.set(fire, CellKind::Fire);
                }
            }
            fire_cases
                .push((format_maze_with_exits(&maze, &exits), solve_reference(&maze, &exits)));

            if !random.next_bool(50) {
                maze = add_border_with_openings(&maze, &mut random);
            }
            let border: Vec<_> =
                maze.iter_points().filter(|&point| is_on_border(&maze, point)).collect();
            border_cases.push((format_maze(&maze), solve_reference(&maze, &border)));
        }
        let order_option = &format_order(order);
        assert_answers(&["--order", order_option], &exit_cases);
        assert_answers(&["--order", order_option, "--fire", "M"], &fire_cases);
        assert_answers(&["--order", order_option, "--fire", "M", "--to", "border"], &border_cases);
    }
}

#[test]
fn all_routes_match_reference_in_every_order() {
    let mut random = Random(3);
    for order in list_orders() {
        let (mut first_route_cases, mut all_route_cases, mut count_cases) =
            (vec![], vec![], vec![]);
        for _ in 0..60 {
            let (row_count, column_count) =
                random.choose_from(&[(1, 6), (2, 7), (3, 3), (4, 4), (4, 5), (6, 3)]);
            let maze = generate_maze(row_count, column_count, &mut random);
            let exits = if random.next_bool(30) {
                generate_exits(&maze, &mut random)
            } else {
                vec![maze.exit]
            };
            let input = format_maze_with_exits(&maze, &exits);
            let routes = list_routes(&maze, &exits, order, &mut vec![maze.start]);
            let first_route = format_route(routes.first().map(Vec::as_slice));
            let other_routes: String =
                routes.iter().skip(1).map(|route| format_route(Some(route))).collect();
            first_route_cases.push((input.clone(), first_route.clone()));
            count_cases.push((input.clone(), format!("{}\n", routes.len())));
            all_route_cases.push((input, first_route + &other_routes));
        }
        let order_option = &format_order(order);
        assert_answers(&["--order", order_option, "--route", "dfs"], &first_route_cases);
        assert_answers(&["--order", order_option, "--route", "all"], &all_route_cases);
        assert_answers(
            &["--order", order_option, "--route", "all", "--steps"],
            &to_step_counts(&all_route_cases),
        );
        assert_answers(&["--output", "{routes}"], &count_cases);
    }
}

#[test]
fn draw_marks_reference_route() {
    let mut random = Random(4);
    let mut cases = Vec::new();
    for column_count in 1..=130 {
        let maze = generate_maze(5, column_count, &mut random);
        let mut picture: Vec<Vec<_>> =
            format_rows(&maze, "█   ", "").iter().map(|row| row.chars().collect()).collect();
        let route = find_shortest_route(&maze, DEFAULT_ORDER);
        let mut point = maze.start;
        for &move_index in route.iter().flatten() {
            picture[point.row][point.column] = '◇';
            point = apply_move(&maze, point, move_index).unwrap();
            picture[point.row][point.column] = '◇';
        }
        let case_separator = if cases.is_empty() { "" } else { "\n" };
        let suffix = if route.is_some() { "" } else { "impossible\n" };
        cases.push((format_maze(&maze), [case_separator, &join_rows(&picture), suffix].concat()));
    }
    assert_answers(&["--draw"], &cases);
}

/// Each fire is in the corner of a tile, so one step makes it occupy three tiles.
#[test]
fn fires_in_tile_corners_spread_to_adjacent_tiles() {
    let mut rows = vec![vec!['.'; 96]; 96];
    for fire_index in 0..36 {
        rows[fire_index / 6 * 16 + 7][fire_index % 6 * 16 + 7] = '*';
    }
    (rows[0][0], rows[0][3]) = ('S', 'E');
    assert_eq!(solve_input(&["--fire", "*", "--steps"], &join_rows(&rows)), "3\n");
}
