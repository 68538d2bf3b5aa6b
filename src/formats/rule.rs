//! The rules as text. Bots, records and printed commands all use this, so a rule is added once.

use std::fmt;

use crate::game::{MAX_SIZE, Mode, Rules};
use crate::support::{name_of, number_within, quoted};

/// One line of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Game(Mode),
    Size(usize),
    Diagonals(bool),
}

impl Rule {
    /// The lines that describe `rules`, in the order that they are written.
    pub fn list(rules: Rules) -> Vec<Rule> {
        vec![Rule::Game(rules.mode()), Rule::Size(rules.size()), Rule::Diagonals(rules.diagonals())]
    }

    /// `Ok(None)` if the keyword is no rule's.
    pub fn parse(keyword: &str, value: &str) -> Result<Option<Rule>, String> {
        let either = |yes, no| match value {
            _ if value == yes || value == no => Ok(value == yes),
            _ => Err(format!("{keyword} must be {yes} or {no}, not {}", quoted(value))),
        };
        Ok(Some(match keyword {
            "game" => Rule::Game(if either("duel", "melee")? { Mode::Duel } else { Mode::Melee }),
            "size" => Rule::Size(number_within(value, "the grid's size", 2, MAX_SIZE)?),
            "diagonals" => Rule::Diagonals(either("yes", "no")?),
            _ => return Ok(None),
        }))
    }

    /// `rules`, with this line in force.
    pub fn apply(self, rules: Rules) -> Rules {
        match self {
            Rule::Game(mode) => Rules { mode, ..rules },
            Rule::Size(size) => Rules { size, ..rules },
            Rule::Diagonals(diagonals) => Rules { diagonals, ..rules },
        }
    }

    /// The same, as an option of `battleship arena`.
    pub fn option(self) -> String {
        match self {
            Rule::Game(mode) => format!("--mode={}", name_of(mode)),
            Rule::Size(size) => format!("--size={size}"),
            Rule::Diagonals(on) => format!("--{}diagonals", if on { "" } else { "no-" }),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            // To a bot, a solo game is a duel in which nobody fires back.
            Rule::Game(Mode::Solo) => write!(f, "game duel"),
            Rule::Game(mode) => write!(f, "game {}", name_of(mode)),
            Rule::Size(size) => write!(f, "size {size}"),
            Rule::Diagonals(on) => write!(f, "diagonals {}", if on { "yes" } else { "no" }),
        }
    }
}
