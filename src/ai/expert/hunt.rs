//! Plans the search for the ships that have not been hit yet.
//!
//! The likeliest square now may leave gaps that cost several shots later. So the whole hunt
//! is played out on paper, once for each lattice, and the cheapest plan is followed.

use super::lattices::{Lattice, lattices};
use crate::ai::belief::Belief;
use crate::ai::power;
use crate::game::Rules;
use crate::layout::{Berth, bits};

/// A berth attracts shots this much less for each square that its ship has over the smallest.
const PULL_A_SQUARE: f64 = 0.52;
/// Ships of one square are found by luck alone, wherever we fire.
const PULL_OF_A_SINGLE: f64 = 0.01;
/// What a shot costs while any ship is hidden, while the smallest is, and for each square of
/// the others that is. Finding any ship early pays: its squares are then searched for free.
const COST_WHILE_ANY: f64 = 0.3;
const COST_WHILE_SMALLEST: f64 = 0.7;
const COST_A_HIDDEN_SQUARE: f64 = 0.02;

/// Pulls are whole numbers up to this, so that taking them away leaves exactly nothing.
const STRONGEST_PULL: f64 = 50_000.0;
/// A square's key is its pull times this, plus its rank. One `max` then also breaks ties.
const RANKS: i32 = 1024;

/// A berth where a hidden ship may be.
struct Spot {
    berth: Berth,
    /// Which of [`Hunt::quarry`] would lie there.
    quarry: usize,
    /// The chance that a given one of those ships does.
    chance: f64,
    pull: i32,
}

/// The ships of one size that may be hidden.
struct Quarry {
    size: usize,
    count: usize,
    /// The chance that a given one of them is.
    hidden: f64,
}

pub struct Hunt<'a> {
    rules: Rules,
    order: &'a [usize],
    /// Smallest first.
    quarry: Vec<Quarry>,
    spots: Vec<Spot>,
    /// For each square, `words` words with a bit for each spot that covers it.
    covering: Vec<u64>,
    words: usize,
    /// For each square, the pull of all those spots.
    pull: Vec<i32>,
}

/// The shots that would find every hidden ship.
pub struct Plan {
    pub shots: Vec<usize>,
    /// Roughly, the number of them that will be needed.
    pub cost: f64,
}

impl<'a> Hunt<'a> {
    /// `None` if no ship is hidden. `order` breaks ties.
    pub fn new(belief: &Belief, order: &'a [usize]) -> Option<Hunt<'a>> {
        let rules = belief.stories.rules;
        let (mut quarry, mut spots) = (Vec::<Quarry>::new(), Vec::new());
        let (mut weights, mut on_square) = (Vec::new(), vec![0.0; rules.area()]);
        for (claim, group) in belief.stories.groups.iter().enumerate() {
            let (size, count) = (group.size, group.count);
            let hidden = belief.ships_on[claim].iter().sum::<f64>() / count as f64;
            if hidden < 1e-6 {
                continue;
            }
            let above_smallest = size - smallest_long(&quarry).unwrap_or(size);
            let appeal =
                if size == 1 { PULL_OF_A_SINGLE } else { power(PULL_A_SQUARE, above_smallest) };
            for (berth, ships) in belief.berths_of(claim).filter(|&(_, ships)| ships > 0.0) {
                spots.push(Spot {
                    berth,
                    quarry: quarry.len(),
                    chance: ships / count as f64,
                    pull: 0,
                });
                weights.push(ships * appeal);
                berth.squares().for_each(|square| on_square[square] += ships * appeal);
            }
            quarry.push(Quarry { size, count, hidden });
        }
        let scale = STRONGEST_PULL / on_square.into_iter().fold(0.0, f64::max);
        let words = spots.len().div_ceil(64);
        let (mut covering, mut pull) = (vec![0; words * rules.area()], vec![0; rules.area()]);
        for (index, (spot, weight)) in spots.iter_mut().zip(weights).enumerate() {
            spot.pull = (1 + (weight * scale) as i32) * RANKS;
            for square in spot.berth.squares() {
                covering[square * words + index / 64] |= 1 << (index % 64);
                pull[square] += spot.pull;
            }
        }
        (!spots.is_empty()).then_some(Hunt { rules, order, quarry, spots, covering, words, pull })
    }

    pub fn best_plan(&self) -> Option<Plan> {
        let lattices =
            lattices(self.rules, smallest_long(&self.quarry).unwrap_or(1), self.quarry.len() > 1);
        lattices
            .iter()
            .map(|lattice| self.play_out(lattice))
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// How much of a shot is lost to the hunt if `square` is fired at before the plan:
    /// 0 if the hunt would have liked it anyway, 1 if it learns nothing.
    pub fn waste(&self, square: usize, plan: &Plan) -> f64 {
        if self.pull[square] == 0 {
            return 1.0;
        }
        let mut paper = Paper::new(self);
        let rest = plan.shots.iter().filter(|&&shot| shot != square);
        [square].iter().chain(rest).for_each(|&shot| paper.fire(shot, |_| {}));
        (paper.plan.cost - plan.cost).clamp(0.0, 1.0)
    }

    /// Fires at the square with the strongest pull, again and again, until no spot is left.
    fn play_out(&self, lattice: &Lattice) -> Plan {
        let mut keys = vec![0; self.pull.len()];
        for (rank, &square) in (0..RANKS).rev().zip(self.order) {
            keys[square] = self.pull[square] * lattice[square] + rank;
        }
        let mut paper = Paper::new(self);
        while let Some(key @ RANKS..) = keys.iter().copied().max() {
            paper.fire(self.order[(RANKS - 1 - key % RANKS) as usize], |spot| {
                spot.berth.squares().for_each(|square| keys[square] -= spot.pull * lattice[square]);
            });
        }
        paper.plan
    }
}

/// The smallest size that a lattice can help with.
fn smallest_long(quarry: &[Quarry]) -> Option<usize> {
    quarry.iter().map(|ships| ships.size).find(|&size| size > 1)
}

/// A hunt in progress, on paper.
struct Paper<'a> {
    hunt: &'a Hunt<'a>,
    /// A bit for each spot that no shot has met.
    untouched: Vec<u64>,
    /// For each quarry, the chance that a given one of its ships is still hidden.
    hidden: Vec<f64>,
    plan: Plan,
}

impl<'a> Paper<'a> {
    fn new(hunt: &'a Hunt) -> Paper<'a> {
        Paper {
            hunt,
            untouched: vec![u64::MAX; hunt.words],
            hidden: hunt.quarry.iter().map(|ships| ships.hidden).collect(),
            plan: Plan { shots: Vec::with_capacity(hunt.pull.len()), cost: 0.0 },
        }
    }

    /// Adds a shot to the plan, and calls `on_met` for each spot that it is the first to meet.
    fn fire(&mut self, square: usize, mut on_met: impl FnMut(&Spot)) {
        let Hunt { quarry, spots, covering, words, .. } = self.hunt;
        let mut any_met = false;
        for (word, (untouched, covering)) in
            self.untouched.iter_mut().zip(&covering[square * words..]).enumerate()
        {
            for spot in bits(*untouched & covering).map(|bit| &spots[64 * word + bit]) {
                self.hidden[spot.quarry] -= spot.chance;
                on_met(spot);
                any_met = true;
            }
            *untouched &= !covering;
        }
        if !any_met {
            return; // Nobody would fire this shot.
        }
        let (mut all_found, mut hidden_squares) = (1.0, 0.0);
        for (index, (ships, hidden)) in quarry.iter().zip(&self.hidden).enumerate() {
            all_found *= power(1.0 - hidden, ships.count);
            hidden_squares +=
                if index > 0 { hidden * (ships.count * ships.size) as f64 } else { 0.0 };
        }
        self.plan.shots.push(square);
        self.plan.cost += COST_WHILE_ANY * (1.0 - all_found)
            + COST_WHILE_SMALLEST * self.hidden[0]
            + COST_A_HIDDEN_SQUARE * hidden_squares;
    }
}
