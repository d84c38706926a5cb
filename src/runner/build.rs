//! Builds a source file or a source directory into the command that runs it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result, quote_path};
use crate::format::limits::ResourceLimits;
use crate::runner::diagnostics::select_compiler_error;
use crate::runner::java;
use crate::runner::languages::{Language, Toolchain};
use crate::runner::process::{ProcessRunner, RunConfig};
use crate::runner::run_result::RunOutcome;
use crate::runner::source_directory::SourceDirectory;
use crate::runner::temp_files::create_temp_file_error;

/// The hint for a compiler or an interpreter that does not exist.
pub const MISSING_TOOL_HINT: &str = "install it";
/// The `-std` options to try, newest first.
const CPP_STANDARD_OPTIONS: [&str; 3] = ["-std=gnu++23", "-std=gnu++20", "-std=gnu++17"];
const COMPILER_LIMITS: ResourceLimits =
    ResourceLimits { cpu_time: Duration::from_secs(60), memory_mib: u64::MAX };
const MAX_DIAGNOSTIC_BYTES: u64 = 1 << 20;

/// How a program is separated from the user's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isolation {
    /// The program is the user's own. A script can import the modules in its directory, and a
    /// command runs in the solver's working directory.
    Shared,
    /// The program is one of several submissions. A script is copied to an empty directory, and
    /// every run has its own working directory.
    Isolated,
}

/// Builds one program. Each `build_*` method returns the command that runs it.
pub struct ProgramBuilder<'a> {
    /// Runs the compiler.
    pub runner: &'a ProcessRunner,
    /// The language of the sources.
    pub language: &'a Language,
    /// An empty directory for the compiler's output and for copies of the sources.
    pub build_directory: &'a Path,
}

impl ProgramBuilder<'_> {
    /// Builds the program whose only source is `file`.
    pub fn build_file(&self, file: &Path, isolation: Isolation) -> Result<Vec<OsString>> {
        let source = read_source(file)?;
        if self.language.toolchain == Toolchain::Java {
            return self.build_java_file(file, &source);
        }
        // Commands run in other directories, so the path must be absolute.
        let mut source_path = path::absolute(file).unwrap_or_else(|_| file.into());
        if isolation == Isolation::Isolated && !self.language.is_compiled() {
            // Under its original name, a script such as `queue.py` would shadow a standard module.
            source_path = self.build_directory.join("main");
            source_path.set_extension(file.extension().unwrap_or_default());
            fs::copy(file, &source_path).map_err(create_temp_file_error)?;
        }
        self.build_sources(std::slice::from_ref(&source_path), &source_path, file)
    }

    /// Builds the program in `directory`, and writes nothing there.
    pub fn build_directory(&self, directory: &SourceDirectory) -> Result<Vec<OsString>> {
        let SourceDirectory { path, source_paths, .. } = directory;
        if self.language.toolchain != Toolchain::Java {
            return self.build_sources(source_paths, path, path);
        }
        let copy_directory = self.build_directory.join("sources");
        let mut copy_paths = Vec::new();
        for file in source_paths {
            let copy_path = copy_directory.join(file.strip_prefix(path).unwrap_or(file));
            write_source(&copy_path, &java::normalize_source(&read_source(file)?))?;
            copy_paths.push(copy_path);
        }
        reject_failures(&self.compile_java(&copy_paths)?, &copy_directory, path)?;
        self.create_java_command(java::DEFAULT_CLASS_NAME, path)
    }

    /// Compiles `source_paths` if the language requires it. A compile error has the name of
    /// `user_path` instead of `compiled_path`.
    fn build_sources(
        &self,
        source_paths: &[PathBuf],
        compiled_path: &Path,
        user_path: &Path,
    ) -> Result<Vec<OsString>> {
        let executable = self.build_directory.join(format!("main{EXE_SUFFIX}"));
        if !self.language.is_compiled() {
            return Ok(self.language.expand_templates(source_paths, &executable).swap_remove(0));
        }
        let failures = self.compile_sources(source_paths, &executable)?;
        reject_failures(&failures, compiled_path, user_path)?;
        if !executable.is_file() {
            return Err(Error::new(ErrorKind::Compile, "the compiler wrote no executable"));
        }
        Ok(vec![executable.into()])
    }

    /// Compiles a copy of `source` that is named after its public class, as `javac` requires.
    fn build_java_file(&self, file: &Path, source: &[u8]) -> Result<Vec<OsString>> {
        let source = java::normalize_source(source);
        let compile_class = |class_name: &str| {
            let source_path = self.build_directory.join(format!("{class_name}.java"));
            write_source(&source_path, &source)?;
            let failures = self.compile_java(std::slice::from_ref(&source_path))?;
            fs::remove_file(&source_path).map_err(create_temp_file_error)?;
            Ok::<_, Error>((source_path, failures))
        };
        let mut class_name = java::guess_public_class(file, &source).to_owned();
        let (mut source_path, mut failures) = compile_class(&class_name)?;
        if let Some(public_class) = failures.iter().find_map(|text| java::parse_public_class(text))
        {
            public_class.clone_into(&mut class_name);
            (source_path, failures) = compile_class(&class_name)?;
        }
        reject_failures(&failures, &source_path, file)?;
        self.create_java_command(&class_name, file)
    }

    /// Like [`Self::compile_sources`], with the class directory as the output.
    fn compile_java(&self, source_paths: &[PathBuf]) -> Result<Vec<String>> {
        fs::create_dir_all(self.class_directory()).map_err(create_temp_file_error)?;
        self.compile_sources(source_paths, &self.class_directory())
    }

    /// Returns the command that runs the main class of the compiled program at `user_path`.
    fn create_java_command(&self, public_class: &str, user_path: &Path) -> Result<Vec<OsString>> {
        let main_class = java::find_main_class(&self.class_directory(), public_class)
            .map_err(|error| {
                let name = quote_path(user_path);
                Error::new_usage(format!("cannot read the class files of {name}: {error}"))
            })?
            .ok_or_else(|| Error::new(ErrorKind::Compile, "no class declares a main method"))?;
        Ok(java::create_run_command(&self.class_directory(), &main_class))
    }

    fn class_directory(&self) -> PathBuf {
        self.build_directory.join("classes")
    }

    /// Tries the compiler commands in order. Returns an empty list if one succeeds, and otherwise
    /// the diagnostics of each.
    fn compile_sources(&self, source_paths: &[PathBuf], executable: &Path) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        for mut command in self.language.expand_templates(source_paths, executable) {
            if self.language.toolchain == Toolchain::Cpp {
                command.extend(probe_cpp_standard(&command[0]).map(OsString::from));
            }
            match self.run_compiler(&command)? {
                Some(diagnostics) => failures.push(diagnostics),
                None => return Ok(Vec::new()),
            }
        }
        Ok(failures)
    }

    /// Runs the compiler `command`, and returns its diagnostics if it exits with a failure.
    fn run_compiler(&self, command: &[OsString]) -> Result<Option<String>> {
        let config = RunConfig {
            input: &self.runner.temp_directory.create_file()?,
            working_directory: Some(self.build_directory),
            limits: COMPILER_LIMITS.into(),
            not_found_hint: MISSING_TOOL_HINT,
        };
        let result = self.runner.run_command(command, config)?;
        match result.outcome {
            RunOutcome::Exited => Ok(None),
            RunOutcome::Crashed(_) => {
                let stderr = result.read_stderr(0, MAX_DIAGNOSTIC_BYTES);
                Ok(Some(if stderr.trim().is_empty() { result.describe_outcome() } else { stderr }))
            }
            _ => Err(Error::new(ErrorKind::Compile, result.describe_outcome())),
        }
    }
}

/// Fails with a compile error unless `failures` is empty. The message has the name of `user_path`
/// instead of `compiled_path`.
fn reject_failures(failures: &[String], compiled_path: &Path, user_path: &Path) -> Result<()> {
    if failures.is_empty() {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Compile, select_compiler_error(failures, compiled_path, user_path)))
}

/// Returns the newest `-std` option that `compiler` accepts. The result is cached per process.
fn probe_cpp_standard(compiler: &OsStr) -> Option<&'static str> {
    static STANDARD_OPTION: OnceLock<Option<&str>> = OnceLock::new();
    let is_accepted = |option: &&str| {
        let mut command = Command::new(compiler);
        command.args([option, "-E", "-x", "c++", "-"]).stdin(Stdio::null());
        command.output().is_ok_and(|output| output.status.success())
    };
    *STANDARD_OPTION.get_or_init(|| CPP_STANDARD_OPTIONS.into_iter().find(is_accepted))
}

fn read_source(file: &Path) -> Result<Vec<u8>> {
    fs::read(file)
        .map_err(|error| Error::new_usage(format!("cannot read {}: {error}", quote_path(file))))
}

/// Writes `source` to `path`, and creates any missing parent directories.
fn write_source(path: &Path, source: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, source))
        .map_err(create_temp_file_error)
}
