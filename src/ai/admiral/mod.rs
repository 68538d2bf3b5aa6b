//! The `admiral` level: the expert's shots, aimed by a [`Dossier`] on the opponent.
//! `docs/admiral.md` explains how it thinks.

mod dossier;
mod habits;
mod hiding;
mod search_times;

pub use dossier::Dossier;

use super::belief::Belief;
use super::density::rough_chances;
use super::{expert, tie_order};
use crate::game::{Coord, View};
use crate::support::Random;

/// The most that a square's weight changes through a slope across the grid, and through a bowl that
/// favours either the middle or the rim.
const SLOPE: f64 = 0.065;
const BOWL: f64 = 0.045;
/// The tilt never falls below this share of its strength, so that it still chooses between two
/// plans that are mirror images.
const LEAST_LEANING: f64 = 0.05;

pub fn choose(view: &View, count: usize, dossier: &Dossier, seed: u64) -> Vec<Coord> {
    expert::choose_with(view, count, &tie_order(view, seed), |belief| {
        belief.blend(dossier.likely_priors());
        lean(belief, dossier.wariness().max(LEAST_LEANING), seed);
        true
    })
}

/// For each square, the chance of a hit as the admiral sees it.
pub fn chances(view: &View, dossier: &Dossier) -> Vec<f64> {
    let Some(mut belief) = Belief::new(view, expert::COUNTING_BUDGET) else {
        return rough_chances(view);
    };
    belief.blend(dossier.likely_priors());
    belief.chances()
}

/// Tips the hunt one way for a whole game, so that no berth is always searched last. The tilt is
/// smooth, as noise from square to square would break up the hunt's lattice and cost shots.
fn lean(belief: &mut Belief, strength: f64, seed: u64) {
    let rules = belief.stories.rules;
    let mut random = Random::numbered(seed, 2 + rules.area());
    let [across, down, outwards] = [(); 3].map(|()| 2.0 * random.fraction() - 1.0);
    let from_centre = |line: usize| 2.0 * line as f64 / (rules.size() - 1) as f64 - 1.0;
    let leaning = |square: Coord| {
        let (x, y) = (from_centre(square.x), from_centre(square.y));
        let bowl = outwards.signum() * (x * x + y * y - 1.0);
        1.0 + strength * (SLOPE * (across * x + down * y) + BOWL * bowl)
    };
    let leanings: Vec<f64> = rules.squares().map(leaning).collect();
    let untouched = belief.stories.claims.iter().take(belief.stories.groups.len());
    for (claim, ships_on) in untouched.zip(&mut belief.ships_on) {
        let before: f64 = ships_on.iter().sum();
        for (berth, ships) in claim.berths.iter().zip(ships_on.iter_mut()) {
            *ships *= berth.squares().map(|square| leanings[square]).product::<f64>();
        }
        let after = ships_on.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        ships_on.iter_mut().for_each(|ships| *ships *= before / after);
    }
}
