//! Infers `--wall`, `--from` and `--to` from the frequencies and positions of a maze's symbols.
//!
//! The two symbols that occur once are the start and exit markers. Of the two that are repeated,
//! the wall is the one that forms the border, or else the one that is a wall by default, or else
//! the one that is not floor by default.

use crate::error::quote_symbol;
use crate::options::flags;
use crate::parse::hints::histogram::{SymbolCount, SymbolHistogram};
use crate::parse::hints::suggested_options::SuggestedOptions;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::puzzles::maze::symbols::{CellKind, SymbolTable, is_unmistakable_wall};

/// The rank of the symbols that are almost always walls.
const MAX_WALL_RANK: u8 = 3;

/// The result of [`infer_symbol_options`].
pub struct SymbolHint {
    /// The options that define the wall and the endpoints.
    pub options: SuggestedOptions,
    /// Whether only the reading order of the two markers distinguishes the start from the exit.
    pub is_direction_guessed: bool,
}

/// Returns the options that define the wall and the endpoints of the maze in `histogram`. Returns
/// `None` if those are ambiguous, or if `config` already gives the symbols these meanings.
pub fn infer_symbol_options(
    histogram: &SymbolHistogram,
    config: &MazeConfig,
) -> Option<SymbolHint> {
    let symbol_options = &config.symbol_options;
    let default_table = SymbolOptions::default().build_table();
    let undefined_entries =
        histogram.entries.iter().filter(|entry| !symbol_options.has_symbol(entry.symbol));
    if histogram.is_number_column()
        || undefined_entries.clone().any(|entry| entry.symbol.is_control())
    {
        return None;
    }
    let (mut unique_symbols, mut repeated_symbols) = (Vec::new(), Vec::new());
    for entry in undefined_entries {
        let symbols = if entry.count == 1 { &mut unique_symbols } else { &mut repeated_symbols };
        symbols.push(entry.symbol);
    }

    let [start, exit] = infer_endpoints(unique_symbols.clone(), symbol_options, &default_table)?;
    let has_unique_wall = unique_symbols.iter().any(|&symbol| is_unmistakable_wall(symbol));
    let walls = match (symbol_options.walls(), &repeated_symbols[..]) {
        (Some(walls), _) => Some(walls.to_owned()),
        (_, &[floor])
            if default_table.get_kind(floor) == Some(CellKind::Floor) && !has_unique_wall =>
        {
            None
        }
        (_, &[wall]) if histogram.has_ragged_rows() => Some(wall.into()),
        (_, &[first, second]) if !histogram.has_ragged_rows() => {
            Some(select_wall(histogram, [first, second], &default_table)?.into())
        }
        _ => return None,
    };
    let wall_symbols = walls.as_deref().unwrap_or("");
    if has_misassigned_marker(histogram, &unique_symbols, &repeated_symbols, wall_symbols, config) {
        return None;
    }

    let changes_kind = |symbol, kind| config.symbol_table.get_kind(symbol) != Some(kind);
    let changes_marker =
        |spec, kind| matches!(spec, EndpointSpec::Marker(symbol) if changes_kind(symbol, kind));
    let changes_terrain = symbol_options.walls().is_none()
        && repeated_symbols.iter().any(|&symbol| {
            let kind = if wall_symbols.contains(symbol) { CellKind::Wall } else { CellKind::Floor };
            changes_kind(symbol, kind)
        });
    if !changes_terrain
        && !changes_marker(start, CellKind::Start)
        && !changes_marker(exit, CellKind::Exit)
    {
        return None;
    }

    // `--wall 1` is omitted for a binary grid, because it disables the check that 1 is the wall.
    let is_binary_grid = symbol_options.walls().is_none() && repeated_symbols.contains(&'0');
    let mut options = SuggestedOptions::default();
    for (flag, value) in [
        (flags::WALL, walls.filter(|walls| !(is_binary_grid && walls == "1"))),
        (flags::FROM, start.to_option_value()),
        (flags::TO, exit.to_option_value()),
    ] {
        if let Some(value) = value {
            options = options.with_option(flag, value);
        }
    }
    let is_direction_guessed = matches!(
        unique_symbols[..],
        [first, second] if !is_direction_known(first, second, &default_table)
    );
    Some(SymbolHint { options, is_direction_guessed })
}

/// Describes a start marker that is duplicated, or else an unknown symbol that occurs twice in a
/// maze with one other marker. Returns `None` if the symbols have a consistent interpretation.
pub fn describe_duplicate_marker(
    histogram: &SymbolHistogram,
    config: &MazeConfig,
) -> Option<String> {
    let get_kind = |entry: &SymbolCount| config.symbol_table.get_kind(entry.symbol);
    let mut unique_markers = histogram
        .entries
        .iter()
        .filter(|entry| entry.count == 1 && !is_terrain(config, entry.symbol));
    let (Some(unique_marker), None) = (unique_markers.next(), unique_markers.next()) else {
        return None;
    };
    if histogram.is_number_column() || get_kind(unique_marker) == Some(CellKind::Start) {
        return None;
    }
    // The most frequent symbol is skipped because it is the wall or the floor.
    let mut repeated_entries = histogram.entries.iter().skip(1).filter(|entry| entry.count > 1);
    if let Some(entry) =
        repeated_entries.clone().find(|entry| get_kind(entry) == Some(CellKind::Start))
    {
        return Some(format!("{} marks a second start", quote_symbol(entry.symbol)));
    }
    let entry = repeated_entries.rfind(|entry| entry.count == 2 && get_kind(entry).is_none())?;
    Some(format!("{} may mark a second start or exit", quote_symbol(entry.symbol)))
}

/// Returns the start and the exit: those in `symbol_options`, and `unique_symbols` for any that it
/// omits. Returns `None` if the number of unique symbols does not match the omitted endpoints.
fn infer_endpoints(
    mut unique_symbols: Vec<char>,
    symbol_options: &SymbolOptions,
    default_table: &SymbolTable,
) -> Option<[EndpointSpec; 2]> {
    use EndpointSpec::{Inferred, Marker};

    if unique_symbols.iter().all(char::is_ascii_digit) {
        unique_symbols.sort_unstable();
    }
    unique_symbols.sort_by_key(|&symbol| rank_as_exit(symbol, default_table));
    match (symbol_options.start, symbol_options.exit, &unique_symbols[..]) {
        (Inferred, Inferred, &[start, exit]) => Some([Marker(start), Marker(exit)]),
        (Inferred, Inferred, &[marker]) => {
            SymbolOptions::is_default_marker(marker).then_some([Inferred; 2])
        }
        (Inferred, exit, &[start]) => Some([Marker(start), exit]),
        (start, Inferred, &[exit]) => Some([start, Marker(exit)]),
        (start, exit, []) => Some([start, exit]),
        _ => None,
    }
}

/// Returns which of the two `candidates` is the wall, or `None` if that is ambiguous.
fn select_wall(
    histogram: &SymbolHistogram,
    candidates: [char; 2],
    default_table: &SymbolTable,
) -> Option<char> {
    let find_single_match = |predicate: &dyn Fn(char) -> bool| match candidates.map(predicate) {
        [true, false] => Some(candidates[0]),
        [false, true] => Some(candidates[1]),
        _ => None,
    };
    let border_symbol =
        find_single_match(&|symbol| histogram.is_border_symbol(symbol, &candidates));
    let hash_symbol = find_single_match(&|symbol| symbol == '#');
    match border_symbol {
        // A border of `.`, or a border around `#` cells, may be open floor around obstacles.
        Some('.') => hash_symbol,
        Some(symbol) if hash_symbol.is_some_and(|hash| hash != symbol) => None,
        Some(symbol) => Some(symbol),
        None => {
            let has_kind = |symbol, kind| default_table.get_kind(symbol) == Some(kind);
            find_single_match(&|symbol| has_kind(symbol, CellKind::Wall))
                .or_else(|| find_single_match(&|symbol| !has_kind(symbol, CellKind::Floor)))
        }
    }
}

/// Returns whether a duplicated marker, as in the rows `S.S`, `.#.`, `..E`, is more probable than
/// `unique_symbols` being the markers and `repeated_symbols` being `wall_symbols` and the floor.
fn has_misassigned_marker(
    histogram: &SymbolHistogram,
    unique_symbols: &[char],
    repeated_symbols: &[char],
    wall_symbols: &str,
    config: &MazeConfig,
) -> bool {
    // A single '.' is a marker only if the floor is spaces, as in Pac-Man layouts.
    if unique_symbols.contains(&'.')
        && !histogram.has_ragged_rows()
        && config.symbol_options.walls().is_none()
    {
        return true;
    }
    let symbol_table = &config.symbol_table;
    let may_be_duplicated_marker = |symbol: char| {
        let is_wall = wall_symbols.contains(symbol);
        if symbol_table.get_kind(symbol) == Some(CellKind::Start) {
            return is_wall || unique_symbols.iter().any(|&marker| is_terrain(config, marker));
        }
        let occurs_twice = histogram.entries.contains(&SymbolCount { symbol, count: 2 });
        let is_more_probable_wall = |&marker: &char| {
            let rank = rank_as_wall(marker, symbol_table);
            rank > rank_as_wall(symbol, symbol_table) && (rank == MAX_WALL_RANK || occurs_twice)
        };
        is_wall && unique_symbols.iter().any(is_more_probable_wall)
    };
    repeated_symbols.iter().any(|&symbol| {
        !histogram.is_border_symbol(symbol, repeated_symbols) && may_be_duplicated_marker(symbol)
    })
}

/// Ranks how likely `symbol` is to be a wall, from 0 to [`MAX_WALL_RANK`].
fn rank_as_wall(symbol: char, symbol_table: &SymbolTable) -> u8 {
    match symbol {
        '#' | '█' => MAX_WALL_RANK,
        '1' => 2,
        _ => u8::from(symbol_table.get_kind(symbol) == Some(CellKind::Wall)),
    }
}

/// Returns 0 for a start marker of `symbol_table`, 2 for an exit marker, and otherwise 1.
fn rank_as_exit(symbol: char, symbol_table: &SymbolTable) -> u8 {
    match symbol_table.get_kind(symbol) {
        Some(CellKind::Start) => 0,
        Some(CellKind::Exit) => 2,
        _ => 1,
    }
}

/// Returns whether a convention determines which of the markers `first` and `second` is the start.
fn is_direction_known(first: char, second: char, symbol_table: &SymbolTable) -> bool {
    let markers = [first, second].map(|marker| marker.to_ascii_lowercase());
    // If the other marker is X, E may abbreviate "entrance" instead of "exit".
    let is_entrance_and_exit = matches!(markers, ['e', 'x'] | ['x', 'e']);
    markers.iter().all(char::is_ascii_digit)
        || rank_as_exit(first, symbol_table) != rank_as_exit(second, symbol_table)
            && !is_entrance_and_exit
}

/// Returns whether `symbol` is a wall, or the configured or default floor.
fn is_terrain(config: &MazeConfig, symbol: char) -> bool {
    let symbol_table = &config.symbol_table;
    symbol_table.get_kind(symbol) == Some(CellKind::Wall) || symbol_table.is_primary_floor(symbol)
}
