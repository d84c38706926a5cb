//! The contents of a package, and the path of each.

use crate::format::Format;
use crate::generate::solved_test::{SolvedTest, into_test_files};
use crate::io::output_file::FileEntry;
use crate::package::metadata::create_metadata_files;
use crate::package::statement::format_statement;
use crate::package::validators::create_validator_files;

/// The maximum size of a sample's input, and of its answer. The statement prints both.
pub const MAX_SAMPLE_BYTES: usize = 4096;
const ANSWER_EXTENSION: &str = "ans";

/// The components of a problem package.
pub struct Package<'a> {
    /// The name of the problem, which is one line of plain text.
    pub title: String,
    /// The format of the problem, with its resource limits.
    pub format: &'a Format,
    /// The text of a format file that is equivalent to `format`.
    pub format_text: String,
    /// The tests that the statement shows.
    pub samples: Vec<SolvedTest>,
    /// The tests that contestants do not see.
    pub secret_tests: Vec<SolvedTest>,
    /// The Rust source of the accepted submission.
    pub submission: String,
    /// The `solver` executable, which both validators run.
    pub executable: Vec<u8>,
}

impl Package<'_> {
    /// Converts the package to its files.
    pub fn into_files(self) -> Vec<FileEntry> {
        let Self { title, format, format_text, samples, mut secret_tests, .. } = self;
        // A submission also runs on the samples, and problemtools warns about a duplicate input.
        // It requires at least one secret test.
        let is_sample = |test: &SolvedTest| samples.iter().any(|sample| sample.input == test.input);
        if !secret_tests.iter().all(is_sample) {
            secret_tests.retain(|test| !is_sample(test));
        }
        let answer_sizes = samples.iter().chain(&secret_tests).map(|test| test.answer.len());
        let max_answer_bytes = answer_sizes.fold(0, usize::max);

        let mut files = vec![
            FileEntry::new("problem_statement/problem.en.tex", format_statement(&title, format)),
            FileEntry::new("submissions/accepted/solver.rs", self.submission),
        ];
        files.extend(create_metadata_files(&title, format.resource_limits, max_answer_bytes));
        files.extend(create_validator_files(&format_text, &self.executable));
        files.extend(into_test_files(samples, "data/sample", ANSWER_EXTENSION));
        files.extend(into_test_files(secret_tests, "data/secret", ANSWER_EXTENSION));
        files
    }
}

/// Whether the input and the answer of `test` each have at most [`MAX_SAMPLE_BYTES`] bytes.
pub fn is_readable_sample(test: &SolvedTest) -> bool {
    test.input.len().max(test.answer.len()) <= MAX_SAMPLE_BYTES
}
