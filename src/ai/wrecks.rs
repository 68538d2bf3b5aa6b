//! Sorts the answers on one grid, and works out where its sunk ships may lie.
//!
//! A sinking names the ship but not its squares. Guessing them goes wrong when ships touch,
//! so this keeps every possibility: a wreck covers its sinking square and earlier hits only.

use crate::game::{Answer, View};
use crate::layout::{Berth, Bitboard, berths_through};

pub struct Wrecks {
    pub misses: Bitboard,
    /// Every hit, sinking or not.
    pub hits: Bitboard,
    /// For each sunk ship, the berths where it may lie.
    pub berths: Vec<Vec<Berth>>,
    /// The hits that surely belong to sunk ships.
    pub certain: Bitboard,
}

impl Wrecks {
    pub fn new(view: &View) -> Wrecks {
        let nothing = Bitboard::default();
        let mut wrecks =
            Wrecks { misses: nothing, hits: nothing, berths: Vec::new(), certain: nothing };
        let mut plain_hits = nothing;
        for shot in view.shots() {
            let square = view.rules().index(shot.square);
            match shot.answer {
                Answer::Miss => wrecks.misses.insert(square),
                Answer::Hit => plain_hits.insert(square),
                Answer::Sank { size, .. } => {
                    let allowed = plain_hits.with([square]);
                    let through = berths_through(view.rules(), size, square);
                    wrecks.berths.push(through.filter(|berth| berth.within(&allowed)).collect());
                    wrecks.hits.insert(square);
                }
            }
        }
        wrecks.hits = wrecks.hits | plain_hits;
        while wrecks.rule_out_clashes() {}
        let sunk_squares: usize = view.sunk().iter().map(|ship| ship.size).sum();
        if sunk_squares == wrecks.hits.count() {
            wrecks.certain = wrecks.hits;
        }
        wrecks
    }

    /// The hits that may belong to a ship afloat.
    pub fn open_hits(&self) -> Bitboard {
        self.hits - self.certain
    }

    /// The squares where no ship afloat can lie.
    pub fn blocked(&self) -> Bitboard {
        self.misses | self.certain
    }

    /// Drops the berths that need a square which is surely another wreck's.
    /// Returns true if it dropped any.
    fn rule_out_clashes(&mut self) -> bool {
        let mut dropped = false;
        let owned: Vec<Bitboard> =
            self.berths.iter().map(|berths| common_squares(berths)).collect();
        self.certain = owned.iter().fold(Bitboard::default(), |all, &own| all | own);
        for (berths, own) in self.berths.iter_mut().zip(owned) {
            let (others, count) = (self.certain - own, berths.len());
            berths.retain(|berth| !berth.meets(&others));
            dropped |= berths.len() < count;
        }
        dropped
    }
}

fn common_squares(berths: &[Berth]) -> Bitboard {
    let squares = berths.iter().map(|berth| Bitboard::of(berth.squares()));
    squares.reduce(|common, next| common & next).unwrap_or_default()
}
