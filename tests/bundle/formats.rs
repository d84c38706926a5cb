//! Bundles of the built-in judges and of other formats: their answers and their sizes.

use std::env;
use std::process::Command;

use solver::bundle::add_default_options;
use solver::bundle::sources::SOURCES;
use solver::format::judges::{JUDGES, Judge};
use solver::random::Random;

use crate::bundle::agreement::assert_agreement;
use crate::bundle::programs::{compile_rust, create_bundle};
use crate::generate::formats::UNUSUAL_FORMATS;
use crate::generate::random_formats::generate_format_options;
use crate::golden::cases::{GoldenCase, load_golden_cases};
use crate::support::harness::{
    build_format, get_stdout, get_temp_path, run_command, run_solver, solve_input, split_arguments,
};

const MAX_MEDIAN_JUDGE_BYTES: usize = 12_000;
const MAX_JUDGE_BYTES: usize = 24_000;
const MAX_FORMAT_BYTES: usize = 32_000;
const MAX_TUNED_BYTES: usize = 64_000;

/// Builds the bundle for `format_args` and `bundle_args`, tests it on `golden_cases` and against
/// the binary, and returns its source.
fn check_bundle(format_args: &[&str], bundle_args: &[&str], golden_cases: &[GoldenCase]) -> String {
    let source = create_bundle(&[format_args, bundle_args].concat());
    let program = compile_rust(&source);
    for case in golden_cases {
        case.assert_output_matches(&run_command(&mut Command::new(&program), case.read_file("in")));
    }
    let format = add_default_options(build_format(format_args), None).unwrap();
    assert_agreement(&format!("{format_args:?}"), &program, &format);
    source
}

#[test]
fn judge_bundles_agree_and_fit_size_limits() {
    let check_judge = |judge: &Judge| {
        let golden_cases = load_golden_cases(&format!("judges/{}", judge.name));
        check_bundle(&["--judge", judge.name], &[], &golden_cases).len()
    };
    let mut sizes: Vec<_> = JUDGES.iter().map(check_judge).collect();
    sizes.sort_unstable();
    let median_size = sizes[(sizes.len() - 1) / 2].midpoint(sizes[sizes.len() / 2]);
    assert!(median_size <= MAX_MEDIAN_JUDGE_BYTES, "{sizes:?}");
    assert!(sizes.iter().all(|&size| size <= MAX_JUDGE_BYTES), "{sizes:?}");
}

#[test]
fn tuned_bundles_agree_and_fit_size_limit() {
    for options in [
        "--judge cses-1193",
        "--judge cses-1194",
        "--judge luogu-p6207 --order ULDR",
        "--judge luogu-b3625",
        "--judge luogu-b3625 --output '{steps} {regions} {reached}'",
        "--judge luogu-b3625 --directions king --steps",
        "--judge luogu-b3625 --cost '~=3' --output {cost}",
        "--judge luogu-b3625 --cost '~=3' --output '{cost} {moves}'",
        "--judge uva-571",
        "--input '{a} {b} {c} {amount}'",
    ] {
        let args = split_arguments(options);
        let source = check_bundle(&args, &["--tuned"], &[]);
        assert!(source.len() <= MAX_TUNED_BYTES, "{options}: {} bytes", source.len());
        assert_ne!(source, create_bundle(&args), "{options}");
    }
}

#[test]
fn kind_bundles_read_generated_input() {
    for kind in ["jugs", "maze", "tigers", "missionaries", "bridge"] {
        let program = compile_rust(&create_bundle(&[kind]));
        let input = get_stdout(&["gen", kind, "--count", "5", "--size", "9"]);
        let output = run_command(&mut Command::new(&program), &input);
        assert_eq!(output.stdout, solve_input(&[], &input), "{kind} on\n{input}");
        assert_agreement(
            kind,
            &program,
            &add_default_options(build_format(&[]), Some(kind)).unwrap(),
        );
    }
    assert_eq!(create_bundle(&[]), create_bundle(&["jugs"]));
}

#[test]
fn example_format_bundles_agree() {
    for case in load_golden_cases("formats") {
        let mut args = case.args();
        // The `header-xy` format leaves its symbols to inference, which a bundle does not support.
        if args.concat().contains("header-xy") {
            args.extend(["--wall", "1", "--floor", "0"]);
        }
        check_bundle(&args, &[], std::slice::from_ref(&case));
    }
}

#[test]
fn weighted_maze_bundles_agree() {
    let maze = "--input '{rows} {cols} {grid}' --wall # --floor . --cost '~=3' --from S --to E";
    for output in ["{cost}", "'{start}: {cost}'", "'{cost} {regions}'", "{cost} --route dfs"] {
        check_bundle(&split_arguments(&format!("{maze} --output {output}")), &[], &[]);
    }
}

#[test]
fn bundle_lists_move_names_only_if_output_has_moves() {
    let maze = "--input '{rows} {cols} {grid}' --wall # --floor . --cost '~=3' --from S --to E";
    for (output, has_moves) in [("{cost}", false), ("'{cost} {moves}'", true)] {
        let source = create_bundle(&split_arguments(&format!("{maze} --output {output}")));
        assert_eq!(source.contains("MOVE_NAMES"), has_moves, "{output}");
    }
}

#[test]
fn bundles_agree_on_wall_endpoints() {
    let maze = "--input '{rows} {cols} {from_row} {from_col} {to_row} {to_col} {grid}' --wall # \
                --floor .";
    for policy in ["walk", "none"] {
        for output in ["{steps}", "'{reached} {moves}'", "{cost} --cost '~=2'"] {
            let options = format!("{maze} --on-wall {policy} --output {output}");
            let args = split_arguments(&options);
            let program = compile_rust(&create_bundle(&args));
            // Every pair of endpoints in a row that has a wall at each end.
            let list_cases =
                |start| (0..4).map(move |exit| format!("1 4 0 {start} 0 {exit}\n#..#\n"));
            let input: String = (0..4).flat_map(list_cases).collect();
            let actual = run_command(&mut Command::new(program), &input).stdout;
            assert_eq!(actual, solve_input(&args, &input), "{options}");
        }
    }
}

#[test]
fn fixed_size_grid_may_end_with_row_of_spaces() {
    let maze = "--wall # --floor ' ' --from S --to -1,-1 --steps";
    check_bundle(&split_arguments(&format!("--input '{{grid 4..4}}' {maze}")), &[], &[]);
    let input = "S###\n  ##\n   #\n    \n".repeat(2);
    assert_eq!(run_command(&mut Command::new(get_temp_path("main")), input).stdout, "6\n6\n");
    let spaced_options = format!("--input '{{cols}}\\n{{spaced_grid 4..4}}' {maze}");
    check_bundle(&split_arguments(&spaced_options), &[], &[]);
}

#[test]
fn unusual_format_bundles_agree_or_name_missing_options() {
    for options in UNUSUAL_FORMATS {
        let args = split_arguments(options);
        let output = run_solver(&[&["bundle"], &args[..]].concat(), "");
        if output.exit_code == Some(2) {
            assert!(
                output.stderr.contains("add --") || args.contains(&"--draw"),
                "{options}: {}",
                output.stderr
            );
        } else {
            check_bundle(&args, &[], &[]);
        }
    }
}

/// The environment variable `BUNDLE_FORMATS` sets the number of random formats (default 40).
#[test]
fn random_format_bundles_agree_and_fit_size_limit() {
    for seed in 0..env::var("BUNDLE_FORMATS").map_or(40, |count| count.parse().unwrap()) {
        let options = generate_format_options(&mut Random(seed));
        let args: Vec<_> = options.iter().map(String::as_str).collect();
        let size = check_bundle(&args, &[], &[]).len();
        assert!(size <= MAX_FORMAT_BYTES, "{args:?}: {size} bytes");
    }
}

#[test]
fn bundle_is_main_followed_by_used_code() {
    let source = create_bundle(&["cses-1192"]);
    assert!(source.starts_with("// Solves cses-1192, "));
    assert_eq!(source.find("\nfn "), source.find("\nfn main()"));
    let used_file = SOURCES.iter().find(|file| file.module_name() == "number_syntax").unwrap();
    assert!(source.contains(used_file.text) && !source.contains("mod bfs"));
    assert!(source.contains("fn count_components") && !source.contains("fn count_reachable"));
}

#[test]
fn judge_without_rust_gets_warning() {
    assert!(run_solver(&["bundle", "uva-571"], "").stderr.contains("does not accept Rust"));
    assert_eq!(run_solver(&["bundle", "cses-1193"], "").stderr, "");
}

#[test]
fn digit_cost_bundle_accepts_default_walls() {
    let args = split_arguments("--input {grid} --cost digits --from 0,0 --to 0,-1 --output {cost}");
    let program = compile_rust(&create_bundle(&args));
    for wall in ['#', 'X', '█'] {
        let input = format!("1{wall}1\n999\n");
        assert_eq!(solve_input(&args, &input), "28\n");
        assert_eq!(run_command(&mut Command::new(&program), input).stdout, "28\n");
    }
}

#[test]
fn invalid_maze_fails_with_message() {
    let program = compile_rust(&create_bundle(&["cses-1193"]));
    for input in ["2 3\nA..\n.B\n", "1 3\nA?B\n", "1 3\n..B\n", "1 3\nAAB\n", "1 3\nA..\n", "x"] {
        let output = run_command(&mut Command::new(&program), input);
        assert_eq!((output.exit_code, &*output.stdout), (Some(1), ""), "{input:?}");
        assert!(output.stderr.starts_with("invalid input: "), "{input:?}: {}", output.stderr);
    }
}
