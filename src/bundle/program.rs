//! Which kind of bundle a format gets, and its heading.

use crate::bundle::codegen::main_function::emit;
use crate::bundle::paste::solvers_for;
use crate::error::UsageError;
use crate::format::judges::Judge;
use crate::format::{Format, OutputStyle};
use crate::options::format_file::to_format_file;

/// Returns the source of a program that solves `format`.
pub fn bundle(
    is_tuned: bool,
    judge: Option<&Judge>,
    format: &Format,
) -> Result<String, UsageError> {
    let subject =
        judge.map_or("this format".into(), |judge| format!("{}, \"{}\"", judge.name, judge.title));
    // A judge's own options go without saying.
    let mut own = format.options.clone();
    own.settings.retain(|setting| {
        setting
            .origin
            .as_ref()
            .map_or(true, |origin| judge.map(|judge| judge.name) != Some(&origin.0))
    });
    let options: String =
        to_format_file(&own).lines().flat_map(|line| ["//   ", line, "\n"]).collect();
    let heading = format!(
        "// Solves {subject}. Made by solver {}.\n{options}\
         // Build and run: rustc -O main.rs && ./main < input.txt\n\n",
        env!("CARGO_PKG_VERSION")
    );
    let OutputStyle::Text { output, none } = &format.output_style else {
        return Err("leave out --draw".into());
    };
    let layout = format.input_template.as_ref().ok_or("add --input, or name a judge")?;
    let puzzle = format.possible()[0];
    let call = puzzle.call(layout, &format.request, is_tuned)?;
    let notation = format.build_notation(puzzle.terms()[0])?;
    let (main, modules) = emit(format, layout, [output, none], &notation, &call);
    Ok(format!("{heading}#![allow(dead_code)]\n\n{main}{}", solvers_for(modules)))
}
