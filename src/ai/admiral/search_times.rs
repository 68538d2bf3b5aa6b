//! How long one player's hunts take to reach each berth.
//!
//! Time is counted in hunting shots: those that are not fired in chase of a wounded ship.

use crate::game::{Answer, Rules, View};
use crate::layout::{Berth, BerthMap, Bitboard, neighbours};
use crate::support::Random;

/// What is left of each game's weight after the next.
const FADE: f64 = 0.98;
/// A shot in chase of a ship says little about when the hunt would have come by.
const WEIGHT_OF_A_CHASE: f64 = 0.3;
/// A hunter with a method needs about this share of the shots that blind chance would.
const METHOD: f64 = 0.4;

/// The times over the games so far.
pub struct SearchTimes {
    pub times: BerthMap,
    weights: BerthMap,
    first_guess: BerthMap,
    rules: Rules,
}

impl SearchTimes {
    /// Only the berths of `fleet` are used, and not its numbers.
    pub fn new(rules: Rules, fleet: &BerthMap) -> SearchTimes {
        let first_guess = times_by_chance(rules, fleet);
        SearchTimes { times: first_guess.clone(), weights: fleet.with(|_| 1.0), first_guess, rules }
    }

    /// Takes in one more hunt, and returns the times of that hunt alone.
    pub fn note(&mut self, view: &View) -> BerthMap {
        let (shot_times, hunted) = shot_times(view);
        let first_shot =
            |berth: Berth| berth.squares().filter_map(|square| shot_times[square]).min();
        let mut times = rest_of_hunt(self.rules, &self.times, |berth| first_shot(berth).is_none());
        for &berth in self.first_guess.berths() {
            let (time, weight) = match first_shot(berth) {
                Some(ShotTime { time, chasing: false, .. }) => (time as f64, 1.0),
                Some(ShotTime { time, .. }) => {
                    (time as f64 + self.first_guess[berth], WEIGHT_OF_A_CHASE)
                }
                None => (hunted as f64 + times[berth], 1.0),
            };
            times[berth] = time;
            self.weights[berth] = FADE * self.weights[berth] + weight;
            self.times[berth] += (time - self.times[berth]) * weight / self.weights[berth];
        }
        times
    }
}

/// A guess for any hunter: the fewer berths cross a berth, the later it is reached.
fn times_by_chance(rules: Rules, fleet: &BerthMap) -> BerthMap {
    let crossings = crossings(rules, fleet.berths());
    let all = crossings.iter().sum::<usize>() as f64;
    fleet.with(|berth| {
        let share = berth.squares().map(|square| crossings[square]).sum::<usize>() as f64 / all;
        METHOD * (1.0 / share).min(rules.area() as f64)
    })
}

/// When a square was fired at. These sort by `turn`, so the least is the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ShotTime {
    turn: usize,
    time: usize,
    chasing: bool,
}

/// The shot at each square, and the time at which the game ended.
fn shot_times(view: &View) -> (Vec<Option<ShotTime>>, usize) {
    let rules = view.rules();
    let mut shot_times = vec![None; rules.area()];
    let mut beside_hits = Bitboard::default();
    let mut time = 0;
    let mut open_hits = 0usize;
    for (turn, shot) in view.shots().iter().enumerate() {
        let square = rules.index(shot.square);
        let chasing = open_hits > 0 && beside_hits.contains(square);
        shot_times[square] = Some(ShotTime { turn, time, chasing });
        time += usize::from(!chasing);
        if shot.answer.is_hit() {
            open_hits += 1;
            beside_hits = beside_hits | neighbours(rules, [square].into_iter(), rules.diagonals());
        }
        if let Answer::Sank { size, .. } = shot.answer {
            open_hits = open_hits.saturating_sub(size);
        }
    }
    (shot_times, time)
}

/// The times for the berths that no shot had reached when the game ended, which are the best hiding
/// places. We finish the hunt as the textbook would, always firing at the square that most open
/// berths cross.
fn rest_of_hunt(rules: Rules, fleet: &BerthMap, is_open: impl Fn(Berth) -> bool) -> BerthMap {
    let mut open: Vec<Berth> = fleet.berths().iter().copied().filter(|&b| is_open(b)).collect();
    let mut times = fleet.with(|_| 0.0);
    let mut crossings = crossings(rules, &open);
    // Ties must not fall the same way in every game.
    let mut order: Vec<usize> = (0..rules.area()).collect();
    Random::new(open.len() as u64).shuffle(&mut order);
    let mut time = 0.0;
    while let Some(&shot) = order.iter().max_by_key(|&&square| crossings[square])
        && !open.is_empty()
    {
        for berth in open.extract_if(.., |berth| berth.squares().any(|square| square == shot)) {
            berth.squares().for_each(|square| crossings[square] -= 1);
            times[berth] = time;
        }
        time += 1.0;
    }
    times
}

/// For each square, how many of the berths cover it.
fn crossings(rules: Rules, berths: &[Berth]) -> Vec<usize> {
    let mut crossings = vec![0; rules.area()];
    berths.iter().flat_map(|berth| berth.squares()).for_each(|square| crossings[square] += 1);
    crossings
}
