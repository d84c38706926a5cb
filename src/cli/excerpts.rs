//! Formats the truncated inputs and outputs of a failure report.

use std::io::Read;

use crate::error::escape_invisible;
use crate::format::Format;
use crate::io::scanner::Scanner;
use crate::io::writer::with_writer;
use crate::runner::run_result::{RunResult, read_range};
use crate::solve::solve_all;

const MAX_EXCERPT_BYTES: usize = 2000;
/// The number of bytes to read for an excerpt. The extra byte reveals truncation.
pub const CAPTURED_BYTES: u64 = MAX_EXCERPT_BYTES as u64 + 1;

/// Formats `heading` and then `bytes`, indented and truncated to [`MAX_EXCERPT_BYTES`] bytes and
/// `max_line_count` lines.
pub fn format_excerpt(heading: &str, bytes: &[u8], max_line_count: usize) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_EXCERPT_BYTES)]);
    let is_truncated = bytes.len() > MAX_EXCERPT_BYTES || text.lines().count() > max_line_count;
    format_section(heading, text.lines().take(max_line_count).chain(is_truncated.then_some("...")))
}

/// Formats the start of the stdout of `run`, and the start and the end of its stderr if it has any.
pub fn format_output_excerpts(run: &RunResult, max_line_count: usize) -> String {
    let output = read_range(&run.stdout, 0, CAPTURED_BYTES);
    let mut text = format_excerpt("actual output", &output, max_line_count);
    let stderr_lines = run.read_stderr_excerpt();
    if !stderr_lines.is_empty() {
        text += &format_section("stderr", stderr_lines.iter().map(String::as_str));
    }
    text
}

/// Formats the start of the built-in solver's output for `input`.
pub fn format_solution_excerpt(
    format: &Format,
    input: &mut dyn Read,
    max_line_count: usize,
) -> String {
    let mut buffer = [0; MAX_EXCERPT_BYTES + 1];
    let mut unwritten_slice = &mut buffer[..];
    // A full buffer causes a write error, which stops the solver as intended.
    let _ = with_writer(&mut unwritten_slice, |writer| {
        solve_all(format, &mut Scanner::new(input), writer)
    });
    let unwritten_count = unwritten_slice.len();
    let output = &buffer[..buffer.len() - unwritten_count];
    format_excerpt("expected output (one correct answer)", output, max_line_count)
}

/// Formats `heading` and the indented `lines`, each terminated by a newline.
fn format_section<'a>(heading: &str, lines: impl Iterator<Item = &'a str>) -> String {
    let body: String =
        lines.map(|line| "\n  ".to_owned() + &escape_invisible(line.chars())).collect();
    format!("{heading}:{}\n", if body.is_empty() { " (empty)" } else { &body })
}
