//! Reference solvers for water jugs, which apply every operation to every reachable state.

use std::collections::{BTreeSet, HashSet, VecDeque};

use solver::random::Random;

use crate::support::harness::format_operations;

/// The operations on two jugs, in tie-break order. An operation index is an index into this array.
pub const OPERATION_NAMES: [&str; 6] =
    ["fill A", "empty A", "fill B", "empty B", "pour A B", "pour B A"];

/// Returns the levels of two jugs after the operation at `operation_index`.
pub fn apply_operation(
    [capacity_a, capacity_b]: [usize; 2],
    [level_a, level_b]: [usize; 2],
    operation_index: usize,
) -> [usize; 2] {
    let volume_to_b = level_a.min(capacity_b - level_b);
    let volume_to_a = level_b.min(capacity_a - level_a);
    let successors = [
        [capacity_a, level_b],
        [0, level_b],
        [level_a, capacity_b],
        [level_a, 0],
        [level_a - volume_to_b, level_b + volume_to_b],
        [level_a + volume_to_a, level_b - volume_to_a],
    ];
    successors[operation_index]
}

/// Returns, for each operation on two jugs, the resulting levels and the volume that it moves.
pub fn list_successors(capacities: [usize; 2], levels: [usize; 2]) -> Vec<([usize; 2], usize)> {
    (0..OPERATION_NAMES.len())
        .map(|operation_index| apply_operation(capacities, levels, operation_index))
        .map(|next| (next, next[0].abs_diff(levels[0]).max(next[1].abs_diff(levels[1]))))
        .collect()
}

/// A state of two jugs that is reachable from empty jugs.
pub struct ReachableState {
    pub levels: [usize; 2],
    /// The operation indexes of the lexicographically first shortest plan that reaches `levels`.
    pub plan: Vec<usize>,
}

/// Returns every reachable state of two jugs, in breadth-first order.
pub fn list_reachable_states(capacities: [usize; 2]) -> Vec<ReachableState> {
    let mut states = Vec::new();
    let mut visited = HashSet::from([[0, 0]]);
    let mut queue = VecDeque::from([ReachableState { levels: [0, 0], plan: Vec::new() }]);
    while let Some(state) = queue.pop_front() {
        for operation_index in 0..OPERATION_NAMES.len() {
            let levels = apply_operation(capacities, state.levels, operation_index);
            if visited.insert(levels) {
                let plan = [&state.plan[..], &[operation_index]].concat();
                queue.push_back(ReachableState { levels, plan });
            }
        }
        states.push(state);
    }
    states
}

/// Formats the operation indexes of `plan` in the default output format.
pub fn format_plan(plan: Option<&[usize]>) -> String {
    format_operations(plan.map(|plan| plan.iter().map(|&index| OPERATION_NAMES[index])))
}

/// Returns the minimum volume moved by a plan that leaves `amount` in jug A, by Dijkstra's
/// algorithm.
pub fn compute_min_volume(capacities: [usize; 2], amount: usize) -> Option<usize> {
    let mut queue = BTreeSet::from([(0, [0, 0])]);
    let mut visited = HashSet::new();
    loop {
        let (total_volume, levels) = queue.pop_first()?;
        if levels[0] == amount {
            return Some(total_volume);
        }
        if visited.insert(levels) {
            for (next_levels, volume) in list_successors(capacities, levels) {
                queue.insert((total_volume + volume, next_levels));
            }
        }
    }
}

/// The quantity that an optimal plan minimizes.
#[derive(Clone, Copy)]
pub enum Objective {
    StepCount,
    Volume,
}

/// The condition on the final levels.
#[derive(Clone, Copy)]
enum GoalKind {
    AmountInA,
    AmountInB,
    AmountInAnyJug,
    TotalAmount,
    TargetLevels,
}

/// An operation that changes the levels.
struct Transition {
    name: String,
    levels: Vec<usize>,
    volume: usize,
}

/// A queue entry of [`JugInstance::find_optimal_plan`]. The field order is the priority order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct PartialPlan {
    cost: usize,
    transition_indexes: Vec<usize>,
    operation_names: Vec<String>,
    levels: Vec<usize>,
}

/// A puzzle with 2 to 5 jugs.
pub struct JugInstance {
    capacities: Vec<usize>,
    has_tap: bool,
    /// `None` for the default: all jugs are empty, except that A is full if there is no tap.
    start_levels: Option<Vec<usize>>,
    goal_kind: GoalKind,
    /// Applies to every goal kind except `TargetLevels`.
    amount: usize,
    /// Applies to `TargetLevels`. `None` accepts any level.
    target_levels: Vec<Option<usize>>,
}

impl JugInstance {
    /// Generates an instance whose capacities shrink with the jug count, to bound the state count.
    pub fn generate_random(random: &mut Random) -> Self {
        let jug_count = random.choose_from(&[2, 3, 3, 3, 4, 5]);
        let has_tap = random.next_bool(60);
        let capacity_bound = 36 / jug_count / jug_count + 4;
        let capacities: Vec<_> =
            (0..jug_count).map(|_| random.next_index(capacity_bound)).collect();
        let target_levels = capacities
            .iter()
            .map(|&capacity| random.next_bool(70).then(|| random.next_index(capacity + 1)))
            .collect();
        let amount = random.next_index(9);
        let goal_kind = random.choose_from(&[
            GoalKind::AmountInA,
            GoalKind::AmountInB,
            GoalKind::AmountInAnyJug,
            GoalKind::TotalAmount,
            GoalKind::TargetLevels,
            GoalKind::TargetLevels,
        ]);
        let start_levels = random
            .next_bool(30)
            .then(|| capacities.iter().map(|&capacity| random.next_index(capacity + 1)).collect());
        Self { capacities, has_tap, start_levels, goal_kind, amount, target_levels }
    }

    /// Returns the value of `--goal` for this instance.
    pub fn get_goal_option(&self) -> &'static str {
        match self.goal_kind {
            GoalKind::AmountInA | GoalKind::TargetLevels => "a",
            GoalKind::AmountInB => "b",
            GoalKind::AmountInAnyJug => "either",
            GoalKind::TotalAmount => "total",
        }
    }

    /// Formats the instance as one line of input, without a line terminator.
    pub fn format_input(&self) -> String {
        let mut tokens = vec![String::from(if self.has_tap { "jugs" } else { "decant" })];
        tokens.extend(self.capacities.iter().map(usize::to_string));
        if let GoalKind::TargetLevels = self.goal_kind {
            let format_level =
                |level: &Option<usize>| level.map_or("*".into(), |level| level.to_string());
            tokens.push("to".into());
            tokens.extend(self.target_levels.iter().map(format_level));
        } else {
            tokens.push(self.amount.to_string());
        }
        if let Some(start_levels) = &self.start_levels {
            tokens.push("from".into());
            tokens.extend(start_levels.iter().map(usize::to_string));
        }
        tokens.join(" ")
    }

    /// Returns the operation names of the lexicographically first plan that minimizes `objective`.
    pub fn find_optimal_plan(&self, objective: Objective) -> Option<Vec<String>> {
        let empty_plan = PartialPlan { levels: self.get_start_levels(), ..PartialPlan::default() };
        let mut queue = BTreeSet::from([empty_plan]);
        let mut visited = HashSet::new();
        loop {
            let plan = queue.pop_first()?;
            if self.is_goal(&plan.levels) {
                return Some(plan.operation_names);
            }
            if !visited.insert(plan.levels.clone()) {
                continue;
            }
            for (index, transition) in self.list_transitions(&plan.levels).into_iter().enumerate() {
                let operation_cost = match objective {
                    Objective::StepCount => 1,
                    Objective::Volume => transition.volume,
                };
                queue.insert(PartialPlan {
                    cost: plan.cost + operation_cost,
                    transition_indexes: [&plan.transition_indexes[..], &[index]].concat(),
                    operation_names: [&plan.operation_names[..], &[transition.name]].concat(),
                    levels: transition.levels,
                });
            }
        }
    }

    fn get_start_levels(&self) -> Vec<usize> {
        let mut default_levels = vec![0; self.capacities.len()];
        if !self.has_tap {
            default_levels[0] = self.capacities[0];
        }
        self.start_levels.clone().unwrap_or(default_levels)
    }

    fn is_goal(&self, levels: &[usize]) -> bool {
        match self.goal_kind {
            GoalKind::AmountInA => levels[0] == self.amount,
            GoalKind::AmountInB => levels[1] == self.amount,
            GoalKind::AmountInAnyJug => levels.contains(&self.amount),
            GoalKind::TotalAmount => levels.iter().sum::<usize>() == self.amount,
            GoalKind::TargetLevels => levels
                .iter()
                .zip(&self.target_levels)
                .all(|(&level, target)| target.is_none_or(|target| target == level)),
        }
    }

    /// Returns the operations that change `levels`, in tie-break order.
    fn list_transitions(&self, levels: &[usize]) -> Vec<Transition> {
        let get_jug_name = |jug_index: usize| &"ABCDE"[jug_index..=jug_index];
        let mut transitions = Vec::new();
        if self.has_tap {
            for (jug_index, &capacity) in self.capacities.iter().enumerate() {
                for (verb, new_level) in [("fill", capacity), ("empty", 0)] {
                    let mut next_levels = levels.to_vec();
                    next_levels[jug_index] = new_level;
                    transitions.push(Transition {
                        name: format!("{verb} {}", get_jug_name(jug_index)),
                        levels: next_levels,
                        volume: new_level.abs_diff(levels[jug_index]),
                    });
                }
            }
        }
        for source in 0..levels.len() {
            for destination in (0..levels.len()).filter(|&destination| destination != source) {
                let volume = levels[source].min(self.capacities[destination] - levels[destination]);
                let mut next_levels = levels.to_vec();
                next_levels[source] -= volume;
                next_levels[destination] += volume;
                let name = format!("pour {} {}", get_jug_name(source), get_jug_name(destination));
                transitions.push(Transition { name, levels: next_levels, volume });
            }
        }
        transitions.retain(|transition| transition.volume > 0);
        transitions
    }
}
