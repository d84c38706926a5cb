//! Exhaustive enumeration of the simple paths of any state graph.

use std::collections::BTreeSet;

/// The total cost and the length of a path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathTotals {
    pub cost: usize,
    pub step_count: usize,
}

/// Returns the totals of every path from the last state of `prefix` to a goal that repeats no state
/// and avoids the rest of `prefix`. `list_successors` returns pairs of a state and a move cost.
pub fn list_path_totals<State: PartialEq + Copy>(
    prefix: &mut Vec<State>,
    list_successors: &impl Fn(State) -> Vec<(State, usize)>,
    is_goal: &impl Fn(State) -> bool,
) -> BTreeSet<PathTotals> {
    let state = *prefix.last().unwrap();
    if is_goal(state) {
        return [PathTotals { cost: 0, step_count: 0 }].into();
    }
    let mut totals = BTreeSet::new();
    for (successor, move_cost) in list_successors(state) {
        if prefix.contains(&successor) {
            continue;
        }
        prefix.push(successor);
        for PathTotals { cost, step_count } in list_path_totals(prefix, list_successors, is_goal) {
            totals.insert(PathTotals { cost: cost + move_cost, step_count: step_count + 1 });
        }
        prefix.pop();
    }
    totals
}
