//! Notices when the opponent keeps to the edges, as people do, and looks there.
//!
//! The habit starts out unlikely. By Bayes' rule, it gains with every wreck on the border and
//! every miss inland, and one wreck inland rules it out.

use crate::ai::belief::Belief;
use crate::ai::power;
use crate::layout::{Berth, Bitboard, berths, border};

/// The odds, before the first shot, that every ship has a border square by design.
const FIRST_ODDS: f64 = 0.015;
/// Below these odds the habit is not worth acting on.
const LEAST_ODDS: f64 = 0.2;
/// This leaves a little chance inland, for an opponent who breaks the habit.
const MOST_ODDS: f64 = 100.0;

/// Shifts the belief towards the border, if the answers support that. Returns true if so.
pub fn allow_for(belief: &mut Belief) -> bool {
    let rules = belief.stories.rules;
    let border = border(rules);
    let on_edge = |berth: &Berth| berth.meets(&border);
    let wrecks = &belief.wrecks.berths;
    if wrecks.is_empty() || !wrecks.iter().all(|choices| choices.iter().any(on_edge)) {
        return false;
    }
    // How often a ship of this size has a border square by chance.
    let by_chance = |size: usize| {
        let all = berths(rules, size, &Bitboard::default());
        all.iter().filter(|berth| on_edge(berth)).count() as f64 / all.len() as f64
    };
    let mut odds =
        wrecks.iter().fold(FIRST_ODDS, |odds, choices| odds / by_chance(choices[0].size()));

    // For each size afloat, the chance so far that such a ship has one.
    let mut edge_chance = vec![0.0; rules.size() + 1];
    for (berth, ships) in belief.berths().filter(|(berth, _)| on_edge(berth)) {
        edge_chance[berth.size()] += ships;
    }
    for group in &belief.stories.groups {
        edge_chance[group.size] /= group.count as f64;
        odds *= power(edge_chance[group.size] / by_chance(group.size), group.count);
    }
    if odds < LEAST_ODDS {
        return false;
    }
    let liking = |berth: Berth| 1.0 + odds.min(MOST_ODDS) / edge_chance[berth.size()];
    belief.reweigh(|berth| if on_edge(&berth) { liking(berth) } else { 1.0 });
    true
}
