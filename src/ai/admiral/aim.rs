//! How the admiral picks a square, so that no berth is searched late in every game.
//!
//! Always firing at the likeliest square is quick on average, but the same berths are always left
//! for last, and anyone with this code can find them. Three things prevent that: luck, a lattice,
//! and amends. Each is a factor on a square's *pull*, which is how much the hidden ships draw a
//! shot there.

use crate::ai::belief::Belief;
use crate::ai::expert::{CERTAIN, WORTH_CHASING};
use crate::ai::power;
use crate::game::Coord;
use crate::layout::{Berth, BerthMap, Bitboard, neighbours};
use crate::support::Random;

/// Ships of one size count as hidden while we expect that more than this many have not been hit.
const HIDDEN: f64 = 0.3;
/// A short ship is the hardest to find, so each square of length beyond the shortest multiplies a
/// berth's pull by this. The expert's hunt keeps its own numbers, as its games must never change.
const PULL_A_SQUARE: f64 = 0.55;
/// A one-square ship has little pull, because it is found by luck alone, wherever we fire.
const PULL_OF_A_SINGLE: f64 = 0.01;
/// The most that luck changes a square's score, in the hunt and in finishing a ship.
const HUNTING_LUCK: f64 = 0.2;
const FINISHING_LUCK: f64 = 0.14;
/// The factor for a square of the lattice. It is strong enough to keep the hunt there, and weak
/// enough to give way to what the dossier is sure of.
const LATTICE: f64 = 2.0;
/// A miss beside a wounded ship also hunts. These say how much that counts, on and off the lattice.
const FREE_SEARCH_ON: f64 = 1.3;
const FREE_SEARCH_OFF: f64 = 0.45;

pub struct Aim<'a> {
    /// The preference for berths that the admiral assumes of a stranger.
    safe: &'a BerthMap,
    /// Whether the smallest kind of ship in the fleet has yet to be found.
    pub smallest_is_hidden: bool,
    /// Whether ships of more than one size have yet to be found.
    several_are_hidden: bool,
    /// The length of the shortest hidden ship that has more than one square.
    shortest: usize,
    /// For each square, a number from -1 to 1 that the seed fixes for the whole game.
    luck: Vec<f64>,
    /// The squares of a pattern that no two-square ship can slip through. The seed shifts it.
    lattice: Bitboard,
}

impl<'a> Aim<'a> {
    pub fn new(belief: &Belief, safe: &'a BerthMap, seed: u64) -> Aim<'a> {
        let rules = belief.stories.rules;
        let hidden: Vec<usize> = (belief.stories.groups.iter().zip(&belief.ships_on))
            .filter(|(_, ships_on)| ships_on.iter().sum::<f64>() > HIDDEN)
            .map(|(group, _)| group.size)
            .collect();
        let shortest = hidden.iter().copied().find(|&size| size > 1).unwrap_or(1);

        let mut random = Random::numbered(seed, 2 + rules.area());
        let column = random.below(2);
        let row = random.below(2);
        // A diagonal ship stays on one colour of a chequerboard, so it takes a denser pattern.
        let in_lattice = |at: &Coord| {
            if rules.diagonals() {
                at.x % 2 != column || at.y % 2 != row
            } else {
                (at.x + at.y) % 2 == column
            }
        };
        let lattice = rules.squares().filter(|at| shortest == 2 && in_lattice(at));
        Aim {
            safe,
            smallest_is_hidden: hidden.contains(&safe.smallest_size()),
            several_are_hidden: hidden.len() > 1,
            shortest,
            luck: rules.squares().map(|_| 2.0 * random.fraction() - 1.0).collect(),
            lattice: Bitboard::of(lattice.map(|at| rules.index(at))),
        }
    }

    /// A square beside a wreck is crossed by few berths, so a plain hunt leaves it for last, and
    /// the opponent chose where the wrecks are. So we give each square back the pull that it lost
    /// to the hits and to the misses beside them.
    fn amends(&self, belief: &Belief) -> Vec<f64> {
        let rules = belief.stories.rules;
        let wrecks = &belief.wrecks;
        let safe = self.safe;
        let pull_avoiding = |blocked: Bitboard| {
            self.pull(belief.stories.groups.iter().flat_map(|group| {
                let berths = safe.berths_of_size(group.size);
                let share = group.count as f64 / berths.len() as f64;
                let open = berths.iter().filter(move |berth| !berth.meets(&blocked));
                open.map(move |&berth| (berth, share * safe[berth]))
            }))
        };
        let beside = neighbours(rules, wrecks.hits.iter(), rules.diagonals());
        let left = pull_avoiding(wrecks.hits | (beside & wrecks.misses));
        let at_first = pull_avoiding(Bitboard::default());
        let in_full = at_first.iter().zip(left).map(|(at_first, left)| at_first / left.max(1e-9));
        // Amends cost shots on average. They are made in full only when one kind of ship is left.
        in_full.map(|amends| if self.several_are_hidden { amends.sqrt() } else { amends }).collect()
    }

    /// The next `count` shots at the hidden ships, each chosen as if those before it had missed.
    pub fn fair_hunt(&self, belief: &Belief, count: usize) -> Vec<usize> {
        let amends = self.amends(belief);
        let mut berths: Vec<(Berth, f64)> = belief.hidden_berths().collect();
        let next = || {
            let shot = best(&self.pull(berths.iter().copied()), 0.0, |square| {
                let lattice = if self.lattice.contains(square) { LATTICE } else { 1.0 };
                lattice * amends[square] * (1.0 + HUNTING_LUCK * self.luck[square])
            })?;
            berths.retain(|(berth, _)| berth.squares().all(|square| square != shot));
            Some(shot)
        };
        std::iter::from_fn(next).take(count).collect()
    }

    /// A certain hit, or else a shot at a wounded ship. `None` if there is neither.
    pub fn finishing_shot(&self, belief: &Belief) -> Option<usize> {
        let pull = self.pull(belief.hidden_berths());
        let strongest = pull.iter().copied().fold(1e-9, f64::max);
        let factor = |square: usize| {
            let free = if self.lattice.contains(square) { FREE_SEARCH_ON } else { FREE_SEARCH_OFF };
            (1.0 + free * pull[square] / strongest) * (1.0 + FINISHING_LUCK * self.luck[square])
        };
        let certain = belief.chances().iter().position(|&chance| chance > CERTAIN);
        certain.or_else(|| best(&belief.wounded_chances(), WORTH_CHASING, factor))
    }

    /// Each square's pull, given the number of ships that is expected on each berth.
    fn pull(&self, berths: impl Iterator<Item = (Berth, f64)>) -> Vec<f64> {
        let mut pull = vec![0.0; self.luck.len()];
        for (berth, ships) in berths {
            let weight = match berth.size() {
                1 => PULL_OF_A_SINGLE,
                size => power(PULL_A_SQUARE, size.saturating_sub(self.shortest)),
            };
            berth.squares().for_each(|square| pull[square] += ships * weight);
        }
        pull
    }
}

/// Of the squares whose value is above `least`, the best when the value is multiplied by `factor`.
fn best(values: &[f64], least: f64, factor: impl Fn(usize) -> f64) -> Option<usize> {
    let score = |square: usize| values[square] * factor(square);
    let squares = (0..values.len()).filter(|&square| values[square] > least);
    squares.max_by(|&a, &b| score(a).total_cmp(&score(b)))
}
