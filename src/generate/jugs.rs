//! Generation and validation of water-jug cases.

use std::ops::RangeInclusive;

use crate::algorithms::gcd::gcd;
use crate::error::Result;
use crate::format::Format;
use crate::format::promise::{COPRIME, FITS, RISING};
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::config::GeneratorConfig;
use crate::generate::puzzle_generator::{PuzzleGenerator, select_edge_case_names};
use crate::io::scanner::Scanner;
use crate::puzzles::case::Case;
use crate::puzzles::jugs::case::JugCase;
use crate::puzzles::jugs::config::{Goal, JugConfig};
use crate::puzzles::jugs::fields::{AMOUNT, CAPACITIES, START_LEVELS, TARGET_LEVELS, count_jugs};
use crate::puzzles::request::OutputRequest;
use crate::random::Random;
use crate::template::fields::FieldValues;

/// The maximum operation count of a generated case, if the output lists the operations.
const MAX_LISTED_STEP_COUNT: u64 = 2_000_000;
/// The exclusive upper bound on the length of the random walk that produces target levels.
const RANDOM_WALK_LIMIT: usize = 40;

impl PuzzleGenerator for JugConfig {
    fn kinds(&self) -> &'static [&'static str] {
        &["jugs"]
    }

    /// Uses the smallest jug count for which the goal jug exists and the notation is valid.
    fn get_default_template(&self, _kind: &str, format: &Format) -> String {
        let is_valid_count = |&jug_count: &usize| {
            let has_goal_jug =
                !matches!(self.goal, Some(Goal::InJug(jug_index)) if jug_index >= jug_count);
            let has_tap = self.full_jug.is_none();
            has_goal_jug
                && format.build_notation(&self.get_jug_set(jug_count, has_tap).vocabulary).is_ok()
        };
        let jug_count = self.jug_count_range().find(is_valid_count).unwrap_or(2);
        let fields: Vec<_> =
            CAPACITIES[..jug_count].iter().chain([&AMOUNT]).map(ToString::to_string).collect();
        format!("{}{}", if jug_count > 2 { "jugs " } else { "" }, fields.join(" "))
    }

    fn get_size_range(&self, config: &GeneratorConfig) -> RangeInclusive<u64> {
        let default_size = match count_jugs(&config.template) {
            2 if self.jug_count.is_none() || self.is_closed_form(&config.template) => 100,
            2 | 3 => 20,
            4 => 15,
            _ => 6,
        };
        default_size..=AMOUNT.spec.max_value
    }

    fn generate_case(
        &self,
        config: &GeneratorConfig,
        scale: Scale,
        _attempt_number: usize,
        random: &mut Random,
    ) -> Result<GeneratedCase> {
        let capacities = sample_capacities(config, scale, random);
        let mut values = FieldValues::default();
        values.extend(CAPACITIES.into_iter().zip(capacities.iter().copied()));
        for (&field, &capacity) in START_LEVELS.iter().zip(&capacities) {
            if config.template.has_field(field) {
                let level_range = config.get_range(field, 0..=capacity, capacity);
                values.set(field, scale.sample_value(level_range, random));
            }
        }
        if config.template.has_field(AMOUNT) {
            values.set(AMOUNT, sample_amount(config, scale, &capacities, random));
        } else if let Ok(jug_case) = JugCase::new(self, &values, self.full_jug) {
            let levels = TARGET_LEVELS.into_iter().zip(sample_target_levels(&jug_case, random));
            values.extend(levels.filter(|&(field, _)| config.template.has_field(field)));
        }
        Ok(GeneratedCase::from_values(values))
    }

    fn parse_case(
        &self,
        config: &GeneratorConfig,
        input: &mut Scanner<'_>,
    ) -> Result<GeneratedCase> {
        Ok(GeneratedCase::from_values(config.template.read_head(input)?))
    }

    fn check_constraints(&self, config: &GeneratorConfig, case: &GeneratedCase) -> Result<()> {
        let jug_case = JugCase::new(self, &case.values, self.full_jug)?;
        let capacities = jug_case.capacities();
        config.check_promise(RISING, || capacities.is_sorted())?;
        config.check_promise(COPRIME, || capacities.iter().copied().fold(0, gcd) == 1)?;
        config.check_promise(FITS, || case.values.get(AMOUNT) <= capacities.iter().copied().max())
    }

    /// Excludes a capacity of 0 and a target level above its capacity, unless the bounds allow the
    /// former or force the latter. Also excludes target levels that contradict the constant total
    /// of jugs without a tap, and a solution that is too long to list.
    fn is_suitable_test(&self, config: &GeneratorConfig, case: &GeneratedCase) -> bool {
        let values = &case.values;
        let Ok(jug_case) = JugCase::new(self, values, self.full_jug) else { return false };
        let capacities = jug_case.capacities();
        let is_capacity_sufficient = |(jug_index, &capacity): (usize, &u64)| {
            let target_field = TARGET_LEVELS[jug_index];
            capacity >= config.get_min(CAPACITIES[jug_index], 1)
                && values.get(target_field) <= Some(capacity.max(config.get_min(target_field, 0)))
        };
        let min_target_total: u64 =
            TARGET_LEVELS.iter().filter_map(|&field| values.get(field)).sum();
        let max_target_total: u64 = capacities
            .iter()
            .zip(TARGET_LEVELS)
            .map(|(&capacity, field)| values.get(field).unwrap_or(capacity))
            .sum();
        let start_total: u64 = jug_case.start_state().values.iter().sum();
        let is_total_feasible = jug_case.jug_set.has_tap
            || (min_target_total..=max_target_total).contains(&start_total);
        let is_output_too_long = || {
            config.lists_moves
                && jug_case.as_closed_form().is_some()
                && count_steps(&jug_case) > MAX_LISTED_STEP_COUNT
        };
        capacities.iter().enumerate().all(is_capacity_sufficient)
            && is_total_feasible
            && !is_output_too_long()
    }

    fn classify_edge_cases(
        &self,
        _config: &GeneratorConfig,
        case: &GeneratedCase,
    ) -> Vec<&'static str> {
        let [capacity_a, capacity_b] =
            [0, 1].map(|jug_index| case.values.get(CAPACITIES[jug_index]).unwrap_or(1));
        let (min_capacity, max_capacity) = (capacity_a.min(capacity_b), capacity_a.max(capacity_b));
        let amount = case.values.get(AMOUNT).unwrap_or(0);
        let divisor = gcd(capacity_a, capacity_b).max(1);
        let has_equal_capacities = capacity_a == capacity_b;
        let is_multiple = amount.is_multiple_of(divisor);
        let is_partial_fill = (1..max_capacity).contains(&amount);
        select_edge_case_names(&[
            ("equal-jugs", has_equal_capacities && amount == capacity_a),
            ("equal-jugs-and-less", has_equal_capacities && is_partial_fill),
            ("amount-is-a", amount == capacity_a && !has_equal_capacities),
            ("amount-is-b", amount == capacity_b && !has_equal_capacities),
            ("amount-fits-only-a", is_multiple && capacity_b < amount && amount < capacity_a),
            ("amount-fits-only-b", is_multiple && capacity_a < amount && amount < capacity_b),
            (
                "amount-fits-neither",
                is_multiple && max_capacity < amount && amount <= capacity_a + capacity_b,
            ),
            ("amount-is-no-multiple", !is_multiple && is_partial_fill),
            (
                "common-divisor",
                divisor > 1 && is_multiple && is_partial_fill && amount != min_capacity,
            ),
        ])
    }

    fn list_boundary_configs(
        &self,
        config: &GeneratorConfig,
    ) -> Vec<(&'static str, GeneratorConfig)> {
        let fix_at_min = |field| config.with_fixed_field(field, config.get_min(field, 1));
        vec![("least-a", fix_at_min(CAPACITIES[0])), ("least-b", fix_at_min(CAPACITIES[1]))]
    }
}

/// Samples the capacity of each jug. Under [`Scale::UpTo`], the first two are made equal with a
/// probability of 10%.
fn sample_capacities(config: &GeneratorConfig, scale: Scale, random: &mut Random) -> Vec<u64> {
    let size = scale.size();
    let mut capacities: Vec<_> = CAPACITIES
        .iter()
        .take_while(|&&field| config.template.has_field(field))
        .map(|&field| scale.sample_value(config.get_range(field, 1..=size, size), random))
        .collect();
    if matches!(scale, Scale::UpTo(_)) && random.next_bool(10) {
        capacities[1] = capacities[0];
    }
    if config.has_promise(RISING) {
        capacities.sort_unstable();
    }
    capacities
}

/// Samples the target amount, below an upper limit that is itself chosen at random.
fn sample_amount(
    config: &GeneratorConfig,
    scale: Scale,
    capacities: &[u64],
    random: &mut Random,
) -> u64 {
    let max_capacity = capacities.iter().copied().fold(0, u64::max);
    let max_amount = random.choose_from(&[
        max_capacity,
        max_capacity,
        max_capacity,
        capacities[0],
        capacities[1],
        // This amount tends to need the longest solution.
        max_capacity / 2,
        scale.size(),
    ]);
    scale.sample_value(config.get_range(AMOUNT, 0..=scale.size(), max_amount), random)
}

/// Samples a target level for each jug by a random walk from the start state, because independent
/// random levels are almost never reachable.
fn sample_target_levels(jug_case: &JugCase<'_>, random: &mut Random) -> Vec<u64> {
    let capacities = jug_case.capacities();
    let mut levels = jug_case.start_state().values;
    for _ in 0..random.next_index(RANDOM_WALK_LIMIT) {
        random.choose_from(&jug_case.jug_set.operations).apply_to(capacities, &mut levels);
    }
    // With a probability of 1/4, perturb one level, which may make the target unreachable.
    let jug_count = capacities.len();
    let perturbed_index = random.next_index(4 * jug_count);
    let source_index = random.next_index(jug_count);
    if perturbed_index >= jug_count {
        return levels;
    }
    if jug_case.jug_set.has_tap {
        levels[perturbed_index] = random.next_in_range(0, capacities[perturbed_index]);
    } else if source_index != perturbed_index {
        // Without a tap the total is constant, so the water comes from another jug.
        let free_capacity = capacities[perturbed_index] - levels[perturbed_index];
        let transferred_amount = random.next_in_range(0, levels[source_index].min(free_capacity));
        levels[source_index] -= transferred_amount;
        levels[perturbed_index] += transferred_amount;
    }
    levels
}

/// Returns the operation count of the solution, or 0 if there is none or the solver fails.
fn count_steps(jug_case: &JugCase<'_>) -> u64 {
    let mut step_count = 0;
    let result = jug_case.solve(&OutputRequest::default(), &mut |plan| {
        step_count = plan.step_count;
        Ok(())
    });
    result.map_or(0, |()| step_count)
}
