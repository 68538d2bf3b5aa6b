//! Settles what each ship's line means.
//!
//! A line is accepted when one reading fits. Of several, the documented order wins, unless the
//! file's other lines show that it is written in another.

use super::advice::{TWO_WAYS, likeliest_cause};
use super::any_order::{self, Reading};
use super::draft::{Column, Draft, Setting};
use super::fields::known_size;
use super::header::Header;
use super::remarks::is_in;
use super::shapes;
use super::split::{Field, Line};
use crate::game::{parse_direction, parse_square};
use crate::support::{first_word, quoted};

/// A line that should be a ship.
pub struct Row {
    pub number: usize,
    pub line: Line,
    pub header: Option<Header>,
}

/// The ship on each row, or why there is none.
pub fn ships(rows: &[Row], grid: usize) -> Vec<Result<Draft, String>> {
    let read_all = |lone_squares| -> Vec<Result<Vec<Draft>, String>> {
        let setting = Setting { grid, lone_squares };
        rows.iter().map(|row| readings(&row.line, row.header.as_ref(), setting)).collect()
    };
    let is_by_squares = |readings: &[Draft]| {
        readings.iter().find(|ship| ship.doubt.is_none()).is_some_and(Draft::is_by_squares)
    };
    let mut all = read_all(false);
    if all.iter().flatten().any(|readings| is_by_squares(readings)) {
        all = read_all(true);
    }
    let is_settled = |readings: &&Vec<Draft>| readings.len() == 1 && readings[0].doubt.is_none();
    let settled: Vec<Draft> =
        all.iter().flatten().filter(is_settled).map(|readings| readings[0].clone()).collect();
    let pick = |readings: Result<Vec<Draft>, String>| pick(readings?, &settled);
    let mut ships: Vec<_> = all.into_iter().map(pick).collect();
    if ships.iter().flatten().any(|ship| ship.name.is_empty()) {
        ships = ships.into_iter().map(|ship| check_is_no_square(ship?, grid)).collect();
    }
    if rows.iter().all(|row| row.header.is_none()) && is_numbered_list(&ships) {
        ships[0] =
            Err("the numbers could be sizes or a list's: write each type, then its size".into());
    }
    for (ship, row) in ships.iter_mut().zip(rows) {
        if let Err(cause) = ship {
            *cause = likeliest_cause(&row.line, row.number == rows[0].number, cause);
        }
    }
    ships
}

/// The ship on a line with no neighbours.
pub fn alone(line: &Line, grid: usize) -> Result<Draft, String> {
    pick(readings(line, None, Setting { grid, lone_squares: false })?, &[])
}

/// Every ship that the line can be, the documented one first.
fn readings(line: &Line, header: Option<&Header>, setting: Setting) -> Result<Vec<Draft>, String> {
    if let Some(header) = header {
        let ship = header.read(line, setting);
        if ship.is_ok() || !header.only_labels(line) {
            return ship.map(|ship| vec![ship]);
        }
    }
    // With only spaces to go by, a row's notes could pass for its name.
    let is_spaced = header.is_some_and(|header| header.separator.is_none());
    let mut others = if is_spaced { Vec::new() } else { any_order::readings(line, setting) };
    let mut documented = shapes::read_ship(line, setting);
    if let Some(position) = others.iter().position(|other| other.is_only_a_position) {
        others = vec![others.swap_remove(position)];
        // Only `S 3 B2`, or a square that is off the grid, may yet be a name.
        if let Ok(ship) = &others[0].ship
            && !documented.as_ref().is_ok_and(|named| named.bow().is_some())
        {
            return Ok(vec![ship.clone()]);
        }
    }
    if let Ok(ship) = &mut documented {
        ship.doubt = hidden_position(ship, &others).or(ship.doubt.take());
    }
    let cause = others.first().and_then(|other| other.ship.clone().err());
    let mut all = Vec::from_iter(documented.clone());
    for other in others.into_iter().filter_map(|other| other.ship.ok()) {
        if !all.iter().any(|ship| ship.is_same_ship(&other)) {
            all.push(other);
        }
    }
    if let Some(unclear) = unclear_direction(line, setting.grid) {
        all.iter_mut().for_each(|ship| ship.doubt = Some(unclear.clone()));
    }
    match documented {
        Err(nearest) if all.is_empty() => Err(cause.unwrap_or(nearest)),
        _ => Ok(all),
    }
}

/// A position must not disappear into a name, as in `B2 V 4` or `Ketch B2 S 3`.
fn hidden_position(documented: &Draft, others: &[Reading]) -> Option<String> {
    let follows_name = |ship: &Draft| {
        ship.direction.is_some() && ship.order.starts_with(&[Column::Name, Column::Square])
    };
    let shows_one = |other: &&Reading| {
        other.is_only_a_position
            || (documented.bow().is_none() && other.ship.as_ref().is_ok_and(follows_name))
    };
    others.iter().find(shows_one).map(|other| other.ship.clone().err().unwrap_or(TWO_WAYS.into()))
}

/// `B2 R 4` is a position with an unclear direction, and hardly a ship called B2.
fn unclear_direction(line: &Line, grid: usize) -> Option<String> {
    let is_square = |word: &Field| !word.quoted && parse_square(&word.text, grid).is_ok();
    let letter = line.words.iter().find(|word| is_in("u l r", &word.text))?;
    let is_position = line.words.len() == 3 && line.words.iter().any(is_square);
    parse_direction(&letter.text).err().filter(|_| is_position)
}

/// `settled` are the ships on the file's lines that can be read in only one way.
fn pick(mut readings: Vec<Draft>, settled: &[Draft]) -> Result<Draft, String> {
    let agrees = |ship: &Draft| settled.iter().any(|other| ship.is_ordered_like(other));
    let doubt = readings.iter().find_map(|ship| ship.doubt.clone());
    let is_usual = readings[0].doubt.is_none() && settled.iter().all(|ship| ship.is_documented);
    if !is_usual && readings.iter().any(agrees) {
        readings.retain(agrees);
    } else {
        readings.retain(|ship| ship.doubt.is_none());
        readings.truncate(if readings.first().is_some_and(|ship| ship.is_documented) {
            1
        } else {
            2
        });
    }
    match &readings[..] {
        [ship] => Ok(ship.clone()),
        [] => Err(doubt.unwrap_or_default()),
        _ => Err(TWO_WAYS.to_string()),
    }
}

/// Among ships that have only positions, `B2 X 4` is a slip and not a ship called B2.
fn check_is_no_square(ship: Draft, grid: usize) -> Result<Draft, String> {
    if ship.is_quoted
        || ship.bow().is_some()
        || parse_square(first_word(&ship.name).0, grid).is_err()
    {
        return Ok(ship);
    }
    let name = quoted(&ship.name);
    Err(format!("{name} could be a square or a type: give a direction, or quote the type"))
}

/// True for `1 Carrier`, `2 Battleship` and so on, where the numbers are not the usual sizes.
fn is_numbered_list(ships: &[Result<Draft, String>]) -> bool {
    let counts_up = |(number, ship): (usize, &Result<Draft, String>)| {
        ship.as_ref().is_ok_and(|ship| ship.size == number && ship.order[0] == Column::Size)
    };
    let is_odd = |ship: &Draft| known_size(&ship.name).is_some_and(|size| size != ship.size);
    ships.len() > 1 && (1..).zip(ships).all(counts_up) && ships.iter().flatten().any(is_odd)
}
