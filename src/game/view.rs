//! What everyone has been told about one grid.

use super::{Answer, BATTLESHIP_SIZE, Coord, Error, Rules, ShipType};

/// One shot at a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    pub square: Coord,
    pub answer: Answer,
}

/// The answers that one grid has given. It holds no positions, so code that has only a `View`
/// cannot peek.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    rules: Rules,
    afloat: Vec<ShipType>,
    sunk: Vec<ShipType>,
    shots: Vec<Shot>,
    /// For each square, where its shot stands in `shots`.
    turns: Vec<Option<usize>>,
}

impl View {
    /// The answer that a square got, or `None` if it has not been fired at.
    pub fn answer_at(&self, square: Coord) -> Option<&Answer> {
        if !self.rules.contains(square) {
            return None;
        }
        self.turns[self.rules.index(square)].map(|turn| &self.shots[turn].answer)
    }

    /// The squares that may still be fired at, in reading order.
    pub fn open_squares(&self) -> Vec<Coord> {
        self.rules.squares().filter(|&square| self.is_open(square)).collect()
    }
}

#[doc(hidden)]
impl View {
    pub fn new(rules: Rules, fleet: &[ShipType]) -> View {
        View {
            rules,
            afloat: fleet.to_vec(),
            sunk: Vec::new(),
            shots: Vec::new(),
            turns: vec![None; rules.area()],
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn afloat(&self) -> &[ShipType] {
        &self.afloat
    }

    pub fn sunk(&self) -> &[ShipType] {
        &self.sunk
    }

    /// How many squares the whole fleet covers.
    pub fn ship_squares(&self) -> usize {
        self.afloat.iter().chain(&self.sunk).map(|ship| ship.size).sum()
    }

    /// How many shots have hit, sinking or not.
    pub fn hit_count(&self) -> usize {
        self.shots.iter().filter(|shot| shot.answer.is_hit()).count()
    }

    /// The shots so far, oldest first.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn is_open(&self, square: Coord) -> bool {
        self.rules.contains(square) && self.answer_at(square).is_none()
    }

    /// Refuses a square that is off the grid or has been fired at.
    pub fn check_target(&self, square: Coord) -> Result<(), Error> {
        self.rules.check_target(square, self.answer_at(square))
    }

    /// True once every ship has sunk, or in melee the battleship.
    pub fn has_lost(&self) -> bool {
        let lost_battleship = self.sunk.iter().any(|ship| ship.size == BATTLESHIP_SIZE);
        self.afloat.is_empty() || (self.rules.is_melee() && lost_battleship)
    }

    /// Where in [`View::afloat`] a ship of this name and size stands.
    pub fn find_afloat(&self, name: &str, size: usize) -> Option<usize> {
        self.afloat.iter().position(|ship| ship.name == name && ship.size == size)
    }

    /// Notes the answer to a shot that passed [`View::check_target`].
    pub fn record(&mut self, square: Coord, answer: Answer) {
        if let Answer::Sank { name, size } = &answer
            && let Some(index) = self.find_afloat(name, *size)
        {
            self.sunk.push(self.afloat.remove(index));
        }
        self.turns[self.rules.index(square)] = Some(self.shots.len());
        self.shots.push(Shot { square, answer });
    }
}
