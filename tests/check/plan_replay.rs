//! The checker's verdicts on mutated and alternative plans, compared with a reference replay.

use solver::random::Random;

use crate::reference::crossing::{CrossingState, TravellerMask, TwoGroupCrossing};
use crate::reference::jugs::{
    OPERATION_NAMES, apply_operation, format_plan, list_reachable_states,
};
use crate::reference::maze::{
    DEFAULT_ORDER, apply_move, find_shortest_route, format_maze, format_route, generate_maze,
};
use crate::support::harness::{build_format, get_verdict, run_solver, write_temp_file};

/// The result of the reference replay of a plan.
#[derive(Clone, Copy)]
struct ReplayResult {
    reaches_goal: bool,
    has_optimal_length: bool,
}

/// Returns `plan` with one move deleted, replaced or inserted. A new move is in `0..move_count`.
fn mutate_plan(plan: &[usize], move_count: usize, random: &mut Random) -> Vec<usize> {
    let (prefix, suffix) = plan.split_at(random.next_index(plan.len() + 1));
    let new_move = &[random.next_index(move_count)];
    let shortened_suffix = suffix.get(1..).unwrap_or_default();
    let deletion = [prefix, &[], shortened_suffix];
    let replacement = [prefix, new_move, shortened_suffix];
    let insertion = [prefix, new_move, suffix];
    random.choose_from(&[deletion, replacement, insertion]).concat()
}

/// Asserts that the verdicts on `output`, with and without `--any-length`, agree with `replay`.
fn assert_verdicts_match_replay(input: &str, output: &str, replay: ReplayResult) {
    for (args, is_accepted) in [
        (&[][..], replay.reaches_goal && replay.has_optimal_length),
        (&["--any-length"], replay.reaches_goal),
    ] {
        let verdict = get_verdict(&build_format(args), input, output);
        let expected_prefix = if is_accepted { "ok " } else { "wrong answer " };
        assert!(verdict.starts_with(expected_prefix), "{args:?}\n{input}{output}{verdict}");
    }
}

#[test]
fn verdicts_match_reference_on_mutated_jug_plans() {
    let mut random = Random(1);
    for _ in 0..200 {
        let capacities @ [capacity_a, capacity_b] = [(); 2].map(|()| 1 + random.next_index(7));
        let states = list_reachable_states(capacities);
        let amount = states[random.next_index(states.len())].levels[1];
        let optimal_plan = &states.iter().find(|state| state.levels[1] == amount).unwrap().plan;
        let plan = mutate_plan(optimal_plan, OPERATION_NAMES.len(), &mut random);
        let final_levels =
            plan.iter().fold([0, 0], |levels, &index| apply_operation(capacities, levels, index));
        let replay = ReplayResult {
            reaches_goal: final_levels[1] == amount,
            has_optimal_length: plan.len() == optimal_plan.len(),
        };
        let input = format!("{capacity_a} {capacity_b} {amount}\n");
        assert_verdicts_match_replay(&input, &format_plan(Some(&plan)), replay);
    }
}

#[test]
fn verdicts_match_reference_on_mutated_routes() {
    let mut random = Random(2);
    for _ in 0..200 {
        let maze = generate_maze(3, 4, &mut random);
        let optimal_route = find_shortest_route(&maze, DEFAULT_ORDER).unwrap_or_default();
        let mut route = mutate_plan(&optimal_route, 4, &mut random);
        if random.next_bool(50) {
            route = mutate_plan(&route, 4, &mut random);
        }
        let final_point =
            route.iter().try_fold(maze.start, |point, &index| apply_move(&maze, point, index));
        let replay = ReplayResult {
            reaches_goal: final_point == Some(maze.exit),
            has_optimal_length: route.len() == optimal_route.len(),
        };
        assert_verdicts_match_replay(&format_maze(&maze), &format_route(Some(&route)), replay);
    }
}

#[test]
fn verdicts_match_reference_on_mutated_crossings() {
    let mut random = Random(3);
    for (family_count, seat_count, rowing_cub_count) in [(2, 2, 1), (2, 3, 0), (3, 2, 1), (3, 4, 3)]
    {
        let puzzle = TwoGroupCrossing::new_tigers(family_count, seat_count, rowing_cub_count);
        let optimal_plan: Vec<_> =
            puzzle.find_shortest_plan().unwrap().into_iter().map(|crew| crew as usize).collect();
        for _ in 0..60 {
            let plan: Vec<_> =
                mutate_plan(&optimal_plan, puzzle.get_full_mask() as usize, &mut random)
                    .into_iter()
                    .map(|crew| TravellerMask::try_from(crew).unwrap())
                    .collect();
            let final_state = plan.iter().try_fold(puzzle.get_start_state(), |state, &crew| {
                puzzle.apply_crossing(state, crew)
            });
            let replay = ReplayResult {
                reaches_goal: final_state == Some(CrossingState::GOAL),
                has_optimal_length: plan.len() == optimal_plan.len(),
            };
            let output = puzzle.format_plan(Some(&plan));
            assert_verdicts_match_replay(&puzzle.format_input(), &output, replay);
        }
    }
}

#[test]
fn all_32_shortest_plans_of_default_tigers_are_accepted() {
    const CROSSING_COUNT: usize = 13;
    let puzzle = TwoGroupCrossing::new_tigers(3, 2, 1);
    let optimal_crews = puzzle.compute_optimal_crews();
    let mut plans = vec![(puzzle.get_start_state(), Vec::new())];
    for _ in 0..CROSSING_COUNT {
        let mut extended_plans = Vec::new();
        for (state, plan) in plans {
            for &crew in &optimal_crews[&state] {
                let successor = puzzle.apply_crossing(state, crew).unwrap();
                extended_plans.push((successor, [&plan[..], &[crew]].concat()));
            }
        }
        plans = extended_plans;
    }
    let output: String = plans.iter().map(|(_, plan)| puzzle.format_plan(Some(plan))).collect();
    let input_path = write_temp_file("input", "tigers\n".repeat(32));
    assert_eq!(run_solver(&["check", &input_path, "-"], output).stderr, "ok 32 cases\n");
}
