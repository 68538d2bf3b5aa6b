//! Where the admiral puts its own ships.
//!
//! Hiding where the opponent looks last pays only until they notice. So after each game, every
//! tactic is scored by how it would have fared against that hunt, and the best is used next.

use super::search_times::SearchTimes;
use crate::ai::power;
use crate::game::{Board, Position, Rules, View};
use crate::layout::{
    Berth, BerthMap, Bitboard, covered, random_berths, resample, with_random_bows,
};
use crate::support::Random;

#[derive(Clone, Copy)]
struct Tactic {
    /// A berth's preference is its search time raised to this power. At 0 the ships are spread as
    /// people's are, which no hunt can profit from.
    boldness: usize,
    /// Whether it avoids the squares of its latest layouts.
    shy: bool,
}

/// The tactics to choose among. The first game of a match is played with the first.
const TACTICS: [Tactic; 7] = [
    Tactic { boldness: 1, shy: false },
    Tactic { boldness: 0, shy: false },
    Tactic { boldness: 2, shy: true },
    Tactic { boldness: 5, shy: false },
    Tactic { boldness: 5, shy: true },
    Tactic { boldness: 12, shy: false },
    Tactic { boldness: 12, shy: true },
];
/// The search for the smallest ship ends most games, so it is hidden this many times as boldly.
const SMALLEST_BOLDER: usize = 4;
/// How much a shy tactic marks a berth down for each recent use of its squares.
const SHYNESS: f64 = 0.3;
const USE_FADE: f64 = 0.7;
const SCORE_FADE: f64 = 0.9;
/// The gain that boldness must bring to be worth it, as it also tells where the other ships are.
const RISK: f64 = 0.1;
const LOSS_WEIGHT: f64 = 2.0;
/// Bold ships crowd into the same few berths, where finding one finds the next. So from this
/// boldness on, the loosest of several layouts is taken.
const CROWDING_BOLDNESS: usize = 5;
const LAYOUTS_COMPARED: usize = 10;

pub struct Hider {
    rules: Rules,
    their_hunts: SearchTimes,
    spread: BerthMap,
    /// How often each square has lately held one of our ships.
    used: Vec<f64>,
    scores: [f64; TACTICS.len()],
}

impl Hider {
    pub fn new(rules: Rules, spread: BerthMap) -> Hider {
        let (their_hunts, used) = (SearchTimes::new(rules, &spread), vec![0.0; rules.area()]);
        Hider { rules, their_hunts, spread, used, scores: [0.0; TACTICS.len()] }
    }

    pub fn choose(&self, sizes: &[usize], random: &mut Random) -> Option<Vec<Position>> {
        let preference = self.preference(self.best_tactic());
        let mut layout = random_berths(self.rules, sizes, &Bitboard::default(), random)?;
        let draw = |_| {
            resample(self.rules, &mut layout, &preference, random);
            layout.clone()
        };
        let draws = if self.is_bold() { LAYOUTS_COMPARED } else { 1 };
        let loosest = (0..draws).map(draw).min_by_key(|layout| self.crowding(layout))?;
        Some(with_random_bows(self.rules, &loosest, random))
    }

    pub fn odds(&self) -> BerthMap {
        self.preference(self.best_tactic())
    }

    /// True if the opponent's hunt has proved predictable.
    pub fn is_bold(&self) -> bool {
        self.best_tactic().boldness >= CROWDING_BOLDNESS
    }

    /// `view` has the opponent's shots at our board.
    pub fn note_hunt(&mut self, own: &Board, view: &View) {
        let preferences = TACTICS.map(|tactic| self.preference(tactic));
        let times = self.their_hunts.note(view);
        let time_hidden = |preference: &BerthMap| {
            let of_size = |size| {
                let berths = preference.berths_of_size(size);
                let total: f64 = berths.iter().map(|&berth| preference[berth] * times[berth]).sum();
                total / berths.len() as f64
            };
            1.0 + own.ships().map(|ship| of_size(ship.ship_size)).sum::<f64>()
        };
        let when_spread = time_hidden(&self.spread);
        for ((score, tactic), preference) in self.scores.iter_mut().zip(TACTICS).zip(&preferences) {
            let risk = RISK * (tactic.boldness as f64).sqrt();
            let gain = time_hidden(preference) / when_spread - 1.0 - risk;
            *score = SCORE_FADE * *score + if gain < 0.0 { LOSS_WEIGHT * gain } else { gain };
        }
        self.used.iter_mut().for_each(|used| *used *= USE_FADE);
        covered(own).iter().for_each(|square| self.used[square] += 1.0);
    }

    fn best_tactic(&self) -> Tactic {
        let better = |best, next| if self.scores[next] > self.scores[best] { next } else { best };
        TACTICS[(1..TACTICS.len()).fold(0, better)]
    }

    fn preference(&self, tactic: Tactic) -> BerthMap {
        if tactic.boldness == 0 {
            return self.spread.clone();
        }
        let preference = self.spread.with(|berth| {
            let uses: f64 = berth.squares().map(|square| self.used[square]).sum();
            let shyness = if tactic.shy { SHYNESS * uses / berth.size() as f64 } else { 0.0 };
            let bolder =
                if berth.size() == self.spread.smallest_size() { SMALLEST_BOLDER } else { 1 };
            power((self.their_hunts.times[berth] + 1.0) / (1.0 + shyness), bolder * tactic.boldness)
        });
        preference.normalized()
    }

    /// Scores how much the ships of a layout touch each other. A touch counts most against a small
    /// ship.
    fn crowding(&self, layout: &[Berth]) -> usize {
        let touches = |berth: &Berth| {
            let around = berth.surroundings(self.rules);
            layout.iter().filter(|other| other.meets(&around)).count() * 60 / berth.size()
        };
        layout.iter().map(touches).sum()
    }
}
