//! A game that is played on paper, as `battleship assist` follows it. We never see the opponent's
//! board, so an answer is believed only if some layout could have given it.

mod possible;

use std::fmt;

use anyhow::{Result, bail, ensure};
pub use possible::{believe, first_impossible, only_sinking};

use crate::game::{Answer, Coord, Rules, ShipType, View};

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

    /// Adds a note, if it keeps to the rules. [`believe`] also asks whether any layout could give it.
    pub fn add(&mut self, note: Note) -> Result<()> {
        self.check(&note)?;
        self.list.push(note);
        Ok(())
    }

    fn check(&self, note: &Note) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        if let Note::Shot(square, answer) = note {
            return self.check_shot(*square, answer);
        }
        ensure!(self.rules.salvo(), "your own ships matter only with --salvo");
        let lost = self.list.iter().filter(|note| **note == Note::ShipLost).count();
        ensure!(
            lost + 1 < self.fleet.len(),
            "that was your last ship, so the game is lost: quit ends it"
        );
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
        let mut ships = if self.rules.salvo() { self.fleet.len() } else { 1 };
        let mut open = self.rules.area();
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

    fn check_shot(&self, square: Coord, answer: &ReportedAnswer) -> Result<()> {
        let view = self.view();
        view.check_target(square)?;
        let ReportedAnswer::Sank { size, name } = answer else { return Ok(()) };
        let is_meant = |ship: &ShipType| {
            ship.size == *size && name.as_ref().is_none_or(|name| *name == ship.name)
        };
        let said_before = self.shots().filter(|(_, earlier)| *earlier == answer).count();
        let is_afloat = view.afloat().iter().any(|ship| ship.size == *size)
            && said_before < self.fleet.iter().filter(|ship| is_meant(ship)).count();
        if !is_afloat {
            bail!("no {} is afloat", name.clone().unwrap_or(format!("ship of size {size}")));
        }
        Ok(())
    }

    /// The opponent's grid as it would be after one more answer.
    fn view_after(&self, square: Coord, answer: &ReportedAnswer) -> View {
        self.view_of(self.shots().chain([(square, answer)]))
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
