//! A person's set-up: each ship that they place appends a node to their list, and `undo` removes
//! one. This file keeps the list as it grows, and `questions.rs` asks for each ship.

mod answers;
mod automatic;
mod opening;
mod questions;

use anyhow::Result;
pub use opening::{ask_fleet, listed_fleet};
use questions::Questions;

use super::render::lines::owner;
use super::render::list::chain;
use super::render::screen::own_grid;
use super::{Console, Session, typed_path};
use crate::formats::fleet_file::{Entry, entries_on, placed_ships};
use crate::game::{Board, Position, Rules, ShipType};
use crate::setup::Setup;
use crate::storage::FleetFiles;
use crate::support::{Random, first_word, plural};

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

/// `undo`, or `undo auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undo {
    LastShip,
    Auto,
}

impl Undo {
    pub fn parse(answer: &str) -> Option<Undo> {
        match first_word(&answer.to_lowercase()) {
            ("undo", "") => Some(Undo::LastShip),
            ("undo", "auto") => Some(Undo::Auto),
            _ => None,
        }
    }
}

/// One person's set-up. It outlives the last question, as they may still come back with `undo`.
pub struct Placer {
    title: String,
    rules: Rules,
    roster: Vec<Option<Entry>>,
    /// True if the person makes up the ships themselves.
    is_invented: bool,
    board: Board,
    random: Random,
    /// The number of the first ship that `auto` placed, while `auto` is in force.
    auto_from: Option<usize>,
    /// In a match, where the ships lay in the game before.
    last_layout: Option<Vec<Position>>,
    /// True once the player has been told of `auto`.
    knows_auto: bool,
    /// True once the player has been told of `back`.
    knows_back: bool,
}

impl Placer {
    /// For a person who is to place the ships of the `roster`. `title` stands above their grid.
    pub fn new(title: String, rules: Rules, random: Random, roster: Roster) -> Placer {
        Placer {
            title,
            rules,
            is_invented: roster.0.iter().any(Option::is_none),
            roster: roster.0,
            board: Board::new(rules),
            random,
            auto_from: None,
            last_layout: None,
            knows_auto: false,
            knows_back: false,
        }
    }

    /// For a game whose fleet is known beforehand.
    pub fn for_seat(setup: &Setup, seat: usize) -> Placer {
        let title = owner(setup, seat, "ships");
        Placer::new(title, setup.rules, setup.seeds.layout(seat), Roster::unplaced(&setup.fleet))
    }

    /// Asks the person to begin. `last_layout` is theirs from the game of the match before this one.
    pub fn invite(
        &mut self,
        session: &mut Session,
        setup: &Setup,
        seat: usize,
        last_layout: Option<Vec<Position>>,
    ) -> Result<()> {
        self.last_layout = last_layout;
        let offer = if self.offers_same() { ", or type same to keep your last layout" } else { "" };
        if setup.is_you(seat) {
            session.say(format_args!("Place your ships{offer}."))
        } else {
            session.say(format_args!("{}, place your ships{offer}.", setup.name(seat)))
        }
    }

    /// The ships so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Takes up a set-up that had got as far as this board.
    pub fn go_on_from(&mut self, board: Board) {
        self.board = board;
    }

    /// Asks for whatever the roster leaves open, until every ship is on the board.
    pub fn place_fleet(&mut self, session: &mut Session, files: &mut FleetFiles) -> Result<Board> {
        self.place_fleet_with(session, files, |_| {})
    }

    /// Like [`Placer::place_fleet`], and calls `on_change` whenever a ship is added or removed.
    pub fn place_fleet_with(
        &mut self,
        session: &mut Session,
        files: &mut FleetFiles,
        on_change: impl Fn(&Board),
    ) -> Result<Board> {
        while self.placed() < self.roster.len() {
            let before = self.placed();
            match self.next_from_file() {
                Some((kind, position)) => self.board.add(&kind, position)?,
                None => Questions { session, files, placer: self }.ask_for_next_ship()?,
            }
            self.keep_if_invented(files, None);
            self.show_appended(&mut session.console, before)?;
            on_change(&self.board);
        }
        Ok(std::mem::replace(&mut self.board, Board::new(self.rules)))
    }

    /// Goes back into a set-up that had ended with this board.
    pub fn reopen(&mut self, session: &mut Session, board: &Board, undo: Undo) -> Result<()> {
        self.board = board.repaired();
        self.undo(&mut session.console, undo)
    }

    /// Inventing ships is work, so they are kept in case the person stops before the game begins.
    fn keep_if_invented(&self, files: &mut FleetFiles, present: Option<&ShipType>) {
        if self.is_invented {
            files.keep_invented(&self.ships_so_far(present));
        }
    }

    /// The ships on the board, and those that are known but still to be placed. `present` is the
    /// one that has just been invented, if one has.
    fn ships_so_far(&self, present: Option<&ShipType>) -> Vec<Entry> {
        let mut entries = entries_on(&self.board);
        if let Some(next) = self.roster.get(self.placed()) {
            entries.extend(next.clone().or(present.map(Entry::unplaced)));
            entries.extend(self.later());
        }
        entries
    }

    fn undo(&mut self, console: &mut Console, undo: Undo) -> Result<()> {
        let news = match (undo, self.auto_from.take()) {
            (Undo::LastShip, _) => self.remove_last(),
            (Undo::Auto, Some(first)) => self.remove_from(first),
            (Undo::Auto, None) => "There is no auto to take back.".to_string(),
        };
        console.say(news)?;
        if !console.is_quiet() {
            console.say_all(&chain(self.board.ships()))?;
        }
        Ok(())
    }

    fn remove_last(&mut self) -> String {
        let Some(ship) = self.board.undo() else {
            return "No ship has been placed yet, so this one starts again.".to_string();
        };
        let index = self.placed();
        // Forget the file's position, or the ship would go straight back.
        if let Some(entry) = self.roster[index].as_mut().filter(|entry| entry.position().is_some())
        {
            *entry = Entry::unplaced(&entry.kind);
        }
        format!("Removed {}.", ship.ship_type)
    }

    fn remove_from(&mut self, first: usize) -> String {
        let count = self.placed() - first;
        for index in (first..first + count).rev() {
            // The player disliked the places and not the ships, so an invented type is kept.
            let removed = self.board.undo().map(|ship| Entry::unplaced(&ship.kind()));
            self.roster[index] = self.roster[index].take().or(removed);
        }
        format!("Removed the {} that auto placed.", plural(count, "ship"))
    }

    fn placed(&self) -> usize {
        self.board.ships().count()
    }

    /// True if the player may type `same` to keep the layout of the game before.
    fn offers_same(&self) -> bool {
        self.last_layout.is_some() && self.placed() == 0
    }

    /// The next ship, if the file says exactly where it lies.
    fn next_from_file(&self) -> Option<(ShipType, Position)> {
        let entry = self.roster.get(self.placed())?.as_ref()?;
        Some((entry.kind.clone(), entry.position()?))
    }

    /// The ships after the present one, as far as they are known.
    fn later(&self) -> Vec<Entry> {
        self.roster[self.placed() + 1..].iter().flatten().cloned().collect()
    }

    /// The later ships that the file has placed, whose squares must stay free.
    fn reserved(&self) -> Result<Board> {
        Ok(placed_ships(&self.later(), self.rules)?)
    }

    /// Prints the linked list after each append since it had `before` nodes. On a terminal, a run
    /// of appends shows only the last, which leaves room for the grids.
    fn show_appended(&self, console: &mut Console, before: usize) -> Result<()> {
        for length in before + 1..=self.placed() {
            let more_follow = length < self.placed() || self.next_from_file().is_some();
            let is_left_out = more_follow && console.output_is_terminal();
            if !console.is_quiet() && !is_left_out {
                console.say_all(&chain(self.board.ships().take(length)))?;
            }
        }
        Ok(())
    }
}

/// Draws a person's ships, unless grids are switched off.
pub fn show_fleet(console: &mut Console, title: &str, board: &Board) -> Result<()> {
    if console.is_quiet() {
        return Ok(());
    }
    console.draw(&own_grid(title, board, console.paint()))
}

/// Writes a fleet file. `word` is what the player typed before the file's name.
pub fn save_fleet(
    session: &mut Session,
    files: &mut FleetFiles,
    word: &str,
    file: &str,
    entries: &[Entry],
) -> Result<()> {
    if file.is_empty() {
        return session.refuse(format_args!("{word} needs a file name: {word} fleet.txt"));
    }
    if entries.is_empty() {
        return session.refuse("there is no ship to save yet");
    }
    match files.save(&typed_path(file), entries) {
        Ok(notice) => session.say(notice),
        Err(error) => session.say(format_args!("The fleet was not saved: {error:#}")),
    }
}
