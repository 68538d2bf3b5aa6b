//! What a player sees before a shot.

use super::grid::{
    Block, Mark, answer_mark, compact_grid, grid, legend, ship_mark, side_by_side, wrapped_list,
};
use super::paint::Paint;
use crate::formats::Setup;
use crate::game::{Board, Coord, Game, ShipType, State};
use crate::support::{pad, shorten};

/// Whose eyes the screen is for.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// The player who is looking, or `None` for a spectator.
    pub viewer: Option<usize>,
    /// The other players whose ships show.
    pub revealed: &'a [usize],
}

impl Sight<'_> {
    fn mark(self, game: &Game, seat: usize, square: Coord) -> Mark {
        if self.viewer == Some(seat) || self.revealed.contains(&seat) {
            ship_mark(game.board(seat), square)
        } else {
            answer_mark(game.board(seat).view(), square)
        }
    }
}

/// One board with its ships showing, as during set-up.
pub fn own_grid(title: &str, board: &Board, paint: Paint) -> Vec<String> {
    side_by_side(&[grid(title, board.view(), paint, |square| ship_mark(board, square))])
}

/// The grids, the legend, and which ships are afloat.
pub fn screen(setup: &Setup, game: &Game, sight: Sight, paint: Paint) -> Vec<String> {
    let mut lines = grids(setup, game, sight, paint);
    lines.push(legend(paint));
    match (setup.rules.shares_shots(), sight.viewer) {
        (true, _) => lines.extend(melee_status(setup, game)),
        (_, Some(viewer)) => {
            lines.extend(fleet_status("Enemy", game.board(1 - viewer)));
            lines.extend(fleet_status("Yours", game.board(viewer)));
        }
        (_, None) => {}
    }
    lines
}

/// The viewer's grid first, then the others in the order of play.
pub fn grids(setup: &Setup, game: &Game, sight: Sight, paint: Paint) -> Vec<String> {
    let mut seats: Vec<usize> = (0..setup.players.len()).collect();
    seats.sort_by_key(|&seat| sight.viewer != Some(seat));
    // During play, the grids of players who are out would push the live ones off the screen.
    if matches!(game.state(), State::Turn(_)) {
        seats.retain(|&seat| game.players()[seat].is_alive());
    }
    let draw = |seat: usize| -> Block {
        let (view, mark_at) = (game.board(seat).view(), |square| sight.mark(game, seat, square));
        let name = setup.name(seat);
        match (setup.rules.shares_shots(), sight.viewer.map(|viewer| viewer == seat)) {
            (true, Some(true)) => {
                grid(&format!("{} (you)", shorten(name, 17)), view, paint, mark_at)
            }
            (true, _) => compact_grid(name, setup.rules, paint, mark_at),
            (_, Some(true)) => grid("Major grid: your ships", view, paint, mark_at),
            (_, Some(false)) => grid("Minor grid: your shots", view, paint, mark_at),
            (_, None) => grid(&super::lines::owner(setup, seat, "grid"), view, paint, mark_at),
        }
    };
    side_by_side(&seats.into_iter().map(draw).collect::<Vec<_>>())
}

fn fleet_status(side: &str, board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for (state, ships) in [("afloat", board.view().afloat()), ("sunk", board.view().sunk())] {
        if !ships.is_empty() {
            lines.extend(wrapped_list(
                &pad(&format!("{side} {state}:"), 13),
                &ship_names(ships),
                2,
            ));
        }
    }
    lines
}

/// The order of play, with the sizes of the ships that each player has lost.
fn melee_status(setup: &Setup, game: &Game) -> Vec<String> {
    let mut order = Vec::new();
    for (seat, player) in game.players().iter().enumerate() {
        let name = shorten(setup.name(seat), 20);
        let lost: Vec<String> =
            player.board().view().sunk().iter().map(|ship| ship.size.to_string()).collect();
        order.push(match (player.is_alive(), lost.is_empty()) {
            (false, _) => format!("{name} (out)"),
            (true, true) => name,
            (true, false) => format!("{name} (lost {})", shorten(&lost.join(" "), 40)),
        });
    }
    wrapped_list("Turns:", &order, usize::MAX)
}

fn ship_names(ships: &[ShipType]) -> Vec<String> {
    ships.iter().map(|ship| format!("{} {}", shorten(&ship.name, 40), ship.size)).collect()
}
