//! Parses a river crossing with named travellers: `river NAME...` and its rules.
//!
//! Each rule follows a semicolon or is on a separate line, and is `seats N`, `rowers NAME...` or
//! `NAME... eats NAME... [unless NAME...]`. `wolf goat cabbage` abbreviates the classic puzzle.

use crate::algorithms::crossing::subset_bfs::{
    ConflictRule, MAX_TRAVELLER_COUNT, NamedTravellers, TravellerSet,
};
use crate::error::{Error, Result, quote_text};
use crate::io::comments::{is_comment, strip_comment};
use crate::io::lines::{CURRENT_LINE, Line, is_blank_line};
use crate::io::scanner::Scanner;
use crate::io::suggestions::{find_closest_name, format_suggestion};
use crate::io::tokens::{is_name_byte, parse_number, saturate_to_usize, split_tokens};
use crate::options::puzzle_kind::PuzzleKind;
use crate::puzzles::crossing::fields::{DEFAULT_SEAT_COUNT, SEATS};
use crate::puzzles::crossing::vocabulary::MOVE_NAMES;

const WOLF_GOAT_CABBAGE: &str = "farmer wolf goat cabbage; rowers farmer; \
                                 wolf eats goat unless farmer; goat eats cabbage unless farmer";
const CONFLICT_VERBS: [&str; 2] = ["eats", "harms"];
const RESERVED_WORDS: [&str; 5] = ["seats", "rowers", "unless", "success", "impossible"];
const MAX_NAME_BYTES: usize = 100;

/// Parses `line`, the text after `keyword` (`river` or `wolf`), and consumes any rule lines at the
/// cursor of `input`.
pub fn read_travellers(
    keyword: &str,
    line: Line<'_>,
    input: &mut Scanner<'_>,
) -> Result<NamedTravellers> {
    let is_wolf_goat_cabbage = keyword == "wolf";
    let mut builder = if is_wolf_goat_cabbage {
        RiverRulesBuilder::from_wolf_line(line)?
    } else {
        RiverRulesBuilder::from_river_line(line)?
    };
    // An interactive line that includes its rules is solved without waiting for more lines.
    let has_inline_rules = is_wolf_goat_cabbage || line.text.contains(';');
    if !(input.is_interactive && has_inline_rules) {
        builder.read_rule_lines(input)?;
    }
    builder.build()
}

/// The travellers and the rules that have been parsed.
#[derive(Default)]
struct RiverRulesBuilder {
    names: Vec<String>,
    seat_count: Option<usize>,
    rowers: Option<TravellerSet>,
    conflict_rules: Vec<ConflictRule>,
}

impl RiverRulesBuilder {
    /// Parses `line`, the text after the keyword `wolf`.
    fn from_wolf_line(line: Line<'_>) -> Result<Self> {
        if !split_rule_tokens(line.text).map(str::to_lowercase).eq(["goat", "cabbage"]) {
            return Err(Error::new_input(
                "expected goat cabbage after wolf; write wolf goat cabbage, or put a river line \
                 above this rule",
            ));
        }
        Self::from_river_line(Line { text: WOLF_GOAT_CABBAGE, ..line })
    }

    /// Parses `line`, the text after the keyword `river`.
    fn from_river_line(line: Line<'_>) -> Result<Self> {
        let mut builder = Self::default();
        let (names, rules) = line.text.split_at(line.text.find(';').unwrap_or(line.text.len()));
        for name in split_rule_tokens(names) {
            builder.add_traveller(line, name)?;
        }
        builder.add_rules(line.with_slice(rules))?;
        Ok(builder)
    }

    /// Applies the defaults for omitted rules. Fails if there is no rule at all.
    fn build(self) -> Result<NamedTravellers> {
        let Self { names, seat_count, rowers, conflict_rules } = self;
        if seat_count.is_none() && rowers.is_none() && conflict_rules.is_empty() {
            return Err(Error::new_input(
                "this river has no rule; add one, such as seats 2, or put // before the line if it \
                 is a title",
            ));
        }
        let seat_count = seat_count.unwrap_or(DEFAULT_SEAT_COUNT).min(names.len());
        let all_travellers = (1 << names.len()) - 1;
        Ok(NamedTravellers {
            names,
            seat_count,
            rowers: rowers.unwrap_or(all_travellers),
            conflict_rules,
        })
    }

    /// Validates and adds `name`, which is a slice of `line`.
    fn add_traveller(&mut self, line: Line<'_>, name: &str) -> Result<()> {
        let is_reserved = [&CONFLICT_VERBS[..], &RESERVED_WORDS, &MOVE_NAMES]
            .iter()
            .any(|keywords| is_keyword(name, keywords));
        let cause = if self.find_traveller_index(name).is_some() {
            "is a duplicate name; give each traveller a unique name".to_owned()
        } else if is_reserved {
            "is a reserved word; put a semicolon or a line break before each rule".to_owned()
        } else if !is_valid_name(name) {
            format!("is not a valid name; use up to {MAX_NAME_BYTES} letters and digits")
        } else if self.names.len() == MAX_TRAVELLER_COUNT {
            format!("exceeds the limit of {MAX_TRAVELLER_COUNT} travellers; use fewer")
        } else {
            self.names.push(name.into());
            return Ok(());
        };
        Err(line.locate_slice(name).to_error(format!("{} {cause}", quote_text(name))))
    }

    /// Consumes the rule lines at the cursor. In interactive input, a blank line ends them.
    fn read_rule_lines(&mut self, input: &mut Scanner<'_>) -> Result<()> {
        let is_interactive = input.is_interactive;
        let is_skipped =
            |text: &str| !is_interactive && is_blank_line(text) || is_comment(text, &|_| false);
        loop {
            let offset = input.peek_past_lines(CURRENT_LINE, is_skipped)?;
            let Some((line, next_offset)) = input.peek_line(offset)? else { return Ok(()) };
            let line = line.with_slice(strip_comment(line.text, &|_| false));
            let is_adjacent = offset.line_count == 0;
            if !self.resembles_rule(line.text, is_adjacent) {
                return Ok(());
            }
            self.add_rules(line)?;
            input.advance_to_line(next_offset);
        }
    }

    /// Returns whether `text` is a rule, possibly a malformed one, so that a typo causes an error
    /// instead of ending the rules. `is_adjacent` is true if no blank line or comment precedes it.
    fn resembles_rule(&self, text: &str, is_adjacent: bool) -> bool {
        let first_token = split_tokens(text).next().unwrap_or("");
        let is_conflict_keyword =
            |token| is_keyword(token, &CONFLICT_VERBS) || is_keyword(token, &["unless"]);
        if split_tokens(text).any(is_conflict_keyword) {
            return !first_token.eq_ignore_ascii_case("river");
        }
        let starts_case = parse_number(first_token).is_some()
            || is_keyword(first_token, PuzzleKind::Crossing.keywords());
        let starts_with_name = is_adjacent && self.find_traveller_index(first_token).is_some();
        !starts_case
            && (starts_with_name || find_closest_name(first_token, ["seats", "rowers"]).is_some())
    }

    fn find_traveller_index(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|declared_name| declared_name.eq_ignore_ascii_case(name))
    }

    /// Converts `names`, which are slices of `line`, to a bit set. Fails on an undeclared name.
    fn parse_traveller_set(&self, line: Line<'_>, names: &[&str]) -> Result<TravellerSet> {
        names.iter().try_fold(0, |travellers, name| {
            let traveller_index = self.find_traveller_index(name).ok_or_else(|| {
                let suggestion = format_suggestion(name, self.names.iter().map(String::as_str));
                let hint =
                    if suggestion.is_empty() { "; add it to the river line" } else { &suggestion };
                line.locate_slice(name)
                    .to_error(format!("unknown traveller {}{hint}", quote_text(name)))
            })?;
            Ok(travellers | 1 << traveller_index)
        })
    }

    /// Parses and adds the semicolon-separated rules of `line`.
    fn add_rules(&mut self, line: Line<'_>) -> Result<()> {
        line.text.split(';').try_for_each(|rule| self.add_rule(line, rule))
    }

    /// Parses and adds `rule`, which is a slice of `line`. Ignores a rule that has no tokens.
    fn add_rule(&mut self, line: Line<'_>, rule: &str) -> Result<()> {
        let tokens: Vec<_> = split_rule_tokens(rule).collect();
        let Some((&first_token, arguments)) = tokens.split_first() else { return Ok(()) };
        let find_keyword =
            |keywords: &[&str]| tokens.iter().position(|token| is_keyword(token, keywords));
        let verb_index = find_keyword(&CONFLICT_VERBS);
        let unless_index = find_keyword(&["unless"]).unwrap_or(tokens.len());
        let is_duplicate = match (&*first_token.to_lowercase(), arguments, verb_index) {
            ("seats", [count_token], _) => {
                let seat_count = saturate_to_usize(SEATS.spec.parse(line, count_token)?);
                self.seat_count.replace(seat_count).is_some()
            }
            ("rowers", [_, ..], _) => {
                let rowers = self.parse_traveller_set(line, arguments)?;
                self.rowers.replace(rowers).is_some()
            }
            // Each list of names in a conflict rule must be non-empty.
            (.., Some(verb_index @ 1..))
                if verb_index + 1 < unless_index && unless_index + 1 != tokens.len() =>
            {
                let guard_names = tokens.get(unless_index + 1..).unwrap_or(&[]);
                let guards = self.parse_traveller_set(line, guard_names)?;
                let predators = self.parse_traveller_set(line, &tokens[..verb_index])?;
                let prey = self.parse_traveller_set(line, &tokens[verb_index + 1..unless_index])?;
                self.conflict_rules.push(ConflictRule { predators, prey, guards });
                false
            }
            _ => {
                return Err(line.locate_slice(first_token).to_error(format!(
                    "invalid rule {}; write seats N, rowers NAME..., or NAME... eats NAME... \
                     unless NAME...",
                    quote_text(rule.trim())
                )));
            }
        };
        if is_duplicate {
            let message = format!("duplicate {} rule; remove one", quote_text(first_token));
            return Err(line.locate_slice(first_token).to_error(message));
        }
        Ok(())
    }
}

/// Returns whether `token` is one of `keywords`, ignoring ASCII letter case.
fn is_keyword(token: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(token))
}

/// Splits `text` into tokens, treating the word `and` as a separator.
fn split_rule_tokens(text: &str) -> impl Iterator<Item = &str> {
    split_tokens(text).filter(|token| !token.eq_ignore_ascii_case("and"))
}

fn is_valid_name(name: &str) -> bool {
    name.bytes().all(is_name_byte)
        && !name.contains(char::is_control)
        && name.len() <= MAX_NAME_BYTES
        && !name.ends_with('-')
}
