//! All that a computer player is given to choose a shot from.

use crate::game::{Board, Game, Move, View};

/// A player who is still in the game, as the answers show them.
pub struct Rival<'a> {
    pub seat: usize,
    pub view: &'a View,
}

/// A player's own board, and what was announced to everyone. No rival's board is in here.
pub struct Knowledge<'a> {
    pub own: &'a Board,
    pub rivals: Vec<Rival<'a>>,
    /// The seat that fired each shot in the view of `own`.
    pub shooters: Vec<usize>,
}

impl<'a> Knowledge<'a> {
    pub fn of(game: &'a Game, seat: usize) -> Knowledge<'a> {
        let others = game.targets(seat).into_iter().filter(|&other| other != seat);
        let mut shooters = Vec::new();
        for played in game.moves() {
            if let Move::Shot { by, answers, .. } = played
                && answers.iter().any(|&(grid, _)| grid == seat)
            {
                shooters.push(*by);
            }
        }
        Knowledge {
            own: game.board(seat),
            rivals: others.map(|seat| Rival { seat, view: game.board(seat).view() }).collect(),
            shooters,
        }
    }
}
