//! A row of a benchmark table, and the macro that declares a list of them.

use solver::random::Random;

/// An index into a workload's input sizes, which are in increasing order.
pub type SizeIndex = usize;

/// Command-line arguments of the solver.
pub type Options = &'static [&'static str];

/// A named input generator, and an `Invocation` that describes the programs to run on its input.
pub struct Workload<Invocation> {
    pub name: &'static str,
    pub invocation: Invocation,
    pub generate_text: fn(SizeIndex, &mut Random) -> String,
}

impl<Invocation> Workload<Invocation> {
    /// Generates the input at `size_index`, which is also the random seed.
    pub fn generate_input(&self, size_index: SizeIndex) -> String {
        (self.generate_text)(size_index, &mut Random(size_index as u64))
    }
}

/// Expands each `name, invocation, input;` to a [`Workload`]. The input expression can use the two
/// leading identifiers, which are bound to the size index and the random number generator.
macro_rules! workloads {
    ($size:ident, $random:ident; $($name:literal, $invocation:expr, $input:expr;)*) => {
        &[$(Workload {
            name: $name,
            invocation: $invocation,
            generate_text: |$size, $random| { let _ = (&$size, &$random); $input },
        }),*]
    };
}

pub(crate) use workloads;
