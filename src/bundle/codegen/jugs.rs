//! The snippets for jugs.

use crate::algorithms::jugs::rules::JugIndex;
use crate::algorithms::search::optimal_plans::Objective;
use crate::bundle::codegen::snippets::{PlanSnippets, Search, SolverSnippets};
use crate::bundle::codegen::syntax::{Statement, format_array};
use crate::bundle::codegen::variables::get_variable_name;
use crate::format::notation::Notation;
use crate::puzzles::jugs::config::{Goal, JugConfig};
use crate::puzzles::jugs::fields::{
    AMOUNT, CAPACITIES, START_LEVELS, TARGET_LEVELS, count_jugs, has_any_field,
};
use crate::puzzles::jugs::queries::QUERIES;
use crate::puzzles::jugs::vocabulary::get_jug_letter;
use crate::puzzles::query::find_query;
use crate::puzzles::request::{OutputRequest, Tuning};
use crate::template::input::InputTemplate;
use crate::template::output::OutputToken;

/// The method call that exits the generated program if a search exceeds the state limit.
const UNWRAP_SEARCH: &str =
    "\n    .unwrap_or_else(|_| reject_input(\"the search exceeds the state limit\"))";

/// Returns the snippets that solve a case of `template`.
pub fn create_snippets(
    config: &JugConfig,
    template: &InputTemplate,
    request: &OutputRequest,
    notation: &Notation,
    tuning: Tuning,
) -> SolverSnippets {
    let jug_count = count_jugs(template);
    let (mut setup, mut empty_jug_conditions) = (Vec::new(), Vec::new());
    for jug in (0..jug_count).filter(|&jug| template.has_field(START_LEVELS[jug])) {
        let [level, capacity] = [START_LEVELS[jug], CAPACITIES[jug]].map(get_variable_name);
        setup.push(Statement::new_check(
            &format!("{level} <= {capacity}"),
            "a start level exceeds its capacity",
        ));
        empty_jug_conditions.push(format!("{level} == 0"));
    }
    setup.push(Statement::new_let("problem", format_problem(config, template)));
    let format_query =
        |call: &str| call.replace("indexer", &format_indexer("Dijkstra")) + UNWRAP_SEARCH;
    let mut snippets = SolverSnippets {
        algorithm_directory: "algorithms/jugs",
        constants: vec![
            ("JUG_A", "const JUG_A: usize = 0;".into()),
            ("JUG_B", "const JUG_B: usize = 1;".into()),
        ],
        has_tuned_io: tuning == Tuning::Optimized,
        setup,
        queries: request
            .queries
            .iter()
            .filter_map(|spec| find_query(&QUERIES, spec.name, |query| &query.spec).ok())
            .map(|query| (&query.spec, format_query(query.bundle_call)))
            .collect(),
        plan: create_search_snippets(config.objective, tuning),
        start_state: "problem.start".into(),
        state_fields: (0..jug_count).map(|jug| format!("state[{jug}]")).collect(),
        ..SolverSnippets::default()
    };
    let Some(goal_jugs) = config.get_closed_form_goals(template) else { return snippets };

    let mut closed_form = create_closed_form_snippets(config.objective, goal_jugs);
    if tuning == Tuning::Optimized && notation.move_template == [OutputToken::MoveName] {
        let table = format!("PhraseTable::new(&MOVE_NAMES, {:?})", notation.separator);
        snippets.prelude.push(Statement::new_let("phrases", format!("&mut {table}")));
        closed_form.move_list_text = Some("phrases.format_operations(&plan)".into());
    }
    if empty_jug_conditions.is_empty() {
        snippets.plan = closed_form;
    } else {
        snippets.special_plan = Some((empty_jug_conditions.join(" && "), closed_form));
    }
    snippets
}

fn create_search_snippets(objective: Objective, tuning: Tuning) -> PlanSnippets {
    let (function, algorithm) = match (objective, tuning) {
        (Objective::StepCount, Tuning::Textbook) => ("find_shortest_plan", "Bfs"),
        (Objective::StepCount, Tuning::Optimized) => ("find_shortest_plan_compact", "Bfs"),
        (Objective::Cost, _) => ("find_cheapest_plan", "Dijkstra"),
    };
    let search = format!("{function}(&problem, {}){UNWRAP_SEARCH}", format_indexer(algorithm));
    PlanSnippets {
        search: Search::Plan(format!(
            "find_infeasibility(&problem).map_or_else(|| {search}, |_| None)"
        )),
        may_be_empty: true,
        step_count: "plan.len()".into(),
        cost: "states.windows(2).map(compute_volume_moved).sum::<u128>()".into(),
        states: "replay_levels(&problem, &plan)".into(),
        move_cost: "compute_volume_moved(&states[step - 1..])".into(),
        ..PlanSnippets::default()
    }
}

fn create_closed_form_snippets(objective: Objective, goal_jugs: &[JugIndex]) -> PlanSnippets {
    let goal_jugs =
        format_array(goal_jugs.iter().map(|&jug| format!("JUG_{}", get_jug_letter(jug))));
    let get_cost = match objective {
        Objective::StepCount => "|cycle| cycle.step_count",
        Objective::Cost => "Cycle::compute_volume",
    };
    let search =
        format!("find_best_cycle([capacity_a, capacity_b], amount, &{goal_jugs}, {get_cost})");
    PlanSnippets {
        search: Search::Plan(search),
        step_count: "plan.step_count".into(),
        cost: "plan.compute_volume()".into(),
        states: "replay_levels(&problem, &operations)".into(),
        move_indexes: Some("plan.list_operations()".into()),
        ..create_search_snippets(objective, Tuning::Textbook)
    }
}

fn format_indexer(algorithm: &str) -> String {
    format!("create_state_indexer(&problem, SearchAlgorithm::{algorithm}, 1)")
}

/// Returns the `JugProblem` expression for `config` and the input fields of `template`.
fn format_problem(config: &JugConfig, template: &InputTemplate) -> String {
    let jugs = 0..count_jugs(template);
    let capacities = format_array(jugs.clone().map(|jug| get_variable_name(CAPACITIES[jug])));
    let has_start_levels = has_any_field(template, &START_LEVELS);
    let start_levels = format_array(jugs.clone().map(|jug| match START_LEVELS[jug] {
        field if template.has_field(field) => get_variable_name(field),
        _ if config.full_jug == Some(jug) && !has_start_levels => {
            get_variable_name(CAPACITIES[jug])
        }
        _ => "0".into(),
    }));
    let format_target_level = |jug: usize| match TARGET_LEVELS[jug] {
        field if template.has_field(field) => format!("Some({})", get_variable_name(field)),
        _ => "None".into(),
    };
    let target = match config.get_goal(jugs.len()) {
        _ if !template.has_field(AMOUNT) => {
            format!("Levels(vec!{})", format_array(jugs.map(format_target_level)))
        }
        Goal::InJug(jug) => format!("InJug({jug}, amount)"),
        Goal::InAnyJug => "InAnyJug(amount)".into(),
        Goal::Total => "Total(amount)".into(),
    };
    format!(
        "JugProblem {{\n    capacities: {capacities},\n    start: {start_levels},\n    \
         target: Target::{target},\n    has_tap: {},\n}}",
        config.full_jug.is_none()
    )
}
