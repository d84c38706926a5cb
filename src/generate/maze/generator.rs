//! The maze implementation of [`PuzzleGenerator`], which `gen`, `stress` and `validate` call.
//!
//! A maze case is an [`EditableGrid`]: its cells and two *endpoints*, the start and the exit.
//! [`generate_grid`] builds one random candidate. The caller checks it, and retries until a
//! candidate satisfies the input template's bounds and the *promises* (the constraints that
//! `--promise` names, such as `walled`: every border cell is a wall).
//!
//! Throughout, [`MazeConfig`] holds the maze options (symbols, moves, `--from`, `--to`), and
//! [`GeneratorConfig`] holds the input template, the promises and the KIND argument of `gen`.

use std::iter;
use std::ops::RangeInclusive;

use crate::algorithms::maze::point::Point;
use crate::allocation::check_allocation;
use crate::error::Result;
use crate::format::Format;
use crate::format::promise::WALLED;
use crate::generate::alphabet::Alphabet;
use crate::generate::case::{GeneratedCase, Scale};
use crate::generate::config::GeneratorConfig;
use crate::generate::maze::constraints::{self, SHARED_SIDE_FIELDS};
use crate::generate::maze::edge_cases::classify_maze;
use crate::generate::maze::editable_grid::{EditableGrid, Pattern};
use crate::generate::maze::representation::{can_represent_walls, fit_endpoints, may_block_exit};
use crate::generate::maze::{keys, text, variation, worst_cases};
use crate::generate::puzzle_generator::PuzzleGenerator;
use crate::io::scanner::Scanner;
use crate::io::tokens::saturate_to_usize;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{ARRAY_GRID, BREAKS, COLUMNS, ROWS, SIDE, is_sized};
use crate::puzzles::maze::symbols::CellKind;
use crate::random::Random;
use crate::template::fields::{Field, FieldValues};

/// The side length if neither `--size` nor the template's bounds specify one.
const DEFAULT_SIDE_LENGTH: u64 = 21;
const MAX_SIDE_LENGTH: u64 = 10_001;
/// The side length of the smallest grid that has a cell inside its border.
const MIN_BORDERED_SIDE_LENGTH: u64 = 3;
/// An upper bound on the memory per cell, for the grid and its text together.
const BYTES_PER_CELL: usize = 16;
/// The maximum of `{breaks}` if the template has no bounds for it.
const DEFAULT_MAX_BREAK_COUNT: u64 = 3;
/// The probability, in percent, of making the exit a wall where the format allows that.
const BLOCKED_EXIT_PERCENT: usize = 8;
/// Classifying edge cases takes several searches, so it is skipped from this cell count upward.
const CLASSIFICATION_CELL_LIMIT: usize = 1000;

impl PuzzleGenerator for MazeConfig {
    fn kinds(&self) -> &'static [&'static str] {
        &["maze", "perfect", "braided", "scatter", "room", "serpentine", "spiral"]
    }

    /// Every kind except the default, `maze`, names one wall pattern.
    fn pattern_kinds(&self) -> &'static [&'static str] {
        &self.kinds()[1..]
    }

    fn get_default_template(&self, _kind: &str, _format: &Format) -> String {
        // Among numbers, a size line could be mistaken for a row.
        if self.symbol_table.has_token_cells() { "{array_grid}" } else { "{rows} {cols}\n{grid}" }
            .into()
    }

    fn get_size_range(&self, _config: &GeneratorConfig) -> RangeInclusive<u64> {
        DEFAULT_SIDE_LENGTH..=MAX_SIDE_LENGTH
    }

    fn generate_case(
        &self,
        config: &GeneratorConfig,
        scale: Scale,
        attempt_number: usize,
        random: &mut Random,
    ) -> Result<GeneratedCase> {
        let grid = generate_grid(self, config, scale, attempt_number, random)?;
        Ok(create_case(config, grid, scale, random))
    }

    /// Moves the endpoints of a grid that the shrinker has reduced to positions that the format can
    /// represent, and makes them floor. Returns `None` if a required position is outside the grid.
    fn repair_case(
        &self,
        config: &GeneratorConfig,
        mut case: GeneratedCase,
    ) -> Option<GeneratedCase> {
        let grid = case.grid.as_mut()?;
        // An exit on a wall is preserved, since it may be the cause of the program's failure.
        let is_exit_blocked = grid.is_wall(grid.exit) && may_block_exit(self, config);
        (grid.start, grid.exit) = fit_endpoints(self, config, grid)?;
        for (spec, point) in [(self.endpoints.exit, grid.exit), (self.endpoints.start, grid.start)]
        {
            let is_valid = grid.get(point).is_floor() || (is_exit_blocked && point != grid.start);
            if spec != EndpointSpec::Unused && !is_valid {
                grid.set(point, CellKind::Floor);
            }
        }
        Some(case)
    }

    /// Returns the values of the fields for dimensions, endpoint coordinates and the wall count.
    fn get_field_values(&self, config: &GeneratorConfig, case: &GeneratedCase) -> FieldValues {
        text::get_field_values(self, config, case)
    }

    /// Appends the grid to `output`, as rows of symbols or as a list of wall coordinates.
    fn write_body(&self, config: &GeneratorConfig, case: &GeneratedCase, output: &mut String) {
        if let Some(grid) = &case.grid {
            text::write_grid(self, config, grid, output);
        }
    }

    /// If the template has no dimension fields, a blank line must terminate each grid.
    fn get_case_separator(&self, config: &GeneratorConfig) -> &'static str {
        if is_sized(&config.template) || config.template.has_field(ARRAY_GRID) { "" } else { "\n" }
    }

    fn parse_case(
        &self,
        config: &GeneratorConfig,
        input: &mut Scanner<'_>,
    ) -> Result<GeneratedCase> {
        text::parse_case(self, config, input)
    }

    /// Rejects a list of wall coordinates that contains the same cell twice.
    fn reject_duplicates(
        &self,
        config: &GeneratorConfig,
        case_text: &str,
        first_line: u64,
    ) -> Result<()> {
        text::reject_duplicate_walls(self, config, case_text, first_line)
    }

    /// Returns the symbols that `validate` accepts in a grid, or `None` for wall coordinates.
    fn get_body_alphabet(&self, config: &GeneratorConfig) -> Option<Alphabet> {
        text::build_alphabet(self, config)
    }

    /// Checks the bounds on the side lengths, and the promises about walls, endpoints and routes.
    fn check_constraints(&self, config: &GeneratorConfig, case: &GeneratedCase) -> Result<()> {
        constraints::check_case(self, config, case)
    }

    /// Whether the format can represent the grid, and its answer is unambiguous and tractable.
    fn is_suitable_test(&self, config: &GeneratorConfig, case: &GeneratedCase) -> bool {
        case.grid.as_ref().is_none_or(|grid| constraints::is_suitable_grid(self, config, grid))
    }

    /// Returns names such as `no-wall` and `blocked-exit`. The result is empty for a grid that does
    /// not parse, and for a large grid, which the template's lower bounds may force.
    fn classify_edge_cases(
        &self,
        config: &GeneratorConfig,
        case: &GeneratedCase,
    ) -> Vec<&'static str> {
        match &case.grid {
            Some(grid) if grid.cells.len() < CLASSIFICATION_CELL_LIMIT => {
                text::reparse_case(self, config, case)
                    .and_then(|maze| classify_maze(self, grid, &maze))
                    .unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    /// Returns configurations for a grid without interior walls that has the minimum row count, and
    /// for one that has the minimum column count. A template with `{side}` allows only square
    /// grids, so it has neither.
    fn list_boundary_configs(
        &self,
        config: &GeneratorConfig,
    ) -> Vec<(&'static str, GeneratorConfig)> {
        if config.template.has_field(SIDE) {
            return Vec::new();
        }
        let promised_min = if config.has_promise(WALLED) { MIN_BORDERED_SIDE_LENGTH } else { 0 };
        let fix_at_min = |dimension_field| {
            let min_length = iter_bounding_fields(dimension_field)
                .map(|field| config.get_min(field, 1))
                .fold(promised_min, u64::max);
            GeneratorConfig { kind: "room", ..config.with_fixed_field(dimension_field, min_length) }
        };
        vec![("fewest-rows", fix_at_min(ROWS)), ("fewest-columns", fix_at_min(COLUMNS))]
    }

    /// Returns the grids of [`worst_cases`], with the format's border and cell costs.
    fn construct_worst_cases(
        &self,
        config: &GeneratorConfig,
        size: u64,
        random: &mut Random,
    ) -> Vec<(&'static str, GeneratedCase)> {
        let scale = Scale::Exactly(size);
        let Ok(dimensions) = sample_dimensions(config, scale, random) else { return Vec::new() };
        let (has_walls, exit_spec) = (can_represent_walls(self, config), self.endpoints.exit);
        // Under `--to border`, a border with one opening prevents an early exit.
        let has_border = config.has_promise(WALLED) || exit_spec.is_border() && has_walls;
        let [row_count, column_count] = get_inner_dimensions(dimensions, has_border);
        if row_count.min(column_count) < worst_cases::MIN_SIDE_LENGTH
            || self.endpoints.start == EndpointSpec::Unused
        {
            return Vec::new();
        }
        let mut grids =
            vec![("large-frontier", worst_cases::create_large_frontier(row_count, column_count))];
        if has_walls && self.symbol_options.get_symbols(CellKind::Fire).is_some() {
            grids.extend(worst_cases::create_long_fire_routes(row_count, column_count, random));
        }
        let fit_to_format = |(name, mut grid): (_, EditableGrid)| {
            if has_border {
                grid = grid.with_wall_border();
            }
            if exit_spec.is_border() {
                worst_cases::open_border_at_exit(&mut grid);
                grid.exit = grid.start;
            }
            // `is_suitable_test` rejects the grid if the format cannot represent these endpoints.
            variation::add_weighted_cells(self, &mut grid, random);
            variation::fit_wall_count(config, &mut grid, random);
            (name, create_case(config, grid, scale, random))
        };
        grids.into_iter().map(fit_to_format).collect()
    }
}

/// Creates the case of `grid`, with a random value for `{breaks}` if the template has that field.
fn create_case(
    config: &GeneratorConfig,
    grid: EditableGrid,
    scale: Scale,
    random: &mut Random,
) -> GeneratedCase {
    let mut case = GeneratedCase::from_grid(grid);
    if config.template.has_field(BREAKS) {
        let range = config.get_range(BREAKS, 0..=DEFAULT_MAX_BREAK_COUNT, scale.size());
        case.values.set(BREAKS, Scale::UpTo(scale.size()).sample_value(range, random));
    }
    case
}

/// Generates one candidate grid, whose side lengths are given by `scale` within the template's
/// bounds. `attempt_number` counts the candidates for the current case, from 1. Returns an error
/// if the grid cannot be allocated.
///
/// The output for a seed depends on the order of the steps, since they share `random`.
fn generate_grid(
    maze_config: &MazeConfig,
    config: &GeneratorConfig,
    scale: Scale,
    attempt_number: usize,
    random: &mut Random,
) -> Result<EditableGrid> {
    // 1. Sample the dimensions.
    let [row_count, column_count] = sample_dimensions(config, scale, random)?;

    // 2. Generate the walls. Under `--to border` every floor cell on the border is an exit, so a
    // named pattern, which starts in a corner, would be solved in 0 moves. It is therefore enclosed
    // in a wall border, which counts toward the dimensions.
    let named_pattern = parse_pattern(config.kind);
    let is_walled = config.has_promise(WALLED);
    let needs_enclosure = maze_config.endpoints.exit.is_border()
        && named_pattern.is_some()
        && row_count.min(column_count) as u64 >= MIN_BORDERED_SIDE_LENGTH;
    let has_border = is_walled || needs_enclosure;
    let [inner_row_count, inner_column_count] =
        get_inner_dimensions([row_count, column_count], has_border);
    let mut grid = match named_pattern {
        Some(pattern) => EditableGrid::new(pattern, inner_row_count, inner_column_count, random),
        None => variation::generate_varied_grid(
            maze_config,
            [inner_row_count, inner_column_count],
            attempt_number,
            random,
        ),
    };
    if has_border {
        grid = grid.with_wall_border();
    }
    if needs_enclosure && !is_walled {
        // The route runs backward through the pattern, to one opening above its top left cell.
        grid.start = grid.exit;
        grid.set(Point { row: 0, column: 1 }, CellKind::Floor);
    }

    // 3. Add fire cells, if the options define a symbol for them.
    if maze_config.symbol_options.get_symbols(CellKind::Fire).is_some() {
        variation::add_fires(&mut grid, random);
    }

    // 4. Move the endpoints to positions that the format can represent, and make them floor. If
    // there are no such positions, the caller rejects the candidate.
    let (start, exit) =
        fit_endpoints(maze_config, config, &grid).unwrap_or((grid.start, grid.exit));
    grid = grid.with_endpoints(start, exit);

    // 5. Add keys and doors. A named pattern stays solvable, so that it tests its shape.
    let key_count = maze_config.rules.as_options().key_count;
    if key_count > 0 && (named_pattern.is_some() || random.next_bool(50)) {
        keys::add_reachable_keys(key_count, &maze_config.moves, &mut grid, random);
    } else {
        keys::add_random_keys(key_count, &mut grid, random);
    }

    // 6. Adapt the cells to the format. If the output needs no start, as when it only counts
    // regions, the endpoint cells need not be floor.
    if maze_config.symbol_options.start == EndpointSpec::Unused && named_pattern.is_none() {
        for point in [start, exit] {
            grid.set(point, CellKind::from_is_floor(random.next_bool(50)));
        }
    }
    if !can_represent_walls(maze_config, config) {
        grid.cells
            .iter_mut()
            .filter(|cell| **cell == CellKind::Wall)
            .for_each(|cell| *cell = CellKind::Floor);
    }
    variation::add_weighted_cells(maze_config, &mut grid, random);

    // 7. Occasionally make the exit a wall, an edge case that programs often mishandle.
    if may_block_exit(maze_config, config)
        && named_pattern.is_none()
        && start != exit
        && random.next_bool(BLOCKED_EXIT_PERCENT)
    {
        grid.set(exit, CellKind::Wall);
    }

    // 8. Add or remove walls to satisfy any bounds of the field `{walls}`.
    variation::fit_wall_count(config, &mut grid, random);
    Ok(grid)
}

/// Samples the row count and the column count, which are equal if the template has `{side}`.
/// Returns an error if such a grid cannot be allocated.
fn sample_dimensions(
    config: &GeneratorConfig,
    scale: Scale,
    random: &mut Random,
) -> Result<[usize; 2]> {
    let row_count = sample_side_length(config, ROWS, scale, random);
    let column_count = if config.template.has_field(SIDE) {
        row_count
    } else {
        sample_side_length(config, COLUMNS, scale, random)
    };
    check_allocation(row_count.saturating_mul(column_count).saturating_mul(BYTES_PER_CELL))?;
    Ok([row_count, column_count])
}

/// Returns `dimensions` without the wall border if `has_border`, but at least 1 x 1.
fn get_inner_dimensions(dimensions: [usize; 2], has_border: bool) -> [usize; 2] {
    dimensions.map(|length| length.saturating_sub(if has_border { 2 } else { 0 }).max(1))
}

/// Returns the wall pattern that `kind` names, or `None` for `maze`, whose pattern is random.
fn parse_pattern(kind: &str) -> Option<Pattern> {
    // `Scatter` takes the wall percentage, and `Serpentine` the corridor width.
    Some(match kind {
        "perfect" => Pattern::Perfect,
        "braided" => Pattern::Braided,
        "scatter" => Pattern::Scatter(30),
        "room" => Pattern::Scatter(0),
        "serpentine" => Pattern::Serpentine(1),
        "spiral" => Pattern::Spiral,
        _ => return None,
    })
}

/// Yields the fields whose bounds apply to `dimension_field` (`{rows}` or `{cols}`): that field,
/// and then those that bound both dimensions (`{side}`, `{grid}` and `{spaced_grid}`).
fn iter_bounding_fields(dimension_field: Field) -> impl Iterator<Item = Field> {
    iter::once(dimension_field).chain(SHARED_SIDE_FIELDS)
}

/// Samples the value of `dimension_field`, within the first bounds that apply to it.
fn sample_side_length(
    config: &GeneratorConfig,
    dimension_field: Field,
    scale: Scale,
    random: &mut Random,
) -> usize {
    let bounding_field = iter_bounding_fields(dimension_field)
        .find(|&field| config.template.get_bounds(field).is_some())
        .unwrap_or(dimension_field);
    let max_length = scale.size().min(MAX_SIDE_LENGTH);
    let length_range = config.get_range(bounding_field, 1..=scale.size(), max_length);
    saturate_to_usize(scale.sample_dimension(length_range, random))
}
