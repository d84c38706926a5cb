//! Infers an `--input` template for a maze that has its size or endpoints on adjacent lines.

use crate::format::Format;
use crate::io::tokens::{parse_number, saturate_to_usize, split_tokens};
use crate::options::flags;
use crate::parse::hints::suggested_options::SuggestedOptions;
use crate::parse::hints::trial::compute_step_counts;

const ROW_FIRST_ENDPOINTS: &str = "{from_row} {from_col} {to_row} {to_col}";
const COLUMN_FIRST_ENDPOINTS: &str = "{from_col} {from_row} {to_col} {to_row}";

/// A convention for the numbers around a grid.
struct HeaderSyntax {
    /// The template fields of the size. Empty if the input has no size.
    size_fields: &'static str,
    /// The index of the input token that holds the column count.
    column_count_index: Option<usize>,
    /// The template fields of the endpoints, in the same coordinate order as the size.
    endpoint_fields: &'static str,
}

/// The common conventions, in order of preference.
const HEADER_SYNTAXES: [HeaderSyntax; 4] = [
    HeaderSyntax {
        size_fields: "{rows} {cols}",
        column_count_index: Some(1),
        endpoint_fields: ROW_FIRST_ENDPOINTS,
    },
    HeaderSyntax {
        size_fields: "{cols} {rows}",
        column_count_index: Some(0),
        endpoint_fields: COLUMN_FIRST_ENDPOINTS,
    },
    HeaderSyntax {
        size_fields: "{side}",
        column_count_index: Some(0),
        endpoint_fields: ROW_FIRST_ENDPOINTS,
    },
    HeaderSyntax {
        size_fields: "",
        column_count_index: None,
        endpoint_fields: ROW_FIRST_ENDPOINTS,
    },
];

/// Returns the first common layout that parses `text` as one maze with `column_count` columns.
/// Returns `None` if that maze has no route, or if another layout gives a different step count.
pub fn infer_layout_options(
    format: &Format,
    text: &str,
    column_count: usize,
) -> Option<SuggestedOptions> {
    // A template ignores line breaks between spaced cells, so it would accept any column count.
    let is_column_count = |token_index| {
        let number = split_tokens(text).nth(token_index).and_then(parse_number);
        number.map(saturate_to_usize) == Some(column_count)
    };
    let run_trial = |options: SuggestedOptions| {
        let trial_options = options.clone().with_option(flags::CASES, "one");
        Some((compute_step_counts(&trial_options, format, text)?, options))
    };
    let mut trials = HEADER_SYNTAXES
        .iter()
        .filter(|syntax| syntax.column_count_index.is_none_or(is_column_count))
        .flat_map(list_candidate_layouts)
        .filter_map(run_trial);
    let (step_counts, options) = trials.next()?;
    let is_unambiguous = !step_counts.contains(&None)
        && trials.all(|(other_step_counts, _)| other_step_counts == step_counts);
    is_unambiguous.then_some(options)
}

/// Returns the options for `syntax` with a packed or spaced grid, and with endpoints that are
/// absent, before the grid or after it, and 0-based or 1-based.
fn list_candidate_layouts(syntax: &HeaderSyntax) -> Vec<SuggestedOptions> {
    let HeaderSyntax { size_fields, endpoint_fields, .. } = *syntax;
    let create_options = |fields: [&str; 3]| {
        SuggestedOptions::default().with_option(flags::INPUT, fields.join(" ").trim())
    };
    let mut candidates = Vec::new();
    for grid_field in ["{grid}", "{spaced_grid}"] {
        if !size_fields.is_empty() {
            candidates.push(create_options([size_fields, grid_field, ""]));
        }
        for fields in
            [[size_fields, endpoint_fields, grid_field], [size_fields, grid_field, endpoint_fields]]
        {
            candidates.push(create_options(fields));
            candidates.push(create_options(fields).with_option(flags::BASE, "1"));
        }
    }
    candidates
}
