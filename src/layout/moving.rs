//! Moves the ships of a legal layout, one at a time, to free berths. Every step leaves the layout
//! legal, so this works however crowded the grid is.

use super::{Berth, Bitboard};
use crate::game::Rules;
use crate::support::Random;

/// How often each ship is offered a move in a crowded grid, where most offers are blocked.
const MOVES_A_SHIP: usize = 1_000;

/// Moves the ships at random, until any berth among a ship's `choices` is as likely as any other.
pub fn mix(rules: Rules, layout: &mut [Berth], choices: &[Vec<Berth>], random: &mut Random) {
    move_ships(rules, layout, MOVES_A_SHIP, |ship, _| random.pick(&choices[ship]));
}

/// Offers one ship after another a berth, and moves it there if that is free.
/// `offer` is given the ship's number and size.
pub fn move_ships(
    rules: Rules,
    layout: &mut [Berth],
    rounds: usize,
    mut offer: impl FnMut(usize, usize) -> Option<Berth>,
) {
    let mut taken = Bitboard::of(layout.iter().flat_map(|berth| berth.squares()));
    for _ in 0..rounds {
        for (ship, berth) in layout.iter_mut().enumerate() {
            let others = taken - Bitboard::of(berth.squares());
            let is_free = |offer: &Berth| {
                !offer.meets(&others)
                    && (rules.touching() || !offer.surroundings(rules).meets(&others))
            };
            if let Some(offer) = offer(ship, berth.size()).filter(is_free) {
                *berth = offer;
                taken = others.with(offer.squares());
            }
        }
    }
}
