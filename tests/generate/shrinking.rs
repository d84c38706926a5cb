//! Shrinking a failing input to a minimal one.

use solver::generate::Generator;
use solver::generate::case::Scale;
use solver::generate::shrink::{TrialResult, shrink_input};
use solver::random::Random;

use crate::support::harness::build_format;

#[test]
fn tall_maze_shrinks_to_minimum_within_100_trials() {
    let format = build_format(&["--judge", "cses-1193"]);
    let generator = Generator::new(&format, Some("room")).unwrap();
    let failing_case = generator.generate_case(Scale::Exactly(600), &mut Random(1)).unwrap();
    let mut trial_count = 0;
    let minimal_cases = shrink_input(&generator, vec![failing_case], |input| {
        let mut dimensions = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
        trial_count += 1;
        match (dimensions.next().unwrap(), dimensions.next().unwrap()) {
            _ if trial_count > 100 => TrialResult::Stop,
            (301.., 4..) => TrialResult::Fails,
            _ => TrialResult::Passes,
        }
    });
    assert!(generator.format_input(&minimal_cases).starts_with("301 4\n"));
}
