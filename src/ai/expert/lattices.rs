//! Patterns of squares that the smallest ship cannot slip through.

use crate::game::{Coord, Rules};

/// How much a hunt favours each square. Only the ratios matter.
pub type Lattice = Vec<i32>;

const PLAIN: i32 = 8;
/// The bonus for lying on a lattice, in three strengths.
const FAINT: i32 = 1;
const FIRM: i32 = 3;
const STRICT: i32 = 8;

/// The patterns worth trying when the smallest hidden ship has `size`.
/// `larger` says that larger ships are hidden too.
pub fn lattices(rules: Rules, size: usize, larger: bool) -> Vec<Lattice> {
    let pattern = |bonus: &dyn Fn(Coord) -> i32| {
        rules.squares().map(|square| PLAIN + bonus(square)).collect()
    };
    let mut all = vec![pattern(&|_| 0)];
    for stripes in Stripes::all(size) {
        all.push(pattern(&|square| FAINT * stripes.holds(square)));
        all.push(pattern(&|square| FIRM * stripes.holds(square)));
        if size == 2 && larger {
            all.push(pattern(&|square| STRICT * stripes.holds(square)));
        }
    }
    if size == 2 && larger {
        // Half of a chequerboard finds the large ships, and wastes nothing on the small one.
        for wide in Stripes::all(4) {
            let narrow = Stripes { spacing: 2, slope: 1, offset: wide.offset % 2 };
            all.push(pattern(&|square| FIRM * narrow.holds(square) + FAINT * wide.holds(square)));
        }
    }
    all
}

/// Every `spacing`-th diagonal. Any `spacing` squares in a row or column meet one.
#[derive(Clone, Copy)]
struct Stripes {
    spacing: usize,
    slope: usize,
    offset: usize,
}

impl Stripes {
    /// Both slopes, at every offset. On a chequerboard the two slopes are the same.
    fn all(spacing: usize) -> impl Iterator<Item = Stripes> {
        let slopes = (1..spacing).filter(move |&slope| slope == 1 || slope == spacing - 1);
        slopes.flat_map(move |slope| {
            (0..spacing).map(move |offset| Stripes { spacing, slope, offset })
        })
    }

    fn holds(self, square: Coord) -> i32 {
        i32::from((square.x + self.slope * square.y) % self.spacing == self.offset)
    }
}
