//! Asks for ships, keeps them in a linked list, prints the list and frees it.
//! Run it with `cargo run --example linked_list`. Its twin in C is beside it.

#![forbid(unsafe_code)]

use std::io::{self, Write};

struct Ship {
    ship_type: String,
    ship_size: usize,
    x_location: usize,
    y_location: usize,
    x_hit: Option<usize>,
    y_hit: Option<usize>,
    next: Option<Box<Ship>>,
}

/// One line of input, or `None` when the input has ended.
fn ask(question: &str) -> Option<String> {
    print!("{question} ");
    io::stdout().flush().ok()?;
    let line = io::stdin().lines().next()?.ok()?;
    Some(line.trim().to_string())
}

/// Asks until the answer is a number from 1 to 10.
fn ask_number(question: &str) -> Option<usize> {
    loop {
        match ask(question)?.parse() {
            Ok(number @ 1..=10) => return Some(number),
            _ => println!("Type a number from 1 to 10."),
        }
    }
}

fn ask_ship() -> Option<Ship> {
    Some(Ship {
        ship_type: ask("Type:")?,
        ship_size: ask_number("Size:")?,
        x_location: ask_number("X:")?,
        y_location: ask_number("Y:")?,
        x_hit: None,
        y_hit: None,
        next: None,
    })
}

fn append(head: &mut Option<Box<Ship>>, ship: Ship) {
    let mut link = head;
    while let Some(node) = link {
        link = &mut node.next;
    }
    *link = Some(Box::new(ship));
}

fn print_fleet(head: &Option<Box<Ship>>) {
    println!("\nhead");
    let mut current = head.as_deref();
    while let Some(ship) = current {
        print!("-> [{}] size {}", ship.ship_type, ship.ship_size);
        print!(" at {},{}", ship.x_location, ship.y_location);
        if let (Some(x), Some(y)) = (ship.x_hit, ship.y_hit) {
            print!(", hit at {x},{y}");
        }
        println!();
        current = ship.next.as_deref();
    }
    println!("-> NULL");
}

fn free_list(head: &mut Option<Box<Ship>>) {
    while let Some(mut first) = head.take() {
        *head = first.next.take();
        println!("Freeing {}", first.ship_type);
    }
}

fn main() {
    let mut head: Option<Box<Ship>> = None;
    let count = ask_number("How many ships?").unwrap_or(0);
    for _ in 0..count {
        let Some(ship) = ask_ship() else { break };
        append(&mut head, ship);
    }
    print_fleet(&head);
    free_list(&mut head);
    print_fleet(&head);
}
