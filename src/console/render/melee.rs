//! A melee's screen: as many grids as fit in a row, and a line for each player.

use std::cmp::Reverse;

use super::grid::{Block, legend, side_by_side, wrapped_list};
use super::lines::{owner, percent};
use super::player_grid::grid_of;
use super::{Ink, Paint};
use crate::ai::Hint;
use crate::game::{Answer, BATTLESHIP_SIZE, Board, Coord, History, Knowledge, Move, View, sizes};
use crate::setup::Setup;
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, pad, shorten, width};

const HEADINGS: [&str; 5] =
    ["In turn", "Level", "Shot", "Lost", "Hits (+2: two came in this round)"];
/// The last heading in a table that stands in two halves.
const SHORT_HITS_HEADING: &str = "Hits +new";
/// The rows of a screen that are neither grids nor players: the legend, the table's headings, the
/// battleship's health and the prompt.
const OTHER_ROWS: usize = 4;
/// What the other columns of the table usually leave for the last one.
const HITS_COLUMNS: usize = 42;

pub fn melee_screen(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    let history = knowledge.history;
    let (grids, left_out) = melee_grids(setup, knowledge, paint);
    let advice = if left_out > 0 { "   more: board NAME" } else { "" };
    let legend = vec![legend(setup.rules, paint) + advice];
    let last_move = &history.moves[history.moves.len().saturating_sub(1)..];
    let round = knowledge.seat.map_or(last_move, |viewer| history.round_of(viewer));
    let room = SCREEN_HEIGHT.saturating_sub(grids.len() + OTHER_ROWS);
    let seats = seats_in_round(history, round);
    let is_crowded = seats.len() > room;
    let table = player_table(setup, knowledge, round, &seats, is_crowded, paint);
    // A crowded table has no room for the names of the ships that sank.
    let sinkings = if is_crowded { sinkings(setup, history, round, paint) } else { Vec::new() };
    // What does not fit scrolls off the top. So the legend gives way, and then the grids come last.
    if table.len() + sinkings.len() <= 1 + room {
        [grids, legend, table, sinkings].concat()
    } else if table.len() + sinkings.len() <= 2 + room {
        [grids, table, sinkings].concat()
    } else {
        [table, legend, grids, sinkings].concat()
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

/// The players who were in when the `round` began.
fn seats_in_round(history: &History, round: &[Move]) -> Vec<usize> {
    let went_out = |seat: usize| round.iter().any(|played| played.puts_out(seat));
    history.seats().filter(|&seat| history.alive[seat] || went_out(seat)).collect()
}

/// What one grid answered to the shots of a round.
fn answers_in<'a>(round: &[Move], view: &'a View) -> Vec<&'a Answer> {
    round.iter().filter_map(Move::shot).filter_map(|(_, square)| view.answer_at(square)).collect()
}

fn names_sunk_in<'a>(round: &[Move], view: &'a View) -> Vec<&'a str> {
    let mut names = Vec::new();
    for answer in answers_in(round, view) {
        if let Answer::Sank { name, .. } = answer {
            names.push(name.as_str());
        }
    }
    names
}

/// `Sunk: Ann's Tug, Bob's Yawl`, if any ship sank in the round.
fn sinkings(setup: &Setup, history: &History, round: &[Move], paint: Paint) -> Vec<String> {
    let mut ships = Vec::new();
    for seat in history.seats() {
        for name in names_sunk_in(round, &history.views[seat]) {
            ships.push(paint.ink(Ink::Sunk, &owner(setup, seat, name)));
        }
    }
    if ships.is_empty() { Vec::new() } else { wrapped_list("Sunk:", &ships, usize::MAX) }
}

/// A row for each of the `seats`. If it `is_crowded`, they stand in two halves, side by side.
fn player_table(
    setup: &Setup,
    knowledge: &Knowledge,
    round: &[Move],
    seats: &[usize],
    is_crowded: bool,
    paint: Paint,
) -> Vec<String> {
    let row = |&seat: &usize| player_row(setup, knowledge, round, seat, is_crowded);
    let columns = if is_crowded { SCREEN_WIDTH / 2 - 2 } else { SCREEN_WIDTH };
    let gap = if is_crowded { 1 } else { 2 };
    let mut headings = HEADINGS.map(String::from);
    if is_crowded {
        headings[4] = SHORT_HITS_HEADING.to_string();
    }
    let table = |seats: &[usize]| -> Block {
        let mut rows: Vec<_> = seats.iter().map(row).collect();
        rows.insert(0, (headings.clone(), Some(Ink::Bold)));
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
    knowledge: &Knowledge,
    round: &[Move],
    seat: usize,
    is_crowded: bool,
) -> ([String; 5], Option<Ink>) {
    let history = knowledge.history;
    let view = &history.views[seat];
    let shot = round.iter().filter_map(Move::shot).rfind(|(by, _)| *by == seat);
    let new_hits = answers_in(round, view).iter().filter(|answer| answer.is_hit()).count();
    let sunk = names_sunk_in(round, view);

    let mut news = String::new();
    let mut ink = None;
    if new_hits > 0 {
        news = format!(" +{new_hits}");
        ink = Some(Ink::Hit);
    }
    if !history.alive[seat] {
        news = " OUT".to_string();
        ink = Some(Ink::Sunk);
    }
    if !sunk.is_empty() && !is_crowded {
        news += &format!(", {} sank", sunk.join(" and "));
        ink = Some(Ink::Sunk);
    }
    let mut hits = "#".repeat(view.hit_count() - live_hits(view)) + &"*".repeat(live_hits(view));
    // The marks give way to a number before any name would be cut off.
    if is_crowded || hits.len() + width(&news) > HITS_COLUMNS {
        hits = view.hit_count().to_string();
    }
    let lost: Vec<String> = view.sunk().iter().map(|ship| ship.size.to_string()).collect();
    let cells = [
        shorten(setup.name(seat), if is_crowded { 9 } else { 16 }),
        if knowledge.seat == Some(seat) {
            "(you)".to_string()
        } else {
            setup.role(seat).to_string()
        },
        shot.map(|(_, square)| square.to_string()).unwrap_or_default(),
        shorten(&lost.join(" "), if is_crowded { 5 } else { 12 }),
        hits + &news,
    ];
    (cells, ink)
}

/// Says why the hint is not the square with the highest figure on its map, if it is not.
pub fn why_not_likeliest(hint: &Hint, own: &Board) -> Option<String> {
    let rules = own.rules();
    let figure = |square: Coord| percent(hint.chances[rules.index(square)]);
    let likeliest = rules.squares().min_by_key(|&square| Reverse(figure(square)))?;
    if figure(likeliest) == figure(*hint.squares.first()?) {
        return None;
    }
    let reason = if own.ship_at(likeliest).is_some_and(|ship| ship.ship_size == BATTLESHIP_SIZE) {
        "but it would hit your own 7-ship"
    } else {
        "but the hint also weighs how near each rival is to sinking, \
         and where a hit would draw the others' fire"
    };
    Some(format!("{likeliest} is likelier ({}%), {reason}.", figure(likeliest)))
}

/// How near this board's owner is to being out of a melee. Unless `always`, there is a line only if
/// one more hit would do it.
pub fn battleship_health(name: &str, own: &Board, always: bool, paint: Paint) -> Option<String> {
    let unhit = unhit_of_battleship(own)?;
    let name = shorten(name, 30);
    match unhit[..] {
        [last] => Some(
            paint.ink(Ink::Hit, &format!("Careful: {last} is the last square of {name}'s 7-ship.")),
        ),
        _ if always => Some(format!("{name}'s 7-ship has {} of 7 squares left.", unhit.len())),
        _ => None,
    }
}

/// The squares that keep this board's owner in a melee. `None` in any other game.
pub fn unhit_of_battleship(own: &Board) -> Option<Vec<Coord>> {
    let ship =
        own.ships().find(|ship| own.rules().is_melee() && ship.ship_size == BATTLESHIP_SIZE)?;
    Some(ship.squares().filter(|square| !ship.hits.contains(square)).collect())
}
