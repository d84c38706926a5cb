//! Commands that write files preserve the user's existing data.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use crate::support::harness::{SOLVER_PATH, get_temp_path, run_command};

/// Runs each of `scripts` with `sh` in a new directory, and asserts that it exits with 0.
///
/// In a script, `solver` runs the binary under test, and the file `input` contains one jug case.
fn assert_scripts_pass(scripts: &[impl AsRef<str>]) {
    let prelude = r#"solver() { "$SOLVER" "$@"; }; echo 3 5 4 >input"#;
    for (script_index, script) in scripts.iter().map(AsRef::as_ref).enumerate() {
        let working_directory = get_temp_path(&script_index.to_string());
        fs::create_dir(&working_directory).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{prelude}; {script}")]).env("SOLVER", SOLVER_PATH);
        let output = run_command(shell.current_dir(working_directory), "");
        assert_eq!(output.exit_code, Some(0), "{script}\n{output:?}");
    }
}

#[test]
fn report_replaces_only_empty_file_or_earlier_report() {
    assert_scripts_pass(&[
        "for index in 1 2 3; do solver input >output$index.txt; done; \
         solver check input output?.txt; [ $? = 3 ] && cmp output1.txt output3.txt",
        "solver input >output; echo 'goal b' >format; \
         ! solver check --format format input output output format && grep -q goal format",
        "solver input >output; cp output answer; \
         ! solver check input - answer output <output && cmp output answer",
        "solver input >output; : >answer; \
         ! solver check input output answer answer && [ ! -s answer ]",
        "solver input >output; : >report.out; \
         solver check input output output report.out && grep -qx '1 case' report.out",
        "solver input >output; solver check input input output report; \
         solver check input output output report -appes && \
         solver check input output output report && grep -qx '1 case' report",
        "solver input >output; solver check input output input report; \
         solver check input output output report && grep -qx '1 case' report",
    ]);
}

#[test]
fn failed_run_preserves_existing_output() {
    assert_scripts_pass(&[
        "seq 9 >output; printf '3 5 5\\n3 x\\n' | solver -o output; \
         seq 9 | cmp - output && [ $(ls -A | wc -l) = 2 ]",
        "(trap '' XFSZ; ulimit -f 1; ! solver gen maze --size 60 --into parent/set) && \
         [ ! -e parent ]",
    ]);
}

#[test]
fn replaced_file_preserves_mode_and_symlink() {
    assert_scripts_pass(&[
        "echo old >output; chmod 600 output; \
         solver input -o output && ls -l output | grep -q '^-rw------- '",
        "mv input 1.in; echo old >1.out; chmod 600 1.out; \
         solver test --update . && ls -l 1.out | grep -q '^-rw------- '",
        "mkdir directory; ln -s target directory/link; solver input --steps -o directory/link && \
         [ -L directory/link ] && grep -qx 6 directory/target",
    ]);
}

#[test]
fn linked_input_is_never_overwritten() {
    assert_scripts_pass(&[
        "ln input hard-link; ! solver input -o hard-link && grep -qx '3 5 4' input",
        "mv input 1.in; ln -s 1.in 1.out; ! solver test --update . && grep -qx '3 5 4' 1.in",
        "cp input 1.in; cp input 2.in; ln -s 2.in 1.out; \
         ! solver test --update . && cmp input 2.in",
        "cp input 1.in; echo steps >format; echo --format format >1.args; ln -s format 1.out; \
         ! solver test --update . && grep -qx steps format",
    ]);
}

#[test]
fn pipe_and_redirected_stdout_are_written_directly() {
    assert_scripts_pass(&[
        "solver input --steps -o /dev/stdout | grep -qx 6",
        "echo 1 >output; solver input --steps -o /dev/stdout >>output; \
         [ \"$(xargs <output)\" = '1 6' ]",
        "mkfifo fifo; solver input --steps -o fifo & grep -qx 6 fifo && [ -p fifo ]",
    ]);
}

#[test]
fn update_skips_validator_tests_and_prefers_ans_file() {
    assert_scripts_pass(&[
        "for directory in secret invalid_input invalid_output valid_output; do \
         mkdir $directory; cp input $directory/1.in; done; \
         solver test --update . | grep -q '^1 written' && [ ! -e valid_output/1.out ]",
        "cp input 1.in; solver input >1.ans; echo NO >1.out; \
         solver test . && solver test --update . && grep -qx NO 1.out",
    ]);
}

#[test]
fn report_never_overwrites_file_that_command_reads() {
    let setup = "mkdir t s bin; mv input t/1.in; echo 6 >t/1.out; echo steps >format; \
                 echo steps >t/format; echo --format format >t/1.args; echo 'echo 6' >s/main.sh; \
                 echo '#!/bin/sh' >bin/tool; chmod +x bin/tool; PATH=$PWD/bin:$PATH";
    let scripts = [
        ("t/1.in", "test t --junit $path"),
        ("t/1.out", "test t --junit $path"),
        ("t/1.args", "test t --junit $path"),
        ("t/format", "test t --junit $path"),
        ("format", "test t --format format --junit $path"),
        ("bin/tool", "test t --junit $path -- tool"),
        ("bin/tool", "grade t --junit $path ./bin/tool"),
        ("bin/tool", "grade t --language 'sh=tool {file}' --junit $path s"),
        ("s/main.sh", "grade t --language 'sh=sh {file}' --junit $path s"),
        ("s/main.sh", "stress --language 'sh=sh {file}' -o $path -- s"),
    ]
    .map(|(path, arguments)| {
        format!(
            "{setup}; path={path}; cp $path copy; \
             solver {arguments} 2>&1 | grep -q 'also an input' && cmp $path copy"
        )
    });
    assert_scripts_pass(&scripts);
}

#[test]
fn utf16_error_names_answer_file() {
    let setup = "cp input 1.in; printf '\\377\\3766\\0' >1.out";
    let scripts = [
        "test --steps .",
        "test --steps . -- \"$SOLVER\" --steps",
        "check --steps input input 1.out",
    ]
    .map(|arguments| format!("({setup}; solver {arguments}) 2>&1 | grep -q '1.out.*UTF-16'"));
    assert_scripts_pass(&scripts);
}

#[test]
fn symlink_cycle_as_output_is_an_error() {
    assert_scripts_pass(&[
        "ln -s cycle cycle; solver input -o cycle 2>&1 | grep -q 'cannot write' \
         && [ -L cycle ]",
    ]);
}
