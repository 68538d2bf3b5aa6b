//! Makes a ship from the columns that its line has filled.

use super::built_in::{built_in_ship, is_plural};
use super::field::{Look, has_letter};
use super::forms::{Column, Filled, Form, field_in, fields_in};
use super::refusal::QUANTITY;
use super::remarks::is_label;
use crate::game::{
    Coord, Direction, Position, check_name, column_letter, letter_and_number, parse_direction,
    parse_symbol,
};
use crate::support::{quoted, whole_number};

/// One line's ship. It is given a name and a symbol later, if it has none.
#[derive(Clone, Default)]
pub struct Draft {
    pub name: String,
    pub size: usize,
    pub symbol: Option<char>,
    pub bow: Option<Coord>,
    pub direction: Option<Direction>,
    /// True for `Cruisers: 2`. Only at a prompt for one ship is its number surely a size.
    pub may_be_several: bool,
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
    pub fn new(form: &Form, filled: &Filled, grid: Grid) -> Result<Draft, String> {
        let mut name = name_in(form, filled)?;
        let symbol = field_in(filled, Column::Symbol).and_then(|field| parse_symbol(field.value()));
        let size = match field_in(filled, Column::Size).map(|field| field.look) {
            Some(Look::Number(size)) => Some(size),
            _ => None,
        };
        let direction = field_in(filled, Column::Direction).map(|it| parse_direction(it.value()));
        let direction = direction.transpose()?;
        let squares = squares_in(filled, grid)?;

        if squares.len() > 1 {
            let ship = Draft { name, symbol, ..straight_run(squares)? };
            // H, V and D tell the line, and not which way the ship runs along it.
            let is_along =
                |way: Direction| [Some(way), Some(way.opposite())].contains(&ship.direction);
            let agrees =
                size.is_none_or(|size| size == ship.size) && direction.is_none_or(is_along);
            if !agrees {
                return Err(format!(
                    "its size or direction disagrees with its {} squares",
                    ship.size
                ));
            }
            return Ok(ship);
        }
        let bow = squares.first().copied();
        if bow.is_none() && direction.is_some() {
            return Err("it has no bow".into());
        }
        let has_ends = [Column::Stern, Column::SternX].iter().any(|end| form.columns.contains(end))
            || (form.columns.contains(&Column::Squares) && !form.is_header);
        let size = match size {
            Some(size) => size,
            None if bow.is_some() && direction.is_none() && grid.lists_squares => 1,
            None if bow.is_some() && has_ends => {
                return Err("it names only one square: give both its ends".into());
            }
            // If a header asks for sizes, one that is left out is a slip.
            None if form.is_header && form.columns.contains(&Column::Size) => {
                return Err("it has no size".into());
            }
            None => {
                let no_size = || format!("no size follows the type {}", quoted(&name));
                let (kind, size) = built_in_ship(&name).ok_or_else(no_size)?;
                name = kind.to_string();
                size
            }
        };
        let is_quoted = field_in(filled, Column::Type).is_some_and(|field| field.is_quoted);
        let may_be_several = is_plural(&name) && bow.is_none() && !is_quoted && !form.is_header;
        Ok(Draft { name, size, symbol, bow, direction, may_be_several })
    }

    /// True if the two would cover the same squares.
    pub fn lies_like(&self, other: &Draft) -> bool {
        let place = |it: &Draft| (it.size, it.bow, it.direction.filter(|_| it.size > 1));
        place(self) == place(other)
    }
}

/// The ship's type, or an empty one if the form has none.
fn name_in(form: &Form, filled: &Filled) -> Result<String, String> {
    let Some(field) = field_in(filled, Column::Type) else {
        let is_due = form.columns.contains(&Column::Type);
        return if is_due { Err("it has no type".into()) } else { Ok(String::new()) };
    };
    let name = field.text.clone();
    check_name(&name).map_err(|error| error.to_string())?;
    if field.is_quoted {
        return Ok(name);
    }
    let shown = quoted(&name);
    if is_label(&name) {
        return Err(format!("{shown} is a label, which may stand only above the first ship"));
    }
    if form.is_header {
        return Ok(name);
    }
    if is_counted(&name, form.columns[0] == Column::Size) {
        return Err(QUANTITY.into());
    }
    if !has_letter(&name) {
        return Err(format!("{shown} is no type, as it has no letter"));
    }
    if holds_a_field(&name) {
        return Err(format!("{shown} could be one type, or a type and a field"));
    }
    Ok(name)
}

/// True for `2x Tug` and `2 x Tug`, and for `Destroyers` after a number.
fn is_counted(name: &str, follows_number: bool) -> bool {
    let is_times = |word: &str| {
        let count = word.strip_prefix(['x', '×']).or(word.strip_suffix(['x', '×']));
        count.and_then(whole_number).is_some()
    };
    let rest = name.trim_start_matches(char::is_numeric).trim_start();
    let has_a_number = follows_number || rest.len() < name.len();
    (name.contains(' ') && name.split(' ').any(is_times))
        || (has_a_number && (rest.starts_with('×') || rest.starts_with("x ") || is_plural(rest)))
}

/// `Ship 1` is a usual name, but `Tug A1` and `Kayak 1 J` have most likely lost a separator.
fn holds_a_field(name: &str) -> bool {
    let words: Vec<&str> = name.split([' ', '\t', ',', ':', ';']).collect();
    let [_, inside @ .., last] = &words[..] else { return false };
    letter_and_number(last).is_some() || inside.iter().any(|word| whole_number(word).is_some())
}

/// The squares that a line names, bow first.
pub fn squares_in(filled: &Filled, grid: Grid) -> Result<Vec<Coord>, String> {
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
        let is_letter =
            |it| field_in(filled, it).is_some_and(|it| matches!(it.look, Look::Letter(_)));
        if columns.len() == 2 && columns.iter().copied().all(is_letter) {
            return Err("its row and its column are both letters".into());
        }
        if !numbers.is_empty() && squares.is_empty() && matches!(columns[0], Stern | SternX) {
            return Err("it has no bow".into());
        }
        for pair in numbers.chunks(2) {
            let &[x, y] = pair else {
                return Err("it has an X with no Y, or a Y with no X".into());
            };
            squares.push(grid.square(x, y)?);
        }
    }
    Ok(squares)
}

impl Grid {
    fn square(self, x: usize, y: usize) -> Result<Coord, String> {
        if x < self.first || y < self.first {
            return Err("X and Y count from 1, unless the first line is: from 0".into());
        }
        let square = Coord::new(x - self.first, y - self.first);
        if square.x >= self.size || square.y >= self.size {
            let (last, rows) = (column_letter(self.size - 1), self.size);
            return Err(format!(
                "it is off the grid, which has columns A to {last} and {rows} rows"
            ));
        }
        Ok(square)
    }
}

/// A ship from its two ends, or from all its squares in any order.
pub fn straight_run(mut squares: Vec<Coord>) -> Result<Draft, String> {
    let first = squares[0];
    squares.sort();
    if squares.last() == Some(&first) {
        squares.reverse();
    }
    let ends = Position::between(squares[0], squares[squares.len() - 1]);
    let is_on = |(position, size): &(Position, usize)| {
        squares.iter().all(|square| position.squares(*size).any(|it| it == *square))
    };
    let (position, size) = ends.filter(is_on).ok_or("its squares are not in one straight line")?;
    match position.squares(size).find(|square| !squares.contains(square)) {
        Some(gap) if squares.len() > 2 => Err(format!("its squares have a gap at {gap}")),
        None if squares.len() > size.max(2) => Err("it names a square twice".into()),
        _ => {
            let Position { bow, direction } = position;
            Ok(Draft { size, bow: Some(bow), direction: Some(direction), ..Draft::default() })
        }
    }
}
