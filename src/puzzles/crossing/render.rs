//! Draws a crossing plan: a line with both banks for each state, and a line with the crew and an
//! arrow for each move. For a bridge, each state also shows the elapsed time.

use crate::algorithms::crossing::banks::{Banks, get_start_banks, list_members, move_crew};
use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};
use crate::algorithms::search::problem::Cost;
use crate::error::Result;
use crate::io::writer::Writer;
use crate::puzzles::crossing::fields::CrossingKind;

/// Draws the start state, and then each of `crews` with the resulting state.
pub fn draw_crossing(
    rules: &dyn CrossingRules,
    kind: CrossingKind,
    crews: &[&[TravellerId]],
    writer: &mut Writer<'_>,
) -> Result<()> {
    let is_timed = kind == CrossingKind::Bridge;
    let mut banks = get_start_banks(rules);
    let all_travellers = list_members(&rules.traveller_counts());
    // One-character names need no separator, unless they are crossing times.
    let has_short_names = all_travellers.iter().all(|&id| rules.get_name(id).len() == 1);
    let separator = if has_short_names && !is_timed { "" } else { " " };
    let join_names = |travellers: &[TravellerId]| {
        travellers.iter().map(|&id| rules.get_name(id)).collect::<Vec<_>>().join(separator)
    };
    let bank_width = join_names(&all_travellers).chars().count();
    let boat_width = crews.iter().map(|crew| join_names(crew).chars().count()).fold(2, usize::max);
    let (indent, river_padding) = (" ".repeat(bank_width + 5), " ".repeat(boat_width + 10));
    let draw_banks = |banks: &Banks, elapsed_time: Cost, writer: &mut Writer<'_>| {
        let [near, far] =
            banks.each_ref().map(|counts| pad_left(&join_names(&list_members(counts)), bank_width));
        let time_label = if is_timed { format!("  {elapsed_time} min") } else { String::new() };
        writer.write_line(&format!("[{near}] |{river_padding}| [{far}]{time_label}\n"))
    };

    let mut elapsed_time = 0;
    draw_banks(&banks, elapsed_time, writer)?;
    for (step_index, crew) in crews.iter().enumerate() {
        let crew_text = pad_left(&join_names(crew), boat_width);
        let [near, far] = &mut banks;
        let (move_line, source, destination) = if step_index.is_multiple_of(2) {
            (format!("{indent}{crew_text} --->"), near, far)
        } else {
            (format!("{indent}   <--- {crew_text}"), far, near)
        };
        writer.write_line(&move_line)?;
        elapsed_time += move_crew(rules, crew, source, destination).unwrap_or_default();
        draw_banks(&banks, elapsed_time, writer)?;
    }
    writer.write_str("\n")
}

/// Right-aligns `text` in `width` characters. `format!` limits a width to 65,535, which a bridge
/// with many people exceeds.
fn pad_left(text: &str, width: usize) -> String {
    " ".repeat(width - text.chars().count()) + text
}
