//! The grid and the kind of game: checked once, then trusted.

use super::{Coord, Direction, Error, MAX_SIZE};

/// The size of the grid, and whether ships may lie diagonally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    size: usize,
    diagonals: bool,
}

impl Rules {
    /// Rules for a grid of `size` by `size`, from 2 to 26.
    pub fn new(size: usize, diagonals: bool) -> Result<Rules, Error> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(Error::GridSize(size));
        }
        Ok(Rules { size, diagonals })
    }

    /// The number of rows, and of columns.
    pub fn size(self) -> usize {
        self.size
    }

    /// Whether ships may lie diagonally.
    pub fn diagonals(self) -> bool {
        self.diagonals
    }

    pub(crate) fn area(self) -> usize {
        self.size * self.size
    }

    pub(crate) fn contains(self, square: Coord) -> bool {
        square.x < self.size && square.y < self.size
    }

    /// A square's number in reading order, for tables and bitboards.
    pub(crate) fn index(self, square: Coord) -> usize {
        square.y * self.size + square.x
    }

    pub(crate) fn coord(self, index: usize) -> Coord {
        Coord::new(index % self.size, index / self.size)
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Coord> {
        (0..self.area()).map(move |index| self.coord(index))
    }

    /// The square `steps` away from `start`, if it is on the grid.
    pub(crate) fn walk(self, start: Coord, direction: Direction, steps: usize) -> Option<Coord> {
        direction.walk(start, steps).filter(|&square| self.contains(square))
    }

    /// One direction for each kind of line that a ship may lie along.
    pub(crate) fn axes(self) -> &'static [Direction] {
        use Direction::*;
        if self.diagonals { &[East, South, SouthEast, SouthWest] } else { &[East, South] }
    }
}

/// Who fires at whom, and what ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The first player fires at the second, who never fires back.
    Solo,
    /// Two players fire at each other until one fleet is sunk.
    Duel,
    /// Every shot lands on every grid, and a player lasts as long as their battleship.
    Melee,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Solo, Mode::Duel, Mode::Melee];

    pub fn name(self) -> &'static str {
        match self {
            Mode::Solo => "solo",
            Mode::Duel => "duel",
            Mode::Melee => "melee",
        }
    }
}

/// In melee, the one ship of this size is the battleship, whatever its name.
pub const BATTLESHIP_SIZE: usize = 7;

/// The most players in a melee.
pub const MAX_PLAYERS: usize = 16;
