//! A solution to cses-1193. A command-line argument enables the bug of that name.

use std::collections::VecDeque;
use std::{env, io};

fn main() {
    let has_bug = |bug_name: &str| env::args().any(|argument| argument == bug_name);
    let input = io::read_to_string(io::stdin()).unwrap();
    let grid: Vec<_> = input.lines().skip(1).map(str::as_bytes).collect();
    let (mut row_count, mut column_count) = (grid.len(), grid[0].len());
    let cells = grid.concat();
    if has_bug("swapped-dimensions") {
        (row_count, column_count) = (column_count, row_count);
    }
    assert!(!has_bug("small-array") || column_count <= 100, "column count exceeds 100");
    let has_wraparound = has_bug("row-wraparound");
    let uses_stack = has_bug("stack");

    let start_index = cells.iter().position(|&cell| cell == b'A').unwrap();
    let mut parents = vec![None; cells.len()];
    let mut queue = VecDeque::from([start_index]);
    while let Some(cell_index) = if uses_stack { queue.pop_back() } else { queue.pop_front() } {
        if cells[cell_index] == b'B' {
            let (mut route, mut route_index) = (Vec::new(), cell_index);
            while let Some((parent_index, direction)) = parents[route_index] {
                route.push(direction);
                route_index = parent_index;
            }
            if !has_bug("reversed-route") {
                route.reverse();
            }
            return println!("YES\n{}\n{}", route.len(), route.iter().collect::<String>());
        }
        let (row, column) = (cell_index / column_count, cell_index % column_count);
        let has_next_row = row + 1 < row_count;
        for (direction, is_in_bounds, neighbor_index) in [
            ('U', row > 0, cell_index.wrapping_sub(column_count)),
            ('D', has_next_row, cell_index + column_count),
            ('L', column > 0, cell_index.wrapping_sub(1)),
            ('R', column + 1 < column_count || has_wraparound && has_next_row, cell_index + 1),
        ] {
            if is_in_bounds
                && cells[neighbor_index] != b'#'
                && neighbor_index != start_index
                && parents[neighbor_index].is_none()
            {
                parents[neighbor_index] = Some((cell_index, direction));
                queue.push_back(neighbor_index);
            }
        }
    }
    while has_bug("infinite-loop") {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    println!("NO");
}
