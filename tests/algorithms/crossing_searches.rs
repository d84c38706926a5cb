//! The specialized solver of each crossing puzzle, compared with a generic search of its rules.

use solver::algorithms::crossing::banks::replay_banks;
use solver::algorithms::crossing::bridge::Bridge;
use solver::algorithms::crossing::missionaries::Missionaries;
use solver::algorithms::crossing::rules::{CrossingRules, TravellerId};
use solver::algorithms::crossing::tigers::Tigers;
use solver::algorithms::search::cheapest_plan::find_cheapest_plan;
use solver::algorithms::search::compact_bfs::find_shortest_plan_compact;
use solver::algorithms::search::problem::Cost;
use solver::random::Random;

use crate::reference::crossing::{CrossingGraph, SequentialIndexer};

/// Asserts that the plan of `rules` and `reference_plan` are both legal and have equal costs.
fn assert_plan_is_optimal(
    rules: &dyn CrossingRules,
    reference_plan: Option<Vec<Vec<TravellerId>>>,
) {
    let verify_and_get_cost = |plan: Vec<Vec<TravellerId>>| {
        let states = replay_banks(rules, &plan);
        assert!(states.iter().flatten().all(|bank| rules.find_conflict(bank).is_none()));
        let [_, final_far_bank] = &states[plan.len()];
        assert_eq!(*final_far_bank, rules.traveller_counts());
        plan.iter().map(|crew| rules.get_crew_time(crew)).sum::<Cost>()
    };
    assert_eq!(rules.find_plan().map(verify_and_get_cost), reference_plan.map(verify_and_get_cost));
}

#[test]
fn bridge_cost_matches_dijkstra() {
    let mut random = Random(2);
    for _ in 0..200 {
        let max_time = random.choose_from(&[3, 10, 100]);
        let times = (0..=random.next_index(7)).map(|_| random.next_in_range(1, max_time)).collect();
        let rules = &Bridge::new(times);
        let result = find_cheapest_plan(&CrossingGraph { rules }, SequentialIndexer::default());
        assert_plan_is_optimal(rules, result.unwrap());
    }
}

#[test]
fn tiger_and_missionary_step_counts_match_bfs() {
    for (family_count, rowing_cub_count) in (1..=4).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        for seat_count in 1..=4 {
            let tigers = Tigers::new(family_count, seat_count, rowing_cub_count);
            let (missionary_count, cannibal_count) =
                (2 * family_count, family_count + rowing_cub_count);
            let missionaries = Missionaries::new(missionary_count, cannibal_count, seat_count);
            for rules in [&tigers as &dyn CrossingRules, &missionaries] {
                let graph = CrossingGraph { rules };
                let result = find_shortest_plan_compact(&graph, SequentialIndexer::default());
                assert_plan_is_optimal(rules, result.unwrap());
            }
        }
    }
}
