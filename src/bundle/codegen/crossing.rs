//! The snippets for crossings.

use crate::bundle::codegen::main_function::format_number_read;
use crate::bundle::codegen::snippets::{PlanSnippets, Search, SolverSnippets};
use crate::bundle::codegen::syntax::{Statement, format_block, format_integer};
use crate::bundle::codegen::variables::get_variable_name;
use crate::puzzles::crossing::fields::{
    CrossingKind, DEFAULT_ROWING_CUB_COUNT, DEFAULT_SEAT_COUNT, PEOPLE, ROWING_CUBS, SEATS, TIMES,
};
use crate::puzzles::crossing::vocabulary::{STATE_FIELDS, StateField};
use crate::template::input::{InputTemplate, get_leading_literal};

/// Returns the snippets that solve a case of `template`.
pub fn create_snippets(template: &InputTemplate) -> SolverSnippets {
    let get_value = |field, default_value: usize| {
        if template.has_field(field) { get_variable_name(field) } else { default_value.to_string() }
    };
    let seat_count = get_value(SEATS, DEFAULT_SEAT_COUNT);
    let rowing_cub_count = get_value(ROWING_CUBS, DEFAULT_ROWING_CUB_COUNT);
    let (mut body, mut setup) = (Vec::new(), Vec::new());
    if template.has_field(SEATS) {
        setup.push(Statement::new_check("seat_count > 0", "the number of seats is 0"));
    }
    let rules = match CrossingKind::from_template(template) {
        CrossingKind::Bridge => {
            body.push(Statement::Code(format_times_read(template)));
            let max_count = format_integer(PEOPLE.spec.max_value);
            let condition = format!("(1..={max_count}).contains(&times.len())");
            setup.push(Statement::new_check(&condition, "the number of people is out of range"));
            setup.push(Statement::new_check("!times.contains(&0)", "a crossing time is 0"));
            "Bridge::new(times)".into()
        }
        CrossingKind::Tigers => {
            let condition = format!("family_count > 0 && family_count >= {rowing_cub_count}");
            setup.push(Statement::new_check(&condition, "there are too few families"));
            format!("Tigers::new(family_count, {seat_count}, {rowing_cub_count})")
        }
        _ => {
            setup.push(Statement::new_check(
                "missionary_count + cannibal_count > 0",
                "there is no traveller",
            ));
            format!("Missionaries::new(missionary_count, cannibal_count, {seat_count})")
        }
    };
    setup.push(Statement::new_let("rules", rules));
    let format_state_field = |&(_, field): &(&str, StateField)| match field {
        StateField::Names(bank) => format!("format_names(&rules, &list_members(&state[{bank}]))"),
        StateField::Boat(bank) => format!("usize::from(step % 2 == {bank})"),
        StateField::Count(bank, traveller) => format!("state[{bank}][{traveller}]"),
    };
    SolverSnippets {
        algorithm_directory: "algorithms/crossing",
        body,
        setup,
        plan: PlanSnippets {
            search: Search::Plan("CrossingRules::find_plan(&rules)".into()),
            step_count: "plan.len()".into(),
            cost: "plan.iter().map(|crew| rules.get_crew_time(crew)).sum::<u128>()".into(),
            states: "replay_banks(&rules, &plan)".into(),
            name_index: Some("(step - 1) % 2".into()),
            crew: "format_names(&rules, &plan[step - 1])".into(),
            move_cost: "rules.get_crew_time(&plan[step - 1])".into(),
            ..PlanSnippets::default()
        },
        start_state: "get_start_banks(&rules)".into(),
        state_fields: STATE_FIELDS.iter().map(format_state_field).collect(),
        ..SolverSnippets::default()
    }
}

/// Returns the statements that read the crossing times into `times`.
fn format_times_read(template: &InputTemplate) -> String {
    let read_time = format_number_read(TIMES.spec, get_leading_literal(template.tail()));
    if template.has_field(PEOPLE) {
        return format!("let times: Vec<_> = (0..person_count).map(|_| {read_time}).collect();");
    }
    let read_others =
        format_block("while has_number_on_line(&input)", &format!("times.push({read_time});"));
    format!("let mut times = vec![{read_time}];\n{read_others}")
}
