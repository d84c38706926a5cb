//! Plans for water jugs, compared with the reference solvers and with closed-form values.

use solver::algorithms::jugs::operation_codes::{decode_operations, encode_operations};
use solver::algorithms::jugs::replay::{compute_volume_moved, replay_levels};
use solver::algorithms::jugs::rules::{JugProblem, Target};
use solver::algorithms::jugs::state_index::JugStateIndexer;
use solver::algorithms::jugs::two_jugs::{Cycle, find_best_cycle};
use solver::algorithms::search::cheapest_plan::find_cheapest_plan;
use solver::algorithms::search::compact_bfs::find_shortest_plan_compact;
use solver::random::Random;

use crate::reference::jugs::{
    JugInstance, Objective, compute_min_volume, format_plan, list_reachable_states,
};
use crate::support::harness::{
    assert_answers, format_operations, run_solver, solve_input, to_step_counts,
};

#[test]
fn two_jug_plans_match_reference_up_to_capacity_40() {
    let searches: Vec<_> = (0..=40)
        .flat_map(|a| (0..=40).map(move |b| [a, b]))
        .map(|capacities| (capacities, list_reachable_states(capacities)))
        .collect();
    for (goal, goal_jugs) in [("a", 0..1), ("b", 1..2), ("either", 0..2)] {
        let mut cases = Vec::new();
        for ([capacity_a, capacity_b], states) in &searches {
            for amount in 0..=capacity_a.max(capacity_b) + 1 {
                let goal_state =
                    states.iter().find(|state| state.levels[goal_jugs.clone()].contains(&amount));
                let expected = format_plan(goal_state.map(|state| &state.plan[..]));
                cases.push((format!("{capacity_a} {capacity_b} {amount}\n"), expected));
            }
        }
        assert_answers(&["--jugs", "--goal", goal], &cases);
        assert_answers(&["--jugs", "--goal", goal, "--steps"], &to_step_counts(&cases));
    }
}

#[test]
fn min_volume_matches_reference() {
    for (capacity_a, capacity_b) in (1..=9).flat_map(|a| (1..=9).map(move |b| (a, b))) {
        for amount in 0..=capacity_a {
            let input = format!("{capacity_a} {capacity_b} {amount}\n");
            let output = solve_input(&["--judge", "cses-3213"], &input);
            let step_count = output.lines().count() - 1;
            let expected = compute_min_volume([capacity_a, capacity_b], amount)
                .map_or("-1".into(), |volume| format!("{step_count} {volume}"));
            assert_eq!(output.lines().next(), Some(&*expected), "{input}");
        }
    }
}

#[test]
fn step_count_is_exact_at_max_capacity() {
    let max_capacity = 10_u64.pow(18);
    let amount = max_capacity / 2;
    // With capacities 1 and n, each unit in B takes a fill and a pour. With n - 1 and n, filling B
    // and pouring leaves 1 in two operations, and each further unit takes four.
    let input =
        format!("1 {max_capacity} {amount}\n{} {max_capacity} {amount}\n", max_capacity - 1);
    let expected = format!("{}\n{}\n", 2 * amount, 2 + 4 * (amount - 1));
    assert_eq!(solve_input(&["--steps"], &input), expected);
}

#[test]
fn plan_longer_than_output_buffer_is_complete() {
    let expected = format!("fill B\npour B A\n{}success\n", "empty A\npour B A\n".repeat(29_999));
    assert_answers(&[], &[("1 100000 70000\n".into(), expected)]);
}

/// The encoder uses fixed-point fractions, which must be exact even where a level is within one
/// unit of wrapping around the capacity.
#[test]
fn encoded_operations_match_simulation_for_huge_capacities() {
    let mut random = Random(1);
    let scale = 10_u64.pow(18) / 41;
    for _ in 0..3000 {
        let capacities @ [capacity_a, capacity_b] =
            [(); 2].map(|()| random.next_in_range(1, 40) * scale + random.next_in_range(0, 2));
        let fill_count = u128::from(random.next_in_range(1, 200));
        let amount = fill_count * u128::from(capacity_a) % u128::from(capacity_b);
        let amount = u64::try_from(amount).unwrap();
        let cycle = find_best_cycle(capacities, amount, &[1], |cycle| cycle.step_count).unwrap();
        let decoded: Vec<_> = encode_operations(&cycle).flat_map(decode_operations).collect();
        assert_eq!(decoded, cycle.list_operations(), "{capacities:?} {amount}");
    }
}

#[test]
fn plan_just_over_operation_limit_is_rejected() {
    let output = run_solver(&[], "1 9000000000 500000001\n");
    assert_eq!((output.exit_code, &*output.stdout), (Some(1), ""));
    assert!(output.stderr.contains("1000000002"), "{output:?}");
}

#[test]
fn closed_form_matches_generic_searches() {
    for capacities in (0..=12).flat_map(|a| (0..=12).map(move |b| [a, b])) {
        for amount in 0..=13 {
            for (target, goal_jugs) in [
                (Target::InJug(0, amount), &[0][..]),
                (Target::InJug(1, amount), &[1]),
                (Target::InAnyJug(amount), &[0, 1]),
            ] {
                let problem = JugProblem { capacities, start: [0, 0], target, has_tap: true };
                let actual = [
                    find_best_cycle(capacities, amount, goal_jugs, |cycle| cycle.step_count),
                    find_best_cycle(capacities, amount, goal_jugs, Cycle::compute_volume),
                ]
                .map(|cycle| cycle.as_ref().map(Cycle::list_operations));
                // A maximum array length of 0 selects the hash table.
                for max_array_length in [0, 1000] {
                    let create_indexer = || JugStateIndexer::new(&problem, 1000, max_array_length);
                    let expected = [
                        find_shortest_plan_compact(&problem, create_indexer()).unwrap(),
                        find_cheapest_plan(&problem, create_indexer()).unwrap(),
                    ];
                    assert_eq!(actual, expected, "{capacities:?} {amount} {goal_jugs:?}");
                }
            }
        }
    }
}

#[test]
fn plans_match_reference_on_random_instances() {
    let mut random = Random(1);
    for _ in 0..1500 {
        let instance = JugInstance::generate_random(&mut random);
        for (objective, objective_name) in
            [(Objective::StepCount, "steps"), (Objective::Volume, "water")]
        {
            let expected = format_operations(instance.find_optimal_plan(objective));
            let args = ["--least", objective_name, "--goal", instance.get_goal_option()];
            assert_answers(&args, &[(instance.format_input(), expected)]);
        }
    }
}

/// Scaling every volume preserves the plan, but selects a different method of indexing states.
#[test]
fn plan_is_independent_of_state_indexing() {
    for (capacities, amount) in
        [(&[6_u64, 10, 15][..], 1), (&[31, 37, 41], 20), (&[4, 9, 14, 20, 27], 1)]
    {
        let solve_scaled = |scale: u64| {
            let volumes = capacities.iter().chain([&amount]);
            let tokens: Vec<_> = volumes.map(|volume| (volume * scale).to_string()).collect();
            solve_input(&[], &format!("jugs {}", tokens.join(" ")))
        };
        let expected = solve_scaled(1);
        assert!(expected.ends_with("success\n"));
        assert_eq!(solve_scaled(1000), expected);
        assert_eq!(solve_scaled(10_u64.pow(16)), expected);
    }
}

#[test]
fn streamed_cases_match_individually_solved_cases() {
    let mut random = Random(2);
    let values = ["1", "2", "7", "9", "30", "31", "32"];
    let lines: Vec<_> =
        (0..4000).map(|_| [(); 3].map(|()| random.choose_from(&values)).join(" ") + "\n").collect();
    let cases: Vec<_> = lines.iter().map(|line| (line.clone(), solve_input(&[], line))).collect();
    assert_answers(&[], &cases);

    let case_numbers = solve_input(&["--output", "{case}", "--none", "{case}"], &lines.concat());
    assert!(case_numbers.lines().zip(1..).all(|(line, number)| line == number.to_string()));
}

#[test]
fn replay_returns_levels_and_volume_moved() {
    let target = Target::InJug(1, 2);
    let problem = JugProblem { capacities: [3, 5], start: [0, 0], target, has_tap: true };
    let indexer = JugStateIndexer::new(&problem, 100, 100);
    let plan = find_shortest_plan_compact(&problem, indexer).unwrap().unwrap();
    let levels = replay_levels(&problem, &plan);
    assert_eq!(levels, [[0, 0], [0, 5], [3, 2]]);
    assert_eq!(compute_volume_moved(&levels), 5);
    assert_eq!(compute_volume_moved(&levels[1..]), 3);
}
