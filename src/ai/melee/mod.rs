//! The computer players for melee. `docs/melee-design.md` describes the expert in full.

pub mod expert;
pub mod layout;
pub(super) mod medium;

use crate::game::{BATTLESHIP_SIZE, Knowledge, Ship};
use crate::layout::{Bitboard, covered};

/// From 0 with one rival, towards 1 with many: how much of the game is other people's doing.
fn crowd(players: usize) -> f64 {
    1.0 - 1.0 / (players.max(2) - 1) as f64
}

/// The squares of a player's own ships, and those of their battleship that have not been hit.
fn own_ships_and_lifeline(knowledge: &Knowledge) -> (Bitboard, Bitboard) {
    let Some(own) = knowledge.own() else { return Default::default() };
    let battleship = own.ships().filter(|ship| ship.ship_size == BATTLESHIP_SIZE);
    let unhit =
        battleship.flat_map(Ship::squares).filter(|&square| own.answer_at(square).is_none());
    (covered(own), Bitboard::of(unhit.map(|square| own.rules().index(square))))
}
