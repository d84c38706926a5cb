//! Strict validation of a test input: its bounds, its promises and its exact whitespace.
//!
//! The solver's lenient parser reads each case. A strict cursor then traverses the same text, and
//! requires it to match the text that the generator would write for that case.

use core::fmt::NumBuffer;
use std::iter;

use crate::error::{Error, Result, SourceLocation, escape_invisible, quote_symbol, quote_text};
use crate::format::Format;
use crate::format::values::CaseCount;
use crate::generate::alphabet::Alphabet;
use crate::generate::case::GeneratedCase;
use crate::generate::generator::Generator;
use crate::generate::kinds::list_kinds;
use crate::io::scanner::{Scanner, describe_encoding_error, is_separator};
use crate::parse::template::{CASE_COUNT, find_sentinel_end, is_end_of_cases};
use crate::template::fields::Bounds;
use crate::template::input::{InputToken, get_leading_literal};

/// Validates the bytes of `input` against `format`, and returns the first error.
pub fn validate_input(format: &Format, input: &[u8]) -> Result<()> {
    let text = str::from_utf8(input).map_err(|error| {
        let valid_prefix = String::from_utf8_lossy(&input[..error.valid_up_to()]);
        let mut cursor = StrictCursor::new(&valid_prefix);
        cursor.skip_bytes(valid_prefix.len());
        cursor.location().to_error(format!("the input {}", describe_encoding_error(input)))
    })?;
    // Without a template, the input may be of any kind. If it is valid for none, the error is that
    // of the kind that matches the longest prefix.
    let mut kinds = vec![None];
    if format.input_template.is_none() {
        let named_kinds = list_kinds(format, &format.possible_puzzles());
        kinds.extend(named_kinds.into_iter().map(|(kind, _)| Some(kind)));
    }
    let mut failures = Vec::new();
    for generator in kinds.into_iter().flat_map(|kind| Generator::new(format, kind)) {
        let mut cursor = StrictCursor::new(text);
        let Err(error) = cursor.expect_input(&generator) else { return Ok(()) };
        failures.push((cursor.remaining_text.len(), error));
    }
    let furthest_failure = failures.into_iter().min_by_key(|&(remaining_bytes, _)| remaining_bytes);
    furthest_failure.map_or(Ok(()), |(_, error)| Err(error))
}

/// A position in the input, which advances only over text that matches exactly.
struct StrictCursor<'a> {
    remaining_text: &'a str,
    line_number: u64,
}

impl<'a> StrictCursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { remaining_text: text, line_number: 1 }
    }

    fn location(&self) -> SourceLocation {
        SourceLocation::from_line(self.line_number)
    }

    fn skip_bytes(&mut self, byte_count: usize) {
        let (skipped_text, remaining_text) = self.remaining_text.split_at(byte_count);
        self.line_number += skipped_text.bytes().filter(|&byte| byte == b'\n').count() as u64;
        self.remaining_text = remaining_text;
    }

    /// Returns the text up to the next separator, without consuming it.
    fn peek_token(&self) -> &'a str {
        self.remaining_text.split(is_separator).next().unwrap_or("")
    }

    /// Consumes and validates the whole input: the header, each case, and the end of the file.
    fn expect_input(&mut self, generator: &Generator<'_>) -> Result<()> {
        let Generator { format, puzzle, config, .. } = generator;
        let mut bytes = self.remaining_text.as_bytes();
        let scanner = &mut Scanner::new(&mut bytes);
        let declared_case_count = match format.case_count {
            CaseCount::One => Some(1),
            CaseCount::Prefixed => Some(CASE_COUNT.read(scanner, "")?),
            CaseCount::Many => None,
        };
        self.expect_text(&generator.format_header(declared_case_count.unwrap_or(0)))?;
        let mut case_count = 0;
        loop {
            let is_finished = match declared_case_count {
                Some(declared_case_count) => case_count == declared_case_count,
                None => {
                    find_sentinel_end(format, scanner)?.is_some()
                        || is_end_of_cases(scanner, case_count)?
                }
            };
            if is_finished {
                break;
            }
            if case_count > 0 {
                self.expect_text(puzzle.get_case_separator(config))?;
            }
            let case_location = self.location();
            let case = puzzle
                .parse_case(config, scanner)
                .map_err(|error| error.with_location(case_location))?;
            puzzle.reject_duplicates(config, self.remaining_text, self.line_number)?;
            self.expect_case(generator, &case)?;
            generator
                .validate_case(&case)
                .map_err(|error| case_location.to_error(error.to_string()))?;
            case_count += 1;
        }
        if !config.template.tokens.contains(&InputToken::Rest) {
            self.expect_text(&generator.format_footer())?;
        }
        if !self.remaining_text.is_empty() {
            return Err(self.create_mismatch_error("the end of the file"));
        }
        check_case_count(format, case_count)
    }

    /// Consumes the text of `case`, including its final newline, and checks each field's bounds.
    fn expect_case(&mut self, generator: &Generator<'_>, case: &GeneratedCase) -> Result<()> {
        let Generator { puzzle, config, .. } = generator;
        let values = puzzle.get_field_values(config, case);
        let template_tokens = &config.template.tokens;
        let initial_text = self.remaining_text;
        for (token_index, template_token) in template_tokens.iter().enumerate() {
            match template_token {
                InputToken::Whitespace(text) | InputToken::Literal(text) => {
                    self.expect_text(text)?;
                }
                InputToken::Number(field) => {
                    let value = values.get(*field).unwrap_or(0);
                    config
                        .check_bounds(*field, value)
                        .map_err(|error| error.with_location(self.location()))?;
                    self.expect_text(value.format_into(&mut NumBuffer::new()))?;
                }
                InputToken::Skip => {
                    // An ignored token ends at a separator, or at the literal that follows it.
                    let token = self.peek_token();
                    let next_literal = get_leading_literal(&template_tokens[token_index + 1..]);
                    let literal_offset =
                        token.find(next_literal).filter(|_| !next_literal.is_empty());
                    self.skip_bytes(literal_offset.unwrap_or(token.len()));
                }
                InputToken::Rest => self.skip_bytes(self.remaining_text.len()),
                InputToken::Body(_) => {
                    let mut body = String::new();
                    puzzle.write_body(config, case, &mut body);
                    self.expect_body(&body, puzzle.get_body_alphabet(config).as_ref())?;
                }
            }
        }
        let case_text = &initial_text[..initial_text.len() - self.remaining_text.len()];
        if case_text.ends_with('\n') { Ok(()) } else { self.expect_text("\n") }
    }

    /// Consumes text that has the whitespace of `body`, and only symbols of `alphabet` if there is
    /// one. The choice among equivalent symbols and the order of walls may differ from `body`.
    fn expect_body(&mut self, body: &str, alphabet: Option<&Alphabet>) -> Result<()> {
        for line in body.split_inclusive('\n') {
            // Most lines are identical, and comparing a whole line is faster than tokenizing it.
            if line.ends_with('\n') && self.remaining_text.starts_with(line) {
                alphabet.map_or(Ok(()), |alphabet| self.check_symbols(line, alphabet))?;
                self.skip_bytes(line.len());
            } else {
                self.expect_tokens(line, alphabet)?;
            }
        }
        Ok(())
    }

    /// Like [`Self::expect_body`], but compares each token of `line` separately.
    fn expect_tokens(&mut self, line: &str, alphabet: Option<&Alphabet>) -> Result<()> {
        for segment in line.split_inclusive(char::is_whitespace) {
            let expected_token = segment.trim_end_matches(char::is_whitespace);
            let actual_token = self.peek_token();
            let is_equivalent = actual_token.chars().count() == expected_token.chars().count()
                || is_canonical_number(actual_token) && is_canonical_number(expected_token);
            if is_equivalent && let Some(alphabet) = alphabet {
                self.check_symbols(actual_token, alphabet)?;
            }
            self.expect_text(if is_equivalent { actual_token } else { expected_token })?;
            self.expect_text(&segment[expected_token.len()..])?;
        }
        Ok(())
    }

    /// Rejects the first symbol of `text` that is not in `alphabet`. `text` is at the cursor.
    fn check_symbols(&mut self, text: &str, alphabet: &Alphabet) -> Result<()> {
        let Some((offset, symbol)) = alphabet.find_invalid_symbol(text) else { return Ok(()) };
        self.skip_bytes(offset);
        Err(self.location().to_error(format!(
            "invalid grid symbol {}; the format's symbols are '{}'",
            quote_symbol(symbol),
            escape_invisible(alphabet.iter())
        )))
    }

    /// Consumes `expected_text`, or stops at the first differing character and returns an error.
    fn expect_text(&mut self, expected_text: &str) -> Result<()> {
        if self.remaining_text.starts_with(expected_text) {
            self.skip_bytes(expected_text.len());
            return Ok(());
        }
        let common_prefix_bytes: usize =
            iter::zip(expected_text.chars(), self.remaining_text.chars())
                .map_while(|(expected, actual)| (expected == actual).then_some(actual.len_utf8()))
                .sum();
        self.skip_bytes(common_prefix_bytes);
        Err(self.create_mismatch_error(&describe_prefix(&expected_text[common_prefix_bytes..])))
    }

    /// Creates the error "expected `expected`, found ..." for the text at the cursor.
    fn create_mismatch_error(&self, expected: &str) -> Error {
        let actual = describe_prefix(self.remaining_text);
        self.location().to_error(format!("expected {expected}, found {actual}"))
    }
}

/// Returns an error if `case_count` is outside the bounds of `format`, or is 0 without bounds.
fn check_case_count(format: &Format, case_count: u64) -> Result<()> {
    let expected = match format.case_count_bounds {
        Some(bounds @ Bounds { min, max }) if !bounds.contains(case_count) => {
            format!("a value in {min}..{max}")
        }
        None if case_count == 0 => "at least 1".into(),
        _ => return Ok(()),
    };
    let message = format!("case count: expected {expected}, found {case_count}");
    Err(SourceLocation::from_line(1).to_error(message))
}

/// Whether `token` is a decimal `u64` with no sign and no leading zero.
fn is_canonical_number(token: &str) -> bool {
    token.parse::<u64>().is_ok_and(|number| number.to_string() == token)
}

/// Describes the start of `text` for a message: an invisible character by its name, and any other
/// text by quoting its first line.
fn describe_prefix(text: &str) -> String {
    match text.chars().next() {
        None => "the end of the file".into(),
        Some('\n') => "a newline".into(),
        Some('\r') => "a CR, as in a Windows line ending".into(),
        Some(' ') => "a space".into(),
        Some('\u{feff}') => "a byte-order mark".into(),
        _ => quote_text(text.lines().next().unwrap_or(text)),
    }
}
