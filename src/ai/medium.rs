//! The `medium` level: fire on a lattice until something is hit, then follow the hit along its
//! line. A *lattice* is a pattern of squares, such as a chequerboard, that the smallest ship cannot
//! slip through.

use super::wrecks::Wrecks;
use crate::game::{Coord, View};
use crate::layout::{Bitboard, berths_through};
use crate::support::Random;

pub fn choose(view: &View, seed: u64, random: &mut Random) -> Option<Coord> {
    let wrecks = Wrecks::new(view);
    let leads = line_ends(view, &wrecks);
    if !leads.is_empty() {
        return random.pick(&longest(&leads));
    }
    // One-square ships slip through any lattice, so they are left for last.
    let sizes = view.afloat().iter().map(|ship| ship.size);
    let smallest = sizes.filter(|&size| size > 1).min().unwrap_or(1);
    let blocked = wrecks.blocked();
    let mut roomy = view.open_squares();
    roomy.retain(|&square| {
        berths_through(view.rules(), smallest, view.rules().index(square))
            .any(|berth| !berth.meets(&blocked))
    });
    let mut lattice = roomy.clone();
    lattice.retain(|&square| on_lattice(square, smallest, seed));
    random.pick(if lattice.is_empty() { &roomy } else { &lattice })
}

/// True on every `spacing`-th diagonal. The seed shifts them, so that nobody can hide between.
pub fn on_lattice(square: Coord, spacing: usize, seed: u64) -> bool {
    (square.x + square.y) % spacing == (seed % spacing as u64) as usize
}

/// An open square at the end of a line of hits.
#[derive(Clone, Copy)]
pub struct Lead {
    pub square: Coord,
    /// How many hits stand in the line.
    pub length: usize,
}

/// Every open square that extends a line of open hits, where a ship afloat has room to lie.
pub fn line_ends(view: &View, wrecks: &Wrecks) -> Vec<Lead> {
    let rules = view.rules();
    let open_hits = wrecks.open_hits();
    let blocked = wrecks.blocked();
    let sizes = || view.afloat().iter().map(|ship| ship.size);
    let mut leads = Vec::new();
    for hit in open_hits.iter().map(|index| rules.coord(index)) {
        for way in rules.axes().iter().flat_map(|&axis| [axis, axis.opposite()]) {
            let may_hit =
                |&next: &Coord| view.is_open(next) && !blocked.contains(rules.index(next));
            let Some(square) = rules.walk(hit, way, 1).filter(may_hit) else {
                continue;
            };
            let run = |way, set: &Bitboard, wanted: bool| {
                let line = (0..).map_while(|steps| rules.walk(hit, way, steps));
                line.take_while(|&next| set.contains(rules.index(next)) == wanted).count()
            };
            let length = run(way.opposite(), &open_hits, true);
            let room = run(way, &blocked, false) + run(way.opposite(), &blocked, false) - 1;
            if sizes().any(|size| size > 1 && size <= room) {
                // A line as long as the longest ship is several ships side by side.
                let one_ship = sizes().any(|size| size > length && size <= room);
                leads.push(Lead { square, length: if one_ship { length } else { 1 } });
            }
        }
    }
    leads
}

/// The squares that extend the longest lines.
pub fn longest(leads: &[Lead]) -> Vec<Coord> {
    let most = leads.iter().map(|lead| lead.length).max();
    leads.iter().filter(|lead| Some(lead.length) == most).map(|lead| lead.square).collect()
}
