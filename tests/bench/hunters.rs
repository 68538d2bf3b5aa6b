//! Melee players who hunt battleships, as a good student's would.

use battleship::Answer;
use battleship::internal::{BATTLESHIP_SIZE, Berth, Bitboard, Knowledge, berths};

/// How much more a berth counts for each hit that it covers.
const HIT_WEIGHT: f64 = 10.0;
/// How much more a sharp hunter likes a shot that would sink.
const SINKING: f64 = 3.0;

/// A score for each square. `preference` says how often the player in a seat uses a berth.
pub fn scores(
    knowledge: &Knowledge,
    sharp: bool,
    preference: impl Fn(usize, Berth) -> f64,
) -> Vec<f64> {
    let rules = knowledge.history.rules;
    let index = |square: battleship::Coord| square.y * rules.size() + square.x;
    let [mut scores, mut sinks] = [(); 2].map(|()| vec![0.0; rules.size().pow(2)]);
    for (seat, view) in knowledge.rivals() {
        let squares = |hit: bool| {
            let shots = view.shots().iter().filter(|shot| (shot.answer == Answer::Hit) == hit);
            Bitboard::of(shots.map(|shot| index(shot.square)))
        };
        let (hits, mut weighted) = (squares(true), Vec::new());
        for berth in berths(rules, BATTLESHIP_SIZE, &squares(false)) {
            let covered = berth.squares().filter(|&square| hits.contains(square)).count();
            if covered < BATTLESHIP_SIZE {
                weighted.push((
                    berth,
                    covered,
                    preference(seat, berth) * HIT_WEIGHT.powi(covered as i32),
                ));
            }
        }
        let total: f64 = weighted.iter().map(|&(.., weight)| weight).sum();
        for (berth, covered, weight) in weighted {
            for square in berth.squares() {
                scores[square] += weight / total;
                sinks[square] += if covered + 1 == BATTLESHIP_SIZE { weight / total } else { 0.0 };
            }
        }
    }
    let own = knowledge.own().unwrap();
    let battleship = own.ships().find(|ship| ship.ship_size == BATTLESHIP_SIZE).unwrap();
    let can_spare_a_square = battleship.hits.len() + 1 < BATTLESHIP_SIZE;
    for square in battleship.squares().map(index) {
        if !(sharp && can_spare_a_square && sinks[square] > 0.5) {
            scores[square] = -1e3;
        }
    }
    scores
        .iter()
        .zip(sinks)
        .map(|(score, sink)| score + if sharp { SINKING * sink } else { 0.0 })
        .collect()
}
