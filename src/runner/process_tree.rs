//! Tracks the processes that belong to one run.
//!
//! A process belongs to the run if it is in the run's process group, if its parent belongs to the
//! run, or if its environment has the run's tag. The tag identifies an orphan that has left the
//! group. Without `/proc`, only the root is known.

use std::iter;

use crate::runner::procfs::{self, Pid, ProcessStat};

/// The process that a run spawned, and its descendants.
pub struct ProcessTree {
    root_pid: Pid,
    /// The `NAME=VALUE` entry that is in the environment of this run only.
    environment_tag: String,
    /// In order of discovery, so a parent precedes its children.
    descendant_pids: Vec<Pid>,
    /// The sorted IDs of all processes at the previous scan, which need no second classification.
    known_pids: Vec<Pid>,
}

impl ProcessTree {
    /// Creates the tree of `root_pid`. `known_pids` lists the processes from before its start.
    pub fn new(root_pid: Pid, environment_tag: String, known_pids: Vec<Pid>) -> Self {
        Self { root_pid, environment_tag, descendant_pids: Vec::new(), known_pids }
    }

    /// The ID of the process that the run spawned, which is also that of its process group.
    pub fn root_pid(&self) -> Pid {
        self.root_pid
    }

    /// The descendants that existed at the last [`scan_descendants`](Self::scan_descendants).
    pub fn descendant_pids(&self) -> &[Pid] {
        &self.descendant_pids
    }

    /// Returns the root and then the descendants, each parent before its children.
    pub fn iter(&self) -> impl Iterator<Item = Pid> {
        iter::once(self.root_pid).chain(self.descendant_pids.iter().copied())
    }

    /// Updates the list of descendants, and returns whether there is a new one.
    pub fn scan_descendants(&mut self) -> bool {
        let current_pids = procfs::list_pids();
        self.descendant_pids.retain(|pid| current_pids.binary_search(pid).is_ok());
        let previous_count = self.descendant_pids.len();
        // IDs are allocated cyclically, so the order of creation starts at the root's.
        let (wrapped_pids, later_pids) =
            current_pids.split_at(current_pids.partition_point(|&pid| pid < self.root_pid));
        for &pid in later_pids.iter().chain(wrapped_pids) {
            if self.known_pids.binary_search(&pid).is_err() && self.is_descendant(pid) {
                self.descendant_pids.push(pid);
            }
        }
        self.known_pids = current_pids;
        self.descendant_pids.len() > previous_count
    }

    fn is_descendant(&self, pid: Pid) -> bool {
        pid != self.root_pid
            && ProcessStat::from_pid(pid).is_some_and(|stat| {
                stat.group_id == self.root_pid
                    || self.iter().any(|member_pid| member_pid == stat.parent_pid)
                    || procfs::has_environment_entry(pid, &self.environment_tag)
            })
    }
}
