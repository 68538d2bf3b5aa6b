//! Where people put their ships: almost evenly over the grid, where chance would favour the middle.

use super::{Berth, Chart};
use crate::game::Rules;

/// The percentage of 56,837 people's classic fleets with a ship on each square of one quarter of
/// the grid, from the corner to the centre. Computed from the game logs that cliambrown published
/// as battleship-data, averaged over the grid's symmetries.
pub const PEOPLE_S_COVER: [[f64; 5]; 5] = [
    [17.8, 18.1, 19.4, 19.1, 19.2],
    [18.1, 16.3, 16.7, 17.0, 16.9],
    [19.4, 16.7, 15.7, 15.4, 15.2],
    [19.1, 17.0, 15.4, 15.2, 15.2],
    [19.2, 16.9, 15.2, 15.2, 15.6],
];
const FITTING_ROUNDS: usize = 16;

/// How much people like each berth. Each square has a weight, and a berth the product of its
/// squares' weights. These are adjusted until the fleet covers the grid as people's fleets do.
pub fn people_s_liking(rules: Rules, sizes: &[usize]) -> Chart {
    let from_edge = |line: usize| line.min(rules.size() - 1 - line).min(4);
    let wanted: Vec<f64> =
        rules.squares().map(|at| PEOPLE_S_COVER[from_edge(at.y)][from_edge(at.x)]).collect();
    let scale = sizes.iter().sum::<usize>() as f64 / wanted.iter().sum::<f64>();
    let mut liking = Chart::level(rules, sizes);
    let longest = sizes.iter().copied().max().unwrap_or(1) as f64;
    for _ in 0..FITTING_ROUNDS {
        // Small steps, as a long ship takes the steps of all its squares at once.
        let step = |(wanted, cover): (&f64, f64)| {
            1.0 + ((scale * wanted / cover).min(2.0) - 1.0) * (2.0 / longest).min(1.0)
        };
        let steps: Vec<f64> = wanted.iter().zip(cover(rules, sizes, &liking)).map(step).collect();
        let step_of = |berth: Berth| berth.squares().map(|square| steps[square]).product::<f64>();
        liking = liking.with(|berth| liking[berth] * step_of(berth)).relative();
    }
    liking
}

/// The expected number of ships on each square, if ships could overlap.
fn cover(rules: Rules, sizes: &[usize], liking: &Chart) -> Vec<f64> {
    let mut cover = vec![0.0; rules.area()];
    for berths in liking.berths().chunk_by(|a, b| a.size() == b.size()) {
        let ships = sizes.iter().filter(|&&size| size == berths[0].size()).count();
        for &berth in berths {
            let ships_here = ships as f64 * liking[berth] / berths.len() as f64;
            berth.squares().for_each(|square| cover[square] += ships_here);
        }
    }
    cover
}
