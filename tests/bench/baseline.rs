//! The baseline solvers: conventional algorithms with flat arrays, buffered output and no input
//! validation.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, BufWriter, Read, StdoutLock, Write};

const MOVE_NAMES: [&str; 4] = ["right", "down", "left", "up"];

type Output = BufWriter<StdoutLock<'static>>;

/// Solves standard input, and writes the output that `solver` writes for `args`.
pub fn run(args: &[&str]) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let input = io::read_to_string(io::stdin())?;
    let has_arg = |option| args.contains(&option);
    if let ["check", cases_path, "-"] = args {
        check_answers(&fs::read_to_string(cases_path)?, &input);
    } else if input.starts_with(char::is_alphabetic) {
        writeln!(output, "{}", solve_crossing(&input).expect("a plan"))?;
    } else if is_jug_input(&input) {
        solve_jugs(&input, has_arg("--steps"), &mut output)?;
    } else {
        let mut lines = input.lines();
        while let Some(mut maze) = Maze::parse(&mut lines) {
            if has_arg("all") {
                maze.write_all_routes(maze.start, &mut Vec::new(), &mut output)?;
                continue;
            }
            match if has_arg("dfs") { maze.find_route_dfs() } else { maze.find_route_bfs() } {
                None => output.write_all(b"impossible\n")?,
                Some(route) if has_arg("--draw") => maze.draw_route(&route, &mut output)?,
                Some(route) if has_arg("cses-1193") => {
                    let letters: Vec<_> =
                        route.iter().map(|&move_index| b"RDLU"[usize::from(move_index)]).collect();
                    writeln!(output, "YES\n{}", route.len())?;
                    output.write_all(&letters)?;
                    output.write_all(b"\n")?;
                }
                Some(route) => write_route(&route, &mut output)?,
            }
        }
    }
    output.flush()
}

/// Reads all of standard input and writes `byte_count` bytes, with no computation.
pub fn run_io_only(byte_count: usize) -> io::Result<()> {
    let mut buffer = vec![b'\n'; 1 << 16];
    while io::stdin().read(&mut buffer)? > 0 {}
    buffer.fill(b'\n');
    (0..byte_count).step_by(buffer.len()).try_for_each(|offset| {
        io::stdout().write_all(&buffer[..buffer.len().min(byte_count - offset)])
    })
}

fn is_jug_input(input: &str) -> bool {
    input.lines().next().is_some_and(|line| line.split(' ').count() == 3)
}

fn parse_numbers<const N: usize>(line: &str) -> [usize; N] {
    let mut values = line.split_ascii_whitespace().filter_map(|token| token.parse().ok());
    [0; N].map(|_| values.next().expect("a number"))
}

/// Returns the greatest common divisor.
pub fn gcd(left_value: usize, right_value: usize) -> usize {
    if right_value == 0 { left_value } else { gcd(right_value, left_value % right_value) }
}

/// Repeatedly pours from jug A if `is_source_a`, or else from jug B, until B contains `amount`.
/// Passes each operation's line to `emit_line`, and returns the operation count.
fn simulate_pouring(
    [capacity_a, capacity_b, amount]: [usize; 3],
    is_source_a: bool,
    mut emit_line: impl FnMut(&str),
) -> usize {
    let (source_capacity, target_capacity) =
        if is_source_a { (capacity_a, capacity_b) } else { (capacity_b, capacity_a) };
    let (mut source_level, mut target_level, mut step_count) = (0, 0, 0);
    while amount != if is_source_a { target_level } else { source_level } {
        if source_level == 0 {
            source_level = source_capacity;
            emit_line(if is_source_a { "fill A\n" } else { "fill B\n" });
        } else if target_level == target_capacity {
            target_level = 0;
            emit_line(if is_source_a { "empty B\n" } else { "empty A\n" });
        } else {
            let poured_amount = source_level.min(target_capacity - target_level);
            (source_level, target_level) =
                (source_level - poured_amount, target_level + poured_amount);
            emit_line(if is_source_a { "pour A B\n" } else { "pour B A\n" });
        }
        step_count += 1;
    }
    step_count
}

/// Returns the operation counts of pouring from A and from B. `case` is the two capacities and the
/// target amount.
fn count_steps_per_source(case: [usize; 3]) -> [usize; 2] {
    [simulate_pouring(case, true, |_| ()), simulate_pouring(case, false, |_| ())]
}

fn solve_jugs(input: &str, is_count_only: bool, output: &mut Output) -> io::Result<()> {
    for case @ [capacity_a, capacity_b, amount] in input.lines().map(parse_numbers) {
        if amount > capacity_b || amount % gcd(capacity_a, capacity_b) != 0 {
            output.write_all(b"impossible\n")?;
            continue;
        }
        let [steps_from_a, steps_from_b] = count_steps_per_source(case);
        if is_count_only {
            writeln!(output, "{}", steps_from_a.min(steps_from_b))?;
        } else {
            simulate_pouring(case, steps_from_a <= steps_from_b, |line| {
                output.write_all(line.as_bytes()).unwrap();
            });
            output.write_all(b"success\n")?;
        }
    }
    Ok(())
}

/// A grid with one byte per cell and a wall border. A search stores in each visited cell the index
/// of the move that entered it.
struct Maze {
    cells: Vec<u8>,
    /// The number of cells in a row, including the two of the border.
    width: usize,
    start: usize,
    exit: usize,
}

impl Maze {
    fn parse<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let [row_count, column_count] = parse_numbers(lines.next()?);
        let width = column_count + 2;
        let mut cells = vec![b'#'; (row_count + 2) * width];
        let (mut start, mut exit) = (0, 0);
        for (row_index, line) in lines.take(row_count).enumerate() {
            let first_cell_index = (row_index + 1) * width + 1;
            let row = &mut cells[first_cell_index..first_cell_index + column_count];
            let mut cell_stride = 1;
            if line.len() == column_count {
                row.copy_from_slice(line.as_bytes());
            } else {
                cell_stride = 2;
                row.iter_mut().zip(line.bytes().step_by(2)).for_each(|(cell, byte)| *cell = byte);
            }
            start = line.find('A').map_or(start, |offset| first_cell_index + offset / cell_stride);
            exit = line.find('B').map_or(exit, |offset| first_cell_index + offset / cell_stride);
        }
        cells[exit] = b'.';
        Some(Self { cells, width, start, exit })
    }

    /// Returns the wrapping difference in cell index for each of [`MOVE_NAMES`].
    fn get_move_offsets(&self) -> [usize; 4] {
        [1, self.width, usize::MAX, self.width.wrapping_neg()]
    }

    fn find_route_bfs(&mut self) -> Option<Vec<u8>> {
        let (offsets, cells) = (self.get_move_offsets(), &mut self.cells[..]);
        let mut queue = VecDeque::from([self.start]);
        while cells[self.exit] == b'.' {
            let current = queue.pop_front()?;
            for move_index in 0..4 {
                let next = current.wrapping_add(offsets[usize::from(move_index)]);
                if cells[next] == b'.' {
                    cells[next] = move_index;
                    queue.push_back(next);
                }
            }
        }
        let (mut route, mut current) = (Vec::new(), self.exit);
        while current != self.start {
            route.push(cells[current]);
            current = current.wrapping_sub(offsets[usize::from(cells[current])]);
        }
        route.reverse();
        Some(route)
    }

    fn find_route_dfs(&mut self) -> Option<Vec<u8>> {
        let (offsets, mut current, mut route) = (self.get_move_offsets(), self.start, Vec::new());
        while current != self.exit {
            let get_neighbor =
                |move_index: u8| current.wrapping_add(offsets[usize::from(move_index)]);
            if let Some(move_index) =
                (0..4).find(|&move_index| self.cells[get_neighbor(move_index)] == b'.')
            {
                current = get_neighbor(move_index);
                self.cells[current] = move_index;
                route.push(move_index);
            } else {
                current = current.wrapping_sub(offsets[usize::from(route.pop()?)]);
            }
        }
        Some(route)
    }

    fn write_all_routes(
        &mut self,
        current: usize,
        route: &mut Vec<u8>,
        output: &mut Output,
    ) -> io::Result<()> {
        if current == self.exit {
            return write_route(route, output);
        }
        for move_index in 0..4 {
            let next = current.wrapping_add(self.get_move_offsets()[usize::from(move_index)]);
            if self.cells[next] == b'.' {
                self.cells[next] = move_index;
                route.push(move_index);
                self.write_all_routes(next, route, output)?;
                route.pop();
                self.cells[next] = b'.';
            }
        }
        Ok(())
    }

    fn draw_route(&mut self, route: &[u8], output: &mut Output) -> io::Result<()> {
        let mut current = self.start;
        for &move_index in route {
            current = current.wrapping_add(self.get_move_offsets()[usize::from(move_index)]);
            self.cells[current] = b'A';
        }
        for row in self.cells[self.width..self.cells.len() - self.width].chunks(self.width) {
            for cell in &row[1..self.width - 1] {
                match cell {
                    b'#' => output.write_all("█".as_bytes())?,
                    b'A' => output.write_all("◇".as_bytes())?,
                    _ => output.write_all(b" ")?,
                }
            }
            output.write_all(b"\n")?;
        }
        Ok(())
    }
}

fn write_route(route: &[u8], output: &mut Output) -> io::Result<()> {
    for &move_index in route {
        output.write_all(
            ["right\n", "down\n", "left\n", "up\n"][usize::from(move_index)].as_bytes(),
        )?;
    }
    output.write_all(b"success\n")
}

/// Returns the minimum crossing count for a `missionaries` or `tigers` case, by trying every
/// boat load in every state.
fn solve_crossing(line: &str) -> Option<usize> {
    if line.starts_with("missionaries") {
        let [missionary_count, cannibal_count, seat_count] = parse_numbers(line);
        let is_safe =
            |[missionaries, cannibals]: [usize; 2]| missionaries == 0 || missionaries >= cannibals;
        return count_min_crossings(
            [missionary_count, cannibal_count],
            |[missionaries, cannibals], visit| {
                for boat_missionaries in 0..=missionaries.min(seat_count) {
                    for boat_cannibals in usize::from(boat_missionaries == 0)
                        ..=cannibals.min(seat_count - boat_missionaries)
                    {
                        let opposite_bank = [
                            missionary_count - missionaries + boat_missionaries,
                            cannibal_count - cannibals + boat_cannibals,
                        ];
                        if is_safe([boat_missionaries, boat_cannibals])
                            && is_safe([
                                missionaries - boat_missionaries,
                                cannibals - boat_cannibals,
                            ])
                            && is_safe(opposite_bank)
                        {
                            visit(opposite_bank);
                        }
                    }
                }
            },
        );
    }
    // A bank's state is its rowing cub count, its other cub count, and which mothers are on it:
    // none (0), those of its cubs (1) or all (2).
    let [family_count, seat_count, rowing_cub_count] = parse_numbers(line);
    let initial_counts = [rowing_cub_count, family_count - rowing_cub_count, 2];
    let count_mothers = |[rowing_cubs, other_cubs, mother_state]: [usize; 3]| {
        [0, rowing_cubs + other_cubs, family_count][mother_state]
    };
    count_min_crossings(initial_counts, |current @ [rowing_cubs, other_cubs, _], visit| {
        for boat_rowing_cubs in 0..=rowing_cubs.min(seat_count) {
            for boat_other_cubs in 0..=other_cubs.min(seat_count - boat_rowing_cubs) {
                for mother_state in 0..3 {
                    let remaining_counts = [
                        rowing_cubs - boat_rowing_cubs,
                        other_cubs - boat_other_cubs,
                        mother_state,
                    ];
                    let boat_mothers =
                        count_mothers(current).checked_sub(count_mothers(remaining_counts));
                    if boat_mothers.is_some_and(|boat_mothers| {
                        boat_mothers + boat_rowing_cubs > 0
                            && boat_mothers + boat_rowing_cubs + boat_other_cubs <= seat_count
                    }) {
                        visit([0, 1, 2].map(|axis| initial_counts[axis] - remaining_counts[axis]));
                    }
                }
            }
        }
    })
}

/// Returns the minimum crossing count by BFS. A state is the counts on the boat's bank, and
/// `for_each_successor(state, visit)` calls `visit` for each state after one crossing.
fn count_min_crossings<const N: usize>(
    initial_counts: [usize; N],
    for_each_successor: impl Fn([usize; N], &mut dyn FnMut([usize; N])),
) -> Option<usize> {
    let get_state_index = |counts: [usize; N]| {
        (0..N).fold(0, |index, axis| index * (initial_counts[axis] + 1) + counts[axis])
    };
    let mut visited = vec![[false; 2]; get_state_index(initial_counts) + 1];
    let mut queue = VecDeque::from([(initial_counts, 0)]);
    loop {
        let (current, crossing_count) = queue.pop_front()?;
        if current == initial_counts && crossing_count % 2 == 1 {
            return Some(crossing_count);
        }
        for_each_successor(current, &mut |next| {
            if !std::mem::replace(&mut visited[get_state_index(next)][crossing_count % 2], true) {
                queue.push_back((next, crossing_count + 1));
            }
        });
    }
}

/// Panics unless each solution in `answers` is valid for `input` and has the minimum length.
fn check_answers(input: &str, answers: &str) {
    let mut answers = answers.lines();
    if is_jug_input(input) {
        for case @ [capacity_a, capacity_b, amount] in input.lines().map(parse_numbers) {
            let (mut level_a, mut level_b, mut step_count) = (0, 0, 0);
            for line in answers.by_ref().take_while(|&line| line != "success") {
                (level_a, level_b) = match line {
                    "fill A" => (capacity_a, level_b),
                    "fill B" => (level_a, capacity_b),
                    "empty A" => (0, level_b),
                    "empty B" => (level_a, 0),
                    "pour A B" => (
                        level_a - level_a.min(capacity_b - level_b),
                        level_b + level_a.min(capacity_b - level_b),
                    ),
                    "pour B A" => (
                        level_a + level_b.min(capacity_a - level_a),
                        level_b - level_b.min(capacity_a - level_a),
                    ),
                    _ => panic!("expected a jug operation, found {line:?}"),
                };
                step_count += 1;
            }
            assert_eq!(
                (level_b, Some(step_count)),
                (amount, count_steps_per_source(case).into_iter().min())
            );
        }
        return;
    }
    let mut maze = Maze::parse(&mut input.lines()).expect("a maze");
    let min_step_count = maze.find_route_bfs().expect("a route").len();
    let (mut current, mut step_count) = (maze.start, 0);
    for line in answers.take_while(|&line| line != "success") {
        current = current.wrapping_add(
            maze.get_move_offsets()
                [MOVE_NAMES.iter().position(|&name| name == line).expect("a move")],
        );
        assert_ne!(maze.cells[current], b'#');
        step_count += 1;
    }
    assert_eq!((current, step_count), (maze.exit, min_step_count));
}
