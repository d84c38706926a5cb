//! Parses one maze case according to an input template.
//!
//! The grid is a list of wall coordinates, an array literal, a thin-wall drawing, or rows of text.
//! Rows of text need a size, which is [measured](super::measure) first if the template gives none.

use crate::error::{Error, Result, SourceLocation};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line, trim_blanks};
use crate::io::scanner::{Scanner, decode_first_char, is_blank, is_separator};
use crate::parse::grid::array::{ArrayParser, Quoting, strip_array_comment};
use crate::parse::grid::block::{Block, DeclaredSize, MazeHeader, RowExtent};
use crate::parse::grid::builder::{CellError, GridBuilder};
use crate::parse::grid::drawing::detect_lattice;
use crate::parse::grid::drawing_extent::{DrawingContext, find_drawing, may_start_drawing};
use crate::parse::grid::measure::{
    create_truncated_grid_error, measure_grid, skip_blank_line_remainder,
};
use crate::parse::grid::rows::{
    RowParser, Spacing, count_cells, count_symbols, is_graphic, is_spaced, split_cells,
    strip_row_comment,
};
use crate::parse::grid::token_rows::read_token_rows;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::endpoints::EndpointConfig;
use crate::puzzles::maze::fields::{
    BREAKS, COLUMNS, EXIT_COORDINATES, GridSyntax, ROWS, SIDE, START_COORDINATES, WALL_COUNT,
    get_fixed_side, is_sized,
};
use crate::puzzles::maze::instance::{
    MazeInstance, MoveUnit, ParsedGrid, check_size, create_open_grid,
};
use crate::puzzles::maze::symbols::SymbolTable;
use crate::template::fields::{Field, FieldValues};
use crate::template::input::{InputTemplate, InputToken};

/// The row and the column of a wall, which have the same limits as those of an exit.
const WALL_COORDINATES: [Field; 2] = EXIT_COORDINATES;

/// The maximum number of bytes that are searched for a visible floor symbol.
const MAX_FLOOR_LOOKAHEAD_BYTES: usize = 1 << 20;

/// A parsed case whose endpoints are not yet resolved to cells.
struct ParsedCase {
    grid: ParsedGrid,
    /// The endpoints from the options, overridden by the fields of the case.
    endpoints: EndpointConfig,
    move_unit: MoveUnit,
}

/// Reads the mazes of one template.
pub struct MazeReader<'a> {
    config: &'a MazeConfig,
    template: &'a InputTemplate,
    syntax: GridSyntax,
    /// Whether the fields of `template` give both dimensions.
    is_sized: bool,
    builder: GridBuilder<'a>,
}

impl<'a> MazeReader<'a> {
    /// Creates a reader, which must be discarded after an error.
    pub fn new(config: &'a MazeConfig, template: &'a InputTemplate) -> Self {
        let (syntax, builder) =
            (config.get_grid_syntax(template), GridBuilder::new(&config.symbol_table));
        Self { config, template, syntax, is_sized: is_sized(template), builder }
    }

    /// Reads one case and resolves its endpoints. Stores its numeric fields in `values`.
    #[inline]
    pub fn read_maze(
        &mut self,
        input: &mut Scanner<'_>,
        values: &mut FieldValues,
    ) -> Result<MazeInstance> {
        let ParsedCase { grid, endpoints, move_unit } = self.read_case(input, values)?;
        endpoints.resolve_endpoints(grid, move_unit)
    }

    /// Reads one case for validation, and returns its grid and its unresolved endpoints. Rejects a
    /// thin-wall drawing.
    pub fn read_unresolved_maze(
        &mut self,
        input: &mut Scanner<'_>,
    ) -> Result<(ParsedGrid, EndpointConfig)> {
        let ParsedCase { grid, endpoints, move_unit } =
            self.read_case(input, &mut FieldValues::default())?;
        if move_unit == MoveUnit::Room {
            return Err(Error::new_input(
                "cannot validate a thin-wall drawing; to parse each symbol as a cell, \
                 specify --wall",
            ));
        }
        Ok((grid, endpoints))
    }

    /// Reads the fields before the grid, the grid, and the fields after it.
    #[inline]
    fn read_case(
        &mut self,
        input: &mut Scanner<'_>,
        values: &mut FieldValues,
    ) -> Result<ParsedCase> {
        self.template.read_head_into(values, input)?;
        let move_unit = self.read_grid(input, values)?;
        self.template.read_tail(values, input)?;
        let get_endpoint = |[row_field, column_field]: [Field; 2]| {
            let get_coordinate = |field| i64::try_from(values.get(field)?).ok();
            Some(EndpointSpec::Coordinates(
                get_coordinate(row_field)?,
                get_coordinate(column_field)?,
            ))
        };
        let mut endpoints = self.config.endpoints;
        endpoints.start = get_endpoint(START_COORDINATES).unwrap_or(endpoints.start);
        endpoints.exit = get_endpoint(EXIT_COORDINATES).unwrap_or(endpoints.exit);
        let mut grid = self.builder.take_grid(&endpoints)?;
        self.builder.forget_inferred_symbols();
        grid.features.max_break_count = values.get(BREAKS).and_then(|count| count.try_into().ok());
        Ok(ParsedCase { grid, endpoints, move_unit })
    }

    /// Reads the grid, in whichever syntax it has, into the builder. `values` has the fields before
    /// it.
    #[inline]
    fn read_grid(&mut self, input: &mut Scanner<'_>, values: &FieldValues) -> Result<MoveUnit> {
        let Self { config, template, syntax, is_sized, ref mut builder } = *self;
        // A dimension is 0 if the template omits it.
        let size =
            [ROWS, COLUMNS].map(|field| values.get_usize_or(field, values.get_usize_or(SIDE, 0)));
        if syntax == GridSyntax::WallCells {
            builder.parsed = read_wall_list(&config.endpoints, size, values, input)?;
        } else if is_array_next(config, syntax, input)? {
            return read_array(config, size, builder, input);
        } else if syntax == GridSyntax::Array {
            input.skip_while(is_blank)?;
            let message =
                "expected an array of rows, such as [[0,1],[1,0]]; correct the input or the format";
            return Err(input.create_error_at_cursor(message.into()));
        } else if syntax == GridSyntax::Spaced && config.symbol_table.has_token_cells() && !is_sized
        {
            match get_fixed_side(template) {
                Some(length) => read_rows(config, syntax, [length; 2], builder, input)?,
                None => read_token_rows(config, size, builder, input)?,
            }
        } else if may_start_drawing(input.buffered_bytes(), config)
            && try_read_drawing(config, template, size, builder, input)?
        {
            return Ok(MoveUnit::Room);
        } else {
            let size = if is_sized { size } else { measure_grid(config, template, size, input)? };
            read_rows(config, syntax, size, builder, input)?;
        }
        Ok(MoveUnit::Cell)
    }
}

/// Converts a declared size, in which an omitted dimension is 0, to the header of a block.
fn create_header([row_count, column_count]: [usize; 2], input: &Scanner<'_>) -> MazeHeader {
    if [row_count, column_count] == [0; 2] {
        return MazeHeader::Named;
    }
    let location = SourceLocation::from_line(input.last_line_number());
    MazeHeader::DeclaredSize(DeclaredSize { row_count, column_count, location })
}

/// Reads a drawing into `builder`. Returns false, without moving the cursor, if none is next.
#[cold]
fn try_read_drawing(
    config: &MazeConfig,
    template: &InputTemplate,
    size @ [row_count, column_count]: [usize; 2],
    builder: &mut GridBuilder<'_>,
    input: &mut Scanner<'_>,
) -> Result<bool> {
    if is_sized(template) {
        check_size(row_count, column_count)?;
    }
    let delimiters: Vec<_> = template
        .tokens
        .iter()
        .filter_map(|token| match token {
            InputToken::Literal(literal) => Some(literal.as_str()),
            _ => None,
        })
        .collect();
    // With a fixed size, two drawings may be adjacent with no line between them.
    let has_fixed_size =
        template.fixed_values.iter().any(|(field, _)| [ROWS, SIDE].contains(field));
    let context = DrawingContext {
        header: create_header(size, input),
        delimiters: &delimiters,
        stops_at_size: has_fixed_size || input.is_interactive,
    };
    let Some(drawing) = find_drawing(CURRENT_LINE, &context, config, input)? else {
        return Ok(false);
    };
    drawing.lattice.build_grid(&drawing.block, builder)?;
    input.advance_to_line(drawing.end);
    Ok(true)
}

/// Whether the next visible byte opens an array literal. Does not move the cursor.
fn is_array_next(config: &MazeConfig, syntax: GridSyntax, input: &mut Scanner<'_>) -> Result<bool> {
    // If spaces are cells, the grid may be entirely blank and a bracket may belong to later text.
    let is_space_cell = config.symbol_options.has_symbol(' ') && syntax != GridSyntax::Array;
    if is_space_cell && (config.symbol_options.walls().is_some() || input.is_interactive) {
        return Ok(false);
    }
    // The caller's test for a drawing also needs the first visible line in the buffer.
    let find_visible_byte =
        |input: &Scanner<'_>| input.buffered_bytes().iter().copied().find(|&byte| byte > b' ');
    while find_visible_byte(input).is_none() && input.fill_buffer()? {}
    let is_opening_bracket =
        |byte| matches!(byte, b'[' | b'{') && !config.symbol_options.has_symbol(byte.into());
    Ok(!is_space_cell && find_visible_byte(input).is_some_and(is_opening_bracket))
}

/// Reads an array literal into `builder`, and returns `MoveUnit::Room` if its rows form a drawing.
/// A dimension of `size` is 0 if the template omits it.
pub fn read_array(
    config: &MazeConfig,
    size @ [declared_row_count, _]: [usize; 2],
    builder: &mut GridBuilder<'_>,
    input: &mut Scanner<'_>,
) -> Result<MoveUnit> {
    let (mut array_parser, mut row_parser) = (ArrayParser::default(), None);
    // The first row determines the spacing and the column count.
    let mut parse_row = |row: Line<'_>, quoting, builder: &mut GridBuilder<'_>| {
        let create_parser = || match quoting {
            Quoting::Bare if config.symbol_table.has_token_cells() => {
                RowParser::new(Spacing::Separated, split_cells(row.text).count())
            }
            Quoting::Bare => RowParser::new(Spacing::Separated, count_cells(row.text)),
            Quoting::Quoted => {
                RowParser::new(Spacing::Aligned { indent: 0, pitch: 1 }, count_symbols(row.text))
            }
        };
        row_parser.get_or_insert_with(create_parser).parse_row(row, builder)
    };
    // Quoted rows that may be a drawing are buffered until the array ends.
    let (header, mut buffered_rows) = (create_header(size, input), None::<Block>);
    input.skip_while(is_blank)?;
    while !array_parser.is_complete {
        let column = input.column();
        let Some((line, next_offset)) = input.peek_line(CURRENT_LINE)? else { break };
        // The array may be a sequence of bracketed rows with no outer brackets.
        let row_count = buffered_rows
            .as_ref()
            .map_or(builder.parsed.grid.row_count, |block| block.rows().len());
        let has_all_rows = declared_row_count > 0 && row_count == declared_row_count;
        if !array_parser.is_open()
            && (has_all_rows || !trim_blanks(line.text).starts_with(['[', '{']))
        {
            break;
        }
        let code = strip_array_comment(Line { column, ..line }, &config.symbol_options);
        let remainder = array_parser.push_line(code, &mut |row, quoting| {
            let may_be_top_wall = builder.parsed.grid.row_count == 0
                && quoting == Quoting::Quoted
                && may_start_drawing(row.text.as_bytes(), config);
            if may_be_top_wall || buffered_rows.is_some() {
                return buffered_rows.get_or_insert_with(|| Block::new(header)).push(row);
            }
            parse_row(row, quoting, builder)
        })?;
        if remainder.text.is_empty() {
            input.advance_to_line(next_offset);
        } else {
            let consumed_byte_count = code.text.len() - remainder.text.len();
            input.advance_bytes(consumed_byte_count);
        }
    }
    if array_parser.is_open() {
        return Err(ArrayParser::create_unclosed_error(input.last_line_number()));
    }
    if let Some(block) = buffered_rows {
        if let Some(lattice) = detect_lattice(&block, config)? {
            return lattice.build_grid(&block, builder).map(|()| MoveUnit::Room);
        }
        block.rows().try_for_each(|row| parse_row(row, Quoting::Quoted, builder))?;
    }
    check_array_size(size, &builder.parsed).map(|()| MoveUnit::Cell)
}

/// Fails unless the size of `array` is valid and matches each non-zero declared dimension.
fn check_array_size(
    [declared_row_count, declared_column_count]: [usize; 2],
    array: &ParsedGrid,
) -> Result<()> {
    let (row_count, column_count) = (array.grid.row_count, array.grid.column_count);
    let expected_row_count = if declared_row_count == 0 { row_count } else { declared_row_count };
    let expected_column_count =
        if declared_column_count == 0 { column_count } else { declared_column_count };
    if (expected_row_count, expected_column_count) != (row_count, column_count) {
        return Err(Error::new_input(format!(
            "expected an array of {expected_row_count} x {expected_column_count} cells, found \
             {row_count} x {column_count}; correct the array or the size"
        )));
    }
    check_size(row_count, column_count)
}

/// Reads `row_count` rows of `column_count` cells into `builder`.
fn read_rows(
    config: &MazeConfig,
    syntax: GridSyntax,
    size @ [row_count, column_count]: [usize; 2],
    builder: &mut GridBuilder<'_>,
    input: &mut Scanner<'_>,
) -> Result<()> {
    check_size(row_count, column_count)?;
    if let GridSyntax::Lines(_) = syntax {
        skip_blank_line_remainder(input)?;
    }
    let spacing = match syntax {
        GridSyntax::Spaced => Spacing::Separated,
        GridSyntax::Lines(pitch) if has_floor_of_spaces(config, row_count, input)? => {
            Spacing::Aligned { indent: measure_drawing_indent(config, size, input)?, pitch }
        }
        _ => Spacing::Packed,
    };
    let mut row_parser = RowParser::new(spacing, column_count);
    let mut joined_tokens = String::new();
    let is_aligned = matches!(spacing, Spacing::Aligned { .. });
    let has_plain_cells =
        !config.symbol_table.has_token_cells() && !config.symbol_table.retains_symbols;
    while builder.parsed.grid.row_count < row_count {
        if !is_aligned && !input.skip_while(is_separator)? {
            return Err(create_truncated_grid_error(input));
        }
        // A small maze is one batch. If that is declined, each later row is tried alone.
        let batch_row_count = if builder.parsed.grid.row_count == 0 { row_count } else { 1 };
        if has_plain_cells
            && try_read_regular_rows(&mut row_parser, batch_row_count, builder, input)?
        {
            continue;
        }
        if is_aligned {
            let Some((line, next_offset)) = input.peek_line(CURRENT_LINE)? else {
                return Err(create_truncated_grid_error(input));
            };
            row_parser.parse_row(strip_row_comment(line, &config.symbol_options), builder)?;
            input.advance_to_line(next_offset);
            continue;
        }
        // The column is approximated in bytes: counting symbols would take quadratic time if all
        // rows are on one line.
        let row = Line { text: "", number: input.line_number, column: input.consumed_line().len() };
        if let Some(byte_count) = measure_row_bytes(spacing, column_count, input) {
            row_parser.parse_row(Line { text: peek_text(byte_count, input)?, ..row }, builder)?;
            input.advance_bytes(byte_count);
        } else {
            join_tokens(column_count, &config.symbol_table, input, &mut joined_tokens)?;
            row_parser.parse_row(Line { text: &joined_tokens, ..row }, builder)?;
        }
        skip_comment(config, input)?;
    }
    Ok(())
}

/// Reads `row_count` rows into `builder`. Returns false, without moving the cursor, unless each is
/// a whole line and is regular.
#[inline]
fn try_read_regular_rows(
    row_parser: &mut RowParser,
    row_count: usize,
    builder: &mut GridBuilder<'_>,
    input: &mut Scanner<'_>,
) -> Result<bool> {
    let (text, pitch) = (input.buffered_bytes(), row_parser.get_pitch());
    let rows = input.is_at_line_start().then(|| row_parser.parse_regular_rows(text, row_count));
    let Some((batch, remainder)) = rows.flatten() else { return Ok(false) };
    builder.push_rows(batch).map_err(|CellError { point, error }| {
        let line = input.line_number + point.row as u64;
        error.with_location(SourceLocation { line, column: Some(pitch * point.column + 1) })
    })?;
    input.advance_lines(row_count, text.len() - remainder.len());
    Ok(true)
}

/// Returns the common indent of a drawing whose size counts symbols, or 0 if its lines fit in
/// `column_count` columns including the indent.
fn measure_drawing_indent(
    config: &MazeConfig,
    [row_count, column_count]: [usize; 2],
    input: &mut Scanner<'_>,
) -> Result<usize> {
    if !may_start_drawing(input.buffered_bytes(), config) {
        return Ok(0);
    }
    let (mut lookahead, mut min_indent, mut max_end) = (CURRENT_LINE, usize::MAX, 0);
    while lookahead.line_count < row_count && min_indent > 0 {
        let Some((line, next_offset)) = input.peek_line(lookahead)? else { break };
        if !is_blank_line(line.text) {
            let extent = RowExtent::from_text(strip_row_comment(line, &config.symbol_options).text);
            (min_indent, max_end) = (min_indent.min(extent.indent), max_end.max(extent.end));
        }
        lookahead = next_offset;
    }
    Ok(if max_end > column_count { min_indent } else { 0 })
}

/// Consumes the remainder of the current line if it is a `//` comment.
fn skip_comment(config: &MazeConfig, input: &mut Scanner<'_>) -> Result<()> {
    let space_count = input.buffered_bytes().iter().take_while(|&&byte| byte == b' ').count();
    if input.buffered_bytes()[space_count..].starts_with(b"//")
        && !config.symbol_options.has_symbol('/')
    {
        let next_offset = input.peek_line(CURRENT_LINE)?.map_or(CURRENT_LINE, |(_, offset)| offset);
        input.advance_to_line(next_offset);
    }
    Ok(())
}

/// Returns the next `byte_count` buffered bytes, or fails if they are not valid UTF-8.
fn peek_text<'a>(byte_count: usize, input: &'a Scanner<'_>) -> Result<&'a str> {
    str::from_utf8(&input.buffered_bytes()[..byte_count]).map_err(|_| input.create_encoding_error())
}

/// Returns the length in bytes of the row at the cursor. A packed row is one token. A separated row
/// must be `column_count` one-byte cells with equal one-byte separators, or the result is `None`.
fn measure_row_bytes(spacing: Spacing, column_count: usize, input: &Scanner<'_>) -> Option<usize> {
    // Returns the next `byte_count` bytes if whitespace follows them.
    let peek_row = |byte_count: usize| match input.buffered_bytes().get(..=byte_count)? {
        [row @ .., b' ' | b'\t' | b'\r' | b'\n'] => Some(row),
        _ => None,
    };
    if spacing == Spacing::Packed {
        let is_ascii_row = peek_row(column_count).is_some_and(is_graphic);
        return Some(if is_ascii_row { column_count } else { input.peek_token().len() });
    }
    let row = peek_row(2 * column_count - 1)?;
    let separator = row.get(1).copied().filter(|byte| b" \t,".contains(byte)).unwrap_or(b' ');
    let is_valid_pair = |&[cell, next_byte]: &[u8; 2]| {
        u8::from(cell.is_ascii_graphic()) & u8::from(next_byte == separator)
    };
    let (pairs, _) = row.as_chunks::<2>();
    // Unlike `all`, a fold does not short-circuit, so it is vectorized.
    let is_regular = pairs.iter().map(is_valid_pair).fold(1, u8::min) == 1;
    (is_regular && row[row.len() - 1].is_ascii_graphic()).then_some(row.len())
}

/// Replaces `row` with the next `token_count` tokens and their separators. The tokens may span
/// several lines, unless a comma or a semicolon separates them.
fn join_tokens(
    token_count: usize,
    symbol_table: &SymbolTable,
    input: &mut Scanner<'_>,
    row: &mut String,
) -> Result<()> {
    let mut has_punctuation = false;
    row.clear();
    for token_index in 0..token_count {
        while token_index > 0 && is_separator(decode_first_char(input.buffered_bytes())) {
            let separator = decode_first_char(input.buffered_bytes());
            has_punctuation |= !is_blank(separator);
            if separator == '\n' && has_punctuation {
                return Ok(());
            }
            row.push(if is_blank(separator) { ' ' } else { separator });
            if separator != '\n' {
                input.advance_bytes(separator.len_utf8());
            } else if !input.skip_while(is_blank)? {
                return Err(create_truncated_grid_error(input));
            }
        }
        let byte_count = input.peek_token().len();
        let token = peek_text(byte_count, input)?;
        row.push_str(token);
        if !is_spaced(token) && !symbol_table.has_token_cells() {
            // The row parser reports the invalid token.
            return Ok(());
        }
        input.advance_bytes(byte_count);
    }
    Ok(())
}

/// Whether spaces are cells: an option names the space, or the next `row_count` lines contain no
/// visible floor symbol.
fn has_floor_of_spaces(
    config: &MazeConfig,
    row_count: usize,
    input: &mut Scanner<'_>,
) -> Result<bool> {
    let mut lookahead = CURRENT_LINE;
    while !config.symbol_options.has_symbol(' ')
        && lookahead.line_count < row_count
        && lookahead.byte_count < MAX_FLOOR_LOOKAHEAD_BYTES
    {
        let Some((line, next_offset)) = input.peek_line(lookahead)? else { break };
        let row = strip_row_comment(line, &config.symbol_options).text;
        if row.contains(|symbol| config.symbol_table.is_visible_floor(symbol)) {
            return Ok(false);
        }
        lookahead = next_offset;
    }
    Ok(true)
}

/// Reads `{walls}` coordinate pairs, and returns a grid whose other cells are floor.
fn read_wall_list(
    endpoints: &EndpointConfig,
    [row_count, column_count]: [usize; 2],
    values: &FieldValues,
    input: &mut Scanner<'_>,
) -> Result<ParsedGrid> {
    let [row_field, column_field] = WALL_COORDINATES;
    let mut grid = create_open_grid(row_count, column_count)?;
    for _ in 0..values.get_usize_or(WALL_COUNT, 0) {
        let mut read_coordinate = |field: Field| {
            field.spec.read(input, "").map(|value| i64::try_from(value).unwrap_or(0))
        };
        let (row, column) = (read_coordinate(row_field)?, read_coordinate(column_field)?);
        grid.floor.clear(endpoints.resolve_cell(row, column, "wall", &grid, MoveUnit::Cell)?);
    }
    Ok(ParsedGrid::new(grid))
}
