//! The `casual` level plays as most people do: it fires at random until it hits, and then finishes
//! that ship.

use super::medium::{line_ends, longest};
use super::wrecks::Wrecks;
use crate::game::{Coord, View};
use crate::support::Random;

pub fn choose(view: &View, random: &mut Random) -> Option<Coord> {
    let leads = line_ends(view, &Wrecks::new(view));
    if leads.is_empty() { random.pick(&view.open_squares()) } else { random.pick(&longest(&leads)) }
}
