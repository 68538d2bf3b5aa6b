//! Lists every layout that still fits the answers.

use crate::ai::belief::Belief;

/// The open squares that matter are numbered afresh, so that a set of them fits one word.
const MOST_SQUARES: usize = 64;

/// One ship afloat.
#[derive(Clone, Copy)]
pub struct Hull {
    /// Its open squares, one bit for each of [`Candidates::squares`].
    pub squares: u64,
    /// Ships of one group have one size, which is all that a sinking tells of them.
    pub group: usize,
}

#[derive(Clone)]
pub struct Candidate {
    pub ships: Vec<Hull>,
    /// The squares of all its ships.
    pub squares: u64,
    /// How many whole layouts it stands for, with the ships named and the wrecks laid.
    pub ways: f64,
}

pub struct Candidates {
    /// The grid's number for each of our squares.
    pub squares: Vec<usize>,
    pub list: Vec<Candidate>,
}

impl Candidates {
    /// `None` if there are more than `most`. Squares keep the order that they have in `order`.
    pub fn new(belief: &Belief, order: &[usize], most: usize) -> Option<Candidates> {
        if belief.layouts? > most as f64 {
            return None;
        }
        let chances = belief.chances();
        let squares: Vec<usize> =
            order.iter().copied().filter(|&square| chances[square] > 0.0).collect();
        if squares.len() > MOST_SQUARES {
            return None;
        }
        let mut bit_of = vec![0u64; chances.len()];
        for (bit, &square) in squares.iter().enumerate() {
            bit_of[square] = 1 << bit;
        }
        let stories = &belief.stories;
        let mut list = Vec::new();
        for story in &stories.list {
            let mut layouts = vec![Candidate { ships: Vec::new(), squares: 0, ways: story.ways }];
            for claim in stories.ships(story) {
                let possible = belief.berths_of(claim).filter(|&(_, ships)| ships > 0.0);
                let masks =
                    possible.map(|(berth, _)| berth.squares().map(|square| bit_of[square]).sum());
                let group = stories.claims[claim].group;
                layouts = masks
                    .flat_map(|squares| with_ship(&layouts, Hull { squares, group }))
                    .collect();
            }
            list.extend(layouts);
        }
        Some(Candidates { squares, list })
    }
}

/// Those of the layouts that have room for the ship, with the ship added.
fn with_ship(layouts: &[Candidate], ship: Hull) -> impl Iterator<Item = Candidate> {
    layouts.iter().filter(move |layout| layout.squares & ship.squares == 0).map(move |layout| {
        Candidate {
            ships: [&layout.ships[..], &[ship]].concat(),
            squares: layout.squares | ship.squares,
            ways: layout.ways,
        }
    })
}
