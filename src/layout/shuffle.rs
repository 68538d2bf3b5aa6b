//! Turns one legal layout into another.

use super::{Berth, Bitboard, berths, with_random_bows};
use crate::game::{Coord, Position, Rules};
use crate::support::Random;

const MOVES_A_SHIP: usize = 1_000;

/// The last resort for a fleet that the search cannot fit: a legal layout, turned or
/// mirrored, with its ships then moved at random.
pub fn disguised(
    rules: Rules,
    sizes: &[usize],
    layout: &[Position],
    random: &mut Random,
) -> Vec<Position> {
    let symmetry = random.below(8);
    let choices: Vec<Vec<Berth>> =
        sizes.iter().map(|&size| berths(rules, size, &Bitboard::default())).collect();
    let mut turned = Vec::new();
    for (&size, position) in sizes.iter().zip(layout) {
        let squares = position.squares(size).map(|square| turn(square, symmetry, rules));
        turned.extend(Berth::on(rules, squares));
    }
    stir(rules, &mut turned, &choices, random);
    with_random_bows(rules, &turned, random)
}

/// One of the eight rotations and reflections of the grid.
fn turn(square: Coord, symmetry: usize, rules: Rules) -> Coord {
    let last = rules.size() - 1;
    let x = if symmetry & 1 == 0 { square.x } else { last - square.x };
    let y = if symmetry & 2 == 0 { square.y } else { last - square.y };
    if symmetry & 4 == 0 { Coord::new(x, y) } else { Coord::new(y, x) }
}

/// Moves the ships until any berth among a ship's choices is as likely as any other.
pub fn stir(rules: Rules, layout: &mut [Berth], choices: &[Vec<Berth>], random: &mut Random) {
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
