//! Extracts the module paths that Rust source code refers to.

/// A path as a list of segments, such as `["crate", "io", "scanner"]`.
pub type ItemPath = Vec<String>;

/// Splits `source` into identifiers, `::` and single punctuation characters.
///
/// Whitespace, comments, string literals and character literals are skipped.
pub fn tokenize_source(source: &str) -> Vec<&str> {
    let is_identifier_character = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut remainder = source.trim_start();
    while let Some(first_character) = remainder.chars().next() {
        let consumed_length = measure_comment_or_literal(remainder).unwrap_or_else(|| {
            let token_length = if is_identifier_character(first_character) {
                remainder.len() - remainder.trim_start_matches(is_identifier_character).len()
            } else if remainder.starts_with("::") {
                2
            } else {
                first_character.len_utf8()
            };
            tokens.push(&remainder[..token_length]);
            token_length
        });
        remainder = remainder[consumed_length..].trim_start();
    }
    tokens
}

/// Returns the byte length of the comment or literal at the start of `text`, if there is one.
fn measure_comment_or_literal(text: &str) -> Option<usize> {
    let find_end = |start_offset: usize, terminator: &str| {
        let distance = text[start_offset..].find(terminator);
        distance.map_or(text.len(), |distance| start_offset + distance + terminator.len())
    };
    if let Some(after_prefix) = text.strip_prefix("br").or_else(|| text.strip_prefix('r'))
        && let Some(contents) = after_prefix.trim_start_matches('#').strip_prefix('"')
    {
        let hash_count = after_prefix.len() - contents.len() - 1;
        let terminator = format!("\"{}", "#".repeat(hash_count));
        return Some(find_end(text.len() - contents.len(), &terminator));
    }
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(find_end(2, "\n")),
        [b'/', b'*', ..] => Some(find_end(2, "*/")),
        [b'\'', b'\\', ..] => Some(find_end(3, "'")),
        // Without a closing quote, this is a lifetime.
        [b'\'', ..] => (text.chars().nth(2) == Some('\'')).then(|| find_end(1, "'")),
        bytes @ [b'"', ..] => {
            let mut offset = 1;
            while bytes[offset] != b'"' {
                offset += if bytes[offset] == b'\\' { 2 } else { 1 };
            }
            Some(offset + 1)
        }
        _ => None,
    }
}

/// Returns every qualified path in `source`, from `use` declarations and from expressions.
///
/// A `use` tree yields one path per leaf. A leading `self` or `super` is resolved against
/// `module_path`, the absolute path of the module that `source` defines.
pub fn extract_paths(source: &str, module_path: &[String]) -> Vec<ItemPath> {
    let tokens = tokenize_source(source);
    let mut remaining_tokens = &tokens[..];
    let mut paths = Vec::new();
    // One entry per unclosed brace: the module's name if the brace opens an inline module.
    let mut open_blocks = Vec::new();
    while !remaining_tokens.is_empty() {
        match remaining_tokens {
            ["mod", module_name, "{", ..] => {
                open_blocks.push(Some((*module_name).to_string()));
                remaining_tokens = &remaining_tokens[2..];
            }
            ["{", ..] => open_blocks.push(None),
            ["}", ..] => drop(open_blocks.pop()),
            [first_segment, "::", ..] if is_identifier(first_segment) => {
                let inline_modules = open_blocks.iter().flatten();
                let scope: ItemPath = module_path.iter().chain(inline_modules).cloned().collect();
                let leaves = parse_path_tree(&mut remaining_tokens);
                paths.extend(leaves.into_iter().map(|leaf| resolve_path(leaf, &scope)));
                continue;
            }
            _ => {}
        }
        remaining_tokens = &remaining_tokens[1..];
    }
    paths
}

fn is_identifier(token: &str) -> bool {
    token.starts_with(|character: char| character.is_alphabetic() || character == '_')
}

/// Consumes a path or `use` tree from the front of `tokens`, and returns one path per leaf.
fn parse_path_tree(tokens: &mut &[&str]) -> Vec<ItemPath> {
    match *tokens {
        ["{", ..] => {
            *tokens = &tokens[1..];
            let mut leaves = Vec::new();
            while tokens[0] != "}" {
                leaves.extend(parse_path_tree(tokens));
                // Skip `*`, `as NAME` and the comma.
                let end_index = tokens.iter().position(|&token| token == "," || token == "}");
                *tokens = &tokens[end_index.unwrap()..];
                *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
            }
            *tokens = &tokens[1..];
            leaves
        }
        [segment, "::", remainder @ ..] => {
            *tokens = remainder;
            let mut leaves = parse_path_tree(tokens);
            for leaf in &mut leaves {
                leaf.insert(0, (*segment).into());
            }
            leaves
        }
        [segment, remainder @ ..] if is_identifier(segment) => {
            *tokens = remainder;
            vec![vec![(*segment).into()]]
        }
        _ => vec![Vec::new()],
    }
}

/// Makes `path` absolute if it starts with `self` or `super`. `scope` is the enclosing module.
fn resolve_path(path: ItemPath, scope: &[String]) -> ItemPath {
    let is_relative = matches!(path[0].as_str(), "self" | "super");
    let mut resolved_path = if is_relative { scope.to_vec() } else { Vec::new() };
    for segment in path {
        match segment.as_str() {
            "self" => {}
            "super" => drop(resolved_path.pop()),
            _ => resolved_path.push(segment),
        }
    }
    resolved_path
}

#[test]
fn extracts_multiline_nested_and_relative_paths() {
    let source = r##"
        use crate::{
            io::{self, scanner::Scanner as Reader},
            cli::*,
        };
        pub use super::sibling::Item;
        // use crate::comment;
        fn run<'a>(text: &'a str) {
            let literals = ('"', '\'', '{', "\" crate::string", r#"" crate::raw_string"#);
            crate::solve::solve_all();
        }
        mod inline { use super::Local; }
        use self::child::Item;
    "##;
    let module_path = ["crate", "parent", "current"].map(String::from);
    let paths: Vec<_> =
        extract_paths(source, &module_path).iter().map(|path| path.join("::")).collect();
    let expected_paths = [
        "crate::io",
        "crate::io::scanner::Scanner",
        "crate::cli",
        "crate::parent::sibling::Item",
        "crate::solve::solve_all",
        "crate::parent::current::Local",
        "crate::parent::current::child::Item",
    ];
    assert_eq!(paths, expected_paths);
}
