//! The checker's main loop, which parses each case of an input and checks the answers to it.

use std::io::Read;

use crate::check::context::CaseContext;
use crate::check::output_reader::WILDCARD_BYTE;
use crate::check::submission::{ComparingWriter, Submission};
use crate::check::verdict::Verdict;
use crate::check::verification::verify_answer;
use crate::error::{ErrorKind, Result, format_count};
use crate::format::printer::Printer;
use crate::format::values::LengthLimit;
use crate::format::{Format, OutputStyle};
use crate::io::scanner::Scanner;
use crate::io::writer::with_writer;
use crate::parse::cases::for_each_case;
use crate::puzzles::case::Case;
use crate::template::fields::FieldValues;

/// Returns the verdict on `output` for the cases in `input`. If the jury's `answer` is given and is
/// not correct, the verdict is [`Verdict::Fail`].
///
/// ```
/// let format = solver::format::Format::new(Default::default())?;
/// let (mut input, mut output) = (&b"3 5 5"[..], &b"fill A fill B success"[..]);
/// let verdict = solver::check::checker::check_output(&format, &mut input, &mut output, None);
/// assert!(verdict.to_string().ends_with("line 1: expected 1 operation (the minimum), found 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_output<'a>(
    format: &Format,
    input: &mut dyn Read,
    output: &'a mut dyn Read,
    answer: Option<&'a mut dyn Read>,
) -> Verdict {
    // `output` and `answer` are checked in lockstep, so that `input` is read only once.
    let create_submission = |source| Submission::new(source, format.ignores_letter_case);
    let mut submissions = vec![create_submission(output)];
    // Some judging systems pass an empty file if they have no answer.
    submissions.extend(answer.map(create_submission).filter(|answer| !answer.is_empty));
    let (mut printer, mut case_count) = (Printer::new(format), 0);
    printer.skip_bytes = &[WILDCARD_BYTE];
    let result = for_each_case(format, &mut Scanner::new(input), |case, input_values| {
        case_count += 1;
        check_case(&mut printer, case, input_values, case_count, &mut submissions)
    });
    if let Err(error) = result {
        return Verdict::Fail(format!("INPUT: {error}"));
    }
    let mut rejections = submissions.into_iter().map(|submission| submission.finish(case_count));
    let (output_rejection, answer_rejection) =
        (rejections.next().flatten(), rejections.next().flatten());
    if case_count == 0 {
        return Verdict::Fail(
            "INPUT: expected at least 1 case, found none; check the program that wrote it".into(),
        );
    }
    if let Some(rejection) = answer_rejection {
        return Verdict::Fail(format!("ANSWER: {}", rejection.to_report().message));
    }
    output_rejection.unwrap_or_else(|| Verdict::Accepted(format_count(case_count, "case")))
}

/// Checks the answer of each of `submissions` to `case`, and advances them past it. Fails only if
/// the case cannot be solved; a submission records its own errors.
fn check_case(
    printer: &mut Printer<'_>,
    case: &dyn Case,
    input_values: &FieldValues,
    case_number: u64,
    submissions: &mut [Submission<'_>],
) -> Result<()> {
    let format = printer.format;
    let comparison_result = with_writer(&mut ComparingWriter::new(submissions), |writer| {
        printer.write_answer(case, input_values, case_number, writer).map(drop)
    });
    // A write error only means that every submission already differs from the solver's answer.
    if let Err(error) = comparison_result
        && !matches!(error.kind(), ErrorKind::Write(_))
    {
        return Err(error);
    }
    // If a longer plan is also correct, the solver's answer may be only a prefix of the submitted
    // one.
    let is_decided = format.length_limit == LengthLimit::Optimal
        && submissions.iter().all(Submission::is_case_decided);
    let notation = printer.get_notation(case.vocabulary())?;
    // The comparison treats all whitespace as equal, so it cannot check line breaks between
    // crews, or the spaces of a grid.
    let has_significant_whitespace = notation.separates_crews_by_line()
        || format.request.needs_route_grid
            && format.length_limit == LengthLimit::Optimal
            && case.as_grid("route_grid")?.has_space_cells();
    if (!is_decided || has_significant_whitespace)
        && let OutputStyle::Text { output: template, none: no_solution_template } =
            &format.output_style
        && let Some(context) =
            CaseContext::new(format, template, notation, case, input_values, case_number)?
    {
        for submission in &mut *submissions {
            if has_significant_whitespace && context.reference_score.is_some() {
                submission.discard_comparison();
            }
            submission.verify_case(|reader, offset| {
                verify_answer(&context, no_solution_template, reader, offset)
            });
        }
    }
    for submission in submissions {
        submission.finish_case(case_number);
    }
    Ok(())
}
