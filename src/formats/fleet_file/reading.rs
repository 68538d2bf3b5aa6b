//! Makes a ship from a filled form, and says how much that reading strains the line.

use super::form::Column::*;
use super::form::{Column, Filling, Form};
use super::line::{Field, Line};
use super::message::{Cause, Doubt};
use super::remarks::is_label;
use crate::game::{
    CLASSIC_FLEET, COMPASS, Coord, Direction as Way, Position, STANDARD_SEVEN, check_name,
    parse_direction,
};

/// One line's ship. It is given a name and a symbol later, if it has none.
#[derive(Clone, Default)]
pub struct Draft {
    pub name: String,
    pub size: usize,
    pub symbol: Option<char>,
    pub bow: Option<Coord>,
    pub direction: Option<Way>,
}

impl Draft {
    /// True if both have one type and cover the same squares.
    pub fn is_like(&self, other: &Draft) -> bool {
        (&self.name, self.size, self.bow) == (&other.name, other.size, other.bow)
            && (self.size == 1 || self.direction == other.direction)
    }
}

/// What the whole file says about how its squares are read.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: usize,
    /// The number of the first row and column: 1, or 0 after `from 0`.
    pub first: usize,
    /// True if the file gives its ships by their squares, so that one square is a whole ship.
    pub lone_squares: bool,
}

// A reading's strain is the sum of these. `docs/fleet-file.md` lists what earns each.
const SLIGHT: usize = 1;
pub const ODD: usize = 2;
/// Such a reading is used only if the line has no other.
pub const LAST_RESORT: usize = 10;

/// One way to read a line.
pub struct Reading<'a> {
    pub form: &'a Form,
    pub ship: Result<Draft, Cause>,
    /// The columns that the line has filled.
    pub columns: Vec<Column>,
    /// How many squares it names.
    pub squares: usize,
    /// True if a square is written as two fields, an X and a Y.
    has_x_and_y: bool,
    pub strain: usize,
    pub doubt: Option<Doubt>,
}

impl<'a> Reading<'a> {
    /// `None` if these fields do not describe a ship at all, such as a direction with no bow.
    pub fn new(line: &Line, form: &'a Form, filling: &Filling, grid: Grid) -> Option<Reading<'a>> {
        let mut given = filling.clone();
        given.retain(|(column, fields)| {
            fields.first().is_some_and(|field| *column == Type || !field.is_blank())
        });
        let squares = squares_of(&given, grid)?;
        let words = fields_of(&given, Type);
        let mut reading = Reading {
            form,
            ship: ship_of(line, form, &given, &squares, grid),
            columns: given.iter().map(|&(column, _)| column).collect(),
            squares: squares.len(),
            has_x_and_y: line.fields.iter().all(|field| field.squares.is_empty()),
            strain: 0,
            doubt: None,
        };
        let is_a_ship = match squares.len() {
            0 if reading.has(Direction) || words.is_empty() => false,
            0 => given.len() > 1 || line.fields.iter().any(Field::is_blank),
            _ if form.is_header() || !reading.has(Squares) || !reading.has(Direction) => true,
            // One square and a direction are a bow. In `D A1 A2`, the D is a type.
            count => count > 1 && (reading.has(Type) || reading.columns[0] != Direction),
        };
        is_a_ship.then_some(())?;
        let is_left_out = |&(column, fields): &(Column, &[Field])| {
            fields.is_empty() && ![Symbol, Notes].contains(&column)
        };
        let is_short = filling.iter().any(is_left_out);
        if reading.ship.as_ref().is_err_and(|cause| *cause == Cause::Quantity) {
            return Some(reading);
        }
        reading.weigh_type(line, words, is_short)?;
        reading.weigh_position(line, is_short);
        reading.weigh_symbol(line, is_short)?;
        Some(reading)
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    /// True if the other has the same columns, written in the same way, and perhaps more after them.
    pub fn is_written_like(&self, other: &Reading) -> bool {
        other.columns.starts_with(&self.columns) && self.has_x_and_y == other.has_x_and_y
    }

    /// True if both columns are filled, and in this order.
    fn has_in_order(&self, first: Column, second: Column) -> bool {
        self.columns.iter().skip_while(|&&column| column != first).any(|&column| column == second)
    }

    fn follows_position(&self, column: Column) -> bool {
        [Bow, Squares, X].iter().any(|&position| self.has_in_order(position, column))
    }

    pub fn has_only_a_bow(&self) -> bool {
        self.squares == 1 && !self.has(Direction)
    }

    /// Adds strain for a type that could be a field, or could have swallowed one.
    fn weigh_type(&mut self, line: &Line, words: &[Field], is_short: bool) -> Option<()> {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return Some(()) };
        // Quotes settle the matter, unless a spreadsheet has put them around every cell.
        if first.quoted && words.len() == 1 && line.fields.iter().any(|field| !field.quoted) {
            return Some(());
        }
        // Emoji count as letters, and dashes and arrows do not.
        let has_letter = line.join(words).contains(|c: char| c.is_alphabetic() || c >= '\u{2600}');
        (has_letter || self.form.is_header() || first.quoted).then_some(())?;
        let cell = line.cells().find(|cell| cell[0].cell == first.cell)?;
        let has_own_cell = line.separator.is_some() && cell.len() == words.len();
        let strain = match words {
            [only] if only.letter.is_none() && only.direction.is_none() => 0,
            [_] if self.form.is_known() || self.columns[0] == Type => ODD,
            [_] => LAST_RESORT,
            // `Ship 1` is a usual name, but `Tug: 2` and `Tug A1` may have lost a separator.
            [inside @ .., _] if has_own_cell => {
                let is_odd = inside.iter().any(Field::is_value) || !last.squares.is_empty();
                ODD * usize::from(is_odd || last.is_set_off())
            }
            // A position after it shows where the type of `Tug 7 2 A9 E` ends. `Tug 7 2` has none.
            _ if last.is_value() => (self.form.is_header()
                || (self.has(Size) && self.has(Direction)))
            .then_some(LAST_RESORT)?,
            _ if last.is_link => LAST_RESORT,
            _ if first.letter.or(last.letter).is_none() => {
                ODD * usize::from(last.direction.is_some())
            }
            _ if self.form.is_known() && self.squares > 0 => ODD,
            _ => LAST_RESORT,
        };
        self.strain += strain + LAST_RESORT * usize::from(first.is_value());
        // A cell is not split if punctuation ends the type, as in `Tug (2): A1 A2`.
        let next = cell.iter().find(|field| field.span.start >= last.span.end);
        if line.separator.is_some() && !has_own_cell && !next.is_some_and(Field::is_set_off) {
            self.strain += 2 * LAST_RESORT;
            self.doubt = Some(Doubt::SplitCell);
        } else if strain > 0 && words.len() > 1 && !has_own_cell && is_short {
            self.doubt = Some(Doubt::FieldInType);
        }
        Some(())
    }

    /// Adds strain for a position that says too little or too much.
    fn weigh_position(&mut self, line: &Line, is_short: bool) {
        let is_long = self.ship.as_ref().is_ok_and(|ship| ship.size > 1);
        if self.form.is_header() {
            // A row may stop after its size, or after the bow of a ship that needs no direction.
            let has_gap = !self.form.columns.starts_with(&self.columns);
            let lacks_size = self.form.columns.contains(&Size) && !self.has(Size);
            let may_turn =
                is_long || line.fields.last().is_some_and(|last| last.direction.is_some());
            if is_short && (has_gap || lacks_size || (self.has_only_a_bow() && may_turn)) {
                self.strain += LAST_RESORT;
                self.doubt = Some(Doubt::MissingCell);
            }
        } else if self.has_only_a_bow() {
            // A word after the bow is more likely a mistyped direction than a type.
            let is_stray =
                (self.has(Size) && !self.has(Type)) || (is_long && self.follows_position(Type));
            self.strain += if is_stray { LAST_RESORT } else { SLIGHT };
        } else if self.has(Squares) && self.has(Direction) && self.ship.is_ok() {
            self.strain += ODD;
        }
    }

    /// Adds strain for a symbol that may have been meant for another column.
    fn weigh_symbol(&mut self, line: &Line, is_short: bool) -> Option<()> {
        let Ok(Draft { name, size, symbol: Some(symbol), .. }) = &self.ship else {
            self.strain += ODD * usize::from(self.has(Symbol) && !self.has(Direction));
            return Some(());
        };
        let is_initial = name.to_uppercase().starts_with(symbol.to_ascii_uppercase());
        let is_first = self.columns[0] == Symbol;
        self.strain +=
            usize::from(!is_initial) * if is_first && self.squares > 0 { ODD } else { SLIGHT };
        // With a cell for every column, even an empty one, the symbol is surely in its own.
        if !is_short && (self.form.is_header() || line.fields.iter().any(Field::is_blank)) {
            return Some(());
        }
        let follows_bow = self.follows_position(Symbol);
        if self.has_only_a_bow() && follows_bow && (*size > 1 || !is_initial) {
            // `R` may mean "right", and then the ship would be asked a direction that it has.
            (self.has(Size) && (*size == 1 || !"ULRulr".contains(*symbol))).then_some(())?;
            self.strain += SLIGHT;
            self.doubt = Some(Doubt::SymbolForDirection);
        }
        // The B of `Ketch, 3, B` is an X with no Y, and the 4 of `Ketch, 3, 4` may be the size.
        let is_stray = self.squares == 0 && !is_initial && self.has_in_order(Size, Symbol);
        let is_number =
            symbol.is_ascii_digit() && !(self.form.is_usual() && (follows_bow || is_first));
        (self.form.is_header() || !(is_stray || is_number)).then_some(())
    }
}

fn fields_of<'a>(filling: &Filling<'a>, wanted: Column) -> &'a [Field] {
    filling.iter().find(|(column, _)| *column == wanted).map_or(&[], |(_, fields)| fields)
}

/// The squares that are named, bow first. Both numbers are as the file counts them.
/// `None` if there is an X without a Y, or the other way round.
fn squares_of(given: &Filling, grid: Grid) -> Option<Vec<(usize, usize)>> {
    let value = |field: &Field| {
        let letter = field.letter.map(|letter| letter.to_ascii_uppercase() as usize - 'A' as usize);
        field.number.or(letter.map(|index| index + grid.first))
    };
    let mut numbers = Vec::new();
    for columns in [&[Bow][..], &[Squares], &[X, Y], &[Stern], &[SternX, SternY]] {
        for field in columns.iter().flat_map(|&column| fields_of(given, column)) {
            match value(field) {
                Some(number) => numbers.push(number),
                None => {
                    numbers.extend(field.squares.iter().flat_map(|&(x, y)| [x + grid.first, y]))
                }
            }
        }
        numbers.len().is_multiple_of(2).then_some(())?;
    }
    Some(numbers.chunks(2).map(|pair| (pair[0], pair[1])).collect())
}

fn ship_of(
    line: &Line,
    form: &Form,
    given: &Filling,
    squares: &[(usize, usize)],
    grid: Grid,
) -> Result<Draft, Cause> {
    let first = |column| fields_of(given, column).first();
    let name = type_of(line, form, given)?;
    let squares: Vec<_> = squares.iter().map(|&at| grid.square(at)).collect::<Result<_, _>>()?;
    let direction = first(Direction)
        .map(|field| field.direction.map_or_else(|| parse_direction(&field.text), Ok));
    let direction = direction.transpose().map_err(Cause::UnclearDirection)?;
    let size = first(Size).and_then(|field| field.number);
    let symbol = first(Symbol).and_then(|field| field.letter.or(field.text.chars().next()));
    if squares.len() > 1 {
        let ship = Draft { name, symbol, ..straight_run(squares)? };
        // H, V and D tell the line, and not which way the ship runs along it.
        let is_along = |way: Way| [Some(way), Some(way.opposite())].contains(&ship.direction);
        let agrees = size.is_none_or(|size| size == ship.size) && direction.is_none_or(is_along);
        return if agrees { Ok(ship) } else { Err(Cause::Disagrees(ship.size)) };
    }
    let is_lone = grid.lone_squares && squares.len() == 1 && direction.is_none();
    let size = size.or(is_lone.then_some(1)).or(built_in_size(&name));
    let size = size.ok_or_else(|| Cause::NoSize(line.text().into()))?;
    Ok(Draft { name, size, symbol, bow: squares.first().copied(), direction })
}

/// The ship's type, or an empty one if the form has none.
fn type_of(line: &Line, form: &Form, given: &Filling) -> Result<String, Cause> {
    let words = fields_of(given, Type);
    let Some(first) = words.first() else { return Ok(String::new()) };
    // Text that is copied from a web page has no-break spaces.
    let name = line.join(words).replace('\u{a0}', " ");
    check_name(&name).map_err(Cause::Rules)?;
    // `2x Tug`, `2 x Tug` and `2 Destroyers` each stand for several ships.
    let is_times = |word: &Field| {
        let count = word.text.strip_prefix(['x', '×']).or(word.text.strip_suffix(['x', '×']));
        words.len() > 1 && count.is_some_and(|count| count.parse::<u8>().is_ok())
    };
    let counted = name.trim_start_matches(char::is_numeric).trim_start();
    let is_several = (first.number.is_some() || given[0].0 == Size)
        && (counted.starts_with('×')
            || counted.starts_with("x ")
            || counted.strip_suffix('s').and_then(built_in_size).is_some());
    match words {
        [only] if only.quoted => Ok(name),
        _ if name.starts_with('"') && name.matches('"').count() == 1 => Err(Cause::OpenQuote),
        _ if is_label(&name) => Err(Cause::Label(name)),
        _ if !form.is_header() && (is_several || words.iter().any(is_times)) => {
            Err(Cause::Quantity)
        }
        _ => Ok(name),
    }
}

impl Grid {
    fn square(self, (x, y): (usize, usize)) -> Result<Coord, Cause> {
        match [x, y].map(|number| number.checked_sub(self.first)) {
            [Some(x), Some(y)] if x < self.size && y < self.size => Ok(Coord::new(x, y)),
            [Some(_), Some(_)] => Err(Cause::OffGrid(self.size)),
            _ => Err(Cause::CountsFromZero),
        }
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
    let run = |direction| Position { bow, direction }.squares(size).collect::<Vec<_>>();
    let mut ways = [Way::East].into_iter().chain(COMPASS);
    let direction = ways.find(|&way| squares.iter().all(|square| run(way).contains(square)));
    match run(direction.ok_or(Cause::NotStraight)?)
        .into_iter()
        .find(|square| !squares.contains(square))
    {
        Some(missing) if squares.len() > 2 => Err(Cause::Gap(missing.to_string())),
        None if squares.len() > size.max(2) => Err(Cause::SquareTwice),
        _ => Ok(Draft { size, bow: Some(bow), direction, ..Draft::default() }),
    }
}

/// The usual size of a type that the program knows, however it is spelled.
pub fn built_in_size(name: &str) -> Option<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let wanted = plain(name);
    let mut known = STANDARD_SEVEN.iter().chain(CLASSIC_FLEET).chain(&[("Carrier", 5)]);
    known.find(|(known, _)| plain(known) == wanted).map(|&(_, size)| size)
}
