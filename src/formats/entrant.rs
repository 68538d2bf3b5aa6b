//! Who takes part in a game, as the command line and records name them.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;

use crate::ai::Level;
use crate::game::{Rules, check_name};
use crate::support::{name_of, quoted};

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

    /// Whoever calls themselves "You" in a game for two is spoken to as in the main game.
    /// This name is also a record's only sign of that game.
    pub fn in_game_for(mut self, rules: Rules) -> Entrant {
        if self.role == Role::Human && self.name.as_deref() == Some("You") && !rules.is_melee() {
            self.role = Role::You;
        }
        self
    }

    /// A name must not be confused with the punctuation of the fixed lines.
    pub fn named(name: &str, role: Role) -> Result<Entrant, String> {
        if name.contains([',', ':']) {
            return Err("a player's name cannot have a comma or a colon".to_string());
        }
        check_name(name).map_err(|error| error.to_string())?;
        Ok(Entrant { name: Some(name.to_string()), role, command: None })
    }
}

/// `[NAME=]human`, `[NAME=]LEVEL` or `[NAME=]run:COMMAND`.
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
