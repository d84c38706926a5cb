//! The interface of a crossing puzzle.
//!
//! All travellers must move from the near bank to the far bank. A *crew* is the travellers of one
//! crossing. Crossings alternate in direction, since a crew must bring the boat or the torch back.

/// The zero-based id of a traveller. Interchangeable travellers, such as cannibals, share one id.
pub type TravellerId = usize;

/// The travellers, the rules and the solver of one crossing puzzle.
pub trait CrossingRules {
    /// Returns the number of travellers with each id.
    fn traveller_counts(&self) -> Vec<u64>;

    /// Returns the maximum crew size.
    fn seat_count(&self) -> usize;

    /// Returns the name of `traveller` in the output.
    fn get_name(&self, traveller: TravellerId) -> String;

    /// Whether the traveller can row. Every crew needs at least one rower.
    fn can_row(&self, _traveller: TravellerId) -> bool {
        true
    }

    /// Returns the traveller's crossing time in minutes.
    fn get_crossing_time(&self, _traveller: TravellerId) -> u64 {
        1
    }

    /// Returns the maximum crossing time in `crew`.
    fn get_crew_time(&self, crew: &[TravellerId]) -> u128 {
        crew.iter().map(|&traveller| self.get_crossing_time(traveller)).max().unwrap_or(0).into()
    }

    /// Returns `(prey, predator)` if a group with the given count of each id is unsafe.
    fn find_conflict(&self, _counts: &[u64]) -> Option<(TravellerId, TravellerId)> {
        None
    }

    /// Calls `visit` with each crew of an optimal plan, in order. Returns false if no plan exists.
    fn for_each_crew(&self, visit: &mut dyn FnMut(&[TravellerId])) -> bool;

    /// Returns the crews of an optimal plan, or `None` if no plan exists.
    fn find_plan(&self) -> Option<Vec<Vec<TravellerId>>> {
        let mut crews = Vec::new();
        self.for_each_crew(&mut |crew| crews.push(crew.to_vec())).then_some(crews)
    }
}
