//! Counts the layouts that fit the answers, and how many of them use each place.
//!
//! The first ships are tried in every place, against a bitboard of the squares taken.
//! The last two or three are counted without trying them, by sweeps over a [`Crowd`].

use super::crowd::Crowd;
use super::stories::Stories;
use super::{Weights, zero_weights};
use crate::game::Rules;
use crate::layout::{Bitboard, Place};

/// About how many places [`count`] would look at.
pub fn work(stories: &Stories) -> f64 {
    let mut work = 0.0;
    for story in &stories.list {
        let length = |&claim: &usize| stories.claims[claim].places.len().max(1) as f64;
        let lengths: Vec<f64> = stories.ships(story).iter().map(length).collect();
        let (tried, swept) =
            lengths.split_at(lengths.len().saturating_sub(most_swept(stories.rules)));
        let sweeps = if swept.len() == 3 { 5.0 } else { 1.0 };
        let sweep = swept.iter().sum::<f64>() + stories.rules.area() as f64 / 4.0;
        work += tried.iter().product::<f64>() * sweeps * sweep;
    }
    work
}

/// With diagonals, three ships can cross in a triangle, which [`Crowd::shared_with`] misses.
fn most_swept(rules: Rules) -> usize {
    if rules.diagonals() { 2 } else { 3 }
}

/// The number of layouts, and for each place of each claim, the number with a ship there.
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

/// The places still free for one ship.
struct Free {
    claim: usize,
    /// Each with its index in the claim.
    places: Vec<(usize, Place)>,
    crowd: Crowd,
}

impl Free {
    /// How many of the places stay free if another ship takes `place`.
    fn left_by(&self, place: Place) -> f64 {
        self.places.len() as f64 - self.crowd.overlapping(place)
    }
}

impl Counter<'_> {
    /// Counts the ways to place `ships` clear of `taken` and of each other.
    fn place_ships(&mut self, ships: &[usize], taken: &Bitboard) -> f64 {
        match *ships {
            [] => self.ways,
            [a, b] => {
                let [a, b] = [a, b].map(|claim| self.free(claim, taken));
                self.credit(&a, |place| b.left_by(place));
                self.credit(&b, |place| a.left_by(place))
            }
            [a, b, c] if most_swept(self.stories.rules) == 3 => {
                let [a, b, c] = [a, b, c].map(|claim| self.free(claim, taken));
                self.credit(&a, pairs_left(self.stories.rules, &b, &c));
                self.credit(&b, pairs_left(self.stories.rules, &a, &c));
                self.credit(&c, pairs_left(self.stories.rules, &a, &b))
            }
            [first, ref rest @ ..] => {
                let mut total = 0.0;
                for (index, place) in self.free(first, taken).places {
                    let layouts = self.place_ships(rest, &taken.with(place.squares()));
                    self.uses[first][index] += layouts;
                    total += layouts;
                }
                total
            }
        }
    }

    /// Credits each place of a ship with the ways it leaves for the others, and adds them up.
    fn credit(&mut self, ship: &Free, ways_left: impl Fn(Place) -> f64) -> f64 {
        let mut total = 0.0;
        for &(index, place) in &ship.places {
            let layouts = self.ways * ways_left(place);
            self.uses[ship.claim][index] += layouts;
            total += layouts;
        }
        total
    }

    fn free(&self, claim: usize, taken: &Bitboard) -> Free {
        let mut places: Vec<(usize, Place)> =
            self.stories.claims[claim].places.iter().copied().enumerate().collect();
        places.retain(|(_, place)| !place.meets(taken));
        let mut crowd = Crowd::new(self.stories.rules);
        places.iter().for_each(|&(_, place)| crowd.add(place, 1.0));
        Free { claim, places, crowd }
    }
}

/// A function that tells how many legal pairs of `a` and `b` a third ship's place leaves.
fn pairs_left(rules: Rules, a: &Free, b: &Free) -> impl Fn(Place) -> f64 {
    // Each place weighs as much as the number of the other ship's places that it clashes with.
    let mut clashes = Crowd::new(rules);
    let mut all_clashes = 0.0;
    for (ship, other) in [(a, b), (b, a)] {
        for &(_, place) in &ship.places {
            let count = other.crowd.overlapping(place);
            clashes.add(place, count);
            all_clashes += count / 2.0;
        }
    }
    let both = a.crowd.shared_with(&b.crowd);
    move |place| {
        // A clash in which both ships overlap `place` is taken away twice, so add it back.
        let clashes_left = all_clashes - clashes.overlapping(place) + both.overlapping(place);
        a.left_by(place) * b.left_by(place) - clashes_left
    }
}
