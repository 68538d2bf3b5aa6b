//! Everything about a game that is settled before any ship is placed.

use crate::ai::Level;
use crate::game::{Rules, ShipType, check_name};
use crate::support::Seeds;

/// The name of the person in the main game.
pub const YOU: &str = "You";

/// Who makes a player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Human,
    Computer(Level),
    /// An outside program. Its command is kept apart, so that it never reaches a record.
    Bot,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Human => "human",
            Role::Computer(level) => level.name(),
            Role::Bot => "bot",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub name: String,
    pub role: Role,
}

/// A player's name must not be confused with the punctuation of the fixed lines.
pub fn check_player_name(name: &str) -> Result<(), String> {
    if name.contains([',', ':']) {
        return Err("a player's name cannot have a comma or a colon".to_string());
    }
    check_name(name).map_err(|error| error.to_string())
}

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seeds: Seeds,
    /// In the order of play.
    pub players: Vec<Entrant>,
}

impl Setup {
    pub fn name(&self, seat: usize) -> &str {
        &self.players[seat].name
    }

    /// True for the person in the main game, who is addressed directly.
    pub fn is_you(&self, seat: usize) -> bool {
        !self.rules.shares_shots() && self.name(seat) == YOU
    }

    pub fn is_human(&self, seat: usize) -> bool {
        self.players[seat].role == Role::Human
    }

    /// The seats that people hold.
    pub fn people(&self) -> Vec<usize> {
        (0..self.players.len()).filter(|&seat| self.is_human(seat)).collect()
    }
}
