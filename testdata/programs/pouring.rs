//! A solution to spoj-pour1. A command-line argument enables the bug of that name.

use std::{env, io};

/// Returns the number of operations that measure `amount` by pouring only from the source jug into
/// the target jug, or `None` if that never measures it.
fn count_operations(source_capacity: u64, target_capacity: u64, amount: u64) -> Option<u64> {
    let (mut source_level, mut target_level) = (0, 0);
    (0..=4 * (source_capacity + target_capacity)).find(|_| {
        let is_goal = source_level == amount || target_level == amount;
        (source_level, target_level) = match source_level.min(target_capacity - target_level) {
            0 if source_level == 0 => (source_capacity, target_level),
            0 => (source_level, 0),
            poured_amount => (source_level - poured_amount, target_level + poured_amount),
        };
        is_goal
    })
}

fn main() {
    let has_bug = |bug_name: &str| env::args().any(|argument| argument == bug_name);
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let mut min_count = None;
    for case in numbers[1..].chunks(3) {
        let (capacity_a, capacity_b, amount) = (case[0], case[1], case[2]);
        if !has_bug("stale-minimum") {
            min_count = None;
        }
        let forward_count = count_operations(capacity_a, capacity_b, amount);
        let reverse_count = count_operations(capacity_b, capacity_a, amount)
            .filter(|_| !has_bug("single-direction"));
        min_count = [min_count, forward_count, reverse_count].iter().flatten().copied().min();
        if has_bug("equal-capacities") && capacity_a == capacity_b {
            min_count = None;
        }
        println!("{}", min_count.map_or("-1".into(), |count| count.to_string()));
    }
}
