//! Plain enumeration, against which the computer players are checked.

use battleship::internal::{Bitboard, ShipType, berths};
use battleship::{Board, Rules};

/// Every legal board, found by trying every berth for every ship.
pub fn all_boards(rules: Rules, fleet: &[ShipType]) -> Vec<Board> {
    let mut layouts = vec![Vec::new()];
    for (placed, ship) in fleet.iter().enumerate() {
        let positions: Vec<_> = berths(rules, ship.size, &Bitboard::default())
            .iter()
            .map(|berth| berth.position(rules, false))
            .collect();
        layouts = layouts
            .iter()
            .flat_map(|layout| {
                positions.iter().map(|&position| [&layout[..], &[position]].concat())
            })
            .collect();
        layouts.retain(|layout| Board::with_layout(rules, &fleet[..=placed], layout).is_ok());
    }
    layouts.iter().map(|layout| Board::with_layout(rules, fleet, layout).unwrap()).collect()
}
