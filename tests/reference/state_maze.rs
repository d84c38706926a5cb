//! A reference solver for mazes with keys, wall breaks, turn costs, move weights, corner cutting
//! and cell costs. It states every rule independently of the product.

use std::collections::{BTreeMap, BTreeSet};

use solver::algorithms::maze::point::{Offset, Point};
use solver::random::Random;

use crate::reference::maze::{generate_point, list_points};

/// Every move that a maze may have. The first four are right, down, left and up.
const OFFSETS: [Offset; 10] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1), (0, 2), (-2, 1)];
/// The value in `--words` for each of [`OFFSETS`].
const MOVE_NAMES: [&str; 10] = ["R", "D", "L", "U", "DR", "DL", "UL", "UR", "J", "K"];
const HEADING_NAMES: [&str; 4] = ["right", "down", "left", "up"];

/// An optional rule of a generated maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Keys,
    WallBreaks,
    TurnCost,
    /// A turn cost with an initial heading.
    Heading,
    MoveWeights,
    NoCornerCutting,
    ListedCosts,
    /// Listed costs, one of which is 0.
    ZeroCosts,
    NumberCosts,
}

/// A move, as an index into [`OFFSETS`], and its weight.
#[derive(Clone, Copy, Debug)]
pub struct WeightedMove {
    pub id: usize,
    pub weight: u64,
}

/// A route, as indexes into [`OFFSETS`], and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub cost: u64,
    pub move_ids: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    point: Point,
    key_mask: u8,
    break_count: u64,
    /// The previous move. Always `None` without a turn cost.
    heading: Option<usize>,
}

/// A maze of at most 64 cells. `#` is a wall, `a` and `b` are the keys of the doors `A` and `B`,
/// `S` and `E` mark the endpoints, `~` and `_` have listed costs, and a digit is a numeric cost.
#[derive(Clone, Debug)]
pub struct StateMaze {
    pub rules: Vec<Rule>,
    pub rows: Vec<Vec<char>>,
    pub start: Point,
    pub exit: Point,
    /// Whether the input marks the endpoints with symbols instead of giving their coordinates.
    pub has_markers: bool,
    /// The moves in tie-break order.
    pub moves: Vec<WeightedMove>,
    pub max_break_count: u64,
    pub turn_cost: Option<u64>,
    /// The initial heading, as an index into [`OFFSETS`].
    pub heading: Option<usize>,
    /// The multiplier from a digit to its cell cost under [`Rule::NumberCosts`].
    pub digit_scale: u64,
}

impl StateMaze {
    /// Generates a maze with `rules` and at most `max_row_count` x `max_column_count` cells. Under
    /// a turn cost, the rules that require `--directions` have no effect.
    pub fn generate_random(
        rules: &[Rule],
        [max_row_count, max_column_count]: [usize; 2],
        random: &mut Random,
    ) -> Self {
        let has_rule = |rule| rules.contains(&rule);
        let row_count = max_row_count - random.next_index(max_row_count) / 2;
        let column_count = 2 + random.next_index(max_column_count - 1).max(random.next_index(3));
        let floor_symbols = match () {
            () if has_rule(Rule::NumberCosts) => "001129",
            () if has_rule(Rule::ZeroCosts) => "..___~",
            () if has_rule(Rule::ListedCosts) => "....~~",
            () => "......",
        };
        let wall_symbols = if has_rule(Rule::WallBreaks) { "#####" } else { "##" };
        let key_and_door_symbols = if has_rule(Rule::Keys) { "abAB" } else { "" };
        let symbols: Vec<_> =
            [floor_symbols, wall_symbols, key_and_door_symbols].concat().chars().collect();
        let mut rows: Vec<Vec<_>> = (0..row_count)
            .map(|_| (0..column_count).map(|_| random.choose_from(&symbols)).collect())
            .collect();
        let start = generate_point(row_count, column_count, random);
        let other_points: Vec<_> =
            list_points(row_count, column_count).filter(|&point| point != start).collect();
        let exit = random.choose_from(&other_points);
        let has_markers = !has_rule(Rule::NumberCosts) && random.next_bool(50);
        for (point, marker) in [(start, 'S'), (exit, 'E')] {
            let floor = char::from(random.choose_from(floor_symbols.as_bytes()));
            rows[point.row][point.column] = if has_markers { marker } else { floor };
        }
        let has_turn_cost = has_rule(Rule::TurnCost) || has_rule(Rule::Heading);
        let has_weights = has_rule(Rule::MoveWeights) && !has_turn_cost;
        let has_diagonals = has_weights || has_rule(Rule::NoCornerCutting) && !has_turn_cost;
        let mut move_ids: Vec<_> = (0..if has_diagonals { OFFSETS.len() } else { 4 }).collect();
        for index in 1..move_ids.len() {
            move_ids.swap(index, random.next_index(index + 1));
        }
        let weights: &[u64] = match (has_weights, random.next_bool(50)) {
            (false, _) => &[1],
            (true, false) => &[1, 2, 3, 255],
            (true, true) => &[0, 1, 1, 2],
        };
        let moves =
            move_ids.into_iter().map(|id| WeightedMove { id, weight: random.choose_from(weights) });
        Self {
            rules: rules.into(),
            rows,
            start,
            exit,
            has_markers,
            moves: moves.collect(),
            max_break_count: if has_rule(Rule::WallBreaks) {
                random.next_in_range(0, 3)
            } else {
                0
            },
            turn_cost: has_turn_cost.then(|| random.choose_from(&[0, 1, 1, 2, 1000])),
            heading: has_rule(Rule::Heading).then(|| random.next_index(4)),
            digit_scale: random.choose_from(&[1, 1, 100, 111_111_111]),
        }
    }

    /// Returns the command-line options that describe the input and the rules.
    pub fn format_options(&self) -> String {
        let mut options = vec!["--wall # --none none --join ' '".to_string()];
        let grid_field = if self.has_rule(Rule::NumberCosts) { "{spaced_grid}" } else { "{grid}" };
        options.push(if self.has_markers {
            format!("--input '{{rows}} {{cols}} {grid_field}' --from S --to E")
        } else {
            let endpoints = "{from_row} {from_col} {to_row} {to_col}";
            format!("--input '{{rows}} {{cols}} {endpoints} {grid_field}'")
        });
        options.push(String::from(match () {
            () if self.has_rule(Rule::NumberCosts) => "--cost numbers",
            () if self.has_rule(Rule::ZeroCosts) => "--floor . --cost '_=0 ~=3'",
            () if self.has_rule(Rule::ListedCosts) => "--floor . --cost ~=3",
            () => "--floor .",
        }));
        let names: Vec<_> = self.moves.iter().map(|next_move| MOVE_NAMES[next_move.id]).collect();
        options.push(if self.moves.len() == 4 {
            format!("--order {} --words R|D|L|U", names.concat())
        } else {
            let format_move = |&WeightedMove { id, weight }: &WeightedMove| {
                let (row_delta, column_delta) = OFFSETS[id];
                format!("{row_delta},{column_delta}={weight}")
            };
            let directions: Vec<_> = self.moves.iter().map(format_move).collect();
            format!("--directions '{}' --words {}", directions.join(" "), names.join("|"))
        });
        let rule_options = [
            (Rule::Keys, "--keys 'a=A b=B'".into()),
            (Rule::WallBreaks, format!("--break-walls {}", self.max_break_count)),
            (Rule::NoCornerCutting, "--no-corner-cutting".into()),
        ];
        options.extend(
            rule_options.into_iter().filter_map(|(rule, text)| self.has_rule(rule).then_some(text)),
        );
        options.extend(self.turn_cost.map(|cost| format!("--turn-cost {cost}")));
        options.extend(self.heading.map(|id| format!("--heading {}", HEADING_NAMES[id])));
        options.join(" ")
    }

    /// Formats the maze in the layout of [`Self::format_options`].
    pub fn format_input(&self) -> String {
        let Self { start, exit, .. } = self;
        let endpoints = if self.has_markers {
            String::new()
        } else {
            format!(" {} {} {} {}", start.row, start.column, exit.row, exit.column)
        };
        let grid = self.format_route_grid(0);
        format!("{} {}{endpoints}\n{grid}", self.rows.len(), self.rows[0].len())
    }

    /// Formats the grid with `*` for each cell whose bit is set in `cell_mask`.
    pub fn format_route_grid(&self, cell_mask: u64) -> String {
        let separator = if self.has_rule(Rule::NumberCosts) { " " } else { "" };
        self.format_cells(separator, |point| match self.get_symbol(point) {
            _ if cell_mask & self.get_cell_bit(point) != 0 => "*".into(),
            '0'..='9' => self.get_cell_cost(point).to_string(),
            symbol => symbol.into(),
        })
    }

    /// Formats one line for each row, with `separator` between the results of `format_cell`.
    pub fn format_cells(&self, separator: &str, format_cell: impl Fn(Point) -> String) -> String {
        let cells: Vec<_> = self.list_points().map(format_cell).collect();
        cells.chunks(self.rows[0].len()).map(|row| row.join(separator) + "\n").collect()
    }

    /// Returns every point in row-major order.
    pub fn list_points(&self) -> impl Iterator<Item = Point> + use<> {
        list_points(self.rows.len(), self.rows[0].len())
    }

    pub fn get_symbol(&self, point: Point) -> char {
        self.rows[point.row][point.column]
    }

    /// Returns the bit of `point` in a cell mask, or 0 for a start, exit, key or door symbol, which
    /// `{route_grid}` never replaces.
    pub fn get_cell_bit(&self, point: Point) -> u64 {
        let is_replaceable = !self.get_symbol(point).is_ascii_alphabetic();
        u64::from(is_replaceable) << (point.row * self.rows[0].len() + point.column)
    }

    /// Returns the cost of entering `point` by a move of weight 1.
    pub fn get_cell_cost(&self, point: Point) -> u64 {
        match self.get_symbol(point) {
            '_' => 0,
            '~' => 3,
            symbol => symbol.to_digit(10).map_or(1, |digit| u64::from(digit) * self.digit_scale),
        }
    }

    /// Returns the minimum-cost route to the exit that is first in tie-break order.
    pub fn find_best_route(&self) -> Option<Route> {
        self.find_best_route_to(self.exit)
    }

    /// Returns the minimum-cost route to `target`, by a uniform-cost search whose queue holds
    /// complete routes and is ordered by the tie-break rule.
    pub fn find_best_route_to(&self, target: Point) -> Option<Route> {
        let allows_zero_cost = self.has_rule(Rule::ZeroCosts)
            || self.has_rule(Rule::NumberCosts)
            || self.moves.iter().any(|next_move| next_move.weight == 0);
        let mut queue = BTreeSet::from([(0, 0, Vec::<usize>::new(), self.get_start_state())]);
        let mut visited = BTreeSet::new();
        loop {
            let (cost, _, move_indexes, state) = queue.pop_first()?;
            if state.point == target {
                let move_ids = move_indexes.iter().map(|&index| self.moves[index].id).collect();
                return Some(Route { cost, move_ids });
            }
            if !visited.insert(state) {
                continue;
            }
            for (index, &next_move) in self.moves.iter().enumerate() {
                if let Some((next_state, move_cost)) = self.apply_move(state, next_move) {
                    let route = [&move_indexes[..], &[index]].concat();
                    let step_count = if allows_zero_cost { route.len() } else { 0 };
                    queue.insert((cost + move_cost, step_count, route, next_state));
                }
            }
        }
    }

    /// Maps the cell mask of each route that costs at most `max_cost` to the step count of the
    /// cheapest route with that mask. Takes exponential time.
    pub fn list_route_masks(&self, max_cost: u64) -> BTreeMap<u64, usize> {
        let start_entry = (0, 0, self.get_cell_bit(self.start), self.get_start_state());
        let mut queue = BTreeSet::from([start_entry]);
        let (mut visited, mut step_counts) = (BTreeSet::new(), BTreeMap::new());
        while let Some((cost, step_count, mask, state)) = queue.pop_first() {
            if cost > max_cost || !visited.insert((mask, state)) {
                continue;
            }
            if state.point == self.exit {
                step_counts.entry(mask).or_insert(step_count);
                continue;
            }
            for &next_move in &self.moves {
                if let Some((next_state, move_cost)) = self.apply_move(state, next_move) {
                    let next_mask = mask | self.get_cell_bit(next_state.point);
                    queue.insert((cost + move_cost, step_count + 1, next_mask, next_state));
                }
            }
        }
        step_counts
    }

    /// Returns the cost and the cell mask of `move_ids`, or `None` if a move is illegal or the
    /// route does not end at the exit.
    pub fn replay_route(&self, move_ids: &[usize]) -> Option<(u64, u64)> {
        let (mut state, mut cost) = (self.get_start_state(), 0);
        let mut mask = self.get_cell_bit(self.start);
        for &id in move_ids {
            let next_move = self.moves.iter().find(|next_move| next_move.id == id)?;
            let (next_state, move_cost) = self.apply_move(state, *next_move)?;
            (state, cost) = (next_state, cost + move_cost);
            mask |= self.get_cell_bit(state.point);
        }
        (state.point == self.exit).then_some((cost, mask))
    }

    fn has_rule(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    fn get_start_state(&self) -> State {
        State { point: self.start, key_mask: 0, break_count: 0, heading: self.heading }
    }

    /// Returns the state after `next_move` and the cost of the move, or `None` if it is illegal.
    fn apply_move(&self, state: State, next_move: WeightedMove) -> Option<(State, u64)> {
        let (row_delta, column_delta) = OFFSETS[next_move.id];
        let row = state.point.row.checked_add_signed(row_delta)?;
        let column = state.point.column.checked_add_signed(column_delta)?;
        let mut next_state = State { point: Point { row, column }, ..state };
        match self.rows.get(row)?.get(column)? {
            '#' if state.break_count == self.max_break_count => return None,
            '#' => next_state.break_count += 1,
            'a' => next_state.key_mask |= 1,
            'b' => next_state.key_mask |= 2,
            'A' if state.key_mask & 1 == 0 => return None,
            'B' if state.key_mask & 2 == 0 => return None,
            _ => {}
        }
        let corner_symbols =
            [self.rows[row][state.point.column], self.rows[state.point.row][column]];
        let is_diagonal = row_delta.abs() == 1 && column_delta.abs() == 1;
        if self.has_rule(Rule::NoCornerCutting) && is_diagonal && corner_symbols.contains(&'#') {
            return None;
        }
        let quarter_turn_count =
            state.heading.map_or(0, |heading| [0, 1, 2, 1][heading.abs_diff(next_move.id)]);
        next_state.heading = self.turn_cost.map(|_| next_move.id);
        let entry_cost = next_move.weight * self.get_cell_cost(next_state.point);
        Some((next_state, entry_cost + quarter_turn_count * self.turn_cost.unwrap_or(0)))
    }
}

/// Formats `move_ids` as `{moves}` does under [`StateMaze::format_options`].
pub fn format_moves(move_ids: &[usize]) -> String {
    move_ids.iter().map(|&id| MOVE_NAMES[id]).collect::<Vec<_>>().join(" ")
}
