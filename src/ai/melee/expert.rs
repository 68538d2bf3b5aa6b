//! The `expert` level in melee: a score for every square, from one belief for each rival.

use super::own_ships_and_lifeline;
use crate::ai::belief::Belief;
use crate::ai::density::weighted_berths;
use crate::ai::{Idea, Tuning, power};
use crate::game::{Answer, BATTLESHIP_SIZE, History, Knowledge, View};
use crate::layout::{Berth, Bitboard, neighbours};

/// Below any other score, so that we sink ourselves only when nothing else is open.
const FATAL: f64 = -1e9;

/// What the expert values. All were tuned by playing.
#[derive(Clone, Copy)]
struct Tactic {
    /// A battleship's berth is worth this much more for each hit that it already has.
    growth: f64,
    /// The worth of a battleship's berth that crosses ours, relative to one that does not.
    crossing: f64,
    /// The worth of any hit on a rival, as bait for the others.
    bait: f64,
    /// The worth of a hit on our own decoy, as bait far from our battleship.
    own_bait: f64,
    /// The cost of starting a line of hits that leads to our battleship.
    danger: f64,
    /// The cost of hitting our own battleship where no rival's lies.
    exposure: f64,
    /// The worth of sinking a rival with a shot that hits our battleship too.
    kill: f64,
}

/// With at most one hunter left, be first: finish what is begun, and leave shared squares last.
const RACE: Tactic = Tactic {
    growth: 1.8,
    crossing: 0.25,
    bait: 0.0,
    own_bait: 0.0,
    danger: 0.0,
    exposure: 0.001,
    kill: 10.0,
};

/// Among several hunters, uncover ships and leave the chasing to them, far from ours.
const LURE: Tactic = Tactic {
    growth: 0.5,
    crossing: 1.0,
    bait: 0.2,
    own_bait: 0.15,
    danger: 0.25,
    exposure: 0.3,
    kill: 2.0,
};
/// Each hit on our battleship leaves less time for luring.
const HASTE: f64 = 0.1;
/// The share of its score that a square keeps if it is on our battleship as well as a rival's.
const SHARED: f64 = 0.3;

pub struct Appraisal {
    pub scores: Vec<f64>,
    /// For each square, the chance that at least one rival's battleship is there.
    pub chances: Vec<f64>,
}

pub fn appraise(knowledge: &Knowledge, tuning: Tuning) -> Appraisal {
    let rules = knowledge.history.rules;
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    let approaches = lifeline | neighbours(rules, lifeline.iter(), false);
    let tactic = choose_tactic(knowledge, &lifeline, tuning);

    let [mut scores, mut kills, mut chances] = [(); 3].map(|()| vec![0.0; rules.area()]);
    for (_, view) in knowledge.rivals() {
        let fired = Bitboard::of(view.shots().iter().map(|shot| rules.index(shot.square)));
        let mut battleship = vec![0.0; rules.area()];
        for (berth, chance) in likely_berths(view) {
            let unhit = || berth.squares().filter(|&square| !fired.contains(square));
            let (is_battleship, left) = (berth.size() == BATTLESHIP_SIZE, unhit().count());
            let mut worth =
                tactic.bait - if berth.meets(&approaches) { tactic.danger } else { 0.0 };
            if is_battleship || !tuning.uses(Idea::BattleshipsOnly) {
                let crossing = if berth.meets(&lifeline) { tactic.crossing } else { 1.0 };
                worth += crossing * power(tactic.growth, berth.size() - left);
            }
            for square in unhit() {
                scores[square] += chance * worth;
                if is_battleship {
                    battleship[square] += chance;
                    kills[square] += if left == 1 { chance } else { 0.0 };
                }
            }
        }
        for (anyone, this_rival) in chances.iter_mut().zip(battleship) {
            *anyone += (1.0 - *anyone) * f64::min(this_rival, 1.0);
        }
    }

    for square in (own_ships - lifeline).iter() {
        scores[square] += tactic.own_bait;
    }
    for square in lifeline.iter() {
        let shared = chances[square];
        if lifeline.count() == 1 {
            scores[square] = FATAL;
        } else if tuning.uses(Idea::Caution) {
            scores[square] = SHARED * shared * scores[square] - tactic.exposure * (1.0 - shared)
                + tactic.kill * kills[square];
        }
    }
    Appraisal { scores, chances }
}

fn choose_tactic(knowledge: &Knowledge, lifeline: &Bitboard, tuning: Tuning) -> Tactic {
    let hunters =
        knowledge.rivals().filter(|&(seat, _)| is_hunter(seat, knowledge.history)).count();
    let damage = BATTLESHIP_SIZE - lifeline.count();
    let tactic = match hunters {
        2.. if tuning.uses(Idea::Luring) => {
            Tactic { growth: LURE.growth + HASTE * damage as f64, ..LURE }
        }
        _ => RACE,
    };
    if !tuning.uses(Idea::Caution) {
        Tactic { crossing: 1.0, danger: 0.0, ..tactic }
    } else {
        tactic
    }
}

/// A rival who has never hit their own ships is taken to be aiming, and so to take bait.
fn is_hunter(rival: usize, history: &History) -> bool {
    let is_own_ship = |square| history.views[rival].answer_at(square).is_some_and(Answer::is_hit);
    !history.shots().any(|(by, at)| by == rival && is_own_ship(at))
}

/// Each berth of each ship afloat on one grid, with the expected number of ships there.
fn likely_berths(view: &View) -> Vec<(Berth, f64)> {
    match Belief::new(view, 0.0) {
        Ok(belief) if belief.stories.complete => belief.berths().collect(),
        _ => weighted_berths(view),
    }
}
