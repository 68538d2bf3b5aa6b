//! Chooses the shots of a salvo as a set.
//!
//! The likeliest squares make a poor salvo: they crowd round one hit, or lie across the same
//! berths. So only the good chances at a wounded ship are taken, and the other shots hunt.

use super::WORTH_CHASING;
use super::hunt::Hunt;
use crate::ai::belief::Belief;
use crate::ai::best_squares;
use crate::game::{Coord, View};
use crate::layout::Bitboard;

/// While some ship is hidden, a shot at a wounded ship needs at least this chance, or it waits for
/// the next salvo. A higher bar would save a few shots, but lose duels, where every ship afloat
/// fires back.
const WORTH_A_SHOT: f64 = 0.35;

/// `count` squares, or as many as are open.
pub fn choose(view: &View, mut belief: Belief, count: usize, order: &[usize]) -> Vec<Coord> {
    let (rules, chances, wounded) = (view.rules(), belief.chances(), belief.wounded_chances());
    let untouched = belief.stories.groups.len();
    let hidden: f64 = belief.ships_on[..untouched].iter().flatten().sum();
    let least = WORTH_A_SHOT * hidden.min(1.0);
    let chase: Vec<f64> = (0..rules.area())
        .map(|at| if wounded[at] > WORTH_CHASING { chances[at] } else { 0.0 })
        .collect();
    let mut salvo = best_squares(view, &chase, order, count);
    salvo.retain(|&square| chase[rules.index(square)] > least);

    if salvo.len() < count {
        // The shots so far also search for hidden ships, so the hunt can skip the berths that they
        // cross.
        let searched = Bitboard::of(salvo.iter().map(|&square| rules.index(square)));
        for (claim, ships_on) in belief.stories.claims.iter().zip(&mut belief.ships_on) {
            let berths = claim.berths.iter().zip(ships_on);
            berths.filter(|(berth, _)| berth.meets(&searched)).for_each(|(_, ships)| *ships = 0.0);
        }
        let plan = Hunt::new(&belief, order).and_then(|hunt| hunt.best_plan());
        salvo
            .extend(plan.into_iter().flat_map(|plan| plan.shots).map(|square| rules.coord(square)));
    }
    let mut spare = best_squares(view, &chances, order, count);
    spare.retain(|square| !salvo.contains(square));
    salvo.into_iter().chain(spare).take(count).collect()
}
