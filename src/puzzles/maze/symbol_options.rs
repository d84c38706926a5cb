//! The symbols that the options name, and the defaults that complete them to a [`SymbolTable`].

use crate::algorithms::maze::terrain::Item;
use crate::error::{Error, Result, quote_symbol};
use crate::io::symbols::VARIATION_SELECTOR;
use crate::options::flags::{self, Flag};
use crate::options::settings::Options;
use crate::puzzles::maze::aliases::{Alias, parse_aliases};
use crate::puzzles::maze::costs::{CellCost, CostOption, parse_costs};
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::GridSyntax;
use crate::puzzles::maze::keys::{KeyPair, parse_keys};
use crate::puzzles::maze::symbols::{CellKind, NUMBER_SYMBOL, SymbolSource, SymbolTable};
use crate::template::fields::Bounds;

/// The symbols of thin walls, which may form a drawing.
pub const BOX_DRAWING_SYMBOLS: &str = "─━│┃┄┅┆┇┈┉┊┋┌┍┎┏┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻\
    ┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯╰╴╵╶╷╸╹╺╻╼╽╾╿";

// The default symbol groups of each cell kind.
const WALL_GROUPS: [&str; 10] =
    ["#", "█", "%", "@", "Xx", "*", "1", "2", "+-|o", BOX_DRAWING_SYMBOLS];
const FLOOR_GROUPS: [&str; 4] = ["0", "O", ".", " "];
const START_GROUPS: [&str; 1] = ["SsAP"];
const EXIT_GROUPS: [&str; 7] = ["E", "e", "B", "G", "g", "F", "T"];

/// The `symbols` to which the option `flag` assigns the cell kind `kind`.
#[derive(Clone)]
struct NamedGroup {
    flag: Flag,
    kind: CellKind,
    symbols: String,
}

/// What the options say about the symbols.
#[derive(Clone, Default)]
pub struct SymbolOptions {
    /// Whether the costs are `--cost digits`.
    pub has_digit_costs: bool,
    /// The bounds of `--cost numbers`, if that is given.
    pub number_cost_bounds: Option<Bounds>,
    /// The number of pairs in `--keys`.
    pub key_count: u8,
    /// The value of `--alias`.
    aliases: Vec<Alias>,
    /// The specification of the start.
    pub start: EndpointSpec,
    /// The specification of the exit.
    pub exit: EndpointSpec,
    /// The symbol groups that the options name. No symbol is in two groups.
    named_groups: Vec<NamedGroup>,
    /// Bit `i` is set if a named group has the ASCII symbol `i`.
    named_ascii_mask: u128,
}

impl SymbolOptions {
    /// Collects the symbols that `options` names. Fails if a symbol has two meanings.
    pub fn new(options: &Options, start: EndpointSpec, exit: EndpointSpec) -> Result<Self> {
        let mut symbol_options = Self { start, exit, ..Self::default() };
        let listed_kinds = [
            (flags::WALL, CellKind::Wall),
            (flags::FLOOR, CellKind::Floor),
            (flags::FIRE, CellKind::Fire),
        ];
        for (flag, kind) in listed_kinds {
            if let Some(symbols) = options.get(flag) {
                symbol_options.add_group(
                    options,
                    flag,
                    kind,
                    symbols.replace(VARIATION_SELECTOR, ""),
                )?;
            }
        }
        for (flag, kind, spec) in
            [(flags::FROM, CellKind::Start, start), (flags::TO, CellKind::Exit, exit)]
        {
            if let Some(marker) = spec.marker() {
                symbol_options.add_group(options, flag, kind, marker.into())?;
            }
        }
        let cell_costs = match options.parse(flags::COST, parse_costs)? {
            Some(CostOption::Listed(cell_costs)) => cell_costs,
            Some(CostOption::Digits) => {
                symbol_options.has_digit_costs = true;
                let digits = ('1'..='9').zip(1..).map(|(symbol, cost)| CellCost { symbol, cost });
                digits.filter(|digit| !symbol_options.has_symbol(digit.symbol)).collect()
            }
            Some(CostOption::Numbers(bounds)) => {
                // Each character of such a value is a symbol, which is unlikely to be intended.
                let has_several_digits =
                    |group: &&NamedGroup| group.symbols.matches(char::is_numeric).count() > 1;
                if let Some(group) = symbol_options.named_groups.iter().find(has_several_digits) {
                    let message = "under --cost numbers, expected at most one digit; name a longer \
                                   number with an alias, as in --alias 10=# --wall '#'";
                    return Err(options.create_error(group.flag, message));
                }
                symbol_options.number_cost_bounds = Some(bounds);
                Vec::new()
            }
            None => Vec::new(),
        };
        let key_pairs = options.parse(flags::KEYS, parse_keys)?.unwrap_or_default();
        for (index, KeyPair { key, door }) in (0..).zip(key_pairs) {
            symbol_options.key_count += 1;
            for (item, symbol) in [(Item::Key(index), key), (Item::Door(index), door)] {
                symbol_options.add_group(
                    options,
                    flags::KEYS,
                    CellKind::Item(item),
                    symbol.into(),
                )?;
            }
        }
        symbol_options.aliases = options.parse(flags::ALIAS, parse_aliases)?.unwrap_or_default();
        for (index, &CellCost { symbol, cost }) in cell_costs.iter().enumerate() {
            let variant = cell_costs[..index].iter().filter(|earlier| earlier.cost == cost).count();
            let kind = CellKind::Weighted { cost, variant: variant.try_into().unwrap_or(u8::MAX) };
            symbol_options.add_group(options, flags::COST, kind, symbol.into())?;
        }
        Ok(symbol_options)
    }

    /// Whether `symbol` has a meaning without any option.
    pub fn is_default_symbol(symbol: char) -> bool {
        Self::is_default_marker(symbol)
            || WALL_GROUPS.iter().chain(&FLOOR_GROUPS).any(|group| group.contains(symbol))
    }

    /// Whether `symbol` marks an endpoint without any option.
    pub fn is_default_marker(symbol: char) -> bool {
        START_GROUPS.iter().chain(&EXIT_GROUPS).any(|group| group.contains(symbol))
    }

    /// Returns the symbols that an option names for `kind`, or `None` if no option names any.
    #[inline]
    pub fn get_symbols(&self, kind: CellKind) -> Option<&str> {
        self.named_groups.iter().find(|group| group.kind == kind).map(|group| &*group.symbols)
    }

    /// The value of `--wall`, or `None` if the option is absent.
    #[inline]
    pub fn walls(&self) -> Option<&str> {
        self.get_symbols(CellKind::Wall)
    }

    /// The value of `--floor`, or `None` if the option is absent.
    #[inline]
    pub fn floors(&self) -> Option<&str> {
        self.get_symbols(CellKind::Floor)
    }

    /// The cell kinds that `--cost` defines, in the order in which the option lists them.
    pub fn weighted_kinds(&self) -> impl Iterator<Item = CellKind> {
        let kinds = self.named_groups.iter().map(|group| group.kind);
        kinds.filter(|kind| matches!(kind, CellKind::Weighted { .. }))
    }

    /// Whether a floor cell can cost 0.
    pub fn has_free_cells(&self) -> bool {
        self.number_cost_bounds.is_some() || self.weighted_kinds().any(|kind| kind.cost() == 0)
    }

    /// Whether one byte can describe each cell: none has an item, or a cost outside 1 to 255.
    pub fn fits_byte_grid(&self) -> bool {
        !self.has_free_cells() && self.key_count == 0
    }

    /// Whether the cells are their own costs, so that the format needs no wall or floor symbol.
    pub fn has_numeric_cells(&self) -> bool {
        self.has_digit_costs || self.number_cost_bounds.is_some()
    }

    /// Whether the options name both the walls and the floor, so that neither is inferred.
    pub fn is_strict(&self) -> bool {
        self.walls().is_some() && self.floors().is_some()
    }

    /// Whether an option names `symbol`.
    #[inline]
    pub fn has_symbol(&self, symbol: char) -> bool {
        if symbol.is_ascii() {
            return self.named_ascii_mask >> u32::from(symbol) & 1 == 1;
        }
        self.named_groups.iter().any(|group| group.symbols.contains(symbol))
    }

    /// Whether an option names `"` or `'` as a symbol.
    pub fn has_quote_symbol(&self) -> bool {
        self.has_symbol('"') || self.has_symbol('\'')
    }

    /// Whether the options mark cells in a way that only a grid of symbols can show.
    pub fn requires_grid(&self) -> bool {
        let needs_start_marker = self.start == EndpointSpec::Inferred && self.exit.is_border();
        let is_special =
            |group: &NamedGroup| !matches!(group.kind, CellKind::Wall | CellKind::Floor);
        needs_start_marker
            || self.number_cost_bounds.is_some()
            || self.named_groups.iter().any(is_special)
    }

    /// Builds the table for parsing: the named symbols, and then every applicable default.
    pub fn build_table(&self) -> SymbolTable {
        let mut table = self.build_named_table();
        table.has_implicit_floor = self.walls().is_some() && !self.is_strict();
        if table.has_number_costs {
            table.add_group(CellKind::Floor, SymbolSource::Number, NUMBER_SYMBOL);
        }
        if self.has_digit_costs {
            table.add_group(CellKind::Floor, SymbolSource::Ambiguous, "0 ");
        }
        let add_defaults = |table: &mut SymbolTable, kind, groups: &[&str]| {
            for &group in groups {
                table.add_group(kind, SymbolSource::Default, group);
            }
        };
        if self.walls().is_none() {
            add_defaults(&mut table, CellKind::Wall, &WALL_GROUPS);
            if self.floors().is_none() {
                add_defaults(&mut table, CellKind::Floor, &FLOOR_GROUPS);
            }
        }
        for (kind, spec, groups) in self.list_endpoint_defaults() {
            // Once an option gives an endpoint, its default markers are floor or invalid.
            let source = match spec {
                EndpointSpec::Inferred => {
                    add_defaults(&mut table, kind, groups);
                    continue;
                }
                EndpointSpec::Coordinates(..) => SymbolSource::UnusedMarker,
                _ if self.is_strict() => continue,
                EndpointSpec::Marker(_) => SymbolSource::Implicit,
                _ => SymbolSource::UnusedMarker,
            };
            table.add_group(CellKind::Floor, source, groups.concat());
        }
        table
    }

    /// Builds the table in which nothing is inferred: the named symbols, and one default for each
    /// other kind. The generator writes only this table's symbols, and `validate` and a bundle
    /// accept no others.
    ///
    /// A grid of digits gets no default markers, since a program is likely to parse its cells as
    /// numbers.
    pub fn build_explicit_table(&self, syntax: GridSyntax) -> SymbolTable {
        let mut table = self.build_named_table();
        let can_be_floor = |&(symbol, kind): &(char, CellKind)| match kind {
            CellKind::Weighted { cost, .. } => symbol == '.' || cost == 1,
            _ => false,
        };
        if self.floors().is_none()
            && let Some((symbol, _)) = table.list_entries().into_iter().find(can_be_floor)
        {
            table.add_group(CellKind::Floor, SymbolSource::Named, symbol);
        }
        let is_numeric = match [CellKind::Wall, CellKind::Floor].map(|kind| table.get_symbol(kind))
        {
            _ if table.has_number_costs => true,
            [None, None] => matches!(syntax, GridSyntax::Spaced | GridSyntax::Array),
            symbols => symbols.iter().flatten().any(char::is_ascii_digit),
        };
        let [wall_candidates, floor_candidates] = match (table.has_number_costs, is_numeric) {
            (true, _) => ["#", "1."],
            (_, true) => ["12#", "01."],
            _ => ["#%@X*", ".O0"],
        };
        let mut add_default = |kind, candidates: &str| {
            // Under `--wall ''` the named group is empty.
            if table.get_symbol(kind).is_none() && self.get_symbols(kind).is_none() {
                let symbol = candidates.chars().find(|&symbol| !self.has_symbol(symbol));
                table.add_group(kind, SymbolSource::Default, symbol.unwrap_or('?'));
            }
        };
        add_default(CellKind::Wall, wall_candidates);
        add_default(CellKind::Floor, floor_candidates);
        if (!is_numeric || self.exit.is_border()) && syntax != GridSyntax::WallCells {
            for (kind, spec, groups) in self.list_endpoint_defaults() {
                if spec == EndpointSpec::Inferred {
                    add_default(kind, &groups.concat());
                }
            }
        }
        table
    }

    fn build_named_table(&self) -> SymbolTable {
        let mut table = SymbolTable {
            aliases: self.aliases.clone(),
            has_number_costs: self.number_cost_bounds.is_some(),
            ..SymbolTable::default()
        };
        for group in &self.named_groups {
            table.add_group(group.kind, SymbolSource::Named, &group.symbols);
        }
        table
    }

    /// Returns the kind, the specification and the default groups of each endpoint.
    fn list_endpoint_defaults(&self) -> [(CellKind, EndpointSpec, &'static [&'static str]); 2] {
        [(CellKind::Start, self.start, &START_GROUPS), (CellKind::Exit, self.exit, &EXIT_GROUPS)]
    }

    fn add_group(
        &mut self,
        options: &Options,
        flag: Flag,
        kind: CellKind,
        symbols: String,
    ) -> Result<()> {
        for earlier in &self.named_groups {
            if let Some(symbol) = symbols.chars().find(|&symbol| earlier.symbols.contains(symbol)) {
                let (symbol, label) = (quote_symbol(symbol), earlier.flag.label());
                let message = if earlier.flag == flag {
                    format!("{symbol} occurs twice; choose another symbol")
                } else {
                    format!("{symbol} is also a symbol of {label}; choose another")
                };
                return Err(options.add_label(flag, Error::new_usage(message)));
            }
        }
        for byte in symbols.bytes().filter(u8::is_ascii) {
            self.named_ascii_mask |= 1 << byte;
        }
        self.named_groups.push(NamedGroup { flag, kind, symbols });
        Ok(())
    }
}
