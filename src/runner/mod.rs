//! Compiles and runs users' programs, and locates test inputs and their answer files.

pub(crate) mod answer_files;
pub(crate) mod build;
mod class_file;
mod diagnostics;
pub(crate) mod executables;
mod java;
pub(crate) mod languages;
mod line_changes;
pub(crate) mod process;
mod process_tree;
mod procfs;
pub(crate) mod program;
pub(crate) mod resource_usage;
pub(crate) mod run_result;
pub(crate) mod scheduler;
pub(crate) mod source_directory;
mod stack_limit;
pub(crate) mod temp_files;
pub(crate) mod test_discovery;
mod unified_diff;
pub(crate) mod verdict_code;
mod watchdog;
