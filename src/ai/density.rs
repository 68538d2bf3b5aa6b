//! The textbook shooter: count, ship by ship, the berths that cover each square.
//! The expert falls back on it.

use super::groups::{Group, groups};
use super::power;
use super::wrecks::Wrecks;
use crate::game::View;
use crate::layout::{Berth, berths};

/// How much more a berth counts for each open hit that it covers.
const HIT_WEIGHT: f64 = 50.0;

/// For each square, the weighted number of berths that cover it.
pub fn density(view: &View) -> Vec<f64> {
    let mut density = vec![0.0; view.rules().area()];
    for (berth, weight) in berths_by_group(view).into_iter().flat_map(|(_, berths)| berths) {
        berth.squares().for_each(|square| density[square] += weight);
    }
    view.shots().iter().for_each(|shot| density[view.rules().index(shot.square)] = 0.0);
    density
}

/// Each berth with a rough number of ships on it. Every ship afloat is shared out among its berths,
/// in proportion to their weights.
pub fn weighted_berths(view: &View) -> Vec<(Berth, f64)> {
    let mut all = Vec::new();
    for (group, berths) in berths_by_group(view) {
        let total: f64 = berths.iter().map(|(_, weight)| weight).sum();
        let ships = group.count as f64;
        all.extend(berths.into_iter().map(|(berth, weight)| (berth, weight / total * ships)));
    }
    all
}

/// The density, scaled to add up to the number of ship squares not yet hit.
pub fn rough_chances(view: &View) -> Vec<f64> {
    let unhit = view.ship_squares().saturating_sub(view.hit_count());
    let density = density(view);
    let total = density.iter().sum::<f64>().max(1.0);
    density.iter().map(|weight| (weight / total * unhit as f64).min(0.99)).collect()
}

fn berths_by_group(view: &View) -> Vec<(Group, Vec<(Berth, f64)>)> {
    let wrecks = Wrecks::new(view);
    let open_hits = wrecks.open_hits();
    let mut all = Vec::new();
    for group in groups(view) {
        let mut weighted = Vec::new();
        for berth in berths(view.rules(), group.size, &wrecks.blocked())
            .into_iter()
            .filter(wrecks.room_test())
        {
            let hits = berth.squares().filter(|&square| open_hits.contains(square)).count();
            weighted.push((berth, group.count as f64 * power(HIT_WEIGHT, hits)));
        }
        all.push((group, weighted));
    }
    all
}
