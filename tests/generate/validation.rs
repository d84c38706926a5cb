//! `validate` and `gen`: route promises, grid symbols, validator arguments and work limits.

use solver::generate::Generator;
use solver::generate::case::Scale;
use solver::generate::test_set::generate_test_set;
use solver::generate::validate::validate_input;
use solver::random::Random;

use crate::support::harness::{
    build_format, run_solver, split_arguments, try_solve, write_temp_file,
};

const MARKED_GRID_OPTIONS: &str =
    "--input '{rows 2..6} {cols 2..6}\\n{grid}' --cases one --wall # --from S --to E";

/// Returns the error message of `validate` for `input`, or `None` if `input` is valid.
fn get_validation_error(options: &str, input: &str) -> Option<String> {
    let result = validate_input(&build_format(&split_arguments(options)), input.as_bytes());
    result.err().map(|error| error.to_string())
}

/// Asserts that `validate` rejects `input` with a message that starts with `location` and contains
/// each of `fragments`.
#[track_caller]
fn assert_rejected(options: &str, input: &str, location: &str, fragments: &[&str]) {
    let error = get_validation_error(options, input);
    let is_expected = |error: &String| {
        error.starts_with(location) && fragments.iter().all(|fragment| error.contains(fragment))
    };
    assert!(
        error.as_ref().is_some_and(is_expected),
        "expected {location:?} and {fragments:?}, found {error:?}\n{options}\n{input:.200}"
    );
}

#[test]
fn route_promises_account_for_fire_costs_and_directions() {
    for (rule_options, input, has_one_route, has_one_shortest_route) in [
        ("--floor .", "2 2\nS.\n.E\n", false, false),
        ("--floor .", "2 2\nSE\n..\n", false, true),
        ("--floor . --fire F", "3 3\nS.F\n##.\n##E\n", false, false),
        ("--floor . --fire F", "2 3\nSE.\n..F\n", true, true),
        ("--floor . --fire F", "2 5\nSE...\n..##F\n", false, true),
        ("--floor . --cost ~=2", "2 2\nS~\n.E\n", false, true),
        ("--floor . --cost ~=3", "2 3\nS~E\n...\n", false, false),
        ("--cost '.=3 _=1'", "2 2\nS_\n.E\n", false, true),
        ("--floor . --directions king", "2 2\nS.\n.E\n", false, true),
        ("--floor . --directions '0,1 1,0'", "2 2\nSE\n..\n", true, true),
    ] {
        for (promise, is_valid) in
            [("one-route", has_one_route), ("one-shortest-route", has_one_shortest_route)]
        {
            let options = format!("{MARKED_GRID_OPTIONS} {rule_options} --promise {promise}");
            if is_valid {
                assert_eq!(get_validation_error(&options, input), None, "{options}\n{input}");
            } else {
                assert_rejected(&options, input, "line 1: ", &[promise]);
            }
        }
    }
}

#[test]
fn generated_cases_with_route_promise_are_valid_and_solvable() {
    let mut random = Random(3);
    for rule_options in ["--floor . --fire F", "--cost '.=2 ~=1'", "--floor . --directions king"] {
        for promise in ["one-route", "one-shortest-route"] {
            let options = format!("{MARKED_GRID_OPTIONS} {rule_options} --promise {promise}");
            let format = build_format(&split_arguments(&options));
            let generator = Generator::new(&format, None).unwrap();
            for _ in 0..100 {
                let case = generator.generate_case(Scale::UpTo(6), &mut random).unwrap();
                let input = generator.format_input(&[case]);
                assert_eq!(get_validation_error(&options, &input), None, "{options}\n{input}");
                assert_ne!(
                    try_solve(&format, &input).unwrap(),
                    "impossible\n",
                    "{options}\n{input}"
                );
            }
        }
    }
}

#[test]
fn large_open_grid_violates_both_route_promises() {
    let input = format!("300 300\n{}", (".".repeat(300) + "\n").repeat(300));
    for promise in ["one-route", "one-shortest-route"] {
        let options = format!("--input '{{rows}} {{cols}}\\n{{grid}}' --promise {promise}");
        assert_rejected(&options, &input, "line 1: ", &[promise]);
    }
}

#[test]
fn start_on_wall_violates_promises() {
    for (options, input, promise) in [
        ("--judge luogu-b3625", "2 2\n#.\n..\n", "open-start"),
        ("--judge acwing-844", "1 2\n1 0\n", "open-start"),
        ("--judge luogu-p1605", "2 2 1\n1 1 2 2\n1 1\n", "open-start"),
        ("--judge atcoder-abc007c", "3 4\n1 2\n2 3\n####\n#..#\n####\n", "open-start"),
        ("--judge nowcoder-hj43", "2 2\n1 0\n1 0\n", "one-route"),
    ] {
        assert_rejected(options, input, "line ", &[promise]);
    }
}

#[test]
fn undeclared_grid_symbols_are_rejected() {
    for (options, input, location, symbol) in [
        ("--judge acwing-844", "1 3\n0 S 0\n", "line 2: ", "'S'"),
        ("--judge luogu-p1746", "2\n00\n0E\n1 1 2 2\n", "line 3: ", "'E'"),
        ("--judge luogu-b3625", "1 3\n.A.\n", "line 2: ", "'A'"),
        ("--input {grid} --wall #", "S??\n??E\n", "line 1: ", "'?'"),
        ("--input {grid} --floor .", "S.%\n%.E\n", "line 1: ", "'%'"),
    ] {
        assert_rejected(options, input, location, &[symbol]);
    }
}

#[test]
fn duplicate_wall_error_reports_both_lines() {
    let options = "--input '{side} {walls}\\n{wall_cells}'";
    let input = "3 1\n1 1\n3 3\n0 1\n1 1\n0 1\n";
    assert_rejected(options, input, "line 6: ", &["0,1", "line 4"]);
}

#[test]
fn wall_coordinates_require_generated_separator() {
    let options = "--input '{side = 3}{walls = 2}{wall_cells}{rest}'";
    assert_eq!(get_validation_error(options, "1 0\n1 1\n2,2\n"), None);
    assert_rejected(options, "1,0\n1,1\n", "line 1: ", &["expected a space, found ',0'"]);
}

#[test]
fn overlong_line_error_reports_line_number() {
    let output = run_solver(&["validate"], format!("3 5 4\n{}", "0".repeat(17 << 20)));
    assert_eq!(output.exit_code, Some(1));
    assert!(output.stderr.starts_with("line 2: ") && output.stderr.contains("16 MiB"));
}

#[test]
fn extra_validator_arguments_are_ignored() {
    let invalid_file_arguments =
        format!("--kattis max_n=10 '{}'", write_temp_file("invalid.in", "1 2\nAA\n"));
    for (arguments, expected_exit_code) in [
        ("--testset tests --group st1", 0),
        ("--kattis max_n=10", 42),
        ("--max_n 10 -x --size=3 --kattis strict", 42),
        (invalid_file_arguments.as_str(), 43),
        ("--max_n 10", 2),
    ] {
        let command_line = format!("validate {arguments} --judge cses-1193");
        let output = run_solver(&split_arguments(&command_line), "1 2\nAB\n");
        assert_eq!(output.exit_code, Some(expected_exit_code), "{arguments}: {}", output.stderr);
    }
}

/// Without a work budget, this input makes thousands of searches reach the state limit.
#[test]
fn test_set_with_large_lower_bounds_terminates_and_reports_progress() {
    let options = "--input '{a 999000..1000000} {b 999000..1000000} {c 999000..1000000}' \
                   --question leftovers";
    let format = build_format(&split_arguments(options));
    let generator = Generator::new(&format, None).unwrap();
    let mut test_counts = Vec::new();
    let tests = generate_test_set(&generator, Random(0), &mut |progress| {
        test_counts.push(progress.test_count);
    });
    assert_eq!(test_counts.first(), Some(&0));
    assert_eq!(test_counts.last(), Some(&tests.unwrap().len()));
}

#[test]
fn generated_sets_of_arrays_and_space_floors_are_valid() {
    for options in [
        "--input '{array_grid 1..3}' --cases one --wall + --floor . --from 0,0 --to -1,-1",
        "--input '{grid 2..6}' --cases one --wall # --floor ' ' --from A --to B",
    ] {
        let format = build_format(&split_arguments(options));
        let generator = Generator::new(&format, None).unwrap();
        for test in generate_test_set(&generator, Random(1), &mut |_| ()).unwrap() {
            let result = validate_input(&format, test.text.as_bytes());
            assert!(result.is_ok(), "{options}: {result:?}\n{}", test.text);
        }
    }
}
