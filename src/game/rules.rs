//! The grid and the kind of game. A `Rules` is checked when it is made, so other code can trust it.

use super::{Answer, CLASSIC_FLEET, Coord, Direction, Error, MAX_SIZE, MELEE, ShipType, fleet_of};

/// The size of the grid, whether ships may lie diagonally, and any house rules.
///
/// ```
/// use battleship::Rules;
///
/// let rules = Rules::new(10, false)?.with_again(true).with_touching(false);
/// assert_eq!(rules, Rules::SEA_BATTLE);
/// # Ok::<(), battleship::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) size: usize,
    pub(crate) diagonals: bool,
    pub(crate) mode: Mode,
    pub(crate) again: bool,
    pub(crate) salvo: bool,
    pub(crate) touching: bool,
}

impl Rules {
    /// 10x10, with no diagonals and no house rules. Its fleet is [`CLASSIC_FLEET`].
    pub const CLASSIC: Rules = Rules {
        size: 10,
        diagonals: false,
        mode: Mode::Duel,
        again: false,
        salvo: false,
        touching: true,
    };

    /// The classic game, in salvos.
    pub const SALVO: Rules = Rules { salvo: true, ..Rules::CLASSIC };

    /// No two ships touch, and a hit earns another shot.
    /// Its fleet is [`SEA_BATTLE_FLEET`](super::SEA_BATTLE_FLEET).
    pub const SEA_BATTLE: Rules = Rules { again: true, touching: false, ..Rules::CLASSIC };

    /// Rules for a grid of `size` by `size`, from 2 to 26.
    pub fn new(size: usize, diagonals: bool) -> Result<Rules, Error> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(Error::GridSize(size));
        }
        Ok(Rules { size, diagonals, ..Rules::CLASSIC })
    }

    /// Sets whether a hit earns another shot. Switching it on switches salvos off.
    pub fn with_again(self, again: bool) -> Rules {
        Rules { again, salvo: self.salvo && !again, ..self }
    }

    /// Sets whether a turn is one shot for each ship afloat, fired with
    /// [`Game::shoot_salvo`](super::Game::shoot_salvo). Switching it on switches `again` off.
    pub fn with_salvo(self, salvo: bool) -> Rules {
        Rules { salvo, again: self.again && !salvo, ..self }
    }

    /// Sets whether two ships may touch, at a side or a corner.
    pub fn with_touching(self, touching: bool) -> Rules {
        Rules { touching, ..self }
    }

    /// The number of rows, and of columns.
    pub fn size(self) -> usize {
        self.size
    }

    /// Whether ships may lie diagonally.
    pub fn diagonals(self) -> bool {
        self.diagonals
    }

    /// Whether a hit earns another shot.
    pub fn again(self) -> bool {
        self.again
    }

    /// Whether a turn is one shot for each ship afloat.
    pub fn salvo(self) -> bool {
        self.salvo
    }

    /// Whether two ships may touch.
    pub fn touching(self) -> bool {
        self.touching
    }

    pub(crate) fn area(self) -> usize {
        self.size * self.size
    }

    pub(crate) fn contains(self, square: Coord) -> bool {
        square.x < self.size && square.y < self.size
    }

    /// Refuses a shot off the grid, or at a square that gave an `earlier` answer.
    pub(crate) fn check_target(self, square: Coord, earlier: Option<&Answer>) -> Result<(), Error> {
        match earlier {
            Some(answer) => Err(Error::RepeatedSquare { square, answer: answer.clone() }),
            None if self.contains(square) => Ok(()),
            None => Err(Error::OffGrid(square)),
        }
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

/// What the program's other kinds of game need. The public API has only the game for two.
#[doc(hidden)]
impl Rules {
    pub fn in_mode(self, mode: Mode) -> Rules {
        Rules { mode, ..self }
    }

    pub fn mode(self) -> Mode {
        self.mode
    }

    /// True in the many-player game, where every shot lands on every grid.
    pub fn is_melee(self) -> bool {
        self.mode == Mode::Melee
    }

    /// False in a solo game, where the first player fires every shot.
    pub fn takes_turns(self) -> bool {
        self.mode != Mode::Solo
    }

    /// True for the shooter of a solo game, who needs no ships.
    pub fn only_fires(self, seat: usize) -> bool {
        seat == 0 && !self.takes_turns()
    }

    pub fn has_house_rules(self) -> bool {
        self.again || self.salvo || !self.touching
    }

    /// The ships for players who name none.
    pub fn default_fleet(self) -> Vec<ShipType> {
        fleet_of(if self.is_melee() { MELEE } else { CLASSIC_FLEET })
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
    /// What it is called on the command line and in files.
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
