//! Resolves the name of a command to an executable file.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{self, Path, PathBuf};

/// Returns whether `path` has no directory part, so that a command of that name is searched for in
/// `PATH`.
pub fn is_bare_name(path: &Path) -> bool {
    !path.to_string_lossy().contains(path::is_separator)
}

/// Returns the absolute path of the file at `path`, whose `.exe` may be omitted on Windows.
pub fn find_executable_file(path: &Path) -> Option<PathBuf> {
    let candidates = [path.into(), path.with_added_extension(EXE_EXTENSION)];
    path::absolute(candidates.into_iter().find(|candidate| candidate.is_file())?).ok()
}

/// Returns the file that the command `name` runs: a bare name is searched for in `PATH`.
pub fn resolve_command(name: &Path) -> Option<PathBuf> {
    if !is_bare_name(name) {
        return find_executable_file(name);
    }
    env::split_paths(&env::var_os("PATH")?)
        .find_map(|directory| find_executable_file(&directory.join(name)))
}
