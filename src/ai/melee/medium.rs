//! The `medium` level in melee: a good student's entry.

use super::own_ships_and_lifeline;
use crate::ai::medium::{line_ends, longest, on_lattice};
use crate::ai::wrecks::Wrecks;
use crate::game::{Coord, Knowledge};
use crate::support::Random;

/// Extends the longest line of hits on any rival's grid, or else hunts on a chequerboard.
/// It fires at its own ships only when nothing else is open, and at its battleship last.
pub fn choose(knowledge: &Knowledge, seed: u64, random: &mut Random) -> Option<Coord> {
    let view = knowledge.target()?;
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    let is_water = |square: Coord| !own_ships.contains(view.rules().index(square));

    let mut leads: Vec<_> =
        knowledge.rivals().flat_map(|(_, view)| line_ends(view, &Wrecks::new(view))).collect();
    leads.retain(|lead| is_water(lead.square));
    let open = view.open_squares();
    let those = |test: &dyn Fn(Coord) -> bool| {
        open.iter().copied().filter(|&square| test(square)).collect()
    };
    let preferences: [Vec<Coord>; 4] = [
        longest(&leads),
        those(&|square| is_water(square) && on_lattice(square, 2, seed)),
        those(&is_water),
        those(&|square| !lifeline.contains(view.rules().index(square))),
    ];
    random.pick(preferences.iter().find(|squares| !squares.is_empty()).unwrap_or(&open))
}
