//! Layouts in which every legal one has the same chance.

use super::{Berth, Bitboard, berths, keep_out, moving, packing};
use crate::game::{Position, Rules, spare_squares};
use crate::support::Random;

/// How many ships we draw at random before we decide that the fleet is too crowded for that, and
/// pack it by a search.
const MOST_DRAWS: usize = 1_000_000;

/// What to say when a search comes back empty.
pub fn no_layout(rules: Rules) -> String {
    let apart = if rules.touching() { "" } else { " without ships touching" };
    format!("the search found no layout for this fleet{apart}: use fewer ships or a larger grid")
}

/// A position for each size, clear of the ships on `blocked`, or `None` if the search finds none.
/// Every legal layout is equally likely, unless the fleet is very crowded.
pub fn random_layout(
    rules: Rules,
    sizes: &[usize],
    blocked: &Bitboard,
    random: &mut Random,
) -> Option<Vec<Position>> {
    let layout = random_berths(rules, sizes, blocked, random)?;
    Some(with_random_bows(rules, &layout, random))
}

/// Like [`random_layout`], but it does not yet choose which end of each ship is the bow.
pub fn random_berths(
    rules: Rules,
    sizes: &[usize],
    blocked: &Bitboard,
    random: &mut Random,
) -> Option<Vec<Berth>> {
    let spare = spare_squares(sizes, rules)?.checked_sub(blocked.count())?;
    let closed = keep_out(rules, blocked);
    let choices: Vec<Vec<Berth>> = sizes.iter().map(|&size| berths(rules, size, &closed)).collect();
    if choices.iter().any(Vec::is_empty) {
        return None;
    }
    redraw_until_legal(&choices, random, |berth| berth.keep_out(rules)).or_else(|| {
        let mut packed = packing::pack(rules, sizes, blocked, spare, random)?;
        moving::mix(rules, &mut packed, &choices, random);
        Some(packed)
    })
}

/// Draws every ship from its choices, and starts the whole fleet again on a clash. Drawing
/// only the clashing ship again would favour layouts in which the last ships have little room.
/// `forbids` gives the squares that a ship forbids to the others.
pub fn redraw_until_legal(
    choices: &[Vec<Berth>],
    random: &mut Random,
    forbids: impl Fn(Berth) -> Bitboard,
) -> Option<Vec<Berth>> {
    let mut layout = Vec::new();
    let mut taken = Bitboard::default();
    for _ in 0..MOST_DRAWS {
        let Some(next_choices) = choices.get(layout.len()) else {
            return Some(layout);
        };
        let berth = random.pick(next_choices)?;
        if berth.meets(&taken) {
            layout.clear();
            taken = Bitboard::default();
        } else {
            layout.push(berth);
            taken = taken | forbids(berth);
        }
    }
    None
}

/// Makes either end of each berth the bow.
pub fn with_random_bows(rules: Rules, layout: &[Berth], random: &mut Random) -> Vec<Position> {
    layout.iter().map(|berth| berth.position(rules, random.below(2) == 1)).collect()
}
