//! Every way to explain the hits so far.
//!
//! A *story* says which ship made which hits, such as "a 4-ship made C3 and C4, and the rest
//! are untouched". It leaves each ship afloat with a list of berths, a *claim*. Every layout
//! that fits the answers belongs to exactly one story.

use crate::ai::groups::{Group, groups};
use crate::ai::wrecks::Wrecks;
use crate::game::{Rules, View};
use crate::layout::{Berth, Bitboard, berths, berths_through, keep_out};

/// Once the budget is spent, only this many of the likeliest stories are kept.
const FEW_STORIES: usize = 10;

/// The berths where a ship of one size would cover exactly these hits.
pub struct Claim {
    /// Which of [`Stories::groups`] the ship is in.
    pub group: usize,
    pub hits: Bitboard,
    pub berths: Vec<Berth>,
}

#[derive(Clone)]
pub struct Story {
    /// The claim of each ship that is hit but afloat.
    pub wounded: Vec<usize>,
    /// The number of ways to name those ships and to lay the wrecks.
    pub ways: f64,
    explained: Bitboard,
    /// A rough likelihood, used only to choose which stories to drop.
    promise: f64,
}

pub struct Stories {
    pub rules: Rules,
    /// Smallest ships first.
    pub groups: Vec<Group>,
    /// Claim `g` is that of an untouched ship of group `g`. Those of wounded ships follow.
    pub claims: Vec<Claim>,
    pub list: Vec<Story>,
    /// False if any story was dropped.
    pub complete: bool,
}

impl Stories {
    /// Makes about `budget` stories in all, and keeps a tenth of that at a time.
    pub fn new(view: &View, wrecks: &Wrecks, budget: usize) -> Stories {
        let groups = groups(view);
        let claims = claims(view.rules(), &groups, wrecks);
        let mut stories =
            Stories { rules: view.rules(), groups, claims, list: Vec::new(), complete: true };

        let (settled, unsettled): (Vec<_>, Vec<_>) =
            wrecks.berths.iter().partition(|berths| berths.len() == 1);
        let explained = Bitboard::of(settled.iter().flat_map(|berths| berths[0].squares()));
        let apart = explained.count() == settled.iter().map(|berths| berths[0].size()).sum();
        if apart && wrecks.berths.iter().all(|berths| !berths.is_empty()) {
            stories.list.push(Story { wounded: Vec::new(), ways: 1.0, explained, promise: 1.0 });
        }
        let loose_wrecks: Vec<Bitboard> =
            unsettled.into_iter().flatten().map(|berth| Bitboard::of(berth.squares())).collect();

        // We explain the oldest hit first. Hits that are close in time are close on the grid, so a
        // false story is ruled out before it can multiply.
        let mut work = 0;
        for shot in view.shots() {
            let square = view.rules().index(shot.square);
            if shot.answer.is_hit() && !explained.contains(square) {
                let most = if work < budget { budget / 10 } else { FEW_STORIES };
                work += stories.explain(square, &loose_wrecks, most);
                stories.keep_best(most);
            }
        }
        stories
    }

    /// How many ships of a group the story leaves untouched.
    pub fn untouched(&self, story: &Story, group: usize) -> usize {
        let wounded = story.wounded.iter().filter(|&&claim| self.claims[claim].group == group);
        self.groups[group].count - wounded.count()
    }

    /// One claim for each ship afloat, those with the fewest berths first.
    pub fn ships(&self, story: &Story) -> Vec<usize> {
        let mut ships = story.wounded.clone();
        for group in 0..self.groups.len() {
            ships.extend(std::iter::repeat_n(group, self.untouched(story, group)));
        }
        ships.sort_by_key(|&claim| self.claims[claim].berths.len());
        ships
    }

    /// Extends each story in every way that accounts for the hit on `square`, but stops
    /// once it has far more than the `most` that will be kept. Returns how many it made.
    fn explain(&mut self, square: usize, loose_wrecks: &[Bitboard], most: usize) -> usize {
        let wrecks: Vec<&Bitboard> =
            loose_wrecks.iter().filter(|wreck| wreck.contains(square)).collect();
        let claims: Vec<usize> =
            (0..self.claims.len()).filter(|&id| self.claims[id].hits.contains(square)).collect();
        let mut longer = Vec::new();
        for story in std::mem::take(&mut self.list) {
            if longer.len() > 4 * most {
                self.complete = false;
                break;
            }
            if story.explained.contains(square) {
                longer.push(story);
                continue;
            }
            for &&wreck in wrecks.iter().filter(|wreck| !wreck.meets(&story.explained)) {
                longer.push(Story { explained: story.explained | wreck, ..story.clone() });
            }
            for &id in &claims {
                let Claim { group, hits, berths } = &self.claims[id];
                let ships = self.untouched(&story, *group) as f64;
                if ships > 0.0 && !hits.meets(&story.explained) {
                    let mut wounded = story.wounded.clone();
                    wounded.insert(wounded.partition_point(|&other| other < id), id);
                    let share = berths.len() as f64
                        / (berths.len() + self.claims[*group].berths.len()) as f64;
                    let ways = story.ways * ships;
                    let promise = story.promise * ships * share;
                    longer.push(Story {
                        wounded,
                        ways,
                        explained: story.explained | *hits,
                        promise,
                    });
                }
            }
        }
        let made = longer.len();
        if !wrecks.is_empty() {
            merge_twins(&mut longer);
        }
        self.list = longer;
        made
    }

    fn keep_best(&mut self, most: usize) {
        if self.list.len() > most {
            self.list.sort_by(|a, b| b.promise.total_cmp(&a.promise));
            self.list.truncate(most);
            self.complete = false;
        }
    }
}

/// Merges the stories that differ only in how the wrecks share out the same squares, as no later
/// answer can tell them apart.
fn merge_twins(stories: &mut Vec<Story>) {
    stories.sort_by(|a, b| (&a.explained, &a.wounded).cmp(&(&b.explained, &b.wounded)));
    stories.dedup_by(|twin, kept| {
        let same = twin.explained == kept.explained && twin.wounded == kept.wounded;
        if same {
            kept.ways += twin.ways;
            kept.promise += twin.promise;
        }
        same
    });
}

fn claims(rules: Rules, groups: &[Group], wrecks: &Wrecks) -> Vec<Claim> {
    let fired = wrecks.misses | wrecks.hits;
    let has_room = wrecks.room_test();
    let closed = wrecks.blocked() | keep_out(rules, &wrecks.hits);
    let mut claims = Vec::new();
    for (group, &Group { size, .. }) in groups.iter().enumerate() {
        claims.push(Claim {
            group,
            hits: Bitboard::default(),
            berths: berths(rules, size, &closed),
        });
    }
    for (group, &Group { size, .. }) in groups.iter().enumerate() {
        for hit in wrecks.open_hits().iter() {
            let first_claim = claims.len();
            for berth in berths_through(rules, size, hit).filter(&has_room) {
                let covered = berth.squares().filter(|&square| fired.contains(square));
                if covered.clone().next() != Some(hit) {
                    continue; // It is listed under its first hit.
                }
                let hits = Bitboard::of(covered);
                match claims[first_claim..].iter_mut().find(|claim| claim.hits == hits) {
                    Some(claim) => claim.berths.push(berth),
                    None => claims.push(Claim { group, hits, berths: vec![berth] }),
                }
            }
        }
    }
    claims
}
