//! The five questions about a ship: type, size, X, Y and direction.
//!
//! The player may answer any of them with `undo`. It is carried out at once, and the question
//! returns `None`, so that set-up starts again from whichever ship is now the next.

use anyhow::Result;

use super::{Placer, Undo, show_fleet};
use crate::console::Session;
use crate::console::render::lines::node_line;
use crate::console::render::list::list_lines;
use crate::console::render::words::GridLine;
use crate::formats::fleet_file::Entry;
use crate::game::{
    Board, COMPASS, Coord, Direction, Error, LayoutError, Position, ShipType, check_area,
    check_name, check_size, column_letter, looks_like_square, next_type, parse_direction,
    parse_square, parse_x, parse_y, sizes, square_and_rest,
};
use crate::support::{first_word, plural, quoted, whole_number};

const HELP: &str = "\
A ship starts at its bow, and runs from there in a straight line.
  type        any name, up to 40 characters
  size        how many squares it covers
  X           the bow's column, a letter or a number; or its square, B7
              B7 SE gives the direction too, and B7 D9 gives the two ends
              random places this ship for you, and auto places all that are left
  Y           the bow's row, counted from 1 at the top
  direction   N, NE, E, SE, S, SW, W or NW; or up, down, left, right
  back        at Y or the direction, start this ship again
At any question:
  undo        take back the last ship; undo auto takes back all that auto placed
  list        show the linked list
  row 3       say one row of your grid in words; column B says a column
  save FILE   write the ships so far as a fleet file
  rules       show the rules of this game
  quit        stop";

/// The question for X takes more than a column.
enum XAnswer {
    Column(usize),
    Square(Coord),
    Position(Position),
    Random,
    Auto,
    Same,
}

/// What the questions for Y and the direction can lead to.
enum Step<T> {
    Next(T),
    /// `back`, which leads to X and leaves the ships before this one alone.
    Back,
}

pub struct Questions<'a> {
    pub session: &'a mut Session,
    pub placer: &'a mut Placer,
}

impl Questions<'_> {
    /// Asks for what is not yet known of the next ship, and appends it to the list.
    pub fn ask_for_next_ship(&mut self) -> Result<()> {
        let Questions { session, placer } = self;
        // While `same` is on offer, an empty grid would only push the last result off the screen.
        if placer.auto_from.is_none() && !placer.offers_same() {
            show_fleet(session.console(), &placer.title, &placer.board)?;
        }
        let entry = match placer.roster[placer.placed()].clone() {
            Some(entry) => Some(entry),
            None => self.ask_type()?.as_ref().map(Entry::unplaced),
        };
        let Some(Entry { kind, bow, .. }) = entry else { return Ok(()) };
        self.placer.keep_if_invented(self.session, Some(&kind));
        let Some(first) = self.placer.auto_from else { return self.ask_position(&kind, bow) };
        if !self.placer.place_invented(&kind, first)? {
            self.session.refuse(format_args!("no room was found for {}", kind.name))?;
        }
        Ok(())
    }

    /// Asks for a type and a size, which must leave room for the ships still to come.
    fn ask_type(&mut self) -> Result<Option<ShipType>> {
        let fleet = self.placer.board.fleet();
        let rules = self.placer.rules;
        let still_to_come = self.placer.roster.len() - fleet.len() - 1;
        let name = self.ask(&format!("Type of ship {}:", fleet.len() + 1), None, |name| {
            check_name(name).map(|()| name.to_string()).map_err(|error| error.to_string())
        })?;
        let Some(name) = name else { return Ok(None) };
        let size = self.ask(&format!("Size (1-{}):", rules.size()), None, |answer| {
            let size = whole_number(answer)
                .ok_or_else(|| format!("size {} is not a whole number", quoted(answer)))?;
            check_size(size, rules).map_err(|error| error.to_string())?;
            check_area(&[sizes(&fleet), vec![size], vec![1; still_to_come]].concat(), rules)?;
            Ok(size)
        })?;
        Ok(size.map(|size| next_type(&fleet, &name, size)))
    }

    /// Asks X, Y and direction until the ship fits. If a file gave the bow, the first try asks
    /// only the direction.
    fn ask_position(&mut self, kind: &ShipType, mut given_bow: Option<Coord>) -> Result<()> {
        let number = self.placer.placed() + 1;
        let total = self.placer.roster.len();
        let ShipType { name, size, .. } = kind;
        self.session.say(format_args!("Ship {number} of {total}: {name}, size {size}"))?;
        loop {
            let answer = match given_bow.take() {
                Some(bow) => Some(XAnswer::Square(bow)),
                None => self.ask_x(kind)?,
            };
            let Some(answer) = answer else { return Ok(()) };
            let position = match answer {
                XAnswer::Position(position) => Some(Step::Next(position)),
                XAnswer::Square(bow) => self.ask_direction(kind, bow)?,
                XAnswer::Column(x) => match self.ask_y(kind)? {
                    Some(Step::Next(y)) => self.ask_direction(kind, Coord::new(x, y))?,
                    Some(Step::Back) => continue,
                    None => None,
                },
                XAnswer::Same => return self.placer.place_as_before(kind),
                XAnswer::Random if self.placer.place_randomly(kind)? => return self.say_placed(),
                XAnswer::Auto if self.placer.place_the_rest(kind)? => return Ok(()),
                XAnswer::Random | XAnswer::Auto => {
                    self.session.refuse("no room was found; undo takes back the last ship")?;
                    continue;
                }
            };
            let Some(step) = position else { return Ok(()) };
            let Step::Next(position) = step else { continue };
            match self.check_fit(kind, position, &self.placer.reserved()?) {
                Ok(()) => return Ok(self.placer.board.add(kind, position)?),
                Err(error) => self.session.refuse(LayoutError::misfit(kind, position, error))?,
            }
        }
    }

    fn ask_x(&mut self, kind: &ShipType) -> Result<Option<XAnswer>> {
        let size = self.placer.rules.size();
        let offers_same = self.placer.offers_same();
        let last = column_letter(size - 1);
        let example = match kind.size {
            1 => "a square like A1".to_string(),
            length => format!("both ends like A1 A{length}"),
        };
        let prompt =
            format!("X (A-{last}, or {example}, or auto to have the rest placed for you):");
        self.ask(&prompt, Some(kind), |answer| match answer.to_lowercase().as_str() {
            "random" => Ok(XAnswer::Random),
            "auto" => Ok(XAnswer::Auto),
            "same" if offers_same => Ok(XAnswer::Same),
            "same" => Err("same works at the first ship, from the second game of a match".into()),
            "back" => Err("this ship has not been begun; undo takes back the one before".into()),
            _ if looks_like_square(answer) => parse_square(answer, size).map(XAnswer::Square),
            _ => match square_and_rest(answer) {
                Some((bow, stern)) if looks_like_square(stern) => {
                    between(kind, parse_square(bow, size)?, parse_square(stern, size)?)
                        .map(XAnswer::Position)
                }
                Some((square, rest)) => Ok(XAnswer::Position(Position {
                    bow: parse_square(square, size)?,
                    direction: parse_direction(rest)?,
                })),
                None => parse_x(answer, size).map(XAnswer::Column),
            },
        })
    }

    fn ask_y(&mut self, kind: &ShipType) -> Result<Option<Step<usize>>> {
        let size = self.placer.rules.size();
        self.ask_or_back(&format!("Y (1-{size}):"), kind, |answer| parse_y(answer, size))
    }

    /// A ship of one square has no direction, so it is not asked. Any other ship is, even if only
    /// one direction fits, because a script that pipes in its answers will have one ready.
    fn ask_direction(&mut self, kind: &ShipType, bow: Coord) -> Result<Option<Step<Position>>> {
        let towards = |direction| Position { bow, direction };
        if kind.size == 1 {
            return Ok(Some(Step::Next(towards(Direction::East))));
        }
        let later = self.placer.reserved()?;
        let fits = |way: &&Direction| self.check_fit(kind, towards(**way), &later).is_ok();
        let ways: Vec<String> = COMPASS.iter().filter(fits).map(Direction::to_string).collect();
        let choices = if ways.is_empty() { "none fits; type back".into() } else { ways.join(", ") };
        let prompt = format!("Direction from {bow} ({choices}):");
        self.ask_or_back(&prompt, kind, |answer| parse_direction(answer).map(towards))
    }

    fn ask_or_back<T>(
        &mut self,
        prompt: &str,
        kind: &ShipType,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<Step<T>>> {
        if !self.placer.knows_back {
            self.placer.knows_back = true;
            self.session
                .say("To start a ship again, type back. To remove the one before it, undo.")?;
        }
        self.ask(prompt, Some(kind), |answer| {
            if answer.eq_ignore_ascii_case("back") {
                Ok(Step::Back)
            } else {
                parse(answer).map(Step::Next)
            }
        })
    }

    /// Asks until `parse` accepts the answer. `kind` is the present ship, once that is known.
    fn ask<T>(
        &mut self,
        prompt: &str,
        kind: Option<&ShipType>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        loop {
            let answer = self.session.ask_allowing(prompt, HELP, |answer| parse(answer).is_ok())?;
            let (word, file) = first_word(&answer);
            let parsed = parse(&answer);
            // "Save the Whales" is a fine name for a ship, so a capital S needs a second sign.
            let is_save = word.eq_ignore_ascii_case("save")
                && (word == "save" || file.contains(['.', '/']) || parsed.is_err());
            if let Some(undo) = Undo::parse(&answer) {
                self.placer.undo(self.session.console(), undo)?;
                return Ok(None);
            } else if answer.eq_ignore_ascii_case("list") {
                self.session.say_all(&list_lines(&self.placer.board))?;
            } else if parsed.is_err()
                && let Some(line) = GridLine::parse(&answer, self.placer.rules)
            {
                match line {
                    Ok(line) => {
                        self.session.say(line.of_board("Your ships", &self.placer.board))?
                    }
                    Err(reason) => self.session.refuse(reason)?,
                }
            } else if is_save {
                self.session.save_fleet("save", file, &self.placer.ships_so_far(kind))?;
            } else {
                match parsed {
                    Ok(value) => return Ok(Some(value)),
                    Err(reason) => self.session.refuse_answer(&answer, reason)?,
                }
            }
        }
    }

    /// A ship must be clear of those on the board, and of the `later` ones that a file has placed.
    fn check_fit(&self, kind: &ShipType, position: Position, later: &Board) -> Result<(), Error> {
        self.placer.board.check_fit(kind.size, position)?;
        later.check_fit(kind.size, position)
    }

    fn say_placed(&mut self) -> Result<()> {
        let line = self.placer.board.ships().last().map(node_line).unwrap_or_default();
        self.session.say(format_args!("Placed {line}"))
    }
}

/// The position of a ship that is given by its two ends.
fn between(kind: &ShipType, bow: Coord, stern: Coord) -> Result<Position, String> {
    let length = 1 + bow.x.abs_diff(stern.x).max(bow.y.abs_diff(stern.y));
    // East comes first, because that is the direction of a ship of one square.
    let mut directions = [Direction::East].into_iter().chain(COMPASS);
    match directions.find(|direction| direction.walk(bow, length - 1) == Some(stern)) {
        Some(direction) if length == kind.size => Ok(Position { bow, direction }),
        Some(_) => Err(format!(
            "{bow} to {stern} is {}, but {} has size {}",
            plural(length, "square"),
            kind.name,
            kind.size
        )),
        None => Err(format!("{bow} and {stern} are not in one row, column or diagonal")),
    }
}
