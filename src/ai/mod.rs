//! The computer players.
//!
//! A choice depends only on a [`Knowledge`] and a seed. Nothing is remembered between moves,
//! so a resumed game, or a level behind the bot protocol, plays exactly the same shots.

pub mod belief;
mod density;
mod expert;
mod level;
mod medium;
pub mod melee;
mod wrecks;

use belief::{Belief, NoBelief};
pub use level::{Idea, Level};

use crate::game::{Coord, Knowledge, Position, Rules, View};
use crate::layout::{Bitboard, random_layout};
use crate::support::Random;

/// Berths that `hint` may look at to be exact: enough for the classic fleet on an empty grid.
const HINT_BUDGET: f64 = 5e7;
/// Berths looked at to prove a set of answers impossible.
const CHECK_BUDGET: f64 = 1e5;

/// Where to put the ships. `None` if the search finds no layout.
pub fn choose_layout(
    level: Level,
    rules: Rules,
    sizes: &[usize],
    players: usize,
    seed: u64,
) -> Option<Vec<Position>> {
    let mut random = Random::numbered(seed, 0);
    let hidden = match level {
        Level::Expert { without } if rules.shares_shots() && without != Some(Idea::Hiding) => {
            melee::layout::choose(rules, sizes, players, &mut random)
        }
        _ => None,
    };
    hidden.or_else(|| random_layout(rules, sizes, &Bitboard::default(), &mut random))
}

/// Where to fire. `None` if no rival or no open square is left.
pub fn choose_shot(level: Level, knowledge: &Knowledge, seed: u64) -> Option<Coord> {
    let view = knowledge.target()?;
    let mut random = Random::numbered(seed, 1 + view.shots().len());
    let choice = match (level, view.rules().shares_shots()) {
        (Level::Easy, _) => None,
        (Level::Medium | Level::Density, true) => {
            melee::medium::choose(knowledge, seed, &mut random)
        }
        (Level::Medium, _) => medium::choose(view, seed, &mut random),
        (Level::Density, _) => best_square(view, &density::density(view), &tie_order(view, seed)),
        (Level::Expert { without }, true) => best_square(
            view,
            &melee::expert::appraise(knowledge, without).scores,
            &tie_order(view, seed),
        ),
        (Level::Expert { without }, _) => expert::choose(view, &tie_order(view, seed), without),
    };
    choice.filter(|&square| view.is_open(square)).or_else(|| random.pick(&view.open_squares()))
}

/// Advice for a person.
#[derive(Debug, PartialEq)]
pub struct Hint {
    /// For each square, the chance of `subject`.
    pub chances: Vec<f64>,
    pub subject: &'static str,
    pub exact: bool,
    pub square: Coord,
}

/// The chances and the likeliest square; in melee, the square that the expert would choose.
pub fn hint(knowledge: &Knowledge) -> Option<Hint> {
    let view = knowledge.target()?;
    let reading_order: Vec<usize> = (0..view.rules().area()).collect();
    if view.rules().shares_shots() {
        let appraisal = melee::expert::appraise(knowledge, None);
        let square = best_square(view, &appraisal.scores, &reading_order)?;
        return Some(Hint {
            chances: appraisal.chances,
            subject: "hitting a rival's 7-ship",
            exact: false,
            square,
        });
    }
    let (chances, exact) = match Belief::new(view, HINT_BUDGET) {
        Ok(belief) => (belief.chances(), belief.layouts.is_some()),
        Err(_) => (density::rough_chances(view), false),
    };
    let square = best_square(view, &chances, &reading_order)?;
    Some(Hint { chances, subject: "a hit", exact, square })
}

/// True if it can be shown, with little work, that no layout gives these answers.
pub fn is_impossible(view: &View) -> bool {
    let misses = view.shots().iter().filter(|shot| !shot.answer.is_hit()).count();
    view.ship_squares() + misses > view.rules().area()
        || matches!(Belief::new(view, CHECK_BUDGET), Err(NoBelief::Impossible))
}

/// The squares in the order that breaks ties, so that nobody can learn one opening.
fn tie_order(view: &View, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..view.rules().area()).collect();
    Random::numbered(seed, 1 + view.rules().area()).shuffle(&mut order);
    order
}

/// The open square with the highest score. Of near ties, the first in `order` wins.
fn best_square(view: &View, scores: &[f64], order: &[usize]) -> Option<Coord> {
    let open = order.iter().copied().filter(|&square| view.is_open(view.rules().coord(square)));
    let best =
        open.reduce(|best, next| if scores[next] > scores[best] + 1e-10 { next } else { best })?;
    Some(view.rules().coord(best))
}

/// Like `powi`, but with the same result on every machine.
fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
