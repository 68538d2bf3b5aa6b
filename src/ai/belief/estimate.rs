//! Chances for positions that are too large to count.
//!
//! First pretend that ships may overlap on open squares, which makes them independent. Then
//! weigh each berth by the chance that the other ships leave it free, and share out again.

use super::crowd::Crowd;
use super::stories::Stories;
use super::{Weights, zero_weights};
use crate::ai::power;

/// An estimate may call a berth unlikely, but never impossible.
const LEAST_ROOM: f64 = 0.001;

/// For each berth of each claim, the expected number of ships there.
/// `prior` says how much each berth is favoured before any answer.
pub fn estimate(stories: &Stories, prior: &Weights) -> Option<Weights> {
    let rough = share_out(stories, prior)?;
    share_out(stories, &with_room(stories, prior, &rough))
}

/// The expected number of ships on each berth, if each chose among its berths by `weights`
/// without regard to the others.
fn share_out(stories: &Stories, weights: &Weights) -> Option<Weights> {
    let totals: Vec<f64> = weights.iter().map(|claim| claim.iter().sum()).collect();
    // Shares of a group's total keep the product over 100 ships within range.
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
    Some(expected)
}

/// `prior`, with each berth scaled by the chance that no other ship is in its way.
fn with_room(stories: &Stories, prior: &Weights, expected: &Weights) -> Weights {
    let groups = &stories.groups;
    // One crowd for a single untouched ship of each group, and one for all wounded ships.
    let mut untouched: Vec<Crowd> = groups.iter().map(|_| Crowd::new(stories.rules)).collect();
    let mut wounded = Crowd::new(stories.rules);
    for (id, claim) in stories.claims.iter().enumerate() {
        let (crowd, ships) = match untouched.get_mut(id) {
            Some(crowd) => (crowd, groups[id].count as f64),
            None => (&mut wounded, 1.0),
        };
        for (&berth, weight) in claim.berths.iter().zip(&expected[id]) {
            crowd.add(berth, weight / ships);
        }
    }
    let any_wounded = stories.claims.len() > groups.len();
    let mut weights = prior.clone();
    for (id, claim) in stories.claims.iter().enumerate() {
        let mut rivals: Vec<(&Crowd, usize)> = Vec::new();
        for (group, crowd) in untouched.iter().enumerate() {
            rivals.push((crowd, groups[group].count - usize::from(group == claim.group)));
        }
        rivals.push((&wounded, usize::from(any_wounded && id < groups.len())));
        for (crowd, ships) in rivals.into_iter().filter(|&(_, ships)| ships > 0) {
            for (&berth, weight) in claim.berths.iter().zip(&mut weights[id]) {
                *weight *= power((1.0 - crowd.overlapping(berth)).max(LEAST_ROOM), ships);
            }
        }
    }
    weights
}
