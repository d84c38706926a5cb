//! A start or an exit that is given by coordinates, and so can be on a wall.

/// What an endpoint on a wall means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnWall {
    /// The input is invalid.
    #[default]
    Reject,
    /// A route can leave such a start, but cannot enter such an exit.
    Walk,
    /// There is no route.
    NoRoute,
}

/// The start and the exits of a maze.
#[derive(Clone)]
pub struct Endpoints<Cell> {
    /// The first cell of every route. It can be a wall.
    pub start: Cell,
    /// Whether `start` is a wall that no route can leave.
    pub is_start_blocked: bool,
    /// The floor cells at which a route can end, in ascending order.
    pub exits: Vec<Cell>,
}

impl<Cell: Copy> Endpoints<Cell> {
    /// Applies `policy` to the endpoints that are on a wall. Under [`OnWall::Reject`], the error is
    /// the first such cell.
    #[inline]
    pub fn new(
        start: Cell,
        mut exits: Vec<Cell>,
        policy: OnWall,
        is_floor: impl Fn(Cell) -> bool,
    ) -> Result<Self, Cell> {
        if policy == OnWall::Reject {
            if let Some(&cell) = exits.iter().chain([&start]).find(|&&cell| !is_floor(cell)) {
                return Err(cell);
            }
        }
        let is_start_blocked = policy == OnWall::NoRoute && !is_floor(start);
        exits.retain(|&exit| is_floor(exit) && !is_start_blocked);
        Ok(Self { start, is_start_blocked, exits })
    }
}
