//! The textbook shooter: count, ship by ship, the places that cover each square.
//! It is the benchmark's baseline, and what the expert falls back on.

use super::power;
use super::wrecks::Wrecks;
use crate::fleet::sizes;
use crate::place::{Place, places};
use crate::view::View;

/// How much more a place counts for each open hit that it covers.
const HIT_WEIGHT: f64 = 50.0;

/// For each square, the weighted number of places that cover it.
pub fn density(view: &View) -> Vec<f64> {
    let mut density = vec![0.0; view.rules().area()];
    for (place, weight) in places_by_size(view).concat() {
        place.squares().for_each(|square| density[square] += weight);
    }
    view.shots().iter().for_each(|shot| density[view.rules().index(shot.square)] = 0.0);
    density
}

/// Each place with a rough number of ships there: every ship is shared out among its places.
pub fn weighted_places(view: &View) -> Vec<(Place, f64)> {
    let mut all = Vec::new();
    for places in places_by_size(view) {
        let total: f64 = places.iter().map(|(_, weight)| weight).sum();
        let size = places.first().map(|(place, _)| place.size());
        let ships = view.afloat().iter().filter(|ship| Some(ship.size) == size).count() as f64;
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

fn places_by_size(view: &View) -> Vec<Vec<(Place, f64)>> {
    let wrecks = Wrecks::new(view);
    let open_hits = wrecks.open_hits();
    let mut sizes = sizes(view.afloat());
    sizes.sort_unstable();
    let weigh = |same: &[usize]| {
        let mut found = places(view.rules(), same[0], &wrecks.blocked());
        // A ship that lay wholly on hits would have sunk.
        found.retain(|place| !place.within(&open_hits));
        let hits =
            |place: Place| place.squares().filter(|&square| open_hits.contains(square)).count();
        found
            .into_iter()
            .map(|place| (place, same.len() as f64 * power(HIT_WEIGHT, hits(place))))
            .collect()
    };
    sizes.chunk_by(|a, b| a == b).map(weigh).collect()
}
