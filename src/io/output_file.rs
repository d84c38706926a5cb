//! Atomic replacement of the output files that the user specifies.
//!
//! A regular file is written as a temporary file in the same directory and renamed on success, so a
//! failure leaves the previous content intact. A pipe or a device is written directly.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::quote_path;

/// The identity of a regular file, which is the same through every link to it.
#[derive(PartialEq, Eq, Hash)]
struct FileId {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    #[cfg(not(unix))]
    canonical_path: PathBuf,
}

impl FileId {
    /// Returns `None` unless `path` resolves to a regular file.
    fn from_path(path: &Path) -> Option<Self> {
        cfg_select! {
            unix => {
                use std::os::unix::fs::MetadataExt;
                let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
                Some(Self { device: metadata.dev(), inode: metadata.ino() })
            }
            _ => {
                let canonical_path = path.canonicalize().ok().filter(|path| path.is_file())?;
                Some(Self { canonical_path })
            }
        }
    }
}

/// The files that a command reads, which it must therefore not replace.
pub struct ProtectedFiles {
    ids: HashSet<FileId>,
}

impl ProtectedFiles {
    /// Protects `paths`, and the file that standard input is redirected from.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let paths = paths.into_iter().chain([Path::new("/dev/stdin")]);
        Self { ids: paths.filter_map(FileId::from_path).collect() }
    }

    /// Fails if `path` resolves to a protected file.
    pub fn check_target(&self, path: &Path) -> io::Result<()> {
        if FileId::from_path(path).is_some_and(|id| self.ids.contains(&id)) {
            let message = "it is also an input of this command; name another file";
            return Err(add_path(path, &io::Error::new(io::ErrorKind::InvalidInput, message)));
        }
        Ok(())
    }
}

/// A file that replaces its target on [`commit`](Self::commit), and is discarded if it is dropped.
///
/// Every error names the target's path.
pub struct OutputFile {
    path: PathBuf,
    /// Declared before `replacement`, so that it is closed before the temporary file is removed.
    file: File,
    /// `None` if `file` is the target itself.
    replacement: Option<Replacement>,
}

/// A temporary file that is removed on drop, unless it has been renamed to `target_path`.
struct Replacement {
    temp_path: PathBuf,
    target_path: PathBuf,
}

impl OutputFile {
    /// Opens `path` for writing. Preserves an existing file's permissions, and follows symlinks.
    pub fn from_path(path: &Path, protected_files: &ProtectedFiles) -> io::Result<Self> {
        protected_files.check_target(path)?;
        let (file, replacement) = open_target(path).map_err(|error| add_path(path, &error))?;
        Ok(Self { path: path.into(), file, replacement })
    }

    /// Creates the file and writes `content` to it, without committing.
    pub fn with_content(
        path: &Path,
        content: &[u8],
        protected_files: &ProtectedFiles,
    ) -> io::Result<Self> {
        let mut file = Self::from_path(path, protected_files)?;
        file.write_all(content)?;
        Ok(file)
    }

    /// Replaces the target with the temporary file.
    pub fn commit(self) -> io::Result<()> {
        let Self { path, file, replacement } = self;
        drop(file);
        let Some(replacement) = replacement else { return Ok(()) };
        fs::rename(&replacement.temp_path, &replacement.target_path)
            .map_err(|error| add_path(&path, &error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| add_path(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // This fails after a successful rename, which is harmless.
        let _ = fs::remove_file(&self.temp_path);
    }
}

/// A file for [`write_directory`] to create.
pub struct FileEntry {
    /// The path of the file, relative to the directory.
    pub path: PathBuf,
    content: Vec<u8>,
    is_executable: bool,
}

impl FileEntry {
    /// Creates an entry that has no execute permission.
    pub fn new(path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: content.into(), is_executable: false }
    }

    /// Returns the entry with execute permission, on platforms that have one.
    pub fn into_executable(self) -> Self {
        Self { is_executable: true, ..self }
    }
}

/// Fails unless `directory` is an empty directory or does not exist.
pub fn check_empty_directory(directory: &Path) -> io::Result<()> {
    // Joining resolves the empty path to the working directory, as writing to it would.
    let error = match fs::read_dir(directory.join(".")).map(|mut entries| entries.next()) {
        Ok(None) => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Ok(Some(_)) => io::Error::new(
            io::ErrorKind::DirectoryNotEmpty,
            "it is not empty; specify a new or empty directory",
        ),
        Err(error) => error,
    };
    Err(add_path(directory, &error))
}

/// Writes `entries` in `directory`, which must be new or empty, and creates any missing parent
/// directory. A failure leaves no file and no directory that this call created.
pub fn write_directory(directory: &Path, entries: &[FileEntry]) -> io::Result<()> {
    let mut transaction = DirectoryTransaction::default();
    transaction.create_directory(directory)?;
    // A path such as `new/..` can be resolved only after its components have been created.
    check_empty_directory(directory)?;
    let (protected_files, mut files) = (ProtectedFiles::new([]), Vec::new());
    for entry in entries {
        let path = directory.join(&entry.path);
        transaction.create_directory(path.parent().unwrap_or(directory))?;
        let file = OutputFile::with_content(&path, &entry.content, &protected_files)?;
        if entry.is_executable {
            add_execute_permission(&file.file).map_err(|error| add_path(&path, &error))?;
        }
        files.push(file);
    }
    for file in files {
        transaction.file_paths.push(file.path.clone());
        file.commit()?;
    }
    transaction.commit();
    Ok(())
}

/// New files and directories, which are removed on drop unless [`commit`](Self::commit) is called.
#[derive(Default)]
struct DirectoryTransaction {
    file_paths: Vec<PathBuf>,
    /// In creation order, so a directory precedes its subdirectories.
    directory_paths: Vec<PathBuf>,
}

impl DirectoryTransaction {
    /// Creates `directory` and each of its ancestors, unless it exists.
    fn create_directory(&mut self, directory: &Path) -> io::Result<()> {
        let ancestors: Vec<_> = directory.ancestors().collect();
        for path in ancestors.into_iter().rev() {
            if !path.as_os_str().is_empty() && !path.is_dir() {
                fs::create_dir(path).map_err(|error| add_path(path, &error))?;
                self.directory_paths.push(path.into());
            }
        }
        Ok(())
    }

    fn commit(mut self) {
        self.file_paths.clear();
        self.directory_paths.clear();
    }
}

impl Drop for DirectoryTransaction {
    fn drop(&mut self) {
        for path in &self.file_paths {
            let _ = fs::remove_file(path);
        }
        for path in self.directory_paths.iter().rev() {
            let _ = fs::remove_dir(path);
        }
    }
}

/// Lets each class of users that can read `file` also execute it.
fn add_execute_permission(file: &File) -> io::Result<()> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::PermissionsExt;
            let mode = file.metadata()?.permissions().mode();
            file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
        }
        _ => file.metadata().map(drop),
    }
}

/// Opens a temporary file that will replace `path`, or `path` itself if it cannot be replaced.
fn open_target(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    static TEMP_FILE_COUNT: AtomicUsize = AtomicUsize::new(0);

    // A rename ignores the target's permissions, so opening it is also the test for write access.
    let permissions = match File::options().append(true).open(path) {
        Ok(file) if !path.is_file() || is_standard_stream(path) => return Ok((file, None)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // The loop terminates, because a symlink cycle makes the `open` above fail.
    let mut target_path = PathBuf::from(path);
    while let Ok(link_target) = fs::read_link(&target_path) {
        target_path.pop();
        target_path.push(link_target);
    }
    let index = TEMP_FILE_COUNT.fetch_add(1, Ordering::Relaxed);
    let temp_path = target_path.with_file_name(format!(".solver-{}-{index}", process::id()));
    let file = File::create_new(&temp_path)?;
    let replacement = Replacement { temp_path, target_path };
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some(replacement)))
}

/// Whether stdout or stderr is redirected to the regular file at `path`, as with `-o /dev/stdout`.
fn is_standard_stream(path: &Path) -> bool {
    let id = FileId::from_path(path);
    ["/dev/stdout", "/dev/stderr"].iter().any(|stream| FileId::from_path(Path::new(stream)) == id)
}

/// Returns `error` with `path` prepended to its message.
fn add_path(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", quote_path(path)))
}
