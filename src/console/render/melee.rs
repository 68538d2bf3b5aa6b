//! A melee's screen: as many grids as fit in a row, and a line for each player.

use std::cmp::Reverse;

use super::grid::{Block, legend, side_by_side};
use super::player_grid::grid_of;
use super::{Ink, Paint};
use crate::game::{Answer, BATTLESHIP_SIZE, Board, History, Knowledge, Move, View, sizes};
use crate::setup::Setup;
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, pad, shorten, width};

const HEADINGS: [&str; 5] = ["In turn", "Level", "Shot", "Lost", "Hits"];
/// The rows of a screen that are neither grids nor players: the legend, the table's headings, the
/// battleship's health and the prompt.
const OTHER_ROWS: usize = 4;

pub fn melee_screen(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    let history = knowledge.history;
    let (grids, left_out) = melee_grids(setup, knowledge, paint);
    let advice = if left_out > 0 { "   more: board NAME" } else { "" };
    let legend = vec![legend(setup.rules, paint) + advice];
    let last_move = &history.moves[history.moves.len().saturating_sub(1)..];
    let round = knowledge.seat.map_or(last_move, |viewer| history.round_of(viewer));
    let room = SCREEN_HEIGHT.saturating_sub(grids.len() + OTHER_ROWS);
    let table = player_table(setup, history, round, room, paint);
    // What does not fit scrolls off the top, so the grids must then come last.
    if table.len() <= 1 + room {
        [grids, legend, table].concat()
    } else {
        [table, legend, grids].concat()
    }
}

/// The viewer's grid, and beside it the rivals who are still in and have the most hits on ships
/// afloat. Also returns how many did not fit. Someone who only watches gets every grid.
pub fn melee_grids(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> (Vec<String>, usize) {
    let history = knowledge.history;
    let mut seats: Vec<usize> = history.seats().collect();
    seats.retain(|&seat| history.alive[seat] || !history.in_play() || knowledge.seat == Some(seat));
    let is_rival = |seat: usize| knowledge.seat != Some(seat);
    let in_a_row = |seats: &[usize]| {
        let draw = |&seat: &usize| grid_of(setup, knowledge, seat, is_rival(seat), paint);
        side_by_side(&seats.iter().map(draw).collect::<Vec<Block>>())
    };
    let Some(viewer) = knowledge.seat else { return (in_a_row(&seats), 0) };
    let open_hits = |seat: usize| Reverse(live_hits(&history.views[seat]));
    seats.sort_by_key(|&seat| (is_rival(seat), !history.alive[seat], open_hits(seat)));
    let height = in_a_row(&[viewer]).len();
    let fitting = (1..=seats.len()).take_while(|&count| in_a_row(&seats[..count]).len() == height);
    // Even the widest grids show one rival.
    let left_out = seats.split_off(fitting.count().max(2).min(seats.len())).len();
    seats.sort_by_key(|&seat| (is_rival(seat), seat));
    (in_a_row(&seats), left_out)
}

fn live_hits(view: &View) -> usize {
    view.hit_count() - sizes(view.sunk()).iter().sum::<usize>()
}

/// A row for each player who was in when the `round` began. If there is no `room` for so many rows,
/// they stand in two halves, side by side.
fn player_table(
    setup: &Setup,
    history: &History,
    round: &[Move],
    room: usize,
    paint: Paint,
) -> Vec<String> {
    let went_out = |seat: usize| {
        round.iter().any(|played| match played {
            Move::Shot { out, .. } => out.contains(&seat),
            Move::Forfeit { by } => *by == seat,
        })
    };
    let seats: Vec<usize> =
        history.seats().filter(|&it| history.alive[it] || went_out(it)).collect();
    let is_crowded = seats.len() > room;
    let row = |&seat: &usize| player_row(setup, history, round, seat, is_crowded);
    let (columns, gap) = if is_crowded { (SCREEN_WIDTH / 2 - 2, 1) } else { (SCREEN_WIDTH, 2) };
    let table = |seats: &[usize]| -> Block {
        let mut rows: Vec<_> = seats.iter().map(row).collect();
        rows.insert(0, (HEADINGS.map(String::from), Some(Ink::Bold)));
        let widest = |column: usize| rows.iter().map(|(cells, _)| width(&cells[column])).max();
        let line = |(cells, ink): &([String; 5], Option<Ink>)| {
            let padded = |column: usize| pad(&cells[column], widest(column).unwrap_or(0) + gap);
            let line =
                shorten((0..cells.len()).map(padded).collect::<String>().trim_end(), columns);
            ink.map_or(line.clone(), |ink| paint.ink(ink, &line))
        };
        rows.iter().map(line).collect()
    };
    let half = if is_crowded { seats.len().div_ceil(2) } else { seats.len() };
    side_by_side(&seats.chunks(half.max(1)).map(table).collect::<Vec<_>>())
}

/// The cells under the `HEADINGS`, and a colour if the round has hurt this player.
fn player_row(
    setup: &Setup,
    history: &History,
    round: &[Move],
    seat: usize,
    is_crowded: bool,
) -> ([String; 5], Option<Ink>) {
    let view = &history.views[seat];
    let shot = round.iter().filter_map(Move::shot).rfind(|(by, _)| *by == seat);
    let answers = round.iter().filter_map(Move::shot).filter_map(|(_, at)| view.answer_at(at));
    let new_hits: Vec<&Answer> = answers.filter(|answer| answer.is_hit()).collect();
    let sank = new_hits.iter().any(|answer| matches!(answer, Answer::Sank { .. }));
    let (news, ink) = match new_hits.len() {
        _ if !history.alive[seat] => (" OUT".to_string(), Some(Ink::Sunk)),
        0 => (String::new(), None),
        count if sank && !is_crowded => (format!(" +{count}, a ship sank"), Some(Ink::Sunk)),
        count => (format!(" +{count}"), Some(Ink::Hit)),
    };
    let hits = if is_crowded {
        view.hit_count().to_string()
    } else {
        "#".repeat(view.hit_count() - live_hits(view)) + &"*".repeat(live_hits(view))
    };
    let lost: Vec<String> = view.sunk().iter().map(|ship| ship.size.to_string()).collect();
    let cells = [
        shorten(setup.name(seat), if is_crowded { 9 } else { 16 }),
        setup.role(seat).to_string(),
        shot.map(|(_, square)| square.to_string()).unwrap_or_default(),
        shorten(&lost.join(" "), if is_crowded { 7 } else { 12 }),
        shorten(&hits, 24) + &news,
    ];
    (cells, ink)
}

/// How near this board's owner is to being out of a melee. Unless `always`, there is a line only if
/// one more hit would do it.
pub fn battleship_health(name: &str, own: &Board, always: bool, paint: Paint) -> Option<String> {
    let ship =
        own.ships().find(|ship| own.rules().is_melee() && ship.ship_size == BATTLESHIP_SIZE)?;
    let name = shorten(name, 30);
    let unhit: Vec<_> = ship.squares().filter(|square| !ship.hits.contains(square)).collect();
    match unhit[..] {
        [last] => Some(
            paint.ink(Ink::Hit, &format!("Careful: {last} is the last square of {name}'s 7-ship.")),
        ),
        _ if always => Some(format!("{name}'s 7-ship has {} of 7 squares left.", unhit.len())),
        _ => None,
    }
}
