//! What a player sees before a shot, and the heat map that `hint` prints.

use super::fleets::{fleet_list, fleet_table};
use super::grid::{
    Block, WATER, framed, grid, legend, merged_marks, public_marks, room_beside, ship_mark,
    side_by_side,
};
use super::lines::percent;
use super::melee::{melee_grids, melee_screen};
use super::player_grid::grid_of;
use super::round::round_rows;
use super::{Ink, Paint};
use crate::ai::{Hint, water_beside_ships};
use crate::game::{Board, Knowledge, Rules, ShipType, View, square_list};
use crate::layout::{covered, keep_out};
use crate::setup::Setup;
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, pad};

/// With fewer columns than this, the table of ships would have no room for their names.
const NARROWEST_TABLE: usize = 23;

/// One board with its ships showing, as during set-up.
pub fn own_grid(title: &str, board: &Board, paint: Paint) -> Vec<String> {
    let rules = board.rules();
    let closed = keep_out(rules, &covered(board));
    side_by_side(&[grid(title, rules, &[], paint, |square| match board.ship_at(square) {
        None if closed.contains(rules.index(square)) => WATER,
        _ => ship_mark(board, square),
    })])
}

/// The grids, the legend, and which ships are afloat.
pub fn screen(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    if setup.rules.is_melee() {
        return melee_screen(setup, knowledge, paint);
    }
    let grids = grids(setup, knowledge, paint);
    let legend = vec![legend(setup.rules, paint)];
    let viewer = match knowledge.seat {
        Some(viewer) if setup.rules.takes_turns() => viewer,
        _ => return [grids, legend].concat(),
    };
    let [yours, enemy] = [viewer, 1 - viewer].map(|seat| &knowledge.history.views[seat]);
    let room = room_beside(
        &[viewer, 1 - viewer].map(|seat| grid_of(setup, knowledge, seat, false, paint)),
    );
    let (grids, notes) = if room >= NARROWEST_TABLE {
        let table = fleet_table(&setup.fleet, &[("You", yours), ("Foe", enemy)], room, paint);
        (with_table(grids, table, room), legend)
    } else {
        (grids, [legend, fleet_list("Yours", yours), fleet_list("Enemy", enemy)].concat())
    };
    // What does not fit scrolls off the top, so the grid to fire at must then come last.
    let fits = grids.len() + notes.len() + round_rows(setup.rules) < SCREEN_HEIGHT;
    if fits { [grids, notes].concat() } else { [notes, grids].concat() }
}

/// The opponent's grid alone, for a game on paper.
pub fn paper_screen(view: &View, fleet: &[ShipType], paint: Paint) -> Vec<String> {
    let latest = Vec::from_iter(view.shots().last().map(|shot| shot.square));
    let grid = grid("Your shots", view.rules(), &latest, paint, public_marks(view));
    let legend = vec![legend(view.rules().with_salvo(false), paint)];
    let room = room_beside(std::slice::from_ref(&grid));
    let table = fleet_table(fleet, &[("Foe", view)], room, paint);
    [legend, with_table(grid, table, room)].concat()
}

/// The viewer's grid first, then the others in the order of play.
pub fn grids(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    if setup.rules.is_melee() {
        return melee_grids(setup, knowledge, paint).0;
    }
    let mut seats: Vec<usize> = knowledge.history.seats().collect();
    seats.sort_by_key(|&seat| knowledge.seat != Some(seat));
    seats.retain(|&seat| !setup.rules.only_fires(seat));
    let draw = |seat| grid_of(setup, knowledge, seat, false, paint);
    side_by_side(&seats.into_iter().map(draw).collect::<Vec<_>>())
}

/// Sets a table in the last `room` columns, beside the last grid, which is the one to fire at.
fn with_table(mut grids: Vec<String>, table: Block, room: usize) -> Vec<String> {
    let top = grids.iter().rposition(String::is_empty).map_or(0, |gap| gap + 1);
    grids.resize(grids.len().max(top + table.len()), String::new());
    for (line, row) in grids[top..].iter_mut().zip(table) {
        *line = pad(line, SCREEN_WIDTH - room) + &row;
    }
    grids
}

/// Each open square's chance in percent, then the hint itself. `rivals` is not empty.
pub fn hint_lines(hint: &Hint, rivals: &[&View], paint: Paint) -> Vec<String> {
    let view = rivals[0];
    let mark_at = merged_marks(rivals);
    let rules = view.rules();
    let chance = |square| hint.chances[rules.index(square)];
    let hottest = hint.chances.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    // The widest grids have no room for a space before 100.
    let cell_width = if rules.size() <= 19 { 4 } else { 3 };
    let water = water_beside_ships(view);
    let mut lines = framed(rules, cell_width, paint, |square| {
        if view.is_open(square) && !water.contains(rules.index(square)) {
            let heat = (chance(square) / hottest * 5.0).round() as usize;
            let percent = percent(chance(square)).min(if cell_width == 4 { 100 } else { 99 });
            paint.ink(Ink::Heat(heat.min(5)), &format!("{percent:>cell_width$}"))
        } else {
            let (mark, ink) = mark_at(square);
            paint.ink(ink, &format!("{mark:>cell_width$}"))
        }
    });
    let estimated = if hint.exact { "" } else { " (estimated)" };
    lines.insert(0, format!("Chance of {}, in percent{estimated}:", hint.subject));
    lines.push(hint_line(hint, rules));
    lines
}

/// `Hint: E5 (21%)`, or a salvo in the form in which it is typed.
pub fn hint_line(hint: &Hint, rules: Rules) -> String {
    let hits: f64 = hint.squares.iter().map(|&square| hint.chances[rules.index(square)]).sum();
    let squares = square_list(hint.squares.iter().copied());
    match hint.squares.len() {
        1 => format!("Hint: {squares} ({}%)", percent(hits)),
        _ => format!("Hint: {squares} ({hits:.1} hits expected)"),
    }
}
