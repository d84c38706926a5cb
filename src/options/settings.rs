//! The options that a user has given, with the source of each.

use crate::error::{Error, Result, format_choices, quote_text};
use crate::options::flags::{self, Flag, ValueKind};

/// A line of a format file.
#[derive(Clone)]
pub struct FileLine {
    /// The path of the file, or the name of a built-in judge.
    pub file_name: String,
    /// The 1-based line number in the file.
    pub line_number: usize,
}

/// One option with its value.
#[derive(Clone)]
pub struct Setting {
    /// The option's definition.
    pub flag: Flag,
    /// The option's unparsed value, which is empty for a switch.
    pub value: String,
    /// The format file line that gives the option, or `None` if the command line gives it.
    pub source: Option<FileLine>,
}

impl Setting {
    /// The option's name as the user wrote it, with its file and line if it has them.
    pub fn label(&self) -> String {
        match &self.source {
            Some(FileLine { file_name, line_number }) => {
                format!("{file_name}, line {line_number}: {}", self.flag.name)
            }
            None => self.flag.label(),
        }
    }

    /// The name of the setting's format file, or `None` for a command-line setting.
    pub fn file_name(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.file_name.as_str())
    }

    /// Creates the error for using this option together with `other`.
    pub fn create_conflict_error(&self, other: &Self) -> Error {
        Error::new_usage(format!("{} conflicts with {}; remove one", self.label(), other.label()))
    }

    fn is_replacement_for(&self, other: &Self) -> bool {
        self.flag.name == other.flag.name && !self.flag.is_repeatable
            || self.flag.selects_style && other.flag.selects_style
    }
}

/// A list of settings. A later setting of an option overrides an earlier one from another source,
/// and conflicts with a different one from the same file or command line. Every setting of a
/// repeatable option is kept.
#[derive(Clone, Default)]
pub struct Options {
    /// The settings, in the order in which they were given.
    pub settings: Vec<Setting>,
    /// The `--output` that a later style option replaced. It still tells `--draw` whether the
    /// problem asks for a route.
    pub replaced_output: Option<Setting>,
}

impl Options {
    /// Creates options as if each flag and value had been given on the command line.
    pub fn from_values(values: impl IntoIterator<Item = (Flag, String)>) -> Self {
        let settings =
            values.into_iter().map(|(flag, value)| Setting { flag, value, source: None });
        Self { settings: settings.collect(), replaced_output: None }
    }

    /// Returns the setting of `flag`, or `None` if `flag` was not given.
    pub fn find_setting(&self, flag: Flag) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.flag.name == flag.name)
    }

    /// Returns the first setting that restricts the input to one puzzle, or `None` if none does.
    pub fn find_puzzle_selector(&self) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.flag.selects_puzzle)
    }

    /// Whether `flag` was given.
    pub fn contains(&self, flag: Flag) -> bool {
        self.find_setting(flag).is_some()
    }

    /// Returns the unparsed value of `flag`, or `None` if `flag` was not given.
    pub fn get(&self, flag: Flag) -> Option<&str> {
        self.find_setting(flag).map(|setting| setting.value.as_str())
    }

    /// Returns every unparsed value of the repeatable `flag`, in order.
    pub fn get_all(&self, flag: Flag) -> impl Iterator<Item = &str> {
        let settings = self.settings.iter().filter(move |setting| setting.flag.name == flag.name);
        settings.map(|setting| setting.value.as_str())
    }

    /// Converts the value of `flag` with `parse_value`, or returns `None` if `flag` was not given.
    /// An error is prefixed with the label of `flag`.
    pub fn parse<T>(
        &self,
        flag: Flag,
        parse_value: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(flag).map(parse_value).transpose().map_err(|error| self.add_label(flag, error))
    }

    /// Prefixes `error` with the label of `flag`.
    pub fn add_label(&self, flag: Flag, error: Error) -> Error {
        error.with_context(self.find_setting(flag).map_or_else(|| flag.label(), Setting::label))
    }

    /// Creates a usage error about `flag`.
    pub fn create_error(&self, flag: Flag, message: impl Into<String>) -> Error {
        self.add_label(flag, Error::new_usage(message))
    }

    /// Fails if both `flag` and `other_flag` were given.
    pub fn reject_conflict(&self, flag: Flag, other_flag: Flag) -> Result<()> {
        match (self.find_setting(flag), self.find_setting(other_flag)) {
            (Some(setting), Some(other)) => Err(setting.create_conflict_error(other)),
            _ => Ok(()),
        }
    }

    /// Appends `setting`, and removes the earlier settings that it overrides. Fails if `setting`
    /// lacks a required value, or conflicts with a setting from the same source.
    pub fn add(&mut self, setting: Setting) -> Result<()> {
        if let ValueKind::Required(example) | ValueKind::Symbols(example) = setting.flag.value_kind
            && setting.value.is_empty()
            && setting.flag != flags::WALL
        {
            return Err(create_missing_value_error(&setting.label(), setting.flag, example));
        }
        let is_same_source_duplicate = |earlier: &&Setting| {
            setting.is_replacement_for(earlier) && earlier.file_name() == setting.file_name()
        };
        match self.settings.iter().find(is_same_source_duplicate) {
            Some(earlier) if earlier.flag.name != setting.flag.name => {
                return Err(earlier.create_conflict_error(&setting));
            }
            Some(earlier) if earlier.value != setting.value => {
                return Err(Error::new_usage(format!(
                    "{} is given twice, as {} and as {}; remove one",
                    setting.label(),
                    quote_text(&earlier.value),
                    quote_text(&setting.value)
                )));
            }
            _ => {}
        }
        *self = self.with_overrides(&Self { settings: vec![setting], replaced_output: None });
        Ok(())
    }

    /// Returns the settings of `self` followed by `overrides`. An override replaces a setting of
    /// the same option, or of another output style, without a conflict error.
    pub fn with_overrides(&self, overrides: &Self) -> Self {
        let is_retained = |setting: &&Setting| {
            !overrides.settings.iter().any(|later| later.is_replacement_for(setting))
        };
        let retained = self.settings.iter().filter(&is_retained);
        let replaced_here = self.find_setting(flags::OUTPUT).filter(|output| !is_retained(output));
        let replaced_output =
            overrides.replaced_output.as_ref().or(replaced_here).or(self.replaced_output.as_ref());
        Self {
            settings: retained.chain(&overrides.settings).cloned().collect(),
            replaced_output: replaced_output.cloned(),
        }
    }
}

/// Creates the error for an option, written as `label`, that has no value.
pub fn create_missing_value_error(label: &str, flag: Flag, example: &str) -> Error {
    Error::new_usage(format!("{label} requires a value, as in {} {example}", flag.label()))
}

/// Creates the error for an invalid option `value`. `expected` describes the valid values.
pub fn create_value_error(expected: &str, value: &str) -> Error {
    Error::new_usage(format!("expected {expected}, found {}", quote_text(value)))
}

/// Returns the entry of `choices` named `value`, ignoring letter case, or `None` if none matches.
pub fn find_choice<T: Copy>(value: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value)).map(|&(_, choice)| choice)
}

/// Returns the entry of `choices` named `value`, like [`find_choice`]. If none matches, the error
/// lists the valid names.
pub fn parse_choice<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T> {
    find_choice(value, choices).ok_or_else(|| {
        create_value_error(&format_choices(choices.iter().map(|&(name, _)| name)), value)
    })
}
