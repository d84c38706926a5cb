//! The LaTeX skeleton of a problem statement.

use crate::format::Format;
use crate::options::format_file::to_format_file;
use crate::template::fields::Bounds;

/// Returns a statement that has `title`, the bounds and promises of `format`, and a TODO marker for
/// each paragraph that the author must write. A comment lists the options of `format`.
pub fn format_statement(title: &str, format: &Format) -> String {
    let escaped_title = escape_latex(title);
    let option_comments: String =
        to_format_file(&format.options).lines().flat_map(|line| ["%   ", line, "\n"]).collect();
    let constraint_list = format_itemized_list(&list_constraints(format));
    // problemtools reads the name from the `plainproblemname` comment, with no LaTeX syntax.
    format!(
        r"\problemname{{{escaped_title}}}
%% plainproblemname: {title}

% The validators enforce this format:
{option_comments}
TODO: describe the task.

\section*{{Input}}

TODO: describe the input.
{constraint_list}
\section*{{Output}}

TODO: describe the output, including that of a case with no solution.
"
    )
}

/// Returns a line of LaTeX for each bound and each promise of `format`.
fn list_constraints(format: &Format) -> Vec<String> {
    let case_bounds = format.case_count_bounds.map(|bounds| ("cases", bounds));
    let field_bounds = format.input_template.iter().flat_map(|template| &template.bounds);
    let named_bounds = field_bounds.map(|&(field, bounds)| (field.name, bounds));
    let inequalities = case_bounds.into_iter().chain(named_bounds).map(|(name, bounds)| {
        let Bounds { min, max } = bounds;
        format!(r"${min} \le$ \texttt{{{}}} $\le {max}$", escape_latex(name))
    });
    let promises =
        format.promises.iter().map(|promise| format!(r"TODO: state \texttt{{{}}}.", promise.name));
    inequalities.chain(promises).collect()
}

/// Formats `items` as an `itemize` environment. LaTeX rejects an empty one, so no items give `""`.
fn format_itemized_list(items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let lines: String = items.iter().flat_map(|item| ["  \\item ", item, "\n"]).collect();
    format!("\n\\begin{{itemize}}\n{lines}\\end{{itemize}}\n")
}

/// Escapes each character of `text` that has a meaning in LaTeX.
fn escape_latex(text: &str) -> String {
    let mut escaped_text = String::new();
    for symbol in text.chars() {
        match symbol {
            '\\' => escaped_text.push_str(r"\textbackslash{}"),
            '~' => escaped_text.push_str(r"\textasciitilde{}"),
            '^' => escaped_text.push_str(r"\textasciicircum{}"),
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped_text.extend(['\\', symbol]),
            _ => escaped_text.push(symbol),
        }
    }
    escaped_text
}
