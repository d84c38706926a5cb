//! The replay of a jug plan, which recomputes its states and costs.

use crate::algorithms::jugs::rules::{JugProblem, for_each_operation};

/// Returns the levels at the start and after each operation index in `plan`.
pub fn replay_levels<const N: usize>(problem: &JugProblem<N>, plan: &[u8]) -> Vec<[u64; N]> {
    let mut operations = Vec::new();
    for_each_operation(N, problem.has_tap, |operation| operations.push(operation));
    let (mut states, mut levels) = (vec![problem.start], problem.start);
    for &operation_index in plan {
        operations[usize::from(operation_index)].apply_to(&problem.capacities, &mut levels);
        states.push(levels);
    }
    states
}

/// Returns the volume moved by the operation from `states[0]` to `states[1]`.
pub fn compute_volume_moved<const N: usize>(states: &[[u64; N]]) -> u128 {
    (0..N).map(|jug| states[0][jug].abs_diff(states[1][jug])).fold(0, u64::max).into()
}
