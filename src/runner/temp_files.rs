//! Temporary files and directories that are deleted automatically.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;
use std::{env, io, process};

use crate::error::{Error, Result, quote_path};

/// The environment variable that selects the system's temporary directory.
pub const TEMP_DIRECTORY_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// A temporary directory that is deleted recursively on drop.
pub struct TempDirectory {
    path: PathBuf,
}

impl TempDirectory {
    /// Creates an empty directory in the system's temporary directory.
    pub fn new() -> Result<Self> {
        let path = env::temp_dir().join(generate_unique_name());
        Self::from_path(path::absolute(&path).unwrap_or(path))
    }

    fn from_path(path: PathBuf) -> Result<Self> {
        fs::create_dir(&path).map_err(create_temp_file_error)?;
        Ok(Self { path })
    }

    /// Returns the absolute path of the directory.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates an empty directory in this one.
    pub fn create_subdirectory(&self) -> Result<Self> {
        Self::from_path(self.path.join(generate_unique_name()))
    }

    /// Creates an empty file that is open for reading and writing. It is unlinked immediately, so
    /// the operating system deletes it when it is closed.
    pub fn create_file(&self) -> Result<File> {
        let path = self.path.join(generate_unique_name());
        let file = File::create_new(&path).map_err(create_temp_file_error)?;
        fs::remove_file(path).map_err(create_temp_file_error)?;
        Ok(file)
    }
}

impl Drop for TempDirectory {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Wraps a failure to create or write a temporary file.
#[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
pub fn create_temp_file_error(cause: io::Error) -> Error {
    let directory = quote_path(&env::temp_dir());
    Error::new_usage(format!(
        "cannot write a temporary file in {directory}: {cause}; set {TEMP_DIRECTORY_VARIABLE} to \
         another directory"
    ))
}

/// Returns a name that no other call returns, in any thread or process. The timestamp
/// distinguishes processes that have the same ID, as in two containers.
pub fn generate_unique_name() -> String {
    static NAME_COUNT: AtomicU64 = AtomicU64::new(0);
    let index = NAME_COUNT.fetch_add(1, Ordering::Relaxed);
    let timestamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    format!("solver-{}-{timestamp:x}-{index}", process::id())
}
