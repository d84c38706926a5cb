//! Plans for tigers and missionaries, compared with the reference solver and with known values.

use solver::algorithms::crossing::banks::format_names;
use solver::algorithms::crossing::missionaries::Missionaries;

use crate::reference::crossing::TwoGroupCrossing;
use crate::support::harness::{
    assert_answers, run_solver, solve_input, to_step_counts, write_temp_file,
};

fn assert_plans_match_reference(puzzles: &[TwoGroupCrossing]) {
    let create_case = |puzzle: &TwoGroupCrossing| {
        (puzzle.format_input(), puzzle.format_plan(puzzle.find_shortest_plan().as_deref()))
    };
    let cases: Vec<_> = puzzles.iter().map(create_case).collect();
    assert_answers(&[], &cases);
    assert_answers(&["--steps"], &to_step_counts(&cases));
}

#[test]
fn tigers_match_reference_up_to_6_families() {
    let mut puzzles = Vec::new();
    for family_count in 1..=6 {
        for seat_count in 1..=2 * family_count + 1 {
            puzzles.extend((0..=family_count).map(|rowing_cub_count| {
                TwoGroupCrossing::new_tigers(family_count, seat_count, rowing_cub_count)
            }));
        }
    }
    assert_plans_match_reference(&puzzles);
}

#[test]
fn missionaries_match_reference_up_to_5_per_group() {
    let mut puzzles = Vec::new();
    let group_sizes = (0..=5).flat_map(|a| (0..=5).map(move |b| (a, b)));
    for (missionary_count, cannibal_count) in group_sizes.filter(|&sizes| sizes != (0, 0)) {
        puzzles.extend((1..=7).map(|seat_count| {
            TwoGroupCrossing::new_missionaries(missionary_count, cannibal_count, seat_count)
        }));
    }
    assert_plans_match_reference(&puzzles);
}

#[test]
fn step_counts_match_known_values_when_all_can_row() {
    for (pair_count, seat_count, expected) in
        [(3, 2, "11"), (4, 2, "impossible"), (4, 3, "9"), (5, 3, "11"), (6, 3, "impossible")]
    {
        let input = TwoGroupCrossing::new_tigers(pair_count, seat_count, pair_count).format_input()
            + &TwoGroupCrossing::new_missionaries(pair_count, pair_count, seat_count)
                .format_input();
        assert_eq!(solve_input(&["--steps"], &input), format!("{expected}\n{expected}\n"));
    }
}

#[test]
fn max_size_plans_are_optimal_and_pass_checker() {
    // With 4 seats, 2 families cross and 1 returns, so n families take 2n - 3 crossings.
    let input = "tigers 1000 4 1000\nmissionaries 1000 1000 4\n";
    assert_eq!(solve_input(&["--steps"], input), "1997\n1997\n");

    let input = "tigers 1000 300 500\ntigers 703 7 2\nmissionaries 1000 500 400\n";
    let input_path = write_temp_file("input", input);
    let output = run_solver(&["check", &input_path, "-"], solve_input(&[], input));
    assert_eq!(output.stderr, "ok 3 cases\n");
}

#[test]
fn mother_names_use_bijective_base_26() {
    let output = solve_input(&[], "tigers 703 99999999999999999999999 0\n");
    let tokens: Vec<_> = output.split_whitespace().collect();
    assert_eq!(
        [26, 27, 28, 53, 702, 703, 704].map(|token_index| tokens[token_index]),
        ["Z", "AA", "AB", "BA", "ZZ", "AAA", "1"]
    );
}

#[test]
fn format_names_joins_traveller_names() {
    assert_eq!(format_names(&Missionaries::new(3, 3, 2), &[0, 1]), "M C");
}
