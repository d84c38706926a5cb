//! Runs a command under time, memory and output limits.
//!
//! The standard streams are redirected to files, so no pipe can block.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result, quote_path};
use crate::runner::process_tree::ProcessTree;
use crate::runner::resource_usage::{ExceededLimit, ResourceUsage, RunLimits, UsageMonitor};
use crate::runner::run_result::{MAX_OUTPUT_BYTES, RunOutcome, RunResult};
use crate::runner::temp_files::{TEMP_DIRECTORY_VARIABLE, TempDirectory};
use crate::runner::watchdog::Watchdog;

const MIN_POLL_INTERVAL: Duration = Duration::from_micros(100);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The interval between two scans for descendants, each of which lists all processes.
const SCAN_INTERVAL: Duration = Duration::from_millis(20);

/// Everything about a run except its command.
#[derive(Clone, Copy)]
pub struct RunConfig<'a> {
    /// The file that becomes stdin.
    pub input: &'a File,
    /// The directory for the process's relative paths and temporary files, or `None` to inherit
    /// the solver's.
    pub working_directory: Option<&'a Path>,
    /// The limits at which the process is killed.
    pub limits: RunLimits,
    /// The advice in the error message if the executable does not exist.
    pub not_found_hint: &'static str,
}

/// Runs commands, from any number of threads. However the solver terminates, no process and no
/// temporary file remains.
pub struct ProcessRunner {
    /// Declared first, so that all processes are killed before the directory is deleted.
    watchdog: Watchdog,
    /// The parent of all temporary files and directories.
    pub temp_directory: TempDirectory,
}

impl ProcessRunner {
    /// Creates the temporary directory, and spawns the watchdog.
    pub fn new() -> Result<Self> {
        let temp_directory = TempDirectory::new()?;
        Ok(Self { watchdog: Watchdog::spawn(temp_directory.path()), temp_directory })
    }

    /// Runs `command`, and then rewinds its input and stdout. Fails only if it cannot be run: a
    /// crash or an exceeded limit is an [`RunOutcome`].
    pub fn run_command(&self, command: &[OsString], config: RunConfig) -> Result<RunResult> {
        let (stdout, stderr) =
            (self.temp_directory.create_file()?, self.temp_directory.create_file()?);
        self.spawn_and_wait(command, config, stdout, stderr)
            .map_err(|error| create_spawn_error(&command[0], &error, config.not_found_hint))
    }

    fn spawn_and_wait(
        &self,
        command: &[OsString],
        RunConfig { mut input, working_directory, limits, .. }: RunConfig,
        mut stdout: File,
        stderr: File,
    ) -> io::Result<RunResult> {
        let mut builder = Command::new(&command[0]);
        builder.args(&command[1..]).stdin(input.try_clone()?);
        builder.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        if let Some(directory) = working_directory {
            builder.current_dir(directory).env(TEMP_DIRECTORY_VARIABLE, directory);
        }
        input.rewind()?;
        let (mut child, mut tree) = self.watchdog.spawn_child(&mut builder)?;
        let poll_result = self.poll_child(&mut child, &mut tree, [&stdout, &stderr], limits);
        self.watchdog.kill_tree(&mut child, &mut tree);
        let (outcome, usage) = poll_result?;
        input.rewind()?;
        stdout.rewind()?;
        Ok(RunResult { outcome, usage, stdout, stderr })
    }

    /// Polls until `child` exits, or until its `tree` or one of `output_files` exceeds a limit.
    fn poll_child(
        &self,
        child: &mut Child,
        tree: &mut ProcessTree,
        output_files: [&File; 2],
        limits: RunLimits,
    ) -> io::Result<(RunOutcome, ResourceUsage)> {
        let mut monitor = UsageMonitor::new();
        let mut last_scan_time = Duration::ZERO;
        loop {
            let elapsed_time = monitor.elapsed_time();
            // Polling delays the detection of the exit by about 1/16 of the run time.
            thread::sleep((elapsed_time / 16).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL));
            let is_running = monitor.sample_usage(tree);
            let status = if is_running { None } else { child.try_wait()? };
            for file in output_files {
                if file.metadata()?.len() > MAX_OUTPUT_BYTES {
                    return Ok((RunOutcome::OutputLimitExceeded, monitor.usage));
                }
            }
            match monitor.usage.find_exceeded_limit(limits) {
                // The exit may be long past, if the solver was suspended.
                Some(ExceededLimit::WallTime(_)) if status.is_some() => {}
                Some(limit) => return Ok((RunOutcome::LimitExceeded(limit), monitor.usage)),
                None => {}
            }
            if let Some(status) = status {
                let outcome =
                    if status.success() { RunOutcome::Exited } else { RunOutcome::Crashed(status) };
                return Ok((outcome, monitor.usage));
            }
            let scan_age = elapsed_time.saturating_sub(last_scan_time);
            if is_running && scan_age >= SCAN_INTERVAL {
                tree.scan_descendants();
                // A much longer interval means that the solver was suspended or had no core.
                monitor.sample_thread_states(tree, scan_age.min(5 * SCAN_INTERVAL));
                self.watchdog.track_tree(tree);
                last_scan_time = elapsed_time;
            }
        }
    }
}

/// Returns the error for an `executable` that cannot be run, with a hint for the `cause`.
fn create_spawn_error(executable: &OsStr, cause: &io::Error, not_found_hint: &str) -> Error {
    let hint = match cause.kind() {
        io::ErrorKind::NotFound => &format!("; {not_found_hint}"),
        io::ErrorKind::PermissionDenied => {
            "; make it executable with chmod +x, or put its interpreter first"
        }
        _ => "",
    };
    Error::new_usage(format!("cannot run {}: {cause}{hint}", quote_path(Path::new(executable))))
}
