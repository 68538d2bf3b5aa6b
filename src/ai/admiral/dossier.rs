//! The *dossier*: what the admiral has learned of one opponent. It takes the same memory after any
//! number of games.

use super::habits::{Evidence, HABITS, Habit};
use super::hiding::Hider;
use crate::ai::belief::{Belief, Prior};
use crate::ai::{bounded_product, power};
use crate::game::{Board, Rules, View, fleet_of};
use crate::layout::{Berth, Bitboard, covered, even_cover};

/// The chance that the opponent has changed their habit since the last game.
const CHANGE: f64 = 0.05;
/// The weight of an earlier ship's berth is multiplied by `FADE` after each game, and dropped once
/// it is below `FORGOTTEN`.
const FADE: f64 = 0.7;
const FORGOTTEN: f64 = 0.02;
/// Habits that are trusted no more than this are not worth the time during a game.
const LEAST_TRUST: f64 = 0.025;
/// A habit earns no more trust than it would if all that it foresaw were the smallest ships, each
/// counted this many times. Those decide most games, so four ships in a bunch cannot win trust for
/// a habit that the fifth breaks.
const WEIGHT_OF_THE_SMALLEST: usize = 3;
/// The trust from which a habit is remarked on.
const CONVINCED: f64 = 0.6;

struct Theory {
    habit: Habit,
    prior: Prior,
    trust: f64,
}

pub struct Dossier {
    pub hider: Hider,
    pub evidence: Evidence,
    /// The belief before the first shot. `None` if the fleet cannot fit.
    opening: Option<Belief>,
    /// The first is `Safe`.
    theories: Vec<Theory>,
}

impl Dossier {
    pub fn new(rules: Rules, sizes: &[usize]) -> Dossier {
        let even = even_cover(rules, sizes);
        // A long ship is soon found wherever it is, so for those we go only halfway from the odds
        // of chance to even cover.
        let safe = even.with(|at| if at.size() > 2 { even[at].sqrt() } else { even[at] });
        let ships: Vec<(&str, usize)> = sizes.iter().map(|&size| ("Ship", size)).collect();
        let mut dossier = Dossier {
            evidence: Evidence { rules, safe: safe.normalized(), placed: even.with(|_| 0.0) },
            hider: Hider::new(rules, even),
            opening: Belief::new(&View::new(rules, &fleet_of(&ships)), 0.0),
            theories: Vec::new(),
        };
        dossier.theorise(|habit| !habit.needs_a_game());
        dossier
    }

    /// The priors to shoot by, each with its trust. Three are included however little they are
    /// trusted: `Safe`, to fall back on when a habit is broken, and `Repeats` and `Turned`, which
    /// the first few answers can prove.
    pub fn likely_priors(&self) -> impl Iterator<Item = (&Prior, f64)> {
        let likely = self.theories.iter().filter(|theory| {
            let always = [Habit::Safe, Habit::Repeats, Habit::Turned];
            theory.trust > LEAST_TRUST || always.contains(&theory.habit)
        });
        likely.map(|theory| (&theory.prior, theory.trust))
    }

    pub fn remark(&self) -> &'static str {
        let convincing = self.theories.iter().find(|theory| theory.trust > CONVINCED);
        match convincing.and_then(|theory| theory.habit.remark()) {
            Some(remark) => remark,
            None if self.hider.is_bold() => "I think I know where you look last.",
            None => "I see no pattern in your ships yet.",
        }
    }

    /// Trusts each habit as far as it foresaw this layout better than `Safe` did, ship by ship.
    pub fn note_layout(&mut self, theirs: &Board) {
        let Evidence { rules, placed, .. } = &mut self.evidence;
        let layout: Vec<Berth> =
            theirs.ships().filter_map(|ship| Berth::of(*rules, ship)).collect();
        let fleet = covered(theirs);
        let chances = |theory: &Theory| -> Vec<f64> {
            let others = |berth: Berth| fleet - Bitboard::of(berth.squares());
            layout.iter().map(|&at| theory.prior.chance_of(*rules, at, &others(at))).collect()
        };
        let Some(safe) = self.theories.first().map(chances) else { return };
        for theory in &mut self.theories {
            let gains: Vec<f64> = chances(theory).iter().zip(&safe).map(|(a, b)| a / b).collect();
            let smallest = (layout.iter().zip(&gains))
                .filter(|(berth, _)| berth.size() == placed.smallest_size())
                .map(|(_, &gain)| power(gain, WEIGHT_OF_THE_SMALLEST));
            theory.trust *= bounded_product(smallest).min(bounded_product(gains.iter().copied()));
        }
        *placed =
            placed.with(|berth| if placed[berth] > FORGOTTEN { FADE * placed[berth] } else { 0.0 });
        layout.iter().for_each(|&berth| placed[berth] += 1.0);
        self.theorise(|_| true);
    }

    /// Makes a fresh theory for each `wanted` habit from the evidence, and carries its trust over.
    fn theorise(&mut self, wanted: impl Fn(Habit) -> bool) {
        let Some(opening) = &self.opening else { return };
        let old = std::mem::take(&mut self.theories);
        let total: f64 = old.iter().map(|theory| theory.trust).sum();
        // If the rules forbid ships to touch, the habits of keeping them apart or together say
        // nothing.
        let is_free = |habit: Habit| self.evidence.rules.touching() || habit.touching() == 1.0;
        for (habit, first_trust) in
            HABITS.into_iter().filter(|&(habit, _)| wanted(habit) && is_free(habit))
        {
            let trust = match old.iter().find(|theory| theory.habit == habit) {
                Some(old) => (1.0 - CHANGE) * old.trust / total + CHANGE * first_trust,
                None => first_trust,
            };
            let prior = Prior::new(opening, habit.preference(&self.evidence), habit.touching());
            self.theories.push(Theory { habit, prior, trust });
        }
    }
}
