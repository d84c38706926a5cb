//! Format detection for mazes: every textual representation of a maze yields the same answer,
//! unless it is ambiguous and rejected.

use std::iter;

use solver::algorithms::maze::point::Point;
use solver::generate::maze::editable_grid::{EditableGrid, Pattern};
use solver::puzzles::maze::symbols::CellKind;
use solver::random::Random;

use crate::reference::maze::{
    DEFAULT_ORDER, find_shortest_route, format_route, format_rows, generate_maze, generate_point,
    is_on_border,
};
use crate::support::harness::{
    assert_answers, assert_same_text, build_format, run_solver, solve_input, try_solve,
};

const WALL_SYMBOLS: [char; 13] = ['#', '█', '%', '@', 'X', 'x', '*', '1', '2', '+', '-', '|', 'o'];
const CELL_SEPARATORS: [&str; 8] = ["", " ", ",", ", ", ";", "\t", " , ", "\u{a0}"];
const ENDPOINT_FIELDS: &str = "{from_row} {from_col} {to_row} {to_col}";

/// A random maze with its expected output.
struct MazeSample {
    maze: EditableGrid,
    expected: String,
    /// The source of the random choices for this maze's representation.
    random: Random,
}

/// Returns 1,500 samples, each with an independent seed that is derived from `seed`.
fn generate_samples(seed: u64) -> impl Iterator<Item = MazeSample> {
    (0..1500).map(move |sample_index| {
        let mut random = Random(seed << 32 | sample_index);
        let row_count = 2 + random.next_index(6);
        let column_count = random.choose_from(&[4, 5, 8, 13, 64, 65, 130]);
        let maze = generate_maze(row_count, column_count, &mut random);
        MazeSample { expected: get_expected_output(&maze), maze, random }
    })
}

/// Returns the reference solver's route for `maze` in the default output format.
fn get_expected_output(maze: &EditableGrid) -> String {
    format_route(find_shortest_route(maze, DEFAULT_ORDER).as_deref())
}

/// Returns default symbols for wall, floor, start and exit. The floor is one of `floor_symbols`.
fn choose_symbols(floor_symbols: &[char], random: &mut Random) -> String {
    let start = random.choose_from(&['S', 's', 'A', 'P']);
    let exit = random.choose_from(&['E', 'e', 'B', 'G', 'g', 'F', 'T']);
    let wall = random.choose_from(&WALL_SYMBOLS);
    String::from_iter([wall, random.choose_from(floor_symbols), start, exit])
}

/// Joins `lines` with random trailing spaces and a random line terminator, and appends a blank
/// line.
fn join_with_random_line_endings(lines: &[String], random: &mut Random) -> String {
    let terminator = random.choose_from(&["\n", "\r\n", "\r\r\n"]);
    let terminate_line = |line: &String| {
        [line.as_str(), random.choose_from(&["", "", " ", "   "]), terminator].concat()
    };
    lines.iter().map(terminate_line).collect::<String>() + terminator
}

/// Asserts the answers to `cases`, which are pairs of input and expected output. The 0/1 grids that
/// are rejected as ambiguous are solved with `--wall 1` instead of `args`.
fn assert_answers_unless_ambiguous(args: &[&str], cases: impl Iterator<Item = (String, String)>) {
    let format = build_format(args);
    let (ambiguous_cases, unambiguous_cases): (Vec<_>, Vec<_>) = cases.partition(|(input, _)| {
        try_solve(&format, input)
            .is_err_and(|error| error.contains("--wall 0") && error.contains("--wall 1"))
    });
    assert_answers(args, &unambiguous_cases);
    assert_answers(&["--wall", "1"], &ambiguous_cases);
}

#[test]
fn visible_floor_parses_with_any_separator_and_heading() {
    let cases = generate_samples(1).map(|MazeSample { maze, expected, mut random }| {
        let separator = random.choose_from(&CELL_SEPARATORS);
        let mut lines =
            format_rows(&maze, &choose_symbols(&['0', 'O', '.'], &mut random), separator);
        for line in &mut lines {
            line.insert_str(0, random.choose_from(&["", "", " ", "\t"]));
            if separator == "," {
                line.push_str(random.choose_from(&["", ","]));
            }
        }
        let size_line = &*format!("{} {}", maze.row_count, maze.column_count);
        let headings = [&[][..], &[size_line], &[size_line, ""], &["maze"], &["MAZE", size_line]];
        let heading = random.choose_from(&headings);
        lines.splice(..0, heading.iter().map(|&line| line.into()));
        if maze.row_count == maze.column_count && heading.is_empty() && !separator.is_empty() {
            lines.insert(0, maze.row_count.to_string());
        }
        (join_with_random_line_endings(&lines, &mut random), expected)
    });
    assert_answers_unless_ambiguous(&["--maze"], cases);
}

#[test]
fn space_floor_parses_with_border_or_size_line() {
    let cases = generate_samples(2).filter_map(|MazeSample { maze, expected, mut random }| {
        let symbols = choose_symbols(&[' '], &mut random).replace(['1', '2'], "#");
        let separator = random.choose_from(&["", "", " "]);
        let mut lines = format_rows(&maze.with_wall_border(), &symbols, separator);
        let indent = random.choose_from(&["", "  ", "\t"]);
        // Pasting text often removes the indentation of its first line.
        let unindented_line_count = usize::from(random.next_bool(20));
        for line in &mut lines[unindented_line_count..] {
            line.insert_str(0, indent);
        }
        let is_unmarked_floor =
            |point| maze.get(point) == CellKind::Floor && point != maze.start && point != maze.exit;
        if random.next_bool(40) && maze.column_count <= 64 {
            lines = vec![format!("{} {}", maze.row_count, maze.column_count)];
            lines.extend(format_rows(&maze, &symbols, "").iter().map(|row| row.trim_end().into()));
        } else if !maze.iter_points().any(is_unmarked_floor) {
            return None;
        }
        Some((join_with_random_line_endings(&lines, &mut random), expected))
    });
    assert_answers(&[], &cases.collect::<Vec<_>>());
}

/// Without a border or a size line, either every space is floor or the input is rejected.
#[test]
fn borderless_space_floor_parses_literally_or_is_rejected() {
    let (format, mut rejected_count) = (build_format(&[]), 0);
    for MazeSample { maze, expected, .. } in generate_samples(6) {
        let lines = format_rows(&maze, "# SE", "");
        let has_blank_alternate_columns = [0, 1].into_iter().any(|parity| {
            lines.iter().all(|line| line.bytes().skip(parity).step_by(2).all(|byte| byte == b' '))
        });
        let is_blank_row = |row: usize| lines[row].bytes().all(|byte| byte == b' ');
        let is_blank_column =
            |column: usize| lines.iter().all(|row| row.as_bytes()[column] == b' ');
        let has_blank_edge = [0, maze.row_count - 1].into_iter().any(is_blank_row)
            || [0, maze.column_count - 1].into_iter().any(is_blank_column);
        // The detector reads these as space-separated cells and as a margin, respectively.
        if has_blank_alternate_columns || (has_blank_edge && maze.row_count > 2) {
            continue;
        }
        match try_solve(&format, lines.join("\n")) {
            Ok(actual) => assert_same_text(&lines.join("|\n"), &actual, &expected),
            Err(_) => rejected_count += 1,
        }
    }
    assert!(rejected_count < 15, "expected fewer than 15 rejections, found {rejected_count}");
}

/// A blank line or a comment between the start and the exit must not produce two mazes.
#[test]
fn maze_split_between_endpoints_is_rejected() {
    for MazeSample { maze, mut random, .. } in generate_samples(7) {
        if maze.start.row == maze.exit.row {
            continue;
        }
        let mut lines = format_rows(&maze, "#.SE", random.choose_from(&["", " "]));
        let inserted_line = random.choose_from(&["", " ", "// half way"]);
        lines.insert(maze.start.row.max(maze.exit.row), inserted_line.into());
        let input = lines.join("\n");
        assert!(try_solve(&build_format(&[]), &input).is_err(), "{input}");
    }
}

/// If 1 is floor in a solvable maze that has a wall on its border, the default interpretation of 1
/// as wall must not produce `impossible`.
#[test]
fn inverted_binary_grid_requires_wall_option() {
    let mut rejected_count = 0;
    for MazeSample { maze, expected, .. } in generate_samples(8) {
        if expected.lines().count() <= 3 {
            continue;
        }
        let input = format_rows(&maze, "01SE", "").join("\n");
        assert_eq!(solve_input(&["--wall", "0"], &input), expected);
        let is_border_wall =
            |point| is_on_border(&maze, point) && maze.get(point) == CellKind::Wall;
        match try_solve(&build_format(&[]), &input) {
            Ok(actual) => {
                assert!(
                    actual != "impossible\n" || !maze.iter_points().any(is_border_wall),
                    "{input}"
                );
            }
            Err(error) => rejected_count += usize::from(error.contains("--wall 0")),
        }
    }
    assert!(rejected_count > 300, "expected more than 300 rejections, found {rejected_count}");
}

/// The symbols and the room size of a thin-wall drawing.
#[derive(Clone, Copy)]
struct DrawingStyle {
    post: char,
    horizontal_wall: char,
    vertical_wall: char,
    /// The width of a room, in characters.
    room_width: usize,
    /// The height of a room, in lines.
    room_height: usize,
}

impl DrawingStyle {
    /// Chooses a style with rooms of 1 to `max_room_width` characters and 1 or 2 lines. Each of
    /// `symbol_sets` is a post, a horizontal wall and a vertical wall.
    fn generate_random(
        symbol_sets: &[[char; 3]],
        max_room_width: usize,
        random: &mut Random,
    ) -> Self {
        let [post, horizontal_wall, vertical_wall] = random.choose_from(symbol_sets);
        let room_width = 1 + random.next_index(max_room_width);
        let room_height = 1 + random.next_index(2);
        Self { post, horizontal_wall, vertical_wall, room_width, room_height }
    }
}

/// A maze of rooms that are separated by thin walls.
struct RoomMaze {
    row_count: usize,
    column_count: usize,
    /// The coordinates of the start room and the exit room.
    endpoints: [Point; 2],
    /// One cell per room, wall and post. Rooms have an odd row and an odd column.
    lattice: EditableGrid,
}

impl RoomMaze {
    /// Generates a maze of 2 to `max_side` rooms per side. Returns `None` if the two random
    /// endpoints are the same room.
    fn generate_random(max_side: usize, random: &mut Random) -> Option<Self> {
        let [row_count, column_count] = [(); 2].map(|()| 2 + random.next_index(max_side - 1));
        let endpoints = [(); 2].map(|()| generate_point(row_count, column_count, random));
        let [start, exit] =
            endpoints.map(|room| Point { row: 2 * room.row, column: 2 * room.column });
        if start == exit {
            return None;
        }
        let pattern = random.choose_from(&[Pattern::Perfect, Pattern::Braided]);
        let lattice = EditableGrid::new(pattern, 2 * row_count - 1, 2 * column_count - 1, random)
            .with_endpoints(start, exit)
            .with_wall_border();
        Some(Self { row_count, column_count, endpoints, lattice })
    }

    /// Returns the reference solver's route, with one move per room.
    fn get_expected_output(&self) -> String {
        let route: Option<Vec<_>> = find_shortest_route(&self.lattice, DEFAULT_ORDER)
            .map(|route| route.into_iter().step_by(2).collect());
        format_route(route.as_deref())
    }

    fn format_size_line(&self) -> String {
        format!("{} {}\n", self.row_count, self.column_count)
    }

    /// Renders the maze with posts and walls, and marks the endpoints with `S` and `E`.
    fn render_with_posts(&self, style: DrawingStyle) -> String {
        let lattice = &self.lattice;
        let mut text = String::new();
        for row in 0..lattice.row_count {
            for line_index in 0..[1, style.room_height][row % 2] {
                for column in 0..lattice.column_count {
                    let point = Point { row, column };
                    let symbol = match (lattice.get(point), row % 2, column % 2) {
                        (_, 0, 0) => style.post,
                        (CellKind::Wall, 0, _) => style.horizontal_wall,
                        (CellKind::Wall, ..) => style.vertical_wall,
                        _ => ' ',
                    };
                    text.push(match line_index {
                        0 if point == lattice.start => 'S',
                        0 if point == lattice.exit => 'E',
                        _ => symbol,
                    });
                    text.extend(iter::repeat_n(symbol, [0, style.room_width - 1][column % 2]));
                }
                text.push('\n');
            }
        }
        text
    }

    /// Renders the maze with underscores, one line per row of rooms, and without markers.
    fn render_with_underscores(&self) -> String {
        let is_wall = |row, column| self.lattice.get(Point { row, column }) == CellKind::Wall;
        let mut text = String::new();
        for row in (0..self.lattice.row_count).step_by(2) {
            text.extend((0..self.lattice.column_count).map(|column| match column % 2 {
                0 if row > 0 && is_wall(row - 1, column) => '|',
                1 if is_wall(row, column) => '_',
                _ => ' ',
            }));
            text.push('\n');
        }
        text
    }

    /// Returns pairs of an input template and a matching input that contains `drawing`.
    fn list_templated_inputs(&self, drawing: &str) -> Vec<(String, String)> {
        let Self { row_count, column_count, endpoints: [start, exit], .. } = self;
        let endpoint_line =
            format!("{} {} {} {}\n", start.row, start.column, exit.row, exit.column);
        let mut inputs = vec![
            ("{grid}".to_owned(), format!("{drawing}\n")),
            ("{rows} {cols} {grid}".into(), self.format_size_line() + drawing),
            ("{cols} {grid} END".into(), format!("{column_count}\n{drawing}END\n")),
            ("Room {skip} {grid} ---".into(), format!("Room A\n{drawing}---\n")),
            ("{skip} {grid} -1".into(), format!("one\n{drawing}-1\n")),
            (format!("{{rows={row_count}}} {{cols={column_count}}} {{grid}}"), drawing.into()),
            (format!("{ENDPOINT_FIELDS} {{grid}}"), format!("{endpoint_line}{drawing}")),
            (
                format!("{{rows}} {{grid}} {ENDPOINT_FIELDS}"),
                format!("{row_count}\n{drawing}{endpoint_line}"),
            ),
        ];
        if row_count == column_count {
            inputs.push(("{side} {grid}".into(), format!("{row_count}\n{drawing}")));
        }
        inputs
    }
}

#[test]
fn drawing_route_has_one_move_per_room() {
    let symbol_sets = [['+', '-', '|'], ['o', '-', '|'], ['┼', '─', '│'], ['╬', '═', '║']];
    let mut random = Random(9);
    for _ in 0..600 {
        let Some(maze) = RoomMaze::generate_random(8, &mut random) else { continue };
        let style = DrawingStyle::generate_random(&symbol_sets, 5, &mut random);
        let heading = random.choose_from(&["", "Level 3\n", &maze.format_size_line()]).to_owned();
        let input = heading + &maze.render_with_posts(style);
        assert_same_text(&input, &solve_input(&[], &input), &maze.get_expected_output());
    }
}

#[test]
fn drawing_has_same_answer_with_and_without_template() {
    let symbol_sets = [['+', '-', '|'], ['o', '-', '|'], ['┼', '─', '│'], [' ', '-', '|']];
    let (mut random, mut ambiguous_count) = (Random(11), 0);
    for _ in 0..1500 {
        let Some(maze) = RoomMaze::generate_random(6, &mut random) else { continue };
        // Every input contains the maze twice.
        let expected = maze.get_expected_output().repeat(2);

        let style = DrawingStyle::generate_random(&symbol_sets, 3, &mut random);
        let has_markers = random.next_bool(80);
        let drawing = if has_markers {
            maze.render_with_posts(style)
        } else {
            maze.render_with_underscores()
        };
        let indent = random.choose_from(&["", "  ", "\t"]);
        let terminator = random.choose_from(&["\n", "\r\n"]);
        let is_trimmed = random.next_bool(50);
        let drawing: String = drawing
            .lines()
            .flat_map(|line| [indent, if is_trimmed { line.trim_end() } else { line }, terminator])
            .collect();

        let [start, exit] = maze.endpoints.map(|room| format!("{},{}", room.row, room.column));
        let endpoint_args = if has_markers { &[][..] } else { &["--from", &start, "--to", &exit] };
        let sized_input = (maze.format_size_line() + &drawing).repeat(2);
        assert_same_text(&sized_input, &solve_input(endpoint_args, &sized_input), &expected);

        // Without posts, the walls may also lie on a coarser lattice, which only a size excludes.
        let unsized_input = format!("{drawing}\n").repeat(2);
        let unsized_answer = try_solve(&build_format(endpoint_args), &unsized_input).ok();
        if unsized_answer.as_ref() != Some(&expected) {
            assert!(style.post == ' ' || !has_markers, "{drawing}");
            let args = [endpoint_args, &["--input", "{grid}", "--cases", "many"]].concat();
            let actual = try_solve(&build_format(&args), &unsized_input).ok();
            assert_eq!(actual, unsized_answer, "{drawing}");
            ambiguous_count += 1;
            continue;
        }

        let templated_inputs = maze.list_templated_inputs(&drawing);
        let (template, input) = &templated_inputs[random.next_index(templated_inputs.len())];
        let endpoint_args = if template.contains(ENDPOINT_FIELDS) { &[] } else { endpoint_args };
        let args = [endpoint_args, &["--input", template, "--cases", "many"]].concat();
        let actual = solve_input(&args, &input.repeat(2));
        assert_same_text(&format!("{template}\n{input}"), &actual, &expected);
    }
    assert!(ambiguous_count < 75, "expected under 75 ambiguous drawings, found {ambiguous_count}");
}

/// The first 4 lines alone could be read as 3 rows of rooms, but line 4 is not a bottom wall.
#[test]
fn fixed_size_box_drawing_is_parsed_completely() {
    let drawing = "┼──┼──┼\n│  │  │\n│  │  │\n┼  ┼  ┼\n│S    │\n│     │\n\
                   ┼  ┼  ┼\n│  │E │\n│  │  │\n┼──┼──┼\n";
    let args = ["--steps", "--input", "{rows=3} {cols=2} {grid}", "--cases", "many"];
    assert_eq!(solve_input(&args, drawing), "2\n");
}

/// Rows beyond the lookahead window are parsed with the layout that was detected within it.
#[test]
fn grid_beyond_lookahead_parses_with_any_separator() {
    let mut random = Random(10);
    for (symbols, separator, quote) in [
        ("# SE", "", ""),
        ("█ SE", "", ""),
        ("X SE", " ", ""),
        ("20SE", ", ", ""),
        ("#.SE", "\",\"", "\""),
        ("#.SE", "", "\""),
    ] {
        let maze = EditableGrid::new(Pattern::Braided, 1101, 1001, &mut random).with_wall_border();
        let rows = format_rows(&maze, symbols, separator);
        let lines: Vec<_> = rows.iter().map(|row| format!("  {quote}{row}{quote}")).collect();
        let actual = solve_input(&[], &lines.join("\n"));
        assert_same_text(symbols, &actual, &get_expected_output(&maze));
    }
}

#[test]
fn row_beyond_declared_size_is_rejected_at_any_height() {
    for row_count in [3, 100_000] {
        let input = format!("{row_count} 2\nS.\n{}E.\n", "..\n".repeat(row_count - 2));
        assert_eq!(solve_input(&["--steps"], &input), format!("{}\n", row_count - 1));
        let output = run_solver(&["--steps"], input + "..\n");
        assert_eq!(output.exit_code, Some(1));
        assert!(output.stderr.contains("line 1: "), "{output:?}");
        assert!(output.stderr.contains(&format!(" {row_count}")), "{output:?}");
    }
}

/// The size line `1 1` of the second maze is also a valid row of the first.
#[test]
fn size_line_resembling_row_ends_maze_at_any_height() {
    for row_count in [3, 100_000] {
        let input = format!("{row_count} 2\n0 1\n{}1 1\n0\n", "0 0\n".repeat(row_count - 1));
        assert_eq!(solve_input(&["--steps"], &input), format!("{row_count}\n0\n"));
    }
}

/// The fast path for a maze with the layout of its predecessor must validate more than the length
/// of each row.
#[test]
fn malformed_row_is_rejected_in_repeated_layout() {
    let format_input = |middle_rows: &str| format!("4 4\nS . # .\n{middle_rows}\n. . . E\n\n");
    let valid_maze = format_input(". . . .\n. . . .");
    for malformed_rows in [". . . .\n.  .  .", ". . . .\n. .#. .", ". . . . . . . ."] {
        let input = valid_maze.repeat(3) + &format_input(malformed_rows) + &valid_maze;
        let output = run_solver(&["--steps"], input);
        assert_eq!((output.exit_code, &*output.stdout), (Some(1), "6\n6\n6\n"), "{malformed_rows}");
    }
}

#[test]
fn array_literals_parse_in_any_syntax() {
    let cases = generate_samples(3).map(|MazeSample { maze, expected, mut random }| {
        let (open_bracket, close_bracket) = random.choose_from(&[("[", "]"), ("{", "}")]);
        let (row_prefix, separator, row_suffix, floor_symbols) = random.choose_from(&[
            (open_bracket, ", ", close_bracket, &['0', '.'][..]),
            (open_bracket, " ", close_bracket, &['0']),
            (open_bracket, ",\n    ", close_bracket, &['0']),
            ("['", "', '", "']", &['.', ' ']),
            ("\"", "", "\"", &['.', ' ']),
        ]);
        let rows = format_rows(&maze, &choose_symbols(floor_symbols, &mut random), separator);
        let rows: Vec<_> =
            rows.iter().map(|row| format!("{row_prefix}{row}{row_suffix}")).collect();
        let (declaration, terminator) = random.choose_from(&[
            ("", ""),
            ("maze = ", ""),
            ("int m[9][9] =\n", ";"),
            ("m = np.array(", ")"),
        ]);
        let padding = random.choose_from(&["", "\n  "]);
        let elements = rows.join(random.choose_from(&[", ", ",\n", ",\n\n"]));
        let literal = [open_bracket, padding, &elements, padding, close_bracket].concat();
        (format!("{declaration}{literal}{terminator}\n\n"), expected)
    });
    assert_answers_unless_ambiguous(&[], cases);
}

#[test]
fn options_override_default_symbols_and_endpoints() {
    for MazeSample { maze, expected, mut random } in generate_samples(4).take(150) {
        let symbols = random.choose_from(&["0134", "🧱⬜🏁🚩", "S.#E", "[_<>"]);
        let [wall, floor, start, exit] =
            [0, 1, 2, 3].map(|index| symbols.chars().nth(index).unwrap().to_string());
        let input = format_rows(&maze, symbols, random.choose_from(&CELL_SEPARATORS)).join("\n");
        let actual = solve_input(&["--wall", &wall, "--from", &start, "--to", &exit], &input);
        assert_same_text(&input, &actual, &expected);

        let unmarked_input = input.replace(&start, &floor).replace(&exit, &floor);
        let [start_coordinates, exit_coordinates] =
            [maze.start, maze.exit].map(|Point { row, column }| format!("{row},{column}"));
        let args = ["--wall", &wall, "--from", &start_coordinates, "--to", &exit_coordinates];
        assert_same_text(&unmarked_input, &solve_input(&args, &unmarked_input), &expected);
    }
}

/// A side length such as 100 is also a valid row of digits of the preceding or the following maze.
#[test]
fn side_length_is_distinguished_from_row() {
    let mut random = Random(5);
    let mut cases = Vec::new();
    for (preceding_row, side) in [("...", 100), ("0000", 101), ("00", 10)] {
        for separator in ["", " "] {
            let preceding_input = format!("1 {}\n{preceding_row}\n", preceding_row.len());
            cases.push((preceding_input, "right\n".repeat(preceding_row.len() - 1) + "success\n"));
            let maze = generate_maze(side, side, &mut random);
            let input = format!("{side}\n{}\n", format_rows(&maze, "20SE", separator).join("\n"));
            cases.push((input, get_expected_output(&maze)));
        }
    }
    assert_answers(&[], &cases);
}

#[test]
fn case_count_is_distinguished_from_row() {
    let input = format!("100\n{}", "1 3\nS.E\n".repeat(100));
    assert_eq!(solve_input(&["--steps"], &input), "2\n".repeat(100));
}

/// The varying indentation makes lines and multibyte characters cross the boundary of the read
/// buffer at every offset.
#[test]
fn lines_parse_across_buffer_boundaries() {
    let cases: Vec<_> = (0..20_000)
        .map(|index| (format!("{}3\u{2003}5 4\r\n", " ".repeat(index % 67)), "6\n".into()))
        .collect();
    assert_answers(&["--steps"], &cases);
}

#[test]
fn line_length_limit_is_inclusive() {
    const MAX_LINE_BYTES: usize = 16 << 20;
    let format_row = |length: usize| format!("S{}E\r\n", ".".repeat(length - 2));
    let actual = solve_input(&["--steps"], &format_row(MAX_LINE_BYTES));
    assert_eq!(actual, format!("{}\n", MAX_LINE_BYTES - 1));

    let output = run_solver(&["--steps"], format!("3 5 4\n\n{}", format_row(MAX_LINE_BYTES + 1)));
    assert_eq!((output.exit_code, &*output.stdout), (Some(1), "6\n"));
    assert!(output.stderr.starts_with("solver: line 3: "), "{output:?}");
    assert!(output.stderr.contains("16 MiB"), "{output:?}");
}

#[test]
fn drawing_beyond_lookahead_is_parsed_completely() {
    let row_count = 40_000;
    let middle_rows = "+ + +\n|   |\n".repeat(row_count - 2);
    let drawing = format!("+-+-+\n|S  |\n{middle_rows}+ + +\n|E  |\n+-+-+\n");
    assert_eq!(solve_input(&["--steps"], &drawing), format!("{}\n", row_count - 1));
}

#[test]
fn space_floor_parses_with_trailing_spaces_trimmed() {
    let input = format!("S{}#\n{}E\n", " ".repeat(500), " #\n".repeat(500));
    assert_eq!(solve_input(&["--steps"], &input), "501\n");
}
