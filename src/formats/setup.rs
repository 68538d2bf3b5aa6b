//! Everything about a game that is settled before the first shot, except where the ships lie.

use super::{Entrant, Role};
use crate::game::{Rules, ShipType};
use crate::support::Seeds;

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seeds: Seeds,
    /// One for each seat, in the order of play.
    pub entrants: Vec<Entrant>,
}

impl Setup {
    pub fn name(&self, seat: usize) -> &str {
        self.entrants[seat].name.as_deref().unwrap_or_default()
    }

    pub fn role(&self, seat: usize) -> Role {
        self.entrants[seat].role
    }

    /// The seats whose role passes `test`.
    pub fn seats(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&seat| test(self.role(seat))).collect()
    }
}
