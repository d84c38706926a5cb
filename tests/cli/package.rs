//! `solver package`: the files of a package, its validators, and failures.

use std::fs;

use solver::options::flags;
use solver::options::format_file::{parse_format_file, to_exact_format_file};
use solver::options::settings::Options;

use crate::support::harness::{
    ProcessOutput, find_files, get_temp_path, read_temp_file, run_in_temp_directory, run_solver,
    split_arguments, write_temp_file,
};

const MAZE_OPTIONS: &str = "--judge cses-1193 --size 9";
const JUG_OPTIONS: &str = "--judge spoj-pour1 --size 9";

/// Runs `solver package` with `options` and `directory_name`, and asserts that it succeeds.
#[track_caller]
fn create_package(options: &str, directory_name: &str) -> ProcessOutput {
    let directory = get_temp_path(directory_name);
    let args = [&["package", directory.to_str().unwrap()], &split_arguments(options)[..]].concat();
    let output = run_solver(&args, "");
    assert_eq!(output.exit_code, Some(0), "{output:?}");
    output
}

/// Returns the contents of the files with `extension` in the temporary `directory`, by name.
fn read_files(directory: &str, extension: &str) -> Vec<String> {
    let paths = find_files(&get_temp_path(directory), extension);
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn package_has_limits_samples_test_set_and_bundle() {
    let options = format!("{MAZE_OPTIONS} --seed 3 --time-limit 90.5 --memory-limit 256");
    assert_eq!(create_package(&options, "maze").stderr, "");
    assert_eq!(
        read_temp_file("maze/problem.yaml"),
        "name: 'Labyrinth'\nvalidation: custom\nlimits:\n  memory: 256\n  output: 8\n"
    );
    assert_eq!(read_temp_file("maze/domjudge-problem.ini"), "timelimit = 90.5\n");
    assert_eq!(read_temp_file("maze/.timelimit"), "90.5\n");
    let statement = read_temp_file("maze/problem_statement/problem.en.tex");
    assert!(statement.contains(r"\item $1 \le$ \texttt{rows} $\le 1000$"), "{statement}");

    let sample_answers = read_files("maze/data/sample", "ans");
    let answer_prefixes: Vec<_> = sample_answers.iter().map(|answer| &answer[..6]).collect();
    assert_eq!(answer_prefixes, ["YES\n5\n", "YES\n8\n"]);

    run_in_temp_directory(&format!("gen {MAZE_OPTIONS} --seed 3 --into set"));
    assert_eq!(read_files("maze/data/secret", "in"), read_files("set", "in"));
    assert_eq!(read_files("maze/data/secret", "ans"), read_files("set", "out"));
    let submission = read_temp_file("maze/submissions/accepted/solver.rs");
    assert!(submission.starts_with("// Solves cses-1193"), "{submission:.100}");
}

#[cfg(unix)]
#[test]
fn validators_follow_kattis_protocol_in_any_working_directory() {
    create_package(&format!("{MAZE_OPTIONS} --none '\"$(no) `way`\"'"), "a $b");
    for (name, content) in [
        ("open.in", "2 2\nA.\n.B\n"),
        ("open.ans", "YES\n2\nRD\n"),
        ("other.out", "YES\n2\nDR\n"),
        ("blocked.in", "1 3\nA#B\n"),
        ("blocked.ans", "\"$(no) `way`\"\n"),
    ] {
        write_temp_file(name, content);
    }
    let output = crate::support::harness::run_shell_script(
        r#"input='a $b/input_validators/solver' output='a $b/output_validators/solver'
        chmod -x "$input/solver" && mkdir feedback || exit
        "$input/build" >&2 && (cd "$output" && ./build >&2) || exit
        for file in open.in open.ans; do "$input/run" max_n=9 <$file; echo $?; done
        for file in other.out blocked.ans; do
            "$output/run" open.in open.ans feedback/ <$file; echo $?
        done
        "$output/run" blocked.in blocked.ans feedback/ <blocked.ans; echo $?"#,
    );
    assert_eq!(output.stdout, "42\n43\n42\n43\n42\n", "{output:?}");
}

#[cfg(unix)]
#[test]
fn directory_name_is_escaped_in_yaml_and_latex() {
    let name = "it's: #1\n\\x{50%}_~";
    let output = create_package("--size 5", name);
    assert!(output.stderr.contains("only a-z and 0-9"), "{output:?}");
    let problem_yaml = read_temp_file(&format!("{name}/problem.yaml"));
    assert_eq!(problem_yaml.lines().next(), Some(r"name: 'it''s: #1 \x{50%}_~'"));
    assert_eq!(
        read_temp_file(&format!("{name}/problem_statement/problem.en.tex")).lines().next(),
        Some(r"\problemname{it's: \#1 \textbackslash{}x\{50\%\}\_\textasciitilde{}}")
    );
}

#[test]
fn oversized_samples_and_insufficient_time_limit_are_reported() {
    let options = "--input '{a 1..1} {b 3000..3000} {amount 1500..1500}' --cases one \
                   --time-limit 0.000000001";
    let output = create_package(options, "jugs");
    assert!(output.stderr.contains("no samples"), "{output:?}");
    assert!(output.stderr.contains("raise --time-limit"), "{output:?}");
    assert!(!get_temp_path("jugs/data/sample").exists());
    assert_eq!(read_files("jugs/data/secret", "in"), ["1 3000 1500\n"]);
}

#[test]
fn usage_errors_leave_directory_unchanged() {
    write_temp_file("used/notes.txt", "notes");
    for (arguments, expected_message) in [
        ("", "expected a DIRECTORY"),
        ("new other", "unexpected argument 'other'"),
        ("used", "not empty"),
        ("''", "not empty"),
        ("used/notes.txt", "cannot write"),
        ("--draw new", "a bundle cannot draw"),
        ("--none 'a\rb' new", "--none: a format file cannot contain"),
        ("--output '{steps\n}' new", "unknown field"),
        #[cfg(unix)]
        ("new/../used", "not empty"),
    ] {
        let output = run_in_temp_directory(&format!("package {JUG_OPTIONS} {arguments}"));
        assert_eq!(output.exit_code, Some(2), "{arguments}: {output:?}");
        assert!(output.stderr.contains(expected_message), "{arguments}: {output:?}");
        assert!(!get_temp_path("new").exists(), "{arguments}");
        assert_eq!(fs::read_dir(get_temp_path("used")).unwrap().count(), 1, "{arguments}");
    }
}

/// The file size limit admits the statement and the submission, but not the copy of the binary.
#[cfg(unix)]
#[test]
fn write_failure_leaves_no_partial_package() {
    let output = crate::support::harness::run_shell_script(&format!(
        r#"trap '' XFSZ; ulimit -f 200; mkdir empty
        for directory in parent/new empty; do "$0" package {JUG_OPTIONS} $directory; echo $?; done
        find . -type d; find empty -type f"#
    ));
    assert_eq!(output.stdout, "2\n2\n.\n./empty\n", "{output:?}");
    assert!(output.stderr.contains("input_validators/solver/solver"), "{output:?}");
}

#[test]
fn exact_format_file_preserves_values() {
    let round_trip = |flag, value: &str| {
        let text = to_exact_format_file(&Options::from_values([(flag, value.into())])).ok()?;
        Some(parse_format_file("test", &text).unwrap().settings.remove(0).value)
    };
    for value in [
        "",
        " ",
        "\"",
        "\"\"",
        "\"a\"",
        "'a'",
        "= a",
        "# a",
        "a b",
        "\ta",
        "a\u{feff}",
        "\x1a",
        "\\n",
        "❤\u{fe0f}",
        "e\u{301}",
        "a\u{2028}b",
    ] {
        for flag in [flags::NONE, flags::WALL] {
            assert_eq!(round_trip(flag, value).as_deref(), Some(value), "{}", flag.name);
        }
    }
    assert_eq!(round_trip(flags::JOIN, ",\n").as_deref(), Some(",\\n"));
    assert_eq!(round_trip(flags::WORDS, "a\nb|c"), None);
}
