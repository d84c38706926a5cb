//! Raises the stack limit of a child process to the hard limit.
//!
//! The standard library has no safe `setrlimit`, so a POSIX shell calls `ulimit` and then replaces
//! itself with the program, which keeps the process ID and the exit status.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::OnceLock;

use crate::runner::executables::is_bare_name;

const SHELL: &str = "/bin/sh";
/// The shell's `$0`, which is the prefix of its own error messages.
const SHELL_NAME: &str = "solver-stack-limit";
/// The number of bytes that are examined to distinguish a text file from a binary.
const HEADER_LENGTH: u64 = 128;

/// Returns a command that runs `command` with the stack limit raised, or `None` if `command` must
/// be spawned directly.
pub fn wrap_command(command: &[OsString]) -> Option<Vec<OsString>> {
    let hard_limit = query_hard_limit()?;
    if is_text_without_shebang(Path::new(&command[0])) {
        return None;
    }
    let script = format!("ulimit -S -s {hard_limit} 2>/dev/null; exec \"$@\"");
    let prefix = [SHELL, "-c", &script, SHELL_NAME].map(OsString::from);
    Some([&prefix, command].concat())
}

/// Returns whether `status` and `stderr` come from a failed `exec` in the shell.
pub fn is_exec_failure(status: ExitStatus, stderr: &str) -> bool {
    matches!(status.code(), Some(126 | 127)) && stderr.starts_with(SHELL_NAME)
}

/// Returns the hard stack limit as `ulimit` prints it, or `None` without a POSIX shell. The result
/// is cached, which saves a subshell in every run.
fn query_hard_limit() -> Option<&'static str> {
    static HARD_LIMIT: OnceLock<Option<String>> = OnceLock::new();
    let query_shell = || {
        let output = Command::new(SHELL).args(["-c", "ulimit -H -s"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    };
    HARD_LIMIT.get_or_init(|| cfg!(unix).then(query_shell).flatten()).as_deref()
}

/// Returns whether `path` is a file that the kernel rejects but a shell would run as a script.
fn is_text_without_shebang(path: &Path) -> bool {
    // A bare name is resolved through `PATH`, not in the working directory.
    let mut header = Vec::new();
    !is_bare_name(path)
        && path.is_file()
        && File::open(path)
            .and_then(|file| file.take(HEADER_LENGTH).read_to_end(&mut header))
            .is_ok()
        && !header.starts_with(b"#!")
        && !header.contains(&0)
}
