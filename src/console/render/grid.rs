//! Draws grids, and sets them side by side.

use super::{Ink, Paint};
use crate::ai::{sunk_squares, water_beside_ships};
use crate::game::{Answer, Board, Coord, Rules, View, column_letter};
use crate::support::{SCREEN_WIDTH, pad, shorten, width};

const GUTTER: usize = 4;
/// Above this size the top of a grid scrolls off the screen, so its letters stand below it too.
const TALLEST_IN_VIEW: usize = 20;

/// Lines that belong together, such as a grid under its title.
pub type Block = Vec<String>;

/// What one square shows. Marks are never letters or digits, as those are ships.
pub type Mark = (char, Ink);

const OPEN: Mark = ('.', Ink::Faint);
pub const WATER: Mark = ('-', Ink::Miss);
const MISS: Mark = ('~', Ink::Miss);
const HIT: Mark = ('*', Ink::Hit);
pub const SUNK: Mark = ('#', Ink::Sunk);

pub fn legend(rules: Rules, paint: Paint) -> String {
    let show = |(mark, ink): Mark| paint.ink(ink, &mark.to_string());
    let latest = paint.ink(Ink::Latest, "[ ]");
    let [open, miss, hit, sunk] = [OPEN, MISS, HIT, SUNK].map(show);
    let water = if rules.touching() { String::new() } else { show(WATER) + " must be water   " };
    let last = if rules.salvo() { "salvo" } else { "shot" };
    format!(
        "{open} no shot yet   {water}{miss} miss   {hit} hit   {sunk} sunk   {latest} last {last}"
    )
}

/// The squares of a grid as the opponent knows them.
pub fn public_marks(view: &View) -> impl Fn(Coord) -> Mark {
    let sunk = sunk_squares(view);
    let water = water_beside_ships(view);
    move |square| match view.rules().index(square) {
        index if sunk.contains(index) => SUNK,
        index if water.contains(index) => WATER,
        _ => answer_mark(view.answer_at(square)),
    }
}

/// The marks of several grids laid over each other. On each square a hit comes first, then a wreck,
/// then a miss.
pub fn merged_marks(views: &[&View]) -> impl Fn(Coord) -> Mark {
    let grids: Vec<_> = views.iter().map(|view| public_marks(view)).collect();
    move |square| {
        let is_shown = |mark: &Mark| grids.iter().any(|mark_at| mark_at(square).0 == mark.0);
        [HIT, SUNK, MISS, WATER].into_iter().find(is_shown).unwrap_or(OPEN)
    }
}

fn answer_mark(answer: Option<&Answer>) -> Mark {
    match answer {
        None => OPEN,
        Some(Answer::Miss) => MISS,
        Some(Answer::Hit) => HIT,
        Some(Answer::Sank { .. }) => SUNK,
    }
}

/// A square as its owner knows it.
pub fn ship_mark(board: &Board, square: Coord) -> Mark {
    match board.ship_at(square) {
        Some(ship) if ship.is_sunk() => SUNK,
        Some(ship) if board.answer_at(square).is_none() => (ship.symbol, Ink::Ship),
        _ => answer_mark(board.answer_at(square)),
    }
}

/// A grid with a space between squares, which holds the brackets around the `latest` shots.
pub fn grid(
    title: &str,
    rules: Rules,
    latest: &[Coord],
    paint: Paint,
    mark_at: impl Fn(Coord) -> Mark,
) -> Block {
    let mut block = framed(rules, 2, paint, |square| {
        let (mark, ink) = mark_at(square);
        let bracket = |text| paint.ink(Ink::Latest, text);
        let is_latest = latest.contains(&square);
        let follows_latest = latest.iter().any(|shot| Coord::new(shot.x + 1, shot.y) == square);
        let before = match (follows_latest, is_latest) {
            (false, true) => bracket("["),
            (true, false) => bracket("]"),
            _ => " ".to_string(),
        };
        let after =
            if is_latest && square.x + 1 == rules.size() { bracket("]") } else { String::new() };
        before + &paint.ink(ink, &mark.to_string()) + &after
    });
    // Room for a bracket after the last column, so that nothing shifts from turn to turn.
    let columns = 2 * rules.size() + 3;
    block[0] = pad(&block[0], columns);
    block.insert(0, paint.ink(Ink::Bold, &shorten(title, columns.max(23))));
    block
}

/// A grid with no space between squares, for melee.
pub fn compact_grid(
    title: &str,
    rules: Rules,
    paint: Paint,
    mark_at: impl Fn(Coord) -> Mark,
) -> Block {
    let mut block = framed(rules, 1, paint, |square| {
        let (mark, ink) = mark_at(square);
        paint.ink(ink, &mark.to_string())
    });
    for line in &mut block {
        line.insert(2, ' ');
    }
    block.insert(0, paint.ink(Ink::Bold, &shorten(title, (rules.size() + 3).max(15))));
    block
}

/// Column letters above and row numbers beside cells of `cell_width`.
pub fn framed(
    rules: Rules,
    cell_width: usize,
    paint: Paint,
    cell: impl Fn(Coord) -> String,
) -> Block {
    let letters: String =
        (0..rules.size()).map(|x| format!("{:>cell_width$}", column_letter(x))).collect();
    let mut block = vec![format!("  {}", paint.ink(Ink::Bold, &letters))];
    for y in 0..rules.size() {
        let cells: String = (0..rules.size()).map(|x| cell(Coord::new(x, y))).collect();
        block.push(format!("{:>2}{cells}", y + 1));
    }
    if rules.size() > TALLEST_IN_VIEW {
        block.push(block[0].clone());
    }
    block
}

/// The columns that are left after the last row of these blocks, and a narrow gap.
pub fn room_beside(blocks: &[Block]) -> usize {
    let mut end = 0;
    for columns in blocks.iter().map(|block| block_width(block)) {
        end = if end > 0 && end + GUTTER + columns <= SCREEN_WIDTH {
            end + GUTTER + columns
        } else {
            columns
        };
    }
    SCREEN_WIDTH.saturating_sub(end + GUTTER / 2)
}

fn block_width(block: &[String]) -> usize {
    block.iter().map(|line| width(line)).max().unwrap_or(0)
}

/// Sets blocks in a row, and starts a new row whenever the screen is full.
pub fn side_by_side(blocks: &[Block]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut row_start = 0;
    let mut row_width = 0;
    for block in blocks {
        let block_width = block_width(block);
        if row_width > 0 && row_width + block_width > SCREEN_WIDTH {
            lines.push(String::new());
            row_start = lines.len();
            row_width = 0;
        }
        lines.resize(lines.len().max(row_start + block.len()), String::new());
        for (line, part) in lines[row_start..].iter_mut().zip(block) {
            *line = pad(line, row_width) + part;
        }
        row_width += block_width + GUTTER;
    }
    lines.iter().map(|line| line.trim_end().to_string()).collect()
}

/// `label` and the items, wrapped to the screen and cut to `most_lines`.
pub fn wrapped_list(label: &str, items: &[String], most_lines: usize) -> Vec<String> {
    const ROOM_FOR_MORE: usize = ", 100 more".len();
    let mut lines = Vec::new();
    let mut line = label.to_string();
    for (index, item) in items.iter().enumerate() {
        let last_line = lines.len() + 1 == most_lines;
        let reserve = if last_line && index + 1 < items.len() { ROOM_FOR_MORE } else { 1 };
        if index > 0 {
            line.push(',');
            if width(&line) + 1 + width(item) + reserve > SCREEN_WIDTH {
                if last_line {
                    line += &format!(" {} more", items.len() - index);
                    break;
                }
                lines.push(std::mem::replace(&mut line, " ".repeat(width(label))));
            }
        }
        line += &format!(" {item}");
    }
    lines.push(line);
    lines
}
