//! The options that add a rule to the moves of a maze, and the options that they conflict with.

use crate::algorithms::maze::moves::ORTHOGONAL_MOVES;
use crate::algorithms::maze::point::Offset;
use crate::algorithms::maze::rules::RuleOptions;
use crate::error::{Error, Result};
use crate::io::tokens::parse_number;
use crate::options::flags::{self, Flag};
use crate::options::settings::{Options, create_value_error, parse_choice};
use crate::puzzles::maze::directions::get_move_name;
use crate::puzzles::maze::fields::BREAKS;
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::template::input::InputTemplate;

/// The maximum value of `--break-walls` and of `--turn-cost`.
const MAX_RULE_VALUE: u32 = 1_000_000_000;

/// The validated rule options.
pub struct RuleConfig {
    /// The factor on the cell cost for each move, or an empty list if every factor is 1.
    move_weights: Vec<u8>,
    /// Every other rule.
    options: RuleOptions<'static>,
    /// The first option that adds state beyond the cell: keys, wall breaks or a turn cost.
    pub state_flag: Option<Flag>,
}

impl RuleConfig {
    /// Parses the rule options. The keys and the free cells are those of `symbol_options`.
    pub fn new(
        options: &Options,
        template: Option<&InputTemplate>,
        mut move_weights: Vec<u8>,
        symbol_options: &SymbolOptions,
    ) -> Result<Self> {
        let has_break_field = template.is_some_and(|template| template.has_field(BREAKS));
        if has_break_field && options.contains(flags::BREAK_WALLS) {
            let message = format!("conflicts with {BREAKS}; remove one");
            return Err(options.create_error(flags::BREAK_WALLS, message));
        }
        if options.contains(flags::HEADING) && !options.contains(flags::TURN_COST) {
            return Err(options.create_error(flags::HEADING, "requires --turn-cost; add it"));
        }
        options.reject_conflict(flags::TURN_COST, flags::DIRECTIONS)?;
        if move_weights.iter().all(|&weight| weight == 1) {
            move_weights.clear();
        }
        let turn_cost = options.parse(flags::TURN_COST, parse_rule_value)?.unwrap_or(0);

        let rule_options = RuleOptions {
            move_weights: &[],
            forbids_corner_cutting: options.contains(flags::NO_CORNER_CUTTING),
            key_count: symbol_options.key_count,
            max_break_count: options.parse(flags::BREAK_WALLS, parse_rule_value)?.unwrap_or(0),
            turn_cost,
            start_heading: options.parse(flags::HEADING, parse_heading)?.filter(|_| turn_cost > 0),
            has_free_moves: symbol_options.has_free_cells() || move_weights.contains(&0),
        };
        let state_flag = [flags::KEYS, flags::BREAK_WALLS, flags::TURN_COST]
            .into_iter()
            .find(|&flag| options.contains(flag))
            .or(has_break_field.then_some(flags::INPUT));
        Ok(Self { move_weights, options: rule_options, state_flag })
    }

    /// Returns the options in the form that the movement rules take.
    #[inline]
    pub fn as_options(&self) -> RuleOptions<'_> {
        RuleOptions { move_weights: &self.move_weights, ..self.options }
    }
}

/// Creates the error for combining the rule of `rule_flag` with `feature`, which is an option or a
/// field that does not support it.
pub fn create_rule_conflict_error(options: &Options, rule_flag: Flag, feature: &str) -> Error {
    let subject = if rule_flag == flags::INPUT { format!("{BREAKS} ") } else { String::new() };
    let message =
        format!("{subject}applies only to the best route, so it conflicts with {feature}");
    options.create_error(rule_flag, message).with_hint("remove one")
}

fn parse_rule_value(value: &str) -> Result<u32> {
    let number = parse_number(value).and_then(|number| u32::try_from(number).ok());
    number
        .filter(|&number| number <= MAX_RULE_VALUE)
        .ok_or_else(|| create_value_error(&format!("an integer from 0 to {MAX_RULE_VALUE}"), value))
}

fn parse_heading(value: &str) -> Result<Offset> {
    let names = ORTHOGONAL_MOVES.map(get_move_name);
    let choices: Vec<_> = names.iter().map(String::as_str).zip(ORTHOGONAL_MOVES).collect();
    parse_choice(value, &choices)
}
