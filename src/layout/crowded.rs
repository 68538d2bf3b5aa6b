//! A bounded search for fleets that nearly fill the grid.
//!
//! It tiles the grid in reading order: the first free square either starts a ship or stays
//! empty. A bad early choice can cost a search dearly, so it restarts often.

use super::{Berth, Bitboard, berths};
use crate::game::Rules;
use crate::support::Random;

const RESTARTS: usize = 300;
const STEPS_A_RESTART: usize = 20_000;

struct Packing<'a> {
    /// For each square, the berths that begin there, in the order to try them.
    starting_at: &'a [Vec<Berth>],
    /// For each size, how many ships still need a berth.
    wanted: Vec<usize>,
    ships_left: usize,
    placed: Vec<Berth>,
    steps_left: usize,
}

/// A berth for each size, or `None` when the work runs out.
pub fn pack(
    rules: Rules,
    sizes: &[usize],
    blocked: &Bitboard,
    random: &mut Random,
) -> Option<Vec<Berth>> {
    let mut wanted = vec![0; rules.size() + 1];
    for &size in sizes {
        wanted[size] += 1;
    }
    let mut starting_at = vec![Vec::new(); rules.area()];
    for size in (1..wanted.len()).filter(|&size| wanted[size] > 0) {
        for berth in berths(rules, size, blocked) {
            starting_at[berth.first()].push(berth);
        }
    }
    let spare = rules.area() - blocked.count() - sizes.iter().sum::<usize>();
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

/// Early restarts are free-handed, for variety. Later ones mix in tidier orders, which pack better.
fn order_choices(choices: &mut [Berth], restart: usize, random: &mut Random) {
    random.shuffle(choices);
    let longest_first = |berth: &Berth| std::cmp::Reverse(berth.size());
    match restart % 5 {
        0 => {}
        1 => choices.sort_by_key(longest_first),
        2 => choices.sort_by_key(|berth| (berth.axis() > 1, longest_first(berth))),
        3 => choices.sort_by_key(|berth| (berth.axis(), longest_first(berth))),
        _ => choices.sort_by_key(|berth| berth.axis()),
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
        for &berth in &self.starting_at[square] {
            if self.wanted[berth.size()] == 0 || berth.meets(taken) {
                continue;
            }
            self.wanted[berth.size()] -= 1;
            self.ships_left -= 1;
            if self.fill(square + 1, &taken.with(berth.squares()), spare) {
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
