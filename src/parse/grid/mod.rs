//! Converts the text of a maze to a grid.
//!
//! [`by_template`] reads a maze whose layout an input template gives, and [`measure`] infers its
//! size if necessary. A [`block`] buffers rows for format detection. An [`array`](mod@array)
//! literal is split into rows; [`rows`] splits each row into cells; and the [`builder`] converts
//! cells to a bit grid. A thin-wall [`drawing`] is delimited by [`drawing_extent`].

pub(crate) mod array;
pub(crate) mod block;
pub(crate) mod builder;
pub(crate) mod by_template;
pub(crate) mod drawing;
pub(crate) mod drawing_extent;
pub(crate) mod extent;
mod measure;
pub(crate) mod rows;
pub(crate) mod token_rows;
mod wide_symbol;
