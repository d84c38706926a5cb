//! The in-memory representation of a generated case, and the scale at which one is generated.

use std::ops::RangeInclusive;

use crate::generate::maze::editable_grid::EditableGrid;
use crate::random::Random;
use crate::template::fields::FieldValues;

/// A case of any puzzle, in a mutable representation. A puzzle leaves its unused fields empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct GeneratedCase {
    /// The values of the template fields that are not derived from `times` or `grid`.
    pub values: FieldValues,
    /// The crossing time of each person in a bridge puzzle.
    pub times: Vec<u64>,
    /// The grid of a maze.
    pub grid: Option<EditableGrid>,
}

impl GeneratedCase {
    /// Creates a maze case.
    pub fn from_grid(grid: EditableGrid) -> Self {
        Self { grid: Some(grid), ..Self::default() }
    }

    /// Creates a case that consists only of field values.
    pub fn from_values(values: FieldValues) -> Self {
        Self { values, ..Self::default() }
    }

    /// Iterates over `values` and then `times`.
    pub fn iter_numbers(&self) -> impl Iterator<Item = u64> {
        let values: Vec<_> = self.values.clone().iter_mut().map(|value| *value).collect();
        values.into_iter().chain(self.times.iter().copied())
    }

    /// Returns the sum of `values` and `times`.
    pub fn sum_numbers(&self) -> u128 {
        self.iter_numbers().map(u128::from).sum()
    }

    /// Returns the cell count of `grid`, or 0 if there is no grid.
    pub fn count_cells(&self) -> usize {
        self.grid.as_ref().map_or(0, |grid| grid.cells.len())
    }
}

/// The requested size of a case: the side length of a maze, or the maximum of a number. The bounds
/// of a field take precedence over it.
#[derive(Clone, Copy)]
pub enum Scale {
    /// Each dimension equals this size, and other values are uniformly distributed up to it.
    Exactly(u64),
    /// Dimensions and values are at most this size, with a bias toward boundary values.
    UpTo(u64),
}

impl Scale {
    /// The size of either variant.
    pub fn size(self) -> u64 {
        let (Self::Exactly(size) | Self::UpTo(size)) = self;
        size
    }

    /// Samples a value from `range`. Bugs are most common at the limits of a range, so `UpTo`
    /// returns `min`, `max` or `max - 1` for half of the samples.
    pub fn sample_value(self, range: RangeInclusive<u64>, random: &mut Random) -> u64 {
        let (min, max) = range.into_inner();
        match (self, random.next_index(10)) {
            (Self::UpTo(_), 0) => min,
            (Self::UpTo(_), 1..=3) => max,
            (Self::UpTo(_), 4) => min.max(max.saturating_sub(1)),
            _ => random.next_in_range(min, max),
        }
    }

    /// Samples a dimension, such as a side length or a list length, from `range`. `Exactly` returns
    /// the maximum of `range`.
    pub fn sample_dimension(self, range: RangeInclusive<u64>, random: &mut Random) -> u64 {
        match self {
            Self::Exactly(_) => *range.end(),
            Self::UpTo(_) => self.sample_value(range, random),
        }
    }
}
