//! Tells how many of a set of berths overlap another berth, without trying each one.
//!
//! Two straight ships that overlap share one unbroken run of squares. A run has one more square
//! than it has links between squares, so *shared squares minus shared links* is 1 for an overlap
//! and 0 otherwise. Adding that up needs only a total for each square and each link.

use crate::game::Rules;
use crate::layout::Berth;

pub struct OverlapTable {
    /// For each square, the weight that covers it.
    on_square: Vec<f64>,
    /// For each square and axis, the weight that also covers the square before it.
    on_link: Vec<[f64; 4]>,
}

impl OverlapTable {
    pub fn new(rules: Rules) -> OverlapTable {
        OverlapTable { on_square: vec![0.0; rules.area()], on_link: vec![[0.0; 4]; rules.area()] }
    }

    pub fn add(&mut self, berth: Berth, weight: f64) {
        self.on_square[berth.first()] += weight;
        for square in berth.later_squares() {
            self.on_square[square] += weight;
            self.on_link[square][berth.axis()] += weight;
        }
    }

    /// Adds a berth with the squares around it, so that whatever touches it counts as overlapping.
    /// A straight ship meets that patch in one unbroken run, too.
    pub fn add_surroundings(&mut self, rules: Rules, berth: Berth, weight: f64) {
        let patch = berth.surroundings(rules);
        for square in patch.iter() {
            self.on_square[square] += weight;
            for (axis, direction) in rules.axes().iter().enumerate() {
                let (dx, dy) = direction.step();
                // A link that wraps round the grid's edge is never asked about.
                let before = square.checked_add_signed(-dy * rules.size() as isize - dx);
                if before.is_some_and(|before| patch.contains(before)) {
                    self.on_link[square][axis] += weight;
                }
            }
        }
    }

    /// A table of the runs that each of our berths shares with each berth of `other`. It tells how
    /// many overlapping pairs a third ship also overlaps, because three ships in rows and columns
    /// that all overlap each other always have a run in common.
    pub fn shared_with(&self, other: &OverlapTable) -> OverlapTable {
        let squares = self.on_square.iter().zip(&other.on_square);
        let links = self.on_link.iter().zip(&other.on_link);
        OverlapTable {
            on_square: squares.map(|(own, other)| own * other).collect(),
            on_link: links
                .map(|(own, other)| std::array::from_fn(|axis| own[axis] * other[axis]))
                .collect(),
        }
    }

    /// The total weight of the berths that overlap `berth`.
    pub fn overlapping(&self, berth: Berth) -> f64 {
        let mut weight = self.on_square[berth.first()];
        for square in berth.later_squares() {
            weight += self.on_square[square] - self.on_link[square][berth.axis()];
        }
        weight
    }
}
