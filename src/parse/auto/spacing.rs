//! Detects the syntax of a maze from its buffered rows, before any cell is parsed.
//!
//! The first rule that matches applies:
//!
//! 1. A thin-wall drawing, such as `+-+-+`.
//! 2. Separated cells, such as `1,0,0,1` or `# . . #`.
//! 3. Packed cells, such as `#..#`.
//! 4. Aligned cells, where spaces are the floor, such as `#  #`.

use crate::error::Result;
use crate::io::lines::trim_blanks;
use crate::io::scanner::is_blank;
use crate::parse::auto::margins::{CellLayout, detect_aligned_layout};
use crate::parse::grid::block::Block;
use crate::parse::grid::drawing::{Lattice, detect_lattice};
use crate::parse::grid::rows::{Spacing, count_symbols, is_spaced, split_cells};
use crate::puzzles::maze::config::MazeConfig;

/// The textual representation of a maze.
pub enum MazeSyntax {
    /// Each cell is one symbol.
    Cells(CellLayout),
    /// Rooms are enclosed by thin walls.
    Drawing(Lattice),
}

/// Returns the syntax of `block`, which must have at least one row.
pub fn detect_syntax(block: &Block, config: &MazeConfig) -> Result<MazeSyntax> {
    if let Some(lattice) = detect_lattice(block, config)? {
        return Ok(MazeSyntax::Drawing(lattice));
    }
    let first_row = block.non_blank_rows().next().map_or("", |row| trim_blanks(row.text));
    let has_visible_floor = block.has_visible_floor(&config.symbol_table);
    let detector = SpacingDetector { block, config, first_row, has_visible_floor };
    let (spacing, column_count) = if detector.is_delimited()? || detector.is_space_separated() {
        (Spacing::Separated, split_cells(first_row).count())
    } else if detector.is_packed() {
        (Spacing::Packed, count_symbols(first_row))
    } else {
        return detect_aligned_layout(block, config).map(MazeSyntax::Cells);
    };
    Ok(MazeSyntax::Cells(CellLayout {
        spacing,
        column_count,
        buffered_row_count: block.rows().len(),
        leading_blank_row_count: 0,
        missing_indent: 0,
    }))
}

/// The inputs of the spacing rules.
struct SpacingDetector<'a> {
    block: &'a Block,
    config: &'a MazeConfig,
    /// The first non-blank row, trimmed.
    first_row: &'a str,
    /// Whether the block has a floor symbol other than a space.
    has_visible_floor: bool,
}

impl SpacingDetector<'_> {
    /// Returns whether every non-blank row, trimmed, satisfies `predicate`.
    fn is_true_for_all_rows(&self, predicate: impl Fn(&str) -> bool) -> bool {
        self.block.non_blank_rows().all(|row| predicate(trim_blanks(row.text)))
    }

    /// Returns whether commas, semicolons or tabs delimit the cells. Fails if every row ends with a
    /// delimiter that may be followed by an empty floor cell.
    fn is_delimited(&self) -> Result<bool> {
        let is_delimiter =
            |symbol| ",;\t".contains(symbol) && !self.config.symbol_options.has_symbol(symbol);
        if !self.first_row.contains(is_delimiter) {
            return Ok(false);
        }
        if !self.has_visible_floor
            && !self.block.contains_bytes(" ")
            && self.block.declared_size().is_none()
            && self.is_true_for_all_rows(|row| row.ends_with([',', ';']))
            && let Some(row) = self.block.non_blank_rows().next()
        {
            return Err(row.location().to_error(
                "the last column is empty, and may be floor; put a floor symbol such as . in it, \
                 or add a size line ROWS COLS above the maze",
            ));
        }
        Ok(true)
    }

    /// Returns whether spaces separate the cells and are not cells themselves, as in `# . . #`.
    fn is_space_separated(&self) -> bool {
        let first_row = self.first_row;
        let declared_width = self.block.declared_size().map(|size| size.column_count);
        let has_declared_width =
            |row: &str| is_spaced(row) && Some(split_cells(row).count()) == declared_width;
        if !first_row.contains(is_blank) || !is_spaced(first_row) || self.is_space_defined() {
            false
        } else if !self.has_visible_floor {
            self.is_true_for_all_rows(has_declared_width)
        } else if self.may_have_space_floor() {
            let has_single_separators =
                split_cells(first_row).all(|(_, separator)| count_symbols(separator) <= 1);
            has_declared_width(first_row)
                || has_single_separators
                    && declared_width.is_none_or(|width| width < count_symbols(first_row))
        } else {
            true
        }
    }

    /// Returns whether the cells are adjacent, as in `#..#`. In a grid of digits with no spaces, a
    /// short row is then an error instead of a row whose trailing floor was trimmed.
    fn is_packed(&self) -> bool {
        if !self.has_visible_floor {
            self.block.has_digits() && !self.block.concatenated_text().contains(is_blank)
        } else if self.may_have_space_floor() {
            !self.is_space_defined() && self.is_true_for_all_rows(|row| !row.contains(is_blank))
        } else {
            true
        }
    }

    /// Returns whether an option defines the space as a symbol.
    fn is_space_defined(&self) -> bool {
        self.config.symbol_options.has_symbol(' ')
    }

    /// Returns whether spaces can be floor in addition to a visible floor symbol.
    fn may_have_space_floor(&self) -> bool {
        self.is_space_defined()
            || self.config.symbol_table.has_implicit_floor && !self.block.has_digits()
    }
}
