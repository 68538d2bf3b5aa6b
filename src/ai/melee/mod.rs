//! The computer players for melee. `docs/melee-design.md` describes the expert in full.

pub mod expert;
pub(super) mod layout;
pub(super) mod medium;

use crate::game::{BATTLESHIP_SIZE, Board};
use crate::layout::Bitboard;

/// The squares of a player's own battleship that have not been hit.
fn lifeline(own: &Board) -> Bitboard {
    let view = own.view();
    let squares = own
        .ships()
        .filter(|ship| ship.ship_size == BATTLESHIP_SIZE)
        .flat_map(|ship| ship.squares());
    Bitboard::of(
        squares.filter(|&square| view.is_open(square)).map(|square| view.rules().index(square)),
    )
}
