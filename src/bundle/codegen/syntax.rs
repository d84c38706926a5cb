//! Building Rust source text that has no unused variables, which would be warnings.

/// A statement of generated code.
#[derive(Clone)]
pub enum Statement {
    /// `let name = value;`, which is omitted if no later code uses `name`.
    Let { name: String, value: String },
    /// `let name = value;` where `value` has a side effect, so it is evaluated even if `name` is
    /// unused.
    Evaluate { name: String, value: String },
    /// Code that is always included.
    Code(String),
}

impl Statement {
    /// Creates a [`Statement::Let`].
    pub fn new_let(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self::Let { name: name.into(), value: value.into() }
    }

    /// Creates a [`Statement::Evaluate`].
    pub fn new_evaluate(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self::Evaluate { name: name.into(), value: value.into() }
    }

    /// Creates a check that ends the program with `message` unless `condition` holds.
    pub fn new_check(condition: &str, message: &str) -> Self {
        Self::Code(format!("check_input({condition}, {message:?});"))
    }
}

/// Returns `code`, preceded by `statements`, omitting each [`Statement::Let`] that is unused.
pub fn prepend_statements(statements: &[Statement], code: String) -> String {
    statements.iter().rev().fold(code, |code, statement| match statement {
        Statement::Let { name, .. } if !uses_name(&code, name) => code,
        Statement::Let { name, value } | Statement::Evaluate { name, value } => {
            format!("let {} = {value};\n{code}", to_pattern(name, &code))
        }
        Statement::Code(text) => format!("{text}\n{code}"),
    })
}

/// Whether `code` refers to the variable or the item `name`, other than as a field or a method.
pub fn uses_name(code: &str, name: &str) -> bool {
    count_uses(code, name) > 0
}

/// Returns how often `code` refers to the variable or the item `name`.
pub fn count_uses(code: &str, name: &str) -> usize {
    let code = strip_literals(code);
    let is_identifier_char = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let is_use = |&(offset, _): &(usize, &str)| {
        let (before, after) = (&code[..offset], &code[offset + name.len()..]);
        let is_member = before.ends_with('.') && !before.ends_with("..") || before.ends_with("::");
        let is_field_name = after.starts_with(": ");
        !is_member
            && !is_field_name
            && !before.ends_with(is_identifier_char)
            && !after.starts_with(is_identifier_char)
    };
    code.match_indices(name).filter(is_use).count()
}

/// Removes the content of the string and character literals from `code`, which has no lifetimes.
fn strip_literals(code: &str) -> String {
    let (mut stripped, mut open_quote, mut is_escaped) = (String::new(), None, false);
    for symbol in code.chars() {
        match open_quote {
            Some(_) if is_escaped => is_escaped = false,
            Some(quote) if symbol == quote => open_quote = None,
            Some(_) => is_escaped = symbol == '\\',
            None => {
                open_quote = Some(symbol).filter(|symbol| matches!(symbol, '"' | '\''));
                stripped.push(symbol);
            }
        }
    }
    stripped
}

/// Returns the pattern that binds `name` for `code`: `name`, or `_` if `code` does not use `name`.
pub fn to_pattern<'a>(name: &'a str, code: &str) -> &'a str {
    if uses_name(code, name) { name } else { "_" }
}

/// Returns `header`, followed by the indented `body` in braces.
pub fn format_block(header: &str, body: &str) -> String {
    let indent_line = |line| [if str::is_empty(line) { "" } else { "    " }, line, "\n"];
    format!("{header} {{\n{}}}", body.lines().flat_map(indent_line).collect::<String>())
}

/// Returns a `match` on `scrutinee`, with a pattern and a body for each arm.
pub fn format_match(scrutinee: &str, arms: &[(String, &str)]) -> String {
    let format_arm = |(pattern, body): &(String, &str)| match body
        .strip_suffix(';')
        .filter(|body| !body.contains('\n'))
    {
        Some(expression) => format!("{pattern} => {expression},"),
        None => format_block(&format!("{pattern} =>"), body),
    };
    format_block(
        &format!("match {scrutinee}"),
        &arms.iter().map(format_arm).collect::<Vec<_>>().join("\n"),
    )
}

/// Returns the source of `if condition { then_body } else { else_body }`.
pub fn format_if_else(condition: &str, then_body: &str, else_body: &str) -> String {
    format_block(&format!("if {condition}"), then_body) + &format_block(" else", else_body)
}

/// Returns an array expression of `items`.
pub fn format_array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// Returns `value` as an integer literal with its digits in groups of three.
pub fn format_integer(value: u64) -> String {
    match value {
        u64::MAX => "u64::MAX".into(),
        ..1000 => value.to_string(),
        _ => format!("{}_{:03}", format_integer(value / 1000), value % 1000),
    }
}

/// The arguments of `format!` or `writeln!`.
pub struct FormatArguments {
    /// The text before each expression, and then the text after the last.
    literals: Vec<String>,
    /// The expressions whose values are printed.
    pub expressions: Vec<String>,
}

impl Default for FormatArguments {
    fn default() -> Self {
        Self { literals: vec![String::new()], expressions: Vec::new() }
    }
}

impl FormatArguments {
    /// Appends `text`, which is printed unchanged.
    pub fn push_literal(&mut self, text: &str) {
        self.literals[self.expressions.len()] += text;
    }

    /// Appends an `expression` whose value is printed.
    pub fn push_expression(&mut self, expression: impl Into<String>) {
        self.expressions.push(expression.into());
        self.literals.push(String::new());
    }

    /// Returns a `format!` call with these arguments.
    pub fn to_format_call(&self) -> String {
        format!("format!({})", self.format_arguments(&self.to_template()))
    }

    /// Returns a `writeln!` statement with these arguments, whose text must end in a line break.
    pub fn to_write_statement(&self) -> String {
        let template = self.to_template();
        let template = template.strip_suffix('\n').unwrap_or(&template);
        format!("writeln!(output, {})?;", self.format_arguments(template))
    }

    /// Returns statements that write the same text without the formatting machinery. Each
    /// expression must be a string.
    pub fn to_byte_writes(&self) -> String {
        let mut values = Vec::new();
        for (index, literal) in self.literals.iter().enumerate() {
            values.extend((!literal.is_empty()).then(|| format!("{literal:?}")));
            values.extend(self.expressions.get(index).cloned());
        }
        let statements =
            values.iter().map(|value| format!("output.write_all({value}.as_bytes())?;"));
        statements.collect::<Vec<_>>().join("\n")
    }

    /// Returns the format string, in which the braces of the literals are escaped.
    fn to_template(&self) -> String {
        let literals = self.literals.iter().map(|text| text.replace('{', "{{").replace('}', "}}"));
        literals.collect::<Vec<_>>().join("{}")
    }

    fn format_arguments(&self, template: &str) -> String {
        self.expressions
            .iter()
            .fold(format!("{template:?}"), |text, expression| text + ", " + expression)
    }
}
