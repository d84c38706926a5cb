//! The picture of a maze: walls as blocks, the route as diamonds, and costly floor shaded. A
//! fire, a key or a door is drawn as its symbol.

use std::borrow::Cow;

use crate::algorithms::maze::bit_grid::{PADDING_BYTES, get_row_bytes};
use crate::algorithms::maze::bit_vec::BitVec;
use crate::algorithms::maze::point::Point;
use crate::allocation::allocate_zeroed;
use crate::error::Result;
use crate::io::writer::{PaddedText, Writer};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::instance::{CellFeatures, MazeInstance};
use crate::puzzles::maze::route_grid::iter_route_points;
use crate::puzzles::plan::Plan;

/// Indexed by a cell's floor bit plus twice its highlight bit. A highlight without the floor bit
/// represents costly floor.
const GLYPHS: [&str; 4] = ["█", " ", "░", "◇"];

/// Draws `maze` with the route of `plan`, or with no route if `plan` is `None`.
pub fn draw_maze(
    config: &MazeConfig,
    maze: &MazeInstance,
    plan: Option<&Plan<'_>>,
    writer: &mut Writer<'_>,
) -> Result<()> {
    let grid = &maze.grid;
    let mut floor_bitmap = Cow::Borrowed(&grid.floor);
    let mut highlights = BitVec { bytes: allocate_zeroed(grid.floor.bytes.len())? };
    if let Some(plan) = plan {
        let move_indexes = plan.iter_moves(&config.vocabulary).map(|next_move| next_move.index);
        for cell in iter_route_points(config, maze, move_indexes).map(|point| grid.to_index(point))
        {
            // A route cell needs both bits, even if it is a wall.
            if !floor_bitmap.get(cell) {
                floor_bitmap.to_mut().set(cell);
            }
            highlights.set(cell);
        }
    }
    let CellFeatures { costs, number_costs, markers, .. } = &maze.features;
    let cell_costs = costs.iter().map(|&cost| u32::from(cost)).chain(number_costs.iter().copied());
    for (index, cost) in cell_costs.enumerate() {
        let cell = grid
            .to_index(Point { row: index / grid.column_count, column: index % grid.column_count });
        if cost > 1 && !highlights.get(cell) {
            floor_bitmap.to_mut().clear(cell);
            highlights.set(cell);
        }
    }

    // A group of four cells is encoded as four floor bits, and then four highlight bits.
    let get_first_glyph = |bits: usize| GLYPHS[bits & 1 | bits >> 3 & 2];
    let glyph_table = config.glyph_table.get_or_init(|| {
        let render_four_cells =
            |bits: usize| (0..4).map(|shift| get_first_glyph(bits >> shift)).collect();
        (0..256).map(|bits| PaddedText::new(render_four_cells(bits))).collect()
    });
    let [floor_rows, highlight_rows] = [&*floor_bitmap, &highlights]
        .map(|bits| bits.bytes[PADDING_BYTES..].chunks(get_row_bytes(grid.column_count)));
    for (row, (floor_row, highlight_row)) in floor_rows.zip(highlight_rows).enumerate() {
        let get_four_cell_bits = |group: usize| {
            let [floor_bits, highlight_bits] =
                [floor_row, highlight_row].map(|row| row[group / 2] >> (group % 2 * 4) & 0xf);
            usize::from(floor_bits | highlight_bits << 4)
        };
        if !markers.is_empty() {
            for column in 0..grid.column_count {
                let marker = maze.get_marker(Point { row, column });
                match marker.and_then(|kind| config.symbol_table.get_symbol(kind)) {
                    Some(symbol) => writer.write_str(symbol.encode_utf8(&mut [0; 4]))?,
                    None => writer.write_str(get_first_glyph(
                        get_four_cell_bits(column / 4) >> (column % 4),
                    ))?,
                }
            }
            writer.write_str("\n")?;
            continue;
        }
        let group_count = grid.column_count / 4;
        writer
            .write_padded((0..group_count).map(|group| &glyph_table[get_four_cell_bits(group)]))?;
        for shift in 0..grid.column_count % 4 {
            writer.write_str(get_first_glyph(get_four_cell_bits(group_count) >> shift))?;
        }
        writer.write_str("\n")?;
    }
    Ok(())
}
