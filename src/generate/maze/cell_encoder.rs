//! Conversion of a row of cell kinds to UTF-8 text.

use core::fmt::NumBuffer;

use crate::puzzles::maze::symbols::{CellKind, SymbolTable};

/// Writes cells in the symbols of one table.
pub struct CellEncoder<'a> {
    table: &'a SymbolTable,
    separator: &'a str,
    /// The text of a floor cell and that of a wall, each followed by `separator`.
    plain_texts: [Vec<u8>; 2],
}

impl<'a> CellEncoder<'a> {
    /// Creates an encoder that writes `separator` between cells.
    pub fn new(table: &'a SymbolTable, separator: &'a str) -> Self {
        let encoder = Self { table, separator, plain_texts: Default::default() };
        let plain_texts = [CellKind::Floor, CellKind::Wall].map(|kind| {
            let mut bytes = Vec::new();
            encoder.append_symbol(table.get_symbol(kind), &mut bytes);
            bytes.extend_from_slice(separator.as_bytes());
            bytes
        });
        Self { plain_texts, ..encoder }
    }

    /// Appends the cells of `kinds`, which must not be empty, to `bytes`.
    pub fn append_row(&self, kinds: &[CellKind], bytes: &mut Vec<u8>) {
        let is_plain = |kind: &CellKind| matches!(kind, CellKind::Floor | CellKind::Wall);
        for segment in kinds.split_inclusive(|kind| !is_plain(kind)) {
            match segment.split_last() {
                Some((last_kind, plain_kinds)) if !is_plain(last_kind) => {
                    self.append_plain_cells(plain_kinds, bytes);
                    self.append_other_cell(*last_kind, bytes);
                }
                _ => self.append_plain_cells(segment, bytes),
            }
        }
        bytes.truncate(bytes.len() - self.separator.len());
    }

    /// Appends cells that are each a wall or floor. Indexing by the kind avoids a branch, which
    /// would be unpredictable in a random maze.
    fn append_plain_cells(&self, kinds: &[CellKind], bytes: &mut Vec<u8>) {
        let text_indexes = kinds.iter().map(|&kind| usize::from(kind == CellKind::Wall));
        match self.plain_texts.each_ref().map(Vec::as_slice) {
            [&[floor], &[wall]] => bytes.extend(text_indexes.map(|index| [floor, wall][index])),
            texts => text_indexes.for_each(|index| bytes.extend_from_slice(texts[index])),
        }
    }

    /// Appends a cell of any other `kind`, as floor if the table has no symbol for it.
    fn append_other_cell(&self, kind: CellKind, bytes: &mut Vec<u8>) {
        if let CellKind::Number(_) = kind {
            bytes.extend_from_slice(kind.cost().format_into(&mut NumBuffer::new()).as_bytes());
        } else {
            let symbol = self.table.get_symbol(kind);
            self.append_symbol(symbol.or_else(|| self.table.get_symbol(CellKind::Floor)), bytes);
        }
        bytes.extend_from_slice(self.separator.as_bytes());
    }

    /// Appends `symbol`, or the token of its alias if the cells are separated.
    fn append_symbol(&self, symbol: Option<char>, bytes: &mut Vec<u8>) {
        let Some(symbol) = symbol else { return };
        match self.table.aliases.iter().find(|alias| alias.symbol == symbol) {
            Some(alias) if !self.separator.is_empty() => {
                bytes.extend_from_slice(alias.token.as_bytes());
            }
            _ => bytes.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
