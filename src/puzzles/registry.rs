//! Everything that is looked up by the kind of puzzle.

use crate::error::Result;
use crate::options::puzzle_kind::PuzzleKind;
use crate::options::settings::Options;
use crate::puzzles::crossing::config::CrossingConfig;
use crate::puzzles::jugs::config::JugConfig;
use crate::puzzles::maze::config::MazeConfig;
use crate::puzzles::plan::MoveVocabulary;
use crate::puzzles::query::QuerySpec;
use crate::puzzles::request::OutputRequest;
use crate::puzzles::{crossing, jugs, maze};
use crate::template::fields::Field;
use crate::template::input::InputTemplate;

impl PuzzleKind {
    /// The fields of `--input` for this puzzle.
    pub fn input_fields(self) -> Vec<Field> {
        match self {
            Self::Jugs => jugs::fields::INPUT_FIELDS.concat(),
            Self::Maze => maze::fields::INPUT_FIELDS.concat(),
            Self::Crossing => crossing::fields::INPUT_FIELDS.into(),
        }
    }

    /// The queries of this puzzle.
    pub fn queries(self) -> Vec<&'static QuerySpec> {
        match self {
            Self::Jugs => jugs::queries::QUERIES.iter().map(|query| &query.spec).collect(),
            Self::Maze => maze::queries::QUERIES.iter().map(|query| &query.spec).collect(),
            Self::Crossing => Vec::new(),
        }
    }

    /// The keywords that begin a case of this puzzle in input with no format.
    pub fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Jugs => &["jugs", "decant"],
            Self::Maze => &["maze"],
            Self::Crossing => &[
                "tigers",
                "tiger",
                "--tigers",
                "husbands",
                "missionaries",
                "river",
                "wolf",
                "bridge",
            ],
        }
    }
}

/// The configuration of each puzzle, since input with no format can contain any puzzle.
pub struct PuzzleConfigs {
    /// The configuration of jug cases.
    pub jugs: JugConfig,
    /// The configuration of maze cases.
    pub maze: MazeConfig,
    /// The configuration of crossing cases.
    pub crossing: CrossingConfig,
}

impl PuzzleConfigs {
    /// Configures every puzzle. `template` is the input template and its puzzle, or `None` for
    /// input with no format.
    pub fn new(
        options: &Options,
        template: Option<&(InputTemplate, PuzzleKind)>,
        request: &OutputRequest,
    ) -> Result<Self> {
        let get_template =
            |puzzle| template.filter(|&&(_, owner)| owner == puzzle).map(|(template, _)| template);
        let jugs = JugConfig::new(options, get_template(PuzzleKind::Jugs), request)?;
        let maze = MazeConfig::new(options, get_template(PuzzleKind::Maze), request)?;
        maze::queries::check_query_options(&maze, options, request)?;
        let crossing = CrossingConfig::new(options, get_template(PuzzleKind::Crossing))?;
        Ok(Self { jugs, maze, crossing })
    }

    /// Returns the vocabularies that a case of `puzzle` can have, the most common first.
    pub fn list_vocabularies(&self, puzzle: PuzzleKind) -> Vec<&MoveVocabulary> {
        match puzzle {
            PuzzleKind::Jugs => self.jugs.list_vocabularies(),
            PuzzleKind::Maze => vec![&self.maze.vocabulary],
            PuzzleKind::Crossing => self.crossing.list_vocabularies(),
        }
    }
}
