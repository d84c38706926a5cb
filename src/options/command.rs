//! The subcommands.

/// The subcommand that a command line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant is the subcommand of that name")]
pub enum Command {
    Solve,
    Check,
    Test,
    Grade,
    Gen,
    Validate,
    Stress,
    Bundle,
    Package,
    Judges,
    Help,
}

/// The name of each subcommand. [`Command::Solve`] is the default and has none.
pub const COMMANDS: [(&str, Command); 10] = [
    ("check", Command::Check),
    ("test", Command::Test),
    ("grade", Command::Grade),
    ("gen", Command::Gen),
    ("validate", Command::Validate),
    ("stress", Command::Stress),
    ("bundle", Command::Bundle),
    ("package", Command::Package),
    ("judges", Command::Judges),
    ("help", Command::Help),
];
