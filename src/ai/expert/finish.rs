//! Finishes off a wounded ship, and makes the misses count.
//!
//! Of two likely squares, prefer the one that the hunt for the other ships would have had to
//! fire at anyway: a miss there is nearly free.

use super::hunt::Hunt;
use crate::ai::belief::Belief;

/// Squares are considered if they are at least this likely, relative to the likeliest.
const NEARLY_AS_LIKELY: f64 = 0.6;
/// How much cheaper a miss is taken to be when the hunt wastes nothing by it.
const MOST_DISCOUNT: f64 = 0.6;
const MOST_CANDIDATES: usize = 16;

/// The square with the best chance for its cost. The two tables are the belief's own.
pub fn best_shot(
    belief: &Belief,
    chances: &[f64],
    wounded: &[f64],
    order: &[usize],
) -> Option<usize> {
    let best = wounded.iter().copied().fold(0.0, f64::max);
    let candidates: Vec<usize> =
        order.iter().copied().filter(|&square| wounded[square] > best * NEARLY_AS_LIKELY).collect();
    if let [only] = candidates[..] {
        return Some(only);
    }
    let hunt = Hunt::new(belief, order)?;
    let plan = hunt.best_plan()?;
    let worth =
        |square: usize| chances[square] / (1.0 - MOST_DISCOUNT * (1.0 - hunt.waste(square, &plan)));
    let rated = candidates.into_iter().take(MOST_CANDIDATES).map(|square| (square, worth(square)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(square, _)| square)
}
