//! The `expert` level for two players. `docs/expert.md` explains how it thinks.

mod candidates;
mod endgame;
mod finish;
mod habits;
mod hunt;
mod lattices;
pub mod salvo;

use hunt::Hunt;

use super::belief::Belief;
use super::density::density;
use super::{Idea, Tuning, best_square, best_squares};
use crate::game::{Coord, View};

/// Berths that one move may look at to count layouts exactly. Past that it estimates.
pub const COUNTING_BUDGET: f64 = 10_000.0;
/// A square this likely is simply fired at.
const CERTAIN: f64 = 0.9999;
/// A wounded ship is chased if some square is this likely to hit it.
const WORTH_CHASING: f64 = 0.02;

/// Up to `count` squares. `order` breaks ties.
pub fn choose(view: &View, count: usize, order: &[usize], tuning: Tuning) -> Vec<Coord> {
    choose_with(view, count, order, tuning, |belief| {
        tuning.uses(Idea::Habits) && habits::allow_for(belief)
    })
}

/// The same, for one who knows the opponent better. `adjust` returns true if it changes the belief.
pub fn choose_with(
    view: &View,
    count: usize,
    order: &[usize],
    tuning: Tuning,
    adjust: impl FnOnce(&mut Belief) -> bool,
) -> Vec<Coord> {
    let budget = if tuning.uses(Idea::ExactCounts) { COUNTING_BUDGET } else { 0.0 };
    let Some(mut belief) = Belief::new(view, budget) else {
        return best_squares(view, &density(view), order, count);
    };
    let has_habits = adjust(&mut belief);
    match count {
        1 => Vec::from_iter(one_shot(view, &belief, has_habits, order, tuning)),
        _ => salvo::choose(view, belief, count, order),
    }
}

fn one_shot(
    view: &View,
    belief: &Belief,
    has_habits: bool,
    order: &[usize],
    tuning: Tuning,
) -> Option<Coord> {
    let uses = |idea| tuning.uses(idea);
    let (chances, wounded) = (belief.chances(), belief.wounded_chances());
    let likeliest = best_square(view, &chances, order)?;
    if chances[view.rules().index(likeliest)] > CERTAIN {
        return Some(likeliest);
    }
    // The search takes every layout to be equally likely, which a habit denies.
    let searched =
        if uses(Idea::Endgame) && !has_habits { endgame::best_shot(belief, order) } else { None };
    let chasing = wounded.iter().any(|&chance| chance > WORTH_CHASING);
    let square = match (searched, chasing) {
        (None, true) if uses(Idea::UsefulMisses) => {
            finish::best_shot(belief, &chances, &wounded, order)
        }
        (None, false) if uses(Idea::PlannedHunt) => {
            Hunt::new(belief, order).and_then(|hunt| hunt.best_plan()?.shots.first().copied())
        }
        _ => searched,
    };
    Some(square.map_or(likeliest, |square| view.rules().coord(square)))
}
