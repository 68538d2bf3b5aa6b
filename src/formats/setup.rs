//! Everything about a game that is settled before the first shot, except where the ships lie.

use super::{Entrant, Role};
use crate::game::{Rules, ShipType};
use crate::support::Seeds;

pub const LONGEST_MATCH: usize = 1000;

/// One game's place in a match, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub number: usize,
    pub of: usize,
}

impl Leg {
    pub fn first(of: usize) -> Leg {
        Leg { number: 1, of }
    }
}

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub fleet: Vec<ShipType>,
    pub seeds: Seeds,
    /// One for each seat, in the order of play.
    pub entrants: Vec<Entrant>,
    /// `None` for a game that stands alone.
    pub leg: Option<Leg>,
}

impl Setup {
    pub fn name(&self, seat: usize) -> &str {
        self.entrants[seat].name.as_deref().unwrap_or_default()
    }

    pub fn role(&self, seat: usize) -> Role {
        self.entrants[seat].role
    }

    /// The next game of the match, if there is one. The players take turns to start.
    pub fn next_game(&self) -> Option<Setup> {
        let leg = self.leg.filter(|leg| leg.number < leg.of)?;
        let mut next = Setup { leg: Some(Leg { number: leg.number + 1, ..leg }), ..self.clone() };
        next.seeds.game += 1;
        if self.rules.takes_turns() {
            next.entrants.reverse();
        }
        Some(next)
    }

    /// Everyone's seat in this game, in the order in which they began the match.
    pub fn first_order(&self) -> Vec<usize> {
        let swapped = self.leg.is_some_and(|leg| leg.number.is_multiple_of(2));
        if swapped { vec![1, 0] } else { (0..self.entrants.len()).collect() }
    }

    /// The seats whose role passes `test`.
    pub fn seats(&self, test: impl Fn(Role) -> bool) -> Vec<usize> {
        (0..self.entrants.len()).filter(|&seat| test(self.role(seat))).collect()
    }
}
