//! The whole first assignment in one file: you against the computer, with each fleet in a linked
//! list. Read `linked_list.rs` first. Run this with `cargo run --example whole_game -- [SEED]`.
//!
//! It reads only the plain form of the fleet file, as in `data/fleet.txt`: one ship a line, as
//! `type, size, X, Y, direction, symbol`. A ship with no X is placed at the prompts.

#![forbid(unsafe_code)]

use std::io::{self, BufRead, IsTerminal, Write};
use std::{env, fs, path::Path, process};

use rand::rngs::{ChaCha12Rng, SysRng};
use rand::{RngExt, SeedableRng, TryRng};

const GRID: i32 = 10;
const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/// For each direction, the change in X and Y from one square of a ship to the next.
const STEPS: [Square; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// X and Y, both counted from 1. So B7 is (2, 7).
type Square = (i32, i32);
/// A link holds the next ship, or is empty. A whole list is just its first link.
type Link = Option<Box<Ship>>;

/// One ship, and one node of a list. `Default` gives every field a zero or empty value.
#[derive(Clone, Default)]
struct Ship {
    ship_type: String,
    ship_size: i32,
    x_location: i32,
    y_location: i32,
    /// The latest hit. Both are 0 until the ship is hit.
    x_hit: i32,
    y_hit: i32,
    hits: i32,
    /// The way it runs from its bow, as an index into `DIRECTIONS` and `STEPS`.
    direction: usize,
    symbol: char,
    next: Link,
}

// ---------- Squares ----------

fn on_grid((x, y): Square) -> bool {
    (1..=GRID).contains(&x) && (1..=GRID).contains(&y)
}

fn square_name((x, y): Square) -> String {
    format!("{}{y}", char::from(b'A' + x as u8 - 1))
}

fn all_squares() -> Vec<Square> {
    (0..GRID * GRID).map(|number| (number % GRID + 1, number / GRID + 1)).collect()
}

/// The squares that a ship covers, from its bow.
fn squares_of(ship: &Ship) -> Vec<Square> {
    let (dx, dy) = STEPS[ship.direction];
    (0..ship.ship_size).map(|i| (ship.x_location + i * dx, ship.y_location + i * dy)).collect()
}

// ---------- The linked list ----------

/// Makes a new node for the ship, and puts it in the empty link at the end of the list.
fn append(head: &mut Link, ship: Ship) {
    let mut link = head;
    while let Some(node) = link {
        link = &mut node.next;
    }
    *link = Some(Box::new(ship));
}

/// The ship that covers a square, if any does.
fn ship_at(head: &Link, square: Square) -> Option<&Ship> {
    let mut current = head.as_deref();
    while let Some(ship) = current {
        if squares_of(ship).contains(&square) {
            return Some(ship);
        }
        current = ship.next.as_deref();
    }
    None
}

/// Lands a shot on a fleet, and returns the answer: `MISS`, `HIT` or `SANK Cruiser`.
fn shoot(head: &mut Link, square: Square) -> String {
    let mut current = head.as_deref_mut();
    while let Some(ship) = current {
        if squares_of(ship).contains(&square) {
            (ship.x_hit, ship.y_hit) = square;
            ship.hits += 1;
            let sank = ship.hits == ship.ship_size;
            return if sank { format!("SANK {}", ship.ship_type) } else { "HIT".to_string() };
        }
        current = ship.next.as_deref_mut();
    }
    "MISS".to_string()
}

fn all_sunk(head: &Link) -> bool {
    let mut current = head.as_deref();
    while let Some(ship) = current {
        if ship.hits < ship.ship_size {
            return false;
        }
        current = ship.next.as_deref();
    }
    true
}

fn print_fleet(heading: &str, head: &Link) {
    println!("{heading}");
    let mut current = head.as_deref();
    while let Some(ship) = current {
        let squares: Vec<String> = squares_of(ship).into_iter().map(square_name).collect();
        print!("{} {} ({}): {}", ship.symbol, ship.ship_type, ship.ship_size, squares.join(" "));
        if ship.hits == ship.ship_size {
            print!(" - sunk");
        } else if ship.hits > 0 {
            let hits = if ship.hits == 1 { "hit" } else { "hits" };
            print!(" - {} {hits}, last at {}", ship.hits, square_name((ship.x_hit, ship.y_hit)));
        }
        println!();
        current = ship.next.as_deref();
    }
}

/// Checks that a ship stays on the grid, and does not overlap any ship in the list.
fn check_fit(head: &Link, ship: &Ship) -> Result<(), String> {
    for square in squares_of(ship) {
        if !on_grid(square) {
            return Err(format!("{} would leave the grid", ship.ship_type));
        }
        if let Some(other) = ship_at(head, square) {
            let (name, at) = (&ship.ship_type, square_name(square));
            return Err(format!("{name} would overlap {} at {at}", other.ship_type));
        }
    }
    Ok(())
}

/// A copy of the ship at every bow and direction where it would fit among those in the list.
fn places_for(head: &Link, ship: &Ship) -> Vec<Ship> {
    let (mut places, mut copy) = (Vec::new(), Ship { next: None, ..ship.clone() });
    for bow in all_squares() {
        for direction in 0..DIRECTIONS.len() {
            ((copy.x_location, copy.y_location), copy.direction) = (bow, direction);
            if check_fit(head, &copy).is_ok() {
                places.push(copy.clone());
            }
        }
    }
    places
}

// ---------- Reading answers ----------

/// Asks until `parse` accepts the answer. If the input ends, so does the program.
fn ask<T>(question: &str, parse: impl Fn(&str) -> Result<T, String>) -> T {
    loop {
        print!("{question} ");
        let _ = io::stdout().flush();
        let Some(Ok(line)) = io::stdin().lock().split(b'\n').next() else {
            println!("\nGame unfinished.");
            process::exit(0);
        };
        // On a terminal, the player's Enter has ended the question's line. Elsewhere we must.
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            println!();
        }
        match parse(String::from_utf8_lossy(&line).trim()) {
            Ok(value) => return value,
            Err(reason) => println!("Refused: {reason}."),
        }
    }
}

fn parse_type(text: &str) -> Result<String, String> {
    let is_name = (1..=40).contains(&text.chars().count()) && !text.contains(char::is_control);
    if is_name { Ok(text.to_string()) } else { Err("a type has 1 to 40 characters".to_string()) }
}

/// Reads a size or a row.
fn parse_number(text: &str) -> Result<i32, String> {
    let number = text.parse().ok().filter(|number| (1..=GRID).contains(number));
    number.ok_or(format!("{text:?} is not a number from 1 to {GRID}"))
}

/// Reads a column, as a letter or a number.
fn parse_x(text: &str) -> Result<i32, String> {
    match text.to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'J'] => Ok(i32::from(letter - b'A') + 1),
        _ => parse_number(text).map_err(|_| format!("{text:?} is not a column from A to J")),
    }
}

fn parse_direction(text: &str) -> Result<usize, String> {
    let direction = DIRECTIONS.iter().position(|name| name.eq_ignore_ascii_case(text));
    direction.ok_or(format!("{text:?} is not one of {}", DIRECTIONS.join(", ")))
}

/// Reads a square such as `B7`, which must not be among the `earlier` shots.
fn parse_shot(text: &str, earlier: &[Square]) -> Result<Square, String> {
    let is_named = |square: &Square| square_name(*square).eq_ignore_ascii_case(text);
    match all_squares().into_iter().find(is_named) {
        None => Err(format!("{text:?} is not a square from A1 to J10")),
        Some(square) if earlier.contains(&square) => Err(format!("{text} was already fired at")),
        Some(square) => Ok(square),
    }
}

// ---------- Set-up ----------

/// The first question takes a number of ships to type in, or the name of a file.
fn ask_fleet() -> Link {
    let question = "How many ships? (a number, or a file name such as data/fleet.txt):";
    let (count, (mut head, mut unplaced)) = ask(question, |answer| match answer.parse::<i32>() {
        Ok(count @ 1..=20) => Ok((count, (None, None))),
        Ok(_) => Err("each side gets 1 to 20 ships".to_string()),
        Err(_) => Ok((0, read_fleet(answer)?)),
    });
    for number in 1..=count {
        let ship = ask_ship(number);
        place_ship(&mut head, ship);
    }
    while let Some(mut ship) = unplaced {
        unplaced = ship.next.take();
        place_ship(&mut head, *ship);
    }
    head
}

fn ask_ship(number: i32) -> Ship {
    let ship_type = ask(&format!("Type of ship {number}:"), parse_type);
    let symbol = first_letter(&ship_type);
    Ship { ship_type, symbol, ship_size: ask("Size (1-10):", parse_number), ..Ship::default() }
}

fn first_letter(text: &str) -> char {
    text.chars().find(char::is_ascii_alphanumeric).unwrap_or('X').to_ascii_uppercase()
}

/// Asks where a ship lies until it fits, and appends it to the list.
fn place_ship(head: &mut Link, mut ship: Ship) {
    if places_for(head, &ship).is_empty() {
        return println!("There is no room left for {}, so it is left out.", ship.ship_type);
    }
    println!("Place {}, size {}.", ship.ship_type, ship.ship_size);
    loop {
        ship.x_location = ask("X (A-J):", parse_x);
        ship.y_location = ask("Y (1-10):", parse_number);
        if ship.ship_size > 1 {
            ship.direction = ask("Direction (N, NE, E, SE, S, SW, W, NW):", parse_direction);
        }
        match check_fit(head, &ship) {
            Ok(()) => return append(head, ship),
            Err(reason) => println!("Refused: {reason}."),
        }
    }
}

/// Reads a file into two lists: the ships that it places, and those that it only names.
fn read_fleet(file: &str) -> Result<(Link, Link), String> {
    if !Path::new(file).is_file() {
        return Err(format!("{file:?} is neither a number nor a file"));
    }
    let text = fs::read_to_string(file).map_err(|error| format!("{file:?}: {error}"))?;
    let (mut placed, mut unplaced) = (None, None);
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let on_line =
            |reason| format!("line {number}: {reason} (only the plain comma form is read)");
        let ship = parse_ship(line).map_err(on_line)?;
        if ship.x_location == 0 {
            append(&mut unplaced, ship);
        } else {
            check_fit(&placed, &ship).map_err(|reason| format!("line {number}: {reason}"))?;
            append(&mut placed, ship);
        }
    }
    if placed.is_none() && unplaced.is_none() {
        return Err(format!("{file:?} has no ships"));
    }
    Ok((placed, unplaced))
}

fn parse_ship(line: &str) -> Result<Ship, String> {
    let mut fields: Vec<&str> = line.split(',').map(str::trim).collect();
    fields.resize(fields.len().max(6), "");
    let [ship_type, size, x, y, direction, symbol] = fields[..] else {
        return Err("a ship has at most six fields".to_string());
    };
    let (ship_type, ship_size) = (parse_type(ship_type.trim_matches('"'))?, parse_number(size)?);
    let symbol = first_letter(if symbol.is_empty() { &ship_type } else { symbol });
    let mut ship = Ship { ship_type, ship_size, symbol, ..Ship::default() };
    if [x, y, direction] != ["", "", ""] {
        (ship.x_location, ship.y_location) = (parse_x(x)?, parse_number(y)?);
        if ship_size > 1 || !direction.is_empty() {
            ship.direction = parse_direction(direction)?;
        }
    }
    Ok(ship)
}

/// The computer's fleet: a copy of each of yours, with a random bow and direction where it fits.
/// Returns an empty list if its first ships leave no room for a later one.
fn place_at_random(yours: &Link, random: &mut ChaCha12Rng) -> Link {
    let (mut head, mut current) = (None, yours.as_deref());
    while let Some(ship) = current {
        let mut places = places_for(&head, ship);
        if places.is_empty() {
            return None;
        }
        append(&mut head, places.swap_remove(random.random_range(0..places.len())));
        current = ship.next.as_deref();
    }
    head
}

// ---------- The game ----------

/// One row of a grid. It shows `*` for a hit, `~` for a miss, and ships only if they are `visible`.
fn grid_row(y: i32, head: &Link, shots: &[Square], visible: bool) -> String {
    let mut row = format!("{y:2}");
    for x in 1..=GRID {
        row.push(' ');
        row.push(match (ship_at(head, (x, y)), shots.contains(&(x, y))) {
            (Some(_), true) => '*',
            (None, true) => '~',
            (Some(ship), false) if visible => ship.symbol,
            _ => '.',
        });
    }
    row
}

/// The computer fires beside a ship that it has hit, if it can, and otherwise anywhere.
/// It is given only its own shots and what it was told of them, so it cannot peek.
fn computer_shot(shots: &[Square], hits: &[Square], random: &mut ChaCha12Rng) -> Square {
    let mut open = all_squares();
    open.retain(|square| !shots.contains(square));
    let mut beside = open.clone();
    beside.retain(|&(x, y)| STEPS.iter().any(|(dx, dy)| hits.contains(&(x + dx, y + dy))));
    let choices = if beside.is_empty() { open } else { beside };
    choices[random.random_range(0..choices.len())]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = match env::args().nth(1) {
        Some(seed) => seed.parse().map_err(|_| "the seed must be a whole number")?,
        None => SysRng.try_next_u64()?,
    };
    let mut random = ChaCha12Rng::seed_from_u64(seed);

    let mut yours = ask_fleet();
    print_fleet("Your fleet:", &yours);
    let mut computers = (0..100).find_map(|_| place_at_random(&yours, &mut random));
    if computers.is_none() {
        println!("The computer found no other way to fit these ships, so it has copied yours.");
        computers = yours.clone();
    }

    let (mut your_shots, mut computer_shots, mut computer_hits) = (vec![], vec![], vec![]);
    loop {
        println!("\nMajor grid: your ships     Minor grid: your shots");
        println!("   A B C D E F G H I J        A B C D E F G H I J");
        for y in 1..=GRID {
            let major = grid_row(y, &yours, &computer_shots, true);
            println!("{major}     {}", grid_row(y, &computers, &your_shots, false));
        }

        let square = ask("Your shot:", |answer| parse_shot(answer, &your_shots));
        your_shots.push(square);
        println!("You fire at {}: {}", square_name(square), shoot(&mut computers, square));
        if all_sunk(&computers) {
            println!("You win in {} shots.", your_shots.len());
            break;
        }

        let square = computer_shot(&computer_shots, &computer_hits, &mut random);
        computer_shots.push(square);
        let answer = shoot(&mut yours, square);
        println!("Computer fires at {}: {answer}", square_name(square));
        match answer.as_str() {
            "MISS" => {}
            "HIT" => computer_hits.push(square),
            _ => computer_hits.clear(), // That ship has sunk, so it starts to search again.
        }
        if all_sunk(&yours) {
            println!("Computer wins in {} shots.", computer_shots.len());
            break;
        }
    }
    print_fleet("Computer's fleet:", &computers);
    Ok(())
}
