//! Plans for crossings of named travellers, compared with the reference solver and a closed form.

use solver::random::Random;

use crate::reference::crossing::NamedCrossing;
use crate::support::harness::{
    assert_answers, build_format, format_operations, get_verdict, solve_input,
};

#[test]
fn plans_match_reference_on_random_rules() {
    let mut random = Random(1);
    let mut cases = Vec::new();
    for _ in 0..400 {
        let puzzle = NamedCrossing::generate_random(&mut random);
        let input = puzzle.format_input(random.choose_from(&["\n", "; "]));
        cases.push((input, format_operations(puzzle.find_shortest_plan())));
    }
    let long_plan_count = cases.iter().filter(|(_, plan)| plan.lines().count() > 5).count();
    assert!(long_plan_count > 80, "expected more than 80 long plans, found {long_plan_count}");
    assert_answers(&[], &cases);

    let input: String = cases.iter().map(|(input, _)| input.as_str()).collect();
    for args in [&[][..], &["--states"]] {
        let output = solve_input(args, &input);
        assert_eq!(get_verdict(&build_format(args), &input, output), "ok 400 cases");
    }
}

/// Without rules, one traveller returns after each crossing, so n travellers need
/// `2 * ceil((n - seat_count) / (seat_count - 1)) + 1` crossings.
#[test]
fn step_count_matches_closed_form_for_20_travellers() {
    let names: Vec<_> = (1..=20).map(|number| format!("p{number}")).collect();
    for (seat_count, expected) in [(2, "37\n"), (7, "7\n"), (11, "3\n"), (20, "1\n")] {
        let input = format!("river {}; seats {seat_count}", names.join(" "));
        assert_eq!(solve_input(&["--steps"], &input), expected);
    }
}
