//! Water jugs.
//!
//! [`rules`] defines the problem, and [`replay`] recomputes the levels of a plan. [`two_jugs`]
//! solves two empty jugs in closed form, and [`operation_codes`] encodes its plans compactly. Other
//! instances and the [`queries`] use a general search, with [`state_index`] and [`state_limit`].
//! [`infeasibility`] rejects some instances without a search.

pub mod infeasibility;
pub mod operation_codes;
pub mod queries;
pub mod replay;
pub mod rules;
pub mod state_index;
pub mod state_limit;
pub mod two_jugs;
