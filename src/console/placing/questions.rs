//! The five questions about a ship: type, size, X, Y and direction.

use anyhow::Result;

use super::{Placer, Undo};
use crate::console::Console;
use crate::console::render::list::list_lines;
use crate::formats::fleet_file::{Entry, entries_on};
use crate::game::{
    COMPASS, Coord, Direction, Position, ShipType, check_area, check_name, check_size,
    column_letter, looks_like_square, next_type, parse_direction, parse_square, parse_x, parse_y,
    sizes, square_and_rest,
};
use crate::support::{first_word, quoted, whole_number};

const HELP: &str = "\
A ship starts at its bow, and runs from there in a straight line.
  type        any name, up to 40 characters
  size        how many squares it covers
  X           the bow's column, a letter or a number; or B7; or B7 SE
              random places this ship for you, and auto places all that are left
  Y           the bow's row, counted from 1 at the top
  direction   N, NE, E, SE, S, SW, W or NW; or up, down, left, right
At any question:
  undo        take back the last ship; undo auto takes back all that auto placed
  list        show the linked list
  save FILE   write the ships so far as a fleet file
  rules       show the rules of this game
  quit        stop";

pub enum XAnswer {
    Column(usize),
    Square(Coord),
    Position(Position),
    Random,
    Auto,
    Same,
}

impl Placer {
    /// Type and size, for a ship that must leave room for those still to come.
    pub(super) fn ask_type(&self, console: &mut Console) -> Result<ShipType> {
        let (fleet, rules) = (self.board.fleet(), self.rules);
        let still_to_come = self.roster.len() - fleet.len() - 1;
        let name =
            self.ask(console, &format!("Type of ship {}:", fleet.len() + 1), None, |name| {
                check_name(name).map(|()| name.to_string()).map_err(|error| error.to_string())
            })?;
        let size = self.ask(console, &format!("Size (1-{}):", rules.size()), None, |answer| {
            let size = whole_number(answer)
                .ok_or_else(|| format!("size {} is not a whole number", quoted(answer)))?;
            check_size(size, rules).map_err(|error| error.to_string())?;
            check_area(&[sizes(&fleet), vec![size], vec![1; still_to_come]].concat(), rules)?;
            Ok(size)
        })?;
        Ok(next_type(&fleet, &name, size))
    }

    pub(super) fn ask_x(&self, console: &mut Console, kind: &ShipType) -> Result<XAnswer> {
        let size = self.rules.size();
        let last = column_letter(size - 1);
        let prompt = format!("X (A-{last}, a whole square, A1 E, random, auto or undo):");
        self.ask(console, &prompt, Some(kind), |answer| match answer.to_lowercase().as_str() {
            "random" => Ok(XAnswer::Random),
            "auto" => Ok(XAnswer::Auto),
            "same" if self.offers_same() => Ok(XAnswer::Same),
            "same" => Err("same works at the first ship, from the second game of a match".into()),
            _ if looks_like_square(answer) => parse_square(answer, size).map(XAnswer::Square),
            _ => match square_and_rest(answer) {
                Some((square, rest)) => Ok(XAnswer::Position(Position {
                    bow: parse_square(square, size)?,
                    direction: parse_direction(rest)?,
                })),
                None => parse_x(answer, size).map(XAnswer::Column),
            },
        })
    }

    pub(super) fn ask_y(&self, console: &mut Console, kind: &ShipType) -> Result<usize> {
        let size = self.rules.size();
        self.ask(console, &format!("Y (1-{size}):"), Some(kind), |answer| parse_y(answer, size))
    }

    /// A ship of one square points nowhere, so it is not asked. Any other is, even if it fits
    /// one way or none: a script has its answer ready.
    pub(super) fn ask_direction(
        &self,
        console: &mut Console,
        kind: &ShipType,
        bow: Coord,
    ) -> Result<Position> {
        let towards = |direction| Position { bow, direction };
        if kind.size == 1 {
            return Ok(towards(Direction::East));
        }
        let later = self.reserved()?;
        let fits = |way: &&Direction| self.check_fit(kind, towards(**way), &later).is_ok();
        let ways: Vec<String> = COMPASS.iter().filter(fits).map(Direction::to_string).collect();
        let choices =
            if ways.is_empty() { "none fits; any leads back to X".into() } else { ways.join(", ") };
        let prompt = format!("Direction from {bow} ({choices}):");
        self.ask(console, &prompt, Some(kind), parse_direction).map(towards)
    }

    /// Asks until `parse` accepts the answer. `kind` is the present ship, once that is known.
    fn ask<T>(
        &self,
        console: &mut Console,
        prompt: &str,
        kind: Option<&ShipType>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T> {
        loop {
            let answer = console.ask(prompt, HELP)?;
            if let Some(undo) = Undo::parse(&answer) {
                return Err(undo.into());
            }
            match (first_word(&answer), parse(&answer)) {
                _ if answer.eq_ignore_ascii_case("list") => {
                    console.say_all(&list_lines(&self.board))?
                }
                // "Save the Whales" is a fine name for a ship.
                ((word, file), parsed)
                    if word.eq_ignore_ascii_case("save")
                        && (word == "save" || file.contains(['.', '/']) || parsed.is_err()) =>
                {
                    console.save_fleet("save", file, &self.ships_so_far(kind))?
                }
                (_, Ok(value)) => return Ok(value),
                (_, Err(reason)) => console.refuse_answer(&answer, reason)?,
            }
        }
    }

    /// The ships on the board, and those that are known but still to be placed.
    fn ships_so_far(&self, present: Option<&ShipType>) -> Vec<Entry> {
        let mut entries = entries_on(&self.board);
        entries.extend(self.roster[self.placed()].clone().or(present.map(Entry::unplaced)));
        entries.extend(self.later());
        entries
    }
}
