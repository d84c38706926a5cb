//! A generated test with its answer, and the files in which both are stored.

use std::path::Path;
use std::time::Duration;

use crate::io::output_file::FileEntry;

/// A generated input and the built-in solver's output for it.
pub struct SolvedTest {
    /// The category of the test. It is not necessarily unique.
    pub name: String,
    /// The text of the input.
    pub input: String,
    /// The expected output.
    pub answer: Vec<u8>,
    /// The wall time in which `answer` was computed.
    pub solve_time: Duration,
}

/// Converts `tests` to the files `NN-name.in` and `NN-name.answer_extension` in `directory`, where
/// `NN` is the test's number, from 01.
pub fn into_test_files(
    tests: Vec<SolvedTest>,
    directory: &str,
    answer_extension: &str,
) -> impl Iterator<Item = FileEntry> {
    (1..).zip(tests).flat_map(move |(test_number, SolvedTest { name, input, answer, .. })| {
        [("in", input.into_bytes()), (answer_extension, answer)].map(|(extension, content)| {
            let file_name = format!("{test_number:02}-{name}.{extension}");
            FileEntry::new(Path::new(directory).join(file_name), content)
        })
    })
}
