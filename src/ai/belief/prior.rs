//! Beliefs about an owner who does not place at random, and Bayes' rule between several of them.

use super::estimate::{Estimate, estimate};
use super::{Belief, Weights, zero_weights};
use crate::ai::bounded_product;
use crate::game::Rules;
use crate::layout::{Berth, BerthMap, Bitboard, keep_out, neighbours};

/// One idea of how the owner of a grid places ships.
pub struct Prior {
    preference: BerthMap,
    /// How much more likely a layout is for each two ships that touch.
    touching: f64,
    /// The estimate's `fit` before the first shot. Dividing a later fit by this gives the chance of
    /// the answers under this prior.
    first_fit: f64,
}

impl Prior {
    /// `opening` is the belief before the first shot.
    pub fn new(opening: &Belief, preference: BerthMap, touching: f64) -> Prior {
        let mut prior = Prior { preference: preference.normalized(), touching, first_fit: 1.0 };
        prior.first_fit = prior.given(opening).map_or(1.0, |estimate| estimate.fit);
        prior
    }

    /// The chance that a ship is on `berth`, given that the rest of its fleet covers `others`.
    pub fn chance_of(&self, rules: Rules, berth: Berth, others: &Bitboard) -> f64 {
        let beside = neighbours(rules, others.iter(), true);
        let blocked = keep_out(rules, others);
        let weight = |berth: &Berth| {
            self.preference[*berth] * if berth.meets(&beside) { self.touching } else { 1.0 }
        };
        let berths = self.preference.berths_of_size(berth.size());
        weight(&berth) / berths.iter().filter(|at| !at.meets(&blocked)).map(weight).sum::<f64>()
    }

    /// Where the ships afloat are, and the chance of the answers so far.
    fn given(&self, belief: &Belief) -> Option<Estimate> {
        let mut weights = belief.weights(|berth| self.preference[berth]);
        if belief.layouts.is_some() {
            // An exact count knows of berths that no layout uses, which an estimate would miss.
            let counted = weights.iter_mut().flatten().zip(belief.ships_on.iter().flatten());
            counted.filter(|(_, ships)| **ships == 0.0).for_each(|(weight, _)| *weight = 0.0);
        }
        if self.touching != 1.0 {
            self.allow_for_touching_hits(belief, &mut weights);
        }
        let afloat = estimate(&belief.stories, &weights, self.touching)?;
        let fit = afloat.fit * self.fit_of_wrecks(belief) / self.first_fit;
        fit.is_normal().then_some(Estimate { fit, ..afloat })
    }

    /// Applies the prior's view of touching ships to each berth that lies beside another ship's
    /// hit.
    fn allow_for_touching_hits(&self, belief: &Belief, weights: &mut Weights) {
        let Belief { stories, wrecks, .. } = belief;
        let beside = |hits: Bitboard| neighbours(stories.rules, hits.iter(), true);
        let by_wrecks = beside(wrecks.certain);
        for (claim, weights) in stories.claims.iter().zip(weights) {
            let wounded = claim.hits.count() > 0;
            let by_wounded = wounded.then(|| beside(wrecks.open_hits() - claim.hits));
            for (berth, weight) in claim.berths.iter().zip(weights) {
                if berth.meets(&by_wrecks) {
                    *weight *= self.touching;
                }
                if by_wounded.is_some_and(|near| berth.meets(&near)) {
                    *weight *= self.half_touching();
                }
            }
        }
    }

    fn fit_of_wrecks(&self, belief: &Belief) -> f64 {
        let Belief { stories, wrecks, .. } = belief;
        let preference = |berth: &Berth| {
            let others = wrecks.certain - Bitboard::of(berth.squares());
            let touches = self.touching != 1.0 && berth.surroundings(stories.rules).meets(&others);
            self.preference[*berth] * if touches { self.half_touching() } else { 1.0 }
        };
        let mean =
            |berths: &Vec<Berth>| berths.iter().map(preference).sum::<f64>() / berths.len() as f64;
        bounded_product(wrecks.berths.iter().map(mean))
    }

    /// The factor for a touch that both ships will count, so that together they count it once.
    fn half_touching(&self) -> f64 {
        self.touching.sqrt()
    }
}

impl Belief {
    /// Estimates again under each prior, and weighs each by its trust and its fit to the answers.
    pub fn blend<'a>(&mut self, priors: impl Iterator<Item = (&'a Prior, f64)>) {
        let mut blended = zero_weights(&self.stories);
        let mut total = 0.0f64;
        for (estimate, trust) in
            priors.filter_map(|(prior, trust)| Some((prior.given(self)?, trust)))
        {
            let share = trust * estimate.fit;
            for (sum, ships) in blended.iter_mut().flatten().zip(estimate.ships_on.iter().flatten())
            {
                *sum += share * ships;
            }
            total += share;
        }
        if total.is_normal() {
            blended.iter_mut().flatten().for_each(|ships| *ships /= total);
            self.ships_on = blended;
        }
    }
}
