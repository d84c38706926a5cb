//! Measures the CPU time and the memory of a run, and compares them with its limits.
//!
//! The standard library has no `wait4`, so the values are sampled from `/proc`. An exited process
//! keeps its CPU times there until it is reaped, which makes the last sample of the time complete.
//! Its memory is gone by then, so growth after the last sample before the exit is missed.

use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

use crate::format::limits::ResourceLimits;
use crate::runner::process_tree::ProcessTree;
use crate::runner::procfs::{self, ProcessStat};

/// The wall time that a run gets in addition to twice its CPU time limit.
const WALL_TIME_MARGIN: Duration = Duration::from_secs(1);
/// The maximum factor by which waiting for a core extends the wall time limit. It ends a run that
/// is always runnable but whose CPU time is not reported, such as that of unwaited children.
const MAX_SLOWDOWN_FACTOR: u32 = 50;

/// The limits of one run.
#[derive(Clone, Copy)]
pub struct RunLimits {
    /// The limit on [`ResourceUsage::time`].
    pub cpu_time: Duration,
    /// The limit on [`ResourceUsage::wall_time`], which stops a program that is blocked.
    pub wall_time: Duration,
    /// The limit on [`ResourceUsage::memory_kib`], in MiB.
    pub memory_mib: u64,
}

impl From<ResourceLimits> for RunLimits {
    fn from(ResourceLimits { cpu_time, memory_mib }: ResourceLimits) -> Self {
        let wall_time = cpu_time.saturating_mul(2).saturating_add(WALL_TIME_MARGIN);
        Self { cpu_time, wall_time, memory_mib }
    }
}

/// A limit that a run has exceeded, with its value.
#[derive(Clone, Copy)]
pub enum ExceededLimit {
    /// [`RunLimits::cpu_time`].
    CpuTime(Duration),
    /// [`RunLimits::wall_time`].
    WallTime(RunLimits),
    /// [`RunLimits::memory_mib`].
    Memory(u64),
}

impl Display for ExceededLimit {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CpuTime(limit) => {
                write!(formatter, "time limit of {} s exceeded", limit.as_secs_f64())
            }
            Self::WallTime(RunLimits { cpu_time, wall_time, .. }) => write!(
                formatter,
                "{}: stopped after {:.1} s of wall time",
                Self::CpuTime(cpu_time),
                wall_time.as_secs_f64()
            ),
            Self::Memory(limit) => write!(formatter, "memory limit of {limit} MiB exceeded"),
        }
    }
}

/// The resources that a run has used.
#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    /// The CPU time of all threads and descendants, or the elapsed time if that is not reported.
    pub time: Duration,
    /// The elapsed time, less the time spent waiting for a core if that is reported.
    pub wall_time: Duration,
    /// The peak resident memory of the largest process, or `None` if it was not sampled.
    pub memory_kib: Option<u64>,
}

impl ResourceUsage {
    /// Returns the usage of work for which only the `elapsed_time` is known.
    pub fn from_elapsed_time(elapsed_time: Duration) -> Self {
        Self { time: elapsed_time, wall_time: elapsed_time, memory_kib: None }
    }

    /// Returns the first of `limits` that this usage exceeds.
    pub fn find_exceeded_limit(&self, limits: RunLimits) -> Option<ExceededLimit> {
        if self.memory_kib > Some(limits.memory_mib.saturating_mul(1024)) {
            Some(ExceededLimit::Memory(limits.memory_mib))
        } else if self.time > limits.cpu_time {
            Some(ExceededLimit::CpuTime(limits.cpu_time))
        } else {
            (self.wall_time > limits.wall_time).then_some(ExceededLimit::WallTime(limits))
        }
    }
}

/// Accumulates the samples of one run.
pub struct UsageMonitor {
    /// The usage up to the last sample.
    pub usage: ResourceUsage,
    start_time: Instant,
    /// The total length of the intervals at whose end no thread was runnable.
    blocked_time: Duration,
}

impl UsageMonitor {
    /// Starts to measure a run.
    pub fn new() -> Self {
        let (usage, blocked_time) = Default::default();
        Self { usage, start_time: Instant::now(), blocked_time }
    }

    /// The time since the start of the run.
    pub fn elapsed_time(&self) -> Duration {
        self.start_time.elapsed()
    }

    /// Counts the `interval` that has just ended as blocked, unless a thread of `tree` is runnable.
    pub fn sample_thread_states(&mut self, tree: &ProcessTree, interval: Duration) {
        if !tree.iter().any(procfs::has_runnable_thread) {
            self.blocked_time += interval;
        }
    }

    /// Updates `usage` from the processes of `tree`. Returns whether the root is known to be
    /// running. If it is, it must not be reaped yet, because its times are incomplete.
    pub fn sample_usage(&mut self, tree: &ProcessTree) -> bool {
        let (root_pid, elapsed_time) = (tree.root_pid(), self.elapsed_time());
        let root_stat = procfs::is_available().then(|| ProcessStat::from_pid(root_pid)).flatten();
        let Some(root_stat) = root_stat else {
            self.usage = ResourceUsage::from_elapsed_time(elapsed_time);
            return false;
        };
        // A parent is read before its children, so a child that it reaps is not counted twice.
        let descendant_stats =
            tree.descendant_pids().iter().copied().filter_map(ProcessStat::from_pid);
        let time =
            root_stat.cpu_time.max(procfs::read_main_thread_time(root_pid).unwrap_or_default())
                + root_stat.children_cpu_time
                + descendant_stats.map(|stat| stat.cpu_time + stat.children_cpu_time).sum();
        let memory_kib = tree.iter().filter_map(procfs::read_peak_memory_kib).max();
        self.usage = ResourceUsage {
            time: self.usage.time.max(time),
            wall_time: (self.blocked_time + time)
                .clamp(elapsed_time / MAX_SLOWDOWN_FACTOR, elapsed_time),
            memory_kib: self.usage.memory_kib.max(memory_kib),
        };
        !root_stat.has_exited()
    }
}
