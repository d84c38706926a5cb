//! Mutation fuzzing of inputs, outputs and format files. Each mutant must produce an answer, a
//! verdict or a single-line error, and never a panic.

use solver::format::Format;
use solver::format::judges::JUDGES;
use solver::options::format_file::parse_format_file;
use solver::random::Random;

use crate::golden::cases::load_golden_cases;
use crate::support::harness::{build_format, get_verdict, split_arguments, try_solve};
use crate::support::table::{decode_escapes, load_table};

/// The strings that a mutation can insert.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n\n", "\r", " ", "\t", ",", ";", "0", "1", "2", "-", "#", ".", "S", "E", "[", "]", "{",
    "}", "'", "\"", "=", "+", "|", "_", "█", "┼", "\0", "\u{1b}", "\u{feff}", "\u{fe0f}", "maze\n",
    "0 0\n", " to ", "// note", "\\", "99999999999999999999",
];

/// An input to mutate, with its options.
struct CorpusEntry {
    args: Vec<String>,
    input: Vec<u8>,
}

impl CorpusEntry {
    /// Returns whether a mutant could take too long, by enumerating all routes or by listing the
    /// operations for very large jugs.
    fn is_expensive(&self) -> bool {
        let enumerates_routes = |argument: &String| {
            argument == "all"
                || argument.contains("luogu-p1605")
                || argument.contains("luogu-p1238")
        };
        self.args.iter().any(enumerates_routes)
            || self.input.array_windows().any(|window| window == b"00000")
    }
}

/// Returns the inputs of the golden cases and tables that are cheap to solve when mutated.
fn load_corpus() -> Vec<CorpusEntry> {
    let mut corpus = Vec::new();
    for case in load_golden_cases("") {
        corpus.push(CorpusEntry { input: case.read_file("in").into_bytes(), args: case.args });
    }
    for row in ["input-detection.tsv", "puzzles.tsv", "edge-cases.tsv", "rules.tsv"]
        .into_iter()
        .flat_map(load_table)
    {
        let [_, options, input, _] = row.columns;
        let args = split_arguments(&options).into_iter().map(String::from).collect();
        corpus.push(CorpusEntry { args, input: decode_escapes(&input) });
    }
    corpus.retain(|entry| !entry.is_expensive());
    corpus
}

/// Returns `original` with one to three random ranges replaced by a prefix of a fragment.
fn mutate_bytes(original: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..=random.next_index(3) {
        let start_offset = random.next_index(bytes.len() + 1);
        let end_offset = bytes.len().min(start_offset + random.choose_from(&[0, 0, 1, 1, 5, 1000]));
        let fragment = random.choose_from(FRAGMENTS);
        let max_inserted_length = random.choose_from(&[0, 1, 99, 99]);
        bytes.splice(start_offset..end_offset, fragment.bytes().take(max_inserted_length));
    }
    bytes
}

fn is_short_printable_line(message: &str) -> bool {
    message.len() < 600 && !message.contains(char::is_control)
}

#[test]
fn mutated_input_yields_accepted_answer_or_single_line_error() {
    let mut random = Random(1);
    for CorpusEntry { args, input } in load_corpus() {
        let format = build_format(&args.iter().map(String::as_str).collect::<Vec<_>>());
        for _ in 0..30 {
            let mutant = mutate_bytes(&input, &mut random);
            let mutant_text = String::from_utf8_lossy(&mutant);
            match try_solve(&format, &mutant) {
                Ok(output) if output.is_empty() => {}
                Ok(output) => {
                    let verdict = get_verdict(&format, &mutant_text, output);
                    assert!(verdict.starts_with("ok "), "{args:?} on {mutant_text:?}: {verdict}");
                }
                Err(message) => assert!(
                    message.starts_with("line ") && is_short_printable_line(&message),
                    "{args:?} on {mutant_text:?}: {message}"
                ),
            }
        }
    }
}

#[test]
fn mutated_output_yields_single_line_verdict() {
    let mut random = Random(2);
    for case in ["judges", "mixed", "formats"].into_iter().flat_map(load_golden_cases) {
        let format = build_format(&case.args());
        let (input, expected_output) = (case.read_file("in"), case.read_file("out"));
        for _ in 0..100 {
            let mutant = mutate_bytes(expected_output.as_bytes(), &mut random);
            let verdict = get_verdict(&format, &input, &mutant);
            assert!(
                !verdict.starts_with("FAIL") && is_short_printable_line(&verdict),
                "{} on {mutant:?}: {verdict}",
                case.path.display()
            );
        }
    }
}

#[test]
fn mutated_format_compiles_or_reports_location() {
    let mut random = Random(3);
    for judge in JUDGES.iter().cycle().take(5000) {
        let mutant = mutate_bytes(judge.format_text.as_bytes(), &mut random);
        let mutant_text = String::from_utf8_lossy(&mutant);
        if let Err(error) = parse_format_file("FILE", &mutant_text).and_then(Format::new) {
            let message = error.to_string();
            assert!(
                message.contains("FILE, line ") && is_short_printable_line(&message),
                "{mutant_text:?}: {message}"
            );
        }
    }
}
