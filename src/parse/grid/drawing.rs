//! Parses thin-wall drawings: mazes whose walls are lines between rooms, not cells.
//!
//! ```text
//! +--+--+    ┌──┬──┐    ┌───┐     ___
//! |S |E |    │S │E │    ├─╴ │    |_  |
//! +  +  +    │  ╵  │    └───┘    |___|
//! |     |    │     │
//! +--+--+    └─────┘
//! ```
//!
//! Each example has 2 x 2 *rooms*, and a move leads from a room to an adjacent one. The corners of
//! the rooms are *posts*, which form a regular *lattice*. The *edge* between two adjacent posts is
//! either a complete wall or open. An open edge in the outer wall is a *door*.
//!
//! 1. [`StrokeGrid::from_block`] converts each symbol to a [`Stroke`]: the lines that it draws.
//! 2. [`detect_lattice`] tries each spacing of the posts, largest first, until no edge is only
//!    partly a wall.
//! 3. [`Lattice::build_grid`] converts R x C rooms to an ordinary grid of (2R + 1) x (2C + 1)
//!    cells, with one cell for each room, edge and post.
//!
//! In this file, `line` and `column` are 0-based. Once the bounding box is known, they are
//! relative to its top left post.

use std::ops::Range;

use crate::allocation::try_push;
use crate::error::{Error, Result, quote_text};
use crate::io::scanner::is_blank;
use crate::io::symbols::VARIATION_SELECTOR;
use crate::parse::grid::block::{Block, DeclaredSize, check_padding_limit};
use crate::parse::grid::builder::{GridBuilder, RowBatch};
use crate::parse::grid::rows::split_symbols;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::symbol_options::BOX_DRAWING_SYMBOLS;
use crate::puzzles::maze::symbols::{CellKind, SymbolTable};

/// What a symbol draws: a bit set of *arms*, which are lines from its center to one of its sides,
/// or exactly one of the other constants. For example, `┌` is `RIGHT_ARM | DOWN_ARM`.
type Stroke = u8;
/// A blank or a floor symbol.
const EMPTY: Stroke = 0;
const RIGHT_ARM: Stroke = 1;
const DOWN_ARM: Stroke = 2;
const LEFT_ARM: Stroke = 4;
const UP_ARM: Stroke = 8;
/// A post that does not show which walls it joins.
const POST: Stroke = 16;
/// A horizontal wall at the bottom of its line.
const UNDERSCORE: Stroke = 32;
/// Any other symbol: a marker such as `S`, or an invalid one.
const LABEL: Stroke = 64;

/// Each stroke bit, with the symbols that have it.
const STROKE_SYMBOLS: [(Stroke, &str); 6] = [
    (
        RIGHT_ARM,
        "-─━┄┅┈┉┌┍┎┏└┕┖┗├┝┞┟┠┡┢┣┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍═╒╓╔╘╙╚╞╟╠╤╥╦╧╨╩╪╫╬╭╰╶╺╼╾",
    ),
    (
        DOWN_ARM,
        "|│┃┆┇┊┋┌┍┎┏┐┑┒┓├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╎╏║╒╓╔╕╖╗╞╟╠╡╢╣╤╥╦╪╫╬╭╮╷╻╽╿",
    ),
    (
        LEFT_ARM,
        "-─━┄┅┈┉┐┑┒┓┘┙┚┛┤┥┦┧┨┩┪┫┬┭┮┯┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╌╍═╕╖╗╛╜╝╡╢╣╤╥╦╧╨╩╪╫╬╮╯╴╸╼╾",
    ),
    (UP_ARM, "|│┃┆┇┊┋└┕┖┗┘┙┚┛├┝┞┟┠┡┢┣┤┥┦┧┨┩┪┫┴┵┶┷┸┹┺┻┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╎╏║╘╙╚╛╜╝╞╟╠╡╢╣╧╨╩╪╫╬╯╰╵╹╽╿"),
    (POST, "+o"),
    (UNDERSCORE, "_"),
];

/// The maximum distance between vertically adjacent posts, in lines.
pub const MAX_LINE_SPACING: usize = 3;
/// The maximum distance between horizontally adjacent posts, in columns.
const MAX_COLUMN_SPACING: usize = 6;

// The cell codes that the grid builder receives. They are default wall and floor symbols.
const WALL_CODE: u8 = b'+';
const FLOOR_CODE: u8 = b' ';

/// The content of the edge between two adjacent posts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Wall,
    Open,
    /// A partial wall or a stroke in the wrong direction, which disproves the assumed spacing.
    Invalid,
}

/// The distance between adjacent posts.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PostSpacing {
    line_count: usize,
    column_count: usize,
}

/// A drawing together with the post spacing that fits it.
pub struct Lattice {
    spacing: PostSpacing,
    room_row_count: usize,
    room_column_count: usize,
    strokes: StrokeGrid,
}

/// The text of a drawing, with each symbol replaced by its stroke.
struct StrokeGrid {
    /// The strokes of each line. Lines may differ in length.
    lines: Vec<Vec<Stroke>>,
    /// The lines of the bounding box of the walls and posts. Its corners are posts.
    line_bounds: Range<usize>,
    /// The columns of that bounding box.
    column_bounds: Range<usize>,
    /// Whether horizontal walls are underscores. Then a line such as `|_ _|` is both a row of rooms
    /// and the edges below them, and each post is at the bottom of a character.
    has_underscores: bool,
    /// The number of `EMPTY` strokes prepended to the first line to restore its stripped indent.
    first_line_shift: usize,
}

/// A start, exit or other marker in a room. The derived order is row-major.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RoomMarker {
    /// The row index and the column index of the room.
    room: [usize; 2],
    /// The cell code of the marker's symbol.
    code: u8,
}

/// Returns the lattice of `block`, or `None` if the block must be parsed with one cell per symbol.
/// `--wall` always selects the latter.
pub fn detect_lattice(block: &Block, config: &MazeConfig) -> Result<Option<Lattice>> {
    if config.symbol_options.walls().is_some() || !block.has_strokes() {
        return Ok(None);
    }
    let lattice = fit_lattice(block, &config.symbol_table)?;
    if lattice.is_some() && !config.supports_drawings() {
        return Err(Error::new_input(
            "a thin-wall drawing supports only the moves right, down, left and up, with no costs, \
             other rules, grid output or region sizes; to parse each symbol as a cell, specify \
             --wall",
        ));
    }
    Ok(lattice)
}

/// Whether `symbol` draws a wall or a post under `symbol_table`.
pub fn is_wall_stroke(symbol: char, symbol_table: &SymbolTable) -> bool {
    is_wall_or_post(get_stroke(symbol, symbol_table))
}

#[inline]
fn is_wall_or_post(stroke: Stroke) -> bool {
    stroke & !LABEL != EMPTY
}

/// Returns the stroke of `symbol`. A symbol that `symbol_table` defines as floor or as a marker
/// draws nothing, regardless of its shape.
fn get_stroke(symbol: char, symbol_table: &SymbolTable) -> Stroke {
    let stroke = STROKE_SYMBOLS
        .iter()
        .filter(|(_, symbols)| symbols.contains(symbol))
        .fold(EMPTY, |stroke, (stroke_bit, _)| stroke | stroke_bit);
    match symbol_table.get_kind(symbol) {
        Some(CellKind::Floor) => EMPTY,
        None | Some(CellKind::Wall) if stroke != EMPTY || is_blank(symbol) => stroke,
        _ => LABEL,
    }
}

/// Returns the lattice that the walls of `block` lie on. Returns `None` if there is none with more
/// than one room, or if the declared size of `block` counts symbols. Fails if the declared size
/// matches neither the symbols nor the rooms.
fn fit_lattice(block: &Block, symbol_table: &SymbolTable) -> Result<Option<Lattice>> {
    let strokes = StrokeGrid::from_block(block, symbol_table)?;
    let (height, width) = (strokes.height(), strokes.width());
    check_padding_limit(height.saturating_mul(width), block.concatenated_text().len())?;
    // A single room is not a drawing, but a border around ordinary cells.
    let single_room_spacing = PostSpacing { line_count: height, column_count: width };
    let spacing = find_spacing(block, &strokes).filter(|&spacing| spacing != single_room_spacing);
    let Some(spacing) = spacing else {
        // These rows cannot be ordinary cells either, since `_` is not a cell symbol.
        if strokes.has_underscores
            && block.contains_bytes("|")
            && symbol_table.get_kind('_').is_none()
        {
            return Err(Error::new_input(
                "the walls of the drawing are misaligned; align them, or specify --wall to parse \
                 each symbol as a cell",
            ));
        }
        return Ok(None);
    };
    let (room_row_count, room_column_count) =
        (height / spacing.line_count, width / spacing.column_count);
    if let Some(size) = block.declared_size() {
        let counts_symbols = [0, block.rows().len()].contains(&size.row_count)
            && (size.column_count == 0 || size.column_count > width);
        if counts_symbols {
            return Ok(None);
        }
        check_room_counts(size, room_row_count, room_column_count)?;
    }
    Ok(Some(Lattice { spacing, room_row_count, room_column_count, strokes }))
}

/// Returns the widest, and then the tallest, post spacing that fits `strokes`. A spacing that
/// gives the declared size of `block` takes precedence.
fn find_spacing(block: &Block, strokes: &StrokeGrid) -> Option<PostSpacing> {
    let (height, width) = (strokes.height(), strokes.width());
    // Only box-drawing symbols can show a wall between posts that have no symbol between them.
    let has_box_symbols = block.has_symbol_matching(|symbol| BOX_DRAWING_SYMBOLS.contains(symbol));
    let min_line_spacing = if has_box_symbols || strokes.has_underscores { 1 } else { 2 };
    let min_column_spacing = if has_box_symbols { 1 } else { 2 };
    let candidates = (min_column_spacing..=MAX_COLUMN_SPACING)
        .rev()
        .flat_map(|column_count| {
            let line_counts = (min_line_spacing..=MAX_LINE_SPACING).rev();
            line_counts.map(move |line_count| PostSpacing { line_count, column_count })
        })
        .filter(|spacing| {
            height.is_multiple_of(spacing.line_count) && width.is_multiple_of(spacing.column_count)
        });
    let matches_declared_size = |spacing: &PostSpacing| {
        block.declared_size().is_some_and(|size| {
            [0, height / spacing.line_count].contains(&size.row_count)
                && [0, width / spacing.column_count].contains(&size.column_count)
        })
    };
    let preferred_candidates = candidates.clone().filter(matches_declared_size);
    preferred_candidates.chain(candidates).find(|&spacing| strokes.fits_spacing(spacing))
}

/// Fails unless the declared `size` is `row_count` x `column_count` rooms. A declared dimension of
/// 0 is unspecified, and matches any count.
fn check_room_counts(size: DeclaredSize, row_count: usize, column_count: usize) -> Result<()> {
    let expected_row_count = if size.row_count == 0 { row_count } else { size.row_count };
    let expected_column_count =
        if size.column_count == 0 { column_count } else { size.column_count };
    if (expected_row_count, expected_column_count) == (row_count, column_count) {
        return Ok(());
    }
    Err(size.location.to_error(format!(
        "expected a drawing of {expected_row_count} x {expected_column_count} rooms, found \
         {row_count} x {column_count}; correct the size line"
    )))
}

impl StrokeGrid {
    /// Converts the symbols of `block` to strokes, and computes the bounding box of the walls.
    fn from_block(block: &Block, symbol_table: &SymbolTable) -> Result<Self> {
        let compute_stroke = |symbol| get_stroke(symbol, symbol_table);
        let ascii_strokes: Vec<_> = (0..128_u8).map(|byte| compute_stroke(byte.into())).collect();
        let first_line_shift = block.detect_stripped_indent();
        let mut lines = Vec::new();
        let (mut line_bounds, mut column_bounds) = (0..0, 0..0);
        for (line, row) in block.rows().enumerate() {
            let mut strokes = vec![EMPTY; if line == 0 { first_line_shift } else { 0 }];
            strokes.try_reserve(row.text.len())?;
            let symbols = row.text.chars().filter(|&symbol| symbol != VARIATION_SELECTOR);
            strokes.extend(symbols.map(|symbol| {
                let cached_stroke = ascii_strokes.get(symbol as usize).copied();
                cached_stroke.unwrap_or_else(|| compute_stroke(symbol))
            }));
            if let Some(first_column) = strokes.iter().copied().position(is_wall_or_post)
                && let Some(last_column) = strokes.iter().copied().rposition(is_wall_or_post)
            {
                extend_bounds(&mut line_bounds, line..line + 1);
                extend_bounds(&mut column_bounds, first_column..last_column + 1);
            }
            try_push(&mut lines, strokes)?;
        }
        // An option may have redefined the underscore as floor.
        let has_underscores = block.contains_bytes("_") && compute_stroke('_') == UNDERSCORE;
        Ok(Self { lines, line_bounds, column_bounds, has_underscores, first_line_shift })
    }

    /// The distance from the top posts to the bottom posts, in lines.
    fn height(&self) -> usize {
        self.line_bounds.len().saturating_sub(1)
    }

    /// The distance from the leftmost posts to the rightmost posts, in columns.
    fn width(&self) -> usize {
        self.column_bounds.len().saturating_sub(1)
    }

    /// Returns the stroke at `line` and `column`, which are relative to the top left post. It is
    /// `EMPTY` past the end of a line.
    #[inline]
    fn get(&self, line: usize, column: usize) -> Stroke {
        let strokes = &self.lines[self.line_bounds.start + line];
        strokes.get(self.column_bounds.start + column).copied().unwrap_or(EMPTY)
    }

    /// Returns the edge from the post at `line` and `column` to the next post on its right.
    #[inline]
    fn get_horizontal_edge(&self, line: usize, column: usize, spacing: PostSpacing) -> Edge {
        if spacing.column_count == 1 {
            return Edge::from_arms(
                self.get(line, column) & RIGHT_ARM,
                self.get(line, column + 1) & LEFT_ARM,
            );
        }
        let wall_stroke = if self.has_underscores { UNDERSCORE } else { LEFT_ARM | RIGHT_ARM };
        let strokes = (1..spacing.column_count).map(|offset| self.get(line, column + offset));
        Edge::from_segments(strokes.map(|stroke| Edge::from_stroke(stroke, wall_stroke)))
    }

    /// Returns the edge from the post at `line` and `column` to the next post below it.
    #[inline]
    fn get_vertical_edge(&self, line: usize, column: usize, spacing: PostSpacing) -> Edge {
        let line_count = spacing.line_count;
        if line_count == 1 && !self.has_underscores {
            return Edge::from_arms(
                self.get(line, column) & DOWN_ARM,
                self.get(line + 1, column) & UP_ARM,
            );
        }
        // With underscores the lower post is at the bottom of its character, so the edge includes
        // that character.
        let last_offset = if self.has_underscores { line_count } else { line_count - 1 };
        Edge::from_segments((1..=last_offset).map(|offset| match self.get(line + offset, column) {
            // The middle character of `___` draws only the post.
            UNDERSCORE if offset == line_count => Edge::Open,
            stroke => Edge::from_stroke(stroke, UP_ARM | DOWN_ARM),
        }))
    }

    /// Whether the drawing is valid with posts at `spacing`: every edge is a wall or open, no room
    /// contains a wall or a post, no post is a label, and there is a wall in each direction.
    fn fits_spacing(&self, spacing: PostSpacing) -> bool {
        let (line_count, column_count) = (self.line_bounds.len(), self.column_bounds.len());
        let (mut has_horizontal_wall, mut has_vertical_wall) = (false, false);
        for line in 0..line_count {
            for column in (0..column_count).step_by(spacing.column_count) {
                let (is_last_line, is_last_column) =
                    (line + 1 == line_count, column + 1 == column_count);
                if !line.is_multiple_of(spacing.line_count) {
                    // This line has no posts, so the columns between two edges are inside a room.
                    let is_obstructed = |offset| is_wall_or_post(self.get(line, column + offset));
                    if !is_last_column && (1..spacing.column_count).any(is_obstructed) {
                        return false;
                    }
                    continue;
                }
                let right_edge =
                    (!is_last_column).then(|| self.get_horizontal_edge(line, column, spacing));
                let lower_edge =
                    (!is_last_line).then(|| self.get_vertical_edge(line, column, spacing));
                // With underscores a post shares its character with the edge above it, which may
                // be a door that contains a marker.
                let may_be_door = self.has_underscores && line > 0;
                let has_label_on_post = self.get(line, column) == LABEL && !may_be_door;
                if [right_edge, lower_edge].contains(&Some(Edge::Invalid)) || has_label_on_post {
                    return false;
                }
                has_horizontal_wall |= right_edge == Some(Edge::Wall);
                has_vertical_wall |= lower_edge == Some(Edge::Wall);
            }
        }
        has_horizontal_wall && has_vertical_wall
    }
}

/// Extends `bounds`, which is `0..0` when empty, to include `range`.
fn extend_bounds(bounds: &mut Range<usize>, range: Range<usize>) {
    let start = if bounds.end == 0 { range.start } else { bounds.start.min(range.start) };
    *bounds = start..bounds.end.max(range.end);
}

impl Edge {
    /// Classifies one character of an edge by its `stroke`. A wall there would be `wall_stroke`.
    #[inline]
    fn from_stroke(stroke: Stroke, wall_stroke: Stroke) -> Self {
        match stroke {
            EMPTY | LABEL => Self::Open,
            _ if stroke == wall_stroke => Self::Wall,
            _ => Self::Invalid,
        }
    }

    /// Classifies the edge between two adjacent characters by the arm, or `EMPTY`, that each has
    /// toward the other.
    #[inline]
    fn from_arms(first_arm: Stroke, second_arm: Stroke) -> Self {
        match (first_arm, second_arm) {
            (EMPTY, EMPTY) => Self::Open,
            (EMPTY, _) | (_, EMPTY) => Self::Invalid,
            _ => Self::Wall,
        }
    }

    /// Returns the common value of `segments`, or `Invalid` if they differ or there are none.
    #[inline]
    fn from_segments(segments: impl Iterator<Item = Self>) -> Self {
        segments
            .reduce(|edge, segment| if edge == segment { edge } else { Self::Invalid })
            .unwrap_or(Self::Invalid)
    }
}

impl Lattice {
    /// Appends the drawing to `builder` as a grid in which the room `(row, column)` is the cell
    /// `(2 * row + 1, 2 * column + 1)`. `block` must be the block that the lattice was detected in.
    pub fn build_grid(&self, block: &Block, builder: &mut GridBuilder<'_>) -> Result<()> {
        let mut markers = self.collect_markers(block, builder)?;
        markers.sort_unstable();
        markers.dedup();
        if markers.array_windows().any(|[marker, next_marker]| marker.room == next_marker.room) {
            return Err(Error::new_input(
                "one room has two markers; specify an endpoint with --from or --to ROW,COL",
            ));
        }
        let mut markers = markers.into_iter().peekable();
        let (strokes, spacing) = (&self.strokes, self.spacing);
        let encode_edge = |edge| if edge == Edge::Wall { WALL_CODE } else { FLOOR_CODE };
        let mut codes = vec![0; 2 * self.room_column_count + 1];
        for cell_row in 0..=2 * self.room_row_count {
            for (cell_column, code) in codes.iter_mut().enumerate() {
                let room @ [room_row, room_column] = [cell_row / 2, cell_column / 2];
                // The top left post of that room.
                let (line, column) =
                    (room_row * spacing.line_count, room_column * spacing.column_count);
                *code = match (cell_row % 2, cell_column % 2) {
                    (0, 0) => WALL_CODE,
                    (0, _) => encode_edge(strokes.get_horizontal_edge(line, column, spacing)),
                    (_, 0) => encode_edge(strokes.get_vertical_edge(line, column, spacing)),
                    _ => markers
                        .next_if(|marker| marker.room == room)
                        .map_or(FLOOR_CODE, |marker| marker.code),
                };
            }
            builder.push_rows(RowBatch::from_row(&codes)).map_err(|cell_error| cell_error.error)?;
        }
        Ok(())
    }

    /// Returns the marker for each label of `block`. Fails if a label is not a marker symbol, or
    /// is not in a room or a door.
    fn collect_markers(
        &self,
        block: &Block,
        builder: &mut GridBuilder<'_>,
    ) -> Result<Vec<RoomMarker>> {
        let mut markers = Vec::new();
        let lines = block.rows().zip(&self.strokes.lines).enumerate();
        for (line, (row, strokes)) in lines.filter(|(_, (_, strokes))| strokes.contains(&LABEL)) {
            let first_column = if line == 0 { self.strokes.first_line_shift } else { 0 };
            let symbols = (first_column..).zip(split_symbols(row.text));
            for (column, label) in symbols.filter(|&(column, _)| strokes[column] == LABEL) {
                let create_error = |reason| {
                    row.locate_slice(label).to_error(format!("{} {reason}", quote_text(label)))
                };
                let symbol = label.chars().next().unwrap_or(' ');
                if let None | Some(CellKind::Wall) = builder.symbol_table.get_kind(symbol) {
                    return Err(create_error(
                        "is not a valid marker in a drawing; remove it, or specify it with --from \
                         or --to",
                    ));
                }
                let room = self.find_room(line, column).ok_or_else(|| {
                    create_error("is not in a room of the drawing; move it into one")
                })?;
                try_push(&mut markers, RoomMarker { room, code: builder.encode_symbol(symbol)? })?;
            }
        }
        Ok(markers)
    }

    /// Returns the row and column indexes of the room at `line` and `column`, which are relative to
    /// the start of the text. A door belongs to the adjacent room. Returns `None` on an inner edge
    /// and outside the drawing.
    fn find_room(&self, line: usize, column: usize) -> Option<[usize; 2]> {
        let StrokeGrid { line_bounds, column_bounds, has_underscores, .. } = &self.strokes;
        // Maps one coordinate. With underscores, a line of posts is also inside a row of rooms.
        let find_index =
            |position: usize, bounds: &Range<usize>, spacing, posts_share_room: bool| {
                let offset = bounds.contains(&position).then(|| position - bounds.start)?;
                let is_inside_room = !offset.is_multiple_of(spacing) || posts_share_room;
                let is_in_outer_wall = offset == 0 || position + 1 == bounds.end;
                // Subtracting 1 with saturation maps both outer walls to their adjacent rooms.
                (is_inside_room || is_in_outer_wall).then(|| offset.saturating_sub(1) / spacing)
            };
        Some([
            find_index(line, line_bounds, self.spacing.line_count, *has_underscores)?,
            find_index(column, column_bounds, self.spacing.column_count, false)?,
        ])
    }
}
