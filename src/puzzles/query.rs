//! Queries: output fields that are computed from a case, and not from its plan.
//!
//! Each query is one row of its puzzle's table, in `jugs/queries.rs` or `maze/queries.rs`.

use crate::error::{Error, Result};

/// What the format compiler and the bundle generator know about a query.
pub struct QuerySpec {
    /// The name of the query's field in `--output`.
    pub name: &'static str,
    /// The maze endpoints that the query requires.
    pub endpoints: RequiredEndpoints,
    /// The type of the query's value.
    pub result_kind: ResultKind,
    /// Whether the query's value is the number of plans, which is 0 for a case without a solution.
    pub counts_plans: bool,
    /// Whether the value shows or sums single cells of a maze, which a thin-wall drawing lacks.
    pub shows_cells: bool,
}

/// The endpoints of a maze that a query uses, in increasing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RequiredEndpoints {
    /// Neither the start nor an exit.
    None,
    /// Only the start.
    Start,
    /// Both the start and an exit.
    StartAndExit,
}

/// The type of a query's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultKind {
    /// A number.
    Number,
    /// A number that may be absent. The answer for an absent number is the text of `--none`.
    OptionalNumber,
    /// Numbers that are written with spaces between them.
    List,
    /// Numbers that are written with the separator of `--join` between them.
    JoinedList,
    /// Rows of text.
    Grid,
}

/// The value of a query.
pub enum QueryValue {
    /// See [`ResultKind::Number`].
    Number(u128),
    /// See [`ResultKind::List`].
    List(Vec<u128>),
    /// See [`ResultKind::Grid`].
    Grid(String),
}

impl QuerySpec {
    /// Whether the value is one number.
    pub fn is_number(&self) -> bool {
        matches!(self.result_kind, ResultKind::Number | ResultKind::OptionalNumber)
    }

    /// Returns the text between the numbers of a list, given the `separator` of `--join`.
    pub fn get_separator<'a>(&self, separator: &'a str) -> &'a str {
        if self.result_kind == ResultKind::JoinedList { separator } else { " " }
    }
}

impl QueryValue {
    /// Returns the output text, with `separator` between the numbers of a list.
    pub fn into_text(self, separator: &str) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::List(numbers) => {
                numbers.iter().map(u128::to_string).collect::<Vec<_>>().join(separator)
            }
            Self::Grid(text) => text,
        }
    }
}

/// Returns the row of `table` whose spec, from `get_spec`, is called `name`. Fails if no row
/// matches, as in mixed input where the case and the query belong to different puzzles.
pub(crate) fn find_query<Row>(
    table: &'static [Row],
    name: &str,
    get_spec: impl Fn(&Row) -> &QuerySpec,
) -> Result<&'static Row> {
    table.iter().find(|row| get_spec(row).name == name).ok_or_else(|| create_mismatch_error(name))
}

/// Creates the error for a case whose puzzle has no query called `name`.
pub(crate) fn create_mismatch_error(name: &str) -> Error {
    Error::new_input(format!(
        "{{{name}}} does not apply to this puzzle; solve this case separately"
    ))
}
