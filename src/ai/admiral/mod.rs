//! The `admiral` level: safe first, and greedy second. It hunts and hides so that reading this code
//! gains an opponent little, and leans away from that only as far as its [`Dossier`] on them pays
//! for. `docs/admiral.md` explains how it thinks.

mod aim;
mod dossier;
mod habits;
mod hiding;
mod search_times;

pub use dossier::Dossier;

use super::belief::Belief;
use super::density::{density, rough_chances};
use super::{best_squares, expert, tie_order};
use crate::game::{Coord, View};
use aim::Aim;

/// Up to `count` squares.
pub fn choose(view: &View, count: usize, dossier: &Dossier, seed: u64) -> Vec<Coord> {
    let order = tie_order(view, seed);
    let Some(belief) = belief(view, dossier) else {
        return best_squares(view, &density(view), &order, count);
    };
    let aim = Aim::new(&belief, &dossier.evidence.safe, seed);
    // Most games end with the search for the smallest ship, so that is the search that an opponent
    // would aim a layout at. Once it is over, the expert's quicker hunt is safe enough.
    let hunt = |belief: &Belief| {
        if aim.smallest_is_hidden {
            aim.fair_hunt(belief, count)
        } else {
            expert::planned_hunt(belief, &order)
        }
    };
    if count > 1 {
        return expert::choose_salvo(view, belief, count, &order, hunt);
    }
    let shot = aim.finishing_shot(&belief).or_else(|| hunt(&belief).first().copied());
    Vec::from_iter(shot.map(|square| view.rules().coord(square)))
}

/// For each square, the chance of a hit as the admiral sees it.
pub fn chances(view: &View, dossier: &Dossier) -> Vec<f64> {
    belief(view, dossier).map_or_else(|| rough_chances(view), |belief| belief.chances())
}

fn belief(view: &View, dossier: &Dossier) -> Option<Belief> {
    let mut belief = Belief::new(view, expert::COUNTING_BUDGET)?;
    belief.blend(dossier.likely_priors());
    Some(belief)
}
