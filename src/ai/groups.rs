//! The ships afloat, grouped by size.

use crate::game::View;

/// The ships afloat of one size. Answers cannot tell them apart until they sink.
#[derive(Clone, Copy)]
pub struct Group {
    pub size: usize,
    pub count: usize,
}

/// The ships afloat by size, smallest first.
pub fn groups(view: &View) -> Vec<Group> {
    let mut sizes: Vec<usize> = view.afloat().iter().map(|ship| ship.size).collect();
    sizes.sort_unstable();
    sizes.chunk_by(|a, b| a == b).map(|same| Group { size: same[0], count: same.len() }).collect()
}
