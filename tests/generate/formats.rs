//! Round trips through a format: the parser reads what the generator writes, and the checker
//! accepts what the solver prints.

use solver::format::judges::JUDGES;
use solver::generate::Generator;
use solver::generate::case::Scale;
use solver::generate::kinds::list_kinds;
use solver::options::flags;
use solver::options::puzzle_kind::PuzzleKind;
use solver::random::Random;

use crate::golden::cases::load_golden_cases;
use crate::reference::maze::{DEFAULT_ORDER, find_shortest_route};
use crate::support::harness::{
    build_format, get_stdout, get_verdict, solve_input, split_arguments, try_solve, write_temp_file,
};

/// Options for format features that neither the built-in judges nor the golden cases cover.
pub const UNUSUAL_FORMATS: [&str; 16] = [
    "--input {grid}",
    "--input '{grid 2..9}' --wall # --floor ' ' --promise walled,solvable --output '{moves}.' \
     --join ,",
    "--input '{rows} {spaced_grid}\\nend' --wall X --floor O --to border --fire * \
     --output '{cells}\\n{states}'",
    "--input 'n={side 2..6} {skip}\\n{grid}' --wall 🧱 --floor ⬜ --from 🐭 --to 🧀 \
     --output '[{moves}] {steps}' --join ', '",
    "--input '{rows},{cols} {walls}\\n{wall_cells}' --output '{moves}\\n{states}' \
     --words 1|2|3|4 --join ' '",
    "--input '{rows 2..4} {cols 2..4}\\n{grid}' --route dfs --draw",
    "--input '{a} {b} {c} {from_a} {from_c} {to_b}' --least water \
     --output '#{case} {cost}: {moves}' --join ' / ' --none '#{case}'",
    "--input '{a} {b} {c} {amount}' --decant --states --state {b}:{c}",
    "--input '{a} {b} {amount}' --goal total --output '{moves}' --words f|e|F|E|p|P --join ''",
    "--input '{a} {b} {amount}' --output {states} --state {b}",
    "--input '{a} {b} {amount}' --words fill|empty|fill|empty|pour|pour --cases counted",
    "--input '{families} {rowing_cubs}' --output '{states}' --state '{near} ~{boat}~ {far}'",
    "--input '{missionaries} {cannibals} {seats}' --output '{steps}\\n{moves}' --words '->|<-' \
     --join '; '",
    "--input '{people}: {times}' --output '{moves}\\n{cost}'",
    "--input '{people}\\n{times}' --states",
    "--states --goal c",
];

/// Generates 60 inputs of `kind` in the format of `args`, and asserts that the solver parses each
/// and that the checker accepts the solver's output.
fn assert_round_trips(args: &[&str], kind: Option<&str>) {
    let (format, options) = (&build_format(args), args.join(" "));
    let (generator, mut random) = (Generator::new(format, kind).unwrap(), Random(1));
    let case_count = 3.min(*generator.get_case_count_range().end());
    // `--order` changes the required answer in depth-first formats, and conflicts with
    // `--directions`.
    let allows_other_order = format.only_puzzle == Some(PuzzleKind::Maze)
        && !format.options.contains(flags::DIRECTIONS)
        && !["dfs", "p1238"].iter().any(|keyword| options.contains(keyword));
    for max_size in (1..=12).cycle().take(60) {
        let cases: Vec<_> = (0..case_count)
            .map(|_| generator.generate_case(Scale::UpTo(max_size), &mut random).unwrap())
            .collect();
        let input = generator.format_input(&cases);
        let output =
            try_solve(format, &input).unwrap_or_else(|error| panic!("{options}: {error}\n{input}"));
        let verdict = get_verdict(format, &input, &output);
        let expected_prefix = format!("ok {case_count} case");
        assert!(verdict.starts_with(&expected_prefix), "{options}: {verdict}\n{input}{output}");

        if allows_other_order {
            let reordered_output = solve_input(&[args, &["--order", "ULDR"]].concat(), &input);
            assert_eq!(
                get_verdict(format, &input, reordered_output),
                verdict,
                "{options}\n{input}"
            );
        }
    }
}

#[test]
fn judge_formats_round_trip() {
    for judge in JUDGES {
        assert_round_trips(&["--judge", judge.name], None);
    }
}

#[test]
fn custom_formats_and_all_kinds_round_trip() {
    for case in load_golden_cases("formats") {
        assert_round_trips(&case.args(), None);
    }
    for options in UNUSUAL_FORMATS {
        assert_round_trips(&split_arguments(options), None);
    }
    for (kind, _) in list_kinds(&build_format(&[]), &PuzzleKind::ALL) {
        assert_round_trips(&[], Some(kind));
    }
}

/// The reference solves the generator's in-memory grid, and the solver parses its text.
#[test]
fn parsed_maze_matches_generated_grid() {
    let mut random = Random(2);
    for judge in
        ["cses-1193", "poj-3984", "atcoder-abc007c", "luogu-p1746", "luogu-p1605", "acwing-844"]
    {
        let format = build_format(&["--judge", judge, "--steps", "--none", "none"]);
        let generator = Generator::new(&format, None).unwrap();
        for _ in 0..100 {
            let case = generator.generate_case(Scale::UpTo(9), &mut random).unwrap();
            let route = find_shortest_route(case.grid.as_ref().unwrap(), DEFAULT_ORDER);
            let expected = route.map_or("none\n".into(), |route| format!("{}\n", route.len()));
            let actual = try_solve(&format, generator.format_input(&[case])).unwrap();
            assert_eq!(actual, expected, "{judge}");
        }
    }
}

#[test]
fn options_override_judge_and_format_file() {
    // The copy has a byte order mark, trailing spaces and CRLF line endings.
    let format_text = get_stdout(&["judges", "cses-1193"]).replace('\n', " \r\n");
    let format_path = write_temp_file("copy.format", format!("\u{feff}{format_text}"));
    let input_path = write_temp_file("input", "2 2\nA.\n.B\n");
    assert_eq!(get_stdout(&["--format", &format_path, &input_path]), "YES\n2\nRD\n");
    assert_eq!(
        get_stdout(&["--format", &format_path, "--order", "DRLU", "--join", "-", &input_path]),
        "YES\n2\nD-R\n"
    );
    assert_eq!(get_stdout(&["--steps", "--judge", "cses-1193", &input_path]), "2\n");
}

#[test]
fn default_kind_is_inferred_from_options() {
    for options in ["--words over|back", "--words E|S|W|N", "--order ULDR", "--state {row}"] {
        let args = split_arguments(options);
        let input = get_stdout(&[&["gen", "--size", "5"], &args[..]].concat());
        assert!(try_solve(&build_format(&args), &input).is_ok(), "{options}\n{input}");
        assert!(try_solve(&build_format(&["--jugs"]), &input).is_err(), "{options}\n{input}");
    }
}
