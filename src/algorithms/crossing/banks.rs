//! The state of a crossing puzzle as traveller counts on two banks, and the replay of a plan.

use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};

/// The reason why a crew cannot cross.
pub enum CrossingError {
    /// The crew size exceeds the seat count.
    TooManyTravellers,
    /// This traveller is not on the departure bank.
    MissingTraveller(TravellerId),
    /// No member of the crew can row.
    NoRower,
}

/// The count of each traveller id on the near bank and on the far bank.
pub type Banks = [Vec<u64>; 2];

/// Returns the start state, in which every traveller is on the near bank.
pub fn get_start_banks(rules: &dyn CrossingRules) -> Banks {
    let near = rules.traveller_counts();
    let far = vec![0; near.len()];
    [near, far]
}

/// Moves `crew` from `source` to `destination` and returns its time. Does not check safety.
pub fn move_crew(
    rules: &dyn CrossingRules,
    crew: &[TravellerId],
    source: &mut [u64],
    destination: &mut [u64],
) -> Result<u128, CrossingError> {
    if crew.len() > rules.seat_count() {
        return Err(CrossingError::TooManyTravellers);
    }
    for &id in crew {
        source[id] = source[id].checked_sub(1).ok_or(CrossingError::MissingTraveller(id))?;
        destination[id] += 1;
    }
    if !crew.iter().any(|&id| rules.can_row(id)) {
        return Err(CrossingError::NoRower);
    }
    Ok(rules.get_crew_time(crew))
}

/// Returns the banks at the start and after each crossing of `plan`, which must be legal.
pub fn replay_banks(rules: &dyn CrossingRules, plan: &[Vec<TravellerId>]) -> Vec<Banks> {
    let mut states = vec![get_start_banks(rules)];
    for (step_index, crew) in plan.iter().enumerate() {
        let [mut near, mut far] = states[step_index].clone();
        let (source, destination) =
            if step_index % 2 == 0 { (&mut near, &mut far) } else { (&mut far, &mut near) };
        let is_legal = move_crew(rules, crew, source, destination).is_ok();
        debug_assert!(is_legal);
        states.push([near, far]);
    }
    states
}

/// Returns each traveller id `counts[id]` times, in increasing order.
pub fn list_members(counts: &[u64]) -> Vec<TravellerId> {
    let entries = counts.iter().enumerate();
    entries.flat_map(|(id, &count)| std::iter::repeat(id).take(count as usize)).collect()
}

/// Joins the names of `travellers` with spaces.
pub fn format_names(rules: &dyn CrossingRules, travellers: &[TravellerId]) -> String {
    travellers.iter().map(|&id| rules.get_name(id)).collect::<Vec<_>>().join(" ")
}
