//! The tests of a test set that exceed a fixed-size queue or a 16-bit distance, or that need the
//! key set in the search state.

use std::collections::{HashSet, VecDeque};

use solver::generate::Generator;
use solver::generate::test_set::generate_test_set;
use solver::generate::validate::validate_input;
use solver::random::Random;

use crate::support::harness::{build_format, solve_input, split_arguments};

/// Returns the name and the input of each worst case of `size` for `options`, after validating it.
fn generate_worst_cases(options: &str, size: u64) -> Vec<(&'static str, String)> {
    let format = build_format(&split_arguments(options));
    let generator = Generator::new(&format, None).unwrap().with_size(Some(size)).unwrap();
    let format_case = |(name, case)| {
        let input = generator.format_input(&[case]);
        validate_input(&format, input.as_bytes()).unwrap();
        (name, input)
    };
    generator.generate_worst_cases(&mut Random(0)).into_iter().map(format_case).collect()
}

/// The result of a BFS over a whole grid.
struct SearchSummary {
    max_queue_length: usize,
    /// The distance to the first border cell that is reached.
    border_distance: Option<usize>,
}

/// Runs a BFS from the symbol `source` in `input`, which is a size line followed by a grid.
fn search_grid(input: &str, source: u8) -> SearchSummary {
    let mut rows: Vec<Vec<u8>> = input.lines().skip(1).map(Vec::from).collect();
    let (row_count, column_count) = (rows.len(), rows[0].len());
    let source_index = rows.concat().iter().position(|&symbol| symbol == source).unwrap();
    let (row, column) = (source_index / column_count, source_index % column_count);
    rows[row][column] = b'#';
    let mut queue = VecDeque::from([(row, column, 0)]);
    let mut summary = SearchSummary { max_queue_length: 1, border_distance: None };
    while let Some((row, column, distance)) = queue.pop_front() {
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row >= row_count || column >= column_count {
                summary.border_distance.get_or_insert(distance);
            } else if rows[row][column] != b'#' {
                rows[row][column] = b'#';
                queue.push_back((row, column, distance + 1));
            }
        }
        summary.max_queue_length = summary.max_queue_length.max(queue.len());
    }
    summary
}

#[test]
fn frontier_is_twice_the_side_length() {
    let [(name, input)] = generate_worst_cases("--judge cses-1193", 101).try_into().unwrap();
    assert_eq!(name, "large-frontier");
    assert!((200..=202).contains(&search_grid(&input, b'A').max_queue_length));
    assert_eq!(solve_input(&["--judge", "cses-1193", "--steps"], &input), "100\n");
}

#[test]
fn fire_distance_above_16_bits_decides_answer() {
    let [_, (_, ahead_input), (_, tie_input)] =
        generate_worst_cases("--judge kattis-fire3", 520).try_into().unwrap();
    for (input, fire_delay) in [(ahead_input, 1), (tie_input, 0)] {
        let [route_distance, fire_distance] =
            b"JF".map(|source| search_grid(&input, source).border_distance.unwrap());
        assert!(route_distance > u16::MAX.into(), "{route_distance}");
        assert_eq!(fire_distance, route_distance + fire_delay);
        let expected = match fire_delay {
            0 => "IMPOSSIBLE\n".into(),
            _ => format!("{}\n", route_distance + 1),
        };
        assert_eq!(solve_input(&["--judge", "kattis-fire3"], &input), expected);
    }
}

#[test]
fn fire_cases_match_names_at_each_size() {
    for options in ["--fire F --to border", "--fire F", "--fire F --promise walled"] {
        let args = [&split_arguments(options)[..], &["--output", "yes", "--none", "no"]].concat();
        for size in 5..=12 {
            let cases = generate_worst_cases(options, size);
            let answers: Vec<_> =
                cases.iter().map(|(_, input)| solve_input(&args, input)).collect();
            assert_eq!(answers, ["yes\n", "yes\n", "no\n"], "{options} at size {size}");
        }
    }
}

#[test]
fn worst_cases_that_format_cannot_represent_are_omitted() {
    for (options, expected_names) in [
        ("--judge acwing-844", &[][..]),
        ("--judge cses-1192", &[]),
        ("--judge spoj-pour1", &[]),
        ("--judge cses-1193 --promise one-route", &[]),
        ("--judge cses-1194 --promise solvable", &["large-frontier", "large-ahead-of-fire"]),
    ] {
        let names: Vec<_> = generate_worst_cases(options, 9).iter().map(|case| case.0).collect();
        assert_eq!(names, expected_names, "{options}");
    }
}

#[test]
fn patterns_with_keys_are_solvable_and_perfect_maze_needs_every_key() {
    let args = split_arguments("--keys 'a=A b=B c=C' --output {states} --state {row},{col}");
    let format = build_format(&args);
    for seed in 0..3 {
        let generator = Generator::new(&format, None).unwrap().with_size(Some(31)).unwrap();
        let tests = generate_test_set(&generator, Random(seed), &mut |_| ()).unwrap();
        let list_route = |name: &str| {
            let input = &tests.iter().find(|test| test.name == name).expect(name).text;
            let rows: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
            let parse_state = |state: &str| {
                let (row, column) = state.split_once(',').expect(name);
                let [row, column] = [row, column].map(|index| index.parse::<usize>().unwrap());
                (row, column, rows[row][column])
            };
            solve_input(&args, input).lines().map(parse_state).collect::<Vec<_>>()
        };
        for name in ["large-braided", "large-serpentine", "large-spiral", "large-room"] {
            assert!(list_route(name).len() > 60, "{name}, seed {seed}");
        }
        let route = list_route("large-perfect");
        let find_step = |symbol| route.iter().position(|state| state.2 == symbol).unwrap();
        assert!(b"abc".map(find_step).iter().max() < b"ABC".map(find_step).iter().min());
        assert!(route.iter().collect::<HashSet<_>>().len() < route.len(), "seed {seed}");
    }
}
