//! The computer players for melee: how `casual` and `medium` fire, and where the expert hides its
//! ships. The expert's shots are in `expert.rs`, and `docs/melee-design.md` describes it in full.

pub mod expert;

use super::medium::{Lead, line_ends, longest, on_lattice};
use super::wrecks::Wrecks;
use crate::game::{Answer, BATTLESHIP_SIZE, Coord, Knowledge, Position, Rules, Ship};
use crate::layout::{
    Berth, BerthMap, Bitboard, border, covered, neighbours, random_layout, weighted_layout,
    with_random_bows,
};
use crate::support::Random;

/// How much the battleship prefers the border when there are many players. Fewest stray shots land
/// there. But a rival who knew of a stronger habit would look there first.
const BORDER_IN_A_CROWD: f64 = 3.0;
/// Squares of open water around the battleship, so that chasing a decoy does not lead to it.
const MOAT: usize = 2;

/// How often the battleship takes a berth, relative to the others.
pub fn battleship_preference(rules: Rules, players: usize) -> impl Fn(Berth) -> f64 {
    let border = border(rules);
    move |berth| 1.0 + if berth.within(&border) { BORDER_IN_A_CROWD * crowd(players) } else { 0.0 }
}

/// The expert's layout: the battleship first, and then the other ships, the *decoys*, well away
/// from it. `None` if the fleet is too crowded for that.
pub fn choose_layout(
    rules: Rules,
    sizes: &[usize],
    players: usize,
    random: &mut Random,
) -> Option<Vec<Position>> {
    let index = sizes.iter().position(|&size| size == BATTLESHIP_SIZE)?;
    let mut decoys = sizes.to_vec();
    decoys.remove(index);

    let preference =
        BerthMap::ones(rules, &[BATTLESHIP_SIZE]).with(battleship_preference(rules, players));
    let berth = weighted_layout(rules, &[BATTLESHIP_SIZE], &preference, random)?[0];

    // Keep as much of the moat as leaves the decoys twice the room they need.
    let needed = 2 * decoys.iter().sum::<usize>();
    let mut blocked = Bitboard::of(berth.squares());
    for _ in 0..MOAT {
        let wider = blocked | neighbours(rules, blocked.iter(), true);
        if wider.count() + needed <= rules.area() {
            blocked = wider;
        }
    }
    let mut layout = random_layout(rules, &decoys, &blocked, random)?;
    layout.insert(index, with_random_bows(rules, &[berth], random)[0]);
    Some(layout)
}

/// The `casual` level's shot. It chases a rival only if its own last shot hit them, and otherwise
/// fires at random. If it followed everyone's hits, it would be as strong as `medium`.
pub fn casual_shot(knowledge: &Knowledge, random: &mut Random) -> Option<Coord> {
    let last_shot = knowledge.history.shots().rfind(|&(by, _)| Some(by) == knowledge.seat);
    let mut leads = Vec::new();
    for (_, view) in knowledge.rivals() {
        if last_shot.is_some_and(|(_, square)| view.answer_at(square) == Some(&Answer::Hit)) {
            leads.extend(line_ends(view, &Wrecks::new(view)));
        }
    }
    follow_or_hunt(knowledge, leads, |_| true, random)
}

/// The `medium` level's shot. It follows anyone's hits, and otherwise hunts on a chequerboard.
pub fn medium_shot(knowledge: &Knowledge, seed: u64, random: &mut Random) -> Option<Coord> {
    let leads = knowledge.rivals().flat_map(|(_, view)| line_ends(view, &Wrecks::new(view)));
    follow_or_hunt(knowledge, leads.collect(), |square| on_lattice(square, 2, seed), random)
}

/// Extends the longest line of hits among the `leads`, or else fires at a square that `is_hunted`.
/// It fires at its own ships only when nothing else is open, and at its battleship last.
fn follow_or_hunt(
    knowledge: &Knowledge,
    mut leads: Vec<Lead>,
    is_hunted: impl Fn(Coord) -> bool,
    random: &mut Random,
) -> Option<Coord> {
    let view = knowledge.target()?;
    let (own_ships, lifeline) = own_ships_and_lifeline(knowledge);
    let is_water = |square: Coord| !own_ships.contains(view.rules().index(square));

    leads.retain(|lead| is_water(lead.square));
    let open = view.open_squares();
    let those = |test: &dyn Fn(Coord) -> bool| {
        open.iter().copied().filter(|&square| test(square)).collect()
    };
    let preferences: [Vec<Coord>; 4] = [
        longest(&leads),
        those(&|square| is_water(square) && is_hunted(square)),
        those(&is_water),
        those(&|square| !lifeline.contains(view.rules().index(square))),
    ];
    random.pick(preferences.iter().find(|squares| !squares.is_empty()).unwrap_or(&open))
}

/// The *crowd*: how much of the game is other people's doing. It is 0 with one rival, and nears 1
/// with many.
fn crowd(players: usize) -> f64 {
    1.0 - 1.0 / (players.max(2) - 1) as f64
}

/// The squares of a player's own ships, and their *lifeline*: the squares of their battleship that
/// have not been hit.
fn own_ships_and_lifeline(knowledge: &Knowledge) -> (Bitboard, Bitboard) {
    let Some(own) = knowledge.own() else { return Default::default() };
    let battleship = own.ships().filter(|ship| ship.ship_size == BATTLESHIP_SIZE);
    let unhit =
        battleship.flat_map(Ship::squares).filter(|&square| own.answer_at(square).is_none());
    (covered(own), Bitboard::of(unhit.map(|square| own.rules().index(square))))
}
