//! Architecture rules for the source code: layer order, acyclic imports, pure algorithms and line
//! width. An import is any path to another module, in a `use` declaration or in an expression.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use crate::support::harness::{assert_no_failures, find_files, format_relative_path};
use crate::support::imports::{ItemPath, extract_paths, tokenize_source};

/// The top-level modules. Each may import only from itself and from the modules before it.
const LAYERS: [&str; 17] = [
    "algorithms",
    "error",
    "allocation",
    "random",
    "io",
    "options",
    "template",
    "puzzles",
    "format",
    "parse",
    "solve",
    "check",
    "generate",
    "bundle",
    "package",
    "runner",
    "cli",
];

const IO_MODULES: [&str; 6] = ["env", "fs", "io", "net", "os", "process"];
const IO_MACROS: [&str; 5] = ["dbg", "eprint", "eprintln", "print", "println"];

/// The maximum line width in characters. rustfmt skips any expression that contains a longer line.
const MAX_LINE_WIDTH: usize = 100;

/// Maps each file's path to the paths of the files that it imports from.
type ImportGraph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// A module of the library.
struct Module {
    /// The path of the source file, relative to the project root.
    file_path: String,
    /// The absolute module path, starting with `crate`.
    item_path: ItemPath,
    source: String,
}

impl Module {
    /// Returns the name of the top-level module that contains this module.
    fn layer(&self) -> &str {
        &self.item_path[1]
    }
}

/// Returns the contents of the `.rs` files under `directory`, keyed by project-relative path.
fn read_source_files(directory: &str) -> BTreeMap<String, String> {
    let project_root = Path::new(env!("CARGO_MANIFEST_DIR"));
    find_files(&project_root.join(directory), "rs")
        .iter()
        .map(|path| (format_relative_path(path, project_root), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Returns every module under `src/` except the two crate roots.
fn load_modules() -> Vec<Module> {
    let mut modules = Vec::new();
    for (file_path, source) in read_source_files("src") {
        let stem = file_path.strip_circumfix("src/", ".rs").unwrap();
        if !matches!(stem, "lib" | "main") {
            let segments = stem.split('/').filter(|&segment| segment != "mod");
            let item_path = ["crate"].into_iter().chain(segments).map(String::from).collect();
            modules.push(Module { file_path, item_path, source });
        }
    }
    modules
}

/// Returns the other elements of `modules` that `importer` imports from, once per import.
fn find_dependencies<'a>(importer: &Module, modules: &'a [Module]) -> Vec<&'a Module> {
    let find_defining_module = |mut path: ItemPath| {
        if path[0] != "crate" {
            // The first segment may be the name of a child module.
            path.splice(..0, importer.item_path.iter().cloned());
        }
        let ancestors = modules.iter().filter(|module| path.starts_with(&module.item_path));
        ancestors.max_by_key(|module| module.item_path.len())
    };
    extract_paths(&importer.source, &importer.item_path)
        .into_iter()
        .filter_map(find_defining_module)
        .filter(|module| module.file_path != importer.file_path)
        .collect()
}

/// Returns a shortest cycle through `start` in `graph`, with `start` at both ends.
fn find_cycle<'a>(graph: &ImportGraph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut visited = BTreeSet::new();
    let mut queue = VecDeque::from([vec![start]]);
    while let Some(chain) = queue.pop_front() {
        for &successor in &graph[chain[chain.len() - 1]] {
            let extended_chain = [&chain[..], &[successor]].concat();
            if successor == start {
                return Some(extended_chain);
            }
            if visited.insert(successor) {
                queue.push_back(extended_chain);
            }
        }
    }
    None
}

#[test]
fn imports_follow_layer_order() {
    let get_layer_index = |module: &Module| {
        let layer_index = LAYERS.iter().position(|&layer| layer == module.layer());
        layer_index.unwrap_or_else(|| panic!("module {} is missing from LAYERS", module.layer()))
    };
    let modules = load_modules();
    let mut violations = BTreeSet::new();
    for importer in &modules {
        let importer_layer_index = get_layer_index(importer);
        for dependency in find_dependencies(importer, &modules) {
            if get_layer_index(dependency) > importer_layer_index {
                violations
                    .insert(format!("{} imports {}", importer.file_path, dependency.file_path));
            }
        }
    }
    assert_no_failures(&Vec::from_iter(violations));
}

#[test]
fn imports_are_acyclic() {
    let modules = load_modules();
    let mut graph = ImportGraph::new();
    for importer in &modules {
        let dependencies = find_dependencies(importer, &modules);
        let file_paths = dependencies.iter().map(|module| module.file_path.as_str());
        graph.insert(&importer.file_path, file_paths.collect());
    }
    assert!(graph["src/cli/mod.rs"].contains("src/cli/solve.rs"), "imports were not resolved");
    let mut cycles: Vec<_> = graph.keys().filter_map(|start| find_cycle(&graph, start)).collect();
    // Rotations of one cycle are reported once.
    let mut reported_file_sets = BTreeSet::new();
    cycles.retain(|cycle| reported_file_sets.insert(BTreeSet::from_iter(cycle.clone())));
    assert_no_failures(&cycles.iter().map(|cycle| cycle.join(" -> ")).collect::<Vec<_>>());
}

#[test]
fn find_cycle_detects_indirect_cycle() {
    let edges = [("a", "b"), ("b", "c"), ("c", "a"), ("d", "a")];
    let graph = ImportGraph::from(edges.map(|(source, target)| (source, [target].into())));
    assert_eq!(find_cycle(&graph, "a"), Some(vec!["a", "b", "c", "a"]));
    assert_eq!(find_cycle(&graph, "d"), None);
}

/// Bundles paste these files into submissions, where no other module of the crate exists.
#[test]
fn algorithms_are_self_contained_without_io() {
    let mut violations = Vec::new();
    for module in load_modules().iter().filter(|module| module.layer() == "algorithms") {
        for path in extract_paths(&module.source, &module.item_path) {
            let second_segment = path.get(1).map_or("", String::as_str);
            let is_forbidden = match path[0].as_str() {
                "crate" => second_segment != "algorithms",
                "std" => IO_MODULES.contains(&second_segment),
                _ => false,
            };
            if is_forbidden {
                violations.push(format!("{} imports {}", module.file_path, path.join("::")));
            }
        }
        for &[name, next_token] in tokenize_source(&module.source).array_windows() {
            if IO_MACROS.contains(&name) && next_token == "!" {
                violations.push(format!("{} calls {name}!", module.file_path));
            }
        }
    }
    assert_no_failures(&violations);
}

#[test]
fn lines_fit_max_width() {
    let mut violations = Vec::new();
    for (file_path, source) in ["src", "tests"].into_iter().flat_map(read_source_files) {
        for (line_number, line) in (1..).zip(source.lines()) {
            let width = line.chars().count();
            if width > MAX_LINE_WIDTH {
                violations.push(format!(
                    "{file_path}:{line_number}: expected at most {MAX_LINE_WIDTH} columns, \
                     found {width}"
                ));
            }
        }
    }
    assert_no_failures(&violations);
}
