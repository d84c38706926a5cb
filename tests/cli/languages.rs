//! Compiling and running submissions in each language. The expected output is always `1`.

#![cfg(unix)]

use crate::cli::program_fixtures::{
    assert_script_result, assert_submission_passes, is_installed, write_executable,
};
use crate::support::harness::{get_temp_path, read_temp_file, write_temp_file};

const TEST_COMMAND: &str = "\"$0\" test --steps --time-limit 60 inputs --";
const GRADE_COMMAND: &str = "\"$0\" grade --steps --time-limit 60 inputs";

#[test]
fn prebuilt_program_runs_with_hard_stack_limit() {
    write_executable("program", "#!/bin/sh\n[ $(ulimit -S -s) = $(ulimit -H -s) ] && echo 1\n");
    assert_submission_passes(&format!("ulimit -S -s 4096; {TEST_COMMAND} ./program"));
    assert_submission_passes(&format!(
        "ulimit -S -s 4096; ulimit -H -s 6000; {GRADE_COMMAND} program"
    ));
}

#[test]
fn arguments_are_not_expanded() {
    write_executable("program", "#!/bin/sh\n[ \"$#:$1:$2\" = '2:$HOME *:' ] && echo 1\n");
    assert_submission_passes(&format!("{TEST_COMMAND} ./program '$HOME *' ''"));
}

#[test]
fn spawn_failure_is_usage_error_but_exit_code_127_is_not() {
    write_temp_file("not-executable", "#!/bin/sh\necho 1\n");
    write_executable("bad-interpreter", "#!/missing/interpreter\n");
    write_executable("no-shebang", "echo 1\n");
    write_executable("exits-127", "#!/bin/sh\nexec ./missing\n");
    assert_script_result(&format!("{TEST_COMMAND} ./missing"), 2, "'./missing'");
    assert_script_result(&format!("{TEST_COMMAND} ./not-executable"), 2, "chmod +x");
    assert_script_result(&format!("{TEST_COMMAND} ./bad-interpreter"), 2, "bad-interpreter");
    assert_script_result(&format!("{TEST_COMMAND} ./exits-127"), 1, "0 of 1");
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert_script_result(&format!("{TEST_COMMAND} ./no-shebang"), 2, "no-shebang");
    }
}

#[test]
fn c_defines_online_judge() {
    write_temp_file(
        "a.c",
        "#include <stdio.h>\nint main() { int new = ONLINE_JUDGE; printf(\"%d\", new); }",
    );
    assert_submission_passes(&format!("{TEST_COMMAND} a.c"));
}

#[test]
fn cpp_standard_is_probed_once_for_all_extensions() {
    // This mock compiler logs its arguments, rejects gnu++23 and emits a script.
    write_executable(
        "bin/c++",
        r#"#!/bin/sh
echo "$*" >>"$COMPILER_LOG"
case "$*" in
*gnu++23*) exit 1 ;;
"-O2 -DONLINE_JUDGE -o "*gnu++20) printf '#!/bin/sh\necho 1\n' >"$4"; chmod +x "$4" ;;
esac
"#,
    );
    let file_names = ["a.cc", "a.cpp", "a.cxx", "a.c++", "a.C"];
    for file_name in file_names {
        write_temp_file(file_name, "");
    }
    let environment = "COMPILER_LOG=\"$PWD/log\" PATH=\"$PWD/bin:$PATH\"";
    assert_submission_passes(&format!("{environment} {GRADE_COMMAND} {}", file_names.join(" ")));
    let log = read_temp_file("log");
    assert_eq!(log.lines().count(), 2 + file_names.len(), "{log}");
}

#[test]
fn rust_accepts_both_editions() {
    write_temp_file(
        "new.rs",
        "fn main() { let _: Option<&dyn Future<Output = ()>>; println!(\"1\"); }",
    );
    write_temp_file("old.rs", "fn main() { let gen = 1; println!(\"{gen}\"); }");
    assert_submission_passes(&format!("{GRADE_COMMAND} new.rs old.rs"));
}

#[test]
fn rust_error_is_independent_of_edition() {
    for statement in ["let gen = 1;", "if let Some(x) = Some(1) && x > 0 {}"] {
        write_temp_file("a.rs", format!("fn main() {{ {statement}\nlet _: u8 = \"\"; }}"));
        assert_script_result(&format!("{TEST_COMMAND} a.rs"), 1, ": a.rs:2:13: error[E0308]");
    }
}

#[test]
fn java_main_class_is_independent_of_file_name() {
    if !is_installed("javac") {
        return;
    }
    write_temp_file(
        "student-1.java",
        r#"package course.week1;
// public class Comment { public static void main(String[] arguments) {} }
class Helper { String text = "public static void main(String[] a) {"; void main() {} }
public class Solution {
    static final long LIMIT = 1L << 40;
    static int recurse(int depth) { return depth == 0 ? 1 : recurse(depth - 1); }
    static class Nested {
        public static void main(String... arguments) {
            Runnable task = () -> System.out.println(recurse(200000));
            task.run();
        }
    }
}"#,
    );
    assert_submission_passes(&format!("{GRADE_COMMAND} student-1.java"));
}

#[test]
fn java_compile_error_names_submitted_file() {
    if !is_installed("javac") {
        return;
    }
    write_temp_file("a.java", "public class Main { int value = \"\"; }");
    assert_script_result(&format!("{GRADE_COMMAND} a.java"), 1, ": a.java:1: error");
}

#[test]
fn python_imports_siblings_except_under_grade() {
    if !is_installed("python3") {
        return;
    }
    write_temp_file("helper.py", "ANSWER = 1");
    write_temp_file("a.py", "import helper; print(helper.ANSWER)");
    assert_submission_passes(&format!("{TEST_COMMAND} a.py"));
    assert_script_result(&format!("{GRADE_COMMAND} a.py"), 1, "ModuleNotFoundError");
    write_temp_file("heapq.py", "import heapq; print(heapq.nsmallest(1, [1])[0])");
    assert_submission_passes(&format!("{GRADE_COMMAND} heapq.py"));
    assert!(!get_temp_path("__pycache__").exists());
}

#[test]
fn directory_is_one_submission_in_each_language() {
    let mut directories = vec!["c", "rust"];
    for (path, source) in [
        ("c/main.c", "#include \"lib/answer.h\"\nint main() { print_answer(); }"),
        ("c/lib/answer.h", "void print_answer(void);"),
        ("c/lib/answer.c", "#include <stdio.h>\nvoid print_answer(void) { puts(\"1\"); }"),
        ("c/.backup/main.c", "invalid"),
        ("rust/main.rs", "mod helper; fn main() { println!(\"{}\", helper::ANSWER); }"),
        ("rust/helper.rs", "pub const ANSWER: u8 = 1;"),
        ("python/main.py", "import helper; print(helper.ANSWER)"),
        ("python/helper.py", "ANSWER = 1"),
        ("java/Main.java", "class Main { public static void main(String[] a) { p.A.run(); } }"),
        (
            "java/p/A.java",
            "\u{feff}package p; public class A {\npublic static void run() {System.out.print(1);}}",
        ),
    ] {
        write_temp_file(path, source);
    }
    directories.extend(is_installed("python3").then_some("python"));
    directories.extend(is_installed("javac").then_some("java"));
    assert_submission_passes(&format!("{GRADE_COMMAND} {}", directories.join(" ")));
    assert_submission_passes(&format!("{TEST_COMMAND} c/"));
    assert_eq!(get_temp_path("python").read_dir().unwrap().count(), 2);
    assert_script_result(&format!("{TEST_COMMAND} c rust"), 2, "solver grade");
}

#[test]
fn invalid_directory_is_compile_error() {
    for path in ["none/a.c", "none/main.h", "two/main.c", "two/main.py", "invalid/main.c"] {
        write_temp_file(path, "int main() {}");
    }
    write_temp_file("invalid/helper.c", "int value = ;");
    assert_script_result(
        &format!("{GRADE_COMMAND} none"),
        1,
        "found none; if each file is a program",
    );
    assert_script_result(&format!("{GRADE_COMMAND} two"), 1, "main.c or main.py");
    assert_script_result(&format!("{GRADE_COMMAND} invalid/"), 1, ": invalid/helper.c:1:");
}

#[test]
fn installed_command_takes_precedence_over_directory() {
    write_temp_file("echo/main.c", "invalid");
    assert_submission_passes(&format!("{TEST_COMMAND} echo 1"));
}

#[test]
fn language_option_adds_and_replaces_commands() {
    write_temp_file("a b.awk", "BEGIN { print 1 }");
    write_temp_file("a.py", "echo 1");
    write_temp_file("a.txt", "#!/bin/sh\necho 1\n");
    write_executable("compile", "#!/bin/sh\ncp \"$2\" \"${1#--output=}\"; chmod +x \"${1#*=}\"\n");
    let options = "--language 'awk=awk -f {file}' --language 'py=sh {file}' \
                   --language '.txt=./compile --output={executable} \"{file}\"'";
    assert_submission_passes(&format!("{GRADE_COMMAND} {options} 'a b.awk' a.py a.txt"));
    let stress_command = format!("\"$0\" stress --steps {options} -- a.txt");
    assert_script_result(&stress_command, 1, "actual output:\n  1\n");
}

#[test]
fn invalid_language_option_is_reported() {
    write_temp_file("a.js", "");
    for (options, expected_exit_code, expected_text) in [
        ("--language node", 2, "--language: expected EXTENSION=COMMAND"),
        ("--language js=node", 2, "has no {file}"),
        ("--language 'js=a {file}' --language 'js=b {file}'", 2, "'js' has two commands"),
        ("--language 'js=missing-tool {file}'", 2, "install it"),
        ("--language 'js=true {file} {executable}'", 1, "wrote no executable (CE)"),
    ] {
        let script = format!("{GRADE_COMMAND} {options} a.js");
        assert_script_result(&script, expected_exit_code, expected_text);
    }
}

#[test]
fn alternative_command_names_are_tried() {
    let compiler = "#!/bin/sh\n[ $1 = -O2 ] && /bin/cp \"${0%/*}/python\" \"$4\"\n";
    write_executable("bin/gcc", compiler);
    write_executable("bin/g++", compiler);
    write_executable("bin/python", "#!/bin/sh\necho 1\n");
    for file_name in ["a.c", "a.cpp", "a.py"] {
        write_temp_file(file_name, "");
    }
    assert_submission_passes(&format!("PATH=\"$PWD/bin\" {GRADE_COMMAND} a.c a.cpp a.py"));
}
