//! A person's set-up: each answer appends a node to their list, and `undo` removes one.

mod automatic;
mod opening;
mod questions;
mod undo;

use anyhow::Result;
pub use opening::{ask_fleet, listed_fleet};
use questions::XAnswer;
pub use undo::Undo;

use super::render::lines::{node_line, owner};
use super::render::list::chain;
use super::render::screen::own_grid;
use crate::console::Console;
use crate::formats::fleet_file::{Entry, placed_ships};
use crate::game::{Board, Coord, Error, Game, LayoutError, Position, Rules, ShipType};
use crate::setup::{Role, Setup};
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

/// One person's set-up. It outlives the last question, as they may still come back with `undo`.
pub struct Placer {
    title: String,
    rules: Rules,
    roster: Vec<Option<Entry>>,
    board: Board,
    random: Random,
    /// The first ship that `auto` placed, while it is in force.
    auto_from: Option<usize>,
    /// In a match, where the ships lay in the game before.
    last_layout: Option<Vec<Position>>,
}

impl Placer {
    pub fn new(title: String, rules: Rules, roster: Roster, random: Random) -> Placer {
        let (roster, board) = (roster.0, Board::new(rules));
        Placer { title, rules, roster, board, random, auto_from: None, last_layout: None }
    }

    /// For a game whose fleet is known beforehand.
    pub fn for_seat(setup: &Setup, seat: usize) -> Placer {
        let (title, roster) = (owner(setup, seat, "ships"), Roster::unplaced(&setup.fleet));
        Placer::new(title, setup.rules, roster, setup.seeds.layout(seat))
    }

    /// Asks the person to begin. `last` is the game of the match before this one.
    pub fn invite(
        &mut self,
        console: &mut Console,
        setup: &Setup,
        seat: usize,
        last: Option<&Game>,
    ) -> Result<()> {
        self.last_layout = last.map(|last| last.board(1 - seat).layout());
        let offer = if self.offers_same() { ", or type same to keep your last layout" } else { "" };
        match setup.role(seat) {
            Role::You => console.say(format_args!("Place your ships{offer}.")),
            _ => console.say(format_args!("{}, place your ships{offer}.", setup.name(seat))),
        }
    }

    /// The ships so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn go_on_from(&mut self, board: Board) {
        self.board = board;
    }

    /// Asks for whatever the roster leaves open, until every ship is on the board.
    pub fn place_fleet(&mut self, console: &mut Console) -> Result<Board> {
        self.place_fleet_with(console, |_| {})
    }

    /// The same, and shows each change to `keep`.
    pub fn place_fleet_with(
        &mut self,
        console: &mut Console,
        keep: impl Fn(&Board),
    ) -> Result<Board> {
        while self.placed() < self.roster.len() {
            let before = self.placed();
            match self.place_next(console) {
                Ok(()) => self.show_appended(console, before)?,
                Err(error) => self.undo(console, error.downcast()?)?,
            }
            keep(&self.board);
        }
        Ok(std::mem::replace(&mut self.board, Board::new(self.rules)))
    }

    fn placed(&self) -> usize {
        self.board.ships().count()
    }

    fn offers_same(&self) -> bool {
        self.last_layout.is_some() && self.placed() == 0
    }

    fn place_next(&mut self, console: &mut Console) -> Result<()> {
        if let Some((kind, position)) = self.next_from_file() {
            return Ok(self.board.add(&kind, position)?);
        }
        // An empty grid would only push the end of the last game off the screen.
        if !console.quiet && self.auto_from.is_none() && !self.offers_same() {
            console.draw(&own_grid(&self.title, &self.board, console.paint))?;
        }
        let entry = match self.roster[self.placed()].clone() {
            Some(entry) => entry,
            None => Entry::unplaced(&self.ask_type(console)?),
        };
        let Some(first) = self.auto_from else {
            return self.ask_position(console, &entry.kind, entry.bow);
        };
        if !self.place_invented(&entry.kind, first)? {
            console.refuse(format_args!("no room was found for {}", entry.kind.name))?;
        }
        Ok(())
    }

    /// The next ship, if the file says exactly where it lies.
    fn next_from_file(&self) -> Option<(ShipType, Position)> {
        let entry = self.roster.get(self.placed())?.as_ref()?;
        Some((entry.kind.clone(), entry.position()?))
    }

    /// Asks X, Y and direction until the ship fits. A bow from a file saves the first two, once.
    fn ask_position(
        &mut self,
        console: &mut Console,
        kind: &ShipType,
        mut given_bow: Option<Coord>,
    ) -> Result<()> {
        let (number, total) = (self.placed() + 1, self.roster.len());
        console.say(format_args!("Ship {number} of {total}: {}, size {}", kind.name, kind.size))?;
        loop {
            let answer = match given_bow.take() {
                Some(bow) => XAnswer::Square(bow),
                None => self.ask_x(console, kind)?,
            };
            let position = match answer {
                XAnswer::Position(position) => position,
                XAnswer::Square(bow) => self.ask_direction(console, kind, bow)?,
                XAnswer::Column(x) => {
                    let bow = Coord::new(x, self.ask_y(console, kind)?);
                    self.ask_direction(console, kind, bow)?
                }
                XAnswer::Same => return self.place_as_before(kind),
                XAnswer::Random if self.place_randomly(kind)? => return self.say_placed(console),
                XAnswer::Auto if self.place_the_rest(kind)? => return Ok(()),
                XAnswer::Random | XAnswer::Auto => {
                    console.refuse("no room was found; undo takes back the last ship")?;
                    continue;
                }
            };
            match self.check_fit(kind, position, &self.reserved()?) {
                Ok(()) => return Ok(self.board.add(kind, position)?),
                Err(error) => console.refuse(LayoutError::misfit(kind, position, error))?,
            }
        }
    }

    fn check_fit(&self, kind: &ShipType, position: Position, later: &Board) -> Result<(), Error> {
        self.board.check_fit(kind.size, position)?;
        later.check_fit(kind.size, position)
    }

    /// The ships after the present one, as far as they are known.
    fn later(&self) -> Vec<Entry> {
        self.roster[self.placed() + 1..].iter().flatten().cloned().collect()
    }

    /// The later ships that the file has placed, whose squares must stay free.
    fn reserved(&self) -> Result<Board> {
        Ok(placed_ships(&self.later(), self.rules)?)
    }

    fn say_placed(&self, console: &mut Console) -> Result<()> {
        let line = self.board.ships().last().map(node_line).unwrap_or_default();
        console.say(format_args!("Placed {line}"))
    }

    /// The chain after each append since the list had `before` nodes. On a terminal, a run of
    /// appends shows only its last chain, which leaves room for the grids.
    fn show_appended(&self, console: &mut Console, before: usize) -> Result<()> {
        for length in before + 1..=self.placed() {
            let more_follow = length < self.placed() || self.next_from_file().is_some();
            if !(console.quiet || more_follow && console.output_is_terminal) {
                console.say_all(&chain(self.board.ships().take(length)))?;
            }
        }
        Ok(())
    }
}
