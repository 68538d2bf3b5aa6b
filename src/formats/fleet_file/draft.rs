//! Makes a ship from the columns that its line has filled.

use super::field::{Look, has_letter};
use super::forms::{Column, Filled, Form, field_in, fields_in};
use super::message::Cause;
use super::remarks::is_label;
use crate::game::{
    CLASSIC_FLEET, COMPASS, Coord, Direction, Position, STANDARD_SEVEN, check_name,
    letter_and_number, parse_direction, parse_symbol,
};
use crate::support::whole_number;

/// One line's ship. It is given a name and a symbol later, if it has none.
#[derive(Clone, Default)]
pub struct Draft {
    pub name: String,
    pub size: usize,
    pub symbol: Option<char>,
    pub bow: Option<Coord>,
    pub direction: Option<Direction>,
}

/// What the whole file says about how its squares are read.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: usize,
    /// The number of the first row and column: 1, or 0 after `from 0`.
    pub first: usize,
    /// True if some ship lists three squares or more, so that one square is a whole ship.
    pub lists_squares: bool,
}

impl Draft {
    pub fn new(form: &Form, filled: &Filled, grid: Grid) -> Result<Draft, Cause> {
        let name = name_in(form, filled)?;
        let symbol = field_in(filled, Column::Symbol).and_then(|field| parse_symbol(field.value()));
        let size = match field_in(filled, Column::Size).map(|field| field.look) {
            Some(Look::Number(size)) => Some(size),
            _ => None,
        };
        let direction = field_in(filled, Column::Direction).map(|it| parse_direction(it.value()));
        let direction = direction.transpose().map_err(Cause::UnclearDirection)?;
        let squares = squares_in(filled, grid)?;

        if squares.len() > 1 {
            let ship = Draft { name, symbol, ..straight_run(squares)? };
            // H, V and D tell the line, and not which way the ship runs along it.
            let is_along =
                |way: Direction| [Some(way), Some(way.opposite())].contains(&ship.direction);
            let agrees =
                size.is_none_or(|size| size == ship.size) && direction.is_none_or(is_along);
            return if agrees { Ok(ship) } else { Err(Cause::Disagrees(ship.size)) };
        }
        let bow = squares.first().copied();
        if bow.is_none() && direction.is_some() {
            return Err(Cause::Missing("bow"));
        }
        let has_ends = [Column::Stern, Column::SternX].iter().any(|end| form.columns.contains(end))
            || (form.columns.contains(&Column::Squares) && !form.is_header);
        let size = match size {
            Some(size) => size,
            None if bow.is_some() && direction.is_none() && grid.lists_squares => 1,
            None if bow.is_some() && has_ends => return Err(Cause::LoneSquare),
            // If a header asks for sizes, one that is left out is a slip.
            None if form.is_header && form.columns.contains(&Column::Size) => {
                return Err(Cause::Missing("size"));
            }
            None => built_in_size(&name).ok_or(Cause::NoSize(name.clone()))?,
        };
        Ok(Draft { name, size, symbol, bow, direction })
    }
}

/// The ship's type, or an empty one if the form has none.
fn name_in(form: &Form, filled: &Filled) -> Result<String, Cause> {
    let Some(field) = field_in(filled, Column::Type) else {
        let is_due = form.columns.contains(&Column::Type);
        return if is_due { Err(Cause::Missing("type")) } else { Ok(String::new()) };
    };
    let name = field.text.clone();
    check_name(&name).map_err(Cause::Rules)?;
    if field.is_quoted {
        return Ok(name);
    }
    if is_label(&name) {
        return Err(Cause::Label(name));
    }
    if !form.is_header && is_several(&name, form.columns[0] == Column::Size) {
        return Err(Cause::Quantity);
    }
    if !form.is_header && !has_letter(&name) {
        return Err(Cause::NeedsQuotes(name));
    }
    if !form.is_header && holds_a_field(&name) {
        return Err(Cause::MissingSeparator(name));
    }
    Ok(name)
}

/// True for `2x Tug` and `2 x Tug`, and for `Destroyers` after a number.
pub fn is_several(name: &str, follows_number: bool) -> bool {
    let is_times = |word: &str| {
        let count = word.strip_prefix(['x', '×']).or(word.strip_suffix(['x', '×']));
        count.and_then(whole_number).is_some()
    };
    let counted = name.trim_start_matches(char::is_numeric).trim_start();
    let is_counted = follows_number || counted.len() < name.len();
    let is_plural = counted.strip_suffix('s').and_then(built_in_size).is_some();
    (name.contains(' ') && name.split(' ').any(is_times))
        || (is_counted && (counted.starts_with('×') || counted.starts_with("x ") || is_plural))
}

/// `Ship 1` is a usual name, but `Tug A1` and `Kayak 1 J` have most likely lost a separator.
fn holds_a_field(name: &str) -> bool {
    let words: Vec<&str> = name.split([' ', '\t', ',', ':', ';']).collect();
    let [_, inside @ .., last] = &words[..] else { return false };
    letter_and_number(last).is_some() || inside.iter().any(|word| whole_number(word).is_some())
}

/// The squares that a line names, bow first.
pub fn squares_in(filled: &Filled, grid: Grid) -> Result<Vec<Coord>, Cause> {
    use Column::{Bow, Squares, Stern, SternX, SternY, X, Y};
    let mut squares = Vec::new();
    for columns in [&[Bow][..], &[Squares], &[X, Y], &[Stern], &[SternX, SternY]] {
        // The X and the Y of each square in turn, as the file counts them.
        let mut numbers = Vec::new();
        for field in columns.iter().flat_map(|&column| fields_in(filled, column)) {
            match field.look {
                Look::Number(number) => numbers.push(number),
                Look::Letter(letter) => {
                    numbers.push(letter.to_ascii_uppercase() as usize - 'A' as usize + grid.first);
                }
                Look::Square(x, y) => numbers.extend([x + grid.first, y]),
                _ => {}
            }
        }
        if !numbers.is_empty() && squares.is_empty() && matches!(columns[0], Stern | SternX) {
            return Err(Cause::Missing("bow"));
        }
        for pair in numbers.chunks(2) {
            let &[x, y] = pair else { return Err(Cause::Missing("X or Y")) };
            squares.push(grid.square(x, y)?);
        }
    }
    Ok(squares)
}

impl Grid {
    fn square(self, x: usize, y: usize) -> Result<Coord, Cause> {
        if x < self.first || y < self.first {
            return Err(Cause::CountsFromZero);
        }
        let square = Coord::new(x - self.first, y - self.first);
        if square.x >= self.size || square.y >= self.size {
            return Err(Cause::OffGrid(self.size));
        }
        Ok(square)
    }
}

/// A ship from its two ends, or from all its squares in any order.
pub fn straight_run(mut squares: Vec<Coord>) -> Result<Draft, Cause> {
    let first = squares[0];
    squares.sort();
    if squares.last() == Some(&first) {
        squares.reverse();
    }
    let bow = squares[0];
    let stern = squares[squares.len() - 1];
    let size = 1 + bow.x.abs_diff(stern.x).max(bow.y.abs_diff(stern.y));
    // East comes first, because that is the direction of a ship of one square.
    for direction in [Direction::East].into_iter().chain(COMPASS) {
        let run: Vec<Coord> = Position { bow, direction }.squares(size).collect();
        if !squares.iter().all(|square| run.contains(square)) {
            continue;
        }
        let gap = run.iter().find(|square| !squares.contains(square));
        return match gap {
            Some(gap) if squares.len() > 2 => Err(Cause::Gap(gap.to_string())),
            None if squares.len() > size.max(2) => Err(Cause::SquareTwice),
            _ => Ok(Draft { size, bow: Some(bow), direction: Some(direction), ..Draft::default() }),
        };
    }
    Err(Cause::NotStraight)
}

/// The usual size of a type that the program knows, however it is spelled.
pub fn built_in_size(name: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let wanted = plain(name);
    let mut known = STANDARD_SEVEN.iter().chain(CLASSIC_FLEET).chain(&[("Carrier", 5)]);
    known.find(|(known, _)| plain(known) == wanted).map(|&(_, size)| size)
}
