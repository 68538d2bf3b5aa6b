//! The fixed lines that scripts rely on, and the other single lines: results, ships and rules.

use super::{Ink, Paint};
use crate::formats::fleet_file::Entry;
use crate::game::{Answer, Board, Coord, History, Move, Rules, Ship, square_list};
use crate::setup::{GameNumber, Setup};
use crate::support::plural;

pub const UNFINISHED: &str = "Game unfinished.";

/// The lines of a move, coloured if it hit or sank a ship. The colour codes go around the whole
/// line, so that its text can still be searched for.
pub fn news_lines(setup: &Setup, played: &Move, paint: Paint) -> Vec<String> {
    let lines = move_lines(setup, played);
    let Move::Shot { answers, .. } = played else { return lines };
    if !answers.iter().any(|(_, answer)| answer.is_hit()) {
        return lines;
    }
    let sank = answers.iter().any(|(_, answer)| matches!(answer, Answer::Sank { .. }));
    let ink = if sank { Ink::Sunk } else { Ink::Hit };
    lines.iter().map(|line| paint.ink(ink, line)).collect()
}

/// `You fire at B7: MISS`, and in melee who is out.
fn move_lines(setup: &Setup, played: &Move) -> Vec<String> {
    let is_out = |&seat: &usize| format!("{} is out.", setup.name(seat));
    match played {
        Move::Forfeit { by } if setup.who_resigned(played).is_some() => {
            vec![format!("{}.", does(setup, *by, "resign"))]
        }
        Move::Forfeit { by } => vec![format!("{} forfeits.", setup.name(*by)), is_out(by)],
        Move::Shot { by, square, answers, out } => {
            let melee = setup.rules.is_melee();
            let tell = |(grid, answer): &(usize, Answer)| {
                if melee { format!("{} {answer}", setup.name(*grid)) } else { answer.to_string() }
            };
            let told: Vec<String> = answers.iter().map(tell).collect();
            let mut lines = vec![shot_line(&does(setup, *by, "fire"), *square, &told.join(", "))];
            if melee {
                lines.extend(out.iter().map(is_out));
            }
            lines
        }
    }
}

pub fn shot_line(who_fires: &str, square: Coord, told: &str) -> String {
    format!("{who_fires} at {square}: {told}")
}

/// `You win in 41 shots.` It says "shots" even for one, because scripts match this line.
pub fn win_line(who_wins: &str, shots: usize) -> String {
    format!("{who_wins} in {shots} shots.")
}

/// `You win in 41 shots.`, `Ann wins.` or `Draw between Ann, Bob.`
pub fn result_line(setup: &Setup, history: &History) -> String {
    match history.winners()[..] {
        [] => "Nobody wins.".to_string(),
        [winner] if setup.rules.is_melee() => format!("{} wins.", setup.name(winner)),
        [winner] => win_line(&does(setup, winner, "win"), history.shots_and_hits(winner).0),
        ref drawn => {
            let names: Vec<&str> = drawn.iter().map(|&seat| setup.name(seat)).collect();
            format!("Draw between {}.", names.join(", "))
        }
    }
}

/// The result of a game for two again, for under the grids. The words differ from the fixed line's,
/// so that a script never finds the result twice.
pub fn verdict(setup: &Setup, history: &History) -> String {
    let [winner] = history.winners()[..] else { return "No victory for either side.".to_string() };
    let cheer = if setup.is_you(1 - winner) { "Defeat." } else { "Victory!" };
    if let Some(by) = history.moves.last().and_then(|last| setup.who_resigned(last)) {
        return format!(
            "{cheer} {} won, as {} gave up.",
            setup.name(winner),
            if setup.is_you(by) { "you" } else { setup.name(by) }
        );
    }
    let shots = plural(history.shots_and_hits(winner).0, "shot");
    let afloat = plural(history.views[winner].afloat().len(), "ship");
    format!("{cheer} {} won in {shots}, with {afloat} afloat.", setup.name(winner))
}

/// `Game 2 of 5: Computer starts.` Empty for a game that stands alone.
pub fn game_number_line(setup: &Setup) -> String {
    let line =
        |GameNumber { number, of }| format!("Game {number} of {of}: {}.", does(setup, 0, "start"));
    setup.game_number.map(line).unwrap_or_default()
}

/// `Ann hit with 19 of 41 (46%)`
pub fn accuracy(setup: &Setup, history: &History, seat: usize) -> String {
    let (shots, hits) = history.shots_and_hits(seat);
    let percent = (100 * hits + shots / 2) / shots.max(1);
    format!("{} hit with {hits} of {shots} ({percent}%)", setup.name(seat))
}

/// A chance from 0 to 1 as a whole percentage.
pub fn percent(chance: f64) -> usize {
    (chance * 100.0).round() as usize
}

/// `You came 3rd of 8: 2 hits in 6 shots; sunk by Bob on move 30.` `who` is the first word.
pub fn place_line(setup: &Setup, history: &History, seat: usize, who: &str) -> String {
    let moves_survived =
        |seat: usize| history.moves.iter().take_while(|played| !played.puts_out(seat)).count();
    let own = moves_survived(seat);
    let place = 1 + history.seats().filter(|&other| moves_survived(other) > own).count();
    let is_shared = history.seats().any(|other| other != seat && moves_survived(other) == own);
    let joint = if is_shared { "joint " } else { "" };
    // A melee has 16 players at most, so there is no 21st.
    let suffix = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    let (shots, hits) = history.shots_and_hits(seat);
    format!(
        "{who} came {joint}{place}{suffix} of {}: {} in {}{}.",
        history.seats().len(),
        plural(hits, "hit"),
        plural(shots, "shot"),
        fate(setup, history, seat, if who == "You" { "your own shot" } else { "their own shot" })
    )
}

/// How a player went out, as in `; sunk by Bob on move 30`. Empty for the winner. `themselves`
/// stands for Bob if they fired that shot.
pub fn fate(setup: &Setup, history: &History, seat: usize, themselves: &str) -> String {
    let mut moves = (1..).zip(&history.moves);
    let fate = moves.find_map(|(number, played)| match played {
        Move::Shot { by, out, .. } if out.contains(&seat) => {
            let by = if *by == seat { themselves } else { setup.name(*by) };
            Some(format!("; sunk by {by} on move {number}"))
        }
        Move::Forfeit { by } if *by == seat => Some(format!("; forfeited on move {number}")),
        _ => None,
    });
    fate.unwrap_or_default()
}

/// `You fire` or `Ann fires`.
fn does(setup: &Setup, seat: usize, verb: &str) -> String {
    format!("{} {verb}{}", setup.name(seat), if setup.is_you(seat) { "" } else { "s" })
}

/// `Your fleet` or `Computer's fleet`.
pub fn owner(setup: &Setup, seat: usize, thing: &str) -> String {
    if setup.is_you(seat) {
        format!("Your {thing}")
    } else {
        format!("{}'s {thing}", setup.name(seat))
    }
}

/// A heading, and one line for each node of the list.
pub fn fleet_lines(heading: &str, board: &Board) -> Vec<String> {
    let mut lines = vec![format!("{heading}:")];
    lines.extend(board.ships().map(node_line));
    lines
}

/// A ship on a board, with its damage.
pub fn node_line(ship: &Ship) -> String {
    let mut line =
        ship_line(ship.symbol, &ship.ship_type, ship.ship_size, &square_list(ship.squares()));
    if ship.is_sunk() {
        line += " - sunk";
    } else if let (Some(x), Some(y)) = (ship.x_hit, ship.y_hit) {
        line += &format!(" - {}, last at {}", plural(ship.hits.len(), "hit"), Coord::new(x, y));
    }
    line
}

/// A ship from a fleet file, placed or not.
pub fn entry_line(entry: &Entry) -> String {
    let kind = &entry.kind;
    let squares = match (entry.position(), entry.bow) {
        (Some(position), _) => square_list(position.squares(kind.size)),
        (None, Some(bow)) => format!("bow at {bow}, no direction"),
        (None, None) => "not placed".to_string(),
    };
    ship_line(kind.symbol, &kind.name, kind.size, &squares)
}

fn ship_line(symbol: char, name: &str, size: usize, squares: &str) -> String {
    format!("{symbol} {name} ({size}): {squares}")
}

/// `Read 7 ships; 2 still need placing.`
pub fn ships_read(count: usize, unplaced: usize) -> String {
    let need = if unplaced == 1 { "needs" } else { "need" };
    format!("Read {}; {unplaced} still {need} placing.", plural(count, "ship"))
}

pub fn waiting_for_ships(name: &str) -> String {
    format!("Waiting for {name} to place their ships.")
}

pub fn waiting_for_shot(name: &str) -> String {
    format!("Waiting for {name} to fire.")
}

/// The rules of this game in a few lines, as `rules` prints them.
pub fn rules_lines(rules: Rules) -> Vec<String> {
    let size = rules.size();
    let last = Coord::new(rules.size() - 1, rules.size() - 1);
    let lines =
        if rules.diagonals() { "a row, a column or a diagonal" } else { "a row or a column" };
    let touching = if rules.touching() {
        "Ships may touch, but not overlap."
    } else {
        "No two ships touch, even at a corner."
    };
    let turn = if rules.salvo() {
        "A turn is a salvo: one square for each of your ships afloat, all on one line."
    } else {
        "In turn, each player fires at one square. No square is fired at twice."
    };
    let mut text = vec![
        format!("Everyone hides the same ships on a {size}x{size} grid, from A1 to {last}."),
        format!("A ship lies along {lines}. {touching}"),
        turn.to_string(),
        "The answer is MISS, HIT, or SANK with the ship's name but not its squares.".to_string(),
    ];
    if rules.again() {
        text.push("A hit earns another shot.".to_string());
    }
    if rules.is_melee() {
        text.push(
            "Every shot lands on every grid, yours too, and everyone hears every answer.".into(),
        );
        text.push("You are out when your 7-ship sinks. The last player left wins.".into());
    } else {
        text.push("The first to sink the whole enemy fleet wins.".into());
    }
    text
}

/// `House rules: a hit earns another shot; ships may not touch.`, if there are any.
pub fn house_line(rules: Rules) -> Option<String> {
    let mut in_force = Vec::new();
    if rules.again() {
        in_force.push("a hit earns another shot");
    }
    if rules.salvo() {
        in_force.push("one shot a turn for each ship afloat");
    }
    if !rules.touching() {
        in_force.push("ships may not touch");
    }
    if in_force.is_empty() { None } else { Some(format!("House rules: {}.", in_force.join("; "))) }
}
