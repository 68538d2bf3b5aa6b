//! The `expert` level in melee: each square is scored by what a shot there does to our chance of
//! outlasting every rival. `docs/melee-design.md` explains it in full.
//!
//! The numbers were tuned by playing against all the benchmark's melee players at once.

use super::{crowd, own_ships_and_lifeline};
use crate::ai::belief::Belief;
use crate::ai::density::weighted_berths;
use crate::game::{BATTLESHIP_SIZE, Knowledge, Rules, View};
use crate::layout::{Berth, Bitboard, border, neighbours};

/// Below any other score, so that we sink ourselves only when nothing else is open.
const FATAL: f64 = -1e9;

/// How many shots a battleship gains by not having been found. The first number always counts, and
/// the second in proportion to the crowd.
const HIDDEN_LIFE: f64 = 2.5;
const HIDDEN_IN_A_CROWD: f64 = 4.5;
/// The share of that which survives one hit, as one hit does not show which way a ship lies.
const HALF_HIDDEN: f64 = 0.2;

/// A hit draws the other players' shots to that ship. These say what that is worth to us, if the
/// ship lies far from our battleship, beside it or across it, or is one of our own decoys.
const TRAIL_AWAY: f64 = 0.03;
const TRAIL_BESIDE: f64 = -0.04;
const TRAIL_ACROSS: f64 = -0.12;
const TRAIL_OF_A_DECOY: f64 = 0.06;

/// How much a rival is taken to like a berth along the border, and one that they have fired at.
pub(super) const BORDER_PREFERENCE: f64 = 1.5;
pub(super) const OWN_SHOT_PREFERENCE: f64 = 0.25;

pub struct Appraisal {
    pub scores: Vec<f64>,
    /// For each square, the chance that at least one rival's battleship is there.
    pub chances: Vec<f64>,
}

/// What we believe of one rival.
pub struct Rival<'a> {
    pub seat: usize,
    pub view: &'a View,
    /// Each berth of each of their ships afloat, with the expected number of ships there.
    pub berths: Vec<(Berth, f64)>,
}

pub fn appraise(knowledge: &Knowledge) -> Appraisal {
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    score_squares(knowledge.history.rules, &beliefs(knowledge), own_ships - lifeline, lifeline)
}

/// What the expert believes of each rival.
pub fn beliefs<'a>(knowledge: &Knowledge<'a>) -> Vec<Rival<'a>> {
    let mut rivals = Vec::new();
    for (seat, view) in knowledge.rivals() {
        rivals.push(Rival { seat, view, berths: likely_berths(knowledge, seat) });
    }
    rivals
}

/// Scores every square for a player who believes this of their `rivals`, and has these `decoys` and
/// this `lifeline`.
pub fn score_squares(
    rules: Rules,
    rivals: &[Rival],
    decoys: Bitboard,
    lifeline: Bitboard,
) -> Appraisal {
    let beside = neighbours(rules, lifeline.iter(), false);
    let crowd = crowd(1 + rivals.len());
    let trail = |berth: Berth| match (berth.meets(&lifeline), berth.meets(&beside)) {
        (true, _) => TRAIL_ACROSS,
        (_, true) => TRAIL_BESIDE,
        _ => TRAIL_AWAY,
    };

    let [mut scores, mut chances] = [(); 2].map(|()| vec![0.0; rules.area()]);
    for Rival { view, berths, .. } in rivals {
        let mut battleship = Vec::new();
        for &(berth, chance) in berths {
            berth.squares().for_each(|square| scores[square] += crowd * chance * trail(berth));
            if berth.size() == BATTLESHIP_SIZE {
                battleship.push((berth, chance));
            }
        }
        let race = race(view, &battleship, &lifeline, crowd);
        for square in 0..rules.area() {
            scores[square] += race.scores[square];
            chances[square] += (1.0 - chances[square]) * race.chances[square].min(1.0);
        }
    }
    decoys.iter().for_each(|square| scores[square] += crowd * TRAIL_OF_A_DECOY);
    if lifeline.count() == 1 {
        lifeline.iter().for_each(|square| scores[square] = FATAL);
    }
    Appraisal { scores, chances }
}

/// For each open square, the share by which a shot there changes our chance of outlasting one
/// rival, and the chance that their battleship is there.
fn race(view: &View, battleship: &[(Berth, f64)], lifeline: &Bitboard, crowd: f64) -> Appraisal {
    let rules = view.rules();
    let is_open = |square: &usize| view.is_open(rules.coord(*square));
    let open = |berth: Berth| berth.squares().filter(is_open);
    let our_chance = |ours: usize| -> f64 {
        let given =
            |&(berth, chance): &(Berth, f64)| chance * outlast(ours, open(berth).count(), crowd);
        battleship.iter().map(given).sum()
    };
    let ours = lifeline.count().max(1);
    let now = our_chance(ours).max(f64::MIN_POSITIVE);
    let if_hurt = our_chance(ours - 1);

    let [mut scores, mut chances] = [(); 2].map(|()| vec![0.0; rules.area()]);
    lifeline.iter().for_each(|square| scores[square] = if_hurt / now - 1.0);
    for &(berth, chance) in battleship {
        let theirs = open(berth).count();
        for square in open(berth) {
            let ours = ours - usize::from(lifeline.contains(square));
            let gain = outlast(ours, theirs - 1, crowd) - outlast(ours, theirs, crowd);
            scores[square] += chance * gain / now;
            chances[square] += chance;
        }
    }
    Appraisal { scores, chances }
}

/// The chance that our battleship outlasts theirs, from the open squares that each has left.
pub(super) fn outlast(ours: usize, theirs: usize, crowd: f64) -> f64 {
    let [ours, theirs] = [ours, theirs].map(|left| life(left, crowd));
    if ours == 0.0 { 0.0 } else { ours * ours / (ours * ours + theirs * theirs) }
}

/// Roughly, the shots that it takes to sink a battleship.
fn life(left: usize, crowd: f64) -> f64 {
    let hidden = HIDDEN_LIFE + HIDDEN_IN_A_CROWD * crowd;
    match BATTLESHIP_SIZE - left {
        0 => left as f64 + 1.0 + hidden,
        1 => left as f64 + 1.0 + HALF_HIDDEN * hidden,
        BATTLESHIP_SIZE => 0.0,
        _ => left as f64 + 1.0,
    }
}

/// Each berth of each of a rival's ships afloat, with the expected number of ships there.
pub fn likely_berths(knowledge: &Knowledge, rival: usize) -> Vec<(Berth, f64)> {
    let rules = knowledge.history.rules;
    let own_shots = knowledge.history.shots().filter(|&(by, _)| by == rival);
    let own_shots = Bitboard::of(own_shots.map(|(_, at)| rules.index(at)));
    let border = border(rules);
    berths_given(&knowledge.history.views[rival], |berth| {
        if berth.size() != BATTLESHIP_SIZE {
            return 1.0;
        }
        let for_border = if berth.within(&border) { BORDER_PREFERENCE } else { 1.0 };
        for_border * if berth.meets(&own_shots) { OWN_SHOT_PREFERENCE } else { 1.0 }
    })
}

/// The same, for an owner who favours each berth by `liking`. If the hits can be explained in too
/// many ways, it is only a rough count, which leaves the liking out.
pub fn berths_given(view: &View, liking: impl Fn(Berth) -> f64) -> Vec<(Berth, f64)> {
    let Some(mut belief) = Belief::new(view, 0.0).filter(|belief| belief.stories.complete) else {
        return weighted_berths(view);
    };
    belief.reweigh(liking);
    belief.berths().collect()
}
