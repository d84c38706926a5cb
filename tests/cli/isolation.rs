//! Parallel runs, working directories, and the cleanup after an interrupt.

#![cfg(unix)]

use crate::cli::program_fixtures::{extract_json_field, write_executable, write_inputs};
use crate::support::harness::{get_temp_path, run_in_temp_directory, write_temp_file};

/// Each run waits for the next one to finish, so they must be concurrent and end in reverse order.
/// Its descendant must also survive the cleanup of the other runs.
#[test]
fn parallel_runs_are_independent_and_reported_in_order() {
    for test_number in 1..=4 {
        write_temp_file(&format!("inputs/{test_number}.in"), test_number.to_string());
        write_temp_file(&format!("inputs/{test_number}.out"), "finished");
    }
    write_temp_file("finished-5", "");
    write_executable(
        "program",
        "#!/bin/sh\nread number\n\
         (until [ -e finished-$((number + 1)) ]; do sleep 0.02; done; sleep 0.05; echo finished)\n\
         : >finished-$number\n",
    );
    let output = run_in_temp_directory("test --exact --json --jobs 4 inputs -- ./program");
    assert_eq!(extract_json_field(&output.stdout, "verdict"), ["AC"; 4]);
    assert_eq!(
        extract_json_field(&output.stdout, "test"),
        ["inputs/1.in", "inputs/2.in", "inputs/3.in", "inputs/4.in"]
    );
}

#[test]
fn each_run_has_empty_working_directory() {
    write_inputs(3);
    let script = "#!/bin/sh\n[ -z \"$(ls -A)\" ] && echo 1; : >artifact\n";
    write_executable("program", script);
    write_temp_file("program.sh", script);
    for arguments in [
        "grade --steps inputs program",
        "test --steps --language 'sh=sh {file}' inputs -- program.sh",
    ] {
        let output = run_in_temp_directory(arguments);
        assert!(output.stdout.contains("3 of 3"), "{output:?}");
    }
    assert!(!get_temp_path("artifact").exists());
}

/// A surviving descendant would hold file descriptor 3 open, so `cat` would block. The watchdog
/// also holds it, so the cleanup is complete when `cat` exits.
#[cfg(target_os = "linux")]
#[test]
fn interrupt_leaves_no_process_and_no_file() {
    use crate::support::harness::run_shell_script;

    write_inputs(1);
    write_executable(
        "program",
        "#!/bin/sh\nmktemp; mkdir read-only; : >read-only/file; chmod 500 read-only\n\
         sleep 600 & (setsid sleep 600 &); env -i sleep 600 &\n\
         sleep 0.1; kill -s $SIGNAL $PPID; sleep 600\n",
    );
    let temp_directory = get_temp_path("tmp $(exit) 'quoted'");
    std::fs::create_dir(&temp_directory).unwrap();
    for signal in ["INT", "TERM", "KILL"] {
        // A test runner in the background ignores SIGINT, and its descendants inherit that.
        let output = run_shell_script(&format!(
            "TMPDIR=$(echo tmp*) SIGNAL={signal} env --default-signal \"$0\" grade \
             --time-limit 600 --junit report.xml inputs program 3>&1 | cat; ls -A | grep solver"
        ));
        assert_eq!(output.stdout, "", "{signal}");
        assert_eq!(temp_directory.read_dir().unwrap().count(), 0, "{signal}");
    }
}
