//! The CPU time limit, the wall time limit and the memory limit of a run.

#![cfg(target_os = "linux")]

use crate::cli::program_fixtures::{
    assert_script_result, assert_submission_passes, extract_json_field, write_executable,
    write_inputs,
};
use crate::support::harness::{run_in_temp_directory, run_shell_script, write_temp_file};

/// Writes a C program. With the argument `thread MS`, a second thread uses that much CPU time after
/// the main thread has exited. With `memory MIB`, it touches that much memory, frees it and sleeps.
fn write_resource_consumer() {
    let source = r#"#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
void* use_cpu(void* milliseconds) {
    while (clock() < (long)milliseconds * (CLOCKS_PER_SEC / 1000)) {}
    puts("1");
    exit(0);
}
int main(int count, char** arguments) {
    long amount = atol(arguments[2]);
    pthread_t thread;
    if (arguments[1][0] == 't') {
        pthread_create(&thread, 0, use_cpu, (void*)amount);
        pthread_exit(0);
    }
    volatile char* bytes = malloc(amount << 20);
    for (long offset = 0; offset < amount << 20; offset += 4096) bytes[offset] = 1;
    free((void*)bytes);
    usleep(300000);
    puts("1");
}"#;
    write_temp_file("consumer.c", source);
    assert_eq!(run_shell_script("cc -pthread -o consumer consumer.c").exit_code, Some(0));
}

#[test]
fn sleep_counts_only_against_wall_time_limit() {
    let command = "\"$0\" test --steps --time-limit 0.2 inputs --";
    assert_submission_passes(&format!("{command} sh -c 'sleep 0.3; echo 1'"));
    let expected_text = "time limit of 0.2 s exceeded: stopped after 1.4 s of wall time  (TLE, ";
    assert_script_result(&format!("{command} sleep 600"), 1, expected_text);
}

#[test]
fn cpu_time_includes_threads_and_descendants() {
    write_resource_consumer();
    for script in [
        "exec ./consumer thread 600000",
        "./consumer thread 600000; exit",
        "(./consumer thread 600000 &); sleep 600",
        "for index in 1 2 3 4 5 6; do ./consumer thread 50; done",
    ] {
        let command = format!("\"$0\" test --steps --time-limit 0.2 inputs -- sh -c '{script}'");
        assert_script_result(&command, 1, "time limit of 0.2 s exceeded  (TLE, ");
    }
    assert_submission_passes("\"$0\" test --steps inputs -- ./consumer thread 50");
}

/// The runs share one core, so each takes more than its wall time limit of 1.3 s.
#[test]
fn waiting_for_core_does_not_count_against_limits() {
    write_resource_consumer();
    write_inputs(20);
    let output = run_shell_script(
        "core=$(sed -n 's/^Cpus_allowed_list:\\s*\\([0-9]*\\).*/\\1/p' /proc/self/status); \
         taskset -c $core \"$0\" test --steps --time-limit 0.15 --jobs 20 inputs -- \
         ./consumer thread 80",
    );
    assert!(output.stdout.ends_with("20 of 20 passed\n"), "{output:?}");
}

#[test]
fn peak_memory_is_limited_per_test() {
    write_resource_consumer();
    write_inputs(2);
    write_temp_file("inputs/2.args", "--memory-limit 200");
    write_executable("wrapper", "#!/bin/sh\n\"$@\"; exit\n");
    for command in ["./consumer", "./wrapper ./consumer"] {
        let output = run_in_temp_directory(&format!(
            "test --steps --json --time-limit 60 --memory-limit 30 inputs -- {command} memory 60"
        ));
        assert_eq!(extract_json_field(&output.stdout, "verdict"), ["MLE", "AC"]);
        let memory_kib: u64 = extract_json_field(&output.stdout, "memory_kib")[1].parse().unwrap();
        assert!((58..70).contains(&(memory_kib >> 10)), "{output:?}");
    }
}

#[test]
fn args_file_overrides_time_limit_of_format() {
    write_inputs(2);
    write_temp_file("format", "steps\ntime-limit 0.1\n");
    write_temp_file("inputs/2.args", "--time-limit 0.05");
    write_executable("loop", "#!/bin/sh\nwhile :; do :; done\n");
    let stdout = run_in_temp_directory("test --format format inputs -- ./loop").stdout;
    assert!(stdout.contains("1.in  time limit of 0.1 s"), "{stdout}");
    assert!(stdout.contains("2.in  time limit of 0.05 s"), "{stdout}");
}

#[test]
fn huge_limits_do_not_overflow() {
    assert_submission_passes(
        "\"$0\" test --steps --time-limit 1e19 --memory-limit 999999999999999999 inputs -- echo 1",
    );
}
