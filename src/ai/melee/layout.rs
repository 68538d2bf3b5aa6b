//! Where the expert hides its ships in a melee.

use super::crowd;
use crate::game::{BATTLESHIP_SIZE, Position, Rules};
use crate::layout::{
    Berth, Bitboard, Chart, border, neighbours, random_layout, weighted_layout, with_random_bows,
};
use crate::support::Random;

/// The extra liking for the border in a full crowd. Fewest stray shots land there; but a rival who
/// knew of a stronger habit would look there first.
const BORDER_IN_A_CROWD: f64 = 3.0;
/// Squares of open water around the battleship, so that chasing a decoy does not lead to it.
const MOAT: usize = 2;

/// How often the battleship takes a berth, relative to the others.
pub fn liking(rules: Rules, players: usize) -> impl Fn(Berth) -> f64 {
    let border = border(rules);
    move |berth| 1.0 + if berth.within(&border) { BORDER_IN_A_CROWD * crowd(players) } else { 0.0 }
}

/// `None` if the fleet is too crowded to leave any choice.
pub fn choose(
    rules: Rules,
    sizes: &[usize],
    players: usize,
    random: &mut Random,
) -> Option<Vec<Position>> {
    let index = sizes.iter().position(|&size| size == BATTLESHIP_SIZE)?;
    let mut decoys = sizes.to_vec();
    decoys.remove(index);

    let liking = Chart::level(rules, &[BATTLESHIP_SIZE]).with(liking(rules, players));
    let berth = weighted_layout(rules, &[BATTLESHIP_SIZE], &liking, random)?[0];

    // Keep as much of the moat as leaves the decoys twice the room they need.
    let needed = 2 * decoys.iter().sum::<usize>();
    let mut blocked = Bitboard::of(berth.squares());
    for _ in 0..MOAT {
        let wider = blocked | neighbours(rules, blocked.iter(), true);
        if wider.count() + needed <= rules.area() {
            blocked = wider;
        }
    }
    let mut layout = random_layout(rules, &decoys, &blocked, random)?;
    layout.insert(index, with_random_bows(rules, &[berth], random)[0]);
    Some(layout)
}
