//! What a player sees before a shot.

use super::grid::{
    Block, GUTTER, block_width, compact_grid, grid, legend, public_marks, ship_mark, side_by_side,
    wrapped_list,
};
use super::paint::Paint;
use crate::formats::Setup;
use crate::game::{Board, History, Knowledge, ShipType, View};
use crate::support::{SCREEN_HEIGHT, SCREEN_WIDTH, pad, shorten};

/// Below the screen stand both shots of the last round, and the prompt.
const ROWS_BELOW: usize = 3;

/// One board with its ships showing, as during set-up.
pub fn own_grid(title: &str, board: &Board, paint: Paint) -> Vec<String> {
    side_by_side(&[grid(title, &View::new(board.rules(), &[]), paint, |square| {
        ship_mark(board, square)
    })])
}

/// The grids, the legend, and which ships are afloat.
pub fn screen(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    let (blocks, legend) = (grid_blocks(setup, knowledge, paint), vec![legend(paint)]);
    let (grids, views) = (side_by_side(&blocks), &knowledge.history.views);
    if setup.rules.shares_shots() {
        return [grids, legend, melee_status(setup, knowledge.history)].concat();
    }
    let Some(viewer) = knowledge.seat else { return [grids, legend].concat() };
    let sides = [("Yours", &views[viewer]), ("Enemy", &views[1 - viewer])];
    let [yours, enemy] = sides.map(|(side, view)| fleet_status(side, view));
    // What does not fit scrolls off the top, so the grid to fire at must then come last.
    if grids.len() + legend.len() + enemy.len() + yours.len() + ROWS_BELOW <= SCREEN_HEIGHT {
        [grids, legend, enemy, yours].concat()
    } else if grids.len() == blocks[0].len() {
        [legend, yours, enemy, grids].concat()
    } else {
        let with_panel = |(grid, (side, view))| with_fleet_panel(grid, side, view);
        legend.into_iter().chain(blocks.into_iter().zip(sides).flat_map(with_panel)).collect()
    }
}

pub fn grids(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<String> {
    side_by_side(&grid_blocks(setup, knowledge, paint))
}

/// The viewer's grid first, then the others in the order of play.
fn grid_blocks(setup: &Setup, knowledge: &Knowledge, paint: Paint) -> Vec<Block> {
    let mut seats: Vec<usize> = (0..setup.entrants.len()).collect();
    seats.sort_by_key(|&seat| knowledge.seat != Some(seat));
    // During play, the grids of players who are out would push the live ones off the screen.
    if knowledge.history.in_play() {
        seats.retain(|&seat| knowledge.history.alive[seat]);
    }
    let draw = |seat: usize| -> Block {
        let (name, view) = (setup.name(seat), &knowledge.history.views[seat]);
        let public_mark = public_marks(view);
        let mark_at = |square| match knowledge.boards[seat] {
            Some(board) => ship_mark(board, square),
            None => public_mark(square),
        };
        match (setup.rules.shares_shots(), knowledge.seat.map(|viewer| viewer == seat)) {
            (true, Some(true)) => {
                grid(&format!("{} (you)", shorten(name, 17)), view, paint, mark_at)
            }
            (true, _) => compact_grid(name, setup.rules, paint, mark_at),
            (_, Some(true)) => grid("Major grid: your ships", view, paint, mark_at),
            (_, Some(false)) => grid("Minor grid: your shots", view, paint, mark_at),
            (_, None) => grid(&super::lines::owner(setup, seat, "grid"), view, paint, mark_at),
        }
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

/// The order of play, with the sizes of the ships that each player has lost.
fn melee_status(setup: &Setup, history: &History) -> Vec<String> {
    let mut order = Vec::new();
    for (seat, view) in history.views.iter().enumerate() {
        let name = shorten(setup.name(seat), 20);
        let lost: Vec<String> = view.sunk().iter().map(|ship| ship.size.to_string()).collect();
        order.push(match (history.alive[seat], lost.is_empty()) {
            (false, _) => format!("{name} (out)"),
            (true, true) => name,
            (true, false) => format!("{name} (lost {})", shorten(&lost.join(" "), 40)),
        });
    }
    wrapped_list("Turns:", &order, usize::MAX)
}

fn ship_names(ships: &[ShipType], columns: usize) -> Vec<String> {
    ships.iter().map(|ship| format!("{} {}", shorten(&ship.name, columns), ship.size)).collect()
}
