//! A grid whose rows are whole lines, and in which no cell is a space.

use crate::bundle::runtime::input::Input;

/// Reads one row per line, without surrounding spaces, up to `max_row_count` rows, a blank line or
/// the end of the input.
pub fn read_row_lines(input: &mut Input, max_row_count: usize) -> Vec<&'static str> {
    input.read_while(|byte| byte.is_ascii_whitespace());
    let mut rows = Vec::new();
    while rows.len() < max_row_count {
        let line = input.read_while(|byte| byte != b'\n');
        let row = line.trim_matches(|symbol| matches!(symbol, ' ' | '\t' | '\r'));
        if row.is_empty() {
            break;
        }
        rows.push(row);
        input.offset = input.text.len().min(input.offset + 1);
    }
    rows
}
