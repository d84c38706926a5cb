//! Behavior when a standard stream is a closed pipe, a full device or a terminal.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::harness::{SOLVER_PATH, write_temp_file};

/// The answer has 10^9 operations, the maximum, so the solver is still writing when the pipe
/// closes.
#[test]
fn broken_pipe_exits_silently_with_success() {
    let mut child = Command::new(SOLVER_PATH)
        .arg(write_temp_file("input", "1 9000000000 500000000\n"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut first_line = [0; 7];
    child.stdout.take().unwrap().read_exact(&mut first_line).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(&first_line, b"fill A\n");
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn write_failure_is_reported() {
    let output = crate::support::harness::run_shell_script("echo 3 5 4 | \"$0\" >/dev/full");
    assert!(output.exit_code == Some(1) && output.stderr.contains("cannot write"), "{output:?}");
}

/// The solver's stdin is the master side of a pseudo-terminal. Bytes written to the master are
/// echoed back to it, which simulates keyboard input.
#[cfg(target_os = "linux")]
#[test]
fn interactive_mode_prints_prompt_and_flushes_each_answer() {
    use std::fs::File;
    use std::io::{BufRead, BufReader, Write};

    for (option, exchanges) in [
        ("--steps", &[("3 5 4\n", "6"), ("2 2\nS.\n.E\n", "2"), ("\n..\n..\n\n", "2")][..]),
        ("--judge=spoj-pour1", &[("2\n3 5 4\n", "6")]),
    ] {
        let mut terminal = File::options().read(true).write(true).open("/dev/ptmx").unwrap();
        // `timeout` prevents a failure from blocking the test suite.
        let mut child = Command::new("timeout")
            .args(["--foreground", "20", SOLVER_PATH, option])
            .stdin(terminal.try_clone().unwrap())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let stderr_reader = BufReader::new(child.stderr.as_mut().unwrap());
        let prompt = stderr_reader.lines().next().unwrap().unwrap();
        assert!(prompt.starts_with("solver: ") && prompt.contains("Ctrl-D"), "{prompt}");
        let mut stdout_lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (input, expected_answer) in exchanges {
            terminal.write_all(input.as_bytes()).unwrap();
            assert_eq!(stdout_lines.next().unwrap().unwrap(), *expected_answer);
        }
        terminal.write_all(b"3 5 x\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}
