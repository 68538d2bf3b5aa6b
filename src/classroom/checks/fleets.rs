//! The ships that the checks type in. Unless a check is about just that, they keep away from the
//! edges and from one another, run east, and have short names, so that one fault fails one check.

use std::fmt;

use crate::game::{Coord, Direction, Position, STANDARD_SEVEN, square_list};

/// The type of the last ship in some fleets. If the program reads one ship too few, it takes this
/// for a shot, which shows us the cause.
pub const LAST_TYPE: &str = "E9";

/// No name holds another, so each can be told from the end of a line.
const NAMES: [&str; 12] = [
    "Tug", "Yawl", "Dhow", "Junk", "Punt", "Skiff", "Brig", "Ferry", "Canoe", "Gig", "Scow",
    "Cutter",
];

#[derive(Clone, PartialEq)]
pub struct TestShip {
    pub name: &'static str,
    pub size: usize,
    pub position: Position,
}

/// `x` is the bow's column, and `y` its row counted from 1.
pub fn ship(name: &'static str, size: usize, x: char, y: usize, direction: Direction) -> TestShip {
    let bow = Coord::new(x as usize - 'A' as usize, y - 1);
    TestShip { name, size, position: Position { bow, direction } }
}

impl TestShip {
    pub fn squares(&self) -> Vec<Coord> {
        self.position.squares(self.size).collect()
    }
}

/// The ship as a listing shows it.
impl fmt::Display for TestShip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({}): {}", self.name, self.size, square_list(self.squares()))
    }
}

pub fn tug() -> TestShip {
    ship("Tug", 2, 'C', 5, Direction::East)
}

/// Up to twelve ships of two squares.
pub fn small_ships(count: usize) -> Vec<TestShip> {
    let mut ships = Vec::new();
    for (index, name) in NAMES.into_iter().take(count).enumerate() {
        ships.push(ship(name, 2, ['B', 'E', 'H'][index / 4], 2 + 2 * (index % 4), Direction::East));
    }
    ships
}

/// The same, with [`LAST_TYPE`] for the last.
pub fn counted(count: usize) -> Vec<TestShip> {
    let mut ships = small_ships(count);
    ships[count - 1].name = LAST_TYPE;
    ships
}

/// Seven ships of several sizes, with [`LAST_TYPE`] for the last.
pub fn seven() -> Vec<TestShip> {
    let mut ships = standard_seven();
    for (ship, plain) in ships.iter_mut().zip(counted(7)) {
        ship.name = plain.name;
        ship.size = ship.size.max(2);
    }
    ships
}

/// Seven long ships, so that a grid soon has hits on ships that are afloat. No name begins with a
/// letter that is a usual mark for a hit or a miss.
pub fn bulky() -> Vec<TestShip> {
    let mut ships = seven();
    for (ship, size) in ships.iter_mut().zip([5, 5, 4, 4, 2, 2, 2]) {
        ship.size = size;
    }
    ships[6].name = "Canoe";
    ships
}

/// The assignment's own fleet.
pub fn standard_seven() -> Vec<TestShip> {
    let mut ships = Vec::new();
    for (index, &(name, size)) in STANDARD_SEVEN.iter().enumerate() {
        ships.push(ship(name, size, ['B', 'H'][index / 4], 2 + 2 * (index % 4), Direction::East));
    }
    ships
}
