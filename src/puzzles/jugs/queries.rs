//! The query table of jugs.

use crate::error::Result;
use crate::puzzles::jugs::search::JugSearch;
use crate::puzzles::query::{QuerySpec, QueryValue, RequiredEndpoints, ResultKind};

/// A jug query: one row of [`QUERIES`].
pub struct JugQuery {
    /// The query's name, result type and bundle expressions.
    pub spec: QuerySpec,
    /// The expression that computes the value in a bundle's `main`.
    pub bundle_call: &'static str,
    pub compute: fn(&dyn JugSearch) -> Result<QueryValue>,
}

/// Every query. A bundle call can use the variables `problem` and `indexer`.
pub static QUERIES: [JugQuery; 2] = [
    JugQuery {
        spec: create_list_spec("leftovers"),
        bundle_call: "list_leftovers(&problem, indexer)",
        compute: |search| search.list_leftovers().map(QueryValue::List),
    },
    JugQuery {
        spec: create_list_spec("nearest"),
        bundle_call: "find_nearest_level(&problem, indexer)",
        compute: |search| search.find_nearest_level().map(QueryValue::List),
    },
];

const fn create_list_spec(name: &'static str) -> QuerySpec {
    QuerySpec {
        name,
        endpoints: RequiredEndpoints::None,
        result_kind: ResultKind::List,
        counts_plans: false,
        shows_cells: false,
    }
}
