//! The types of ship that both sides get, before anyone places them.

pub const MAX_SHIPS: usize = 100;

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
