//! An answer as a person reports it: `m`, `C4 hit`, `sank 3` or `sunk the sub`.

use std::fmt;

use super::{Note, Notes};
use crate::game::{Coord, ShipType, parse_square, square_and_rest};
use crate::support::{first_word, quoted, whole_number};

const KINDS: [&str; 7] = ["m", "miss", "h", "hit", "s", "sank", "sunk"];

/// Unlike an `Answer`, a sinking need not name its ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Told {
    Miss,
    Hit,
    Sank { size: usize, name: Option<String> },
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Told::Miss => f.write_str("miss"),
            Told::Hit => f.write_str("hit"),
            Told::Sank { size, name: None } => write!(f, "sank {size}"),
            Told::Sank { size, name: Some(name) } => write!(f, "sank {size} {name}"),
        }
    }
}

/// Reads the next of `notes`. `hinted` is the square that is meant if the text has none.
pub fn parse_note(text: &str, hinted: Option<Coord>, notes: &Notes) -> Result<Note, String> {
    if text.eq_ignore_ascii_case("lost") {
        return Ok(Note::ShipLost);
    }
    let unclear = || {
        format!(
            "{} does not say what happened: type miss, hit or sank, or C4 miss for another square",
            quoted(text)
        )
    };
    // "s 3 Cruiser" is a sinking, though it begins like a square.
    let says_what = |rest: &str| KINDS.contains(&first_word(rest).0.to_lowercase().as_str());
    let (square, rest) = match square_and_rest(text).filter(|(_, rest)| says_what(rest)) {
        Some((square, rest)) => (parse_square(square, notes.rules.size())?, rest),
        None => (hinted.ok_or_else(unclear)?, text),
    };
    let (word, ship) = first_word(rest);
    let told = match (word.to_lowercase().as_str(), ship) {
        ("m" | "miss", "") => Told::Miss,
        ("h" | "hit", "") => Told::Hit,
        ("s" | "sank" | "sunk", "") => only_sinking(square, notes)?,
        ("s" | "sank" | "sunk", _) => sinking_of(ship, &notes.fleet)?,
        _ => return Err(unclear()),
    };
    Ok(Note::Shot(square, told))
}

fn only_sinking(square: Coord, notes: &Notes) -> Result<Told, String> {
    notes.view().check_target(square).map_err(|error| error.to_string())?;
    let mut sinkings = notes.possible_answers(square);
    sinkings.retain(|told| matches!(told, Told::Sank { .. }));
    match &sinkings[..] {
        [only] => Ok(only.clone()),
        [] => Err(format!("no layout could have a ship sink at {square}")),
        [first, ..] => Err(format!("say which ship, by name or size, as in {first}")),
    }
}

/// A size; a name, perhaps after its size; or the start of a word of one ship's name.
fn sinking_of(text: &str, fleet: &[ShipType]) -> Result<Told, String> {
    if let Some(size) = whole_number(text) {
        return Ok(Told::Sank { size, name: None });
    }
    let wanted = text.to_lowercase();
    let start = format!(" {}", wanted.strip_prefix("the ").unwrap_or(&wanted));
    let in_full = |ship: &ShipType| format!("{} {}", ship.size, ship.name);
    let tests: [&dyn Fn(&ShipType) -> bool; 3] =
        [&|ship| in_full(ship) == text, &|ship| ship.name.to_lowercase() == wanted, &|ship| {
            format!(" {}", in_full(ship).to_lowercase()).contains(&start)
        }];
    for test in tests {
        let mut ships = fleet.iter().filter(|ship| test(ship));
        let Some(ship) = ships.next() else { continue };
        return match ships.map(in_full).find(|other| *other != in_full(ship)) {
            Some(other) => {
                Err(format!("{} could be sank {} or sank {other}", quoted(text), in_full(ship)))
            }
            None => Ok(Told::Sank { size: ship.size, name: Some(ship.name.clone()) }),
        };
    }
    Err(format!("the fleet has no ship called {}: give its size instead", quoted(text)))
}
