//! The property of every bundle: it prints what the binary prints, or it fails with one message.

use std::path::Path;
use std::process::Command;

use solver::format::Format;
use solver::generate::Generator;
use solver::generate::case::Scale;
use solver::random::Random;

use crate::support::harness::{assert_same_text, run_command, try_solve};

/// The size of each generated input. Only inputs up to [`MAX_MUTATED_SIZE`] are also mutated.
const INPUT_SIZES: [u64; 12] = [1, 2, 3, 3, 4, 4, 5, 5, 9, 9, 17, 70];
const MAX_MUTATED_SIZE: u64 = 5;
const MUTATIONS_PER_INPUT: usize = 12;
/// The texts that a mutation inserts, besides symbols of the input itself.
const INSERTIONS: [&str; 22] = [
    "", "", "", " ", "\n", "\n\n", "\r", "\t", ",", ";", "0", "1", "7", "-", "+", ".", "#", "?",
    "[", "]", "é", ",000",
];

/// Asserts that `program` prints the same answers as the `solver` binary for generated inputs of
/// `format`, with LF or CRLF line endings, and that it agrees or fails on mutated inputs. `label`
/// identifies the bundle in failure messages.
pub fn assert_agreement(label: &str, program: &Path, format: &Format) {
    let generator = Generator::new(format, None).unwrap();
    let mut random = Random(1);
    let case_count = 3.min(*generator.get_case_count_range().end());
    for size in INPUT_SIZES {
        let scale = Scale::UpTo(size.min(generator.get_full_size()));
        let cases: Vec<_> =
            (0..case_count).map(|_| generator.generate_case(scale, &mut random).unwrap()).collect();
        let input = generator.format_input(&cases);
        let expected = try_solve(format, &input).unwrap();
        let windows_input = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for text in [&*input, windows_input.trim_end_matches("\r\n")] {
            let output = run_command(&mut Command::new(program), text);
            let context = format!("{label} on\n{text}\n{}", output.stderr);
            assert_same_text(&context, &output.stdout, &expected);
        }
        if size <= MAX_MUTATED_SIZE {
            let mutants = (0..MUTATIONS_PER_INPUT).map(|_| mutate_text(&input, &mut random));
            for mutant in mutants.filter(|mutant| is_quick_to_solve(mutant, format)) {
                assert_same_output_or_rejection(label, program, format, &mutant);
            }
        }
    }
}

/// Returns `text` with one short range replaced, or with its end removed.
fn mutate_text(text: &str, random: &mut Random) -> String {
    let symbols: Vec<_> = text.chars().collect();
    let start = random.next_index(symbols.len() + 1);
    let end = symbols.len().min(start + random.choose_from(&[0, 0, 0, 1, 1, 1, 2, 1000]));
    let insertion = match symbols.get(random.next_index(3 * symbols.len() + 1)) {
        Some(symbol) => symbol.to_string(),
        None => random.choose_from(&INSERTIONS).into(),
    };
    let [before, after] = [&symbols[..start], &symbols[end..]].map(String::from_iter);
    before + &insertion + &after
}

/// Whether `input` is small enough to solve in a test. Counting routes takes exponential time, so
/// if `format` counts routes, every number in `input` must have only one digit.
fn is_quick_to_solve(input: &str, format: &Format) -> bool {
    let counts_routes = format.request.queries.iter().any(|query| query.counts_plans);
    !counts_routes || !input.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit))
}

fn assert_same_output_or_rejection(label: &str, program: &Path, format: &Format, input: &str) {
    let output = run_command(&mut Command::new(program), input);
    let context = format!("{label} on {input:?}: {output:?}");
    if output.exit_code != Some(0) {
        assert_eq!((output.exit_code, output.stderr.lines().count()), (Some(1), 1), "{context}");
        return;
    }
    match try_solve(format, input) {
        Ok(expected) => assert_same_text(&context, &output.stdout, &expected),
        // A bundle may ignore the input after its last case.
        Err(message) => {
            let mut prefixes = input.char_indices().map(|(offset, _)| &input[..offset]);
            let has_same_answer =
                |prefix| try_solve(format, prefix).is_ok_and(|answer| answer == output.stdout);
            assert!(prefixes.any(has_same_answer), "{context}, but the binary reports: {message}");
        }
    }
}
