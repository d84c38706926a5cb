//! The resource limits of a problem, which apply to each run of a user's program.

use std::time::Duration;

use crate::error::Result;
use crate::io::tokens::parse_number;
use crate::options::flags;
use crate::options::settings::{Options, create_value_error};

const DEFAULT_CPU_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY_MIB: u64 = 2048;

/// The values of `--time-limit` and `--memory-limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceLimits {
    /// The maximum CPU time of one run.
    pub cpu_time: Duration,
    /// The maximum peak resident memory of one run, in MiB.
    pub memory_mib: u64,
}

impl ResourceLimits {
    /// Parses the limits in `options`, and uses the default for each that is absent.
    pub fn from_options(options: &Options) -> Result<Self> {
        let cpu_time = options.parse(flags::TIME_LIMIT, parse_seconds)?;
        let memory_mib = options.parse(flags::MEMORY_LIMIT, parse_mebibytes)?;
        Ok(Self {
            cpu_time: cpu_time.unwrap_or(DEFAULT_CPU_TIME),
            memory_mib: memory_mib.unwrap_or(DEFAULT_MEMORY_MIB),
        })
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(duration)) if !duration.is_zero() => Ok(duration),
        _ => Err(create_value_error("a positive number of seconds, such as 0.5", text)),
    }
}

fn parse_mebibytes(text: &str) -> Result<u64> {
    parse_number(text)
        .filter(|&mebibytes| mebibytes > 0)
        .ok_or_else(|| create_value_error("a positive number of MiB, such as 256", text))
}
