//! The lookups of `SymbolTable`, which the parser and the generator use, compared with
//! `list_entries`, from which a bundle's table is generated.

use solver::format::judges::JUDGES;
use solver::puzzles::maze::symbols::{CellKind, SymbolSource, SymbolTable};
use solver::random::Random;

use crate::support::harness::{build_format, split_arguments};

/// Symbols that are implicit floor if no group contains them.
const VISIBLE_SYMBOLS: [char; 12] = ['#', '.', ' ', 'S', 'E', 'F', '0', '1', '~', '?', '█', '🧱'];

/// Separators and control characters, which are never implicit floor.
const NON_CELL_SYMBOLS: [char; 4] = [',', ';', '\t', '\u{1}'];

const KINDS: [CellKind; 8] = [
    CellKind::Wall,
    CellKind::Floor,
    CellKind::Start,
    CellKind::Exit,
    CellKind::Fire,
    CellKind::Weighted { cost: 2, variant: 0 },
    CellKind::Weighted { cost: 2, variant: 1 },
    CellKind::Weighted { cost: 255, variant: 0 },
];

/// Asserts that `list_entries` has one entry per symbol of any group, that the lookups return the
/// kind of that entry, and that any other symbol is implicit floor or invalid.
fn assert_lookups_match_entries(table: &SymbolTable, context: &str) {
    let entries = table.list_entries();
    for &(symbol, kind) in &entries {
        assert_eq!(table.get_kind(symbol), Some(kind), "{symbol:?} in {context}");
        let group_index = table.find_group(symbol).unwrap();
        assert!(table.groups[group_index].symbols.contains(symbol), "{symbol:?} in {context}");
        assert_eq!(table.get_group_meaning(group_index).kind, kind, "{symbol:?} in {context}");
        assert!(table.accepts_text(&symbol.to_string()), "{symbol:?} in {context}");
    }

    let count_entries = |symbol| entries.iter().filter(|&&(listed, _)| listed == symbol).count();
    for symbol in table.groups.iter().flat_map(|group| group.symbols.chars()) {
        assert_eq!(count_entries(symbol), 1, "{symbol:?} in {context}");
    }
    for symbol in VISIBLE_SYMBOLS.into_iter().chain(NON_CELL_SYMBOLS) {
        if count_entries(symbol) == 0 {
            let is_floor = table.has_implicit_floor && VISIBLE_SYMBOLS.contains(&symbol);
            let expected = is_floor.then_some(CellKind::Floor);
            assert_eq!(table.get_kind(symbol), expected, "{symbol:?} in {context}");
        }
    }
}

#[test]
fn lookups_match_entries_on_overlapping_groups() {
    let mut random = Random(1);
    let alphabet = [&VISIBLE_SYMBOLS[..], &NON_CELL_SYMBOLS].concat();
    for _ in 0..1000 {
        let mut table =
            SymbolTable { has_implicit_floor: random.next_bool(50), ..SymbolTable::default() };
        for _ in 0..random.next_index(7) {
            let symbols: String =
                (0..=random.next_index(4)).map(|_| random.choose_from(&alphabet)).collect();
            let source = random.choose_from(&[SymbolSource::Named, SymbolSource::Default]);
            table.add_group(random.choose_from(&KINDS), source, symbols);
        }
        let groups: Vec<_> =
            table.groups.iter().map(|group| (&group.symbols, group.meaning.kind)).collect();
        assert_lookups_match_entries(&table, &format!("{groups:?}"));
    }
}

#[test]
fn get_symbol_returns_first_entry_of_kind_for_disjoint_groups() {
    let mut random = Random(2);
    for _ in 0..200 {
        let mut table = SymbolTable::default();
        for symbols in VISIBLE_SYMBOLS.chunks(1 + random.next_index(4)) {
            let kind = random.choose_from(&KINDS);
            table.add_group(kind, SymbolSource::Named, String::from_iter(symbols));
        }
        let entries = table.list_entries();
        for kind in KINDS {
            let expected =
                entries.iter().find_map(|&(symbol, listed)| (listed == kind).then_some(symbol));
            assert_eq!(table.get_symbol(kind), expected, "{kind:?} in {entries:?}");
        }
    }
}

#[test]
fn lookups_match_entries_on_tables_from_options() {
    let judge_options = JUDGES.iter().map(|judge| format!("--judge {}", judge.name));
    let symbol_options = [
        "",
        "--wall 0",
        "--wall S --from # --to .",
        "--floor 1~",
        "--wall 🧱 --floor ' ' --fire F",
        "--cost '~=2 ?=2 E=255'",
        "--cost digits",
        "--from 0,0 --to border",
    ];
    for options in judge_options.chain(symbol_options.map(String::from)) {
        let format = build_format(&split_arguments(&options));
        assert_lookups_match_entries(&format.puzzles.maze.symbol_table, &options);
    }
}
