//! A table with a number for every berth that the ships of a fleet could take.

use std::ops::{Index, IndexMut};

use super::{Berth, Bitboard, berths};
use crate::game::Rules;

const AXES: usize = 4;

#[derive(Clone)]
pub struct BerthMap {
    /// Every berth, smallest size first.
    berths: Vec<Berth>,
    /// By size, then by first square and axis.
    values: Vec<Vec<f64>>,
}

impl BerthMap {
    /// A map with the number 1 for every berth of these ship sizes.
    pub fn ones(rules: Rules, sizes: &[usize]) -> BerthMap {
        let mut map = BerthMap { berths: Vec::new(), values: vec![Vec::new(); rules.size() + 1] };
        for size in (1..=rules.size()).filter(|size| sizes.contains(size)) {
            map.berths.extend(berths(rules, size, &Bitboard::default()));
            map.values[size] = vec![1.0; AXES * rules.area()];
        }
        map
    }

    pub fn berths(&self) -> &[Berth] {
        &self.berths
    }

    pub fn smallest_size(&self) -> usize {
        self.berths.first().map_or(0, |berth| berth.size())
    }

    pub fn berths_of_size(&self, size: usize) -> &[Berth] {
        let start = |size| self.berths.partition_point(|berth| berth.size() < size);
        &self.berths[start(size)..start(size + 1)]
    }

    /// A map of the same berths, with the numbers that `value` gives them.
    pub fn with(&self, mut value: impl FnMut(Berth) -> f64) -> BerthMap {
        let mut map = self.clone();
        self.berths.iter().for_each(|&berth| map[berth] = value(berth));
        map
    }

    /// Scales the numbers so that the berths of each size have a mean of 1.
    pub fn normalized(mut self) -> BerthMap {
        for same_size in self.berths.chunk_by(|a, b| a.size() == b.size()) {
            let values = &mut self.values[same_size[0].size()];
            let total: f64 = same_size.iter().map(|&berth| values[slot(berth)]).sum();
            let scale = same_size.len() as f64 / total;
            same_size.iter().for_each(|&berth| values[slot(berth)] *= scale);
        }
        self
    }
}

fn slot(berth: Berth) -> usize {
    AXES * berth.first() + berth.axis()
}

impl Index<Berth> for BerthMap {
    type Output = f64;
    fn index(&self, berth: Berth) -> &f64 {
        &self.values[berth.size()][slot(berth)]
    }
}

impl IndexMut<Berth> for BerthMap {
    fn index_mut(&mut self, berth: Berth) -> &mut f64 {
        &mut self.values[berth.size()][slot(berth)]
    }
}
