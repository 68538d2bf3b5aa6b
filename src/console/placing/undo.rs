//! Takes ships back off the list.

use std::fmt;

use anyhow::Result;

use super::Placer;
use crate::console::Console;
use crate::console::render::list::chain;
use crate::formats::fleet_file::Entry;
use crate::game::Board;
use crate::support::{first_word, plural};

/// `undo`, or `undo auto`. Like `quit`, it travels up as an error from any question.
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

impl fmt::Display for Undo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("undo")
    }
}

impl std::error::Error for Undo {}

impl Placer {
    /// Goes back into a set-up that had ended with this board.
    pub fn reopen(&mut self, console: &mut Console, board: &Board, undo: Undo) -> Result<()> {
        self.board = board.repaired();
        self.undo(console, undo)
    }

    pub(super) fn undo(&mut self, console: &mut Console, undo: Undo) -> Result<()> {
        let news = match (undo, self.auto_from.take()) {
            (Undo::LastShip, _) => self.remove_last(),
            (Undo::Auto, Some(first)) => self.remove_from(first),
            (Undo::Auto, None) => "There is no auto to take back.".to_string(),
        };
        console.say(news)?;
        if !console.quiet {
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
            // It is the places that were not liked, so an invented type is kept.
            let removed = self.board.undo().map(|ship| Entry::unplaced(&ship.kind()));
            self.roster[index] = self.roster[index].take().or(removed);
        }
        format!("Removed the {} that auto placed.", plural(count, "ship"))
    }
}
