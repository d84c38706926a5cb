//! The input validator and the output validator, which are scripts around a copy of `solver`.
//!
//! The format is a separate file, so no script contains text from the user.

use crate::io::output_file::FileEntry;

/// The directory of each validator, and the arguments that select its subcommand.
const VALIDATORS: [(&str, &str); 2] =
    [("input_validators/solver", "validate --kattis"), ("output_validators/solver", "check")];

/// The start of every script. It does not change the working directory, because the arguments of a
/// validator may be relative paths.
const SCRIPT_HEADER: &str = "#!/bin/sh\nset -e\ndirectory=$(dirname -- \"$0\")\n";

/// The commands of `build`. problemtools ignores a directory that has no such script.
const BUILD_COMMANDS: &str = r#"# An archive may have lost the execute permissions.
chmod -- +x "$directory/run" "$directory/solver"
# Fail now, not during judging, if the binary is for another platform.
"$directory/solver" --version
"#;

/// Returns the files of both validators: two scripts, `format_text` and `executable` for each.
pub fn create_validator_files(format_text: &str, executable: &[u8]) -> Vec<FileEntry> {
    let create_files = |(directory, subcommand)| {
        let run_command = format!(
            r#"exec "$directory/solver" {subcommand} --format "$directory/problem.format" "$@""#
        );
        let create_file =
            |name, content: &[u8]| FileEntry::new(format!("{directory}/{name}"), content);
        let create_script = |name, commands: &str| {
            create_file(name, [SCRIPT_HEADER, commands].concat().as_bytes()).into_executable()
        };
        [
            create_script("build", BUILD_COMMANDS),
            create_script("run", &(run_command + "\n")),
            create_file("problem.format", format_text.as_bytes()),
            create_file("solver", executable).into_executable(),
        ]
    };
    VALIDATORS.into_iter().flat_map(create_files).collect()
}
