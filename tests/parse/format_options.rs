//! Token grids, end-of-input options and output fields: solving, checking, generating and errors.

use std::fs;

use crate::support::harness::{
    assert_no_failures, build_format, find_files, get_temp_path, get_verdict,
    run_in_temp_directory, run_solver, solve_input, split_arguments, try_solve, write_temp_file,
};

const CORNER_OPTIONS: &str = "--from 0,0 --to -1,-1 --steps";
const JUG_OPTIONS: &str = "--input '{a} {b} {amount}'";
const MAZE_OPTIONS: &str = "--input '{rows} {cols}\\n{grid}' --wall # --floor . --from S --to E";

/// Asserts that the solver prints `expected` for `input`, and that the checker accepts it.
#[track_caller]
fn assert_answer(options: &str, input: &str, expected: &str) {
    assert_eq!(solve_input(&split_arguments(options), input), expected, "{options} on\n{input}");
    assert_verdict_prefix(options, input, expected, "ok ");
}

#[track_caller]
fn assert_verdict_prefix(options: &str, input: &str, output: &str, prefix: &str) {
    let verdict = get_verdict(&build_format(&split_arguments(options)), input, output);
    assert!(verdict.starts_with(prefix), "{options} on {input:?} with {output:?}: {verdict}");
}

#[track_caller]
fn assert_input_error(options: &str, input: &str) {
    let result = try_solve(&build_format(&split_arguments(options)), input);
    assert!(result.is_err(), "{options} on {input:?}: {result:?}");
}

fn is_valid_input(options: &str, input: &str) -> bool {
    run_solver(&split_arguments(&format!("validate {options}")), input).exit_code == Some(0)
}

/// Runs `gen` with several seeds and returns its outputs. Asserts that `validate` accepts each
/// one, and that the checker accepts the solver's answer to it.
#[track_caller]
fn generate_valid_inputs(options: &str) -> Vec<String> {
    let mut inputs = Vec::new();
    for seed in 1..=5 {
        let output = run_in_temp_directory(&format!("gen {options} --size 6 --seed {seed}"));
        assert_eq!(output.exit_code, Some(0), "{options}: {output:?}");
        let input = output.stdout;
        let validation = run_solver(&split_arguments(&format!("validate {options}")), &input);
        assert_eq!(validation.exit_code, Some(0), "{options} on\n{input}{validation:?}");
        let answer = solve_input(&split_arguments(options), &input);
        assert_verdict_prefix(options, &input, &answer, "ok ");
        inputs.push(input);
    }
    inputs
}

#[test]
fn array_grid_determines_its_size() {
    let options = format!("--input {{array_grid}} --wall 1 --floor 0 {CORNER_OPTIONS}");
    assert_answer(&options, "[[0,0,0],[1,1,0]]\n[[0,1],[1,0]]\n[[0]]\n", "3\nimpossible\n0\n");
    assert_answer(&options, "[\n  [0, 1],\n  [0, 0]\n]\n", "2\n");
    for input in ["[[0,0],[0]]\n", "[[0,0],[0,0]\n", "[[0,2],[0,0]]\n", "[]\n"] {
        assert_input_error(&options, input);
    }
    for input in generate_valid_inputs(&options) {
        assert!(input.starts_with("[[0") && input.ends_with("0]]\n"), "{input}");
        assert!(!input.contains([' ', '"']), "{input}");
    }
}

#[test]
fn array_grid_quotes_symbols_and_has_bounds() {
    let options = format!("--input '{{array_grid 2..3}}' --wall + --floor . {CORNER_OPTIONS}");
    assert_answer(&options, "[[\".\",\"+\"],[\".\",\".\"]]\n", "2\n");
    assert!(is_valid_input(&options, "[[\".\",\"+\"],[\".\",\".\"]]\n"));
    assert!(!is_valid_input(&options, "[[\".\",\".\"]]\n"));
    assert!(!is_valid_input(&options, "[[\".\"],[\".\"]]\n"));
    let options = options.replace("2..3", "2..9");
    assert!(generate_valid_inputs(&options).iter().all(|input| input.starts_with("[[\".\",")));
}

#[test]
fn alias_maps_token_to_symbol() {
    let symbol_options =
        format!("--alias '-1=# true=# false=.' --wall # --floor . {CORNER_OPTIONS}");
    let spaced_options = format!("--input '{{rows}} {{cols}}\\n{{spaced_grid}}' {symbol_options}");
    let array_options = format!("--input {{array_grid}} {symbol_options}");
    assert_answer(&spaced_options, "2 3\nfalse -1 true\nfalse false false\n", "3\n");
    assert_answer(&spaced_options, "2 2\nfalse -1\ntrue false\n", "impossible\n");
    assert_answer(&array_options, "[[false,true],[false,false]]\n", "2\n");
    assert_answer(&symbol_options, "false,-1\nfalse,false\n", "2\n");
    assert_input_error(&spaced_options, "1 3\nfalse -2 false\n");
    for options in [spaced_options, array_options] {
        let inputs = generate_valid_inputs(&options).concat();
        assert!(inputs.contains("false") && !inputs.contains(['#', '.']), "{inputs}");
    }
}

#[test]
fn empty_wall_option_disables_walls() {
    let options =
        format!("--input '{{rows}} {{cols}}\\n{{grid}}' --wall '' --floor .# {CORNER_OPTIONS}");
    assert_answer(&options, "2 2\n.#\n#.\n", "2\n");
    let options = options.replace(".#", ".");
    assert_input_error(&options, "2 2\n.#\n..\n");
    assert!(!generate_valid_inputs(&options).concat().contains('#'));
}

#[test]
fn other_border_excludes_start() {
    let options = MAZE_OPTIONS.replace("--to E", "--steps --to other-border");
    assert_answer(&options, "3 3\n#S#\n#..\n###\n", "2\n");
    assert_answer(&options, "3 3\n#S#\n#.#\n###\n", "impossible\n");
    assert_answer(&options, "3 3\n#.#\n#S#\n###\n", "1\n");
    assert_answer(&options, "1 1\nS\n", "impossible\n");
    assert_answer(&options.replace("other-", ""), "3 3\n#S#\n#..\n###\n", "0\n");
    assert_verdict_prefix(&options, "3 3\n#S#\n#..\n###\n", "0\n", "wrong ");
    generate_valid_inputs(&options);
}

#[test]
fn rest_field_ignores_remaining_input() {
    let jug_options = "--input '{a} {b} {amount}{rest}' --output {amount}";
    assert_answer(jug_options, "3 5 4 any text\n7 9 2\n", "4\n");
    assert_answer(jug_options, "3 5 4\n", "4\n");
    let maze_options = MAZE_OPTIONS.replace("{grid}", "{grid}\\n{rest}") + " --steps";
    assert_answer(&maze_options, "1 3\nS.E\n1 2\nSE\n?\n", "2\n");
    generate_valid_inputs(jug_options);
    generate_valid_inputs(&maze_options);
    let output = run_solver(&["--input", "{a} {b} {rest} {amount}"], "");
    assert!(output.exit_code == Some(2) && output.stderr.contains("{rest}"), "{output:?}");
}

#[test]
fn sentinel_ends_input() {
    for (options, sentinel, case, answer) in [
        (MAZE_OPTIONS, "0 0", "1 3\nS.E\n", "2\n"),
        (MAZE_OPTIONS, "END", "1 3\nS.E\n", "2\n"),
        (JUG_OPTIONS, "-1 -1 -1", "3 5 5\n", "1\n"),
    ] {
        let options = format!("{options} --steps --sentinel '{sentinel}'");
        let terminated_input = format!("{case}{case}{sentinel}\n");
        assert_answer(&options, &terminated_input, &answer.repeat(2));
        assert_answer(&options, case, answer);
        assert!(is_valid_input(&options, &terminated_input), "{options}");
        assert!(!is_valid_input(&options, case), "{options}");
        for input in generate_valid_inputs(&options) {
            assert_eq!(input.lines().last(), Some(sentinel), "{options}");
        }
    }
}

#[test]
fn case_separator_is_written_only_between_answers() {
    let options = format!("{JUG_OPTIONS} --steps --case-separator '---\\n'");
    let input = "3 5 5\n2 4 3\n3 5 5\n";
    assert_answer(&options, input, "1\n---\nimpossible\n---\n1\n");
    assert_answer(&options, "3 5 5\n", "1\n");
    assert_verdict_prefix(&options, input, "1\nimpossible\n1\n", "wrong ");
    assert_verdict_prefix(&options, "3 5 5\n", "1\n---\n", "wrong ");
    let options = format!("{MAZE_OPTIONS} --steps --case-separator '\\n'");
    assert_answer(&options, "1 2\nSE\n1 3\nS.E\n", "1\n\n2\n");
    generate_valid_inputs(&options);
}

#[test]
fn input_fields_are_echoed_and_verified() {
    let options =
        format!("{MAZE_OPTIONS} --output '{{rows}} {{cols}}: {{steps}}' --none 'no {{cols}}'");
    let input = "1 3\nS.E\n1 4\nS#.E\n";
    assert_answer(&options, input, "1 3: 2\nno 4\n");
    assert_verdict_prefix(&options, input, "3 1: 2\nno 4\n", "wrong ");
    assert_verdict_prefix(&options, input, "1 3: 2\nno 3\n", "wrong ");
    generate_valid_inputs(&options);
    let options = format!("{JUG_OPTIONS} --output '{{amount}} {{steps}}'");
    assert_answer(&options, "3 5 5\n", "5 1\n");
    assert_verdict_prefix(&options, "3 5 5\n", "3 1\n", "wrong ");
}

#[test]
fn skip_field_matches_any_single_token() {
    for (options, input) in [(MAZE_OPTIONS, "1 2\nSE\n"), (JUG_OPTIONS, "3 5 5\n")] {
        let options = format!("{options} --output 'nodes {{skip}} steps {{steps}}'");
        assert_answer(&options, input, "nodes ? steps 1\n");
        for (output, prefix) in [
            ("nodes 1234 steps 1\n", "ok "),
            ("nodes n/a steps 1\n", "ok "),
            ("nodes steps 1\n", "wrong "),
            ("nodes 12 34 steps 1\n", "wrong "),
            ("nodes 1234 steps 2\n", "wrong "),
        ] {
            assert_verdict_prefix(&options, input, output, prefix);
        }
        generate_valid_inputs(&options);
    }
}

#[test]
fn invalid_value_error_names_option_and_line() {
    let mut failures = Vec::new();
    for (name, value) in [
        ("keys", "a=A a=B"),
        ("keys", "a=A a=A"),
        ("cost", "~=-1"),
        ("cost", "numbers -1..9"),
        ("turn-cost", "-1"),
        ("directions", "0,1=-1"),
        ("alias", "-1=#."),
        ("alias", "-1=# -1=."),
    ] {
        write_temp_file("invalid.format", format!("wall #\nfloor .\n{name} {value}\n"));
        for (arguments, expected_texts) in [
            (format!("--{name} '{value}'"), vec![format!("--{name}")]),
            ("--format invalid.format".into(), vec!["invalid.format, line 3".into(), name.into()]),
        ] {
            let output = run_in_temp_directory(&arguments);
            let has_expected_texts = expected_texts.iter().all(|text| output.stderr.contains(text));
            if output.exit_code != Some(2) || !has_expected_texts {
                failures.push(format!("{name} {value}: expected {expected_texts:?}: {output:?}"));
            }
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn generated_test_set_depends_on_each_rule() {
    // `baseline_options` omit the rule. Under `--steps`, a turn cost must change the route.
    for (directory, rule_options, baseline_options) in [
        ("doors-open", "--keys 'a=A b=B'", "--floor .abAB"),
        ("doors-closed", "--keys 'a=A b=B'", "--floor .ab --wall #AB"),
        ("breaks", "--break-walls 1", ""),
        ("turns", "--turn-cost 10", ""),
    ] {
        let options = format!("{MAZE_OPTIONS} --steps {rule_options}");
        let output = run_in_temp_directory(&format!("gen {options} --size 12 --into {directory}"));
        assert_eq!(output.exit_code, Some(0), "{options}: {output:?}");
        let baseline_options = format!("{MAZE_OPTIONS} --steps {baseline_options}");
        let has_different_answer = find_files(&get_temp_path(directory), "in").iter().any(|path| {
            let input = fs::read_to_string(path).unwrap();
            solve_input(&split_arguments(&options), &input)
                != solve_input(&split_arguments(&baseline_options), &input)
        });
        assert!(has_different_answer, "{directory}: no answer depends on {rule_options}");
    }
}

#[test]
fn checker_accepts_ambiguous_skipped_token_and_leading_space_cell() {
    let format = build_format(&["--output", "Time: {skip}. Steps: {steps}"]);
    assert!(get_verdict(&format, "S.\n.E\n", "Time: 0.5. Steps: 2\n").starts_with("ok "));
    let format = build_format(&split_arguments(
        "--input '{rows} {cols}\\n{grid}' --wall # --floor ' ' --output 'Map: {route_grid}'",
    ));
    assert!(get_verdict(&format, "1 3\n SE\n", "Map:  SE\n").starts_with("ok "));
}
