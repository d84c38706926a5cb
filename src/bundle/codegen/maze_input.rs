//! The snippets that read and validate a maze, and resolve its endpoints.

use crate::algorithms::maze::endpoints::OnWall;
use crate::bundle::codegen::main_function::format_number_read;
use crate::bundle::codegen::maze_symbols::{BundleSymbols, SymbolType};
use crate::bundle::codegen::syntax::{Statement, format_array, format_block, to_pattern};
use crate::bundle::codegen::variables::get_variable_name;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{
    COLUMNS, EXIT_COORDINATES, GridSyntax, ROWS, SIDE, START_COORDINATES, WALL_COUNT,
    get_fixed_side, has_row_count, is_sized,
};
use crate::puzzles::maze::search_plan::SearchPlan;
use crate::puzzles::maze::symbols::CellKind;
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

/// The variable that lists the cells of each kind of marker.
const MARKER_VARIABLES: [(CellKind, &str); 3] =
    [(CellKind::Start, "starts"), (CellKind::Exit, "exits"), (CellKind::Fire, "fires")];

/// The data structure in which the generated code stores the cells of a maze.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridStorage {
    /// A `Grid`, with one byte per cell.
    Bytes,
    /// A `BitGrid`, with one bit per cell.
    Bits,
    /// A `CellGrid`, for keys and for costs that a byte cannot hold.
    Cells,
    /// The text of each cell, for `{route_grid}`.
    Texts,
}

impl GridStorage {
    /// The name of the variable that holds the grid in the generated code.
    pub fn variable_name(self) -> &'static str {
        match self {
            Self::Bytes => "grid",
            Self::Bits => "bit_grid",
            Self::Cells => "cell_grid",
            Self::Texts => "cell_texts",
        }
    }
}

/// Generates the input code for the mazes of one format.
pub struct MazeInput<'a> {
    config: &'a MazeConfig,
    template: &'a InputTemplate,
    syntax: GridSyntax,
    /// The cells that the bundle accepts.
    symbols: &'a BundleSymbols<'a>,
    /// The grid data structures that the generated code builds. The first is not `Texts`.
    storages: &'a [GridStorage],
}

impl<'a> MazeInput<'a> {
    /// Creates a generator for code that reads a maze by `template` into each of `storages`.
    pub fn new(
        config: &'a MazeConfig,
        template: &'a InputTemplate,
        symbols: &'a BundleSymbols<'a>,
        storages: &'a [GridStorage],
    ) -> Self {
        let syntax = match config.get_grid_syntax(template) {
            GridSyntax::Lines(_) if !config.symbol_options.has_symbol(' ') => GridSyntax::Packed,
            syntax => syntax,
        };
        Self { config, template, syntax, symbols, storages }
    }

    /// Returns the statements that read the grid, and bind `row_count`, `column_count`, each
    /// storage and each list of markers.
    pub fn list_grid_statements(&self) -> Vec<Statement> {
        let mut statements = Vec::new();
        if self.template.has_field(SIDE) {
            statements.push(Statement::Code(
                "let (row_count, column_count) = (side_length, side_length);".into(),
            ));
        }
        let fixed_side = get_fixed_side(self.template).filter(|_| !is_sized(self.template));
        if let Some(side) = fixed_side {
            for field in [ROWS, COLUMNS] {
                let variable = get_variable_name(field);
                statements.push(if self.template.has_field(field) {
                    let condition = format!("{variable} == {side}");
                    Statement::new_check(&condition, "the grid size is out of range")
                } else {
                    Statement::new_let(variable, side.to_string())
                });
            }
        }
        let is_size_known = is_sized(self.template) || fixed_side.is_some();
        let is_streamed =
            is_size_known && !matches!(self.syntax, GridSyntax::Lines(_) | GridSyntax::Array);
        let has_simple_rows = match self.symbols.symbol_type {
            SymbolType::Token => true,
            SymbolType::Byte => self.syntax == GridSyntax::Packed && !self.template.has_tail(),
            SymbolType::Character => false,
        };
        if !is_streamed && has_simple_rows {
            statements.extend(self.list_simple_row_statements(is_size_known));
        } else if !is_streamed {
            statements.extend(self.list_line_statements(is_size_known));
        }
        statements.push(Statement::Code("check_grid_size(row_count, column_count);".into()));
        let base = self.config.endpoints.base;
        statements.push(Statement::new_let(
            "to_point",
            format_block(
                "|row, column|",
                &format!(
                    "resolve_point([row, column], {base}, [row_count, column_count])\n    \
                     .unwrap_or_else(|| reject_input(\"a cell is outside the grid\"))"
                ),
            ),
        ));
        let mut row_lines = Vec::new();
        if self.syntax == GridSyntax::WallCells {
            statements.push(Statement::Code(self.format_wall_list_read()));
            row_lines.push("let symbols = &rows[row];".into());
        } else {
            row_lines.push(self.format_row_read(is_streamed));
            // Under `--cost numbers`, the conversion to a `Cell` validates each token.
            if !self.symbols.table.has_number_costs {
                let valid_symbols = format_array(self.symbols.list_literals(|_| true));
                row_lines.push(format!("check_symbols(symbols, {valid_symbols});"));
            }
        }
        for &storage in self.storages {
            let (initial_value, row_statement) = self.format_storage_code(storage);
            statements.push(Statement::Code(format!(
                "let mut {} = {initial_value};",
                storage.variable_name()
            )));
            row_lines.push(row_statement);
        }
        for (kind, name) in MARKER_VARIABLES {
            if self.config.symbol_options.get_symbols(kind).is_some() {
                statements.push(Statement::Code(format!("let mut {name} = Vec::new();")));
                for marker in self.symbols.list_literals(|other_kind| other_kind == kind) {
                    row_lines.push(format!("{name}.extend(find_markers(row, symbols, {marker}));"));
                }
            }
        }
        let loop_body = row_lines.join("\n");
        let loop_header = format!("for {} in 0..row_count", to_pattern("row", &loop_body));
        statements.push(Statement::Code(format_block(&loop_header, &loop_body)));
        statements
    }

    /// Returns the statements that validate the endpoints, and bind `start` and `exits`.
    pub fn list_endpoint_statements(&self, search_plan: SearchPlan) -> Vec<Statement> {
        let (start, exit) = (self.config.endpoints.start, self.config.endpoints.exit);
        let mut statements = Vec::new();
        match start {
            EndpointSpec::Marker(_) => {
                statements
                    .push(Statement::new_check("starts.len() == 1", "expected exactly one start"));
                statements.push(Statement::new_let("start", "starts[0]"));
            }
            EndpointSpec::Coordinates(row, column) => {
                statements.push(Statement::new_evaluate(
                    "start",
                    self.format_point(START_COORDINATES, [row, column]),
                ));
            }
            _ => {}
        }
        let has_coordinates =
            [start, exit].iter().any(|spec| matches!(spec, EndpointSpec::Coordinates(..)));
        let is_floor = match self.storages[0] {
            GridStorage::Bits => "|point| bit_grid.floor.get(bit_grid.to_index(point))",
            GridStorage::Cells => "|point| Terrain::get_cost(&cell_grid, point).is_some()",
            _ => "|point| grid.costs[grid.to_index(point)] != WALL",
        };
        statements.push(match exit {
            EndpointSpec::Marker(_) => {
                Statement::new_check("!exits.is_empty()", "expected an exit")
            }
            EndpointSpec::Coordinates(row, column) => {
                let point = self.format_point(EXIT_COORDINATES, [row, column]);
                Statement::new_evaluate("exits", format!("vec![{point}]"))
            }
            EndpointSpec::Border | EndpointSpec::OtherBorder => {
                let mut points = "list_border_points(row_count, column_count)".to_owned();
                // The policy for an endpoint on a wall must not apply to the walls of the border.
                if has_coordinates || !search_plan.ignores_wall_exits() {
                    points += ".filter(|&point| is_floor(point))";
                }
                if exit == EndpointSpec::OtherBorder {
                    points += ".filter(|&point| point != start)";
                }
                Statement::new_let("exits", format!("{points}.collect::<Vec<_>>()"))
            }
            _ => Statement::new_let("exits", "Vec::new()"),
        });
        statements.insert(0, Statement::new_let("is_floor", is_floor));
        let has_walls = self.syntax != GridSyntax::WallCells || self.template.has_field(WALL_COUNT);
        let is_policy_implicit = match self.config.endpoints.on_wall {
            OnWall::Walk => search_plan.ignores_wall_exits(),
            OnWall::Reject => !has_walls,
            OnWall::NoRoute => false,
        };
        if has_coordinates && start != EndpointSpec::Unused && !is_policy_implicit {
            let endpoints = format!(
                "Endpoints::new(start, exits, OnWall::{:?}, is_floor)\n    \
                 .unwrap_or_else(|_| reject_input(\"an endpoint is on a wall\"))",
                self.config.endpoints.on_wall
            );
            statements.push(Statement::new_evaluate("endpoints", endpoints));
            statements.push(Statement::new_let("is_start_blocked", "endpoints.is_start_blocked"));
            statements.push(Statement::new_let("exits", "endpoints.exits"));
        }
        statements
    }

    /// Returns the initial value of the variable for `storage`, and the statement that adds the row
    /// `symbols` to it.
    fn format_storage_code(&self, storage: GridStorage) -> (&'static str, String) {
        let (name, symbols) = (storage.variable_name(), self.symbols);
        let set_row = || {
            let closure = symbols.format_byte_closure(storage == GridStorage::Bytes);
            format!("{name}.set_row(row, symbols, {closure});")
        };
        let map_row = |closure| format!("symbols.iter().copied().map({closure}).collect()");
        match storage {
            GridStorage::Bytes => ("Grid::new(row_count, column_count, &MOVES)", set_row()),
            GridStorage::Bits => ("BitGrid::new(row_count, column_count)", set_row()),
            GridStorage::Cells => (
                "CellGrid(Vec::new())",
                format!("{name}.0.push({});", map_row(symbols.format_cell_closure())),
            ),
            GridStorage::Texts => {
                ("Vec::new()", format!("{name}.push({});", map_row(symbols.format_text_closure())))
            }
        }
    }

    /// Returns the statements that read an array, or lines in which no cell is a space, into
    /// `rows`, and bind the size of the grid.
    fn list_simple_row_statements(&self, is_size_known: bool) -> Vec<Statement> {
        let has_row_count = has_row_count(self.template);
        let max_row_count = if has_row_count { "row_count" } else { "usize::MAX" };
        let lines = format!("read_row_lines(&mut input, {max_row_count})");
        let rows = match self.syntax {
            GridSyntax::Array => "read_array_rows(&mut input)".into(),
            GridSyntax::Packed => lines,
            _ => lines + ".into_iter().map(split_token_row).collect::<Vec<_>>()",
        };
        let mut statements = vec![Statement::new_let("rows", rows)];
        statements.push(if has_row_count {
            Statement::new_check("rows.len() == row_count", "the grid has the wrong row count")
        } else {
            Statement::new_let("row_count", "rows.len()")
        });
        if !is_size_known && !self.template.has_field(COLUMNS) {
            statements.push(Statement::new_let(
                "column_count",
                "rows.first().map_or(0, |row| row.len())",
            ));
        }
        statements
    }

    /// Returns the statements that read the lines of the grid into `rows`, and bind its size.
    fn list_line_statements(&self, is_size_known: bool) -> Vec<Statement> {
        let (template, mut statements) = (self.template, Vec::new());
        let is_sized = is_sized(template);
        let [row_count, column_count] = [ROWS, COLUMNS].map(|field| {
            (is_size_known || template.has_field(field)).then(|| get_variable_name(field))
        });
        let collect_symbols = |is_included: &dyn Fn(char) -> bool| -> String {
            let symbols = self.symbols.table.list_entries().into_iter().map(|(symbol, _)| symbol);
            symbols.filter(|&symbol| is_included(symbol)).collect()
        };
        let row_symbols = template.has_tail().then(|| collect_symbols(&|_| true));
        let visible_floors = collect_symbols(&|symbol| {
            !is_sized && self.config.symbol_table.is_visible_floor(symbol)
        });
        let spacing = match self.syntax {
            GridSyntax::Lines(pitch) => format!("Aligned({pitch})"),
            GridSyntax::Spaced => "Spaced".into(),
            _ => "Packed".into(),
        };
        let format_option = |value: &Option<String>| {
            value.as_ref().map_or("None".into(), |value| format!("Some({value})"))
        };
        let fields = format!(
            "spacing: Spacing::{spacing},\nrow_count: {},\ncolumn_count: {},\n\
             row_symbols: {row_symbols:?},\nvisible_floors: {visible_floors:?},",
            format_option(&row_count),
            format_option(&column_count),
        );
        // Only a grid of given size can begin with a row of spaces.
        if !is_sized {
            statements.push(Statement::Code("skip_blank_lines(&mut input);".into()));
        }
        statements.push(Statement::new_let("layout", format_block("GridLayout", &fields)));
        statements.push(Statement::new_let("rows", "layout.read_rows(&mut input)"));
        if row_count.is_none() {
            statements.push(Statement::new_let("row_count", "rows.len()"));
        }
        if column_count.is_none() {
            let first_row_length = "rows.first().map_or(0, |row| row.chars().count())";
            statements.push(Statement::new_let("column_count", first_row_length));
        }
        statements
    }

    /// Returns the statements that bind `symbols` to the next row: from the input if `is_streamed`,
    /// and otherwise from `rows`.
    fn format_row_read(&self, is_streamed: bool) -> String {
        let symbol_type = self.symbols.symbol_type;
        let text = match self.syntax {
            _ if !is_streamed => "&rows[row]",
            _ if symbol_type == SymbolType::Token => "read_token_row(&mut input, column_count)",
            GridSyntax::Packed if symbol_type == SymbolType::Byte => {
                return "let symbols = read_row(&mut input, column_count);".into();
            }
            _ if symbol_type == SymbolType::Byte => {
                return "let symbols = &read_spaced_bytes(&mut input, column_count);".into();
            }
            GridSyntax::Packed => "read_token(&mut input)",
            _ => "&read_spaced_row(&mut input, column_count)",
        };
        let symbols = match symbol_type {
            SymbolType::Byte => "text.as_bytes()",
            SymbolType::Character => "&split_symbols(text)",
            SymbolType::Token => "&text[..]",
        };
        let statements = format!("let text = {text};\nlet symbols = {symbols};");
        if is_streamed && self.syntax == GridSyntax::Spaced && symbol_type != SymbolType::Token {
            return statements;
        }
        statements + "\ncheck_input(symbols.len() == column_count, \"a row has the wrong length\");"
    }

    /// Returns the statements that bind `rows` to a grid of floor cells, and then read the list of
    /// walls into `rows` if the template has one.
    fn format_wall_list_read(&self) -> String {
        let [wall, floor] = [CellKind::Wall, CellKind::Floor].map(|kind| {
            self.symbols
                .list_literals(|other_kind| other_kind == kind)
                .into_iter()
                .next()
                .unwrap_or_default()
        });
        let floor_rows = format!("vec![vec![{floor}; column_count]; row_count]");
        if !self.template.has_field(WALL_COUNT) {
            return format!("let rows = {floor_rows};");
        }
        let read_number = format_number_read(EXIT_COORDINATES[0].spec, "");
        let body = format!(
            "let wall_row = {read_number} as i64;\nlet wall_column = {read_number} as i64;\n\
             let wall = to_point(wall_row, wall_column);\nrows[wall.row][wall.column] = {wall};"
        );
        format!("let mut rows = {floor_rows};\n{}", format_block("for _ in 0..wall_count", &body))
    }

    /// Returns the expression for an endpoint. Its row and column come from `fields` if the
    /// template has those fields, and otherwise from `fixed_coordinates`.
    fn format_point(&self, fields: [Field; 2], fixed_coordinates: [i64; 2]) -> String {
        let [row, column] = match fixed_coordinates {
            _ if self.template.has_field(fields[0]) => fields.map(get_variable_name),
            // Every grid has these corners, so they need no range check.
            [-1, -1] => return "Point { row: row_count - 1, column: column_count - 1 }".into(),
            _ if fixed_coordinates.map(usize::try_from) == [Ok(self.config.endpoints.base); 2] => {
                return "Point { row: 0, column: 0 }".into();
            }
            _ => fixed_coordinates.map(|number| number.to_string()),
        };
        format!("to_point({row}, {column})")
    }
}
