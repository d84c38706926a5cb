//! Random formats with empty or ambiguous delimiters, and the checker's acceptance of correct
//! output in them.

use solver::random::Random;

use crate::reference::maze::{format_maze, generate_maze};
use crate::support::harness::{build_format, get_verdict, solve_input, split_arguments};

/// The literal text between the fields of an output template.
const DELIMITERS: [&str; 14] =
    ["", "", " ", "\\n", ".", ".\\n", ", ", " then ", "-", "; ", ": ", "0", "[", " x "];

/// A value of `--words` that gives each name to two jug operations.
const AMBIGUOUS_JUG_MOVE_NAMES: &str = "f|e|f|e|p|p";

/// The puzzle-specific choices for an output format.
struct MoveSyntax {
    /// The minimal value of `--move`.
    base_template: &'static str,
    /// The values of `--words`.
    name_lists: &'static [&'static str],
}

const MAZE_MOVES: MoveSyntax = MoveSyntax {
    base_template: "{word}",
    name_lists: &["right|down|left|up", "R|D|L|U", "1|2|3|4", "a|ab|b|b a"],
};
const JUG_MOVES: MoveSyntax = MoveSyntax {
    base_template: "{word}",
    name_lists: &["fill A|empty A|fill B|empty B|AB|BA", "1|2|3|4|5|6", AMBIGUOUS_JUG_MOVE_NAMES],
};
const CROSSING_MOVES: MoveSyntax =
    MoveSyntax { base_template: "{word} {crew}", name_lists: &["cross|back", "->|<-", "1|2"] };

/// The puzzle-specific components of a random format.
struct FormatComponents {
    /// The fields of the input template. A field between `^` and `$` occupies whole lines.
    input_fields: Vec<&'static str>,
    /// Each element is zero or more options in shell syntax.
    puzzle_options: Vec<&'static str>,
    output_args: Vec<String>,
}

/// Generates the arguments of a complete random format that `bundle` supports.
pub fn generate_format_options(random: &mut Random) -> Vec<String> {
    let FormatComponents { mut input_fields, puzzle_options, output_args: mut args } =
        match random.next_index(5) {
            0 | 1 => generate_maze_format(random),
            2 | 3 => generate_jug_format(random),
            _ => generate_crossing_format(random),
        };
    if random.next_bool(30) {
        input_fields.insert(0, random.choose_from(&["{skip}", "n={skip}:", "\\{\"case\""]));
    }
    let separator = random.choose_from(&[" ", "\\n", " ; ", "\\t"]);
    let input_template = input_fields
        .join(separator)
        .replace(&format!("{separator}^"), "\\n")
        .replace(&format!("${separator}"), "\\n")
        .replace(['^', '$'], "");
    let case_mode = random.choose_from(&["one", "many", "counted"]);
    args.extend(puzzle_options.into_iter().flat_map(split_arguments).map(String::from));
    args.extend(["--input", &input_template, "--cases", case_mode].map(String::from));
    args
}

/// Concatenates `fields`, with a random delimiter before each and at the end.
fn generate_template(fields: &[&str], random: &mut Random) -> String {
    let segments = fields.iter().flat_map(|field| [random.choose_from(&DELIMITERS), field]);
    segments.collect::<String>() + random.choose_from(&DELIMITERS)
}

/// Generates the arguments of an output format whose `--state` has `state_fields`.
fn generate_output_args(
    state_fields: &[&str],
    move_syntax: &MoveSyntax,
    random: &mut Random,
) -> Vec<String> {
    let mut output_fields = vec![random.choose_from(&["{moves}", "{moves}", "{states}"])];
    for _ in 0..random.next_index(3) {
        let field = random.choose_from(&[
            "{steps}",
            "{cells} x{s}",
            "{cost}",
            "{case}",
            "{start}",
            "{moves}",
            "{states}",
        ]);
        output_fields.insert(random.next_index(output_fields.len() + 1), field);
    }
    let mut move_fields = vec![move_syntax.base_template];
    for _ in 0..random.choose_from(&[0, 0, 1, 2]) {
        let field = random.choose_from(&["{step}", "{cost}", "{cost}m{s}", state_fields[0]]);
        move_fields.insert(random.next_index(move_fields.len() + 1), field);
    }
    let state_fields = [state_fields, random.choose_from(&[&[][..], &[], &["{step}"]])].concat();

    let output_template = generate_template(&output_fields, random);
    let move_template = match move_fields[..] {
        [base_template] => base_template.into(),
        _ => generate_template(&move_fields, random),
    };
    let options = [
        ("--output", output_template),
        ("--move", move_template),
        ("--state", generate_template(&state_fields, random)),
        ("--join", random.choose_from(&DELIMITERS).into()),
        ("--words", random.choose_from(move_syntax.name_lists).into()),
        ("--none", random.choose_from(&["impossible", "-1", "0", "", "{case}"]).into()),
    ];
    options.into_iter().flat_map(|(name, value)| [name.into(), value]).collect()
}

fn generate_maze_format(random: &mut Random) -> FormatComponents {
    let mut input_fields = vec![random.choose_from(&[
        "{rows 1..9} {cols 1..9}",
        "{cols 2..9} {rows 2..9}",
        "{side 2..7}",
        "{rows 2..9}",
    ])];
    let mut puzzle_options = vec![
        random.choose_from(&[
            "--wall # --floor .",
            "--wall 1 --floor 0",
            "--wall 🧱X --floor ⬜",
            "--wall \\ --floor ' '",
        ]),
        random.choose_from(&[
            "",
            "--order ULDR",
            "--directions '1,0 0,1 -1,0 0,-1'",
            "--directions '1,2 -1,-1 0,1 1,0'",
        ]),
        random.choose_from(&["", "--on-wall walk", "--on-wall none"]),
        random.choose_from(&["", "--cost '~=3 ^=9'", "--fire Ff", "--route dfs", "--route all"]),
    ];
    let endpoint_options = random.choose_from(&[
        "--from S --to E",
        "--from S --to border",
        "--base 1 --from 1,1 --to -1,-1",
        "",
        "--base 1",
    ]);
    puzzle_options.push(endpoint_options);
    if !endpoint_options.contains("--from") {
        input_fields.push("{from_row} {from_col} {to_row} {to_col}");
    }
    let grid_index = 1 + random.next_index(input_fields.len());
    let grid_field = random.choose_from(&["^{grid}$", "^{grid}$", "^{spaced_grid}$"]);
    input_fields.insert(grid_index, grid_field);
    let output_args = generate_output_args(&["{row}", "{col}"], &MAZE_MOVES, random);
    FormatComponents { input_fields, puzzle_options, output_args }
}

fn generate_jug_format(random: &mut Random) -> FormatComponents {
    let mut puzzle_options = vec![
        random.choose_from(&["", "--least water"]),
        random.choose_from(&["", "--goal a", "--goal either", "--goal total"]),
    ];
    let (input_fields, state_fields) = if random.next_bool(50) {
        let target_fields =
            random.choose_from(&["{amount}", "{amount}", "{to_a} {from_b}", "{to_a} {to_b = 0}"]);
        (vec!["{a}", "{b}", target_fields], ["{a}", "{b}"])
    } else {
        let target_fields =
            random.choose_from(&["{amount}", "{to_a} {to_b} {to_c}", "{from_a} {to_c}"]);
        puzzle_options.push(random.choose_from(&["--decant", "--decant --full c"]));
        (vec!["{a} {b} {c}", target_fields], ["{c}", "{a}"])
    };
    let output_args = generate_output_args(&state_fields, &JUG_MOVES, random);
    FormatComponents { input_fields, puzzle_options, output_args }
}

fn generate_crossing_format(random: &mut Random) -> FormatComponents {
    let (input_fields, state_fields) = random.choose_from(&[
        (
            ["{missionaries} {cannibals}", "{seats}"],
            &["{far_missionaries}", "{cannibals}", "{far_boat}"][..],
        ),
        (["{cannibals}", "{missionaries}"], &["{far}"]),
        (["{families}", "{rowing_cubs}"], &["{near}", "{far}"]),
        (["{people}", "{times}"], &["{near}", "{boat}"]),
    ]);
    let output_args = generate_output_args(state_fields, &CROSSING_MOVES, random);
    FormatComponents { input_fields: input_fields.into(), puzzle_options: Vec::new(), output_args }
}

/// Returns `format_args` followed by `extra_args`.
fn concat_args<'a>(format_args: &'a [String], extra_args: &[&'a str]) -> Vec<&'a str> {
    format_args.iter().map(String::as_str).chain(extra_args.iter().copied()).collect()
}

/// Asserts that the checker, run with `args`, accepts `output` for `input`.
#[track_caller]
fn assert_accepted(args: &[&str], input: &str, output: &str) {
    let verdict = get_verdict(&build_format(args), input, output);
    assert!(verdict.starts_with("ok "), "{args:?}\n{input}{output}{verdict}");
}

/// Asserts that the checker accepts the solver's output for `input`. Both run with `format_args`,
/// followed by `solver_args` or `checker_args`.
#[track_caller]
fn assert_solution_accepted(
    format_args: &[String],
    input: &str,
    solver_args: &[&str],
    checker_args: &[&str],
) {
    let output = solve_input(&concat_args(format_args, solver_args), input);
    assert_accepted(&concat_args(format_args, checker_args), input, &output);
}

#[test]
fn checker_accepts_valid_routes_in_random_formats() {
    let mut random = Random(1);
    for _ in 0..1500 {
        let format_args = generate_output_args(&["{row}", "{col}"], &MAZE_MOVES, &mut random);
        let input: String =
            (0..3).map(|_| format_maze(&generate_maze(3, 12, &mut random))).collect();
        assert_solution_accepted(&format_args, &input, &[], &[]);
        assert_solution_accepted(&format_args, &input, &["--order", "ULDR"], &[]);
        assert_solution_accepted(&format_args, &input, &["--route", "dfs"], &["--any-length"]);
    }
}

#[test]
fn checker_accepts_valid_jug_plans_in_random_formats() {
    let mut random = Random(2);
    for _ in 0..1500 {
        let format_args = generate_output_args(&["{a}", "{b}"], &JUG_MOVES, &mut random);
        let input: String = (0..3)
            .map(|_| [(); 3].map(|()| random.next_in_range(1, 12).to_string()).join(" ") + "\n")
            .collect();
        // If two operations share a name, the checker can recognize only the solver's default plan.
        let is_ambiguous = format_args.iter().any(|arg| arg == AMBIGUOUS_JUG_MOVE_NAMES);
        let objective = if is_ambiguous { "steps" } else { "water" };
        assert_solution_accepted(&format_args, &input, &[], &[]);
        assert_solution_accepted(&format_args, &input, &["--least", objective], &["--any-length"]);
    }
}

/// Reversing the list of names preserves the puzzle but changes the solver's tie-break.
#[test]
fn checker_accepts_valid_crossings_in_random_formats() {
    let mut random = Random(3);
    for _ in 0..1500 {
        let state_fields = ["{near}", "{boat}", "{far}"];
        let format_args = generate_output_args(&state_fields, &CROSSING_MOVES, &mut random);
        let [input, reversed_input] = random
            .choose_from(&[
                ["river ann bo cy di; seats 2\n", "river di cy bo ann; seats 2\n"],
                ["river p q r s t; seats 3\n", "river t s r q p; seats 3\n"],
                ["bridge 1 2 5 10 12\n"; 2],
                ["tigers\nmissionaries\n"; 2],
            ])
            .map(|cases| cases.repeat(2));
        let args = concat_args(&format_args, &[]);
        assert_accepted(&args, &input, &solve_input(&args, &input));
        assert_accepted(&args, &input, &solve_input(&args, &reversed_input));
    }
}
