//! The text of every file that a bundle may paste, embedded at build time.

/// A file of this crate.
pub struct SourceFile {
    /// The path from `src/`, without the extension.
    pub path: &'static str,
    /// The source text of the file.
    pub text: &'static str,
}

impl SourceFile {
    /// The name of the file's module in a bundle. A general search has a prefix if a maze search
    /// has the same file name, because one bundle can contain both.
    pub fn module_name(&self) -> String {
        let file_name = self.path.rsplit('/').next().unwrap_or(self.path);
        let is_maze_file =
            |file: &Self| file.path.strip_prefix("algorithms/maze/") == Some(file_name);
        if self.path.starts_with("algorithms/search/") && SOURCES.iter().any(is_maze_file) {
            return format!("state_{file_name}");
        }
        file_name.into()
    }
}

macro_rules! embed_sources {
    ($($path:literal)*) => {
        &[$(SourceFile { path: $path, text: include_str!(concat!("../", $path, ".rs")) }),*]
    };
}

/// Every file that a generated `main` can use, directly or through another file.
pub static SOURCES: &[SourceFile] = embed_sources! {
    "algorithms/crossing/banks"
    "algorithms/crossing/bridge"
    "algorithms/crossing/interval_bfs"
    "algorithms/crossing/missionaries"
    "algorithms/crossing/rules"
    "algorithms/crossing/tigers"
    "algorithms/gcd"
    "algorithms/jugs/infeasibility"
    "algorithms/jugs/operation_codes"
    "algorithms/jugs/queries"
    "algorithms/jugs/replay"
    "algorithms/jugs/rules"
    "algorithms/jugs/state_index"
    "algorithms/jugs/state_limit"
    "algorithms/jugs/two_jugs"
    "algorithms/maze/acyclic_route_count"
    "algorithms/maze/bfs"
    "algorithms/maze/bit_grid"
    "algorithms/maze/bit_vec"
    "algorithms/maze/border"
    "algorithms/maze/cell_costs"
    "algorithms/maze/cell_grid"
    "algorithms/maze/components"
    "algorithms/maze/dfs"
    "algorithms/maze/dial"
    "algorithms/maze/dijkstra"
    "algorithms/maze/direction"
    "algorithms/maze/distance_grid"
    "algorithms/maze/distances"
    "algorithms/maze/endpoints"
    "algorithms/maze/fire_bfs"
    "algorithms/maze/grid"
    "algorithms/maze/grid_rules"
    "algorithms/maze/illegal_moves"
    "algorithms/maze/moves"
    "algorithms/maze/optimized/adjacency_masks"
    "algorithms/maze/optimized/bitboard_bfs"
    "algorithms/maze/optimized/branchless_bfs"
    "algorithms/maze/optimized/branchless_fill"
    "algorithms/maze/optimized/corridor_bfs"
    "algorithms/maze/optimized/dispatch"
    "algorithms/maze/optimized/layered_bfs"
    "algorithms/maze/optimized/ring_buffer"
    "algorithms/maze/optimized/run_components"
    "algorithms/maze/optimized/tile_bfs"
    "algorithms/maze/optimized/tile_fire_bfs"
    "algorithms/maze/optimized/tile_route"
    "algorithms/maze/optimized/tiles"
    "algorithms/maze/point"
    "algorithms/maze/rules"
    "algorithms/maze/spread"
    "algorithms/maze/state_space"
    "algorithms/maze/terrain"
    "algorithms/maze/weighted_moves"
    "algorithms/number_syntax"
    "algorithms/search/bfs"
    "algorithms/search/cheapest_plan"
    "algorithms/search/compact_bfs"
    "algorithms/search/dijkstra"
    "algorithms/search/problem"
    "bundle/runtime/end_of_input"
    "bundle/runtime/grid_lines"
    "bundle/runtime/input"
    "bundle/runtime/literals"
    "bundle/runtime/maze_input"
    "bundle/runtime/number_list"
    "bundle/runtime/phrases"
    "bundle/runtime/plain_number"
    "bundle/runtime/route_grid"
    "bundle/runtime/row_lines"
    "bundle/runtime/row_tokens"
    "bundle/runtime/token_grid"
};
