//! Rejection sampling of valid cases for one format, and their formatting as input text.

use std::ops::RangeInclusive;
use std::slice;

use crate::error::{Error, Result};
use crate::format::Format;
use crate::format::promise::SOLVABLE;
use crate::format::values::CaseCount;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::config::GeneratorConfig;
use crate::generate::kinds::{get_puzzle_generator, select_kind};
use crate::generate::puzzle_generator::PuzzleGenerator;
use crate::generate::work::estimate_work;
use crate::io::scanner::Scanner;
use crate::parse::cases::for_each_case;
use crate::puzzles::case::Case;
use crate::puzzles::request::{MoveDetail, OutputRequest};
use crate::random::Random;
use crate::template::fields::Bounds;
use crate::template::input::InputTemplate;

/// The maximum number of candidates for one case.
const MAX_ATTEMPT_COUNT: usize = 4000;
/// The limit on the total cell count of the candidates for one maze.
const MAX_TOTAL_CELL_COUNT: usize = 50_000_000;
/// The number of attempts that are exempt from [`MAX_TOTAL_CELL_COUNT`].
const MIN_ATTEMPT_COUNT: usize = 20;
/// The size of a [`Scale::UpTo`] is incremented after this many rejected candidates.
const ATTEMPTS_PER_SIZE: usize = 10;
/// The limit on the estimated work of the candidates for one case on which the solver fails.
const MAX_FAILED_SEARCH_WORK: u64 = 30_000_000_000;
/// The capacity in bytes that holds a typical case of numbers without reallocation.
const INITIAL_TEXT_CAPACITY: usize = 64;
/// A size at which every promise is satisfiable.
const SATISFIABLE_SIZE: u64 = 5;

/// The properties of a case's solution by which tests are selected.
#[derive(Default)]
pub(super) struct SolutionSummary {
    /// The number of moves, or 0 if the format's output needs no plan.
    pub(super) step_count: u64,
    /// The index of the first move in the move vocabulary, if the moves were computed.
    first_move_index: Option<usize>,
}

/// The reason why a candidate is rejected.
enum Rejection {
    /// It violates a bound or a promise, or does not parse.
    Invalid(Error),
    /// The solver failed, for example at its state limit, so `solvable` is undecided.
    SearchFailed(Error),
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

/// Generates the cases of one format.
#[derive(Clone)]
pub struct Generator<'a> {
    /// The format of the generated input.
    pub format: &'a Format,
    /// The puzzle-specific operations.
    pub(super) puzzle: &'a dyn PuzzleGenerator,
    /// The template, the kind and the promises.
    pub(super) config: GeneratorConfig,
    /// The value of `--size`, which overrides the size that the bounds imply.
    requested_size: Option<u64>,
}

impl<'a> Generator<'a> {
    /// Creates a generator for `format`. If `kind` is `None`, it is inferred from `format`.
    pub fn new(format: &'a Format, kind: Option<&str>) -> Result<Self> {
        let (kind, puzzle_kind) = select_kind(format, kind)?;
        let puzzle = get_puzzle_generator(format, puzzle_kind);
        let template = match &format.input_template {
            Some(template) => template.clone(),
            None => InputTemplate::parse(
                &puzzle.get_default_template(kind, format),
                &puzzle_kind.input_fields(),
            )?,
        };
        let config = GeneratorConfig {
            template,
            kind,
            promises: format.promises.clone(),
            lists_moves: format.request.move_detail == MoveDetail::Listed,
        };
        Ok(Self { format, puzzle, config, requested_size: None })
    }

    /// Sets the value of `--size`. Returns an error if it exceeds the puzzle's maximum size.
    pub fn with_size(self, requested_size: Option<u64>) -> Result<Self> {
        let max_size = *self.puzzle.get_size_range(&self.config).end();
        if let Some(size) = requested_size
            && size > max_size
        {
            return Err(Error::new_usage(format!(
                "--size: expected at most {max_size}, found {size}"
            )));
        }
        Ok(Self { requested_size, ..self })
    }

    /// Returns the largest upper bound in the template, but at least 1, or `None` if the template
    /// has no bounds.
    pub fn get_max_bound(&self) -> Option<u64> {
        self.config.template.bounds.iter().map(|(_, bounds)| bounds.max.max(1)).max()
    }

    /// Returns the size of the largest cases: the value of `--size`, or else the largest upper
    /// bound in the template, or else the puzzle's default size.
    pub fn get_full_size(&self) -> u64 {
        self.requested_size
            .or(self.get_max_bound())
            .unwrap_or(*self.puzzle.get_size_range(&self.config).start())
    }

    /// Returns the range of the case count of one input. The default for a multi-case format is
    /// `1..=5`.
    pub fn get_case_count_range(&self) -> RangeInclusive<u64> {
        match self.format.case_count_bounds {
            Some(Bounds { min, max }) => min.max(1)..=max,
            None if self.format.case_count == CaseCount::One => 1..=1,
            None => 1..=5,
        }
    }

    /// Generates a valid case. It exceeds `scale` only if no valid case was found within `scale`.
    pub fn generate_case(&self, scale: Scale, random: &mut Random) -> Result<GeneratedCase> {
        self.generate_case_with_observer(scale, random, &mut |_| ())
    }

    /// Like [`Self::generate_case`], but passes every candidate to `on_attempt`, accepted or not.
    pub(super) fn generate_case_with_observer(
        &self,
        mut scale: Scale,
        random: &mut Random,
        on_attempt: &mut dyn FnMut(&GeneratedCase),
    ) -> Result<GeneratedCase> {
        let mut failed_search_work = 0_u64;
        for attempt_number in 1..=MAX_ATTEMPT_COUNT {
            let case = self.puzzle.generate_case(&self.config, scale, attempt_number, random)?;
            on_attempt(&case);
            if self.puzzle.is_suitable_test(&self.config, &case) {
                match self.check_candidate(&case) {
                    Ok(()) => return Ok(case),
                    Err(Rejection::Invalid(_)) => {}
                    Err(Rejection::SearchFailed(error)) => {
                        failed_search_work =
                            failed_search_work.saturating_add(self.estimate_work(&case));
                        if failed_search_work > MAX_FAILED_SEARCH_WORK {
                            return Err(Error::new_usage(format!(
                                "cannot verify the promise solvable ({error}); lower the bounds"
                            )));
                        }
                    }
                }
            }
            if let Scale::UpTo(size) = scale
                && attempt_number.is_multiple_of(ATTEMPTS_PER_SIZE)
                && size < self.get_full_size().max(SATISFIABLE_SIZE)
            {
                scale = Scale::UpTo(size + 1);
            } else if attempt_number > MIN_ATTEMPT_COUNT
                && case.count_cells() * attempt_number > MAX_TOTAL_CELL_COUNT
            {
                break;
            }
        }
        Err(Error::new_usage(
            "no generated case satisfies the bounds and the promises; \
             relax them, or change the kind or --size",
        ))
    }

    /// Returns the valid full-size cases that maximize a program's use of some resource, with their
    /// test names. There are none unless this generator's kind is the default.
    pub fn generate_worst_cases(&self, random: &mut Random) -> Vec<(&'static str, GeneratedCase)> {
        if !self.has_default_kind() {
            return Vec::new();
        }
        let mut cases =
            self.puzzle.construct_worst_cases(&self.config, self.get_full_size(), random);
        cases.retain(|(_, case)| self.is_valid_case(case));
        cases
    }

    fn has_default_kind(&self) -> bool {
        self.config.kind == self.puzzle.kinds()[0]
    }

    /// Returns the text of a complete input that consists of `cases`.
    pub fn format_input(&self, cases: &[GeneratedCase]) -> String {
        let mut text = String::with_capacity(INITIAL_TEXT_CAPACITY);
        text += &self.format_header(cases.len() as u64);
        for (case_index, case) in cases.iter().enumerate() {
            self.append_case(case, case_index == 0, &mut text);
        }
        text + &self.format_footer()
    }

    /// Returns the line with the format's sentinel, or an empty string if it has none.
    pub fn format_footer(&self) -> String {
        let separator = self.puzzle.get_case_separator(&self.config);
        self.format.sentinel.as_ref().map_or(String::new(), |line| format!("{separator}{line}\n"))
    }

    /// Returns the line with `case_count` if the format begins with one, or else an empty string.
    pub fn format_header(&self, case_count: u64) -> String {
        if self.format.case_count == CaseCount::Prefixed {
            return format!("{case_count}\n");
        }
        String::new()
    }

    /// Appends `case` to `text`, preceded by the case separator unless `is_first`.
    pub fn append_case(&self, case: &GeneratedCase, is_first: bool, text: &mut String) {
        let Self { puzzle, config, .. } = self;
        if !is_first {
            text.push_str(puzzle.get_case_separator(config));
        }
        config.template.format_case(
            &puzzle.get_field_values(config, case),
            |text| puzzle.write_body(config, case, text),
            text,
        );
    }

    /// Returns a generator for each of [`PuzzleGenerator::pattern_kinds`], or none if this
    /// generator's kind is not the default.
    pub(super) fn list_pattern_generators(&self) -> Vec<Self> {
        if !self.has_default_kind() {
            return Vec::new();
        }
        let create_generator =
            |&kind| Self { config: GeneratorConfig { kind, ..self.config.clone() }, ..*self };
        self.puzzle.pattern_kinds().iter().map(create_generator).collect()
    }

    /// Returns generators that each fix one field at its minimum, with their test names.
    pub(super) fn list_boundary_generators(&self) -> Vec<(&'static str, Self)> {
        let configs = self.puzzle.list_boundary_configs(&self.config).into_iter();
        configs.map(|(name, config)| (name, Self { config, ..*self })).collect()
    }

    /// Estimates the work to generate, parse and solve `case`, in approximate nanoseconds.
    pub(super) fn estimate_work(&self, case: &GeneratedCase) -> u64 {
        estimate_work(self.format, &self.config.template, case)
    }

    /// Returns the names of the edge cases that a small `case` or its solution covers.
    pub(super) fn classify_edge_cases(&self, case: &GeneratedCase) -> Vec<&'static str> {
        let mut names = self.puzzle.classify_edge_cases(&self.config, case);
        if self.format.request.needs_plan
            && let Ok(Some(solution)) = self.solve_case(case, MoveDetail::Listed)
        {
            names.extend(match (solution.step_count, solution.first_move_index) {
                (0, _) => Some("no-move"),
                (1, _) => Some("one-move"),
                // These indexes are `fill A` and `fill B`, or by default `right` and `left`.
                (4.., Some(0)) => Some("first-way"),
                (4.., Some(2)) => Some("other-way"),
                _ => None,
            });
        }
        names
    }

    /// Whether `case` is suitable as a test and passes [`Self::validate_case`].
    pub(super) fn is_valid_case(&self, case: &GeneratedCase) -> bool {
        self.puzzle.is_suitable_test(&self.config, case) && self.validate_case(case).is_ok()
    }

    /// Returns an error if `case` violates a bound or a promise, or if its text does not parse.
    pub(super) fn validate_case(&self, case: &GeneratedCase) -> Result<()> {
        self.check_candidate(case)
            .map_err(|(Rejection::Invalid(error) | Rejection::SearchFailed(error))| error)
    }

    /// Like [`Self::validate_case`], but distinguishes an invalid case from a solver failure.
    fn check_candidate(&self, case: &GeneratedCase) -> Result<(), Rejection> {
        let Self { puzzle, config, .. } = self;
        let values = puzzle.get_field_values(config, case);
        for &field in &config.template.fields {
            if let Some(value) = values.get(field) {
                config.check_bounds(field, value)?;
            }
        }
        puzzle.check_constraints(config, case)?;
        if !config.has_promise(SOLVABLE) {
            return Ok(self.reparse_case(case, |_| Ok(()))?);
        }
        let solution =
            self.solve_case(case, MoveDetail::Counted).map_err(Rejection::SearchFailed)?;
        Ok(config.check_promise(SOLVABLE, || solution.is_some())?)
    }

    /// Solves `case` and summarizes its first solution. Returns `None` if it has no solution, or if
    /// a query of the output format has no result.
    pub(super) fn solve_case(
        &self,
        case: &GeneratedCase,
        move_detail: MoveDetail,
    ) -> Result<Option<SolutionSummary>> {
        let request = &self.format.request;
        self.reparse_case(case, |parsed_case| {
            for query in request.queries.iter().filter(|query| !query.counts_plans) {
                if parsed_case.compute_query(query.name)?.is_none() {
                    return Ok(None);
                }
            }
            if !request.needs_plan && !request.queries.iter().any(|query| query.counts_plans) {
                return Ok(Some(SolutionSummary::default()));
            }
            let mut summary = None;
            let plan_request = OutputRequest { move_detail, ..OutputRequest::default() };
            parsed_case.solve(&plan_request, &mut |plan| {
                let first_move = plan.iter_moves(parsed_case.vocabulary()).next();
                summary.get_or_insert(SolutionSummary {
                    step_count: plan.step_count,
                    first_move_index: first_move.map(|first_move| first_move.index),
                });
                Ok(())
            })?;
            Ok(summary)
        })
    }

    /// Formats `case`, parses the text as the solver does, and returns the result of `inspect_case`
    /// for the parsed case. Returns an error unless the text parses as exactly one case.
    fn reparse_case<T>(
        &self,
        case: &GeneratedCase,
        inspect_case: impl Fn(&dyn Case) -> Result<T>,
    ) -> Result<T> {
        let text = self.format_input(slice::from_ref(case));
        let (mut result, mut case_count) = (None, 0);
        let mut bytes = text.as_bytes();
        for_each_case(self.format, &mut Scanner::from_slice(&mut bytes), |parsed_case, _| {
            case_count += 1;
            result = Some(inspect_case(parsed_case)?);
            Ok(())
        })?;
        result.filter(|_| case_count == 1).ok_or_else(|| {
            Error::new_input(format!(
                "expected the formatted case to parse as 1 case, found {case_count}"
            ))
        })
    }
}
