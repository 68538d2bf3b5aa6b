//! Layouts in which some berths are liked more than others.

use super::shuffle::move_ships;
use super::uniform::random_berths;
use super::{Berth, Bitboard, Chart};
use crate::game::Rules;
use crate::support::Random;

/// Offers to each ship. On any but a crowded grid, far fewer would forget the first layout.
const MOVES_A_SHIP: usize = 50;

/// A berth for each size, or `None` if the search finds no layout. A layout's chance is in
/// proportion to the product of its berths' `liking`.
pub fn weighted_layout(
    rules: Rules,
    sizes: &[usize],
    liking: &Chart,
    random: &mut Random,
) -> Option<Vec<Berth>> {
    let mut layout = random_berths(rules, sizes, &Bitboard::default(), random)?;
    settle(rules, &mut layout, liking, random);
    Some(layout)
}

/// Turns any legal layout into such a one.
pub fn settle(rules: Rules, layout: &mut [Berth], liking: &Chart, random: &mut Random) {
    let (mut totals, mut total) = (liking.clone(), 0.0);
    for &berth in liking.berths() {
        total += liking[berth];
        totals[berth] = total;
    }
    move_ships(rules, layout, MOVES_A_SHIP, |_, size| {
        let berths = liking.berths_of_size(size);
        let (first, last) = (*berths.first()?, *berths.last()?);
        let start = totals[first] - liking[first];
        let drawn = start + random.fraction() * (totals[last] - start);
        berths.get(berths.partition_point(|&berth| totals[berth] <= drawn)).copied()
    });
}
