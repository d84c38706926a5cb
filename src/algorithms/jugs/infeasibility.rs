//! Sufficient conditions for a jug problem to have no solution, tested without a search.

use crate::algorithms::gcd::gcd;
use crate::algorithms::jugs::rules::{JugIndex, JugProblem, Target};

/// The reason why a target is unreachable.
pub enum InfeasibilityReason {
    /// The amount exceeds the capacity of the given jug, or of every jug if that is `None`.
    ExceedsCapacity(Option<JugIndex>, u64),
    /// The amount exceeds this sum of the capacities.
    ExceedsTotalCapacity(u64),
    /// There is no tap, so the total volume always has this value.
    FixedTotal(u64),
    /// The target has no empty or full jug, but every operation leaves one.
    NoJugEmptyOrFull,
    /// Every reachable level is a multiple of this value, and a target level is not.
    NotMultipleOf(u64),
}

/// Returns the first reason that applies to `problem`. `None` does not imply a solution.
pub fn find_infeasibility<const N: usize>(problem: &JugProblem<N>) -> Option<InfeasibilityReason> {
    let JugProblem { capacities, start, target, has_tap } = problem;
    let (start_volume, total_capacity) = (start.iter().sum(), capacities.iter().sum());
    let max_capacity = *capacities.iter().max()?;
    let amounts = match *target {
        _ if target.is_met(start) => return None,
        Target::Total(_) if !has_tap => return Some(InfeasibilityReason::FixedTotal(start_volume)),
        Target::Total(amount) if amount > total_capacity => {
            return Some(InfeasibilityReason::ExceedsTotalCapacity(total_capacity));
        }
        Target::InJug(_, amount) | Target::InAnyJug(amount) if amount > max_capacity => {
            return Some(InfeasibilityReason::ExceedsCapacity(None, amount));
        }
        Target::InJug(jug, amount) if amount > capacities[jug] => {
            return Some(InfeasibilityReason::ExceedsCapacity(Some(jug), amount));
        }
        Target::InJug(_, amount) | Target::InAnyJug(amount) | Target::Total(amount) => vec![amount],
        Target::Levels(ref levels) => {
            if let Some(jug) = (0..N).find(|&jug| levels[jug] > Some(capacities[jug])) {
                return Some(InfeasibilityReason::ExceedsCapacity(Some(jug), levels[jug]?));
            }
            levels.iter().flatten().copied().collect()
        }
    };
    let (target_volume, has_all_levels) = (amounts.iter().sum::<u64>(), amounts.len() == N);
    let is_partly_full = |jug: JugIndex| 0 < amounts[jug] && amounts[jug] < capacities[jug];
    if !has_tap && (target_volume > start_volume || has_all_levels && target_volume < start_volume)
    {
        return Some(InfeasibilityReason::FixedTotal(start_volume));
    } else if has_all_levels && (0..N).all(is_partly_full) {
        return Some(InfeasibilityReason::NoJugEmptyOrFull);
    }
    let divisor = capacities.iter().chain(start).copied().fold(0, gcd).max(1);
    let has_remainder = amounts.iter().any(|amount| amount % divisor != 0);
    has_remainder.then_some(InfeasibilityReason::NotMultipleOf(divisor))
}
