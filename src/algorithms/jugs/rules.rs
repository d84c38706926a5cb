//! The rules of the water jug problem, for two or more jugs.
//!
//! A state is the level of each jug. An operation fills a jug, empties it, or pours it into another
//! until the source is empty or the destination is full. Its cost is the volume moved.

use crate::algorithms::search::problem::{Cost, SearchProblem};

/// The index of a jug: 0 for A, 1 for B, and so on.
pub type JugIndex = usize;

/// One move.
#[derive(Clone, Copy)]
pub enum Operation {
    /// Fills the jug from the tap.
    Fill(JugIndex),
    /// Discards the contents of the jug.
    Empty(JugIndex),
    /// Pours the first jug into the second.
    Pour(JugIndex, JugIndex),
}

impl Operation {
    /// Updates `levels` and returns the volume moved.
    #[inline(always)]
    pub fn apply_to(self, capacities: &[u64], levels: &mut [u64]) -> u64 {
        match self {
            Self::Fill(jug) => {
                capacities[jug] - std::mem::replace(&mut levels[jug], capacities[jug])
            }
            Self::Empty(jug) => std::mem::take(&mut levels[jug]),
            Self::Pour(source, destination) => {
                let volume = levels[source].min(capacities[destination] - levels[destination]);
                levels[source] -= volume;
                levels[destination] += volume;
                volume
            }
        }
    }
}

/// Loops over `0..$jug_count` with two iterations unrolled, which makes three jugs 5 times faster.
macro_rules! for_each_jug {
    ($jug:ident < $jug_count:ident, $body:block) => {
        let $jug = 0;
        $body
        let $jug = 1;
        $body
        for $jug in 2..$jug_count $body
    };
}

/// Calls `visit` with every operation in tie-break order, which defines the operation indexes.
#[inline(always)]
pub fn for_each_operation(jug_count: usize, has_tap: bool, mut visit: impl FnMut(Operation)) {
    if has_tap {
        for_each_jug!(jug < jug_count, {
            visit(Operation::Fill(jug));
            visit(Operation::Empty(jug));
        });
    }
    for_each_jug!(source < jug_count, {
        for_each_jug!(destination < jug_count, {
            if destination != source {
                visit(Operation::Pour(source, destination));
            }
        });
    });
}

/// The goal condition.
#[derive(Clone)]
pub enum Target {
    /// The given jug holds the amount.
    InJug(JugIndex, u64),
    /// Some jug holds the amount.
    InAnyJug(u64),
    /// The sum of the levels is the amount.
    Total(u64),
    /// Each jug has the given level. `None` matches any level.
    Levels(Vec<Option<u64>>),
}

impl Target {
    /// Returns the amount to measure, or `None` for a list of levels.
    #[inline]
    pub fn amount(&self) -> Option<u64> {
        match *self {
            Self::InJug(_, amount) | Self::InAnyJug(amount) | Self::Total(amount) => Some(amount),
            Self::Levels(_) => None,
        }
    }

    /// Whether `levels` satisfies the condition.
    #[inline]
    pub fn is_met(&self, levels: &[u64]) -> bool {
        match self {
            Self::InJug(jug, amount) => levels[*jug] == *amount,
            Self::InAnyJug(amount) => levels.iter().any(|level| level == amount),
            Self::Total(amount) => levels.iter().sum::<u64>() == *amount,
            Self::Levels(targets) => {
                levels.iter().zip(targets).all(|(&level, target)| target.unwrap_or(level) == level)
            }
        }
    }
}

/// An instance with `N` jugs.
pub struct JugProblem<const N: usize> {
    /// The capacity of each jug.
    pub capacities: [u64; N],
    /// The initial level of each jug.
    pub start: [u64; N],
    /// The goal condition.
    pub target: Target,
    /// Whether fills and empties are allowed.
    pub has_tap: bool,
}

impl<const N: usize> SearchProblem for JugProblem<N> {
    type State = [u64; N];
    type Move = u8;

    fn start_state(&self) -> [u64; N] {
        self.start
    }

    #[inline(always)]
    fn for_each_successor(&self, levels: &[u64; N], mut visit: impl FnMut(u8, [u64; N], Cost)) {
        let mut operation_index = 0;
        for_each_operation(
            N,
            self.has_tap,
            #[inline(always)]
            |operation| {
                let mut successor = *levels;
                let volume = operation.apply_to(&self.capacities, &mut successor);
                if volume > 0 {
                    visit(operation_index, successor, volume.into());
                }
                operation_index += 1;
            },
        );
    }

    fn is_goal(&self, levels: &[u64; N]) -> bool {
        self.target.is_met(levels)
    }
}
