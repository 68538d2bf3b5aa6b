//! Advice for a person.

use super::belief::Belief;
use super::wrecks::Wrecks;
use super::{Computer, admiral, best_square, best_squares, density, expert, melee};
use crate::game::{Coord, History, Knowledge, State, View};
use crate::layout::Bitboard;

/// How many berths `hint` may look at to count exactly. It is enough for the classic fleet on an
/// empty grid.
const HINT_BUDGET: f64 = 5e7;
/// How many berths we may look at to find which hits belong to wrecks. It is small, because every
/// screen does that.
const WRECK_BUDGET: f64 = 1e5;

#[derive(Debug, PartialEq)]
pub struct Hint {
    /// For each square, the chance of `subject`.
    pub chances: Vec<f64>,
    pub subject: &'static str,
    pub exact: bool,
    /// One square, or a whole salvo.
    pub squares: Vec<Coord>,
}

/// The hits that belong to a sunk ship in every layout that fits the answers.
pub fn sunk_squares(view: &View) -> Bitboard {
    let wrecks = Wrecks::new(view);
    if view.sunk().is_empty() || wrecks.certain == wrecks.hits {
        return wrecks.certain;
    }
    match Belief::new(view, WRECK_BUDGET) {
        Some(belief) if belief.stories.complete => {
            let claims = belief.stories.claims.iter().zip(&belief.ships_on);
            let possible = claims.filter(|(_, ships)| ships.iter().any(|&ships| ships > 0.0));
            possible.fold(wrecks.hits, |sunk, (claim, _)| sunk - claim.hits)
        }
        _ => wrecks.certain,
    }
}

impl Computer {
    /// This player's next `count` shots at a grid, with the admiral's chances.
    pub fn advise(&self, view: &View, count: usize) -> Hint {
        let history = History::new(view.rules(), vec![view.clone(); 2], State::Turn(0));
        let knowledge = Knowledge { history: &history, seat: Some(0), boards: vec![None; 2] };
        let chances = admiral::chances(view, self.dossier_for(view));
        Hint {
            chances,
            subject: "a hit",
            exact: false,
            squares: self.choose_salvo(&knowledge, count),
        }
    }
}

/// The open squares that must be water because ships may not touch.
pub fn water_beside_ships(view: &View) -> Bitboard {
    Wrecks::new(view).water
}

/// Each square's chance, and the likeliest square. For a salvo, and in melee, it names the expert's
/// choice instead. `None` if there is nothing to fire at.
pub fn hint(knowledge: &Knowledge) -> Option<Hint> {
    let view = knowledge.target()?;
    let reading_order: Vec<usize> = (0..view.rules().area()).collect();
    if view.rules().is_melee() {
        let appraisal = melee::expert::appraise(knowledge);
        let squares = vec![best_square(view, &appraisal.scores, &reading_order)?];
        return Some(Hint {
            chances: appraisal.chances,
            subject: "hitting a rival's 7-ship",
            exact: false,
            squares,
        });
    }
    let belief = Belief::new(view, HINT_BUDGET);
    let count = knowledge.history.shots_due(knowledge.seat?);
    let chances = belief.as_ref().map_or_else(|| density::rough_chances(view), Belief::chances);
    let exact = belief.as_ref().is_some_and(|belief| belief.layouts.is_some());
    let squares = match belief {
        Some(belief) if count > 1 => {
            expert::choose_salvo(view, belief, count, &reading_order, |belief| {
                expert::planned_hunt(belief, &reading_order)
            })
        }
        _ => best_squares(view, &chances, &reading_order, count),
    };
    (!squares.is_empty()).then_some(Hint { chances, subject: "a hit", exact, squares })
}
