//! Finding the source files that a generated `main` uses, and pasting each file as a module.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use crate::bundle::codegen::syntax::uses_name;
use crate::bundle::sources::{SOURCES, SourceFile};

/// The directories whose items every `main` may use.
const COMMON_DIRECTORIES: [&str; 2] = ["algorithms/search", "bundle/runtime"];
/// The keywords that precede the name of a public item in its definition.
const ITEM_PREFIXES: [&str; 6] =
    ["pub fn ", "pub struct ", "pub enum ", "pub trait ", "pub type ", "pub const "];

/// The items that `main` imports from one file.
pub struct Import {
    file: &'static SourceFile,
    names: Vec<&'static str>,
}

/// Whether pasted files keep their comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comments {
    /// Paste every line.
    Keep,
    /// Keep only the comment at the top of each file.
    KeepHeaders,
    /// Remove every comment line.
    Omit,
}

impl Comments {
    /// Whether `line` is pasted.
    fn keeps_line(self, line: &str) -> bool {
        match line.trim_start().strip_prefix("//") {
            Some(comment) if self == Self::KeepHeaders => comment.starts_with('!'),
            Some(_) => self == Self::Keep,
            None => true,
        }
    }
}

/// Returns the public items that `code` refers to. A name is looked up in `algorithm_directory`
/// first, and then in the common directories.
pub fn resolve_imports(code: &str, algorithm_directory: &str) -> Vec<Import> {
    let directories = [algorithm_directory].into_iter().chain(COMMON_DIRECTORIES);
    let files = directories
        .flat_map(|directory| SOURCES.iter().filter(move |file| file.path.starts_with(directory)));
    let mut imports: Vec<Import> = Vec::new();
    for file in files {
        let is_imported = |name| imports.iter().any(|import| import.names.contains(&name));
        let mut names: Vec<_> = list_public_items(file)
            .filter(|&name| uses_name(code, name) && !is_imported(name))
            .collect();
        names.sort_unstable();
        imports.extend((!names.is_empty()).then_some(Import { file, names }));
    }
    imports
}

/// Returns the `use` declarations for `imports`.
pub fn format_imports(imports: &[Import]) -> String {
    let format_import = |Import { file, names }: &Import| match &names[..] {
        [name] => format!("use crate::{}::{name};\n", file.module_name()),
        names => format!("use crate::{}::{{{}}};\n", file.module_name(), names.join(", ")),
    };
    let mut lines: Vec<_> = imports.iter().map(format_import).collect();
    lines.sort();
    lines.concat()
}

/// Returns the files of `imports`, followed by their transitive dependencies, as `mod` blocks.
/// A function that neither `main_source` nor other pasted code calls is omitted.
pub fn paste_modules(main_source: &str, imports: &[Import], comments: Comments) -> String {
    let mut files: Vec<_> = imports.iter().map(|import| import.file).collect();
    let (mut text, mut pasted_count) = (String::new(), 0);
    while let Some(&file) = files.get(pasted_count) {
        let _ = writeln!(text, "\nmod {} {{", file.module_name());
        for line in file.text.lines() {
            if let Some((dependency, items)) = parse_import(line) {
                if files.iter().all(|file| file.path != dependency.path) {
                    files.push(dependency);
                }
                let _ = writeln!(text, "use crate::{}::{items}", dependency.module_name());
            } else if comments.keeps_line(line) {
                text.extend([line, "\n"]);
            }
        }
        text += "}\n";
        pasted_count += 1;
    }
    remove_unused_functions(main_source, text)
}

/// Removes from `modules` each function or method whose name occurs in no other code of `modules`
/// or `main_source`, with its documentation. An import of a removed function counts as a use.
fn remove_unused_functions(main_source: &str, mut modules: String) -> String {
    while let Some(range) = find_unused_function(main_source, &modules) {
        modules.replace_range(range, "");
    }
    modules
}

/// Returns the range in `modules` of one unused function, with its comments and attributes.
fn find_unused_function(main_source: &str, modules: &str) -> Option<Range<usize>> {
    let is_separator = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let lines = main_source.lines().chain(modules.lines());
    let code_lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    let mut use_counts = HashMap::new();
    for identifier in code_lines.flat_map(|line| line.split(is_separator)) {
        *use_counts.entry(identifier).or_insert(0) += 1;
    }
    // Each pair is the start of a definition and its last line. A method of a trait is not `pub`.
    let delimiters = [("\npub fn ", "\n}\n"), ("\nfn ", "\n}\n"), ("\n    pub fn ", "\n    }\n")];
    delimiters.into_iter().find_map(|(keywords, last_line)| {
        modules.match_indices(keywords).find_map(|(offset, _)| {
            let name = modules[offset + keywords.len()..].split(is_separator).next()?;
            let is_header_line = |line: &&str| line.trim_start().starts_with(['/', '#']);
            let header_lines = modules[..offset].rsplit('\n').take_while(is_header_line);
            let start = offset - header_lines.map(|line| line.len() + 1).sum::<usize>();
            let end = offset + modules[offset..].find(last_line)? + last_line.len() - 1;
            let has_blank_line_above = modules[..start].ends_with('\n');
            (use_counts[name] == 1).then_some(start - usize::from(has_blank_line_above)..end)
        })
    })
}

fn list_public_items(file: &SourceFile) -> impl Iterator<Item = &'static str> + use<> {
    file.text.lines().filter_map(|line| {
        let after_keywords = ITEM_PREFIXES.iter().find_map(|prefix| line.strip_prefix(prefix))?;
        after_keywords.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').next()
    })
}

/// Returns the file that `line` imports from, and the text after its module path. Returns `None` if
/// `line` is not an import from a file in [`SOURCES`].
fn parse_import(line: &str) -> Option<(&'static SourceFile, &str)> {
    let (module_path, items) = line.strip_prefix("use crate::")?.rsplit_once("::")?;
    let path = module_path.replace("::", "/");
    Some((SOURCES.iter().find(|file| file.path == path)?, items))
}
