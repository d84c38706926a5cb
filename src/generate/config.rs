//! The constraints on generated cases: the input template with its bounds, and the promises.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::format::promise::Promise;
use crate::template::fields::{Bounds, Field, FieldValues};
use crate::template::input::InputTemplate;

/// Specifies which cases to generate, for any puzzle.
#[derive(Clone)]
pub struct GeneratorConfig {
    /// The fields of a case, with their bounds.
    pub template: InputTemplate,
    /// The KIND argument of `gen`, or the puzzle's default kind.
    pub kind: &'static str,
    /// The constraints of `--promise`, which every case must satisfy.
    pub promises: Vec<Promise>,
    /// Whether the output format lists every move of a solution.
    pub lists_moves: bool,
}

impl GeneratorConfig {
    /// Whether `promises` contains `promise`.
    pub fn has_promise(&self, promise: Promise) -> bool {
        self.promises.contains(&promise)
    }

    /// Returns the range from which to sample `field`: its bounds, or `default_range` if it has
    /// none. The maximum is capped at `size` and at the field's limit, but not below the minimum.
    pub fn get_range(
        &self,
        field: Field,
        default_range: RangeInclusive<u64>,
        size: u64,
    ) -> RangeInclusive<u64> {
        let bounds = self.template.get_bounds(field);
        let (min, max) =
            bounds.map_or(default_range.into_inner(), |Bounds { min, max }| (min, max));
        min..=max.min(size).min(field.spec.max_value).max(min)
    }

    /// Returns the lower bound of `field`, or `default_min` if it has no bounds.
    pub fn get_min(&self, field: Field, default_min: u64) -> u64 {
        self.template.get_bounds(field).map_or(default_min, |bounds| bounds.min)
    }

    /// Returns an error if `value` is outside the bounds of `field`.
    pub fn check_bounds(&self, field: Field, value: u64) -> Result<()> {
        match self.template.get_bounds(field) {
            Some(bounds @ Bounds { min, max }) if !bounds.contains(value) => Err(Error::new_input(
                format!("{field}: expected a value in {min}..{max}, found {value}"),
            )),
            _ => Ok(()),
        }
    }

    /// Returns an error if `promises` contains `promise` and `is_satisfied` returns false.
    pub fn check_promise(
        &self,
        promise: Promise,
        is_satisfied: impl FnOnce() -> bool,
    ) -> Result<()> {
        if self.has_promise(promise) && !is_satisfied() {
            return Err(Error::new_input(format!(
                "the case violates the promise {}",
                promise.name
            )));
        }
        Ok(())
    }

    /// Returns a copy in which both bounds of `field` equal `value`.
    pub fn with_fixed_field(&self, field: Field, value: u64) -> Self {
        let mut config = self.clone();
        config.template.bounds.insert(0, (field, Bounds { min: value, max: value }));
        config
    }

    /// Returns the entries of `values` whose field occurs in the template.
    pub fn select_values(&self, values: &[(Field, u64)]) -> FieldValues {
        let mut selected_values = FieldValues::default();
        selected_values
            .extend(values.iter().copied().filter(|&(field, _)| self.template.has_field(field)));
        selected_values
    }
}
