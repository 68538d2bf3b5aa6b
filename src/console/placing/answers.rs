//! Reads the answers about where a ship lies.

use crate::game::{
    Coord, Position, ShipType, direction_named, looks_like_square, parse_direction, parse_square,
    parse_x, square_and_rest,
};
use crate::support::{plural, quoted};

/// How much of a ship's position is known. Each answer adds to it, until it is whole.
#[derive(Clone, Copy)]
pub enum Known {
    Nothing,
    Column(usize),
    Bow(Coord),
    Whole(Position),
}

/// An answer to the question for X, for Y or for the direction.
pub enum Reply {
    Known(Known),
    Random,
    Auto,
    Same,
}

/// The answer at X may be a column, a square, a square and a direction, or the ship's two ends.
pub fn parse_at_x(answer: &str, kind: &ShipType, grid_size: usize) -> Result<Known, String> {
    let square = |text| parse_square(text, grid_size);
    if looks_like_square(answer) {
        return Ok(Known::Bow(square(answer)?));
    }
    if let Some((bow, stern)) = two_ends(answer) {
        return Ok(Known::Whole(between(kind, square(bow)?, square(stern)?)?));
    }
    if let Some((bow, direction)) = square_and_rest(answer) {
        let position = Position { bow: square(bow)?, direction: parse_direction(direction)? };
        return Ok(Known::Whole(position));
    }
    let column = parse_x(answer, grid_size);
    if column.is_err() && direction_named(answer).is_some() {
        let answer = quoted(answer);
        return Err(format!(
            "{answer} is a direction, but the bow comes first: give X or a square"
        ));
    }
    column.map(Known::Column)
}

/// Splits `A1 A3`, `A1,A3`, `A1-A3` or `A1 to A3`.
fn two_ends(answer: &str) -> Option<(&str, &str)> {
    if let Some((bow, stern)) = square_and_rest(answer)
        && looks_like_square(stern)
    {
        return Some((bow, stern));
    }
    // A square may have a dash in it too, as in `A-1`, so every dash is tried.
    for gap in ["-", "–", " to "] {
        for (start, _) in answer.match_indices(gap) {
            let bow = &answer[..start];
            let stern = &answer[start + gap.len()..];
            if looks_like_square(bow) && looks_like_square(stern) {
                return Some((bow, stern));
            }
        }
    }
    None
}

/// The position of a ship that is given by its two ends.
fn between(kind: &ShipType, bow: Coord, stern: Coord) -> Result<Position, String> {
    match Position::between(bow, stern) {
        Some((position, length)) if length == kind.size => Ok(position),
        Some((_, length)) => Err(format!(
            "{bow} to {stern} is {}, but {} has size {}",
            plural(length, "square"),
            kind.name,
            kind.size
        )),
        None => Err(format!("{bow} and {stern} are not in one row, column or diagonal")),
    }
}
