//! Everything about a game that is settled before the first shot, except where the ships lie:
//! the rules, the fleet, the seed, and who takes part.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;

use crate::ai::Level;
use crate::game::{Rules, ShipType, check_name};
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

    /// The next game of the match, if there is one. The players take turns to start.
    pub fn next_game(&self) -> Option<Setup> {
        let game_number =
            self.game_number.filter(|game_number| game_number.number < game_number.of)?;
        let mut next = Setup {
            game_number: Some(GameNumber { number: game_number.number + 1, ..game_number }),
            ..self.clone()
        };
        next.seeds.game += 1;
        if self.rules.takes_turns() {
            next.entrants.reverse();
        }
        Some(next)
    }

    /// The seat that each player has in this game, listed in the order in which they began the
    /// match. It is `[1, 0]` in every second game of a match, and `[0, 1, ...]` otherwise.
    pub fn first_order(&self) -> Vec<usize> {
        let swapped =
            self.game_number.is_some_and(|game_number| game_number.number.is_multiple_of(2));
        if swapped { vec![1, 0] } else { (0..self.entrants.len()).collect() }
    }

    /// The seats whose role passes `test`.
    pub fn seats(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&seat| test(self.role(seat))).collect()
    }
}

/// Who makes the choices in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The person in the main game, who is addressed directly.
    You,
    Human,
    Computer(Level),
    /// An outside program.
    Bot,
    /// The target of a solo game, who only holds ships.
    Nobody,
}

impl Role {
    pub fn is_person(self) -> bool {
        matches!(self, Role::You | Role::Human)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Role::You | Role::Human => f.write_str("human"),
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

    /// Gives a person called "You" the role [`Role::You`], unless the game is a melee. A record
    /// says `player human You` for the main game, so this name is how a resumed game knows to say
    /// "You fire" and not "You fires".
    pub fn in_game_for(mut self, rules: Rules) -> Entrant {
        if self.role == Role::Human && self.name.as_deref() == Some("You") && !rules.is_melee() {
            self.role = Role::You;
        }
        self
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
        let named = text.split_once('=').filter(|_| !text.starts_with("run:"));
        let kind = named.map_or(text, |(_, kind)| kind.trim_start());
        let command = kind.strip_prefix("run:").map(str::to_string);
        let role = match &command {
            Some(command) if command.trim().is_empty() => Err("run: needs a command after it")?,
            Some(_) => Role::Bot,
            None if kind.eq_ignore_ascii_case("human") => Role::Human,
            None => Level::from_str(kind, true).map(Role::Computer).map_err(|_| {
                format!(
                    "{} is not human, easy, medium, expert, admiral or run:COMMAND",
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
