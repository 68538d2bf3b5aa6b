//! What someone who plays on paper has been told. There is no board to check it against, so each
//! answer is checked against every layout.

use std::fmt;

use super::Told;
use crate::ai::belief::groups;
use crate::ai::{CHECK_BUDGET, is_impossible};
use crate::game::{Answer, Coord, Rules, ShipType, View};

/// Berths looked at to prove a typed answer impossible: well under a second's worth.
const THOROUGH: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Shot(Coord, Told),
    /// One of the player's own ships has sunk, which shortens their salvos.
    ShipLost,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::Shot(square, told) => write!(f, "{square} {told}"),
            Note::ShipLost => f.write_str("lost"),
        }
    }
}

pub struct Notes {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seed: u64,
    list: Vec<Note>,
}

/// The salvo that the next answer belongs to. Without that rule it is one shot.
pub struct Turn {
    pub shots: usize,
    pub answered: usize,
}

impl Notes {
    pub fn new(rules: Rules, fleet: Vec<ShipType>, seed: u64) -> Notes {
        Notes { rules, fleet, seed, list: Vec::new() }
    }

    pub fn list(&self) -> &[Note] {
        &self.list
    }

    pub fn undo(&mut self) -> Option<Note> {
        self.list.pop()
    }

    /// Adds a note, or says why it cannot be true.
    pub fn add(&mut self, note: Note) -> Result<(), String> {
        self.add_within(note, THOROUGH)
    }

    /// The same for the many notes of a record, which were checked when they were typed.
    pub fn add_recorded(&mut self, note: Note) -> Result<(), String> {
        self.add_within(note, CHECK_BUDGET)
    }

    fn add_within(&mut self, note: Note, budget: usize) -> Result<(), String> {
        match &note {
            _ if self.is_over() => return Err("the game is over".to_string()),
            Note::Shot(square, told) => self.check_shot(*square, told, budget)?,
            Note::ShipLost if !self.rules.salvo() => {
                return Err("your own ships matter only with --salvo".to_string());
            }
            Note::ShipLost
                if self.list.iter().filter(|note| **note == Note::ShipLost).count() + 1
                    == self.fleet.len() =>
            {
                return Err(
                    "that was your last ship, so the game is lost: quit ends it".to_string()
                );
            }
            Note::ShipLost => {}
        }
        self.list.push(note);
        Ok(())
    }

    /// The opponent's grid.
    pub fn view(&self) -> View {
        self.view_of(self.shots())
    }

    /// The same, when the present salvo was chosen.
    pub fn view_before_turn(&self) -> View {
        self.view_of(self.shots().take(self.shots().count() - self.turn().answered))
    }

    pub fn turn(&self) -> Turn {
        let (mut ships, mut open) =
            (if self.rules.salvo() { self.fleet.len() } else { 1 }, self.rules.area());
        let mut turn = Turn { shots: ships, answered: 0 };
        for note in &self.list {
            match note {
                Note::Shot(..) => (turn.answered, open) = (turn.answered + 1, open - 1),
                Note::ShipLost => ships -= 1,
            }
            if turn.answered == 0 || turn.answered == turn.shots {
                turn = Turn { shots: ships.min(open), answered: 0 };
            }
        }
        turn
    }

    pub fn is_over(&self) -> bool {
        self.view().has_lost() && self.turn().answered == 0
    }

    /// Every answer that an open square could give, with sinkings by size alone.
    pub fn possible_answers(&self, square: Coord) -> Vec<Told> {
        let sinkings = groups(&self.view())
            .into_iter()
            .map(|group| Told::Sank { size: group.size, name: None });
        [Told::Miss, Told::Hit]
            .into_iter()
            .chain(sinkings)
            .filter(|told| self.is_possible(square, told, THOROUGH))
            .collect()
    }

    fn check_shot(&self, square: Coord, told: &Told, budget: usize) -> Result<(), String> {
        let view = self.view();
        view.check_target(square).map_err(|error| error.to_string())?;
        if let Told::Sank { size, name } = told {
            let is_meant = |ship: &ShipType| {
                ship.size == *size && name.as_ref().is_none_or(|name| *name == ship.name)
            };
            let said_before = self.shots().filter(|(_, earlier)| *earlier == told).count();
            let is_afloat = view.afloat().iter().any(|ship| ship.size == *size)
                && said_before < self.fleet.iter().filter(|ship| is_meant(ship)).count();
            if !is_afloat {
                return Err(format!(
                    "no {} is afloat",
                    name.clone().unwrap_or(format!("ship of size {size}"))
                ));
            }
        }
        if self.is_possible(square, told, budget) {
            return Ok(());
        }
        let possible: Vec<String> =
            self.possible_answers(square).iter().map(Told::to_string).collect();
        Err(format!(
            "no layout could give {square} {told}; the earlier answers allow only {}",
            possible.join(" or ")
        ))
    }

    fn is_possible(&self, square: Coord, told: &Told, budget: usize) -> bool {
        !is_impossible(&self.view_of(self.shots().chain([(square, told)])), budget)
    }

    fn shots(&self) -> impl Iterator<Item = (Coord, &Told)> + Clone {
        self.list.iter().filter_map(|note| match note {
            Note::Shot(square, told) => Some((*square, told)),
            Note::ShipLost => None,
        })
    }

    /// A ship that sank by its size alone gets a name that no other sinking has used.
    fn view_of<'a>(&self, shots: impl Iterator<Item = (Coord, &'a Told)> + Clone) -> View {
        let mut unnamed = self.fleet.clone();
        let mut take = |size, name: Option<&String>| {
            let index = unnamed
                .iter()
                .position(|ship| ship.size == size && name.is_none_or(|name| *name == ship.name));
            index.map(|index| unnamed.remove(index).name).unwrap_or_default()
        };
        for (_, told) in shots.clone() {
            if let Told::Sank { size, name: Some(name) } = told {
                take(*size, Some(name));
            }
        }
        let mut view = View::new(self.rules, &self.fleet);
        for (square, told) in shots {
            view.record(
                square,
                match *told {
                    Told::Miss => Answer::Miss,
                    Told::Hit => Answer::Hit,
                    Told::Sank { size, ref name } => Answer::Sank {
                        name: name.clone().unwrap_or_else(|| take(size, None)),
                        size,
                    },
                },
            );
        }
        view
    }
}
