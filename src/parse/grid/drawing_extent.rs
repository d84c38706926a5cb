//! Finds the lines of a thin-wall drawing, with or without an input template.
//!
//! A drawing has walls such as `+--+` between its rooms; see [`drawing`](super::drawing). Its line
//! count does not follow from its size in rooms, so the end is inferred from the content of the
//! lines. The search only looks ahead: if the lines do not lie on a lattice, the caller parses them
//! as cells from the same cursor position.

use crate::error::Result;
use crate::io::comments::has_prose;
use crate::io::lines::{Line, Lookahead, is_blank_line, trim_blanks};
use crate::io::scanner::{Scanner, is_blank, is_separator};
use crate::io::symbols::VARIATION_SELECTOR;
use crate::parse::grid::block::{Block, DeclaredSize, MazeHeader, RowExtent};
use crate::parse::grid::drawing::{Lattice, MAX_LINE_SPACING, detect_lattice, is_wall_stroke};
use crate::parse::grid::rows::{count_symbols, strip_row_comment};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::symbols::CellKind;

/// The first stroke of a drawing is among this many visible bytes, even after a marker in a door.
const PREFIX_BYTE_COUNT: usize = 8;
/// The box-drawing symbols that occur only between the top wall and the bottom wall.
const VERTICAL_WALLS: [char; 3] = ['│', '┃', '║'];

/// The constraints on a drawing from its header and the input template.
pub struct DrawingContext<'a> {
    /// The header of the drawing. A dimension of 0 in its size is unspecified.
    pub header: MazeHeader,
    /// The literals of the template that may follow the drawing.
    pub delimiters: &'a [&'a str],
    /// Whether the drawing ends as soon as it has the specified number of rooms.
    pub stops_at_size: bool,
}

/// A drawing after the cursor, which has not been consumed.
pub struct Drawing {
    /// The lines of the drawing.
    pub block: Block,
    /// The positions of its posts.
    pub lattice: Lattice,
    /// The offset of the first line after the drawing.
    pub end: Lookahead,
}

/// Returns false if `text` cannot start with a drawing. Tests only the first few visible bytes.
#[inline]
pub fn may_start_drawing(text: &[u8], config: &MazeConfig) -> bool {
    // The second byte of every box-drawing symbol is 0x94 or 0x95.
    let is_stroke_byte = |byte: &u8| matches!(byte, b'+' | b'-' | b'_' | b'o' | 0x94 | 0x95);
    config.symbol_options.walls().is_none()
        && text.iter().filter(|&&byte| byte > b' ').take(PREFIX_BYTE_COUNT).any(is_stroke_byte)
}

/// Returns the drawing that starts on the first non-blank line from `start`, if there is one. Does
/// not move the cursor. Callers first test [`may_start_drawing`], which is much faster.
pub fn find_drawing(
    start: Lookahead,
    context: &DrawingContext<'_>,
    config: &MazeConfig,
    input: &mut Scanner<'_>,
) -> Result<Option<Drawing>> {
    let mut block = Block::new(context.header);
    let end = collect_drawing_lines(start, context, config, &mut block, input)?;
    Ok(detect_lattice(&block, config)?.map(|lattice| Drawing { block, lattice, end }))
}

/// Appends the lines of a candidate drawing to `block`, and returns the offset after the last.
fn collect_drawing_lines(
    start: Lookahead,
    context: &DrawingContext<'_>,
    config: &MazeConfig,
    block: &mut Block,
    input: &mut Scanner<'_>,
) -> Result<Lookahead> {
    let mut end = input.peek_past_lines(start, |text| text.chars().all(is_separator))?;
    let follows_field = end.line_count == 0 && !input.is_at_line_start();
    let Some((first_line, next_offset)) = input.peek_line(end)? else { return Ok(end) };
    let mut first_line = strip_row_comment(first_line, &config.symbol_options);
    if follows_field {
        first_line = first_line.with_slice(first_line.text.trim_start());
    }
    if block.declared_size().is_some_and(|size| is_size_in_symbols(size, first_line.text)) {
        return Ok(end);
    }
    block.push(first_line)?;
    end = next_offset;

    let is_delimiter = |text: &str| context.delimiters.contains(&trim_blanks(text));
    loop {
        let is_interactive = input.is_interactive;
        let is_complete = context.stops_at_size && has_reached_size(block, config);
        if is_complete && is_interactive {
            break;
        }
        let Some((line, next_offset)) = input.peek_line(end)? else { break };
        let line = strip_row_comment(line, &config.symbol_options);
        // The first lines of a drawing with tall rooms can resemble a whole one with short rooms.
        let starts_next_case = is_complete && !line.text.contains(VERTICAL_WALLS);
        if starts_next_case || is_delimiter(line.text) && !lacks_bottom_wall(block) {
            break;
        } else if is_wall_line(line.text, config) {
            block.push(line)?;
        } else if is_interactive && is_blank_line(line.text)
            || !has_only_cell_symbols(line.text, config)
        {
            break;
        } else {
            // A line without walls is part of the drawing only if a wall line continues it.
            let (text, number) = (line.text.to_owned(), line.number);
            let line_below = input
                .peek_line(next_offset)?
                .map_or("", |(line, _)| strip_row_comment(line, &config.symbol_options).text);
            if is_delimiter(line_below)
                || !is_wall_line(line_below, config)
                || !is_interior_line(&text, block, line_below)
            {
                break;
            }
            block.push(Line { text: &text, number, column: 0 })?;
        }
        end = next_offset;
    }
    Ok(end)
}

/// Returns true if `size` has too many columns to count the rooms below `first_line`.
fn is_size_in_symbols(size: DeclaredSize, first_line: &str) -> bool {
    // Without corner posts, doors can make the top wall narrower than the number of rooms.
    let lacks_corner = first_line.starts_with(is_blank) && !first_line.contains('+');
    !lacks_corner
        && size.column_count > 2
        && size.column_count >= count_symbols(trim_blanks(first_line))
}

/// Returns true if `block` is a complete drawing of its size, or has too many lines to become one.
fn has_reached_size(block: &Block, config: &MazeConfig) -> bool {
    let Some(size) = block.declared_size().filter(|size| size.row_count > 0) else { return false };
    let height = block.rows().len() - 1;
    height >= MAX_LINE_SPACING * size.row_count
        || height.is_multiple_of(size.row_count)
            && !lacks_bottom_wall(block)
            && matches!(detect_lattice(block, config), Ok(Some(_)))
}

/// Returns true if the last line of `block` has a vertical wall that must continue below it.
fn lacks_bottom_wall(block: &Block) -> bool {
    let last_line = get_last_line(block);
    // With underscores, the last row of rooms and the bottom wall share a line.
    last_line.contains(VERTICAL_WALLS) || last_line.contains('|') && !block.contains_bytes("_")
}

/// Returns the last line of `block`, or `""` if it has none.
fn get_last_line(block: &Block) -> &str {
    block.rows().next_back().map_or("", |line| line.text)
}

/// Returns true if `symbol` may be inside a room or a door.
fn is_cell_symbol(symbol: char, config: &MazeConfig) -> bool {
    let is_field_digit = symbol.is_ascii_digit() && !config.symbol_options.has_symbol(symbol);
    is_blank(symbol)
        || symbol == VARIATION_SELECTOR
        || !is_field_digit
            && config.symbol_table.get_kind(symbol).is_some_and(|kind| kind != CellKind::Wall)
}

fn has_only_cell_symbols(text: &str, config: &MazeConfig) -> bool {
    text.chars().all(|symbol| is_cell_symbol(symbol, config))
}

/// Returns true if `text` has a wall or a post, and is not a number or a title.
fn is_wall_line(text: &str, config: &MazeConfig) -> bool {
    let text = trim_blanks(text);
    let is_stroke = |symbol| is_wall_stroke(symbol, &config.symbol_table);
    let is_number_or_title = || {
        has_prose(text, &|symbol| is_stroke(symbol) || config.symbol_options.has_symbol(symbol))
            || text.contains(|symbol: char| {
                symbol.is_ascii_digit() && !config.symbol_options.has_symbol(symbol)
            })
    };
    // A line that starts with a side wall is a row even with a label, which is reported later.
    let starts_with_side_wall =
        text.starts_with(|symbol| is_stroke(symbol) && !matches!(symbol, '-' | '_' | 'o'));
    let has_wall = || {
        // The letter `o` is a post only if the rest of the line consists of cell symbols.
        let has_only_posts_and_cells =
            || text.chars().all(|symbol| symbol == 'o' || is_cell_symbol(symbol, config));
        text.contains(|symbol| symbol != 'o' && is_stroke(symbol))
            || text.starts_with('o') && text.ends_with('o') && has_only_posts_and_cells()
    };
    starts_with_side_wall || has_wall() && !is_number_or_title()
}

/// Returns true if `text`, which has no wall, connects the lines of `block` to `line_below`.
fn is_interior_line(text: &str, block: &Block, line_below: &str) -> bool {
    let line_above = get_last_line(block);
    // A top wall has no `|`, so `line_below` does not start another drawing.
    if line_above.contains('|') && line_below.contains('|') {
        return true;
    }
    let has_door = |wall_line: &str| trim_blanks(wall_line).contains(' ');
    let [extent, extent_above] = [text, line_above].map(RowExtent::from_text);
    let is_full_width = extent.padded_end >= extent_above.end;
    let is_inside_drawing = !is_blank_line(text) && extent.end > extent_above.indent + 1;
    let is_aligned =
        count_symbols(trim_blanks(line_above)) == count_symbols(trim_blanks(line_below));
    (has_door(line_above) || has_door(line_below))
        && (is_inside_drawing || is_full_width && is_aligned)
}
