//! Puts a line's fields together into a ship.

use super::advice::counts_from_one;
use super::fields::{known_size, number, parse_name, parse_size, plain_number, squares_in};
use super::split::Field;
use crate::game::{
    COMPASS, Coord, Direction, MAX_SIZE, Position, looks_like_square, parse_direction,
    parse_square, parse_symbol, parse_x, parse_y,
};
use crate::support::{quoted, whole_number};

/// What a field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Size,
    Symbol,
    X,
    Y,
    Square,
    /// The other end of the ship.
    Stern,
    Direction,
    /// A column such as `Notes`, which says nothing about the board.
    Ignored,
}

/// What a line has to be read against.
#[derive(Clone, Copy)]
pub struct Setting {
    pub grid: usize,
    /// The file gives its ships by their squares, so a lone square is a whole ship.
    pub lone_squares: bool,
}

/// Why some fields make no ship. The nearest miss gives the error message.
pub struct Miss {
    pub nearness: isize,
    pub cause: String,
}

/// One line's ship, and how it was written.
#[derive(Clone, Default)]
pub struct Draft {
    /// Empty if it has none.
    pub name: String,
    pub size: usize,
    pub symbol: Option<char>,
    pub direction: Option<Direction>,
    pub order: Vec<Column>,
    /// It follows a header or a documented order.
    pub is_documented: bool,
    /// Why it is not accepted, unless the file's other lines are written like it.
    pub doubt: Option<String>,
    pub is_quoted: bool,
    pub has_numeric_x: bool,
    /// The squares that were named, bow first.
    squares: Vec<Coord>,
    x: Option<usize>,
    y: Option<usize>,
}

impl Draft {
    /// The ship that these fields make, with one column for each.
    pub fn read_all(order: &[Column], fields: &[Field], setting: Setting) -> Result<Draft, Miss> {
        let mut draft = Draft { order: order.to_vec(), ..Draft::default() };
        let mut parts: Vec<(&Column, &Field)> = order.iter().zip(fields).collect();
        parts.sort_by_key(|(column, _)| **column == Column::Stern);
        let faults = parts
            .iter()
            .filter_map(|(column, field)| draft.read(**column, field, setting.grid).err());
        let faults: Vec<String> = faults.collect();
        let nearness = order.len() as isize - 3 * faults.len().max(1) as isize;
        match faults.into_iter().next() {
            Some(cause) => Err(Miss { nearness, cause }),
            None => draft.finish(setting).map_err(|cause| Miss { nearness: nearness + 1, cause }),
        }
    }

    pub fn drawn(symbol: char, squares: Vec<Coord>) -> Result<Draft, String> {
        let draft = Draft { symbol: Some(symbol), squares, ..Draft::default() };
        draft.finish(Setting { grid: MAX_SIZE, lone_squares: true })
    }

    pub fn bow(&self) -> Option<Coord> {
        self.squares.first().copied()
    }

    pub fn is_by_squares(&self) -> bool {
        self.squares.len() > 1
    }

    pub fn is_same_ship(&self, other: &Draft) -> bool {
        (&self.name, self.size, self.bow()) == (&other.name, other.size, other.bow())
            && (self.size == 1 || self.direction == other.direction)
    }

    /// True if its fields stand in the other's order, though some may be left out.
    pub fn is_ordered_like(&self, other: &Draft) -> bool {
        let mut others = other.order.iter();
        self.order.iter().all(|column| others.any(|other| other == column))
    }

    fn read(&mut self, column: Column, field: &Field, grid: usize) -> Result<(), String> {
        let text = field.text.as_str();
        let blank = ["", "-", "n/a", "none"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
        match column {
            Column::Name => (self.name, self.is_quoted) = (parse_name(field)?, field.quoted),
            Column::Ignored => {}
            _ if blank => {}
            Column::Size => self.size = parse_size(text)?,
            Column::Symbol => {
                let refusal =
                    || format!("symbol {} is not one ASCII letter or digit", quoted(text));
                self.symbol = Some(parse_symbol(text).ok_or_else(refusal)?);
            }
            Column::X => {
                self.has_numeric_x = number(text).is_some();
                self.x = Some(parse_x(&plain_number(text), grid).map_err(from_zero(text))?);
            }
            Column::Y => {
                self.y = Some(parse_y(&plain_number(text), grid).map_err(from_zero(text))?)
            }
            Column::Square | Column::Stern => {
                let named = squares_in(text);
                for square in if named.is_empty() { vec![text] } else { named } {
                    let row = square.trim_matches(|c: char| !c.is_ascii_digit());
                    self.squares.push(parse_square(square, grid).map_err(from_zero(row))?);
                }
            }
            Column::Direction => self.direction = Some(parse_direction(text)?),
        }
        if let (Some(x), Some(y)) = (self.x, self.y) {
            self.squares.push(Coord::new(x, y));
            (self.x, self.y) = (None, None);
        }
        Ok(())
    }

    /// Checks that the fields make a ship together, and fills in what follows from them.
    fn finish(mut self, setting: Setting) -> Result<Draft, String> {
        if self.is_by_squares() {
            let (size, direction) = straight_run(&mut self.squares)?;
            let run = format!("its squares run {direction} and make it size {size}");
            if ![0, size].contains(&self.size) {
                return Err(format!("it has size {}, but {run}", self.size));
            }
            // H, V and D tell the line, and not the way along it.
            if self
                .direction
                .is_some_and(|given| ![direction, direction.opposite()].contains(&given))
            {
                return Err(format!("its direction disagrees: {run}"));
            }
            (self.size, self.direction) = (size, Some(direction));
        }
        if self.size == 0 {
            let is_lone = setting.lone_squares
                && self.bow().is_some()
                && self.direction.is_none()
                && !looks_like_square(&self.name);
            let ship = if self.name.is_empty() { "the ship".into() } else { quoted(&self.name) };
            let size = if is_lone { Some(1) } else { known_size(&self.name) };
            self.size = size.ok_or(format!("{ship} has no size"))?;
        }
        match (self.x, self.y, self.bow(), self.direction) {
            (Some(_), ..) => Err("there is an X but no Y".to_string()),
            (_, Some(_), ..) => Err("there is a Y but no X".to_string()),
            (_, _, None, Some(_)) => Err("there is a direction but no X and Y".to_string()),
            _ => Ok(self),
        }
    }
}

/// The size and direction of a ship from its two ends, or from all its squares in any order.
/// Puts the bow first.
fn straight_run(squares: &mut [Coord]) -> Result<(usize, Direction), String> {
    let first = squares[0];
    squares.sort();
    if squares.last() == Some(&first) {
        squares.reverse();
    }
    let (bow, stern) = (squares[0], squares[squares.len() - 1]);
    let size = 1 + bow.x.abs_diff(stern.x).max(bow.y.abs_diff(stern.y));
    let passes =
        |direction, square| Position { bow, direction }.squares(size).any(|own| own == square);
    let mut ways = [Direction::East].into_iter().chain(COMPASS);
    let direction = ways.find(|&way| squares.iter().all(|&square| passes(way, square)));
    let direction = direction.ok_or("its squares are not in one straight line")?;
    match (Position { bow, direction }).squares(size).find(|square| !squares.contains(square)) {
        _ if squares.len() == 2 => Ok((size, direction)),
        Some(missing) => Err(format!("its squares have a gap at {missing}")),
        None if squares.len() > size => Err("it names a square twice".to_string()),
        None => Ok((size, direction)),
    }
}

fn from_zero(number: &str) -> impl Fn(String) -> String {
    move |cause| if whole_number(number) == Some(0) { counts_from_one() } else { cause }
}
