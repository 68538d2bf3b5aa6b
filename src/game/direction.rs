//! The eight ways a ship can run from its bow.

use std::fmt;

use super::Coord;
use crate::support::{check_keyboard, quoted};

/// The way a ship runs from its bow. North is up, towards row 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

use Direction::*;

/// Clockwise from north, in the order of the enum.
pub const COMPASS: [Direction; 8] =
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];

impl Direction {
    /// The change in X and Y from one square to the next.
    pub(crate) fn step(self) -> (isize, isize) {
        match self {
            North => (0, -1),
            NorthEast => (1, -1),
            East => (1, 0),
            SouthEast => (1, 1),
            South => (0, 1),
            SouthWest => (-1, 1),
            West => (-1, 0),
            NorthWest => (-1, -1),
        }
    }

    pub(crate) fn is_diagonal(self) -> bool {
        let (dx, dy) = self.step();
        dx != 0 && dy != 0
    }

    pub(crate) fn opposite(self) -> Direction {
        COMPASS[(self as usize + 4) % 8]
    }

    /// The square `steps` away from `start`, unless that is above or left of the grid.
    pub(crate) fn walk(self, start: Coord, steps: usize) -> Option<Coord> {
        let (dx, dy) = self.step();
        let steps = isize::try_from(steps).ok()?;
        let x = start.x.checked_add_signed(dx * steps)?;
        let y = start.y.checked_add_signed(dy * steps)?;
        Some(Coord::new(x, y))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["N", "NE", "E", "SE", "S", "SW", "W", "NW"][*self as usize])
    }
}

/// The direction that a compass point, a screen direction, or horizontal, vertical or diagonal names.
pub fn direction_named(text: &str) -> Option<Direction> {
    match text.to_lowercase().replace([' ', '-', '_'], "").as_str() {
        "n" | "north" | "up" | "vu" => Some(North),
        "ne" | "northeast" => Some(NorthEast),
        "e" | "east" | "right" | "across" | "h" | "horiz" | "horizontal" | "hr" => Some(East),
        "se" | "southeast" | "d" | "diagonal" => Some(SouthEast),
        "s" | "south" | "down" | "v" | "vert" | "vertical" | "vd" => Some(South),
        "sw" | "southwest" => Some(SouthWest),
        "w" | "west" | "left" | "hl" => Some(West),
        "nw" | "northwest" => Some(NorthWest),
        _ => None,
    }
}

/// Reads a direction, or says what is wrong with the text.
pub fn parse_direction(text: &str) -> Result<Direction, String> {
    if let Some(direction) = direction_named(text) {
        return Ok(direction);
    }
    check_keyboard(text)?;
    // Whoever writes these means "down" by D, which here is diagonal.
    if ["u", "l", "r"].contains(&text.trim().to_lowercase().as_str()) {
        return Err(format!(
            "direction {} is unclear, as D means diagonal: write up, down, left or right for each of U, D, L and R",
            quoted(text)
        ));
    }
    Err(format!("{} is not a direction: use N, NE, E, SE, S, SW, W or NW", quoted(text)))
}

/// Where a ship lies: its bow, and the way it runs from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The square that the ship starts from.
    pub bow: Coord,
    /// The way that the rest of it lies.
    pub direction: Direction,
}

impl Position {
    /// The position and the size of a ship with these two ends, if they are in a straight line.
    pub fn between(bow: Coord, stern: Coord) -> Option<(Position, usize)> {
        let steps = bow.x.abs_diff(stern.x).max(bow.y.abs_diff(stern.y));
        // East comes first, because that is the direction of a ship of one square.
        let mut directions = [East].into_iter().chain(COMPASS);
        let direction = directions.find(|direction| direction.walk(bow, steps) == Some(stern))?;
        Some((Position { bow, direction }, steps + 1))
    }

    /// The position of a ship that covers exactly these squares, in this order.
    pub fn covering(squares: &[Coord]) -> Option<Position> {
        let (position, size) = Position::between(*squares.first()?, *squares.last()?)?;
        position.squares(size).eq(squares.iter().copied()).then_some(position)
    }

    /// The squares of a ship of `size`, from the bow.
    pub fn squares(self, size: usize) -> impl Iterator<Item = Coord> {
        (0..size).map_while(move |steps| self.direction.walk(self.bow, steps))
    }
}
