//! The table of every option, for the command line and for format files.

use crate::io::suggestions::find_closest_name;
use crate::options::command::Command::{
    self, Bundle, Check, Gen, Grade, Judges, Package, Solve, Stress, Test, Validate,
};
use crate::options::flags::ValueKind::{Required, Switch, Symbols, Text};
use crate::options::puzzle_kind::PuzzleKind::{self, Jugs, Maze};

/// The commands that take a format.
const FORMAT_COMMANDS: &[Command] =
    &[Solve, Check, Test, Grade, Gen, Validate, Stress, Bundle, Package];

/// The kind of value that an option takes. Each string is an example value for error messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// No value.
    Switch,
    /// Non-empty text.
    Required(&'static str),
    /// Non-empty text in which each character is a symbol, even a space.
    Symbols(&'static str),
    /// Text that may be empty.
    Text(&'static str),
}

/// The definition of an option.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "the properties are independent")]
pub struct Flag {
    /// The option's name, without leading dashes.
    pub name: &'static str,
    /// The kind of value that the option takes.
    pub value_kind: ValueKind,
    /// The commands that accept the option.
    pub commands: &'static [Command],
    /// Whether the option is part of a format, and so may appear in a format file.
    pub is_in_format: bool,
    /// The only puzzle that the option applies to, or `None` if it is not specific to one.
    pub puzzle: Option<PuzzleKind>,
    /// Whether the option restricts the input to one puzzle.
    pub selects_puzzle: bool,
    /// Whether the option selects the output style, and so replaces any other style option.
    pub selects_style: bool,
    /// Whether the option may be given several times, with every value taking effect.
    pub is_repeatable: bool,
}

impl Flag {
    /// Returns the flag called `name` (without dashes), or `None` if there is no such flag.
    pub fn from_name(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|flag| flag.name == name)
    }

    /// The option's name with its leading dashes, such as `-o` or `--input`.
    pub fn label(self) -> String {
        format!("{}{}", if self.name.len() == 1 { "-" } else { "--" }, self.name)
    }

    /// An example of a valid value for error messages, or `None` for a switch.
    pub fn example(self) -> Option<&'static str> {
        match self.value_kind {
            Switch => None,
            Required(example) | Symbols(example) | Text(example) => Some(example),
        }
    }

    const fn for_commands(
        commands: &'static [Command],
        name: &'static str,
        value_kind: ValueKind,
    ) -> Self {
        Self {
            name,
            value_kind,
            commands,
            is_in_format: false,
            puzzle: None,
            selects_puzzle: false,
            selects_style: false,
            is_repeatable: false,
        }
    }

    const fn for_format(name: &'static str, value_kind: ValueKind) -> Self {
        Self { is_in_format: true, ..Self::for_commands(FORMAT_COMMANDS, name, value_kind) }
    }

    const fn for_puzzle(puzzle: PuzzleKind, name: &'static str, value_kind: ValueKind) -> Self {
        Self { puzzle: Some(puzzle), ..Self::for_format(name, value_kind) }
    }

    /// Defines an option that any format file may contain, although only the commands that run
    /// programs or publish their limits accept it as an argument.
    const fn for_limit(name: &'static str, value_kind: ValueKind) -> Self {
        Self { commands: &[Test, Grade, Stress, Package], ..Self::for_format(name, value_kind) }
    }

    const fn selecting_puzzle(self) -> Self {
        Self { selects_puzzle: true, ..self }
    }

    const fn selecting_style(self) -> Self {
        Self { selects_style: true, ..self }
    }

    const fn allowing_repeats(self) -> Self {
        Self { is_repeatable: true, ..self }
    }
}

/// Defines a constant for each flag, and the list `ALL` of those constants.
macro_rules! define_flags {
    ($($constant:ident = $definition:expr;)*) => {
        $(
            /// The definition of one option. The help pages describe its meaning.
            pub const $constant: Flag = $definition;
        )*

        /// Every flag.
        pub const ALL: &[Flag] = &[$($constant),*];
    };
}

define_flags! {
    INPUT = Flag::for_format("input", Required("'{a} {b} {amount}'")).selecting_puzzle();
    CASES = Flag::for_format("cases", Required("one"));
    STEPS = Flag::for_format("steps", Switch).selecting_style();
    STATES = Flag::for_format("states", Switch).selecting_style();
    DRAW = Flag::for_format("draw", Switch).selecting_style();
    OUTPUT = Flag::for_format("output", Text("'{steps}'")).selecting_style();
    NONE = Flag::for_format("none", Text("-1"));
    WORDS = Flag::for_format("words", Required("'R|D|L|U'"));
    MOVE = Flag::for_format("move", Required("'{step}. {word}'"));
    STATE = Flag::for_format("state", Required("'{row} {col}'"));
    JOIN = Flag::for_format("join", Text("' '"));
    SENTINEL = Flag::for_format("sentinel", Required("'0 0'"));
    CASE_SEPARATOR = Flag::for_format("case-separator", Text("'\\n'"));
    ANY_LENGTH = Flag::for_format("any-length", Switch);
    ANY_CASE = Flag::for_format("any-case", Switch);
    MAX_MOVES = Flag::for_format("most-moves", Required("1000"));
    PROMISE = Flag::for_format("promise", Required("solvable"));

    JUGS = Flag::for_puzzle(Jugs, "jugs", Switch).selecting_puzzle();
    GOAL = Flag::for_puzzle(Jugs, "goal", Required("either"));
    ACCEPT_GOAL = Flag::for_puzzle(Jugs, "accept-goal", Required("either"));
    LEAST = Flag::for_puzzle(Jugs, "least", Required("water"));
    DECANT = Flag::for_puzzle(Jugs, "decant", Switch);
    FULL = Flag::for_puzzle(Jugs, "full", Required("c"));
    QUESTION = Flag::for_puzzle(Jugs, "question", Required("nearest"))
        .selecting_puzzle()
        .selecting_style();

    MAZE = Flag::for_puzzle(Maze, "maze", Switch).selecting_puzzle();
    WALL = Flag::for_puzzle(Maze, "wall", Symbols("'#'")).selecting_puzzle();
    FLOOR = Flag::for_puzzle(Maze, "floor", Symbols(".")).selecting_puzzle();
    FIRE = Flag::for_puzzle(Maze, "fire", Symbols("F")).selecting_puzzle();
    FROM = Flag::for_puzzle(Maze, "from", Required("0,0")).selecting_puzzle();
    TO = Flag::for_puzzle(Maze, "to", Required("4,4")).selecting_puzzle();
    ON_WALL = Flag::for_puzzle(Maze, "on-wall", Required("walk"));
    BASE = Flag::for_puzzle(Maze, "base", Required("1"));
    ROUTE = Flag::for_puzzle(Maze, "route", Required("dfs"));
    ORDER = Flag::for_puzzle(Maze, "order", Required("RDLU"));
    DIRECTIONS = Flag::for_puzzle(Maze, "directions", Required("king")).selecting_puzzle();
    COST = Flag::for_puzzle(Maze, "cost", Required("'~=5'")).selecting_puzzle();
    ALIAS = Flag::for_puzzle(Maze, "alias", Required("'-1=#'")).selecting_puzzle();
    NO_CORNER_CUTTING = Flag::for_puzzle(Maze, "no-corner-cutting", Switch).selecting_puzzle();
    KEYS = Flag::for_puzzle(Maze, "keys", Required("'a=A b=B'")).selecting_puzzle();
    BREAK_WALLS = Flag::for_puzzle(Maze, "break-walls", Required("1")).selecting_puzzle();
    TURN_COST = Flag::for_puzzle(Maze, "turn-cost", Required("1000")).selecting_puzzle();
    HEADING = Flag::for_puzzle(Maze, "heading", Required("right")).selecting_puzzle();
    MODULUS = Flag::for_puzzle(Maze, "modulus", Required("1000000007"));
    OUTPUT_ROUTE = Flag::for_puzzle(Maze, "output-route", Required("'*'"));
    OUTPUT_WALL = Flag::for_puzzle(Maze, "output-wall", Required("'#'"));

    JUDGE = Flag::for_commands(FORMAT_COMMANDS, "judge", Required("cses-1193"));
    FORMAT = Flag::for_commands(FORMAT_COMMANDS, "format", Required("my.format"));
    OUTPUT_FILE =
        Flag::for_commands(&[Solve, Gen, Stress, Bundle, Judges], "o", Required("main.rs"));
    INTO = Flag::for_commands(&[Gen], "into", Required("tests"));
    KATTIS = Flag::for_commands(&[Validate], "kattis", Switch);
    CSV = Flag::for_commands(&[Grade], "csv", Switch);
    TIGERS = Flag::for_commands(&[Solve], "tigers", Switch);
    SIZE = Flag::for_commands(&[Gen, Stress, Package], "size", Required("20"));
    COUNT = Flag::for_commands(&[Gen], "count", Required("10"));
    SEED = Flag::for_commands(&[Gen, Stress, Package], "seed", Required("7"));
    RUNS = Flag::for_commands(&[Stress], "runs", Required("200"));
    TIME_LIMIT = Flag::for_limit("time-limit", Required("0.5"));
    MEMORY_LIMIT = Flag::for_limit("memory-limit", Required("256"));
    JOBS = Flag::for_commands(&[Test, Grade], "jobs", Required("4"));
    LANGUAGE = Flag::for_commands(&[Test, Grade, Stress], "language", Required("'js=node {file}'"))
        .allowing_repeats();
    EXACT = Flag::for_commands(&[Test, Grade], "exact", Switch);
    JSON = Flag::for_commands(&[Test, Grade], "json", Switch);
    JUNIT = Flag::for_commands(&[Test, Grade], "junit", Required("report.xml"));
    TUNED = Flag::for_commands(&[Bundle], "tuned", Switch);
    UPDATE = Flag::for_commands(&[Test], "update", Switch);
    TESTSET = Flag::for_commands(&[Check, Validate], "testset", Text("tests"));
    GROUP = Flag::for_commands(&[Check, Validate], "group", Text("1"));
}

/// Option names that other tools use, each with the flags to suggest instead.
const FOREIGN_NAMES: [(&str, &[Flag]); 8] = [
    ("start", &[FROM]),
    ("end", &[TO]),
    ("exit", &[TO]),
    ("path", &[STATES, ROUTE]),
    ("timeout", &[TIME_LIMIT]),
    ("separator", &[JOIN]),
    ("weight", &[COST]),
    ("diagonal", &[DIRECTIONS]),
];

/// Returns the flags that a user may have meant by the unknown option `name`.
pub fn suggest_flags(name: &str) -> Vec<Flag> {
    if let Some((_, flags)) = FOREIGN_NAMES.iter().find(|(foreign_name, _)| *foreign_name == name) {
        return flags.to_vec();
    }
    let long_names = ALL.iter().map(|flag| flag.name).filter(|name| name.len() > 1);
    find_closest_name(name, long_names).and_then(Flag::from_name).into_iter().collect()
}
