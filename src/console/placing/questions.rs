//! The five questions about a ship: type, size, X, Y and direction.

use std::fmt;

use anyhow::Result;

use crate::console::Console;
use crate::game::{
    Coord, Direction, Rules, ShipType, check_area, check_name, check_size, column_letter,
    looks_like_square, next_type, parse_direction, parse_square, parse_x, parse_y, sizes,
};
use crate::support::{quoted, whole_number};

const HELP: &str = "\
A ship starts at its bow, and runs from there in a straight line.
  type        any name, up to 40 characters
  size        how many squares it covers
  X           the bow's column, a letter or a number; or a whole square, as B7
              random places this ship for you, and auto places all that are left
  Y           the bow's row, counted from 1 at the top
  direction   N, NE, E, SE, S, SW, W or NW; or up, down, left, right
At any question, undo takes back the last ship and quit stops.";

/// `undo`. Like `quit`, it travels up as an error from any question.
#[derive(Debug)]
pub struct Undo;

impl fmt::Display for Undo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("undo")
    }
}

impl std::error::Error for Undo {}

pub enum XAnswer {
    Column(usize),
    Square(Coord),
    Random,
    Auto,
}

fn ask<T>(
    console: &mut Console,
    prompt: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T> {
    let unless_undo = |answer: &str| {
        if answer.eq_ignore_ascii_case("undo") { Ok(None) } else { parse(answer).map(Some) }
    };
    console.ask_for(prompt, HELP, unless_undo)?.ok_or(Undo.into())
}

/// Type and size, for a ship that follows `fleet` and must leave room for those still to come.
pub fn ask_type(
    console: &mut Console,
    fleet: &[ShipType],
    still_to_come: usize,
    rules: Rules,
) -> Result<ShipType> {
    let name = ask(console, &format!("Type of ship {}:", fleet.len() + 1), |answer| {
        check_name(answer).map(|()| answer.to_string()).map_err(|error| error.to_string())
    })?;
    let size = ask(console, &format!("Size (1-{}):", rules.size()), |answer| {
        let size = whole_number(answer)
            .ok_or_else(|| format!("size {} is not a whole number", quoted(answer)))?;
        check_size(size, rules).map_err(|error| error.to_string())?;
        check_area(sizes(fleet).iter().sum::<usize>() + size + still_to_come, rules)?;
        Ok(size)
    })?;
    Ok(next_type(fleet, &name, size))
}

pub fn ask_x(console: &mut Console, rules: Rules) -> Result<XAnswer> {
    let prompt =
        format!("X (A-{}, a whole square, random, auto or undo):", column_letter(rules.size() - 1));
    ask(console, &prompt, |answer| match answer.to_lowercase().as_str() {
        "random" => Ok(XAnswer::Random),
        "auto" => Ok(XAnswer::Auto),
        _ if looks_like_square(answer) => parse_square(answer, rules.size()).map(XAnswer::Square),
        _ => parse_x(answer, rules.size()).map(XAnswer::Column),
    })
}

pub fn ask_y(console: &mut Console, rules: Rules) -> Result<usize> {
    ask(console, &format!("Y (1-{}):", rules.size()), |answer| parse_y(answer, rules.size()))
}

/// A ship of one square points nowhere, so it is not asked.
pub fn ask_direction(
    console: &mut Console,
    kind: &ShipType,
    bow: Coord,
    rules: Rules,
) -> Result<Direction> {
    if kind.size == 1 {
        return Ok(Direction::East);
    }
    let choices = if rules.diagonals() { "N, NE, E, SE, S, SW, W, NW" } else { "N, E, S, W" };
    ask(console, &format!("Direction from {bow} ({choices}):"), parse_direction)
}
