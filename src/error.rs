//! The error type, and helpers that format messages.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::path::Path;

/// The maximum number of characters of a user's text that a message quotes.
const MAX_QUOTE_LENGTH: usize = 40;

/// A result whose error is an [`Error`] by default.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error, whose message gives the cause and then a hint. It is boxed to keep a `Result` small.
#[derive(Debug)]
pub struct Error(Box<ErrorData>);

#[derive(Debug)]
struct ErrorData {
    kind: ErrorKind,
    location: Option<SourceLocation>,
    message: String,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The arguments or a format are invalid, or a command cannot be carried out.
    Usage,
    /// The input is invalid, or exceeds a limit.
    Input,
    /// The input would need options that define its maze symbols.
    UnknownSymbols,
    /// The input would need an `--input` template.
    UnknownLayout,
    /// A user's program does not compile.
    Compile,
    /// Reading the input failed.
    Read,
    /// Writing the output failed.
    Write(io::ErrorKind),
}

impl ErrorKind {
    /// The hint that follows the message of an error of this kind, or `None` if the kind has none.
    fn default_hint(self) -> Option<&'static str> {
        match self {
            Self::UnknownSymbols => {
                Some("correct it, or define the symbols with --wall, --floor, --from or --to")
            }
            Self::UnknownLayout => {
                Some("describe the numbers with --input (see solver help formats)")
            }
            _ => None,
        }
    }
}

/// A position in the input, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLocation {
    /// The line number.
    pub line: u64,
    /// The column in characters, or `None` for the whole line.
    pub column: Option<usize>,
}

impl SourceLocation {
    /// Returns the location of a whole line.
    pub fn from_line(line: u64) -> Self {
        Self { line, column: None }
    }

    /// Creates an input error at this location.
    #[cold]
    pub fn to_error(self, message: impl Into<String>) -> Error {
        Error::new_input(message).with_location(self)
    }
}

impl Error {
    /// Creates an error that has no location yet.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(ErrorData { kind, location: None, message: message.into() }))
    }

    /// Creates an error of kind [`ErrorKind::Usage`].
    #[cold]
    pub fn new_usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// Creates an error of kind [`ErrorKind::Input`].
    #[cold]
    pub fn new_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Wraps a failure to read the input.
    #[cold]
    #[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
    pub fn from_read(error: io::Error) -> Self {
        Self::new(ErrorKind::Read, format!("cannot read the input: {error}"))
    }

    /// Wraps a failure to write the output.
    #[cold]
    #[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
    pub fn from_write(error: io::Error) -> Self {
        Self::new(ErrorKind::Write(error.kind()), format!("cannot write the output: {error}"))
    }

    /// The category of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, without the location and the kind's default hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The error's position in the input, or `None` if it is unknown.
    pub fn location(&self) -> Option<SourceLocation> {
        self.0.location
    }

    /// Sets the error's `location`, unless it already has one or is not an error in the input.
    pub fn with_location(mut self, location: SourceLocation) -> Self {
        if self.is_in_input() {
            self.0.location.get_or_insert(location);
        }
        self
    }

    /// Appends `hint` to an error in the input, after the kind's default hint.
    pub fn with_hint(mut self, hint: &str) -> Self {
        if self.is_in_input() {
            let hints = self.kind().default_hint().into_iter().chain([hint]);
            self.0.message.extend(hints.flat_map(|hint| ["; ", hint]));
            self.0.kind = ErrorKind::Input;
        }
        self
    }

    /// Prefixes the message with `context`, such as the name of an option or a file.
    pub fn with_context(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    fn is_in_input(&self) -> bool {
        self.kind() == ErrorKind::Input || self.kind().default_hint().is_some()
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self.location() {
            Some(SourceLocation { line, column: Some(column) }) => {
                write!(formatter, "line {line}, column {column}: ")?;
            }
            Some(SourceLocation { line, .. }) => write!(formatter, "line {line}: ")?,
            None => {}
        }
        formatter.write_str(self.message())?;
        self.kind().default_hint().map_or(Ok(()), |hint| write!(formatter, "; {hint}"))
    }
}

impl std::error::Error for Error {}

/// Quotes a user's `text` for a message, truncated and with invisible characters escaped.
pub fn quote_text(text: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(text.as_ref());
    let ellipsis = if text.chars().nth(MAX_QUOTE_LENGTH).is_some() { "..." } else { "" };
    format!("'{}{ellipsis}'", escape_invisible(text.chars().take(MAX_QUOTE_LENGTH)))
}

/// Quotes one character, like [`quote_text`].
pub fn quote_symbol(symbol: char) -> String {
    quote_text(symbol.to_string())
}

/// Quotes `path` for a message, keeping the end of a long one.
pub fn quote_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.char_indices().rev().nth(MAX_QUOTE_LENGTH) {
        Some((offset, _)) => {
            quote_text(format!("...{}", text[offset..].chars().skip(4).collect::<String>()))
        }
        None => quote_text(&*text),
    }
}

/// Collects `symbols`, writing each invisible one as an escape sequence.
pub fn escape_invisible(symbols: impl Iterator<Item = char>) -> String {
    let mut text = String::new();
    for symbol in symbols {
        match symbol {
            '\'' | '"' | '\\' => text.push(symbol),
            _ => text.extend(symbol.escape_debug()),
        }
    }
    text
}

/// Formats `count` with `noun` in the singular or the plural: `1 row`, `2 rows`.
pub fn format_count(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Joins `choices` as in `a, b or c`.
pub fn format_choices<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    match &choices.into_iter().collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        choices => choices.concat(),
    }
}

/// Writes one line to stderr. A failure is ignored, since it cannot be reported.
pub fn print_to_stderr(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
