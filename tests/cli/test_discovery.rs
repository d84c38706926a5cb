//! How `solver test` finds input files and pairs them with answer files.

use crate::support::harness::{run_in_temp_directory, write_temp_file};

#[test]
fn common_directory_layouts_are_discovered_in_natural_order() {
    for (input_path, answer_path) in [
        ("a/10.in", "a/10.ans"),
        ("a/2.in", "a/2.out"),
        ("b/01", "b/01.a"),
        ("c/in/x.in", "c/out/x.out"),
        ("d/input/input00.txt", "d/output/output00.txt"),
        ("e/small", "e/small.out"),
    ] {
        write_temp_file(input_path, "3 5 5\n");
        write_temp_file(answer_path, "1\n");
    }
    write_temp_file("a/._2.in", "hidden file");
    write_temp_file("a/2", "a program whose name is that of a test");
    write_temp_file("e/README", "no answer file");
    let stdout = run_in_temp_directory("test --steps .").stdout.replace('\\', "/");
    let result_lines = stdout.strip_suffix("6 of 6 passed\n").expect(&stdout).lines();
    let test_names: Vec<_> = result_lines.map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(
        test_names,
        ["a/2.in", "a/10.in", "b/01", "c/in/x.in", "d/input/input00.txt", "e/small"]
    );
}
