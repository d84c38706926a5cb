//! Argument syntax, and the selection of the input and output files.

use crate::support::harness::{
    get_stdout, read_temp_file, run_in_temp_directory, run_solver, write_temp_file,
};

#[test]
fn version_flags_print_package_version() {
    for flag in ["--version", "-V"] {
        assert_eq!(get_stdout(&[flag]), format!("solver {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn input_source_is_file_stdin_or_tigers_flag() {
    let input_path = write_temp_file("jugs.txt", "5 7 3\n");
    for (args, stdin, expected_stdout) in [
        (&["--steps", "--goal=either", &input_path][..], "tigers", "4\n"),
        (&["--goal", "EITHER", "--steps", "--steps", "--", &input_path], "tigers", "4\n"),
        (&["--steps", "--goal=a", "--route=dfs", "--order=uldr", "-"], "tigers", "13\n"),
        (&["--tigers", "--steps"], "3 5 4", "13\n"),
    ] {
        assert_eq!(run_solver(args, stdin).stdout, expected_stdout, "{args:?}");
    }
    assert_eq!(get_stdout(&["--judge", "POJ-3414", &input_path]).lines().next(), Some("4"));
}

#[test]
fn unreadable_input_file_is_reported() {
    for (input_path, expected_text) in [("--help", "'--help': "), (".", "input")] {
        let output = run_solver(&["--", input_path], "");
        assert_eq!(output.exit_code, Some(1));
        assert!(output.stderr.starts_with("solver: cannot read"), "{output:?}");
        assert!(output.stderr.contains(expected_text), "{output:?}");
    }
}

#[test]
fn output_never_overwrites_input_or_format_file() {
    write_temp_file("a.in", "3 5 5\n");
    write_temp_file("a.txt", "3 5 4\n");
    write_temp_file("my.format", "steps\n");
    for (command_line, expected_exit_code) in [
        ("a.in -o a.in", 2),
        ("--format my.format a.in -o ./my.format", 2),
        ("missing.in -o a.in", 1),
        ("gen --into .", 2),
        ("test --update a.in a.txt", 2),
        ("--format my.format a.in -o a.out", 0),
    ] {
        let output = run_in_temp_directory(command_line);
        assert_eq!(output.exit_code, Some(expected_exit_code), "{command_line}");
    }
    assert_eq!(["a.in", "my.format", "a.out"].map(read_temp_file), ["3 5 5\n", "steps\n", "1\n"]);
}
