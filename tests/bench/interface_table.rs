//! The table that compares the interfaces through which a feature can be used.

use std::io;
use std::path::PathBuf;

use crate::feature_workloads::{Invocation, Layout, SIZE_COUNT};
use crate::program::{
    Program, compile_bundle, compute_median, generate_bundle, get_solver_path, write_input,
};
use crate::workload::{SizeIndex, Workload};

pub const HEADER: &str = "| Workload | size | no format | template | bundle | tuned bundle |\n\
                          |---|--:|--:|--:|--:|--:|";
const SIZE_LABELS: [&str; SIZE_COUNT] = ["1x", "10x"];
/// The number of runs of each program at each input size.
const RUN_COUNT: usize = 3;

/// The program for each interface, in the order of [`HEADER`], or `None` if it does not apply.
type Programs = [Option<Program>; 4];

/// The paths of the compiled bundles of a workload.
#[derive(Default)]
struct Bundles {
    default_path: Option<PathBuf>,
    /// Also `None` if `--tuned` does not change the source code.
    tuned_path: Option<PathBuf>,
}

/// Measures `workload` and prints one row per size, with `-` for an interface that does not apply.
pub fn print_rows(workload: &Workload<Invocation>) -> io::Result<()> {
    for_each_size(workload, |size_index, programs| {
        let mut times = programs.each_ref().map(|_| Vec::new());
        for _ in 0..RUN_COUNT {
            for (program, samples) in programs.iter().zip(&mut times) {
                samples.extend(program.as_ref().map(Program::measure_milliseconds).transpose()?);
            }
        }
        let cells = times.map(|samples| {
            if samples.is_empty() { "-".into() } else { format!("{:.1}", compute_median(samples)) }
        });
        println!("| {} | {} | {} |", workload.name, SIZE_LABELS[size_index], cells.join(" | "));
        Ok(())
    })
}

/// Runs `workload` once at each size through each interface. Panics if the outputs differ.
pub fn verify_outputs(workload: &Workload<Invocation>) -> io::Result<()> {
    for_each_size(workload, |_, _| Ok(()))
}

/// For each size of `workload`, writes the input, asserts that the outputs of all interfaces are
/// equal, and calls `visit(size_index, programs)`.
fn for_each_size(
    workload: &Workload<Invocation>,
    visit: impl Fn(SizeIndex, &Programs) -> io::Result<()>,
) -> io::Result<()> {
    let bundles = build_bundles(workload.invocation)?;
    for (size_index, size_label) in SIZE_LABELS.into_iter().enumerate() {
        let input = workload.generate_input(size_index);
        write_input(&input)?;
        let programs = create_programs(workload.invocation, &input, &bundles);
        assert_equal_outputs(&format!("{} at {size_label}", workload.name), &programs)?;
        visit(size_index, &programs)?;
    }
    Ok(())
}

/// Returns `args` followed by the options that specify `layout`.
fn append_layout_options<'a>(args: &[&'a str], layout: Layout) -> Vec<&'a str> {
    [args, &["--input", layout.template], layout.symbol_options].concat()
}

/// Generates and compiles the bundles that apply to `invocation`.
fn build_bundles(invocation: Invocation) -> io::Result<Bundles> {
    let Invocation::Solve(layout @ Layout { supports_bundle: true, .. }, options) = invocation
    else {
        return Ok(Bundles::default());
    };
    let args = append_layout_options(options, layout);
    let default_source = generate_bundle(&args)?;
    let tuned_source = generate_bundle(&[&["--tuned"], &args[..]].concat())?;
    Ok(Bundles {
        default_path: Some(compile_bundle("bundle", &default_source)?),
        tuned_path: (tuned_source != default_source)
            .then(|| compile_bundle("tuned-bundle", &tuned_source))
            .transpose()?,
    })
}

/// Returns the programs that run `invocation` on the generated text `input`.
fn create_programs(invocation: Invocation, input: &str, bundles: &Bundles) -> Programs {
    let (layout, args) = match invocation {
        Invocation::Solve(layout, options) => (layout, options.to_vec()),
        Invocation::Generate(layout) => {
            (layout, ["gen"].into_iter().chain(input.split(' ')).collect())
        }
        Invocation::Validate(layout, options) => (layout, [&["validate"], options].concat()),
    };
    [
        Some(Program::new(get_solver_path(), &args)),
        Some(Program::new(get_solver_path(), &append_layout_options(&args, layout))),
        bundles.default_path.clone().map(|path| Program::new(path, &[])),
        bundles.tuned_path.clone().map(|path| Program::new(path, &[])),
    ]
}

/// Runs `programs`. Panics with `context` if their outputs differ, or if the input is one
/// unsolvable case, on which a search could stop early.
fn assert_equal_outputs(context: &str, programs: &Programs) -> io::Result<()> {
    let mut first_output = None;
    for program in programs.iter().flatten() {
        let output = program.read_stdout()?;
        assert!(output != b"impossible\n", "{context}: expected a solvable input");
        let expected_output = first_output.get_or_insert_with(|| output.clone());
        assert!(output == *expected_output, "{context}: {program:?} differs from no format");
    }
    Ok(())
}
