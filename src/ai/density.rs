//! The textbook shooter: count, ship by ship, the places that cover each square.
//! It is the benchmark's baseline, and what the expert falls back on.

use super::belief::{Group, groups};
use super::power;
use super::wrecks::Wrecks;
use crate::game::View;
use crate::layout::{Place, places};

/// How much more a place counts for each open hit that it covers.
const HIT_WEIGHT: f64 = 50.0;

/// For each square, the weighted number of places that cover it.
pub fn density(view: &View) -> Vec<f64> {
    let mut density = vec![0.0; view.rules().area()];
    for (place, weight) in places_by_group(view).into_iter().flat_map(|(_, places)| places) {
        place.squares().for_each(|square| density[square] += weight);
    }
    view.shots().iter().for_each(|shot| density[view.rules().index(shot.square)] = 0.0);
    density
}

/// Each place with a rough number of ships there: every ship is shared out among its places.
pub fn weighted_places(view: &View) -> Vec<(Place, f64)> {
    let mut all = Vec::new();
    for (group, places) in places_by_group(view) {
        let total: f64 = places.iter().map(|(_, weight)| weight).sum();
        let ships = group.count as f64;
        all.extend(places.into_iter().map(|(place, weight)| (place, weight / total * ships)));
    }
    all
}

/// The density, scaled to add up to the number of ship squares not yet hit.
pub fn rough_chances(view: &View) -> Vec<f64> {
    let hits = view.shots().iter().filter(|shot| shot.answer.is_hit()).count();
    let unhit = view.ship_squares().saturating_sub(hits);
    let density = density(view);
    let total = density.iter().sum::<f64>().max(1.0);
    density.iter().map(|weight| (weight / total * unhit as f64).min(0.99)).collect()
}

fn places_by_group(view: &View) -> Vec<(Group, Vec<(Place, f64)>)> {
    let wrecks = Wrecks::new(view);
    let open_hits = wrecks.open_hits();
    let mut all = Vec::new();
    for group in groups(view) {
        let mut weighted = Vec::new();
        for place in places(view.rules(), group.size, &wrecks.blocked()) {
            let hits = place.squares().filter(|&square| open_hits.contains(square)).count();
            // A ship that lay wholly on hits would have sunk.
            if hits < group.size {
                weighted.push((place, group.count as f64 * power(HIT_WEIGHT, hits)));
            }
        }
        all.push((group, weighted));
    }
    all
}
