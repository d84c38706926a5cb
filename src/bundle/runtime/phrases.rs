//! Formatting a two-jug plan from a precomputed table, with up to twelve operations per lookup.

use crate::algorithms::jugs::operation_codes::{CODE_COUNT, decode_operations, encode_operations};
use crate::algorithms::jugs::two_jugs::Cycle;

/// The text of the operations that each code represents.
pub struct PhraseTable {
    /// The text of each code, with the separator after every operation.
    phrases: Vec<String>,
    separator_length: usize,
    /// The output buffer, reused for every plan to save an allocation.
    text: String,
}

impl PhraseTable {
    /// Builds the table from the operation `names` and the `separator` between operations.
    pub fn new(names: &[&str], separator: &str) -> Self {
        let format_operation_run = |code| {
            let operations = decode_operations(code).into_iter();
            operations.flat_map(|operation| [names[usize::from(operation)], separator]).collect()
        };
        let phrases = (0..CODE_COUNT).map(format_operation_run).collect();
        Self { phrases, separator_length: separator.len(), text: String::new() }
    }

    /// Returns the names of the operations of `cycle`, with the separator between them.
    pub fn format_operations(&mut self, cycle: &Cycle) -> &str {
        self.text.clear();
        for code in encode_operations(cycle) {
            self.text += &self.phrases[usize::from(code)];
        }
        &self.text[..self.text.len().saturating_sub(self.separator_length)]
    }
}
