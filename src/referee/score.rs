//! The score of a match between two players.

use crate::game::Game;
use crate::setup::Setup;

/// The games won, in the order in which the players began the match.
#[derive(Clone, Copy, Default)]
pub struct MatchScore([usize; 2]);

impl MatchScore {
    pub fn add(&mut self, setup: &Setup, game: &Game) {
        for (seat, wins) in setup.first_order().into_iter().zip(&mut self.0) {
            *wins += usize::from(game.history().winners() == [seat]);
        }
    }

    /// `You 2, Computer 1`
    pub fn text(self, setup: &Setup) -> String {
        let mut sides = Vec::new();
        for (seat, wins) in setup.first_order().into_iter().zip(self.0) {
            sides.push(format!("{} {wins}", setup.name(seat)));
        }
        sides.join(", ")
    }
}
