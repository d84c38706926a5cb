//! The workloads that are compared with a baseline, each through one interface at three sizes.

use solver::generate::maze::editable_grid::{EditableGrid, Pattern};

use crate::inputs::{
    build_comb, build_dead_end_room, build_diagonal_serpentine, build_distant_target_case,
    build_river_case, format_maze, format_quoted_csv, format_with_separator, generate_drawing,
    generate_fire_maze, generate_from_center, generate_jug_cases, generate_right_to_left,
    generate_room_and_serpentine, generate_scatter_maze, generate_small_mazes,
    generate_square_maze, generate_unsolvable_maze,
};
use crate::workload::{Options, Workload, workloads};

/// How a workload invokes the solver.
#[derive(Clone, Copy)]
pub enum Invocation {
    /// Solves the input with these options, and compares the time with the baseline's.
    WithBaseline(Options),
    /// Solves the input with these options, in a mode that the baseline does not implement.
    WithoutBaseline(Options),
    /// Runs `solver check` with these options on the solver's answers.
    Check(Options),
    /// Runs the `cses-1193` bundle, generated with these options and compiled with `rustc -O`.
    Bundle(Options),
    /// Passes the generated text as the arguments, with `SOLVER` replaced by the binary's path.
    Arguments,
}

const DEFAULT: Invocation = Invocation::WithBaseline(&[]);
const STEPS: Invocation = Invocation::WithBaseline(&["--steps"]);
const DFS: Invocation = Invocation::WithBaseline(&["--route", "dfs"]);
const NO_BASELINE: Invocation = Invocation::WithoutBaseline(&[]);

/// Every workload of the speedup table, in order.
pub const WORKLOADS: &[Workload<Invocation>] = workloads! { size, random;
    "start-up, one line", DEFAULT, "3 5 4\n".into();
    "jugs, listed", DEFAULT, generate_jug_cases([100, 10_000, 100_000][size], 1000, random);
    "jugs, --steps", STEPS, generate_jug_cases([100, 10_000, 100_000][size], 1000, random);
    "jugs, one huge", DEFAULT,
        format!("{} {} {}\n", 2 * ITEM_COUNTS[size] - 1, 2 * ITEM_COUNTS[size], ITEM_COUNTS[size]);
    "jugs, many tiny", DEFAULT, generate_jug_cases(ITEM_COUNTS[size], 9, random);
    "jugs, many up to 60", DEFAULT, generate_jug_cases(ITEM_COUNTS[size], 60, random);
    "jugs, many tiny, commas", NO_BASELINE,
        generate_jug_cases(ITEM_COUNTS[size], 9, random).replace(' ', ", ");
    "jugs, custom format", Invocation::WithoutBaseline(CUSTOM_FORMAT),
        generate_jug_cases(ITEM_COUNTS[size], 9, random).replace(' ', " / ");
    "jugs, --states", Invocation::WithoutBaseline(&["--states"]),
        generate_jug_cases([10, 1000, 10_000][size], 1000, random);
    "three jugs, distant target", NO_BASELINE, build_distant_target_case([30, 316, 1000][size]);
    "three jugs, least water", Invocation::WithoutBaseline(&["--least", "water"]),
        build_distant_target_case([30, 316, 1000][size]);
    "decanting", NO_BASELINE,
        format!("decant {} {} {} {}\n", 2 * ITEM_COUNTS[size], ITEM_COUNTS[size] + 1,
            ITEM_COUNTS[size] - 1, ITEM_COUNTS[size]);
    "maze, perfect", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "maze, perfect, from center", DEFAULT,
        format_maze(&generate_from_center(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "maze, braided", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Braided, SIDE_LENGTHS[size], random));
    "maze, braided, right to left", DEFAULT,
        format_maze(&generate_right_to_left(Pattern::Braided, SIDE_LENGTHS[size], random));
    "maze, random", DEFAULT, format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "maze, random, right to left", DEFAULT,
        format_maze(&generate_right_to_left(Pattern::Scatter(30), SIDE_LENGTHS[size], random));
    "maze, room", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Scatter(0), SIDE_LENGTHS[size], random));
    "maze, room, from center", DEFAULT,
        format_maze(&generate_from_center(Pattern::Scatter(0), SIDE_LENGTHS[size], random));
    "maze, serpentine", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Serpentine(1), SIDE_LENGTHS[size], random));
    "maze, serpentine, vertical", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Serpentine(1),
            SIDE_LENGTHS[size], random).to_transposed());
    "maze, serpentine, 3 wide", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Serpentine(3), SIDE_LENGTHS[size], random));
    "maze, serpentine, diagonal", DEFAULT,
        format_maze(&build_diagonal_serpentine(SIDE_LENGTHS[size]));
    "maze, room, then serpentine", DEFAULT,
        format_maze(&generate_room_and_serpentine(SIDE_LENGTHS[size], random));
    "maze, comb", DEFAULT, format_maze(&build_comb(SIDE_LENGTHS[size]));
    "maze, spiral", DEFAULT,
        format_maze(&generate_square_maze(Pattern::Spiral, SIDE_LENGTHS[size], random));
    "maze, unsolvable", DEFAULT, format_maze(&generate_unsolvable_maze(SIDE_LENGTHS[size], random));
    "maze, one column", DEFAULT,
        format_maze(&EditableGrid::new(Pattern::Scatter(0), SIDE_LENGTHS[size].pow(2), 1, random));
    "maze, spaced", DEFAULT,
        format_with_separator(&generate_scatter_maze(SIDE_LENGTHS[size], random), " ");
    "maze, CRLF", DEFAULT,
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random)).replace('\n', "\r\n");
    "maze, quoted CSV", NO_BASELINE,
        format_quoted_csv(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "maze, tabs in a format", Invocation::WithoutBaseline(SPACED_FORMAT),
        format_with_separator(&generate_scatter_maze(SIDE_LENGTHS[size], random), "\t");
    "maze, drawing", NO_BASELINE, generate_drawing(SIDE_LENGTHS[size], random);
    "maze, fire", Invocation::WithoutBaseline(&["--fire", "M"]),
        format_maze(&generate_fire_maze(SIDE_LENGTHS[size], random));
    "maze, king", Invocation::WithoutBaseline(&["--directions", "king"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "maze, knight", Invocation::WithoutBaseline(&["--directions", "knight"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "maze, costs", Invocation::WithoutBaseline(&["--cost", "~=9"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random)).replace('#', "~");
    "maze, costs, corridor", Invocation::WithoutBaseline(&["--cost", ".=255"]),
        format_maze(&generate_square_maze(Pattern::Serpentine(1), SIDE_LENGTHS[size], random));
    "maze, regions", Invocation::WithoutBaseline(&["--output", "{regions}"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "maze, spread", Invocation::WithoutBaseline(&["--fire", "M", "--output", "{spread}"]),
        format_maze(&generate_fire_maze(SIDE_LENGTHS[size], random));
    "maze, numbered moves", Invocation::WithoutBaseline(&["--move", "{step}. {word}"]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "maze, dfs, perfect", DFS,
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "maze, dfs, unsolvable", DFS,
        format_maze(&generate_unsolvable_maze(SIDE_LENGTHS[size], random));
    "maze, all", Invocation::WithBaseline(&["--route", "all"]),
        format_maze(&EditableGrid::new(Pattern::Scatter(0), 5, [4, 6, 7][size], random));
    "maze, all, dead-end room", Invocation::WithoutBaseline(&["--route", "all"]),
        format_maze(&build_dead_end_room([20, 200, 632][size]));
    "maze, --states", Invocation::WithoutBaseline(&["--states"]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "maze, --draw", Invocation::WithBaseline(&["--draw"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "mazes, many 11 x 11", DEFAULT, generate_small_mazes([100, 10_000, 100_000][size], 11, random);
    "mazes, many 31 x 31", DEFAULT, generate_small_mazes([10, 1000, 10_000][size], 31, random);
    "missionaries", STEPS,
        format!("missionaries {} {} 20\n", GROUP_SIZES[size], GROUP_SIZES[size] / 2);
    "tigers", STEPS, format!("tigers {} 20 {}\n", GROUP_SIZES[size], GROUP_SIZES[size] / 2);
    "named travellers", NO_BASELINE, build_river_case([8, 17, 20][size]);
    "bridge", NO_BASELINE,
        (0..ITEM_COUNTS[size]).fold("bridge".into(),
            |line: String, _| line + " " + &random.next_in_range(1, 999_999_999_999).to_string());
    "check, jugs", Invocation::Check(&[]),
        generate_jug_cases([10, 1_000, 10_000][size], 1000, random);
    "check, maze", Invocation::Check(&[]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "check, states", Invocation::Check(&["--states"]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "gen, perfect", Invocation::Arguments, format!("gen perfect --size {}", SIDE_LENGTHS[size]);
    "gen, jugs", Invocation::Arguments,
        format!("gen --judge uva-571 --count {}", ITEM_COUNTS[size] / 10);
    "stress, 10 to 1000 runs", Invocation::Arguments,
        format!("stress maze --runs {} -- SOLVER", [10, 100, 1000][size]);
    "bundle, perfect", Invocation::Bundle(&[]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "bundle, random", Invocation::Bundle(&[]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
    "bundle --tuned, perfect", Invocation::Bundle(&["--tuned"]),
        format_maze(&generate_square_maze(Pattern::Perfect, SIDE_LENGTHS[size], random));
    "bundle --tuned, random", Invocation::Bundle(&["--tuned"]),
        format_maze(&generate_scatter_maze(SIDE_LENGTHS[size], random));
};

const SIDE_LENGTHS: [usize; 3] = [101, 1265, 4001];
const ITEM_COUNTS: [usize; 3] = [1000, 100_000, 1_000_000];
const GROUP_SIZES: [usize; 3] = [30, 316, 1000];
const CUSTOM_FORMAT: Options =
    &["--input", "{a} / {b} / {amount}", "--output", "#{case}: {moves}", "--join", ", "];
const SPACED_FORMAT: Options = &["--input", "{rows} {cols} {spaced_grid}"];
