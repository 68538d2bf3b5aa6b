//! Chances for positions that are too large to count.
//!
//! First pretend that ships may overlap on open squares, which makes them independent. Then
//! weigh each berth by the chance that the other ships leave it free, and share out again.

use super::overlaps::OverlapTable;
use super::stories::Stories;
use super::{Weights, zero_weights};
use crate::ai::{bounded_product, power};
use crate::layout::Berth;

/// An estimate may call a berth unlikely, but never impossible.
const LEAST_ROOM: f64 = 0.001;

pub struct Estimate {
    /// For each berth of each claim, the expected number of ships there.
    pub ships_on: Weights,
    /// How well the prior fits the answers. It means something only beside another prior's.
    pub fit: f64,
}

/// `prior` says how much each berth is favoured before any answer, and `touching` how much a
/// layout is for each two ships that touch.
pub fn estimate(stories: &Stories, prior: &Weights, touching: f64) -> Option<Estimate> {
    let touching = if stories.rules.touching() { touching } else { 0.0 };
    let rough = share_out(stories, prior)?;
    let corrected = share_out(stories, &with_room(stories, prior, &rough.ships_on, touching))?;
    // The rough fit ignores that two ships may clash, and the corrected one counts each clash
    // twice, once for either ship. Their geometric mean counts it once.
    Some(Estimate { fit: (rough.fit * corrected.fit).sqrt(), ..corrected })
}

/// Shares each ship out among its berths in proportion to `weights`, as if no other ship could be
/// in its way.
fn share_out(stories: &Stories, weights: &Weights) -> Option<Estimate> {
    let totals: Vec<f64> = weights.iter().map(|claim| claim.iter().sum()).collect();
    // We multiply shares of each group's total, and not the totals themselves, whose product over
    // 100 ships would overflow.
    let mut group_totals = vec![f64::MIN_POSITIVE; stories.groups.len()];
    for (claim, total) in stories.claims.iter().zip(&totals) {
        group_totals[claim.group] += total;
    }
    let share = |claim: usize| totals[claim] / group_totals[stories.claims[claim].group];

    let mut ships = vec![0.0; stories.claims.len()];
    let mut all_stories = 0.0;
    for story in &stories.list {
        let untouched =
            (0..stories.groups.len()).map(|group| (group, stories.untouched(story, group)));
        let parts = untouched.chain(story.wounded.iter().map(|&claim| (claim, 1)));
        let likelihood = story.ways
            * parts.clone().map(|(claim, count)| power(share(claim), count)).product::<f64>();
        for (claim, count) in parts {
            ships[claim] += likelihood * count as f64;
        }
        all_stories += likelihood;
    }
    if !all_stories.is_normal() {
        return None;
    }
    let mut expected = zero_weights(stories);
    for claim in (0..expected.len()).filter(|&claim| totals[claim] > 0.0) {
        let scale = ships[claim] / all_stories / totals[claim];
        for (expected, weight) in expected[claim].iter_mut().zip(&weights[claim]) {
            *expected = weight * scale;
        }
    }
    let mut berths = vec![0.0; stories.groups.len()];
    stories.claims.iter().for_each(|claim| berths[claim.group] += claim.berths.len() as f64);
    let mean_weights = stories.groups.iter().enumerate().flat_map(|(id, group)| {
        std::iter::repeat_n(group_totals[id] / f64::max(berths[id], 1.0), group.count)
    });
    Some(Estimate { ships_on: expected, fit: all_stories * bounded_product(mean_weights) })
}

/// `prior`, with each berth scaled by the chance that no other ship is in its way.
fn with_room(stories: &Stories, prior: &Weights, expected: &Weights, touching: f64) -> Weights {
    let groups = &stories.groups;
    let on = tables(stories, expected, OverlapTable::add);
    let around = (touching != 1.0).then(|| {
        tables(stories, expected, |table, berth, ships| {
            table.add_surroundings(stories.rules, berth, ships)
        })
    });
    let any_wounded = stories.claims.len() > groups.len();
    let mut weights = prior.clone();
    for (id, claim) in stories.claims.iter().enumerate() {
        for (rival, table) in on.iter().enumerate() {
            let ships = match groups.get(rival) {
                Some(group) => group.count - usize::from(rival == claim.group),
                None => usize::from(any_wounded && id < groups.len()),
            };
            if ships == 0 {
                continue;
            }
            for (&berth, weight) in claim.berths.iter().zip(&mut weights[id]) {
                let overlap = table.overlapping(berth);
                let touch = around.as_ref().map(|near| near[rival].overlapping(berth) - overlap);
                let room = 1.0 - overlap + (touching - 1.0) * touch.unwrap_or(0.0);
                *weight *= power(room.max(LEAST_ROOM), ships);
            }
        }
    }
    weights
}

/// Where other ships are expected to be: a table for one untouched ship of each group, and a last
/// table for all the wounded ships together.
fn tables(
    stories: &Stories,
    expected: &Weights,
    add: impl Fn(&mut OverlapTable, Berth, f64),
) -> Vec<OverlapTable> {
    let groups = &stories.groups;
    let mut tables: Vec<OverlapTable> =
        (0..=groups.len()).map(|_| OverlapTable::new(stories.rules)).collect();
    for (id, claim) in stories.claims.iter().enumerate() {
        let ships = groups.get(id).map_or(1.0, |group| group.count as f64);
        for (&berth, weight) in claim.berths.iter().zip(&expected[id]) {
            add(&mut tables[id.min(groups.len())], berth, weight / ships);
        }
    }
    tables
}
