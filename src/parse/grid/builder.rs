//! Converts rows of cells to a bit grid, and validates their symbols. Every maze parser uses it.
//!
//! Each input cell is a one-byte *code*: an ASCII symbol is its own code, and
//! [`GridBuilder::encode_symbol`] assigns codes from 128 to other symbols. The output has one bit
//! per cell, 1 for floor and 0 for wall, plus the positions of the *markers* (start, exits and
//! fire) and any cell costs.
//!
//! A 256-entry lookup table maps each code to wall, floor or "slow path", so the inner loop is the
//! same for any symbols. Every code starts as "slow path". The slow path validates a new symbol
//! against the symbol table, records a marker, and otherwise updates the lookup table so that
//! later cells with that code skip it. A chunk of 64 cells that contains only the first wall code
//! and the first floor code skips the table too.

#![expect(
    clippy::inline_always,
    reason = "on a short row, the calls would take as long as converting the cells"
)]

use std::mem;

use crate::algorithms::maze::bit_grid::{BitGrid, CellIndex, PADDING_BYTES, get_row_bytes};
use crate::algorithms::maze::bit_vec::{BitVec, pack_bits};
use crate::algorithms::maze::point::Point;
use crate::error::{Error, ErrorKind, Result, quote_symbol};
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::endpoints::EndpointConfig;
use crate::puzzles::maze::instance::{ParsedGrid, check_size};
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::puzzles::maze::symbols::{CellKind, SymbolMeaning, SymbolSource, SymbolTable};

/// The code of the first non-ASCII symbol. Later ones are numbered consecutively.
const FIRST_NON_ASCII_CODE: u8 = 128;
/// After this many non-ASCII codes, the symbols of one group share a code, so that codes fit a
/// byte.
const MAX_UNSHARED_CODE_COUNT: usize = 90;
/// The number of cells whose floor bits fill a `u64`.
const CHUNK_CELL_COUNT: usize = 64;

// The entries of the lookup table. Bit 0 is the floor flag and bit 8 is the slow-path flag, so the
// sum of `entry << index` over 8 cells has their floor mask in its low byte and their slow-path
// mask in the next.
const WALL_ENTRY: u16 = 0;
const FLOOR_ENTRY: u16 = 1;
const SLOW_PATH_ENTRY: u16 = 0x100;

/// An invalid cell.
pub struct CellError {
    /// The row within the batch and the column, counted from 0.
    pub point: Point,
    /// The error, which has no location yet.
    pub error: Error,
}

impl CellError {
    /// Attributes `error` to the cell of the first row at `column`.
    #[cold]
    fn new(column: usize, error: impl Into<Error>) -> Self {
        Self { point: Point { row: 0, column }, error: error.into() }
    }
}

/// A view of equally long rows of cell codes in one buffer.
#[derive(Clone, Copy)]
pub struct RowBatch<'a> {
    /// The buffer, which starts with the first row.
    pub text: &'a [u8],
    /// The number of rows.
    pub row_count: usize,
    /// The number of cells in each row.
    pub column_count: usize,
    /// The distance between the starts of consecutive rows, in bytes.
    pub stride: usize,
}

impl<'a> RowBatch<'a> {
    /// Creates a batch whose only row is `codes`.
    pub fn from_row(codes: &'a [u8]) -> Self {
        Self { text: codes, row_count: 1, column_count: codes.len(), stride: codes.len() }
    }

    /// Iterates over the rows.
    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.row_count)
            .map(move |row_index| &self.text[row_index * self.stride..][..self.column_count])
    }
}

/// A symbol that has passed validation.
#[derive(Clone, Copy)]
struct RegisteredSymbol {
    code: u8,
    meaning: SymbolMeaning,
    /// The index of its group in the symbol table. A group is a set of interchangeable symbols.
    group_index: usize,
    /// The number of occurrences in the current grid, saturating at 2. It is `Some` only for a
    /// wall or floor symbol that, if it occurs once, may be intended as a start or an exit.
    occurrence_count: Option<u8>,
}

/// A non-ASCII symbol that has been assigned a code.
struct NonAsciiSymbol {
    symbol: char,
    group_index: usize,
}

/// Builds a grid from the top row down. It can be reused after [`take_grid`](Self::take_grid).
pub struct GridBuilder<'a> {
    /// The meaning of every symbol.
    pub symbol_table: &'a SymbolTable,
    /// The grid under construction.
    pub parsed: ParsedGrid,
    /// `WALL_ENTRY`, `FLOOR_ENTRY` or `SLOW_PATH_ENTRY`, indexed by code.
    lookup_table: [u16; 256],
    /// The cost of each registered code, or `None` if the symbol table has no weighted cells.
    cost_table: Option<Box<[u8; 256]>>,
    registered_symbols: Vec<RegisteredSymbol>,
    /// The non-ASCII symbols, indexed by code minus `FIRST_NON_ASCII_CODE`.
    non_ascii_symbols: Vec<NonAsciiSymbol>,
    /// The first codes that became `WALL_ENTRY` and `FLOOR_ENTRY`, indexed by that entry. Most
    /// cells of a typical grid have one of the two.
    common_codes: [Option<u8>; 2],
    /// Whether an unregistered code is an error even if the symbol table defines it.
    rejects_new_symbols: bool,
}

/// Creates a grid with no rows, whose bit vector contains only the leading padding.
fn create_empty_grid(symbol_table: &SymbolTable) -> ParsedGrid {
    let mut bytes = Vec::with_capacity(64);
    bytes.resize(PADDING_BYTES, 0);
    let mut parsed =
        ParsedGrid::new(BitGrid { row_count: 0, column_count: 0, floor: BitVec { bytes } });
    parsed.features.text = symbol_table.retains_symbols.then(Box::default);
    parsed
}

impl<'a> GridBuilder<'a> {
    /// Creates a builder with an empty grid and no registered symbols.
    pub fn new(symbol_table: &'a SymbolTable) -> Self {
        let has_costs = symbol_table
            .groups
            .iter()
            .any(|group| matches!(group.meaning.kind, CellKind::Weighted { .. }));
        Self {
            symbol_table,
            cost_table: has_costs.then(|| Box::new([0; 256])),
            parsed: create_empty_grid(symbol_table),
            lookup_table: [SLOW_PATH_ENTRY; 256],
            registered_symbols: Vec::new(),
            non_ascii_symbols: Vec::new(),
            common_codes: [None; 2],
            rejects_new_symbols: false,
        }
    }

    /// Returns the finished grid and starts an empty one, keeping the registered symbols. Fails if
    /// a wall or floor symbol that occurs once may be intended as one of the `endpoints`.
    #[inline]
    pub fn take_grid(&mut self, endpoints: &EndpointConfig) -> Result<ParsedGrid> {
        let symbols = self.registered_symbols.iter();
        for &singleton in symbols.filter(|symbol| symbol.occurrence_count == Some(1)) {
            self.check_singleton_symbol(singleton, endpoints)?;
        }
        // The counted symbols return to the slow path, so that the next grid counts them again.
        let symbols = self.registered_symbols.iter_mut();
        for symbol in symbols.filter(|symbol| symbol.occurrence_count.is_some()) {
            symbol.occurrence_count = Some(0);
            self.lookup_table[usize::from(symbol.code)] = SLOW_PATH_ENTRY;
            self.common_codes = [None; 2];
        }
        Ok(mem::replace(&mut self.parsed, create_empty_grid(self.symbol_table)))
    }

    /// Fails if `singleton`, a wall or floor symbol that occurs once, may be an undeclared marker
    /// for one of the `endpoints`. Accepting it could silently solve for the wrong endpoints.
    #[cold]
    fn check_singleton_symbol(
        &self,
        singleton: RegisteredSymbol,
        endpoints: &EndpointConfig,
    ) -> Result<()> {
        let is_explicit = |spec| spec != EndpointSpec::Inferred;
        let uses_default_marker = |spec, is_marked_in_grid: bool| match spec {
            EndpointSpec::Marker(symbol) => SymbolOptions::is_default_marker(symbol),
            _ => spec == EndpointSpec::Inferred && is_marked_in_grid,
        };
        let (is_start_explicit, is_exit_explicit) =
            (is_explicit(endpoints.start), is_explicit(endpoints.exit));
        let has_default_start = uses_default_marker(endpoints.start, self.parsed.start.is_some());
        let has_default_exit = uses_default_marker(endpoints.exit, !self.parsed.exits.is_empty());

        let is_unambiguous = if singleton.meaning.kind == CellKind::Wall {
            (is_start_explicit || has_default_start) && (is_exit_explicit || has_default_exit)
        } else {
            let is_floor = |symbol: &&RegisteredSymbol| {
                symbol.meaning.is_primary_floor() || symbol.meaning.source == SymbolSource::Implicit
            };
            let is_only_floor_symbol = self.registered_symbols.iter().filter(is_floor).count() == 1
                && matches!(singleton.code, b'.' | b'0' | b'1');
            is_only_floor_symbol
                || is_start_explicit && is_exit_explicit
                || has_default_start && has_default_exit
        };
        if is_unambiguous {
            return Ok(());
        }
        let symbol = quote_symbol(self.decode_symbol(singleton.code));
        let message = format!("{symbol} occurs once, so it may be a start or exit marker");
        Err(Error::new(ErrorKind::UnknownSymbols, message))
    }

    /// Forgets the registered symbols unless options name them all, so that the symbols of one grid
    /// cannot conflict with those of the next. The grid must be empty.
    #[inline]
    pub fn forget_inferred_symbols(&mut self) {
        if self.registered_symbols.iter().any(|symbol| symbol.meaning.source != SymbolSource::Named)
        {
            *self = Self::new(self.symbol_table);
        }
    }

    /// Registers `allowed_codes`, and makes every code that is still unregistered an error.
    pub fn restrict_symbols(&mut self, mut allowed_codes: impl Iterator<Item = u8>) -> Result<()> {
        allowed_codes.try_for_each(|code| self.register_symbol(code).map(drop))?;
        self.rejects_new_symbols = true;
        Ok(())
    }

    /// Whether `predicate(code, meaning)` is true for some registered symbol.
    pub fn has_symbol(&self, predicate: impl Fn(u8, SymbolMeaning) -> bool) -> bool {
        self.registered_symbols.iter().any(|symbol| predicate(symbol.code, symbol.meaning))
    }

    /// Returns the code of `symbol`, assigning one if necessary. Fails for a non-ASCII symbol that
    /// the symbol table does not define.
    pub fn encode_symbol(&mut self, symbol: char) -> Result<u8> {
        if let Ok(code @ ..FIRST_NON_ASCII_CODE) = u8::try_from(symbol) {
            return Ok(code);
        }
        let group_index = self.find_group_index(symbol)?;
        // Box-drawing symbols share a code, so that a corner does not count as occurring once.
        let shares_code = ('─'..='╿').contains(&symbol) && !self.symbol_table.retains_symbols
            || self.non_ascii_symbols.len() >= MAX_UNSHARED_CODE_COUNT;
        let has_same_code = |entry: &NonAsciiSymbol| {
            entry.symbol == symbol || shares_code && entry.group_index == group_index
        };
        let symbol_index =
            self.non_ascii_symbols.iter().position(has_same_code).unwrap_or_else(|| {
                self.non_ascii_symbols.push(NonAsciiSymbol { symbol, group_index });
                self.non_ascii_symbols.len() - 1
            });
        u8::try_from(usize::from(FIRST_NON_ASCII_CODE) + symbol_index)
            .map_err(|_| create_unknown_symbol_error(symbol))
    }

    /// Returns the first symbol that was encoded as `code`.
    fn decode_symbol(&self, code: u8) -> char {
        code.checked_sub(FIRST_NON_ASCII_CODE)
            .map_or(code.into(), |index| self.non_ascii_symbols[usize::from(index)].symbol)
    }

    /// Returns the index of the group of `symbol` in the symbol table, or fails if it has none.
    fn find_group_index(&self, symbol: char) -> Result<usize> {
        self.symbol_table.find_group(symbol).ok_or_else(|| create_unknown_symbol_error(symbol))
    }

    /// Appends `rows`, which must have as many columns as the earlier rows. After an error, the
    /// grid is incomplete and must be discarded.
    #[inline(always)]
    pub fn push_rows(&mut self, rows: RowBatch<'_>) -> Result<(), CellError> {
        let grid = &mut self.parsed.grid;
        debug_assert!(grid.row_count == 0 || grid.column_count == rows.column_count);
        (grid.row_count, grid.column_count) = (grid.row_count + rows.row_count, rows.column_count);
        check_size(grid.row_count, grid.column_count).map_err(|error| CellError::new(0, error))?;
        let bytes_per_row = get_row_bytes(rows.column_count);
        grid.floor
            .bytes
            .try_reserve(rows.row_count * bytes_per_row + 8)
            .map_err(|error| CellError::new(0, error))?;
        for (row, codes) in rows.iter().enumerate() {
            let add_row = |mut cell_error: CellError| {
                cell_error.point.row = row;
                cell_error
            };
            let row_start = self.parsed.grid.floor.len();
            let (full_chunks, remainder) =
                codes.split_at(codes.len() / CHUNK_CELL_COUNT * CHUNK_CELL_COUNT);
            if !full_chunks.is_empty() {
                self.push_full_chunks(full_chunks, row_start).map_err(add_row)?;
            }
            let floor_mask = self
                .compute_floor_mask(remainder, row_start, full_chunks.len())
                .map_err(add_row)?;
            // Appending all 8 bytes and truncating is faster than a copy of variable length.
            self.parsed.grid.floor.bytes.extend(floor_mask.to_le_bytes());
            self.parsed.grid.floor.bytes.truncate(row_start / 8 + bytes_per_row);
        }
        if self.parsed.features.text.is_some() {
            self.retain_symbols(rows).map_err(|error| CellError::new(0, error))?;
        }
        let Some(cost_table) = &self.cost_table else { return Ok(()) };
        let is_free = |symbol: &RegisteredSymbol| {
            symbol.meaning.kind.is_floor() && symbol.meaning.kind.cost() == 0
        };
        self.parsed.features.has_free_cells = self.registered_symbols.iter().any(is_free);
        let costs = &mut self.parsed.features.costs;
        for codes in rows.iter() {
            costs.try_reserve(codes.len()).map_err(|error| CellError::new(0, error))?;
            costs.extend(codes.iter().map(|&code| cost_table[usize::from(code)]));
        }
        Ok(())
    }

    /// Appends the symbols of `rows` to the text of the grid.
    #[cold]
    fn retain_symbols(&mut self, rows: RowBatch<'_>) -> Result<()> {
        let symbols: Vec<_> = rows.iter().flatten().map(|&code| self.decode_symbol(code)).collect();
        let text = self.parsed.features.text.get_or_insert_default();
        text.symbols.try_reserve(symbols.len())?;
        text.symbols.extend(symbols);
        Ok(())
    }

    /// Appends the floor bits of `codes`, a multiple of 64 cells that begins the row at the cell
    /// index `row_start`. It is not inlined, so that it does not slow down shorter rows.
    #[inline(never)]
    fn push_full_chunks(&mut self, codes: &[u8], row_start: CellIndex) -> Result<(), CellError> {
        let [wall_code, floor_code] = self.common_codes;
        // Until there is a wall code, the floor code replaces it, which accepts all-floor chunks.
        let common_codes = wall_code.or(floor_code).zip(floor_code);
        let (chunks, _) = codes.as_chunks::<CHUNK_CELL_COUNT>();
        for (chunk_index, chunk) in chunks.iter().enumerate() {
            let floor_mask = match common_codes.and_then(|pair| try_pack_chunk(chunk, pair)) {
                Some(floor_mask) => floor_mask,
                None => {
                    self.compute_floor_mask(chunk, row_start, CHUNK_CELL_COUNT * chunk_index)?
                }
            };
            self.parsed.grid.floor.bytes.extend(floor_mask.to_le_bytes());
        }
        Ok(())
    }

    /// Returns a mask whose bit `i` is set unless `codes[i]` is a wall. `codes` has at most 64
    /// cells, and begins at `start_column` of the row at the cell index `row_start`.
    #[inline(always)]
    fn compute_floor_mask(
        &mut self,
        codes: &[u8],
        row_start: CellIndex,
        start_column: usize,
    ) -> Result<u64, CellError> {
        // Returns the floor mask of up to 8 cells in bits 0-7, and their slow-path mask in 8-15.
        let pack_entries = |octet: &[u8]| {
            let entries = octet.iter().map(|&code| self.lookup_table[usize::from(code)]);
            entries.rev().fold(0, |packed_masks, entry| 2 * packed_masks + u64::from(entry))
        };
        let shift_in_masks = |(floor_mask, slow_path_mask): (u64, u64), packed_masks: u64| {
            (floor_mask << 8 | packed_masks & 0xff, slow_path_mask << 8 | packed_masks >> 8)
        };
        let (octets, remainder) = codes.as_chunks::<8>();
        let remainder_masks = shift_in_masks((0, 0), pack_entries(remainder));
        let packed_octets = octets.iter().rev().map(|octet| pack_entries(octet));
        let (mut floor_mask, mut slow_path_mask) =
            packed_octets.fold(remainder_masks, shift_in_masks);
        while slow_path_mask != 0 {
            let bit_index = slow_path_mask.trailing_zeros() as usize;
            let column_index = start_column + bit_index;
            let kind = self
                .record_cell(codes[bit_index], row_start + column_index)
                .map_err(|error| CellError::new(column_index, error))?;
            floor_mask |= u64::from(kind != CellKind::Wall) << bit_index;
            slow_path_mask &= slow_path_mask - 1;
        }
        Ok(floor_mask)
    }

    /// The slow path: registers `code` if it is new, records a marker at `cell_index` or counts
    /// the occurrence, and returns the kind of the cell.
    #[inline(never)]
    fn record_cell(&mut self, code: u8, cell_index: CellIndex) -> Result<CellKind> {
        let symbol_index = match self.registered_symbols.iter().position(|entry| entry.code == code)
        {
            Some(symbol_index) => symbol_index,
            None => self.register_symbol(code)?,
        };
        let RegisteredSymbol { meaning, occurrence_count, .. } =
            &mut self.registered_symbols[symbol_index];
        let kind = meaning.kind;
        match kind {
            CellKind::Start if self.parsed.start.is_some() => {
                return Err(Error::new_input(format!(
                    "{} marks a second start; remove one, or select the start with --from ROW,COL",
                    quote_symbol(self.decode_symbol(code))
                )));
            }
            _ if kind.is_marker() => self.parsed.add_marker(cell_index, kind)?,
            _ => {
                *occurrence_count = occurrence_count.map(|count| 2.min(count + 1));
                // A counted symbol stays on the slow path until its second occurrence.
                if *occurrence_count != Some(1) {
                    let entry = if kind == CellKind::Wall { WALL_ENTRY } else { FLOOR_ENTRY };
                    self.lookup_table[usize::from(code)] = entry;
                    self.common_codes[usize::from(entry)].get_or_insert(code);
                }
            }
        }
        Ok(kind)
    }

    /// Validates a new `code`, appends it to `registered_symbols`, and returns its index there.
    ///
    /// A grid must take its walls from one group, and likewise its floor and its exits: if both
    /// `#` and `1` occur, one of them probably has another meaning than the default.
    #[cold]
    fn register_symbol(&mut self, code: u8) -> Result<usize> {
        if self.rejects_new_symbols {
            return Err(create_unknown_symbol_error(code.into()));
        }
        let symbol = self.decode_symbol(code);
        let group_index = self.find_group_index(symbol)?;
        let meaning = self.symbol_table.get_group_meaning(group_index);
        let is_ambiguous = meaning.source == SymbolSource::Ambiguous;
        let single_group_kind_name = match meaning.kind {
            CellKind::Wall => Some("wall"),
            _ if meaning.is_primary_floor() => Some("floor"),
            CellKind::Exit => Some("exit"),
            _ if is_ambiguous && symbol == ' ' => {
                return Err(Error::new_input(
                    "expected a digit, found a space; write each cell as one digit, or assign \
                     costs to symbols as in --cost 'a=12'",
                ));
            }
            _ if is_ambiguous => {
                return Err(Error::new_input(
                    "a cell cost of 0 is invalid; add --wall 0 if it is a wall, or --floor 0 if \
                     it costs 1",
                ));
            }
            _ => None,
        };
        let is_conflicting = |entry: &&RegisteredSymbol| {
            entry.meaning == meaning && entry.group_index != group_index
        };
        if let Some(kind_name) = single_group_kind_name
            && let Some(conflicting_entry) = self.registered_symbols.iter().find(is_conflicting)
        {
            let message = format!(
                "conflicting {kind_name} symbols {} and {}",
                quote_symbol(self.decode_symbol(conflicting_entry.code)),
                quote_symbol(symbol)
            );
            return Err(Error::new(ErrorKind::UnknownSymbols, message));
        }
        if let Some(cost_table) = &mut self.cost_table {
            cost_table[usize::from(code)] = meaning.kind.cost().try_into().unwrap_or(u8::MAX);
        }
        let occurrence_count = self.symbol_table.may_be_marker(symbol).then_some(0);
        let entry = RegisteredSymbol { code, meaning, group_index, occurrence_count };
        self.registered_symbols.push(entry);
        Ok(self.registered_symbols.len() - 1)
    }
}

/// Returns the floor mask of `chunk`, or `None` unless every cell is `wall_code` or `floor_code`.
/// It is twice as fast as the lookup table.
#[inline]
#[expect(clippy::needless_bitwise_bool, reason = "short-circuiting would prevent vectorization")]
fn try_pack_chunk(
    chunk: &[u8; CHUNK_CELL_COUNT],
    (wall_code, floor_code): (u8, u8),
) -> Option<u64> {
    let has_only_common_codes = chunk
        .iter()
        .fold(true, |is_valid, &code| is_valid & ((code == wall_code) | (code == floor_code)));
    let floor_flags = chunk.map(|code| u8::from(code == floor_code));
    has_only_common_codes.then(|| u64::from_le_bytes(pack_bits(&floor_flags)))
}

#[cold]
fn create_unknown_symbol_error(symbol: char) -> Error {
    Error::new(ErrorKind::UnknownSymbols, format!("unknown maze symbol {}", quote_symbol(symbol)))
}
