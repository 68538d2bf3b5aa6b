//! Seeded draws that give the same values on every machine and in every release.

use anyhow::{Result, anyhow};
use rand::rngs::{ChaCha12Rng, SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};

/// Our seeds have at most 15 digits, so that spreadsheets keep them whole.
const SEED_LIMIT: u64 = 1_000_000_000_000_000;

/// A stream of random numbers. Bounded draws are our own, as `rand` may change its.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many streams from the same seed: one for each move, say.
    pub fn numbered(seed: u64, number: usize) -> Random {
        Random::new(seed.rotate_left(32) ^ number as u64)
    }

    /// A number in `0..limit`. The bias, under `limit` in 2^64, is too small to measure.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Any one of the items, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The seeds of one game, each independent of the others.
#[derive(Clone, Copy)]
pub struct Seeds {
    /// The seed that the user gave or was shown.
    pub seed: u64,
    /// The game's number in an arena run. At the console, the games of a match count from 0.
    pub game: u64,
}

impl Seeds {
    /// The seed for the choices of the player in `seat`. It fits a C `int`, which is what many bots
    /// read it into.
    pub fn player(self, seat: usize) -> u64 {
        self.derive(1, seat) >> 33
    }

    /// The random numbers for a layout that is dealt to `seat`.
    pub fn layout(self, seat: usize) -> Random {
        Random::new(self.derive(2, seat))
    }

    /// The random numbers for the order of play.
    pub fn order(self) -> Random {
        Random::new(self.derive(3, 0))
    }

    /// The run's seed for one pairing of a round robin, as short as a fresh one.
    pub fn pairing(seed: u64, one: usize, other: usize) -> u64 {
        Seeds { seed, game: one as u64 }.derive(4, other) % SEED_LIMIT
    }

    /// Makes one seed from the game's. It uses a cipher, so that a bot cannot work back from its
    /// own seed to anyone's layout.
    fn derive(self, purpose: u64, seat: usize) -> u64 {
        let mut key = [0; 32];
        let words = [self.seed, self.game, purpose, seat as u64];
        for (bytes, word) in key.chunks_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        ChaCha12Rng::from_seed(key).next_u64()
    }
}

pub fn system_random() -> Result<u64> {
    SysRng.try_next_u64().map_err(|error| anyhow!("{error}"))
}

/// A seed from the operating system.
pub fn fresh_seed() -> Result<u64> {
    let random = system_random()
        .map_err(|error| anyhow!("the system gave no random seed ({error}): use --seed"));
    Ok(random? % SEED_LIMIT)
}
