//! The command-line protocols by which judging systems run a checker.
//!
//! - testlib: `INPUT OUTPUT [ANSWER [REPORT]]`, with the exit codes 0 to 3.
//! - Kattis and `DOMjudge`: `INPUT ANSWER FEEDBACK_DIRECTORY`, with the output on stdin and the
//!   exit codes 42 and 43.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::ExitCode;

use crate::check::checker::check_output;
use crate::check::report::{ReportStyle, check_report_path, format_report};
use crate::check::verdict::Verdict;
use crate::error::{print_to_stderr, quote_path};
use crate::format::Format;
use crate::io::output_file::{OutputFile, ProtectedFiles};
use crate::io::scanner::{describe_encoding_error, is_utf16};

const KATTIS_ACCEPTED_EXIT_CODE: u8 = 42;
const KATTIS_REJECTED_EXIT_CODE: u8 = 43;

/// Checks the files that `arguments` name, and reports the verdict in the protocol that their form
/// implies. The report never overwrites one of those files or one of `format_paths`.
pub fn check_files(
    format: &Format,
    mut arguments: impl Iterator<Item = OsString>,
    format_paths: &[&Path],
) -> ExitCode {
    let (mut paths, mut report_style) = (Vec::new(), ReportStyle::Message);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            // testlib accepts these options, whose values do not affect the verdict.
            Some("--testset" | "--group") => drop(arguments.next()),
            Some("-appes" | "-APPES") => report_style = ReportStyle::Xml,
            _ => paths.push(argument),
        }
    }
    let paths: Vec<_> = paths.iter().map(Path::new).collect();
    let protected_files = ProtectedFiles::new(paths.iter().take(3).chain(format_paths).copied());
    let write_report = |verdict: &Verdict, path: &Path, style| {
        let text = format_report(verdict, style);
        OutputFile::with_content(path, text.as_bytes(), &protected_files)
            .and_then(OutputFile::commit)
            .map_or_else(
                |error| print_fail_verdict(format!("cannot write {error}")),
                |()| print_verdict(verdict),
            )
    };
    let stdin_path = Path::new("-");
    match paths[..] {
        // The arguments after the directory are flags for the default validator of Kattis.
        [input, answer, directory, ..] if directory.is_dir() => {
            let verdict = compute_verdict(format, input, stdin_path, Some(answer));
            match write_report(&verdict, &directory.join("judgemessage.txt"), ReportStyle::Line) {
                0 => KATTIS_ACCEPTED_EXIT_CODE,
                1 | 2 => KATTIS_REJECTED_EXIT_CODE,
                exit_code => exit_code,
            }
        }
        [input, output, ref optional_paths @ ..]
            if optional_paths.len() <= 2
                && input != stdin_path
                && !optional_paths.contains(&stdin_path) =>
        {
            let report_path = optional_paths.get(1).copied();
            if let Some(Err(error)) = report_path.map(check_report_path) {
                return print_fail_verdict(error.to_string()).into();
            }
            let verdict = compute_verdict(format, input, output, optional_paths.first().copied());
            match report_path {
                Some(path) => write_report(&verdict, path, report_style),
                None => print_verdict(&verdict),
            }
        }
        _ => print_fail_verdict(
            "expected INPUT OUTPUT [ANSWER [REPORT]], of which only OUTPUT may be -".into(),
        ),
    }
    .into()
}

/// Prints a FAIL verdict with `message`, and returns its exit code.
pub fn print_fail_verdict(message: String) -> u8 {
    print_verdict(&Verdict::Fail(message))
}

/// Prints `verdict` to stderr, and returns testlib's exit code for it.
fn print_verdict(verdict: &Verdict) -> u8 {
    print_to_stderr(verdict);
    verdict.to_report().exit_code
}

/// Opens the files and checks the output. An unreadable output is a format error, not a FAIL.
fn compute_verdict(
    format: &Format,
    input_path: &Path,
    output_path: &Path,
    answer_path: Option<&Path>,
) -> Verdict {
    match (
        open_input(input_path),
        answer_path.map(open_answer).transpose(),
        open_input(output_path),
    ) {
        (Ok(mut input), Ok(mut answer), Ok(mut output)) => {
            let answer = answer.as_mut().map(|answer| answer as &mut dyn Read);
            check_output(format, &mut input, &mut output, answer)
        }
        (Err(error), ..) => Verdict::Fail(format!("cannot read INPUT: {error}")),
        (_, Err(error), _) => Verdict::Fail(format!("cannot read ANSWER: {error}")),
        (.., Err(error)) => Verdict::WrongFormat(format!("cannot read OUTPUT: {error}")),
    }
}

/// Opens the file at `path`, or stdin if `path` is `-`. An error message includes the path.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    let add_path = |error: io::Error| {
        let message = format!("{}: {error}; check the path", quote_path(path));
        io::Error::new(error.kind(), message)
    };
    Ok(Box::new(File::open(path).map_err(add_path)?))
}

/// Opens an answer file, and rejects one that is encoded as UTF-16.
pub fn open_answer(path: &Path) -> io::Result<impl Read> {
    let mut reader = BufReader::new(open_input(path)?);
    let first_bytes = reader.fill_buf()?;
    if is_utf16(first_bytes) {
        let message = format!("{} {}", quote_path(path), describe_encoding_error(first_bytes));
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(reader)
}
