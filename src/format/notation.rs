//! How the moves and the states of a case are written: its vocabulary, with the user's overrides.

use std::cell::OnceCell;

use crate::error::{Error, Result, format_count};
use crate::options::flags;
use crate::options::settings::Options;
use crate::puzzles::plan::{MoveVocabulary, Phrase};
use crate::template::lexer::unescape_text;
use crate::template::output::{OutputToken, parse_template};

/// The move names and the templates for the cases that share one vocabulary.
pub struct Notation {
    /// The name of each move, by move index.
    pub move_names: Vec<String>,
    /// The template for one move (`--move`).
    pub move_template: Vec<OutputToken>,
    /// The template for one state (`--state`).
    pub state_template: Vec<OutputToken>,
    /// The text between two moves or states.
    pub separator: String,
    /// The text of each move code, with the separator after every move.
    phrases: OnceCell<Vec<Phrase>>,
}

impl Notation {
    /// Builds the notation for `vocabulary`. Fails if `options` do not match its moves or fields.
    pub fn new(vocabulary: &MoveVocabulary, options: &Options) -> Result<Self> {
        let move_names =
            options.parse(flags::WORDS, |value| parse_move_names(value, vocabulary))?;
        let compile_template = |flag, default_text: &str, fields: &[(&str, OutputToken)]| {
            parse_template(options.get(flag).unwrap_or(default_text), fields)
                .map_err(|error| options.add_label(flag, error))
        };
        let mut fields = vec![("step", OutputToken::StepNumber)];
        for (index, &name) in vocabulary.state_fields.iter().enumerate() {
            fields.push(if vocabulary.name_fields.contains(&name) {
                (name, OutputToken::StateNames(index))
            } else {
                (name, OutputToken::StateNumber(index))
            });
        }
        let state_template =
            compile_template(flags::STATE, &vocabulary.default_state_template, &fields)?;
        let has_crews = !vocabulary.name_fields.is_empty();
        fields.extend([("word", OutputToken::MoveName), ("cost", OutputToken::MoveCost)]);
        fields.extend(has_crews.then_some(("crew", OutputToken::Crew)));
        let default_move_template = if has_crews { "{word} {crew}" } else { "{word}" };
        Ok(Self {
            move_names: move_names.unwrap_or_else(|| vocabulary.move_names.clone()),
            move_template: compile_template(flags::MOVE, default_move_template, &fields)?,
            state_template,
            separator: options.parse(flags::JOIN, unescape_text)?.unwrap_or_else(|| "\n".into()),
            phrases: OnceCell::new(),
        })
    }

    /// Whether any of `options` changes the notation.
    pub fn is_customized(options: &Options) -> bool {
        let notation_flags = [flags::WORDS, flags::MOVE, flags::STATE, flags::JOIN];
        notation_flags.into_iter().any(|flag| options.contains(flag))
    }

    /// Whether only a line break separates one crew from the next.
    pub fn separates_crews_by_line(&self) -> bool {
        self.move_template == [OutputToken::Crew] && self.separator.contains('\n')
    }

    /// Returns the text of each move code of `vocabulary`, or `None` if the move template is
    /// anything other than the move's name.
    #[inline]
    pub fn get_phrases(&self, vocabulary: &MoveVocabulary) -> Option<&[Phrase]> {
        let build_phrase = |move_indexes: &Vec<u8>| {
            let names = move_indexes.iter().map(|&index| &*self.move_names[usize::from(index)]);
            Phrase::new(names.flat_map(|name| [name, &self.separator]).collect())
        };
        let build_phrases = || vocabulary.moves_by_code.iter().map(build_phrase).collect();
        let is_name_only = matches!(self.move_template[..], [OutputToken::MoveName]);
        is_name_only.then(|| &self.phrases.get_or_init(build_phrases)[..])
    }
}

/// Parses the value of `--words`, which must name each move of `vocabulary`.
fn parse_move_names(value: &str, vocabulary: &MoveVocabulary) -> Result<Vec<String>> {
    let names: Vec<_> = value.split('|').map(|name| name.trim().to_owned()).collect();
    if names.iter().any(String::is_empty) {
        return Err(Error::new_usage("a move name is empty; put one on each side of every '|'"));
    }
    if names.len() != vocabulary.move_names.len() {
        return Err(Error::new_usage(format!(
            "expected {}, found {}; give one each for {}",
            format_count(vocabulary.move_names.len(), "move name"),
            names.len(),
            vocabulary.move_summary
        )));
    }
    Ok(names)
}
