//! `solver stress`: finding a failing input and shrinking it.

#![cfg(unix)]

use crate::cli::sample_programs::{
    INFINITE_LOOP_BUG, JUG_PROGRAM, MAZE_PROGRAM, NO_BUG, SampleProgram,
};
use crate::support::harness::{SOLVER_PATH, run_solver, solve_input, split_arguments};

/// Asserts that `program` passes without bugs, and returns the shrunk failing input for each bug.
fn find_minimal_inputs<const BUG_COUNT: usize>(
    program: &SampleProgram<BUG_COUNT>,
) -> [String; BUG_COUNT] {
    let executable_path = program.build_executable();
    let judge_name = program.judge_name;
    let run_stress = |bug_name: &str, size: usize| {
        let timeout_seconds = if bug_name == INFINITE_LOOP_BUG { 0.3 } else { 60.0 };
        let command_line = format!(
            "stress --judge {judge_name} --runs 300 --time-limit {timeout_seconds} --size {size} \
             -- '{executable_path}' {bug_name}"
        );
        run_solver(&split_arguments(&command_line), "")
    };
    let output = run_stress(NO_BUG, 30);
    assert_eq!(
        (output.exit_code, &*output.stdout, &*output.stderr),
        (Some(0), "", "300 runs passed\n")
    );
    program.bug_names.map(|bug_name| {
        let output = run_stress(bug_name, 150);
        assert_eq!(output.exit_code, Some(1), "{bug_name}: {output:?}");
        // The report includes the correct answer, indented below a heading.
        let answer = solve_input(&["--judge", judge_name], &output.stdout);
        let indented_answer = answer.trim_end().replace('\n', "\n  ");
        assert!(
            output.stderr.contains(&format!(":\n  {indented_answer:.40}")),
            "{bug_name}: {output:?}"
        );
        output.stdout
    })
}

#[test]
fn maze_failures_shrink_to_minimal_grid() {
    let cell_counts = find_minimal_inputs(&MAZE_PROGRAM)
        .map(|input| input.lines().skip(1).map(str::len).sum::<usize>());
    // Two cells distinguish rows from columns. Wraparound and a reversed route need a 2 x 2 grid.
    // The infinite loop needs a wall between the endpoints, and the array overflows at 101 columns.
    assert_eq!(cell_counts[..5], [2, 4, 4, 3, 101]);
    // Depth-first order fails only if there are two routes of different lengths.
    assert!((6..=9).contains(&cell_counts[5]), "{cell_counts:?}");
}

#[test]
fn jug_failures_shrink_to_minimal_numbers() {
    let [equal_capacities, single_direction, stale_minimum] = find_minimal_inputs(&JUG_PROGRAM);
    assert_eq!(equal_capacities, "1\n1\n1\n1\n");
    assert_eq!(single_direction, "1\n2\n1\n1\n");
    // The minimal solvable case, followed by the minimal unsolvable case.
    assert_eq!(stale_minimum, "2\n1\n1\n1\n1\n1\n2\n");
}

#[test]
fn case_count_grows_to_upper_bound() {
    let script = "read case_count; [ $case_count -le 60 ] && $0 --steps";
    let options = ["stress", "--runs", "60", "--steps", "--cases", "counted 2..70"];
    let output = run_solver(&[&options[..], &["--", "sh", "-c", script, SOLVER_PATH]].concat(), "");
    assert_eq!((output.exit_code, output.stdout.lines().next()), (Some(1), Some("61")));
}
