//! `solver gen`: seeds, sizes, and the test sets of `--into`.

use solver::generate::Generator;
use solver::generate::test_set::generate_test_set;
use solver::random::Random;

use crate::cli::sample_programs::{
    INFINITE_LOOP_BUG, JUG_PROGRAM, MAZE_PROGRAM, NO_BUG, SampleProgram,
};
use crate::support::harness::{
    build_format, get_stdout, run_in_temp_directory, solve_input, split_arguments,
};

fn run_gen(command_line: &str) -> String {
    get_stdout(&split_arguments(&format!("gen {command_line}")))
}

#[test]
fn seed_determines_output() {
    let generate_maze = |seed: u64| run_gen(&format!("perfect --size 21 --seed {seed}"));
    let maze = generate_maze(4);
    assert_eq!(maze, generate_maze(4));
    assert_ne!(maze, generate_maze(5));
    assert!(maze.starts_with("21 21\nS"), "{maze}");
    assert_eq!(solve_input(&["--output", "{routes}"], &maze), "1\n");
}

#[test]
fn printed_random_seed_reproduces_output() {
    let output = run_in_temp_directory("gen maze --seed random");
    let seed = output.stderr.split_whitespace().last().unwrap();
    assert_eq!(run_gen(&format!("maze --seed {seed}")), output.stdout);
}

#[test]
fn output_respects_size_and_count() {
    assert_eq!(run_gen("room --size 2 --count 2"), "2 2\nS.\n.E\n".repeat(2));
    assert_eq!(run_gen("serpentine --size 3 --wall 1"), "3 3\n000\n110\n000\n");
    assert_eq!(run_gen("bridge --size 7").split(' ').count(), 8);
    let jug_input = run_gen("--judge spoj-pour1 --count 50 --size 9");
    assert!(jug_input.starts_with("50\n"), "{jug_input}");
    assert!(jug_input.lines().skip(1).all(|number| number.len() == 1), "{jug_input}");
}

/// Asserts that a generated test set accepts `program` without bugs and rejects it with each bug.
fn assert_test_set_detects_bugs<const BUG_COUNT: usize>(program: &SampleProgram<BUG_COUNT>) {
    let executable_path = program.build_executable();
    let judge_name = program.judge_name;
    let output = run_in_temp_directory(&format!("gen --judge {judge_name} --size 150 --into set"));
    assert_eq!(output.exit_code, Some(0), "{output:?}");
    let run_test_set = |bug_name: &str| {
        let timeout_seconds = if bug_name == INFINITE_LOOP_BUG { 0.1 } else { 60.0 };
        let options = format!("--judge {judge_name} --time-limit {timeout_seconds}");
        run_in_temp_directory(&format!("test {options} set -- '{executable_path}' {bug_name}"))
    };
    assert_eq!(run_test_set(NO_BUG).exit_code, Some(0));
    for bug_name in program.bug_names {
        let output = run_test_set(bug_name);
        assert_eq!(output.exit_code, Some(1), "{bug_name}: {output:?}");
    }
}

#[test]
fn maze_test_set_detects_each_bug() {
    assert_test_set_detects_bugs(&MAZE_PROGRAM);
}

#[test]
fn jug_test_set_detects_each_bug() {
    assert_test_set_detects_bugs(&JUG_PROGRAM);
}

/// Returns the input named `case_name` in the test set of size 12 for `options`.
fn generate_edge_case(options: &str, case_name: &str) -> String {
    let format = build_format(&split_arguments(options));
    let generator = Generator::new(&format, None).unwrap().with_size(Some(12)).unwrap();
    let test_set = generate_test_set(&generator, Random(0), &mut |_| ()).unwrap();
    test_set.into_iter().find(|test| test.name == case_name).expect(case_name).text
}

/// Returns the numbers in the input that [`generate_edge_case`] returns.
fn generate_numbers<const COUNT: usize>(options: &str, case_name: &str) -> [u64; COUNT] {
    let input = generate_edge_case(options, case_name);
    let numbers: Vec<_> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    numbers.try_into().unwrap()
}

#[test]
fn jug_edge_cases_match_names() {
    let options = "--input '{a} {b} {amount}' --cases one";
    let [capacity_a, capacity_b, amount] = generate_numbers(options, "amount-fits-only-a");
    assert!(capacity_b < amount && amount < capacity_a);
    let [capacity_a, capacity_b, amount] = generate_numbers(options, "amount-fits-only-b");
    assert!(capacity_a < amount && amount < capacity_b);
    let numbers: [u64; 3] = generate_numbers(options, "common-divisor");
    assert!((2..12).any(|divisor| numbers.iter().all(|number| number.is_multiple_of(divisor))));
}

#[test]
fn crossing_edge_cases_match_names() {
    let options = "--input '{missionaries} {cannibals}' --cases one";
    let [missionary_count, cannibal_count] = generate_numbers(options, "even-numbers");
    assert!(missionary_count == cannibal_count && cannibal_count > 2);
    let [missionary_count, cannibal_count] = generate_numbers(options, "one-spare");
    assert!(missionary_count == cannibal_count + 1 && cannibal_count > 2);
}

#[test]
fn maze_edge_cases_match_names() {
    let diagonal_maze = generate_edge_case("--directions king", "between-corners");
    assert_ne!(solve_input(&["--directions", "king"], &diagonal_maze), "impossible\n");
    assert_eq!(solve_input(&[], &diagonal_maze), "impossible\n");

    let options = "--judge cses-1194";
    let solve_edge_case =
        |case_name| solve_input(&split_arguments(options), &generate_edge_case(options, case_name));
    assert_eq!(solve_edge_case("tie-with-fire"), "NO\n");
    assert!(!solve_edge_case("just-ahead-of-fire").starts_with("YES\n0"));
}
