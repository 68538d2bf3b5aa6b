//! Searches the end of the game, once so few layouts are left that we can list them all.
//!
//! A position is a set of layouts, one bit each. A shot splits it by the answer that each layout
//! would give. Its cost is the number of misses still to come, summed over the layouts. Hits are
//! not counted, because they must be fired in any case.

use std::collections::HashMap;

use crate::ai::belief::Belief;
use crate::layout::bits;

const MOST_LAYOUTS: usize = 24;
/// How many positions the search looks at before it gives up.
const MOST_POSITIONS: usize = 3_000;
/// How many of the likeliest squares are tried in each position.
const WIDTH: usize = 4;

/// The shot that leaves the fewest misses, or `None` if the position is too large.
pub fn best_shot(belief: &Belief, order: &[usize]) -> Option<usize> {
    let layouts = Candidates::new(belief, order, MOST_LAYOUTS)?;
    let mut covering = vec![0; layouts.squares.len()];
    for (index, layout) in layouts.list.iter().enumerate() {
        bits(layout.squares).for_each(|square| covering[square] |= 1 << index);
    }
    let mut search = EndgameSearch { layouts: &layouts, covering, known: HashMap::new() };
    let (_, square) = search.best((1 << layouts.list.len()) - 1, 0)?;
    Some(layouts.squares[square])
}

struct EndgameSearch<'a> {
    layouts: &'a Candidates,
    /// For each square, the layouts with a ship on it.
    covering: Vec<u64>,
    /// The cost of each position already solved, by its layouts and its hits.
    known: HashMap<(u64, u64), f64>,
}

impl EndgameSearch<'_> {
    /// The cost of the position with the layouts in `alive` and these `hits`, or `None` once too
    /// many positions have been looked at.
    fn cost(&mut self, alive: u64, hits: u64) -> Option<f64> {
        if alive & alive.wrapping_sub(1) == 0 {
            return Some(0.0); // One layout at most: no more misses.
        }
        if let Some(&cost) = self.known.get(&(alive, hits)) {
            return Some(cost);
        }
        if self.known.len() > MOST_POSITIONS {
            return None;
        }
        let (cost, _) = self.best(alive, hits)?;
        self.known.insert((alive, hits), cost);
        Some(cost)
    }

    /// The least cost, and the square that achieves it.
    fn best(&mut self, alive: u64, hits: u64) -> Option<(f64, usize)> {
        let open =
            bits(alive).fold(0, |all, layout| all | self.layouts.list[layout].squares) & !hits;
        let mut squares: Vec<(usize, f64)> =
            bits(open).map(|square| (square, self.ways(alive & self.covering[square]))).collect();
        squares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let all = self.ways(alive);
        let Some(&(likeliest, found)) = squares.first() else {
            return Some((0.0, 0));
        };
        // A certain hit costs nothing, and may tell something.
        let width = if found == all { 1 } else { WIDTH };
        let mut best = (f64::INFINITY, likeliest);
        for &(square, found) in squares.iter().take(width) {
            let mut cost = all - found;
            for answer in self.split_by_answer(alive & self.covering[square], square, hits) {
                cost += self.cost(answer, hits | 1 << square)?;
            }
            if cost + least_misses(all - found, &squares) < best.0 {
                cost += self.cost(alive & !self.covering[square], hits)?;
                if cost < best.0 {
                    best = (cost, square);
                }
            }
        }
        Some(best)
    }

    /// Splits layouts that have a ship on `square`: those that say HIT, and each kind of SANK.
    fn split_by_answer(&self, mut layouts: u64, square: usize, hits: u64) -> Vec<u64> {
        let sunk_group = |layout: usize| {
            let ships = self.layouts.list[layout].ships.iter();
            ships.filter(|ship| ship.squares & !hits == 1 << square).map(|ship| ship.group).next()
        };
        let mut parts = Vec::new();
        while let Some(answer) = bits(layouts).next().map(sunk_group) {
            let same = bits(layouts)
                .filter(|&layout| sunk_group(layout) == answer)
                .map(|layout| 1 << layout)
                .sum::<u64>();
            parts.push(same);
            layouts &= !same;
        }
        parts
    }

    fn ways(&self, layouts: u64) -> f64 {
        bits(layouts).map(|layout| self.layouts.list[layout].ways).sum()
    }
}

/// A lower bound on the misses that it takes to tell `ways` layouts apart. It supposes that each of
/// the likeliest `squares` finds layouts that no other one does.
fn least_misses(mut ways: f64, squares: &[(usize, f64)]) -> f64 {
    let mut misses = 0.0;
    for &(_, found) in squares {
        ways -= found;
        misses += ways.max(0.0);
    }
    misses
}

/// The open squares that matter are numbered afresh, so that a set of them fits one word.
const MOST_SQUARES: usize = 64;

/// One ship afloat.
#[derive(Clone, Copy)]
struct OpenShip {
    /// Its open squares, one bit for each of [`Candidates::squares`].
    squares: u64,
    /// Ships of one group have one size, which is all that a sinking tells of them.
    group: usize,
}

/// One way for the ships afloat to lie.
#[derive(Clone)]
struct Candidate {
    ships: Vec<OpenShip>,
    /// The squares of all its ships.
    squares: u64,
    /// How many whole layouts it stands for, with the ships named and the wrecks laid.
    ways: f64,
}

/// Every layout that still fits the answers.
struct Candidates {
    /// The grid's number for each of our squares.
    squares: Vec<usize>,
    list: Vec<Candidate>,
}

impl Candidates {
    /// `None` if there are more than `most`. Squares keep the order that they have in `order`.
    fn new(belief: &Belief, order: &[usize], most: usize) -> Option<Candidates> {
        if belief.layouts? > most as f64 {
            return None;
        }
        let chances = belief.chances();
        let squares: Vec<usize> =
            order.iter().copied().filter(|&square| chances[square] > 0.0).collect();
        if squares.len() > MOST_SQUARES {
            return None;
        }
        let mut bit_of = vec![0u64; chances.len()];
        for (bit, &square) in squares.iter().enumerate() {
            bit_of[square] = 1 << bit;
        }
        let stories = &belief.stories;
        let mut list = Vec::new();
        for story in &stories.list {
            let mut layouts = vec![Candidate { ships: Vec::new(), squares: 0, ways: story.ways }];
            for claim in stories.ships(story) {
                let possible = belief.berths_of(claim).filter(|&(_, ships)| ships > 0.0);
                let masks =
                    possible.map(|(berth, _)| berth.squares().map(|square| bit_of[square]).sum());
                let group = stories.claims[claim].group;
                layouts = masks
                    .flat_map(|squares| with_ship(&layouts, OpenShip { squares, group }))
                    .collect();
            }
            list.extend(layouts);
        }
        Some(Candidates { squares, list })
    }
}

/// Those of the layouts that have room for the ship, with the ship added.
fn with_ship(layouts: &[Candidate], ship: OpenShip) -> impl Iterator<Item = Candidate> {
    layouts.iter().filter(move |layout| layout.squares & ship.squares == 0).map(move |layout| {
        Candidate {
            ships: [&layout.ships[..], &[ship]].concat(),
            squares: layout.squares | ship.squares,
            ways: layout.ways,
        }
    })
}
