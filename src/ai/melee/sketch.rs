//! A rough belief about one battleship, which follows a game shot by shot.
//!
//! To read a rival's shot we must know what tempted them at the time. The expert's full belief is too
//! slow to work out again for every past move. A sketch leaves out the decoys, and so a shot changes
//! only the few berths that it lands on.

use super::expert::{BORDER_PREFERENCE, OWN_SHOT_PREFERENCE, outlast};
use crate::game::{Answer, BATTLESHIP_SIZE, Rules};
use crate::layout::{Berth, BerthMap, Bitboard, berths_through, border};

/// How much more a berth counts for each hit that it covers. The hit may be on a decoy.
const HIT_WEIGHT: f64 = 5.0;

#[derive(Clone)]
pub struct Sketch {
    rules: Rules,
    crowd: f64,
    border: Bitboard,
    hits: Bitboard,
    /// How likely each berth is, beside the others.
    weights: BerthMap,
    /// The sum of the weights, and for each square the sum of those that cover it.
    total: f64,
    cover: Vec<f64>,
    /// The same sums for the race: a whole battleship's chance of outlasting this one, and what a hit
    /// on each square would add to that.
    lead: f64,
    gains: Vec<f64>,
}

impl Sketch {
    pub fn new(rules: Rules, crowd: f64) -> Sketch {
        let mut sketch = Sketch {
            rules,
            crowd,
            border: border(rules),
            hits: Bitboard::default(),
            weights: BerthMap::ones(rules, &[BATTLESHIP_SIZE]),
            total: 0.0,
            cover: vec![0.0; rules.area()],
            lead: 0.0,
            gains: vec![0.0; rules.area()],
        };
        for berth in sketch.weights.berths().to_vec() {
            sketch.add_to_sums(berth, 1.0);
        }
        sketch
    }

    /// Takes in this grid's answer to a shot, which its owner may have fired.
    pub fn note(&mut self, square: usize, answer: &Answer, is_own_shot: bool) {
        let factor = match answer {
            Answer::Hit if is_own_shot => HIT_WEIGHT * OWN_SHOT_PREFERENCE,
            Answer::Hit => HIT_WEIGHT,
            // If it was the battleship that sank, nobody will look at this sketch again.
            Answer::Miss | Answer::Sank { .. } => 0.0,
        };
        let berths: Vec<Berth> = berths_through(self.rules, BATTLESHIP_SIZE, square).collect();
        for &berth in &berths {
            self.add_to_sums(berth, -self.weights[berth]);
        }
        if answer.is_hit() {
            self.hits.insert(square);
        }
        for &berth in &berths {
            self.weights[berth] *= factor;
            self.add_to_sums(berth, self.weights[berth]);
        }
    }

    /// The berths that no answer has ruled out.
    pub fn possible_berths(&self) -> impl Iterator<Item = Berth> {
        self.weights.berths().iter().copied().filter(|&berth| self.weights[berth] > 0.0)
    }

    /// The chance that the battleship is on a square.
    pub fn chance(&self, square: usize) -> f64 {
        self.cover[square] / self.total
    }

    /// The share by which a shot at a square raises the chance of outlasting this battleship.
    pub fn race_score(&self, square: usize) -> f64 {
        self.gains[square] / self.lead
    }

    /// Adds a berth with this weight to every sum. A negative weight takes it out again.
    fn add_to_sums(&mut self, berth: Berth, weight: f64) {
        let open = berth.squares().filter(|&square| !self.hits.contains(square)).count();
        if open == 0 || weight == 0.0 {
            return;
        }
        // Whoever races as the expert does also expects the border, as the expert does.
        let liked = if berth.within(&self.border) { weight * BORDER_PREFERENCE } else { weight };
        let before = outlast(BATTLESHIP_SIZE, open, self.crowd);
        let after = outlast(BATTLESHIP_SIZE, open - 1, self.crowd);
        self.total += weight;
        self.lead += liked * before;
        for square in berth.squares() {
            self.cover[square] += weight;
            self.gains[square] += liked * (after - before);
        }
    }
}
