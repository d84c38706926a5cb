//! The kinds of puzzle.

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PuzzleKind {
    /// Water jugs.
    #[default]
    Jugs,
    /// Grid mazes.
    Maze,
    /// River and bridge crossings.
    Crossing,
}

impl PuzzleKind {
    /// Every puzzle kind, in order of preference for options that are valid for several kinds.
    pub const ALL: [Self; 3] = [Self::Jugs, Self::Maze, Self::Crossing];

    /// The puzzle's name in the list of judges.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jugs => "jugs",
            Self::Maze => "maze",
            Self::Crossing => "river",
        }
    }

    /// The puzzle's name in messages, which is also the name of its help topic.
    pub fn plural_name(self) -> &'static str {
        match self {
            Self::Jugs => "jugs",
            Self::Maze => "mazes",
            Self::Crossing => "crossings",
        }
    }
}
