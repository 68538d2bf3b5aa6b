//! Counts the layouts that fit the answers, and how many of them use each berth.
//!
//! The first ships are tried in every berth, against a bitboard of the squares taken.
//! The last two or three are counted without trying them, by sweeps over a [`OverlapTable`].

use super::overlaps::OverlapTable;
use super::stories::Stories;
use super::{Weights, zero_weights};
use crate::game::Rules;
use crate::layout::{Berth, Bitboard};

/// About how many berths [`count`] would look at.
pub fn work(stories: &Stories) -> f64 {
    let mut work = 0.0;
    for story in &stories.list {
        let length = |&claim: &usize| stories.claims[claim].berths.len().max(1) as f64;
        let lengths: Vec<f64> = stories.ships(story).iter().map(length).collect();
        let (tried, swept) =
            lengths.split_at(lengths.len().saturating_sub(most_swept(stories.rules)));
        let sweeps = if swept.len() == 3 || !stories.rules.touching() { 5.0 } else { 1.0 };
        let sweep = swept.iter().sum::<f64>() + stories.rules.area() as f64 / 4.0;
        work += tried.iter().product::<f64>() * sweeps * sweep;
    }
    work
}

/// How many ships can be counted by a sweep. It is three, except where
/// [`OverlapTable::shared_with`] would miss a clash: three diagonal ships can cross in a triangle,
/// and three ships can touch without sharing a square.
fn most_swept(rules: Rules) -> usize {
    if rules.diagonals() || !rules.touching() { 2 } else { 3 }
}

/// The number of layouts, and for each berth of each claim, the number with a ship there.
pub fn count(stories: &Stories) -> (f64, Weights) {
    let mut counter = Counter { stories, uses: zero_weights(stories), ways: 0.0 };
    let mut layouts = 0.0;
    for story in &stories.list {
        counter.ways = story.ways;
        layouts += counter.place_ships(&stories.ships(story), &Bitboard::default());
    }
    (layouts, counter.uses)
}

struct Counter<'a> {
    stories: &'a Stories,
    uses: Weights,
    /// What one layout of the present story counts for.
    ways: f64,
}

/// The berths still free for one ship.
struct Free {
    claim: usize,
    /// Each with its index in the claim.
    berths: Vec<(usize, Berth)>,
    table: OverlapTable,
}

impl Free {
    /// How many of the berths stay free if another ship takes `berth`.
    fn left_by(&self, berth: Berth) -> f64 {
        self.berths.len() as f64 - self.table.overlapping(berth)
    }
}

impl Counter<'_> {
    /// Counts the ways to place `ships` clear of `taken` and of each other.
    fn place_ships(&mut self, ships: &[usize], taken: &Bitboard) -> f64 {
        match *ships {
            [] => self.ways,
            [a, b] => {
                let [a, b] = [a, b].map(|claim| self.free(claim, taken));
                self.credit(&a, |berth| b.left_by(berth));
                self.credit(&b, |berth| a.left_by(berth))
            }
            [a, b, c] if most_swept(self.stories.rules) == 3 => {
                let [a, b, c] = [a, b, c].map(|claim| self.free(claim, taken));
                self.credit(&a, pairs_left(self.stories.rules, &b, &c));
                self.credit(&b, pairs_left(self.stories.rules, &a, &c));
                self.credit(&c, pairs_left(self.stories.rules, &a, &b))
            }
            [first, ref rest @ ..] => {
                let mut total = 0.0;
                for (index, berth) in self.free(first, taken).berths {
                    let layouts =
                        self.place_ships(rest, &(*taken | berth.keep_out(self.stories.rules)));
                    self.uses[first][index] += layouts;
                    total += layouts;
                }
                total
            }
        }
    }

    /// Credits each berth of a ship with the ways it leaves for the others, and adds them up.
    fn credit(&mut self, ship: &Free, ways_left: impl Fn(Berth) -> f64) -> f64 {
        let mut total = 0.0;
        for &(index, berth) in &ship.berths {
            let layouts = self.ways * ways_left(berth);
            self.uses[ship.claim][index] += layouts;
            total += layouts;
        }
        total
    }

    fn free(&self, claim: usize, taken: &Bitboard) -> Free {
        let mut berths: Vec<(usize, Berth)> =
            self.stories.claims[claim].berths.iter().copied().enumerate().collect();
        berths.retain(|(_, berth)| !berth.meets(taken));
        let rules = self.stories.rules;
        let mut table = OverlapTable::new(rules);
        for &(_, berth) in &berths {
            if rules.touching() {
                table.add(berth, 1.0)
            } else {
                table.add_surroundings(rules, berth, 1.0)
            }
        }
        Free { claim, berths, table }
    }
}

/// A function that tells how many legal pairs of `a` and `b` a third ship's berth leaves.
fn pairs_left(rules: Rules, a: &Free, b: &Free) -> impl Fn(Berth) -> f64 {
    // Each berth weighs as much as the number of the other ship's berths that it clashes with.
    let mut clashes = OverlapTable::new(rules);
    let mut all_clashes = 0.0;
    for (ship, other) in [(a, b), (b, a)] {
        for &(_, berth) in &ship.berths {
            let count = other.table.overlapping(berth);
            clashes.add(berth, count);
            all_clashes += count / 2.0;
        }
    }
    let both = a.table.shared_with(&b.table);
    move |berth| {
        // A clash in which both ships overlap `berth` is taken away twice, so add it back.
        let clashes_left = all_clashes - clashes.overlapping(berth) + both.overlapping(berth);
        a.left_by(berth) * b.left_by(berth) - clashes_left
    }
}
