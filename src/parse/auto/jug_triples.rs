//! The methods of [`CaseDetector`] for input that an option such as `--jugs` restricts to jugs.
//!
//! Numbers are read in groups of three, regardless of line breaks. Lines matter only for comments,
//! keywords, the case count and the final line of zeros.

use crate::error::{Result, SourceLocation};
use crate::format::values::CaseCount;
use crate::io::lines::{CURRENT_LINE, Line, Lookahead};
use crate::io::scanner::is_separator;
use crate::io::tokens::split_tokens;
use crate::parse::auto::detector::{BoxedCase, CaseDetector};
use crate::parse::auto::jug_line::parse_jug_line;
use crate::parse::auto::line_kind::{JUG_TOKEN_COUNT, LineKind};
use crate::parse::auto::prose::{is_comment, strip_comment};
use crate::parse::template::is_end_of_cases;
use crate::puzzles::jugs::case::JugCase;
use crate::puzzles::jugs::fields::{AMOUNT, CAPACITIES};
use crate::puzzles::maze::symbol_options::SymbolOptions;
use crate::template::fields::Field;

/// The maximum number of lines that are examined to confirm a case count.
const MAX_LOOKAHEAD_LINE_COUNT: u64 = 1000;

impl<'a> CaseDetector<'a, '_, '_> {
    /// Reads the next jug case, or returns `None` at the end of the input.
    pub(super) fn read_jug_triple(&mut self) -> Result<Option<BoxedCase<'a>>> {
        let config = &self.format.puzzles.jugs;
        loop {
            let previous_line_number = self.input.last_line_number();
            if !self.input.skip_while(is_separator)?
                || self.input.line_number > previous_line_number
                    && is_end_of_cases(self.input, self.case_count)?
            {
                return Ok(None);
            }
            self.case_location = SourceLocation::from_line(self.input.line_number);
            if self.case_count > 0 && self.input.buffered_bytes()[0].is_ascii_digit() {
                break;
            }
            let Some((line, next_offset)) = self.input.peek_line(CURRENT_LINE)? else {
                return Ok(None);
            };
            let text = strip_comment(line.text, &SymbolOptions::default()).to_owned();
            match LineKind::from_text(&text) {
                _ if is_comment(&text, &SymbolOptions::default()) => {
                    self.input.advance_to_line(next_offset);
                }
                LineKind::Keyword(keyword, remainder_length) => {
                    self.reject_excluded_keyword(keyword)?;
                    let keyword_end = text.len() - remainder_length;
                    let line = Line { text: &text, number: self.case_location.line, column: 0 };
                    let arguments = line.with_slice(&text[keyword_end..]);
                    if keyword == "jugs" && split_tokens(arguments.text).count() < JUG_TOKEN_COUNT {
                        // The numbers continue on the following lines.
                        self.input.advance_bytes(keyword_end);
                        break;
                    }
                    self.input.advance_to_line(next_offset);
                    return Ok(Some(Box::new(parse_jug_line(config, keyword, arguments)?)));
                }
                LineKind::Number(count)
                    if self.declared_case_count.is_none()
                        && self.is_case_count(count, next_offset)? =>
                {
                    self.consume_case_count_line(count, next_offset);
                }
                _ => break,
            }
        }
        let mut read_field = |field: Field| {
            let result = field.spec.read(self.input, "");
            result.map_err(|error| error.with_hint("--jugs reads numbers in groups of three"))
        };
        let numbers = [read_field(CAPACITIES[0])?, read_field(CAPACITIES[1])?, read_field(AMOUNT)?];
        Ok(Some(Box::new(JugCase::from_triple(config, numbers)?)))
    }

    /// Returns whether `count` is the number of cases: the `count` content lines from `offset` each
    /// have three tokens, or `--cases` specifies that the input starts with a count.
    fn is_case_count(&mut self, count: u64, mut offset: Lookahead) -> Result<bool> {
        let max_line_count = if self.input.is_interactive { 1 } else { MAX_LOOKAHEAD_LINE_COUNT };
        for _ in 0..count.min(max_line_count) {
            let (text, next_offset) = self.peek_content_line(offset)?;
            if split_tokens(&text).count() != JUG_TOKEN_COUNT {
                return Ok(self.format.case_count == CaseCount::Prefixed);
            }
            offset = next_offset;
        }
        Ok(true)
    }
}
