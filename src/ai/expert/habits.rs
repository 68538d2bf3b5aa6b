//! Notices when the opponent places ships as people do, and looks there.
//!
//! Each habit starts out unlikely. By Bayes' rule, it gains with every wreck that fits it and
//! every miss where it would put nothing, and one wreck that does not fit rules it out.

use crate::ai::belief::Belief;
use crate::ai::power;
use crate::bitboard::Bitboard;
use crate::place::{Place, border, neighbours, places};
use crate::rules::Rules;

#[derive(Clone, Copy)]
enum Habit {
    /// Every ship has a border square.
    Edge,
    /// No two ships touch.
    Apart,
}

/// Each habit, with its odds against a uniform layout before the first shot.
const HABITS: [(Habit, f64); 2] = [(Habit::Edge, 0.015), (Habit::Apart, 0.02)];
/// Below these odds a habit is not worth acting on.
const LEAST_ODDS: f64 = 0.2;

/// A habit, given the wrecks found so far.
struct Taste {
    habit: Habit,
    /// The border, or the squares that touch a wreck.
    zone: Bitboard,
}

impl Taste {
    fn allows(&self, place: Place) -> bool {
        match self.habit {
            Habit::Edge => place.meets(&self.zone),
            Habit::Apart => !place.meets(&self.zone),
        }
    }

    /// The share of a ship's places that the habit allows, with no shots but the wrecks.
    fn share_allowed(&self, rules: Rules, size: usize, wrecks: &Bitboard) -> f64 {
        let all = places(rules, size, wrecks);
        all.iter().filter(|&&place| self.allows(place)).count().max(1) as f64
            / all.len().max(1) as f64
    }
}

/// A habit that the answers support.
struct Suspicion {
    taste: Taste,
    odds: f64,
    /// For each size afloat, the chance so far that such a ship lies where the habit allows.
    allowed: Vec<f64>,
}

/// Shifts the belief towards the habits that the answers support. Returns true if there are any.
pub fn allow_for(belief: &mut Belief) -> bool {
    if belief.wrecks.places.is_empty() {
        return false;
    }
    let suspicions: Vec<Suspicion> =
        HABITS.iter().filter_map(|&(habit, odds)| suspect(belief, habit, odds)).collect();
    if suspicions.is_empty() {
        return false;
    }
    belief.reweigh(|place| {
        let fitting = suspicions.iter().filter(|suspicion| suspicion.taste.allows(place));
        1.0 + fitting.map(|suspicion| suspicion.odds / suspicion.allowed[place.size()]).sum::<f64>()
    });
    true
}

fn suspect(belief: &Belief, habit: Habit, mut odds: f64) -> Option<Suspicion> {
    let rules = belief.stories.rules;
    let mut wrecks = Bitboard::default();
    let mut taste =
        Taste { habit, zone: if let Habit::Edge = habit { border(rules) } else { wrecks } };
    for choices in &belief.wrecks.places {
        let wreck = *choices.iter().find(|&&place| taste.allows(place))?;
        odds /= taste.share_allowed(rules, wreck.size(), &wrecks);
        wrecks = wrecks.with(wreck.squares());
        if let Habit::Apart = habit {
            taste.zone = taste.zone | neighbours(rules, wreck.squares(), true);
        }
    }
    let mut allowed = vec![0.0; rules.size() + 1];
    for (place, ships) in belief.places().filter(|&(place, _)| taste.allows(place)) {
        allowed[place.size()] += ships;
    }
    for group in &belief.stories.groups {
        allowed[group.size] /= group.count as f64;
        odds *= power(
            allowed[group.size] / taste.share_allowed(rules, group.size, &wrecks),
            group.count,
        );
    }
    // The cap leaves a little chance everywhere, for an opponent who breaks the habit.
    (odds >= LEAST_ODDS).then(|| Suspicion { taste, odds: odds.min(100.0), allowed })
}
