//! Sorts the answers on one grid, and works out where its *wrecks*, the sunk ships, may lie.
//!
//! A sinking names the ship but not its squares. Guessing them goes wrong when ships touch, so this
//! keeps every possibility: a wreck covers the square that sank it, and otherwise only earlier
//! hits.

use super::groups::groups;
use crate::game::{Answer, Rules, View};
use crate::layout::{Berth, Bitboard, berths_through, keep_out};

pub struct Wrecks {
    pub misses: Bitboard,
    /// Every hit, sinking or not.
    pub hits: Bitboard,
    /// For each sunk ship, the berths where it may lie.
    pub berths: Vec<Vec<Berth>>,
    /// The hits that surely belong to sunk ships.
    pub certain: Bitboard,
    /// The open squares that would touch a ship, if the rules forbid that.
    pub water: Bitboard,
    rules: Rules,
}

impl Wrecks {
    pub fn new(view: &View) -> Wrecks {
        let nothing = Bitboard::default();
        let rules = view.rules();
        let mut wrecks = Wrecks {
            misses: nothing,
            hits: nothing,
            berths: Vec::new(),
            certain: nothing,
            water: nothing,
            rules,
        };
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
        for berths in &mut wrecks.berths {
            berths.retain(|&berth| !touches_a_hit(rules, berth, &wrecks.hits));
        }
        while wrecks.rule_out_clashes() {}
        let sunk_squares: usize = view.sunk().iter().map(|ship| ship.size).sum();
        if sunk_squares == wrecks.hits.count() {
            wrecks.certain = wrecks.hits;
        }
        if !rules.touching() {
            wrecks.find_water(view);
        }
        wrecks
    }

    /// The hits that may belong to a ship afloat.
    pub fn open_hits(&self) -> Bitboard {
        self.hits - self.certain
    }

    /// The squares where no ship afloat can lie.
    pub fn blocked(&self) -> Bitboard {
        self.misses | self.certain | self.water
    }

    /// A test of whether a ship afloat could lie on a berth.
    pub fn room_test(&self) -> impl Fn(&Berth) -> bool + use<> {
        let rules = self.rules;
        let hits = self.hits;
        let blocked = self.blocked();
        // A ship that lay wholly on hits would have sunk.
        move |berth| {
            !berth.meets(&blocked) && !berth.within(&hits) && !touches_a_hit(rules, *berth, &hits)
        }
    }

    /// Marks the squares around each wreck, and those around a wounded ship however it lies.
    fn find_water(&mut self, view: &View) {
        let rules = self.rules;
        let fired = self.misses | self.hits;
        self.water = keep_out(rules, &self.certain) - fired;
        for hit in self.open_hits().iter() {
            let around = groups(view)
                .into_iter()
                .flat_map(|group| berths_through(rules, group.size, hit))
                .filter(self.room_test())
                .map(|berth| berth.surroundings(rules) - fired.with(berth.squares()));
            self.water =
                self.water | around.reduce(|common, next| common & next).unwrap_or_default();
        }
    }

    /// Drops the berths that need a square which is surely another wreck's.
    /// Returns true if it dropped any.
    fn rule_out_clashes(&mut self) -> bool {
        let mut dropped = false;
        let owned: Vec<Bitboard> =
            self.berths.iter().map(|berths| common_squares(berths)).collect();
        self.certain = owned.iter().fold(Bitboard::default(), |all, &own| all | own);
        for (berths, own) in self.berths.iter_mut().zip(owned) {
            let others = self.certain - own;
            let count = berths.len();
            berths.retain(|berth| !berth.meets(&others));
            dropped |= berths.len() < count;
        }
        dropped
    }
}

/// True if a ship here would touch a hit that is not its own, against the rules.
fn touches_a_hit(rules: Rules, berth: Berth, hits: &Bitboard) -> bool {
    !rules.touching() && berth.surroundings(rules).meets(&(*hits - Bitboard::of(berth.squares())))
}

fn common_squares(berths: &[Berth]) -> Bitboard {
    let squares = berths.iter().map(|berth| Bitboard::of(berth.squares()));
    squares.reduce(|common, next| common & next).unwrap_or_default()
}
