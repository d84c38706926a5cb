//! The options of mazes.

use std::cell::OnceCell;

use crate::algorithms::maze::direction::{Direction, DirectionOrder, MoveRun, to_direction_order};
use crate::algorithms::maze::endpoints::OnWall;
use crate::algorithms::maze::grid::Grid;
use crate::algorithms::maze::illegal_moves::list_illegal_moves;
use crate::algorithms::maze::moves::ORTHOGONAL_MOVES;
use crate::algorithms::maze::point::Offset;
use crate::algorithms::maze::rules::{MazeRules, RuleOptions};
use crate::error::Result;
use crate::io::tokens::parse_number;
use crate::io::writer::PaddedText;
use crate::options::flags::{self, Flag};
use crate::options::puzzle_kind::PuzzleKind;
use crate::options::settings::{Options, create_value_error, parse_choice};
use crate::puzzles::maze::directions::{
    Directions, MAX_MOVE_COUNT, are_acyclic, get_move_name, parse_directions, parse_order,
};
use crate::puzzles::maze::endpoint_spec::{EndpointSpec, parse_exit, parse_start};
use crate::puzzles::maze::endpoints::EndpointConfig;
use crate::puzzles::maze::fields::{
    ARRAY_GRID, EXIT_COORDINATES, GRID, GridSyntax, SPACED_GRID, START_COORDINATES, check_fields,
    check_token_grid,
};
use crate::puzzles::maze::instance::MazeInstance;
use crate::puzzles::maze::rule_config::{RuleConfig, create_rule_conflict_error};
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::puzzles::maze::symbols::SymbolTable;
use crate::puzzles::plan::{MoveVocabulary, VocabularyId};
use crate::puzzles::query::RequiredEndpoints;
use crate::puzzles::request::OutputRequest;
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

/// The move code of the first [`MoveRun`]. Each lower code is an index into [`MazeConfig::moves`].
pub const FIRST_RUN_CODE: u8 = MAX_MOVE_COUNT;
/// The maximum value of `--modulus`.
const MAX_MODULUS: u64 = 9_000_000_000_000_000_000;

/// Which routes are requested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RouteMode {
    /// The first least-cost route in tie-break order.
    Shortest,
    /// The first route that a depth-first search finds.
    DepthFirst,
    /// Every route that visits no cell twice, in depth-first order.
    All,
}

/// The validated options of mazes.
#[expect(clippy::struct_excessive_bools, reason = "each is an independent, precomputed property")]
pub struct MazeConfig {
    /// The symbols that the options name.
    pub symbol_options: SymbolOptions,
    /// The meaning of each symbol when a grid is parsed, including the defaults.
    pub symbol_table: SymbolTable,
    /// How the start and the exits are found.
    pub endpoints: EndpointConfig,
    /// Which routes are requested (`--route`).
    pub route_mode: RouteMode,
    /// Whether any move may cost other than 1.
    pub has_costs: bool,
    /// The optional rules.
    pub rules: RuleConfig,
    /// Whether the searches on a byte or bit grid cannot find the best route under these rules.
    pub needs_general_search: bool,
    /// Whether routes are counted, and the moves cannot form a cycle.
    pub has_acyclic_moves: bool,
    /// The value of `--modulus`.
    pub modulus: Option<u64>,
    /// The text of a route cell in `{route_grid}`.
    pub route_text: String,
    /// The value of `--output-wall`.
    pub wall_text: Option<String>,
    /// Whether the output shows or counts single cells, which a thin-wall drawing does not have.
    has_cell_output: bool,
    /// The moves in tie-break order.
    pub moves: Vec<Offset>,
    /// For each of `moves`, its index in `moves_by_name` and in the vocabulary's move names.
    pub name_indexes: Vec<u8>,
    /// The moves in the order of the vocabulary's move names.
    pub moves_by_name: Vec<Offset>,
    /// `moves` as directions, or `None` unless `moves` is exactly the four orthogonal moves.
    pub direction_order: Option<DirectionOrder>,
    /// The names of the moves and of the state fields.
    pub vocabulary: MoveVocabulary,
    /// Whether the output enumerates every route, which can take exponential time.
    pub enumerates_routes: bool,
    /// The rendered text of each combination of four adjacent cells, built on first use.
    pub glyph_table: OnceCell<Vec<PaddedText>>,
}

impl MazeConfig {
    /// Validates `options` and the input `template`, which is `None` without a maze template.
    pub fn new(
        options: &Options,
        template: Option<&InputTemplate>,
        request: &OutputRequest,
    ) -> Result<Self> {
        let endpoints = parse_endpoint_options(options, template, request)?;
        let symbol_options = SymbolOptions::new(options, endpoints.start, endpoints.exit)?;
        if let Some(template) = template {
            check_fields(template, symbol_options.requires_grid())
                .map_err(|error| options.add_label(flags::INPUT, error))?;
        }
        let route_modes = [
            ("shortest", RouteMode::Shortest),
            ("dfs", RouteMode::DepthFirst),
            ("all", RouteMode::All),
        ];
        let route_mode = options.parse(flags::ROUTE, |value| parse_choice(value, &route_modes))?;
        let route_mode = route_mode.unwrap_or(RouteMode::Shortest);
        if route_mode != RouteMode::Shortest {
            options.reject_conflict(flags::FIRE, flags::ROUTE)?;
        }
        options.reject_conflict(flags::ORDER, flags::DIRECTIONS)?;
        options.reject_conflict(flags::COST, flags::FIRE)?;

        let Directions { moves: moves_by_name, weights } = options
            .parse(flags::DIRECTIONS, parse_directions)?
            .unwrap_or_else(|| Directions::from_moves(&ORTHOGONAL_MOVES));
        let rules = RuleConfig::new(options, template, weights, &symbol_options)?;
        check_rule_conflicts(options, &rules, route_mode)?;
        let name_indexes = options
            .parse(flags::ORDER, parse_order)?
            .unwrap_or_else(|| (0..).take(moves_by_name.len()).collect());
        let moves: Vec<_> =
            name_indexes.iter().map(|&index| moves_by_name[usize::from(index)]).collect();
        let RuleOptions { move_weights, forbids_corner_cutting, turn_cost, has_free_moves, .. } =
            rules.as_options();
        let has_general_costs = !move_weights.is_empty() || has_free_moves || turn_cost > 0;
        let has_costs = has_general_costs || symbol_options.weighted_kinds().next().is_some();
        let counts_routes = request.queries.iter().any(|query| query.counts_plans);
        let has_acyclic_moves = counts_routes && are_acyclic(&moves);
        let symbol_table = SymbolTable {
            retains_symbols: request.needs_route_grid,
            ..symbol_options.build_table()
        };
        if let Some(template) = template.filter(|_| symbol_table.has_token_cells()) {
            check_token_grid(
                template,
                symbol_table.has_number_costs,
                options.contains(flags::SENTINEL),
            )
            .map_err(|error| options.add_label(flags::INPUT, error))?;
        }
        Ok(Self {
            needs_general_search: has_general_costs
                || forbids_corner_cutting
                || rules.state_flag.is_some(),
            rules,
            has_acyclic_moves,
            modulus: options.parse(flags::MODULUS, parse_modulus)?,
            route_text: options.get(flags::OUTPUT_ROUTE).unwrap_or("*").into(),
            wall_text: options.get(flags::OUTPUT_WALL).map(String::from),
            has_cell_output: request.needs_route_grid
                || request.queries.iter().any(|query| query.shows_cells),
            symbol_table,
            symbol_options,
            endpoints,
            route_mode,
            has_costs,
            direction_order: to_direction_order(&moves),
            vocabulary: build_vocabulary(&moves_by_name, &name_indexes),
            moves,
            name_indexes,
            moves_by_name,
            enumerates_routes: route_mode == RouteMode::All || counts_routes && !has_acyclic_moves,
            glyph_table: OnceCell::new(),
        })
    }

    /// Returns the movement rules of `maze`, with the moves in tie-break order.
    #[inline]
    pub fn get_rules<'a>(&'a self, maze: &'a MazeInstance) -> MazeRules<'a, MazeInstance> {
        maze.get_rules(&self.moves, self.rules.as_options())
    }

    /// Returns the movement rules of `maze`, with the moves in the order of their names.
    #[inline]
    pub fn get_rules_by_name<'a>(&'a self, maze: &'a MazeInstance) -> MazeRules<'a, MazeInstance> {
        maze.get_rules(&self.moves_by_name, self.rules.as_options())
    }

    /// Whether a rule forbids some moves between floor cells, whatever the state.
    pub fn has_illegal_moves(&self) -> bool {
        self.rules.as_options().forbids_corner_cutting
    }

    /// Converts `maze` to a grid of one byte per cell, with these moves and the illegal ones. Fails
    /// unless there is memory for the grid plus `search_bytes_per_cell` bytes per cell.
    pub fn create_byte_grid(
        &self,
        maze: &MazeInstance,
        search_bytes_per_cell: usize,
    ) -> Result<Grid> {
        if !self.has_illegal_moves() {
            return maze.to_byte_grid(&self.moves, search_bytes_per_cell);
        }
        let mut grid = maze.to_byte_grid(&self.moves, search_bytes_per_cell + size_of::<u32>())?;
        grid.illegal_moves = list_illegal_moves(&grid, &self.moves, self.rules.as_options());
        Ok(grid)
    }

    /// Whether the rules can be applied to the rooms of a thin-wall drawing.
    pub fn supports_drawings(&self) -> bool {
        !(self.has_costs || self.needs_general_search || self.has_cell_output)
            && self.moves.iter().all(|offset| ORTHOGONAL_MOVES.contains(offset))
    }

    /// Returns how `template` writes the cells, which depends on whether a space is a symbol.
    pub fn get_grid_syntax(&self, template: &InputTemplate) -> GridSyntax {
        let has_spaces = self.symbol_options.has_symbol(' ');
        match (template.has_field(GRID), template.has_field(SPACED_GRID)) {
            (true, _) if has_spaces || self.symbol_options.floors().is_none() => {
                GridSyntax::Lines(1)
            }
            (true, _) => GridSyntax::Packed,
            (_, true) if has_spaces => GridSyntax::Lines(2),
            (_, true) => GridSyntax::Spaced,
            _ if template.has_field(ARRAY_GRID) => GridSyntax::Array,
            _ => GridSyntax::WallCells,
        }
    }

    /// Builds [`SymbolOptions::build_explicit_table`] for the grids of `template`.
    pub fn build_explicit_table(&self, template: &InputTemplate) -> SymbolTable {
        self.symbol_options.build_explicit_table(self.get_grid_syntax(template))
    }
}

/// Fails if `--fire` or `--route` needs a search that does not support one of `rules`.
fn check_rule_conflicts(
    options: &Options,
    rules: &RuleConfig,
    route_mode: RouteMode,
) -> Result<()> {
    if !rules.as_options().move_weights.is_empty() {
        options.reject_conflict(flags::DIRECTIONS, flags::FIRE)?;
    }
    let route_setting =
        options.find_setting(flags::ROUTE).filter(|_| route_mode != RouteMode::Shortest);
    match (rules.state_flag, options.find_setting(flags::FIRE).or(route_setting)) {
        (Some(flag), Some(setting)) => {
            Err(create_rule_conflict_error(options, flag, &setting.label()))
        }
        _ => Ok(()),
    }
}

fn parse_modulus(value: &str) -> Result<u64> {
    parse_number(value)
        .filter(|modulus| (1..=MAX_MODULUS).contains(modulus))
        .ok_or_else(|| create_value_error(&format!("an integer from 1 to {MAX_MODULUS}"), value))
}

fn parse_endpoint_options(
    options: &Options,
    template: Option<&InputTemplate>,
    request: &OutputRequest,
) -> Result<EndpointConfig> {
    let plan_endpoints = match (request.needs_plan, request.needs_start) {
        (true, _) => RequiredEndpoints::StartAndExit,
        (false, true) => RequiredEndpoints::Start,
        (false, false) => RequiredEndpoints::None,
    };
    let required =
        request.queries.iter().map(|query| query.endpoints).fold(plan_endpoints, Ord::max);
    let complete_spec =
        |flag: Flag, spec: Option<EndpointSpec>, field: Field, is_required: bool| {
            match (spec, template.is_some_and(|template| template.has_field(field))) {
                (Some(_), true) => {
                    Err(options.create_error(flag, format!("conflicts with {field}; remove one")))
                }
                // 0,0 is a placeholder, which each case replaces with its coordinate fields.
                (None, true) => Ok(EndpointSpec::Coordinates(0, 0)),
                (Some(spec), false) => Ok(spec),
                (None, false) if is_required => Ok(EndpointSpec::Inferred),
                (None, false) => Ok(EndpointSpec::Unused),
            }
        };
    let (start, exit) =
        (options.parse(flags::FROM, parse_start)?, options.parse(flags::TO, parse_exit)?);
    let on_wall_choices =
        [("error", OnWall::Reject), ("walk", OnWall::Walk), ("none", OnWall::NoRoute)];
    Ok(EndpointConfig {
        start: complete_spec(
            flags::FROM,
            start,
            START_COORDINATES[0],
            required >= RequiredEndpoints::Start,
        )?,
        exit: complete_spec(
            flags::TO,
            exit,
            EXIT_COORDINATES[0],
            required == RequiredEndpoints::StartAndExit,
        )?,
        on_wall: options
            .parse(flags::ON_WALL, |value| parse_choice(value, &on_wall_choices))?
            .unwrap_or_default(),
        base: options
            .parse(flags::BASE, |value| parse_choice(value, &[("0", 0), ("1", 1)]))?
            .unwrap_or(0),
    })
}

fn build_vocabulary(moves_by_name: &[Offset], name_indexes: &[u8]) -> MoveVocabulary {
    let mut moves_by_code: Vec<_> = name_indexes.iter().map(|&index| vec![index]).collect();
    moves_by_code.resize(FIRST_RUN_CODE.into(), Vec::new());
    let get_name_index = |direction: Direction| {
        let mut indexed_moves = (0..).zip(moves_by_name);
        indexed_moves
            .find(|&(_, &offset)| offset == direction.offset())
            .map_or(0, |(index, _)| index)
    };
    let last_run = MoveRun::new(Direction::Up, MoveRun::MAX_LENGTH);
    let runs = (0..=last_run.0).map(MoveRun);
    moves_by_code
        .extend(runs.map(|run| vec![get_name_index(run.direction()); run.move_count().into()]));
    let is_default = moves_by_name == ORTHOGONAL_MOVES;
    MoveVocabulary {
        id: VocabularyId { puzzle: PuzzleKind::Maze, variant: 0 },
        move_names: moves_by_name.iter().map(|&offset| get_move_name(offset)).collect(),
        move_summary: if is_default { "right, down, left and up" } else { "the directions" },
        moves_by_code,
        state_fields: vec!["row", "col"],
        name_fields: &[],
        default_state_template: "({row},{col})".into(),
    }
}
