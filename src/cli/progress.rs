//! Progress lines on stderr, which are printed only if stderr is a terminal.

use std::io::{self, IsTerminal, Write};

use crate::generate::test_set::Progress;

/// Overwrites the progress line with `text`, padded or truncated to 60 characters.
pub fn print_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:60.60}\r");
    }
}

/// Erases the line that [`print_progress`] printed.
pub fn clear_progress() {
    print_progress("");
}

/// A line on stderr that is overwritten on each update and erased on drop.
#[derive(Default)]
struct ProgressLine {
    text: String,
}

impl ProgressLine {
    fn set_text(&mut self, text: String) {
        if text != self.text && io::stderr().is_terminal() {
            // Progress is optional, so a failed write is ignored.
            let _ = write!(io::stderr(), "\r{:width$}\r{text}", "", width = self.text.len());
        }
        self.text = text;
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.set_text(String::new());
    }
}

/// Returns a callback for `generate_test_set` that shows its progress until it is dropped.
pub fn create_progress_reporter() -> impl FnMut(Progress) {
    let mut line = ProgressLine::default();
    move |Progress { stage, test_count }| {
        line.set_text(format!("solver: generating {stage} (tests so far: {test_count})"));
    }
}
