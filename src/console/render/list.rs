//! The linked list as a student or a marker wants to see it.

use crate::game::{Board, Ship, column_letter, square_list};
use crate::support::{SCREEN_WIDTH, fill_lines, pad, shorten, width};

/// The assignment's names for the fields that hold numbers.
const NUMBERS: [&str; 5] = ["ship size", "X location", "Y location", "X hit", "Y hit"];
const LONGEST_TYPE: usize = 20;

/// `head -> [Tug] -> [Patrol Boat] -> NULL`, wrapped before an arrow.
pub fn chain<'a>(ships: impl Iterator<Item = &'a Ship>) -> Vec<String> {
    let mut links = vec!["head".to_string()];
    links.extend(ships.map(|ship| format!("-> [{}]", ship.ship_type)));
    links.push("-> NULL".to_string());
    fill_lines(links)
}

/// The chain, and then every field of each node. One table would be too wide, so the assignment's
/// fields come first, and the added ones follow.
pub fn list_lines(board: &Board) -> Vec<String> {
    let mut lines = chain(board.ships());
    let Some(longest) = board.ships().map(|ship| width(&ship.ship_type)).max() else {
        return lines;
    };
    let type_width = longest.clamp("ship type".len(), LONGEST_TYPE);
    let type_cell = |ship_type: &str| pad(&shorten(ship_type, type_width), type_width + 2);
    let row = |ship_type: &str, numbers: [String; 5], next: &str| {
        let mut row = type_cell(ship_type);
        for (number, title) in numbers.iter().zip(NUMBERS) {
            row += &pad(number, title.len() + 2);
        }
        let room = SCREEN_WIDTH - width(&row);
        row + &shorten(next, room)
    };
    lines.push(row("ship type", NUMBERS.map(String::from), "next"));
    for ship in board.ships() {
        let next = ship.next.as_ref().map_or("NULL", |next| &next.ship_type);
        lines.push(row(&ship.ship_type, numbers(ship), next));
    }
    lines.push(type_cell("ship type") + "direction  symbol  hits");
    for ship in board.ships() {
        let hits =
            if ship.hits.is_empty() { "-".to_string() } else { square_list(ship.hits.clone()) };
        let direction = ship.direction.to_string();
        lines.push(format!("{}{direction:11}{:8}{hits}", type_cell(&ship.ship_type), ship.symbol));
    }
    lines
}

/// X and Y are shown as they are typed: a letter, and a number from 1.
fn numbers(ship: &Ship) -> [String; 5] {
    let x = |x: usize| column_letter(x).to_string();
    let y = |y: usize| (y + 1).to_string();
    let x_hit = ship.x_hit.map_or("-".into(), x);
    let y_hit = ship.y_hit.map_or("-".into(), y);
    [ship.ship_size.to_string(), x(ship.x_location), y(ship.y_location), x_hit, y_hit]
}
