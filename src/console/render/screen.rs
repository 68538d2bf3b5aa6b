//! What a player sees before a shot, and the heat map that `hint` prints.

use std::cell::LazyCell;

use super::grid::{
    Block, GUTTER, WATER, block_width, compact_grid, framed, grid, legend, merged_marks,
    public_marks, ship_mark, side_by_side, wrapped_list,
};
use super::round::{round_rows, turns_lines};
use super::{Ink, Paint};
use crate::ai::{Hint, water_beside_ships};
use crate::game::{Board, Knowledge, Rules, ShipType, View, sizes, square_list};
use crate::layout::{covered, keep_out};
use crate::setup::Setup;
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, pad, shorten};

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
    let (blocks, legend) = (grid_blocks(setup, knowledge, paint), vec![legend(setup.rules, paint)]);
    if setup.rules.is_melee() {
        return [melee_grids(blocks, knowledge), legend, turns_lines(setup, knowledge.history)]
            .concat();
    }
    let (grids, views) = (side_by_side(&blocks), &knowledge.history.views);
    let Some(viewer) = knowledge.seat.filter(|_| setup.rules.takes_turns()) else {
        return [grids, legend].concat();
    };
    let sides = [("Yours", &views[viewer]), ("Enemy", &views[1 - viewer])];
    let [yours, enemy] = sides.map(|(side, view)| fleet_status(side, view));
    // What does not fit scrolls off the top, so the grid to fire at must then come last.
    let with_prompt = round_rows(setup.rules) + 1;
    if grids.len() + legend.len() + enemy.len() + yours.len() + with_prompt <= SCREEN_HEIGHT {
        [grids, legend, enemy, yours].concat()
    } else if grids.len() == blocks[0].len() {
        [legend, yours, enemy, grids].concat()
    } else {
        let with_panel = |(grid, (side, view))| with_fleet_panel(grid, side, view);
        legend.into_iter().chain(blocks.into_iter().zip(sides).flat_map(with_panel)).collect()
    }
}

/// The opponent's grid alone, for a game on paper.
pub fn paper_screen(view: &View, paint: Paint) -> Vec<String> {
    let latest = Vec::from_iter(view.shots().last().map(|shot| shot.square));
    let grid = grid("Your shots", view.rules(), &latest, paint, public_marks(view));
    let legend = vec![legend(view.rules().with_salvo(false), paint)];
    [legend, with_fleet_panel(grid, "Enemy", view)].concat()
}

pub fn grids(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    side_by_side(&grid_blocks(setup, knowledge, paint))
}

/// The viewer's grid first, then the others in the order of play.
fn grid_blocks(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<Block> {
    let mut seats: Vec<usize> = (0..setup.entrants.len()).collect();
    seats.sort_by_key(|&seat| knowledge.seat != Some(seat));
    seats.retain(|&seat| !setup.rules.only_fires(seat));
    // During play, the grids of players who are out would push the live ones off the screen.
    if knowledge.history.in_play() {
        seats.retain(|&seat| knowledge.history.alive[seat]);
    }
    let draw = |seat: usize| -> Block {
        let (name, view) = (setup.name(seat), &knowledge.history.views[seat]);
        let public_mark = LazyCell::new(|| public_marks(view));

        let mark_at = |square| match knowledge.boards[seat] {
            Some(board) => ship_mark(board, square),
            None => public_mark(square),
        };
        let title = match (setup.rules.is_melee(), knowledge.seat.map(|viewer| viewer == seat)) {
            (true, Some(true)) => format!("{} (you)", shorten(name, 17)),
            (true, _) => return compact_grid(name, setup.rules, paint, mark_at),
            (_, Some(true)) => "Major grid: your ships".to_string(),
            (_, Some(false)) => "Minor grid: your shots".to_string(),
            (_, None) => super::lines::owner(setup, seat, "grid"),
        };
        grid(&title, setup.rules, &knowledge.history.last_salvo_on(seat), paint, mark_at)
    };
    seats.into_iter().map(draw).collect()
}

fn fleet_status(side: &str, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for (state, ships) in [("afloat", view.afloat()), ("sunk", view.sunk())] {
        if !ships.is_empty() {
            let label = pad(&format!("{side} {state}:"), 13);
            lines.extend(wrapped_list(&label, &ship_names(ships, 40), 2));
        }
    }
    lines
}

/// Arranges a melee's grids in rows. Rows that do not fit scroll off the top, so the viewer's grid
/// goes in the last row, beside the rivals who have the most hits on ships afloat.
fn melee_grids(mut blocks: Vec<Block>, knowledge: &Knowledge) -> Vec<String> {
    let all = side_by_side(&blocks);
    if knowledge.own().is_none() || all.len() == blocks[0].len() {
        return all;
    }
    let live_hits = |view: &View| view.hit_count() - sizes(view.sunk()).iter().sum::<usize>();
    let mut rivals: Vec<_> = blocks.drain(1..).zip(knowledge.rivals()).collect();
    rivals.sort_by_key(|(_, (_, view))| std::cmp::Reverse(live_hits(view)));
    blocks.extend(rivals.into_iter().map(|(block, _)| block));
    let fits = |&count: &usize| side_by_side(&blocks[..count]).len() == blocks[0].len();
    let (last_row, above) = blocks.split_at((1..=blocks.len()).take_while(fits).count());
    [side_by_side(above), vec![String::new()], side_by_side(last_row)].concat()
}

/// A grid that has the screen to itself, with its ships afloat listed beside it.
fn with_fleet_panel(grid: Block, side: &str, view: &View) -> Vec<String> {
    let name_columns = SCREEN_WIDTH - block_width(&grid) - GUTTER - " 26".len();
    let mut panel = vec![String::new(), format!("{side} afloat:")];
    panel.extend(ship_names(view.afloat(), name_columns));
    if panel.len() > grid.len() {
        let more = panel.split_off(grid.len() - 1).len();
        panel.push(format!("and {more} more"));
    }
    side_by_side(&[grid, panel])
}

fn ship_names(ships: &[ShipType], columns: usize) -> Vec<String> {
    ships.iter().map(|ship| format!("{} {}", shorten(&ship.name, columns), ship.size)).collect()
}

/// Each open square's chance in percent, then the hint itself. `rivals` is not empty.
pub fn hint_lines(hint: &Hint, rivals: &[&View], paint: Paint) -> Vec<String> {
    let (view, mark_at) = (rivals[0], merged_marks(rivals));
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

fn percent(chance: f64) -> usize {
    (chance * 100.0).round() as usize
}
