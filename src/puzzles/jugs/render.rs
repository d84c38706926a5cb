//! Draws a jug plan, with one line per operation that shows the resulting levels:
//!
//! ```text
//! pour B A  A 3/3 [###]  B 2/5 [##...]
//! ```

use crate::error::Result;
use crate::io::writer::Writer;
use crate::puzzles::jugs::vocabulary::{JugSet, MAX_JUG_COUNT, get_jug_letter};
use crate::puzzles::plan::{Move, Plan};

/// The widest bar of a full jug. `EMPTY_BAR` is the widest bar of an empty jug.
const FULL_BAR: &str = "####################";
const EMPTY_BAR: &str = "....................";

/// Draws the jugs after each operation of `plan`, starting from `levels`.
pub fn draw_jugs(
    jug_set: &JugSet,
    capacities: &[u64],
    mut levels: [u64; MAX_JUG_COUNT],
    plan: &Plan<'_>,
    writer: &mut Writer<'_>,
) -> Result<()> {
    // The bars share 40 columns, with at most one column per unit of volume.
    let max_bar_width = 2 * FULL_BAR.len() as u64 / jug_set.jug_count as u64;
    let full_scale_volume = u128::from(capacities.iter().copied().fold(max_bar_width, u64::max));
    // Rounding up gives every positive volume at least one column.
    let get_bar_width = |volume: u64| {
        let width = (u128::from(volume) * u128::from(max_bar_width)).div_ceil(full_scale_volume);
        usize::try_from(width).unwrap_or(0)
    };
    let count_digits = |volume: u64| volume.checked_ilog10().unwrap_or(0) as usize + 1;
    let vocabulary = &jug_set.vocabulary;
    let labels: Vec<_> = vocabulary.move_names.iter().map(|name| format!("{name:8}")).collect();
    for Move { index: move_index, .. } in plan.iter_moves(vocabulary) {
        jug_set.operations[move_index].apply_to(capacities, &mut levels);
        writer.write_str(&labels[move_index])?;
        for (jug, (&level, &capacity)) in levels.iter().zip(capacities).enumerate() {
            ["  ", get_jug_letter(jug)].iter().try_for_each(|text| writer.write_str(text))?;
            // One space, plus the padding that right-aligns the level to the capacity's width.
            (count_digits(level)..=count_digits(capacity))
                .try_for_each(|_| writer.write_str(" "))?;
            writer.write_u128(level.into())?;
            writer.write_str("/")?;
            writer.write_u128(capacity.into())?;
            let (level_width, bar_width) = (get_bar_width(level), get_bar_width(capacity));
            let bar = [" [", &FULL_BAR[..level_width], &EMPTY_BAR[level_width..bar_width], "]"];
            bar.iter().try_for_each(|text| writer.write_str(text))?;
        }
        writer.write_str("\n")?;
    }
    writer.write_line("success")
}
