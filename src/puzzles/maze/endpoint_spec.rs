//! How the start or the exit is specified: the values of `--from` and `--to`.

use crate::error::Result;
use crate::io::symbols::parse_single_symbol;
use crate::options::settings::{create_value_error, find_choice};

/// How the start or the exit of a maze is found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum EndpointSpec {
    /// By a default marker, or else from the shape of the border.
    #[default]
    Inferred,
    /// By the cell that contains the given symbol.
    Marker(char),
    /// By a row number and a column number, where -1 is the last.
    Coordinates(i64, i64),
    /// Every floor cell of the border is an exit.
    Border,
    /// Every floor cell of the border, except the start, is an exit.
    OtherBorder,
    /// The output does not depend on this endpoint.
    Unused,
}

impl EndpointSpec {
    /// The symbol of a `Marker`, or `None` for any other variant.
    pub fn marker(self) -> Option<char> {
        if let Self::Marker(symbol) = self { Some(symbol) } else { None }
    }

    /// Whether the exits are cells of the border.
    pub fn is_border(self) -> bool {
        matches!(self, Self::Border | Self::OtherBorder)
    }

    /// Returns the value of `--from` or `--to` that means this, unless it is a default.
    pub fn to_option_value(self) -> Option<String> {
        match self {
            Self::Inferred | Self::Unused => None,
            Self::Marker(symbol) => Some(symbol.into()),
            Self::Coordinates(row, column) => Some(format!("{row},{column}")),
            Self::Border => Some("border".into()),
            Self::OtherBorder => Some("other-border".into()),
        }
    }
}

/// Parses the value of `--from`.
pub fn parse_start(value: &str) -> Result<EndpointSpec> {
    parse_coordinates_or_marker(value)
        .ok_or_else(|| create_value_error("ROW,COL or one symbol", value))
}

/// Parses the value of `--to`.
pub fn parse_exit(value: &str) -> Result<EndpointSpec> {
    parse_coordinates_or_marker(value)
        .or(find_choice(
            value,
            &[("border", EndpointSpec::Border), ("other-border", EndpointSpec::OtherBorder)],
        ))
        .ok_or_else(|| create_value_error("ROW,COL, one symbol, border or other-border", value))
}

fn parse_coordinates_or_marker(value: &str) -> Option<EndpointSpec> {
    let parse_coordinates = |(row, column): (&str, &str)| {
        Some(EndpointSpec::Coordinates(row.trim().parse().ok()?, column.trim().parse().ok()?))
    };
    let marker = parse_single_symbol(value).filter(|symbol| !symbol.is_whitespace());
    value.split_once(',').and_then(parse_coordinates).or(marker.map(EndpointSpec::Marker))
}
