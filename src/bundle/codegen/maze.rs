//! The snippets that solve a maze, by its [`SearchPlan`] and the query table.

use crate::algorithms::maze::rules::RuleOptions;
use crate::bundle::codegen::maze_input::{GridStorage, MazeInput};
use crate::bundle::codegen::maze_symbols::BundleSymbols;
use crate::bundle::codegen::snippets::{PlanSnippets, Search, SolverSnippets};
use crate::bundle::codegen::syntax::{Statement, format_block, uses_name};
use crate::error::{Error, Result};
use crate::options::flags;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::endpoint_spec::EndpointSpec;
use crate::puzzles::maze::fields::{BREAKS, GridSyntax};
use crate::puzzles::maze::instance::MoveUnit;
use crate::puzzles::maze::queries::QUERIES;
use crate::puzzles::maze::search_plan::SearchPlan;
use crate::puzzles::maze::symbols::CellKind;
use crate::puzzles::query::{QuerySpec, find_query};
use crate::puzzles::request::{OutputRequest, Tuning};
use crate::template::input::InputTemplate;

/// The expression for the points of the route `plan`.
const ROUTE_POINTS: &str = "list_route_points(start, &plan, &MOVES)";

/// Returns the snippets that solve a case of `template`. Fails if `config` leaves a symbol or an
/// endpoint to inference.
pub fn create_snippets(
    config: &MazeConfig,
    template: &InputTemplate,
    request: &OutputRequest,
    tuning: Tuning,
) -> Result<SolverSnippets> {
    reject_inference(config, template)?;
    let search_plan = SearchPlan::from_config(config, request.move_detail, MoveUnit::Cell, tuning);
    let find_row = |spec: &&QuerySpec| find_query(&QUERIES, spec.name, |query| &query.spec).ok();
    let query_rows = request.queries.iter().filter_map(find_row);
    let queries: Vec<_> =
        query_rows.map(|query| (&query.spec, (query.format_bundle_call)(config, tuning))).collect();
    let search = format_search(search_plan, config);
    let query_calls = queries.iter().map(|(_, call)| call.as_str());
    let calls: Vec<_> = query_calls.chain(request.needs_plan.then_some(search.call())).collect();
    let calls = calls.join("\n");
    let storages = list_storages(config, request, &calls);
    let symbols = BundleSymbols::new(config, template);
    let input = MazeInput::new(config, template, &symbols, &storages);
    let mut setup = input.list_endpoint_statements(search_plan);
    let needs_illegal_moves = config.has_illegal_moves() && uses_name(&calls, "grid");
    setup.extend(list_rule_statements(config, template, storages[0], needs_illegal_moves));
    let (start, exit) = (config.endpoints.start, config.endpoints.exit);
    let (cost, move_cost) = if config.has_costs {
        (
            "rules.compute_route_cost(start, &plan)",
            "rules.apply_move(states[step - 1], plan[step - 1].into()).unwrap().1",
        )
    } else {
        ("step_count", "1")
    };
    let is_packed =
        matches!(config.get_grid_syntax(template), GridSyntax::Packed | GridSyntax::Lines(1));
    let route_grid = format!(
        "format_route_grid(&cell_texts, &{ROUTE_POINTS}, &{}, {:?}, {:?})",
        symbols.format_marker_texts(),
        config.route_text,
        if is_packed { "" } else { " " }
    );
    let move_weights = config.rules.as_options().move_weights;
    // Only the cost of a move depends on more of the state than its point.
    let (states, start_state, point) = if config.has_costs {
        ("rules.list_states(start, &plan)", "rules.get_start_state(start)", "state.point")
    } else {
        (ROUTE_POINTS, "start", "state")
    };
    let base_suffix = if config.endpoints.base > 0 { " + 1" } else { "" };
    Ok(SolverSnippets {
        algorithm_directory: "algorithms/maze",
        constants: vec![
            (
                "MOVES",
                format!("const MOVES: [Offset; {}] = {:?};", config.moves.len(), config.moves),
            ),
            (
                "MOVE_WEIGHTS",
                format!("const MOVE_WEIGHTS: [u8; {}] = {move_weights:?};", move_weights.len()),
            ),
        ],
        body: input.list_grid_statements(),
        setup,
        queries,
        plan: PlanSnippets {
            search,
            may_be_empty: start.marker().is_none() || exit.marker().is_none(),
            step_count: "plan.len()".into(),
            cost: cost.into(),
            states: states.into(),
            move_cost: move_cost.into(),
            start_cost: "Terrain::get_cost(rules.terrain, start).map_or(0, u64::from)".into(),
            route_grid,
            ..PlanSnippets::default()
        },
        start_state: start_state.into(),
        state_fields: vec![
            format!("{point}.row{base_suffix}"),
            format!("{point}.column{base_suffix}"),
        ],
        name_indexes: Some(config.name_indexes.clone()),
        ..SolverSnippets::default()
    })
}

/// Returns the data structures that `calls`, the code of the search and the queries, needs. The
/// first one is the terrain of the movement rules.
fn list_storages(config: &MazeConfig, request: &OutputRequest, calls: &str) -> Vec<GridStorage> {
    let needs_bits = uses_name(calls, "bit_grid");
    let needs_cells = !config.symbol_options.fits_byte_grid();
    let has_other_terrain = needs_cells || needs_bits && !config.has_costs;
    let needs_bytes = uses_name(calls, "grid") || !has_other_terrain;
    let storages = [
        (GridStorage::Cells, needs_cells),
        (GridStorage::Bytes, needs_bytes),
        (GridStorage::Bits, needs_bits),
        (GridStorage::Texts, request.needs_route_grid),
    ];
    storages.into_iter().filter_map(|(storage, is_needed)| is_needed.then_some(storage)).collect()
}

/// Returns the statements that bind `rules` on `terrain`, and for a general search `problem` and
/// `indexer`. If `needs_illegal_moves`, they also store the illegal moves in `grid`.
fn list_rule_statements(
    config: &MazeConfig,
    template: &InputTemplate,
    terrain: GridStorage,
    needs_illegal_moves: bool,
) -> Vec<Statement> {
    let RuleOptions {
        move_weights,
        forbids_corner_cutting,
        key_count,
        max_break_count,
        turn_cost,
        start_heading,
        has_free_moves,
    } = config.rules.as_options();
    let fields = [
        (!move_weights.is_empty(), "move_weights: &MOVE_WEIGHTS,\n".to_owned()),
        (forbids_corner_cutting, "forbids_corner_cutting: true,\n".into()),
        (key_count > 0, format!("key_count: {key_count},\n")),
        (max_break_count > 0, format!("max_break_count: {max_break_count},\n")),
        (template.has_field(BREAKS), "max_break_count,\n".into()),
        (turn_cost > 0, format!("turn_cost: {turn_cost},\nstart_heading: {start_heading:?},\n")),
        (has_free_moves, "has_free_moves: true,\n".into()),
    ];
    let fields: String =
        fields.into_iter().filter_map(|(is_set, field)| is_set.then_some(field)).collect();
    let constructor =
        if terrain == GridStorage::Bytes { "create_grid_rules" } else { "MazeRules::new" };
    let mut rules = format!("{constructor}(&{}, &MOVES)", terrain.variable_name());
    if !fields.is_empty() {
        rules = format!("MazeRules {{ options, ..{rules} }}");
    }
    let indexer = "problem.create_indexer()\n    \
                   .unwrap_or_else(|| reject_input(\"the state space is too large\"))";
    let mut statements = vec![
        Statement::new_let(
            "options",
            format_block("RuleOptions", &(fields + "..RuleOptions::default()")),
        ),
        Statement::new_let("rules", rules),
        Statement::new_let("problem", "MazeProblem::new(&rules, start, &exits)"),
        Statement::new_let("indexer", indexer),
    ];
    if needs_illegal_moves {
        let code = "grid.illegal_moves = list_illegal_moves(&grid, &MOVES, options);";
        statements.insert(1, Statement::Code(code.into()));
    }
    statements
}

/// Returns the call of the algorithm of `search_plan`.
fn format_search(search_plan: SearchPlan, config: &MazeConfig) -> Search {
    const ENUMERATOR: &str = "RouteEnumerator::new(grid.clone(), start, &exits)";
    Search::Plan(match search_plan {
        SearchPlan::Bfs => "find_shortest_route(&grid, start, &exits)".into(),
        SearchPlan::BfsDistanceOnly => {
            let call = "find_shortest_distance(&grid, start, &exits)".into();
            return Search::Number { variable: "step_count", call };
        }
        SearchPlan::BranchlessBfs => "find_route_branchless(grid.clone(), start, &exits)".into(),
        SearchPlan::BitGridBfs(_) => {
            let fires = if config.symbol_options.get_symbols(CellKind::Fire).is_some() {
                "fires"
            } else {
                "[]"
            };
            format!("find_route_optimized(&bit_grid, start, &exits, &{fires}, &MOVES)")
        }
        SearchPlan::FireBfs => "find_escape_route(&grid, start, &exits, &fires)".into(),
        SearchPlan::Dijkstra => "find_cheapest_route(&grid, start, &exits)".into(),
        SearchPlan::Dial => "find_cheapest_route_dial(grid.clone(), start, &exits)".into(),
        SearchPlan::DialCostOnly => {
            let call = "compute_least_cost_dial(grid.clone(), start, &exits)".into();
            return Search::Number { variable: "cost", call };
        }
        SearchPlan::WeightedCostOnly => {
            let call = "compute_weighted_cost(&grid, &MOVE_WEIGHTS, start, &exits)".into();
            return Search::Number { variable: "cost", call };
        }
        SearchPlan::StateBfs => "find_shortest_plan(&problem, indexer).unwrap_or(None)".into(),
        SearchPlan::LayeredBfs => {
            "find_route_layered(&rules, start, &exits, StateIndexer::index_count(&indexer))".into()
        }
        SearchPlan::StateDijkstra => "find_cheapest_plan(&problem, indexer).unwrap_or(None)".into(),
        SearchPlan::Dfs => format!("{ENUMERATOR}.next_route().map(Vec::from)"),
        SearchPlan::AllRoutes => return Search::AllPlans(ENUMERATOR.into()),
    })
}

/// Fails if the options leave a symbol or an endpoint to inference, and names the options to add.
fn reject_inference(config: &MazeConfig, template: &InputTemplate) -> Result<()> {
    let symbols = &config.symbol_options;
    let needs_symbols =
        config.get_grid_syntax(template) != GridSyntax::WallCells && !symbols.has_numeric_cells();
    // `--cost` can name the floor symbol too.
    let floor = config.build_explicit_table(template).get_symbol(CellKind::Floor);
    let requirements = [
        (flags::WALL, needs_symbols && symbols.walls().is_none()),
        (flags::FLOOR, needs_symbols && !floor.is_some_and(|floor| symbols.has_symbol(floor))),
        (flags::FROM, symbols.start == EndpointSpec::Inferred),
        (flags::TO, symbols.exit == EndpointSpec::Inferred),
    ];
    let missing_labels: Vec<_> = requirements
        .iter()
        .filter(|&&(_, is_missing)| is_missing)
        .map(|(flag, _)| flag.label())
        .collect();
    if missing_labels.is_empty() {
        return Ok(());
    }
    Err(Error::new_usage(format!(
        "a bundle cannot infer symbols or endpoints; add {}",
        missing_labels.join(", ")
    )))
}
