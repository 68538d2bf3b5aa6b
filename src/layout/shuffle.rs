//! Makes a new layout from a legal one, by moving one ship at a time to a free berth.
//! Every step leaves the layout legal, so this works however crowded the grid is.

use super::uniform::random_berths;
use super::{Berth, BerthMap, Bitboard, berths, with_random_bows};
use crate::game::{Position, Rules};
use crate::support::Random;

/// How often each ship is offered a move in a crowded grid, where most offers are blocked.
const MOVES_A_SHIP: usize = 1_000;
/// How often each ship is offered a move by [`weighted_layout`]. Unless the grid is crowded, that
/// leaves no trace of where it began.
const WEIGHTED_MOVES_A_SHIP: usize = 50;

/// A layout for a fleet that the search could not fit, made from one that is known to be legal,
/// such as the player's. It is turned or mirrored, and its ships are then moved at random.
pub fn rearranged(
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
        turned
            .extend(Berth::on(rules, position.squares(size)).map(|at| at.turned(rules, symmetry)));
    }
    mix(rules, &mut turned, &choices, random);
    with_random_bows(rules, &turned, random)
}

/// Moves the ships at random, until any berth among a ship's `choices` is as likely as any other.
pub fn mix(rules: Rules, layout: &mut [Berth], choices: &[Vec<Berth>], random: &mut Random) {
    move_ships(rules, layout, MOVES_A_SHIP, |ship, _| random.pick(&choices[ship]));
}

/// Offers one ship after another a berth, and moves it there if that is free.
/// `offer` is given the ship's number and size.
fn move_ships(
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

/// A berth for each size, or `None` if the search finds no layout. A layout's chance is in
/// proportion to the product of its berths' `preference`.
pub fn weighted_layout(
    rules: Rules,
    sizes: &[usize],
    preference: &BerthMap,
    random: &mut Random,
) -> Option<Vec<Berth>> {
    let mut layout = random_berths(rules, sizes, &Bitboard::default(), random)?;
    // Running totals let one random number pick a berth in proportion to its preference.
    let (mut totals, mut total) = (preference.clone(), 0.0);
    for &berth in preference.berths() {
        total += preference[berth];
        totals[berth] = total;
    }
    move_ships(rules, &mut layout, WEIGHTED_MOVES_A_SHIP, |_, size| {
        let berths = preference.berths_of_size(size);
        let (first, last) = (*berths.first()?, *berths.last()?);
        let start = totals[first] - preference[first];
        let drawn = start + random.fraction() * (totals[last] - start);
        berths.get(berths.partition_point(|&berth| totals[berth] <= drawn)).copied()
    });
    Some(layout)
}
