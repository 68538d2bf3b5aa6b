//! What one player knows. Screens, hints and computer players are given this and nothing else.

use super::{Board, Game, History, View};

/// What everyone has been told, and the boards that this player may see.
pub struct Knowledge<'a> {
    /// Every shot so far, with its answers.
    pub history: &'a History,
    /// `None` for a spectator.
    pub seat: Option<usize>,
    /// For each seat, its board if that is their own or has been shown to them.
    pub boards: Vec<Option<&'a Board>>,
}

impl<'a> Knowledge<'a> {
    /// What the rules let the player in `seat` know.
    pub fn of(game: &'a Game, seat: usize) -> Knowledge<'a> {
        Knowledge::showing(game, Some(seat), &[])
    }

    /// What the player in `seat` knows if the ships of the `revealed` seats are on show too.
    pub fn showing(game: &'a Game, seat: Option<usize>, revealed: &[usize]) -> Knowledge<'a> {
        let mut boards = Vec::new();
        for other in game.history().seats() {
            let is_shown = seat == Some(other) || revealed.contains(&other);
            boards.push(if is_shown { Some(game.board(other)) } else { None });
        }
        Knowledge { history: game.history(), seat, boards }
    }

    /// This player's own board, once they have one.
    pub fn own(&self) -> Option<&'a Board> {
        self.boards[self.seat?]
    }

    /// The seat and view of each other player who is still in the game.
    pub fn rivals(&self) -> impl Iterator<Item = (usize, &'a View)> {
        let views = self.history.views.iter().enumerate();
        views.filter(|&(seat, _)| Some(seat) != self.seat && self.history.alive[seat])
    }

    /// The view of a grid that the next shot will land on.
    pub fn target(&self) -> Option<&'a View> {
        self.rivals().next().map(|(_, view)| view)
    }
}
