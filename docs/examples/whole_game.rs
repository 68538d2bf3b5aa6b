//! The whole first assignment: you against the computer, with each fleet in a linked list. It is
//! the twin of `whole_game.c`, function for function, so read the two side by side.
//!
//! Run it with `cargo run --example whole_game -- [SEED]`. For a project of your own, run `cargo new`
//! and `cargo add rand`, and copy this file over its main file.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, process};

use rand::prelude::*;

const GRID: i32 = 10;
const MOST_SHIPS: i32 = 20;
/// A larger fleet could leave no room for its last ship.
const MOST_SQUARES: i32 = 40;

/// X is the column and Y the row, both counted from 1. So B7 has an X of 2 and a Y of 7.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    x: i32,
    y: i32,
}

/// For each direction, its name and the change in X and Y from one square of a ship to the next.
const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A link holds the next ship, or is empty. A whole list is just its first link.
type Link = Option<Box<Ship>>;

/// `Default` gives every field a zero or empty value, as `{0}` does in C.
#[derive(Clone, Default)]
struct Ship {
    ship_type: String,
    ship_size: i32,
    /// The bow. Both are 0 until the ship is placed.
    x_location: i32,
    y_location: i32,
    /// The latest hit. Both are 0 until the ship is hit.
    x_hit: i32,
    y_hit: i32,
    hits: i32,
    /// An index into `DIRECTIONS` and `STEPS`.
    direction: usize,
    symbol: char,
    next: Link,
}

/// What one side knows of its own shots.
#[derive(Default)]
struct Shots {
    fired: Vec<Square>,
    /// On a ship that is still afloat.
    last_hit: Option<Square>,
}

// ---------- Squares ----------

fn on_grid(square: Square) -> bool {
    (1..=GRID).contains(&square.x) && (1..=GRID).contains(&square.y)
}

/// The square that lies some steps away from another.
fn walk(from: Square, direction: usize, steps: i32) -> Square {
    let (step_x, step_y) = STEPS[direction];
    Square { x: from.x + steps * step_x, y: from.y + steps * step_y }
}

/// One of a ship's squares. Number 0 is its bow.
fn square_of(ship: &Ship, number: i32) -> Square {
    let bow = Square { x: ship.x_location, y: ship.y_location };
    walk(bow, ship.direction, number)
}

fn random_square(random: &mut StdRng) -> Square {
    Square { x: random.random_range(1..=GRID), y: random.random_range(1..=GRID) }
}

// ---------- Reading ----------

/// Reads one line, without the spaces at its ends. Returns `None` if there are no more lines.
fn read_line(from: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    // The limit stops a file with no line ends from filling the memory.
    if from.take(100_000).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    // Some Windows editors put this character at the start of a file.
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string())
}

/// Asks a question, and reads the answer. If the input has closed, the program ends.
fn ask(question: &str) -> String {
    printf(&format!("{question} "));
    if let Some(answer) = read_line(&mut io::stdin().lock()) {
        return answer;
    }
    printf("\nGame unfinished.\n");
    process::exit(0);
}

/// A number from 1 to `most`.
fn parse_number(text: &str, most: i32) -> Option<i32> {
    let number = text.trim().parse().ok()?;
    if (1..=most).contains(&number) { Some(number) } else { None }
}

/// A column, as a letter or a number.
fn parse_x(text: &str) -> Option<i32> {
    match text.to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'J'] => Some(i32::from(letter - b'A') + 1),
        _ => parse_number(text, GRID),
    }
}

/// An index into `DIRECTIONS`.
fn parse_direction(text: &str) -> Option<usize> {
    DIRECTIONS.iter().position(|name| name.eq_ignore_ascii_case(text))
}

/// A square such as B7. It may be off the grid.
fn parse_square(text: &str) -> Option<Square> {
    let (letter, number) = text.split_at_checked(1)?;
    let x = i32::from(letter.as_bytes()[0].to_ascii_uppercase()) - i32::from(b'A') + 1;
    Some(Square { x, y: parse_number(number, GRID)? })
}

/// A ship's symbol on the grid: the first character of the text, if that is a letter or a digit.
fn symbol_for(text: &str) -> char {
    match text.chars().next() {
        Some(first) if first.is_ascii_alphanumeric() => first.to_ascii_uppercase(),
        _ => 'X',
    }
}

/// Gives a ship its type and symbol. Returns false if the text will not do.
fn set_type(ship: &mut Ship, text: &str) -> bool {
    // A `String` could be longer, but the assignment's 20 bytes hold 19 characters.
    if text.is_empty() || text.chars().count() > 19 || text.contains(char::is_control) {
        return false;
    }
    ship.ship_type = text.to_string();
    ship.symbol = symbol_for(text);
    true
}

/// Removes the quotes that some programs put round a field.
fn without_quotes(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

/// Reads a line such as `Cruiser, 3, B, 9, NE`. It may stop after the size, or have a symbol too.
fn parse_commas(line: &str) -> Option<Ship> {
    let mut fields: Vec<&str> = line.split(',').map(str::trim).map(without_quotes).collect();
    if fields.len() > 6 {
        return None;
    }
    fields.resize(6, "");
    let mut ship = Ship { ship_size: parse_number(fields[1], GRID)?, ..Ship::default() };
    if !set_type(&mut ship, fields[0]) {
        return None;
    }
    if !fields[5].is_empty() {
        ship.symbol = symbol_for(fields[5]);
    }
    if fields[2].is_empty() && fields[3].is_empty() && fields[4].is_empty() {
        return Some(ship);
    }
    ship.x_location = parse_x(fields[2])?;
    ship.y_location = parse_number(fields[3], GRID)?;
    if ship.ship_size > 1 || !fields[4].is_empty() {
        ship.direction = parse_direction(fields[4])?;
    }
    Some(ship)
}

/// Splits a line into all but its last word, and that word.
fn cut_last_word(line: &str) -> Option<(&str, &str)> {
    line.trim().rsplit_once(char::is_whitespace)
}

/// Reads a row of the assignment's own table, such as `Aircraft Carrier A 5`.
fn parse_table_row(line: &str) -> Option<Ship> {
    let (rest, size) = cut_last_word(line)?;
    let (ship_type, symbol) = cut_last_word(rest)?;
    let mut ship = Ship { ship_size: parse_number(size, GRID)?, ..Ship::default() };
    if symbol.len() != 1 || !set_type(&mut ship, ship_type.trim()) {
        return None;
    }
    ship.symbol = symbol_for(symbol);
    Some(ship)
}

/// Reads one line of a file into a ship. Returns `None` if the line is not right.
fn parse_ship(line: &str) -> Option<Ship> {
    if line.contains(',') { parse_commas(line) } else { parse_table_row(line) }
}

/// True for a line that has no ship: a blank one, a comment, or the heading of a table.
fn is_remark(line: &str) -> bool {
    let names_a_size = line.contains("Size") || line.contains("size");
    let is_heading = names_a_size && !line.contains(|c: char| c.is_ascii_digit());
    line.is_empty() || line.starts_with('#') || is_heading
}

fn ask_number(question: &str, most: i32) -> i32 {
    loop {
        if let Some(number) = parse_number(&ask(question), most) {
            return number;
        }
        printf(&format!("Refused: type a number from 1 to {most}.\n"));
    }
}

/// Asks for a ship's type and size. The size may not be more than `room`.
fn ask_ship(room: i32) -> Ship {
    let mut ship = Ship::default();
    while !set_type(&mut ship, &ask("Type:")) {
        printf("Refused: a type has 1 to 19 characters.\n");
    }
    if room < GRID {
        printf(&format!("A fleet covers {MOST_SQUARES} squares at most, so keep it short.\n"));
    }
    ship.ship_size = ask_number("Size:", room.min(GRID));
    ship
}

/// Asks for a ship's bow and direction.
fn ask_position(ship: &mut Ship) {
    loop {
        if let Some(x) = parse_x(&ask("X (A-J):")) {
            ship.x_location = x;
            break;
        }
        printf("Refused: type a letter from A to J.\n");
    }
    ship.y_location = ask_number("Y (1-10):", GRID);
    while ship.ship_size > 1 {
        if let Some(direction) = parse_direction(&ask("Direction (N, NE, E, SE, S, SW, W, NW):")) {
            ship.direction = direction;
            break;
        }
        printf("Refused: that is not one of the eight directions.\n");
    }
}

// ---------- Printing ----------

/// Prints as C's `printf` does. If nobody is reading any more, as after `| head`, the program ends
/// quietly, where `print!` would panic.
fn printf(text: &str) {
    let mut stdout = io::stdout();
    if stdout.write_all(text.as_bytes()).is_err() || stdout.flush().is_err() {
        process::exit(0);
    }
}

fn print_square(square: Square) {
    let letter = char::from(b'A' + square.x as u8 - 1);
    printf(&format!("{letter}{}", square.y));
}

/// Prints a line such as `C Cruiser (3): B9 C8 D7`, with any damage after it.
fn print_ship(ship: &Ship) {
    printf(&format!("{} {} ({}):", ship.symbol, ship.ship_type, ship.ship_size));
    for i in 0..ship.ship_size {
        printf(" ");
        print_square(square_of(ship, i));
    }
    if ship.hits == ship.ship_size {
        printf(" - sunk");
    } else if ship.hits > 0 {
        let hits = if ship.hits == 1 { "hit" } else { "hits" };
        printf(&format!(" - {} {hits}, last at ", ship.hits));
        print_square(Square { x: ship.x_hit, y: ship.y_hit });
    }
    printf("\n");
}

/// Prints a line such as `You fire at B7: HIT`. `ship` is the one that was hit, if any was.
fn print_shot(who_fires: &str, square: Square, ship: Option<&Ship>) {
    printf(&format!("\n{who_fires} at "));
    print_square(square);
    match ship {
        None => printf(": MISS\n"),
        Some(ship) if ship.hits < ship.ship_size => printf(": HIT\n"),
        Some(ship) => printf(&format!(": SANK {}\n", ship.ship_type)),
    }
}

// ---------- The linked list ----------

/// Makes a new node for the ship, and links it to the end of the list.
fn append(head: &mut Link, ship: Ship) {
    let mut node = Box::new(ship);
    node.next = None;

    let mut link = head;
    while let Some(earlier) = link {
        link = &mut earlier.next;
    }
    *link = Some(node);
}

/// Prints the heading, and then each ship of the list.
fn print_fleet(heading: &str, head: &Link) {
    printf(&format!("\n{heading}\n"));
    let mut current = head.as_deref();
    while let Some(ship) = current {
        print_ship(ship);
        current = ship.next.as_deref();
    }
}

/// Frees every node, and leaves the list empty. Each `first` is freed at the end of its pass.
fn free_list(head: &mut Link) {
    while let Some(mut first) = head.take() {
        *head = first.next.take();
    }
}

// ---------- The rules ----------

/// True if one of the ship's squares is this one.
fn covers(ship: &Ship, square: Square) -> bool {
    for i in 0..ship.ship_size {
        if square_of(ship, i) == square {
            return true;
        }
    }
    false
}

/// The ship of the list that covers a square, if any does.
fn ship_at(head: &Link, square: Square) -> Option<&Ship> {
    let mut current = head.as_deref();
    while let Some(ship) = current {
        if covers(ship, square) {
            return Some(ship);
        }
        current = ship.next.as_deref();
    }
    None
}

/// True if a ship stays on the grid, and overlaps no ship of the list.
fn fits(head: &Link, ship: &Ship) -> bool {
    for i in 0..ship.ship_size {
        let square = square_of(ship, i);
        if !on_grid(square) || ship_at(head, square).is_some() {
            return false;
        }
    }
    true
}

/// Lands a shot on a fleet. Returns the ship that it hit, or `None` for a miss.
fn shoot(head: &mut Link, square: Square) -> Option<&Ship> {
    let mut current = head.as_deref_mut();
    while let Some(ship) = current {
        if covers(ship, square) {
            ship.x_hit = square.x;
            ship.y_hit = square.y;
            ship.hits += 1;
            return Some(ship);
        }
        current = ship.next.as_deref_mut();
    }
    None
}

/// True if no ship of the list is afloat.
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

/// True if a square is on the grid, and is not among the earlier shots.
fn may_fire(shots: &Shots, square: Square) -> bool {
    on_grid(square) && !shots.fired.contains(&square)
}

// ---------- Set-up ----------

/// Asks where a ship lies until it fits, and appends it to the list.
fn place_ship(head: &mut Link, mut ship: Ship) {
    printf(&format!("Place {}, size {}.\n", ship.ship_type, ship.ship_size));
    ask_position(&mut ship);
    while !fits(head, &ship) {
        printf("Refused: it would leave the grid or overlap a ship. Start again from X.\n");
        ask_position(&mut ship);
    }
    append(head, ship);
}

/// Reads a file's ships into the list. Returns false, with the list empty, if the file is wrong.
fn read_fleet(file: &mut impl BufRead, head: &mut Link) -> bool {
    let mut unplaced: Link = None;
    let mut number = 0;
    let mut squares = 0;
    let problem = loop {
        let Some(line) = read_line(file) else { break None };
        number += 1;
        if number > 1000 {
            break Some("is one too many");
        }
        if is_remark(&line) {
            continue;
        }
        let Some(ship) = parse_ship(&line) else {
            break Some("is not like `Cruiser, 3, B, 9, NE` or `Cruiser C 3`");
        };
        squares += ship.ship_size;
        if squares > MOST_SQUARES {
            break Some("makes the fleet too large");
        } else if ship.x_location == 0 {
            append(&mut unplaced, ship);
        } else if fits(head, &ship) {
            append(head, ship);
        } else {
            break Some("leaves the grid or overlaps a ship");
        }
    };
    if let Some(problem) = problem {
        printf(&format!("Line {number} {problem}.\n"));
        free_list(head);
        free_list(&mut unplaced);
    }
    let mut current = unplaced.as_deref();
    while let Some(ship) = current {
        place_ship(head, ship.clone());
        current = ship.next.as_deref();
    }
    head.is_some()
}

/// Asks for a number of ships to type in, or the name of a file, and fills the list.
fn ask_fleet(head: &mut Link) {
    let count = loop {
        let answer = ask("How many ships? (a number, or a file name):");
        if let Some(count) = parse_number(&answer, MOST_SHIPS) {
            break count;
        }
        if let Ok(file) = File::open(&answer)
            && read_fleet(&mut BufReader::new(file), head)
        {
            return;
        }
        printf(&format!("Refused: type 1 to {MOST_SHIPS}, or the name of a file of ships.\n"));
    };
    let mut squares = 0;
    for number in 1..=count {
        // Each of the later ships needs one square at least.
        let ship = ask_ship(MOST_SQUARES - squares - (count - number));
        squares += ship.ship_size;
        place_ship(head, ship);
    }
}

// ---------- The computer ----------

/// Fills the computer's list with a copy of each of your ships, at a random place where it fits.
fn place_computers_fleet(computers: &mut Link, yours: &Link, random: &mut StdRng) {
    let mut current = yours.as_deref();
    let mut tries = 0;
    while let Some(ship) = current {
        let mut copy = ship.clone();
        let bow = random_square(random);
        copy.x_location = bow.x;
        copy.y_location = bow.y;
        copy.direction = random.random_range(0..8);
        if fits(computers, &copy) {
            append(computers, copy);
            current = ship.next.as_deref();
        }
        // The first ships may have left no room for a later one, so start again.
        tries += 1;
        if tries % 10_000 == 0 {
            free_list(computers);
            current = yours.as_deref();
        }
    }
}

/// The computer's next shot. It is given only its own shots, so it cannot peek at your ships.
fn computer_shot(shots: &Shots, random: &mut StdRng) -> Square {
    let mut tries = 0;
    loop {
        let square = match shots.last_hit {
            Some(hit) if tries < 100 => walk(hit, random.random_range(0..8), 1),
            _ => random_square(random),
        };
        if may_fire(shots, square) {
            return square;
        }
        tries += 1;
    }
}

// ---------- The game ----------

/// Prints one row of a grid: `*` for a hit, `~` for a miss, and ships only if they are `visible`.
fn print_row(y: i32, head: &Link, shots: &Shots, visible: bool) {
    let mut row = format!("{y:2}");
    for x in 1..=GRID {
        let square = Square { x, y };
        let is_fired_at = shots.fired.contains(&square);
        let mark = match ship_at(head, square) {
            Some(_) if is_fired_at => '*',
            None if is_fired_at => '~',
            Some(ship) if visible => ship.symbol,
            _ => '.',
        };
        row += &format!(" {mark}");
    }
    printf(&row);
}

fn print_grids(yours: &Link, computer_shots: &Shots, computers: &Link, your_shots: &Shots) {
    printf("\nMajor grid: your ships     Minor grid: your shots\n");
    printf("   A B C D E F G H I J        A B C D E F G H I J\n");
    for y in 1..=GRID {
        print_row(y, yours, computer_shots, true);
        printf("     ");
        print_row(y, computers, your_shots, false);
        printf("\n");
    }
}

/// Asks until the answer is a square that you may fire at. The word `fleet` lists your ships.
fn ask_shot(yours: &Link, shots: &Shots) -> Square {
    loop {
        let answer = ask("Your shot:");
        match parse_square(&answer) {
            _ if answer.eq_ignore_ascii_case("fleet") => print_fleet("Your fleet:", yours),
            Some(square) if may_fire(shots, square) => return square,
            _ => printf("Refused: type a square from A1 to J10 that you have not fired at.\n"),
        }
    }
}

/// Fires one shot at a fleet, notes it among the shooter's own, and prints the answer.
fn fire(who_fires: &str, shots: &mut Shots, square: Square, target: &mut Link) {
    let ship = shoot(target, square);
    shots.fired.push(square);
    if let Some(ship) = ship {
        shots.last_hit = if ship.hits < ship.ship_size { Some(square) } else { None };
    }
    print_shot(who_fires, square, ship);
}

/// Takes turns until one side has sunk the other's whole fleet.
fn play(yours: &mut Link, computers: &mut Link, random: &mut StdRng) {
    let mut your_shots = Shots::default();
    let mut computer_shots = Shots::default();
    loop {
        print_grids(yours, &computer_shots, computers, &your_shots);
        let square = ask_shot(yours, &your_shots);
        fire("You fire", &mut your_shots, square, computers);
        if all_sunk(computers) {
            printf(&format!("You win in {} shots.\n", your_shots.fired.len()));
            return;
        }
        let square = computer_shot(&computer_shots, random);
        fire("Computer fires", &mut computer_shots, square, yours);
        if all_sunk(yours) {
            printf(&format!("Computer wins in {} shots.\n", computer_shots.fired.len()));
            return;
        }
    }
}

fn main() {
    let clock = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
    let seed = match env::args().nth(1).map(|seed| seed.parse()) {
        None => clock,
        Some(Ok(seed)) => seed,
        Some(Err(_)) => {
            printf("The seed must be a whole number.\n");
            process::exit(1);
        }
    };
    let mut random = StdRng::seed_from_u64(seed);
    let mut yours: Link = None;
    let mut computers: Link = None;
    ask_fleet(&mut yours);
    print_fleet("Your fleet:", &yours);
    place_computers_fleet(&mut computers, &yours, &mut random);
    play(&mut yours, &mut computers, &mut random);
    print_fleet("Computer's fleet:", &computers);
    free_list(&mut yours);
    free_list(&mut computers);
}
