//! Builds, runs and measures the programs of a workload.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, io};

const INPUT_FILE_NAME: &str = "input";

/// Returns the binary to measure: the value of `BENCH_SOLVER`, or else the one that Cargo built.
pub fn get_solver_path() -> PathBuf {
    env::var_os("BENCH_SOLVER").unwrap_or_else(|| env!("CARGO_BIN_EXE_solver").into()).into()
}

pub fn get_temp_path(file_name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bench-{file_name}"))
}

/// Replaces the standard input of every [`Program`] with `contents`.
pub fn write_input(contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::write(get_temp_path(INPUT_FILE_NAME), contents)
}

/// Runs `command` and returns its standard output. Panics if it fails.
fn capture_stdout(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {}\n{stderr}", output.status);
    Ok(output.stdout)
}

/// Returns the source code that `solver bundle` prints for `args`.
pub fn generate_bundle(args: &[&str]) -> io::Result<Vec<u8>> {
    capture_stdout(Command::new(get_solver_path()).arg("bundle").args(args))
}

/// Compiles `source` with `rustc -O` to a temporary file for `name`, and returns that file's path.
pub fn compile_bundle(name: &str, source: &[u8]) -> io::Result<PathBuf> {
    let (source_path, executable_path) = (get_temp_path("main.rs"), get_temp_path(name));
    fs::write(&source_path, source)?;
    capture_stdout(
        Command::new("rustc").args(["-O", "-o"]).args([&executable_path, &source_path]),
    )?;
    Ok(executable_path)
}

pub fn compute_median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// An executable with its arguments. Its standard input is the file that [`write_input`] writes.
#[derive(Debug)]
pub struct Program {
    path: PathBuf,
    args: Vec<String>,
}

impl Program {
    pub fn new(path: PathBuf, args: &[&str]) -> Self {
        Self { path, args: args.iter().map(|&arg| arg.into()).collect() }
    }

    fn create_command(&self) -> io::Result<Command> {
        let mut command = Command::new(&self.path);
        command
            .args(&self.args)
            .stdin(File::open(get_temp_path(INPUT_FILE_NAME))?)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(command)
    }

    /// Runs the program and returns its standard output. Panics if it fails.
    pub fn read_stdout(&self) -> io::Result<Vec<u8>> {
        capture_stdout(self.create_command()?.stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    /// Runs the program and returns its wall-clock time.
    pub fn measure_milliseconds(&self) -> io::Result<f64> {
        let (mut command, start_time) = (self.create_command()?, Instant::now());
        command.status()?;
        Ok(start_time.elapsed().as_secs_f64() * 1000.0)
    }

    /// Runs the program and polls its peak resident set size. Returns `None` except on Linux.
    pub fn measure_peak_kib(&self) -> io::Result<Option<u64>> {
        let (mut child, mut peak_kib) = (self.create_command()?.spawn()?, None);
        while child.try_wait()?.is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kib_text = status
                .split_once("VmHWM:")
                .and_then(|(_, suffix)| suffix.split_whitespace().next());
            peak_kib = kib_text.and_then(|text| text.parse().ok()).or(peak_kib);
        }
        Ok(peak_kib)
    }
}
