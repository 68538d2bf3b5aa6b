//! The computer players. Start with [`Computer`], and then `casual.rs` and `medium.rs`.
//!
//! A choice depends only on a [`Knowledge`], a seed and, for the admiral, the earlier games of the
//! match. Nothing is remembered between moves, so a resumed game, or a level behind the bot
//! protocol, plays exactly the same shots.

mod admiral;
pub mod belief;
mod casual;
mod density;
mod expert;
mod groups;
mod hint;
mod medium;
pub mod melee;
mod wrecks;

use std::cell::OnceCell;

pub use belief::{is_impossible, must_be_water};
use clap::ValueEnum;
pub use density::{density, weighted_berths};
pub use expert::shots_knowing;
pub use groups::groups;
pub use hint::{Hint, hint, sunk_squares, water_beside_ships};

use crate::game::{Answer, Coord, Knowledge, Position, Rules, View, sizes};
use crate::layout::{BerthMap, Bitboard, random_layout};
use crate::support::Random;
use admiral::Dossier;

/// How many berths one move may look at to prove that some answers are impossible.
pub const CHECK_BUDGET: usize = 100_000;

/// The built-in players, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Level {
    Easy,
    Casual,
    Medium,
    Expert,
    Admiral,
}

impl Level {
    /// The level that comes after this one.
    pub fn stronger(self) -> Option<Level> {
        Level::value_variants().iter().copied().find(|&level| level > self)
    }
}

/// A built-in player, for one game or one match.
pub struct Computer {
    pub level: Level,
    pub seed: u64,
    /// What the admiral has learned of its opponent. It is made on first use, when the rules and
    /// the fleet are known.
    dossier: OnceCell<Dossier>,
}

impl Computer {
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer { level, seed, dossier: OnceCell::new() }
    }

    /// Where to put the ships. `None` if the search finds no layout.
    pub fn choose_layout(
        &self,
        rules: Rules,
        sizes: &[usize],
        players: usize,
    ) -> Option<Vec<Position>> {
        let mut random = Random::numbered(self.seed, 0);
        let hidden = match self.level {
            Level::Expert | Level::Admiral if rules.is_melee() => {
                melee::Hiding::of(self.level, players).choose_layout(rules, sizes, &mut random)
            }
            Level::Admiral => self.dossier(rules, sizes).hider.choose(sizes, &mut random),
            _ => None,
        };
        hidden.or_else(|| random_layout(rules, sizes, &Bitboard::default(), &mut random))
    }

    /// The squares to fire at this turn: `count` of them, or fewer if no more are open. Without the
    /// salvo rule, `count` is 1.
    pub fn choose_salvo(&self, knowledge: &Knowledge, count: usize) -> Vec<Coord> {
        let Some(view) = knowledge.target() else { return Vec::new() };
        let spares_water = self.level != Level::Easy && !view.rules().touching();
        let mut salvo = Vec::new();
        let mut water = Vec::new();
        // Each square that has been chosen is supposed to have missed, so that the next choice is
        // another one. A square that must be water is kept back, and used only to fill the salvo.
        let mut supposed = view.clone();
        while salvo.len() < count && supposed.shots().len() < view.rules().area() {
            for square in self.candidate_shots(knowledge, &supposed, count - salvo.len()) {
                supposed.record(square, Answer::Miss);
                if spares_water && must_be_water(view, square, CHECK_BUDGET / count) {
                    water.push(square)
                } else {
                    salvo.push(square)
                }
            }
        }
        salvo.into_iter().chain(water).take(count).collect()
    }

    /// The squares that this level would like to fire at next: at least one, and up to `most`.
    fn candidate_shots(&self, knowledge: &Knowledge, view: &View, most: usize) -> Vec<Coord> {
        let Computer { level, seed, .. } = *self;
        let mut random = Random::numbered(seed, 1 + view.shots().len());
        let mut candidate_shots = match (level, view.rules().is_melee()) {
            (Level::Easy, _) => Vec::new(),
            (Level::Casual, false) => Vec::from_iter(casual::choose(view, &mut random)),
            (Level::Casual, true) => Vec::from_iter(melee::casual_shot(knowledge, &mut random)),
            (Level::Medium, false) => Vec::from_iter(medium::choose(view, seed, &mut random)),
            (Level::Medium, true) => {
                Vec::from_iter(melee::medium_shot(knowledge, seed, &mut random))
            }
            (Level::Expert, false) => expert::choose(view, most, &tie_order(view, seed)),
            (Level::Admiral, false) => admiral::choose(view, most, self.dossier_for(view), seed),
            (Level::Admiral, true) => {
                Vec::from_iter(melee::admiral::choose(knowledge, &mut random))
            }
            (Level::Expert, true) => {
                let scores = melee::expert::appraise(knowledge).scores;
                Vec::from_iter(best_square(view, &scores, &tie_order(view, seed)))
            }
        };
        candidate_shots.retain(|&square| view.is_open(square));
        if candidate_shots.is_empty() {
            candidate_shots.extend(random.pick(&view.open_squares()));
        }
        candidate_shots
    }

    /// Takes in a finished game of a match, with both fleets on show.
    pub fn learn(&mut self, knowledge: &Knowledge) {
        if self.level != Level::Admiral || knowledge.history.rules.is_melee() {
            return;
        }
        let Some(seat) = knowledge.seat else { return };
        let own = knowledge.boards[seat];
        let theirs = knowledge.boards[1 - seat];
        // Whoever forfeits instead of placing has shown nothing.
        let Some(theirs) = theirs.filter(|board| board.has_ships()) else { return };
        let views = &knowledge.history.views;
        self.dossier_for(&views[1 - seat]);
        let Some(dossier) = self.dossier.get_mut() else { return };
        dossier.note_layout(theirs);
        if let Some(own) = own.filter(|board| board.has_ships()) {
            dossier.hider.note_hunt(own, &views[seat]);
        }
    }

    /// How much the admiral will prefer each berth when it next hides the fleet of `view`. This is
    /// no secret, as anyone can work it out from the earlier games. The benchmark's attackers do.
    pub fn hiding_odds(&self, view: &View) -> BerthMap {
        self.dossier_for(view).hider.odds()
    }

    /// What it has noticed about the opponent, if it is the kind that notices.
    pub fn remark(&self) -> Option<&'static str> {
        self.dossier.get().map(Dossier::remark)
    }

    fn dossier(&self, rules: Rules, sizes: &[usize]) -> &Dossier {
        self.dossier.get_or_init(|| Dossier::new(rules, sizes))
    }

    fn dossier_for(&self, view: &View) -> &Dossier {
        self.dossier(view.rules(), &[sizes(view.afloat()), sizes(view.sunk())].concat())
    }
}

/// All the squares in an order that is drawn from the seed. Ties between squares are broken in this
/// order, so that nobody can learn one opening.
pub fn tie_order(view: &View, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..view.rules().area()).collect();
    Random::numbered(seed, 1 + view.rules().area()).shuffle(&mut order);
    order
}

/// The open square with the highest score. Of near ties, the first in `order` wins.
pub fn best_square(view: &View, scores: &[f64], order: &[usize]) -> Option<Coord> {
    let open = order.iter().copied().filter(|&square| view.is_open(view.rules().coord(square)));
    let best =
        open.reduce(|best, next| if scores[next] > scores[best] + 1e-10 { next } else { best })?;
    Some(view.rules().coord(best))
}

/// The `count` open squares with the highest scores, or as many as are open.
pub fn best_squares(view: &View, scores: &[f64], order: &[usize], count: usize) -> Vec<Coord> {
    let mut order = order.to_vec();
    let next = || {
        let best = best_square(view, scores, &order)?;
        order.retain(|&square| square != view.rules().index(best));
        Some(best)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// Like `powi`, but with the same result on every machine.
fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

/// A product of chances for up to 100 ships, kept within what a float can hold.
fn bounded_product(factors: impl Iterator<Item = f64>) -> f64 {
    factors.fold(1.0, |product, factor| (product * factor).clamp(1e-70, 1e70))
}
