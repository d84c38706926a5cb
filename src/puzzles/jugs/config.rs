//! The options of jugs.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use crate::algorithms::jugs::rules::{JugIndex, Target};
use crate::algorithms::search::optimal_plans::Objective;
use crate::error::Result;
use crate::options::flags;
use crate::options::settings::{Options, create_value_error, find_choice, parse_choice};
use crate::puzzles::jugs::fields::{AMOUNT, START_LEVELS, check_fields, count_jugs, has_any_field};
use crate::puzzles::jugs::vocabulary::{JugSet, MAX_JUG_COUNT, get_jug_letter};
use crate::puzzles::plan::MoveVocabulary;
use crate::puzzles::request::OutputRequest;
use crate::template::input::InputTemplate;

/// Where the amount must be in a goal state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    InJug(JugIndex),
    InAnyJug,
    Total,
}

impl Goal {
    /// Returns the target of measuring `amount`.
    pub fn to_target(self, amount: u64) -> Target {
        match self {
            Self::InJug(jug) => Target::InJug(jug, amount),
            Self::InAnyJug => Target::InAnyJug(amount),
            Self::Total => Target::Total(amount),
        }
    }
}

/// The validated options of jugs.
pub struct JugConfig {
    /// The value of `--goal`, or `None` for the default of [`get_goal`](Self::get_goal).
    pub goal: Option<Goal>,
    /// The goal that the checker accepts (`--accept-goal`), or `None` for the case's own goal.
    pub accepted_goal: Option<Goal>,
    /// What a plan minimizes. The cost is the volume moved.
    pub objective: Objective,
    /// The jug that starts full if there is no tap, or `None` if there is a tap.
    pub full_jug: Option<JugIndex>,
    /// The number of jugs in the input template, or `None` without a jug template.
    pub jug_count: Option<usize>,
    /// The lazily built jug sets, indexed as `jug_sets[has_tap][jug_count]`.
    jug_sets: [[OnceCell<JugSet>; MAX_JUG_COUNT + 1]; 2],
}

impl JugConfig {
    /// Validates `options` and the input `template`, which is `None` without a jug template.
    pub fn new(
        options: &Options,
        template: Option<&InputTemplate>,
        request: &OutputRequest,
    ) -> Result<Self> {
        if let Some(template) = template {
            check_fields(template, request.needs_plan)
                .map_err(|error| options.add_label(flags::INPUT, error))?;
        }
        let jug_count = template.map(count_jugs);
        let max_jug_count = jug_count.unwrap_or(MAX_JUG_COUNT);
        let full_jug = options.parse(flags::FULL, |value| parse_jug(value, max_jug_count))?;
        let has_tap = !options.contains(flags::DECANT);
        if full_jug.is_some() && has_tap {
            return Err(
                options.create_error(flags::FULL, "jugs with a tap start empty; add decant")
            );
        }
        let objectives = [("steps", Objective::StepCount), ("water", Objective::Cost)];
        let objective = options.parse(flags::LEAST, |value| parse_choice(value, &objectives))?;
        let get_goal = |flag| options.parse(flag, |value| parse_goal(value, max_jug_count));
        Ok(Self {
            goal: get_goal(flags::GOAL)?,
            accepted_goal: get_goal(flags::ACCEPT_GOAL)?,
            objective: objective.unwrap_or(Objective::StepCount),
            full_jug: (!has_tap).then_some(full_jug.unwrap_or(0)),
            jug_count,
            jug_sets: Default::default(),
        })
    }

    /// Returns the operations and the vocabulary for `jug_count` jugs, building them on first use.
    #[inline]
    pub fn get_jug_set(&self, jug_count: usize, has_tap: bool) -> &JugSet {
        self.jug_sets[usize::from(has_tap)][jug_count]
            .get_or_init(|| JugSet::new(jug_count, has_tap))
    }

    /// The jug counts that a case can have.
    pub fn jug_count_range(&self) -> RangeInclusive<usize> {
        self.jug_count.map_or(2..=MAX_JUG_COUNT, |count| count..=count)
    }

    /// Returns the vocabularies that a case can have, the most common first.
    pub fn list_vocabularies(&self) -> Vec<&MoveVocabulary> {
        // Without a template, the keyword `decant` removes the tap for one case.
        let has_tap = self.full_jug.is_none();
        let tap_settings = [has_tap, has_tap && self.jug_count.is_some()];
        self.jug_count_range()
            .flat_map(|count| {
                tap_settings.map(|has_tap| &self.get_jug_set(count, has_tap).vocabulary)
            })
            .collect()
    }

    /// Returns the goal of a case with `jug_count` jugs.
    pub fn get_goal(&self, jug_count: usize) -> Goal {
        self.goal.unwrap_or(if jug_count == 2 { Goal::InJug(1) } else { Goal::InAnyJug })
    }

    /// Whether no case of `template` needs a search for its plan.
    pub fn is_closed_form(&self, template: &InputTemplate) -> bool {
        self.get_closed_form_goals(template).is_some() && !has_any_field(template, &START_LEVELS)
    }

    /// Returns the jugs that may hold the amount in the cases of `template` whose jugs start empty,
    /// or `None` if such cases need a search.
    pub fn get_closed_form_goals(&self, template: &InputTemplate) -> Option<&'static [JugIndex]> {
        let jug_count = count_jugs(template);
        let target = template.has_field(AMOUNT).then(|| self.get_goal(jug_count).to_target(0))?;
        find_closed_form_goals(jug_count, self.full_jug.is_none(), &target)
    }
}

/// Returns the jugs that may hold the amount of `target`, or `None` if reaching `target` from empty
/// jugs needs a search.
#[inline]
pub fn find_closed_form_goals(
    jug_count: usize,
    has_tap: bool,
    target: &Target,
) -> Option<&'static [JugIndex]> {
    match *target {
        _ if jug_count != 2 || !has_tap => None,
        Target::InJug(jug, _) => [0, 1].get(jug..=jug),
        Target::InAnyJug(_) => Some(&[0, 1]),
        _ => None,
    }
}

/// Parses the letter of one of the first `jug_count` jugs.
fn parse_jug(value: &str, jug_count: usize) -> Result<JugIndex> {
    (0..jug_count)
        .find(|&jug| get_jug_letter(jug).eq_ignore_ascii_case(value))
        .ok_or_else(|| create_value_error(&describe_jug_letters(jug_count), value))
}

fn parse_goal(value: &str, jug_count: usize) -> Result<Goal> {
    find_choice(value, &[("either", Goal::InAnyJug), ("total", Goal::Total)])
        .or_else(|| parse_jug(value, jug_count).ok().map(Goal::InJug))
        .ok_or_else(|| {
            create_value_error(
                &format!("{}, either or total", describe_jug_letters(jug_count)),
                value,
            )
        })
}

fn describe_jug_letters(jug_count: usize) -> String {
    format!("a jug's letter from A to {}", get_jug_letter(jug_count - 1))
}
