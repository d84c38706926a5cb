//! The implementation of [`Case`] for crossings.
//!
//! [`State::values`] holds the count of each traveller id on the near bank, followed by the counts
//! on the far bank. The index of a move equals the index of its departure bank.

use std::ops::Range;

use crate::algorithms::crossing::banks::{CrossingError, get_start_banks, list_members, move_crew};
use crate::algorithms::crossing::missionaries::{CANNIBAL, MISSIONARY};
use crate::algorithms::crossing::rules::{CrossingRules, TravellerId};
use crate::algorithms::search::problem::Cost;
use crate::error::Result;
use crate::io::writer::Writer;
use crate::puzzles::case::{Case, CheckerLimits, Optimality, PlanHandler};
use crate::puzzles::crossing::fields::CrossingKind;
use crate::puzzles::crossing::render::draw_crossing;
use crate::puzzles::crossing::vocabulary::{NEAR_BANK, STATE_FIELDS, StateField};
use crate::puzzles::plan::{FieldValue, Move, MoveVocabulary, Plan, State};
use crate::puzzles::request::{MoveDetail, OutputRequest};

const BANK_NAMES: [&str; 2] = ["near bank", "far bank"];

/// One instance of a crossing puzzle.
pub struct CrossingCase<'a> {
    /// The variant of the puzzle.
    pub kind: CrossingKind,
    /// The travellers, their rules and the solver.
    pub rules: Box<dyn CrossingRules>,
    /// The names of the moves and of the state fields.
    pub vocabulary: &'a MoveVocabulary,
}

/// Returns the count of each traveller id on the bank at `bank_index`.
fn get_bank_counts(state: &State, bank_index: usize) -> &[u64] {
    let id_count = state.values.len() / 2;
    &state.values[bank_index * id_count..][..id_count]
}

/// Returns the index of the bank that has the boat.
fn get_boat_bank_index(state: &State) -> usize {
    usize::from(state.step_count % 2 == 1)
}

impl CrossingCase<'_> {
    /// Describes the conflict in a group with `counts` of each traveller id, or returns `None` if
    /// the group is safe.
    fn describe_conflict(&self, counts: &[u64]) -> Option<String> {
        let (prey, predator) = self.rules.find_conflict(counts)?;
        let [prey_name, predator_name] = [prey, predator].map(|id| self.rules.get_name(id));
        Some(match self.kind {
            CrossingKind::Missionaries => {
                format!("cannibals outnumber missionaries {} to {}", counts[predator], counts[prey])
            }
            CrossingKind::Tigers => format!("cub {prey_name} is left with {predator_name}"),
            CrossingKind::Bridge | CrossingKind::Named => {
                format!("{prey_name} is left with {predator_name}")
            }
        })
    }
}

impl Case for CrossingCase<'_> {
    fn vocabulary(&self) -> &MoveVocabulary {
        self.vocabulary
    }

    fn solve(&self, request: &OutputRequest, handle_plan: &mut PlanHandler<'_>) -> Result<()> {
        let (mut crews, mut crew_sizes) = (Vec::new(), Vec::new());
        let (mut step_count, mut cost) = (0, 0);
        let is_solved = self.rules.for_each_crew(&mut |crew| {
            if request.move_detail == MoveDetail::Listed {
                crews.extend(crew);
                crew_sizes.push(u16::try_from(crew.len()).unwrap_or(u16::MAX));
            }
            step_count += 1;
            cost += self.rules.get_crew_time(crew);
        });
        if !is_solved {
            return Ok(());
        }
        let codes = &(0..2).cycle().take(crew_sizes.len());
        handle_plan(&Plan { step_count, cost, codes, crews: &crews, crew_sizes: &crew_sizes })
    }

    fn explain_infeasibility(&self) -> Result<Option<String>> {
        if let Some(violation) = self.find_safety_violation(&self.start_state()) {
            return Ok(Some(format!("the start state is unsafe: {violation}")));
        }
        Ok((self.rules.seat_count() == 1)
            .then(|| "the number of seats is 1, so every rower must return with the boat".into()))
    }

    fn draw_plan(&self, plan: Option<&Plan<'_>>, writer: &mut Writer<'_>) -> Result<()> {
        let Some(plan) = plan else { return Ok(()) };
        let crews: Vec<_> =
            plan.iter_moves(self.vocabulary).map(|Move { crew, .. }| crew).collect();
        draw_crossing(&*self.rules, self.kind, &crews, writer)
    }

    fn get_checker_limits(&self) -> Result<CheckerLimits> {
        let optimality = match self.kind {
            CrossingKind::Bridge => Optimality::LeastCost("total time"),
            _ => Optimality::FewestSteps,
        };
        Ok(CheckerLimits {
            optimality,
            // The checker allows `EXTRA_STEP_COUNT` moves beyond the length of the solver's plan,
            // which suffices for every crossing.
            max_step_count: 0,
            cell_count: None,
            seat_count: self.rules.seat_count(),
        })
    }

    fn list_traveller_names(&self) -> Vec<String> {
        (0..self.rules.traveller_counts().len()).map(|id| self.rules.get_name(id)).collect()
    }

    fn start_state(&self) -> State {
        State { step_count: 0, values: get_start_banks(&*self.rules).concat() }
    }

    fn get_move_indexes(&self, state: &State) -> Range<usize> {
        let boat_bank_index = get_boat_bank_index(state);
        boat_bank_index..boat_bank_index + 1
    }

    fn infer_crew(&self, state: &State, fields: &[(usize, FieldValue)]) -> Vec<TravellerId> {
        let mut crew_counts = vec![0; state.values.len() / 2];
        for (field_index, value) in fields {
            let (_, field) = STATE_FIELDS[*field_index];
            match (field, value) {
                (StateField::Names(bank_index), FieldValue::Names(travellers)) => {
                    let mut new_counts = vec![0; crew_counts.len()];
                    for &traveller in travellers {
                        new_counts[traveller] += 1;
                    }
                    crew_counts = get_bank_counts(state, bank_index)
                        .iter()
                        .zip(new_counts)
                        .map(|(old_count, new_count)| old_count.abs_diff(new_count))
                        .collect();
                }
                (StateField::Count(bank_index, traveller), &FieldValue::Number(new_count)) => {
                    let new_count = u64::try_from(new_count).unwrap_or(u64::MAX);
                    // Clamping bounds the allocation, and an oversized crew remains illegal.
                    crew_counts[traveller] = get_bank_counts(state, bank_index)[traveller]
                        .abs_diff(new_count)
                        .min(self.rules.seat_count() as u64 + 1);
                }
                _ => {}
            }
        }
        list_members(&crew_counts)
    }

    fn apply_move(&self, state: &mut State, next_move: Move<'_>) -> Result<Cost, String> {
        let (rules, crew) = (&*self.rules, next_move.crew);
        let boat_bank_index = get_boat_bank_index(state);
        let bank_name = BANK_NAMES[boat_bank_index];
        if next_move.index != boat_bank_index {
            return Err(format!(
                "the boat is on the {bank_name}, so it must cross in the opposite direction"
            ));
        }
        state.step_count += 1;
        let id_count = state.values.len() / 2;
        let (near, far) = state.values.split_at_mut(id_count);
        let (source, destination) =
            if boat_bank_index == NEAR_BANK { (near, far) } else { (far, near) };
        let crew_time =
            move_crew(rules, crew, source, destination).map_err(|error| match error {
                CrossingError::TooManyTravellers => {
                    format!("the crew size exceeds the number of seats, {}", rules.seat_count())
                }
                CrossingError::MissingTraveller(traveller) => {
                    format!("there is no {} on the {bank_name}", rules.get_name(traveller))
                }
                CrossingError::NoRower => "the crew has no rower".into(),
            })?;
        // In the other variants, the boat is always safe or is safe whenever both banks are.
        if self.kind == CrossingKind::Missionaries {
            let crew_counts = [MISSIONARY, CANNIBAL]
                .map(|id| crew.iter().filter(|&&traveller| traveller == id).count() as u64);
            if let Some(conflict) = self.describe_conflict(&crew_counts) {
                return Err(format!("{conflict} in the boat"));
            }
        }
        Ok(crew_time)
    }

    fn find_safety_violation(&self, state: &State) -> Option<String> {
        let boat_bank_index = get_boat_bank_index(state);
        [1 - boat_bank_index, boat_bank_index].into_iter().find_map(|bank_index| {
            let conflict = self.describe_conflict(get_bank_counts(state, bank_index))?;
            Some(format!("{conflict} on the {}", BANK_NAMES[bank_index]))
        })
    }

    fn is_goal(&self, state: &State) -> bool {
        get_bank_counts(state, NEAR_BANK).iter().all(|&count| count == 0)
    }

    fn describe_goal_mismatch(&self, state: &State) -> String {
        let near_counts = get_bank_counts(state, NEAR_BANK);
        let traveller = near_counts.iter().position(|&count| count > 0).unwrap_or(0);
        format!("{} is still on the {}", self.rules.get_name(traveller), BANK_NAMES[NEAR_BANK])
    }

    fn get_field_value(&self, state: &State, field_index: usize) -> FieldValue {
        let (_, field) = STATE_FIELDS[field_index];
        match field {
            StateField::Names(bank_index) => {
                FieldValue::Names(list_members(get_bank_counts(state, bank_index)))
            }
            StateField::Boat(bank_index) => {
                FieldValue::Number((get_boat_bank_index(state) == bank_index).into())
            }
            StateField::Count(bank_index, traveller) => {
                FieldValue::Number(get_bank_counts(state, bank_index)[traveller].into())
            }
        }
    }
}
