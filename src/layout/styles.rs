//! Layouts in the styles that people choose. The arena deals them.
//! The admiral hides in one more style, [`even_cover`].

use clap::ValueEnum;

use super::uniform::redraw_until_legal;
use super::{
    Berth, BerthMap, Bitboard, berths, border, neighbours, random_layout, weighted_layout,
    with_random_bows,
};
use crate::game::{Position, Rules};
use crate::support::Random;

/// Berths looked at before the ship-after-ship search gives up.
const MOST_WORK: usize = 100_000_000;
/// Enough rounds for `even_cover` to settle.
const EVENING_ROUNDS: usize = 16;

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
        let layout = weighted_layout(rules, sizes, &human_prior(rules, sizes), random)?;
        return Some(with_random_bows(rules, &layout, random));
    }
    let mut choices: Vec<Vec<Berth>> =
        sizes.iter().map(|&size| berths(rules, size, &nothing)).collect();
    if style == Style::Edge {
        let border = border(rules);
        choices.iter_mut().for_each(|choices| choices.retain(|berth| berth.meets(&border)));
    }
    let keep_out = |berth: Berth| match style {
        Style::Apart => berth.surroundings(rules),
        _ => berth.keep_out(rules),
    };
    let by_luck = match style {
        Style::Cluster => None,
        _ => redraw_until_legal(&choices, random, keep_out),
    };
    let layout = by_luck.or_else(|| {
        let tries = MOST_WORK / choices.iter().map(|choices| choices.len() + 10).sum::<usize>();
        (0..tries).find_map(|_| ship_after_ship(rules, &choices, style, random, keep_out))
    })?;
    Some(with_random_bows(rules, &layout, random))
}

/// One try at placing the ships in turn, longest first, each where the style allows.
fn ship_after_ship(
    rules: Rules,
    choices: &[Vec<Berth>],
    style: Style,
    random: &mut Random,
    keep_out: impl Fn(Berth) -> Bitboard,
) -> Option<Vec<Berth>> {
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by_key(|&ship| choices[ship].len());
    let mut layout = vec![None; choices.len()];
    let mut taken = Bitboard::default();
    let mut alongside = Bitboard::default();
    for (placed, ship) in order.into_iter().enumerate() {
        let must_touch = style == Style::Cluster && placed > 0;
        let mut free = choices[ship].clone();
        free.retain(|berth| !berth.meets(&taken) && (!must_touch || berth.meets(&alongside)));
        let berth = random.pick(&free)?;
        taken = taken | keep_out(berth);
        alongside = alongside | neighbours(rules, berth.squares(), false);
        layout[ship] = Some(berth);
    }
    layout.into_iter().collect()
}

/// The percentage of 56,837 people's classic fleets with a ship on each square of one quarter of
/// the grid, from the corner to the centre. Computed from the game logs that cliambrown published
/// as battleship-data, averaged over the grid's symmetries.
pub const HUMAN_COVER: [[f64; 5]; 5] = [
    [17.8, 18.1, 19.4, 19.1, 19.2],
    [18.1, 16.3, 16.7, 17.0, 16.9],
    [19.4, 16.7, 15.7, 15.4, 15.2],
    [19.1, 17.0, 15.4, 15.2, 15.2],
    [19.2, 16.9, 15.2, 15.2, 15.6],
];
const FITTING_ROUNDS: usize = 16;

/// How much people prefer each berth. They cover the grid almost evenly, where chance would favour
/// the middle.
///
/// Each square has a weight, and a berth has the product of its squares' weights. The weights are
/// adjusted until the fleet covers the grid as [`HUMAN_COVER`] says.
pub fn human_prior(rules: Rules, sizes: &[usize]) -> BerthMap {
    let from_edge = |line: usize| line.min(rules.size() - 1 - line).min(4);
    let wanted: Vec<f64> =
        rules.squares().map(|at| HUMAN_COVER[from_edge(at.y)][from_edge(at.x)]).collect();
    let scale = sizes.iter().sum::<usize>() as f64 / wanted.iter().sum::<f64>();
    let mut preference = BerthMap::ones(rules, sizes);
    let longest = sizes.iter().copied().max().unwrap_or(1) as f64;
    for _ in 0..FITTING_ROUNDS {
        // The steps are kept small, because a long ship is changed by the steps of all its squares
        // at once.
        let step = |(wanted, cover): (&f64, f64)| {
            1.0 + ((scale * wanted / cover).min(2.0) - 1.0) * (2.0 / longest).min(1.0)
        };
        let steps: Vec<f64> =
            wanted.iter().zip(cover(rules, sizes, &preference)).map(step).collect();
        let step_of = |berth: Berth| berth.squares().map(|square| steps[square]).product::<f64>();
        preference = preference.with(|berth| preference[berth] * step_of(berth)).normalized();
    }
    preference
}

/// The expected number of ships on each square, if ships could overlap.
fn cover(rules: Rules, sizes: &[usize], preference: &BerthMap) -> Vec<f64> {
    let mut cover = vec![0.0; rules.area()];
    for berths in preference.berths().chunk_by(|a, b| a.size() == b.size()) {
        let ships = sizes.iter().filter(|&&size| size == berths[0].size()).count();
        for &berth in berths {
            let ships_here = ships as f64 * preference[berth] / berths.len() as f64;
            berth.squares().for_each(|square| cover[square] += ships_here);
        }
    }
    cover
}

/// A preference for berths under which the ships of each size cover every square equally often, so
/// that no square is a better shot than another. Each round marks a berth down by how often its
/// squares are covered, and a few rounds settle it.
pub fn even_cover(rules: Rules, sizes: &[usize]) -> BerthMap {
    let mut odds = BerthMap::ones(rules, sizes);
    for _ in 0..EVENING_ROUNDS {
        let mut cover = vec![vec![0.0; rules.area()]; rules.size() + 1];
        for &berth in odds.berths() {
            berth.squares().for_each(|square| cover[berth.size()][square] += odds[berth]);
        }
        let covered = |at: Berth| at.squares().map(|square| cover[at.size()][square]).sum::<f64>();
        odds = odds.with(|berth| odds[berth] / covered(berth));
    }
    odds.normalized()
}
