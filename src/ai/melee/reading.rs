//! Reads the rivals' shots. Every shot lands on the shooter's own grid, so a player who passes over a
//! tempting square probably has their battleship there.
//!
//! We do not know how a rival thinks, so we follow several *styles* at once. By Bayes' rule, the style
//! that predicts their shots best soon outweighs the others.

use super::hiding::EXPERT_MOAT;
use super::sketch::Sketch;
use super::{crowd, sharpen};
use crate::game::{BATTLESHIP_SIZE, Knowledge, Move, Rules, View};
use crate::layout::{Berth, BerthMap, Bitboard, neighbours};

/// What tempts a player to fire at a square.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Nothing in particular: they only spare their own battleship.
    Anywhere,
    /// The chance of hitting a battleship.
    Hit,
    /// What the shot does for them in the race, as for the expert.
    Race,
}

/// One way in which a rival may choose their shots.
struct Style {
    aim: Aim,
    /// How often a temptation is squared. The more often, the surer they are to take the best square.
    focus: usize,
    /// The chance that a rival has this style, before we have seen a shot.
    trust: f64,
}

const STYLES: [Style; 4] = [
    Style { aim: Aim::Anywhere, focus: 0, trust: 0.2 },
    Style { aim: Aim::Hit, focus: 6, trust: 0.2 },
    Style { aim: Aim::Race, focus: 6, trust: 0.3 },
    Style { aim: Aim::Race, focus: 3, trust: 0.2 },
];
/// The rest of our trust is in a rival who is careless, and whose shots tell nothing.
const CARELESS: f64 = 0.1;

/// The chance that a player of any style fires at random for once.
const SLIP: f64 = 0.1;
/// How much less often than a careless player they fire at their own battleship.
const SELF_HARM: f64 = 0.02;
/// A player who races may also keep a moat, as the expert does. This is what a berth keeps, in their
/// case, if a hit lies close to it but not on it.
const BROKEN_MOAT: f64 = 0.1;

/// Only this many of each rival's first shots are read. That keeps the products within what a float
/// can hold, and is more than a whole game on the usual grid.
const MOST_SHOTS_READ: usize = 50;

/// What one rival's shots have told us.
#[derive(Clone)]
struct Reading {
    /// For each style, its trust times how well the shots fit each berth.
    fits: [BerthMap; STYLES.len()],
    shots_read: usize,
}

/// For each rival in turn, how well their shots fit each berth that their battleship could have.
pub fn fit_of_berths(knowledge: &Knowledge) -> Vec<BerthMap> {
    let history = knowledge.history;
    let rules = history.rules;
    let players = history.seats().len();
    let ones = BerthMap::ones(rules, &[BATTLESHIP_SIZE]);
    let unread = Reading { fits: STYLES.map(|style| ones.with(|_| style.trust)), shots_read: 0 };
    let mut readings = vec![unread; players];

    // We go through the game again, so that each shot is judged by what was known when it was fired.
    let mut sketches = vec![Sketch::new(rules, crowd(players)); players];
    let mut open = Bitboard::of(0..rules.area());
    for played in &history.moves {
        let Move::Shot { by, square, answers, .. } = played else { continue };
        let shot = rules.index(*square);
        let is_rival = knowledge.rivals().any(|(seat, _)| seat == *by);
        if is_rival && readings[*by].shots_read < MOST_SHOTS_READ {
            // Everyone else who answered this shot was still in the game, and so was a target.
            let others = answers.iter().filter(|(grid, _)| grid != by);
            let targets: Vec<&Sketch> = others.map(|(grid, _)| &sketches[*grid]).collect();
            readings[*by].read_shot(rules, shot, &sketches[*by], &targets, &open);
        }
        open = open - Bitboard::of([shot]);
        for (grid, answer) in answers {
            sketches[*grid].note(shot, answer, grid == by);
        }
    }
    knowledge.rivals().map(|(seat, view)| readings[seat].over_all_styles(view)).collect()
}

impl Reading {
    /// Weighs each berth by how much likelier this `shot` is from a player whose battleship lies there,
    /// than from one who picks any `open` square.
    fn read_shot(
        &mut self,
        rules: Rules,
        shot: usize,
        shooter: &Sketch,
        targets: &[&Sketch],
        open: &Bitboard,
    ) {
        self.shots_read += 1;
        let choices = open.count() as f64;
        for (style, fit) in STYLES.iter().zip(&mut self.fits) {
            let temptations = style.temptations(rules, targets, open);
            let total: f64 = temptations.iter().sum();
            for berth in shooter.possible_berths() {
                if berth.squares().any(|square| square == shot) {
                    fit[berth] *= SELF_HARM;
                    continue;
                }
                // They chose among the squares that are not their own. If hardly any temptation is
                // left there, the difference is only rounding, and we must not divide by that.
                let spared: f64 = berth.squares().map(|square| temptations[square]).sum();
                let chance = temptations[shot] / (total - spared).max(1e-12);
                fit[berth] *= SLIP + (1.0 - SLIP) * chance * choices;
            }
        }
    }

    /// How well each berth fits, whatever the rival's style. `view` is their grid.
    fn over_all_styles(&self, view: &View) -> BerthMap {
        let is_near_a_stray_hit = stray_hit_test(view);
        self.fits[0].with(|berth| {
            let moat = if is_near_a_stray_hit(berth) { BROKEN_MOAT } else { 1.0 };
            let mut sum = CARELESS;
            for (style, fit) in STYLES.iter().zip(&self.fits) {
                sum += if style.aim == Aim::Race { moat * fit[berth] } else { fit[berth] };
            }
            sum
        })
    }
}

impl Style {
    /// How much a player of this style would like to fire at each square, if they had nothing to spare.
    fn temptations(&self, rules: Rules, targets: &[&Sketch], open: &Bitboard) -> Vec<f64> {
        let mut temptations = vec![0.0; rules.area()];
        for square in open.iter() {
            temptations[square] = match self.aim {
                Aim::Anywhere => 1.0,
                Aim::Hit => targets.iter().map(|target| target.chance(square)).sum(),
                Aim::Race => targets.iter().map(|target| target.race_score(square)).sum(),
            };
        }
        let highest = temptations.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        temptations.iter().map(|temptation| sharpen(temptation / highest, self.focus)).collect()
    }
}

/// A test of whether a berth has a hit within a moat's width of it that is not on it.
fn stray_hit_test(view: &View) -> impl Fn(Berth) -> bool {
    let rules = view.rules();
    let mut hits = Vec::new();
    for shot in view.shots().iter().filter(|shot| shot.answer.is_hit()) {
        let hit = rules.index(shot.square);
        let mut near = Bitboard::of([hit]);
        for _ in 0..EXPERT_MOAT {
            near = near | neighbours(rules, near.iter(), true);
        }
        hits.push((hit, near));
    }
    move |berth| {
        hits.iter().any(|(hit, near)| berth.meets(near) && berth.squares().all(|own| own != *hit))
    }
}
