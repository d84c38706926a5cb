//! The syntax of a format file: one option per line, without the dashes.

use crate::error::{Error, Result, escape_invisible, format_choices, quote_text};
use crate::io::scanner::is_blank;
use crate::options::flags::{self, Flag, ValueKind, suggest_flags};
use crate::options::settings::{FileLine, Options, Setting};

/// The options in whose values `\n` is an escape sequence.
const ESCAPING_FLAGS: [Flag; 7] = [
    flags::INPUT,
    flags::OUTPUT,
    flags::NONE,
    flags::MOVE,
    flags::STATE,
    flags::JOIN,
    flags::CASE_SEPARATOR,
];

/// Parses the `text` of a format file. Errors name `file_name` and the line.
///
/// ```
/// use solver::options::format_file::parse_format_file;
///
/// let options = parse_format_file("my.format", "goal a\njoin \" \"\n")?;
/// assert_eq!(options.settings[1].value, " ");
/// # Ok::<(), solver::error::Error>(())
/// ```
pub fn parse_format_file(file_name: &str, text: &str) -> Result<Options> {
    let file_name = escape_invisible(file_name.chars());
    let mut options = Options::default();
    let text = text.replace("\r\n", "\n");
    for (line, line_number) in text.split(['\n', '\r']).zip(1..) {
        let line = line.trim_matches(is_blank);
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (name, raw_value) = line.split_once(is_blank).unwrap_or((line, ""));
        let flag = find_format_flag(&name.trim_start_matches('-').to_lowercase())
            .map_err(|error| error.with_context(format!("{file_name}, line {line_number}")))?;
        let raw_value = raw_value.trim_start_matches(is_blank);
        let setting = Setting {
            flag,
            value: strip_quotes(raw_value).unwrap_or(raw_value).into(),
            source: Some(FileLine { file_name: file_name.clone(), line_number }),
        };
        if let Some(message) = detect_syntax_error(flag.value_kind, raw_value) {
            return Err(Error::new_usage(message).with_context(setting.label()));
        }
        options.add(setting)?;
    }
    Ok(options)
}

/// Formats `options` as a format file for display, with invisible characters escaped.
pub fn to_format_file(options: &Options) -> String {
    let format_setting =
        |setting: &Setting| format_line(setting.flag, &escape_invisible(setting.value.chars()));
    options.settings.iter().map(format_setting).collect()
}

/// Formats `options` as a format file from which [`parse_format_file`] reads equivalent options.
/// Fails if a value contains a line break that has no escape sequence.
pub fn to_exact_format_file(options: &Options) -> Result<String> {
    let format_setting = |&Setting { flag, ref value, .. }: &Setting| {
        let value =
            if ESCAPING_FLAGS.contains(&flag) { &value.replace('\n', "\\n") } else { value };
        if value.contains(['\n', '\r']) {
            let message = "a format file cannot contain the line break in this value; remove it";
            return Err(options.create_error(flag, message));
        }
        Ok(format_line(flag, value))
    };
    options.settings.iter().map(format_setting).collect()
}

/// Returns the line that sets `flag` to `value`, which is quoted if the parser would otherwise
/// change or reject it.
fn format_line(flag: Flag, value: &str) -> String {
    if flag.value_kind == ValueKind::Switch {
        return format!("{}\n", flag.name);
    }
    let needs_quotes = value.trim_matches(is_blank) != value
        || strip_quotes(value).is_some()
        || detect_syntax_error(flag.value_kind, value).is_some();
    let quote = if needs_quotes { "\"" } else { "" };
    format!("{:7} {quote}{value}{quote}\n", flag.name)
}

fn find_format_flag(name: &str) -> Result<Flag> {
    Flag::from_name(name).filter(|flag| flag.is_in_format).ok_or_else(|| {
        let suggestions = suggest_flags(name).into_iter().filter(|flag| flag.is_in_format);
        let hint = match &*format_choices(suggestions.map(|flag| flag.name)) {
            "" => "see solver help formats".into(),
            names => format!("try {names}"),
        };
        Error::new_usage(format!("unknown format option {}; {hint}", quote_text(name)))
    })
}

fn strip_quotes(raw_value: &str) -> Option<&str> {
    raw_value.strip_circumfix('"', '"')
}

/// Returns an error message if `raw_value` is missing, is given to a switch, or has shell or INI
/// syntax. Returns `None` if its syntax is valid for `value_kind`.
fn detect_syntax_error(value_kind: ValueKind, raw_value: &str) -> Option<&'static str> {
    Some(match value_kind {
        ValueKind::Switch if raw_value.is_empty() => return None,
        ValueKind::Switch => "this option takes no value; remove it",
        _ if raw_value.is_empty() => "expected a value; add one, or \"\" for empty text",
        _ if raw_value.starts_with("= ") => "expected a value, found '='; remove the '='",
        _ if raw_value.len() > 2 && raw_value.strip_circumfix('\'', '\'').is_some() => {
            "single quotes would be part of the value; use double quotes"
        }
        ValueKind::Symbols(_) if strip_quotes(raw_value).is_none() && raw_value.contains(' ') => {
            "the value is the rest of the line; remove the spaces, or put it in double quotes"
        }
        _ => return None,
    })
}
