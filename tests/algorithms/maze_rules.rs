//! The optional maze rules and the grid outputs, compared with reference solvers on random mazes.

use std::collections::{BTreeMap, BTreeSet};

use solver::algorithms::maze::cell_grid::{Cell, CellGrid};
use solver::algorithms::maze::point::Point;
use solver::algorithms::maze::rules::{MazeRules, RuleOptions};
use solver::algorithms::maze::state_space::MazeProblem;
use solver::algorithms::search::problem::StateIndexer;
use solver::random::Random;

use crate::reference::maze::SymbolMaze;
use crate::reference::state_maze::{Route, Rule, StateMaze, format_moves};
use crate::support::harness::{
    assert_no_failures, build_format, get_verdict, run_solver, solve_input, split_arguments,
    try_solve,
};

/// Every rule. The first [`STATE_RULE_COUNT`] conflict with every query.
const RULES: [Rule; 9] = [
    Rule::Keys,
    Rule::WallBreaks,
    Rule::TurnCost,
    Rule::Heading,
    Rule::MoveWeights,
    Rule::NoCornerCutting,
    Rule::ListedCosts,
    Rule::ZeroCosts,
    Rule::NumberCosts,
];
const STATE_RULE_COUNT: usize = 4;
const MAX_REPORTED_FAILURES: usize = 4;
const GRID_OPTIONS: &str = "--input '{rows} {cols} {grid}' --wall # --floor .~^";

/// Generates `count` mazes for each of `rules` alone, and `4 * count` for random subsets of them.
fn generate_mazes(rules: &[Rule], count: usize, max_size: [usize; 2]) -> Vec<StateMaze> {
    let mut random = Random(1);
    let mut rule_sets: Vec<_> = rules.repeat(count).into_iter().map(|rule| vec![rule]).collect();
    for _ in 0..4 * count {
        rule_sets.push(rules.iter().copied().filter(|_| random.next_bool(35)).collect());
    }
    rule_sets.iter().map(|rules| StateMaze::generate_random(rules, max_size, &mut random)).collect()
}

/// Asserts that `check_maze` succeeds on all of `mazes`. Reports the shortest failure messages.
#[track_caller]
fn assert_property(mazes: &[StateMaze], check_maze: impl Fn(&StateMaze) -> Result<(), String>) {
    let mut failures: Vec<_> = mazes.iter().filter_map(|maze| check_maze(maze).err()).collect();
    failures.sort_by_key(String::len);
    failures.truncate(MAX_REPORTED_FAILURES);
    assert_no_failures(&failures);
}

/// Fails unless the solver prints `expected` for `maze` with the output template `template`.
fn check_answer(maze: &StateMaze, template: &str, expected: &str) -> Result<(), String> {
    let (options, input) = (maze.format_options(), maze.format_input());
    let options = format!("{options} --output '{template}'");
    let actual = try_solve(&build_format(&split_arguments(&options)), &input);
    if actual.as_deref() != Ok(expected) {
        return Err(format!("{options} on\n{input}expected {expected:?}, found {actual:?}"));
    }
    check_verdict(maze, template, expected, true)
}

/// Fails unless the checker accepts `output` if `is_correct`, and rejects it otherwise.
fn check_verdict(
    maze: &StateMaze,
    template: &str,
    output: &str,
    is_correct: bool,
) -> Result<(), String> {
    let (options, input) = (maze.format_options(), maze.format_input());
    let options = format!("{options} --output '{template}'");
    let verdict = get_verdict(&build_format(&split_arguments(&options)), &input, output);
    let prefix = if is_correct { "ok " } else { "wrong " };
    if verdict.starts_with(prefix) {
        return Ok(());
    }
    Err(format!("{options} on\n{input}with\n{output}expected {prefix:?}, found {verdict:?}"))
}

fn format_answer(route: Option<&Route>) -> String {
    route.map_or("none\n".into(), |route| {
        format!("{} {}\n", route.cost, format_moves(&route.move_ids))
    })
}

/// Returns copies of `maze` that each differ in one rule. A best route of a copy is often illegal
/// or suboptimal in `maze`.
fn list_variants(maze: &StateMaze) -> [StateMaze; 7] {
    let mut variants = [(); 7].map(|()| maze.clone());
    variants[0].max_break_count += 1;
    variants[1].max_break_count = 0;
    variants[2].rules.retain(|&rule| rule != Rule::NoCornerCutting);
    (variants[3].turn_cost, variants[3].heading) = (None, None);
    for next_move in &mut variants[4].moves {
        next_move.weight = 1;
    }
    for (index, replaced_symbols) in [(5, "AB"), (6, "~_0129")] {
        let symbols = variants[index].rows.iter_mut().flatten();
        for symbol in symbols.filter(|symbol| replaced_symbols.contains(**symbol)) {
            *symbol = '.';
        }
    }
    variants
}

/// An output with only the cost selects the searches that keep no route.
#[test]
fn least_cost_matches_reference() {
    assert_property(&generate_mazes(&RULES, 100, [5, 6]), |maze| {
        let expected = maze.find_best_route().map_or("none".into(), |route| route.cost.to_string());
        check_answer(maze, "{cost}", &(expected + "\n"))
    });
}

#[test]
fn best_route_matches_reference() {
    assert_property(&generate_mazes(&RULES, 200, [5, 6]), |maze| {
        check_answer(maze, "{cost} {moves}", &format_answer(maze.find_best_route().as_ref()))
    });
}

#[test]
fn cost_without_moves_and_cell_sum_match_reference() {
    assert_property(&generate_mazes(&RULES, 60, [5, 6]), |maze| {
        let route = maze.find_best_route();
        for (template, start_cost) in
            [("{cost}", 0), ("{cell_sum}", maze.get_cell_cost(maze.start))]
        {
            let total = route.as_ref().map(|route| format!("{}\n", route.cost + start_cost));
            check_answer(maze, template, total.as_deref().unwrap_or("none\n"))?;
            if let Some(route) = &route {
                let wrong_total = format!("{}\n", route.cost + start_cost + 1);
                check_verdict(maze, template, &wrong_total, false)?;
            }
        }
        Ok(())
    });
}

#[test]
fn checker_accepts_best_route_under_reversed_move_order() {
    assert_property(&generate_mazes(&RULES, 100, [5, 6]), |maze| {
        let mut reversed_maze = maze.clone();
        reversed_maze.moves.reverse();
        let answer = format_answer(reversed_maze.find_best_route().as_ref());
        check_verdict(maze, "{cost} {moves}", &answer, true)
    });
}

#[test]
fn checker_rejects_costlier_and_illegal_routes() {
    assert_property(&generate_mazes(&RULES, 100, [5, 6]), |maze| {
        let best_cost = maze.find_best_route().map(|route| route.cost);
        check_verdict(maze, "{moves}", "none\n", best_cost.is_none())?;
        for route in list_variants(maze).iter().filter_map(StateMaze::find_best_route) {
            let actual_cost = maze.replay_route(&route.move_ids).map(|(cost, _)| cost);
            if actual_cost.is_some() && actual_cost == best_cost {
                continue;
            }
            let moves = format_moves(&route.move_ids);
            check_verdict(maze, "{moves}", &format!("{moves}\n"), false)?;
            for cost in [best_cost, actual_cost].into_iter().flatten() {
                check_verdict(maze, "{cost} {moves}", &format!("{cost} {moves}\n"), false)?;
            }
        }
        Ok(())
    });
}

#[test]
fn route_grid_marks_best_route() {
    assert_property(&generate_mazes(&RULES, 60, [5, 6]), |maze| {
        let replay = maze.find_best_route().and_then(|route| maze.replay_route(&route.move_ids));
        let expected = replay.map_or("none\n".into(), |(_, mask)| maze.format_route_grid(mask));
        check_answer(maze, "{route_grid}", &expected)
    });
}

#[test]
fn checker_accepts_route_grid_only_for_best_routes() {
    assert_property(&generate_mazes(&RULES, 60, [3, 4]), |maze| {
        let Some(route) = maze.find_best_route() else { return Ok(()) };
        let step_counts = maze.list_route_masks(route.cost);
        // A least-cost route with more steps than `route` may contain a cycle of cost 0, so its
        // verdict is not asserted.
        let is_best = |mask: &&u64| step_counts[*mask] <= route.move_ids.len();
        let check_mask = |mask, is_correct| {
            check_verdict(maze, "{route_grid}", &maze.format_route_grid(mask), is_correct)
        };
        for &mask in step_counts.keys().filter(is_best).take(4) {
            check_mask(mask, true)?;
            let mutants = maze.list_points().map(|point| mask ^ maze.get_cell_bit(point));
            for mutant in mutants.filter(|mutant| !step_counts.contains_key(mutant)) {
                check_mask(mutant, false)?;
            }
        }
        Ok(())
    });
}

#[test]
fn distance_grid_matches_reference() {
    assert_property(&generate_mazes(&RULES[STATE_RULE_COUNT..], 60, [4, 5]), |maze| {
        let format_distances = |offset: u64| {
            maze.format_cells(" ", |point| {
                let route = maze.find_best_route_to(point);
                route.map_or("-1".into(), |route| (route.cost + offset).to_string())
            })
        };
        check_answer(maze, "{distance_grid}", &format_distances(0))?;
        check_verdict(maze, "{distance_grid}", &format_distances(1), false)
    });
}

#[test]
fn grid_outputs_use_wall_and_route_texts() {
    for (output, expected) in [
        ("{distance_grid} --output-wall X", "0 1 X -1\nX 2 X X\nX 3 4 X\n"),
        ("{route_grid} --output-wall X --output-route o", "SoX.\nXoXX\nXoEX\n"),
    ] {
        let options = format!("{GRID_OPTIONS} --from S --to E --output {output}");
        let input = "3 4\nS.#.\n#.##\n#.E#\n";
        assert_eq!(solve_input(&split_arguments(&options), input), expected, "{output}");
    }
}

#[test]
fn region_sizes_match_reference() {
    let mut random = Random(1);
    let move_sets = ["0,1 1,0 0,-1 -1,0", "1,1 -1,-1 0,1 0,-1", "1,2 -1,-2 2,-1 -2,1"];
    for directions in move_sets.into_iter().cycle().take(60) {
        let maze = SymbolMaze::generate_random(directions, &mut random);
        let mut unvisited = BTreeSet::from_iter(maze.find_points(|symbol| symbol != '#'));
        let mut sizes = Vec::new();
        while let Some(point) = unvisited.pop_first() {
            let component = maze.compute_optimal_routes(&[point]);
            unvisited.retain(|point| !component.contains_key(point));
            sizes.push(component.len());
        }
        sizes.sort_unstable();
        let size_texts: Vec<_> = sizes.iter().map(usize::to_string).collect();
        let expected = format!("{}:{}\n", sizes.last().unwrap_or(&0), size_texts.join(","));
        let options = format!(
            "{GRID_OPTIONS} --directions '{directions}' --join , \
             --output {{largest_region}}:{{region_sizes}}"
        );
        let (args, input) = (split_arguments(&options), maze.format_input());
        assert_eq!(solve_input(&args, &input), expected, "{options} on\n{input}");
        let verdict = get_verdict(&build_format(&args), &input, &expected);
        assert!(verdict.starts_with("ok "), "{options} on\n{input}{verdict}");
    }
}

#[test]
fn grid_without_floor_has_no_regions() {
    let options = format!("{GRID_OPTIONS} --output '{{largest_region}} [{{region_sizes}}]'");
    assert_eq!(solve_input(&split_arguments(&options), "1 2\n##\n"), "0 []\n");
}

/// Returns the number of routes from `point` to an exit. The moves of `maze` must be acyclic.
fn count_routes(maze: &SymbolMaze, point: Point, cache: &mut BTreeMap<Point, u128>) -> u128 {
    match maze.rows.get(point.row).and_then(|row| row.get(point.column)) {
        None | Some('#') => return 0,
        Some('E') => return 1,
        Some(_) if cache.contains_key(&point) => return cache[&point],
        Some(_) => {}
    }
    let neighbors = maze.moves.iter().filter_map(|&(row_delta, column_delta)| {
        let row = point.row.checked_add_signed(row_delta)?;
        Some(Point { row, column: point.column.checked_add_signed(column_delta)? })
    });
    let route_count = neighbors.map(|neighbor| count_routes(maze, neighbor, cache)).sum();
    cache.insert(point, route_count);
    route_count
}

#[test]
fn acyclic_route_count_matches_reference() {
    let mut random = Random(1);
    let move_sets = ["0,1 1,0", "0,-1 -1,0 -1,-1", "1,-1 0,1 1,0", "-1,2 1,-1 0,1", "-1,1 1,1 0,1"];
    for directions in move_sets.into_iter().cycle().take(400) {
        let mut maze = SymbolMaze::generate_random(directions, &mut random);
        maze.add_markers("SEE", &mut random);
        let start = maze.find_points(|symbol| symbol == 'S')[0];
        let route_count = count_routes(&maze, start, &mut BTreeMap::new());
        let modulus = random.choose_from(&[1, 2, 7, 1_000_000_007]);
        for (modulus_option, expected) in
            [(String::new(), route_count), (format!("--modulus {modulus}"), route_count % modulus)]
        {
            let options = format!(
                "{GRID_OPTIONS} --from S --to E --directions '{directions}' --output {{routes}} \
                 {modulus_option}"
            );
            let input = maze.format_input();
            let actual = solve_input(&split_arguments(&options), &input);
            assert_eq!(actual, format!("{expected}\n"), "{options} on\n{input}");
        }
    }
}

#[test]
fn route_count_overflow_requires_modulus() {
    const MODULUS: u128 = 9_000_000_000_000_000_000;
    let options = "--input {side} --from 0,0 --to -1,-1 --directions '0,1 1,0' --output {routes}";
    let error = try_solve(&build_format(&split_arguments(options)), "100\n").unwrap_err();
    assert!(error.contains("--modulus"), "{error}");
    let mut route_counts = [1; 100];
    for column in (1..100).cycle().take(99 * 99) {
        route_counts[column] = (route_counts[column] + route_counts[column - 1]) % MODULUS;
    }
    let actual = solve_input(&split_arguments(&format!("{options} --modulus {MODULUS}")), "100\n");
    assert_eq!(actual, format!("{}\n", route_counts[99]));
}

#[test]
fn break_field_sets_limit_for_each_case() {
    let args = split_arguments("--input '{rows} {cols} {breaks} {grid}' --wall # --steps");
    assert_eq!(solve_input(&args, "1 4 2\nS##E\n1 4 1\nS##E\n"), "3\nimpossible\n");
}

#[test]
fn break_limit_above_cell_count_adds_no_states() {
    for rule in ["", "--turn-cost 1"] {
        let options =
            format!("--keys a=A --break-walls 1000000000 {rule} --join , --output {{moves}}");
        let actual = solve_input(&split_arguments(&options), "a#SA#E\n");
        assert_eq!(actual, "left,left,right,right,right,right,right\n", "{rule}");
    }
}

#[test]
fn state_count_has_break_layers_only_below_cell_entry_count() {
    let terrain = CellGrid(vec![vec![Cell::Floor(1); 5]; 3]);
    // With two keys, a best route enters the 15 cells at most 45 times.
    for (max_break_count, break_layer_count) in [(0, 1), (44, 45), (45, 1), (46, 1)] {
        let options = RuleOptions { key_count: 2, max_break_count, ..RuleOptions::default() };
        let rules = MazeRules { terrain: &terrain, moves: &[(0, 1)], options };
        let problem = MazeProblem::new(&rules, Point { row: 0, column: 0 }, &[]);
        let index_count = problem.create_indexer().unwrap().index_count();
        assert_eq!(index_count, 15 * 4 * break_layer_count + 1, "{max_break_count}");
    }
}

#[test]
fn checker_accepts_route_grid_only_with_its_own_list() {
    assert_property(&generate_mazes(&RULES, 40, [4, 4]), |maze| {
        let mut reversed_maze = maze.clone();
        reversed_maze.moves.reverse();
        let (Some(route), Some(other_route)) =
            (maze.find_best_route(), reversed_maze.find_best_route())
        else {
            return Ok(());
        };
        let [grid, other_grid] = [&route, &other_route]
            .map(|route| maze.format_route_grid(maze.replay_route(&route.move_ids).unwrap().1));
        let moves = format_moves(&other_route.move_ids);
        let template = "{steps}:\\n{route_grid}\\nmoves: {moves}";
        let step_count = other_route.move_ids.len();
        let format_output = |grid| format!("{step_count}:\n{grid}moves: {moves}\n");
        check_verdict(maze, template, &format_output(&other_grid), true)?;
        check_verdict(maze, template, &format_output(&grid), grid == other_grid)
    });
}

#[test]
fn rule_conflict_names_both_options() {
    for rule in ["--keys a=A", "--break-walls 1", "--turn-cost 1"] {
        for (feature, feature_name) in [
            ("--fire F", "--fire"),
            ("--route dfs", "--route"),
            ("--route all", "--route"),
            ("--output {routes}", "{routes}"),
            ("--output {region_sizes}", "{region_sizes}"),
            ("--output {distance_grid}", "{distance_grid}"),
        ] {
            let options = format!("{rule} {feature}");
            let args = split_arguments(&options);
            let output = run_solver(&args, "S.E\n");
            assert_eq!(output.exit_code, Some(2), "{options}: {output:?}");
            let has_names = output.stderr.contains(args[0]) && output.stderr.contains(feature_name);
            assert!(has_names, "{options}: {output:?}");
        }
    }
}
