//! Reads one maze from an input that has no input template.
//!
//! A thin-wall drawing is recognized first. Any other maze is segmented, its cell layout is
//! detected from the buffered rows, and then all rows are parsed strictly with that layout.

use std::cell::Cell;

use crate::error::{Error, Result, SourceLocation, format_count};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line};
use crate::io::scanner::Scanner;
use crate::io::tokens::{parse_number, split_tokens};
use crate::parse::auto::ambiguity::{AmbiguityChecker, diagnose_header_or_footer};
use crate::parse::auto::binary_grid::build_maze;
use crate::parse::auto::line_kind::{JUG_SYNTAX_HINT, LineKind};
use crate::parse::auto::margins::CellLayout;
use crate::parse::auto::numeric_grid::diagnose_block;
use crate::parse::auto::prose::{is_comment, is_prose, strip_comment};
use crate::parse::auto::restriction::PuzzleRestriction;
use crate::parse::auto::segmenter::{GridSegmenter, is_array_start};
use crate::parse::auto::spacing::{MazeSyntax, detect_syntax};
use crate::parse::grid::block::{Block, DeclaredSize, MazeHeader, check_padding_limit};
use crate::parse::grid::builder::GridBuilder;
use crate::parse::grid::drawing::Lattice;
use crate::parse::grid::drawing_extent::{
    Drawing, DrawingContext, find_drawing, may_start_drawing,
};
use crate::parse::grid::rows::{RowParser, Spacing, count_symbols, strip_row_comment};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};
use crate::puzzles::maze::symbols::{
    CellKind, SymbolGroup, SymbolMeaning, SymbolSource, SymbolTable,
};

/// Consecutive lines of spaces of equal width directly above a maze. They may be rows of floor.
#[derive(Clone, Copy, Default)]
pub struct SpaceLines {
    /// The number of lines.
    pub line_count: usize,
    /// The number of spaces on each line.
    pub width: usize,
}

/// The result of [`read_maze`].
pub struct DetectedMaze {
    /// The parsed maze.
    pub maze: MazeInstance,
    /// `Some` if the next maze can be parsed with the same layout, without detection.
    pub reusable_layout: Option<ReusableLayout>,
}

/// The layout of a maze that has a size line and regular rows.
pub struct ReusableLayout {
    /// The buffered rows, which record the symbols in use.
    pub block: Block,
    /// Packed or separated.
    pub spacing: Spacing,
}

/// Reads the maze at the cursor. `header` and `space_lines` describe the lines above it.
/// `restriction` is the option that excludes other puzzles, if any, and affects only errors.
pub fn read_maze(
    mut header: MazeHeader,
    space_lines: SpaceLines,
    restriction: Option<PuzzleRestriction<'_>>,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<DetectedMaze> {
    let location = match header {
        MazeHeader::DeclaredSize(size) => size.location,
        MazeHeader::Named | MazeHeader::Absent => SourceLocation::from_line(input.line_number),
    };
    let add_location = |error: Error| error.with_location(location);

    if let Some(drawing) = find_next_drawing(header, config, input).map_err(add_location)? {
        if !has_row_after_drawing(&drawing, config, input)? {
            input.advance_to_line(drawing.end);
            let maze = parse_drawing(&drawing.lattice, &drawing.block, config, input)
                .map_err(|error| refine_error(add_location(error), &drawing.block, config))?;
            return Ok(DetectedMaze { maze, reusable_layout: None });
        }
        // The size counts rooms, so it must not limit the number of lines.
        header = MazeHeader::Named;
    }

    let (mut segmenter, mut block) =
        GridSegmenter::buffer_rows(header, config, input).map_err(add_location)?;
    if block.declared_size().is_none()
        && block.rows().map(|row| count_symbols(row.text)).max() == Some(space_lines.width)
    {
        block.leading_blank_line_count = space_lines.line_count;
    }
    match parse_block(&mut segmenter, &block, config, input).map_err(add_location) {
        Ok((maze, spacing)) => {
            let reusable_layout = spacing.map(|spacing| ReusableLayout { block, spacing });
            Ok(DetectedMaze { maze, reusable_layout })
        }
        // An I/O error has no location, and is not caused by the rows.
        Err(error)
            if error.location().is_some()
                && let Some(restriction) = restriction
                && let Some(mismatch_error) = restriction.diagnose_jug_rows(&block) =>
        {
            // Disable `try:` hints, which would replace this error with more maze options.
            input.retains_input = false;
            Err(mismatch_error)
        }
        Err(error) => Err(refine_error(error, &block, config)),
    }
}

/// Returns the drawing after any blank lines and comments at the cursor, unless it is in an array.
fn find_next_drawing(
    header: MazeHeader,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<Option<Drawing>> {
    let (symbol_options, is_interactive) = (&config.symbol_options, input.is_interactive);
    // In interactive input, a blank line may be the last row, so lookahead past it could block.
    let is_skipped =
        |text: &str| !is_interactive && is_blank_line(text) || is_comment(text, symbol_options);
    let start_offset = input.peek_past_lines(CURRENT_LINE, is_skipped)?;
    if !may_start_drawing(&input.buffered_bytes()[start_offset.byte_count..], config)
        || input.peek_line(start_offset)?.is_some_and(|(line, _)| {
            is_array_start(strip_row_comment(line, symbol_options).text, symbol_options)
        })
    {
        return Ok(None);
    }
    let context = DrawingContext { header, delimiters: &[], stops_at_size: false };
    find_drawing(start_offset, &context, config, input)
}

/// Returns whether the line after `drawing` is neither blank, prose nor the start of a case.
fn has_row_after_drawing(
    drawing: &Drawing,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<bool> {
    let symbol_options = &config.symbol_options;
    let last_row = drawing.block.rows().next_back().map_or("", |row| row.text);
    Ok(input.peek_line(drawing.end)?.is_some_and(|(Line { text, .. }, _)| {
        !is_blank_line(text)
            && !is_comment(text, symbol_options)
            && !is_prose(text, last_row, symbol_options)
            && LineKind::from_text(strip_comment(text, symbol_options)) == LineKind::Other
    }))
}

/// Parses the rooms of the drawing in `block`. The cursor of `input` must be on the line after it.
fn parse_drawing(
    lattice: &Lattice,
    block: &Block,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<MazeInstance> {
    let mut grid = GridBuilder::new(&config.symbol_table);
    lattice.build_grid(block, &mut grid)?;
    AmbiguityChecker { block, parsed_grid: &grid.parsed, config }.check(input)?;
    build_maze(&mut grid, MoveUnit::Room, config)
}

/// Returns an error that names the probable cause of `error` in `block`, or else `error` itself.
fn refine_error(error: Error, block: &Block, config: &MazeConfig) -> Error {
    if let Some(numeric_grid_error) = diagnose_block(block, config) {
        return numeric_grid_error;
    }
    let is_non_cell_number = |token: &str| {
        parse_number(token).is_some()
            && token.chars().any(|digit| config.symbol_table.find_group(digit).is_none())
    };
    if let Some(size) = block.declared_size()
        && block.non_blank_rows().all(|row| split_tokens(row.text).any(is_non_cell_number))
    {
        let line_number = size.location.line;
        return error
            .with_hint(&format!("if line {line_number} is not a maze's size, {JUG_SYNTAX_HINT}"));
    }
    diagnose_header_or_footer(block, config).unwrap_or(error)
}

/// Parses the rows in `block` and the remaining rows of `segmenter`. Returns the maze, and its
/// spacing if the next maze can reuse that.
fn parse_block(
    segmenter: &mut GridSegmenter<'_>,
    block: &Block,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<(MazeInstance, Option<Spacing>)> {
    if block.rows().len() == 0 {
        // An unclosed array is the more specific error.
        segmenter.stream_remaining_rows(block, input, &mut |_, _| Ok(()))?;
        return Err(Error::new_input("the maze has no rows; put them below this line"));
    }
    let layout = match detect_syntax(block, config)? {
        MazeSyntax::Cells(layout) => layout,
        MazeSyntax::Drawing(lattice) => {
            return Ok((parse_drawing(&lattice, block, config, input)?, None));
        }
    };
    let has_pellet = block.has_pellet(&config.symbol_table);
    let pellet_table = has_pellet.then(|| build_pellet_symbol_table(config));
    let mut grid = GridBuilder::new(pellet_table.as_ref().unwrap_or(&config.symbol_table));
    parse_cells(&layout, segmenter, block, input, &mut grid)?;
    if has_pellet && grid.parsed.exits.len() > 1 {
        return Err(Error::new_input(
            "'.' marks several exits; keep one, or add --to . to select the nearest",
        ));
    }
    AmbiguityChecker { block, parsed_grid: &grid.parsed, config }.check(input)?;
    let maze = build_maze(&mut grid, MoveUnit::Cell, config)?;
    let is_reusable = block.declared_size().is_some()
        && !config.symbol_table.retains_symbols
        && !block.is_array
        && !block.has_strokes()
        && !block.contains_bytes("%")
        && !matches!(layout.spacing, Spacing::Aligned { .. });
    Ok((maze, is_reusable.then_some(layout.spacing)))
}

/// Returns the symbol table for a Pac-Man layout, in which the pellet `.` is the exit unless an
/// option specifies another.
fn build_pellet_symbol_table(config: &MazeConfig) -> SymbolTable {
    let mut symbol_table = config.symbol_table.clone();
    let meaning = if config.endpoints.exit == EndpointSpec::Inferred {
        SymbolMeaning { kind: CellKind::Exit, source: SymbolSource::Default }
    } else {
        SymbolMeaning { kind: CellKind::Floor, source: SymbolSource::UnusedMarker }
    };
    symbol_table.groups.insert(0, SymbolGroup { meaning, symbols: ".".into() });
    symbol_table
}

/// Parses the buffered and the remaining rows into `grid`, and checks them against the size line.
fn parse_cells(
    layout: &CellLayout,
    segmenter: &mut GridSegmenter<'_>,
    block: &Block,
    input: &mut Scanner<'_>,
    grid: &mut GridBuilder<'_>,
) -> Result<()> {
    let mut row_parser = RowParser::new(layout.spacing, layout.column_count);
    let is_aligned = matches!(layout.spacing, Spacing::Aligned { .. });
    let byte_count = Cell::new(0);
    let parse_row = |row_parser: &mut RowParser, row: Line<'_>, grid: &mut GridBuilder<'_>| {
        if is_aligned {
            // Short rows are padded, so the cell count must be bounded by the input size.
            byte_count.update(|count| count + row.text.len() + 1);
            check_padding_limit(
                (grid.parsed.grid.row_count + 1) * layout.column_count,
                byte_count.get(),
            )?;
        } else if is_blank_line(row.text) {
            return Ok(());
        }
        row_parser.parse_row(row, grid)
    };

    let mut buffered_rows = block.rows().take(layout.buffered_row_count);
    if let Some(first_row) = buffered_rows.next() {
        for _ in 0..layout.leading_blank_row_count {
            parse_row(&mut row_parser, Line { text: "", ..first_row }, grid)?;
        }
        let indented_text = " ".repeat(layout.missing_indent) + first_row.text;
        parse_row(&mut row_parser, Line { text: &indented_text, ..first_row }, grid)?;
    }
    for row in buffered_rows {
        parse_row(&mut row_parser, row, grid)?;
    }
    if !block.is_complete && !block.is_array {
        let earlier_row_count = grid.parsed.grid.row_count;
        segmenter.stream_regular_rows(block, &mut row_parser, grid, input)?;
        let cell_count = (grid.parsed.grid.row_count - earlier_row_count) * layout.column_count;
        byte_count.update(|count| count + cell_count);
    }
    segmenter
        .stream_remaining_rows(block, input, &mut |row, _| parse_row(&mut row_parser, row, grid))?;
    block.declared_size().map_or(Ok(()), |size| {
        check_declared_size(size, grid.parsed.grid.row_count, layout.column_count)
    })
}

/// Fails unless `row_count` and `column_count` equal those of `size`.
fn check_declared_size(size: DeclaredSize, row_count: usize, column_count: usize) -> Result<()> {
    if (row_count, column_count) == (size.row_count, size.column_count) {
        return Ok(());
    }
    // The segmenter stops one row after the larger dimension, so more rows may follow.
    let is_lower_bound = row_count > size.row_count.max(size.column_count);
    let is_transposed = (row_count, column_count) == (size.column_count, size.row_count);
    Err(size.location.to_error(format!(
        "maze size: expected {} of {}, found {}{} of {column_count}; {}",
        format_count(size.row_count, "row"),
        format_count(size.column_count, "cell"),
        if is_lower_bound { "at least " } else { "" },
        format_count(row_count, "row"),
        if is_transposed { "swap the two numbers" } else { "correct the size line or the rows" },
    )))
}
