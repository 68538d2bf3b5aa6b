//! A set of squares, one bit each.

use std::ops::{BitAnd, BitOr, Sub};

use crate::game::MAX_SIZE;

const WORDS: usize = (MAX_SIZE * MAX_SIZE).div_ceil(64);

/// A set of squares, numbered as by `Rules::index`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitboard([u64; WORDS]);

impl Bitboard {
    pub fn of(squares: impl IntoIterator<Item = usize>) -> Bitboard {
        Bitboard::default().with(squares)
    }

    /// This set with these squares added.
    pub fn with(mut self, squares: impl IntoIterator<Item = usize>) -> Bitboard {
        for square in squares {
            self.insert(square);
        }
        self
    }

    pub fn insert(&mut self, square: usize) {
        self.0[square / 64] |= 1 << (square % 64);
    }

    pub fn contains(&self, square: usize) -> bool {
        self.0[square / 64] & (1 << (square % 64)) != 0
    }

    /// True if the two sets share a square.
    pub fn meets(&self, other: &Bitboard) -> bool {
        self.0.iter().zip(&other.0).any(|(own, other)| own & other != 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The squares, lowest first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

/// The numbers of the bits that are set, lowest first.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl BitOr for Bitboard {
    type Output = Bitboard;
    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;
    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Bitboard {
    type Output = Bitboard;
    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
