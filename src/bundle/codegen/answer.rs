//! The part of a bundle's `main` that solves one case and writes the answer.

use crate::bundle::codegen::snippets::{PlanSnippets, Search, SolverSnippets};
use crate::bundle::codegen::syntax::{
    FormatArguments, Statement, count_uses, format_block, format_if_else, format_match,
    prepend_statements, to_pattern, uses_name,
};
use crate::bundle::codegen::variables::get_variable_name;
use crate::format::notation::Notation;
use crate::puzzles::query::ResultKind;
use crate::template::output::OutputToken;

// The generated variables that hold the text of a list.
const MOVE_LIST: &str = "move_list";
const STATE_LIST: &str = "state_list";

/// Returns the statements that compute the queries, search for a plan if `needs_plan`, and write
/// `output`, or `none` if there is no solution.
pub fn generate_answer(
    [output, none]: [&[OutputToken]; 2],
    needs_plan: bool,
    notation: &Notation,
    snippets: &SolverSnippets,
) -> String {
    let create_generator = |plan| AnswerGenerator { notation, snippets, plan };
    let generator = create_generator(&snippets.plan);
    // Without a plan, the count of plans is 0.
    let substitute_zero = |token: &OutputToken| match token {
        OutputToken::Query(_) => OutputToken::Literal("0".into()),
        OutputToken::Plural(number) if matches!(**number, OutputToken::Query(_)) => {
            OutputToken::Literal("s".into())
        }
        _ => token.clone(),
    };
    let unsolved_code =
        generator.generate_write(&none.iter().map(substitute_zero).collect::<Vec<_>>());
    let mut code = match &snippets.special_plan {
        _ if !needs_plan => generator.generate_write(output),
        Some((condition, special_plan)) => format_if_else(
            condition,
            &create_generator(special_plan).generate_search(output, &unsolved_code),
            &generator.generate_search(output, &unsolved_code),
        ),
        None => generator.generate_search(output, &unsolved_code),
    };
    for (query, expression) in &snippets.queries {
        let name = query.name;
        code = match query.result_kind {
            ResultKind::Number | ResultKind::Grid => format!("let {name} = {expression};\n{code}"),
            ResultKind::List | ResultKind::JoinedList => format!(
                "let {name} = {expression};\n\
                 let {name}: Vec<_> = {name}.iter().map(ToString::to_string).collect();\n\
                 let {name} = {name}.join({:?});\n{code}",
                query.get_separator(&notation.separator)
            ),
            ResultKind::OptionalNumber => format_match(
                expression,
                &[(format!("Some({name})"), &code), ("None".into(), &unsolved_code)],
            ),
        };
    }
    // An algorithm that modifies its grid needs a copy only if other code uses the grid too.
    let is_grid_shared =
        count_uses(&code, "grid") > 1 || uses_name(&code, "rules") || uses_name(&code, "is_floor");
    if is_grid_shared { code } else { code.replace("(grid.clone()", "(grid") }
}

/// Returns the definition of the constant `MOVE_NAMES`, indexed like the moves of a plan.
pub fn format_move_names(notation: &Notation, snippets: &SolverSnippets) -> String {
    let mut names: Vec<_> = notation.move_names.iter().map(String::as_str).collect();
    if let Some(indexes) = &snippets.name_indexes {
        names = indexes.iter().map(|&index| names[usize::from(index)]).collect();
    }
    if (AnswerGenerator { notation, snippets, plan: &snippets.plan }).writes_letters() {
        format!("const MOVE_NAMES: &[u8] = b\"{}\";", names.concat().as_bytes().escape_ascii())
    } else {
        format!("const MOVE_NAMES: [&str; {}] = {names:?};", names.len())
    }
}

/// Generates the code that runs the search of one [`PlanSnippets`] and writes its answer.
struct AnswerGenerator<'a> {
    notation: &'a Notation,
    snippets: &'a SolverSnippets,
    plan: &'a PlanSnippets,
}

impl AnswerGenerator<'_> {
    /// Returns the code that runs the search, and then writes the template `output` for a plan, or
    /// runs `unsolved_code` if there is no plan.
    fn generate_search(&self, output: &[OutputToken], unsolved_code: &str) -> String {
        let solved_code = self.generate_write(output);
        // An empty list of moves omits the whitespace around it.
        let is_padded_list = |token: &OutputToken| match token {
            OutputToken::Moves { leading_whitespace, trailing_whitespace } => {
                leading_whitespace.len() + trailing_whitespace.len() > 0
            }
            _ => false,
        };
        let empty_plan_code =
            (self.plan.may_be_empty && output.iter().any(is_padded_list)).then(|| {
                let tokens =
                    output.iter().filter(|token| !matches!(token, OutputToken::Moves { .. }));
                self.generate_write(&tokens.cloned().collect::<Vec<_>>())
            });
        let is_empty =
            format!("{} == 0", self.plan.step_count).replace(".len() == 0", ".is_empty()");
        let list_arms = |variable| {
            let pattern = format!("Some({})", to_pattern(variable, &solved_code));
            [(pattern, &*solved_code), ("None".into(), unsolved_code)]
        };
        match &self.plan.search {
            Search::Plan(search) => {
                let arms = empty_plan_code
                    .iter()
                    .map(|code| (format!("Some(plan) if {is_empty}"), &**code));
                format_match(search, &arms.chain(list_arms("plan")).collect::<Vec<_>>())
            }
            Search::Number { variable, call } => format_match(call, &list_arms(variable)),
            Search::AllPlans(search) => {
                let body = match &empty_plan_code {
                    Some(code) => format_if_else(&is_empty, code, &solved_code),
                    None => solved_code.clone(),
                };
                let loop_header =
                    format!("while let Some({}) = search.next_route()", to_pattern("plan", &body));
                format!(
                    "let mut search = {search};\nlet mut is_solved = false;\n{}\n{}",
                    format_block(&loop_header, &format!("is_solved = true;\n{body}")),
                    format_block("if !is_solved", unsolved_code)
                )
            }
        }
    }

    /// Returns the statements that write the answer template `tokens`.
    fn generate_write(&self, tokens: &[OutputToken]) -> String {
        let mut arguments = FormatArguments::default();
        for token in tokens {
            match token {
                OutputToken::Literal(text) => arguments.push_literal(text),
                OutputToken::Start => arguments.push_expression("start_text"),
                OutputToken::Moves { leading_whitespace, trailing_whitespace } => {
                    arguments.push_literal(leading_whitespace);
                    arguments.push_expression(MOVE_LIST);
                    arguments.push_literal(trailing_whitespace);
                }
                OutputToken::States => arguments.push_expression(STATE_LIST),
                OutputToken::RouteGrid => arguments.push_expression("route_grid"),
                OutputToken::Skip => arguments.push_literal("?"),
                _ => arguments.push_expression(self.get_expression(token)),
            }
        }
        let plan = self.plan;
        let mut statements = vec![
            Statement::new_let("operations", plan.move_indexes.clone().unwrap_or_default()),
            Statement::new_let("states", &plan.states),
            Statement::new_let("route_grid", &plan.route_grid),
            Statement::new_let("start_text", self.format_start()),
            Statement::new_let("names", self.format_name_iterator()),
            Statement::new_let(MOVE_LIST, self.format_move_list()),
            Statement::new_let(
                STATE_LIST,
                self.format_list("0..states.len()", &self.notation.state_template),
            ),
        ];
        let totals = [("step_count", &plan.step_count), ("cost", &plan.cost)].into_iter();
        let is_bound =
            |name| matches!(plan.search, Search::Number { variable, .. } if variable == name);
        let unbound_totals = totals.filter(|&(name, _)| !is_bound(name));
        statements
            .splice(2..2, unbound_totals.map(|(name, value)| Statement::new_let(name, value)));
        let is_text = |expression: &String| matches!(expression.as_str(), MOVE_LIST | STATE_LIST);
        let write_statements =
            if self.snippets.has_tuned_io && arguments.expressions.iter().all(is_text) {
                arguments.to_byte_writes()
            } else {
                arguments.to_write_statement()
            };
        prepend_statements(&statements, write_statements)
    }

    /// The variable that holds the list of moves.
    fn move_variable(&self) -> &'static str {
        if self.plan.move_indexes.is_some() { "operations" } else { "plan" }
    }

    /// Returns an iterator over the names of the moves.
    fn format_name_iterator(&self) -> String {
        format!("{}.iter().map(|&index| MOVE_NAMES[usize::from(index)])", self.move_variable())
    }

    fn format_move_list(&self) -> String {
        if let Some(text) = &self.plan.move_list_text {
            text.clone()
        } else if self.writes_letters() {
            "String::from_utf8(names.collect()).unwrap()".into()
        } else if self.writes_only_names() {
            format!("names{}", self.format_join())
        } else {
            self.format_list(
                &format!("1..={}.len()", self.move_variable()),
                &self.notation.move_template,
            )
        }
    }

    /// Returns an expression that joins the text of `item_template` for each step in `range`.
    fn format_list(&self, range: &str, item_template: &[OutputToken]) -> String {
        let body = prepend_statements(
            &[Statement::new_let("state", "&states[step]")],
            self.format_item(item_template),
        );
        let closure = format_block(&format!("|{}|", to_pattern("step", &body)), &body);
        format!("({range}).map({closure}){}", self.format_join())
    }

    /// Returns the calls that join an iterator of strings with the separator.
    fn format_join(&self) -> String {
        match &*self.notation.separator {
            "" => ".collect::<String>()".into(),
            separator => format!(".collect::<Vec<_>>().join({separator:?})"),
        }
    }

    /// Returns an expression for the text of the start state.
    fn format_start(&self) -> String {
        let statements = [
            Statement::new_let("step", "0_usize"),
            Statement::new_let("state", format!("&{}", self.snippets.start_state)),
        ];
        let body = prepend_statements(&statements, self.format_item(&self.notation.state_template));
        format_block("", &body).trim_start().into()
    }

    /// Returns an expression for the text of one move or state, given its template `tokens`.
    fn format_item(&self, tokens: &[OutputToken]) -> String {
        let mut arguments = FormatArguments::default();
        for token in tokens {
            match token {
                OutputToken::Literal(text) => arguments.push_literal(text),
                _ => arguments.push_expression(self.get_expression(token)),
            }
        }
        arguments.to_format_call()
    }

    /// Returns the expression for the template field `token`, which must not be a list.
    fn get_expression(&self, token: &OutputToken) -> String {
        match token {
            OutputToken::CaseNumber => "case_number".into(),
            OutputToken::StepCount => "step_count".into(),
            OutputToken::CellCount => "step_count + 1".into(),
            OutputToken::Cost => "cost".into(),
            OutputToken::CellSum => format!("cost as u64 + {}", self.plan.start_cost),
            OutputToken::InputField(field) => get_variable_name(*field),
            OutputToken::Query(name) => (*name).into(),
            OutputToken::StepNumber => "step".into(),
            OutputToken::MoveCost => self.plan.move_cost.clone(),
            OutputToken::Crew => self.plan.crew.clone(),
            OutputToken::StateNumber(index) | OutputToken::StateNames(index) => {
                self.snippets.state_fields[*index].clone()
            }
            OutputToken::Plural(number) => {
                // The value of a query may be a list, which is already text.
                let is_query = matches!(**number, OutputToken::Query(_));
                let comparison = if is_query { ".to_string() == \"1\"" } else { " == 1" };
                format!(
                    "if {}{comparison} {{ \"\" }} else {{ \"s\" }}",
                    self.get_expression(number)
                )
            }
            _ => match &self.plan.name_index {
                Some(index) => format!("MOVE_NAMES[{index}]"),
                None => format!("MOVE_NAMES[usize::from({}[step - 1])]", self.move_variable()),
            },
        }
    }

    /// Whether a plan is a list of move indexes, of which only the names are written.
    fn writes_only_names(&self) -> bool {
        self.notation.move_template == [OutputToken::MoveName] && self.plan.name_index.is_none()
    }

    /// Whether only move names are written, and they are single bytes with no separator. Bytes are
    /// faster to collect than strings.
    fn writes_letters(&self) -> bool {
        let Notation { move_names, separator, .. } = self.notation;
        self.writes_only_names()
            && self.snippets.prelude.is_empty()
            && separator.is_empty()
            && move_names.iter().all(|name| name.len() == 1)
    }
}
