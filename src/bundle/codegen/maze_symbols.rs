//! The symbol table of a maze, as literals and closures in generated code.

use crate::bundle::codegen::syntax::{format_array, format_block};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::fields::GridSyntax;
use crate::puzzles::maze::symbols::{CellKind, SymbolTable};
use crate::template::input::InputTemplate;

/// The Rust type of one cell of a row in the generated code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolType {
    /// `u8`, if every symbol is ASCII.
    Byte,
    /// `char`.
    Character,
    /// `&str`, for numbers, aliases and the elements of an array.
    Token,
}

/// The cells that a bundle accepts.
pub struct BundleSymbols<'a> {
    config: &'a MazeConfig,
    /// The symbols without any that only inference would accept.
    pub table: SymbolTable,
    /// The type of the variable `symbol`.
    pub symbol_type: SymbolType,
    /// The text of each accepted symbol or alias, with its kind.
    entries: Vec<(String, CellKind)>,
}

impl<'a> BundleSymbols<'a> {
    /// Collects the cells of the grids of `template`.
    pub fn new(config: &'a MazeConfig, template: &InputTemplate) -> Self {
        let mut table = config.build_explicit_table(template);
        // With digit costs, the default wall symbols are unambiguous, so the bundle accepts them.
        if config.symbol_options.has_digit_costs {
            let groups = config.symbol_table.groups.iter();
            table
                .groups
                .extend(groups.filter(|group| group.meaning.kind == CellKind::Wall).cloned());
        }
        let symbol_type = match config.get_grid_syntax(template) {
            GridSyntax::Array => SymbolType::Token,
            GridSyntax::Spaced if table.has_token_cells() => SymbolType::Token,
            _ if table.groups.iter().all(|group| group.symbols.is_ascii()) => SymbolType::Byte,
            _ => SymbolType::Character,
        };
        let mut entries: Vec<_> = table
            .list_entries()
            .into_iter()
            .map(|(symbol, kind)| (symbol.to_string(), kind))
            .collect();
        for alias in table.aliases.iter().filter(|_| symbol_type == SymbolType::Token) {
            entries.retain(|(text, _)| *text != alias.token);
            let number =
                table.get_digit_cost(alias.symbol).map(|cost| CellKind::Number(cost.to_le_bytes()));
            entries.extend(
                number.or(table.get_kind(alias.symbol)).map(|kind| (alias.token.clone(), kind)),
            );
        }
        Self { config, table, symbol_type, entries }
    }

    /// Returns the literal of each cell whose kind satisfies `predicate`.
    pub fn list_literals(&self, predicate: impl Fn(CellKind) -> bool) -> Vec<String> {
        let entries = self.entries.iter().filter(|&&(_, kind)| predicate(kind));
        entries.map(|(text, _)| self.format_literal(text)).collect()
    }

    /// Returns a closure from a valid symbol to a byte: 0 for a wall, and otherwise 1, or its cost
    /// if `may_store_costs` and every cost fits.
    pub fn format_byte_closure(&self, may_store_costs: bool) -> String {
        let has_byte_costs =
            may_store_costs && self.config.has_costs && self.config.symbol_options.fits_byte_grid();
        if let ([wall], false) =
            (&self.list_literals(|kind| kind == CellKind::Wall)[..], has_byte_costs)
        {
            return format!("|symbol| u8::from(symbol != {wall})");
        }
        self.format_match_closure("1", |(_, kind)| match kind {
            CellKind::Wall => Some(if may_store_costs { "WALL" } else { "0" }.into()),
            _ => (has_byte_costs && kind.cost() > 1).then(|| kind.cost().to_string()),
        })
    }

    /// Returns a closure from a valid symbol to its `Cell`.
    pub fn format_cell_closure(&self) -> String {
        let has_numbers = self.table.has_number_costs;
        let default_value =
            if has_numbers { "Cell::Floor(parse_cost(symbol))" } else { "Cell::Floor(1)" };
        self.format_match_closure(default_value, |(_, kind)| match kind {
            CellKind::Wall => Some("Cell::Wall".into()),
            CellKind::Item(item) => Some(format!("Cell::Item(Item::{item:?})")),
            _ => (has_numbers || kind.cost() != 1).then(|| format!("Cell::Floor({})", kind.cost())),
        })
    }

    /// Returns a closure from a valid symbol to its text in `{route_grid}`.
    pub fn format_text_closure(&self) -> String {
        let is_token = self.symbol_type == SymbolType::Token;
        self.format_match_closure(if is_token { "symbol" } else { "\"\"" }, |(text, kind)| {
            let wall_text = self.config.wall_text.as_ref().filter(|_| *kind == CellKind::Wall);
            wall_text.or((!is_token).then_some(text)).map(|text| format!("{text:?}"))
        })
    }

    /// Returns an array of the texts that `{route_grid}` keeps on the route.
    pub fn format_marker_texts(&self) -> String {
        let markers = self.entries.iter().filter(|(_, kind)| kind.is_marker());
        format_array(markers.map(|(text, _)| format!("{text:?}")))
    }

    /// Returns a closure that matches `symbol`. It has one arm for each value that `format_value`
    /// returns for some entry, and `default_value` for the other symbols.
    fn format_match_closure(
        &self,
        default_value: &str,
        format_value: impl Fn(&(String, CellKind)) -> Option<String>,
    ) -> String {
        let mut arms = Vec::new();
        for value in self.entries.iter().filter_map(&format_value) {
            let entries =
                self.entries.iter().filter(|entry| format_value(entry).as_ref() == Some(&value));
            let patterns: Vec<_> = entries.map(|(text, _)| self.format_literal(text)).collect();
            let arm = format!("{} => {value},", patterns.join(" | "));
            arms.extend((!arms.contains(&arm)).then_some(arm));
        }
        arms.push(format!("_ => {default_value},"));
        format_block("|symbol| match symbol", &arms.join("\n"))
    }

    /// Returns the literal of type [`Self::symbol_type`] for `text`.
    fn format_literal(&self, text: &str) -> String {
        match (self.symbol_type, text.chars().next()) {
            (SymbolType::Byte, _) => format!("b'{}'", text.as_bytes().escape_ascii()),
            (SymbolType::Character, Some(symbol)) => format!("{symbol:?}"),
            _ => format!("{text:?}"),
        }
    }
}
