//! Every way the rules can refuse a call.

use std::fmt;

use super::{Answer, Coord, Position, ShipType};
use crate::support::plural;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A grid's size must be 2 to 26.
    GridSize(usize),
    /// A name must have 1 to 40 characters, and no control characters.
    BadName,
    /// A ship's size must be at least 1 and fit the grid.
    ShipSize {
        /// The largest size allowed.
        longest: usize,
    },
    /// A fleet has at most 100 ships.
    TooManyShips,
    /// The square, or the ship's bow, is not on the grid.
    OffGrid(Coord),
    /// The ship runs off the grid after this square.
    LeavesGrid(Coord),
    /// The ship is diagonal, and the rules allow only rows and columns.
    Diagonal,
    /// Another ship is in the way.
    Overlap {
        /// The first square that they would share.
        square: Coord,
        /// The other ship's type.
        other: String,
    },
    /// The ship would touch another, and the rules forbid that.
    Touching {
        /// The other ship's square that it would touch.
        square: Coord,
        /// The other ship's type.
        other: String,
    },
    /// The turn has another number of shots than were named.
    SalvoSize {
        /// How many it has.
        due: usize,
        /// How many were named.
        named: usize,
    },
    /// A salvo names this square more than once.
    NamedTwice(Coord),
    /// The square has been fired at before.
    RepeatedSquare {
        /// The square.
        square: Coord,
        /// The answer it got then.
        answer: Answer,
    },
    /// It is another player's turn.
    OutOfTurn,
    /// A ship was placed after set-up, or a shot was fired outside the rounds.
    WrongPhase,
    /// The game cannot start, as this player has no ships.
    NoShips(usize),
    /// The game has no player of this number.
    NoSuchPlayer(usize),
    /// The text is not a square, such as `B7`.
    BadSquare,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::GridSize(size) => write!(f, "a grid's size is 2 to 26, not {size}"),
            Error::BadName => write!(f, "a name has 1 to 40 characters and no control characters"),
            Error::ShipSize { longest } => {
                write!(f, "a ship's size is 1 to {longest} on a {longest}x{longest} grid")
            }
            Error::TooManyShips => write!(f, "a fleet has at most 100 ships"),
            Error::OffGrid(square) => write!(f, "{square} is off the grid"),
            Error::LeavesGrid(square) => write!(f, "it leaves the grid after {square}"),
            Error::Diagonal => write!(f, "diagonal ships are not allowed in this game"),
            Error::Overlap { square, other } => write!(f, "it overlaps {other} at {square}"),
            Error::Touching { square, other } => {
                write!(f, "it touches {other} at {square}, and ships may not touch")
            }
            Error::SalvoSize { due, named } => {
                write!(f, "this salvo takes {}, not {named}", plural(*due, "square"))
            }
            Error::NamedTwice(square) => write!(f, "the salvo names {square} twice"),
            Error::RepeatedSquare { square, answer } => {
                write!(f, "{square} was already fired at ({answer})")
            }
            Error::OutOfTurn => write!(f, "it is another player's turn"),
            Error::WrongPhase => write!(f, "that is not allowed in this phase of the game"),
            Error::NoShips(player) => write!(f, "the player at index {player} has no ships"),
            Error::NoSuchPlayer(player) => write!(f, "there is no player at index {player}"),
            Error::BadSquare => write!(f, "a square is a letter and a number, from A1 to Z26"),
        }
    }
}

impl std::error::Error for Error {}

/// Why the positions that were given for a fleet do not make a board.
#[derive(Clone, Debug, PartialEq)]
pub enum LayoutError {
    /// There are more or fewer positions than ships.
    Count { placed: usize, ships: usize },
    /// One ship cannot lie where it was put.
    Misfit { kind: ShipType, position: Position, cause: Error },
}

impl LayoutError {
    pub fn misfit(kind: &ShipType, position: Position, cause: Error) -> LayoutError {
        LayoutError::Misfit { kind: kind.clone(), position, cause }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LayoutError::Count { placed, ships } => {
                write!(f, "the layout places {placed} of {ships} ships")
            }
            LayoutError::Misfit { kind, position: Position { bow, direction }, cause } => {
                match kind.size {
                    1 => write!(f, "{} cannot lie at {bow}: {cause}", kind.name),
                    _ => write!(f, "{} cannot run {direction} from {bow}: {cause}", kind.name),
                }
            }
        }
    }
}

impl std::error::Error for LayoutError {}

/// The readers of files and protocol lines report every cause as text, and this lets them use `?`.
impl From<LayoutError> for String {
    fn from(error: LayoutError) -> String {
        error.to_string()
    }
}
