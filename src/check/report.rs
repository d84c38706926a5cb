//! The report file that a judging system asks the checker to write.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::check::verdict::Verdict;
use crate::error::{Error, Result, quote_path};

/// The start of an XML report, up to the value of `outcome`.
const XML_PREFIX: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = ";
/// The prefixes of the messages about an invalid or unreadable file.
const ERROR_PREFIXES: [&str; 5] =
    ["INPUT: ", "ANSWER: ", "cannot read INPUT: ", "cannot read ANSWER: ", "cannot read OUTPUT: "];
/// An upper bound on the size of a report, which is one line.
const MAX_REPORT_BYTES: u64 = 64 << 10;

/// The content of a report.
#[derive(Clone, Copy)]
pub enum ReportStyle {
    /// The message without the verdict prefix, as testlib writes it.
    Message,
    /// The XML of testlib's `-appes`.
    Xml,
    /// The verdict prefix and the message, for Kattis's `judgemessage.txt`.
    Line,
}

/// Returns the text of the report for `verdict`.
pub fn format_report(verdict: &Verdict, style: ReportStyle) -> String {
    let report = verdict.to_report();
    match style {
        ReportStyle::Message => format!("{}\n", report.message),
        ReportStyle::Line => format!("{verdict}\n"),
        ReportStyle::Xml => {
            let message =
                report.message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("{XML_PREFIX}\"{}\">{message}</result>\n", report.xml_outcome)
        }
    }
}

/// Fails if `path` is a regular file that is neither empty nor an earlier report, since a wildcard
/// that matches three submissions would otherwise make the third one REPORT.
pub fn check_report_path(path: &Path) -> Result<()> {
    let read_text = || io::read_to_string(File::open(path)?.take(MAX_REPORT_BYTES));
    if !path.is_file() || read_text().is_ok_and(|text| text.is_empty() || is_report(&text)) {
        return Ok(());
    }
    Err(Error::new_usage(format!(
        "the fourth file is REPORT, which would overwrite {}; check one OUTPUT at a time, or \
         grade a directory with solver test",
        quote_path(path)
    )))
}

/// Whether `text` is a report in the style `Message` or `Xml`.
fn is_report(text: &str) -> bool {
    let Some(line) = text.strip_suffix('\n').filter(|line| !line.contains('\n')) else {
        return false;
    };
    let without_numbers = line.replace(|symbol: char| symbol.is_ascii_digit(), "");
    matches!(&*without_numbers, " case" | " cases")
        || without_numbers.starts_with("case , line : ")
        || ERROR_PREFIXES.iter().chain([&XML_PREFIX]).any(|prefix| line.starts_with(prefix))
}
