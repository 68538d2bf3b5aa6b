//! Where the admiral puts its own ships.
//!
//! Anyone can work out its odds of hiding, so it starts from odds that are no help to know: even
//! cover. Hiding where the opponent looks last is a bet that they will not notice. The admiral
//! bets from a *purse*, which holds what such bets have won, so it can lose little more than that.

use super::search_times::SearchTimes;
use crate::ai::power;
use crate::game::{Board, Position, Rules, View};
use crate::layout::{BerthMap, covered, weighted_layout, with_random_bows};
use crate::support::Random;

/// What the purse is given after the first game, and after each later one so that an empty purse
/// can try again.
const STAKE: f64 = 2.0;
const ALLOWANCE: f64 = 0.05;
/// What the purse gains if a bet doubles the time that the ships stay hidden. A loss counts twice.
const WINNINGS: f64 = 30.0;
const FULL_PURSE: f64 = 20.0;
/// From this purse on, the admiral says that it knows the opponent's hunt.
const BOLD: f64 = 8.0;
/// The search for the smallest ship ends most games, so it is hidden this many times as boldly.
const SMALLEST_BOLDER: usize = 4;
/// A learner looks where it last found ships. So a berth is marked down by this much for each
/// recent use of its squares, and a use fades after each game.
const SHYNESS: f64 = 0.15;
const USE_FADE: f64 = 0.7;

pub struct Hider {
    rules: Rules,
    their_hunts: SearchTimes,
    even: BerthMap,
    /// How often each square has lately held one of our ships.
    used: Vec<f64>,
    purse: f64,
    /// What the purse is given after the next game.
    income: f64,
}

impl Hider {
    pub fn new(rules: Rules, even: BerthMap) -> Hider {
        let their_hunts = SearchTimes::new(rules, &even);
        let used = vec![0.0; rules.area()];
        Hider { rules, their_hunts, even, used, purse: 0.0, income: STAKE }
    }

    pub fn choose(&self, sizes: &[usize], random: &mut Random) -> Option<Vec<Position>> {
        let layout = weighted_layout(self.rules, sizes, &self.odds(), random)?;
        Some(with_random_bows(self.rules, &layout, random))
    }

    /// The preference for each berth: even cover, times the berth's search time raised to half the
    /// purse. So an empty purse leaves even cover.
    pub fn odds(&self) -> BerthMap {
        let odds = self.even.with(|berth| {
            let uses: f64 = berth.squares().map(|square| self.used[square]).sum();
            let shyness = SHYNESS * uses / berth.size() as f64;
            let time = (self.their_hunts.times[berth] + 1.0) / (1.0 + shyness);
            let bolder =
                if berth.size() == self.even.smallest_size() { SMALLEST_BOLDER } else { 1 };
            self.even[berth] * power(time.sqrt(), bolder * self.purse as usize)
        });
        odds.normalized()
    }

    /// True if the opponent's hunt has proved predictable.
    pub fn is_bold(&self) -> bool {
        self.purse >= BOLD
    }

    /// Settles the bet: how long would ships hidden by our odds have lasted against this hunt,
    /// beside ships in even cover? `view` has the opponent's shots at our board.
    pub fn note_hunt(&mut self, own: &Board, view: &View) {
        let odds = self.odds();
        let times = self.their_hunts.note(view);
        let time_hidden = |preference: &BerthMap| {
            let of_size = |size| {
                let berths = preference.berths_of_size(size);
                let total: f64 = berths.iter().map(|&berth| preference[berth] * times[berth]).sum();
                total / berths.len() as f64
            };
            1.0 + own.ships().map(|ship| of_size(ship.ship_size)).sum::<f64>()
        };
        let gain = time_hidden(&odds) / time_hidden(&self.even) - 1.0;
        let winnings = WINNINGS * if gain < 0.0 { 2.0 * gain } else { gain };
        self.purse = (self.purse + self.income + winnings).clamp(0.0, FULL_PURSE);
        self.income = ALLOWANCE;
        self.used.iter_mut().for_each(|used| *used *= USE_FADE);
        covered(own).iter().for_each(|square| self.used[square] += 1.0);
    }
}
