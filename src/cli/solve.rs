//! `solver [FILE]`: solves every case, with prompts and explanations for a user at a terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use crate::check::protocol::open_input;
use crate::cli::arguments::Arguments;
use crate::error::{Error, Result, print_to_stderr, quote_path};
use crate::format::judges::Judge;
use crate::format::printer::Printer;
use crate::format::{Format, OutputStyle};
use crate::io::scanner::Scanner;
use crate::io::suggestions::find_closest_name;
use crate::io::writer::Writer;
use crate::options::command::COMMANDS;
use crate::options::flags;
use crate::parse::auto::line_kind::LineKind;
use crate::parse::cases::for_each_case;
use crate::parse::hints::run_with_hints;
use crate::solve::solve_with_hints;

/// The key combination that signals the end of input in a terminal.
const EOF_KEY: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// Whether the reason that a case has no solution is printed to stderr.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Explanations {
    Enabled,
    Disabled,
}

/// Solves every case in the input file or on stdin, or the default puzzle of `--tigers`.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let format = arguments.build_format()?;
    let has_tigers_flag = arguments.options.contains(flags::TIGERS);
    if has_tigers_flag {
        check_tigers_conflicts(arguments)?;
    }
    let input_path = select_input_path(&arguments.operands)?;
    let is_interactive =
        !has_tigers_flag && input_path == Path::new("-") && io::stdin().is_terminal();
    if is_interactive {
        let expected_input = if format.input_template.is_none() {
            "3 5 4, tigers, or a maze and then a blank line"
        } else {
            "the input"
        };
        print_to_stderr(format_args!("solver: type {expected_input}; {EOF_KEY} ends the input"));
    }
    let destination = arguments.create_destination()?;
    let is_picture = matches!(format.output_style, OutputStyle::Picture);
    let explanations = if is_picture || destination.is_terminal() {
        Explanations::Enabled
    } else {
        Explanations::Disabled
    };
    Ok(destination.write(|writer| {
        let mut reader: Box<dyn Read> = if has_tigers_flag {
            Box::new(&b"tigers"[..])
        } else {
            open_input(input_path).map_err(Error::from_read)?
        };
        let mut input = Scanner::new(&mut reader);
        input.is_interactive = is_interactive;
        if is_interactive || explanations == Explanations::Enabled {
            return run_with_hints(&format, &mut input, |input| {
                solve_interactively(&format, explanations, input, writer)
            });
        }
        solve_with_hints(&format, &mut input, writer)
    }))
}

/// Fails if `arguments` have an operand, a puzzle option or `--input`, which conflict with
/// `--tigers`.
fn check_tigers_conflicts(arguments: &Arguments) -> Result<()> {
    for setting in &arguments.options.settings {
        if setting.flag.puzzle.is_some() || setting.flag == flags::INPUT {
            let label = setting.label();
            return Err(Error::new_usage(format!("--tigers conflicts with {label}; remove one")));
        }
    }
    if !arguments.operands.is_empty() {
        return Err(Error::new_usage(
            "--tigers reads no input; for other numbers, try: echo tigers 4 3 | solver",
        ));
    }
    Ok(())
}

/// Returns the input path in `operands`, or `-` for stdin if there is none. Fails if there are
/// several, or if the operand is not a file and resembles a subcommand, a case or a judge name.
fn select_input_path(operands: &[OsString]) -> Result<&Path> {
    let Some(path) = operands.first().map(Path::new) else { return Ok(Path::new("-")) };
    let operand = path.to_string_lossy();
    if operands.len() == 1 && (operand.starts_with('-') || path.exists()) {
        return Ok(path);
    }
    let hint = match find_closest_name(&operand, COMMANDS.map(|(name, _)| name)) {
        Some(command_name) if command_name == operand => {
            return Err(Error::new_usage(format!("put {command_name} first, before its options")));
        }
        Some(command_name) => Some(format!("try solver {command_name}")),
        None => suggest_operand_usage(&operand),
    };
    match hint {
        Some(hint) => Err(Error::new_usage(format!(
            "{} is neither a file nor a command; {hint}",
            quote_path(path)
        ))),
        None if operands.len() > 1 => Err(Error::new_usage(format!(
            "expected one input file, found {}; concatenate them with cat, or see solver help",
            operands.len()
        ))),
        None => Ok(path),
    }
}

/// Returns a hint if `operand` is `solve`, the start of a case, or a judge name.
fn suggest_operand_usage(operand: &str) -> Option<String> {
    Some(match LineKind::from_text(operand) {
        _ if operand.trim() == "solve" => "remove it, since solving is the default".into(),
        LineKind::Keyword("maze", _) => {
            "pipe a maze to stdin, or generate one: solver gen maze | solver".into()
        }
        LineKind::Keyword("tigers" | "tiger", _) => {
            "pipe the puzzle to stdin: echo tigers | solver".into()
        }
        LineKind::Keyword(..) | LineKind::Number(_) | LineKind::Jugs => {
            "pipe the puzzle to stdin, as in: echo 3 5 4 | solver".into()
        }
        _ => format!("try solver --judge {}", Judge::from_name(operand).ok()?.name),
    })
}

/// Solves each case of `input`. Flushes `writer` after each answer if `input` is interactive, and
/// before each explanation.
fn solve_interactively(
    format: &Format,
    explanations: Explanations,
    input: &mut Scanner<'_>,
    writer: &mut Writer<'_>,
) -> Result<()> {
    let mut printer = Printer::new(format);
    let mut case_number = 0;
    let is_interactive = input.is_interactive;
    for_each_case(format, input, |case, input_values| {
        case_number += 1;
        let is_solved = printer.write_answer(case, input_values, case_number, writer)?;
        let needs_reason = explanations == Explanations::Enabled && !is_solved;
        let reason = if needs_reason { case.explain_infeasibility()? } else { None };
        if is_interactive || reason.is_some() {
            writer.flush()?;
        }
        if let Some(reason) = reason {
            print_to_stderr(format_args!("solver: {reason}"));
        }
        Ok(())
    })
}
