//! Minimization of an input on which a user's program fails, for `solver stress`.
//!
//! An input is a list of cases. A case consists of numbers (such as jug capacities), a list of
//! bridge crossing times, or a maze grid with a start and an exit.
//!
//! The algorithm is delta debugging. A *reduction* simplifies one contiguous range of a sequence:
//! it removes cases, rows, columns or list items, turns cells into floor, or decreases numbers.
//! Each reduction is applied to the whole sequence, then to each half, each quarter and so on down
//! to single elements. The resulting *candidate* replaces the current input if it is smaller by
//! [`InputSize`], is valid for the format, and still makes the program fail.
//!
//! Reductions stop at a local minimum if two changes are needed together. Small random cases are
//! then tried as replacements, and shrinking ends when those bring no improvement either.
//!
//! # Constraints
//! The program must fail on the initial input. It is assumed to be deterministic, so no candidate
//! is run twice. The result is not necessarily the global minimum.
//!
//! # Complexity
//! One pass of a reduction over n elements makes O(n) rejected candidates, and decreasing numbers
//! takes O(log(largest number)) passes. Each accepted candidate strictly decreases [`InputSize`],
//! so the algorithm terminates. The caller enforces any timeout with [`TrialResult::Stop`].

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter;
use std::ops::Range;

use crate::algorithms::maze::point::Offset;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::generator::Generator;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;

/// The number of random cases that are tried at a local minimum.
const RANDOM_CASE_COUNT: u64 = 1500;
/// The cap on the size (side length or largest number) from which those cases' sizes are derived.
const MAX_RANDOM_CASE_SIZE: u64 = 12;
/// The successive values of [`Shrinker::max_rejection_count`]. The low limits come first, so that
/// every reduction tries a few ranges of each length before any reduction tries all of its ranges.
const REJECTION_LIMITS: [usize; 3] = [2, 8, usize::MAX];
/// The offsets by which a maze's start or exit is moved: one cell left, and one cell up.
const ENDPOINT_OFFSETS: [Offset; 2] = [(0, -1), (-1, 0)];

/// The result of running the user's program on one candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrialResult {
    /// The program fails, so the candidate is accepted.
    Fails,
    /// The program passes, so the candidate is rejected.
    Passes,
    /// The caller's timeout has expired, so the candidate is rejected and shrinking ends.
    Stop,
}

/// Returns the smallest failing input that is found by reducing `failing_cases`.
///
/// `run_trial` runs the user's program on the text of a candidate. `generator` formats candidates
/// and checks them against the format's bounds and promises (the constraints of `--promise`).
pub fn shrink_input(
    generator: &Generator<'_>,
    failing_cases: Vec<GeneratedCase>,
    run_trial: impl FnMut(&str) -> TrialResult,
) -> Vec<GeneratedCase> {
    let mut shrinker = Shrinker {
        generator,
        run_trial,
        cases: failing_cases,
        tested_hashes: HashSet::new(),
        is_stopped: false,
        max_rejection_count: 0,
    };
    loop {
        let previous_size = InputSize::from_cases(&shrinker.cases);
        for max_rejection_count in REJECTION_LIMITS {
            shrinker.max_rejection_count = max_rejection_count;
            shrinker.remove_cases();
            for case_index in 0..shrinker.cases.len() {
                shrinker.reduce_grid(case_index);
                shrinker.remove_times(case_index);
                shrinker.decrease_numbers(case_index);
            }
        }
        if InputSize::from_cases(&shrinker.cases) == previous_size {
            shrinker.try_random_cases();
        }
        if InputSize::from_cases(&shrinker.cases) == previous_size || shrinker.is_stopped {
            return shrinker.cases;
        }
    }
}

/// The measure that shrinking minimizes. It is compared lexicographically, in field order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct InputSize {
    case_count: usize,
    /// The total number of grid cells and crossing times.
    element_count: usize,
    /// The sum of all numbers, plus 1 for each cell that is not plain floor.
    value_sum: u128,
    /// The sum of the row and column indexes of each maze's start and exit.
    endpoint_coordinate_sum: usize,
}

impl InputSize {
    fn from_cases(cases: &[GeneratedCase]) -> Self {
        let mut size = Self { case_count: cases.len(), ..Self::default() };
        for case in cases {
            size.element_count += case.times.len() + case.count_cells();
            size.value_sum += case.sum_numbers();
            if let Some(EditableGrid { cells, start, exit, .. }) = &case.grid {
                let non_floor_count = cells.iter().filter(|&&kind| kind != CellKind::Floor).count();
                size.value_sum += non_floor_count as u128;
                size.endpoint_coordinate_sum += start.row + start.column + exit.row + exit.column;
            }
        }
        size
    }
}

/// The state of [`shrink_input`].
struct Shrinker<'a, TrialFn> {
    generator: &'a Generator<'a>,
    run_trial: TrialFn,
    /// The current input, which is the smallest failing input found so far.
    cases: Vec<GeneratedCase>,
    /// The hash of the text of each candidate that has been passed to `run_trial`.
    tested_hashes: HashSet<u64>,
    /// Whether `run_trial` has returned [`TrialResult::Stop`].
    is_stopped: bool,
    /// The number of rejected ranges after which a reduction proceeds to the next range length.
    max_rejection_count: usize,
}

impl<TrialFn: FnMut(&str) -> TrialResult> Shrinker<'_, TrialFn> {
    /// Tries to remove ranges of whole cases.
    fn remove_cases(&mut self) {
        self.reduce_ranges(<[GeneratedCase]>::len, |cases, range| {
            Some(copy_without_range(cases, range))
        });
    }

    /// Tries each [`GridReduction`] on the case at `case_index`, if it is a maze.
    fn reduce_grid(&mut self, case_index: usize) {
        for reduction in GridReduction::ALL {
            self.reduce_case_ranges(
                case_index,
                |case| case.grid.as_ref().map_or(0, |grid| reduction.count_elements(grid)),
                |case, range| {
                    let grid = reduction.apply_to_range(case.grid.as_ref()?, range)?;
                    Some(GeneratedCase {
                        values: case.values.clone(),
                        ..GeneratedCase::from_grid(grid)
                    })
                },
            );
        }
    }

    /// Tries to remove ranges of the crossing times of the case at `case_index`.
    fn remove_times(&mut self, case_index: usize) {
        self.reduce_case_ranges(
            case_index,
            |case| case.times.len(),
            |case, range| {
                Some(GeneratedCase {
                    times: copy_without_range(&case.times, range),
                    ..case.clone()
                })
            },
        );
    }

    /// Tries to decrease the numbers of the case at `case_index` by its largest number, then by
    /// half of that, and so on down to 1. A whole range is decreased by one amount, which preserves
    /// a failure that depends on two numbers being equal.
    fn decrease_numbers(&mut self, case_index: usize) {
        let max_number = self.cases[case_index].iter_numbers().max().unwrap_or(0);
        for decrement in iter_halvings(max_number) {
            self.reduce_case_ranges(
                case_index,
                |case| case.iter_numbers().count(),
                |case, range| subtract_from_range(case, range, decrement),
            );
        }
    }

    /// Like [`Self::reduce_ranges`], for a sequence within the case at `case_index`.
    fn reduce_case_ranges(
        &mut self,
        case_index: usize,
        count_elements: impl Fn(&GeneratedCase) -> usize,
        reduce_range: impl Fn(&GeneratedCase, Range<usize>) -> Option<GeneratedCase>,
    ) {
        let Generator { puzzle, config, .. } = self.generator;
        let create_candidate = |cases: &[GeneratedCase], range| {
            let reduced_case = reduce_range(&cases[case_index], range)?;
            // For example, this moves a maze's exit back to a corner if the format requires that.
            let repaired_case = puzzle.repair_case(config, reduced_case)?;
            Some([&cases[..case_index], &[repaired_case], &cases[case_index + 1..]].concat())
        };
        self.reduce_ranges(|cases| count_elements(&cases[case_index]), create_candidate);
    }

    /// Applies one reduction to consecutive ranges of a sequence, with the range length halving
    /// from the length of the sequence down to 1.
    ///
    /// `count_elements` returns the length of the sequence in the current input. `reduce_range`
    /// returns the candidate for a range of indexes, or `None` if that range cannot be reduced.
    fn reduce_ranges(
        &mut self,
        count_elements: impl Fn(&[GeneratedCase]) -> usize,
        reduce_range: impl Fn(&[GeneratedCase], Range<usize>) -> Option<Vec<GeneratedCase>>,
    ) {
        let range_lengths = iter_halvings(count_elements(&self.cases) as u64);
        for range_length in range_lengths.filter_map(|length| usize::try_from(length).ok()) {
            let (mut start_index, mut rejection_count) = (0, 0);
            while start_index < count_elements(&self.cases)
                && rejection_count < self.max_rejection_count
                && !self.is_stopped
            {
                let end_index = count_elements(&self.cases).min(start_index + range_length);
                let is_accepted = reduce_range(&self.cases, start_index..end_index)
                    .is_some_and(|candidate| self.try_candidate(candidate));
                // After an acceptance the same indexes hold new elements, so they are tried again.
                if !is_accepted {
                    start_index += range_length;
                    rejection_count += 1;
                }
            }
        }
    }

    /// Tries to replace a randomly chosen case with a newly generated one, until a candidate is
    /// accepted. The generated sizes increase from 1 to one more than the capped current size.
    fn try_random_cases(&mut self) {
        // The seed is deterministic, and changes whenever another candidate has been tested.
        let mut random = Random(self.tested_hashes.len() as u64);
        let grids = self.cases.iter().filter_map(|case| case.grid.as_ref());
        let side_lengths = grids.map(|grid| grid.row_count.max(grid.column_count) as u64);
        let numbers = self.cases.iter().flat_map(GeneratedCase::iter_numbers);
        let current_size = numbers.chain(side_lengths).fold(0, u64::max);
        let max_size = current_size.min(MAX_RANDOM_CASE_SIZE) + 1;
        let Generator { puzzle, config, .. } = self.generator;
        for sample_index in 0..RANDOM_CASE_COUNT {
            let scale = Scale::UpTo(1 + sample_index * max_size / RANDOM_CASE_COUNT);
            // One attempt per sample is enough, since `try_candidate` rejects an invalid case.
            let attempt_number = 1;
            let Ok(new_case) = puzzle.generate_case(config, scale, attempt_number, &mut random)
            else {
                return;
            };
            let mut candidate = self.cases.clone();
            candidate[random.next_index(self.cases.len())] = new_case;
            if self.try_candidate(candidate) || self.is_stopped {
                return;
            }
        }
    }

    /// Makes `candidate` the current input if it is smaller, valid and untested, and the program
    /// fails on it. Returns whether it was accepted.
    fn try_candidate(&mut self, candidate: Vec<GeneratedCase>) -> bool {
        let min_case_count = *self.generator.get_case_count_range().start();
        // A case that is in the current input needs no second validation.
        let is_valid =
            |case: &GeneratedCase| self.cases.contains(case) || self.generator.is_valid_case(case);
        let is_eligible = !self.is_stopped
            && candidate.len() as u64 >= min_case_count
            && InputSize::from_cases(&candidate) < InputSize::from_cases(&self.cases)
            && candidate.iter().all(is_valid);
        if !is_eligible {
            return false;
        }
        let text = self.generator.format_input(&candidate);
        let is_untested = self.tested_hashes.insert(hash_text(&text));
        if !is_untested {
            return false;
        }
        let result = (self.run_trial)(&text);
        match result {
            TrialResult::Fails => self.cases = candidate,
            TrialResult::Passes => {}
            TrialResult::Stop => self.is_stopped = true,
        }
        result == TrialResult::Fails
    }
}

/// A reduction of a maze grid. Each variant defines the sequence that its ranges index.
#[derive(Clone, Copy)]
enum GridReduction {
    /// Removes a range of rows.
    RemoveRows,
    /// Removes a range of columns.
    RemoveColumns,
    /// Removes the same range of rows and of columns, so that a square grid remains square.
    RemoveRowsAndColumns,
    /// Like `RemoveRowsAndColumns`, but the columns are indexed from the right.
    RemoveRowsAndMirroredColumns,
    /// Turns a range of cells, in row-major order, into plain floor.
    ClearCells,
    /// Moves the start by the first offset in a range of [`ENDPOINT_OFFSETS`].
    MoveStart,
    /// Moves the exit by the first offset in a range of [`ENDPOINT_OFFSETS`].
    MoveExit,
}

impl GridReduction {
    /// Every reduction, in the order in which they are tried.
    const ALL: [Self; 7] = [
        Self::RemoveRows,
        Self::RemoveColumns,
        Self::RemoveRowsAndColumns,
        Self::RemoveRowsAndMirroredColumns,
        Self::ClearCells,
        Self::MoveStart,
        Self::MoveExit,
    ];

    /// Returns the length of the sequence that this reduction's ranges index in `grid`.
    fn count_elements(self, grid: &EditableGrid) -> usize {
        match self {
            Self::RemoveRows => grid.row_count,
            Self::RemoveColumns => grid.column_count,
            Self::RemoveRowsAndColumns | Self::RemoveRowsAndMirroredColumns => {
                grid.row_count.min(grid.column_count)
            }
            Self::ClearCells => grid.cells.len(),
            Self::MoveStart | Self::MoveExit => ENDPOINT_OFFSETS.len(),
        }
    }

    /// Returns a copy of `grid` with `range` reduced. Returns `None` if no cell would remain, the
    /// cells are already floor, or the endpoint would leave the grid.
    fn apply_to_range(self, grid: &EditableGrid, range: Range<usize>) -> Option<EditableGrid> {
        let empty_range = 0..0;
        match self {
            Self::RemoveRows => grid.without_ranges(&range, &empty_range),
            Self::RemoveColumns => grid.without_ranges(&empty_range, &range),
            Self::RemoveRowsAndColumns => grid.without_ranges(&range, &range),
            Self::RemoveRowsAndMirroredColumns => {
                let columns = grid.column_count - range.end..grid.column_count - range.start;
                grid.without_ranges(&range, &columns)
            }
            Self::ClearCells => {
                if grid.cells[range.clone()].iter().all(|&kind| kind == CellKind::Floor) {
                    return None;
                }
                let mut cleared_grid = grid.clone();
                cleared_grid.cells[range].fill(CellKind::Floor);
                Some(cleared_grid)
            }
            Self::MoveStart => {
                let start = grid.get_neighbor(grid.start, ENDPOINT_OFFSETS[range.start])?;
                Some(EditableGrid { start, ..grid.clone() })
            }
            Self::MoveExit => {
                let exit = grid.get_neighbor(grid.exit, ENDPOINT_OFFSETS[range.start])?;
                Some(EditableGrid { exit, ..grid.clone() })
            }
        }
    }
}

/// Yields `value`, `value / 2`, `value / 4` and so on down to 1, or nothing if `value` is 0.
fn iter_halvings(value: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(value), |previous| Some(previous / 2)).take_while(|&half| half > 0)
}

fn copy_without_range<T: Clone>(items: &[T], range: Range<usize>) -> Vec<T> {
    [&items[..range.start], &items[range.end..]].concat()
}

/// Returns a copy of `case` with `decrement` subtracted from each number whose index is in `range`,
/// or `None` on underflow. The field values are indexed first, and then the crossing times.
fn subtract_from_range(
    case: &GeneratedCase,
    range: Range<usize>,
    decrement: u64,
) -> Option<GeneratedCase> {
    let mut reduced_case = case.clone();
    let numbers = reduced_case.values.iter_mut().chain(&mut reduced_case.times);
    for number in numbers.take(range.end).skip(range.start) {
        *number = number.checked_sub(decrement)?;
    }
    Some(reduced_case)
}

fn hash_text(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
