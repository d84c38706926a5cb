//! Formats a test result as one line of JSON.

use std::fmt::{self, Display, Write};

use crate::cli::test_result::TestResult;

/// Formats the `result` of `program` on `test` as a JSON object. `program` is `None` for the
/// built-in solver.
pub fn format_json_record(program: Option<&str>, test: &str, result: &TestResult) -> String {
    format!(
        r#"{{"program":{},"test":{},"verdict":{},"time_ms":{},"memory_kib":{},"message":{}}}"#,
        format_nullable(program.map(quote_string)),
        quote_string(test),
        quote_string(&result.format_verdict()),
        result.usage.time.as_millis(),
        format_nullable(result.usage.memory_kib),
        quote_string(&result.message)
    )
}

fn format_nullable(value: Option<impl Display>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}

/// Returns `text` as a JSON string.
fn quote_string(text: &str) -> impl Display {
    fmt::from_fn(move |formatter| {
        formatter.write_char('"')?;
        for symbol in text.chars() {
            match symbol {
                '"' | '\\' => write!(formatter, "\\{symbol}")?,
                _ if symbol.is_control() => write!(formatter, "\\u{:04x}", u32::from(symbol))?,
                _ => formatter.write_char(symbol)?,
            }
        }
        formatter.write_char('"')
    })
}
