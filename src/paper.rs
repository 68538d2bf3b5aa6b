//! A game that is played on paper, as `battleship assist` follows it. We never see the opponent's
//! board, so an answer is believed only if some layout could have given it.

use std::fmt;

use crate::ai::belief::groups;
use crate::ai::{CHECK_BUDGET, is_impossible};
use crate::game::{Answer, Coord, Rules, ShipType, View};

/// How many berths we may look at to prove a typed answer impossible. That takes well under a
/// second.
const THOROUGH: usize = 2_000_000;

/// An answer as the player heard it. Unlike an [`Answer`], a sinking need not name its ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReportedAnswer {
    Miss,
    Hit,
    Sank { size: usize, name: Option<String> },
}

impl fmt::Display for ReportedAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ReportedAnswer::Miss => f.write_str("miss"),
            ReportedAnswer::Hit => f.write_str("hit"),
            ReportedAnswer::Sank { size, name: None } => write!(f, "sank {size}"),
            ReportedAnswer::Sank { size, name: Some(name) } => write!(f, "sank {size} {name}"),
        }
    }
}

/// One thing that the player has typed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Shot(Coord, ReportedAnswer),
    /// One of the player's own ships has sunk, which shortens their salvos.
    ShipLost,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::Shot(square, answer) => write!(f, "{square} {answer}"),
            Note::ShipLost => f.write_str("lost"),
        }
    }
}

pub struct PaperGame {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seed: u64,
    list: Vec<Note>,
}

/// How far the present salvo has been answered. Without the salvo rule, a salvo is one shot.
pub struct SalvoProgress {
    pub shots: usize,
    pub answered: usize,
}

impl PaperGame {
    pub fn new(rules: Rules, fleet: Vec<ShipType>, seed: u64) -> PaperGame {
        PaperGame { rules, fleet, seed, list: Vec::new() }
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

    /// Adds a note from a record. It was checked when it was typed, and a record has many, so a
    /// quicker check will do.
    pub fn add_recorded(&mut self, note: Note) -> Result<(), String> {
        self.add_within(note, CHECK_BUDGET)
    }

    fn add_within(&mut self, note: Note, budget: usize) -> Result<(), String> {
        match &note {
            _ if self.is_over() => return Err("the game is over".to_string()),
            Note::Shot(square, answer) => self.check_shot(*square, answer, budget)?,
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

    /// The opponent's grid as it was when the present salvo was chosen.
    pub fn view_before_salvo(&self) -> View {
        self.view_of(self.shots().take(self.shots().count() - self.salvo().answered))
    }

    pub fn salvo(&self) -> SalvoProgress {
        let (mut ships, mut open) =
            (if self.rules.salvo() { self.fleet.len() } else { 1 }, self.rules.area());
        let mut salvo = SalvoProgress { shots: ships, answered: 0 };
        for note in &self.list {
            match note {
                Note::Shot(..) => (salvo.answered, open) = (salvo.answered + 1, open - 1),
                Note::ShipLost => ships -= 1,
            }
            if salvo.answered == 0 || salvo.answered == salvo.shots {
                salvo = SalvoProgress { shots: ships.min(open), answered: 0 };
            }
        }
        salvo
    }

    pub fn is_over(&self) -> bool {
        self.view().has_lost() && self.salvo().answered == 0
    }

    /// Every answer that an open square could give, with sinkings by size alone.
    pub fn possible_answers(&self, square: Coord) -> Vec<ReportedAnswer> {
        let sinkings = groups(&self.view())
            .into_iter()
            .map(|group| ReportedAnswer::Sank { size: group.size, name: None });
        [ReportedAnswer::Miss, ReportedAnswer::Hit]
            .into_iter()
            .chain(sinkings)
            .filter(|answer| self.is_possible(square, answer, THOROUGH))
            .collect()
    }

    fn check_shot(
        &self,
        square: Coord,
        answer: &ReportedAnswer,
        budget: usize,
    ) -> Result<(), String> {
        let view = self.view();
        view.check_target(square).map_err(|error| error.to_string())?;
        if let ReportedAnswer::Sank { size, name } = answer {
            let is_meant = |ship: &ShipType| {
                ship.size == *size && name.as_ref().is_none_or(|name| *name == ship.name)
            };
            let said_before = self.shots().filter(|(_, earlier)| *earlier == answer).count();
            let is_afloat = view.afloat().iter().any(|ship| ship.size == *size)
                && said_before < self.fleet.iter().filter(|ship| is_meant(ship)).count();
            if !is_afloat {
                return Err(format!(
                    "no {} is afloat",
                    name.clone().unwrap_or(format!("ship of size {size}"))
                ));
            }
        }
        if self.is_possible(square, answer, budget) {
            return Ok(());
        }
        let possible: Vec<String> =
            self.possible_answers(square).iter().map(ReportedAnswer::to_string).collect();
        Err(format!(
            "no layout could give {square} {answer}; the earlier answers allow only {}",
            possible.join(" or ")
        ))
    }

    fn is_possible(&self, square: Coord, answer: &ReportedAnswer, budget: usize) -> bool {
        !is_impossible(&self.view_of(self.shots().chain([(square, answer)])), budget)
    }

    fn shots(&self) -> impl Iterator<Item = (Coord, &ReportedAnswer)> + Clone {
        self.list.iter().filter_map(|note| match note {
            Note::Shot(square, answer) => Some((*square, answer)),
            Note::ShipLost => None,
        })
    }

    /// The grid after these shots. A [`View`] needs a name for every sunk ship, so one that was
    /// reported by size alone takes the name of a ship of that size which no other sinking has
    /// named.
    fn view_of<'a>(
        &self,
        shots: impl Iterator<Item = (Coord, &'a ReportedAnswer)> + Clone,
    ) -> View {
        let mut unnamed = self.fleet.clone();
        let mut take = |size, name: Option<&String>| {
            let index = unnamed
                .iter()
                .position(|ship| ship.size == size && name.is_none_or(|name| *name == ship.name));
            index.map(|index| unnamed.remove(index).name).unwrap_or_default()
        };
        for (_, answer) in shots.clone() {
            if let ReportedAnswer::Sank { size, name: Some(name) } = answer {
                take(*size, Some(name));
            }
        }
        let mut view = View::new(self.rules, &self.fleet);
        for (square, answer) in shots {
            view.record(
                square,
                match *answer {
                    ReportedAnswer::Miss => Answer::Miss,
                    ReportedAnswer::Hit => Answer::Hit,
                    ReportedAnswer::Sank { size, ref name } => Answer::Sank {
                        name: name.clone().unwrap_or_else(|| take(size, None)),
                        size,
                    },
                },
            );
        }
        view
    }
}
