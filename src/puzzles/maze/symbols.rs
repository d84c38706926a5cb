//! The table from symbol to [`CellKind`], for the parser, the generator and the bundle.

use crate::algorithms::maze::terrain::Item;
use crate::io::scanner::is_separator;
use crate::puzzles::maze::aliases::Alias;

/// The floor symbol that the parser substitutes for each number under `--cost numbers`.
pub const NUMBER_SYMBOL: char = '\u{1}';

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// A cell that cannot be entered.
    Wall,
    /// A cell that costs 1 to enter.
    Floor,
    /// Floor at which the route begins.
    Start,
    /// Floor at which the route may end.
    Exit,
    /// Floor that is burning at the start.
    Fire,
    /// Floor that `--cost` lists.
    Weighted {
        /// The cost of entering the cell.
        cost: u8,
        /// Distinguishes the symbols that have the same cost.
        variant: u8,
    },
    /// Floor under `--cost numbers`. The cost is little-endian bytes, to keep this type small.
    Number([u8; 4]),
    /// Floor that has a key or a door.
    Item(Item),
}

impl CellKind {
    /// The cost of entering a cell of this kind, or 0 for a wall.
    pub fn cost(self) -> u32 {
        match self {
            Self::Wall => 0,
            Self::Weighted { cost, .. } => cost.into(),
            Self::Number(bytes) => u32::from_le_bytes(bytes),
            _ => 1,
        }
    }

    /// Whether this kind is a start, an exit or a fire, whose cell positions are recorded.
    pub fn is_marker(self) -> bool {
        self != Self::Wall && !self.is_floor()
    }

    /// Whether the cell is floor with no marker, whatever its cost.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Weighted { .. } | Self::Number(_))
    }

    /// Returns `Floor` if `is_floor`, and otherwise `Wall`.
    pub fn from_is_floor(is_floor: bool) -> Self {
        if is_floor { Self::Floor } else { Self::Wall }
    }
}

/// Why a symbol has its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolSource {
    /// An option names the symbol.
    Named,
    /// The symbol has its default kind, which no option overrides.
    Default,
    /// A default marker that is floor, because its endpoint is given by coordinates or not needed.
    UnusedMarker,
    /// The symbol is floor only because no option or default gives it another meaning.
    Implicit,
    /// A 0 or a space under `--cost digits`, which is an error because the symbol could mean a wall
    /// or floor.
    Ambiguous,
    /// It is [`NUMBER_SYMBOL`].
    Number,
}

/// The table's entry for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolMeaning {
    /// The kind of the symbol's cells.
    pub kind: CellKind,
    /// Why the symbol has `kind`.
    pub source: SymbolSource,
}

impl SymbolMeaning {
    /// Whether the symbol is named or default floor, of which a grid may use only one group.
    pub fn is_primary_floor(self) -> bool {
        self.kind == CellKind::Floor
            && matches!(self.source, SymbolSource::Named | SymbolSource::Default)
    }
}

/// Symbols that have the same meaning and may occur in one grid together.
#[derive(Clone)]
pub struct SymbolGroup {
    /// The meaning of every symbol in `symbols`.
    pub meaning: SymbolMeaning,
    /// The symbols of the group. The generator writes the first symbol.
    pub symbols: String,
}

/// The meaning of every symbol.
#[derive(Clone, Default)]
pub struct SymbolTable {
    /// The groups in priority order: the first group that contains a symbol defines its meaning.
    pub groups: Vec<SymbolGroup>,
    /// Whether a visible symbol that is in no group is floor. If false, such a symbol is an error.
    pub has_implicit_floor: bool,
    /// The tokens that are read as symbols.
    pub aliases: Vec<Alias>,
    /// Whether a number that no option names is a floor cell of that cost.
    pub has_number_costs: bool,
    /// Whether the parser keeps the text of each cell, for `{route_grid}`.
    pub retains_symbols: bool,
}

impl SymbolTable {
    /// Whether a cell of a separated row can be longer than one symbol.
    #[inline]
    pub fn has_token_cells(&self) -> bool {
        self.has_number_costs || !self.aliases.is_empty()
    }

    /// Returns the symbol that `token` is an alias of.
    pub fn resolve_alias(&self, token: &str) -> Option<char> {
        self.aliases.iter().find(|alias| alias.token == token).map(|alias| alias.symbol)
    }

    /// Returns the cost of `symbol` under `--cost numbers`, if it is a digit that no option names.
    pub fn get_digit_cost(&self, symbol: char) -> Option<u32> {
        let meaning = self.find_group(symbol).map(|index| self.get_group_meaning(index));
        let is_named = meaning.is_some_and(|meaning| meaning.source == SymbolSource::Named);
        symbol.to_digit(10).filter(|_| self.has_number_costs && !is_named)
    }

    /// Appends a group of `symbols` whose meaning is `kind` and `source`.
    pub fn add_group(&mut self, kind: CellKind, source: SymbolSource, symbols: impl Into<String>) {
        let meaning = SymbolMeaning { kind, source };
        self.groups.push(SymbolGroup { meaning, symbols: symbols.into() });
    }

    /// Returns the index of the group of `symbol`, or `None` if `symbol` is invalid in a grid.
    /// Implicit floor has the index `groups.len()`.
    pub fn find_group(&self, symbol: char) -> Option<usize> {
        let is_visible = || symbol == ' ' || !(is_separator(symbol) || symbol.is_control());
        let index = self.groups.iter().position(|group| group.symbols.contains(symbol));
        index.or_else(|| (self.has_implicit_floor && is_visible()).then_some(self.groups.len()))
    }

    /// Returns the meaning of the group at `index`, from [`find_group`](Self::find_group).
    pub fn get_group_meaning(&self, index: usize) -> SymbolMeaning {
        let implicit_floor =
            SymbolMeaning { kind: CellKind::Floor, source: SymbolSource::Implicit };
        self.groups.get(index).map_or(implicit_floor, |group| group.meaning)
    }

    /// Returns the kind of `symbol`, or `None` if it is invalid in a grid.
    pub fn get_kind(&self, symbol: char) -> Option<CellKind> {
        self.find_group(symbol).map(|index| self.get_group_meaning(index).kind)
    }

    /// Returns the first symbol for `kind`, or `None` if the table has no symbol for `kind`.
    #[inline]
    pub fn get_symbol(&self, kind: CellKind) -> Option<char> {
        self.groups.iter().find(|group| group.meaning.kind == kind)?.symbols.chars().next()
    }

    /// Returns each symbol of each group once, with its kind.
    pub fn list_entries(&self) -> Vec<(char, CellKind)> {
        let mut entries: Vec<(char, CellKind)> = Vec::new();
        for group in &self.groups {
            for symbol in group.symbols.chars() {
                if entries.iter().all(|&(earlier, _)| earlier != symbol) {
                    entries.push((symbol, group.meaning.kind));
                }
            }
        }
        entries
    }

    /// Whether `text` contains only cells and separators.
    pub fn accepts_text(&self, text: &str) -> bool {
        text.chars().all(|symbol| is_separator(symbol) || self.find_group(symbol).is_some())
    }

    /// See [`SymbolMeaning::is_primary_floor`].
    pub fn is_primary_floor(&self, symbol: char) -> bool {
        self.find_group(symbol)
            .is_some_and(|index| self.get_group_meaning(index).is_primary_floor())
    }

    /// Whether a single occurrence of `symbol` is more likely an endpoint marker that the options
    /// fail to name than the implicit floor or default wall that the table maps it to.
    pub fn may_be_marker(&self, symbol: char) -> bool {
        match self.find_group(symbol).map(|index| self.get_group_meaning(index)) {
            Some(SymbolMeaning { source: SymbolSource::Implicit, .. }) => symbol != ' ',
            Some(SymbolMeaning { kind: CellKind::Wall, source: SymbolSource::Default }) => {
                !is_unmistakable_wall(symbol)
            }
            _ => false,
        }
    }

    /// Whether `symbol` is a visible floor symbol, whose presence means that spaces are not floor.
    pub fn is_visible_floor(&self, symbol: char) -> bool {
        let is_floor_group = |index| match self.get_group_meaning(index) {
            // A weighted symbol other than `.` or a digit may occur in a grid whose floor is
            // spaces.
            SymbolMeaning { kind: CellKind::Weighted { .. }, .. } => {
                symbol == '.' || symbol.is_ascii_digit()
            }
            meaning => meaning.is_primary_floor() || index == self.groups.len(),
        };
        !is_separator(symbol) && self.find_group(symbol).is_some_and(is_floor_group)
    }
}

/// Whether `symbol` is a default wall that is never used as a marker.
pub fn is_unmistakable_wall(symbol: char) -> bool {
    "#█1".contains(symbol)
}
