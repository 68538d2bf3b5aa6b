//! A bounded search for fleets that nearly fill the grid.
//!
//! It tiles the grid in reading order: the first free square either starts a ship or stays
//! empty. A bad early choice can cost a search dearly, so it restarts often.

use super::{Berth, Bitboard, berths, keep_out};
use crate::game::Direction::{East, South, SouthEast};
use crate::game::Rules;
use crate::support::Random;

const RESTARTS: usize = 300;
const STEPS_A_RESTART: usize = 20_000;

/// A berth, and the squares that it has to itself.
type Tile = (Berth, Bitboard);

struct Packing<'a> {
    /// For each square, the tiles that begin there, in the order to try them.
    starting_at: &'a [Vec<Tile>],
    /// For each size, how many ships still need a berth.
    wanted: Vec<usize>,
    ships_left: usize,
    placed: Vec<Berth>,
    steps_left: usize,
}

/// A berth for each size that leaves at most `spare` squares empty, or `None` when the work runs out.
pub fn pack(
    rules: Rules,
    sizes: &[usize],
    blocked: &Bitboard,
    spare: usize,
    random: &mut Random,
) -> Option<Vec<Berth>> {
    let mut wanted = vec![0; rules.size() + 1];
    for &size in sizes {
        wanted[size] += 1;
    }
    let mut starting_at = vec![Vec::new(); rules.area()];
    for size in (1..wanted.len()).filter(|&size| wanted[size] > 0) {
        for berth in berths(rules, size, &keep_out(rules, blocked)) {
            starting_at[berth.first()].push(tile(rules, berth));
        }
    }
    for restart in 0..RESTARTS {
        for choices in &mut starting_at {
            order_choices(choices, restart, random);
        }
        let mut packing = Packing {
            starting_at: &starting_at,
            wanted: wanted.clone(),
            ships_left: sizes.len(),
            placed: Vec::new(),
            steps_left: STEPS_A_RESTART,
        };
        if packing.fill(0, blocked, spare) {
            return sizes.iter().map(|&size| packing.take(size)).collect();
        }
    }
    None
}

/// The squares that a ship on this berth uses up. If ships may not touch, those include the squares
/// to its right and below it, which keeps a gap between any two.
fn tile(rules: Rules, berth: Berth) -> Tile {
    let mut squares = Bitboard::of(berth.squares());
    let ways: &[_] = if rules.touching() { &[] } else { &[East, SouthEast, South] };
    for &way in ways {
        let beside = berth.squares().filter_map(|square| rules.walk(rules.coord(square), way, 1));
        squares = squares.with(beside.map(|square| rules.index(square)));
    }
    (berth, squares)
}

/// Orders the berths to try at one square. One restart in five tries them at random, which gives
/// varied layouts. The others try long or parallel ships first, which packs more tightly.
fn order_choices(choices: &mut [Tile], restart: usize, random: &mut Random) {
    random.shuffle(choices);
    let longest_first = |(berth, _): &Tile| std::cmp::Reverse(berth.size());
    match restart % 5 {
        0 => {}
        1 => choices.sort_by_key(longest_first),
        2 => choices.sort_by_key(|tile| (tile.0.axis() > 1, longest_first(tile))),
        3 => choices.sort_by_key(|tile| (tile.0.axis(), longest_first(tile))),
        _ => choices.sort_by_key(|tile| tile.0.axis()),
    }
}

impl Packing<'_> {
    /// Places the remaining ships from `square` on, leaving at most `spare` squares empty.
    fn fill(&mut self, square: usize, taken: &Bitboard, spare: usize) -> bool {
        if self.ships_left == 0 {
            return true;
        }
        let free = (square..self.starting_at.len()).find(|&next| !taken.contains(next));
        let (Some(square), 1..) = (free, self.steps_left) else {
            return false;
        };
        self.steps_left -= 1;
        for &(berth, ref squares) in &self.starting_at[square] {
            if self.wanted[berth.size()] == 0 || squares.meets(taken) {
                continue;
            }
            self.wanted[berth.size()] -= 1;
            self.ships_left -= 1;
            if self.fill(square + 1, &(*taken | *squares), spare) {
                self.placed.push(berth);
                return true;
            }
            self.wanted[berth.size()] += 1;
            self.ships_left += 1;
        }
        spare > 0 && self.fill(square + 1, taken, spare - 1)
    }

    fn take(&mut self, size: usize) -> Option<Berth> {
        let index = self.placed.iter().position(|berth| berth.size() == size)?;
        Some(self.placed.swap_remove(index))
    }
}
