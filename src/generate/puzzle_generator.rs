//! The interface that each puzzle implements for `gen`, `stress` and `validate`.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::format::Format;
use crate::generate::alphabet::Alphabet;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::config::GeneratorConfig;
use crate::io::scanner::Scanner;
use crate::random::Random;
use crate::template::fields::FieldValues;
use crate::template::input::InputTemplate;

/// Generates, formats, parses and validates the cases of one puzzle.
///
/// The *body* of a case is its grid or its list, as opposed to its scalar fields.
pub trait PuzzleGenerator {
    /// The names that `gen` accepts as KIND. The first is the default.
    fn kinds(&self) -> &'static [&'static str];

    /// The kinds that only restrict the default kind to one pattern, such as `spiral` for `maze`.
    fn pattern_kinds(&self) -> &'static [&'static str] {
        &[]
    }

    /// Returns the input template of a case of `kind`, for a `format` that has none.
    fn get_default_template(&self, kind: &str, format: &Format) -> String;

    /// Whether `template` can represent a case of `kind`.
    fn matches_template(&self, _kind: &str, _template: &InputTemplate) -> bool {
        true
    }

    /// Returns the range from the default size, which applies if the template has no bounds, to the
    /// maximum `--size`.
    fn get_size_range(&self, config: &GeneratorConfig) -> RangeInclusive<u64>;

    /// Generates a random candidate at `scale`, which may violate the bounds or the promises.
    /// `attempt_number` starts at 1, and lets retries favor cases that satisfy the promises.
    fn generate_case(
        &self,
        config: &GeneratorConfig,
        scale: Scale,
        attempt_number: usize,
        random: &mut Random,
    ) -> Result<GeneratedCase>;

    /// Restores the invariants of a `case` that the shrinker has reduced, or returns `None` if that
    /// is impossible.
    fn repair_case(&self, _config: &GeneratorConfig, case: GeneratedCase) -> Option<GeneratedCase> {
        Some(case)
    }

    /// Returns the values of all scalar fields of `case`, including those derived from its body.
    fn get_field_values(&self, _config: &GeneratorConfig, case: &GeneratedCase) -> FieldValues {
        case.values.clone()
    }

    /// Appends the body of `case` to `text`.
    fn write_body(&self, _config: &GeneratorConfig, _case: &GeneratedCase, _text: &mut String) {}

    /// Returns the text to write between two cases.
    fn get_case_separator(&self, _config: &GeneratorConfig) -> &'static str {
        ""
    }

    /// Parses the next case of `input`.
    fn parse_case(
        &self,
        config: &GeneratorConfig,
        input: &mut Scanner<'_>,
    ) -> Result<GeneratedCase>;

    /// Rejects a duplicate item in the case at the start of `text`, whose first line has the number
    /// `first_line`. This needs the text because a [`GeneratedCase`] cannot represent duplicates.
    fn reject_duplicates(
        &self,
        _config: &GeneratorConfig,
        _text: &str,
        _first_line: u64,
    ) -> Result<()> {
        Ok(())
    }

    /// Returns the symbols that are valid in the body, if it is a grid of symbols.
    fn get_body_alphabet(&self, _config: &GeneratorConfig) -> Option<Alphabet> {
        None
    }

    /// Returns an error if `case` violates a puzzle-specific promise or the bounds of its body.
    fn check_constraints(&self, config: &GeneratorConfig, case: &GeneratedCase) -> Result<()>;

    /// Whether `case` is suitable as a test: its answer does not depend on a convention that varies
    /// among problem statements, and a correct program can solve it within a typical time limit.
    /// Only generation and shrinking require this; `validate` does not.
    fn is_suitable_test(&self, config: &GeneratorConfig, case: &GeneratedCase) -> bool;

    /// Returns the names of the edge cases that a small `case` covers, for use in file names.
    fn classify_edge_cases(
        &self,
        config: &GeneratorConfig,
        case: &GeneratedCase,
    ) -> Vec<&'static str>;

    /// Returns variants of `config` that each fix one field at its minimum, with their test names.
    fn list_boundary_configs(
        &self,
        _config: &GeneratorConfig,
    ) -> Vec<(&'static str, GeneratorConfig)> {
        Vec::new()
    }

    /// Constructs cases of `size` that maximize a program's use of some resource, with their test
    /// names. They may violate the bounds or the promises.
    fn construct_worst_cases(
        &self,
        _config: &GeneratorConfig,
        _size: u64,
        _random: &mut Random,
    ) -> Vec<(&'static str, GeneratedCase)> {
        Vec::new()
    }
}

/// Returns the names in `edge_cases` whose condition is true.
pub(super) fn select_edge_case_names(edge_cases: &[(&'static str, bool)]) -> Vec<&'static str> {
    edge_cases.iter().filter_map(|&(name, is_covered)| is_covered.then_some(name)).collect()
}
