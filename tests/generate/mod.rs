//! Generating, shrinking and validating inputs.

mod constraints;
pub mod formats;
pub mod random_formats;
mod shrinking;
mod validation;
mod worst_cases;
