//! A directory that contains the source files of one program.

use std::io;
use std::path::{self, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result, format_choices, quote_path};
use crate::runner::languages::{Language, LanguageTable};
use crate::runner::test_discovery::list_visible_files;

const ENTRY_POINT_STEMS: [&str; 2] = ["main", "Main"];
const HEADER_EXTENSIONS: [&str; 4] = ["h", "hh", "hpp", "hxx"];

/// The files from which a program is built.
pub struct SourceDirectory {
    /// The absolute path of the directory.
    pub path: PathBuf,
    /// The language of the entry point.
    pub language: Language,
    /// The entry point, and then the other files that the compiler must be given.
    pub source_paths: Vec<PathBuf>,
}

impl SourceDirectory {
    /// Finds the program in `directory`. Unless it has exactly one entry point, the result is a
    /// compile error.
    pub fn from_path(directory: &Path, languages: &LanguageTable) -> Result<Self> {
        let create_read_error = |error: io::Error| {
            Error::new_usage(format!("cannot read {}: {error}", quote_path(directory)))
        };
        let path: PathBuf =
            path::absolute(directory).map_err(create_read_error)?.components().collect();
        let file_paths = list_source_files(&path, languages).map_err(create_read_error)?;
        let is_entry_point = |file: &&PathBuf| {
            file.parent() == Some(&path)
                && ENTRY_POINT_STEMS.iter().any(|stem| file.file_stem() == Some(stem.as_ref()))
        };
        let mut entry_points: Vec<_> = file_paths
            .iter()
            .filter(is_entry_point)
            .filter_map(|file| Some((file, languages.find_language(file)?)))
            .collect();
        if entry_points.len() != 1 {
            let names = entry_points.iter().filter_map(|(file, _)| file.file_name()?.to_str());
            let message = match &*format_choices(names) {
                "" => {
                    "expected the entry point main.* or Main.java, found none; if each file is a \
                     program, name the files"
                        .into()
                }
                names => format!("the entry point could be {names}; remove all but one"),
            };
            return Err(Error::new(ErrorKind::Compile, message));
        }
        let (entry_point, language) = entry_points.swap_remove(0);
        let linked_paths = file_paths.iter().filter(|&file| {
            file != entry_point && has_any_extension(file, language.linked_extensions)
        });
        let source_paths = [entry_point].into_iter().chain(linked_paths).cloned().collect();
        Ok(Self { path, language, source_paths })
    }
}

/// Returns the sorted paths of the source files and headers under `directory`.
pub fn list_source_files(directory: &Path, languages: &LanguageTable) -> io::Result<Vec<PathBuf>> {
    let mut paths = list_visible_files(directory, &[])?;
    paths.retain(|path| {
        languages.is_source_file(path) || has_any_extension(path, &HEADER_EXTENSIONS)
    });
    paths.sort();
    Ok(paths)
}

fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| path.extension() == Some(extension.as_ref()))
}
