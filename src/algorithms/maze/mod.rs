//! The representations, rules and searches of grid mazes.
//!
//! | Purpose | Modules |
//! |---|---|
//! | Coordinates | [`point`], [`moves`], [`direction`], [`border`] |
//! | Storage | [`grid`] (a byte per cell), [`bit_grid`] and [`bit_vec`] (a bit), [`cell_grid`] |
//! | Rules | [`rules`] on a [`terrain`], [`grid_rules`], [`illegal_moves`], [`endpoints`] |
//! | Any rules, for the generic searches | [`state_space`] |
//! | Shortest route | [`bfs`], [`fire_bfs`], and their faster equivalents in [`optimized`] |
//! | Cheapest route | [`dijkstra`], [`dial`], [`weighted_moves`] |
//! | Route enumeration | [`dfs`], [`pruning`], [`acyclic_route_count`] |
//! | Route checks | [`shortest_route_count`], [`escape_route_count`], [`marked_route`] |
//! | Reachability | [`components`], [`distances`], [`spread`], [`cell_costs`], [`distance_grid`] |

pub mod acyclic_route_count;
pub mod bfs;
pub mod bit_grid;
pub mod bit_vec;
pub mod border;
pub mod cell_costs;
pub mod cell_grid;
pub mod components;
pub mod dfs;
pub mod dial;
pub mod dijkstra;
pub mod direction;
pub mod distance_grid;
pub mod distances;
pub mod endpoints;
pub mod escape_route_count;
pub mod fire_bfs;
pub mod grid;
pub mod grid_rules;
pub mod illegal_moves;
pub mod marked_route;
pub mod moves;
pub mod optimized;
pub mod point;
pub mod pruning;
pub mod rules;
pub mod shortest_route_count;
pub mod spread;
pub mod state_space;
pub mod terrain;
pub mod weighted_moves;
