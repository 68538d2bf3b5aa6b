//! Where the ships afloat are likely to be, given the answers and nothing else.

mod estimate;
mod exact;
mod feasibility;
mod overlaps;
mod prior;
mod stories;

pub use feasibility::{is_impossible, must_be_water};
pub use prior::Prior;
pub use stories::Stories;

use super::wrecks::Wrecks;
use crate::game::View;
use crate::layout::Berth;

/// The budget also limits how many stories are made, within these bounds.
const LEAST_STORIES: usize = 5_000;
const MOST_STORIES: usize = 200_000;

/// A number for each berth of each claim.
pub type Weights = Vec<Vec<f64>>;

fn zero_weights(stories: &Stories) -> Weights {
    stories.claims.iter().map(|claim| vec![0.0; claim.berths.len()]).collect()
}

pub struct Belief {
    pub stories: Stories,
    pub wrecks: Wrecks,
    /// The expected number of ships on each berth.
    pub ships_on: Weights,
    /// How many layouts fit the answers, if they were counted and not estimated.
    pub layouts: Option<f64>,
}

impl Belief {
    /// Works out the belief, taking every layout to be equally likely. It counts exactly if that
    /// means looking at no more than `budget` berths, and estimates otherwise. `None` if it finds
    /// no layout that fits.
    pub fn new(view: &View, budget: f64) -> Option<Belief> {
        let wrecks = Wrecks::new(view);
        let stories =
            Stories::new(view, &wrecks, (budget as usize).clamp(LEAST_STORIES, MOST_STORIES));
        if stories.complete && exact::work(&stories) <= budget {
            let (layouts, mut ships_on) = exact::count(&stories);
            if layouts == 0.0 {
                return None;
            }
            ships_on.iter_mut().flatten().for_each(|uses| *uses /= layouts);
            return Some(Belief { stories, wrecks, ships_on, layouts: Some(layouts) });
        }
        let even = stories.claims.iter().map(|claim| vec![1.0; claim.berths.len()]).collect();
        let ships_on = estimate::estimate(&stories, &even, 1.0)?.ships_on;
        Some(Belief { stories, wrecks, ships_on, layouts: None })
    }

    /// Estimates again, for an owner who favours each berth by `preference`.
    pub fn reweigh(&mut self, preference: impl Fn(Berth) -> f64) {
        if let Some(estimate) = estimate::estimate(&self.stories, &self.weights(preference), 1.0) {
            self.ships_on = estimate.ships_on;
        }
    }

    fn weights(&self, weight: impl Fn(Berth) -> f64) -> Weights {
        let claims = self.stories.claims.iter();
        claims.map(|claim| claim.berths.iter().map(|&berth| weight(berth)).collect()).collect()
    }

    /// The berths of one claim, each with the expected number of ships there.
    pub fn berths_of(&self, claim: usize) -> impl Iterator<Item = (Berth, f64)> {
        self.stories.claims[claim].berths.iter().copied().zip(self.ships_on[claim].iter().copied())
    }

    /// The berths of the ships that have not been hit.
    pub fn hidden_berths(&self) -> impl Iterator<Item = (Berth, f64)> {
        (0..self.stories.groups.len()).flat_map(|claim| self.berths_of(claim))
    }

    /// Every berth of every ship afloat.
    pub fn berths(&self) -> impl Iterator<Item = (Berth, f64)> {
        (0..self.ships_on.len()).flat_map(|claim| self.berths_of(claim))
    }

    /// For each open square, the chance that a shot there hits.
    pub fn chances(&self) -> Vec<f64> {
        self.chances_from(0)
    }

    /// For each open square, the chance that a shot there hits a ship that is already wounded.
    pub fn wounded_chances(&self) -> Vec<f64> {
        self.chances_from(self.stories.groups.len())
    }

    fn chances_from(&self, first_claim: usize) -> Vec<f64> {
        let mut chances = vec![0.0; self.stories.rules.area()];
        for claim in first_claim..self.ships_on.len() {
            for (berth, ships) in self.berths_of(claim) {
                berth.squares().for_each(|square| chances[square] += ships);
            }
        }
        self.wrecks.hits.iter().for_each(|square| chances[square] = 0.0);
        chances
    }
}
