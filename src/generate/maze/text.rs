//! Conversion between an [`EditableGrid`] and the text of a maze case.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::algorithms::maze::point::Point;
use crate::algorithms::maze::terrain::Terrain;
use crate::error::{Result, SourceLocation};
use crate::generate::alphabet::Alphabet;
use crate::generate::case::GeneratedCase;
use crate::generate::config::GeneratorConfig;
use crate::generate::maze::cell_encoder::CellEncoder;
use crate::generate::maze::editable_grid::EditableGrid;
use crate::generate::maze::representation::can_represent_walls;
use crate::io::scanner::Scanner;
use crate::parse::grid::by_template::MazeReader;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{
    ARRAY_GRID, BREAKS, COLUMNS, EXIT_COORDINATES, GridSyntax, ROWS, SIDE, SPACED_GRID,
    START_COORDINATES, WALL_COUNT,
};
use crate::puzzles::maze::instance::{MazeInstance, MoveUnit};
use crate::puzzles::maze::symbols::{CellKind, SymbolTable};
use crate::template::fields::FieldValues;

/// Appends the rows of `grid` to `text`, with `separator` between cells and no final line break.
/// A kind that has no symbol in `table` is written as floor.
#[expect(clippy::missing_panics_doc, reason = "`CellEncoder` writes only UTF-8")]
pub fn write_rows(grid: &EditableGrid, table: &SymbolTable, separator: &str, text: &mut String) {
    let encoder = CellEncoder::new(table, separator);
    let mut markers = vec![(grid.exit, CellKind::Exit), (grid.start, CellKind::Start)];
    markers.retain(|&(_, kind)| table.get_symbol(kind).is_some());
    let mut row_bytes = Vec::new();
    text.reserve(grid.cells.len() * (1 + separator.len()) + grid.row_count);
    for (row, kinds) in grid.cells.chunks(grid.column_count).enumerate() {
        let mut kinds = Cow::from(kinds);
        for &(point, kind) in markers.iter().filter(|(point, _)| point.row == row) {
            kinds.to_mut()[point.column] = kind;
        }
        row_bytes.clear();
        encoder.append_row(&kinds, &mut row_bytes);
        if row > 0 {
            text.push('\n');
        }
        text.push_str(str::from_utf8(&row_bytes).expect("cells are encoded as UTF-8"));
    }
}

/// Appends `grid` to `text` as a JSON array of rows. Only a symbol that is not a digit is quoted.
fn write_array(grid: &EditableGrid, table: &SymbolTable, text: &mut String) {
    /// A separator that cannot be a symbol.
    const CELL_SEPARATOR: &str = "\t";
    let format_cell = |cell: &str| match cell.parse::<char>() {
        Ok(symbol @ ('"' | '\\')) => format!("\"\\{symbol}\""),
        Ok(symbol) if !symbol.is_ascii_digit() => format!("\"{symbol}\""),
        _ => cell.into(),
    };
    let format_row =
        |row: &str| row.split(CELL_SEPARATOR).map(format_cell).collect::<Vec<_>>().join(",");
    let mut rows = String::new();
    write_rows(grid, table, CELL_SEPARATOR, &mut rows);
    let rows: Vec<_> = rows.split('\n').map(format_row).collect();
    text.extend(["[[", &rows.join("],["), "]]"]);
}

/// Appends `grid` to `text`, as rows of symbols or as one line of coordinates per wall.
pub(super) fn write_grid(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    grid: &EditableGrid,
    text: &mut String,
) {
    if maze_config.get_grid_syntax(&config.template) == GridSyntax::WallCells {
        let base = maze_config.endpoints.base;
        let walls = grid.iter_points().filter(|&point| grid.is_wall(point));
        let lines: Vec<_> =
            walls.map(|wall| format!("{} {}", wall.row + base, wall.column + base)).collect();
        text.push_str(&lines.join("\n"));
    } else if config.template.has_field(ARRAY_GRID) {
        write_array(grid, &maze_config.build_explicit_table(&config.template), text);
    } else {
        let separator = if config.template.has_field(SPACED_GRID) { " " } else { "" };
        write_rows(grid, &maze_config.build_explicit_table(&config.template), separator, text);
    }
}

/// Returns the values of the template's scalar fields for `case`.
pub(super) fn get_field_values(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    case: &GeneratedCase,
) -> FieldValues {
    let Some(grid) = &case.grid else { return FieldValues::default() };
    let base = maze_config.endpoints.base;
    let wall_count = if config.template.has_field(WALL_COUNT) { grid.count_walls() } else { 0 };
    let values = [
        (ROWS, grid.row_count),
        (COLUMNS, grid.column_count),
        (SIDE, grid.row_count),
        (START_COORDINATES[0], grid.start.row + base),
        (START_COORDINATES[1], grid.start.column + base),
        (EXIT_COORDINATES[0], grid.exit.row + base),
        (EXIT_COORDINATES[1], grid.exit.column + base),
        (WALL_COUNT, wall_count),
        (BREAKS, case.values.get_usize_or(BREAKS, 0)),
    ];
    config.select_values(&values.map(|(field, value)| (field, value as u64)))
}

/// Returns the symbols that are valid in a grid: those that the options name, and the
/// defaults that the generator writes. Returns `None` for a wall list or an array.
pub(super) fn build_alphabet(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
) -> Option<Alphabet> {
    let syntax = maze_config.get_grid_syntax(&config.template);
    if matches!(syntax, GridSyntax::WallCells | GridSyntax::Array) {
        return None;
    }
    let mut entries = maze_config.build_explicit_table(&config.template).list_entries();
    entries.retain(|&(_, kind)| kind != CellKind::Wall || can_represent_walls(maze_config, config));
    let mut symbols: Vec<_> = entries.into_iter().map(|(symbol, _)| symbol).collect();
    let table = &maze_config.symbol_table;
    symbols.extend(table.aliases.iter().flat_map(|alias| alias.token.chars()));
    symbols.extend(('0'..='9').filter(|_| table.has_number_costs));
    Some(Alphabet::new(symbols))
}

/// Parses the next case of `input`. Each marked exit after the first becomes a [`CellKind::Exit`].
pub(super) fn parse_case(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    input: &mut Scanner<'_>,
) -> Result<GeneratedCase> {
    let (parsed_grid, endpoint_config) =
        MazeReader::new(maze_config, &config.template).read_unresolved_maze(input)?;
    let maze = endpoint_config.resolve_endpoints(parsed_grid, MoveUnit::Cell)?;
    let bit_grid = &maze.grid;
    let mut grid =
        EditableGrid::from_fn(bit_grid.row_count, bit_grid.column_count, |row, column| {
            CellKind::from_is_floor(bit_grid.floor.get(bit_grid.to_index(Point { row, column })))
        });
    copy_cell_costs(maze_config, &maze, &mut grid);
    if endpoint_config.start != EndpointSpec::Unused {
        grid.start = maze.start_point();
    }
    match (endpoint_config.exit, &maze.endpoints.exits[..]) {
        (EndpointSpec::Coordinates(row, column), _) => {
            let exit =
                endpoint_config.resolve_cell(row, column, "exit", bit_grid, MoveUnit::Cell)?;
            grid.exit = bit_grid.to_point(exit);
        }
        (EndpointSpec::Inferred | EndpointSpec::Marker(_), [first_exit, other_exits @ ..]) => {
            grid.exit = bit_grid.to_point(*first_exit);
            for &exit in other_exits {
                grid.set(bit_grid.to_point(exit), CellKind::Exit);
            }
        }
        _ => {}
    }
    for &(cell, kind) in &maze.features.markers {
        grid.set(bit_grid.to_point(cell), kind);
    }
    let mut case = GeneratedCase::from_grid(grid);
    case.values.extend(maze.features.max_break_count.map(|count| (BREAKS, count.into())));
    Ok(case)
}

/// Sets each floor cell of `grid` to the kind that has its cost in `maze`, if there is one.
fn copy_cell_costs(maze_config: &MazeConfig, maze: &MazeInstance, grid: &mut EditableGrid) {
    let has_number_costs = maze_config.symbol_table.has_number_costs;
    let weighted_kinds: Vec<_> = maze_config.symbol_options.weighted_kinds().collect();
    if !has_number_costs && weighted_kinds.is_empty() {
        return;
    }
    for point in grid.iter_points() {
        let Some(cost) = maze.get_cost(point) else { continue };
        if has_number_costs {
            grid.set(point, CellKind::Number(cost.to_le_bytes()));
        } else if let Some(&kind) = weighted_kinds.iter().find(|kind| kind.cost() == cost) {
            grid.set(point, kind);
        }
    }
}

/// Formats `case` and parses the text, which yields the maze that a solver would read.
pub(super) fn reparse_case(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    case: &GeneratedCase,
) -> Result<MazeInstance> {
    let mut values = get_field_values(maze_config, config, case);
    let mut text = String::new();
    let append_body = |text: &mut String| {
        case.grid.iter().for_each(|grid| write_grid(maze_config, config, grid, text));
    };
    config.template.format_case(&values, append_body, &mut text);
    MazeReader::new(maze_config, &config.template)
        .read_maze(&mut Scanner::from_slice(&mut text.as_bytes()), &mut values)
}

/// Returns an error if the case at the start of `text` lists the coordinates of a wall twice.
/// `first_line` is the line number of the start of `text`.
pub(super) fn reject_duplicate_walls(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    text: &str,
    first_line: u64,
) -> Result<()> {
    if maze_config.get_grid_syntax(&config.template) != GridSyntax::WallCells {
        return Ok(());
    }
    let mut bytes = text.as_bytes();
    let input = &mut Scanner::new(&mut bytes);
    input.line_number = first_line;
    let [row_spec, column_spec] = EXIT_COORDINATES.map(|field| field.spec);
    let mut lines_by_wall = HashMap::new();
    for _ in 0..config.template.read_head(input)?.get_usize_or(WALL_COUNT, 0) {
        let (row, column) = (row_spec.read(input, "")?, column_spec.read(input, "")?);
        let line = input.last_line_number();
        if let Some(earlier_line) = lines_by_wall.insert((row, column), line) {
            return Err(SourceLocation::from_line(line).to_error(format!(
                "duplicate wall at {row},{column}; it is first listed on line {earlier_line}"
            )));
        }
    }
    Ok(())
}
