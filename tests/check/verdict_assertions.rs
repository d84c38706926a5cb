//! Assertions on verdicts that are independent of the wording of the message.

/// Asserts that `verdict` starts with `prefix`, and that the numbers after `prefix` include
/// `expected_numbers`, in any order.
#[track_caller]
pub fn assert_verdict(verdict: &str, prefix: &str, expected_numbers: &[u64]) {
    let Some(message) = verdict.strip_prefix(prefix) else {
        panic!("expected the prefix {prefix:?}, found {verdict:?}");
    };
    let tokens = message.split(|symbol: char| !symbol.is_ascii_digit());
    let mut numbers: Vec<u64> = tokens.filter_map(|token| token.parse().ok()).collect();
    for expected in expected_numbers {
        let Some(index) = numbers.iter().position(|number| number == expected) else {
            panic!("expected the numbers {expected_numbers:?}, found {verdict:?}");
        };
        numbers.swap_remove(index);
    }
}
