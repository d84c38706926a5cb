//! `solver bundle`: prints a solver as one Rust source file, for submission to an online judge.

use std::process::ExitCode;

use crate::bundle::{add_default_options, create_bundle};
use crate::cli::arguments::Arguments;
use crate::error::{Error, Result, print_to_stderr};
use crate::format::judges::RustSupport;
use crate::generate::kinds::list_kinds;
use crate::options::flags;
use crate::options::puzzle_kind::PuzzleKind;
use crate::puzzles::request::Tuning;

/// Prints the bundle for the judge or the kind in the operand, or for the format options.
pub fn run(mut arguments: Arguments) -> Result<ExitCode> {
    if arguments.operands.first().is_some_and(|operand| operand == "check") {
        return Err(Error::new_usage(
            "the checker cannot be bundled; use solver package, or configure the judging system to \
             run solver check",
        ));
    }
    // The operand is a KIND of `gen` if one has that name, and otherwise a judge name.
    let mut kind = arguments.get_single_operand()?;
    let default_format = Arguments::default().build_format()?;
    let is_kind = |name: &String| {
        list_kinds(&default_format, &PuzzleKind::ALL)
            .iter()
            .any(|(kind, _)| kind.eq_ignore_ascii_case(name))
    };
    if let Some(judge_name) = kind.take_if(|name| !is_kind(name)) {
        arguments.load_judge(&judge_name)?;
    }
    let format = add_default_options(arguments.build_format()?, kind.as_deref())?;
    let tuning =
        if arguments.options.contains(flags::TUNED) { Tuning::Optimized } else { Tuning::Textbook };
    let source = create_bundle(&format, arguments.judge, tuning)?;
    if let Some(judge) = arguments.judge {
        let name = judge.name;
        match judge.rust_support {
            RustSupport::Unsupported => print_to_stderr(format_args!(
                "solver: the judge of {name} does not accept Rust, so this file cannot be submitted"
            )),
            RustSupport::TooOld => print_to_stderr(format_args!(
                "solver: the judge of {name} does not have Rust 1.70, which this file requires"
            )),
            _ => {}
        }
    }
    Ok(arguments.create_destination()?.write(|writer| writer.write_str(&source)))
}
