//! The hints in parse errors: applying a suggested option or edit yields the correct answer.

use solver::random::Random;

use crate::support::harness::{build_format, solve_input, split_arguments, try_solve};

/// The symbols for wall, floor, start and exit in a generated grid.
const CANONICAL_SYMBOLS: &str = "#.SE";

/// Solves `input` with `--steps`. If the error ends in `try: OPTIONS`, retries with those options.
fn solve_with_suggested_options(input: &str) -> Result<String, String> {
    try_solve(&build_format(&["--steps"]), input).or_else(|message| {
        let Some((_, options)) = message.split_once("try: ") else { return Err(message) };
        Ok(solve_input(&[&["--steps"], &split_arguments(options)[..]].concat(), input))
    })
}

#[test]
fn suggested_option_resolves_parse_error() {
    for (input, option, expected_steps) in [
        ("1 1 1 1\n0 1 0 1\n0 1 0 1\n1 1 1 1", "--wall 0", "6"),
        ("S110\n0010\n001E", "--wall 0", "5"),
        ("S110\n0010\n001E", "--wall 1", "impossible"),
        ("4 4\n1000\n1101\n1100\n0111", "--wall 0", "6"),
        ("2 2 2\n2 0 2\n2 0 2\n0 0 2", "--maze", "1"),
        ("3\n1 1 0\n1 1 0\n1 1 1", "--jugs", "0\n0\n1"),
        ("0 0 1 0", "--maze", "impossible"),
        ("S..\n\n...", "--maze", "2\n2"),
        ("%%%%%%%\n%. P .%\n%%%%%%%", "--to .", "2"),
    ] {
        let message = try_solve(&build_format(&["--steps"]), input).unwrap_err();
        assert!(message.contains(option), "{input}\n{message}");
        let args = [&["--steps"], &split_arguments(option)[..]].concat();
        assert_eq!(solve_input(&args, input).trim_end(), expected_steps, "{input}\n{message}");
    }
}

#[test]
fn suggested_template_resolves_parse_error() {
    for (input, expected_steps) in [
        ("2 3\n0 0\n1 2\n0 1 1\n0 0 0", "3\n"),
        ("4 2\n0 0\n3 1\n0 1 1 1\n0 0 0 0", "4\n"),
        ("2 4 0 0 1 3\n....\n#...", "4\n"),
        ("3\n4\nS...\n....\n...E", "5\n"),
        ("....\n#...\n0 0\n1 2", "3\n"),
        ("2 3\n...\n#..\n0 0 1 1", "2\n"),
    ] {
        let message = try_solve(&build_format(&["--steps"]), input).unwrap_err();
        assert!(message.contains("try: --input "), "{input}\n{message}");
        assert_eq!(solve_with_suggested_options(input).unwrap(), expected_steps, "{input}");
    }
}

#[test]
fn suggested_edit_resolves_parse_error() {
    for (input, hint_keyword, edited_input, expected_steps) in [
        ("S E\n# #", "ROWS COLS", "2 3\nS E\n# #", "2"),
        ("S E\n# #", "ROWS COLS", "2 2\nS E\n# #", "1"),
        ("#,S,\n#,#,\n#,E,", "floor symbol", "#,S,.\n#,#,.\n#,E,.", "4"),
        ("#,S,\n#,#,\n#,E,", "ROWS COLS", "3 2\n#,S,\n#,#,\n#,E,", "impossible"),
        ("S...\n###.\n\n....\nE##.", "remove", "S...\n###.\n....\nE##.", "9"),
        ("S..\n...\n\n...\n..E", "each maze", "maze\nS..\n...\n\nmaze\n...\n..E", "3\n3"),
        ("S#\n E#", "ROWS COLS", "2 3\nS#\n E#", "2"),
        ("3 2\n000\n110", "swap", "2 3\n000\n110", "3"),
        ("Round 2 of 3\nS.E", "//", "// Round 2 of 3\nS.E", "2"),
        ("3 1,000 3", "comma", "3 1000 3", "2"),
        ("+-+-+\n|X E|\n+-+-+", "remove", "+-+-+\n|  E|\n+-+-+", "1"),
        ("...S <- start\n.##.\n...E", "//", "...S // <- start\n.##.\n...E", "2"),
        ("river ann bob\nann eats bib", "bob", "river ann bob\nann eats bob", "impossible"),
    ] {
        let message = try_solve(&build_format(&[]), input).unwrap_err();
        assert!(message.contains(hint_keyword), "{input}\n{message}");
        let steps = solve_input(&["--steps"], edited_input);
        assert_eq!(steps.trim_end(), expected_steps, "{edited_input}");
    }
}

/// Returns a random maze in [`CANONICAL_SYMBOLS`] whose border is all walls.
fn generate_enclosed_grid(random: &mut Random) -> Vec<Vec<char>> {
    let row_count = 5 + random.next_index(6);
    let column_count = 5 + random.next_index(6);
    let mut grid = vec![vec!['#'; column_count]; row_count];
    for row in &mut grid[1..row_count - 1] {
        row[1..column_count - 1].fill_with(|| if random.next_index(4) == 0 { '#' } else { '.' });
    }
    grid[2][1..3].fill('.');
    grid[1][1 + random.next_index(column_count - 2)] = 'S';
    grid[row_count - 2][1 + random.next_index(column_count - 2)] = 'E';
    grid
}

/// Formats each row of `grid`, with `separator` between cells and with `symbols` substituted for
/// [`CANONICAL_SYMBOLS`].
fn format_rows(grid: &[Vec<char>], symbols: &[char], separator: &str) -> Vec<String> {
    let format_cell = |&cell: &char| symbols[CANONICAL_SYMBOLS.find(cell).unwrap()].to_string();
    grid.iter().map(|row| row.iter().map(format_cell).collect::<Vec<_>>().join(separator)).collect()
}

#[test]
fn arbitrary_symbols_yield_correct_answer_or_error() {
    let alphabet: Vec<_> =
        "abcdhkmnqwzCDHMWZ3456789$&?!~^<>:_=/\\█░▓🧱🐭#%@*xX+-|o12".chars().collect();
    let mut random = Random(20);
    let mut rejections = Vec::new();
    for _ in 0..1500 {
        let grid = generate_enclosed_grid(&mut random);
        let mut symbols = [(); 4].map(|()| random.choose_from(&alphabet));
        symbols[1] = random.choose_from(&[symbols[1], '.', '0']);
        if (1..4).any(|index| symbols[..index].contains(&symbols[index])) {
            continue;
        }
        let size_line = format!("{} {}\n", grid.len(), grid[0].len());
        let rows = format_rows(&grid, &symbols, random.choose_from(&["", "", " ", ","]));
        let input = format!("{}{}\n", random.choose_from(&["", &size_line]), rows.join("\n"));
        let canonical_input = grid.iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
        let expected_steps = solve_input(&["--steps"], &canonical_input);
        match solve_with_suggested_options(&input) {
            Ok(steps) => assert_eq!(steps, expected_steps, "{input}"),
            // An unsolvable maze gets no hint.
            Err(_) if expected_steps == "impossible\n" => {}
            Err(message) => rejections.push(format!("{input}{message}")),
        }
    }
    assert!(rejections.len() < 30, "{} rejected:\n{}", rejections.len(), rejections.join("\n"));
}

/// A trailing `//` comment is ignored, and any other trailing text is an error.
#[test]
fn row_with_trailing_text_is_never_dropped() {
    const SYMBOLS_AND_SEPARATORS: [(&str, &str); 5] =
        [("#.SE", ""), ("#.SE", " "), ("10SE", ","), ("10SE", ""), ("XOAB", "")];
    const SUFFIXES: [&str; 7] =
        ["  // start", "// 2", " <- the exit", "  # top wall", " start", " <--", " (3)"];
    let mut random = Random(21);
    for _ in 0..2000 {
        let mut grid = generate_enclosed_grid(&mut random);
        if random.next_index(2) == 0 {
            grid = grid[1..grid.len() - 1].iter().map(|row| row[1..].to_vec()).collect();
        }
        let (symbols, separator) = random.choose_from(&SYMBOLS_AND_SEPARATORS);
        let mut rows = format_rows(&grid, &symbols.chars().collect::<Vec<_>>(), separator);
        let args = random.choose_from(&[&["--steps"][..], &["--steps", "--wall", "#1X"]]);
        let format = build_format(args);
        let original_output = try_solve(&format, rows.join("\n")).ok();
        let suffix = random.choose_from(&SUFFIXES);
        rows[random.next_index(grid.len())] += suffix;
        let input = rows.join("\n");
        let expected_output = original_output.filter(|_| suffix.contains("//"));
        assert_eq!(try_solve(&format, &input).ok(), expected_output, "{args:?}\n{input}");
    }
}

/// Returns the error message for `input`, and asserts that CRLF line endings do not change it.
#[track_caller]
fn get_error_message(args: &[&str], input: &str) -> String {
    let message = try_solve(&build_format(args), input).expect_err(input);
    assert_eq!(try_solve(&build_format(args), input.replace('\n', "\r\n")), Err(message.clone()));
    message
}

#[track_caller]
fn assert_no_hint(input: &str) {
    let message = get_error_message(&[], input);
    assert!(!message.contains("try:"), "{input}\n{message}");
}

#[test]
fn hint_orders_markers_and_warns_if_direction_is_guessed() {
    for (input, expected_options, is_guess) in [
        ("0 0 1 3\n0 1 1 0\n2 0 0 0\n", "--from 2 --to 3", false),
        ("#####\n#9..#\n#.#4#\n#####\n", "--wall '#' --from 4 --to 9", false),
        ("11111\n13001\n10121\n11111\n", "--from 2 --to 3", false),
        ("WWWcW\nWS..W\nWWWWW\n", "--wall W --from S --to c", false),
        ("WWWEW\nWm..W\nWWWWW\n", "--wall W --from m --to E", false),
        ("#####\n#SPP#\n#PPE#\n#####\n", "--wall '#' --from S --to E", false),
        ("WWWcW\nWm..W\nWWWWW\n", "--wall W --from c --to m", true),
        ("WWWmW\nWc..W\nWWWWW\n", "--wall W --from m --to c", true),
        ("WWW7W\nWm..W\nWWWWW\n", "--wall W --from 7 --to m", true),
        ("WWWBW\nWE..W\nWWWWW\n", "--wall W --from B --to E", true),
        ("e..\n##.\nx..\n", "--wall '#' --from x --to e", true),
    ] {
        let message = get_error_message(&[], input);
        let (explanation, options) = message.split_once("; try: ").expect(&message);
        assert_eq!(options, expected_options, "{input}");
        assert_eq!(explanation.contains("swap"), is_guess, "{input}");
    }
    let message = get_error_message(&["--from", "m"], "WWWcW\nWm..W\nWWWWW\n");
    assert!(message.ends_with("; try: --wall W --from m --to c"), "{message}");
    assert!(!message.contains("swap"), "{message}");
}

#[test]
fn hint_requires_route_in_every_maze() {
    let enclosed_start = "*****\n*S*W*\n***W*\n*WWF*\n*****\n";
    assert_no_hint(enclosed_start);
    assert_eq!(solve_input(&["--steps", "--wall", "W"], enclosed_start), "8\n");
    assert_no_hint("2 3\n0 0\n1 2\n0 1 1\n1 0 0\n");
    assert_no_hint(".#.\n#..\n0 0\n1 2\n");

    let solvable_maze = "WWWWWW\nWm..cW\nWWWWWW\n";
    assert_no_hint(&format!("{solvable_maze}\nWWWWWW\nWm.WcW\nWWWWWW\n"));
    assert_eq!(
        solve_with_suggested_options(&format!("{solvable_maze}\n{solvable_maze}")).unwrap(),
        "3\n3\n"
    );
}

#[test]
fn hint_allows_unsolvable_maze_for_routeless_output() {
    let message = get_error_message(&["--output", "{reached}"], "WWWWWWW\nWm..W.W\nWWWWWWW\n");
    assert!(message.ends_with("try: --wall W --from m"), "{message}");
}

#[test]
fn hint_never_parses_count_line_as_row() {
    for count_line in ["0", "00", "1", "7", "05", "100", "0 0"] {
        assert_no_hint(&format!("{count_line}\nxxxxxx\nxS    \nxxxxxx\n"));
    }
    assert_no_hint("0\nWWWWWW\nWm  cW\nWWWWWW\n");
    assert_eq!(solve_with_suggested_options("3\nWWW\nm.c\nW.W\n").unwrap(), "2\n");
    assert_eq!(solve_with_suggested_options("1\n3 6\nWWWWWW\nWm..cW\nWWWWWW\n").unwrap(), "3\n");
}

#[test]
fn number_column_has_no_hint() {
    for input in ["2\n7\n2\n3\n2\n3\n8\n", "2\n2\n7\n3\n3\n8\n2\n", "12\n10\n10\n15\n11\n"] {
        assert_no_hint(input);
    }
}

#[test]
fn duplicate_start_is_reported() {
    for (options, input, location, symbol) in [
        ("", "S.S\n.#.\n..E\n", "line 1, column 3: ", "'S'"),
        ("", "S.S\n.W.\n..E\n", "line 1, column 3: ", "'S'"),
        ("", "S0S\n010\n00E\n", "line 1, column 3: ", "'S'"),
        ("", "#####\n#S.S#\n###E#\n", "line 2, column 4: ", "'S'"),
        ("", "WWWWW\nWS.SW\nW..EW\nWWWWW\n", "line ", "'S'"),
        ("--from m --to c", "WWWWW\nWm.mW\nW..cW\nWWWWW\n", "line ", "'m'"),
        ("", "m.m\n.#.\n..c\n", "line ", "'m'"),
    ] {
        let message = get_error_message(&split_arguments(options), input);
        assert!(message.starts_with(location) && message.contains(symbol), "{input}\n{message}");
        let is_duplicate = message.contains("second") || message.contains("duplicate");
        assert!(is_duplicate && message.contains("start"), "{input}\n{message}");
        assert!(!message.contains("try:"), "{input}\n{message}");
    }
}

#[test]
fn multi_character_numbers_are_reported_as_grid_cells() {
    for (input, location, cell) in [
        ("0.0,1.0,0.0,0.0\n0.0,0.0,0.0,0.0\n", "line 1, column 1: ", "'0.0'"),
        ("1.0 1.0 1.0\n1.0 0.0 1.0\n", "line 1, column 1: ", "'1.0'"),
        ("0.5,1.5,0.0,0.0,1.0\n", "line 1, column 1: ", "'0.5'"),
        ("0,1,0,0\n0,0.5,0,0\n", "line 2, column 3: ", "'0.5'"),
        ("-1,0,0\n0,0,-1\n", "line 1, column 1: ", "'-1'"),
        ("0,10,0,0\n0,0,0,0\n", "line 1, column 3: ", "'10'"),
        ("2 3\n0,255,0\n0,0,255\n", "line 2, column 3: ", "'255'"),
    ] {
        let message = get_error_message(&[], input);
        assert!(message.starts_with(location) && message.contains(cell), "{input}\n{message}");
        assert!(message.contains("cell") && !message.contains("jug"), "{input}\n{message}");
    }
    for input in ["3.5 5 4\n3 5 4\n", "3,5,-4\n3,5,4\n", "3.5 5 4\n2.5 5 3\n"] {
        assert!(get_error_message(&[], input).contains("jug"), "{input}");
    }
}
