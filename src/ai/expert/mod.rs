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
use super::{best_square, best_squares};
use crate::game::{Coord, View};

/// Berths that one move may look at to count layouts exactly. Past that it estimates.
pub const COUNTING_BUDGET: f64 = 10_000.0;
/// A square this likely is simply fired at.
const CERTAIN: f64 = 0.9999;
/// A wounded ship is chased if some square is this likely to hit it.
const WORTH_CHASING: f64 = 0.02;

/// Up to `count` squares. `order` breaks ties.
pub fn choose(view: &View, count: usize, order: &[usize]) -> Vec<Coord> {
    choose_with(view, count, order, habits::allow_for)
}

/// The same, for one who knows the opponent better. `adjust` returns true if it changes the belief.
pub fn choose_with(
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
        _ => salvo::choose(view, belief, count, order),
    }
}

fn one_shot(view: &View, belief: &Belief, has_habits: bool, order: &[usize]) -> Option<Coord> {
    let (chances, wounded) = (belief.chances(), belief.wounded_chances());
    let likeliest = best_square(view, &chances, order)?;
    if chances[view.rules().index(likeliest)] > CERTAIN {
        return Some(likeliest);
    }
    // The search takes every layout to be equally likely, which a habit denies.
    let searched = if has_habits { None } else { endgame::best_shot(belief, order) };
    let chasing = wounded.iter().any(|&chance| chance > WORTH_CHASING);
    let square = match searched {
        Some(square) => Some(square),
        None if chasing => finish::best_shot(belief, &chances, &wounded, order),
        None => Hunt::new(belief, order).and_then(|hunt| hunt.best_plan()?.shots.first().copied()),
    };
    Some(square.map_or(likeliest, |square| view.rules().coord(square)))
}
