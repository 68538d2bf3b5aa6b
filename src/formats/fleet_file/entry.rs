//! A ship as a fleet file has it, and how we write such a file.

use crate::game::{
    Board, Coord, Direction, LayoutError, Position, Rules, Ship, ShipType, column_letter,
};

/// One ship of a fleet, with as much of its position as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: ShipType,
    pub bow: Option<Coord>,
    pub direction: Option<Direction>,
}

impl Entry {
    pub fn unplaced(kind: &ShipType) -> Entry {
        Entry { kind: kind.clone(), bow: None, direction: None }
    }

    /// The whole position, if nothing is left to ask.
    pub fn position(&self) -> Option<Position> {
        let direction = match self.direction {
            Some(direction) => direction,
            None if self.kind.size == 1 => Direction::East,
            None => return None,
        };
        Some(Position { bow: self.bow?, direction })
    }
}

/// The types of the ships, without their positions.
pub fn fleet_in(entries: &[Entry]) -> Vec<ShipType> {
    entries.iter().map(|entry| entry.kind.clone()).collect()
}

/// The ships on a board, each with its whole position.
pub fn entries_on(board: &Board) -> Vec<Entry> {
    let entry = |ship: &Ship| Entry {
        kind: ship.kind(),
        bow: Some(ship.position().bow),
        direction: if ship.ship_size > 1 { Some(ship.direction) } else { None },
    };
    board.ships().map(entry).collect()
}

/// A board with those ships that have a whole position. They must not clash.
pub fn placed_ships(entries: &[Entry], rules: Rules) -> Result<Board, LayoutError> {
    let placed = entries.iter().filter_map(|entry| Some((entry.kind.clone(), entry.position()?)));
    let (fleet, layout): (Vec<ShipType>, Vec<Position>) = placed.unzip();
    Board::with_layout(rules, &fleet, &layout)
}

/// A file that reads back as exactly these ships, whatever they are called.
pub fn write(entries: &[Entry]) -> String {
    let mut text = "# type, size, X, Y, direction, symbol\n".to_string();
    for Entry { kind: ShipType { name, size, symbol }, bow, direction } in entries {
        let name = name.replace('"', "\"\"");
        let bow = bow.map_or(", ".into(), |bow| format!("{}, {}", column_letter(bow.x), bow.y + 1));
        let direction = direction.map(|direction| direction.to_string()).unwrap_or_default();
        text += &format!("\"{name}\", {size}, {bow}, {direction}, {symbol}\n");
    }
    text
}
