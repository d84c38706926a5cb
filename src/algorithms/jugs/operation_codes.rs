//! A compact encoding of a two-jug plan, with up to twelve operations per byte.
//!
//! A plan is a sequence of *rounds*: a fill or an empty, then a pour. Modulo the sum of the
//! capacities, each round adds the source's capacity to the total volume, and it is an empty
//! exactly when that wraps. With the volume as a binary fraction of the sum, a wrap is a carry.
//!
//! ```text
//! source capacity 3, destination capacity 5, modulo 8
//! volume  0  ->  3  ->  6  ->  1  ->  4  ->  7  ->  2
//! round    fill   fill  empty   fill   fill  empty        as bits, 001001
//! ```
//!
//! A *code* is either one operation index, or a source jug and a *pattern* of rounds:
//!
//! ```text
//! 0          no rounds
//! 1 to 31    the first one to five rounds: their bits, with the leading fill as 1
//! 32 to 95   any six rounds: 32 plus their bits
//! ```
//!
//! # Constraints
//! Capacities are at most 10^18.
//!
//! # Complexity
//! O(1) time per code and O(1) memory.

use std::iter;

use crate::algorithms::jugs::two_jugs::Cycle;

/// The code of some rounds is `FIRST_PATTERN_CODE + PATTERN_COUNT * source + pattern`.
const FIRST_PATTERN_CODE: u8 = 6;
/// The first pattern of six rounds.
const FULL_PATTERN_BASE: u8 = 32;
const PATTERN_COUNT: u8 = FULL_PATTERN_BASE + 64;
/// The number of distinct codes.
pub const CODE_COUNT: u8 = FIRST_PATTERN_CODE + 2 * PATTERN_COUNT;

/// A fixed-point number in units of 2^-128.
type Fraction = u128;

/// Returns the codes of `cycle`: one for the round count modulo 6, then one per six rounds.
#[inline]
pub fn encode_operations(cycle: &Cycle) -> impl Iterator<Item = u8> + Clone {
    let Cycle { source, capacities, step_count, .. } = *cycle;
    // The destination's capacity may be 0, and a fraction must be less than 1.
    let modulus = capacities[source] + capacities[1 - source].max(1);
    let first_round_bits = compute_first_round_bits(capacities[source], modulus);
    // The division would take longer than the rest of a plan that has only the first code.
    let increment = if step_count < 12 { 0 } else { to_fraction(capacities[source], modulus) };
    let (source, prefix_round_count) = (source as u8, step_count / 2 % 6);
    let base_code = FIRST_PATTERN_CODE + PATTERN_COUNT * source;
    let prefix = (FULL_PATTERN_BASE | first_round_bits) >> (6 - prefix_round_count);
    // A single fill is the only plan with an incomplete round.
    let first_code = if step_count == 1 { 2 * source } else { base_code + prefix };
    let mut volume = increment.wrapping_mul(prefix_round_count.into());
    let encode_six_rounds = move |_| {
        let round_bits = compute_round_bits(volume, increment);
        volume = volume.wrapping_add(increment.wrapping_mul(6));
        base_code + FULL_PATTERN_BASE + round_bits
    };
    iter::once(first_code).chain((0..step_count / 12).map(encode_six_rounds))
}

/// Returns the result of [`compute_round_bits`] for the volume 0, by integer arithmetic.
#[inline]
fn compute_first_round_bits(source_capacity: u64, modulus: u64) -> u8 {
    let mut volume = 0;
    (0..6).fold(0, |bits, _| {
        volume += source_capacity;
        let is_wrapped = volume >= modulus;
        volume = volume.min(volume.wrapping_sub(modulus));
        2 * bits + u8::from(is_wrapped)
    })
}

/// Returns `dividend / divisor`, which is less than 1, rounded up so that an exact wrap carries.
#[inline]
fn to_fraction(dividend: u64, divisor: u64) -> Fraction {
    let (dividend, divisor) = (u128::from(dividend) << 64, u128::from(divisor));
    let (high, low) = (dividend / divisor, ((dividend % divisor) << 64) / divisor);
    (high << 64) + low + 1
}

/// Returns a bit for each of the next six rounds, most significant first: 1 for an empty.
///
/// The upper 64 bits suffice: rounding up adds an error below 8 / 2^64 over six rounds, and one
/// unit of volume exceeds 9 / 2^64.
#[inline]
fn compute_round_bits(volume: Fraction, increment: Fraction) -> u8 {
    let (mut volume, increment) = ((volume >> 64) as u64 + 1, (increment >> 64) as u64 + 1);
    let round_bits = (0..6).fold(0, |bits, _| {
        let (sum, carry) = volume.overflowing_add(increment);
        volume = sum;
        2 * bits + u64::from(carry)
    });
    round_bits as u8
}

/// Returns the operation indexes of `code`, as in [`Cycle::list_operations`].
pub fn decode_operations(code: u8) -> Vec<u8> {
    let Some(offset) = code.checked_sub(FIRST_PATTERN_CODE) else { return vec![code] };
    let (source, pattern) = (offset / PATTERN_COUNT, offset % PATTERN_COUNT);
    let (round_count, bits) = match pattern {
        0 => (0, 0),
        FULL_PATTERN_BASE.. => (6, pattern - FULL_PATTERN_BASE),
        _ => (pattern.ilog2() + 1, pattern - (1 << pattern.ilog2())),
    };
    let (fill, empty, pour) = (2 * source, 3 - 2 * source, 4 + source);
    let decode_round = |shift: u32| [if bits >> shift & 1 == 1 { empty } else { fill }, pour];
    (0..round_count).rev().flat_map(decode_round).collect()
}
