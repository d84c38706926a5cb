//! The search algorithms, compared with the reference solvers and with known values.

mod crossing_searches;
mod jug_plans;
mod jug_state_limits;
mod maze_move_sets;
mod maze_queries;
mod maze_route_enumeration;
mod maze_routes;
mod maze_rules;
mod maze_searches;
mod named_travellers;
mod optimized_bfs;
mod symbol_table;
mod tigers_and_missionaries;
