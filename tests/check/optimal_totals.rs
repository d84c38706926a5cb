//! The checker accepts a secondary total, such as the step count of a cheapest route, exactly if
//! some optimal plan has it.

use std::collections::BTreeSet;

use solver::random::Random;

use crate::check::verdict_assertions::assert_verdict;
use crate::reference::jugs;
use crate::reference::simple_paths::list_path_totals;
use crate::support::harness::{build_format, get_verdict, split_arguments};

/// Asserts that the output `PRIMARY SECONDARY` is accepted exactly for the pairs of `totals` with
/// the minimum primary total. Returns the number of those pairs.
fn assert_optimal_totals_accepted(
    options: &str,
    input: &str,
    totals: impl Iterator<Item = (usize, usize)>,
) -> usize {
    let totals: BTreeSet<_> = totals.collect();
    let Some(&(optimum, _)) = totals.first() else { return 0 };
    let format = build_format(&split_arguments(options));
    for secondary in 0..40 {
        let actual = get_verdict(&format, input, format!("{optimum} {secondary}"));
        let expected = if totals.contains(&(optimum, secondary)) { "ok" } else { "wrong answer" };
        assert!(actual.starts_with(expected), "{options}\n{input}{optimum} {secondary}: {actual}");
    }
    totals.range((optimum, 0)..(optimum + 1, 0)).count()
}

#[test]
fn maze_step_count_of_any_cheapest_route_is_accepted() {
    let (mut random, mut tie_count) = (Random(1), 0);
    for _ in 0..300 {
        let costs = [(); 12].map(|()| random.choose_from(&[1, 1, 3, 3, 5]));
        let rows = costs.chunks(4).map(|row| row.iter().map(usize::to_string).collect::<String>());
        let input = format!("3 4\n{}\n", rows.collect::<Vec<_>>().join("\n"));
        let list_successors = |cell_index: usize| {
            let is_adjacent = |&index: &usize| {
                (cell_index / 4).abs_diff(index / 4) + (cell_index % 4).abs_diff(index % 4) == 1
            };
            (0..12).filter(is_adjacent).map(|index| (index, costs[index])).collect()
        };
        let paths = list_path_totals(&mut vec![0], &list_successors, &|index| index == 3);
        let totals = paths.iter().map(|path| (path.cost, path.step_count));
        let options = "--cost digits --from 0,0 --to 0,3 --output '{cost} {steps}'";
        tie_count += usize::from(assert_optimal_totals_accepted(options, &input, totals) > 1);
    }
    assert!(tie_count > 10, "expected more than 10 ties, found {tie_count}");
}

#[test]
fn jug_totals_of_any_optimal_plan_are_accepted() {
    let mut tie_count = 0;
    for (capacity_a, capacity_b) in (1..=6).flat_map(|a| (1..=6).map(move |b| (a, b))) {
        let list_successors = |levels| jugs::list_successors([capacity_a, capacity_b], levels);
        for (amount, goal) in (1..=8).flat_map(|amount| [(amount, "either"), (amount, "total")]) {
            let is_goal = |levels: [usize; 2]| match goal {
                "total" => levels[0] + levels[1] == amount,
                _ => levels.contains(&amount),
            };
            let paths = list_path_totals(&mut vec![[0, 0]], &list_successors, &is_goal);
            let input = format!("{capacity_a} {capacity_b} {amount}\n");

            let options = format!("--goal {goal} --least water --output '{{cost}} {{steps}}'");
            let totals = paths.iter().map(|path| (path.cost, path.step_count));
            tie_count += usize::from(assert_optimal_totals_accepted(&options, &input, totals) > 1);

            let options = format!("--goal {goal} --output '{{steps}} {{cost}}'");
            let totals = paths.iter().map(|path| (path.step_count, path.cost));
            tie_count += usize::from(assert_optimal_totals_accepted(&options, &input, totals) > 1);
        }
    }
    assert!(tie_count > 3, "expected more than 3 ties, found {tie_count}");
}

#[test]
fn total_beyond_state_limit_is_fail_verdict() {
    let input = format!("{}\n", "1".repeat(2100)).repeat(2100);
    let options = "--input {grid} --cost digits --from 0,0 --to -1,-1 --output '{cost} {steps}'";
    let verdict = get_verdict(&build_format(&split_arguments(options)), &input, "4198 4200");
    let state_limit = 4_000_000;
    assert_verdict(&verdict, "FAIL ", &[state_limit]);
}
