//! Oversized inputs produce an error message, not an abort, in a 200 MB address space.

#![cfg(target_os = "linux")]

use crate::support::harness::{ProcessOutput, run_shell_script};

fn run_with_memory_limit(script: &str) -> ProcessOutput {
    run_shell_script(&format!("ulimit -v 200000; {script}"))
}

fn is_allocation_error(message: &str) -> bool {
    message.contains("memory") || message.contains("allocate")
}

#[test]
fn allocation_failure_is_reported() {
    for (script, expected_exit_code) in [
        ("$0 gen room --size 10001", 2),
        ("echo 30000 30000 0 1 1 9 9 | $0 --judge luogu-p1605", 1),
        ("{ echo 20000 20000; yes $(printf %020000d 0) | head -20000; } | $0", 1),
        ("echo jugs 17000 17001 17002 to 0 8500 4250 | $0", 1),
        ("echo jugs 3 4 5 6 7 8 9 10 to 1 2 3 4 5 6 7 0 | $0", 1),
    ] {
        let output = run_with_memory_limit(script);
        assert_eq!(output.exit_code, Some(expected_exit_code), "{script}: {output:?}");
        assert!(is_allocation_error(&output.stderr), "{script}: {output:?}");
    }
}

#[test]
fn oversized_input_is_rejected_before_allocation() {
    for (script, expected_substrings) in [
        ("$0 < /dev/zero", &["line 1: ", "limit"][..]),
        ("printf '30000 30000\\n00\\n00\\n' | $0", &["line 1: ", "30000"]),
        ("printf '1 1000000000\\nS E\\n' | $0", &["line 1: ", "1000000000"]),
        ("printf '30000 30000\\n' | $0 --judge cses-1193", &["line 1: ", "end"]),
        ("yes $(printf %01000d 0) | $0", &["limit", "1000000000"]),
        ("{ printf 'S%30000sE\\n'; yes '#' | head -30000; } | $0", &["64 cells per input byte"]),
        (
            "{ echo ....; yes \"$(printf '...\\n.....')\" | head -4000000; } | $0",
            &["line 2: ", "3"],
        ),
        ("{ echo [[; yes $(printf %01000d 0); } | $0", &["row", "limit"]),
    ] {
        let output = run_with_memory_limit(script);
        assert_eq!(output.exit_code, Some(1), "{script}: {output:?}");
        assert!(!is_allocation_error(&output.stderr), "{script}: {output:?}");
        for substring in expected_substrings {
            assert!(output.stderr.contains(substring), "{script}: {substring:?} in {output:?}");
        }
    }
}
