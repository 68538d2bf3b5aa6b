//! Everything about a game that is settled before the first shot, except where the ships lie:
//! the rules, the fleet, the seed, and who takes part.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;

use crate::ai::Level;
use crate::game::{Move, Rules, ShipType, check_name};
use crate::support::{Seeds, name_of, quoted};

pub const LONGEST_MATCH: usize = 1000;

/// Which game of a match this is, as in game 2 of 5. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumber {
    pub number: usize,
    pub of: usize,
}

impl GameNumber {
    pub fn first(of: usize) -> GameNumber {
        GameNumber { number: 1, of }
    }
}

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seeds: Seeds,
    /// One for each seat, in the order of play.
    pub entrants: Vec<Entrant>,
    /// `None` for a game that stands alone.
    pub game_number: Option<GameNumber>,
}

impl Setup {
    pub fn name(&self, seat: usize) -> &str {
        self.entrants[seat].name.as_deref().unwrap_or_default()
    }

    pub fn role(&self, seat: usize) -> Role {
        self.entrants[seat].role
    }

    /// True if the lines address this player directly, as in "You fire" and not "You fires".
    pub fn is_you(&self, seat: usize) -> bool {
        self.role(seat) == Role::Human && self.name(seat) == "You" && !self.rules.is_melee()
    }

    /// The seat of whoever has resigned with this move. A forfeit by a person is a resignation, and one
    /// by a bot is a fault.
    pub fn who_resigned(&self, played: &Move) -> Option<usize> {
        match *played {
            Move::Forfeit { by } if self.role(by).is_person() => Some(by),
            _ => None,
        }
    }

    pub fn has_next_game(&self) -> bool {
        self.game_number.is_some_and(|game_number| game_number.number < game_number.of)
    }

    /// The next game of the match, if there is one.
    pub fn next_game(&self) -> Option<Setup> {
        if !self.has_next_game() {
            return None;
        }
        let mut next = self.clone();
        next.game_number.as_mut()?.number += 1;
        next.seeds.game += 1;
        self.change_seats(&mut next.entrants);
        Some(next)
    }

    /// Takes anything that is kept by seat from one game of a match to the next. The two players take
    /// turns to start, so they change seats.
    pub fn change_seats<T>(&self, by_seat: &mut [T]) {
        if self.rules.takes_turns() {
            by_seat.reverse();
        }
    }

    /// The seats of this game, in the order in which their players began the match.
    pub fn first_order(&self) -> Vec<usize> {
        let mut seats: Vec<usize> = (0..self.entrants.len()).collect();
        if self.game_number.is_some_and(|it| it.number.is_multiple_of(2)) {
            self.change_seats(&mut seats);
        }
        seats
    }

    /// The seats whose role passes `test`.
    pub fn seats(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&seat| test(self.role(seat))).collect()
    }
}

/// Who makes the choices in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Human,
    Computer(Level),
    /// An outside program.
    Bot,
    /// The target of a solo game, who only holds ships.
    Nobody,
}

impl Role {
    pub fn is_person(self) -> bool {
        self == Role::Human
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Role::Human => f.write_str("human"),
            Role::Computer(level) => f.write_str(&name_of(level)),
            Role::Bot => f.write_str("bot"),
            Role::Nobody => f.write_str("nobody"),
        }
    }
}

/// Someone who takes part, as the command line or a record names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub name: Option<String>,
    pub role: Role,
    /// What starts a bot. A record never holds it, so that opening one runs nothing.
    pub command: Option<String>,
}

impl Entrant {
    pub fn unnamed(role: Role) -> Entrant {
        Entrant { name: None, role, command: None }
    }

    /// An entrant with a name, if it is a legal one. Commas and colons are refused because the
    /// fixed lines use them to separate names, as in `Ann MISS, Bob HIT`.
    pub fn named(name: &str, role: Role) -> Result<Entrant, String> {
        if name.contains([',', ':']) {
            return Err("a player's name cannot have a comma or a colon".to_string());
        }
        check_name(name).map_err(|error| error.to_string())?;
        Ok(Entrant { name: Some(name.to_string()), role, command: None })
    }
}

/// Reads a `--player`: `[NAME=]human`, `[NAME=]LEVEL` or `[NAME=]run:COMMAND`.
impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let named = if text.starts_with("run:") { None } else { text.split_once('=') };
        let kind = named.map_or(text, |(_, kind)| kind.trim_start());
        let command = kind.strip_prefix("run:").map(str::to_string);
        let role = match &command {
            Some(command) if command.trim().is_empty() => Err("run: needs a command after it")?,
            Some(_) => Role::Bot,
            None if kind.eq_ignore_ascii_case("human") => Role::Human,
            None => Level::from_str(kind, true).map(Role::Computer).map_err(|_| {
                format!(
                    "{} is not human, easy, casual, medium, expert, admiral or run:COMMAND",
                    quoted(kind)
                )
            })?,
        };
        let name = named.map(|(name, _)| Entrant::named(name.trim(), role)).transpose()?;
        Ok(Entrant { command, ..name.unwrap_or(Entrant::unnamed(role)) })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.iter().try_for_each(|name| write!(f, "{name}="))?;
        match &self.command {
            Some(command) => write!(f, "run:{command}"),
            None => self.role.fmt(f),
        }
    }
}
