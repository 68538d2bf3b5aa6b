//! The `expert` level for two players. `docs/expert.md` explains how it thinks.
//!
//! [`one_shot`] picks the method for each shot: search the endgame, finish a wounded ship, or hunt.

mod endgame;
mod hunt;

use hunt::Hunt;

use super::belief::Belief;
use super::density::density;
use super::{best_square, best_squares, power};
use crate::game::{Coord, View};
use crate::layout::{Berth, BerthMap, Bitboard, berths, border};

/// How many berths one move may look at to count layouts exactly. Past that it estimates.
pub const COUNTING_BUDGET: f64 = 10_000.0;
/// A square this likely is simply fired at.
pub const CERTAIN: f64 = 0.9999;
/// A wounded ship is chased if some square is this likely to hit it.
pub const WORTH_CHASING: f64 = 0.02;

/// To finish a wounded ship, we consider squares that are at least this likely, relative to the
/// likeliest.
const NEARLY_AS_LIKELY: f64 = 0.6;
/// How much cheaper a miss is taken to be when the hunt wastes nothing by it.
const MOST_DISCOUNT: f64 = 0.6;
const MOST_CANDIDATES: usize = 16;

/// The odds, before the first shot, that every ship has a border square by design.
const FIRST_ODDS: f64 = 0.015;
/// Below these odds the habit is not worth acting on.
const LEAST_ODDS: f64 = 0.2;
/// The odds never count for more than this, which leaves a little chance inland.
const MOST_ODDS: f64 = 100.0;

/// While some ship is hidden, a shot at a wounded ship needs at least this chance, or it waits for
/// the next salvo. A higher bar would save a few shots, but lose duels, where every ship afloat
/// fires back.
const WORTH_A_SHOT: f64 = 0.35;

/// Up to `count` squares. `order` breaks ties.
pub fn choose(view: &View, count: usize, order: &[usize]) -> Vec<Coord> {
    choose_with(view, count, order, allow_for_edges)
}

/// The expert's shots, for a player who knows the `odds` that a ship is put on each berth.
pub fn shots_knowing(view: &View, count: usize, order: &[usize], odds: &BerthMap) -> Vec<Coord> {
    choose_with(view, count, order, |belief| {
        belief.reweigh(|berth| odds[berth]);
        true
    })
}

/// Like [`choose`], for a player with their own idea of the opponent's habits. `adjust` may change
/// the belief before the shots are chosen, and returns true if it did.
fn choose_with(
    view: &View,
    count: usize,
    order: &[usize],
    adjust: impl FnOnce(&mut Belief) -> bool,
) -> Vec<Coord> {
    let Some(mut belief) = Belief::new(view, COUNTING_BUDGET) else {
        return best_squares(view, &density(view), order, count);
    };
    let has_habits = adjust(&mut belief);
    match count {
        1 => Vec::from_iter(one_shot(view, &belief, has_habits, order)),
        _ => choose_salvo(view, belief, count, order, |belief| planned_hunt(belief, order)),
    }
}

/// The shots of the best plan for finding the hidden ships, in their order.
pub fn planned_hunt(belief: &Belief, order: &[usize]) -> Vec<usize> {
    let plan = Hunt::new(belief, order).and_then(|hunt| hunt.best_plan());
    plan.map_or(Vec::new(), |plan| plan.shots)
}

fn one_shot(view: &View, belief: &Belief, has_habits: bool, order: &[usize]) -> Option<Coord> {
    let chances = belief.chances();
    let wounded = belief.wounded_chances();
    let likeliest = best_square(view, &chances, order)?;
    if chances[view.rules().index(likeliest)] > CERTAIN {
        return Some(likeliest);
    }
    // The endgame search takes every layout to be equally likely, so it is no use against an
    // opponent with a habit.
    let searched = if has_habits { None } else { endgame::best_shot(belief, order) };
    let chasing = wounded.iter().any(|&chance| chance > WORTH_CHASING);
    let square = match searched {
        Some(square) => Some(square),
        None if chasing => finishing_shot(belief, &chances, &wounded, order),
        None => planned_hunt(belief, order).first().copied(),
    };
    Some(square.map_or(likeliest, |square| view.rules().coord(square)))
}

/// The best shot at a wounded ship. Of two likely squares, it prefers the one that the hunt for the
/// other ships would have had to fire at anyway, because a miss there is nearly free.
///
/// `chances` is each square's chance of a hit, and `wounded` its chance of hitting a wounded ship.
fn finishing_shot(
    belief: &Belief,
    chances: &[f64],
    wounded: &[f64],
    order: &[usize],
) -> Option<usize> {
    let best = wounded.iter().copied().fold(0.0, f64::max);
    let candidates: Vec<usize> =
        order.iter().copied().filter(|&square| wounded[square] > best * NEARLY_AS_LIKELY).collect();
    if let [only] = candidates[..] {
        return Some(only);
    }
    let hunt = Hunt::new(belief, order)?;
    let plan = hunt.best_plan()?;
    let worth =
        |square: usize| chances[square] / (1.0 - MOST_DISCOUNT * (1.0 - hunt.waste(square, &plan)));
    let rated = candidates.into_iter().take(MOST_CANDIDATES).map(|square| (square, worth(square)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(square, _)| square)
}

/// Shifts the belief towards the border if the opponent seems to keep to the edges, as people do.
/// Returns true if it did.
///
/// That habit starts out unlikely. By Bayes' rule it gains with every wreck on the border and every
/// miss inland, and one wreck inland rules it out.
fn allow_for_edges(belief: &mut Belief) -> bool {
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

    // For each size afloat, the chance that such a ship has a border square, given the answers.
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
    let preference = |berth: Berth| 1.0 + odds.min(MOST_ODDS) / edge_chance[berth.size()];
    belief.reweigh(|berth| if on_edge(&berth) { preference(berth) } else { 1.0 });
    true
}

/// Chooses the `count` shots of a salvo as a set, or as many as are open.
///
/// The likeliest squares make a poor salvo: they bunch round one hit, or lie across the same
/// berths. So only the good chances at a wounded ship are taken, and `hunt` gives the rest.
pub fn choose_salvo(
    view: &View,
    mut belief: Belief,
    count: usize,
    order: &[usize],
    hunt: impl FnOnce(&Belief) -> Vec<usize>,
) -> Vec<Coord> {
    let rules = view.rules();
    let chances = belief.chances();
    let wounded = belief.wounded_chances();
    let hidden: f64 = belief.hidden_berths().map(|(_, ships)| ships).sum();
    let least = WORTH_A_SHOT * hidden.min(1.0);
    let chase: Vec<f64> = (0..rules.area())
        .map(|at| if wounded[at] > WORTH_CHASING { chances[at] } else { 0.0 })
        .collect();
    let mut salvo = best_squares(view, &chase, order, count);
    salvo.retain(|&square| chase[rules.index(square)] > least);

    if salvo.len() < count {
        // The shots so far also search for hidden ships, so the hunt can skip the berths that they
        // cross.
        let searched = Bitboard::of(salvo.iter().map(|&square| rules.index(square)));
        for (claim, ships_on) in belief.stories.claims.iter().zip(&mut belief.ships_on) {
            let berths = claim.berths.iter().zip(ships_on);
            berths.filter(|(berth, _)| berth.meets(&searched)).for_each(|(_, ships)| *ships = 0.0);
        }
        salvo.extend(hunt(&belief).into_iter().map(|square| rules.coord(square)));
    }
    let mut spare = best_squares(view, &chances, order, count);
    spare.retain(|square| !salvo.contains(square));
    salvo.into_iter().chain(spare).take(count).collect()
}
