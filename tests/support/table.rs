//! Reads the `.tsv` tables in `testdata/`: a header row, then one test case per line.

use std::fs;

use crate::support::harness::get_testdata_path;

/// A data row of a table with `COLUMN_COUNT` columns.
pub struct TableRow<const COLUMN_COUNT: usize> {
    /// The 1-based line number in the file. The header is line 1.
    pub line_number: usize,
    /// The text of each column, with backslash escapes not yet decoded.
    pub columns: [String; COLUMN_COUNT],
}

/// Returns the data rows of `testdata/{file_name}`.
pub fn load_table<const COLUMN_COUNT: usize>(file_name: &str) -> Vec<TableRow<COLUMN_COUNT>> {
    let text = fs::read_to_string(get_testdata_path(file_name)).unwrap();
    let parse_row = |(line_number, line): (usize, &str)| {
        let columns: Vec<_> = line.split('\t').map(String::from).collect();
        let column_count = columns.len();
        let columns = columns.try_into().unwrap_or_else(|_| {
            panic!(
                "{file_name}:{line_number}: expected {COLUMN_COUNT} columns, found {column_count}"
            )
        });
        TableRow { line_number, columns }
    };
    (1..).zip(text.lines()).skip(1).map(parse_row).collect()
}

/// Decodes the escapes `\n`, `\t`, `\r`, `\\` and `\xHH` in `text`.
pub fn decode_escapes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut remainder = text;
    while let Some((literal, escape)) = remainder.split_once('\\') {
        let (byte, escape_length) = match escape.chars().next() {
            Some('n') => (b'\n', 1),
            Some('t') => (b'\t', 1),
            Some('r') => (b'\r', 1),
            Some('\\') => (b'\\', 1),
            Some('x') => (u8::from_str_radix(&escape[1..3], 16).unwrap(), 3),
            _ => panic!("invalid escape sequence in {text}"),
        };
        bytes.extend(literal.bytes().chain([byte]));
        remainder = &escape[escape_length..];
    }
    bytes.extend(remainder.bytes());
    bytes
}
