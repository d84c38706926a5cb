//! Generation and validation of crossing cases: missionaries, tigers and the bridge.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::error::Result;
use crate::format::Format;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::config::GeneratorConfig;
use crate::generate::puzzle_generator::{PuzzleGenerator, select_edge_case_names};
use crate::io::scanner::Scanner;
use crate::parse::template::read_crossing_fields;
use crate::puzzles::crossing::config::CrossingConfig;
use crate::puzzles::crossing::fields::{
    CANNIBALS, CrossingKind, FAMILIES, MAX_GROUP_SIZE, MISSIONARIES, PEOPLE, ROWING_CUBS, SEATS,
    TIMES,
};
use crate::random::Random;
use crate::template::fields::{Field, FieldValues};
use crate::template::input::{InputTemplate, InputToken};

/// The minimum of each field in a generated case, unless the template has bounds for it.
const DEFAULT_MINIMUMS: [(Field, u64); 4] =
    [(MISSIONARIES, 1), (CANNIBALS, 1), (FAMILIES, 1), (SEATS, 2)];

impl PuzzleGenerator for CrossingConfig {
    fn kinds(&self) -> &'static [&'static str] {
        &["missionaries", "tigers", "bridge"]
    }

    fn get_default_template(&self, kind: &str, _format: &Format) -> String {
        match parse_crossing_kind(kind) {
            CrossingKind::Tigers => "tigers {families} {seats} {rowing_cubs}",
            CrossingKind::Bridge => "bridge {times}",
            _ => "missionaries {missionaries} {cannibals} {seats}",
        }
        .into()
    }

    fn matches_template(&self, kind: &str, template: &InputTemplate) -> bool {
        parse_crossing_kind(kind) == CrossingKind::from_template(template)
    }

    fn get_size_range(&self, config: &GeneratorConfig) -> RangeInclusive<u64> {
        match CrossingKind::from_template(&config.template) {
            CrossingKind::Bridge => 20..=PEOPLE.spec.max_value,
            _ => 6..=MAX_GROUP_SIZE,
        }
    }

    fn generate_case(
        &self,
        config: &GeneratorConfig,
        scale: Scale,
        _attempt_number: usize,
        random: &mut Random,
    ) -> Result<GeneratedCase> {
        let size = scale.size();
        let mut sample_field = |field, default_range, max_value| {
            scale.sample_value(config.get_range(field, default_range, max_value), random)
        };
        let values = match CrossingKind::from_template(&config.template) {
            CrossingKind::Bridge => return Ok(generate_bridge_case(config, scale, random)),
            CrossingKind::Tigers => {
                let family_count = sample_field(FAMILIES, 1..=size, size);
                [
                    (FAMILIES, family_count),
                    (SEATS, sample_field(SEATS, 2..=6, size)),
                    (ROWING_CUBS, sample_field(ROWING_CUBS, 0..=size, family_count)),
                ]
            }
            _ => {
                let missionary_count = sample_field(MISSIONARIES, 1..=size, size);
                [
                    (MISSIONARIES, missionary_count),
                    (CANNIBALS, sample_field(CANNIBALS, 1..=size, missionary_count)),
                    (SEATS, sample_field(SEATS, 2..=6, size)),
                ]
            }
        };
        Ok(GeneratedCase::from_values(config.select_values(&values)))
    }

    fn get_field_values(&self, _config: &GeneratorConfig, case: &GeneratedCase) -> FieldValues {
        let mut values = case.values.clone();
        values.set(PEOPLE, case.times.len() as u64);
        values
    }

    /// Separates the times by the whitespace that follows the list in the template, or by a space.
    fn write_body(&self, config: &GeneratorConfig, case: &GeneratedCase, text: &mut String) {
        let separator = match config.template.tail().first() {
            Some(InputToken::Whitespace(whitespace)) => whitespace,
            _ => " ",
        };
        text.push_str(&case.times.iter().map(u64::to_string).collect::<Vec<_>>().join(separator));
    }

    fn parse_case(
        &self,
        config: &GeneratorConfig,
        input: &mut Scanner<'_>,
    ) -> Result<GeneratedCase> {
        let (values, times) = read_crossing_fields(&config.template, input)?;
        Ok(GeneratedCase { values, times, grid: None })
    }

    fn check_constraints(&self, config: &GeneratorConfig, case: &GeneratedCase) -> Result<()> {
        case.times.iter().try_for_each(|&time| config.check_bounds(TIMES, time))
    }

    fn is_suitable_test(&self, config: &GeneratorConfig, case: &GeneratedCase) -> bool {
        let satisfies_minimum = |&(field, default_min): &(Field, u64)| {
            case.values.get(field).is_none_or(|value| value >= config.get_min(field, default_min))
        };
        // Problem statements differ on a start state in which the missionaries are outnumbered, so
        // one is generated only if the lower bound on the cannibal count forces it.
        let cannibal_count = case.values.get(CANNIBALS);
        let is_start_safe = cannibal_count <= case.values.get(MISSIONARIES);
        DEFAULT_MINIMUMS.iter().all(satisfies_minimum)
            && (is_start_safe || cannibal_count == Some(config.get_min(CANNIBALS, 1)))
    }

    fn classify_edge_cases(
        &self,
        _config: &GeneratorConfig,
        case: &GeneratedCase,
    ) -> Vec<&'static str> {
        let [missionary_count, cannibal_count] =
            [MISSIONARIES, CANNIBALS].map(|field| case.values.get(field));
        let has_missionary_surplus = |surplus: u64| {
            cannibal_count
                .is_some_and(|count| count > 2 && missionary_count == Some(count + surplus))
        };
        let mut sorted_times = case.times.clone();
        sorted_times.sort_unstable();
        // The two slowest people either cross together or are each escorted by the fastest. This
        // compares the total time of the first strategy with that of the second.
        let strategy_ordering = match sorted_times[..] {
            [fastest, second_fastest, .., second_slowest, _] => {
                Some((2 * second_fastest).cmp(&(fastest + second_slowest)))
            }
            _ => None,
        };
        select_edge_case_names(&[
            ("even-numbers", has_missionary_surplus(0)),
            ("one-spare", has_missionary_surplus(1)),
            ("two-people", case.times.len() == 2),
            ("three-people", case.times.len() == 3),
            ("out-of-order", case.times.len() > 3 && !case.times.is_sorted()),
            ("slow-pair", strategy_ordering == Some(Ordering::Less)),
            ("quick-escort", strategy_ordering == Some(Ordering::Greater)),
        ])
    }
}

/// Converts one of [`PuzzleGenerator::kinds`] to a [`CrossingKind`].
fn parse_crossing_kind(kind: &str) -> CrossingKind {
    match kind {
        "tigers" => CrossingKind::Tigers,
        "bridge" => CrossingKind::Bridge,
        _ => CrossingKind::Missionaries,
    }
}

/// Samples the number of people, and then the crossing time of each.
fn generate_bridge_case(
    config: &GeneratorConfig,
    scale: Scale,
    random: &mut Random,
) -> GeneratedCase {
    let size = scale.size();
    let person_count = scale.sample_dimension(config.get_range(PEOPLE, 1..=size, size), random);
    let time_range = config.get_range(TIMES, 1..=100, size.saturating_mul(10));
    let times = (0..person_count).map(|_| scale.sample_value(time_range.clone(), random)).collect();
    GeneratedCase { times, ..GeneratedCase::default() }
}
