//! Looks for the one slip that would account for every wrong HIT and MISS in a program's games, or
//! for every game that ended too soon.

use std::rc::Rc;

use super::run::Run;
use super::transcript::{Event, Listed, Said, Side};
use crate::game::Coord;

/// One shot, with the two fleets as the program listed them.
struct Shot<'a> {
    square: Coord,
    target: &'a [Listed],
    own: &'a [Listed],
    was_called_a_hit: bool,
}

/// Whether a program with some slip would call a shot a hit.
type WouldHit = fn(&Shot) -> bool;

const SLIPS: [(&str, WouldHit); 11] = [
    ("Every shot is called a miss.", |_| false),
    ("Every shot is called a hit.", |_| true),
    ("A shot is tried against the fleet of the side that fires it.", |it| {
        covers(it.own, it.square)
    }),
    ("X and Y of a shot have changed places.", |it| {
        covers(it.target, Coord::new(it.square.y, it.square.x))
    }),
    ("Only the first ship of the list can be hit, so the walk stops there.", |it| {
        covers(&it.target[..1], it.square)
    }),
    ("The last ship of the list cannot be hit, so the walk stops one short.", |it| {
        covers(&it.target[..it.target.len() - 1], it.square)
    }),
    ("The first ship of the list cannot be hit, so the walk starts too late.", |it| {
        covers(&it.target[1..], it.square)
    }),
    ("Only a ship's bow can be hit.", |it| number_in_its_ship(it).is_some_and(|(at, _)| at == 0)),
    ("A ship's bow cannot be hit, so the loop over its squares starts too late.", |it| {
        number_in_its_ship(it).is_some_and(|(at, _)| at > 0)
    }),
    ("A ship's last square cannot be hit, so the loop over its squares stops one short.", |it| {
        number_in_its_ship(it).is_some_and(|(at, size)| at + 1 < size)
    }),
    (
        "The square after a ship's last is a hit too, so the loop over them goes one too far.",
        |it| {
            covers(it.target, it.square)
                || it.target.iter().any(|ship| lies_astern(ship, it.square))
        },
    ),
];

/// `None` unless exactly one slip fits every shot of a side whose answers are wrong.
pub fn why_answers_are_wrong(games: &[Rc<Run>]) -> Option<&'static str> {
    for side in [Side::Player, Side::Computer] {
        let shots: Vec<Shot> = games.iter().flat_map(|run| shots_by(side, run)).collect();
        let fits =
            |would_hit: WouldHit| shots.iter().all(|it| would_hit(it) == it.was_called_a_hit);
        if fits(|shot| covers(shot.target, shot.square)) {
            continue;
        }
        let mut slips = SLIPS.into_iter().filter(|(_, would_hit)| fits(*would_hit));
        return slips.next().filter(|_| slips.next().is_none()).map(|(cause, _)| cause);
    }
    None
}

/// Whether a program with some slip would end a game, given which ships of a list have sunk.
type WouldEnd = fn(&[bool]) -> bool;

const EARLY_ENDS: [(&str, WouldEnd); 5] = [
    ("It never looks at the last ship of the list, so that walk stops one short.", |sunk| {
        sunk[..sunk.len() - 1].iter().all(|&it| it)
    }),
    ("It never looks at the first ship of the list.", |sunk| sunk[1..].iter().all(|&it| it)),
    ("It ends the game as soon as any one ship sinks.", |sunk| {
        sunk.iter().filter(|&&it| it).count() == 1
    }),
    ("It goes by the first ship of the list alone.", |sunk| sunk[0]),
    ("It goes by the last ship of the list alone.", |sunk| sunk[sunk.len() - 1]),
];

/// For each game that ended too soon, `losers` tells which of the loser's ships had sunk.
pub fn why_games_end_too_soon(losers: &[Vec<bool>]) -> Option<&'static str> {
    let fits = |would_end: WouldEnd| losers.iter().all(|sunk| sunk.is_empty() || would_end(sunk));
    let large_fleets = losers.iter().filter(|sunk| sunk.len() >= 3).count();
    // If a lone ship need not sink at all, only the first two slips are left to choose from.
    let needed = if losers.iter().any(|sunk| sunk.len() == 1) { 1 } else { 3 };
    let slip = EARLY_ENDS.into_iter().find(|(_, would_end)| fits(*would_end));
    slip.filter(|_| large_fleets >= needed).map(|(cause, _)| cause)
}

/// There are none if the fleet that the side fires at was never listed.
fn shots_by(side: Side, run: &Run) -> Vec<Shot<'_>> {
    let fleets = [run.listed(), run.transcript.computers_fleet().unwrap_or_default()];
    let (own, target) = (fleets[side as usize], fleets[side.other() as usize]);
    let mut shots = Vec::new();
    // A listing does not show which way a ship of one square points, and some slips depend on that.
    if target.iter().any(|ship| ship.size == 1) {
        return shots;
    }
    for line in run.transcript.moves().into_iter().filter(|line| line.side == side) {
        if let Event::Shot(Some(square), said) = &line.event
            && !target.is_empty()
        {
            let was_called_a_hit = !matches!(said, Said::Miss);
            shots.push(Shot { square: *square, target, own, was_called_a_hit });
        }
    }
    shots
}

fn covers(ships: &[Listed], square: Coord) -> bool {
    ships.iter().any(|ship| ship.squares.contains(&Some(square)))
}

/// True for the square that would be next, if the ship were one longer.
fn lies_astern(ship: &Listed, square: Coord) -> bool {
    let [.., Some(before), Some(last)] = ship.squares[..] else { return false };
    square.x + before.x == 2 * last.x && square.y + before.y == 2 * last.y
}

/// Which of a ship's squares the shot is on, counted from 0, and how many the ship has.
fn number_in_its_ship(shot: &Shot) -> Option<(usize, usize)> {
    shot.target.iter().find_map(|ship| {
        Some((ship.squares.iter().position(|&it| it == Some(shot.square))?, ship.squares.len()))
    })
}
