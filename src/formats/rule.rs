//! The rules as text. Bots, records and printed commands all use this, so a rule is added once.

use std::fmt;

use crate::game::{MAX_SIZE, Mode, Rules};
use crate::support::{number_within, quoted};

/// One line of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Game(Mode),
    Size(usize),
    Diagonals(bool),
    Again(bool),
    Salvo(bool),
    Touching(bool),
}

impl Rule {
    /// The lines that describe `rules`, in the order that they are written.
    pub fn list(rules: Rules) -> Vec<Rule> {
        let basics = [
            Rule::Game(rules.mode()),
            Rule::Size(rules.size()),
            Rule::Diagonals(rules.diagonals()),
        ];
        [&basics[..], &Rule::house(rules)].concat()
    }

    /// The lines for the house rules that are in force. A rule that is off has no line.
    pub fn house(rules: Rules) -> Vec<Rule> {
        Rule::changes(Rules::CLASSIC, rules)
    }

    /// The lines that turn the house rules of `from` into those of `to`.
    pub fn changes(from: Rules, to: Rules) -> Vec<Rule> {
        let lines = |rules: Rules| {
            [
                Rule::Again(rules.again()),
                Rule::Salvo(rules.salvo()),
                Rule::Touching(rules.touching()),
            ]
        };
        lines(to).into_iter().filter(|line| !lines(from).contains(line)).collect()
    }

    /// Reads one line of the rules. Returns `Ok(None)` if the keyword does not name a rule.
    pub fn parse(keyword: &str, value: &str) -> Result<Option<Rule>, String> {
        let either = |yes, no| match value {
            _ if value == yes || value == no => Ok(value == yes),
            _ => Err(format!("{keyword} must be {yes} or {no}, not {}", quoted(value))),
        };
        Ok(Some(match keyword {
            "game" => Rule::Game(if either("duel", "melee")? { Mode::Duel } else { Mode::Melee }),
            "size" => Rule::Size(number_within(value, "the grid's size", 2, MAX_SIZE)?),
            "diagonals" => Rule::Diagonals(either("yes", "no")?),
            "again" => Rule::Again(either("yes", "no")?),
            "salvo" => Rule::Salvo(either("yes", "no")?),
            "touching" => Rule::Touching(either("yes", "no")?),
            _ => return Ok(None),
        }))
    }

    /// `rules` with this line in force, unless they do not go together.
    pub fn apply(self, rules: Rules) -> Result<Rules, String> {
        let rules = match self {
            Rule::Game(mode) => Rules { mode, ..rules },
            Rule::Size(size) => Rules { size, ..rules },
            Rule::Diagonals(diagonals) => Rules { diagonals, ..rules },
            Rule::Again(again) => Rules { again, ..rules },
            Rule::Salvo(salvo) => Rules { salvo, ..rules },
            Rule::Touching(touching) => Rules { touching, ..rules },
        };
        if rules.again() && rules.salvo() {
            return Err("a game cannot have both again and salvo".to_string());
        }
        if rules.has_house_rules() && rules.is_melee() {
            return Err("melee has no house rules".to_string());
        }
        Ok(rules)
    }

    /// This rule as an option of `battleship arena`, such as `--no-touch`.
    pub fn option(self) -> String {
        let switch = |name, on| format!("--{}{name}", if on { "" } else { "no-" });
        match self {
            Rule::Game(mode) => format!("--mode={}", mode.name()),
            Rule::Size(size) => format!("--size={size}"),
            Rule::Diagonals(on) => switch("diagonals", on),
            Rule::Again(on) => switch("again", on),
            Rule::Salvo(on) => switch("salvo", on),
            Rule::Touching(on) => switch("touch", on),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let yes_or_no = |on| if on { "yes" } else { "no" };
        match *self {
            // To a bot, a solo game is a duel in which nobody fires back.
            Rule::Game(Mode::Solo) => write!(f, "game duel"),
            Rule::Game(mode) => write!(f, "game {}", mode.name()),
            Rule::Size(size) => write!(f, "size {size}"),
            Rule::Diagonals(on) => write!(f, "diagonals {}", yes_or_no(on)),
            Rule::Again(on) => write!(f, "again {}", yes_or_no(on)),
            Rule::Salvo(on) => write!(f, "salvo {}", yes_or_no(on)),
            Rule::Touching(on) => write!(f, "touching {}", yes_or_no(on)),
        }
    }
}
