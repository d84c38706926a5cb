//! Sends the results of `solver test` and `solver grade` to the reports of `--json` and `--junit`.

use std::path::{Path, PathBuf};

use crate::cli::arguments::Arguments;
use crate::cli::json::format_json_record;
use crate::cli::junit::JunitReport;
use crate::cli::output::print_line;
use crate::cli::test_result::TestResult;
use crate::error::{Error, Result};
use crate::io::output_file::{OutputFile, ProtectedFiles};
use crate::options::flags;
use crate::runner::test_discovery::TestFile;

/// The name of the test suite for results that belong to no user's program.
const SOLVER_SUITE_NAME: &str = "solver";

/// The machine-readable reports that the options request.
pub struct Reports {
    /// Whether stdout has a JSON record per result, and so must have no other text.
    pub is_json: bool,
    junit_file: Option<JunitFile>,
}

/// The report of `--junit`, which is written when it is complete.
struct JunitFile {
    path: PathBuf,
    protected_files: ProtectedFiles,
    report: JunitReport,
}

impl Reports {
    /// Fails if the file of `--junit` cannot be written, or if the command reads it: as an
    /// argument, as a file of `tests`, or as one of `program_paths`.
    pub fn new(
        arguments: &Arguments,
        tests: &[TestFile],
        program_paths: Vec<PathBuf>,
    ) -> Result<Self> {
        let junit_file = arguments.options.parse(flags::JUNIT, |path| {
            let input_paths: Vec<_> = tests.iter().map(|test| test.input_path.as_path()).collect();
            let answer_paths = tests.iter().map(|test| test.answer_path.clone());
            let other_paths = answer_paths.chain(program_paths);
            JunitFile::new(
                Path::new(path),
                arguments.list_protected_files_with(&input_paths, other_paths),
            )
        })?;
        Ok(Self { is_json: arguments.options.contains(flags::JSON), junit_file })
    }

    /// Reports the `result` of `program` on `test`. `program` is `None` if no user's program ran.
    pub fn add_result(&mut self, program: Option<&str>, test: &TestFile, result: TestResult) {
        if self.is_json {
            print_line(&format_json_record(program, &test.name, &result));
        }
        if let Some(JunitFile { report, .. }) = &mut self.junit_file {
            report.add_result(program.unwrap_or(SOLVER_SUITE_NAME), &test.name, result);
        }
    }

    /// Writes the file of `--junit`.
    pub fn finish(self) -> Result<()> {
        let Some(JunitFile { path, protected_files, report }) = self.junit_file else {
            return Ok(());
        };
        OutputFile::with_content(&path, report.to_string().as_bytes(), &protected_files)
            .and_then(OutputFile::commit)
            .map_err(|error| Error::new_usage(format!("--junit: cannot write {error}")))
    }
}

impl JunitFile {
    /// Checks that `path` can be written. It does not stay open, since an interrupt would then
    /// leave a temporary file.
    fn new(path: &Path, protected_files: ProtectedFiles) -> Result<Self> {
        if path == "-" {
            return Err(Error::new_usage("stdout has the results of the tests; name a file"));
        }
        // Closing a pipe would end its reader's input.
        let is_pipe_or_device = path.exists() && !path.is_file() && !path.is_dir();
        if !is_pipe_or_device && let Err(error) = OutputFile::from_path(path, &protected_files) {
            return Err(Error::new_usage(format!("cannot write {error}")));
        }
        Ok(Self { path: path.into(), protected_files, report: JunitReport::default() })
    }
}
