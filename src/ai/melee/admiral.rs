//! The `admiral` level in melee is the expert with two additions. Its belief also weighs each berth by
//! the rival's shots (`reading.rs`). And it draws its shot by chance from among the best, so that its
//! own shots say less. `docs/melee-design.md` explains both in full.

use super::expert::{Rival, berths_given, score_squares};
use super::hiding::Taste;
use super::reading::fit_of_berths;
use super::{own_ships_and_lifeline, sharpen};
use crate::game::{BATTLESHIP_SIZE, Coord, Knowledge, View};
use crate::layout::Berth;
use crate::support::Random;

/// Where a rival's battleship is expected before any shot. A shot in the middle searches more berths
/// than one near the edge. This makes up for that, so that the order of the search is harder to foresee.
const RIVALS_TASTE: Taste = Taste { border: 2.25, rim: 1.75 };

/// The most times that a score is squared, to make the odds of a shot.
const MOST_FOCUS: usize = 9;

pub fn choose(knowledge: &Knowledge, random: &mut Random) -> Option<Coord> {
    let view = knowledge.target()?;
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    let rivals = beliefs(knowledge);
    let scores = score_squares(view.rules(), &rivals, own_ships - lifeline, lifeline).scores;
    let odds = shot_odds(view, &scores, rivals.len());

    let mut left = random.fraction();
    let mut chosen = None;
    for (square, &chance) in odds.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        chosen = Some(view.rules().coord(square));
        left -= chance;
        if left < 0.0 {
            break;
        }
    }
    chosen
}

/// What the admiral believes of each rival.
pub fn beliefs<'a>(knowledge: &Knowledge<'a>) -> Vec<Rival<'a>> {
    let taste = RIVALS_TASTE.on(knowledge.history.rules);
    let mut rivals = Vec::new();
    for ((seat, view), fit) in knowledge.rivals().zip(fit_of_berths(knowledge)) {
        let liking = |berth: Berth| {
            if berth.size() == BATTLESHIP_SIZE { taste(berth) * fit[berth] } else { 1.0 }
        };
        rivals.push(Rival { seat, view, berths: berths_given(view, liking) });
    }
    rivals
}

/// The chance that the admiral fires at each square, given their `scores`. A square that does harm has
/// none, unless every open square does. With more `rivals` the draw keeps closer to the best square,
/// because a shot that is wasted in a crowd costs more than it hides.
pub fn shot_odds(view: &View, scores: &[f64], rivals: usize) -> Vec<f64> {
    let rules = view.rules();
    let open: Vec<usize> = view.open_squares().into_iter().map(|at| rules.index(at)).collect();
    let best = open.iter().map(|&square| scores[square]).fold(f64::MIN, f64::max);
    let focus = (1 + 2 * rivals).min(MOST_FOCUS);

    let mut odds = vec![0.0; rules.area()];
    for &square in &open {
        if scores[square] == best {
            odds[square] = 1.0;
        } else if scores[square] > 0.0 {
            odds[square] = sharpen(scores[square] / best, focus);
        }
    }
    let total: f64 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}
