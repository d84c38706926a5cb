//! Runs tasks in parallel, and delivers their results in the order of the tasks.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::error::{Error, Result};

/// The stack size of a worker. It equals that of a main thread, since workers run the solver.
const WORKER_STACK_BYTES: usize = 8 << 20;

/// Calls `run_task` for each of `tasks`, on up to `job_count` threads. Calls
/// `handle_result(task, result)` on this thread in the order of `tasks`, as soon as the earlier
/// results have been handled. If that fails, each worker stops after its current task.
pub fn run_in_parallel<Task: Sync, Output: Send>(
    tasks: &[Task],
    job_count: NonZeroUsize,
    run_task: impl Fn(&Task) -> Output + Sync,
    mut handle_result: impl FnMut(&Task, Output) -> Result<()>,
) -> Result<()> {
    let next_task_index = AtomicUsize::new(0);
    let run_worker = |sender: mpsc::Sender<_>| loop {
        let index = next_task_index.fetch_add(1, Ordering::Relaxed);
        if tasks.get(index).is_none_or(|task| sender.send((index, run_task(task))).is_err()) {
            break;
        }
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for worker_index in 0..job_count.get().min(tasks.len()) {
            let sender = sender.clone();
            let builder = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
            match builder.spawn_scoped(scope, || run_worker(sender)) {
                Ok(_) => {}
                // The existing workers take over the tasks.
                Err(_) if worker_index > 0 => break,
                Err(error) => {
                    return Err(Error::new_usage(format!("cannot start a thread: {error}")));
                }
            }
        }
        drop(sender);
        let (mut pending_results, mut handled_count) = (HashMap::new(), 0);
        for (index, result) in receiver {
            pending_results.insert(index, result);
            while let Some(result) = pending_results.remove(&handled_count) {
                handle_result(&tasks[handled_count], result)?;
                handled_count += 1;
            }
        }
        Ok(())
    })
}
