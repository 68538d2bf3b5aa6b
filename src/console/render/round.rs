//! The few lines that stand between the grids and the prompt: the last round, and in melee who is
//! still in.

use super::grid::wrapped_list;
use super::lines::news_lines;
use super::{Ink, Paint};
use crate::game::{Answer, BATTLESHIP_SIZE, Board, History, Move, Rules};
use crate::setup::Setup;
use crate::support::{pad, shorten, width};

const LINES_A_TURN: usize = 2;
/// The most lines that a list in melee may take, so that sixteen players still leave room for the
/// grids.
const LINES_A_LIST: usize = 2;
const NAME_COLUMNS: usize = 20;

/// The most lines that a round between two players takes.
pub fn round_rows(rules: Rules) -> usize {
    if rules.salvo() || rules.again() { 2 * LINES_A_TURN } else { 2 }
}

/// True if a round has too many shots for their fixed lines to fit under the grids.
pub fn is_long(round: &[Move]) -> bool {
    round.len() > 2
}

/// The last round as a terminal shows it: its fixed lines if they are few, and otherwise a
/// summary.
pub fn round_summary(setup: &Setup, round: &[Move], viewer: usize, paint: Paint) -> Vec<String> {
    if setup.rules.is_melee() {
        return melee_round(setup, round, viewer, paint);
    }
    if !is_long(round) {
        return round.iter().flat_map(|played| news_lines(setup, played, paint)).collect();
    }
    let labels = [0, 1].map(|seat| shorten(setup.name(seat), NAME_COLUMNS) + ":");
    let columns = width(&labels[0]).max(width(&labels[1]));
    let turn = |seat: usize| {
        let shots: Vec<String> =
            round.iter().filter_map(|played| shot_by(seat, played, paint)).collect();
        if shots.is_empty() {
            Vec::new()
        } else {
            wrapped_list(&pad(&labels[seat], columns), &shots, LINES_A_TURN)
        }
    };
    [turn(viewer), turn(1 - viewer)].concat()
}

/// `B7 miss`, `B7 HIT` or `B7 SANK Tug`, if `seat` fired it.
fn shot_by(seat: usize, played: &Move, paint: Paint) -> Option<String> {
    let Move::Shot { by, square, answers, .. } = played else { return None };
    let (_, answer) = answers.first().filter(|_| *by == seat)?;
    Some(match answer {
        Answer::Miss => format!("{square} miss"),
        Answer::Hit => paint.ink(Ink::Hit, &format!("{square} {answer}")),
        Answer::Sank { .. } => paint.ink(Ink::Sunk, &shorten(&format!("{square} {answer}"), 40)),
    })
}

/// The players still in, in the order of play, with the sizes of the ships that each has lost.
pub fn turns_lines(setup: &Setup, history: &History) -> Vec<String> {
    let mut order = Vec::new();
    for seat in history.seats().filter(|&seat| history.alive[seat]) {
        let name = shorten(setup.name(seat), NAME_COLUMNS);
        let lost = history.views[seat].sunk().iter().map(|ship| ship.size.to_string());
        order.push(match lost.collect::<Vec<_>>().join(" ") {
            lost if lost.is_empty() => name,
            lost => format!("{name} (lost {})", shorten(&lost, 40)),
        });
    }
    wrapped_list("Turns:", &order, LINES_A_LIST)
}

/// A round in a few lines: who fired where, and what it did to whom. The viewer comes first.
fn melee_round(setup: &Setup, round: &[Move], viewer: usize, paint: Paint) -> Vec<String> {
    let name =
        |seat| if seat == viewer { "you".into() } else { shorten(setup.name(seat), NAME_COLUMNS) };
    let (mut shots, mut sunk, mut out) = (Vec::new(), Vec::new(), Vec::new());
    let mut hits_on = vec![String::new(); setup.entrants.len()];
    for played in round {
        match played {
            Move::Forfeit { by } => out.push(format!("{} (forfeit)", name(*by))),
            Move::Shot { by, square, answers, out: beaten } => {
                shots.push(format!("{} {square}", name(*by)));
                out.extend(beaten.iter().map(|&seat| name(seat)));
                for (grid, answer) in answers.iter().filter(|(_, answer)| answer.is_hit()) {
                    hits_on[*grid] += &format!(" {square}");
                    if let Answer::Sank { size, .. } = answer {
                        let owner =
                            if *grid == viewer { "your".into() } else { name(*grid) + "'s" };
                        sunk.push(format!("{owner} {size}-ship"));
                    }
                }
            }
        }
    }
    let mut seats: Vec<usize> =
        (0..hits_on.len()).filter(|&seat| !hits_on[seat].is_empty()).collect();
    seats.sort_by_key(|&seat| seat != viewer);
    let hits: Vec<String> = seats.into_iter().map(|seat| name(seat) + &hits_on[seat]).collect();
    let list = |label, items: &[String], most_lines, ink| {
        let lines =
            if items.is_empty() { Vec::new() } else { wrapped_list(label, items, most_lines) };
        lines.iter().map(|line| paint.ink(ink, line)).collect::<Vec<_>>()
    };
    [
        list("Shots: ", &shots, LINES_A_LIST, Ink::Bold),
        list("Damage:", &hits, LINES_A_LIST, Ink::Hit),
        list("Sunk:  ", &sunk, LINES_A_LIST, Ink::Sunk),
        list("Out:   ", &out, 1, Ink::Sunk),
    ]
    .concat()
}

/// A warning if one more hit would put this board's owner out of a melee.
pub fn last_square_warning(own: &Board, paint: Paint) -> Option<String> {
    let ship =
        own.ships().find(|ship| own.rules().is_melee() && ship.ship_size == BATTLESHIP_SIZE)?;
    let unhit: Vec<_> = ship.squares().filter(|square| !ship.hits.contains(square)).collect();
    let [last] = unhit[..] else { return None };
    Some(paint.ink(Ink::Hit, &format!("Careful: {last} is the last square of your 7-ship.")))
}
