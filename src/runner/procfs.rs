//! Reads the state of processes from the `/proc` file system of Linux; see `proc(5)`.
//!
//! A process can exit at any time, so a file that cannot be read is an absent value, not an error.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process;
use std::sync::LazyLock;
use std::time::Duration;

/// The unit of the times in `stat`: `USER_HZ` is 100 on every architecture that Rust supports.
const MILLISECONDS_PER_TICK: u64 = 10;
/// A buffer size with which `stat` and `status` take one read.
const INITIAL_BUFFER_BYTES: usize = 4096;

/// A process ID or a thread ID.
pub type Pid = u32;

/// The scheduling state of a thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThreadState {
    /// Running, or waiting for a core.
    Runnable,
    /// Sleeping, waiting for I/O, or stopped.
    Blocked,
    /// Exited, but not yet reaped. The CPU times remain readable.
    Zombie,
}

/// The fields of `/proc/PID/stat` that the runner uses.
pub struct ProcessStat {
    /// The state of the main thread.
    state: ThreadState,
    /// The ID of the parent process.
    pub parent_pid: Pid,
    /// The ID of the process group.
    pub group_id: Pid,
    /// The user and system time of all threads, rounded down to ticks.
    pub cpu_time: Duration,
    /// The user and system time of the children that the process has waited for.
    pub children_cpu_time: Duration,
    thread_count: u64,
}

impl ProcessStat {
    /// Reads the fields of the process `pid`. Returns `None` if it has been reaped.
    pub fn from_pid(pid: Pid) -> Option<Self> {
        Self::from_path(&format!("/proc/{pid}/stat"))
    }

    fn from_path(path: &str) -> Option<Self> {
        let text = read_text(path)?;
        // Field 2 is the command name in parentheses, which may contain any character.
        let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
        let parse_field = |field_number: usize| fields.get(field_number - 3)?.parse::<u64>().ok();
        let parse_cpu_time = |user_field_number| {
            let tick_count = parse_field(user_field_number)? + parse_field(user_field_number + 1)?;
            Some(Duration::from_millis(tick_count * MILLISECONDS_PER_TICK))
        };
        Some(Self {
            state: match fields[0] {
                "R" => ThreadState::Runnable,
                "Z" => ThreadState::Zombie,
                // The process is being reaped, so its parent's times already include it.
                "X" => return None,
                _ => ThreadState::Blocked,
            },
            parent_pid: parse_field(4)?.try_into().ok()?,
            group_id: parse_field(5)?.try_into().ok()?,
            cpu_time: parse_cpu_time(14)?,
            children_cpu_time: parse_cpu_time(16)?,
            thread_count: parse_field(20)?,
        })
    }

    /// Returns whether every thread has exited. The main thread can exit before the others.
    pub fn has_exited(&self) -> bool {
        self.state == ThreadState::Zombie && self.thread_count <= 1
    }
}

/// Returns whether `/proc` is that of Linux, and belongs to the PID namespace of this process.
pub fn is_available() -> bool {
    static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        let pid = process::id();
        cfg!(target_os = "linux")
            && fs::read_link("/proc/self").is_ok_and(|link| link == Path::new(&pid.to_string()))
            && ProcessStat::from_pid(pid).is_some()
    });
    *IS_AVAILABLE
}

/// Returns the ID of every process in ascending order, or an empty list without `/proc`.
pub fn list_pids() -> Vec<Pid> {
    if is_available() { list_numeric_entries("/proc") } else { Vec::new() }
}

/// Returns whether a thread of the process `pid` is running or waiting for a core.
pub fn has_runnable_thread(pid: Pid) -> bool {
    list_numeric_entries(&format!("/proc/{pid}/task")).into_iter().any(|thread_id| {
        ProcessStat::from_path(&format!("/proc/{pid}/task/{thread_id}/stat"))
            .is_some_and(|stat| stat.state == ThreadState::Runnable)
    })
}

/// Returns the CPU time of the main thread of `pid`, at a resolution of nanoseconds.
pub fn read_main_thread_time(pid: Pid) -> Option<Duration> {
    let text = read_text(&format!("/proc/{pid}/schedstat"))?;
    text.split(' ').next()?.parse().ok().map(Duration::from_nanos)
}

/// Returns the peak resident memory of `pid` in KiB, or `None` if the process has exited.
pub fn read_peak_memory_kib(pid: Pid) -> Option<u64> {
    let text = read_text(&format!("/proc/{pid}/status"))?;
    text.split_once("\nVmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// Returns whether `entry`, of the form `NAME=VALUE`, is in the initial environment of `pid`.
pub fn has_environment_entry(pid: Pid, entry: &str) -> bool {
    read_text(&format!("/proc/{pid}/environ"))
        .is_some_and(|text| text.split('\0').any(|candidate| candidate == entry))
}

fn list_numeric_entries(directory: &str) -> Vec<Pid> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let mut pids: Vec<_> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    pids.sort_unstable();
    pids
}

fn read_text(path: &str) -> Option<String> {
    let mut bytes = Vec::with_capacity(INITIAL_BUFFER_BYTES);
    // `take` skips the system calls that query the size of the file, which is always 0.
    File::open(path).ok()?.take(u64::MAX).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}
