//! The `main` of a bundle: a loop over the cases, with a statement for each input token.

use crate::bundle::codegen::answer::{format_move_names, generate_answer};
use crate::bundle::codegen::snippets::SolverSnippets;
use crate::bundle::codegen::syntax::{
    Statement, format_block, format_integer, prepend_statements, to_pattern, uses_name,
};
use crate::bundle::codegen::variables::{get_variable_name, get_variable_type};
use crate::format::Format;
use crate::format::notation::Notation;
use crate::format::values::CaseCount;
use crate::io::tokens::NumberSpec;
use crate::parse::template::CASE_COUNT;
use crate::template::input::{InputTemplate, InputToken, get_leading_literal};
use crate::template::output::OutputToken;

/// Returns the source of the constants and of `main`, which reads each case by `template`.
/// `answer_templates` holds the template for a solved case, then the template for an unsolved case.
pub fn generate_main(
    format: &Format,
    template: &InputTemplate,
    answer_templates: [&[OutputToken]; 2],
    notation: &Notation,
    snippets: &SolverSnippets,
) -> String {
    let answer = generate_answer(answer_templates, format.request.needs_plan, notation, snippets);
    let answer = match &*format.case_separator {
        "" => answer,
        separator => {
            let write_statement = format!("write!(output, \"{{}}\", {separator:?})?;");
            format!("{}\n{answer}", format_block("if case_number > 1", &write_statement))
        }
    };
    let case = prepend_statements(&snippets.setup, answer);
    let case = prepend_statements(&list_read_statements(template, snippets), case);
    let cases = prepend_statements(&snippets.prelude, format_case_loop(format, &case));
    let constructor = if snippets.has_tuned_io { "with_capacity(1 << 16, " } else { "new(" };
    let body = format!(
        "let mut input = Input::from_stdin();\n\
         let mut output = io::BufWriter::{constructor}io::stdout());\n\n{cases}\noutput.flush()"
    );
    let main = format_block("fn main() -> io::Result<()>", &body);

    let move_names = [("MOVE_NAMES", format_move_names(notation, snippets))];
    let constants =
        snippets.constants.iter().chain(&move_names).filter(|(name, _)| uses_name(&main, name));
    let constants: String = constants.flat_map(|(_, definition)| [definition, "\n"]).collect();
    format!("{constants}{}{main}\n", if constants.is_empty() { "" } else { "\n" })
}

/// Returns the expression that reads a number of `spec`. `next_literal` is the literal text that
/// directly follows the number in the input template, or is empty if there is none.
pub fn format_number_read(spec: NumberSpec, next_literal: &str) -> String {
    let method = if next_literal.is_empty() { "read_number" } else { "read_digits" };
    format!("input.{method}({})", format_integer(spec.max_value))
}

fn format_case_loop(format: &Format, case: &str) -> String {
    let sentinel_test =
        format.sentinel.iter().map(|line| format!(" && !is_at_sentinel(&input, {line:?})"));
    let loop_header = format!("while has_next_case(&input){}", sentinel_test.collect::<String>());
    match format.case_count {
        CaseCount::One => {
            prepend_statements(&[Statement::new_let("case_number", "1")], case.into())
        }
        CaseCount::Prefixed => {
            let (pattern, count) =
                (to_pattern("case_number", case), format_number_read(CASE_COUNT, ""));
            format!(
                "let case_count = {count};\n{}",
                format_block(&format!("for {pattern} in 1..=case_count"), case)
            )
        }
        CaseCount::Many if uses_name(case, "case_number") => {
            let body = format!("case_number += 1;\n{case}");
            format!("let mut case_number = 0;\n{}", format_block(&loop_header, &body))
        }
        CaseCount::Many => format_block(&loop_header, case),
    }
}

/// Returns the statements that read one case.
fn list_read_statements(template: &InputTemplate, snippets: &SolverSnippets) -> Vec<Statement> {
    let mut statements = Vec::new();
    for &(field, value) in &template.fixed_values {
        let literal = format!("{value}_{}", get_variable_type(field));
        statements.push(Statement::new_let(get_variable_name(field), literal));
    }
    let mut body = snippets.body.clone();
    for (index, token) in template.tokens.iter().enumerate() {
        let next_literal = get_leading_literal(&template.tokens[index + 1..]);
        let statement = match token {
            InputToken::Whitespace(_) => continue,
            InputToken::Literal(text) => {
                Statement::Code(format!("expect_literal(&mut input, {text:?});"))
            }
            InputToken::Rest => {
                statements.append(&mut body);
                Statement::Code("input.read_while(|_| true);".into())
            }
            InputToken::Skip => {
                Statement::Code(format!("skip_token(&mut input, {next_literal:?});"))
            }
            InputToken::Number(field) => {
                let value = if snippets.has_tuned_io && next_literal.is_empty() {
                    format!(
                        "read_plain_number(&mut input, {})",
                        format_integer(field.spec.max_value)
                    )
                } else {
                    format_number_read(field.spec, next_literal)
                };
                let value = match get_variable_type(*field) {
                    "u64" => value,
                    type_name => format!("{value} as {type_name}"),
                };
                Statement::new_evaluate(get_variable_name(*field), value)
            }
            InputToken::Body(_) => {
                statements.append(&mut body);
                continue;
            }
        };
        statements.push(statement);
    }
    statements.append(&mut body);
    statements
}
