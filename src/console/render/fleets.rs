//! Which ships are still afloat, as a table to stand beside the grids or as lists to go under them.

use super::grid::{Block, SUNK, wrapped_list};
use super::{Ink, Paint};
use crate::game::{ShipType, View};
use crate::support::{pad, shorten, width};

/// The table is as tall as the usual grid with its title.
const TABLE_ROWS: usize = 12;
const COUNT_COLUMNS: usize = 4;

/// A row for each type of ship, with its symbols and how many of it each of the `sides` has afloat.
/// Both sides have the same fleet, so one table is much shorter than two lists.
pub fn fleet_table(
    fleet: &[ShipType],
    sides: &[(&str, &View)],
    columns: usize,
    paint: Paint,
) -> Block {
    let afloat = |view: &View, ship| view.afloat().iter().filter(|it| are_twins(it, ship)).count();
    let mut groups = twins(fleet);
    let mut more = None;
    if groups.len() >= TABLE_ROWS {
        // The ships that are still to be found matter most.
        groups
            .sort_by_key(|group| sides.last().is_some_and(|(_, view)| afloat(view, group[0]) == 0));
        more = Some(format!("and {} more", groups.split_off(TABLE_ROWS - 2).len()));
    }
    let most_symbols = columns / 5;
    let symbols = |group: &[&ShipType]| {
        shorten(&group.iter().map(|ship| ship.symbol).collect::<String>(), most_symbols)
    };
    let symbol_columns = groups.iter().map(|group| symbols(group).len()).max().unwrap_or(0);
    let room = columns - COUNT_COLUMNS * sides.len() - symbol_columns - 1;
    let name_columns = groups.iter().map(|group| width(&name(group, room))).max().unwrap_or(0);
    let name_columns = name_columns.max("Afloat".len());
    let mut heading = pad("Afloat", symbol_columns + 1 + name_columns);
    heading.extend(sides.iter().map(|(side, _)| format!("{side:>COUNT_COLUMNS$}")));
    let mut table = vec![paint.ink(Ink::Bold, &heading)];
    for group in &groups {
        let symbols = paint.ink(Ink::Ship, &pad(&symbols(group), symbol_columns));
        let mut row = format!("{symbols} {}", pad(&name(group, room), name_columns));
        row.extend(sides.iter().map(|(_, view)| match afloat(view, group[0]) {
            0 => paint.ink(SUNK.1, &format!("{:>COUNT_COLUMNS$}", SUNK.0)),
            count => format!("{count:>COUNT_COLUMNS$}"),
        }));
        table.push(row);
    }
    table.extend(more);
    table
}

/// One side's ships afloat in at most two lines, for when the grids leave no room beside them.
pub fn fleet_list(side: &str, view: &View) -> Vec<String> {
    let item = |group: &Vec<&ShipType>| format!("{} {}", group[0].symbol, name(group, 40));
    let items: Vec<String> = twins(view.afloat()).iter().map(item).collect();
    wrapped_list(&format!("{side} afloat:"), &items, 2)
}

fn are_twins(one: &ShipType, other: &ShipType) -> bool {
    one.name == other.name && one.size == other.size
}

/// The ships in groups of twins. No group is empty.
fn twins(ships: &[ShipType]) -> Vec<Vec<&ShipType>> {
    let mut groups: Vec<Vec<&ShipType>> = Vec::new();
    for ship in ships {
        match groups.iter_mut().find(|group| are_twins(group[0], ship)) {
            Some(group) => group.push(ship),
            None => groups.push(vec![ship]),
        }
    }
    groups
}

/// `Tug 2`, or `Boat 1 x4` for four twins. A long name is cut, but its numbers never are.
fn name(group: &[&ShipType], columns: usize) -> String {
    let count = if group.len() > 1 { format!(" x{}", group.len()) } else { String::new() };
    let numbers = format!(" {}{count}", group[0].size);
    shorten(&group[0].name, columns.saturating_sub(numbers.len())) + &numbers
}
