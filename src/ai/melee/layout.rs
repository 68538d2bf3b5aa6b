//! Where the expert hides its ships in a melee.

use crate::game::{BATTLESHIP_SIZE, Position, Rules};
use crate::layout::{Berth, Bitboard, berths, neighbours, random_layout, with_random_bows};
use crate::support::Random;

/// From this many players on, the battleship hides along the border.
const CROWD: usize = 5;
/// Squares of open water around the battleship, so that chasing a decoy never leads to it.
const MOAT: usize = 3;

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

    let mut choices = berths(rules, BATTLESHIP_SIZE, &Bitboard::default());
    choices.retain(|&berth| is_good_berth(rules, berth, players));
    let berth = random.pick(&choices)?;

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

/// One end always touches the border, where a line of hits can arrive from one side only.
///
/// In a crowd, stray shots decide the game, and fewest of them land on the border. Among few
/// players it pays more to lie inland, across the ships that rivals will not fire at.
fn is_good_berth(rules: Rules, berth: Berth, players: usize) -> bool {
    let first = rules.coord(berth.first());
    let (line, start) = match berth.axis() {
        0 => (first.y, first.x),
        1 => (first.x, first.y),
        _ => return false,
    };
    let inland = line.min(rules.size() - 1 - line);
    let touches_border = start == 0 || start + BATTLESHIP_SIZE == rules.size();
    touches_border && if players >= CROWD { inland == 0 } else { inland >= 2 }
}
