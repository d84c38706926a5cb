//! The output of the command under `--directions`, `--cost`, `--fire` and `--no-corner-cutting`,
//! compared with a reference solver that states the movement rules independently.

use solver::algorithms::maze::point::Point;
use solver::random::Random;

use crate::reference::maze::SymbolMaze;
use crate::support::harness::{build_format, get_verdict, solve_input};

/// Values of `--directions`. The first [`REVERSIBLE_SET_COUNT`] contain the opposite of each move.
const MOVE_SETS: [&str; 7] = [
    "0,1 1,0 0,-1 -1,0",
    "-1,0 0,1 1,0 0,-1",
    "0,1 1,0 0,-1 -1,0 1,1 1,-1 -1,-1 -1,1",
    "1,2 2,1 2,-1 1,-2 -1,-2 -2,-1 -2,1 -1,2",
    "1,0 0,1",
    "1,0 0,1 1,1",
    "0,8 -1,-3 1,0 0,-1",
];
const REVERSIBLE_SET_COUNT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MazeVariant {
    Unweighted,
    Weighted,
    Fire,
}

/// Generates a maze for `directions`, in which corner cutting may be forbidden.
fn generate_maze(directions: &str, random: &mut Random) -> SymbolMaze {
    let forbids_corner_cutting = random.next_bool(40);
    SymbolMaze { forbids_corner_cutting, ..SymbolMaze::generate_random(directions, random) }
}

/// Returns the arguments for `maze`, `directions` and `move_names`, followed by `extra_args`.
fn build_args<'a>(
    maze: &SymbolMaze,
    directions: &'a str,
    move_names: &'a str,
    extra_args: &[&'a str],
) -> Vec<&'a str> {
    let base_args =
        ["--input", "{rows} {cols} {grid}", "--wall", "#", "--join", " ", "--none", "-"];
    let rule_args = Vec::from_iter(maze.forbids_corner_cutting.then_some("--no-corner-cutting"));
    [&base_args[..], &rule_args, &["--directions", directions, "--words", move_names], extra_args]
        .concat()
}

/// Returns the value of `--words` that names each of `directions` by its index.
fn format_move_names(directions: &str) -> String {
    join_numbers(0..directions.split(' ').count(), "|")
}

fn join_numbers(numbers: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}

#[test]
fn route_matches_reference_and_checker_accepts_ties() {
    let mut random = Random(1);
    for directions in MOVE_SETS.into_iter().cycle().take(900) {
        let variant = random.choose_from(&[
            MazeVariant::Unweighted,
            MazeVariant::Weighted,
            MazeVariant::Fire,
        ]);
        let (markers, variant_args): (_, &[_]) = match variant {
            MazeVariant::Unweighted => ("SEE", &["--floor", ".~^"]),
            MazeVariant::Weighted => ("SEE", &["--cost", "~=2 ^=255", "--floor", "."]),
            MazeVariant::Fire => ("FSE", &["--fire", "F", "--floor", ".~^"]),
        };
        let mut maze = generate_maze(directions, &mut random);
        maze.has_costs = variant == MazeVariant::Weighted;
        maze.add_markers(markers, &mut random);
        let input = maze.format_input();

        let routes = maze.compute_optimal_routes(&maze.find_points(|symbol| symbol == 'S'));
        let fire_routes = maze.compute_optimal_routes(&maze.find_points(|symbol| symbol == 'F'));
        let get_safe_route = |exit: &Point| {
            let fire_time = fire_routes.get(exit).map_or(u64::MAX, |route| route.cost);
            routes.get(exit).filter(|route| route.cost < fire_time)
        };
        let exits = maze.find_points(|symbol| symbol == 'E');
        let expected = exits.iter().filter_map(get_safe_route).min().map_or("-".into(), |route| {
            format!("{} {}", route.cost, join_numbers(&route.move_indexes, " "))
        });

        let move_names = format_move_names(directions);
        let extra_args = [variant_args, &["--output", "{cost}"]].concat();
        let actual_cost =
            solve_input(&build_args(&maze, directions, &move_names, &extra_args), &input);
        assert_eq!(actual_cost.split_whitespace().next(), expected.split(' ').next());

        let extra_args = [variant_args, &["--output", "{cost} {moves}"]].concat();
        let args = build_args(&maze, directions, &move_names, &extra_args);
        assert_eq!(solve_input(&args, &input).trim_end(), expected, "{args:?}\n{input}");

        // Reversing the moves changes the tie-break but not the cost.
        let reversed_directions = directions.split(' ').rev().collect::<Vec<_>>().join(" ");
        let reversed_names: String = move_names.chars().rev().collect();
        let reversed_args = build_args(&maze, &reversed_directions, &reversed_names, &extra_args);
        let output = solve_input(&reversed_args, &input);
        let verdict = get_verdict(&build_format(&args), &input, &output);
        assert_eq!(verdict, "ok 1 case", "{args:?}\n{input}{output}");
    }
}

#[test]
fn queries_match_reference() {
    let mut random = Random(2);
    for directions in MOVE_SETS.into_iter().cycle().take(300) {
        let mut maze = generate_maze(directions, &mut random);
        maze.add_markers("FFS", &mut random);
        let (move_names, input) = (format_move_names(directions), maze.format_input());
        let assert_query = |query, expected: String| {
            let extra_args = ["--floor", ".~^", "--fire", "F", "--from", "S", "--output", query];
            let actual =
                solve_input(&build_args(&maze, directions, &move_names, &extra_args), &input);
            assert_eq!(actual.trim_end(), expected, "{query} with {directions}\n{input}");
        };

        let routes = maze.compute_optimal_routes(&maze.find_points(|symbol| symbol == 'S'));
        assert_query("{reached}", routes.len().to_string());

        let floor_points = maze.find_points(|symbol| symbol != '#');
        let fire_routes = maze.compute_optimal_routes(&maze.find_points(|symbol| symbol == 'F'));
        let spread_time = floor_points
            .iter()
            .try_fold(0, |max_time, point| Some(fire_routes.get(point)?.cost.max(max_time)));
        assert_query("{spread}", spread_time.map_or("-".into(), |time| time.to_string()));

        if MOVE_SETS[..REVERSIBLE_SET_COUNT].contains(&directions) {
            let (mut unvisited, mut component_count) = (floor_points, 0);
            while let Some(&source) = unvisited.first() {
                let component = maze.compute_optimal_routes(&[source]);
                unvisited.retain(|point| !component.contains_key(point));
                component_count += 1;
            }
            assert_query("{regions}", component_count.to_string());
        }
    }
}

#[test]
fn all_routes_match_reference() {
    let mut random = Random(3);
    for directions in MOVE_SETS.into_iter().cycle().take(600) {
        let mut maze = generate_maze(directions, &mut random);
        maze.rows.truncate(3);
        for row in &mut maze.rows {
            row.truncate(4);
        }
        maze.add_markers("SE", &mut random);
        let routes = maze.list_routes(maze.find_points(|symbol| symbol == 'S')[0]);
        let expected = if routes.is_empty() {
            "-\n".into()
        } else {
            routes.iter().map(|route| join_numbers(route, " ") + "\n").collect::<String>()
        };

        let (move_names, input) = (format_move_names(directions), maze.format_input());
        let extra_args = ["--floor", ".~^", "--route", "all", "--output", "{moves}"];
        let actual = solve_input(&build_args(&maze, directions, &move_names, &extra_args), &input);
        assert_eq!(actual, expected, "{directions}\n{input}");

        let extra_args = ["--floor", ".~^", "--output", "{routes}"];
        let actual = solve_input(&build_args(&maze, directions, &move_names, &extra_args), &input);
        let expected = if routes.is_empty() { "-\n".into() } else { format!("{}\n", routes.len()) };
        assert_eq!(actual, expected, "{directions}\n{input}");
    }
}
