//! One workload per feature, at a 1x and a 10x size. Its [`Invocation`] determines the interfaces.

use solver::generate::maze::editable_grid::Pattern;

use self::Invocation::{Generate, Solve, Validate};
use crate::inputs::{
    format_array, format_maze, format_square_grid, format_with_separator, generate_fire_maze,
    generate_jug_cases, generate_key_maze, generate_scatter_maze, generate_small_mazes,
    generate_spread_maze, generate_square_maze, generate_unsolvable_maze,
};
use crate::workload::{Options, Workload, workloads};

/// The number of input sizes of each workload.
pub const SIZE_COUNT: usize = 2;

/// The command that a workload runs, and the layout of its cases.
#[derive(Clone, Copy)]
pub enum Invocation {
    /// Solves the input with these options.
    Solve(Layout, Options),
    /// Runs `solver gen`, with the generated text as its arguments.
    Generate(Layout),
    /// Runs `solver validate` on the input with these options.
    Validate(Layout, Options),
}

/// The format of an input, which every interface except "no format" is given.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The value of `--input`.
    pub template: &'static str,
    /// The options that define the symbols and the endpoints of a maze.
    pub symbol_options: Options,
    /// Whether a bundle accepts the input.
    pub supports_bundle: bool,
}

const JUGS: Layout =
    Layout { template: "{a} {b} {amount}", symbol_options: &[], supports_bundle: true };
const PACKED: Layout = Layout {
    template: "{rows} {cols}\\n{grid}",
    symbol_options: &["--wall", "#", "--floor", ".", "--from", "A", "--to", "B"],
    supports_bundle: true,
};
const PACKED_UNICODE: Layout = Layout {
    symbol_options: &["--wall", "█", "--floor", ".", "--from", "A", "--to", "B"],
    ..PACKED
};
const SPACED: Layout = Layout { template: "{rows} {cols}\\n{spaced_grid}", ..PACKED };
const CSV: Layout = Layout { supports_bundle: false, ..SPACED };
const NUMBERS: Layout =
    Layout { symbol_options: &["--wall", "", "--from", "0,0", "--to", "-1,-1"], ..SPACED };
const ARRAY: Layout = Layout {
    template: "{array_grid}",
    symbol_options: &["--wall", "1", "--floor", "0", "--from", "0,0", "--to", "-1,-1"],
    supports_bundle: true,
};

/// Every workload of the interface table, in order.
pub const WORKLOADS: &[Workload<Invocation>] = workloads! { size, random;
    "feature, keys", Solve(PACKED, &["--keys", "k=K q=Q"]),
        generate_key_maze(SMALL_SIDE_LENGTHS[size], random);
    "feature, one wall break", Solve(PACKED, &["--break-walls", "1"]),
        format_maze(&generate_unsolvable_maze(SMALL_SIDE_LENGTHS[size], random));
    "feature, turn cost", Solve(PACKED, &["--turn-cost", "1000"]),
        format_maze(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random));
    "feature, move weights", Solve(PACKED, &["--directions", OCTILE_MOVES]),
        format_maze(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random));
    "feature, zero costs", Solve(PACKED, &["--cost", "~=0"]),
        format_maze(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random)).replace('#', "~");
    "feature, --cost numbers", Solve(NUMBERS, &["--cost", "numbers"]),
        format_square_grid(SMALL_SIDE_LENGTHS[size], " ", |_, _| random.next_in_range(1, 9999));
    "feature, --no-corner-cutting", Solve(PACKED, &["--directions", "king", "--no-corner-cutting"]),
        format_maze(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random));
    "feature, fire", Solve(PACKED, &["--fire", "M"]),
        format_maze(&generate_fire_maze(SIDE_LENGTHS[size], random));
    "feature, ASCII walls", Solve(PACKED, &[]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, █ walls", Solve(PACKED_UNICODE, &[]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random)).replace('#', "█");
    "feature, CSV", Solve(CSV, &[]),
        format_with_separator(&generate_scatter_maze(SIDE_LENGTHS[size], random), ",");
    "feature, {array_grid}", Solve(ARRAY, &[]),
        format_array(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, --alias", Solve(SPACED, &["--alias", "true=# false=."]),
        format_with_separator(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random), " ")
            .replace('#', "true").replace('.', "false");
    "feature, small mazes", Solve(PACKED, &[]),
        generate_small_mazes([5000, 50_000][size], 11, random);
    "feature, {route_grid}", Solve(PACKED, &["--output", "{route_grid}"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, {distance_grid}", Solve(PACKED, &["--output", "{distance_grid}"]),
        format_maze(&generate_scatter_maze(SMALL_SIDE_LENGTHS[size], random));
    "feature, {regions}", Solve(PACKED, &["--output", "{regions}"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, {region_sizes}", Solve(PACKED, &["--output", "{region_sizes}"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, {spread}", Solve(PACKED, &["--fire", "M", "--output", "{spread}"]),
        format_maze(&generate_spread_maze(SIDE_LENGTHS[size], random));
    "feature, {routes} with --modulus",
        Solve(PACKED, &["--directions", "0,1 1,0", "--output", "{routes}", "--modulus", MODULUS]),
        format_maze(&generate_square_maze(Pattern::Scatter(10), SIDE_LENGTHS[size], random));
    "feature, jugs, tiny", Solve(JUGS, &[]), generate_jug_cases(TINY_CASE_COUNTS[size], 9, random);
    "feature, jugs, listed", Solve(JUGS, &[]), generate_jug_cases(CASE_COUNTS[size], 1000, random);
    "feature, jugs, --states", Solve(JUGS, &["--states"]),
        generate_jug_cases(CASE_COUNTS[size], 1000, random);
    "feature, jugs, --move", Solve(JUGS, &["--move", "{step}. {word} ({a},{b})"]),
        generate_jug_cases(CASE_COUNTS[size], 1000, random);
    "feature, gen, maze", Generate(PACKED),
        format!("scatter --from A --to B --size {}", SIDE_LENGTHS[size]);
    "feature, gen, jugs", Generate(JUGS), format!("jugs --count {}", TINY_CASE_COUNTS[size] / 10);
    "feature, validate, maze", Validate(PACKED, &["--from", "A", "--to", "B"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "feature, validate, jugs", Validate(JUGS, &[]),
        generate_jug_cases(TINY_CASE_COUNTS[size], 9, random);
};

const SIDE_LENGTHS: [usize; SIZE_COUNT] = [1001, 3161];
/// For the workloads that have several states, or several bytes of input or output, per cell.
const SMALL_SIDE_LENGTHS: [usize; SIZE_COUNT] = [317, 1001];
const CASE_COUNTS: [usize; SIZE_COUNT] = [500, 5000];
const TINY_CASE_COUNTS: [usize; SIZE_COUNT] = [100_000, 1_000_000];
/// The king's moves, with weights that approximate their Euclidean lengths.
const OCTILE_MOVES: &str = "0,1=10 1,0=10 0,-1=10 -1,0=10 1,1=14 1,-1=14 -1,-1=14 -1,1=14";
const MODULUS: &str = "1000000007";
