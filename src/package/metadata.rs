//! The files that give a problem's name and limits to a judging system.

use crate::format::limits::ResourceLimits;
use crate::io::output_file::FileEntry;

/// The output limit of the package format if `problem.yaml` has none.
const DEFAULT_OUTPUT_LIMIT_MIB: usize = 8;
const BYTES_PER_MIB: usize = 1 << 20;

/// Returns `problem.yaml` and the time limit files. The output limit exceeds twice
/// `max_answer_bytes`, since a correct output may be longer than the answer file.
pub fn create_metadata_files(
    title: &str,
    limits: ResourceLimits,
    max_answer_bytes: usize,
) -> [FileEntry; 3] {
    let output_mib = (2 * max_answer_bytes / BYTES_PER_MIB + 1).max(DEFAULT_OUTPUT_LIMIT_MIB);
    let problem_yaml = format!(
        "name: {}\nvalidation: custom\nlimits:\n  memory: {}\n  output: {output_mib}\n",
        quote_yaml(title),
        limits.memory_mib
    );
    // The legacy `problem.yaml` has no key for a time limit. `DOMjudge` reads it from its INI file,
    // and problemtools prints the value of `.timelimit` in the statement.
    let seconds = limits.cpu_time.as_secs_f64();
    [
        FileEntry::new("problem.yaml", problem_yaml),
        FileEntry::new("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
        FileEntry::new(".timelimit", format!("{seconds}\n")),
    ]
}

/// Formats `line`, which has no control characters, as a single-quoted YAML string.
fn quote_yaml(line: &str) -> String {
    format!("'{}'", line.replace('\'', "''"))
}
