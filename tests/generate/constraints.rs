//! Generated inputs satisfy the bounds and the promises of their format.

use solver::generate::Generator;
use solver::generate::case::Scale;
use solver::puzzles::maze::symbols::CellKind;
use solver::random::Random;

use crate::support::harness::{build_format, get_stdout, solve_input};

fn parse_numbers(line: &str) -> Vec<u64> {
    line.split(' ').map(|token| token.parse().unwrap()).collect()
}

#[test]
fn uva_571_capacities_are_ordered_and_coprime() {
    for line in get_stdout(&["gen", "--judge", "uva-571", "--count", "300"]).lines() {
        let [capacity_a, capacity_b, amount] = parse_numbers(line).try_into().unwrap();
        assert!(capacity_a <= capacity_b && capacity_b <= 1000, "{line}");
        assert!((1..=capacity_b).contains(&amount), "{line}");
        let gcd = (1..=capacity_a).rfind(|&divisor| {
            capacity_a.is_multiple_of(divisor) && capacity_b.is_multiple_of(divisor)
        });
        assert_eq!(gcd, Some(1), "{line}");
    }
}

#[test]
fn nowcoder_hj43_mazes_have_one_route() {
    let input = get_stdout(&["gen", "--judge", "nowcoder-hj43", "--count", "200"]);
    let route_counts = solve_input(&["--judge", "nowcoder-hj43", "--output", "{routes}"], &input);
    assert_eq!(route_counts, "1\n".repeat(200));
}

#[test]
fn atcoder_abc007c_mazes_are_walled_and_solvable() {
    for seed in 0..20 {
        let input = get_stdout(&["gen", "--judge", "atcoder-abc007c", "--seed", &seed.to_string()]);
        let rows: Vec<_> = input.lines().skip(3).collect();
        assert!(rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')), "{input}");
        assert!(!rows[0].contains('.') && !rows[rows.len() - 1].contains('.'), "{input}");
        assert_ne!(solve_input(&["--judge", "atcoder-abc007c"], &input), "-1\n");
    }
}

#[test]
fn crossing_times_respect_upper_bound() {
    let input = get_stdout(&["gen", "--judge", "luogu-p1809", "--size", "2000"]);
    assert!(input.lines().skip(1).all(|line| line.parse::<u64>().unwrap() <= 10_000));
}

#[test]
fn case_count_respects_lower_bound() {
    assert_eq!(get_stdout(&["gen", "--cases", "counted 3..9"]).lines().count(), 1 + 3);
}

#[test]
fn decant_targets_conserve_volume_and_fit_capacities() {
    let template = "{a 1..20} {b 1..20} {c 1..20} {to_a} {to_b} {to_c}";
    for line in get_stdout(&["gen", "--decant", "--input", template, "--count", "400"]).lines() {
        let numbers = parse_numbers(line);
        let (capacities, targets) = numbers.split_at(3);
        assert_eq!(targets.iter().sum::<u64>(), capacities[0], "{line}");
        assert!(
            targets.iter().zip(capacities).all(|(level, capacity)| level <= capacity),
            "{line}"
        );
    }
}

#[test]
fn exit_is_on_wall_only_if_promise_allows() {
    for (promise, allows_wall_exit) in
        [("one-exit", true), ("open-exit", false), ("solvable", false)]
    {
        let format = build_format(&["--judge", "luogu-p1605", "--promise", promise]);
        let (generator, mut random) = (Generator::new(&format, None).unwrap(), Random(3));
        let has_wall_exit = (0..200).any(|_| {
            let maze = generator.generate_case(Scale::UpTo(5), &mut random).unwrap().grid.unwrap();
            maze.get(maze.exit) == CellKind::Wall
        });
        assert_eq!(has_wall_exit, allows_wall_exit, "{promise}");
    }
}
