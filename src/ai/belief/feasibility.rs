//! Looks for one layout that gives the answers, which is far less work than counting them all.

use super::stories::Stories;
use crate::ai::groups::{Group, groups};
use crate::ai::wrecks::Wrecks;
use crate::game::{Answer, Coord, View};
use crate::layout::Bitboard;

/// Making one story takes about as long as looking at this many berths.
const BERTHS_A_STORY: usize = 20;

/// True if no layout gives these answers. If that is still unsettled after looking at `budget`
/// berths, the answers are taken to be possible.
pub fn is_impossible(view: &View, budget: usize) -> bool {
    let misses = view.shots().len() - view.hit_count();
    if view.ship_squares() + misses > view.rules().area() {
        return true;
    }
    let stories = Stories::new(view, &Wrecks::new(view), budget / BERTHS_A_STORY);
    let mut search = FitSearch { stories: &stories, work_left: budget };
    stories.complete
        && !stories
            .list
            .iter()
            .any(|story| search.may_fit(&stories.ships(story), 0, &Bitboard::default()))
}

/// True if a miss is the only answer that an open square could give.
pub fn must_be_water(view: &View, square: Coord, budget: usize) -> bool {
    let one_of_a_size = |group: Group| view.afloat().iter().find(|ship| ship.size == group.size);
    let sinkings = groups(view)
        .into_iter()
        .filter_map(one_of_a_size)
        .map(|ship| Answer::Sank { name: ship.name.clone(), size: ship.size });
    [Answer::Hit].into_iter().chain(sinkings).all(|answer| {
        let mut supposed = view.clone();
        supposed.record(square, answer);
        is_impossible(&supposed, budget)
    })
}

struct FitSearch<'a> {
    stories: &'a Stories,
    work_left: usize,
}

impl FitSearch<'_> {
    /// Places `ships` clear of `taken`, with the first on a berth from number `from` on.
    fn may_fit(&mut self, ships: &[usize], from: usize, taken: &Bitboard) -> bool {
        let Some((&claim, rest)) = ships.split_first() else { return true };
        let Stories { rules, claims, .. } = self.stories;
        (from..claims[claim].berths.len()).any(|index| {
            self.work_left = self.work_left.saturating_sub(1);
            let berth = claims[claim].berths[index];
            // Two ships with the same claim could swap places, so it is enough to try them in one
            // order.
            let next = if rest.first() == Some(&claim) { index + 1 } else { 0 };
            self.work_left == 0
                || (!berth.meets(taken)
                    && self.may_fit(rest, next, &(*taken | berth.keep_out(*rules))))
        })
    }
}
