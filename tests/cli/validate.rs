//! `solver validate`: accepted inputs and exit codes. `testdata/validation.tsv` has the errors.

use solver::format::judges::JUDGES;
use solver::generate::Generator;
use solver::generate::test_set::generate_test_set;
use solver::generate::validate::validate_input;
use solver::random::Random;

use crate::generate::random_formats::generate_format_options;
use crate::support::harness::{
    build_format, run_in_temp_directory, run_solver, split_arguments, write_temp_file,
};

#[test]
fn generated_inputs_are_valid_and_trailing_space_is_rejected() {
    let mut random = Random(1);
    let judge_options = JUDGES.iter().map(|judge| vec!["--judge".into(), judge.name.into()]);
    let random_options = (0..12).map(|_| generate_format_options(&mut random));
    for options in judge_options.chain(random_options) {
        let format = build_format(&options.iter().map(String::as_str).collect::<Vec<_>>());
        let generator =
            Generator::new(&format, None).unwrap_or_else(|error| panic!("{options:?}: {error}"));
        let size = generator.get_full_size().min(12);
        let generator = generator.with_size(Some(size)).unwrap();
        let test_set = generate_test_set(&generator, Random(2), &mut |_| ()).unwrap();
        assert!((3..=40).contains(&test_set.len()), "{options:?}");
        for mut input in test_set.into_iter().map(|test| test.text) {
            if let Err(error) = validate_input(&format, input.as_bytes()) {
                panic!("{options:?}: {error}\n{input}");
            }
            input.insert(input.len() - 1, ' ');
            assert!(validate_input(&format, input.as_bytes()).is_err(), "{options:?}\n{input}");
        }
    }
}

#[test]
fn validation_adds_no_constraints_to_format() {
    for (options, input) in [
        ("--judge luogu-p1605", "2 3 2\n1 1 2 3\n2 1\n1 3\n"),
        ("--input '{side} {walls}\\n{wall_cells}'", "12 2\n10 11\n1 2\n"),
        ("--judge luogu-p1746", "1\n0\n1 1 1 1\n"),
        ("--input {grid} --wall #X --floor .", "S.X\nE#E\n"),
        ("--input 'case {skip}: {a} {b} {amount}'", "case one: 3 5 4\n"),
    ] {
        let format = build_format(&split_arguments(options));
        if let Err(error) = validate_input(&format, input.as_bytes()) {
            panic!("{options}: {error}");
        }
    }
}

#[test]
fn exit_code_reports_validity() {
    write_temp_file("valid.in", "3 5 4\n");
    write_temp_file("invalid.in", "3 5  4\n");
    for (arguments, expected_exit_code) in
        [("valid.in", 0), (".", 1), ("--kattis valid.in", 42), ("--kattis invalid.in", 43)]
    {
        let output = run_in_temp_directory(&format!("validate --judge uva-571 {arguments}"));
        assert_eq!(output.exit_code, Some(expected_exit_code), "{arguments}");
    }
    for (input, expected_exit_code) in [("3 5 4\n", 0), ("3 5 4", 1)] {
        let output = run_solver(&["validate", "--judge", "uva-571"], input);
        assert_eq!(output.exit_code, Some(expected_exit_code), "{input:?}");
    }
}
