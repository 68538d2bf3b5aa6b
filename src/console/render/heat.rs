//! The heat map that `hint` prints.

use super::grid::{framed, merged_marks};
use super::paint::{Ink, Paint};
use crate::ai::{Hint, water_beside_ships};
use crate::game::{Rules, View, square_list};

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
