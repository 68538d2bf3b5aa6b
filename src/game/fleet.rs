//! The types of ship that both sides get, before anyone places them.

use super::{BATTLESHIP_SIZE, Error, Rules};
use crate::support::is_control;

pub const MAX_SHIPS: usize = 100;
const MAX_NAME_CHARS: usize = 40;

/// What is public about a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipType {
    /// Its type, such as `Cruiser`.
    pub name: String,
    /// How many squares it covers.
    pub size: usize,
    /// The letter or digit that shows it on the grid.
    pub symbol: char,
}

/// The first assignment's example fleet.
pub const STANDARD_SEVEN: &[(&str, usize)] = &[
    ("Aircraft Carrier", 5),
    ("Battleship", 4),
    ("Cruiser", 3),
    ("Submarine", 3),
    ("Patrol Boat", 2),
    ("Kayak", 1),
    ("Row boat", 1),
];

/// The classic five ships, each with its size.
pub const CLASSIC_FLEET: &[(&str, usize)] = &[
    ("Aircraft Carrier", 5),
    ("Battleship", 4),
    ("Cruiser", 3),
    ("Submarine", 3),
    ("Destroyer", 2),
];

/// The ten ships of Sea Battle, each with its size.
pub const SEA_BATTLE_FLEET: &[(&str, usize)] = &[
    ("Battleship", 4),
    ("Cruiser", 3),
    ("Cruiser", 3),
    ("Destroyer", 2),
    ("Destroyer", 2),
    ("Destroyer", 2),
    ("Boat", 1),
    ("Boat", 1),
    ("Boat", 1),
    ("Boat", 1),
];

/// The fleet for a melee, if the players name none.
pub const MELEE: &[(&str, usize)] = &[
    ("Battleship", 7),
    ("Aircraft Carrier", 5),
    ("Submarine", 3),
    ("Destroyer", 3),
    ("Patrol Boat", 2),
];

/// A fleet from names and sizes, with a symbol chosen for each ship.
pub fn fleet_of(ships: &[(&str, usize)]) -> Vec<ShipType> {
    let mut fleet = Vec::new();
    for &(name, size) in ships {
        fleet.push(next_type(&fleet, name, size));
    }
    fleet
}

/// A new type of ship to add to `fleet`. It gets a symbol that no other ship has, if one is left.
pub fn next_type(fleet: &[ShipType], name: &str, size: usize) -> ShipType {
    let taken: Vec<char> = fleet.iter().map(|ship| ship.symbol).collect();
    let symbol = free_symbol(name, &taken);
    ShipType { name: name.to_string(), size, symbol }
}

/// Chooses a symbol: the first letter of the name that is not `taken`, or else any free letter or
/// digit. If all are taken, the name's first letter is used again.
pub fn free_symbol(name: &str, taken: &[char]) -> char {
    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let mut choices =
        letters.map(|c| c.to_ascii_uppercase()).chain('A'..='Z').chain('0'..='9').chain('a'..='z');
    let repeat = choices.clone().next().unwrap_or('A');
    choices.find(|symbol| !taken.contains(symbol)).unwrap_or(repeat)
}

/// The symbol, if the text is one ASCII letter or digit.
pub fn parse_symbol(text: &str) -> Option<char> {
    text.parse().ok().filter(char::is_ascii_alphanumeric)
}

/// The size of each ship, in order.
pub fn sizes(fleet: &[ShipType]) -> Vec<usize> {
    fleet.iter().map(|ship| ship.size).collect()
}

/// Checks the name of a ship or a player.
pub fn check_name(name: &str) -> Result<(), Error> {
    let too_long = name.chars().count() > MAX_NAME_CHARS;
    if name.trim().is_empty() || too_long || name.chars().any(is_control) {
        return Err(Error::BadName);
    }
    Ok(())
}

pub fn check_size(size: usize, rules: Rules) -> Result<(), Error> {
    if size == 0 || size > rules.size() {
        return Err(Error::ShipSize { longest: rules.size() });
    }
    Ok(())
}

/// Refuses ships that no search could fit on the grid.
pub fn check_area(sizes: &[usize], rules: Rules) -> Result<(), String> {
    let (size, area, squares) = (rules.size(), rules.area(), sizes.iter().sum::<usize>());
    if !rules.touching() && spare_squares(sizes, rules).is_none() {
        return Err(format!("the fleet cannot fit on a {size}x{size} grid without ships touching"));
    }
    if squares > area {
        return Err(format!(
            "the fleet's {squares} squares cannot fit in the {area} of a {size}x{size} grid"
        ));
    }
    Ok(())
}

/// The most squares that these ships can leave over, or `None` if they need more than there are.
pub fn spare_squares(sizes: &[usize], rules: Rules) -> Option<usize> {
    // If ships may not touch, think of each as also taking the squares to its right and below it.
    // Those may lie just off the grid, so the grid counts as one square wider and taller.
    let gap = usize::from(!rules.touching());
    let needed: usize = sizes.iter().map(|size| (size + gap) * (1 + gap)).sum();
    (rules.size() + gap).pow(2).checked_sub(needed)
}

/// Checks all that can be checked of a fleet without trying to place it.
pub fn check_fleet(fleet: &[ShipType], rules: Rules) -> Result<(), String> {
    if fleet.is_empty() {
        return Err("the fleet has no ships".to_string());
    }
    if fleet.len() > MAX_SHIPS {
        return Err(Error::TooManyShips.to_string());
    }
    for ShipType { name, size, .. } in fleet {
        check_name(name).map_err(|error| error.to_string())?;
        check_size(*size, rules).map_err(|error| format!("{name} has size {size}, but {error}"))?;
        if rules.is_melee() && !(2..=BATTLESHIP_SIZE).contains(size) {
            return Err(format!("{name} has size {size}, but melee ships have sizes 2 to 7"));
        }
    }
    let battleships = fleet.iter().filter(|ship| ship.size == BATTLESHIP_SIZE).count();
    if rules.is_melee() && battleships != 1 {
        return Err(format!(
            "a melee fleet needs exactly one ship of size 7, and this one has {battleships}"
        ));
    }
    check_area(&sizes(fleet), rules)
}
