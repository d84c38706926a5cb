//! Measures the `solver` binary as a whole process, and prints Markdown tables of milliseconds.
//!
//! ```sh
//! cargo bench                        # every workload
//! cargo bench -- feature             # the workloads whose name contains "feature"
//! cargo bench -- --verify keys       # compare the outputs, without measuring
//! BENCH_SOLVER=PATH cargo bench      # measure another build of the solver
//! ```
//!
//! [`speedup_table`] compares the solver with a baseline, and [`interface_table`] compares the
//! interfaces to each feature: no format, a template, a default bundle and a tuned bundle.
//!
//! Input is read from a file and output is discarded. The programs' runs are interleaved, so that
//! noise affects them equally, and each reported time is a median. This executable also serves as
//! the baseline (`--baseline`) and as the I/O lower bound (`--io-only`), which only reads the input
//! and writes as many bytes as the answer has.

mod baseline;
mod feature_workloads;
mod inputs;
mod interface_table;
mod program;
mod speedup_table;
mod speedup_workloads;
mod workload;

use std::{env, io};

use crate::workload::Workload;

fn main() -> io::Result<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--baseline", args @ ..] => baseline::run(args),
        ["--io-only", byte_count] => {
            baseline::run_io_only(byte_count.parse().expect("a byte count"))
        }
        args if args.contains(&"--bench") => run_benchmark(args),
        // `cargo test --all-targets` also runs this, unoptimized, so it measures nothing.
        _ => Ok(()),
    }
}

/// Measures or verifies each workload whose name contains the filter in `args`, if there is one.
fn run_benchmark(args: &[&str]) -> io::Result<()> {
    let is_flag = |arg: &str| matches!(arg, "--bench" | "--verify");
    let filter = args.iter().copied().find(|arg| !is_flag(arg)).unwrap_or("");
    let speedup_workloads = select_workloads(speedup_workloads::WORKLOADS, filter);
    let feature_workloads = select_workloads(feature_workloads::WORKLOADS, filter);
    if speedup_workloads.is_empty() && feature_workloads.is_empty() {
        return Err(io::Error::other(format!("no workload name contains '{filter}'")));
    }
    if args.contains(&"--verify") {
        verify_workloads(&speedup_workloads, speedup_table::verify_outputs)?;
        return verify_workloads(&feature_workloads, interface_table::verify_outputs);
    }
    print_table(speedup_table::HEADER, &speedup_workloads, speedup_table::print_row)?;
    print_table(interface_table::HEADER, &feature_workloads, interface_table::print_rows)
}

fn select_workloads<'a, T>(workloads: &'a [Workload<T>], filter: &str) -> Vec<&'a Workload<T>> {
    workloads.iter().filter(|workload| workload.name.contains(filter)).collect()
}

/// Calls `verify_outputs` for each of `workloads`, and then prints its name.
fn verify_workloads<T>(
    workloads: &[&Workload<T>],
    verify_outputs: fn(&Workload<T>) -> io::Result<()>,
) -> io::Result<()> {
    for workload in workloads {
        verify_outputs(workload)?;
        println!("ok {}", workload.name);
    }
    Ok(())
}

/// Prints `header` and calls `print_rows` for each of `workloads`, unless there are none.
fn print_table<T>(
    header: &str,
    workloads: &[&Workload<T>],
    print_rows: fn(&Workload<T>) -> io::Result<()>,
) -> io::Result<()> {
    if !workloads.is_empty() {
        println!("\n{header}");
    }
    workloads.iter().copied().try_for_each(print_rows)
}
