//! Formats test results as `JUnit` XML: a test suite per program and a test case per input.
//!
//! A verdict other than `AC` is a `failure`. A test that gave no verdict is an `error`.

use std::fmt::{self, Display, Formatter, Write};
use std::time::Duration;

use crate::cli::test_result::TestResult;

/// The results so far. It displays as an XML document.
#[derive(Default)]
pub struct JunitReport {
    suites: Vec<TestSuite>,
}

/// The results of one program.
struct TestSuite {
    name: String,
    /// The name and the result of each test.
    cases: Vec<(String, TestResult)>,
}

impl JunitReport {
    /// Appends the `result` of `program` on `test`. The results of one program must be consecutive.
    pub fn add_result(&mut self, program: &str, test: &str, result: TestResult) {
        let case = (test.into(), result);
        match self.suites.last_mut() {
            Some(suite) if suite.name == program => suite.cases.push(case),
            _ => self.suites.push(TestSuite { name: program.into(), cases: vec![case] }),
        }
    }
}

impl Display for JunitReport {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        writeln!(formatter, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(formatter, "<testsuites {}>", format_totals(&self.suites))?;
        self.suites.iter().try_for_each(|suite| suite.fmt(formatter))?;
        writeln!(formatter, "</testsuites>")
    }
}

impl Display for TestSuite {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (name, totals) = (escape_xml(&self.name), format_totals(std::slice::from_ref(self)));
        writeln!(formatter, r#"  <testsuite name="{name}" {totals}>"#)?;
        for (test, result) in &self.cases {
            let (test, seconds) = (escape_xml(test), result.usage.time.as_secs_f64());
            write!(
                formatter,
                r#"    <testcase classname="{name}" name="{test}" time="{seconds:.3}""#
            )?;
            let Some(element) = select_element(result) else {
                writeln!(formatter, "/>")?;
                continue;
            };
            let (verdict, message) = (result.format_verdict(), escape_xml(&result.message));
            write!(formatter, ">\n      <{element} type=\"{verdict}\" message=\"{message}\">")?;
            // Some viewers show only the text of the element, so it repeats the message.
            writeln!(formatter, "{message}\n{}</{element}>", escape_xml(&result.details))?;
            writeln!(formatter, "    </testcase>")?;
        }
        writeln!(formatter, "  </testsuite>")
    }
}

/// Returns the name of the child element of the test case for `result`, or `None` if it passed.
fn select_element(result: &TestResult) -> Option<&'static str> {
    let element = if result.verdict_code().is_some() { "failure" } else { "error" };
    (!result.is_accepted()).then_some(element)
}

/// Formats the attributes that summarize the test cases of `suites`.
fn format_totals(suites: &[TestSuite]) -> String {
    let results = suites.iter().flat_map(|suite| &suite.cases).map(|(_, result)| result);
    let [failure_count, error_count] = ["failure", "error"].map(|element| {
        results.clone().filter(|result| select_element(result) == Some(element)).count()
    });
    let seconds = results.clone().map(|result| result.usage.time).sum::<Duration>().as_secs_f64();
    format!(
        r#"tests="{}" failures="{failure_count}" errors="{error_count}" time="{seconds:.3}""#,
        results.count()
    )
}

/// Escapes `text` for an element or a double-quoted attribute. XML 1.0 forbids most control
/// characters even as references, so they are written as in `\u{1}`.
fn escape_xml(text: &str) -> impl Display {
    fmt::from_fn(move |formatter| {
        text.chars().try_for_each(|symbol| match symbol {
            '&' => formatter.write_str("&amp;"),
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            '\0'..='\t' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                symbol.escape_debug().fmt(formatter)
            }
            _ => formatter.write_char(symbol),
        })
    })
}
