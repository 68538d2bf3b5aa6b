//! One trial, with all that came of it.

use super::crash::{Crash, crash};
use super::quote::quote;
use super::transcript::{Listed, Transcript};
use super::trial::{Shots, Trial};
use crate::classroom::student::Captured;

pub struct Run {
    pub trial: Trial,
    pub captured: Captured,
    pub transcript: Transcript,
    pub crash: Option<Crash>,
}

impl Run {
    /// `files` are the student's own, in which we look for the place of a crash.
    pub fn new(trial: Trial, mut captured: Captured, files: &[String]) -> Run {
        let transcript = Transcript::read(&std::mem::take(&mut captured.stdout));
        Run { crash: crash(&captured, files), trial, captured, transcript }
    }

    /// The player's ships as the program listed them.
    pub fn listed(&self) -> &[Listed] {
        self.transcript.own_fleet().unwrap_or_default()
    }

    /// True if it listed each ship that went in, by name, and no other.
    pub fn has_every_ship(&self) -> bool {
        let is_listed = |name| self.listed().iter().any(|listed| listed.is_called(name));
        let ships = &self.trial.ships;
        self.listed().len() == ships.len() && ships.iter().all(|ship| is_listed(ship.name))
    }

    /// True if whatever it listed lies where it was put.
    pub fn has_no_wrong_ship(&self) -> bool {
        self.listed().iter().all(|listed| self.trial.ships.iter().any(|ship| listed.is(ship)))
    }

    /// True if the rounds can be judged: they began with ships that we know, and had plain shots.
    pub fn is_plain_game(&self) -> bool {
        let has_plain_shots = matches!(self.trial.shots, Shots::FromCorner(_));
        has_plain_shots && self.has_every_ship() && self.has_no_wrong_ship()
    }

    /// The listing that ought to have come, in words.
    pub fn expected_listing(&self) -> String {
        let ships = self.trial.ships.iter().map(|ship| ship.to_string());
        format!("{}{}", quote(["Your fleet:"]), quote(ships))
    }

    /// The listing that came, or what came instead.
    pub fn actual_listing(&self) -> String {
        match self.transcript.own_fleet() {
            None => format!("no \"Your fleet:\" before the first shot. {}", self.last_words()),
            Some([]) => "\"Your fleet:\", with no ship under it.".to_string(),
            Some(ships) => format!("{}{}", quote(["Your fleet:"]), quote_ships(ships)),
        }
    }

    pub fn last_words(&self) -> String {
        let ending = self.transcript.ending();
        if ending.is_empty() {
            return "It printed nothing.".to_string();
        }
        format!("The output ends:{}", quote(ending))
    }
}

/// The lines of a listing. A list with a loop in it gives them without end, so only some are shown.
pub fn quote_ships(ships: &[Listed]) -> String {
    const MOST_SHOWN: usize = 14;
    let more = if ships.len() > MOST_SHOWN { quote(["..."]) } else { String::new() };
    quote(ships.iter().take(MOST_SHOWN).map(|ship| &ship.line)) + &more
}
