//! Chooses the shots of a salvo.

use crate::ai::belief::Belief;
use crate::ai::best_squares;
use crate::game::{Coord, View};

pub fn choose(view: &View, belief: &Belief, count: usize, order: &[usize]) -> Vec<Coord> {
    best_squares(view, &belief.chances(), order, count)
}
