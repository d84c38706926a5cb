//! Kills the processes of each run, and cleans up even if the solver itself is killed.
//!
//! The standard library can signal only a direct child, and has no signal handlers. A shell in its
//! own process group does both jobs: it kills processes on request, and when its stdin closes it
//! kills those that remain and deletes the temporary directory.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::runner::process_tree::ProcessTree;
use crate::runner::procfs::{self, Pid};
use crate::runner::temp_files::generate_unique_name;

/// `$1` is the temporary directory, and `$2` is the prefix of every run's environment tag.
///
/// The request `track TARGETS` replaces the targets to kill at EOF. The request `kill TARGETS` is
/// acknowledged with a newline. The search for tags is repeated, because a process can fork before
/// it is killed. `chmod` allows the removal of a directory that a program made read-only.
const WATCHDOG_SCRIPT: &str = r#"
trap '' HUP INT PIPE TERM
PATH=/usr/bin:/bin:$PATH
tracked_targets=
while read -r request targets; do
    case $request in
    track) tracked_targets=$targets ;;
    kill) kill -s KILL -- $targets; echo ;;
    esac
done
kill -s KILL -- $tracked_targets
for attempt in 1 2 3 4 5; do
    paths=$(grep -l -F -e "$2" /proc/[0-9]*/environ)
    [ -n "$paths" ] || break
    for path in $paths; do
        path=${path%/environ}
        kill -s KILL "${path#/proc/}"
    done
done
rm -rf -- "$1" || { chmod -R u+rwx "$1"; rm -rf -- "$1"; }
"#;
/// The environment variable whose value identifies a run.
const RUN_TAG_VARIABLE: &str = "SOLVER_RUN";

/// Spawns processes, and kills them together with their descendants. Threads can share it.
pub struct Watchdog {
    /// The start of the value of [`RUN_TAG_VARIABLE`], which all runs of this watchdog share.
    tag_prefix: String,
    /// `None` on a system without a POSIX shell.
    shell: Option<Mutex<WatchdogShell>>,
}

/// The process that runs [`WATCHDOG_SCRIPT`].
struct WatchdogShell {
    process: Child,
    /// The arguments of `kill` for each run in progress, by the ID of its root process.
    targets_by_run: HashMap<Pid, String>,
}

impl Watchdog {
    /// Spawns the shell, which deletes `temp_directory` when the watchdog is dropped or the solver
    /// terminates.
    pub fn spawn(temp_directory: &Path) -> Self {
        let tag_prefix = generate_unique_name() + ":";
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHDOG_SCRIPT, "solver-watchdog"]);
        command.arg(temp_directory).arg(format!("{RUN_TAG_VARIABLE}={tag_prefix}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        set_new_process_group(&mut command);
        let process = if cfg!(unix) { command.spawn().ok() } else { None };
        let shell =
            process.map(|process| WatchdogShell { process, targets_by_run: HashMap::new() });
        Self { tag_prefix, shell: shell.map(Mutex::new) }
    }

    /// Spawns `command` in a new process group and with a unique tag, and starts to track it.
    pub fn spawn_child(&self, command: &mut Command) -> io::Result<(Child, ProcessTree)> {
        // Without a shell, the child must stay in the foreground group to receive Ctrl-C.
        if self.shell.is_some() {
            set_new_process_group(command);
        }
        let tag = format!("{}{}", self.tag_prefix, generate_unique_name());
        let known_pids = procfs::list_pids();
        let child = command.env(RUN_TAG_VARIABLE, &tag).spawn()?;
        let tree = ProcessTree::new(child.id(), format!("{RUN_TAG_VARIABLE}={tag}"), known_pids);
        self.track_tree(&tree);
        Ok((child, tree))
    }

    /// Registers the current processes of `tree`, to be killed if the solver terminates.
    pub fn track_tree(&self, tree: &ProcessTree) {
        if let Some(mut shell) = self.lock_shell() {
            let targets = format_targets(tree);
            if shell.targets_by_run.insert(tree.root_pid(), targets.clone()) != Some(targets) {
                shell.send_tracked_targets();
            }
        }
    }

    /// Kills `child` and the other processes of its `tree`, and reaps `child`.
    pub fn kill_tree(&self, child: &mut Child, tree: &mut ProcessTree) {
        tree.scan_descendants();
        while let Some(mut shell) = self.lock_shell() {
            shell.kill_targets(&format_targets(tree));
            // A descendant may have forked since the scan.
            if tree.descendant_pids().is_empty() || !tree.scan_descendants() {
                shell.targets_by_run.remove(&tree.root_pid());
                shell.send_tracked_targets();
                break;
            }
        }
        // Errors are ignored, because the child may have exited already.
        let _ = child.kill();
        let _ = child.wait();
    }

    fn lock_shell(&self) -> Option<MutexGuard<'_, WatchdogShell>> {
        self.shell.as_ref().map(|shell| shell.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// I/O errors are ignored: if the shell has been killed, only direct children can be killed.
impl WatchdogShell {
    fn send_tracked_targets(&mut self) {
        let targets: Vec<_> = self.targets_by_run.values().map(String::as_str).collect();
        self.send_request(&format!("track {}\n", targets.join(" ")));
    }

    /// Kills `targets`, and waits until the signals have been sent.
    fn kill_targets(&mut self, targets: &str) {
        self.send_request(&format!("kill {targets}\n"));
        if let Some(stdout) = &mut self.process.stdout {
            let _ = stdout.read_exact(&mut [0]);
        }
    }

    fn send_request(&mut self, line: &str) {
        if let Some(stdin) = &mut self.process.stdin {
            let _ = stdin.write_all(line.as_bytes());
        }
    }
}

impl Drop for WatchdogShell {
    fn drop(&mut self) {
        // `wait` first closes the shell's stdin, which starts its cleanup.
        let _ = self.process.wait();
    }
}

/// Formats the process group and the descendants of `tree` as arguments of `kill`.
fn format_targets(tree: &ProcessTree) -> String {
    // The root is first, and a negative ID denotes a group.
    format!("-{}", tree.iter().map(|pid| pid.to_string()).collect::<Vec<_>>().join(" "))
}

/// Configures `command` to start in a new process group. Has no effect except on Unix.
fn set_new_process_group(command: &mut Command) {
    cfg_select! {
        unix => {
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        _ => {
            let _ = command;
        }
    }
}
