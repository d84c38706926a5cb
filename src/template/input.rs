//! Input templates, which parse and print one case.
//!
//! A template consists of numeric fields and literals around at most one *body*: a grid or a list,
//! which the caller parses and prints. The *head* is the tokens before the body, and the *tail* is
//! those after it. Whitespace is ignored when parsing, and reproduced exactly when printing.

use core::fmt::NumBuffer;

use crate::error::{Error, Result, quote_text};
use crate::io::scanner::{Scanner, is_blank};
use crate::io::tokens::parse_number;
use crate::template::fields::{Bounds, Field, FieldValues};
use crate::template::lexer::{Segment, resolve_field, split_segments};

/// The field that matches one token and discards it.
const SKIP: Field = Field::new_body("skip", "a token to skip", 0);

/// The field that matches the remaining input and discards it.
const REST: Field = Field::new_body("rest", "the remaining input", 0);

/// An element of an input template.
#[derive(Clone, PartialEq, Eq)]
pub enum InputToken {
    /// A run of whitespace.
    Whitespace(String),
    /// Text without whitespace, which the input must contain.
    Literal(String),
    /// A numeric field.
    Number(Field),
    /// `{skip}`.
    Skip,
    /// `{rest}`.
    Rest,
    /// A grid or a list.
    Body(Field),
}

/// A parsed input template.
#[derive(Clone, Default)]
pub struct InputTemplate {
    /// The elements in input order. A fixed field has no token.
    pub tokens: Vec<InputToken>,
    /// Every field except `{skip}` and `{rest}`, in template order.
    pub fields: Vec<Field>,
    /// The fields written as `{name MIN..MAX}`, with their bounds.
    pub bounds: Vec<(Field, Bounds)>,
    /// The fields written as `{name=VALUE}`, with their values. They are not read from the input.
    pub fixed_values: Vec<(Field, u64)>,
    /// The number of tokens before the body, or of all tokens if there is no body.
    head_token_count: usize,
}

impl InputTemplate {
    /// Parses `source`, which may use `{skip}`, `{rest}` and `valid_fields`.
    pub fn parse(source: &str, valid_fields: &[Field]) -> Result<Self> {
        let named_fields: Vec<_> =
            valid_fields.iter().chain([&SKIP, &REST]).map(|&field| (field.name, field)).collect();
        let mut template = Self::default();
        for segment in &split_segments(source)? {
            match segment {
                // A leading fixed field removes the whitespace after it.
                Segment::Text(text)
                    if template.tokens.is_empty() && !template.fixed_values.is_empty() =>
                {
                    template.add_text(text.trim_start());
                }
                Segment::Text(text) => template.add_text(text),
                Segment::Field(placeholder)
                    if let Some((name, value)) = placeholder.split_once('=') =>
                {
                    let field = resolve_field(name.trim(), &named_fields)?;
                    template.add_fixed_field(field, value.trim())?;
                }
                Segment::Field(placeholder) => {
                    let (name, range) = placeholder.split_once(' ').unwrap_or((placeholder, ""));
                    let field = resolve_field(name, &named_fields)?;
                    template.add_field(field)?;
                    template.add_bounds(field, range.trim())?;
                }
            }
        }
        if template.tokens.iter().rev().skip(1).any(|token| *token == InputToken::Rest) {
            return Err(Error::new_usage(format!("{REST} must be last; remove what follows it")));
        }
        let fixed_field_count = template.fixed_values.len();
        if fixed_field_count > 0 && fixed_field_count == template.fields.len() {
            return Err(Error::new_usage(
                "every field is fixed, so the template reads no input; remove =VALUE from one",
            ));
        }
        let is_head_token = |token: &&InputToken| !matches!(token, InputToken::Body(_));
        template.head_token_count = template.tokens.iter().take_while(is_head_token).count();
        Ok(template)
    }

    /// Appends `text` as alternating `Literal` and `Whitespace` tokens.
    fn add_text(&mut self, text: &str) {
        for symbol in text.chars() {
            match (self.tokens.last_mut(), symbol.is_whitespace()) {
                (Some(InputToken::Whitespace(token_text)), true)
                | (Some(InputToken::Literal(token_text)), false) => token_text.push(symbol),
                (_, true) => self.tokens.push(InputToken::Whitespace(symbol.into())),
                (_, false) => self.tokens.push(InputToken::Literal(symbol.into())),
            }
        }
    }

    /// Appends a `field` that is read from the input.
    fn add_field(&mut self, field: Field) -> Result<()> {
        if self.has_field(field) {
            return Err(Error::new_usage(format!("{field} occurs twice; replace one with {SKIP}")));
        }
        if field == REST {
            self.tokens.push(InputToken::Rest);
            return Ok(());
        }
        if let Some(InputToken::Number(_) | InputToken::Skip | InputToken::Body(_)) =
            self.tokens.last()
        {
            return Err(Error::new_usage(format!(
                "{field} is adjacent to the preceding field; separate them with a space"
            )));
        }
        self.fields.extend((field != SKIP).then_some(field));
        self.tokens.push(match field.value_index {
            _ if field == SKIP => InputToken::Skip,
            Some(_) => InputToken::Number(field),
            None => InputToken::Body(field),
        });
        Ok(())
    }

    /// Records the constant `value_text` for `field`, and removes the whitespace before the field.
    fn add_fixed_field(&mut self, field: Field, value_text: &str) -> Result<()> {
        if field.value_index.is_none() {
            return Err(Error::new_usage(format!("{field} is not a numeric field; remove =VALUE")));
        }
        if self.has_field(field) {
            return Err(Error::new_usage(format!("{field} occurs twice; remove one")));
        }
        let max_value = field.spec.max_value;
        let Some(value) = parse_number(value_text).filter(|&value| value <= max_value) else {
            return Err(Error::new_usage(format!(
                "{field}: expected a value from 0 to {max_value}, found {}",
                quote_text(value_text)
            )));
        };
        self.fixed_values.push((field, value));
        self.fields.push(field);
        self.tokens.pop_if(|token| matches!(token, InputToken::Whitespace(_)));
        Ok(())
    }

    /// Records `range_text`, which is `MIN..MAX` or empty, as the bounds of `field`.
    fn add_bounds(&mut self, field: Field, range_text: &str) -> Result<()> {
        let (name, max_value) = (field.name, field.spec.max_value);
        match Bounds::parse(range_text) {
            None if range_text.is_empty() => Ok(()),
            None => Err(Error::new_usage(format!(
                "{field}: expected bounds as in {{{name} 1..100}}, found {}",
                quote_text(range_text)
            ))),
            Some(_) if max_value == 0 => {
                Err(Error::new_usage(format!("{field} does not accept bounds; remove them")))
            }
            Some(Bounds { max, .. }) if max > max_value => Err(Error::new_usage(format!(
                "{field}: upper bound {max} exceeds the limit of {max_value}; lower it"
            ))),
            Some(bounds) => {
                self.bounds.push((field, bounds));
                Ok(())
            }
        }
    }

    /// Whether the template contains `field`, fixed or not.
    pub fn has_field(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// Returns the bounds of `field`, if it has any. A fixed value is both its minimum and maximum.
    pub fn get_bounds(&self, field: Field) -> Option<Bounds> {
        let fixed_bounds = self
            .fixed_values
            .iter()
            .map(|&(fixed_field, value)| (fixed_field, Bounds { min: value, max: value }));
        let mut all_bounds = self.bounds.iter().copied().chain(fixed_bounds);
        all_bounds.find_map(|(bounded_field, bounds)| (bounded_field == field).then_some(bounds))
    }

    /// Fails if the template contains `field` but not `required_field`.
    pub fn check_field_dependency(&self, field: Field, required_field: Field) -> Result<()> {
        if self.has_field(field) && !self.has_field(required_field) {
            return Err(Error::new_usage(format!("{field} requires {required_field}; add it")));
        }
        Ok(())
    }

    /// Fails if one of `size_fields`, which are needed to parse the body, follows the body.
    pub fn check_fields_in_head(&self, size_fields: &[Field]) -> Result<()> {
        let is_in_tail = |field: &&Field| self.tail().contains(&InputToken::Number(**field));
        size_fields.iter().find(is_in_tail).map_or(Ok(()), |field| {
            Err(Error::new_usage(format!(
                "{field} must precede the grid or list whose size it gives; replace it with {SKIP}"
            )))
        })
    }

    /// The tokens after the body.
    pub fn tail(&self) -> &[InputToken] {
        self.tokens.get(self.head_token_count + 1..).unwrap_or(&[])
    }

    /// Whether any token but whitespace follows the body.
    pub fn has_tail(&self) -> bool {
        self.tail().iter().any(|token| !matches!(token, InputToken::Whitespace(_)))
    }

    /// Reads the tokens before the body, and returns their values together with the fixed values.
    #[inline]
    pub fn read_head(&self, input: &mut Scanner<'_>) -> Result<FieldValues> {
        let mut values = FieldValues::default();
        self.read_head_into(&mut values, input).map(|()| values)
    }

    /// Like [`Self::read_head`], but overwrites those fields in `values`.
    #[inline]
    pub fn read_head_into(&self, values: &mut FieldValues, input: &mut Scanner<'_>) -> Result<()> {
        values.extend(self.fixed_values.iter().copied());
        read_tokens(&self.tokens[..self.head_token_count], values, input)
    }

    /// Reads the tokens after the body into `values`.
    pub fn read_tail(&self, values: &mut FieldValues, input: &mut Scanner<'_>) -> Result<()> {
        read_tokens(self.tail(), values, input)
    }

    /// Appends the case that has `values` to `text`, with a final newline. `append_body` appends
    /// the body.
    pub fn format_case(
        &self,
        values: &FieldValues,
        append_body: impl Fn(&mut String),
        text: &mut String,
    ) {
        for token in &self.tokens {
            match token {
                InputToken::Whitespace(literal) | InputToken::Literal(literal) => {
                    text.push_str(literal);
                }
                InputToken::Number(field) => {
                    text.push_str(
                        values.get(*field).unwrap_or(0).format_into(&mut NumBuffer::new()),
                    );
                }
                InputToken::Skip => text.push('1'),
                InputToken::Rest => {}
                InputToken::Body(_) => append_body(text),
            }
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
    }
}

/// Returns the text of the first of `tokens` if it is a literal, and otherwise `""`.
#[inline]
pub fn get_leading_literal(tokens: &[InputToken]) -> &str {
    match tokens.first() {
        Some(InputToken::Literal(literal)) => literal,
        _ => "",
    }
}

/// Matches `tokens` against `input`, and stores the numbers in `values`.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call would take as long as reading a tiny case")]
fn read_tokens(
    mut tokens: &[InputToken],
    values: &mut FieldValues,
    input: &mut Scanner<'_>,
) -> Result<()> {
    while let [token, remaining_tokens @ ..] = tokens {
        match token {
            InputToken::Number(field) => {
                values.set(*field, field.spec.read(input, get_leading_literal(remaining_tokens))?);
                // Dispatching on a whitespace token would take as long as a short number.
                if let [InputToken::Whitespace(_), later_tokens @ ..] = remaining_tokens {
                    tokens = later_tokens;
                    continue;
                }
            }
            InputToken::Literal(literal) => expect_literal(literal, input)?,
            InputToken::Skip => skip_token(get_leading_literal(remaining_tokens), input)?,
            InputToken::Rest => {
                input.skip_while(|_| true)?;
            }
            InputToken::Whitespace(_) | InputToken::Body(_) => {}
        }
        tokens = remaining_tokens;
    }
    Ok(())
}

/// Consumes any whitespace and then `literal`, or fails if other text is next.
fn expect_literal(literal: &str, input: &mut Scanner<'_>) -> Result<()> {
    if !input.skip_while(is_blank)? {
        return Err(create_end_of_input_error(&quote_text(literal), input));
    }
    if !input.buffered_bytes().starts_with(literal.as_bytes()) {
        let expected = quote_text(literal);
        let found = quote_text(&input.buffered_bytes()[..input.peek_token().len().max(1)]);
        return Err(input.create_error_at_cursor(format!(
            "expected {expected}, found {found}; correct the input or the format"
        )));
    }
    input.advance_bytes(literal.len());
    Ok(())
}

/// Consumes one token, which ends at whitespace or at a non-empty `terminator`.
fn skip_token(terminator: &str, input: &mut Scanner<'_>) -> Result<()> {
    if !input.skip_while(is_blank)? {
        return Err(create_end_of_input_error(SKIP.spec.description, input));
    }
    let is_token_end = |remainder: &[u8]| {
        remainder[0].is_ascii_whitespace()
            || !terminator.is_empty() && remainder.starts_with(terminator.as_bytes())
    };
    while !is_token_end(input.buffered_bytes()) {
        input.advance_bytes(1);
    }
    Ok(())
}

#[cold]
fn create_end_of_input_error(expected: &str, input: &Scanner<'_>) -> Error {
    input.create_error_at_cursor(format!(
        "expected {expected}, found the end of the input; complete the case"
    ))
}
