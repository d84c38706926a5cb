//! The limit on the number of states that a jug search may visit.

use solver::algorithms::jugs::rules::{JugProblem, Target};
use solver::algorithms::jugs::state_index::JugStateIndexer;
use solver::algorithms::jugs::state_limit::{SearchAlgorithm, create_state_indexer};
use solver::algorithms::search::compact_bfs::find_shortest_plan_compact;
use solver::algorithms::search::dijkstra::dijkstra;
use solver::algorithms::search::problem::StateIndexer;

use crate::support::harness::run_solver;

/// Returns the state limit for `JUG_COUNT` jugs of equal `capacity`.
fn get_state_limit<const JUG_COUNT: usize>(
    capacity: u64,
    has_tap: bool,
    algorithm: SearchAlgorithm,
) -> usize {
    let (capacities, start) = ([capacity; JUG_COUNT], [0; JUG_COUNT]);
    let problem = JugProblem { capacities, start, target: Target::Total(1), has_tap };
    create_state_indexer(&problem, algorithm, 1).state_limit()
}

#[test]
fn searches_stop_exactly_at_state_limit() {
    // Every level is even, so the target is unreachable, and the reachable states are the perimeter
    // of a 60 x 101 rectangle. The start state does not count toward the limit.
    let target = Target::InAnyJug(1);
    let problem = JugProblem { capacities: [120, 202], start: [0, 0], target, has_tap: true };
    let state_count = 2 * (60 + 101) - 1;
    for state_limit in [0, 1, 2, 3, 4, state_count - 1, state_count] {
        let create_indexer = || JugStateIndexer::new(&problem, state_limit, 0);
        let is_sufficient = state_limit == state_count;
        assert_eq!(find_shortest_plan_compact(&problem, create_indexer()).is_ok(), is_sufficient);
        assert_eq!(dijkstra(&problem, &mut create_indexer(), |_, _| false).is_ok(), is_sufficient);
    }
}

#[test]
fn state_limit_covers_documented_state_spaces() {
    for algorithm in [SearchAlgorithm::Bfs, SearchAlgorithm::Dijkstra] {
        assert!(
            get_state_limit::<3>(1850, true, algorithm) >= 1851_usize.pow(3) - 1849_usize.pow(3)
        );
        assert!(get_state_limit::<4>(100, true, algorithm) >= 101_usize.pow(4) - 99_usize.pow(4));
    }
}

#[test]
fn state_limit_depends_on_operation_count_indexing_and_algorithm() {
    assert_eq!(get_state_limit::<3>(18_000, true, SearchAlgorithm::Bfs), 25_000_000);
    assert_eq!(get_state_limit::<5>(120, true, SearchAlgorithm::Bfs), 3_333_333);
    assert_eq!(get_state_limit::<5>(1000, true, SearchAlgorithm::Bfs), 500_000);
    assert_eq!(get_state_limit::<5>(1000, false, SearchAlgorithm::Bfs), 750_000);
    assert_eq!(get_state_limit::<5>(1000, false, SearchAlgorithm::Dijkstra), 333_333);
}

#[test]
fn error_reports_state_limit() {
    let output = run_solver(&["--steps"], "jugs 13 14 15 16 17 18 19 20 to 5 6 7 8 9 10 11 0\n");
    let state_limit = get_state_limit::<8>(20, true, SearchAlgorithm::Bfs);
    assert_eq!((output.exit_code, &*output.stdout), (Some(1), ""));
    assert!(output.stderr.contains(&format!(" {state_limit}")), "{output:?}");
}
