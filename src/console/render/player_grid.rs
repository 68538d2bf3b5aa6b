//! One player's grid with its title, which every screen of a game is made from.

use std::cell::LazyCell;

use super::Paint;
use super::grid::{Block, compact_grid, grid, public_marks, ship_mark};
use super::lines::owner;
use crate::game::Knowledge;
use crate::setup::Setup;
use crate::support::shorten;

/// One player's grid, as far as the viewer knows it.
pub fn grid_of(
    setup: &Setup,
    knowledge: &Knowledge,
    seat: usize,
    is_compact: bool,
    paint: Paint,
) -> Block {
    let public_mark = LazyCell::new(|| public_marks(&knowledge.history.views[seat]));
    let mark_at = |square| match knowledge.boards[seat] {
        Some(board) => ship_mark(board, square),
        None => public_mark(square),
    };
    let title = match (setup.rules.is_melee(), knowledge.seat.map(|viewer| viewer == seat)) {
        _ if is_compact => return compact_grid(setup.name(seat), setup.rules, paint, mark_at),
        (true, Some(true)) => format!("{}'s ships", shorten(setup.name(seat), 15)),
        (false, Some(true)) => "Major grid: your ships".to_string(),
        (false, Some(false)) => "Minor grid: your shots".to_string(),
        _ => owner(setup, seat, "grid"),
    };
    grid(&title, setup.rules, &knowledge.history.last_salvo_on(seat), paint, mark_at)
}
