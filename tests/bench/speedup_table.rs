//! The table that compares the solver with a baseline and with an I/O lower bound.

use std::{env, fs, io};

use crate::program::{
    Program, compile_bundle, compute_median, generate_bundle, get_solver_path, get_temp_path,
    write_input,
};
use crate::speedup_workloads::Invocation;
use crate::workload::{SizeIndex, Workload};

pub const HEADER: &str = "| Workload | small | large | ten times large | I/O only | MiB |\n\
                          |---|--:|--:|--:|--:|--:|";
/// The judge whose bundle is measured.
const BUNDLE_JUDGE: &str = "cses-1193";
/// The number of runs at each input size.
const RUN_COUNTS: [usize; 3] = [21, 7, 5];
/// Polling can miss the peak memory of a process that runs for fewer milliseconds than this.
const MIN_POLLING_MILLISECONDS: f64 = 5.0;

/// Measures `workload` and prints its row. A row without a baseline shows no speedup.
pub fn print_row(workload: &Workload<Invocation>) -> io::Result<()> {
    print!("| {} |", workload.name);
    for (size_index, run_count) in RUN_COUNTS.into_iter().enumerate() {
        let Programs { solver, baseline, io_only } = prepare_programs(workload, size_index)?;
        let (mut solver_times, mut speedups, mut io_times) = (vec![], vec![], vec![]);
        for _ in 0..run_count {
            let baseline_milliseconds =
                baseline.as_ref().map(Program::measure_milliseconds).transpose()?;
            let solver_milliseconds = solver.measure_milliseconds()?;
            solver_times.push(solver_milliseconds);
            speedups.extend(baseline_milliseconds.map(|time| time / solver_milliseconds));
            io_times.push(io_only.measure_milliseconds()?);
        }
        let median_milliseconds = compute_median(solver_times);
        let speedup_suffix = baseline.map(|_| format!(" ({:.1}x)", compute_median(speedups)));
        print!(" {median_milliseconds:.1}{} |", speedup_suffix.unwrap_or_default());
        if size_index == RUN_COUNTS.len() - 1 {
            let peak_kib = solver
                .measure_peak_kib()?
                .filter(|_| median_milliseconds > MIN_POLLING_MILLISECONDS);
            let memory_text = peak_kib.map_or("-".into(), |kib| ((kib + 512) / 1024).to_string());
            println!(" {:.1} | {memory_text} |", compute_median(io_times));
        }
    }
    Ok(())
}

/// Runs `workload` once at each size. Panics if the output differs from the baseline's.
pub fn verify_outputs(workload: &Workload<Invocation>) -> io::Result<()> {
    (0..RUN_COUNTS.len())
        .try_for_each(|size_index| prepare_programs(workload, size_index).map(drop))
}

/// The programs that are measured for one workload at one size.
struct Programs {
    solver: Program,
    baseline: Option<Program>,
    io_only: Program,
}

/// Writes the input of `workload` and returns its programs. Panics if the solver's output differs
/// from the baseline's.
fn prepare_programs(
    workload: &Workload<Invocation>,
    size_index: SizeIndex,
) -> io::Result<Programs> {
    let (solver_path, cases_path) = (get_solver_path(), get_temp_path("cases"));
    let input = workload.generate_input(size_index);
    write_input(&input)?;
    let (path, args) = match workload.invocation {
        Invocation::WithBaseline(args) | Invocation::WithoutBaseline(args) => {
            (solver_path, args.to_vec())
        }
        Invocation::Bundle(options) => {
            let source = generate_bundle(&[&[BUNDLE_JUDGE], options].concat())?;
            // A bundle ignores its arguments, but this one selects the baseline's output format.
            (compile_bundle("bundle", &source)?, vec![BUNDLE_JUDGE])
        }
        Invocation::Check(options) => {
            fs::write(&cases_path, &input)?;
            write_input(Program::new(solver_path.clone(), options).read_stdout()?)?;
            let operands = [cases_path.to_str().expect("a UTF-8 path"), "-"];
            (solver_path, [&["check"], options, &operands].concat())
        }
        Invocation::Arguments => {
            let path_text = solver_path.to_str().expect("a UTF-8 path");
            let args = input.split(' ').map(|arg| if arg == "SOLVER" { path_text } else { arg });
            (solver_path.clone(), args.collect())
        }
    };
    let (bench_path, solver) = (env::current_exe()?, Program::new(path, &args));
    let answer = solver.read_stdout()?;
    let has_baseline = matches!(
        workload.invocation,
        Invocation::WithBaseline(_) | Invocation::Bundle(_) | Invocation::Check([])
    );
    let baseline = has_baseline
        .then(|| Program::new(bench_path.clone(), &[&["--baseline"], &args[..]].concat()));
    if let Some(baseline) = &baseline {
        let is_equal = answer == baseline.read_stdout()?;
        assert!(is_equal, "{}: the solver's output differs from the baseline's", workload.name);
    }
    let io_only = Program::new(bench_path, &["--io-only", &answer.len().to_string()]);
    Ok(Programs { solver, baseline, io_only })
}
