//! Queries over all reachable states of a jug problem, by Dijkstra's algorithm.

use std::collections::BTreeSet;

use crate::algorithms::jugs::rules::JugProblem;
use crate::algorithms::jugs::state_index::JugStateIndexer;
use crate::algorithms::search::dijkstra::dijkstra;
use crate::algorithms::search::problem::StateLimitExceeded;

/// Returns every reachable level of the last jug while the first is empty, in increasing order.
pub fn list_leftovers<const N: usize>(
    problem: &JugProblem<N>,
    mut indexer: JugStateIndexer<N>,
) -> Result<Vec<u128>, StateLimitExceeded> {
    let mut last_jug_levels = BTreeSet::new();
    dijkstra(problem, &mut indexer, |levels, _| {
        if levels[0] == 0 {
            last_jug_levels.insert(levels[N - 1].into());
        }
        false
    })?;
    Ok(last_jug_levels.into_iter().collect())
}

/// Returns `[volume, level]`: the maximum reachable `level` that is at most the target amount, and
/// the minimum `volume` moved to reach it.
pub fn find_nearest_level<const N: usize>(
    problem: &JugProblem<N>,
    mut indexer: JugStateIndexer<N>,
) -> Result<Vec<u128>, StateLimitExceeded> {
    let amount = problem.target.amount().unwrap_or(0);
    let (mut max_level, mut min_volume) = (0, 0);
    dijkstra(problem, &mut indexer, |levels, volume| {
        // States arrive in increasing cost order, so a level's first volume is its minimum.
        for &level in levels {
            if max_level < level && level <= amount {
                (max_level, min_volume) = (level, volume);
            }
        }
        max_level == amount
    })?;
    Ok(vec![min_volume, max_level.into()])
}
