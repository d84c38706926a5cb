//! The list of options that a `try:` hint suggests.

use std::fmt::{self, Display, Formatter};

use crate::format::Format;
use crate::options::flags::Flag;
use crate::options::settings::Options;

/// Flags and their values, in the order in which they are displayed.
#[derive(Clone, Default)]
pub struct SuggestedOptions {
    entries: Vec<(Flag, String)>,
}

impl SuggestedOptions {
    /// Appends `flag` with `value`, which is empty for a switch.
    pub fn with_option(mut self, flag: Flag, value: impl Into<String>) -> Self {
        self.entries.push((flag, value.into()));
        self
    }

    /// Returns `format` with these options as overrides, or `None` if the combination is invalid.
    pub fn apply_to_format(&self, format: &Format) -> Option<Format> {
        let overrides = Options::from_values(self.entries.iter().cloned());
        Format::new(format.options.with_overrides(&overrides)).ok()
    }
}

/// Formats the options as shell arguments, quoting the values that require it.
impl Display for SuggestedOptions {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let is_shell_safe = |symbol: char| symbol.is_ascii_alphanumeric() || ".,-".contains(symbol);
        for (option_index, (Flag { name, .. }, value)) in self.entries.iter().enumerate() {
            let separator = if option_index == 0 { "" } else { " " };
            let quote = if value.chars().all(is_shell_safe) {
                ""
            } else if value.contains('\'') {
                "\""
            } else {
                "'"
            };
            write!(formatter, "{separator}--{name} {quote}{value}{quote}")?;
        }
        Ok(())
    }
}
