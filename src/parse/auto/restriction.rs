//! Reports a case of one puzzle in an input that an option restricts to another puzzle.

use crate::error::Error;
use crate::format::Format;
use crate::io::tokens::split_tokens;
use crate::options::flags;
use crate::options::puzzle_kind::PuzzleKind;
use crate::options::settings::Setting;
use crate::parse::auto::line_kind::{JUG_TOKEN_COUNT, LineKind};
use crate::parse::grid::block::{Block, DeclaredSize};

/// An option that restricts the input to one puzzle, such as `--wall` or `--jugs`.
#[derive(Clone, Copy)]
pub struct PuzzleRestriction<'a> {
    format: &'a Format,
    selector: &'a Setting,
    selected_puzzle: PuzzleKind,
    /// The number of cases of `selected_puzzle` that have been parsed.
    case_count: u64,
}

impl<'a> PuzzleRestriction<'a> {
    /// Returns the restriction of `format` after `case_count` cases, if it has one.
    pub fn from_format(format: &'a Format, case_count: u64) -> Option<Self> {
        let selected_puzzle = format.only_puzzle?;
        let selector = format.options.find_puzzle_selector()?;
        Some(Self { format, selector, selected_puzzle, case_count })
    }

    /// Returns an error if `keyword` starts a case of a puzzle other than the selected one.
    pub fn diagnose_keyword(self, keyword: &str) -> Option<Error> {
        let puzzle =
            PuzzleKind::ALL.into_iter().find(|puzzle| puzzle.keywords().contains(&keyword))?;
        (puzzle != self.selected_puzzle).then(|| self.create_error(puzzle))
    }

    /// Returns an error if `block`, which failed to parse as a maze, consists of jug cases.
    ///
    /// A grid row such as `1 1 0` is also a valid jug case, so each row must have a digit above 1,
    /// and no token that an option defines as a cell.
    pub fn diagnose_jug_rows(self, block: &Block) -> Option<Error> {
        let symbol_options = &self.format.puzzles.maze.symbol_options;
        let is_option_symbol = |token: &str| {
            symbol_options.has_digit_costs
                || token.parse().is_ok_and(|symbol| symbol_options.has_symbol(symbol))
        };
        let is_jug_case = |text: &str| {
            LineKind::from_text(text) == LineKind::Jugs
                && text.contains(|symbol| matches!(symbol, '2'..='9'))
                && !split_tokens(text).any(is_option_symbol)
        };
        // A case count above the jug cases is parsed as the side of a square maze.
        let may_be_case_count = |size: DeclaredSize| {
            size.row_count == size.column_count && size.column_count != JUG_TOKEN_COUNT
        };
        // Several rows are probably a grid if they are CSV, or if the user passed `--maze`.
        let is_probable_grid = block.non_blank_rows().nth(1).is_some()
            && (block.contains_bytes(",") || self.format.options.contains(flags::MAZE));

        let first_row = block.non_blank_rows().next()?;
        let has_only_jug_cases = !block.is_array
            && !is_probable_grid
            && block.declared_size().is_none_or(may_be_case_count)
            && block.non_blank_rows().all(|row| is_jug_case(row.text));
        has_only_jug_cases
            .then(|| self.create_error(PuzzleKind::Jugs).with_location(first_row.location()))
    }

    fn create_error(self, found_puzzle: PuzzleKind) -> Error {
        let description = match found_puzzle {
            PuzzleKind::Jugs => "a jug problem",
            PuzzleKind::Maze => "a maze",
            PuzzleKind::Crossing => "a crossing problem",
        };
        let label = self.selector.label();
        let (subject, hint) = if self.case_count > 0 {
            ("this case", "solve it in a separate run".to_owned())
        } else if self.selector.source.is_some() {
            ("the input", "remove that option from the format file".to_owned())
        } else {
            ("the input", format!("remove {label}"))
        };
        let selected_name = self.selected_puzzle.plural_name();
        Error::new_input(format!(
            "{label} applies to {selected_name}, but {subject} is {description}; {hint}"
        ))
    }
}
