//! Layouts in the styles that people choose, for the arena.

use clap::ValueEnum;

use super::uniform::redraw_until_legal;
use super::{
    Berth, Bitboard, berths, border, neighbours, people_s_liking, random_layout, weighted_layout,
    with_random_bows,
};
use crate::game::{Position, Rules};
use crate::support::Random;

/// Berths looked at before the ship-after-ship search gives up.
const MOST_WORK: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Style {
    /// Every legal layout has the same chance.
    Uniform,
    /// Every ship has a border square.
    Edge,
    /// No two ships touch, even at a corner.
    Apart,
    /// Each ship lies against another.
    Cluster,
    /// The ships cover the grid as real people's do.
    People,
}

/// A position for each size in the given style, or `None` if the search finds none.
pub fn styled_layout(
    rules: Rules,
    sizes: &[usize],
    style: Style,
    random: &mut Random,
) -> Option<Vec<Position>> {
    let nothing = Bitboard::default();
    if style == Style::Uniform || (style == Style::Apart && !rules.touching()) {
        return random_layout(rules, sizes, &nothing, random);
    }
    if style == Style::People {
        let layout = weighted_layout(rules, sizes, &people_s_liking(rules, sizes), random)?;
        return Some(with_random_bows(rules, &layout, random));
    }
    let mut choices: Vec<Vec<Berth>> =
        sizes.iter().map(|&size| berths(rules, size, &nothing)).collect();
    if style == Style::Edge {
        let border = border(rules);
        choices.iter_mut().for_each(|choices| choices.retain(|berth| berth.meets(&border)));
    }
    let claims = |berth: Berth| match style {
        Style::Apart => berth.surroundings(rules),
        _ => berth.keep_out(rules),
    };
    let by_luck = match style {
        Style::Cluster => None,
        _ => redraw_until_legal(&choices, random, claims),
    };
    let layout = by_luck.or_else(|| {
        let tries = MOST_WORK / choices.iter().map(|choices| choices.len() + 10).sum::<usize>();
        (0..tries).find_map(|_| ship_after_ship(rules, &choices, style, random, claims))
    })?;
    Some(with_random_bows(rules, &layout, random))
}

/// One try at placing the ships in turn, longest first, each where the style allows.
fn ship_after_ship(
    rules: Rules,
    choices: &[Vec<Berth>],
    style: Style,
    random: &mut Random,
    claims: impl Fn(Berth) -> Bitboard,
) -> Option<Vec<Berth>> {
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by_key(|&ship| choices[ship].len());
    let mut layout = vec![None; choices.len()];
    let (mut taken, mut alongside) = (Bitboard::default(), Bitboard::default());
    for (placed, ship) in order.into_iter().enumerate() {
        let must_touch = style == Style::Cluster && placed > 0;
        let mut free = choices[ship].clone();
        free.retain(|berth| !berth.meets(&taken) && (!must_touch || berth.meets(&alongside)));
        let berth = random.pick(&free)?;
        taken = taken | claims(berth);
        alongside = alongside | neighbours(rules, berth.squares(), false);
        layout[ship] = Some(berth);
    }
    layout.into_iter().collect()
}
