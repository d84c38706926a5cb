//! The submissions in `testdata/programs/`. Each takes the name of a bug to enable as its argument.

use std::fs;

use crate::bundle::programs::compile_rust;
use crate::support::harness::get_testdata_path;

/// The argument that enables no bug.
pub const NO_BUG: &str = "none";

/// The bug that makes a program run until it is killed.
pub const INFINITE_LOOP_BUG: &str = "infinite-loop";

/// A solution to a judge's problem, with `BUG_COUNT` selectable bugs.
pub struct SampleProgram<const BUG_COUNT: usize> {
    /// The path of the source file, relative to `testdata/`.
    source_path: &'static str,
    /// The name of the judge format that the program implements.
    pub judge_name: &'static str,
    /// The arguments that each enable one bug.
    pub bug_names: [&'static str; BUG_COUNT],
}

/// A breadth-first maze solver.
pub const MAZE_PROGRAM: SampleProgram<6> = SampleProgram {
    source_path: "programs/labyrinth.rs",
    judge_name: "cses-1193",
    bug_names: [
        "swapped-dimensions",
        "row-wraparound",
        "reversed-route",
        INFINITE_LOOP_BUG,
        "small-array",
        "stack",
    ],
};

/// A two-jug solver.
pub const JUG_PROGRAM: SampleProgram<3> = SampleProgram {
    source_path: "programs/pouring.rs",
    judge_name: "spoj-pour1",
    bug_names: ["equal-capacities", "single-direction", "stale-minimum"],
};

impl<const BUG_COUNT: usize> SampleProgram<BUG_COUNT> {
    /// Compiles the program and returns the path of the executable.
    pub fn build_executable(&self) -> String {
        let source = fs::read_to_string(get_testdata_path(self.source_path)).unwrap();
        compile_rust(&source).display().to_string()
    }
}
