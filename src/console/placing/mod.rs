//! A person's set-up: each answer appends a node to their list, and `undo` removes one.

mod automatic;
mod opening;
mod questions;

use anyhow::Result;
pub use opening::ask_fleet;
use questions::{Undo, XAnswer};

use super::render::lines::node_line;
use super::render::screen::own_grid;
use crate::console::Console;
use crate::formats::fleet_file::{Entry, placed_ships};
use crate::game::{Board, Coord, Position, Rules, ShipType, refusal};
use crate::support::Random;

/// What is known of each ship before the prompts. `None` is a ship still to be invented.
pub struct Roster(Vec<Option<Entry>>);

impl Roster {
    pub fn invented(count: usize) -> Roster {
        Roster(vec![None; count])
    }

    pub fn listed(entries: Vec<Entry>) -> Roster {
        Roster(entries.into_iter().map(Some).collect())
    }

    pub fn unplaced(fleet: &[ShipType]) -> Roster {
        Roster::listed(fleet.iter().map(Entry::unplaced).collect())
    }
}

/// Asks for whatever the roster leaves open, until every ship is on the board.
pub fn place_fleet(
    console: &mut Console,
    title: &str,
    rules: Rules,
    roster: Roster,
    random: Random,
) -> Result<Board> {
    let mut placer = Placer {
        console,
        title,
        rules,
        roster: roster.0,
        board: Board::new(rules),
        random,
        auto_from: None,
    };
    while placer.placed() < placer.roster.len() {
        match placer.place_next() {
            Err(error) if error.is::<Undo>() => placer.undo()?,
            other => other?,
        }
    }
    Ok(placer.board)
}

struct Placer<'a, 'io> {
    console: &'a mut Console<'io>,
    title: &'a str,
    rules: Rules,
    roster: Vec<Option<Entry>>,
    board: Board,
    random: Random,
    /// The first ship that `auto` placed, while it is in force.
    auto_from: Option<usize>,
}

impl Placer<'_, '_> {
    fn placed(&self) -> usize {
        self.board.ships().count()
    }

    fn place_next(&mut self) -> Result<()> {
        let listed = self.roster[self.placed()].clone();
        if let Some(entry) = &listed
            && let Some(position) = entry.position()
        {
            return Ok(self.board.add(&entry.kind, position)?);
        }
        if !self.console.quiet && self.auto_from.is_none() {
            self.console.draw(&own_grid(self.title, &self.board, self.console.paint))?;
        }
        let entry = match listed {
            Some(entry) => entry,
            None => Entry::unplaced(&self.invent()?),
        };
        let Some(first) = self.auto_from else {
            return self.ask_position(&entry.kind, entry.bow);
        };
        if !self.place_invented(&entry.kind, first)? {
            self.console.refuse(format_args!("no room was found for {}", entry.kind.name))?;
        }
        Ok(())
    }

    fn invent(&mut self) -> Result<ShipType> {
        let still_to_come = self.roster.len() - self.placed() - 1;
        questions::ask_type(self.console, &self.board.fleet(), still_to_come, self.rules)
    }

    /// Asks X, Y and direction until the ship fits. A bow from a file saves the first two, once.
    fn ask_position(&mut self, kind: &ShipType, mut given_bow: Option<Coord>) -> Result<()> {
        let (number, total) = (self.placed() + 1, self.roster.len());
        self.console
            .say(format_args!("Ship {number} of {total}: {}, size {}", kind.name, kind.size))?;
        loop {
            let bow = match given_bow.take() {
                Some(bow) => bow,
                None => match questions::ask_x(self.console, self.rules)? {
                    XAnswer::Square(square) => square,
                    XAnswer::Column(x) => {
                        Coord::new(x, questions::ask_y(self.console, self.rules)?)
                    }
                    XAnswer::Random if self.place_randomly(kind)? => return self.say_last_placed(),
                    XAnswer::Auto if self.place_the_rest(kind)? => return Ok(()),
                    XAnswer::Random | XAnswer::Auto => {
                        self.console.refuse("no room was found; undo takes back the last ship")?;
                        continue;
                    }
                },
            };
            let position = Position {
                bow,
                direction: questions::ask_direction(self.console, kind, bow, self.rules)?,
            };
            let fits = self.board.check_fit(kind.size, position);
            let later = self.reserved()?;
            match fits.and_then(|()| later.check_fit(kind.size, position)) {
                Ok(()) => return Ok(self.board.add(kind, position)?),
                Err(error) => self.console.refuse(refusal(kind, position, &error))?,
            }
        }
    }

    /// The ships after the present one, as far as they are known.
    fn later(&self) -> Vec<Entry> {
        self.roster[self.placed() + 1..].iter().flatten().cloned().collect()
    }

    /// The later ships that the file has placed, whose squares must stay free.
    fn reserved(&self) -> Result<Board> {
        placed_ships(&self.later(), self.rules).map_err(anyhow::Error::msg)
    }

    fn say_last_placed(&mut self) -> Result<()> {
        let line = self.board.ships().last().map(node_line).unwrap_or_default();
        self.console.say(format_args!("Placed {line}"))
    }

    fn undo(&mut self) -> Result<()> {
        self.auto_from = None;
        let Some(ship) = self.board.undo() else {
            return self.console.say("No ship has been placed yet, so this one starts again.");
        };
        let index = self.placed();
        // Forget the file's position, or the ship would go straight back.
        if let Some(entry) = self.roster[index].as_mut().filter(|entry| entry.position().is_some())
        {
            *entry = Entry::unplaced(&entry.kind);
        }
        self.console.say(format_args!("Removed {}.", ship.ship_type))
    }
}
