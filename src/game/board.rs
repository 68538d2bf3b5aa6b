//! One player's grid: their list of ships, and the shots it has received.

use std::collections::BTreeMap;

use super::{
    Answer, COMPASS, Coord, Direction, Error, LayoutError, MAX_SHIPS, Position, Rules, Ship,
    ShipList, ShipType, check_name, check_size, next_type,
};

/// One player's grid. Every ship on it is legal.
///
/// ```
/// use battleship::{Answer, Board, Coord, Direction, Rules};
///
/// let mut board = Board::new(Rules::new(10, true)?);
/// board.place("Cruiser", 3, Coord::new(0, 0), Direction::SouthEast)?;
/// assert_eq!(board.receive(Coord::new(1, 1))?, Answer::Hit);
/// assert!(board.receive(Coord::new(1, 1)).is_err());
/// # Ok::<(), battleship::Error>(())
/// ```
#[derive(Debug)]
pub struct Board {
    rules: Rules,
    ships: ShipList,
    answers: BTreeMap<Coord, Answer>,
}

impl Board {
    /// An empty grid.
    pub fn new(rules: Rules) -> Board {
        Board { rules, ships: ShipList::default(), answers: BTreeMap::new() }
    }

    /// Adds a ship, if it stays on the grid and clear of the others, and no shot has landed.
    pub fn place(
        &mut self,
        name: &str,
        size: usize,
        bow: Coord,
        direction: Direction,
    ) -> Result<(), Error> {
        let kind = next_type(&self.fleet(), name, size);
        self.add(&kind, Position { bow, direction })
    }

    /// Takes a shot and answers it.
    pub fn receive(&mut self, square: Coord) -> Result<Answer, Error> {
        self.rules.check_target(square, self.answer_at(square))?;
        let answer = self.ships.shoot(square);
        self.answers.insert(square, answer.clone());
        Ok(answer)
    }

    /// The answer that a square gave, or `None` if it has not been fired at.
    /// This is all that the opponent may be shown.
    pub fn answer_at(&self, square: Coord) -> Option<&Answer> {
        self.answers.get(&square)
    }

    /// The ships, in the order they were placed. Show them to their owner only.
    pub fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter()
    }

    /// True when no ship is afloat.
    pub fn all_sunk(&self) -> bool {
        self.ships.all_sunk()
    }

    #[doc(hidden)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The types of its ships.
    pub(crate) fn fleet(&self) -> Vec<ShipType> {
        self.ships().map(Ship::kind).collect()
    }

    /// A board with a whole fleet on it, one position for each ship.
    #[doc(hidden)]
    pub fn with_layout(
        rules: Rules,
        fleet: &[ShipType],
        layout: &[Position],
    ) -> Result<Board, LayoutError> {
        if layout.len() != fleet.len() {
            return Err(LayoutError::Count { placed: layout.len(), ships: fleet.len() });
        }
        let mut board = Board::new(rules);
        for (kind, &position) in fleet.iter().zip(layout) {
            board
                .add(kind, position)
                .map_err(|error| LayoutError::misfit(kind, position, error))?;
        }
        Ok(board)
    }

    pub(crate) fn has_ships(&self) -> bool {
        self.ships().next().is_some()
    }

    /// A copy of this board as it was before any shot.
    pub(crate) fn repaired(&self) -> Board {
        let mut board = Board::new(self.rules);
        for ship in self.ships() {
            board.ships.append(Ship::new(&ship.kind(), ship.position()));
        }
        board
    }

    #[doc(hidden)]
    pub fn layout(&self) -> Vec<Position> {
        self.ships().map(Ship::position).collect()
    }

    pub(crate) fn ship_at(&self, square: Coord) -> Option<&Ship> {
        self.ships.ship_at(square)
    }

    /// Appends a ship to the list, if it is legal there. Every ship comes onto a board this way.
    pub(crate) fn add(&mut self, kind: &ShipType, position: Position) -> Result<(), Error> {
        if !self.answers.is_empty() {
            return Err(Error::WrongPhase);
        }
        if self.ships().count() == MAX_SHIPS {
            return Err(Error::TooManyShips);
        }
        check_name(&kind.name)?;
        self.check_fit(kind.size, position)?;
        self.ships.append(Ship::new(kind, position));
        Ok(())
    }

    /// Takes back the last ship placed, during set-up.
    pub(crate) fn undo(&mut self) -> Option<Box<Ship>> {
        self.ships.remove_last()
    }

    /// Checks that a ship could lie at `position`: on the grid, and clear of the other ships.
    pub(crate) fn check_fit(&self, size: usize, position: Position) -> Result<(), Error> {
        let rules = self.rules;
        check_size(size, rules)?;
        if !rules.contains(position.bow) {
            return Err(Error::OffGrid(position.bow));
        }
        if size > 1 && position.direction.is_diagonal() && !rules.diagonals() {
            return Err(Error::Diagonal);
        }
        let mut square = position.bow;
        for steps in 0..size {
            square = rules
                .walk(position.bow, position.direction, steps)
                .ok_or(Error::LeavesGrid(square))?;
            if let Some(ship) = self.ships.ship_at(square) {
                return Err(Error::Overlap { square, other: ship.ship_type.clone() });
            }
        }
        if rules.touching() {
            return Ok(());
        }
        position.squares(size).try_for_each(|square| self.check_nothing_beside(square))
    }

    /// Refuses a square that has a ship on any of the eight squares around it.
    fn check_nothing_beside(&self, own: Coord) -> Result<(), Error> {
        for square in COMPASS.into_iter().filter_map(|way| self.rules.walk(own, way, 1)) {
            if let Some(ship) = self.ships.ship_at(square) {
                return Err(Error::Touching { square, other: ship.ship_type.clone() });
            }
        }
        Ok(())
    }
}
