//! The computer players for melee. This file has the shots of `casual` and `medium`. Those of the
//! expert are in `expert.rs`, and `admiral.rs` adds to them. Both place their ships by `hiding.rs`.
//! `docs/melee-design.md` describes the two in full.

pub mod admiral;
pub mod expert;
mod hiding;
mod reading;
mod sketch;

pub use hiding::Hiding;
pub use reading::fit_of_berths;

use super::medium::{Lead, line_ends, longest, on_lattice};
use super::wrecks::Wrecks;
use crate::game::{Answer, BATTLESHIP_SIZE, Coord, Knowledge, Ship};
use crate::layout::{Bitboard, covered};
use crate::support::Random;

/// The `casual` level's shot. It chases a rival only if its own last shot hit them, and otherwise
/// fires at random. If it followed everyone's hits, it would be as strong as `medium`.
pub fn casual_shot(knowledge: &Knowledge, random: &mut Random) -> Option<Coord> {
    let last_shot = knowledge.history.shots().rfind(|&(by, _)| Some(by) == knowledge.seat);
    let mut leads = Vec::new();
    for (_, view) in knowledge.rivals() {
        if last_shot.is_some_and(|(_, square)| view.answer_at(square) == Some(&Answer::Hit)) {
            leads.extend(line_ends(view, &Wrecks::new(view)));
        }
    }
    follow_or_hunt(knowledge, leads, |_| true, random)
}

/// The `medium` level's shot. It follows anyone's hits, and otherwise hunts on a chequerboard.
pub fn medium_shot(knowledge: &Knowledge, seed: u64, random: &mut Random) -> Option<Coord> {
    let leads = knowledge.rivals().flat_map(|(_, view)| line_ends(view, &Wrecks::new(view)));
    follow_or_hunt(knowledge, leads.collect(), |square| on_lattice(square, 2, seed), random)
}

/// Extends the longest line of hits among the `leads`, or else fires at a square that `is_hunted`.
/// It fires at its own ships only when nothing else is open, and at its battleship last.
fn follow_or_hunt(
    knowledge: &Knowledge,
    mut leads: Vec<Lead>,
    is_hunted: impl Fn(Coord) -> bool,
    random: &mut Random,
) -> Option<Coord> {
    let view = knowledge.target()?;
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    let is_water = |square: Coord| !own_ships.contains(view.rules().index(square));

    leads.retain(|lead| is_water(lead.square));
    let open = view.open_squares();
    let those = |test: &dyn Fn(Coord) -> bool| {
        open.iter().copied().filter(|&square| test(square)).collect()
    };
    let preferences: [Vec<Coord>; 4] = [
        longest(&leads),
        those(&|square| is_water(square) && is_hunted(square)),
        those(&is_water),
        those(&|square| !lifeline.contains(view.rules().index(square))),
    ];
    random.pick(preferences.iter().find(|squares| !squares.is_empty()).unwrap_or(&open))
}

/// The *crowd*: how much of the game is other people's doing. It is 0 with one rival, and nears 1
/// with many.
fn crowd(players: usize) -> f64 {
    1.0 - 1.0 / (players.max(2) - 1) as f64
}

/// The squares of a player's own ships, and their *lifeline*: the squares of their battleship that
/// have not been hit.
fn own_ships_and_lifeline(knowledge: &Knowledge) -> (Bitboard, Bitboard) {
    let Some(own) = knowledge.own() else { return Default::default() };
    let battleship = own.ships().filter(|ship| ship.ship_size == BATTLESHIP_SIZE);
    let unhit =
        battleship.flat_map(Ship::squares).filter(|&square| own.answer_at(square).is_none());
    (covered(own), Bitboard::of(unhit.map(|square| own.rules().index(square))))
}

/// Squares a share so many `times`. A share near 1 survives that, and a smaller one all but vanishes.
fn sharpen(share: f64, times: usize) -> f64 {
    (0..times).fold(share, |share, _| share * share)
}
