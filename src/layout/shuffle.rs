//! Makes a new layout from a legal one, by moving its ships about.

use super::moving::{mix, move_ships};
use super::uniform::random_berths;
use super::{Berth, BerthMap, Bitboard, berths, with_random_bows};
use crate::game::{Position, Rules};
use crate::support::Random;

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
    let mut totals = preference.clone();
    let mut total = 0.0;
    for &berth in preference.berths() {
        total += preference[berth];
        totals[berth] = total;
    }
    move_ships(rules, &mut layout, WEIGHTED_MOVES_A_SHIP, |_, size| {
        let berths = preference.berths_of_size(size);
        let first = *berths.first()?;
        let last = *berths.last()?;
        let start = totals[first] - preference[first];
        let drawn = start + random.fraction() * (totals[last] - start);
        berths.get(berths.partition_point(|&berth| totals[berth] <= drawn)).copied()
    });
    Some(layout)
}
