//! Advice for a person.

use super::belief::Belief;
use super::wrecks::Wrecks;
use super::{Tuning, best_square, density, melee};
use crate::game::{Coord, Knowledge, View};
use crate::layout::Bitboard;

/// Berths that `hint` may look at to be exact: enough for the classic fleet on an empty grid.
const HINT_BUDGET: f64 = 5e7;
/// The same for marking wrecks, which every screen does.
const WRECK_BUDGET: f64 = 1e5;

#[derive(Debug, PartialEq)]
pub struct Hint {
    /// For each square, the chance of `subject`.
    pub chances: Vec<f64>,
    pub subject: &'static str,
    pub exact: bool,
    pub square: Coord,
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

/// The chances and the likeliest square; in melee, the square that the expert would choose.
pub fn hint(knowledge: &Knowledge) -> Option<Hint> {
    let view = knowledge.target()?;
    let reading_order: Vec<usize> = (0..view.rules().area()).collect();
    if view.rules().shares_shots() {
        let appraisal = melee::expert::appraise(knowledge, Tuning::default());
        let square = best_square(view, &appraisal.scores, &reading_order)?;
        return Some(Hint {
            chances: appraisal.chances,
            subject: "hitting a rival's 7-ship",
            exact: false,
            square,
        });
    }
    let (chances, exact) = match Belief::new(view, HINT_BUDGET) {
        Some(belief) => (belief.chances(), belief.layouts.is_some()),
        None => (density::rough_chances(view), false),
    };
    let square = best_square(view, &chances, &reading_order)?;
    Some(Hint { chances, subject: "a hit", exact, square })
}
