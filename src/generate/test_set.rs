//! Generation of a complete set of tests for grading, for `gen --into`.
//!
//! Edge cases are found by sampling rather than constructed: many small random cases are
//! classified, and the first case of each class becomes a test. The other tests cover each maze
//! pattern, unsolvable cases, the upper and lower bounds, worst cases and random inputs.
//!
//! Large lower bounds make every case expensive, so each stage has a deterministic work budget.

use std::cmp::Reverse;
use std::{iter, slice};

use crate::error::Result;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::example_rank::ExampleRank;
use crate::generate::generator::Generator;
use crate::generate::maze::edge_cases::RULE_CASE_PREFIX;
use crate::generate::work::WorkBudget;
use crate::puzzles::request::MoveDetail;
use crate::random::Random;

/// The input size at which no more optional cases are added to an input.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

const MAX_TEST_COUNT: usize = 40;
/// The other stages add at most 24 tests before the random ones.
const MAX_EDGE_CASE_TEST_COUNT: usize = 16;
const MAX_RANDOM_TEST_COUNT: u64 = 12;
/// The maximum size of a small case.
const SMALL_SIZE: u64 = 12;
/// The maximum size of the small test of a maze pattern.
const SMALL_PATTERN_SIZE: u64 = 9;
/// The number of small cases that are sampled to find edge cases.
const SMALL_SAMPLE_COUNT: u64 = 4000;
/// The number of full-size cases from which an extreme case is selected.
const LARGE_SAMPLE_COUNT: usize = 24;
/// The maximum case size and the maximum case count of each sample in a problem statement.
const STATEMENT_SAMPLES: [(u64, u64); 2] = [(5, 1), (8, 3)];
/// The number of cases from which those of a sample are selected.
const EXAMPLE_CANDIDATE_COUNT: usize = 1000;
/// The work budget of each stage that searches for cases.
const STAGE_WORK: u64 = 3_000_000_000;
/// The work budget for the cases of one multi-case test.
const TEST_WORK: u64 = 500_000_000;

/// The state of [`generate_test_set`], as passed to its callback.
#[derive(Clone, Copy)]
pub struct Progress {
    /// The kind of test being generated, such as `edge cases`.
    pub stage: &'static str,
    /// The number of tests generated so far.
    pub test_count: usize,
}

/// One input of a test set.
pub struct GeneratedTest {
    /// The category of the test, for use in its file name. It is not necessarily unique.
    pub name: String,
    /// The text of the input.
    pub text: String,
}

/// Generates a test set, with the small tests first. It has tests for each maze pattern only if
/// `generator` has the default kind. Calls `on_progress` before each stage and after each test.
pub fn generate_test_set(
    generator: &Generator<'_>,
    random: Random,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<GeneratedTest>> {
    let full_size = generator.get_full_size();
    let pattern_generators = generator.list_pattern_generators();
    let (mut builder, smallest_case) = TestSetBuilder::new(generator, random, on_progress)?;
    builder.add_test("least", vec![smallest_case]);

    builder.begin_stage("edge cases");
    builder.add_edge_case_tests();

    builder.begin_stage("small cases");
    for pattern_generator in &pattern_generators {
        let name = format!("small-{}", pattern_generator.config.kind);
        builder.add_exact_size_test(&name, pattern_generator, full_size.min(SMALL_PATTERN_SIZE));
    }

    builder.begin_stage("unsolvable cases");
    builder.add_unsolvable_tests();

    builder.begin_stage("cases at the bounds");
    for (name, boundary_generator) in generator.list_boundary_generators() {
        builder.add_exact_size_test(name, &boundary_generator, full_size);
    }
    for pattern_generator in &pattern_generators {
        let name = format!("large-{}", pattern_generator.config.kind);
        builder.add_exact_size_test(&name, pattern_generator, full_size);
    }
    builder.add_extreme_tests();
    let max_case_count = *generator.get_case_count_range().end();
    if max_case_count > 1 {
        builder.add_multi_case_test("most-cases", max_case_count, SMALL_SIZE);
        builder.add_multi_case_test("large-cases", 20, full_size);
    }

    builder.begin_stage("worst cases");
    for (name, case) in generator.generate_worst_cases(&mut builder.random) {
        builder.add_test(name, vec![case]);
    }

    builder.begin_stage("random cases");
    builder.add_random_tests();
    Ok(builder.tests)
}

/// Generates up to two small tests for a problem statement. Their cases have a solution of a few
/// moves, if sampling finds one. Calls `on_progress` as [`generate_test_set`] does.
pub fn generate_samples(
    generator: &Generator<'_>,
    random: Random,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<GeneratedTest>> {
    let (mut builder, _) = TestSetBuilder::new(generator, random, on_progress)?;
    builder.begin_stage("samples");
    for (max_size, max_case_count) in STATEMENT_SAMPLES {
        builder.add_statement_sample(max_size, max_case_count);
    }
    Ok(builder.tests)
}

/// The sampled cases that cover one edge case.
struct EdgeCaseSample {
    name: &'static str,
    first_case: GeneratedCase,
    occurrence_count: usize,
}

/// The state of [`generate_test_set`].
struct TestSetBuilder<'a> {
    generator: &'a Generator<'a>,
    random: Random,
    tests: Vec<GeneratedTest>,
    /// The estimated work of the smallest case.
    min_case_work: u64,
    stage: &'static str,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a> TestSetBuilder<'a> {
    /// Returns an empty builder, and the smallest case, from which its work budgets are derived.
    fn new(
        generator: &'a Generator<'a>,
        random: Random,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Result<(Self, GeneratedCase)> {
        let mut builder =
            Self { generator, random, tests: Vec::new(), min_case_work: 0, stage: "", on_progress };
        builder.begin_stage("the smallest case");
        let smallest_case = generator.generate_case(Scale::UpTo(1), &mut builder.random)?;
        builder.min_case_work = generator.estimate_work(&smallest_case);
        Ok((builder, smallest_case))
    }

    fn begin_stage(&mut self, stage: &'static str) {
        self.stage = stage;
        self.report_progress();
    }

    fn report_progress(&mut self) {
        (self.on_progress)(Progress { stage: self.stage, test_count: self.tests.len() });
    }

    fn create_budget(&self, total_work: u64) -> WorkBudget {
        WorkBudget::new(total_work, self.min_case_work)
    }

    /// Generates a case of at most `max_size`, and charges `budget` for every attempt. Returns
    /// `None` if no valid case is found.
    fn sample_case(&mut self, max_size: u64, budget: &mut WorkBudget) -> Option<GeneratedCase> {
        let generator = self.generator;
        let scale = Scale::UpTo(max_size.min(generator.get_full_size()));
        let mut charge_attempt =
            |case: &GeneratedCase| budget.charge_work(generator.estimate_work(case));
        generator.generate_case_with_observer(scale, &mut self.random, &mut charge_attempt).ok()
    }

    /// Adds a test that consists of `cases`, padded with small cases to the format's minimum case
    /// count, unless the set is full. Returns false, and adds nothing, if `cases` is empty or the
    /// test is a duplicate.
    fn add_test(&mut self, name: &str, mut cases: Vec<GeneratedCase>) -> bool {
        if cases.is_empty() {
            return false;
        }
        for _ in cases.len() as u64..*self.generator.get_case_count_range().start() {
            cases.extend(self.sample_case(SMALL_SIZE, &mut self.create_budget(TEST_WORK)));
        }
        let text = self.generator.format_input(&cases);
        let is_unique = self.tests.iter().all(|test| test.text != text);
        if is_unique && self.tests.len() < MAX_TEST_COUNT {
            self.tests.push(GeneratedTest { name: name.into(), text });
        }
        self.report_progress();
        is_unique
    }

    /// Adds a test with one case of exactly `size`, if `generator` finds a valid one.
    fn add_exact_size_test(&mut self, name: &str, generator: &Generator<'_>, size: u64) {
        if let Ok(case) = generator.generate_case(Scale::Exactly(size), &mut self.random) {
            self.add_test(name, vec![case]);
        }
    }

    /// Adds a test with up to `max_case_count` cases of at most `max_size`. It detects state that a
    /// program does not reset between cases.
    fn add_multi_case_test(&mut self, name: &str, max_case_count: u64, max_size: u64) {
        let (mut cases, mut byte_count) = (Vec::new(), 0);
        let mut budget = self.create_budget(TEST_WORK);
        for _ in 0..max_case_count.min(*self.generator.get_case_count_range().end()) {
            let Some(case) = self.sample_case(max_size, &mut budget) else { break };
            if byte_count >= MAX_INPUT_BYTES / 4 {
                break;
            }
            byte_count += self.generator.format_input(slice::from_ref(&case)).len();
            cases.push(case);
            if budget.is_exhausted() {
                break;
            }
        }
        self.add_test(name, cases);
    }

    /// Samples cases of sizes increasing from 3 to [`SMALL_SIZE`], and adds the first case that
    /// covers each edge case.
    fn add_edge_case_tests(&mut self) {
        let mut samples: Vec<EdgeCaseSample> = Vec::new();
        let mut budget = self.create_budget(STAGE_WORK);
        for sample_index in 0..SMALL_SAMPLE_COUNT {
            let max_size = 3 + sample_index * (SMALL_SIZE - 2) / SMALL_SAMPLE_COUNT;
            let Some(case) = self.sample_case(max_size, &mut budget) else { return };
            if budget.is_exhausted() {
                break;
            }
            for name in self.generator.classify_edge_cases(&case) {
                if let Some(sample) = samples.iter_mut().find(|sample| sample.name == name) {
                    sample.occurrence_count += 1;
                } else {
                    let first_case = case.clone();
                    samples.push(EdgeCaseSample { name, first_case, occurrence_count: 1 });
                }
            }
        }
        // The rarest edge cases have priority, since other tests are likely to cover common ones.
        // A case that exercises an optional rule is never dropped.
        samples.sort_by_key(|sample| {
            (!sample.name.starts_with(RULE_CASE_PREFIX), sample.occurrence_count)
        });
        samples.truncate(MAX_EDGE_CASE_TEST_COUNT);
        for sample in samples {
            self.add_test(sample.name, vec![sample.first_case]);
        }
    }

    /// Adds a small, a medium and a full-size test that have no solution. Each falls back to a
    /// small case if no unsolvable case of its size is found.
    fn add_unsolvable_tests(&mut self) {
        let mut budget = self.create_budget(STAGE_WORK);
        for preferred_size in [SMALL_SIZE, 5 * SMALL_SIZE, self.generator.get_full_size()] {
            let preferred_sizes = iter::repeat_n(preferred_size, 2 * LARGE_SAMPLE_COUNT);
            let fallback_sizes = iter::repeat_n(SMALL_SIZE, 40 * LARGE_SAMPLE_COUNT);
            for max_size in preferred_sizes.chain(fallback_sizes) {
                let Some(case) = self.sample_case(max_size, &mut budget) else { return };
                if budget.is_exhausted() {
                    return;
                }
                let is_unsolvable =
                    matches!(self.generator.solve_case(&case, MoveDetail::Counted), Ok(None));
                if is_unsolvable && self.add_test("no-answer", vec![case]) {
                    break;
                }
            }
        }
    }

    /// Samples full-size cases, and adds the one with the longest solution and the one with the
    /// largest sum of numbers.
    fn add_extreme_tests(&mut self) {
        let generator = self.generator;
        let (mut cases, mut budget) = (Vec::new(), self.create_budget(STAGE_WORK));
        for _ in 0..LARGE_SAMPLE_COUNT {
            let case = self.sample_case(generator.get_full_size(), &mut budget);
            if budget.is_exhausted() {
                break;
            }
            cases.extend(case);
        }
        let count_steps = |case: &GeneratedCase| {
            let solution = generator.solve_case(case, MoveDetail::Counted).ok()?;
            solution.map(|solution| solution.step_count)
        };
        // Unlike `max_by_key`, this selects the first of several equal cases.
        let longest_case = cases.iter().min_by_key(|case| Reverse(count_steps(case)));
        let cases_with_numbers = cases.iter().filter(|case| case.sum_numbers() > 0);
        let largest_case = cases_with_numbers.max_by_key(|case| case.sum_numbers());
        for (name, case) in [("long-answer", longest_case), ("large-numbers", largest_case)] {
            self.add_test(name, case.into_iter().cloned().collect());
        }
    }

    /// Adds a test with the best examples among the sampled cases of at most `max_size`. It has up
    /// to `max_case_count` cases, unless the format requires more.
    fn add_statement_sample(&mut self, max_size: u64, max_case_count: u64) {
        let generator = self.generator;
        let (mut cases, mut budget) = (Vec::new(), self.create_budget(TEST_WORK));
        for _ in 0..EXAMPLE_CANDIDATE_COUNT {
            let Some(case) = self.sample_case(max_size, &mut budget) else { break };
            if !cases.contains(&case) {
                cases.push(case);
            }
            if budget.is_exhausted() {
                break;
            }
        }
        // The preferred step count decreases, so that the answers of one sample differ.
        let case_count = max_case_count.min(*generator.get_case_count_range().end());
        let select_example = |case_number| {
            let get_rank = |case| ExampleRank::new(generator, case, max_size / case_number);
            let (index, _) = cases.iter().enumerate().max_by_key(|&(_, case)| get_rank(case))?;
            Some(cases.remove(index))
        };
        let examples = (1..=case_count).filter_map(select_example).collect();
        self.add_test("sample", examples);
    }

    /// Adds as many random tests as the test count limit and the work budget allow.
    fn add_random_tests(&mut self) {
        let budgeted_count =
            (STAGE_WORK / self.min_case_work.max(1)).clamp(1, MAX_RANDOM_TEST_COUNT);
        let remaining_count = (MAX_TEST_COUNT - self.tests.len()) as u64;
        let max_sizes =
            [SMALL_SIZE, 2 * SMALL_SIZE, 4 * SMALL_SIZE, self.generator.get_full_size()];
        for (_, max_size) in (0..budgeted_count.min(remaining_count)).zip(max_sizes.iter().cycle())
        {
            self.add_multi_case_test("random", 50, *max_size);
        }
    }
}
