//! The five questions about a ship: type, size, X, Y and direction.
//!
//! The player may answer any of them with `undo`. It is carried out at once, and the question
//! returns `None`, so that set-up starts again from whichever ship is now the next.

use anyhow::Result;

use super::answers::{Known, Reply, parse_at_x};
use super::{Placer, Undo, save_fleet, show_fleet};
use crate::console::Session;
use crate::console::render::lines::node_line;
use crate::console::render::list::list_lines;
use crate::console::render::words::GridLine;
use crate::formats::fleet_file::{Entry, read_typed_ship};
use crate::game::{
    Board, COMPASS, Coord, Direction, Error, LayoutError, Position, ShipType, check_area,
    check_name, check_size, column_letter, next_type, parse_direction, parse_y, sizes,
};
use crate::storage::FleetFiles;
use crate::support::{check_keyboard, first_word, quoted, whole_number};

const HELP: &str = "\
A ship starts at its bow, and runs from there in a straight line.
  type        any name, up to 40 characters; or a whole ship: Tug, 2, B, 7, E
  size        how many squares it covers
  X           the bow's column, a letter or a number; or its square, B7
              B7 SE gives the direction too, and B7-D9 gives the two ends
  Y           the bow's row, counted from 1 at the top
  direction   N, NE, E, SE, S, SW, W or NW; or up, down, left, right
At X, Y or the direction:
  random      place this ship for you; auto places all that are left
  back        start this ship again
At any question:
  undo        take back the last ship; undo auto takes back all that auto placed
  list        show the linked list
  row 3       say one row of your grid in words; column B says a column
  save FILE   write the ships so far as a fleet file
  rules       show the rules of this game
  quit        stop";

enum TypeAnswer {
    Name(String),
    WholeShip(Entry),
}

pub struct Questions<'a> {
    pub session: &'a mut Session,
    pub files: &'a mut FleetFiles,
    pub placer: &'a mut Placer,
}

impl Questions<'_> {
    /// Asks for what is not yet known of the next ship, and appends it to the list.
    pub fn ask_for_next_ship(&mut self) -> Result<()> {
        let Questions { session, placer, .. } = self;
        // While `same` is on offer, an empty grid would only push the last result off the screen.
        let would_hide_a_result = placer.offers_same() && session.console.has_a_result;
        if placer.auto_from.is_none() && !would_hide_a_result {
            show_fleet(&mut session.console, &placer.title, &placer.board)?;
        }
        let entry = match placer.roster[placer.placed()].clone() {
            Some(entry) => Some(entry),
            None => self.ask_type()?,
        };
        let Some(entry) = entry else { return Ok(()) };
        let kind = &entry.kind;
        self.placer.keep_if_invented(self.files, Some(kind));
        if let Some(position) = entry.position() {
            return self.ask_position(kind, Known::Whole(position));
        }
        if let Some(bow) = entry.bow {
            return self.ask_position(kind, Known::Bow(bow));
        }
        let Some(first) = self.placer.auto_from else {
            return self.ask_position(kind, Known::Nothing);
        };
        if !self.placer.place_invented(kind, first)? {
            self.session.refuse(format_args!("no room was found for {}", kind.name))?;
        }
        Ok(())
    }

    /// Asks for a type and then a size, unless the first answer is a whole ship.
    fn ask_type(&mut self) -> Result<Option<Entry>> {
        let fleet = self.placer.board.fleet();
        let rules = self.placer.rules;
        // The size must leave a square for each ship that is still to come.
        let still_to_come = self.placer.roster.len() - fleet.len() - 1;
        let check_room = |size: usize| {
            check_size(size, rules).map_err(|error| error.to_string())?;
            check_area(&[sizes(&fleet), vec![size], vec![1; still_to_come]].concat(), rules)
        };

        let answer = self.ask(&format!("Type of ship {}:", fleet.len() + 1), None, |answer| {
            let Some(ship) = read_typed_ship(answer, rules, &fleet) else {
                check_name(answer).map_err(|error| error.to_string())?;
                return Ok(TypeAnswer::Name(answer.to_string()));
            };
            let entry = ship?;
            check_room(entry.kind.size)?;
            Ok(TypeAnswer::WholeShip(entry))
        })?;
        let name = match answer {
            Some(TypeAnswer::Name(name)) => name,
            Some(TypeAnswer::WholeShip(entry)) => return Ok(Some(entry)),
            None => return Ok(None),
        };
        if name.contains(',') {
            self.session
                .say("That does not read as a whole ship, so all of it is taken as the type.")?;
        }

        let size = self.ask(&format!("Size (1-{}):", rules.size()), None, |answer| {
            check_keyboard(answer)?;
            let size = whole_number(answer)
                .ok_or_else(|| format!("size {} is not a whole number", quoted(answer)))?;
            check_room(size).map(|()| size)
        })?;
        Ok(size.map(|size| Entry::unplaced(&next_type(&fleet, &name, size))))
    }

    /// Asks for whatever is not `given` of X, Y and the direction, until the ship fits.
    fn ask_position(&mut self, kind: &ShipType, given: Known) -> Result<()> {
        let number = self.placer.placed() + 1;
        let total = self.placer.roster.len();
        let ShipType { name, size, .. } = kind;
        self.session.say(format_args!("Ship {number} of {total}: {name}, size {size}"))?;
        let mut known = given;
        // `random` and `auto` keep to a bow that was given, but not once the ship has started again.
        let mut given_bow = if let Known::Bow(bow) = given { Some(bow) } else { None };
        loop {
            let reply = match known {
                Known::Nothing => {
                    given_bow = None;
                    self.ask_x(kind)?
                }
                Known::Column(x) => self.ask_y(kind, x)?,
                Known::Bow(bow) => self.ask_direction(kind, bow)?,
                Known::Whole(position) if self.place_by_hand(kind, position)? => return Ok(()),
                Known::Whole(_) => Some(Reply::Known(Known::Nothing)),
            };
            let Some(reply) = reply else { return Ok(()) };
            match reply {
                Reply::Known(more) => known = more,
                Reply::Same => return self.placer.place_as_before(kind),
                Reply::Random if self.placer.place_randomly(kind, given_bow)? => {
                    return self.say_placed();
                }
                Reply::Auto if self.placer.place_the_rest(kind, given_bow)? => return Ok(()),
                Reply::Random | Reply::Auto => {
                    self.session.refuse("no room was found; undo takes back the last ship")?
                }
            }
        }
    }

    /// Appends the ship, or says why it does not fit and returns false.
    fn place_by_hand(&mut self, kind: &ShipType, position: Position) -> Result<bool> {
        if let Err(error) = self.check_fit(kind, position, &self.placer.reserved()?) {
            let misfit = LayoutError::misfit(kind, position, error);
            self.session.refuse(format_args!("{misfit}. It starts again from X"))?;
            return Ok(false);
        }
        self.placer.board.add(kind, position)?;
        // `auto` moves its ships about to make room for new ones, and must not move this one.
        if self.placer.auto_from.is_some() {
            self.placer.auto_from = Some(self.placer.placed());
        }
        Ok(true)
    }

    fn ask_x(&mut self, kind: &ShipType) -> Result<Option<Reply>> {
        if !self.placer.knows_auto {
            self.placer.knows_auto = true;
            self.session.say(
                "Give the bow's column or its square, or auto to have the rest placed for you.",
            )?;
        }
        let size = self.placer.rules.size();
        let offers_same = self.placer.offers_same();
        let last = column_letter(size - 1);
        let example = match kind.size {
            1 => "a square like A1".to_string(),
            length => format!("both ends like A1-A{length}"),
        };
        let prompt = format!("X (A-{last}, {example}, or auto):");
        self.ask(&prompt, Some(kind), |answer| match answer.to_lowercase().as_str() {
            "random" => Ok(Reply::Random),
            "auto" => Ok(Reply::Auto),
            "same" if offers_same => Ok(Reply::Same),
            "same" => Err("same works at the first ship, from the second game of a match".into()),
            "back" => Err("this ship has not been begun; undo takes back the one before".into()),
            _ => parse_at_x(answer, kind, size).map(Reply::Known),
        })
    }

    fn ask_y(&mut self, kind: &ShipType, x: usize) -> Result<Option<Reply>> {
        let size = self.placer.rules.size();
        self.ask_after_x(&format!("Y (1-{size}):"), kind, |answer| {
            Ok(Known::Bow(Coord::new(x, parse_y(answer, size)?)))
        })
    }

    /// A ship of one square has no direction, so it is not asked. Any other ship is, even if only
    /// one direction fits, because a script that pipes in its answers will have one ready.
    fn ask_direction(&mut self, kind: &ShipType, bow: Coord) -> Result<Option<Reply>> {
        let towards = |direction| Position { bow, direction };
        if kind.size == 1 {
            return Ok(Some(Reply::Known(Known::Whole(towards(Direction::East)))));
        }
        let later = self.placer.reserved()?;
        let fits = |way: &&Direction| self.check_fit(kind, towards(**way), &later).is_ok();
        let ways: Vec<String> = COMPASS.iter().filter(fits).map(Direction::to_string).collect();
        let choices = if ways.is_empty() { "none fits; type back".into() } else { ways.join(", ") };
        let prompt = format!("Direction from {bow} ({choices}):");
        self.ask_after_x(&prompt, kind, |answer| {
            Ok(Known::Whole(towards(parse_direction(answer)?)))
        })
    }

    fn ask_after_x(
        &mut self,
        prompt: &str,
        kind: &ShipType,
        parse: impl Fn(&str) -> Result<Known, String>,
    ) -> Result<Option<Reply>> {
        if !self.placer.knows_back {
            self.placer.knows_back = true;
            self.session
                .say("To start a ship again, type back. To remove the one before it, undo.")?;
        }
        self.ask(prompt, Some(kind), |answer| match answer.to_lowercase().as_str() {
            "random" => Ok(Reply::Random),
            "auto" => Ok(Reply::Auto),
            "back" => Ok(Reply::Known(Known::Nothing)),
            _ => parse(answer).map(Reply::Known),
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
            let is_answer = |answer: &str| parse(answer).is_ok();
            let answer = self.session.ask_allowing(prompt, HELP, self.placer.rules, is_answer)?;
            let (word, file) = first_word(&answer);
            let parsed = parse(&answer);
            // `Row boat, 1, Z, 1` is a ship with a mistake in it, and no request for a row.
            let may_be_a_request = parsed.is_err() && !answer.contains(',');
            // "Save the Whales" is a fine name for a ship, so a capital S needs a second sign.
            let is_save = word.eq_ignore_ascii_case("save")
                && (word == "save" || file.contains(['.', '/']) || may_be_a_request);
            if let Some(undo) = Undo::parse(&answer) {
                self.placer.undo(&mut self.session.console, undo)?;
                return Ok(None);
            } else if answer.eq_ignore_ascii_case("list") {
                self.session.say_all(&list_lines(&self.placer.board))?;
            } else if may_be_a_request
                && let Some(line) = GridLine::parse(&answer, self.placer.rules)
            {
                match line {
                    Ok(line) => {
                        self.session.say(line.of_board("Your ships", &self.placer.board))?
                    }
                    Err(reason) => self.session.refuse(reason)?,
                }
            } else if is_save {
                save_fleet(
                    self.session,
                    self.files,
                    "save",
                    file,
                    &self.placer.ships_so_far(kind),
                )?;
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
