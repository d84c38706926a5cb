//! Trial runs that parse and solve the input with a hint's options before the hint is shown.

use crate::error::Result;
use crate::format::Format;
use crate::format::values::CaseCount;
use crate::io::scanner::Scanner;
use crate::options::flags;
use crate::options::puzzle_kind::PuzzleKind;
use crate::parse::cases::for_each_case;
use crate::parse::hints::count_lines::clear_count_lines;
use crate::parse::hints::suggested_options::SuggestedOptions;
use crate::puzzles::case::Case;

/// Returns whether, with `options` added to `format`, all of `text` parses, no count line is parsed
/// as a row, and every maze has a route. No route is required if the output of `format` uses none.
pub fn is_valid_symbol_hint(options: &SuggestedOptions, format: &Format, text: &str) -> bool {
    let has_routes =
        || compute_step_counts(options, format, text).is_some_and(|counts| !counts.contains(&None));
    options.apply_to_format(format).is_some_and(|format| parses_without_count_cells(&format, text))
        && (!format.request.needs_plan || has_routes())
}

/// Returns the step count of each maze in `text` with `options` added to `format`, or `None` if
/// `text` does not parse. An element is `None` if that maze has no route.
pub fn compute_step_counts(
    options: &SuggestedOptions,
    format: &Format,
    text: &str,
) -> Option<Vec<Option<u64>>> {
    let format = options
        .clone()
        .with_option(flags::ROUTE, "shortest")
        .with_option(flags::STEPS, "")
        .apply_to_format(format)?;
    map_mazes(&format, text, |case| {
        let mut step_count = None;
        case.solve(&format.request, &mut |plan| {
            step_count = Some(plan.step_count);
            Ok(())
        })?;
        Ok(step_count)
    })
}

/// Returns whether `text` parses, and each maze has the same cell count without the count lines.
fn parses_without_count_cells(format: &Format, text: &str) -> bool {
    let count_cells =
        |text| map_mazes(format, text, |case| Ok(case.get_checker_limits()?.cell_count));
    let Some(cell_counts) = count_cells(text) else { return false };
    let requires_count_lines =
        format.input_template.is_some() || format.case_count == CaseCount::Prefixed;
    requires_count_lines || count_cells(&clear_count_lines(text)) == Some(cell_counts)
}

/// Returns `evaluate_case(case)` for each maze in `text`, or `None` on any error.
fn map_mazes<T>(
    format: &Format,
    text: &str,
    evaluate_case: impl Fn(&dyn Case) -> Result<T>,
) -> Option<Vec<T>> {
    let mut values = Vec::new();
    let result = for_each_case(format, &mut Scanner::new(&mut text.as_bytes()), |case, _| {
        if case.vocabulary().id.puzzle == PuzzleKind::Maze {
            values.push(evaluate_case(case)?);
        }
        Ok(())
    });
    result.ok().map(|()| values)
}
