//! Layouts in the styles that people choose, for the arena.

use super::uniform::redraw_until_legal;
use super::{Bitboard, Place, border, neighbours, places, random_layout, with_random_bows};
use crate::game::{Position, Rules};
use crate::support::Random;

/// Places looked at before the ship-after-ship search gives up.
const MOST_WORK: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Every legal layout has the same chance.
    Uniform,
    /// Every ship has a border square.
    Edge,
    /// No two ships touch, even at a corner.
    Apart,
    /// Each ship lies against another.
    Cluster,
}

impl Style {
    pub const ALL: [Style; 4] = [Style::Uniform, Style::Edge, Style::Apart, Style::Cluster];

    pub fn name(self) -> &'static str {
        match self {
            Style::Uniform => "uniform",
            Style::Edge => "edge",
            Style::Apart => "apart",
            Style::Cluster => "cluster",
        }
    }
}

/// A position for each size in the given style, or `None` if the search finds none.
pub fn styled_layout(
    rules: Rules,
    sizes: &[usize],
    style: Style,
    random: &mut Random,
) -> Option<Vec<Position>> {
    let nothing = Bitboard::default();
    if style == Style::Uniform {
        return random_layout(rules, sizes, &nothing, random);
    }
    let mut choices: Vec<Vec<Place>> =
        sizes.iter().map(|&size| places(rules, size, &nothing)).collect();
    if style == Style::Edge {
        let border = border(rules);
        choices.iter_mut().for_each(|choices| choices.retain(|place| place.meets(&border)));
    }
    let claims = |place: Place| match style {
        Style::Apart => neighbours(rules, place.squares(), true).with(place.squares()),
        _ => Bitboard::of(place.squares()),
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
    choices: &[Vec<Place>],
    style: Style,
    random: &mut Random,
    claims: impl Fn(Place) -> Bitboard,
) -> Option<Vec<Place>> {
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by_key(|&ship| choices[ship].len());
    let mut layout = vec![None; choices.len()];
    let (mut taken, mut alongside) = (Bitboard::default(), Bitboard::default());
    for (placed, ship) in order.into_iter().enumerate() {
        let must_touch = style == Style::Cluster && placed > 0;
        let mut free = choices[ship].clone();
        free.retain(|place| !place.meets(&taken) && (!must_touch || place.meets(&alongside)));
        let place = random.pick(&free)?;
        taken = taken | claims(place);
        alongside = alongside | neighbours(rules, place.squares(), false);
        layout[ship] = Some(place);
    }
    layout.into_iter().collect()
}
