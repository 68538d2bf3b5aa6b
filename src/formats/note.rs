//! Reads an answer as a person reports it to `assist`: `m`, `C4 hit`, `sank 3` or `sunk the sub`.

use crate::game::{Coord, ShipType, parse_square, square_and_rest};
use crate::paper::{Note, PaperGame, ReportedAnswer};
use crate::support::{check_keyboard, first_word, quoted, whole_number};

const KINDS: [&str; 7] = ["m", "miss", "h", "hit", "s", "sank", "sunk"];

/// What has been typed.
pub enum Typed {
    Note(Note),
    /// `sank` with no ship after it. Only a search can tell which is meant.
    SomethingSank(Coord),
}

/// Reads one answer in a game on paper. `hinted` is the square that is meant if the text names
/// none.
pub fn parse_note(text: &str, hinted: Option<Coord>, paper: &PaperGame) -> Result<Typed, String> {
    if text.eq_ignore_ascii_case("lost") {
        return Ok(Typed::Note(Note::ShipLost));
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
        Some((square, rest)) => (parse_square(square, paper.rules.size())?, rest),
        None => (hinted.ok_or_else(unclear)?, text),
    };
    let (word, ship) = first_word(rest);
    let answer = match (word.to_lowercase().as_str(), ship) {
        ("m" | "miss", "") => ReportedAnswer::Miss,
        ("h" | "hit", "") => ReportedAnswer::Hit,
        ("s" | "sank" | "sunk", "") => return Ok(Typed::SomethingSank(square)),
        ("s" | "sank" | "sunk", _) => sinking_of(ship, &paper.fleet)?,
        _ => return check_keyboard(word).and(Err(unclear())),
    };
    Ok(Typed::Note(Note::Shot(square, answer)))
}

/// The sinking that `text` describes. It may be a size, a name, a size and a name, or the start of
/// a word in just one ship's name.
fn sinking_of(text: &str, fleet: &[ShipType]) -> Result<ReportedAnswer, String> {
    if let Some(size) = whole_number(text) {
        return Ok(ReportedAnswer::Sank { size, name: None });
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
            None => Ok(ReportedAnswer::Sank { size: ship.size, name: Some(ship.name.clone()) }),
        };
    }
    Err(format!("the fleet has no ship called {}: give its size instead", quoted(text)))
}
