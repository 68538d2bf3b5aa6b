//! The linked list of ships. `docs/linked-list.md` builds it step by step.
//!
//! ```text
//!  ShipList       Ship              Ship              Ship
//! +------+    +-----------+     +-----------+     +-----------+
//! | head-+--->| Cruiser   |  +->| Submarine |  +->| Kayak     |
//! +------+    | size 3 ...|  |  | size 3 ...|  |  | size 1 ...|
//!             | next -----+--+  | next -----+--+  | next: None|
//!             +-----------+     +-----------+     +-----------+
//!
//! C                              Rust
//! struct Ship {                  struct Ship {
//!     char ship_type[20];            ship_type: String,
//!     int  ship_size;                ship_size: usize,
//!     int  x_location;               x_location: usize,
//!     int  y_location;               y_location: usize,
//!     int  x_hit;                    x_hit: Option<usize>,
//!     int  y_hit;                    y_hit: Option<usize>,
//!     struct Ship *next;             next: Option<Box<Ship>>,
//! };                             }
//! ```
//!
//! `Box` is `malloc`, `None` is `NULL`, and a node is freed when nothing points to it.

use std::fmt;

use super::{Answer, Coord, Direction, Position, ShipType, square_list};

/// A ship, and at the same time one node of the list.
// Clone, Debug and PartialEq are not derived: they would recurse down `next`.
#[non_exhaustive]
pub struct Ship {
    /// Its name, such as `Cruiser`.
    pub ship_type: String,
    /// How many squares it covers.
    pub ship_size: usize,
    /// The column of its bow, from 0.
    pub x_location: usize,
    /// The row of its bow, from 0.
    pub y_location: usize,
    /// The column of its latest hit.
    pub x_hit: Option<usize>,
    /// The row of its latest hit.
    pub y_hit: Option<usize>,
    /// The way it runs from the bow.
    pub direction: Direction,
    /// The letter or digit that shows it on the grid.
    pub symbol: char,
    /// Every square of it that has been hit.
    pub hits: Vec<Coord>,
    /// The next ship, or `None` at the end of the list.
    pub next: Option<Box<Ship>>,
}

impl Ship {
    /// An undamaged ship that is in no list yet.
    #[doc(hidden)]
    pub fn new(kind: &ShipType, position: Position) -> Ship {
        Ship {
            ship_type: kind.name.clone(),
            ship_size: kind.size,
            x_location: position.bow.x,
            y_location: position.bow.y,
            x_hit: None,
            y_hit: None,
            direction: position.direction,
            symbol: kind.symbol,
            hits: Vec::new(),
            next: None,
        }
    }

    pub(crate) fn kind(&self) -> ShipType {
        ShipType { name: self.ship_type.clone(), size: self.ship_size, symbol: self.symbol }
    }

    pub(crate) fn position(&self) -> Position {
        let bow = Coord::new(self.x_location, self.y_location);
        Position { bow, direction: self.direction }
    }

    /// The squares it covers, from the bow.
    pub fn squares(&self) -> impl Iterator<Item = Coord> + use<> {
        self.position().squares(self.ship_size)
    }

    /// True once every square has been hit.
    pub fn is_sunk(&self) -> bool {
        self.hits.len() == self.ship_size
    }

    fn covers(&self, square: Coord) -> bool {
        self.squares().any(|own| own == square)
    }

    fn take_hit(&mut self, square: Coord) -> Answer {
        self.x_hit = Some(square.x);
        self.y_hit = Some(square.y);
        if !self.hits.contains(&square) {
            self.hits.push(square);
        }
        if self.is_sunk() {
            Answer::Sank { name: self.ship_type.clone(), size: self.ship_size }
        } else {
            Answer::Hit
        }
    }
}

/// One player's fleet: a pointer to the first ship, or `None` while there is none.
#[derive(Default)]
pub struct ShipList {
    head: Option<Box<Ship>>,
}

impl ShipList {
    /// Adds a ship at the end: follow the links to the empty one, and fill it.
    pub fn append(&mut self, ship: Ship) {
        let mut link = &mut self.head;
        while let Some(node) = link {
            link = &mut node.next;
        }
        *link = Some(Box::new(ship));
    }

    /// Unhooks the last ship: follow the links to the one that holds it, and empty it.
    pub fn remove_last(&mut self) -> Option<Box<Ship>> {
        let mut link = &mut self.head;
        while link.as_ref()?.next.is_some() {
            link = &mut link.as_mut()?.next;
        }
        link.take()
    }

    /// The ship on a square, if any. This is the overlap check.
    pub fn ship_at(&self, square: Coord) -> Option<&Ship> {
        let mut current = self.head.as_deref();
        while let Some(ship) = current {
            if ship.covers(square) {
                return Some(ship);
            }
            current = ship.next.as_deref();
        }
        None
    }

    /// Lands a shot. It is the same walk, with permission to change the ship it finds.
    pub fn shoot(&mut self, square: Coord) -> Answer {
        let mut current = self.head.as_deref_mut();
        while let Some(ship) = current {
            if ship.covers(square) {
                return ship.take_hit(square);
            }
            current = ship.next.as_deref_mut();
        }
        Answer::Miss
    }

    /// The walk once more, packaged so that callers can write `for ship in list.iter()`.
    pub fn iter(&self) -> impl Iterator<Item = &Ship> {
        std::iter::successors(self.head.as_deref(), |ship| ship.next.as_deref())
    }

    /// True when no ship is afloat.
    pub fn all_sunk(&self) -> bool {
        self.iter().all(Ship::is_sunk)
    }
}

impl Drop for ShipList {
    /// Frees the nodes in a loop. Left to itself, Rust would recurse once for each.
    fn drop(&mut self) {
        let mut current = self.head.take();
        while let Some(mut ship) = current {
            current = ship.next.take();
        }
    }
}

impl fmt::Debug for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} on {}", self.ship_type, square_list(self.squares()))
    }
}

impl fmt::Debug for ShipList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
