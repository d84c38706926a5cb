//! Compiling bundles with plain `rustc`.
//!
//! The environment variable `BUNDLE_RUSTC` names a compiler to use instead of `rustc`, and
//! `BUNDLE_EDITIONS` lists further editions under which each source is type-checked.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::support::harness::{get_stdout, get_temp_path, run_command, write_temp_file};

/// Returns the source that `solver bundle` prints for `args`.
#[track_caller]
pub fn create_bundle(args: &[&str]) -> String {
    get_stdout(&[&["bundle"], args].concat())
}

/// Compiles `source` with warnings denied, and returns the path of the program.
pub fn compile_rust(source: &str) -> PathBuf {
    let source_path = write_temp_file("main.rs", source);
    let run_rustc = |args: &[&str], output_path| {
        let mut command = Command::new(env::var_os("BUNDLE_RUSTC").unwrap_or("rustc".into()));
        command.args(args).args(["-Dwarnings", &source_path, "-o"]).arg(output_path);
        let output = run_command(&mut command, "");
        assert_eq!(output.exit_code, Some(0), "rustc {args:?}\n{}", output.stderr);
    };
    for edition in env::var("BUNDLE_EDITIONS").unwrap_or_default().split_whitespace() {
        run_rustc(&["--edition", edition, "--emit=metadata"], get_temp_path("main.rmeta"));
    }
    run_rustc(&[], get_temp_path("main"));
    get_temp_path("main")
}
