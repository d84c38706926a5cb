//! The field `{route_grid}`: the grid in the input's symbols, with the cells of a route marked.

use std::iter;

use crate::algorithms::maze::marked_route::{RouteBounds, RouteMark};
use crate::algorithms::maze::point::{Point, to_row_major_index};
use crate::algorithms::maze::terrain::Terrain;
use crate::allocation::check_allocation;
use crate::error::{Result, quote_text};
use crate::puzzles::case::{MarkedCost, MarkedTotals, RouteGridMismatch};
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::maze::fields::GridSyntax;
use crate::puzzles::maze::instance::{CellText, MazeInstance};
use crate::puzzles::maze::symbols::CellKind;
use crate::puzzles::plan::Plan;

/// The text of each cell of one maze, with and without the route.
pub struct RouteGrid<'a> {
    config: &'a MazeConfig,
    maze: &'a MazeInstance,
    /// `None` if the input has no grid of symbols.
    text: Option<&'a CellText>,
    /// The symbols of a wall and of a floor cell, for an input that has no grid of symbols.
    default_symbols: [char; 2],
}

impl<'a> RouteGrid<'a> {
    /// Creates the view of `maze`, which the parser must have read with its symbols retained.
    pub fn new(config: &'a MazeConfig, maze: &'a MazeInstance) -> Self {
        let table = config.symbol_options.build_explicit_table(GridSyntax::WallCells);
        let default_symbols = [(CellKind::Wall, '#'), (CellKind::Floor, '.')]
            .map(|(kind, symbol)| table.get_symbol(kind).unwrap_or(symbol));
        Self { config, maze, text: maze.features.text.as_deref(), default_symbols }
    }

    /// Whether some cell is written as a space.
    pub fn has_space_cells(&self) -> bool {
        let has_space = |text: &str| text.contains(' ');
        self.text.is_some_and(|text| text.symbols.contains(&' '))
            || has_space(&self.config.route_text)
            || self.config.wall_text.as_deref().is_some_and(has_space)
    }

    /// Returns an upper bound on the length of a correct grid with CRLF line endings, in bytes.
    pub fn get_max_bytes(&self) -> usize {
        /// The allowance for the padding between two cells, and at the end of a line.
        const MAX_PADDING_BYTES: usize = 8;
        let wall_bytes = self.config.wall_text.as_ref().map_or(0, String::len);
        let cell_bytes = wall_bytes.max(self.config.route_text.len()).max(char::MAX_LEN_UTF8);
        let token_bytes = self.text.map_or(0, |text| text.tokens.iter().map(String::len).sum());
        self.count_cells().saturating_mul(cell_bytes + MAX_PADDING_BYTES) + token_bytes
    }

    /// Returns the grid with the route of `plan` marked, and no final line break.
    pub fn format_plan(&self, plan: &Plan<'_>) -> Result<String> {
        let column_count = self.maze.grid.column_count;
        check_allocation(self.count_cells())?;
        let is_on_route = self.list_route_flags(
            plan.iter_moves(&self.config.vocabulary).map(|next_move| next_move.index),
        );
        check_allocation(self.get_max_bytes())?;
        let mut text = String::new();
        for row in 0..self.maze.grid.row_count {
            text.extend((row > 0).then_some('\n'));
            for column in 0..column_count {
                let point = Point { row, column };
                let index = to_row_major_index(point, column_count);
                text.extend((column > 0 && !self.is_packed()).then_some(' '));
                if is_on_route[index] && !self.is_marker(index) {
                    text += &self.config.route_text;
                } else {
                    self.append_plain_text(point, &mut text);
                }
            }
        }
        Ok(text)
    }

    /// Parses the grid at the start of `text`. Returns the mark of each cell, and the length of
    /// the grid in bytes. Spaces at the end of a line are optional.
    pub fn parse_marks(
        &self,
        text: &[u8],
        ignores_letter_case: bool,
    ) -> Result<(Vec<RouteMark>, usize), RouteGridMismatch> {
        let (column_count, route_text) = (self.maze.grid.column_count, &*self.config.route_text);
        let skip_bytes = |offset: usize, skipped_bytes: &[u8]| {
            offset + text[offset..].iter().take_while(|byte| skipped_bytes.contains(byte)).count()
        };
        // A fixed separator is needed only if spaces are also cells.
        let is_aligned = self.has_space_cells();
        let is_equal = |text: &[u8], other: &str| {
            text == other.as_bytes()
                || ignores_letter_case && text.eq_ignore_ascii_case(other.as_bytes())
        };
        let (mut marks, mut offset, mut plain_text) = (Vec::new(), 0, String::new());
        for index in 0..self.count_cells() {
            if index > 0 && index.is_multiple_of(column_count) {
                offset = skip_bytes(offset, b" \t\r");
                if text.get(offset).is_some_and(|&byte| byte != b'\n') {
                    return Err(RouteGridMismatch {
                        offset,
                        expected: "the end of the row".into(),
                    });
                }
                offset = text.len().min(offset + 1);
            } else if index > 0 && is_aligned && !self.is_packed() {
                offset += usize::from(text.get(offset) == Some(&b' '));
            }
            if !is_aligned && (!self.is_packed() || index.is_multiple_of(column_count)) {
                offset = skip_bytes(offset, b" \t");
            }
            plain_text.clear();
            self.append_plain_text(self.to_point(index), &mut plain_text);
            let unparsed = &text[offset..];
            let is_marker = self.is_marker(index) || is_equal(plain_text.as_bytes(), route_text);
            let is_line_end = matches!(unparsed, [] | [b'\r' | b'\n', ..]);
            let match_text = |cell_text: &str| {
                let is_trimmed = is_line_end && cell_text.trim().is_empty();
                let prefix = unparsed.get(..cell_text.len());
                let length = prefix.filter(|prefix| is_equal(prefix, cell_text)).map(<[u8]>::len);
                length.or(is_trimmed.then_some(0))
            };
            let plain_mark = if is_marker { RouteMark::Unknown } else { RouteMark::Excluded };
            let plain_match = match_text(&plain_text).map(|length| (length, plain_mark));
            let route_match = match_text(route_text).filter(|_| !is_marker);
            // One text may be a prefix of the other, so the longer match wins.
            let (length, mark) = plain_match
                .into_iter()
                .chain(route_match.map(|length| (length, RouteMark::Included)))
                .max_by_key(|&(length, _)| length)
                .ok_or_else(|| {
                    let texts = [quote_text(&plain_text), quote_text(route_text)];
                    let expected = texts[..if is_marker { 1 } else { 2 }].join(" or ");
                    RouteGridMismatch { offset, expected }
                })?;
            marks.push(mark);
            offset += length;
        }
        Ok((marks, offset))
    }

    /// Whether `marks` show the route whose moves have the name indexes `move_indexes`.
    pub fn is_route_marked(&self, marks: &[RouteMark], move_indexes: &[u8]) -> bool {
        let is_on_route = self.list_route_flags(move_indexes.iter().map(|&index| index.into()));
        iter::zip(marks, is_on_route).all(|(&mark, is_on_route)| {
            mark == RouteMark::Unknown || (mark == RouteMark::Included) == is_on_route
        })
    }

    /// Returns the number of cells other than the start that a route with `marks` must enter.
    pub fn count_marked_steps(&self, marks: &[RouteMark]) -> u64 {
        let MazeInstance { grid, endpoints, .. } = self.maze;
        let get_mark = |cell| marks[to_row_major_index(grid.to_point(cell), grid.column_count)];
        let is_hidden_exit =
            |&exit: &usize| exit != endpoints.start && get_mark(exit) == RouteMark::Unknown;
        self.iter_marked_points(marks).count() as u64
            + u64::from(endpoints.exits.iter().all(is_hidden_exit))
    }

    /// Returns the totals of a route that `marks` show, and that is within `bounds`.
    pub fn compute_marked_totals(&self, marks: &[RouteMark], bounds: &RouteBounds) -> MarkedTotals {
        let options = self.config.rules.as_options();
        let may_repeat_cells = options.key_count > 0;
        let min_step_count = self.count_marked_steps(marks).max(bounds.min_step_count);
        let max_step_count =
            if may_repeat_cells { u64::MAX } else { bounds.reachable_cell_count - 1 };
        let cost = if may_repeat_cells || options.turn_cost > 0 || !options.move_weights.is_empty()
        {
            MarkedCost::AtLeast(bounds.min_cost)
        } else {
            let get_excess = |point| i128::from(self.maze.get_cost(point).unwrap_or(1)) - 1;
            MarkedCost::Excess(self.iter_marked_points(marks).map(get_excess).sum())
        };
        MarkedTotals { step_counts: min_step_count..=max_step_count.max(min_step_count), cost }
    }

    /// Yields the cells that `marks` include, other than the start.
    fn iter_marked_points(&self, marks: &[RouteMark]) -> impl Iterator<Item = Point> {
        let indexes = (0..marks.len()).filter(|&index| marks[index] == RouteMark::Included);
        indexes.map(|index| self.to_point(index)).filter(|&point| point != self.maze.start_point())
    }

    /// Returns, in row-major order, whether the route of `move_indexes` enters each cell.
    fn list_route_flags(&self, move_indexes: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut is_on_route = vec![false; self.count_cells()];
        for point in iter_route_points(self.config, self.maze, move_indexes) {
            is_on_route[to_row_major_index(point, self.maze.grid.column_count)] = true;
        }
        is_on_route
    }

    /// Returns the point at the row-major `index`.
    fn to_point(&self, index: usize) -> Point {
        let column_count = self.maze.grid.column_count;
        Point { row: index / column_count, column: index % column_count }
    }

    fn count_cells(&self) -> usize {
        self.maze.grid.row_count * self.maze.grid.column_count
    }

    fn is_packed(&self) -> bool {
        self.text.is_some_and(|text| text.is_packed)
    }

    /// Whether the cell at the row-major `index` keeps its symbol on a route.
    fn is_marker(&self, index: usize) -> bool {
        let kind =
            self.text.and_then(|text| self.config.symbol_table.get_kind(text.symbols[index]));
        kind.is_some_and(CellKind::is_marker)
    }

    /// Appends to `output` the text of the cell at `point` when it is not on the route.
    #[inline]
    fn append_plain_text(&self, point: Point, output: &mut String) {
        let is_floor = || self.maze.get_cost(point).is_some();
        let index = to_row_major_index(point, self.maze.grid.column_count);
        match (&self.config.wall_text, self.text) {
            (Some(wall_text), _) if !is_floor() => output.push_str(wall_text),
            (_, Some(text)) if text.tokens.len() == text.symbols.len() => {
                output.push_str(&text.tokens[index]);
            }
            (_, Some(text)) => output.push(text.symbols[index]),
            (_, None) => output.push(self.default_symbols[usize::from(is_floor())]),
        }
    }
}

/// Yields the start and each cell that the moves with the name indexes `move_indexes` enter,
/// including the passages of a drawing.
pub fn iter_route_points<'a>(
    config: &'a MazeConfig,
    maze: &'a MazeInstance,
    move_indexes: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Point> {
    let rules = config.get_rules_by_name(maze);
    let cells_per_move = maze.move_unit.cells_per_move();
    let start_state = rules.get_start_state(maze.start_point());
    let move_indexes = move_indexes.flat_map(move |index| iter::repeat_n(index, cells_per_move));
    let entered_points = move_indexes.scan(start_state, move |state, move_index| {
        (*state, _) = rules.apply_move(*state, move_index)?;
        Some(state.point)
    });
    iter::once(start_state.point).chain(entered_points)
}
