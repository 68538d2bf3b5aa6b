//! Layouts in which every legal one has the same chance.

use super::{Berth, Bitboard, berths, crowded, keep_out, shuffle};
use crate::game::{Position, Rules, spare_squares};
use crate::support::Random;

/// Ships drawn before a fleet counts as too crowded for plain luck.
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
        let mut packed = crowded::pack(rules, sizes, blocked, spare, random)?;
        shuffle::stir(rules, &mut packed, &choices, random);
        Some(packed)
    })
}

/// Draws every ship from its choices, and starts the whole fleet again on a clash. Drawing
/// only the clashing ship again would favour layouts in which the last ships have little room.
/// `claims` gives the squares that a ship forbids to the others.
pub fn redraw_until_legal(
    choices: &[Vec<Berth>],
    random: &mut Random,
    claims: impl Fn(Berth) -> Bitboard,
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
            taken = taken | claims(berth);
        }
    }
    None
}

/// Makes either end of each berth the bow.
pub fn with_random_bows(rules: Rules, layout: &[Berth], random: &mut Random) -> Vec<Position> {
    layout.iter().map(|berth| berth.position(rules, random.below(2) == 1)).collect()
}
