//! Squares, and how people write them.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::support::{check_keyboard, quoted, whole_number};

/// The largest grid: one column for each letter.
pub const MAX_SIZE: usize = 26;

/// One square. Both numbers count from 0, so `B7` is `x: 1, y: 6`.
///
/// ```
/// assert_eq!(battleship::Coord::new(1, 6).to_string(), "B7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coord {
    /// The column, shown as a letter.
    pub x: usize,
    /// The row, shown as a number from 1 at the top.
    pub y: usize,
}

impl Coord {
    /// The square in column `x` and row `y`.
    pub fn new(x: usize, y: usize) -> Coord {
        Coord { x, y }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.x < MAX_SIZE && self.y < MAX_SIZE {
            write!(f, "{}{}", column_letter(self.x), self.y + 1)
        } else {
            write!(f, "({}, {})", self.x, self.y)
        }
    }
}

impl FromStr for Coord {
    type Err = Error;

    /// Reads `B7`, `b 7` or `7B`. Whether it is on a game's grid is for that game to say.
    fn from_str(text: &str) -> Result<Coord, Error> {
        parse_square(text, MAX_SIZE).map_err(|_| Error::BadSquare)
    }
}

/// The letter of a column below [`MAX_SIZE`].
pub fn column_letter(x: usize) -> char {
    char::from(b'A' + x as u8)
}

/// Reads `B7`, `b 7`, `B-7`, `B,7`, `7B` or `B07` on a grid of `size`.
pub fn parse_square(text: &str, size: usize) -> Result<Coord, String> {
    check_keyboard(text)?;
    let refuse = |cause: &str| {
        let last = Coord::new(size - 1, size - 1);
        let text = quoted(text.trim());
        Err(format!("{text} {cause}: squares run from A1 to {last}"))
    };
    let Some((x, row)) = letter_and_number(text.trim()) else {
        return refuse("is not one letter and one number");
    };
    if x >= size || row == 0 || row > size {
        return refuse("is off the grid");
    }
    Ok(Coord::new(x, row - 1))
}

/// True if the text has the form of a square, on the grid or not.
pub fn looks_like_square(text: &str) -> bool {
    letter_and_number(text.trim()).is_some()
}

/// The column, counted from 0, and the row, counted from 1, whichever of them is written first.
pub fn letter_and_number(text: &str) -> Option<(usize, usize)> {
    let (letter, number) = match text.as_bytes() {
        [first, ..] if first.is_ascii_alphabetic() => {
            let rest = text[1..].trim();
            (first, rest.strip_prefix(['-', ',']).unwrap_or(rest))
        }
        [.., last] if last.is_ascii_alphabetic() => {
            let rest = text[..text.len() - 1].trim();
            (last, rest.strip_suffix(['-', ',']).unwrap_or(rest))
        }
        _ => return None,
    };
    Some((letter_index(*letter), whole_number(number.trim())?))
}

fn letter_index(letter: u8) -> usize {
    usize::from(letter.to_ascii_uppercase() - b'A')
}

/// Reads a column: a letter, or a number from 1.
pub fn parse_x(text: &str, size: usize) -> Result<usize, String> {
    check_keyboard(text)?;
    let number = match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter_index(*letter) + 1),
        _ => whole_number(text),
    };
    counted_from_one(number, size).map_err(|cause| {
        let text = quoted(text);
        let last = column_letter(size - 1);
        format!("X {text} {cause}: use A to {last}, or 1 to {size}")
    })
}

/// Reads a row: a number from 1.
pub fn parse_y(text: &str, size: usize) -> Result<usize, String> {
    check_keyboard(text)?;
    counted_from_one(whole_number(text), size)
        .map_err(|cause| format!("Y {} {cause}: use 1 to {size}", quoted(text)))
}

fn counted_from_one(number: Option<usize>, size: usize) -> Result<usize, &'static str> {
    match number {
        None => Err("is not valid"),
        Some(0) => Err("is off the grid, as X and Y count from 1"),
        Some(number) if number > size => Err("is off the grid"),
        Some(number) => Ok(number - 1),
    }
}

/// Reads squares with spaces or commas between them, each as [`parse_square`] would.
pub fn parse_squares(text: &str, size: usize) -> Result<Vec<Coord>, String> {
    let is_gap = |c: char| c == ',' || c == ';' || c.is_whitespace();
    let mut words = text.split(is_gap).filter(|word| !word.is_empty()).peekable();
    let mut squares = Vec::new();
    while let Some(word) = words.next() {
        let other_half = words.next_if(|next| looks_like_square(&format!("{word} {next}")));
        squares.push(parse_square(&format!("{word} {}", other_half.unwrap_or_default()), size)?);
    }
    Ok(squares)
}

/// `A1 B2 C3`
pub fn square_list(squares: impl IntoIterator<Item = Coord>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

/// Splits `A1 E`, `A1,SE` or `a 1 miss` after the square.
pub fn square_and_rest(answer: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let mut splits = answer.match_indices(is_gap).map(|(gap, _)| answer.split_at(gap));
    let (square, rest) = splits.find(|(square, _)| looks_like_square(square))?;
    Some((square, rest.trim_start_matches(is_gap)))
}
