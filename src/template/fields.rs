//! The fields of an input template, their bounds, and their values in one case.

use std::fmt::{self, Display, Formatter};

use crate::io::tokens::{NumberSpec, parse_number, saturate_to_usize};

/// The maximum number of numeric fields in one puzzle.
const MAX_VALUE_COUNT: usize = 25;

/// A placeholder that an input template can use. It displays as `{name}`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field {
    /// The index of its value in [`FieldValues`], or `None` for a *body*: a grid or a list.
    pub value_index: Option<usize>,
    /// The text between the braces.
    pub name: &'static str,
    /// The quantity that the field's bounds apply to. A `max_value` of 0 forbids bounds.
    pub spec: NumberSpec,
}

impl Field {
    /// Creates a field for one number of at most `max_value`. Messages use `description`.
    pub const fn new_number(
        value_index: usize,
        name: &'static str,
        description: &'static str,
        max_value: u64,
    ) -> Self {
        Self { name, spec: NumberSpec { description, max_value }, value_index: Some(value_index) }
    }

    /// Creates a field for a grid or a list, whose elements are at most `max_value`.
    pub const fn new_body(name: &'static str, description: &'static str, max_value: u64) -> Self {
        Self { name, spec: NumberSpec { description, max_value }, value_index: None }
    }
}

impl Display for Field {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "{{{}}}", self.name)
    }
}

/// The inclusive range of the values that the generator may assign to a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    /// The inclusive lower bound.
    pub min: u64,
    /// The inclusive upper bound.
    pub max: u64,
}

impl Bounds {
    /// Parses `MIN..MAX`. Returns `None` unless `MIN <= MAX < 2^63`.
    pub fn parse(text: &str) -> Option<Self> {
        let (min, max) = text.split_once("..")?;
        let (min, max) = (parse_number(min.trim())?, parse_number(max.trim())?);
        (min <= max && max < 1 << 63).then_some(Self { min, max })
    }

    /// Whether `value` is in `min..=max`.
    pub fn contains(self, value: u64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

/// The values of the numeric fields of one case, indexed by [`Field::value_index`].
#[derive(Clone, Default, PartialEq, Eq)]
pub struct FieldValues {
    values: [u64; MAX_VALUE_COUNT],
    /// Bit `value_index` is set if `values[value_index]` has been assigned.
    assigned_mask: u32,
}

impl FieldValues {
    /// Returns the value of `field`, or `None` if it is unassigned or a body.
    #[inline]
    pub fn get(&self, field: Field) -> Option<u64> {
        field
            .value_index
            .filter(|value_index| self.assigned_mask >> value_index & 1 == 1)
            .map(|value_index| self.values[value_index])
    }

    /// Returns the values of `fields`, which must have consecutive indexes, with 0 for each that is
    /// unassigned. Also returns a mask whose bit `i` is set if `fields[i]` is assigned.
    #[inline]
    pub fn get_group<const N: usize>(&self, fields: &[Field; N]) -> ([u64; N], u32) {
        let first_index = fields[0].value_index.unwrap_or(0);
        let values = self.values[first_index..].first_chunk().copied().unwrap_or([0; N]);
        (values, self.assigned_mask >> first_index & ((1 << N) - 1))
    }

    /// Returns the value of `field` saturated to `usize`, or `default_value` if it has none.
    #[inline]
    pub fn get_usize_or(&self, field: Field, default_value: usize) -> usize {
        self.get(field).map_or(default_value, saturate_to_usize)
    }

    /// Assigns `value` to `field`. Does nothing if `field` is a body.
    #[inline]
    pub fn set(&mut self, field: Field, value: u64) {
        if let Some(value_index) = field.value_index {
            self.values[value_index] = value;
            self.assigned_mask |= 1 << value_index;
        }
    }

    /// Iterates over the assigned values in `value_index` order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut u64> {
        let assigned_mask = self.assigned_mask;
        let values = self.values.iter_mut().enumerate();
        values
            .filter(move |(value_index, _)| assigned_mask >> value_index & 1 == 1)
            .map(|(_, value)| value)
    }
}

impl Extend<(Field, u64)> for FieldValues {
    #[inline]
    fn extend<I: IntoIterator<Item = (Field, u64)>>(&mut self, assignments: I) {
        assignments.into_iter().for_each(|(field, value)| self.set(field, value));
    }
}
