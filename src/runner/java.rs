//! Determines the public class and the main class of a Java program.
//!
//! Both come from the output of `javac`, so comments and string literals cannot affect them.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use crate::runner::class_file::{ClassFile, Method};

/// The conventional name of the main class.
pub const DEFAULT_CLASS_NAME: &str = "Main";
/// The serial garbage collector has no threads whose CPU time would count against the limit, and
/// without performance data a killed JVM leaves no file in the system's temporary directory.
const JVM_OPTIONS: [&str; 3] = ["-Xss256m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
const CLASS_PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The form of a `main` method, in order of precedence.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum MainSignature {
    /// `public static void main(String[])`.
    Conventional,
    /// Any other form that Java 25 launches.
    Relaxed,
}

/// Returns `source` without a byte-order mark and without invalid UTF-8, which `javac` rejects even
/// in a comment.
pub fn normalize_source(source: &[u8]) -> String {
    String::from_utf8_lossy(source).trim_start_matches('\u{feff}').into()
}

/// Returns the probable name of the public class in `source`: the stem of `file`, or `Main`. A
/// wrong guess only costs a second compilation.
pub fn guess_public_class<'a>(file: &'a Path, source: &str) -> &'a str {
    let stem = file.file_stem().and_then(|stem| stem.to_str());
    stem.filter(|stem| is_identifier(stem) && source.contains(&format!("class {stem}")))
        .unwrap_or(DEFAULT_CLASS_NAME)
}

/// Returns the name of the public class, if `diagnostics` report that the file name differs.
pub fn parse_public_class(diagnostics: &str) -> Option<&str> {
    diagnostics.lines().find_map(|line| {
        let (_, file_name) = line.split_once(" is public, should be declared in a file named ")?;
        file_name.strip_suffix(".java").filter(|name| is_identifier(name))
    })
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(|symbol| symbol.is_alphanumeric() || matches!(symbol, '_' | '$'))
}

/// Returns the binary name of the class under `class_directory` that declares `main`.
///
/// Among several, the precedence is: `public static void main(String[])` over the other forms that
/// Java 25 launches, then `public_class`, then `Main`, then a top-level class.
pub fn find_main_class(class_directory: &Path, public_class: &str) -> io::Result<Option<String>> {
    let candidates = read_classes(class_directory)?.into_iter().filter_map(|class| {
        let signature = class.methods.iter().filter_map(classify_main_method).min()?;
        let simple_name = class.name.rsplit('.').next()?;
        let name_rank = (
            simple_name != public_class,
            simple_name != DEFAULT_CLASS_NAME,
            simple_name.contains('$'),
        );
        Some((signature, name_rank, class.name))
    });
    Ok(candidates.min().map(|(_, _, name)| name))
}

/// Returns the signature of `method` if it is an entry point.
fn classify_main_method(method: &Method) -> Option<MainSignature> {
    let has_arguments = method.descriptor == "([Ljava/lang/String;)V";
    let is_entry_point = method.name == "main"
        && !method.is_private()
        && (has_arguments || method.descriptor == "()V");
    let is_conventional = has_arguments && method.is_public_static();
    let signature =
        if is_conventional { MainSignature::Conventional } else { MainSignature::Relaxed };
    is_entry_point.then_some(signature)
}

/// Parses the class files under `directory`, recursively.
fn read_classes(directory: &Path) -> io::Result<Vec<ClassFile>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.is_dir() {
            classes.extend(read_classes(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "class") {
            classes.push(ClassFile::parse(&fs::read(path)?).ok_or(io::ErrorKind::InvalidData)?);
        }
    }
    Ok(classes)
}

/// Returns the command that runs `main_class`, with `class_directory` prepended to `CLASSPATH`.
pub fn create_run_command(class_directory: &Path, main_class: &str) -> Vec<OsString> {
    let mut class_path = OsString::from(class_directory);
    if let Some(inherited_path) = env::var_os("CLASSPATH") {
        class_path.push(CLASS_PATH_SEPARATOR);
        class_path.push(inherited_path);
    }
    let arguments = ["java"].into_iter().chain(JVM_OPTIONS).chain(["-cp"]).map(OsString::from);
    arguments.chain([class_path, main_class.into()]).collect()
}
